//! What becomes of a picture in an export.

use std::io::Cursor;

use greenroom_authoring::assets::pixels;
use greenroom_engine::file::{Asset, from_storyworld};
use image::codecs::gif::{GifDecoder, GifEncoder, Repeat};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, Delay, Frame, ImageEncoder, Rgb, RgbImage, Rgba, RgbaImage};

use crate::prelude::*;

const SECRET: &[u8] = b"12 Mill Lane";

/// A JPEG, a PNG and a WebP, 16 wide and 8 tall, whose EXIF has an orientation and the secret.
fn photographs(orientation: u8) -> [Vec<u8>; 3] {
    fn take(mut encoder: impl ImageEncoder, orientation: u8) {
        let entry = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0";
        encoder.set_exif_metadata([entry, &[orientation][..], &[0; 7], SECRET].concat()).unwrap();
        let pixels = RgbImage::from_fn(16, 8, |x, y| Rgb([x as u8 * 15, y as u8 * 30, 90]));
        pixels.write_with_encoder(encoder).unwrap();
    }
    let mut files = [Vec::new(), Vec::new(), Vec::new()];
    take(JpegEncoder::new(&mut files[0]), orientation);
    take(PngEncoder::new(&mut files[1]), orientation);
    take(WebPEncoder::new_lossless(&mut files[2]), orientation);
    files
}

fn export(picture: &[u8]) -> Result<Asset, Ran> {
    let world = r#"World(format: 1, stages: [Stage(name: "yard", picture: "yard.img")])"#;
    let scratch = Scratch::with(&[("a.ron", world)]);
    scratch.write("yard.img", picture);
    let ran = scratch.run(&["export", "a.ron", "-o", "a.storyworld"]);
    let opened = from_storyworld(&scratch.read("a.storyworld").unwrap()).unwrap();
    opened.assets.in_memory.values().next().cloned().ok_or(ran)
}

/// The export of a picture, which must look as the picture does in the editor, and keep no secret.
#[track_caller]
fn cleanly_exported(bytes: &[u8]) -> Asset {
    let tells = |bytes: &[u8]| bytes.windows(SECRET.len()).any(|it| it == SECRET);
    let look = |picture: &Asset| pixels(picture).unwrap().into_rgba8();
    let exported = export(bytes).unwrap();
    assert!(tells(bytes) && !tells(&exported.bytes));
    assert_eq!(look(&exported), look(&Asset::new(AssetKind::Picture, bytes.into()).unwrap()));
    exported
}

fn spliced(bytes: &[u8], at: usize, pieces: &[&[u8]]) -> Vec<u8> {
    [&bytes[..at], &pieces.concat(), &bytes[at..]].concat()
}

#[test]
fn a_photograph_loses_its_metadata_and_stays_upright() {
    for orientation in 1..=8 {
        let exported = photographs(orientation).map(|photo| cleanly_exported(&photo));
        let width = if orientation < 5 { 16 } else { 8 };
        assert!(exported.iter().all(|picture| pixels(picture).unwrap().width() == width));
        let last = if orientation == 1 { "webp" } else { "png" };
        assert_eq!(exported.map(|picture| picture.format), ["jpeg", "png", last]);
    }
}

#[test]
fn whatever_is_appended_or_in_a_part_of_its_own_is_lost_too() {
    let [jpeg, png, mut webp] = photographs(1);
    for photo in [&jpeg, &png, &webp] {
        cleanly_exported(&[photo, &jpeg[..]].concat());
    }
    cleanly_exported(&spliced(&jpeg, 2, &[b"\xff\xeb\0\x0e", SECRET]));
    cleanly_exported(&spliced(&jpeg, jpeg.len() - 2, &[b"\xff\xfe\0\x0e", SECRET]));
    // Its checksum is wrong, so this one cannot be taken apart.
    cleanly_exported(&spliced(&png, 33, &[b"\0\0\0\x0ccaBX", SECRET, &[0; 4]]));
    webp.extend([b"C2PA\x0c\0\0\0", SECRET].concat());
    let size = webp.len() as u32 - 8;
    webp[4..8].copy_from_slice(&size.to_le_bytes());
    cleanly_exported(&webp);
}

#[test]
fn a_gif_loses_its_comments_and_goes_on_moving() {
    let mut gif = Vec::new();
    let mut encoder = GifEncoder::new(&mut gif);
    encoder.set_repeat(Repeat::Infinite).unwrap();
    for frame in 1..4 {
        let pixels =
            RgbaImage::from_fn(3, 9, |x, y| Rgba([frame, y as u8, 0, x.min(1) as u8 * 255]));
        let delay = Delay::from_numer_denom_ms(u32::from(frame) * 10, 1);
        encoder.encode_frame(Frame::from_parts(pixels, 0, 0, delay)).unwrap();
    }
    drop(encoder);
    // The first frame is made an interlaced one.
    let descriptor = gif.windows(9).position(|it| it == b",\0\0\0\0\x03\0\x09\0").unwrap();
    gif[descriptor + 9] |= 0x40;
    let frames = |bytes: &[u8]| {
        let decoder = GifDecoder::new(Cursor::new(bytes)).unwrap();
        assert!(matches!(decoder.loop_count(), LoopCount::Infinite));
        Vec::from_iter(decoder.into_frames().flatten().map(|it| (it.delay(), it.into_buffer())))
    };
    let first_block = gif.iter().position(|&byte| byte == b'!').unwrap();
    for start in [&b"!\xfe\x0c"[..], b"!\xff\x0bXMP DataXMP\x0c"] {
        for at in [first_block, gif.len() - 1] {
            let exported = cleanly_exported(&spliced(&gif, at, &[start, SECRET, b"\0"]));
            assert_eq!(frames(&exported.bytes), frames(&gif));
        }
    }
    assert_eq!(frames(&gif).len(), 3);
}

#[test]
fn a_damaged_picture_is_left_out_and_named() {
    let [jpeg, png, webp] = photographs(1);
    for cut in [&jpeg[..jpeg.len() - 10], &png[..png.len() - 40], &webp[..40]] {
        let ran = export(cut).unwrap_err();
        assert!(ran.err.contains("“yard.img” was left out: it is damaged"), "{ran:?}");
    }
}
