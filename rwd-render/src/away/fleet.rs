//! Starting Fly Machines when renders can use them, and destroying them when they cannot.
//!
//! Nothing of them is stored: Fly's own list is the record, so a restart finds whatever was left running.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use rw_wire::capacity::{FlyMachine, Outside, Worker};
use rw_wire::settings::Workers;
use rw_wire::unit::Unit;

use super::Pool;
use super::fly::Fly;
use crate::floor::Place;
use crate::rates::Measure;
use crate::{Queue, locked};

/// Fly allows each action once a second. We make at most one call a round.
const ROUND: Duration = Duration::from_millis(1100);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const LIST_EVERY: Duration = Duration::from_secs(60);
/// A machine whose worker has not been heard for this long never will be.
const TIME_TO_BOOT: Duration = Duration::from_secs(3 * 60);
/// Long enough to hear the workers of machines that have just been found.
const TIME_TO_HEAR: Duration = Duration::from_secs(2);
/// With less than this left to draw, a new machine would come too late.
const WORTH_A_MACHINE: Duration = Duration::from_secs(10);

pub struct Fleet {
    fly: Option<Fly>,
    state: Mutex<(Outside, Vec<FlyMachine>)>,
}

struct Known {
    machine: FlyMachine,
    /// As it last described itself.
    worker: Option<Worker>,
    found: Instant,
    heard: Instant,
    worked: Instant,
}

impl Known {
    fn new(machine: FlyMachine, now: Instant) -> Known {
        Known { machine, worker: None, found: now, heard: now, worked: now }
    }

    fn note(&mut self, workers: &[Worker], now: Instant) {
        let worker = workers.iter().find(|worker| worker.name == self.machine.name);
        if let Some(worker) = worker {
            self.heard = now;
            if worker.busy > 0 || self.worker.as_ref().is_none_or(|before| before.made != worker.made) {
                self.worked = now;
            }
        }
        self.worker = worker.cloned();
    }
}

/// What waits for a place.
struct Demand {
    pieces: usize,
    /// How long it would take with what there is.
    lasts: Duration,
}

#[derive(Debug, PartialEq)]
enum Move {
    Launch,
    Destroy(usize),
}

fn decide(fleet: &[Known], demand: &Demand, settings: Workers, edition: &str, now: Instant) -> Option<Move> {
    let idle_limit = Duration::from_secs(60 * u64::from(settings.idle_minutes));
    let is_unwanted = |known: &Known| {
        let is_dead = matches!(known.machine.state.as_str(), "stopped" | "failed" | "suspended");
        let is_spare = fleet.len() > settings.max as usize && now - known.found >= TIME_TO_HEAR;
        match &known.worker {
            Some(worker) if worker.edition != edition => true,
            Some(worker) => worker.busy == 0 && (is_spare || now - known.worked >= idle_limit),
            None => is_dead || is_spare || now - known.heard >= TIME_TO_BOOT,
        }
    };
    if let Some(unwanted) = fleet.iter().position(is_unwanted) {
        return Some(Move::Destroy(unwanted));
    }
    let slots_to_come = fleet.iter().filter(|known| known.worker.is_none()).count() * settings.size.cpus() as usize;
    let is_wanted = demand.pieces > slots_to_come && demand.lasts >= WORTH_A_MACHINE;
    (is_wanted && fleet.len() < settings.max as usize).then_some(Move::Launch)
}

impl Fleet {
    pub fn of(unit: &Unit, pool: &Pool) -> Fleet {
        let fly = unit.secret("FLY_API_TOKEN").map(|token| Fly::of(unit, token, pool.address.as_ref()));
        let problem = fly.as_ref().and_then(|fly| fly.as_ref().err()).map(|error| format!("{error:#}"));
        problem.iter().for_each(|problem| tracing::warn!("no Fly Machine will be started: {problem}"));
        let state = Mutex::new((Outside { configured: fly.is_some(), problem }, Vec::new()));
        Fleet { fly: fly.and_then(Result::ok), state }
    }

    pub fn describe(&self) -> (Outside, Vec<FlyMachine>) {
        locked(&self.state).clone()
    }
}

impl Queue {
    pub async fn keep_fleet(self: Arc<Self>) {
        let Some(fly) = &self.fleet.fly else { return };
        let (mut fleet, mut listed, mut pause) = (Vec::new(), None::<Instant>, ROUND);
        loop {
            let outcome = if listed.is_none_or(|listed| listed.elapsed() >= LIST_EVERY) {
                listed = Some(Instant::now());
                take_stock(fly, &mut fleet).await.map(|()| false)
            } else {
                self.tend(fly, &mut fleet).await
            };
            let problem = outcome.as_ref().err().map(|error| format!("{error:#}"));
            if let Some(problem) = &problem {
                tracing::warn!("{problem}");
                // A call that failed may still have made a machine.
                (listed, pause) = (None, LONGEST_PAUSE.min(pause * 2));
            } else if outcome.is_ok_and(|has_moved| has_moved) {
                pause = ROUND;
            }
            let wait = if problem.is_some() { pause } else { ROUND };
            let machines = fleet.iter().map(|known| known.machine.clone()).collect();
            *locked(&self.fleet.state) = (Outside { configured: true, problem }, machines);
            tokio::time::sleep(wait).await;
        }
    }

    /// Says whether it called Fly.
    async fn tend(&self, fly: &Fly, fleet: &mut Vec<Known>) -> Result<bool> {
        let (workers, settings, now) = (self.pool.workers(), self.settings(), Instant::now());
        fleet.iter_mut().for_each(|known| known.note(&workers, now));
        match decide(fleet, &self.demand(), settings, &self.edition, now) {
            Some(Move::Launch) => {
                let machine = fly.launch(settings).await?;
                tracing::info!("started {} on Fly", machine.name);
                fleet.push(Known::new(machine, Instant::now()));
            }
            Some(Move::Destroy(at)) => {
                fly.destroy(&fleet[at].machine.id).await?;
                tracing::info!("destroyed {} on Fly", fleet.remove(at).machine.name);
            }
            None => return Ok(false),
        }
        Ok(true)
    }

    fn demand(&self) -> Demand {
        let (room, rates, mut pieces, mut seconds) = (self.room(), locked(&self.rates), 0, 0.0);
        // Without NATS a new machine could be given nothing.
        for open in locked(&self.open).values().filter(|_| self.pool.is_connected()) {
            for piece in open.party.backlog() {
                let rate = Measure::of(piece.kind, open.quality).map_or(0.0, |measure| rates.of(&Place::Here, measure));
                (pieces, seconds) = (pieces + 1, seconds + f64::from(piece.size) * rate);
            }
        }
        let seconds = seconds / f64::from((room.drawing_cores + room.workers).max(1));
        Demand { pieces, lasts: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX) }
    }
}

async fn take_stock(fly: &Fly, fleet: &mut Vec<Known>) -> Result<()> {
    let (machines, mut before) = (fly.list().await?, std::mem::take(fleet));
    for machine in machines {
        fleet.push(match before.iter().position(|known| known.machine.id == machine.id) {
            Some(at) => Known { machine, ..before.swap_remove(at) },
            None => Known::new(machine, Instant::now()),
        });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rw_wire::settings::Settings;

    use super::*;

    const NOTHING: Demand = Demand { pieces: 0, lasts: Duration::ZERO };

    /// Each machine is its state and, once its worker is heard, that worker's edition and how busy it is.
    fn after(seconds: u64, machines: &[(&str, Option<(&str, u32)>)], max: u32, demand: Demand) -> Option<Move> {
        let start = Instant::now();
        let known = |(state, worker): &(&str, Option<(&str, u32)>)| {
            let mut known =
                Known::new(FlyMachine { id: "1".into(), name: "w".into(), state: state.to_string() }, start);
            let worker = worker.map(|(edition, busy)| Worker {
                name: "w".into(),
                edition: edition.into(),
                slots: 8,
                natural: false,
                busy,
                made: 0,
            });
            known.note(worker.as_slice(), start);
            known
        };
        let (fleet, settings) =
            (machines.iter().map(known).collect::<Vec<_>>(), Workers { max, ..Settings::default().workers });
        decide(&fleet, &demand, settings, "ours", start + Duration::from_secs(seconds))
    }

    #[test]
    fn a_machine_is_started_only_for_work_that_it_could_take_in_time() {
        let demand = |pieces, seconds| Demand { pieces, lasts: Duration::from_secs(seconds) };
        let booting = [("created", None)];
        assert_eq!(after(0, &[], 2, demand(30, 60)), Some(Move::Launch));
        assert_eq!(after(0, &booting, 2, demand(9, 60)), Some(Move::Launch));
        assert_eq!(after(0, &booting, 2, demand(8, 60)), None);
        assert_eq!(after(0, &booting, 1, demand(30, 60)), None);
        assert_eq!(after(0, &[], 2, demand(30, 9)), None);
    }

    #[test]
    fn a_machine_goes_when_it_is_idle_spare_silent_dead_or_of_another_version() {
        let (busy, idle) = (("started", Some(("ours", 1))), ("started", Some(("ours", 0))));
        assert_eq!([299, 300].map(|seconds| after(seconds, &[busy, idle], 2, NOTHING)), [None, Some(Move::Destroy(1))]);
        assert_eq!(after(5, &[busy, idle], 1, NOTHING), Some(Move::Destroy(1)));
        assert_eq!(after(5, &[busy], 0, NOTHING), None);
        assert_eq!(
            [179, 180].map(|seconds| after(seconds, &[("started", None)], 2, NOTHING)),
            [None, Some(Move::Destroy(0))]
        );
        assert_eq!(after(0, &[busy, ("failed", None)], 2, NOTHING), Some(Move::Destroy(1)));
        assert_eq!(after(0, &[("started", Some(("older", 0)))], 2, NOTHING), Some(Move::Destroy(0)));
    }
}
