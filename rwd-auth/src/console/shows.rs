//! Every show on the service: what it takes, and who is in it.

use std::collections::HashMap;
use std::sync::Arc;

use rusqlite::{Connection, Result};
use rw_store::{Columns, Queries};
use rw_wire::auth::*;
use rw_wire::{Handle, Outcome, Refusal, ShowKey};

use super::{activity, containing, direction, limit};
use crate::gate::Warden;
use crate::shows::{Show, ShowNumber, table};

pub type States = HashMap<ShowNumber, DaemonState>;

pub fn find(db: &Connection, key: &ShowKey) -> Outcome<Show> {
    table::by_key(db, key)?.ok_or_else(|| Refusal::not_found(format!("There is no show {key}.")))
}

pub fn by_number(db: &Connection, number: ShowNumber, states: &States) -> Result<KeptShow> {
    let sql = "SELECT shows.*, email FROM shows JOIN users ON users.id = owner WHERE number = ?";
    db.prepare_cached(sql)?.query_row([number], |row| {
        Ok(KeptShow {
            key: ShowKey { owner: row.get("owner")?, show: row.get("id")? },
            title: row.get("title")?,
            owner_email: row.get("email")?,
            bytes: row.bytes("bytes")?,
            render_bytes: row.bytes("render_bytes")?,
            created_at: row.time("created_at")?,
            changed_at: row.time("changed_at")?,
            people: row.get("member_count")?,
            daemon: states.get(&number).copied().unwrap_or(DaemonState::Stopped),
        })
    })
}

pub fn members(db: &Connection, show: ShowNumber) -> Result<Vec<ShowMember>> {
    let sql =
        "SELECT id, name, email, role, added_at FROM members JOIN users ON id = user WHERE show = ? ORDER BY added_at";
    db.all(sql, [show], |row| {
        let (role, added_at) = (row.word("role")?, row.time("added_at")?);
        Ok(ShowMember { id: row.get(0)?, name: row.get(1)?, email: row.get(2)?, role, added_at })
    })
}

/// In SQL: 2 for an open show, 1 for a warm one, and 0 for the rest.
fn wakefulness(states: &States) -> String {
    let those = |wanted| {
        let numbers = states.iter().filter(|(_, state)| **state == wanted).map(|(number, _)| number.to_string());
        numbers.collect::<Vec<_>>().join(", ")
    };
    format!("2 * (number IN ({})) + (number IN ({}))", those(DaemonState::Open), those(DaemonState::Warm))
}

impl Handle<ListAllShows> for Warden {
    async fn handle(self: Arc<Self>, wanted: ListAllShows) -> Outcome<Listed<KeptShow>> {
        self.measure_changed().await?;
        let states = self.pool.states();
        let (tables, column) = match wanted.order {
            ShowOrder::Title => ("shows", "title COLLATE NOCASE".into()),
            ShowOrder::Owner => ("shows JOIN users ON users.id = owner", "email".into()),
            ShowOrder::Size => ("shows", "bytes".into()),
            ShowOrder::Changed => ("shows", "changed_at".into()),
            ShowOrder::People => ("shows", "member_count".into()),
            ShowOrder::Daemon => ("shows", wakefulness(&states)),
        };
        let found = "state = 'ready' AND (?1 = '**' OR title GLOB ?1 OR shows.id GLOB ?1
                     OR owner IN (SELECT id FROM users WHERE email GLOB ?1 OR name GLOB ?1))";
        let (way, window) = (direction(wanted.descending), limit(wanted.window));
        let query = move |db: &Connection| {
            let values = [containing(&wanted.search)];
            let sql =
                format!("SELECT number FROM {tables} WHERE {found} ORDER BY {column} {way}, number {way} {window}");
            let rows = db.all(&sql, values.clone(), |row| by_number(db, row.get(0)?, &states))?;
            Ok(Listed { rows, total: db.value(&format!("SELECT count(*) FROM shows WHERE {found}"), values)? })
        };
        self.survey.ask(query).await
    }
}

impl Handle<InspectShow> for Warden {
    async fn handle(self: Arc<Self>, InspectShow(key): InspectShow) -> Outcome<InspectedShow> {
        let show = self.store.read(|db| find(db, &key))?;
        self.measure(&show).await?;
        let (Show { number, key, .. }, states) = (show, self.pool.states());
        let daemon = self.daemons(|show| show == number).await?.pop();
        let mut renders = self.renders_under_way().await.unwrap_or_default();
        renders.retain(|render| render.show == key);
        let folder = key.folder(&self.site.data);
        let query = move |db: &Connection| {
            let (show, people) = (by_number(db, number, &states)?, members(db, number)?);
            Ok(InspectedShow { show, folder, people, daemon, renders, activity: activity::of_show(db, number, &key)? })
        };
        self.survey.ask(query).await
    }
}
