//! The characters: how each looks, how a new name is cast, and the jointed three-quarter-view rig that draws and moves them.
//!
//! A [`Look`] becomes a [`Figure`], which draws any [`Pose`]. Motions are pure functions from a base pose and a time to a pose;
//! each starts and ends on its base, so they stack. Lengths are figure units (a head is 200 by 220), with the feet on y = 0,
//! y pointing down and the figure facing +x. Angles are degrees and times are seconds.

mod art;
mod bedclothes;
mod blend;
mod casting;
mod chance;
mod draw;
mod face;
mod figure;
mod hand;
mod limb;
mod look;
mod motion;
mod pose;
mod rig;
mod sheet;

pub use bedclothes::Bedclothes;
pub use blend::Blend;
pub use casting::{Age, Casting, Gender, Role, Voice, cast, recast};
pub use face::{Expression, Face, Mouth};
pub use figure::{Facing, Figure, Landmarks, Measures, View};
pub use look::{Choices, Look, LookError};
pub use motion::{Action, Gait, Gesture, SAT_UP, SIT_SECONDS, Stance, TURN_SECONDS};
pub use pose::Pose;
pub use sheet::{Sheet, line_up, model_sheet};
