//! What a screenplay's words mean, with no knowledge of pictures: who is in it, what they do, how each line is said, and what
//! the writer asks of the camera. It reads English and common Spanish with the word lists in `data/`, in time proportional to
//! the script. Action that it cannot read is reported, never dropped.
//!
//! ```
//! use rw_reading::{Verb, What};
//!
//! let reading = rw_reading::read(&rw_screenplay::parse("INT. SHOP - DAY\n\nIVY (30s) storms out.\n"));
//! let What::Beat(beat) = &reading.scenes[0].events[0].what else { panic!() };
//! assert_eq!((reading.character(beat.who).name.as_str(), beat.does), ("IVY", Verb::Exit));
//! ```

mod action;
mod advice;
mod company;
mod directions;
mod lexicon;
mod mentions;
mod model;
mod predicate;
mod roster;
mod script;
mod speech;
mod tokens;

pub use model::*;
pub use roster::identity;
pub use script::read;
