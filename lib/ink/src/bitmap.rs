//! Pixels: what a drawing becomes, and what a person's own picture starts as.

use std::{fmt, sync::Arc};

use vello_cpu::{PixelMetadata, Pixmap, peniko::ImageAlphaType};

/// Premultiplied RGBA pixels. Clones share them until one is drawn on.
#[derive(Clone)]
pub struct Bitmap(pub(crate) Arc<Pixmap>);

#[derive(Debug, thiserror::Error)]
pub enum BitmapError {
    #[error("a {width} by {height} picture cannot be made of {bytes} bytes")]
    Size { width: u16, height: u16, bytes: usize },
    #[error("cannot write the PNG: {0}")]
    Png(#[from] png::EncodingError),
}

impl Bitmap {
    /// A transparent picture.
    pub fn new(width: u16, height: u16) -> Self {
        Self(Arc::new(Pixmap::new(width, height)))
    }

    /// From rows of RGBA with straight alpha, as decoders give them.
    pub fn from_rgba(width: u16, height: u16, mut rgba: Vec<u8>) -> Result<Self, BitmapError> {
        if rgba.is_empty() || rgba.len() != usize::from(width) * usize::from(height) * 4 {
            return Err(BitmapError::Size { width, height, bytes: rgba.len() });
        }
        // The pixmap reinterprets the allocation, so its capacity must be whole pixels too.
        rgba.shrink_to_fit();
        Ok(Self(Arc::new(Pixmap::from_parts(rgba, width, height, PixelMetadata::new(ImageAlphaType::Alpha, true)))))
    }

    pub fn width(&self) -> u16 {
        self.0.width()
    }

    pub fn height(&self) -> u16 {
        self.0.height()
    }

    /// Rows of premultiplied RGBA.
    pub fn rgba(&self) -> &[u8] {
        self.0.data_as_u8_slice()
    }

    pub fn rgba_mut(&mut self) -> &mut [u8] {
        let pixmap = Arc::make_mut(&mut self.0);
        pixmap.set_may_have_transparency(true);
        pixmap.data_as_u8_slice_mut()
    }

    /// Changes the size, keeping the memory. What the pixels then hold is unspecified.
    pub fn resize(&mut self, width: u16, height: u16) {
        Arc::make_mut(&mut self.0).resize(width, height);
    }

    /// Lays over this picture the part of `top` whose corner is at `(x, y)`, pixel for pixel.
    pub fn lay_over(&mut self, top: &Self, (x, y): (u16, u16), opacity: f64) {
        let (start, length) = (usize::from(x) * 4, usize::from(self.width()) * 4);
        let top_rows = top.rgba().chunks_exact(usize::from(top.width()) * 4).skip(y.into());
        let opacity = (opacity * 255.0).round() as u8;
        for (row, top_row) in self.rgba_mut().chunks_exact_mut(length).zip(top_rows) {
            let pixels = row.as_chunks_mut().0.iter_mut().zip(top_row[start..].as_chunks().0);
            if opacity == u8::MAX {
                pixels.for_each(|(under, over)| *under = composite(*under, u32::from_le_bytes(*over)));
            } else {
                pixels.for_each(|(under, over)| {
                    *under = composite(*under, scaled(u32::from_le_bytes(*over), opacity.into()))
                });
            }
        }
    }

    /// Rows of RGBA with straight alpha.
    fn to_straight_rgba(&self) -> Vec<u8> {
        Pixmap::clone(&self.0).take_rgba8(ImageAlphaType::Alpha)
    }

    pub fn to_png(&self) -> Result<Vec<u8>, BitmapError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width().into(), self.height().into());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.to_straight_rgba())?;
        writer.finish()?;
        Ok(bytes)
    }
}

fn composite(under: [u8; 4], over: u32) -> [u8; 4] {
    over.wrapping_add(scaled(u32::from_le_bytes(under), 255 - (over >> 24))).to_le_bytes()
}

/// Every channel times `by`/255, rounded. Working on two channels at once lets the compiler use wide instructions.
fn scaled(pixel: u32, by: u32) -> u32 {
    let pair = |channels: u32| {
        let product = (channels & 0x00ff_00ff) * by + 0x0080_0080;
        ((product + ((product >> 8) & 0x00ff_00ff)) >> 8) & 0x00ff_00ff
    };
    pair(pixel) | (pair(pixel >> 8) << 8)
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.width() == other.width() && self.rgba() == other.rgba())
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmap({} by {})", self.width(), self.height())
    }
}
