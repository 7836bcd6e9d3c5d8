//! A whole episode as an MP4. A [`Production`] says which steps can be taken, and a [`Bench`] takes them, here or by sending
//! them away as parcels. [`render`] takes them all here.

mod bench;
mod ffmpeg;
mod parcel;
mod production;
mod soundtrack;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use serde::{Deserialize, Serialize};

use crate::{Error, Problem, Script, Show};
pub use bench::{Bench, Made};
pub use parcel::{edition, make_parcel};
pub use production::{Production, Step, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Preview,
    Full,
}

impl Quality {
    pub fn size(self) -> (u16, u16) {
        match self {
            Self::Preview => (960, 540),
            Self::Full => (1920, 1080),
        }
    }

    /// The encoder's settings, as ffmpeg's arguments.
    pub fn x264(self) -> &'static str {
        match self {
            Self::Preview => "-c:v libx264 -preset superfast -crf 24 -tune animation -bf 0 -mbtree 1 -rc-lookahead 10",
            Self::Full => "-c:v libx264 -preset veryfast -crf 20 -tune animation",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Voices {
    Natural,
    Draft,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub quality: Quality,
    pub voices: Voices,
    /// The folder of the natural voices' model. Without it the draft voice speaks, and the report says so.
    pub model: Option<PathBuf>,
    pub cache: PathBuf,
    /// How many chunks are drawn at once. Each takes a thread and an ffmpeg.
    pub workers: usize,
}

impl Options {
    pub(crate) fn speaker_voices(&self) -> rw_voice::Voices {
        match self.voices {
            Voices::Natural => {
                rw_voice::Voices::Natural(self.model.clone().unwrap_or_else(|| self.cache.join("no-model")))
            }
            Voices::Draft => rw_voice::Voices::Draft,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Voicing {
        lines: u32,
        total: u32,
    },
    /// `frames` counts those in finished chunks. It follows the last `Voicing`, though drawing begins before that.
    Drawing {
        frames: u32,
        total: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub frames: u32,
    pub chunks: ChunkCounts,
    /// One for each cue in the script.
    pub lines: Vec<SpokenLine>,
    /// What the person should know, such as why the draft voice spoke.
    pub notices: Vec<String>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChunkCounts {
    pub drawn: u32,
    pub reused: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SpokenLine {
    pub character: String,
    pub start_sec: f64,
    pub end_sec: f64,
}

/// Renders `script` to `out`, with its captions beside it as `.srt` and `.vtt`. Chunks already in the cache are not drawn again.
pub fn render(
    show: &Show,
    script: &Script,
    options: &Options,
    out: &Path,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Report, Error> {
    let bench = Bench::open(show, options)?;
    let mut production = Production::begin(show, script, &bench, out)?;
    let (tell, news) = mpsc::channel();
    // Chunks take a worker each. The rest go one at a time, beside them.
    let mut lanes = [options.workers.max(1), 1].map(|free| (free, VecDeque::new()));
    let lane_of = |step: &Step| usize::from(!matches!(step.work(), Work::Chunk { .. }));
    thread::scope(|scope| {
        loop {
            progress(production.progress());
            for step in production.new_steps() {
                lanes[lane_of(&step)].1.push_back(step);
            }
            for (free, waiting) in &mut lanes {
                for step in waiting.drain(..waiting.len().min(*free)) {
                    *free -= 1;
                    let (bench, tell) = (&bench, tell.clone());
                    scope.spawn(move || tell.send((bench.make(&step), step)).ok());
                }
            }
            let (made, step) = news.recv().expect("we hold a sender");
            lanes[lane_of(&step)].0 += 1;
            if let Some(report) = production.record(&step, made?) {
                return Ok(report);
            }
        }
    })
}
