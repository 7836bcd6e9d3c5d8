//! A run of a shot's frames, in blocks that each follow on from the last.

use std::ops::Range;

use rw_ink::Bitmap;
use sha2::{Digest, Sha256};

use super::block::Block;
use super::pictures::compressed;
use super::track::Track;
use crate::cache::hex;
use crate::{Error, Player, Shot, Uploads};

/// A longer shot takes several streams, which bounds what both ends must remember.
pub const MAX_STREAM_FRAMES: u32 = 240;

/// The same shot, width and first frame always give the same bytes, so a stream that was lost can be made again.
pub struct Stream {
    shot: Shot,
    next: u32,
    backdrop: Track,
    action: Track,
    ghost: Track,
    /// The set first, and then each picture.
    parts: Vec<Part>,
}

/// Something that other streams may use too, named by its content.
pub struct Part {
    pub key: String,
    content: Content,
}

enum Content {
    Set(Vec<u8>),
    Picture(Bitmap),
}

impl Part {
    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        match &self.content {
            Content::Set(bytes) => Ok(bytes.clone()),
            Content::Picture(bitmap) => compressed(bitmap),
        }
    }
}

impl Stream {
    /// `width` is that of the player in pixels, which decides how exact the paths must be.
    pub fn new(shot: Shot, width: u16, start: u32) -> Self {
        let [backdrop, action, ghost] = [width; 3].map(Track::new);
        Self { shot, next: start, backdrop, action, ghost, parts: Vec::new() }
    }

    pub fn next_frame(&self) -> u32 {
        self.next
    }

    /// What the frames so far are drawn with. The first is the set, which the backdrop starts as.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The block of these frames. Any that come before them in the stream are worked through, and left out.
    pub fn block(&mut self, frames: Range<u32>, uploads: &Uploads) -> Result<Vec<u8>, Error> {
        let Self { shot, next, backdrop, action, ghost, parts } = self;
        if frames.end > shot.frames {
            return Err(Error::NoSuchFrame { frame: frames.end - 1, frames: shot.frames });
        }
        let player = Player::new(shot, uploads)?;
        if parts.is_empty() {
            // As the camera leaves it, so that it is the same wherever in a camera move the stream begins.
            let (mut block, at_rest) = (Block::default(), player.pose(shot.frames.saturating_sub(1)).backdrop);
            backdrop.write([&*at_rest], &mut block, &mut |bitmap| name(bitmap, parts));
            let bytes = block.packed();
            parts.insert(0, Part { key: key(&[&bytes]), content: Content::Set(bytes) });
        }
        let (mut block, mut name) = (Block::default(), |bitmap: &Bitmap| name(bitmap, parts));
        for number in *next..frames.end {
            if number == frames.start {
                block = Block::default();
            }
            let frame = player.pose(number);
            backdrop.write([&*frame.backdrop], &mut block, &mut name);
            action.write(frame.action.iter().chain([&frame.overlay]), &mut block, &mut name);
            ghost.write(frame.ghost.iter().map(|(drawing, _)| &**drawing), &mut block, &mut name);
            block.orders.count(frame.ghost.map_or(0, |(_, opacity)| (opacity * 255.0).round() as usize));
        }
        *next = frames.end;
        Ok(block.packed())
    }
}

fn name(bitmap: &Bitmap, parts: &mut Vec<Part>) -> String {
    let known = parts.iter().find(|part| matches!(&part.content, Content::Picture(known) if known == bitmap));
    known.map(|part| part.key.clone()).unwrap_or_else(|| {
        let key = key(&[&bitmap.width().to_le_bytes(), bitmap.rgba()]);
        parts.push(Part { key: key.clone(), content: Content::Picture(bitmap.clone()) });
        key
    })
}

fn key(content: &[&[u8]]) -> String {
    hex(&content.iter().fold(Sha256::new(), |hash, bytes| hash.chain_update(bytes)).finalize()[..12])
}
