//! The shows' daemons that are running, and why each is.

mod line;
mod rules;
mod tickets;
mod waking;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use rw_wire::auth::DaemonState;
use rw_wire::settings::Daemons;
use rw_wire::show::{Activity, Dismiss, Report, ShowRequest, Whom};
use rw_wire::{Client, UserId};
use tokio::sync::{Notify, broadcast};

use self::rules::Holds;
pub use self::tickets::{Ticket, Tickets};
use crate::shows::ShowNumber;

const TIME_TO_ANSWER: Duration = Duration::from_secs(5);

pub struct Daemon {
    pub show: ShowNumber,
    pub client: Client<ShowRequest>,
    pub since: Timestamp,
    /// Grants end by this, so that a daemon cannot keep one by not listening.
    pub dismissals: broadcast::Sender<Whom>,
    stop: Notify,
}

impl Daemon {
    pub async fn activity(&self) -> Option<Activity> {
        self.client.call_within(TIME_TO_ANSWER, Report).await.ok()
    }
}

#[derive(Default)]
pub struct Pool(Mutex<State>);

#[derive(Default)]
struct State {
    /// Each with when it was last asked for.
    running: HashMap<ShowNumber, (Arc<Daemon>, Instant)>,
    holds: Holds,
}

impl State {
    fn stop(&mut self, show: ShowNumber) {
        if let Some((daemon, _)) = self.running.remove(&show) {
            daemon.stop.notify_one();
        }
    }

    fn apply(&mut self, limits: Daemons) {
        let running = self.running.iter().map(|(show, (_, used))| (*show, *used)).collect();
        self.holds.trim(running, limits).into_iter().for_each(|show| self.stop(show));
    }
}

impl Pool {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("no panic holds this lock")
    }

    pub fn running(&self, show: ShowNumber) -> Option<Arc<Daemon>> {
        self.state().running.get(&show).map(|(daemon, _)| daemon.clone())
    }

    /// As [`Pool::running`], and counts as use.
    fn touch(&self, show: ShowNumber) -> Option<Arc<Daemon>> {
        let mut state = self.state();
        let (daemon, used) = state.running.get_mut(&show)?;
        *used = Instant::now();
        Some(daemon.clone())
    }

    pub fn all(&self) -> Vec<Arc<Daemon>> {
        self.state().running.values().map(|(daemon, _)| daemon.clone()).collect()
    }

    /// For whom it is the open show. A daemon that is nobody's is warm.
    pub fn open_for(&self, show: ShowNumber) -> Vec<UserId> {
        self.state().holds.open_for(show)
    }

    pub fn states(&self) -> HashMap<ShowNumber, DaemonState> {
        let state = self.state();
        let open = state.holds.open_shows();
        let of = |show| if open.contains(show) { DaemonState::Open } else { DaemonState::Warm };
        state.running.keys().map(|show| (*show, of(show))).collect()
    }

    pub fn idle_limit(&self, show: ShowNumber, limits: Daemons) -> Duration {
        self.state().holds.idle_limit(show, limits)
    }

    /// Makes it the person's open show, and stops what that puts over the limits.
    pub fn hold(&self, user: &UserId, show: ShowNumber, limits: Daemons) {
        let mut state = self.state();
        let left = state.holds.open(user, show);
        // The show that they leave was in use until now.
        if let Some((_, used)) = left.and_then(|left| state.running.get_mut(&left)) {
            *used = Instant::now();
        }
        state.apply(limits);
    }

    pub fn release(&self, user: &UserId, show: ShowNumber) {
        self.state().holds.release(user, show);
    }

    pub fn apply(&self, limits: Daemons) {
        self.state().apply(limits);
    }

    /// Its sockets close with 1012.
    pub fn stop(&self, show: ShowNumber) {
        self.state().stop(show);
    }

    fn forget(&self, daemon: &Arc<Daemon>) {
        let mut state = self.state();
        if state.running.get(&daemon.show).is_some_and(|(running, _)| Arc::ptr_eq(running, daemon)) {
            state.stop(daemon.show);
        }
    }

    /// Closes sockets. A daemon that does not confirm is stopped, which closes them too.
    pub async fn dismiss(&self, show: ShowNumber, dismissal: Dismiss) {
        let Some(daemon) = self.running(show) else { return };
        // It fails only when nobody there has a grant.
        let _ = daemon.dismissals.send(dismissal.0.clone());
        if daemon.client.call_within(TIME_TO_ANSWER, dismissal).await.is_err() {
            self.forget(&daemon);
        }
    }
}
