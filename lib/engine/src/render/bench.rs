//! Taking a render's steps on this machine, and checking those that another has taken.

use std::fs;
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::OnceLock;

use rw_voice::{Speaker, Speech};
use tempfile::NamedTempFile;

use super::ffmpeg::{self, Ffmpeg, Probed};
use super::parcel::{self, Contents};
use super::production::{Plan, Step, Task};
use super::soundtrack::Soundtrack;
use super::{Options, Quality};
use crate::cache::{self, Cache};
use crate::frame::painter::Painter;
use crate::{Chunk, Error, Player, Show, Uploads};

/// May be shared between threads.
pub struct Bench<'a> {
    pub(super) quality: Quality,
    pub(super) cache: Cache,
    pub(super) speaker: Speaker,
    uploads: &'a Uploads,
    /// How this machine's encoder begins a chunk. Only chunks that begin alike can be joined.
    own_format: OnceLock<String>,
}

/// What a step gives, for [`super::Production::record`].
pub struct Made(pub(super) Product);

pub(super) enum Product {
    Speech(Speech),
    Sound(NamedTempFile),
    /// It lies where the step said.
    File,
}

impl<'a> Bench<'a> {
    pub fn open(show: &'a Show, options: &Options) -> Result<Self, Error> {
        let cache = Cache::at(&options.cache)?;
        let speaker = Speaker::new(cache.lines(), options.speaker_voices());
        Ok(Self { quality: options.quality, cache, speaker, uploads: show.uploads(), own_format: OnceLock::new() })
    }

    pub fn make(&self, step: &Step) -> Result<Made, Error> {
        let make = || match &*step.0 {
            Task::Speak { line, cue_line, .. } => {
                self.speaker.speak(line).map(Product::Speech).map_err(at_cue(*cue_line))
            }
            Task::Draw(plan) => self.draw(plan).map(|()| Product::File),
            Task::Mix(soundtrack) => soundtrack.encode(&self.cache.chunks()).map(Product::Sound),
            Task::Join { reel, soundtrack, sound, out } => {
                self.join(reel, soundtrack, sound.path(), out).map(|()| Product::File)
            }
        };
        // Whoever waits for the step must hear of it even so.
        catch_unwind(AssertUnwindSafe(make)).unwrap_or_else(|_| Err(Error::drawing("the engine crashed"))).map(Made)
    }

    /// Writes all that another machine needs to take a line or a chunk: see [`super::make_parcel`].
    pub fn pack(&self, step: &Step, to: impl Write) -> Result<(), Error> {
        let contents = match &*step.0 {
            Task::Speak { line, natural, .. } => Contents::Line { line: line.clone(), natural: *natural },
            Task::Draw(plan) => Contents::Chunk { quality: self.quality, chunk: plan.chunk.clone() },
            Task::Mix(_) | Task::Join { .. } => return Err(stays_here()),
        };
        parcel::write(&contents, self.uploads, to)
    }

    /// Takes what another machine made of a step's parcel, if it is what was asked for.
    pub fn accept(&self, step: &Step, mut result: impl Read) -> Result<Made, Error> {
        let folder = self.cache.chunks();
        match &*step.0 {
            Task::Speak { line, cue_line, .. } => {
                let mut file = Vec::new();
                result.read_to_end(&mut file).map_err(Error::at(&folder))?;
                Ok(Made(Product::Speech(self.speaker.adopt(line, &file).map_err(at_cue(*cue_line))?)))
            }
            Task::Draw(plan) => {
                // A copy, since its sender may still hold the original.
                let mut file = ffmpeg::draft(&folder)?;
                io::copy(&mut result, file.as_file_mut()).map_err(Error::at(&folder))?;
                let (Probed { format, frames }, wanted) = (ffmpeg::probe(file.path())?, plan.chunk.frames());
                if format != self.own_format()? {
                    return Err(Error::WrongChunk("it has another size, or was encoded in another way".into()));
                }
                if frames != wanted {
                    return Err(Error::WrongChunk(format!("it has {frames} frames, not {wanted}")));
                }
                self.keep(file, &plan.key).map(|()| Made(Product::File))
            }
            Task::Mix(_) | Task::Join { .. } => Err(stays_here()),
        }
    }

    /// Frees the natural voices' memory, until a line next needs them.
    pub fn put_model_away(&self) {
        self.speaker.put_model_away();
    }

    fn own_format(&self) -> Result<&str, Error> {
        if let Some(format) = self.own_format.get() {
            return Ok(format);
        }
        let (width, height) = self.quality.size();
        let mut encoder = Ffmpeg::picture(self.quality, &self.cache.chunks())?;
        let blank = vec![128; usize::from(width) * usize::from(height) * 3 / 2];
        let fed = (0..3).try_for_each(|_| encoder.write_all(&blank));
        let format = ffmpeg::probe(encoder.finish(fed)?.path())?.format;
        Ok(self.own_format.get_or_init(|| format))
    }

    fn draw(&self, plan: &Plan) -> Result<(), Error> {
        self.keep(encode(&plan.chunk, self.quality, self.uploads, &self.cache.chunks())?, &plan.key)
    }

    fn keep(&self, file: NamedTempFile, key: &str) -> Result<(), Error> {
        let path = self.cache.chunk(key);
        // After a power cut, a name must not stand for a file that never reached the disk.
        file.as_file().sync_data().map_err(Error::at(&path))?;
        file.persist(&path).map(drop).map_err(|failure| Error::at(&path)(failure.error))
    }

    fn join(&self, reel: &[Plan], soundtrack: &Soundtrack, sound: &Path, out: &Path) -> Result<(), Error> {
        // Another render of the show may have trimmed the cache meanwhile.
        reel.iter().filter(|plan| !self.cache.reuse(&plan.key)).try_for_each(|plan| self.draw(plan))?;
        let chunks: Vec<_> = reel.iter().map(|plan| (plan.key.clone(), plan.chunk.frames())).collect();
        let srt = rw_voice::srt(&soundtrack.captions);
        Ffmpeg::join(&self.cache.chunks(), &chunks, sound, &srt, out)?;
        for (extension, text) in [("srt", srt), ("vtt", rw_voice::vtt(&soundtrack.captions))] {
            let beside = out.with_extension(extension);
            if beside != out {
                fs::write(&beside, text).map_err(Error::at(&beside))?;
            }
        }
        self.cache.trim(cache::MAX_BYTES);
        Ok(())
    }
}

fn at_cue(line: usize) -> impl FnOnce(rw_voice::Error) -> Error {
    Error::voicing(format!("line {line}"))
}

fn stays_here() -> Error {
    Error::Parcel("only lines and chunks travel".into())
}

/// Each chunk has a new painter, so that its pixels do not depend on which chunk was drawn before it, or where.
pub(super) fn encode(
    chunk: &Chunk,
    quality: Quality,
    uploads: &Uploads,
    folder: &Path,
) -> Result<NamedTempFile, Error> {
    let (mut encoder, mut painter) = (Ffmpeg::picture(quality, folder)?, Painter::new(quality.size()));
    let mut fed = Ok(());
    for shot in &chunk.shots {
        let player = Player::new(shot, uploads)?;
        fed = fed.and_then(|()| {
            (0..shot.frames).try_for_each(|frame| {
                painter.yuv(player.pose(frame)).into_iter().try_for_each(|plane| encoder.write_all(plane))
            })
        });
    }
    encoder.finish(fed)
}
