//! The hello, and the show's own title, logline, setting and style.

use rw_engine::About;
use rw_sets::Style;
use rw_wire::model::Budget;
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
    /// The methods that this person can use, and `chat` or `cloud-voices` with a key for them, and `plan-chat`.
    capabilities: Vec<&'static str>,
}

#[derive(Serialize)]
struct You {
    id: UserId,
    name: String,
    role: Role,
}

/// Someone is waiting for the show to open, so this reads one small file and starts nothing.
pub async fn hello(context: &Context, _: Nothing) -> Answer<Hello> {
    let Context { daemon, guest, seat, .. } = context;
    daemon.house.greet(*seat);
    Ok(Hello {
        show: Described::new(&daemon.id, AboutFile::of(&daemon.folder)),
        you: You { id: guest.person.id.clone(), name: guest.person.name.clone(), role: guest.role },
        capabilities: super::capabilities(context),
    })
}

#[derive(Serialize)]
pub struct Stored {
    show: Described,
    revision: Option<String>,
    styles: Vec<&'static str>,
    budget: Budget,
}

async fn stored(Context { daemon, .. }: &Context) -> Answer<Stored> {
    let (file, revision) = daemon.work(|folder| Ok((AboutFile::of(folder), folder.revision(about::FILE)?))).await?;
    Ok(Stored {
        budget: file.budget.unwrap_or_default(),
        show: Described::new(&daemon.id, file),
        revision,
        styles: Style::ALL.map(Style::name).into(),
    })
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
    budget: Option<Budget>,
    /// Without one, the fields that are given replace whatever is there.
    revision: Option<String>,
}

pub async fn update(context: &Context, update: Update) -> Answer<Stored> {
    let pen = context.take_pen().await;
    let file = context.daemon.work(|folder| updated(folder, update)).await?;
    pen.commit(Change::new("Edit the show's settings").writing(about::FILE, file.to_json())).await?;
    stored(context).await
}

fn updated(folder: &Folder, Update { title, logline, setting, style, budget, revision }: Update) -> Answer<AboutFile> {
    let (wishes, theirs) = (Wishes { title, logline, setting, style }, AboutFile::of(folder));
    let granted = |mut file: AboutFile| {
        file.budget = budget.or(file.budget).filter(|budget| *budget != Budget::default());
        file.granting(wishes)
    };
    let Some(revision) = revision else { return granted(theirs) };
    let base = folder.at_revision(&revision).and_then(|bytes| AboutFile::parse(&bytes).ok());
    let base_value = base.as_ref().map(to_value).transpose()?;
    let mine = granted(base.unwrap_or_else(|| AboutFile::of(folder)))?;
    match merge(&base_value.unwrap_or_default(), &to_value(&mine)?, &to_value(&theirs)?) {
        Ok(merged) => Ok(serde_json::from_value(merged)?),
        Err(field) => {
            Err(Failure::conflict(&field, mine.to_json(), Some(theirs.to_json()), folder.revision(about::FILE)?))
        }
    }
}
