//! One open render: starting its job, hearing what it wants, and starting it again if it dies.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rw_wire::auth::{Allowance, MayRender};
use rw_wire::job::*;
use rw_wire::render::{Active, Stage};
use rw_wire::supervisor::{Leash, StartRender};
use rw_wire::{Link, Outcome, Receiver, Refusal, RefusalKind};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::floor::Party;
use crate::piece::{ATTEMPTS, Journey, STALL, stalled};
use crate::{Queue, usage};

/// Whatever killed it, such as a want of memory, may have passed by then.
const PAUSE_AFTER_DEATH: Duration = Duration::from_millis(500);
const TIME_TO_END: Duration = Duration::from_secs(5);

enum Run {
    Ended(Stage),
    Died { got_further: bool },
}

impl Queue {
    /// Returns the render's last stage. Dropping this future drops the leash, which stops the job.
    pub async fn see_through(self: &Arc<Self>, active: &Active, party: &Arc<Party>) -> Outcome<Stage> {
        let Active { show, person, render, started_at, .. } = active;
        // Asked again, since the wait may have been long.
        let Allowance { quotas, room } = self
            .ask_auth(|| MayRender { person: person.clone(), show: show.clone(), has_begun: started_at.is_some() })
            .await?;
        // One that has begun may finish, though its own minutes have used up the last.
        if started_at.is_none() {
            let now = Timestamp::now();
            quotas.allow_work(&self.store.read(|db| usage::of(db, person, now))?, now)?;
        }
        let mut deaths = 0;
        loop {
            let job = self.supervisor.call(StartRender(show.clone(), render.id.clone())).await?;
            let (mut leash, Link { mut sender, receiver }) = (Leash::new(job.leash)?, Link::new(job.link, JOB_LIMIT)?);
            let (orders, mut outbox) = mpsc::unbounded_channel();
            let task = RenderTask {
                render: render.id.clone(),
                episode: render.episode.clone(),
                quality: render.quality,
                room,
            };
            orders.send(RenderOrder::Begin(task))?;
            let send = async {
                while let Some(order) = outbox.recv().await {
                    // If this fails the job has ended, and the next read says so.
                    let _ = sender.send(&order).await;
                }
                std::future::pending().await
            };
            let run = tokio::select! {
                run = self.attend(active, party, orders, receiver) => run?,
                never = send => never,
            };
            match run {
                Run::Ended(stage) => return Ok(stage),
                Run::Died { got_further } => deaths = if got_further { 1 } else { deaths + 1 },
            }
            let how = timeout(TIME_TO_END, leash.ended()).await.unwrap_or_else(|_| "broke off".into());
            if deaths >= ATTEMPTS {
                return Ok(Stage::Failed {
                    why: format!("It was tried {ATTEMPTS} times, and the render's job {how}."),
                });
            }
            drop(leash);
            tokio::time::sleep(PAUSE_AFTER_DEATH).await;
        }
    }

    async fn attend(
        self: &Arc<Self>,
        active: &Active,
        party: &Arc<Party>,
        orders: mpsc::UnboundedSender<RenderOrder>,
        mut job: Receiver<RenderNews>,
    ) -> Outcome<Run> {
        // Reading the script is work too, though it waits for no core.
        let mut planning = Some(party.barge_in());
        let (mut journeys, mut got_further) = (JoinSet::<Outcome<(u32, PieceKind)>>::new(), false);
        let mut answers = HashMap::<u32, mpsc::Sender<PieceNews>>::new();
        loop {
            let is_idle = journeys.is_empty();
            let news = tokio::select! {
                biased;
                Some(ended) = journeys.join_next() => {
                    let (number, kind) = ended??;
                    answers.remove(&number);
                    // The mix is not kept for the next job.
                    got_further |= kind != PieceKind::Mix;
                    continue;
                }
                () = party.lost_model() => {
                    orders.send(RenderOrder::PutModelAway)?;
                    continue;
                }
                news = job.receive() => news,
                () = tokio::time::sleep(STALL), if is_idle => return Err(stalled()),
            };
            match news {
                Ok(RenderNews::Voicing { lines, total }) => self.progress(active, Stage::Voicing { lines, total }),
                Ok(RenderNews::Drawing { frames, total }) => self.progress(active, Stage::Drawing { frames, total }),
                Ok(RenderNews::Wants(number, piece)) => {
                    let (answer, heard) = mpsc::channel(1);
                    // Twice what it may want, as pieces that are made are counted here a moment longer.
                    if journeys.len() >= 4 * MAX_WANTED || answers.insert(number, answer).is_some() {
                        return Err(unruly());
                    }
                    let (queue, party, render) = (self.clone(), party.clone(), active.render.clone());
                    let journey = Journey { queue, party, render, number, piece, orders: orders.clone(), heard };
                    let made = journey.begin();
                    journeys.spawn(async move { made.await.map(|()| (number, piece.kind)) });
                    drop(planning.take());
                }
                Ok(RenderNews::Answer(number, news)) => {
                    answers.get(&number).and_then(|journey| journey.try_send(news).ok()).ok_or_else(unruly)?;
                }
                Ok(RenderNews::Done(finished)) => {
                    // The last piece has yet to note how long it took.
                    let _ = timeout(TIME_TO_END, journeys.join_next()).await;
                    return Ok(Run::Ended(Stage::Done(finished)));
                }
                Ok(RenderNews::Failed(why)) => return Ok(Run::Ended(Stage::Failed { why })),
                Err(_) => return Ok(Run::Died { got_further }),
            }
        }
    }
}

pub fn unruly() -> Refusal {
    RefusalKind::Internal.because("engine", "The render's job did not keep to the queue's rules.")
}
