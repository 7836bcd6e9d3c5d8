//! Taking renders off the queue, and seeing each through its job.

use std::time::Duration;

use anyhow::Result;
use rw_wire::job::{JOB_LIMIT, RenderNews, RenderTask};
use rw_wire::render::{Render, Stage};
use rw_wire::supervisor::{Leash, StartRender};
use rw_wire::{Link, Outcome, RefusalKind, ShowKey};
use tokio::time::timeout;

use crate::{Queue, renders};

/// A job that gets no further for this long is holding everyone up.
const STALL: Duration = Duration::from_secs(10 * 60);

impl Queue {
    pub async fn run(&self) -> Result<()> {
        loop {
            let Some((show, render)) =
                self.store.transact(|db| renders::waiting(db))?.into_iter().next()
            else {
                self.arrival.notified().await;
                continue;
            };
            self.store.transact(|db| renders::set_stage(db, &render.id, &renders::STARTING))?;
            self.progress(&show, &render, renders::STARTING);
            self.announce_places()?;

            let mut running = self.running.subscribe();
            let stage = tokio::select! {
                biased;
                _ = running.wait_for(Option::is_none) => continue, // Whoever cancelled it has recorded that.
                outcome = self.attend_job(&show, &render) => outcome.unwrap_or_else(|refusal| Stage::Failed { why: refusal.message }),
            };
            self.running.send_replace(None);
            self.store.transact(|db| renders::set_stage(db, &render.id, &stage))?;
            self.announce(&show, Render { stage, ..render });
        }
    }

    /// Returns the render's last stage. Dropping this future drops the leash, which stops the job.
    async fn attend_job(&self, show: &ShowKey, render: &Render) -> Outcome<Stage> {
        let job = self.supervisor.call(StartRender(show.clone())).await?;
        let mut leash = Leash::new(job.leash)?;
        let mut link = Link::<RenderTask, RenderNews>::new(job.link, JOB_LIMIT)?;
        // If this fails the job has ended, and the next read says so.
        let _ = link
            .send(&RenderTask {
                render: render.id.clone(),
                episode: render.episode.clone(),
                quality: render.quality,
            })
            .await;
        loop {
            let stalled =
                |_| RefusalKind::Internal.because("stalled", "The render stopped making progress.");
            let stage = match timeout(STALL, link.receive()).await.map_err(stalled)? {
                Ok(RenderNews::Voicing { lines, total }) => Stage::Voicing { lines, total },
                Ok(RenderNews::Drawing { frames, total }) => Stage::Drawing { frames, total },
                Ok(RenderNews::Done(finished)) => return Ok(Stage::Done(finished)),
                Ok(RenderNews::Failed(why)) => return Ok(Stage::Failed { why }),
                Err(_) => {
                    let how = timeout(Duration::from_secs(5), leash.ended())
                        .await
                        .unwrap_or_else(|_| "broke off".into());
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
