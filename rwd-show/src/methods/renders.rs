//! Renders: asking the queue for them, and passing on how they go.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rw_wire::auth::ReachQueue;
use rw_wire::keys::Vendor;
use rw_wire::render::*;
use rw_wire::{Client, Link, Outcome, Refusal, RenderId, RunnerId};
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, watch};

use super::Context;
use super::episodes::Episode;
use crate::daemon::Daemon;
use crate::failure::Answer;
use crate::folder::Folder;
use crate::jsonrpc::Nothing;
use crate::news::News;

const RECONNECT_AFTER: Duration = Duration::from_millis(200);
const PATIENCE: Duration = Duration::from_secs(15);

/// Our door to the render queue, which `rwd-auth` replaces when the queue has restarted.
#[derive(Default)]
pub struct Queue {
    is_wanted: Notify,
    door: watch::Sender<Option<Arc<Client<QueueRequest>>>>,
}

impl Queue {
    /// Until someone has been answered there is nobody to tell, and the first hello has the processor to itself.
    pub fn begin_following(&self) {
        self.is_wanted.notify_one();
    }

    pub async fn has_work(&self) -> Outcome<bool> {
        Ok(self.door().await?.call(ListRenders).await?.iter().any(|render| !render.stage.has_ended()))
    }

    pub async fn door(&self) -> Outcome<Arc<Client<QueueRequest>>> {
        self.begin_following();
        let mut door = self.door.subscribe();
        let open = tokio::time::timeout(PATIENCE, door.wait_for(Option::is_some)).await;
        let open = open.ok().and_then(|door| door.ok()?.clone());
        open.ok_or_else(|| Refusal::unavailable("The render queue is not running. Try again in a moment."))
    }
}

impl Daemon {
    pub async fn relay_render_events(&self) {
        self.queue.is_wanted.notified().await;
        let mut told = None;
        loop {
            let Err(_) = self.follow_queue(&mut told).await;
            self.queue.door.send_replace(None);
            tokio::time::sleep(RECONNECT_AFTER).await;
        }
    }

    /// `told` is what people were last told of each render, so that what happened while the queue was out of reach is told too.
    async fn follow_queue(
        &self,
        told: &mut Option<HashMap<RenderId, Stage>>,
    ) -> Result<std::convert::Infallible, String> {
        let connect = async {
            let door = Arc::new(Client::new(self.auth.call(ReachQueue).await?)?);
            let events = Link::<(), Render>::new(door.call(Watch).await?, EVENT_LIMIT)?;
            Outcome::Ok((door.call(ListRenders).await?, door, events))
        };
        let (renders, door, mut events) = connect.await.map_err(|refusal| refusal.message)?;
        self.queue.door.send_replace(Some(door));
        let told = told
            .get_or_insert_with(|| renders.iter().map(|render| (render.id.clone(), render.stage.clone())).collect());
        let mut tell = |render: Render| {
            if told.insert(render.id.clone(), render.stage.clone()).as_ref() != Some(&render.stage) {
                self.tell_everyone(News::RenderMoved(describe(&self.folder, render)));
            }
        };
        renders.into_iter().rev().for_each(&mut tell);
        loop {
            tell(events.receive().await.map_err(|error| error.to_string())?);
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Described {
    render: RenderId,
    episode: String,
    quality: Quality,
    created_at: Timestamp,
    #[serde(flatten)]
    state: State,
}

#[derive(Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
enum State {
    Queued {
        place: u32,
    },
    Voicing {
        lines: u32,
        total: u32,
    },
    Drawing {
        frames: u32,
        total: u32,
    },
    Done {
        frames: u32,
        total: u32,
        chunks: Chunks,
        /// Absent once the file has made way for newer ones.
        #[serde(skip_serializing_if = "Option::is_none")]
        path: Option<PathBuf>,
        #[serde(skip_serializing_if = "Option::is_none")]
        captions: Option<PathBuf>,
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<String>,
    },
    Failed {
        message: String,
    },
    Cancelled,
}

fn describe(folder: &Folder, Render { id, episode, quality, created_at, stage }: Render) -> Described {
    let file = |extension| Some(folder.video(&id).with_extension(extension)).filter(|path| path.exists());
    let state = match stage {
        Stage::Queued { place } => State::Queued { place },
        Stage::Voicing { lines, total } => State::Voicing { lines, total },
        Stage::Drawing { frames, total } => State::Drawing { frames, total },
        Stage::Done(Finished { frames, chunks, notice }) => {
            State::Done { frames, total: frames, chunks, path: file("mp4"), captions: file("vtt"), message: notice }
        }
        Stage::Failed { why } => State::Failed { message: why },
        Stage::Cancelled => State::Cancelled,
    };
    Described { render: id, episode, quality, created_at, state }
}

#[derive(Deserialize)]
pub struct Order {
    pub episode: String,
    #[serde(default)]
    quality: Quality,
    /// Unless it is false, missing lines in cloud voices are fetched first.
    fetch: Option<bool>,
    /// One of the person's own computers, to draw it.
    runner: Option<RunnerId>,
}

#[derive(Serialize, Deserialize)]
pub struct Ticket {
    pub render: RenderId,
}

pub async fn start(context: &Context, Order { episode, quality, fetch, runner }: Order) -> Answer<Ticket> {
    let Context { daemon, guest, .. } = context;
    daemon.folder.script_path(&episode)?;
    daemon.shed_if_full().await;
    if fetch != Some(false) && context.door_to(Vendor::ElevenLabs).is_ok() {
        crate::cloud::speak(context, Episode { episode: episode.clone() }).await?;
    }
    let order = Enqueue { person: guest.person.id.clone(), episode, quality, runner };
    let render = daemon.queue.door().await?.call(order).await?;
    Ok(Ticket { render })
}

#[derive(Serialize)]
pub struct Renders {
    renders: Vec<Described>,
}

pub async fn list(Context { daemon, .. }: &Context, _: Nothing) -> Answer<Renders> {
    let renders = daemon.queue.door().await?.call(ListRenders).await?;
    Ok(Renders { renders: renders.into_iter().map(|render| describe(&daemon.folder, render)).collect() })
}

pub async fn cancel(Context { daemon, .. }: &Context, Ticket { render }: Ticket) -> Answer<Nothing> {
    daemon.queue.door().await?.call(Cancel(render)).await?;
    Ok(Nothing {})
}

pub async fn delete(Context { daemon, .. }: &Context, Ticket { render }: Ticket) -> Answer<Nothing> {
    // The queue refuses while the render is under way, so its files are touched only after.
    daemon.queue.door().await?.call(Forget(render.clone())).await?;
    let video = daemon.folder.video(&render);
    for file in ["srt", "vtt", "mp4"].map(|ending| video.with_extension(ending)).iter().filter(|file| file.exists()) {
        std::fs::remove_file(file)?;
    }
    daemon.tell_everyone(News::RenderDeleted(Ticket { render }));
    daemon.note_change(None).await;
    daemon.shed_if_full().await;
    Ok(Nothing {})
}
