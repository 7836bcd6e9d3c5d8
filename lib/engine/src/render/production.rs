//! The steps of a render, and what each waits for.
//!
//! ```text
//! lines ─► chunks, each as soon as its own lines and all before them are timed ─► join
//!     └──► the mix, once all are ─────────────────────────────────────────────────┘
//! ```

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, mem};

use rw_voice::{Line, Speech};
use tempfile::NamedTempFile;

use super::bench::{Bench, Made, Product};
use super::soundtrack::Soundtrack;
use super::{ChunkCounts, Progress, Report};
use crate::cache::{self, content_key};
use crate::direct::{Staging, direct};
use crate::timing::time;
use crate::{Chunk, Error, Script, Show};

/// Something that can be done now, in any order with the others and on any thread.
#[derive(Clone)]
pub struct Step(pub(super) Arc<Task>);

pub(super) enum Task {
    /// `place` counts the episode's lines.
    Speak {
        line: Line,
        cue_line: usize,
        place: usize,
        natural: bool,
    },
    Draw(Plan),
    Mix(Arc<Soundtrack>),
    Join {
        reel: Vec<Plan>,
        soundtrack: Arc<Soundtrack>,
        sound: NamedTempFile,
        out: PathBuf,
    },
}

/// A chunk, and its name in the cache.
#[derive(Clone)]
pub(super) struct Plan {
    pub key: String,
    pub chunk: Arc<Chunk>,
}

/// A step's kind and size, for whoever decides when and where it is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Line { letters: u32, natural: bool },
    Chunk { frames: u32 },
    Mix { frames: u32 },
    Join { frames: u32 },
}

impl Step {
    pub fn work(&self) -> Work {
        match &*self.0 {
            Task::Speak { line, natural, .. } => {
                Work::Line { letters: line.text.chars().count() as u32, natural: *natural }
            }
            Task::Draw(plan) => Work::Chunk { frames: plan.chunk.frames() },
            Task::Mix(soundtrack) => Work::Mix { frames: soundtrack.frames },
            Task::Join { soundtrack, .. } => Work::Join { frames: soundtrack.frames },
        }
    }
}

pub struct Production<'a> {
    bench: &'a Bench<'a>,
    staging: Staging,
    out: PathBuf,
    new_steps: Vec<Step>,
    /// One for each line, until its take is timed.
    speeches: Vec<Option<Speech>>,
    lines_spoken: u32,
    /// How many takes each chunk has, of those not yet timed.
    untimed: VecDeque<usize>,
    takes_timed: usize,
    lines_timed: usize,
    reel: Vec<Plan>,
    /// The keys that were not in the cache, and those of them that are still not.
    drawn: u32,
    undrawn: BTreeSet<String>,
    frames_drawn: u32,
    growing: Soundtrack,
    soundtrack: Option<Arc<Soundtrack>>,
    sound: Option<NamedTempFile>,
}

impl<'a> Production<'a> {
    /// The film will be `out`, with its captions beside it as `.srt` and `.vtt`. What the cache holds is not made again.
    pub fn begin(show: &Show, script: &Script, bench: &'a Bench<'a>, out: &Path) -> Result<Self, Error> {
        let (out, staging) = (destination(out)?, direct(show, script));
        if staging.takes.is_empty() {
            return Err(Error::EmptyScript);
        }
        bench.cache.make_folders()?;
        let (mut speeches, mut new_steps) = (Vec::new(), Vec::new());
        for (place, utterance) in staging.takes.iter().flat_map(|take| take.utterances()).enumerate() {
            speeches.push(bench.speaker.cached(&utterance.line));
            if speeches[place].is_none() {
                let (line, natural) = (utterance.line.clone(), bench.speaker.needs_model(&utterance.line));
                new_steps.push(Step(Arc::new(Task::Speak { line, cue_line: utterance.cue_line, place, natural })));
            }
        }
        let mut production = Self {
            bench,
            out,
            lines_spoken: (speeches.len() - new_steps.len()) as u32,
            new_steps,
            speeches,
            untimed: staging.chunks().iter().map(|takes| takes.len()).collect(),
            staging,
            takes_timed: 0,
            lines_timed: 0,
            reel: Vec::new(),
            drawn: 0,
            undrawn: BTreeSet::new(),
            frames_drawn: 0,
            growing: Soundtrack::default(),
            soundtrack: None,
            sound: None,
        };
        production.time_chunks();
        // Renders that were cancelled, or failed, have left theirs.
        bench.cache.trim(cache::MAX_BYTES);
        Ok(production)
    }

    /// Those that have become possible since this was last called.
    pub fn new_steps(&mut self) -> Vec<Step> {
        mem::take(&mut self.new_steps)
    }

    pub fn progress(&self) -> Progress {
        match &self.soundtrack {
            Some(soundtrack) => Progress::Drawing { frames: self.frames_drawn, total: soundtrack.frames },
            None => Progress::Voicing { lines: self.lines_spoken, total: self.speeches.len() as u32 },
        }
    }

    /// Takes what a step has made, once. The last step gives the report.
    pub fn record(&mut self, step: &Step, Made(product): Made) -> Option<Report> {
        match (&*step.0, product) {
            (Task::Speak { place, .. }, Product::Speech(speech)) => {
                self.speeches[*place] = Some(speech);
                self.lines_spoken += 1;
                self.time_chunks();
            }
            (Task::Draw(Plan { key, chunk }), _) => {
                self.undrawn.remove(key);
                self.frames_drawn += chunk.frames();
            }
            (_, Product::Sound(sound)) => self.sound = Some(sound),
            (Task::Join { soundtrack, .. }, _) => return Some(self.report(soundtrack)),
            _ => unreachable!("each step makes its own kind of thing"),
        }
        if let Some(soundtrack) = self.soundtrack.clone().filter(|_| self.undrawn.is_empty())
            && let Some(sound) = self.sound.take()
        {
            let join = Task::Join { reel: self.reel.clone(), soundtrack, sound, out: self.out.clone() };
            self.new_steps.push(Step(Arc::new(join)));
        }
        None
    }

    /// Times the chunks, in order, as far as their lines have been spoken.
    fn time_chunks(&mut self) {
        while let Some(&count) = self.untimed.front() {
            let takes = &self.staging.takes[self.takes_timed..][..count];
            let lines = takes.iter().map(|take| take.utterances().count()).sum();
            let speeches = &mut self.speeches[self.lines_timed..][..lines];
            if speeches.iter().any(Option::is_none) {
                return;
            }
            let (mut speeches, mut chunk) = (speeches.iter_mut().filter_map(Option::take), Chunk::default());
            for take in takes {
                let speeches: Vec<_> = speeches.by_ref().take(take.utterances().count()).collect();
                let timed = time(take, &speeches.iter().map(|speech| speech.timing.clone()).collect::<Vec<_>>());
                self.growing.add(take, &timed, speeches, &self.staging.reading);
                chunk.shots.push(timed.shot);
            }
            self.untimed.pop_front();
            (self.takes_timed, self.lines_timed) = (self.takes_timed + count, self.lines_timed + lines);
            self.add_to_reel(chunk);
        }
        self.bench.speaker.put_model_away();
        let soundtrack = self.soundtrack.insert(Arc::new(mem::take(&mut self.growing)));
        self.new_steps.push(Step(Arc::new(Task::Mix(soundtrack.clone()))));
    }

    fn add_to_reel(&mut self, chunk: Chunk) {
        let quality = self.bench.quality;
        let plan = Plan { key: content_key(&(quality.size(), quality.x264(), &chunk)), chunk: Arc::new(chunk) };
        if self.bench.cache.reuse(&plan.key) || !self.undrawn.insert(plan.key.clone()) {
            self.frames_drawn += plan.chunk.frames();
        } else {
            self.drawn += 1;
            self.new_steps.push(Step(Arc::new(Task::Draw(plan.clone()))));
        }
        self.reel.push(plan);
    }

    fn report(&self, soundtrack: &Soundtrack) -> Report {
        Report {
            frames: soundtrack.frames,
            chunks: ChunkCounts { drawn: self.drawn, reused: self.reel.len() as u32 - self.drawn },
            lines: soundtrack.lines(&self.staging.screenplay),
            notices: soundtrack.notices.iter().cloned().chain(self.staging.cloud.notice()).collect(),
            problems: self.staging.problems.clone(),
        }
    }
}

/// Refuses now what would otherwise fail only after all the drawing. The finished film is renamed into place, which must not
/// replace a folder or a device.
fn destination(out: &Path) -> Result<PathBuf, Error> {
    let out = std::path::absolute(out).map_err(Error::at(out))?;
    if fs::metadata(&out).is_ok_and(|about| !about.is_file()) {
        return Err(Error::at(&out)(std::io::Error::other("the film needs a file name, and this is not a file")));
    }
    let folder = out.parent().unwrap_or(&out);
    tempfile::tempfile_in(folder).map_err(Error::at(folder))?;
    Ok(out)
}
