//! The hello, and the show's own title, logline, setting and style.

use rw_engine::About;
use rw_sets::Style;
use rw_wire::show::Role;
use rw_wire::{ShowId, UserId};
use serde::{Deserialize, Serialize};
use serde_json::to_value;

use super::Context;
use crate::about::{self, AboutFile, Wishes};
use crate::change::Change;
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::jsonrpc::Nothing;
use crate::merge::merge;

#[derive(Serialize)]
pub struct Described {
    id: ShowId,
    pub title: String,
    logline: String,
    setting: String,
    style: String,
}

impl Described {
    pub fn new(id: &ShowId, file: AboutFile) -> Described {
        let About { title, logline, setting, style, .. } = file.about;
        Described { id: id.clone(), title, logline, setting, style }
    }
}

#[derive(Serialize)]
pub struct Hello {
    show: Described,
    you: You,
    /// The methods that this person may call.
    capabilities: Vec<&'static str>,
}

#[derive(Serialize)]
struct You {
    id: UserId,
    name: String,
    role: Role,
}

/// Someone is waiting for the show to open, so this reads one small file and starts nothing.
pub async fn hello(Context { daemon, guest, seat, .. }: &Context, _: Nothing) -> Answer<Hello> {
    daemon.house.greet(*seat);
    Ok(Hello {
        show: Described::new(&daemon.id, AboutFile::of(&daemon.folder)),
        you: You { id: guest.person.id.clone(), name: guest.person.name.clone(), role: guest.role },
        capabilities: super::open_to(guest.role),
    })
}

#[derive(Serialize)]
pub struct Stored {
    show: Described,
    revision: Option<String>,
    styles: Vec<&'static str>,
}

async fn stored(Context { daemon, .. }: &Context) -> Answer<Stored> {
    let (file, revision) = daemon.work(|folder| Ok((AboutFile::of(folder), folder.revision(about::FILE)?))).await?;
    Ok(Stored { show: Described::new(&daemon.id, file), revision, styles: Style::ALL.map(Style::name).into() })
}

pub async fn read(context: &Context, _: Nothing) -> Answer<Stored> {
    let _pen = context.take_pen().await;
    stored(context).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Update {
    title: Option<String>,
    logline: Option<String>,
    setting: Option<String>,
    style: Option<String>,
    /// Without one, the fields that are given replace whatever is there.
    revision: Option<String>,
}

pub async fn update(context: &Context, update: Update) -> Answer<Stored> {
    let pen = context.take_pen().await;
    let file = context.daemon.work(|folder| updated(folder, update)).await?;
    pen.commit(Change::new("Edit the show's settings").writing(about::FILE, file.to_json())).await?;
    stored(context).await
}

fn updated(folder: &Folder, Update { title, logline, setting, style, revision }: Update) -> Answer<AboutFile> {
    let (wishes, theirs) = (Wishes { title, logline, setting, style }, AboutFile::of(folder));
    let Some(revision) = revision else { return theirs.granting(wishes) };
    let base = folder.at_revision(&revision).and_then(|bytes| AboutFile::parse(&bytes).ok());
    let base_value = base.as_ref().map(to_value).transpose()?;
    let mine = base.unwrap_or_else(|| AboutFile::of(folder)).granting(wishes)?;
    match merge(&base_value.unwrap_or_default(), &to_value(&mine)?, &to_value(&theirs)?) {
        Ok(merged) => Ok(serde_json::from_value(merged)?),
        Err(field) => {
            Err(Failure::conflict(&field, mine.to_json(), Some(theirs.to_json()), folder.revision(about::FILE)?))
        }
    }
}
