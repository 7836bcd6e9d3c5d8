//! The workers on NATS. No more errands are posted than they have slots, so the floor alone decides whose goes next.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use futures_util::StreamExt;
use rw_bus::{Address, Bus, CREDS_VARIABLE, Lane, Object, ToQueue, URL_VARIABLE, Withdrawn};
use rw_wire::capacity::{Outside, Worker};
use rw_wire::errand::{Errand, MAX_SLOTS, Report};
use rw_wire::unit::Unit;
use rw_wire::{ErrandId, RenderId};
use tokio::sync::{Semaphore, watch};

use super::{Files, hear_out, pass_on, plain};
use crate::{Queue, locked};

/// After this a worker, or an errand, is taken for lost.
const SILENCE: Duration = Duration::from_secs(6);
const RECONNECT_AFTER: Duration = Duration::from_secs(1);
const MAX_WORKERS: usize = 1000;
/// Each takes a thread.
const MAX_TRANSFERS: usize = 16;

pub struct Pool {
    pub(super) address: Option<Address>,
    state: Mutex<State>,
    transfers: Semaphore,
}

#[derive(Default)]
struct State {
    bus: Option<Arc<Bus>>,
    problem: Option<String>,
    /// By name, with when each was last heard.
    workers: BTreeMap<String, (Worker, Instant)>,
    errands: HashMap<ErrandId, watch::Sender<Report>>,
}

impl Pool {
    pub fn of(unit: &Unit) -> Result<Pool> {
        let address =
            unit.secret(URL_VARIABLE).map(|url| Address::new(url.clone(), unit.secret(CREDS_VARIABLE).cloned()));
        rw_tls::choose_provider();
        Ok(Pool { address: address.transpose()?, state: Mutex::default(), transfers: Semaphore::new(MAX_TRANSFERS) })
    }

    pub fn describe(&self) -> Outside {
        Outside { configured: self.address.is_some(), problem: locked(&self.state).problem.clone() }
    }

    pub fn is_connected(&self) -> bool {
        locked(&self.state).bus.is_some()
    }

    pub fn workers(&self) -> Vec<Worker> {
        let workers = &mut locked(&self.state).workers;
        workers.retain(|_, (worker, heard)| worker.slots > 0 && heard.elapsed() < SILENCE);
        workers.values().map(|(worker, _)| worker.clone()).collect()
    }

    /// Returns once the result is in its file. Dropping this future withdraws the errand.
    pub async fn send(&self, lane: Lane, render: &RenderId, Files { parcel, result }: Files) -> Result<()> {
        let bus = locked(&self.state).bus.clone().context("NATS is out of reach")?;
        let (errand, (tell, mut reports)) =
            (Errand { id: ErrandId::random(), render: render.clone() }, watch::channel(Report::Working));
        locked(&self.state).errands.insert(errand.id.clone(), tell);
        let mut posted = Posted { pool: self, bus: bus.clone(), id: errand.id.clone(), number: None };
        let run = async {
            let transfer = self.transfers.acquire().await?;
            bus.upload(&errand.id, Object::Parcel, tokio::fs::File::from_std(parcel)).await?;
            drop(transfer);
            posted.number = Some(bus.post(lane, &errand).await?);
            hear_out(&mut reports, SILENCE).await?;
            posted.number = None;
            let _transfer = self.transfers.acquire().await?;
            bus.download(&errand.id, Object::Result, tokio::fs::File::from_std(result)).await
        };
        tokio::select! {
            outcome = run => outcome,
            () = bus.lost() => bail!("the connection to NATS was lost"),
        }
    }
}

/// Clears an errand off NATS when it is dropped, however it ended.
struct Posted<'a> {
    pool: &'a Pool,
    bus: Arc<Bus>,
    id: ErrandId,
    /// Its place in the stream, until a worker has finished it.
    number: Option<u64>,
}

impl Drop for Posted<'_> {
    fn drop(&mut self) {
        locked(&self.pool.state).errands.remove(&self.id);
        tokio::spawn(withdraw(self.bus.clone(), self.id.clone(), self.number));
    }
}

async fn withdraw(bus: Arc<Bus>, id: ErrandId, number: Option<u64>) {
    if let Some(number) = number {
        // If this is not heard, the worker's next report is answered the same way.
        let _ = bus.say(&Withdrawn(id.clone())).await;
        bus.unpost(number).await;
    }
    bus.discard(&id).await;
}

impl Queue {
    pub async fn keep_pool(self: Arc<Self>) {
        let Some(address) = &self.pool.address else { return };
        loop {
            let Err(error) = self.follow_workers(address).await;
            let problem = Some(format!("{error:#}"));
            let before = std::mem::replace(
                &mut *locked(&self.pool.state),
                State { problem: problem.clone(), ..State::default() },
            );
            if before.problem != problem {
                tracing::warn!("{error:#}; this machine draws everything meanwhile");
            }
            self.update_room();
            tokio::time::sleep(RECONNECT_AFTER).await;
        }
    }

    async fn follow_workers(&self, address: &Address) -> Result<std::convert::Infallible> {
        let bus = Arc::new(Bus::connect(address, &self.edition).await?);
        bus.clear().await?;
        let mut words = bus.listen::<ToQueue>().await?;
        *locked(&self.pool.state) = State { bus: Some(bus.clone()), ..State::default() };
        tracing::info!("connected to NATS");
        loop {
            let word = tokio::select! {
                word = words.next() => word,
                () = bus.lost() => None,
            };
            match word.context("the connection to NATS was lost")? {
                ToQueue::Present(worker) => self.note_worker(worker),
                ToQueue::Report(id, report) => {
                    let unknown =
                        locked(&self.pool.state).errands.get(&id).map(|tell| pass_on(tell, report.clone())).is_none();
                    match report {
                        Report::Working if unknown => bus.say(&Withdrawn(id)).await?,
                        Report::Done if unknown => drop(tokio::spawn(withdraw(bus.clone(), id, None))),
                        _ => {}
                    }
                }
            }
        }
    }

    fn note_worker(&self, Worker { name, edition, slots, natural, busy, made }: Worker) {
        let (name, edition, slots) = (plain(&name, 80), plain(&edition, 40), slots.min(MAX_SLOTS));
        let worker = Worker { name: name.clone(), edition, slots, natural, busy, made };
        let mut state = locked(&self.pool.state);
        if state.workers.len() < MAX_WORKERS || state.workers.contains_key(&name) {
            let before = state.workers.insert(name, (worker, Instant::now()));
            drop(state);
            if before.is_none_or(|(before, _)| before.slots != slots) {
                self.update_room();
            }
        }
    }
}
