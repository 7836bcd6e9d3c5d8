//! Changes that the showrunner has proposed to one person, who accepts or rejects each file.

mod draft;

use std::path::PathBuf;

use rw_engine::{Picture, Show, stock};
use rw_wire::{Refusal, UserId};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use self::draft::Proposal;
pub use self::draft::{Draft, Proposals, text_of};
use crate::change::Change;
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::jsonrpc::Nothing;
use crate::merge::merge;
use crate::methods::Context;
use crate::methods::previews::shelve;
use crate::news::News;
use crate::parts::{Kind, Name, Part, parse, pretty};
use crate::refusal;
use crate::workshop::Task;

#[derive(Serialize)]
pub struct Pending {
    proposals: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    file: String,
    kind: Subject,
    id: String,
    before: Option<String>,
    after: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    Script,
    Cast,
    Set,
    Prop,
    Overrides,
    Memory,
}

pub async fn list(context: &Context, _: Nothing) -> Answer<Pending> {
    let listed = |(file, Proposal { before, after, .. }): (String, Proposal)| {
        let (kind, id) = match Part::of(&file)? {
            Part::Script(id) => (Subject::Script, id),
            Part::Document(Name { kind: Kind::Cast, id }) => (Subject::Cast, id),
            Part::Document(Name { kind: Kind::Set, id }) => (Subject::Set, id),
            Part::Document(Name { kind: Kind::Prop, id }) => (Subject::Prop, id),
            Part::Document(Name { kind: Kind::Overrides, id }) => (Subject::Overrides, id),
            Part::Document(Name { kind: Kind::Memory, id }) => (Subject::Memory, id),
            Part::About | Part::Comments(_) | Part::Takes(_) => return None,
        };
        Some(Listed { file, kind, id, before, after })
    };
    let person = context.guest.person.id.clone();
    let proposals = context.daemon.work(move |folder| Proposals::of(folder, &person)).await?;
    Ok(Pending { proposals: proposals.pending.into_iter().filter_map(listed).collect() })
}

fn find<'a>(proposals: &'a Proposals, file: &str) -> Answer<(Part, &'a Proposal)> {
    let found = Part::of(file).zip(proposals.pending.get(file));
    Ok(found.ok_or_else(|| Refusal::not_found(format!("Nothing is proposed for {file:.200}.")))?)
}

#[derive(Deserialize)]
pub struct One {
    file: String,
}

#[derive(Serialize, Deserialize)]
pub struct Pictures {
    before: Option<PathBuf>,
    after: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub struct Portray(UserId, String);

impl Task for Portray {
    type Done = Pictures;

    fn run(self, folder: &Folder) -> Answer<Pictures> {
        let draft = Draft::open(folder, Some(&self.0))?;
        let ((part, proposal), proposed) = (find(&draft.proposals, &self.1)?, draft.folder.show()?);
        let portray = |show: &Show| {
            let Some(picture) = picture_of(&part, proposal.line, show, &proposed) else { return Ok(None) };
            shelve(folder, &format!("{}.png", picture.key()), || Ok(picture.png().map_err(refusal)?)).map(Some)
        };
        Ok(Pictures { before: portray(&folder.show()?)?, after: portray(&proposed)? })
    }
}

/// What `show` makes of the thing that is to change, if it has it.
fn picture_of<'a>(part: &Part, line: Option<usize>, show: &'a Show, proposed: &Show) -> Option<Picture<'a>> {
    match part {
        Part::Script(id) | Part::Document(Name { kind: Kind::Overrides, id }) => {
            let script = show.script(id).ok()?;
            line.map_or_else(|| Picture::still(show, &script, None), |line| Picture::at_line(show, &script, line)).ok()
        }
        Part::Document(Name { kind: Kind::Cast, id }) => Picture::sheet(show, &proposed.cast.get(id)?.name).ok(),
        Part::Document(Name { kind: Kind::Set, id }) => {
            let place = stock::locations(proposed).into_iter().find(|place| place.id.as_ref() == Some(id))?;
            Picture::set(show, &place.heading).or_else(|_| Picture::set(show, id)).ok()
        }
        _ => None,
    }
}

pub async fn picture(context: &Context, One { file }: One) -> Answer<Pictures> {
    context.daemon.shed_if_full().await;
    context.daemon.easel.run(Portray(context.guest.person.id.clone(), file)).await
}

#[derive(Deserialize)]
pub struct Chosen {
    files: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Merge(UserId, Vec<String>);

impl Task for Merge {
    /// Each file, with its new text.
    type Done = Vec<(String, String)>;

    fn run(self, folder: &Folder) -> Answer<Self::Done> {
        let (Merge(person, files), mut merged) = (&self, Vec::new());
        let proposals = Proposals::of(folder, person)?;
        for file in files {
            let (part, proposal) = find(&proposals, file)?;
            if let Part::Document(Name { kind: Kind::Overrides, id }) = &part
                && !files.contains(&Part::Script(id.clone()).file())
            {
                folder.script_path(id).map_err(|_| Refusal::not_found("Accept the episode before its directions."))?;
            }
            let now = text_of(folder, file)?;
            let Some(text) = with_later_edits(&part, proposal, now.as_ref()) else {
                let mut conflict = Failure::conflict("", proposal.after.clone(), now, folder.revision(file)?);
                conflict.refusal.message =
                    format!("{file} has changed in the same place since. Reject this, and ask again.");
                return Err(conflict);
            };
            part.vet(text.as_bytes())?;
            merged.push((file.clone(), text));
        }
        Ok(merged)
    }
}

fn with_later_edits(part: &Part, Proposal { before, after, .. }: &Proposal, now: Option<&String>) -> Option<String> {
    if now == before.as_ref() || now == Some(after) {
        return Some(after.clone());
    }
    let json = |text: &String| parse::<Value>(text.as_bytes()).ok();
    let base = match (part, before) {
        (Part::Script(_), _) => return diffy::merge(before.as_ref()?, after, now?).ok(),
        (Part::Document(Name { kind: Kind::Overrides | Kind::Memory, .. }), None) => Map::new().into(),
        _ => json(before.as_ref()?)?,
    };
    merge(&base, &json(after)?, &json(now?)?).ok().map(|merged| pretty(&merged))
}

pub async fn accept(context: &Context, Chosen { files }: Chosen) -> Answer<Nothing> {
    let (_turn, pen) = (context.corner.proposing.lock().await, context.take_pen().await);
    let merged = context.daemon.desk.run(Merge(context.guest.person.id.clone(), files.clone())).await?;
    if !merged.is_empty() {
        let change = Change::new("Accept the showrunner's changes");
        pen.commit(merged.into_iter().fold(change, |change, (file, text)| change.writing(file, text))).await?;
    }
    settle(context, files, "accepted").await
}

pub async fn reject(context: &Context, Chosen { mut files }: Chosen) -> Answer<Nothing> {
    let _turn = context.corner.proposing.lock().await;
    // Directions for an episode that will not exist go with it.
    let orphans = files.iter().filter_map(|file| match Part::of(file)? {
        Part::Script(id) if !context.daemon.folder.0.join(file).exists() => {
            Some(Name { kind: Kind::Overrides, id }.file())
        }
        _ => None,
    });
    files.extend(orphans.collect::<Vec<_>>());
    settle(context, files, "rejected").await
}

async fn settle(context: &Context, files: Vec<String>, verdict: &'static str) -> Answer<Nothing> {
    let person = context.guest.person.id.clone();
    let settled = context.daemon.work(move |folder| {
        let mut proposals = Proposals::of(folder, &person)?;
        files.iter().for_each(|file| proposals.settle(file, verdict));
        proposals.save(folder, &person)
    });
    settled.await?;
    context.corner.tell(News::ProposalsChanged(Nothing {}));
    Ok(Nothing {})
}
