//! Uploading a picture for a set or a prop.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rw_sets::{MAX_PICTURE_BYTES, Picture, PictureError};
use rw_wire::{RefusalKind, ShowId};
use serde::{Deserialize, Serialize};

use super::Context;
use crate::change::Change;
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::jsonrpc::Base64;
use crate::workshop::Task;

#[derive(Deserialize)]
pub struct Piece {
    kind: Purpose,
    name: String,
    bytes: Base64,
    /// A picture may be longer than a message, so it can come in parts. This is where the part begins.
    #[serde(default)]
    offset: u64,
    #[serde(default)]
    more: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Purpose {
    Set,
    Prop,
}

#[derive(Serialize)]
pub struct Uploaded {
    /// What a document names it by. Null until the last part.
    picture: Option<String>,
}

pub async fn upload(context: &Context, Piece { kind, name, bytes, offset, more }: Piece) -> Answer<Uploaded> {
    let length = (offset as usize).saturating_add(bytes.0.len());
    if length > MAX_PICTURE_BYTES {
        return Err(bad_picture(PictureError::TooLarge(length)));
    }
    let Some(file) = context.receive(&bytes.0, offset, more).await? else { return Ok(Uploaded { picture: None }) };
    let ending = context.daemon.desk.run(Identify(file.path().into())).await?;
    let stem = ShowId::of_title(name.rsplit_once('.').map_or(&name, |(stem, _)| stem), 1);
    let picture = match kind {
        Purpose::Set => format!("sets/{stem}-{ending}"),
        Purpose::Prop => format!("props/{stem}-{ending}"),
    };
    let change = Change::new(format!("Add the picture {stem}")).writing(&picture, fs::read(file)?);
    context.take_pen().await.commit(change).await?;
    Ok(Uploaded { picture: Some(picture) })
}

/// Gives the end of a name for the picture, which only the same picture shares.
#[derive(Serialize, Deserialize)]
pub struct Identify(PathBuf);

impl Task for Identify {
    type Done = String;

    fn run(self, _: &Folder) -> Answer<String> {
        let bytes = decode(&self.0)?;
        let extension = match bytes[..] {
            [0x89, b'P', ..] => "png",
            [0xff, 0xd8, ..] => "jpg",
            _ => "svg",
        };
        Ok(format!("{:.10}.{extension}", rw_pack::copy_and_hash(&bytes[..], io::sink())?.1))
    }
}

/// The file's bytes, if the engine can draw them.
pub fn decode(path: &Path) -> Answer<Vec<u8>> {
    let bytes = fs::read(path)?;
    Picture::from_bytes(&bytes).map_err(bad_picture)?;
    Ok(bytes)
}

fn bad_picture(error: PictureError) -> Failure {
    RefusalKind::Invalid.because("bad_picture", error.to_string()).into()
}
