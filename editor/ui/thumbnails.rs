//! Small copies of a world's pictures, made on another thread and kept for as long as the window is.

use std::sync::{Arc, OnceLock};

use egui::{ColorImage, Context, Id, TextureHandle};
use greenroom_authoring::assets::pixels;
use greenroom_engine::file::{Asset, AssetError, Assets};
use greenroom_engine::world::AssetKind;

use crate::document::Document;

const PIXELS: u32 = 768;

type Thumbnail = Result<TextureHandle, AssetError>;

/// The owner of the open document's pictures.
pub fn owner(document: &Document) -> Id {
    Id::unique((document.identity(), "pictures"))
}

/// A picture, or why there is none, once that is known. `owner` tells one world's from another's.
pub fn get(ctx: &Context, owner: Id, assets: &Assets, name: &str) -> Option<Thumbnail> {
    let load = |ctx: &Context, picture: Result<Asset, _>| -> Thumbnail {
        Ok(ctx.load_texture("thumbnail", shrink(&picture?)?, Default::default()))
    };
    loaded(ctx, owner, assets, (AssetKind::Picture, name), load).get().cloned()
}

/// What is made of an asset, on another thread and only once.
pub(super) fn loaded<T: Send + Sync + 'static>(
    ctx: &Context,
    owner: Id,
    assets: &Assets,
    (kind, name): (AssetKind, &str),
    load: fn(&Context, Result<Asset, AssetError>) -> T,
) -> Arc<OnceLock<T>> {
    let start = || {
        let slot = Arc::<OnceLock<T>>::default();
        let (filled, ctx) = (slot.clone(), ctx.clone());
        let (assets, name) = (assets.clone(), name.to_owned());
        crate::task::spawn(&ctx.clone(), move || {
            _ = filled.set(load(&ctx, assets.get(kind, &name)));
            ctx.request_repaint();
        });
        slot
    };
    ctx.data_mut(|data| data.get_temp_mut_or_insert_with(owner.with(name), start).clone())
}

/// Has a picture or a font read again when it is next asked for.
pub fn forget(ctx: &Context, owner: Id, name: &str) {
    ctx.data_mut(|data| {
        data.remove::<Arc<OnceLock<Thumbnail>>>(owner.with(name));
        data.remove::<Arc<OnceLock<super::own_font::Unpacked>>>(owner.with(name));
    });
}

fn shrink(picture: &Asset) -> Result<ColorImage, AssetError> {
    let whole = pixels(picture)?;
    let is_large = whole.width().max(whole.height()) > PIXELS;
    let small = if is_large { whole.thumbnail(PIXELS, PIXELS) } else { whole }.into_rgba8();
    let size = [small.width() as usize, small.height() as usize];
    Ok(ColorImage::from_rgba_unmultiplied(size, &small))
}
