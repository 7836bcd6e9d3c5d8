//! The service at a glance.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;
use rw_store::{Columns, Queries};
use rw_wire::auth::*;
use rw_wire::keys::ReadLedger;
use rw_wire::quota::Day;
use rw_wire::render::{CountRenders, ListActive, Stage};
use rw_wire::{Handle, Outcome};

use super::GLANCE;
use crate::Auth;
use crate::gate::Warden;
use crate::service::settings::banner;
use crate::service::waitlist;

const DAYS_PLOTTED: i32 = 30;

impl Handle<ReadAlerts> for Warden {
    async fn handle(self: Arc<Self>, _: ReadAlerts) -> Outcome<Alerts> {
        let (held, settings) = (self.check_room().await?, self.settings());
        let (ledger, ceiling) = (self.keys.call_within(GLANCE, ReadLedger).await.ok(), settings.claude.ceiling);
        Ok(Alerts {
            claude_is_on: settings.claude.on,
            // Calls are refused once their worst case does not fit, so the ceiling itself is seldom spent.
            ceiling_reached: ledger
                .zip(ceiling)
                .is_some_and(|(ledger, ceiling)| ledger.spent.0 >= ceiling.0 / 100 * 95),
            ceiling,
            ledger,
            you: self.actor.clone(),
            maintenance: settings.maintenance.on,
            signups: settings.access.signups,
            held,
            kept_free_gb: settings.access.min_free_gb,
            volume: self.volume()?,
            sharing: settings.sharing.on,
            announcement: banner(&settings),
        })
    }
}

impl Auth {
    pub(super) async fn census(&self, now: Timestamp) -> Outcome<Census> {
        let renders = self.render.call_within(GLANCE, ListActive).await.unwrap_or_default();
        let queued = renders.iter().filter(|active| matches!(active.render.stage, Stage::Queued { .. })).count();
        let states = self.pool.states();
        let daemons = move |wanted| states.values().filter(|state| **state == wanted).count() as u32;
        let sql = "SELECT count(*) FILTER (WHERE status = 'active'), count(*) FILTER (WHERE status = 'disabled'),
                          count(*) FILTER (WHERE last_active_at > ?), coalesce(sum(show_count), 0),
                          coalesce(sum(show_bytes), 0) AS bytes FROM users";
        let query = move |db: &Connection| {
            db.query_row(sql, [(now - SignedDuration::from_hours(24)).as_second()], |row| {
                Ok(Census {
                    active: row.get(0)?,
                    disabled: row.get(1)?,
                    seen_in_a_day: row.get(2)?,
                    shows: row.get(3)?,
                    bytes: row.bytes("bytes")?,
                    invited: db.value("SELECT count(*) FROM invites", [])?,
                    waiting: waitlist::count(db)?,
                    open_daemons: daemons(DaemonState::Open),
                    warm_daemons: daemons(DaemonState::Warm),
                    renders_running: (renders.len() - queued) as u32,
                    renders_queued: queued as u32,
                })
            })
        };
        self.survey.ask(query).await
    }
}

impl Handle<ReadOverview> for Warden {
    async fn handle(self: Arc<Self>, _: ReadOverview) -> Outcome<Overview> {
        self.measure_changed().await?;
        self.record_storage(self.now).await?;
        let Day(today) = Day::of(self.now);
        let first = today + 1 - DAYS_PLOTTED;
        let counted = self.render.call_within(GLANCE, CountRenders(Day(first)));
        let (census, renders) = tokio::join!(self.census(self.now), counted);
        let renders: BTreeMap<_, _> = renders.unwrap_or_default().into_iter().collect();
        // A day on which the service was down has the storage of the day before.
        let sql =
            "SELECT (SELECT count(*) FROM users WHERE created_at >= ?1 * 86400 AND created_at < (?1 + 1) * 86400),
                          coalesce((SELECT bytes FROM storage_days WHERE day <= ?1 ORDER BY day DESC), 0) AS bytes";
        let query = move |db: &Connection| {
            let figures = |day| {
                let (start, renders) = (Day(day).start(), renders.get(&Day(day)).copied().unwrap_or(0));
                db.prepare_cached(sql)?.query_row([day], |row| {
                    Ok(DayInFigures { start, renders, signups: row.get(0)?, bytes: row.bytes("bytes")? })
                })
            };
            (first..=today).map(figures).collect()
        };
        Ok(Overview { census: census?, days: self.survey.ask(query).await? })
    }
}
