//! The frames, pictures and sounds of a socket's latest plan.

use std::cell::RefCell;
use std::path::PathBuf;

use rw_engine::play::{MAX_STREAM_FRAMES, Sound, Stream};
use serde::{Deserialize, Serialize};

use super::plan::with_show;
use super::reel;
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::jsonrpc::Base64;
use crate::methods::{Context, previews};
use crate::refusal;
use crate::workshop::Task;

const WIDTHS: std::ops::RangeInclusive<u16> = 160..=1920;
const MAX_BLOCK_FRAMES: u32 = 48;
const MAX_WAVES: usize = 64;
const KEPT: usize = 6;

/// What was used lately, by name, with the latest last. Anything that is not here is made again.
type Lately<Name, Thing> = Vec<(Name, Thing)>;

thread_local! {
    /// By shot, width and first frame.
    static STREAMS: RefCell<Lately<(String, u16, u32), Stream>> = const { RefCell::new(Vec::new()) };
    static SOUNDS: RefCell<Lately<String, Vec<Vec<u8>>>> = const { RefCell::new(Vec::new()) };
}

fn take<Name: PartialEq, Thing>(lately: &mut Lately<Name, Thing>, name: &Name) -> Option<Thing> {
    Some(lately.remove(lately.iter().position(|(own, _)| own == name)?).1)
}

fn keep<Name, Thing>(lately: &mut Lately<Name, Thing>, name: Name, thing: Thing) {
    lately.push((name, thing));
    lately.drain(..lately.len().saturating_sub(KEPT));
}

#[derive(Serialize, Deserialize)]
pub struct Span {
    shot: String,
    width: u16,
    /// The stream's first frame, and this block's.
    start: u32,
    from: u32,
    count: u32,
    /// The keys of parts that need not be sent again.
    #[serde(default)]
    have: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Frames {
    block: Base64,
    /// The set, and then each picture.
    parts: Vec<Part>,
}

#[derive(Serialize, Deserialize)]
struct Part {
    key: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<Base64>,
}

#[derive(Serialize, Deserialize)]
pub struct Posing(Span, PathBuf);

pub async fn frames(context: &Context, span: Span) -> Answer<Frames> {
    let wrong = |field, rule: String| Err(Failure::in_field("bad_params", field, format!("`{field}` must be {rule}.")));
    if !WIDTHS.contains(&span.width) {
        return wrong("width", format!("from {} to {}", WIDTHS.start(), WIDTHS.end()));
    }
    if !(1..=MAX_BLOCK_FRAMES).contains(&span.count) {
        return wrong("count", format!("from 1 to {MAX_BLOCK_FRAMES}"));
    }
    let length = span.from.checked_add(span.count).filter(|_| span.from >= span.start).map(|end| end - span.start);
    if length.is_none_or(|length| length > MAX_STREAM_FRAMES) {
        return wrong("from", format!("such that the block lies in the {MAX_STREAM_FRAMES} frames from `start`"));
    }
    context.daemon.projector.run(Posing(span, context.reel.path().await?)).await
}

impl Task for Posing {
    type Done = Frames;

    fn run(self, folder: &Folder) -> Answer<Frames> {
        let Posing(Span { shot, width, start, from, count, have }, reel) = self;
        let name = (shot, width, start);
        let kept = STREAMS.with_borrow_mut(|streams| take(streams, &name));
        let mut stream = match kept.filter(|stream| stream.next_frame() <= from) {
            Some(stream) => stream,
            None => Stream::new(reel::find(&reel, &name.0)?, width, start),
        };
        let block = with_show(folder, |show| Ok(stream.block(from..from + count, show.uploads()).map_err(refusal)?))?;
        let part = |part: &rw_engine::play::Part| {
            let bytes = (!have.contains(&part.key)).then(|| part.bytes()).transpose().map_err(refusal)?;
            Ok(Part { key: part.key.clone(), bytes: bytes.map(Base64) })
        };
        let parts = stream.parts().iter().map(part).collect::<Answer<_>>()?;
        STREAMS.with_borrow_mut(|streams| keep(streams, name, stream));
        Ok(Frames { block: Base64(block), parts })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Content {
    bytes: Base64,
}

#[derive(Deserialize)]
pub struct OneShot {
    shot: String,
}

#[derive(Serialize, Deserialize)]
pub struct Sketching(String, PathBuf);

pub async fn thumbnail(context: &Context, OneShot { shot }: OneShot) -> Answer<Content> {
    context.daemon.easel.run(Sketching(shot, context.reel.path().await?)).await
}

impl Task for Sketching {
    type Done = Content;

    fn run(self, folder: &Folder) -> Answer<Content> {
        let shot = reel::find(&self.1, &self.0)?;
        let jpeg = with_show(folder, |show| Ok(rw_engine::play::thumbnail(&shot, show.uploads()).map_err(refusal)?))?;
        Ok(Content { bytes: Base64(jpeg) })
    }
}

#[derive(Serialize, Deserialize)]
pub struct OneFrame {
    shot: String,
    frame: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Still {
    path: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub struct Painting(OneFrame, PathBuf);

pub async fn still(context: &Context, frame: OneFrame) -> Answer<Still> {
    super::shed_now_and_then(context).await;
    context.daemon.easel.run(Painting(frame, context.reel.path().await?)).await
}

impl Task for Painting {
    type Done = Still;

    fn run(self, folder: &Folder) -> Answer<Still> {
        let Painting(OneFrame { shot: key, frame }, reel) = self;
        let shot = reel::find(&reel, &key)?;
        let paint =
            || with_show(folder, |show| Ok(rw_engine::play::still(&shot, frame, show.uploads()).map_err(refusal)?));
        Ok(Still { path: previews::shelve(folder, &format!("{key}-{frame}.png"), paint)? })
    }
}

#[derive(Serialize, Deserialize)]
pub struct OneSound {
    sound: String,
    #[serde(default)]
    piece: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Piece {
    bytes: Base64,
    /// How many the sound has.
    pieces: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Sounding(OneSound, PathBuf);

pub async fn sound(context: &Context, sound: OneSound) -> Answer<Piece> {
    context.daemon.projector.run(Sounding(sound, context.reel.path().await?)).await
}

impl Task for Sounding {
    type Done = Piece;

    fn run(self, _: &Folder) -> Answer<Piece> {
        let Sounding(OneSound { sound, piece }, reel) = self;
        let pieces = match SOUNDS.with_borrow_mut(|sounds| take(sounds, &sound)) {
            Some(pieces) => pieces,
            // It fails if the cache has let the line go since the plan was made.
            None => reel::find::<Sound>(&reel, &sound)?.pieces().map_err(|_| reel::stale())?,
        };
        let found = pieces.get(piece).map(|bytes| Piece { bytes: Base64(bytes.clone()), pieces: pieces.len() });
        SOUNDS.with_borrow_mut(|sounds| keep(sounds, sound, pieces));
        found.ok_or_else(|| Failure::in_field("bad_params", "piece", "The sound has no such piece."))
    }
}

#[derive(Deserialize)]
pub struct Sounds {
    sounds: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Waves {
    /// One for each sound asked for, or null if it is not in the plan.
    waves: Vec<Option<Base64>>,
}

#[derive(Serialize, Deserialize)]
pub struct Measuring(Vec<String>, PathBuf);

pub async fn waves(context: &Context, Sounds { sounds }: Sounds) -> Answer<Waves> {
    if sounds.len() > MAX_WAVES {
        return Err(Failure::in_field("bad_params", "sounds", format!("Ask for at most {MAX_WAVES} at a time.")));
    }
    context.daemon.easel.run(Measuring(sounds, context.reel.path().await?)).await
}

impl Task for Measuring {
    type Done = Waves;

    fn run(self, _: &Folder) -> Answer<Waves> {
        let wave = |key: &String| reel::find::<Sound>(&self.1, key).ok()?.peaks().ok().map(Base64);
        Ok(Waves { waves: self.0.iter().map(wave).collect() })
    }
}
