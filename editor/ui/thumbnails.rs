//! Small copies of a world's pictures, made on another thread and kept for as long as the window is.

use std::sync::{Arc, OnceLock};

use egui::{ColorImage, Context, Id, TextureHandle};
use greenroom_authoring::assets::pixels;
use greenroom_engine::file::{Asset, AssetError, Assets};
use greenroom_engine::world::AssetKind;

use crate::document::Document;

const PIXELS: u32 = 768;

type Thumbnail = Result<TextureHandle, AssetError>;
type Slot = Arc<OnceLock<Thumbnail>>;

/// The owner of the open document's pictures.
pub fn owner(document: &Document) -> Id {
    Id::unique((document.identity(), "pictures"))
}

/// A picture, or why there is none, once that is known. `owner` tells one world's from another's.
pub fn get(ctx: &Context, owner: Id, assets: &Assets, name: &str) -> Option<Thumbnail> {
    let start = || {
        let slot = Slot::default();
        let (filled, ctx) = (slot.clone(), ctx.clone());
        let (assets, name) = (assets.clone(), name.to_owned());
        crate::task::spawn(&ctx.clone(), move || {
            let image = assets.get(AssetKind::Picture, &name).and_then(|it| shrink(&it));
            _ = filled.set(image.map(|image| ctx.load_texture(&name, image, Default::default())));
            ctx.request_repaint();
        });
        slot
    };
    ctx.data_mut(|data| data.get_temp_mut_or_insert_with(owner.with(name), start).get().cloned())
}

pub fn forget(ctx: &Context, owner: Id, name: &str) {
    ctx.data_mut(|data| data.remove::<Slot>(owner.with(name)));
}

fn shrink(picture: &Asset) -> Result<ColorImage, AssetError> {
    let whole = pixels(picture)?;
    let is_large = whole.width().max(whole.height()) > PIXELS;
    let small = if is_large { whole.thumbnail(PIXELS, PIXELS) } else { whole }.into_rgba8();
    let size = [small.width() as usize, small.height() as usize];
    Ok(ColorImage::from_rgba_unmultiplied(size, &small))
}
