//! The plan bridges that are online, and which daemon may send one a turn.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use jiff::Timestamp;
use rusqlite::{Connection, params};
use rw_store::Queries;
use rw_wire::auth::{BridgeState, OpenBridge, SessionKind, SwitchPlanChat};
use rw_wire::bridge::{BeginTurn, BridgeOrder, PlanRequest};
use rw_wire::show::{Guest, Role, SessionTag};
use rw_wire::{Entrance, Fd, Handle, Link, Outcome, Peer, RefusalKind, UserId};
use tokio::sync::mpsc;

use crate::Auth;
use crate::accounts::sessions;
use crate::gate::{Agent, Asker};
use crate::limits::{self, Limit};
use crate::pool::Daemon;
use crate::text::clipped;

/// A daemon is not believed, and each turn draws on the person's plan.
const TURNS: &[Limit] = &[Limit::hourly(200)];
const ORDERS_WAITING: usize = 4;
const ORDER_LIMIT: usize = 64;

/// A person has one at a time.
#[derive(Default)]
pub struct Bridges(Mutex<HashMap<UserId, Bridge>>);

struct Bridge {
    session: SessionTag,
    state: BridgeState,
    /// Dropping it closes the bridge's socket.
    orders: mpsc::Sender<BridgeOrder>,
}

impl Bridges {
    fn online(&self) -> MutexGuard<'_, HashMap<UserId, Bridge>> {
        let mut bridges = self.0.lock().expect("no panic holds this lock");
        bridges.retain(|_, bridge| !bridge.orders.is_closed());
        bridges
    }

    pub fn state_of(&self, person: &UserId) -> BridgeState {
        self.online().get(person).map(|bridge| bridge.state.clone()).unwrap_or_default()
    }
}

pub fn is_chosen(db: &Connection, person: &UserId) -> rusqlite::Result<bool> {
    db.any("SELECT 1 FROM users WHERE id = ? AND plan_chat", [person])
}

impl Auth {
    /// Closes the person's bridge if its token works no longer.
    pub fn drop_ended_bridge(&self, person: &UserId) -> Outcome<()> {
        let Some(session) = self.bridges.online().get(person).map(|bridge| bridge.session) else { return Ok(()) };
        if self.store.read(|db| sessions::by_tag(db, session, Timestamp::now()))?.is_none() {
            self.bridges.online().remove(person);
        }
        Ok(())
    }

    /// For an editor who has chosen it: the daemon's door, and what the web front must hold for that to stay open.
    pub fn open_plan(self: &Arc<Self>, daemon: &Daemon, guest: &Guest) -> Outcome<Option<(Fd, Fd)>> {
        if guest.role < Role::Editor || !self.store.read(|db| is_chosen(db, &guest.person.id))? {
            return Ok(None);
        }
        let ((presence, departure), (door, theirs)) = (daemon.watch(guest)?, Fd::pair()?);
        let line = Arc::new(PlanLine { auth: self.clone(), person: guest.person.id.clone() });
        tokio::spawn(async move {
            tokio::select! {
                () = departure => {}
                () = rw_wire::serve::<PlanRequest, _>(Entrance { caller: Peer::Show, uid: None, door }, line) => {}
            }
        });
        Ok(Some((theirs, presence)))
    }
}

struct PlanLine {
    auth: Arc<Auth>,
    person: UserId,
}

impl Handle<BeginTurn> for PlanLine {
    async fn handle(self: Arc<Self>, _: BeginTurn) -> Outcome<Fd> {
        let PlanLine { auth, person } = &*self;
        auth.drop_ended_bridge(person)?;
        let orders = auth.bridges.online().get(person).map(|bridge| bridge.orders.clone()).ok_or_else(|| {
            let why = "Your chat runs on your own plan, and your bridge is not connected. Run `reelwright bridge`.";
            RefusalKind::Unavailable.because("bridge_offline", why)
        })?;
        let subject = format!("plan {person}");
        if let Some(wait) = auth.store.transact(|db| limits::spend(db, &[(&subject, TURNS)], Timestamp::now()))? {
            return Err(limits::too_many("Your bridge has been sent too many turns.", wait));
        }
        let (near, far) = Fd::pair()?;
        let busy = |_| RefusalKind::Conflict.because("chat_busy", "Your bridge is busy with other chats.");
        orders.try_send(BridgeOrder::Serve(far)).map_err(busy)?;
        Ok(near)
    }
}

impl Handle<OpenBridge> for Agent {
    async fn handle(self: Arc<Self>, OpenBridge { claude_code }: OpenBridge) -> Outcome<Fd> {
        let Agent(asker) = &*self;
        self.ensure_may_write()?;
        if asker.session.kind != SessionKind::Token {
            return Err(RefusalKind::Forbidden.because("token_only", "The bridge needs a personal token."));
        }
        let ((near, far), (orders, mut waiting)) = (Fd::pair()?, mpsc::channel(ORDERS_WAITING));
        let Link { mut sender, mut receiver } = Link::<BridgeOrder, ()>::new(near, ORDER_LIMIT)?;
        tokio::spawn(async move {
            tokio::select! {
                _ = receiver.receive() => {}
                () = async { while let Some(order) = waiting.recv().await && sender.send(&order).await.is_ok() {} } => {}
            }
        });
        let state = BridgeState { online: true, since: Some(asker.now), claude_code: Some(clipped(&claude_code, 60)) };
        let bridge = Bridge { session: asker.session.tag, state, orders };
        if let Some(earlier) = asker.bridges.online().insert(asker.id().clone(), bridge) {
            // It closes either way. This only keeps it from coming back.
            let _ = earlier.orders.try_send(BridgeOrder::MakeWay);
        }
        Ok(far)
    }
}

impl Handle<SwitchPlanChat> for Asker {
    async fn handle(self: Arc<Self>, SwitchPlanChat { on }: SwitchPlanChat) -> Outcome<()> {
        self.store.transact(|db| {
            db.run("UPDATE users SET plan_chat = ? WHERE id = ?", params![on, self.id()])?;
            self.audit(db, "mcp.plan_chat", &self.user.email, if on { "on" } else { "off" })
        })?;
        self.greet_again(self.id()).await
    }
}
