//! The answers to `rwd-auth`, and to each show's daemon.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiff::Timestamp;
use rw_wire::auth::{Allowance, MayRender};
use rw_wire::quota::{Day, RenderUse};
use rw_wire::render::*;
use rw_wire::{Entrance, Fd, Handle, Link, Outcome, Peer, Refusal, RefusalKind, RenderId, ShowKey};
use tokio::task::JoinSet;

use crate::{Queue, locked, renders, usage};

const MAX_WAITING_PER_SHOW: usize = 20;
const MAX_EPISODE_BYTES: usize = 255;

impl Queue {
    fn bring_up_to_date(&self, render: &mut Render) {
        if let Some(open) = locked(&self.open).get(&render.id) {
            render.stage = open.stage.clone();
        }
    }

    pub fn active(&self) -> rusqlite::Result<Vec<Active>> {
        let mut active = self.store.read(renders::active)?;
        active.iter_mut().for_each(|active| self.bring_up_to_date(&mut active.render));
        Ok(active)
    }

    fn cancel(&self, show: &ShowKey, render: Render) -> Outcome<()> {
        self.store.transact(|db| renders::set_stage(db, &render.id, &Stage::Cancelled))?;
        self.stop_job_of(&render.id);
        self.announce(show, Render { stage: Stage::Cancelled, ..render });
        Ok(self.announce_places()?)
    }

    fn stop_job_of(&self, id: &RenderId) {
        if let Some(open) = locked(&self.open).remove(id) {
            open.task.abort();
        }
        self.stir.notify_one();
    }
}

impl Handle<OpenQueue> for Queue {
    async fn handle(self: Arc<Self>, OpenQueue(show): OpenQueue) -> Outcome<Fd> {
        let (outside, door) = Fd::pair()?;
        let desk = Arc::new(Desk { queue: self.clone(), show: show.clone(), watching: Mutex::default() });
        let serving =
            tokio::spawn(rw_wire::serve::<QueueRequest, _>(Entrance { caller: Peer::Show, uid: None, door }, desk));
        let mut doors = locked(&self.doors);
        doors.retain(|_, serving| !serving.is_finished());
        if let Some(earlier) = doors.insert(show, serving.abort_handle()) {
            earlier.abort();
        }
        Ok(outside)
    }
}

impl Handle<ForgetRenders> for Queue {
    async fn handle(self: Arc<Self>, ForgetRenders(show): ForgetRenders) -> Outcome<()> {
        self.store.transact(|db| renders::forget_show(db, &show))?.iter().for_each(|id| self.stop_job_of(id));
        Ok(self.announce_places()?)
    }
}

impl Handle<MoveRenders> for Queue {
    async fn handle(self: Arc<Self>, MoveRenders { from, to }: MoveRenders) -> Outcome<()> {
        self.store.transact(|db| renders::rekey(db, &from, &to))?.iter().for_each(|id| self.stop_job_of(id));
        Ok(())
    }
}

impl Handle<CancelRenders> for Queue {
    async fn handle(self: Arc<Self>, CancelRenders(ids): CancelRenders) -> Outcome<()> {
        let active = self.store.read(renders::active)?.into_iter();
        active
            .filter(|active| ids.contains(&active.render.id))
            .try_for_each(|active| self.cancel(&active.show, active.render))
    }
}

impl Handle<ListActive> for Queue {
    async fn handle(self: Arc<Self>, _: ListActive) -> Outcome<Vec<Active>> {
        Ok(self.active()?)
    }
}

impl Handle<ReadRenderUse> for Queue {
    async fn handle(self: Arc<Self>, ReadRenderUse(person): ReadRenderUse) -> Outcome<RenderUse> {
        Ok(self.store.read(|db| usage::of(db, &person, Timestamp::now()))?)
    }
}

impl Handle<CountRenders> for Queue {
    async fn handle(self: Arc<Self>, CountRenders(since): CountRenders) -> Outcome<Vec<(Day, u32)>> {
        Ok(self.store.read(|db| usage::starts_by_day(db, since))?)
    }
}

/// The queue as one show sees it.
struct Desk {
    queue: Arc<Queue>,
    show: ShowKey,
    /// The one task that sends this show its events.
    watching: Mutex<JoinSet<()>>,
}

impl Desk {
    fn render(&self, id: &RenderId) -> Outcome<Render> {
        let found = self.renders()?.into_iter().find(|render| render.id == *id);
        found.ok_or_else(|| Refusal::not_found("This show has no such render."))
    }

    fn renders(&self) -> Outcome<Vec<Render>> {
        Ok(self.queue.store.read(|db| renders::of_show(db, &self.show))?)
    }
}

impl Handle<Enqueue> for Desk {
    async fn handle(self: Arc<Self>, call: Enqueue) -> Outcome<RenderId> {
        if call.episode.len() > MAX_EPISODE_BYTES {
            return Err(Refusal::not_found("There is no such episode."));
        }
        let Allowance { quotas, .. } = self
            .queue
            .auth
            .call(MayRender { person: call.person.clone(), show: self.show.clone(), has_begun: false })
            .await?;
        if call.runner.as_ref().is_some_and(|runner| !self.queue.runners.of(&call.person).contains_key(runner)) {
            let message = "That computer is not connected. Start `reelwright runner` on it, or render on the service.";
            return Err(RefusalKind::Conflict.because("runner_offline", message));
        }
        let waiting = self.renders()?.iter().filter(|render| matches!(render.stage, Stage::Queued { .. })).count();
        if waiting >= MAX_WAITING_PER_SHOW {
            let message = format!("This show already has {waiting} renders waiting. Let one finish, or cancel one.");
            return Err(RefusalKind::Conflict.because("queue_full", message));
        }
        // Judged and counted in one transaction, so parallel requests cannot share the last place.
        let now = Timestamp::now();
        let render = self.queue.store.transact(|db| {
            quotas.allow_render(&usage::of(db, &call.person, now)?, now)?;
            usage::add(db, &call.person, 1, Duration::ZERO, now)?;
            Outcome::Ok(renders::add(db, &self.show, &call, now)?)
        })?;
        self.queue.announce_places()?;
        self.queue.stir.notify_one();
        Ok(render)
    }
}

impl Handle<AskVoices> for Desk {
    async fn handle(self: Arc<Self>, call: AskVoices) -> Outcome<Fd> {
        self.queue.clone().ask_voices(self.show.clone(), call).await
    }
}

impl Handle<ListRenders> for Desk {
    async fn handle(self: Arc<Self>, _: ListRenders) -> Outcome<Vec<Render>> {
        let mut renders = self.renders()?;
        renders.iter_mut().for_each(|render| self.queue.bring_up_to_date(render));
        Ok(renders)
    }
}

impl Handle<Cancel> for Desk {
    async fn handle(self: Arc<Self>, Cancel(id): Cancel) -> Outcome<()> {
        let render = self.render(&id)?;
        if render.stage.has_ended() { Ok(()) } else { self.queue.cancel(&self.show, render) }
    }
}

impl Handle<Forget> for Desk {
    async fn handle(self: Arc<Self>, Forget(id): Forget) -> Outcome<()> {
        if !self.render(&id)?.stage.has_ended() {
            return Err(RefusalKind::Conflict.because("render_running", "That render has not ended. Cancel it first."));
        }
        Ok(self.queue.store.transact(|db| renders::forget(db, &id))?)
    }
}

impl Handle<Watch> for Desk {
    async fn handle(self: Arc<Self>, _: Watch) -> Outcome<Fd> {
        let (theirs, ours) = Fd::pair()?;
        let mut link = Link::<Render, ()>::new(ours, EVENT_LIMIT)?;
        let (mut events, show) = (self.queue.events.subscribe(), self.show.clone());
        let mut watching = JoinSet::new();
        // A daemon that falls behind loses the link, and catches up by listing the renders.
        watching.spawn(async move {
            while let Ok((of, render)) = events.recv().await
                && (of != show || link.send(&render).await.is_ok())
            {}
        });
        *locked(&self.watching) = watching;
        Ok(theirs)
    }
}
