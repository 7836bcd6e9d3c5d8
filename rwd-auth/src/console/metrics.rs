//! The service's totals, for Prometheus.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use rw_wire::auth::ReadMetrics;
use rw_wire::keys::ReadLedger;
use rw_wire::mail::ListStuck;
use rw_wire::quota::Day;
use rw_wire::render::CountRenders;
use rw_wire::supervisor::{GetStatus, UnitState, UnitStatus};
use rw_wire::{Handle, Metrics, Outcome, Peer, Refusal};

use super::GLANCE;
use crate::gate::Line;

impl Handle<ReadMetrics> for Line {
    async fn handle(self: Arc<Self>, _: ReadMetrics) -> Outcome<String> {
        if self.caller != Peer::Operator && self.site.metrics.is_none() {
            return Err(Refusal::forbidden("This appliance has no port for metrics."));
        }
        let (census, started, stuck) = tokio::join!(
            self.census(Timestamp::now()),
            self.render.call_within(GLANCE, CountRenders(Day(0))),
            self.mail.call_within(GLANCE, ListStuck)
        );
        let (all, volume, mut out) = (census?, self.volume()?, Metrics::default());
        let accounts = [("active", all.active), ("disabled", all.disabled), ("invited", all.invited)];
        out.by("status", "accounts", "Accounts, and open invites.", accounts);
        out.one("accounts_seen", "Accounts used in the last 24 hours.", all.seen_in_a_day);
        out.one("waitlist", "Addresses on the waitlist.", all.waiting);
        out.one("signups_held", "1 while sign-ups are held for want of room.", u8::from(self.check_room().await?));
        out.one("maintenance", "1 during maintenance.", u8::from(self.settings().maintenance.on));
        out.one("shows", "Shows.", all.shows);
        out.one("shows_bytes", "What all shows take.", all.bytes);
        out.one("volume_free_bytes", "Free space on the data volume.", volume.free);
        out.one("volume_size_bytes", "The size of the data volume.", volume.size);
        out.by("state", "daemons", "Shows' daemons.", [("open", all.open_daemons), ("warm", all.warm_daemons)]);
        if let Ok(days) = started {
            let under_way = [("running", all.renders_running), ("queued", all.renders_queued)];
            out.by("state", "renders", "Renders under way.", under_way);
            out.one("renders_started_total", "Renders ever started.", days.iter().map(|day| day.1).sum::<u32>());
        }
        if let Ok(stuck) = stuck {
            let trying = stuck.iter().filter(|mail| mail.still_trying).count();
            out.one("mails_stuck", "Mails that failed and are being tried again, up to 50.", trying);
        }
        if let Ok(ledger) = self.keys.call_within(GLANCE, ReadLedger).await {
            out.one("claude_month_dollars", "Spent on people's own keys this month.", f64::from(ledger.spent));
        }
        add_units(&mut out, &self.supervisor.call(GetStatus).await?.units);
        Ok(out.0)
    }
}

/// Shows' daemons and jobs are added up, as their names would tell whose they are.
fn add_units(out: &mut Metrics, units: &[UnitStatus]) {
    let services = || units.iter().filter(|unit| !unit.name.contains('@'));
    let up = services().map(|unit| (&unit.name, u8::from(unit.state == UnitState::Running)));
    out.by("unit", "unit_up", "1 while the service is running.", up);
    let restarts = services().map(|unit| (&unit.name, unit.restarts));
    out.by("unit", "unit_restarts_total", "Restarts since the supervisor started.", restarts);
    let mut memory = BTreeMap::new();
    for unit in units {
        *memory.entry(unit.name.split('@').next().unwrap_or_default()).or_insert(0) += unit.memory;
    }
    out.by("unit", "unit_memory_bytes", "Memory in use, with the programs it started.", memory);
}
