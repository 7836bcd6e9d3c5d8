//! The cast, sets, props, memory and each episode's overrides: JSON documents, checked before they are stored.

use std::fs;
use std::path::Path;

use rw_engine::Show;
use rw_wire::{Refusal, RefusalKind};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Context, pictures};
use crate::change::Change;
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::jsonrpc::Nothing;
use crate::memory::{self, Memory};
use crate::merge::merge;
use crate::parts::{self, Kind, Name, Part, Reference, invalid, parse, pretty};
use crate::workshop::Task;

const MAX_ID_CHARS: usize = 48;
const MAX_OF_A_KIND: usize = 500;

#[derive(Serialize, Deserialize)]
pub struct Listing {
    documents: Vec<Listed>,
}

#[derive(Serialize, Deserialize)]
struct Listed {
    kind: Kind,
    id: String,
    /// What scripts call it.
    name: String,
}

#[derive(Serialize, Deserialize)]
pub struct Survey;

impl Task for Survey {
    type Done = Listing;

    fn run(self, folder: &Folder) -> Answer<Listing> {
        let show = folder.show()?;
        let listed = |Name { kind, id }| {
            let name = match kind {
                Kind::Cast => show.cast.get(&id).map(|character| &character.name),
                Kind::Set => show.sets.get(&id).and_then(|set| set.places.first()),
                Kind::Prop => show.props.get(&id).and_then(|prop| prop.words.first()),
                Kind::Overrides | Kind::Memory => None,
            };
            Listed { kind, name: name.unwrap_or(&id).clone(), id }
        };
        let files = ["cast", "sets", "props", "episodes"].into_iter().flat_map(|top| folder.files_in(top));
        Ok(Listing { documents: files.filter_map(|file| Name::of(&file)).map(listed).collect() })
    }
}

pub async fn list(context: &Context, _: Nothing) -> Answer<Listing> {
    context.daemon.desk.run(Survey).await
}

#[derive(Serialize)]
pub struct Stored {
    document: Value,
    /// Null for an episode that has no overrides yet.
    revision: Option<String>,
}

fn is_stored(folder: &Folder, name: &Name) -> bool {
    let file = name.file();
    rw_pack::is_show_file(&file) && Name::of(&file).as_ref() == Some(name) && folder.0.join(file).is_file()
}

fn missing(Name { id, .. }: &Name) -> Failure {
    Refusal::not_found(format!("There is no document called “{id:.60}”.")).into()
}

fn stored(folder: &Folder, name: &Name) -> Answer<Option<Stored>> {
    if is_stored(folder, name) {
        let document = parse(&fs::read(folder.0.join(name.file()))?)?;
        Ok(Some(Stored { document, revision: folder.revision(&name.file())? }))
    } else if name.kind == Kind::Overrides {
        folder.script_path(&name.id)?;
        Ok(Some(Stored { document: Map::new().into(), revision: None }))
    } else if name.kind == Kind::Memory {
        let nothing = Stored { document: serde_json::to_value(Memory::default())?, revision: None };
        (name.id == memory::ID).then_some(Some(nothing)).ok_or_else(|| missing(name))
    } else {
        Ok(None)
    }
}

async fn fetch(context: &Context, name: Name) -> Answer<Stored> {
    context.daemon.work(move |folder| stored(folder, &name)?.ok_or_else(|| missing(&name))).await
}

pub async fn read(context: &Context, name: Name) -> Answer<Stored> {
    let _pen = context.take_pen().await;
    fetch(context, name).await
}

#[derive(Deserialize)]
pub struct Edit {
    #[serde(flatten)]
    name: Name,
    document: Map<String, Value>,
    /// The one that the edit started from. A new document has none.
    revision: Option<String>,
}

pub async fn save(context: &Context, edit: Edit) -> Answer<Stored> {
    let (pen, name) = (context.take_pen().await, edit.name.clone());
    let verb = if is_stored(&context.daemon.folder, &name) { "Edit" } else { "Add" };
    let text = context.daemon.work(|folder| parts::text(pretty(&merged(folder, edit)?).as_bytes())).await?;
    let unused = context.daemon.desk.run(Judge { name: name.clone(), text: Some(text.clone()) }).await?;
    pen.commit(Change::new(format!("{verb} {name}")).writing(name.file(), text).removing(unused)).await?;
    fetch(context, name).await
}

fn merged(folder: &Folder, Edit { name, document, revision }: Edit) -> Answer<Value> {
    let mine = Value::from(document);
    let theirs = match stored(folder, &name)? {
        Some(theirs) if theirs.revision == revision || theirs.document == mine => return Ok(mine),
        Some(theirs) => theirs,
        None if revision.is_some() => return Err(Failure::conflict("", pretty(&mine), None, None)),
        None => return admit_new(folder, &name).map(|()| mine),
    };
    let base = match revision {
        Some(revision) => folder.at_revision(&revision).and_then(|bytes| parse(&bytes).ok()),
        // Two new characters of one id are two people, but overrides and memory all start from nothing.
        None => matches!(name.kind, Kind::Overrides | Kind::Memory).then(|| Map::new().into()),
    };
    base.map_or(Err(String::new()), |base| merge(&base, &mine, &theirs.document))
        .map_err(|field| Failure::conflict(&field, pretty(&mine), Some(pretty(&theirs.document)), theirs.revision))
}

pub fn admit_new(folder: &Folder, name: &Name) -> Answer<()> {
    let prefix = if name.kind == Kind::Cast { "char." } else { "" };
    let is_plain = |stem: &str| {
        let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
        (1..=MAX_ID_CHARS).contains(&stem.len()) && stem.bytes().all(is_allowed)
    };
    if !name.id.strip_prefix(prefix).is_some_and(is_plain) {
        let message =
            format!("An id has 1 to {MAX_ID_CHARS} small letters, digits, “-” and “_”, as in “{prefix}my-name”.");
        return Err(Failure::in_field("bad_params", "id", message));
    }
    let siblings = folder.files_in(name.file().split('/').next().unwrap_or_default());
    if siblings.iter().filter_map(|file| Name::of(file)).count() >= MAX_OF_A_KIND {
        let message = format!("A show holds at most {MAX_OF_A_KIND} documents of one kind.");
        return Err(RefusalKind::Conflict.because("too_many_documents", message).into());
    }
    Ok(())
}

pub async fn delete(context: &Context, name: Name) -> Answer<Nothing> {
    let pen = context.take_pen().await;
    if !is_stored(&context.daemon.folder, &name) {
        return Err(missing(&name));
    }
    let unused = context.daemon.desk.run(Judge { name: name.clone(), text: None }).await?;
    pen.commit(Change::removal(format!("Delete {name}")).removing([name.file()]).removing(unused)).await?;
    Ok(Nothing {})
}

/// Checks a document's new text, and gives the picture that nothing will use any more.
#[derive(Serialize, Deserialize)]
pub struct Judge {
    name: Name,
    /// None if it is being deleted.
    text: Option<String>,
}

impl Task for Judge {
    type Done = Option<String>;

    fn run(self, folder: &Folder) -> Answer<Option<String>> {
        let wanted =
            self.text.map(|text| Part::Document(self.name.clone()).vet(text.as_bytes())).transpose()?.flatten();
        let show = folder.show()?;
        let old = pictures_named(&show).find(|(name, _)| *name == self.name).map(|(_, file)| file);
        match wanted {
            Some(Reference { file, .. }) if old == Some(&file) => return Ok(None),
            Some(Reference { field, file }) => {
                let named = |problem| invalid(&field, format!("{file:.200}: {problem}"));
                if !rw_pack::is_show_file(&file) || !folder.0.join(&file).is_file() {
                    return Err(named("the show has no such picture; upload it first".into()));
                }
                pictures::decode(&folder.0.join(&file)).map_err(|failure| named(failure.refusal.message))?;
            }
            None => {}
        }
        let is_unused = |old: &&String| {
            let users = pictures_named(&show).filter(|(_, file)| Path::new(".").join(file) == Path::new(".").join(old));
            users.count() == 1 && rw_pack::is_show_file(old) && Part::of(old).is_none()
        };
        Ok(old.filter(is_unused).cloned())
    }
}

fn pictures_named(show: &Show) -> impl Iterator<Item = (Name, &String)> {
    let backdrops = show.sets.iter().filter_map(|(id, set)| Some((Kind::Set, id, set.backdrop.as_ref()?)));
    let props = show.props.iter().map(|(id, prop)| (Kind::Prop, id, &prop.picture));
    backdrops.chain(props).map(|(kind, id, file)| (Name { kind, id: id.clone() }, file))
}
