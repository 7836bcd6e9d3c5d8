//! Episodes and their scripts. Every change is a commit by the person who made it.

use rw_engine::{Check, Script, Show};
use rw_wire::show::Person;
use rw_wire::{Outcome, RefusalKind};
use serde::{Deserialize, Serialize};

use crate::daemon::News;
use crate::folder::Folder;
use crate::jsonrpc::{Base64, Nothing, notification};
use crate::methods::Context;
use crate::refusal;

const MAX_EPISODES: usize = 500;

#[derive(Serialize, Deserialize)]
pub struct Episode {
    episode: String,
}

#[derive(Serialize)]
pub struct Statuses {
    episodes: Vec<Status>,
}

#[derive(Serialize)]
struct Status {
    id: String,
    title: String,
    seconds: f64,
    problems: usize,
}

pub async fn status(context: &Context, _: Nothing) -> Outcome<Statuses> {
    let work = |folder: &Folder| {
        let show = folder.show()?;
        let status =
            |id: String| match show.script(&id).map(|script| rw_engine::status(&show, &script)) {
                Ok(status) => Status {
                    id,
                    title: status.title,
                    seconds: status.seconds,
                    problems: status.problems.len(),
                },
                // Opening it says what is wrong.
                Err(_) => Status { title: id.clone(), id, seconds: 0.0, problems: 1 },
            };
        Ok(Statuses { episodes: show.episodes().into_iter().map(status).collect() })
    };
    context.daemon.work(work).await
}

#[derive(Serialize)]
pub struct Text {
    text: String,
    revision: String,
}

fn current(folder: &Folder, episode: &str) -> Outcome<Text> {
    let text = folder.show()?.script(episode).map_err(refusal)?.text;
    Ok(Text {
        text,
        revision: folder
            .git()
            .revision(&Show::script_file(episode).map_err(refusal)?.to_string_lossy())?
            .to_string(),
    })
}

pub async fn read(Context { daemon, .. }: &Context, Episode { episode }: Episode) -> Outcome<Text> {
    let _pen = daemon.pen.lock().await;
    daemon.work(move |folder| current(folder, &episode)).await
}

#[derive(Deserialize)]
pub struct Draft {
    episode: String,
    text: String,
}

pub async fn check(context: &Context, Draft { episode, text }: Draft) -> Outcome<Check> {
    let work = move |folder: &Folder| {
        let show = folder.show()?;
        let mut script = show.script(&episode).map_err(refusal)?;
        script.text = within_limit(text)?;
        Ok(rw_engine::check(&show, &script))
    };
    context.daemon.work(work).await
}

#[derive(Serialize, Deserialize)]
pub struct File {
    name: String,
    bytes: Base64,
}

pub async fn import(context: &Context, File { name, bytes }: File) -> Outcome<Episode> {
    let author = context.guest.person.clone();
    let work = move |folder: &Folder| {
        let (show, script) = (folder.show()?, Script::import(&name, &bytes.0).map_err(refusal)?);
        if show.episodes().len() >= MAX_EPISODES {
            return Err(RefusalKind::Conflict.because(
                "too_many_episodes",
                format!("A show holds at most {MAX_EPISODES} episodes."),
            ));
        }
        let episode =
            show.new_episode_id(&rw_screenplay::parse(&script.text).title().unwrap_or(script.name));
        store(folder, &episode, script.text, &author, "Import")?;
        Ok(episode)
    };
    let _pen = context.daemon.pen.lock().await;
    let episode = context.daemon.work(work).await?;
    announce(context, &episode);
    Ok(Episode { episode })
}

#[derive(Deserialize)]
pub struct Edit {
    episode: String,
    text: String,
    /// The one that the edit started from.
    revision: String,
}

pub async fn save(context: &Context, Edit { episode, text, revision }: Edit) -> Outcome<Text> {
    let (author, changed) = (context.guest.person.clone(), episode.clone());
    let work = move |folder: &Folder| {
        let (mine, theirs) = (within_limit(text)?, current(folder, &episode)?);
        let merged = if revision == theirs.revision || mine == theirs.text {
            Some(mine)
        } else {
            rw_pack::Hash::new(&revision)
                .and_then(|hash| String::from_utf8(folder.git().content(&hash).ok()?).ok())
                .and_then(|base| diffy::merge(&base, &mine, &theirs.text).ok())
        };
        let conflict = || {
            RefusalKind::Conflict.because(
                "conflict",
                "These lines were changed elsewhere while you were editing them.",
            )
        };
        store(folder, &episode, merged.ok_or_else(conflict)?, &author, "Edit")?;
        current(folder, &episode)
    };
    let _pen = context.daemon.pen.lock().await;
    let saved = context.daemon.work(work).await?;
    announce(context, &changed);
    Ok(saved)
}

/// Text that could not be read back is never stored.
fn within_limit(text: String) -> Outcome<String> {
    Ok(Script::import("script.fountain", text.as_bytes()).map_err(refusal)?.text)
}

fn store(folder: &Folder, episode: &str, text: String, author: &Person, verb: &str) -> Outcome<()> {
    let path = Show::script_file(episode).map_err(refusal)?;
    let not_saved = |error| {
        RefusalKind::Unavailable.because("not_saved", format!("The script was not saved: {error}."))
    };
    folder.write(&path, within_limit(text)?.as_bytes()).map_err(not_saved)?;
    Ok(folder.git().commit(&[&path.to_string_lossy()], author, &format!("{verb} {episode}"))?)
}

fn announce(context: &Context, episode: &str) {
    let text = notification("episodes.changed", Episode { episode: episode.into() });
    context.daemon.tell_everyone(News::Notification(text.into()));
}

#[derive(Deserialize)]
pub struct Export {
    episode: String,
    format: Format,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Fountain,
}

pub async fn export(context: &Context, Export { episode, format }: Export) -> Outcome<File> {
    let work = move |folder: &Folder| {
        let text = folder.show()?.script(&episode).map_err(refusal)?.text;
        let (extension, bytes) = match format {
            Format::Fountain => ("fountain", text.into_bytes()),
        };
        Ok(File { name: format!("{episode}.{extension}"), bytes: Base64(bytes) })
    };
    context.daemon.work(work).await
}
