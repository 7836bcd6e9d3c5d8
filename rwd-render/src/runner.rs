//! Taking renders off the queue, and seeing each through its job.

use std::time::{Duration, Instant};

use anyhow::Result;
use jiff::Timestamp;
use rw_wire::auth::{Allowance, AuthRequest, MayRender, RenderEnded};
use rw_wire::job::{JOB_LIMIT, RenderNews, RenderTask};
use rw_wire::render::{Active, Render, Stage};
use rw_wire::supervisor::{Leash, StartRender};
use rw_wire::{Call, Link, Outcome, RefusalKind, ShowKey};
use tokio::time::timeout;

use crate::{Queue, renders, usage};

/// A job that gets no further for this long is holding everyone up.
const STALL: Duration = Duration::from_secs(10 * 60);
/// How soon to try again when `rwd-auth` is away.
const RETRY: Duration = Duration::from_secs(1);

impl Queue {
    pub async fn run(&self) -> Result<()> {
        loop {
            self.tell_of_endings().await?;
            let floor = self.floor.lock().await;
            let Some(next) = self.store.transact(|db| renders::waiting(db))?.into_iter().next() else {
                drop(floor);
                self.arrival.notified().await;
                continue;
            };
            let Active { show, person, render, .. } = &next;
            self.store.transact(|db| renders::start(db, &render.id, Timestamp::now()))?;
            self.progress(show, render, renders::STARTING);
            self.announce_places()?;

            let (mut running, began) = (self.running.subscribe(), Instant::now());
            let ending = tokio::select! {
                biased;
                // Whoever stopped it has recorded why.
                _ = running.wait_for(Option::is_none) => None,
                outcome = self.attend_job(&next) => Some(outcome.unwrap_or_else(|refusal| Stage::Failed { why: refusal.message })),
            };
            self.running.send_replace(None);
            self.store.transact(|db| {
                usage::add(db, person, 0, began.elapsed(), Timestamp::now())?;
                ending.iter().try_for_each(|stage| renders::set_stage(db, &render.id, stage))
            })?;
            if let Some(stage) = ending {
                self.announce(show, Render { stage, ..render.clone() });
            }
        }
    }

    /// Before the next render starts, so that it is judged on the storage that this one left.
    async fn tell_of_endings(&self) -> Result<()> {
        for Active { show, person, render, .. } in self.store.transact(|db| renders::untold(db))? {
            let done = matches!(render.stage, Stage::Done(_));
            let ended = RenderEnded { render: render.id.clone(), person, show, episode: render.episode, done };
            if self.ask_auth(ended).await.is_ok() {
                self.store.transact(|db| renders::note_told(db, &render.id))?;
            }
        }
        Ok(())
    }

    async fn ask_auth<C: Call<Protocol = AuthRequest> + Clone>(&self, call: C) -> Outcome<C::Reply> {
        loop {
            match self.auth.call(call.clone()).await {
                Err(refusal) if refusal.code == "unavailable" => tokio::time::sleep(RETRY).await,
                answer => return answer,
            }
        }
    }

    /// Returns the render's last stage. Dropping this future drops the leash, which stops the job.
    async fn attend_job(&self, Active { show, person, render, .. }: &Active) -> Outcome<Stage> {
        // Asked again, since the wait may have been long.
        let Allowance { quotas, room } =
            self.ask_auth(MayRender { person: person.clone(), show: show.clone() }).await?;
        let now = Timestamp::now();
        quotas.allow_work(&self.store.transact(|db| usage::of(db, person, now))?, now)?;
        let job = self.supervisor.call(StartRender(show.clone())).await?;
        let mut leash = Leash::new(job.leash)?;
        let mut link = Link::<RenderTask, RenderNews>::new(job.link, JOB_LIMIT)?;
        // If this fails the job has ended, and the next read says so.
        let _ = link
            .send(&RenderTask {
                render: render.id.clone(),
                episode: render.episode.clone(),
                quality: render.quality,
                room,
            })
            .await;
        loop {
            let stalled = |_| RefusalKind::Internal.because("stalled", "The render stopped making progress.");
            let stage = match timeout(STALL, link.receive()).await.map_err(stalled)? {
                Ok(RenderNews::Voicing { lines, total }) => Stage::Voicing { lines, total },
                Ok(RenderNews::Drawing { frames, total }) => Stage::Drawing { frames, total },
                Ok(RenderNews::Done(finished)) => return Ok(Stage::Done(finished)),
                Ok(RenderNews::Failed(why)) => return Ok(Stage::Failed { why }),
                Err(_) => {
                    let how =
                        timeout(Duration::from_secs(5), leash.ended()).await.unwrap_or_else(|_| "broke off".into());
                    return Ok(Stage::Failed { why: format!("The render's job {how}.") });
                }
            };
            self.progress(show, render, stage);
        }
    }

    fn progress(&self, show: &ShowKey, render: &Render, stage: Stage) {
        self.running.send_replace(Some((render.id.clone(), stage.clone())));
        self.announce(show, Render { stage, ..render.clone() });
    }
}
