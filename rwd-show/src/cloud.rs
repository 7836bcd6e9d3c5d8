//! Cloud voices: listing a person's, and fetching lines in them on that person's key.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rw_engine::cloud::{self, CloudLine};
use rw_wire::RefusalKind;
use rw_wire::keys::{CloudVoice, ListVoices, Speak, Spoken, Vendor};
use serde::{Deserialize, Serialize};

use crate::failure::{Answer, Failure};
use crate::folder::{Folder, files_under};
use crate::jsonrpc::Nothing;
use crate::methods::Context;
use crate::methods::episodes::Episode;
use crate::methods::previews::{MAX_TRYOUT_CHARS, shelve_bytes};
use crate::news::News;
use crate::refusal;
use crate::workshop::Task;

const PATIENCE: Duration = Duration::from_secs(5 * 60);

#[derive(Serialize)]
pub struct Voices {
    voices: Vec<CloudVoice>,
}

pub async fn list(context: &Context, _: Nothing) -> Answer<Voices> {
    Ok(Voices { voices: context.door_to(Vendor::ElevenLabs)?.call_within(PATIENCE, ListVoices).await? })
}

#[derive(Serialize, Deserialize)]
pub struct Want(Episode);

impl Task for Want {
    type Done = Vec<CloudLine>;

    fn run(self, folder: &Folder) -> Answer<Vec<CloudLine>> {
        let show = folder.show()?;
        Ok(cloud::lines(&show, &show.script(&self.0.episode).map_err(refusal)?).missing.into_values().collect())
    }
}

#[derive(Serialize)]
pub struct Amount {
    lines: usize,
    /// What ElevenLabs charges by.
    characters: usize,
}

impl Amount {
    fn of(lines: &[CloudLine]) -> Amount {
        Amount { lines: lines.len(), characters: lines.iter().map(|line| line.text.chars().count()).sum() }
    }
}

pub async fn pending(context: &Context, episode: Episode) -> Answer<Amount> {
    Ok(Amount::of(&context.daemon.desk.run(Want(episode)).await?))
}

/// What has been fetched is kept, whatever becomes of the rest.
pub async fn speak(context: &Context, Episode { episode }: Episode) -> Answer<Amount> {
    context.door_to(Vendor::ElevenLabs)?;
    let daemon = &context.daemon;
    let wanted = daemon.desk.run(Want(Episode { episode: episode.clone() })).await?;
    let mut outcome = Ok(Amount::of(&wanted));
    for line in &wanted {
        if let Err(failure) = fetch(context, line).await {
            outcome = Err(failure);
            break;
        }
    }
    if !wanted.is_empty() {
        daemon.tell_everyone(News::TakesChanged(Episode { episode }));
    }
    outcome
}

/// In a task of its own, so that a line that has been paid for is kept even if nobody is waiting any more.
async fn fetch(context: &Context, line: &CloudLine) -> Answer<()> {
    let (context, line) = (context.detached(), line.clone());
    let fetching = tokio::spawn(async move {
        let daemon = &context.daemon;
        let _turn = daemon.fetching.lock().await;
        if daemon.folder.0.join(line.file()).exists() {
            return Ok(());
        }
        daemon.ensure_room(0).await?;
        let wanted = Speak { voice: line.voice.clone(), text: line.text.clone() };
        let spoken = context.door_to(Vendor::ElevenLabs)?.call_within(PATIENCE, wanted).await?;
        daemon.prompter.run(Keep(line, spoken)).await
    });
    fetching.await?
}

#[derive(Serialize, Deserialize)]
pub struct Keep(CloudLine, Spoken);

impl Task for Keep {
    type Done = ();

    fn run(self, folder: &Folder) -> Answer<()> {
        let Keep(line, Spoken { pcm, times }) = self;
        let take = line.take(&STANDARD.decode(pcm).unwrap_or_default(), &times).map_err(|why| {
            RefusalKind::Upstream
                .because("voices_failed", format!("The sound of “{:.60}” cannot be used. {why}", line.text))
        })?;
        Ok(folder.write(line.file(), &take)?)
    }
}

#[derive(Deserialize)]
pub struct Tryout {
    voice: String,
    text: String,
}

#[derive(Serialize)]
pub struct Heard {
    path: PathBuf,
}

pub async fn audition(context: &Context, Tryout { voice, text }: Tryout) -> Answer<Heard> {
    if text.chars().count() > MAX_TRYOUT_CHARS || !text.contains(char::is_alphanumeric) {
        let message = format!("Try a voice on some words, of at most {MAX_TRYOUT_CHARS} characters.");
        return Err(Failure::in_field("bad_params", "text", message));
    }
    let line = CloudLine::new(voice, text.trim().into());
    fetch(context, &line).await?;
    let shelved = move |folder: &Folder| shelve_bytes(folder, fs::read(folder.0.join(line.file()))?, "wav");
    Ok(Heard { path: context.daemon.work(shelved).await? })
}

/// Deletes the lines that no episode has any more. Only a full show does, since an edit may be taken back.
#[derive(Serialize, Deserialize)]
pub struct Prune;

impl Task for Prune {
    type Done = ();

    fn run(self, folder: &Folder) -> Answer<()> {
        let show = folder.show()?;
        let scripts = show.episodes().into_iter().filter_map(|episode| show.script(&episode).ok());
        let used = scripts.flat_map(|script| cloud::lines(&show, &script).fetched);
        let used: BTreeSet<_> = used.map(|file| folder.0.join(file)).collect();
        let mut unused = files_under(&folder.0.join(cloud::FOLDER)).filter(|(path, _)| !used.contains(path));
        Ok(unused.try_for_each(|(path, _)| fs::remove_file(path))?)
    }
}
