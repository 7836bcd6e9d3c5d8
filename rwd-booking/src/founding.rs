//! What the service's owners do, in the console or with `rwctl`: add and close studios, and give user types.

use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::{Connection, params};
use rw_store::{Columns, Queries, Word};
use rw_tools::desk::studio::{Opening, Weekday};
use rw_wire::auth::{Authority, Caller, Identify, NoteAtDesk, Ordered};
use rw_wire::booking::*;
use rw_wire::unit::Site;
use rw_wire::{Email, Handle, Language, Outcome, Peer, Refusal, Request};

use crate::input::{self, invalid};
use crate::lifecycle::wrong_state;
use crate::mails::Notice;
use crate::owed::Owed;
use crate::studio::{Studio, time_zone};
use crate::tools::running::{add_room, vet_hours};
use crate::{Line, money, new_id};

/// Says what to put in the audit log: an action, a target and a detail.
type Audit<'a> = &'a dyn Fn(&str, &str, &str) -> Outcome<()>;

pub trait Order: Request {
    fn obey(self, db: &Connection, audit: Audit) -> Outcome<Self::Reply>;
}

impl<R: Order> Handle<Ordered<R>> for Line {
    async fn handle(self: Arc<Self>, Ordered { authority, request }: Ordered<R>) -> Outcome<R::Reply> {
        let (who, remark) = match authority {
            Authority::Shell { .. } if self.caller != Peer::Operator => {
                return Err(Refusal::wrong_caller(self.caller, "the operator's authority"));
            }
            Authority::Shell { by } => {
                (None, format!(" (from the command line{})", by.map(|by| format!(", by {by}")).unwrap_or_default()))
            }
            Authority::Console(credential) => match self.desk.auth.call(Identify(Caller::Person(credential))).await? {
                who if who.may_use_console => (Some(who), String::new()),
                _ => return Err(Refusal::not_found("There is nothing at this address.")),
            },
        };
        let reply = self.desk.store.transact(|db| {
            request.obey(db, &|action, target, detail| {
                let (actor, ip) = who.as_ref().map(|who| (who.id.clone(), who.ip)).unzip();
                Owed::Audit(NoteAtDesk {
                    actor,
                    action: action.into(),
                    target: target.into(),
                    detail: format!("{detail}{remark}"),
                    ip,
                })
                .record(db)
            })
        })?;
        self.desk.settle().await;
        Ok(reply)
    }
}

fn make_owner(db: &Connection, studio: &str, email: &Email) -> Outcome<()> {
    Ok(db.run(
        "INSERT INTO members VALUES (?, ?, 'owner') ON CONFLICT DO UPDATE SET level = 'owner'",
        params![studio, email],
    )?)
}

fn tell_owner(db: &Connection, studio: &str, email: &Email) -> Outcome<()> {
    Notice::new(db, "member-owner", email, &Studio::load(db, studio)?, "", Language::default())?.send(db)
}

pub fn found(db: &Connection, studio: &AddStudio) -> Outcome<(String, Email)> {
    let (id, name, currency) =
        (new_id("st"), input::name("The name", &studio.name)?, money::currency(&studio.currency)?);
    let owner: Email = studio.owner.parse().map_err(|_| invalid("The owner must be an email address."))?;
    let (opens, closes) =
        studio.hours.split_once(['-', '–']).ok_or_else(|| invalid("The hours must be like 09:00-18:00."))?;
    let hours = vet_hours(vec![Opening { days: Weekday::ALL.into(), opens: opens.into(), closes: closes.into() }])?;
    if db.any("SELECT 1 FROM studios WHERE name = ? COLLATE NOCASE AND NOT closed", [&name])? {
        return Err(invalid(format!("There is a studio called {name} already.")));
    }
    let (zone, rate) = (time_zone(&studio.time_zone)?, money::minor_units(&studio.rate, &currency)?);
    let values = params![id, name, zone.iana_name(), currency, serde_json::to_string(&hours)?];
    db.run("INSERT INTO studios (id, name, zone, currency, hours) VALUES (?, ?, ?, ?, ?)", values)?;
    studio.rooms.iter().try_for_each(|room| add_room(db, &Studio::load(db, &id)?, room, rate))?;
    make_owner(db, &id, &owner).map(|()| (id, owner))
}

impl Order for AddStudio {
    fn obey(self, db: &Connection, audit: Audit) -> Outcome<AddedStudio> {
        let (id, owner) = found(db, &self)?;
        tell_owner(db, &id, &owner)?;
        audit("studio_added", &id, &format!("{}, for {owner}", self.name)).map(|()| AddedStudio { id })
    }
}

impl Order for ListStudios {
    fn obey(self, db: &Connection, _: Audit) -> Outcome<Studios> {
        let sql =
            "SELECT id, name, zone, example, (SELECT count(*) FROM rooms WHERE studio = studios.id AND NOT retired)
                   FROM studios WHERE NOT closed ORDER BY name";
        let studios = db.all(sql, [], |row| {
            let id: String = row.get(0)?;
            let owners =
                db.all("SELECT email FROM members WHERE studio = ? AND level = 'owner'", [&id], |row| row.get(0))?;
            Ok(KeptStudio {
                id,
                name: row.get(1)?,
                time_zone: row.get(2)?,
                example: row.get(3)?,
                rooms: row.get(4)?,
                owners,
            })
        })?;
        let user_types = db.all("SELECT * FROM user_types ORDER BY email", [], |row| {
            Ok(SetUserType { email: row.get("email")?, user_type: row.word("kind")?, studio: row.get("studio")? })
        })?;
        Ok(Studios { studios, user_types })
    }
}

impl Order for AddStudioOwner {
    fn obey(self, db: &Connection, audit: Audit) -> Outcome<()> {
        tell_owner(db, &self.studio, &self.email)?;
        make_owner(db, &self.studio, &self.email)?;
        audit("owner_added", &self.studio, self.email.as_str())
    }
}

impl Order for CloseStudio {
    fn obey(self, db: &Connection, audit: Audit) -> Outcome<()> {
        let Studio { id, name, .. } = Studio::load(db, &self.0)?;
        let sql = "SELECT 1 FROM bookings WHERE studio = ? AND status = 'booked' AND ends_at > ?";
        if db.any(sql, params![id, Timestamp::now().as_second()])? {
            return Err(wrong_state(
                "It has sessions to come. Its staff must cancel those first, so that people are told.",
            ));
        }
        db.run("UPDATE studios SET closed = 1 WHERE id = ?", [&id])?;
        audit("studio_closed", &id, &name)
    }
}

impl Order for SetUserType {
    fn obey(self, db: &Connection, audit: Audit) -> Outcome<()> {
        let SetUserType { email, user_type, studio } = self;
        let studio = match user_type {
            UserType::Kiosk => Some(Studio::load(db, &studio.ok_or_else(|| invalid("A kiosk needs its studio."))?)?.id),
            _ => None,
        };
        db.run("DELETE FROM user_types WHERE email = ?", [&email])?;
        if user_type != UserType::Ordinary {
            db.run("INSERT INTO user_types VALUES (?, ?, ?)", params![email, Word(user_type), studio])?;
        }
        audit("user_type", email.as_str(), &Word(user_type).text())
    }
}

/// For `--dev`, once.
pub fn seed_examples(db: &Connection) -> Outcome<()> {
    if db.any("SELECT 1 FROM studios WHERE example", [])? {
        return Ok(());
    }
    let examples = [
        (
            "Harbour Lane (example)",
            "Voices and podcasts, by day.",
            "Europe/London",
            ["Voice booth", "Live room"],
            "09:00-18:00",
            "40",
            "GBP",
        ),
        (
            "Night Owl (example)",
            "Bands, from evening until late.",
            "America/Chicago",
            ["Studio A", "Studio B"],
            "18:00-04:00",
            "65",
            "USD",
        ),
    ];
    for (name, about, zone, rooms, hours, rate, currency) in examples {
        let [name, owner, time_zone, hours, rate, currency] =
            [name, Site::DEV_OWNER, zone, hours, rate, currency].map(String::from);
        let (id, _) = found(
            db,
            &AddStudio { name, owner, time_zone, rooms: rooms.map(String::from).into(), hours, rate, currency },
        )?;
        db.run("UPDATE studios SET example = 1, about = ? WHERE id = ?", [about, &id])?;
    }
    Ok(())
}
