//! Opening renders as the line allows, and recording how each ends.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use jiff::Timestamp;
use rw_wire::auth::{AuthRequest, RenderEnded};
use rw_wire::render::{Active, Quality, Render, Stage};
use rw_wire::{Call, Outcome};
use tokio::task::AbortHandle;
use tokio::time::timeout;

use crate::floor::Party;
use crate::{Queue, line, locked, renders};

/// How soon to try again when `rwd-auth` is away.
const RETRY: Duration = Duration::from_secs(1);
/// While others wait for room, a render that has been open this long makes way.
const SLICE: Duration = Duration::from_secs(20);

pub struct Open {
    /// Its progress is not worth a write to the disk.
    pub stage: Stage,
    /// Aborting it stops the job.
    pub task: AbortHandle,
    since: Instant,
    pub quality: Quality,
    pub party: Arc<Party>,
}

impl Queue {
    pub async fn keep_line_moving(self: &Arc<Self>) -> Result<()> {
        loop {
            self.tell_of_endings().await?;
            let line = self.store.read(renders::active)?;
            let (mut ready, room) = (line::ready(&line), line::MAX_OPEN - locked(&self.open).len());
            let opened = ready.by_ref().take(room).map(|next| self.open(next)).collect::<Result<Vec<()>>>()?;
            if !opened.is_empty() {
                self.announce_places()?;
            }
            if ready.next().is_none() {
                self.stir.notified().await;
            } else {
                self.ask_one_to_make_way();
                let _ = timeout(RETRY, self.stir.notified()).await;
            }
        }
    }

    fn ask_one_to_make_way(&self) {
        let open = locked(&self.open);
        let mut due: Vec<_> = open.values().filter(|open| open.since.elapsed() >= SLICE).collect();
        due.sort_by_key(|open| open.since);
        due.iter().any(|open| open.party.ask_to_make_way());
    }

    fn open(self: &Arc<Self>, active: &Active) -> Result<()> {
        self.store.transact(|db| renders::start(db, &active.render.id, Timestamp::now()))?;
        let party = self.floor.join(active.person.clone(), active.runner.clone());
        let task = tokio::spawn(self.clone().see_to_end(active.clone(), party.clone())).abort_handle();
        let open =
            Open { stage: renders::STARTING, task, since: Instant::now(), quality: active.render.quality, party };
        locked(&self.open).insert(active.render.id.clone(), open);
        self.progress(active, renders::STARTING);
        Ok(())
    }

    async fn see_to_end(self: Arc<Self>, active: Active, party: Arc<Party>) {
        let ending = tokio::select! {
            outcome = self.see_through(&active, &party) => {
                Some(outcome.unwrap_or_else(|refusal| Stage::Failed { why: refusal.message }))
            }
            () = party.has_made_way() => None,
        };
        let Active { show, render, .. } = active;
        let record = || {
            self.store.transact(|db| match &ending {
                Some(stage) => renders::set_stage(db, &render.id, stage),
                None => renders::send_to_back(db, &render.id),
            })
        };
        while let Err(error) = record() {
            tracing::warn!("cannot record how {} ended: {error:#}", render.id);
            tokio::time::sleep(10 * RETRY).await;
        }
        // No wait may come between the record and this, or the line could open the render a second time.
        locked(&self.open).remove(&render.id);
        self.save_accounts();
        if let Err(error) = self.announce_places() {
            tracing::warn!("cannot tell the waiting renders their places: {error}");
        }
        if let Some(stage) = ending {
            self.announce(&show, Render { stage, ..render });
        }
        self.stir.notify_one();
    }

    /// Before the next render opens, so that it is judged on the storage that the last one left.
    async fn tell_of_endings(&self) -> Result<()> {
        for Active { show, person, render, .. } in self.store.read(renders::untold)? {
            let done = matches!(render.stage, Stage::Done(_));
            let ended = RenderEnded { render: render.id.clone(), person, show, episode: render.episode, done };
            if self.ask_auth(|| ended.clone()).await.is_ok() {
                self.store.transact(|db| renders::note_told(db, &render.id))?;
            }
        }
        Ok(())
    }

    pub async fn ask_auth<C: Call<Protocol = AuthRequest>>(&self, call: impl Fn() -> C) -> Outcome<C::Reply> {
        loop {
            match self.auth.call(call()).await {
                Err(refusal) if refusal.code == "unavailable" => tokio::time::sleep(RETRY).await,
                answer => return answer,
            }
        }
    }

    pub fn progress(&self, Active { show, render, .. }: &Active, stage: Stage) {
        if let Some(open) = locked(&self.open).get_mut(&render.id) {
            open.stage = stage.clone();
        }
        self.announce(show, Render { stage, ..render.clone() });
    }
}
