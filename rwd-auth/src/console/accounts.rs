//! Finding accounts, and all that is known of one.

use std::sync::Arc;

use rusqlite::{Connection, Row, params};
use rw_store::{Columns, Queries, Word};
use rw_wire::auth::*;
use rw_wire::keys::{ListSpenders, ReadKeyring, Spender, Vendor};
use rw_wire::quota::Quota;
use rw_wire::{Handle, Outcome, Refusal, RefusalKind, Usd};

use super::{GLANCE, activity, containing, direction, limit, shows};
use crate::accounts::sessions;
use crate::accounts::users::{self, Owners, Status, StoredUser};
use crate::gate::Warden;
use crate::service::quotas::own_quotas;
use crate::sharing::members;
use crate::shows::table;

pub fn no_account(who: impl std::fmt::Display) -> Refusal {
    RefusalKind::Missing.because("no_account", format!("{who} has no account."))
}

pub fn find(db: &Connection, who: &Who) -> Outcome<StoredUser> {
    let (found, name) = match who {
        Who::Id(id) => (users::by_id(db, id)?, id.as_str()),
        Who::Address(email) => (users::by_email(db, email)?, email.as_str()),
    };
    found.filter(|user| user.status != Status::Deleting).ok_or_else(|| no_account(name))
}

fn account(row: &Row, owners: &Owners, spenders: &[Spender]) -> rusqlite::Result<Account> {
    let user = StoredUser::from_row(row)?;
    let (status, free) = (user.status, user.free);
    let User { id, email, name, role, owner, .. } = owners.describe(user);
    let spender = spenders.iter().find(|spender| spender.person == id);
    Ok(Account {
        claude_connected: spender.is_some_and(|spender| spender.connected),
        claude_spent: spender.map(|spender| spender.spent).unwrap_or_default(),
        claude_cap: row.get::<_, Option<i64>>("claude_cap")?.map(Usd),
        id,
        email,
        name,
        role,
        owner,
        status,
        free,
        created_at: row.time("created_at")?,
        last_sign_in_at: row.optional_time("last_sign_in_at")?,
        last_active_at: row.optional_time("last_active_at")?,
        shows: row.get("show_count")?,
        bytes: row.bytes("show_bytes")?,
        guests: row.get("guest_count")?,
        guest_in: row.get("guest_in_count")?,
    })
}

fn by_row(db: &Connection, row: i64, owners: &Owners, spenders: &[Spender]) -> rusqlite::Result<Account> {
    let sql = format!("SELECT {}, * FROM users WHERE rowid = ?", users::COLUMNS);
    db.prepare_cached(&sql)?.query_row([row], |row| account(row, owners, spenders))
}

impl Handle<ListUsers> for Warden {
    async fn handle(self: Arc<Self>, wanted: ListUsers) -> Outcome<Listed<Account>> {
        let column = match wanted.order {
            UserOrder::Email => "email",
            UserOrder::Role => "admin",
            UserOrder::Status => "status",
            UserOrder::Created => "created_at",
            UserOrder::SignedIn => "last_sign_in_at",
            UserOrder::Active => "last_active_at",
            UserOrder::Shows => "show_count",
            UserOrder::Storage => "show_bytes",
            UserOrder::Sharing => "guest_count + guest_in_count",
            UserOrder::Claude => "(SELECT rank FROM spenders WHERE person = users.id)",
        };
        let spenders = self.keys.call_within(GLANCE, ListSpenders).await.unwrap_or_default();
        let found = "FROM users WHERE status = coalesce(?1, status) AND status != 'deleting'
                     AND (?2 = '**' OR email GLOB ?2 OR name GLOB ?2)";
        let (way, window, auth) = (direction(wanted.descending), limit(wanted.window), Arc::clone(&self));
        let query = move |db: &Connection| {
            let values = params![wanted.status.map(Word), containing(&wanted.search)];
            // Only the numbers are sorted; the rows themselves are read for one page.
            let sql = format!(
                "WITH spenders AS MATERIALIZED (SELECT key AS rank, value AS person FROM json_each(?3))
                 SELECT rowid {found} ORDER BY {column} {way}, rowid {way} {window}"
            );
            let ranked = format!("{:?}", spenders.iter().map(|spender| spender.person.as_str()).collect::<Vec<_>>());
            let with_ranks = [values, params![ranked]].concat();
            let rows = db.all(&sql, &*with_ranks, |row| by_row(db, row.get(0)?, &auth.owners, &spenders))?;
            Ok(Listed { rows, total: db.value(&format!("SELECT count(*) {found}"), values)? })
        };
        self.measure_changed().await?;
        self.survey.ask(query).await
    }
}

impl Handle<ReadUser> for Warden {
    async fn handle(self: Arc<Self>, ReadUser(who): ReadUser) -> Outcome<Dossier> {
        let user = self.store.read(|db| find(db, &who))?;
        let used = tokio::time::timeout(GLANCE, self.use_of(&user.id)).await.ok().and_then(Result::ok);
        let (owned, shared) =
            self.store.read(|db| Outcome::Ok((table::owned_by(db, &user.id)?, table::shared_with(db, &user.id)?)))?;
        let daemons = self.daemons(|show| owned.iter().chain(&shared).any(|theirs| theirs.number == show)).await?;
        let (id, email) = (user.id.clone(), user.email.clone());
        let activity = self.survey.ask(move |db| activity::of_account(db, &id, &email)).await?;
        let (states, keyring) =
            (self.pool.states(), self.keys.call_within(GLANCE, ReadKeyring(user.id.clone())).await.ok());
        let spender = keyring.as_ref().map(|ring| Spender {
            person: user.id.clone(),
            connected: ring.anthropic.is_some(),
            spent: ring.spent,
        });
        let keys = keyring.into_iter().flat_map(|ring| Vendor::ALL.into_iter().zip([ring.anthropic, ring.eleven_labs]));
        self.store.read(|db| {
            let (own, usual) = (own_quotas(db, &user.id)?, self.usual_quotas(user.free));
            let in_force = |id: Quota| QuotaInForce {
                id,
                label: id.label().into(),
                own: own.get(&id).map(|own| own.map_or("none".into(), |own| own.to_string())).unwrap_or_default(),
                usual: usual.limit(id),
                limit: own.get(&id).copied().unwrap_or(usual.limit(id)),
                used: used
                    .iter()
                    .flatten()
                    .find(|(quota, _)| *quota == id)
                    .map(|(_, used)| (used * 10.0).floor() / 10.0),
            };
            let kept = |show: &table::Show| shows::by_number(db, show.number, &states);
            let owned = owned.iter().map(|show| Ok((kept(show)?, shows::members(db, show.number)?)));
            let shared = shared.iter().filter_map(|show| {
                members::role(db, show.number, &user.id).transpose().map(|role| Ok((kept(show)?, role?)))
            });
            Ok(Dossier {
                account: by_row(
                    db,
                    db.value("SELECT rowid FROM users WHERE id = ?", [&user.id])?,
                    &self.owners,
                    spender.as_slice(),
                )?,
                keys: keys.filter_map(|(vendor, key)| Some((vendor, key?.since))).collect(),
                quotas: Quota::ALL.map(in_force).into(),
                shows: owned.collect::<Outcome<_>>()?,
                shared: shared.collect::<Outcome<_>>()?,
                sessions: sessions::of_user(db, &user.id, self.now)?.into_iter().map(|(_, session)| session).collect(),
                daemons,
                activity,
            })
        })
    }
}
