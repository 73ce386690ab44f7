//! Unpacks a font and checks that it is whole. A browser checks more, and the page says if it refuses.

use std::io::Read;

use flate2::read::ZlibDecoder;
use greenroom_engine::file::Asset;
use skrifa::raw::TableProvider;

/// A font as a TrueType or OpenType file, or `None` if it is damaged.
pub fn unpacked_font(font: &Asset) -> Option<Vec<u8>> {
    let mut inflate = |packed: &[u8], size: usize| {
        let mut table = Vec::new();
        ZlibDecoder::new(packed).take(size as u64).read_to_end(&mut table)?;
        Ok(table)
    };
    let bytes = match font.format {
        "woff2" => wuff::decompress_woff2(&font.bytes).ok()?,
        "woff" => wuff::decompress_woff1_with_custom_z(&font.bytes, &mut inflate).ok()?,
        _ => font.bytes.to_vec(),
    };
    let tables = skrifa::FontRef::new(&bytes).ok()?;
    let mut records = tables.table_directory().table_records().iter();
    let is_whole = records.all(|it| it.length() == 0 || tables.table_data(it.tag()).is_some())
        && tables.head().is_ok_and(|head| head.units_per_em() > 0)
        && tables.cmap().is_ok();
    is_whole.then_some(bytes)
}
