//! From a show's folder and a script to a cartoon. docs/directing.md says what the director does.
//!
//! ```text
//! Script ─direct─► takes ─voice, time─► Chunk ─Player::pose─► Frame ─► pixels ─► x264 ─► MP4
//! ```
//!
//! The same show and script give the same frames. Nothing here changes a show's own files, and only what voices or encodes
//! starts a program.

mod audition;
mod booth;
mod cache;
mod check;
pub mod cloud;
pub mod demo;
mod direct;
mod error;
mod export;
mod frame;
mod picture;
pub mod play;
mod render;
mod show;
mod sketch;
pub mod stock;
mod storyboard;
mod timing;

pub use audition::{Audition, audition, try_voice};
pub use booth::{Dialogue, dialogue};
pub use check::{Check, CheckedBeat, CheckedLine, CheckedPlace, Status, check, status};
pub use error::Error;
pub use export::{Export, Format, export, sides};
pub use frame::{
    Act, Actor, Camera, Chunk, Cue, Frame, Label, LabelKind, OpenDoor, Opening, Player, Posture, PropArt, Resting,
    Scenery, Shot, State, Upload, Uploads,
};
pub use picture::Picture;
pub use render::{Bench, Made, Production, Step, Work, edition, make_parcel};
pub use render::{ChunkCounts, Options, Progress, Quality, Report, SpokenLine, Voices, render};
pub use rw_cast::Expression;
pub use rw_reading::Problem;
pub use show::{About, CharacterDocument, FileProblem, LineOverride, MarkOverride, Overrides, Script, Show};
pub use show::{ActionOverride, MAX_PAUSE_SECONDS, Unstaged};
pub use show::{Anchor, Edit, EditError, Locator, Setting, edit, tidy};
pub use show::{Credit, Performer, RecordedLine, Recording, Recordings, StudioSession};
pub use sketch::{Crop, Doing, Sketch};
pub use timing::plan;

/// Frames a second.
pub const FPS: u32 = 24;

fn seconds_of(frames: u32) -> f64 {
    f64::from(frames) / f64::from(FPS)
}
