//! Pictures, drawn on request and kept under the name of their content.

use std::path::PathBuf;

use rw_engine::{Picture, Show};
use rw_wire::{Outcome, RefusalKind};
use serde::{Deserialize, Serialize};

use crate::folder::{Folder, PREVIEWS};
use crate::methods::Context;
use crate::refusal;

#[derive(Deserialize)]
pub struct Wanted {
    kind: Kind,
    target: Option<String>,
    frame: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Still,
    Lineup,
    Sheet,
    Set,
}

#[derive(Serialize)]
pub struct Preview {
    path: PathBuf,
}

pub async fn get(Context { daemon, .. }: &Context, wanted: Wanted) -> Outcome<Preview> {
    let _easel = daemon.easel.lock().await;
    daemon.work(move |folder| make(folder, &wanted)).await
}

fn make(folder: &Folder, wanted: &Wanted) -> Outcome<Preview> {
    let show = folder.show()?;
    let picture = plan(&show, wanted)?;
    let path = folder.shelf(PREVIEWS).join(format!("{}.png", picture.key()));
    if !path.exists() {
        folder.make_room(PREVIEWS)?;
        folder.write(&path, &picture.png().map_err(refusal)?)?;
    }
    Ok(Preview { path })
}

fn plan<'a>(show: &'a Show, Wanted { kind, target, frame }: &Wanted) -> Outcome<Picture<'a>> {
    let needs = |what| {
        RefusalKind::Invalid.because("bad_params", format!("That preview needs a target: {what}."))
    };
    let picture = match kind {
        Kind::Still => {
            let episode = target
                .clone()
                .or_else(|| show.episodes().into_iter().next())
                .ok_or_else(|| needs("an episode"))?;
            show.script(&episode).and_then(|script| Picture::still(show, &script, *frame))
        }
        Kind::Lineup => Picture::lineup(show),
        Kind::Sheet => Picture::sheet(show, target.as_deref().ok_or_else(|| needs("a character"))?),
        Kind::Set => Picture::set(show, target.as_deref().ok_or_else(|| needs("a set"))?),
    };
    picture.map_err(refusal)
}
