//! What there is to work with, kept up to date, and what has been used of it.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rw_wire::auth::ReadWorkerSettings;
use rw_wire::capacity::{Capacity, NoteSettings, ReadCapacity};
use rw_wire::settings::{Settings, Workers};
use rw_wire::{Handle, Outcome};

use crate::floor::{Place, Room};
use crate::rates::Measure;
use crate::{Queue, locked, usage};

const ROUND: Duration = Duration::from_secs(1);
const FRAMES_A_SECOND: f64 = 24.0;

impl Queue {
    pub async fn read_settings(&self) {
        match self.ask_auth(|| ReadWorkerSettings).await {
            // What we have been told meanwhile is newer.
            Ok(settings) => _ = locked(&self.settings).get_or_insert(settings),
            Err(refusal) => tracing::warn!("cannot read the workers' settings: {refusal}"),
        }
        self.update_room();
    }

    pub fn settings(&self) -> Workers {
        locked(&self.settings).unwrap_or_else(|| Settings::default().workers)
    }

    pub fn room(&self) -> Room {
        let workers = self.pool.workers();
        let able = || workers.iter().filter(|worker| worker.edition == self.edition);
        Room {
            cores: self.cores,
            drawing_cores: self.settings().cores.map_or(self.cores, |cores| cores.min(self.cores)),
            workers: able().map(|worker| worker.slots).sum(),
            natural_workers: able().filter(|worker| worker.natural).count() as u32,
            runners: self.runners.all(),
        }
    }

    pub fn update_room(&self) {
        self.floor.set_room(self.room());
    }

    /// Notices machines that have fallen silent, and writes down what has been used.
    pub async fn keep_accounts(self: Arc<Self>) {
        loop {
            tokio::time::sleep(ROUND).await;
            self.update_room();
            self.save_accounts();
        }
    }

    /// A render minute is a minute of all this machine's cores, so sharing them with others costs nobody more.
    /// What cannot be saved stays owed.
    pub fn save_accounts(&self) {
        let (unbilled, mut rates) = (self.floor.take_unbilled(), locked(&self.rates));
        if unbilled.is_empty() && !rates.is_unsaved {
            return;
        }
        let saved = self.store.transact(|db| {
            unbilled
                .iter()
                .try_for_each(|(person, time)| usage::add(db, person, 0, *time / self.cores, Timestamp::now()))?;
            rates.save(db)
        });
        if let Err(error) = saved {
            tracing::warn!("cannot charge for rendering yet: {error}");
            unbilled.into_iter().for_each(|(person, time)| self.floor.charge(person, time));
        }
    }
}

impl Handle<NoteSettings> for Queue {
    async fn handle(self: Arc<Self>, NoteSettings(settings): NoteSettings) -> Outcome<()> {
        *locked(&self.settings) = Some(settings);
        self.update_room();
        Ok(())
    }
}

impl Handle<ReadCapacity> for Queue {
    async fn handle(self: Arc<Self>, _: ReadCapacity) -> Outcome<Capacity> {
        let minutes = |measure| locked(&self.rates).of(&Place::Here, measure) * FRAMES_A_SECOND / f64::from(self.cores);
        let (fly, machines) = self.fleet.describe();
        Ok(Capacity {
            cores: self.cores,
            busy: self.floor.busy_cores(),
            preview_minutes: minutes(Measure::Preview),
            full_minutes: minutes(Measure::Full),
            edition: self.edition.clone(),
            nats: self.pool.describe(),
            workers: self.pool.workers(),
            fly,
            machines,
            runners_online: self.runners.all().len() as u32,
        })
    }
}
