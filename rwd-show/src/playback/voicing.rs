//! Giving lines a voice ahead of any render: the draft voice here and now, and the natural ones through the queue.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rw_wire::job::{JOB_LIMIT, VoiceNews, VoiceTask, Voiced};
use rw_wire::render::AskVoices;
use rw_wire::{Link, Refusal};
use serde::{Deserialize, Serialize};

use super::plan::with_show;
use super::{admit_text, script};
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::jsonrpc::Nothing;
use crate::methods::episodes::Episode;
use crate::methods::{Context, previews};
use crate::news::News;
use crate::refusal;
use crate::workshop::Task;

const MAX_DRAFT_LINES: usize = 16;
/// Everyone who hears the news plans again, so it is not told for every line.
const NEWS_EVERY: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
pub struct Drafting {
    episode: String,
    text: Option<String>,
    /// The lines of the speeches' cues.
    lines: Vec<usize>,
}

pub async fn draft(context: &Context, drafting: Drafting) -> Answer<Nothing> {
    admit_text(context, drafting.text.as_deref())?;
    if drafting.lines.len() > MAX_DRAFT_LINES {
        return Err(Failure::in_field("bad_params", "lines", format!("Ask for at most {MAX_DRAFT_LINES} at a time.")));
    }
    super::shed_now_and_then(context).await;
    context.daemon.prompter.run(drafting).await
}

impl Task for Drafting {
    type Done = Nothing;

    fn run(self, folder: &Folder) -> Answer<Nothing> {
        with_show(folder, |show| {
            let (script, options) =
                (script(show, &self.episode, self.text.as_deref())?, previews::without_model(folder));
            let turn = |line| self.lines.iter().position(|wanted| *wanted == line);
            rw_engine::play::voice(show, &script, &options, turn, || ControlFlow::Continue(())).map_err(refusal)?;
            Ok(Nothing {})
        })
    }
}

#[derive(Deserialize)]
pub struct Order {
    episode: String,
    /// Where in the saved script to begin.
    #[serde(default)]
    line: u32,
}

/// Answers when the turn at the queue is over.
pub async fn voice(context: &Context, Order { episode, line }: Order) -> Answer<Voiced> {
    context.daemon.folder.script_path(&episode)?;
    let tell = || context.daemon.tell_everyone(News::LinesVoiced(Episode { episode: episode.clone() }));
    let mut told: Option<Instant> = None;
    let voiced = take_turn(context, VoiceTask::Episode { episode: episode.clone(), line }, || {
        if told.is_none_or(|told| told.elapsed() >= NEWS_EVERY) {
            told = Some(Instant::now());
            tell();
        }
    });
    let voiced = voiced.await;
    told.into_iter().for_each(|_| tell());
    voiced
}

/// Has the service's own voices speak into the show's cache, at the cost of the guest. `spoke` is called after each line.
pub async fn take_turn(context: &Context, task: VoiceTask, mut spoke: impl FnMut()) -> Answer<Voiced> {
    let Context { daemon, guest, .. } = context;
    let link = daemon.queue.door().await?.call(AskVoices { person: guest.person.id.clone(), task }).await?;
    let mut link = Link::<(), VoiceNews>::new(link, JOB_LIMIT)?;
    let lost = |_| Refusal::unavailable("The queue stopped. Try again in a moment.");
    loop {
        match link.receive().await.map_err(lost)? {
            VoiceNews::Spoke => spoke(),
            VoiceNews::Ended(outcome) => return Ok(outcome?),
        }
    }
}
