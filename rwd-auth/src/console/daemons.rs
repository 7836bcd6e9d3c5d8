//! What is running now: shows' daemons, and renders.

use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::Connection;
use rw_wire::auth::*;
use rw_wire::render::{Active, CancelRenders, ListActive, Stage};
use rw_wire::supervisor::GetStatus;
use rw_wire::{Handle, Outcome, Refusal, UserId};
use tokio::task::JoinSet;

use super::{GLANCE, shows};
use crate::Auth;
use crate::accounts::users;
use crate::gate::Warden;
use crate::shows::{ShowNumber, table};

/// A daemon is not believed, so a long list from one is cut short.
const MAX_CONNECTED: usize = 1000;

fn named(db: &Connection, id: UserId) -> rusqlite::Result<Named> {
    Ok(Named { name: users::by_id(db, &id)?.map_or(id.to_string(), |user| user.name), id })
}

impl Auth {
    /// The longest running first.
    pub(super) async fn daemons(&self, wanted: impl Fn(ShowNumber) -> bool) -> Outcome<Vec<RunningDaemon>> {
        let asked = self.pool.all().into_iter().filter(|daemon| wanted(daemon.show));
        let asked: JoinSet<_> = asked.map(|daemon| async move { (daemon.activity().await, daemon) }).collect();
        let (units, mut answers) = (self.supervisor.call(GetStatus).await?.units, asked.join_all().await);
        answers.sort_by_key(|(_, daemon)| daemon.since);
        let (states, limits, now) = (self.pool.states(), self.settings().daemons, Timestamp::now());
        self.store.read(|db| {
            let mut listed = Vec::new();
            for (activity, daemon) in answers {
                let Some(show) = table::by_number(db, daemon.show)? else { continue };
                let unit = units.iter().find(|unit| unit.name == format!("show@{}", show.key));
                let guests = activity.iter().flat_map(|activity| &activity.guests).take(MAX_CONNECTED);
                let connected = guests.map(|(id, tabs)| Ok(Connected { person: named(db, id.clone())?, tabs: *tabs }));
                let open_for = self.pool.open_for(show.number).into_iter().map(|id| named(db, id));
                listed.push(RunningDaemon {
                    show: shows::by_number(db, show.number, &states)?,
                    pid: unit.and_then(|unit| unit.pid),
                    uid: unit.map(|unit| unit.uid),
                    memory: unit.map_or(0, |unit| unit.memory),
                    since: daemon.since,
                    last_traffic: activity.as_ref().and_then(|activity| now.checked_sub(activity.idle).ok()),
                    idle_minutes: self.pool.idle_limit(show.number, limits).as_secs() / 60,
                    connected: connected.collect::<Outcome<_>>()?,
                    open_for: open_for.collect::<rusqlite::Result<_>>()?,
                });
            }
            Ok(listed)
        })
    }

    pub(super) async fn renders_under_way(&self) -> Outcome<Vec<RenderUnderWay>> {
        let describe = |db: &Connection, Active { show, person, render, runner, started_at }| {
            let title = table::by_key(db, &show)?.map_or(show.to_string(), |show| show.title);
            Ok(RenderUnderWay {
                progress: in_words(&render.stage) + runner.map_or("", |_| ", on their own computer"),
                render,
                show,
                title,
                by: named(db, person)?,
                started_at,
            })
        };
        let active = self.render.call_within(GLANCE, ListActive).await?;
        self.store.read(|db| active.into_iter().map(|active| describe(db, active)).collect())
    }

    /// Returns those that were under way.
    pub async fn cancel_renders(&self, unwanted: impl Fn(&Active) -> bool) -> Outcome<Vec<Active>> {
        let mut active = self.render.call(ListActive).await?;
        active.retain(unwanted);
        for some in active.chunks(1000) {
            self.render.call(CancelRenders(some.iter().map(|active| active.render.id.clone()).collect())).await?;
        }
        Ok(active)
    }
}

fn in_words(stage: &Stage) -> String {
    match stage {
        Stage::Queued { place } => format!("queued, number {place}"),
        Stage::Voicing { lines, total } => format!("voicing, {lines} of {total} lines"),
        Stage::Drawing { frames, total } => format!("drawing, {frames} of {total} frames"),
        Stage::Done(_) | Stage::Failed { .. } | Stage::Cancelled => "ending".into(),
    }
}

impl Handle<ListDaemons> for Warden {
    async fn handle(self: Arc<Self>, _: ListDaemons) -> Outcome<Vec<RunningDaemon>> {
        self.daemons(|_| true).await
    }
}

impl Handle<StopDaemon> for Warden {
    async fn handle(self: Arc<Self>, StopDaemon(key): StopDaemon) -> Outcome<()> {
        let show = self.store.read(|db| shows::find(db, &key))?;
        self.pool.running(show.number).ok_or_else(|| Refusal::not_found("That show's daemon is not running."))?;
        self.store.transact(|db| self.audit(db, "daemon.stopped", &show.key, ""))?;
        self.pool.stop(show.number);
        Ok(())
    }
}

impl Handle<ListRendersUnderWay> for Warden {
    async fn handle(self: Arc<Self>, _: ListRendersUnderWay) -> Outcome<Vec<RenderUnderWay>> {
        self.renders_under_way().await
    }
}

impl Handle<StopRender> for Warden {
    async fn handle(self: Arc<Self>, StopRender(id): StopRender) -> Outcome<()> {
        let cancelled = self.cancel_renders(|active| active.render.id == id).await?.pop();
        let cancelled = cancelled.ok_or_else(|| Refusal::not_found(format!("No render called {id} is under way.")))?;
        self.store.transact(|db| self.audit(db, "render.cancelled", &cancelled.show, id.as_str()))
    }
}
