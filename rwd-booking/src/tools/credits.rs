//! Who performed what: credits that people record, and those that a show's takes give.

use std::sync::Arc;

use jiff::ToSpan;
use jiff::civil::Date;
use rusqlite::params;
use rw_store::{Columns, Queries, Word};
use rw_tools::desk::session::{Credit, OneCredit, Provenance};
use rw_wire::auth::{Caller, FindShow, Identify, Identity, UsePass};
use rw_wire::booking::ExportCredits;
use rw_wire::show::{Errand, ErrandDone, Voicing};
use rw_wire::{Handle, Outcome};
use serde::Serialize;

use super::{Answer, DONE, Done};
use crate::booking::Booking;
use crate::call::{Call, Happening};
use crate::input::{self, Page, contains, invalid, not_found};
use crate::permission::{Need, STAFF};
use crate::{Desk, Line, new_id};

const MAX_CREDITS: u32 = 500;
const YEARS_BACK: i32 = 5;
/// Each wakes a show, so a wide search refreshes only its latest sessions. The rest are as they were last read.
const SHOWS_ASKED: u32 = 8;
const SEARCH: &str = "get_contributions";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Contributions {
    contributions: Vec<Contribution>,
    next_cursor: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Contribution {
    #[serde(skip)]
    starts_at: i64,
    contribution_id: String,
    performer: String,
    role: String,
    work: String,
    character: Option<String>,
    takes: Option<u32>,
    /// Of the takes, those that are in the episode.
    heard: Option<u32>,
    attended: bool,
    session_id: String,
    studio: String,
    date: Date,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Recorded {
    contribution_id: String,
}

pub fn record(call: &Call, Credit { session_id, participant_id, role, work }: Credit) -> Answer<Recorded> {
    let (db, (visit, booking)) = (call.db, call.at_session(&session_id, Need::Customer)?);
    let (person, role, work) =
        (booking.participant(db, &participant_id)?, input::name("role", &role)?, input::name("work", &work)?);
    let same = "SELECT id FROM contributions WHERE participant = ? AND role = ? AND work = ? AND character = ''";
    if let Some(contribution_id) = db.first(same, [&person.id, &role, &work], |row| row.get(0))? {
        return Ok(Recorded { contribution_id });
    }
    if db.value::<u32>("SELECT count(*) FROM contributions WHERE booking = ?", [&booking.id])? >= MAX_CREDITS {
        return Err(invalid(format!("A session has at most {MAX_CREDITS} credits.")));
    }
    let id = new_id("cr");
    db.run(
        "INSERT INTO contributions (id, booking, participant, role, work) VALUES (?, ?, ?, ?, ?)",
        [&id, &booking.id, &person.id, &role, &work],
    )?;
    visit.note(Happening::Credited, Some(&booking), &format!("{}: {role}, {work}", person.name))?;
    Ok(Recorded { contribution_id: id })
}

pub fn remove(call: &Call, OneCredit { session_id, contribution_id }: OneCredit) -> Answer<Done> {
    let (visit, booking) = call.at_session(&session_id, Need::Customer)?;
    let sql =
        "DELETE FROM contributions WHERE id = ? AND booking = ? AND character = '' RETURNING role || ', ' || work";
    let gone: Option<String> = call.db.first(sql, [&contribution_id, &booking.id], |row| row.get(0))?;
    let gone = gone.ok_or_else(|| not_found("credit that was recorded by hand"))?;
    visit.note(Happening::Uncredited, Some(&booking), &gone).map(|()| DONE)
}

/// The sessions that may be searched, as a condition on `bookings` and the value of its `?1`.
fn scope(call: &Call, wanted: &Provenance, show: Option<i64>) -> Outcome<(&'static str, String)> {
    const OWN: &str =
        "(booker = ?1 OR bookings.email = ?1 OR bookings.id IN (SELECT booking FROM participants WHERE email = ?1)
                        OR bookings.studio IN (SELECT studio FROM members WHERE email = ?1 AND level != 'guest'))";
    match (&wanted.session_id, &wanted.studio_id, show) {
        (Some(session), None, None) => {
            call.at_session(session, Need::Participant).map(|_| ("bookings.id = ?1", session.clone()))
        }
        (None, Some(studio), None) => call.at_studio(studio, STAFF).map(|_| ("bookings.studio = ?1", studio.clone())),
        (None, None, Some(show)) => call.at_home().map(|()| ("show = ?1", show.to_string())),
        (None, None, None) => call.at_home().map(|()| (OWN, call.who.email.to_string())),
        _ => Err(invalid("Name a session, a studio or a show, but only one of them.")),
    }
}

fn matching(
    call: &Call,
    wanted: &Provenance,
    show: Option<i64>,
    from: (i64, String),
    count: usize,
) -> Outcome<Vec<Contribution>> {
    let (condition, whose) = scope(call, wanted, show)?;
    let first = wanted.from.unwrap_or(jiff::tz::TimeZone::UTC.to_datetime(call.now).date() - YEARS_BACK.years());
    let first = wanted.session_id.is_none().then_some(Word(input::day(first)?));
    let sql = format!(
        "SELECT contributions.*, participants.name AS performer, checked_in_at, studios.name AS place, day, starts_at
         FROM contributions JOIN bookings ON bookings.id = contributions.booking JOIN participants ON participants.id = participant
         JOIN studios ON studios.id = bookings.studio
         WHERE {condition} AND status IN ('booked', 'completed') AND coalesce(day >= ?2, TRUE)
         AND (?3 IS NULL OR episode = ?3) AND (starts_at, contributions.id) >= (?4, ?5)
         ORDER BY starts_at, contributions.id"
    );
    let mut query = call.db.prepare_cached(&sql)?;
    let rows = query.query_map(params![whose, first, wanted.episode, from.0, from.1], |row| {
        Ok(Contribution {
            starts_at: row.get("starts_at")?,
            contribution_id: row.get("id")?,
            performer: row.get("performer")?,
            role: row.get("role")?,
            work: row.get("work")?,
            character: Some(row.get::<_, String>("character")?).filter(|name| !name.is_empty()),
            takes: row.get("takes")?,
            heard: row.get("heard")?,
            attended: row.optional_time("checked_in_at")?.is_some(),
            session_id: row.get("booking")?,
            studio: row.get("place")?,
            date: row.word("day")?,
        })
    })?;
    let has = |text: &str, part: &Option<String>| part.as_ref().is_none_or(|part| contains(text, part));
    let fits = |it: &Contribution| {
        has(&it.role, &wanted.role)
            && has(&it.work, &wanted.work)
            && has(it.character.as_deref().unwrap_or_default(), &wanted.character)
    };
    Ok(rows.filter(|row| row.as_ref().map_or(true, fits)).take(count).collect::<rusqlite::Result<_>>()?)
}

pub fn search(call: &Call, wanted: Provenance, show: Option<i64>) -> Answer<Contributions> {
    let page = Page::of(&wanted.paging)?;
    let mut contributions =
        matching(call, &wanted, show, page.from.clone().unwrap_or_default(), page.rows_needed() as usize)?;
    Ok(Contributions {
        next_cursor: page.cut(&mut contributions, |it| (it.starts_at, it.contribution_id.clone())),
        contributions,
    })
}

impl Desk {
    /// Asks the shows what has been recorded for the sessions in question. Returns the number of the show that is named.
    pub(super) async fn refresh_credits(
        &self,
        caller: Caller,
        who: &Identity,
        wanted: &Provenance,
    ) -> Outcome<Option<i64>> {
        let show = match wanted.show.clone() {
            Some(show) => Some(self.auth.call(FindShow(caller, show)).await?),
            None => None,
        };
        let sessions = self.attend(who, SEARCH, |call| {
            let (condition, whose) = scope(call, wanted, show)?;
            let sql = format!(
                "SELECT * FROM bookings WHERE {condition} AND show IS NOT NULL AND status IN ('booked', 'completed')
                 AND (?2 IS NULL OR episode = ?2) ORDER BY starts_at DESC LIMIT ?3"
            );
            Ok(call.db.all(
                &sql,
                params![whose, wanted.episode, if show.is_some() { 100 } else { SHOWS_ASKED }],
                Booking::from_row,
            )?)
        })?;
        for booking in &sessions {
            let Some(pass) = &booking.pass else { continue };
            // A show that has gone, or does not answer, leaves its credits as they were.
            let asked =
                self.auth.call(UsePass(pass.token.clone(), Errand::ReadCredits { booking: booking.id.clone() })).await;
            if let Ok(ErrandDone::Credits(voicings)) = asked {
                self.store.transact(|db| keep_voicings(db, booking, &pass.episode_title, &voicings))?;
            }
        }
        Ok(show)
    }
}

/// A show is not believed about anyone but the people who were booked to play the part.
fn keep_voicings(
    db: &rusqlite::Connection,
    booking: &Booking,
    episode: &str,
    voicings: &[Voicing],
) -> rusqlite::Result<()> {
    db.run("DELETE FROM contributions WHERE booking = ? AND character != ''", [&booking.id])?;
    for person in booking.participants(db)? {
        for (number, part) in person.characters.iter().enumerate() {
            let theirs = voicings.iter().filter(|it| it.character == *part && it.participant == person.id);
            for Voicing { takes, heard, .. } in theirs.take(1) {
                let values =
                    params![format!("{}_{number}", person.id), booking.id, person.id, episode, part, takes, heard];
                db.run("INSERT INTO contributions VALUES (?, ?, ?, 'voice', ?, ?, ?, ?)", values)?;
            }
        }
    }
    Ok(())
}

impl Handle<ExportCredits> for Line {
    async fn handle(self: Arc<Self>, ExportCredits { caller, session }: ExportCredits) -> Outcome<Vec<[String; 8]>> {
        let (desk, who) = (&self.desk, self.desk.auth.call(Identify(caller.clone())).await?);
        desk.attend(&who, SEARCH, |call| call.at_session(&session, Need::Customer).map(drop))?;
        let wanted = Provenance { session_id: Some(session), ..Provenance::default() };
        desk.refresh_credits(caller, &who, &wanted).await?;
        let credits =
            desk.attend(&who, SEARCH, |call| matching(call, &wanted, None, Default::default(), usize::MAX))?;
        desk.settle().await;
        let row = |it: Contribution| {
            let (takes, attended) = (it.takes.map(|takes| takes.to_string()), if it.attended { "yes" } else { "no" });
            [
                it.date.to_string(),
                it.studio,
                it.work,
                it.role,
                it.character.unwrap_or_default(),
                it.performer,
                takes.unwrap_or_default(),
                attended.into(),
            ]
        };
        let headings =
            ["date", "studio", "work", "role", "character", "performer", "takes", "checked in"].map(String::from);
        Ok([headings].into_iter().chain(credits.into_iter().map(row)).collect())
    }
}
