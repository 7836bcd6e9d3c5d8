//! Talking to `rwd-job`. The supervisor fixes which task a job runs; its details come on the job's link.

use serde::{Deserialize, Serialize};

use crate::render::{Finished, Quality};
use crate::show::Person;
use crate::{Fd, RenderId, ShowId};

pub const JOB_LIMIT: usize = 32 * 1024;

/// Fills a new show. Answered with an `Outcome<Filled>`.
#[derive(Debug, Serialize, Deserialize)]
pub struct InitTask {
    pub show: ShowId,
    pub author: Person,
    pub recipe: Recipe,
}

/// What is left out is empty or, from the demo, as the demo has it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recipe {
    pub title: Option<String>,
    pub logline: Option<String>,
    pub setting: Option<String>,
    pub style: Option<String>,
    pub start: Start,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Start {
    #[default]
    Blank,
    /// The demo's cast, sets and props, without its episodes.
    Kit,
    Demo,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Filled {
    pub title: String,
}

/// Answered with an `Outcome<Fd>`: the Show Pack, as a file that has no name.
#[derive(Debug, Serialize, Deserialize)]
pub struct PackTask {
    pub show: ShowId,
    pub history: bool,
}

/// Fills a new show from a Show Pack. Answered with an `Outcome<Filled>`.
#[derive(Debug, Serialize, Deserialize)]
pub struct UnpackTask {
    /// A socket or a file, read from where it stands to its end.
    pub pack: Fd,
    /// In hexadecimal, where the pack came over a network.
    pub sha256: Option<String>,
    /// The longest that the pack may be, in bytes.
    pub limit: u64,
    /// What its owner's quota leaves for the unpacked show, in bytes.
    pub room: Option<u64>,
    pub author: Person,
    /// In place of the pack's own.
    pub title: Option<String>,
}

/// How many lines, and how many chunks, a job may have asked for and not yet made.
pub const MAX_WANTED: usize = 256;

/// A render's job plans the pieces, and starts none until the queue says so. Each order that names a piece is answered.
#[derive(Debug, Serialize, Deserialize)]
pub enum RenderOrder {
    Begin(RenderTask),
    Make(u32),
    /// For another machine to make.
    Pack(u32),
    /// That machine's result is in the file that came with the parcel.
    Check(u32),
    /// The natural voices' memory is wanted elsewhere.
    PutModelAway,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RenderTask {
    pub render: RenderId,
    pub episode: String,
    pub quality: Quality,
    /// What its owner's quota leaves, in bytes. What the render adds beyond that is taken out of the caches.
    pub room: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum RenderNews {
    Voicing {
        lines: u32,
        total: u32,
    },
    Drawing {
        frames: u32,
        total: u32,
    },
    /// Comes before the answer about the piece that made it possible, so a render never seems to want nothing.
    Wants(u32, Piece),
    Answer(u32, PieceNews),
    Done(Finished),
    Failed(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum PieceNews {
    Made,
    /// Two files that have no names. The second is empty.
    Packed {
        parcel: Fd,
        result: Fd,
    },
    Spoiled(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub kind: PieceKind,
    /// In letters for a line, and otherwise in frames.
    pub size: u32,
}

/// The most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PieceKind {
    /// Of another machine's result.
    Check,
    Join,
    Mix,
    NaturalLine,
    DraftLine,
    Chunk,
}

/// A turn at voicing begins no line after this long.
pub const VOICE_TURN: std::time::Duration = std::time::Duration::from_secs(15);

/// What to speak into the show's cache. Answered with [`VoiceNews`] until it has ended.
#[derive(Debug, Serialize, Deserialize)]
pub enum VoiceTask {
    /// The speeches that the cache lacks, from this line of the script to its end, and then those before.
    Episode { episode: String, line: u32 },
    /// `voice` is as in a character's document.
    Words { text: String, voice: String },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum VoiceNews {
    Spoke,
    Ended(crate::Outcome<Voiced>),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Voiced {
    pub spoken: u32,
    /// Those that the turn had no time for.
    pub left: u32,
    /// Whether any of the lines has a natural voice now.
    pub natural: bool,
}
