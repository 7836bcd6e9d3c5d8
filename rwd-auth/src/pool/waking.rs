//! Starting daemons, and stopping the idle ones.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use rw_wire::auth::DaemonRequest;
use rw_wire::render::ListActive;
use rw_wire::show::{Dismiss, Welcome};
use rw_wire::supervisor::{Leash, StartDaemon};
use rw_wire::unit::{CONTROL_LIMIT, Ready};
use rw_wire::{Client, Entrance, Fd, Link, Outcome, Peer, Refusal, UserId};
use tokio::sync::{Notify, broadcast};

use super::line::DaemonLine;
use super::{Daemon, rules};
use crate::Auth;
use crate::shows::{ShowNumber, no_such_show, table};

const TIME_TO_START: Duration = Duration::from_secs(20);

impl Auth {
    /// The show's daemon, started if need be. This stops no other.
    pub async fn wake(self: &Arc<Self>, number: ShowNumber) -> Outcome<Arc<Daemon>> {
        let turn = self.show_turns.take(&number).await;
        let show = self.settle_during(&turn, number).await?.ok_or_else(no_such_show)?;
        if let Some(daemon) = self.pool.touch(number) {
            return Ok(daemon);
        }
        let started = self.supervisor.call(StartDaemon(show.key.clone())).await?;
        let mut leash = Leash::new(started.leash)?;
        let ((to_daemon, entrance), (auth, from_daemon)) = (Fd::pair()?, Fd::pair()?);
        let mut link = Link::<Welcome, Ready>::new(started.link, CONTROL_LIMIT)?;
        let greet = async {
            link.send(&Welcome { show: show.key.show.clone(), entrance, auth }).await?;
            link.receive().await
        };
        if !matches!(tokio::time::timeout(TIME_TO_START, greet).await, Ok(Ok(Ready))) {
            return Err(Refusal::unavailable("The show did not start. Try again in a moment."));
        }

        let daemon = Arc::new(Daemon {
            show: number,
            client: Client::new(to_daemon)?,
            since: Timestamp::now(),
            dismissals: broadcast::Sender::new(64),
            stop: Notify::new(),
        });
        self.pool.state().running.insert(number, (daemon.clone(), Instant::now()));
        let (line, watched) = (Arc::new(DaemonLine { auth: self.clone(), show }), daemon.clone());
        tokio::spawn(async move {
            tokio::select! {
                () = rw_wire::serve::<DaemonRequest, _>(Entrance { caller: Peer::Show, uid: None, door: from_daemon }, line.clone()) => {}
                _ = leash.ended() => {}
                () = watched.stop.notified() => {}
            }
            line.auth.pool.forget(&watched);
            let _ = line.auth.note_grown(number);
        });
        Ok(daemon)
    }

    /// In every show that the person is in, or would be if sharing were on.
    pub async fn dismiss_everywhere(&self, user: &UserId, dismissal: Dismiss) -> Outcome<()> {
        self.drop_ended_bridge(user)?;
        let shows =
            self.store.read(|db| Outcome::Ok([table::owned_by(db, user)?, table::shared_with(db, user)?].concat()))?;
        for show in shows {
            self.pool.dismiss(show.number, dismissal.clone()).await;
        }
        Ok(())
    }

    pub async fn stop_idle(&self) -> Outcome<()> {
        let limits = self.settings().daemons;
        let unasked_for =
            |show| self.pool.state().running.get(&show).map_or(Duration::ZERO, |(_, used)| used.elapsed());
        for daemon in self.pool.all() {
            let limit = self.pool.idle_limit(daemon.show, limits);
            if unasked_for(daemon.show) < limit {
                continue;
            }
            let show = self.store.read(|db| table::by_number(db, daemon.show))?;
            let rendering = self
                .render
                .call(ListActive)
                .await?
                .iter()
                .any(|render| Some(&render.show) == show.as_ref().map(|show| &show.key));
            let quiet = daemon.activity().await.map(|activity| activity.idle);
            if rules::is_idle(unasked_for(daemon.show), quiet, rendering, limit) {
                self.pool.forget(&daemon);
            }
        }
        let state = &mut *self.pool.state();
        state.holds.keep(|show| state.running.contains_key(&show) || self.show_turns.is_taken(&show));
        Ok(())
    }
}
