//! The answers to `rwd-auth`, and to each show's daemon.

use std::sync::{Arc, Mutex};

use jiff::Timestamp;
use rw_wire::auth::MayRender;
use rw_wire::render::*;
use rw_wire::{Entrance, Fd, Handle, Link, Outcome, Peer, Refusal, RefusalKind, RenderId, ShowKey};
use tokio::task::JoinSet;

use crate::{Queue, renders};

const MAX_WAITING_PER_SHOW: usize = 20;
const MAX_EPISODE_BYTES: usize = 255;

impl Queue {
    fn stop_job_of(&self, id: &RenderId) {
        self.running
            .send_if_modified(|running| running.take_if(|(running, _)| running == id).is_some());
    }
}

impl Handle<OpenQueue> for Queue {
    async fn handle(self: Arc<Self>, OpenQueue(show): OpenQueue) -> Outcome<Fd> {
        let (outside, door) = Fd::pair()?;
        let desk =
            Arc::new(Desk { queue: self.clone(), show: show.clone(), watching: Mutex::default() });
        let serving = tokio::spawn(rw_wire::serve::<QueueRequest, _>(
            Entrance { caller: Peer::Show, uid: None, door },
            desk,
        ));
        let mut doors = self.doors.lock().expect("no panic holds this lock");
        doors.retain(|_, serving| !serving.is_finished());
        if let Some(earlier) = doors.insert(show, serving.abort_handle()) {
            earlier.abort();
        }
        Ok(outside)
    }
}

impl Handle<ForgetShows> for Queue {
    async fn handle(self: Arc<Self>, ForgetShows(owner): ForgetShows) -> Outcome<()> {
        self.store
            .transact(|db| renders::forget(db, &owner))?
            .iter()
            .for_each(|id| self.stop_job_of(id));
        Ok(self.announce_places()?)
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
    fn renders(&self) -> Outcome<Vec<Render>> {
        Ok(self.queue.store.transact(|db| renders::of_show(db, &self.show))?)
    }
}

impl Handle<Enqueue> for Desk {
    async fn handle(self: Arc<Self>, call: Enqueue) -> Outcome<RenderId> {
        if call.episode.len() > MAX_EPISODE_BYTES {
            return Err(Refusal::not_found("There is no such episode."));
        }
        self.queue
            .auth
            .call(MayRender { person: call.person.clone(), show: self.show.clone() })
            .await?;
        let waiting = self
            .renders()?
            .iter()
            .filter(|render| matches!(render.stage, Stage::Queued { .. }))
            .count();
        if waiting >= MAX_WAITING_PER_SHOW {
            let message = format!(
                "This show already has {waiting} renders waiting. Let one finish, or cancel one."
            );
            return Err(RefusalKind::Conflict.because("queue_full", message));
        }
        let render = self
            .queue
            .store
            .transact(|db| renders::add(db, &self.show, &call, Timestamp::now()))?;
        self.queue.announce(&self.show, render.clone());
        self.queue.arrival.notify_one();
        Ok(render.id)
    }
}

impl Handle<ListRenders> for Desk {
    async fn handle(self: Arc<Self>, _: ListRenders) -> Outcome<Vec<Render>> {
        let mut renders = self.renders()?;
        if let Some((id, stage)) = &*self.queue.running.borrow()
            && let Some(render) = renders.iter_mut().find(|render| render.id == *id)
        {
            render.stage = stage.clone();
        }
        Ok(renders)
    }
}

impl Handle<Cancel> for Desk {
    async fn handle(self: Arc<Self>, Cancel(id): Cancel) -> Outcome<()> {
        let found = self.renders()?.into_iter().find(|render| render.id == id);
        let render = found.ok_or_else(|| Refusal::not_found("This show has no such render."))?;
        if let Stage::Queued { .. } | Stage::Voicing { .. } | Stage::Drawing { .. } = render.stage {
            self.queue.store.transact(|db| renders::set_stage(db, &id, &Stage::Cancelled))?;
            self.queue.stop_job_of(&id);
            self.queue.announce(&self.show, Render { stage: Stage::Cancelled, ..render });
            self.queue.announce_places()?;
        }
        Ok(())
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
        *self.watching.lock().expect("no panic holds this lock") = watching;
        Ok(theirs)
    }
}
