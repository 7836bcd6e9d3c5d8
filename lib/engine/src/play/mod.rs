//! Playing an episode without rendering it. docs/playback.md describes what a player is sent.
//!
//! [`programme`] lays an episode out in time, and names each of its shots and sounds by content. A [`Stream`] gives a shot's
//! display lists, each as its difference from the one before, and [`Sound`] a line, an effect or the tone of a room.

mod block;
mod outline;
mod pictures;
mod programme;
mod shape;
mod sound;
mod stream;
mod track;

pub use outline::{Beat, Caption, Cut, Heard, Mark, Scene, SceneKind, ShotSize, Spoken, StepName, Voicing};
pub(crate) use pictures::jpeg;
pub use pictures::{still, thumbnail};
pub use programme::{Programme, programme};
pub use sound::{Sound, Voiced, say, voice};
pub use stream::{MAX_STREAM_FRAMES, Part, Stream};
