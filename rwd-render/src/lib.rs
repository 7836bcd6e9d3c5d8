//! `rwd-render`: the one queue of renders, drawn one at a time in the order they came.
//!
//! Runs as its own user, with `render.db` and no network. Called by `rwd-auth`, and by each show's
//! daemon through a door that is that show's alone. It never sees a show's folder: a job does the
//! work, as the show's user. Broken into, it can start and withhold renders.

mod renders;
mod requests;
mod runner;
mod usage;
mod voicing;

use std::collections::HashMap;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};

use include_dir::{Dir, include_dir};
use rw_store::Store;
use rw_wire::auth::AuthRequest;
use rw_wire::render::{Active, Render, RenderRequest, Stage};
use rw_wire::supervisor::SupervisorRequest;
use rw_wire::{Client, RenderId, ShowKey};
use tokio::sync::{Notify, broadcast, watch};
use tokio::task::AbortHandle;

static MIGRATIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../migrations/render");

struct Queue {
    store: Store,
    supervisor: Client<SupervisorRequest>,
    auth: Client<AuthRequest>,
    /// The render under way. Its progress is not worth a write to the disk. Emptying this stops its job.
    running: watch::Sender<Option<(RenderId, Stage)>>,
    arrival: Notify,
    /// Held by the render or the turn at voicing that is under way, and passed on in the order asked.
    floor: tokio::sync::Mutex<()>,
    turns: voicing::Turns,
    events: broadcast::Sender<(ShowKey, Render)>,
    /// One for each show, so that a daemon cannot use up our descriptors by asking for more.
    doors: Mutex<HashMap<ShowKey, AbortHandle>>,
}

pub fn main() -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        let queue = Arc::new(Queue {
            store: Store::open(&unit.folder()?.join("render.db"), &MIGRATIONS)?,
            supervisor: unit.client()?,
            auth: unit.client()?,
            running: watch::Sender::new(None),
            arrival: Notify::new(),
            floor: Default::default(),
            turns: Default::default(),
            events: broadcast::Sender::new(1024),
            doors: Mutex::default(),
        });
        queue.store.transact(|db| renders::requeue_interrupted(db))?;
        unit.serve::<RenderRequest, _>(&queue);
        unit.ready().await?;
        tokio::select! {
            failure = queue.run() => failure,
            () = unit.told_to_stop() => Ok(()),
        }
    })
}

impl Queue {
    fn announce(&self, show: &ShowKey, render: Render) {
        // It fails only when nobody is listening.
        let _ = self.events.send((show.clone(), render));
    }

    /// Tells every waiting render its place, after the line has moved.
    fn announce_places(&self) -> rusqlite::Result<()> {
        for Active { show, render, .. } in self.store.transact(|db| renders::waiting(db))? {
            self.announce(&show, render);
        }
        Ok(())
    }
}
