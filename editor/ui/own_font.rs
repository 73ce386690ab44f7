//! An author's typeface, unpacked on another thread and then given to egui.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontFamily, Id};
use greenroom_authoring::assets::unpacked_font;
use greenroom_engine::file::Assets;
use greenroom_engine::world::AssetKind;

use super::theme::INTER;
use super::thumbnails;

pub(super) type Unpacked = Option<(Id, FontData)>;

pub fn family(font: Id) -> FontFamily {
    FontFamily::Name(font.value().to_string().into())
}

/// The id of a font's [`family`], once text can be set in it. One that is missing or damaged has none.
pub fn get(ctx: &Context, owner: Id, assets: &Assets, name: &str) -> Option<Id> {
    let slot =
        thumbnails::loaded(ctx, owner, assets, (AssetKind::Font, name), |_, font| -> Unpacked {
            let bytes = unpacked_font(&font.ok()?)?;
            Some((Id::unique(&bytes), FontData::from_owned(bytes)))
        });
    let (id, data) = slot.get()?.as_ref()?;
    if ctx.fonts(|fonts| fonts.definitions().families.contains_key(&family(*id))) {
        return Some(*id);
    }
    // egui takes them at the start of the next frame. Inter has the letters that hers may lack.
    for (position, data) in [data.clone(), FontData::from_static(INTER)].into_iter().enumerate() {
        let families =
            vec![InsertFontFamily { family: family(*id), priority: FontPriority::Lowest }];
        ctx.add_font(FontInsert::new(&format!("{} {position}", id.value()), data, families));
    }
    ctx.request_repaint();
    None
}
