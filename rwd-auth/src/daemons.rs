//! The shows' daemons that are running, and what they may ask of us.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use rw_wire::auth::{DaemonRequest, ReachQueue};
use rw_wire::render::OpenQueue;
use rw_wire::show::{Dismiss, SessionTag, ShowRequest, Welcome};
use rw_wire::supervisor::{Leash, StartDaemon};
use rw_wire::unit::{CONTROL_LIMIT, Ready};
use rw_wire::{Client, Entrance, Fd, Handle, Link, Outcome, Peer, RefusalKind, ShowKey, UserId};
use tokio::sync::Notify;
use tokio::time::timeout;

use crate::Auth;

const TIME_TO_START: Duration = Duration::from_secs(20);
const TIME_TO_DISMISS: Duration = Duration::from_secs(5);

pub struct Daemon {
    pub client: Client<ShowRequest>,
    stop: Notify,
}

#[derive(Default)]
pub struct Daemons(Mutex<HashMap<ShowKey, Arc<Daemon>>>);

impl Daemons {
    fn all(&self) -> MutexGuard<'_, HashMap<ShowKey, Arc<Daemon>>> {
        self.0.lock().expect("no panic holds this lock")
    }

    pub fn running(&self, show: &ShowKey) -> Option<Arc<Daemon>> {
        self.all().get(show).cloned()
    }

    /// Closes a session's sockets. A daemon that does not confirm is stopped, which closes them too.
    pub async fn dismiss(&self, user: &UserId, session: SessionTag) {
        let theirs: Vec<_> = self
            .all()
            .iter()
            .filter(|(show, _)| show.owner == *user)
            .map(|(_, daemon)| daemon.clone())
            .collect();
        for daemon in theirs {
            if !matches!(
                timeout(TIME_TO_DISMISS, daemon.client.call(Dismiss(session))).await,
                Ok(Ok(()))
            ) {
                daemon.stop.notify_one();
            }
        }
    }
}

impl Auth {
    /// The show's daemon, started if need be. Call it during the owner's turn.
    pub async fn wake(self: &Arc<Self>, show: &ShowKey) -> Outcome<Arc<Daemon>> {
        if let Some(daemon) = self.daemons.running(show) {
            return Ok(daemon);
        }
        let started = self.supervisor.call(StartDaemon(show.clone())).await?;
        let mut leash = Leash::new(started.leash)?;
        let ((to_daemon, entrance), (auth, from_daemon)) = (Fd::pair()?, Fd::pair()?);
        let mut link = Link::<Welcome, Ready>::new(started.link, CONTROL_LIMIT)?;
        let greet = async {
            link.send(&Welcome { show: show.show.clone(), entrance, auth }).await?;
            link.receive().await
        };
        if !matches!(timeout(TIME_TO_START, greet).await, Ok(Ok(Ready))) {
            return Err(RefusalKind::Unavailable
                .because("unavailable", "The show did not start. Try again in a moment."));
        }

        let line = Arc::new(DaemonLine { auth: self.clone(), show: show.clone() });
        let daemon = Arc::new(Daemon { client: Client::new(to_daemon)?, stop: Notify::new() });
        self.daemons.all().insert(show.clone(), daemon.clone());
        let watched = daemon.clone();
        tokio::spawn(async move {
            let entrance = Entrance { caller: Peer::Show, uid: None, door: from_daemon };
            tokio::select! {
                () = rw_wire::serve::<DaemonRequest, _>(entrance, line.clone()) => {}
                _ = leash.ended() => {}
                () = watched.stop.notified() => {}
            }
            line.auth.daemons.all().remove(&line.show);
        });
        Ok(daemon)
    }
}

/// Answers one daemon, which can speak only for its own show.
struct DaemonLine {
    auth: Arc<Auth>,
    show: ShowKey,
}

impl Handle<ReachQueue> for DaemonLine {
    async fn handle(self: Arc<Self>, _: ReachQueue) -> Outcome<Fd> {
        self.auth.render.call(OpenQueue(self.show.clone())).await
    }
}
