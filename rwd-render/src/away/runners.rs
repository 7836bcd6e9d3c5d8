//! People's own computers. Each asks for errands through the web front, and is only ever given those that were left for it.

use std::collections::HashMap;
use std::fs::File;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rw_wire::capacity::{FindRunners, OpenRunnerDoor};
use rw_wire::errand::*;
use rw_wire::{Entrance, ErrandId, Fd, Handle, Outcome, Peer, Refusal, RefusalKind, RenderId, RunnerId, UserId};
use tokio::sync::{Notify, watch};
use tokio::time::timeout;

use super::{Files, hear_out, pass_on};
use crate::{Queue, locked};

/// Short enough for any proxy, and less than [`SILENCE`].
const WAIT_FOR_ERRAND: Duration = Duration::from_secs(8);
const SILENCE: Duration = Duration::from_secs(15);
/// Each slot has a transfer and a report under way at most.
const MAX_DOORS: usize = 2 * MAX_SLOTS as usize + 1;

#[derive(Default)]
pub struct Runners(Mutex<HashMap<RunnerId, Runner>>);

struct Runner {
    person: UserId,
    slots: u32,
    heard: Instant,
    errands: Vec<Left>,
    /// Every open door holds one of these.
    arrival: Arc<Notify>,
}

struct Left {
    errand: Errand,
    parcel: File,
    /// Handed out once, so that a runner cannot write to it without end.
    result: Option<File>,
    is_taken: bool,
    reports: watch::Sender<Report>,
}

impl Runners {
    fn online(&self, wanted: impl Fn(&Runner) -> bool) -> HashMap<RunnerId, u32> {
        let mut runners = locked(&self.0);
        runners.retain(|_, runner| runner.heard.elapsed() < SILENCE);
        let online = runners.iter().filter(|(_, runner)| runner.slots > 0 && wanted(runner));
        online.map(|(id, runner)| (id.clone(), runner.slots)).collect()
    }

    /// Those that are online, each with its slots.
    pub fn all(&self) -> HashMap<RunnerId, u32> {
        self.online(|_| true)
    }

    pub fn of(&self, person: &UserId) -> HashMap<RunnerId, u32> {
        self.online(|runner| runner.person == *person)
    }

    fn with<T>(&self, id: &RunnerId, work: impl FnOnce(&mut Runner) -> Option<T>) -> Option<T> {
        locked(&self.0).get_mut(id).and_then(work)
    }

    /// Returns once the result is in its file. Dropping this future withdraws the errand.
    pub async fn send(&self, runner: &RunnerId, render: &RenderId, Files { parcel, result }: Files) -> Result<()> {
        let (id, (tell, mut reports)) = (ErrandId::random(), watch::channel(Report::Working));
        let errand = Errand { id: id.clone(), render: render.clone() };
        let left = Left { errand, parcel, result: Some(result), is_taken: false, reports: tell };
        let leave = |runner: &mut Runner| {
            runner.errands.push(left);
            runner.arrival.notify_waiters();
            Some(())
        };
        self.with(runner, leave).context("the runner has gone")?;
        let _withdrawal = Withdrawal { runners: self, runner, id };
        hear_out(&mut reports, SILENCE).await
    }
}

struct Withdrawal<'a> {
    runners: &'a Runners,
    runner: &'a RunnerId,
    id: ErrandId,
}

impl Drop for Withdrawal<'_> {
    fn drop(&mut self) {
        if let Some(runner) = locked(&self.runners.0).get_mut(self.runner) {
            runner.errands.retain(|left| left.errand.id != self.id);
        }
    }
}

impl Handle<FindRunners> for Queue {
    async fn handle(self: Arc<Self>, FindRunners(person): FindRunners) -> Outcome<Vec<RunnerId>> {
        Ok(self.runners.of(&person).into_keys().collect())
    }
}

impl Handle<OpenRunnerDoor> for Queue {
    async fn handle(self: Arc<Self>, OpenRunnerDoor { runner, person }: OpenRunnerDoor) -> Outcome<Fd> {
        let mut runners = locked(&self.runners.0);
        let new = || Runner { person, slots: 0, heard: Instant::now(), errands: Vec::new(), arrival: Arc::default() };
        let known = runners.entry(runner.clone()).or_insert_with(new);
        if Arc::strong_count(&known.arrival) > MAX_DOORS {
            let message = "This runner has too many requests under way.";
            return Err(RefusalKind::TooMany { retry_in_seconds: 1 }.because("rate_limited", message));
        }
        known.heard = Instant::now();
        let ((outside, door), hatch) =
            (Fd::pair()?, Hatch { queue: self.clone(), runner, arrival: known.arrival.clone() });
        tokio::spawn(rw_wire::serve::<RunnerRequest, _>(
            Entrance { caller: Peer::Web, uid: None, door },
            Arc::new(hatch),
        ));
        Ok(outside)
    }
}

/// The queue as one runner sees it.
struct Hatch {
    queue: Arc<Queue>,
    runner: RunnerId,
    arrival: Arc<Notify>,
}

impl Hatch {
    fn errand<T>(&self, id: &ErrandId, work: impl FnOnce(&mut Left) -> T) -> Outcome<T> {
        let find = |runner: &mut Runner| runner.errands.iter_mut().find(|left| left.errand.id == *id).map(work);
        self.queue.runners.with(&self.runner, find).ok_or_else(withdrawn)
    }
}

fn withdrawn() -> Refusal {
    RefusalKind::Gone.because("withdrawn", "That errand is no longer wanted.")
}

impl Handle<Offer> for Hatch {
    async fn handle(self: Arc<Self>, Offer { edition, slots }: Offer) -> Outcome<Option<Errand>> {
        let Hatch { queue, runner, arrival } = &*self;
        if edition != queue.edition {
            let message =
                "This runner draws with another version of Reelwright than the service. Install the service's version.";
            return Err(RefusalKind::Conflict.because("other_edition", message));
        }
        let had = queue.runners.with(runner, |runner| {
            // Dropping them tells whoever waits for each.
            runner.errands.retain(|_| slots > 0);
            Some(std::mem::replace(&mut runner.slots, slots.min(MAX_SLOTS)))
        });
        if had != Some(slots) {
            queue.update_room();
        }
        let take = |runner: &mut Runner| {
            let left = runner.errands.iter_mut().find(|left| !left.is_taken)?;
            left.is_taken = true;
            pass_on(&left.reports, Report::Working);
            Some(left.errand.clone())
        };
        let wait = async {
            loop {
                let next = arrival.notified();
                match queue.runners.with(runner, take) {
                    None if slots > 0 => next.await,
                    taken => return taken,
                }
            }
        };
        Ok(timeout(WAIT_FOR_ERRAND, wait).await.ok().flatten())
    }
}

impl Handle<OpenParcel> for Hatch {
    async fn handle(self: Arc<Self>, OpenParcel(id): OpenParcel) -> Outcome<Fd> {
        Ok(Fd(self.errand(&id, |left| left.parcel.try_clone())??.into()))
    }
}

impl Handle<OpenResult> for Hatch {
    async fn handle(self: Arc<Self>, OpenResult(id): OpenResult) -> Outcome<Fd> {
        Ok(Fd(self.errand(&id, |left| left.result.take())?.ok_or_else(withdrawn)?.into()))
    }
}

impl Handle<TellOfErrand> for Hatch {
    async fn handle(self: Arc<Self>, TellOfErrand(id, report): TellOfErrand) -> Outcome<()> {
        self.errand(&id, |left| pass_on(&left.reports, report))
    }
}
