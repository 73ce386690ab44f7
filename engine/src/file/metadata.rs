//! Taking out of a picture what its camera or editor wrote there, such as places, names and paths.

use img_parts::jpeg::markers::{APP1, APP13, COM};
use img_parts::riff::RiffContent;
use img_parts::webp::{CHUNK_EXIF, CHUNK_XMP};
use img_parts::{Bytes, DynImage};

use super::Picture;

const PNG_NOTES: [&[u8; 4]; 4] = [b"eXIf", b"iTXt", b"tEXt", b"zTXt"];

impl Picture {
    /// The same pixels. A GIF, or a file whose parts cannot be told apart, stays as it is.
    pub(super) fn without_metadata(self) -> Self {
        let Ok(Some(mut image)) = DynImage::from_bytes(Bytes::copy_from_slice(&self.bytes)) else {
            return self;
        };
        match &mut image {
            DynImage::Jpeg(jpeg) => {
                jpeg.segments_mut().retain(|it| ![APP1, APP13, COM].contains(&it.marker()));
            }
            DynImage::Png(png) => png.chunks_mut().retain(|it| !PNG_NOTES.contains(&&it.kind())),
            // The header promises these chunks, so they are emptied rather than removed.
            DynImage::WebP(webp) => (webp.chunks_mut().iter_mut())
                .filter(|it| [CHUNK_EXIF, CHUNK_XMP].contains(&it.id()))
                .for_each(|it| *it.content_mut() = RiffContent::Data(Bytes::new())),
        }
        Self { bytes: image.encoder().bytes()[..].into(), ..self }
    }
}
