//! Pixels for a player: thumbnails, stills, and the pictures that people have uploaded.

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use rw_ink::Bitmap;

use crate::frame::painter::Painter;
use crate::picture::telling_frame;
use crate::{Error, Player, Quality, Shot, Uploads};

const THUMBNAIL: (u16, u16) = (256, 144);

/// A small JPEG of the shot's most telling frame.
pub fn thumbnail(shot: &Shot, uploads: &Uploads) -> Result<Vec<u8>, Error> {
    let player = Player::new(shot, uploads)?;
    jpeg(&Painter::new(THUMBNAIL).bitmap(&player.pose(telling_frame(shot, &player))), 70)
}

/// A frame as a full render draws it, as a PNG.
pub fn still(shot: &Shot, frame: u32, uploads: &Uploads) -> Result<Vec<u8>, Error> {
    if frame >= shot.frames {
        return Err(Error::NoSuchFrame { frame, frames: shot.frames });
    }
    let bitmap = Painter::new(Quality::Full.size()).bitmap(&Player::new(shot, uploads)?.pose(frame));
    bitmap.to_png().map_err(Error::drawing)
}

/// A JPEG, or a PNG if any of it can be seen through.
pub(super) fn compressed(bitmap: &Bitmap) -> Result<Vec<u8>, Error> {
    let is_opaque = bitmap.rgba().as_chunks().0.iter().all(|[_, _, _, alpha]| *alpha == u8::MAX);
    if is_opaque { jpeg(bitmap, 92) } else { bitmap.to_png().map_err(Error::drawing) }
}

pub(crate) fn jpeg(bitmap: &Bitmap, quality: u8) -> Result<Vec<u8>, Error> {
    let rgb: Vec<u8> = bitmap.rgba().as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let (mut bytes, width, height) = (Vec::new(), bitmap.width().into(), bitmap.height().into());
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, quality);
    encoder.encode(&rgb, width, height, ExtendedColorType::Rgb8).map_err(Error::drawing)?;
    Ok(bytes)
}
