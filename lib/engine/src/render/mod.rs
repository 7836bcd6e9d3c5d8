//! A whole episode as an MP4. One thread voices the lines in order and hands each chunk to the workers as soon as its lines are
//! timed; then it mixes and encodes the sound while they finish the picture.

mod ffmpeg;
mod soundtrack;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::{fs, thread};

use rw_voice::Speaker;
use serde::{Deserialize, Serialize};

use crate::cache::{self, Cache, content_key};
use crate::direct::{Staging, direct};
use crate::frame::painter::Painter;
use crate::timing::time;
use crate::{Chunk, Error, Player, Problem, Script, Show, Uploads};
use ffmpeg::Ffmpeg;
use soundtrack::Soundtrack;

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
    let out = destination(out)?;
    let staging = direct(show, script);
    if staging.takes.is_empty() {
        return Err(Error::EmptyScript);
    }
    let cache = Cache::open(&options.cache)?;
    let job = Job {
        options,
        cache: &cache,
        uploads: show.uploads(),
        progress,
        frames: Mutex::default(),
        failure: OnceLock::new(),
    };

    let (send, receive) = mpsc::channel();
    let queue = Mutex::new(receive);
    let outcome = thread::scope(|scope| {
        for _ in 0..options.workers.max(1) {
            scope.spawn(|| job.work(&queue));
        }
        let voiced = job
            .voice(&staging, send)
            .and_then(|(reel, soundtrack)| Ok((reel, soundtrack.encode(&cache.chunks())?, soundtrack)));
        voiced.map_err(|error| job.fail(error)).ok()
    });
    let (reel, sound, soundtrack) = match (job.failure.into_inner(), outcome) {
        (None, Some(voiced)) => voiced,
        (failure, _) => return Err(failure.expect("voicing ends early only on a failure")),
    };

    let srt = rw_voice::srt(&soundtrack.captions);
    Ffmpeg::join(&cache.chunks(), &reel.chunks, sound.path(), &srt, &out)?;
    for (extension, text) in [("srt", srt), ("vtt", rw_voice::vtt(&soundtrack.captions))] {
        let beside = out.with_extension(extension);
        if beside != out {
            fs::write(&beside, text).map_err(Error::at(&beside))?;
        }
    }
    cache.trim(cache::MAX_BYTES);
    Ok(Report {
        frames: soundtrack.frames,
        chunks: ChunkCounts { drawn: reel.drawn, reused: reel.chunks.len() as u32 - reel.drawn },
        lines: soundtrack.lines(&staging.screenplay),
        notices: soundtrack.notices.into_iter().chain(staging.cloud.notice()).collect(),
        problems: staging.problems,
    })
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

/// The episode's chunks in order, by key and frame count, and how many of them had to be drawn.
#[derive(Default)]
struct Reel {
    chunks: Vec<(String, u32)>,
    drawn: u32,
}

struct Job<'a> {
    options: &'a Options,
    cache: &'a Cache,
    uploads: &'a Uploads,
    progress: &'a (dyn Fn(Progress) + Sync),
    /// The frames finished, and how many there are, which is known once every line is voiced.
    frames: Mutex<(u32, Option<u32>)>,
    /// The first thing to go wrong. Every thread stops when it sees one.
    failure: OnceLock<Error>,
}

impl Job<'_> {
    fn fail(&self, error: Error) {
        let _ = self.failure.set(error);
    }

    fn count(&self, finished: u32, total: Option<u32>) {
        let mut frames = locked(&self.frames);
        *frames = (frames.0 + finished, frames.1.or(total));
        if let (frames, Some(total)) = *frames {
            (self.progress)(Progress::Drawing { frames, total });
        }
    }

    fn voice(&self, staging: &Staging, workers: mpsc::Sender<(String, Chunk)>) -> Result<(Reel, Soundtrack), Error> {
        let speaker = Speaker::new(self.cache.lines(), self.options.speaker_voices());
        let (mut lines, total) = (0, staging.takes.iter().map(|take| take.utterances().count() as u32).sum());
        let (mut reel, mut soundtrack, mut queued) = (Reel::default(), Soundtrack::default(), BTreeSet::new());
        (self.progress)(Progress::Voicing { lines, total });

        for takes in staging.chunks().into_iter().take_while(|_| self.failure.get().is_none()) {
            let mut chunk = Chunk::default();
            for take in takes {
                let mut speeches = Vec::new();
                for utterance in take.utterances() {
                    let refused = |cause: rw_voice::Error| Error::Voice {
                        what: format!("line {}", utterance.cue_line),
                        cause: cause.to_string(),
                    };
                    speeches.push(speaker.speak(&utterance.line).map_err(refused)?);
                    lines += 1;
                    (self.progress)(Progress::Voicing { lines, total });
                }
                let timed = time(take, &speeches.iter().map(|speech| speech.timing.clone()).collect::<Vec<_>>());
                soundtrack.add(take, &timed, speeches, &staging.reading);
                chunk.shots.push(timed.shot);
            }
            let key = content_key(&(self.options.quality.size(), self.options.quality.x264(), &chunk));
            reel.chunks.push((key.clone(), chunk.frames()));
            if self.cache.reuse(&key) || !queued.insert(key.clone()) {
                self.count(chunk.frames(), None);
            } else {
                reel.drawn += 1;
                // The queue outlives this thread, so sending cannot fail.
                let _ = workers.send((key, chunk));
            }
        }
        self.count(0, Some(soundtrack.frames));
        Ok((reel, soundtrack))
    }

    fn work(&self, queue: &Mutex<mpsc::Receiver<(String, Chunk)>>) {
        let mut painter = Painter::new(self.options.quality.size());
        let next = || locked(queue).recv().ok().filter(|_| self.failure.get().is_none());
        while let Some((key, chunk)) = next() {
            match self.draw(&key, &chunk, &mut painter) {
                Ok(()) => self.count(chunk.frames(), None),
                Err(error) => self.fail(error),
            }
        }
    }

    fn draw(&self, key: &str, chunk: &Chunk, painter: &mut Painter) -> Result<(), Error> {
        let mut encoder = Ffmpeg::picture(self.options.quality, &self.cache.chunks())?;
        let mut fed = Ok(());
        for shot in &chunk.shots {
            let player = Player::new(shot, self.uploads)?;
            fed = fed.and_then(|()| {
                (0..shot.frames).try_for_each(|frame| {
                    painter.yuv(player.pose(frame)).into_iter().try_for_each(|plane| encoder.write_all(plane))
                })
            });
        }
        let (file, path) = (encoder.finish(fed)?, self.cache.chunk(key));
        // After a power cut, a name must not stand for a file that never reached the disk.
        file.as_file().sync_data().map_err(Error::at(&path))?;
        file.persist(&path).map(drop).map_err(|failure| Error::at(&path)(failure.error))
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
