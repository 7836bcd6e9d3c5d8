//! Where a scene happens and what people hold: sets found from scene headings and lit for the hour and the weather, hand props,
//! the styles that restyle a whole show, and a person's own pictures.
//!
//! Sets and props are data, embedded from `art/`. docs/sets.md describes the format.

mod art;
mod catalogue;
mod document;
mod flat;
mod light;
mod picture;
mod place;
mod prop;
mod set;
mod sheet;
mod stage;
mod style;
mod weather;
mod words;

pub use catalogue::kinds;
pub use document::{DocumentError, PropDocument, SetDocument};
pub use flat::Flat;
pub use light::{Light, Rim};
pub use picture::{MAX_PICTURE_BYTES, Picture, PictureError};
pub use place::{Place, Time, Weather, place};
pub use prop::{Prop, prop_named, props};
pub use set::{Cover, Piece, Set, colours_of};
pub use sheet::{prop_sheet, style_swatch};
pub use stage::{ACTOR_SCALE, BLEED, Bed, Doorway, Exit, Facing, STAGE, Seat, Stage, Surface, Thing, thing_name};
pub use style::Style;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no kind of set called {0:?}; the kinds are {all}", all = kinds().collect::<Vec<_>>().join(", "))]
    UnknownKind(String),
    #[error("cannot paint {0}")]
    Art(String),
}
