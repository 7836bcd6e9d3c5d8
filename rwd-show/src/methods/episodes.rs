//! Episodes and their scripts.

use rw_engine::{Check, Script, Show};
use rw_wire::RefusalKind;
use serde::{Deserialize, Serialize};

use super::Context;
use crate::about::checked_title;
use crate::change::Change;
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::jsonrpc::{Base64, Encoded, Nothing};
use crate::parts::{Part, script_text};
use crate::refusal;
use crate::workshop::Task;

const MAX_EPISODES: usize = 500;

#[derive(Serialize, Deserialize)]
pub struct Episode {
    pub episode: String,
}

fn file_of(episode: &str) -> String {
    Part::Script(episode.into()).file()
}

#[derive(Serialize, Deserialize)]
pub struct Statuses {
    episodes: Vec<Status>,
}

#[derive(Serialize, Deserialize)]
struct Status {
    id: String,
    title: String,
    seconds: f64,
    problems: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Measure;

impl Task for Measure {
    type Done = Statuses;

    fn run(self, folder: &Folder) -> Answer<Statuses> {
        let show = folder.show()?;
        let status = |id: String| match show.script(&id).map(|script| rw_engine::status(&show, &script)) {
            Ok(status) => Status { id, title: status.title, seconds: status.seconds, problems: status.problems.len() },
            // Opening it says what is wrong.
            Err(_) => Status { title: id.clone(), id, seconds: 0.0, problems: 1 },
        };
        Ok(Statuses { episodes: show.episodes().into_iter().map(status).collect() })
    }
}

pub async fn status(context: &Context, _: Nothing) -> Answer<Statuses> {
    context.daemon.desk.run(Measure).await
}

#[derive(Serialize)]
pub struct Text {
    text: String,
    revision: Option<String>,
}

fn current(folder: &Folder, episode: &str) -> Answer<Text> {
    Ok(Text { text: folder.script(episode)?, revision: folder.revision(&file_of(episode))? })
}

pub async fn read(context: &Context, Episode { episode }: Episode) -> Answer<Text> {
    let _pen = context.take_pen().await;
    context.daemon.work(move |folder| current(folder, &episode)).await
}

#[derive(Serialize, Deserialize)]
pub struct Draft {
    episode: String,
    text: String,
}

impl Task for Draft {
    type Done = Encoded<Check>;

    fn run(self, folder: &Folder) -> Answer<Encoded<Check>> {
        let show = folder.show()?;
        let mut script = show.script(&self.episode).map_err(refusal)?;
        script.text = script_text(&self.episode, self.text.as_bytes())?;
        Encoded::new(&rw_engine::check(&show, &script))
    }
}

pub async fn check(context: &Context, draft: Draft) -> Answer<Encoded<Check>> {
    context.daemon.desk.run(draft).await
}

#[derive(Serialize, Deserialize)]
pub struct Import {
    name: String,
    bytes: Base64,
}

impl Task for Import {
    type Done = Draft;

    fn run(self, folder: &Folder) -> Answer<Draft> {
        let (show, script) = (folder.show()?, Script::import(&self.name, &self.bytes.0).map_err(refusal)?);
        Ok(Draft { episode: new_id(&show, &script)?, text: script.text })
    }
}

pub fn new_id(show: &Show, script: &Script) -> Answer<String> {
    if show.episodes().len() >= MAX_EPISODES {
        let message = format!("A show holds at most {MAX_EPISODES} episodes.");
        return Err(RefusalKind::Conflict.because("too_many_episodes", message).into());
    }
    Ok(show.new_episode_id(rw_screenplay::parse(&script.text).title().as_ref().unwrap_or(&script.name)))
}

/// Text that could not be read back is never stored.
fn storing(verb: &str, episode: &str, text: &str) -> Answer<Change> {
    Ok(Change::new(format!("{verb} {episode}")).writing(file_of(episode), script_text(episode, text.as_bytes())?))
}

pub async fn import(context: &Context, import: Import) -> Answer<Episode> {
    let pen = context.take_pen().await;
    let Draft { episode, text } = context.daemon.desk.run(import).await?;
    pen.commit(storing("Import", &episode, &text)?).await?;
    Ok(Episode { episode })
}

#[derive(Deserialize)]
pub struct Edit {
    episode: String,
    text: String,
    /// The one that the edit started from.
    revision: String,
}

pub async fn save(context: &Context, edit: Edit) -> Answer<Text> {
    let (pen, episode) = (context.take_pen().await, edit.episode.clone());
    pen.commit(context.daemon.work(move |folder| merged(folder, &edit)).await?).await?;
    context.daemon.work(move |folder| current(folder, &episode)).await
}

fn merged(folder: &Folder, Edit { episode, text, revision }: &Edit) -> Answer<Change> {
    let theirs = current(folder, episode)?;
    let mine = script_text(episode, text.as_bytes())?;
    if theirs.revision.as_ref() == Some(revision) || mine == theirs.text {
        return storing("Edit", episode, &mine);
    }
    let base = folder.at_revision(revision).and_then(|bytes| script_text(episode, &bytes).ok());
    match base.and_then(|base| diffy::merge(&base, &mine, &theirs.text).ok()) {
        Some(both) => storing("Edit", episode, &both),
        None => Err(Failure::conflict("", mine, Some(theirs.text), theirs.revision)),
    }
}

#[derive(Deserialize)]
pub struct Renaming {
    episode: String,
    title: String,
}

/// The id stays, and with it every link, render and comment.
pub async fn rename(context: &Context, Renaming { episode, title }: Renaming) -> Answer<Text> {
    let (pen, id) = (context.take_pen().await, episode.clone());
    let renamed =
        move |folder: &Folder| storing("Rename", &id, &with_title(&folder.script(&id)?, &checked_title(&title)?));
    pen.commit(context.daemon.work(renamed).await?).await?;
    context.daemon.work(move |folder| current(folder, &episode)).await
}

fn with_title(script: &str, title: &str) -> String {
    let title = title.replace('\\', r"\\").replace('*', r"\*").replace('_', r"\_");
    let page = rw_screenplay::parse(script).title_page;
    match (page.iter().find(|entry| entry.field() == "title"), page.first()) {
        (Some(entry), _) => {
            format!("{}{}: {title}{}", &script[..entry.span.start], entry.key, &script[entry.span.end..])
        }
        (None, Some(first)) => {
            format!("{}Title: {title}\n{}", &script[..first.span.start], &script[first.span.start..])
        }
        (None, None) => format!("Title: {title}\n\n{script}"),
    }
}

pub async fn delete(context: &Context, Episode { episode }: Episode) -> Answer<Nothing> {
    let pen = context.take_pen().await;
    context.daemon.folder.script_path(&episode)?;
    let files = context.daemon.folder.files_in(&format!("episodes/{episode}"));
    pen.commit(Change::removal(format!("Delete {episode}")).removing(files)).await?;
    Ok(Nothing {})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_title_leaves_the_rest_of_the_script_alone() {
        let body = "EXT. PARK - DAY\n";
        for (page, renamed) in [
            ("", "Title: 2\\*2\n\n"),
            ("Author: Ivy\n\n", "Title: 2\\*2\nAuthor: Ivy\n\n"),
            ("Título:\n    _Old_\n    Part 2\nAuthor: Ivy\n\n", "Título: 2\\*2\nAuthor: Ivy\n\n"),
        ] {
            let script = with_title(&format!("{page}{body}"), "2*2");
            assert_eq!(script, format!("{renamed}{body}"));
            assert_eq!(rw_screenplay::parse(&script).title().as_deref(), Some("2*2"));
        }
    }
}
