//! The booking desk's tools. `rwd-booking` runs them, for MCP and for Studio's pages alike.

pub mod booking;
pub mod session;
pub mod studio;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;

use self::booking::*;
use self::session::*;
use self::studio::*;
use crate::{Card, Effect, Fields};

#[derive(Deserialize, JsonSchema)]
pub struct Nothing {}

fn schema_of<T: JsonSchema>() -> Fields {
    let settings = SchemaSettings::draft2020_12().with(|it| (it.inline_subschemas, it.meta_schema) = (true, None));
    let mut schema = std::mem::take(settings.into_generator().into_root_schema_for::<T>().ensure_object());
    schema.retain(|name, _| name != "title" && name != "description");
    schema.entry("properties").or_insert(Fields::new().into());
    schema
}

macro_rules! desk {
    ($($name:literal $title:literal $effect:ident($input:ty): $description:literal;)+) => {
        pub const NAMES: &[&str] = &[$($name),+];

        pub fn card(name: &str) -> Option<Card> {
            match name {
                $($name => Some(Card { name: $name, title: $title, description: $description, effect: Effect::$effect, input: schema_of::<$input>() }),)+
                _ => None,
            }
        }

        pub fn effect(name: &str) -> Option<Effect> {
            match name {
                $($name => Some(Effect::$effect),)+
                _ => None,
            }
        }
    };
}

desk! {
    "find_studio" "Find a studio" Reads(Search):
        "Searches the recording studios by name, and gives each one's id and time zone. To book: check_availability, then request_booking.";
    "list_all_studios" "List all studios" Reads(Paging): "The public directory of recording studios.";
    "list_my_orgs" "List my studios and artists" Reads(Nothing):
        "The studios where the person is a guest, staff or an owner, the artists they belong to, and where they may book without approval.";
    "check_availability" "Check availability" Reads(Day):
        "The slots of one day's opening hours, which may run past midnight. Slots that touch can be booked together. \
         Members also get rooms and hourly rates, and staff the day's bookings. Money is in minor units: 4000 USD is $40.";
    "request_booking" "Ask for a booking" Adds(Inquiry):
        "Asks a studio for a time. It holds no slot until the studio approves it or its quote is accepted. Asking again in the \
         same words returns the same booking. For a show's voices, name the show, the episode and the characters.";
    "create_booking" "Book a room" Adds(Order):
        "For a studio's members. It is booked at once for staff and for someone with a share; otherwise it is a request.";
    "list_my_bookings" "List my bookings" Reads(Period): "The bookings that the person made or is the contact for, with any quotes.";
    "accept_quote" "Accept a quote" Changes(Acceptance): "Accepts the studio's quote, which books the slot if it is still free.";
    "decline_booking" "Decline a request or a quote" Changes(Ending): "Staff turn a request down, or its customer turns a quote down.";
    "cancel_booking" "Cancel a booking" Changes(Ending): "Withdraws a request, or calls a session off and frees its slot.";
    "reschedule_booking" "Move a booking" Changes(Move):
        "Moves a booking. For staff and someone with a share it stays booked. For others it gives up its slot and is a request again.";
    "get_summary_feed" "Read a studio's feed" Reads(Feed):
        "For staff: how many requests and quotes are waiting, today's sessions, and what has happened lately, newest first.";
    "list_studio_bookings" "List a studio's bookings" Reads(Diary):
        "For staff: bookings in order of time, with their contacts. Those that need approval have the status setup.";
    "send_quote" "Send a quote" Changes(Quote): "For staff: offers the customer a room, a time and a price. It holds no slot.";
    "approve_booking" "Approve a booking" Changes(Move):
        "For staff: books a request, with or without a quote, if its slot is free. One that named no time takes the day's first free slot.";
    "complete_booking" "Complete a session" Changes(OneBooking): "For staff: marks a session as done. A day after its end, it is anyway.";
    "list_my_sessions" "List my sessions" Reads(Period): "The booked and completed sessions that the person takes part in.";
    "get_session" "Read a session" Reads(OneSession): "One session's time, place and purpose, for its participants and the studio's staff.";
    "list_participants" "List participants" Reads(OneSession): "Who takes part in a session, with their roles and characters.";
    "invite_participant" "Invite a participant" Changes(Invitation):
        "Adds someone to a session, or changes their part, and mails them a calendar invitation. A performer is also sent their lines.";
    "remove_participant" "Remove a participant" Changes(OneParticipant): "Takes someone who has no credit off a session.";
    "list_check_ins" "List today's check-ins" Reads(OneStudio): "For staff and the kiosk: the sessions open for check-in, and who is expected.";
    "check_in" "Check in" Changes(Arrival): "Notes that someone has arrived, from an hour before a session until its end.";
    "verify_attendance" "Verify attendance" Reads(OneSession): "Who checked in to a session, when, and on whose word.";
    "record_contribution" "Record a contribution" Adds(Credit): "Credits a participant with a role on a work, such as guitar on a track.";
    "remove_contribution" "Remove a contribution" Changes(OneCredit): "Takes back a credit that was recorded by mistake.";
    "get_contributions" "Ask who performed what" Reads(Provenance):
        "Answers 'who played guitar on this track?' (role, work) and 'who voiced Otto in this episode?' (show, episode, character). \
         It searches the person's own sessions and the studios where they are staff, or else the one session, studio or show named.";
    "get_studio" "Read a studio's settings" Reads(OneStudio): "For staff: its hours, rooms, closures, members, artists and shares.";
    "update_studio" "Change a studio" Changes(Settings): "For its owner: its name, hours and rules. What is left out stays. Booked sessions stay too.";
    "save_room" "Add or change a room" Changes(RoomChange): "For its owner: adds a room, or renames, reprices or retires one.";
    "add_closure" "Close for some days" Adds(NewClosure): "For staff: closes the studio, or one room, for whole days in its own time zone.";
    "remove_closure" "Remove a closure" Changes(OneClosure): "For staff: opens again the days that a closure shut.";
    "set_member" "Add, change or remove a member" Changes(Membership): "For its owner: makes someone a guest, staff or an owner, or removes them.";
    "save_artist" "Add or change an artist" Changes(ArtistChange): "For its owner: a band or an act. Its members are guests of the studio.";
    "grant_share" "Grant a share" Adds(NewShare): "For its owner: lets a person, or an artist's members, book without approval.";
    "revoke_share" "Revoke a share" Changes(OneShare): "For its owner: ends a share. What was booked with it stays.";
}

/// `get_studio` and all that follow it in the table. They are listed only for people who run a studio.
pub fn is_for_running_a_studio(name: &str) -> bool {
    NAMES.iter().skip_while(|name| **name != "get_studio").any(|other| *other == name)
}
