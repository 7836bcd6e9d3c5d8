//! A person's own PNG, JPEG or SVG.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use rw_ink::kurbo::{Affine, Rect, Size};
use rw_ink::svg::{self, SvgError};
use rw_ink::{Bitmap, Drawing, Item};

pub const MAX_PICTURE_BYTES: usize = 16_000_000;
const MAX_PICTURE_PIXELS: u64 = 25_000_000;
/// A larger picture is scaled down to fit a square of this side.
const KEPT_SIDE: u32 = 2560;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("the picture is {0} bytes, and the limit is {MAX_PICTURE_BYTES}")]
    TooLarge(usize),
    #[error("the picture is {0} by {1} pixels, and the limit is {MAX_PICTURE_PIXELS} pixels in all")]
    TooManyPixels(u32, u32),
    #[error("the file is not a PNG, JPEG or SVG picture")]
    UnknownFormat,
    #[error("the picture is damaged: {0}")]
    Damaged(#[from] ImageError),
    #[error("the picture is blank")]
    Blank,
    #[error(transparent)]
    Svg(#[from] SvgError),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    drawing: Drawing,
    size: Size,
    /// The part that is not transparent.
    painted: Rect,
}

impl Picture {
    /// The bytes say which format they are; a file's name is not asked.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PictureError> {
        if bytes.len() > MAX_PICTURE_BYTES {
            return Err(PictureError::TooLarge(bytes.len()));
        }
        let (drawing, size, painted) = match image::guess_format(bytes) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => from_pixels(decode(bytes, format)?),
            Err(_) if bytes.windows(4).any(|window| window == b"<svg") => {
                let svg::Svg { drawing, size } = svg::load(bytes)?;
                let painted = drawing.bounds();
                (drawing, size, painted)
            }
            _ => return Err(PictureError::UnknownFormat),
        };
        Ok(Self { drawing, size, painted: painted.ok_or(PictureError::Blank)? })
    }

    /// Scaled to cover `area`. A tall picture keeps more of its lower part, where the floor is.
    pub(crate) fn covering(&self, area: Rect) -> Drawing {
        let scale = f64::max(area.width() / self.size.width, area.height() / self.size.height);
        let spare = area.size() - self.size * scale;
        self.drawing.clone().transformed(
            Affine::translate((area.x0 + spare.width / 2.0, area.y0 + spare.height * 0.7)) * Affine::scale(scale),
        )
    }

    /// Less its transparent margins, `longest` on its longer side, and standing on the origin. Also gives where it then lies.
    pub(crate) fn standing(&self, longest: f64) -> (Drawing, Rect) {
        let place = Affine::scale(longest / self.painted.size().max_side())
            * Affine::translate((-self.painted.center().x, -self.painted.y1));
        let mut drawing = self.drawing.clone().transformed(place);
        drawing.items.iter_mut().for_each(thin_out);
        (drawing, place.transform_rect_bbox(self.painted))
    }
}

/// A close-up shows a character unit as this many pixels.
const CLOSEST_ZOOM: f64 = 2.3;

/// Drops the pixels that no shot can show, which would only shimmer and slow each frame.
fn thin_out(item: &mut Item) {
    let Item::Image { bitmap, transform } = item else { return };
    let keep = transform.as_coeffs()[0] * CLOSEST_ZOOM;
    let (width, height) = (u32::from(bitmap.width()), u32::from(bitmap.height()));
    let Some(pixels) = image::RgbaImage::from_raw(width, height, bitmap.rgba().to_vec()).filter(|_| keep < 1.0) else {
        return;
    };
    let [new_width, new_height] = [width, height].map(|side| (f64::from(side) * keep).ceil());
    *bitmap = Bitmap::new(new_width as u16, new_height as u16);
    bitmap.rgba_mut().copy_from_slice(&image::imageops::thumbnail(&pixels, new_width as u32, new_height as u32));
    *transform *= Affine::scale_non_uniform(f64::from(width) / new_width, f64::from(height) / new_height);
}

/// Checks the size in the header before decoding, and turns a photograph the way up that its camera recorded.
fn decode(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage, PictureError> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PICTURE_PIXELS {
        return Err(PictureError::TooManyPixels(width, height));
    }
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    if width.max(height) > KEPT_SIDE {
        image = image.thumbnail(KEPT_SIDE, KEPT_SIDE);
    }
    image.apply_orientation(orientation);
    Ok(image)
}

fn from_pixels(image: DynamicImage) -> (Drawing, Size, Option<Rect>) {
    let pixels = image.into_rgba8();
    let (width, height) = pixels.dimensions();
    let visible = pixels.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 8);
    let painted = visible
        .map(|(x, y, _)| Rect::from_origin_size((f64::from(x), f64::from(y)), (1.0, 1.0)))
        .reduce(|a, b| a.union(b));
    let mut drawing = Drawing::new();
    if let Ok(bitmap) = Bitmap::from_rgba(width as u16, height as u16, pixels.into_raw()) {
        drawing.image(bitmap, Affine::IDENTITY);
    }
    (drawing, Size::new(width.into(), height.into()), painted)
}
