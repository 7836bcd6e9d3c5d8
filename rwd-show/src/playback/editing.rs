//! `timeline.edit`: changing the director's choices.

use rw_engine::{Edit, EditError, Overrides};
use rw_wire::{Refusal, RefusalKind};
use serde::{Deserialize, Serialize};

use super::script;
use crate::change::Change;
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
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
    let (pen, name) = (context.take_pen().await, name(&edits.episode));
    let (text, undo) = context.daemon.projector.run(edits).await?;
    if !undo.is_empty() {
        let message = format!("Direct {}", name.id);
        let change = match text {
            Some(text) => Change::new(message).writing(name.file(), text),
            None => Change::removal(message).removing([name.file()]),
        };
        pen.commit(change).await?;
    }
    Ok(Edited { undo })
}

impl Task for Edits {
    /// The new document, unless nothing is left in it.
    type Done = (Option<String>, Vec<Edit>);

    fn run(self, folder: &Folder) -> Answer<Self::Done> {
        let script = script(&folder.show()?, &self.episode, self.text.as_deref())?;
        let (overrides, undo) = rw_engine::edit(&script, self.edits).map_err(|error| match error {
            EditError::NoSuchLine => Refusal::not_found(error.to_string()),
            _ => RefusalKind::Invalid.because("bad_edit", error.to_string()),
        })?;
        let text = pretty(&overrides);
        Part::Document(name(&self.episode)).vet(text.as_bytes())?;
        Ok(((overrides != Overrides::default()).then_some(text), undo))
    }
}
