//! Everything a picture is made of: colours, curves, a display list that both vello_cpu and Canvas 2D can draw, and its pixels.
//!
//! Y points down, and angles are degrees, clockwise on screen.

mod bitmap;
mod colour;
pub mod curve;
mod drawing;
mod pen;
mod raster;
pub mod svg;
mod text;

pub use bitmap::{Bitmap, BitmapError};
pub use colour::{Colour, ColourError};
pub use drawing::{Drawing, Gradient, GradientShape, Item, Paint, Path, Stop};
pub use kurbo;
pub use pen::Pen;
pub use raster::Rasteriser;
pub use text::Text;
