//! A line or a chunk with all that it needs, for a machine that has no copy of the show.
//!
//! A parcel is a run of parts, each a four-byte length and then that many bytes: the plan as JSON, then its pictures.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use rw_sets::MAX_PICTURE_BYTES;
use rw_voice::{Line, Speaker, Voices};
use serde::{Deserialize, Serialize};

use super::Quality;
use super::bench::encode;
use crate::cache::content_key;
use crate::{Chunk, Error, Uploads};

const MAX_PLAN_BYTES: usize = 16 << 20;
/// Raise this with any change to what a parcel holds, or how.
const LAYOUT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) enum Contents {
    Line { line: Line, natural: bool },
    Chunk { quality: Quality, chunk: Arc<Chunk> },
}

/// Names this build's drawing, voices and parcels. Machines may share a render only if theirs are the same.
pub fn edition() -> String {
    let encoders = [Quality::Preview, Quality::Full].map(Quality::x264);
    content_key(&(env!("CARGO_PKG_VERSION"), LAYOUT, rw_voice::EDITION, encoders))[..12].into()
}

fn pictures(chunk: &Chunk) -> BTreeSet<&str> {
    chunk.shots.iter().flat_map(|shot| shot.uploads()).map(|upload| upload.file.as_str()).collect()
}

fn broken(cause: impl ToString) -> Error {
    Error::Parcel(cause.to_string())
}

pub(super) fn write(contents: &Contents, uploads: &Uploads, mut to: impl Write) -> Result<(), Error> {
    let mut part = |bytes: &[u8]| {
        to.write_all(&(bytes.len() as u32).to_le_bytes()).and_then(|()| to.write_all(bytes)).map_err(broken)
    };
    part(&serde_json::to_vec(contents).map_err(broken)?)?;
    match contents {
        Contents::Chunk { chunk, .. } => {
            pictures(chunk).into_iter().try_for_each(|file| part(&uploads.bytes(file).map_err(broken)?))
        }
        Contents::Line { .. } => Ok(()),
    }
}

fn read_part(parcel: &mut impl Read, limit: usize) -> Result<Vec<u8>, Error> {
    let mut length = [0; 4];
    parcel.read_exact(&mut length).map_err(broken)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > limit {
        return Err(broken(format!("a part of {length} bytes is over the limit of {limit}")));
    }
    let mut part = vec![0; length];
    parcel.read_exact(&mut part).map_err(broken)?;
    Ok(part)
}

/// Speaks or draws what a parcel holds, working in `folder`, and writes what [`super::Bench::accept`] takes. `natural` has the
/// model, on a machine that has it.
pub fn make_parcel(
    mut parcel: impl Read,
    natural: Option<&Speaker>,
    folder: &Path,
    mut result: impl Write,
) -> Result<(), Error> {
    let mut send = |file: &Path| {
        File::open(file).and_then(|mut file| io::copy(&mut file, &mut result)).map(drop).map_err(Error::at(file))
    };
    match serde_json::from_slice(&read_part(&mut parcel, MAX_PLAN_BYTES)?).map_err(broken)? {
        Contents::Chunk { quality, chunk } => {
            let mut uploads = Uploads::default();
            for file in pictures(&chunk) {
                uploads.give(file, &read_part(&mut parcel, MAX_PICTURE_BYTES)?);
            }
            send(encode(&chunk, quality, &uploads, folder)?.path())
        }
        Contents::Line { line, natural: wants_natural } => {
            let refused = |cause: String| Error::Voice { what: "the line".into(), cause };
            let draft = Speaker::new(folder, Voices::Draft);
            let speaker = if wants_natural { natural } else { Some(&draft) };
            let speaker = speaker.ok_or_else(|| refused("this machine has no natural voices".into()))?;
            let speech = speaker.speak(&line).map_err(|cause| refused(cause.to_string()))?;
            speech.fallback.map_or_else(|| send(speech.clip.file()), |why| Err(refused(why.to_string())))
        }
    }
}
