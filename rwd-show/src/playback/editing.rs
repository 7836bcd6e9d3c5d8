//! Changing the director's choices.

use rw_engine::{Edit, EditError, Overrides};
use rw_wire::{Refusal, RefusalKind};
use serde::{Deserialize, Serialize};

use super::script;
use crate::change::Change;
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::jsonrpc::Nothing;
use crate::methods::Context;
use crate::parts::{Kind, Name, Part, pretty};
use crate::workshop::Task;

const MAX_EDITS: usize = 64;

#[derive(Serialize, Deserialize)]
pub struct Edits {
    episode: String,
    /// The script in which the edits' lines were counted, if it is not the saved one.
    text: Option<String>,
    edits: Vec<Edit>,
}

#[derive(Serialize)]
pub struct Edited {
    /// The edits that take these back.
    undo: Vec<Edit>,
}

fn name(episode: &str) -> Name {
    Name { kind: Kind::Overrides, id: episode.into() }
}

pub async fn edit(context: &Context, edits: Edits) -> Answer<Edited> {
    if edits.edits.len() > MAX_EDITS {
        return Err(Failure::in_field("bad_params", "edits", format!("Make at most {MAX_EDITS} at a time.")));
    }
    let (pen, episode) = (context.take_pen().await, edits.episode.clone());
    let (document, undo) = context.daemon.projector.run(edits).await?;
    if !undo.is_empty() {
        pen.commit(storing(&episode, document)).await?;
    }
    Ok(Edited { undo })
}

#[derive(Serialize, Deserialize)]
pub struct Tidying {
    episode: String,
    text: Option<String>,
}

pub async fn tidy(context: &Context, tidying: Tidying) -> Answer<Nothing> {
    let (pen, episode) = (context.take_pen().await, tidying.episode.clone());
    let document = context.daemon.projector.run(tidying).await?;
    if context.daemon.folder.0.join(name(&episode).file()).exists() {
        pen.commit(storing(&episode, document)).await?;
    }
    Ok(Nothing {})
}

fn storing(episode: &str, document: Option<String>) -> Change {
    let (message, file) = (format!("Direct {episode}"), name(episode).file());
    match document {
        Some(text) => Change::new(message).writing(file, text),
        None => Change::removal(message).removing([file]),
    }
}

impl Task for Edits {
    type Done = (Option<String>, Vec<Edit>);

    fn run(self, folder: &Folder) -> Answer<Self::Done> {
        let script = script(&folder.show()?, &self.episode, self.text.as_deref())?;
        let (overrides, undo) = rw_engine::edit(&script, self.edits).map_err(refuse_edit)?;
        Ok((document(&self.episode, &overrides)?, undo))
    }
}

impl Task for Tidying {
    type Done = Option<String>;

    fn run(self, folder: &Folder) -> Answer<Self::Done> {
        let script = script(&folder.show()?, &self.episode, self.text.as_deref())?;
        document(&self.episode, &rw_engine::tidy(&script).map_err(refuse_edit)?)
    }
}

/// None if nothing is left in it.
fn document(episode: &str, overrides: &Overrides) -> Answer<Option<String>> {
    let text = pretty(overrides);
    Part::Document(name(episode)).vet(text.as_bytes())?;
    Ok((*overrides != Overrides::default()).then_some(text))
}

pub fn refuse_edit(error: EditError) -> Refusal {
    match error {
        EditError::NoSuchLine => Refusal::not_found(error.to_string()),
        _ => RefusalKind::Invalid.because("bad_edit", error.to_string()),
    }
}
