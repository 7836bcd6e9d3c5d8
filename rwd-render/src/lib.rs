//! `rwd-render`: the queue. It decides which renders are open, and when and where each of their pieces is made.
//!
//! Runs as its own user, with `render.db`, the NATS credential and Fly's token. Called by `rwd-auth`, by each show's daemon
//! through a door that is that show's alone, and by the web front for a runner. It never sees a show's folder: a job does the
//! work, as the show's user. Broken into, it can start and withhold renders, read the plans of any episode that it can name,
//! and start Fly Machines.

mod away;
mod capacity;
mod estimate;
mod floor;
mod job;
mod line;
mod opening;
mod piece;
mod rates;
mod renders;
mod requests;
mod usage;
mod voicing;

use std::collections::HashMap;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard};

use include_dir::{Dir, include_dir};
use rw_store::Store;
use rw_wire::auth::AuthRequest;
use rw_wire::render::{Active, Render, RenderRequest};
use rw_wire::settings::Workers;
use rw_wire::supervisor::{ReadMachine, SupervisorRequest};
use rw_wire::{Client, RenderId, ShowKey};
use tokio::sync::{Notify, broadcast};
use tokio::task::AbortHandle;

use crate::away::{Fleet, Pool, Runners};
use crate::floor::Floor;
use crate::opening::Open;
use crate::rates::Rates;

static MIGRATIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../migrations/render");

struct Queue {
    store: Store,
    supervisor: Client<SupervisorRequest>,
    auth: Client<AuthRequest>,
    /// The engine's. Only machines that have the same are sent work.
    edition: String,
    cores: u32,
    natural_voices: bool,
    settings: Mutex<Option<Workers>>,
    /// The renders that have a job.
    open: Mutex<HashMap<RenderId, Open>>,
    /// A render has come or gone.
    stir: Notify,
    floor: Arc<Floor>,
    rates: Mutex<Rates>,
    pool: Pool,
    fleet: Fleet,
    runners: Runners,
    turns: voicing::Turns,
    events: broadcast::Sender<(ShowKey, Render)>,
    /// One for each show, so that a daemon cannot use up our descriptors by asking for more.
    doors: Mutex<HashMap<ShowKey, AbortHandle>>,
}

pub fn main(edition: String) -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        let store = Store::open(&unit.folder()?.join("render.db"), &MIGRATIONS)?;
        store.transact(|db| renders::requeue_interrupted(db))?;
        let supervisor: Client<SupervisorRequest> = unit.client()?;
        let machine = supervisor.call(ReadMachine).await.map_err(|refusal| anyhow::anyhow!(refusal.message))?;
        let pool = Pool::of(&unit)?;
        let queue = Arc::new(Queue {
            rates: Mutex::new(store.read(Rates::load)?),
            store,
            supervisor,
            auth: unit.client()?,
            edition,
            cores: floor::cores_within(machine.cpus as u32, machine.memory),
            natural_voices: unit.wants_natural_voices()?,
            settings: Mutex::default(),
            open: Mutex::default(),
            stir: Notify::new(),
            floor: Arc::default(),
            fleet: Fleet::of(&unit, &pool),
            pool,
            runners: Runners::default(),
            turns: Default::default(),
            events: broadcast::Sender::new(1024),
            doors: Mutex::default(),
        });
        unit.serve::<RenderRequest, _>(&queue);
        unit.ready().await?;
        let work = async {
            queue.read_settings().await;
            tokio::spawn(queue.clone().keep_pool());
            tokio::spawn(queue.clone().keep_fleet());
            tokio::spawn(queue.clone().keep_accounts());
            queue.keep_line_moving().await
        };
        tokio::select! {
            failure = work => failure,
            () = unit.told_to_stop() => {
                queue.save_accounts();
                Ok(())
            }
        }
    })
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no panic holds this lock")
}

impl Queue {
    fn announce(&self, show: &ShowKey, render: Render) {
        // It fails only when nobody is listening.
        let _ = self.events.send((show.clone(), render));
    }

    /// Tells every waiting render its place, after the line has moved.
    fn announce_places(&self) -> rusqlite::Result<()> {
        for Active { show, render, .. } in self.store.read(renders::active)?.into_iter().filter(line::is_waiting) {
            self.announce(&show, render);
        }
        Ok(())
    }
}
