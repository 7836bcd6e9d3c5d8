//! A session's people: who is invited, and who came.

use std::sync::Arc;

use jiff::SignedDuration;
use rusqlite::params;
use rw_store::{Queries, Word};
use rw_tools::desk::booking::Status;
use rw_tools::desk::session::{Arrival, Invitation, OneParticipant, OneSession};
use rw_tools::desk::studio::OneStudio;
use rw_wire::auth::Identify;
use rw_wire::booking::FetchLines;
use rw_wire::{Email, Handle, Outcome};
use serde::Serialize;

use super::{Answer, DONE, Done};
use crate::booking::{Booking, Participant, Witness};
use crate::calendar::LONGEST_SESSION;
use crate::call::{Call, Happening, Visit};
use crate::input::{self, invalid, not_found};
use crate::lifecycle::{holds_its_slot, wrong_state};
use crate::owed::Owed;
use crate::permission::{Need, insufficient};
use crate::views::{OwnBooking, Session, StudioBooking};
use crate::{Line, new_id};

const MAX_PARTICIPANTS: usize = 50;
const DOORS_OPEN: SignedDuration = SignedDuration::from_hours(1);

impl Call<'_> {
    /// A booking is a session from when it is booked.
    pub fn at_session(&self, id: &str, need: Need) -> Outcome<(Visit<'_>, Booking)> {
        let (visit, booking) = self.at_booking(id, need)?;
        match holds_its_slot(booking.status) {
            true => Ok((visit, booking)),
            false => Err(wrong_state(format!("That is no session: its status is {}.", Word(booking.status).text()))),
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Seen {
    Staff(StudioBooking),
    Customer(OwnBooking),
    Participant(Session),
}

pub fn get(call: &Call, OneSession { session_id }: OneSession) -> Answer<Seen> {
    let (visit, booking) = call.at_session(&session_id, Need::Participant)?;
    Ok(match visit.standing.is_customer {
        _ if visit.is_staff() => Seen::Staff(StudioBooking::of(&visit.studio, &booking)),
        true => Seen::Customer(OwnBooking::of(&visit.studio, &booking)),
        false => Seen::Participant(Session::of(&visit.studio, &booking)),
    })
}

/// For the door.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Expected {
    participant_id: String,
    name: String,
    attended: bool,
    checked_in_at: Option<String>,
    checked_in_by: Option<Witness>,
}

/// For the other participants.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Colleague {
    #[serde(flatten)]
    person: Expected,
    role: Option<String>,
    characters: Vec<String>,
    is_you: bool,
}

/// For the customer and staff.
#[derive(Serialize)]
pub struct Reachable {
    #[serde(flatten)]
    colleague: Colleague,
    email: Email,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Participants {
    WithAddresses { participants: Vec<Reachable> },
    Named { participants: Vec<Colleague> },
}

impl Visit<'_> {
    fn expected(&self, person: &Participant) -> Expected {
        Expected {
            participant_id: person.id.clone(),
            name: person.name.clone(),
            attended: person.checked_in_at.is_some(),
            checked_in_at: person.checked_in_at.map(|time| self.studio.moment(time)),
            checked_in_by: person.witness,
        }
    }

    fn all_expected(&self, booking: &Booking) -> Outcome<Vec<Expected>> {
        Ok(booking.participants(self.call.db)?.iter().map(|person| self.expected(person)).collect())
    }

    fn colleague(&self, person: &Participant) -> Colleague {
        let (role, characters, is_you) =
            (person.role.clone(), person.characters.clone(), person.email == self.call.who.email);
        Colleague { person: self.expected(person), role, characters, is_you }
    }

    fn reachable(&self, person: &Participant) -> Reachable {
        Reachable { colleague: self.colleague(person), email: person.email.clone() }
    }

    fn are_doors_open(&self, booking: &Booking) -> bool {
        (booking.span.start - DOORS_OPEN..booking.span.end).contains(&self.call.now)
    }
}

pub fn participants(call: &Call, OneSession { session_id }: OneSession) -> Answer<Participants> {
    let (visit, booking) = call.at_session(&session_id, Need::Participant)?;
    let people = booking.participants(call.db)?;
    Ok(match visit.is_staff() || visit.standing.is_customer {
        true => {
            Participants::WithAddresses { participants: people.iter().map(|person| visit.reachable(person)).collect() }
        }
        false => Participants::Named { participants: people.iter().map(|person| visit.colleague(person)).collect() },
    })
}

/// Otherwise a studio could cast its own staff, and so read the lines.
fn parts_for(call: &Call, booking: &Booking, asked: &[String], others: &[Participant]) -> Outcome<Vec<String>> {
    if booking.booker != call.who.email {
        return Err(insufficient("Only whoever booked for the show says who plays its characters."));
    }
    let booked = booking.pass.as_ref().map_or(&[][..], |pass| &pass.parts.characters);
    let part = |name: &String| {
        let part = booked.iter().find(|part| part.to_lowercase() == name.trim().to_lowercase());
        let part = part.ok_or_else(|| {
            invalid(format!("{name:.60} is not among this booking's characters: {}.", booked.join(", ")))
        })?;
        match others.iter().find(|other| other.characters.contains(part)) {
            Some(other) => Err(invalid(format!("{} plays {part} already.", other.name))),
            None => Ok(part.clone()),
        }
    };
    asked.iter().map(part).collect::<Outcome<std::collections::BTreeSet<_>>>().map(Vec::from_iter)
}

pub fn invite(call: &Call, Invitation { session_id, email, name, role, characters }: Invitation) -> Answer<Reachable> {
    let (visit, booking) = call.at_session(&session_id, Need::Customer)?;
    let (name, role) = (input::name("name", &name)?, input::optional_name("role", role.as_deref())?);
    let (earlier, others): (Vec<_>, Vec<_>) =
        booking.participants(call.db)?.into_iter().partition(|person| person.email == email);
    let earlier = earlier.first();
    let characters = match &characters[..] {
        [] => earlier.map(|person| person.characters.clone()).unwrap_or_default(),
        asked => parts_for(call, &booking, asked, &others)?,
    };
    if let Some(same) = earlier.filter(|it| (&it.name, &it.role, &it.characters) == (&name, &role, &characters)) {
        return Ok(visit.reachable(same));
    }
    // The name goes into the show's end credits.
    if earlier.is_some_and(|it| it.name != name && !it.characters.is_empty()) && call.who.email != booking.booker {
        return Err(insufficient("Only whoever booked the session can rename one of its cast."));
    }
    if others.len() >= MAX_PARTICIPANTS {
        return Err(invalid(format!("A session has at most {MAX_PARTICIPANTS} participants.")));
    }
    let sql = "INSERT INTO participants (id, booking, email, name, role, characters) VALUES (?, ?, ?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET name = ?4, role = ?5, characters = ?6 RETURNING id";
    let id: String = call.db.value(sql, params![new_id("pt"), booking.id, email, name, role, characters.join("\n")])?;
    visit.note(Happening::Invited, Some(&booking), &name)?;
    visit.tell_invited(&booking, &email, &characters)?;
    if !characters.is_empty() {
        Owed::Show(booking.id.clone()).record(call.db)?;
    }
    Ok(visit.reachable(&booking.participant(call.db, &id)?))
}

pub fn remove(call: &Call, OneParticipant { session_id, participant_id }: OneParticipant) -> Answer<Done> {
    let (visit, mut booking) = call.at_session(&session_id, Need::Customer)?;
    let person = booking.participant(call.db, &participant_id)?;
    if person.checked_in_at.is_some()
        || call.db.any("SELECT 1 FROM contributions WHERE participant = ?", [&person.id])?
    {
        return Err(wrong_state(format!(
            "{} has checked in or has a credit, and so stays on the record.",
            person.name
        )));
    }
    call.db.run("DELETE FROM participants WHERE id = ?", [&person.id])?;
    booking.sequence += 1;
    booking.save(call.db)?;
    visit.note(Happening::Uninvited, Some(&booking), &person.name)?;
    if booking.status == Status::Booked {
        visit.tell_uninvited(&booking, &person.email)?;
    }
    if !person.characters.is_empty() {
        Owed::Show(booking.id).record(call.db)?;
    }
    Ok(DONE)
}

#[derive(Serialize)]
pub struct Door {
    sessions: Vec<Attendance>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Attendance {
    session_id: String,
    room: String,
    start: String,
    end: String,
    participants: Vec<Expected>,
}

impl Visit<'_> {
    fn attendance(&self, booking: &Booking) -> Outcome<Attendance> {
        Ok(Attendance {
            session_id: booking.id.clone(),
            room: self.studio.room(booking.room.as_deref().unwrap_or_default())?.name.clone(),
            start: self.studio.moment(booking.span.start),
            end: self.studio.moment(booking.span.end),
            participants: self.all_expected(booking)?,
        })
    }
}

pub fn at_the_door(call: &Call, OneStudio { studio_id }: OneStudio) -> Answer<Door> {
    let visit = call.at_studio(&studio_id, Need::Door)?;
    let sql = "SELECT * FROM bookings WHERE studio = ? AND status = 'booked' AND starts_at BETWEEN ? AND ? ORDER BY starts_at";
    let near = params![studio_id, (call.now - LONGEST_SESSION).as_second(), (call.now + DOORS_OPEN).as_second()];
    let open = call.db.all(sql, near, Booking::from_row)?.into_iter().filter(|booking| visit.are_doors_open(booking));
    Ok(Door { sessions: open.map(|booking| visit.attendance(&booking)).collect::<Outcome<_>>()? })
}

pub fn attendance(call: &Call, OneSession { session_id }: OneSession) -> Answer<Attendance> {
    let (visit, booking) = call.at_session(&session_id, Need::Door)?;
    if visit.standing.is_its_kiosk && !visit.are_doors_open(&booking) {
        return Err(insufficient("A kiosk sees a session only while it is open for check-in."));
    }
    visit.attendance(&booking)
}

pub fn check_in(call: &Call, Arrival { session_id, participant_id }: Arrival) -> Answer<Expected> {
    let (visit, booking) = call.at_session(&session_id, Need::Door)?;
    let is_meant =
        |person: &Participant| participant_id.as_ref().map_or(person.email == call.who.email, |id| *id == person.id);
    let person = booking.participants(call.db)?.into_iter().find(is_meant).ok_or_else(|| not_found("participant"))?;
    let witness = match visit.standing.is_its_kiosk {
        true => Witness::Kiosk,
        false if visit.is_staff() => Witness::Staff,
        false if person.email == call.who.email => Witness::Themselves,
        false => return Err(insufficient("Only staff and the kiosk check other people in.")),
    };
    if person.checked_in_at.is_none() {
        if !visit.are_doors_open(&booking) {
            return Err(wrong_state("Check-in is open from an hour before the session until its end."));
        }
        let values = params![call.now.as_second(), Word(witness), person.id];
        call.db.run("UPDATE participants SET checked_in_at = ?, witness = ? WHERE id = ?", values)?;
        visit.note(Happening::CheckedIn, Some(&booking), &person.name)?;
    }
    Ok(visit.expected(&booking.participant(call.db, &person.id)?))
}

impl Handle<FetchLines> for Line {
    async fn handle(self: Arc<Self>, FetchLines { caller, session }: FetchLines) -> Outcome<Vec<u8>> {
        let who = self.desk.auth.call(Identify(caller)).await?;
        let (pass, characters) = self.desk.attend(&who, "get_session", |call| {
            let (_, booking) = call.at_session(&session, Need::Participant)?;
            let own = booking
                .participants(call.db)?
                .into_iter()
                .find(|person| person.email == who.email)
                .map(|person| person.characters);
            let own = own.filter(|characters| !characters.is_empty());
            let pass = booking.pass.ok_or_else(|| not_found("script for this session"))?;
            let characters = own.or((booking.booker == who.email).then_some(pass.parts.characters));
            Ok((
                pass.token,
                characters.ok_or_else(|| insufficient("The lines are for their performers, and whoever booked."))?,
            ))
        })?;
        self.desk.lines(pass, characters).await
    }
}
