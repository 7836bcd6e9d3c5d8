//! Every tool of the desk, which [`rw_tools::desk`] describes. MCP and Studio's pages both arrive here.

mod availability;
mod changing;
mod credits;
pub mod directory;
mod lists;
mod making;
mod people;
pub mod running;
mod sessions;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use jiff::Timestamp;
use rw_store::Queries;
use rw_tools::desk::booking::Purpose;
use rw_tools::desk::session::{OneParticipant, Provenance};
use rw_tools::{Fields, desk, mcp};
use rw_wire::auth::{Caller, Identify, Identity, Pass};
use rw_wire::booking::{OfferTools, UseDesk};
use rw_wire::{Handle, Outcome};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::call::Call;
use crate::input::{invalid, not_found};
use crate::{Desk, Line};

type Answer<T> = Outcome<T>;

/// The answer of a tool that has nothing to tell.
#[derive(Serialize)]
pub struct Done {
    ok: bool,
}

const DONE: Done = Done { ok: true };

/// What a tool needs of a show. It is fetched beforehand, since a transaction cannot wait for it.
#[derive(Default)]
pub struct FromShow {
    pass: Option<Pass>,
    number: Option<i64>,
}

fn read<T: DeserializeOwned>(input: &Fields) -> Outcome<T> {
    mcp::read(input.clone()).map_err(|refusal| invalid(refusal.message))
}

fn write(answer: impl Serialize) -> Outcome<Value> {
    let mut answer = serde_json::to_value(answer)?;
    mcp::drop_nulls(&mut answer);
    Ok(answer)
}

macro_rules! tools {
    ($($name:literal $(with $show:ident)? => $tool:path,)+) => {
        fn dispatch(call: &Call, input: &Fields, from_show: FromShow) -> Outcome<Value> {
            match call.tool {
                $($name => write($tool(call, read(input)? $(, from_show.$show)?)?),)+
                _ => Err(not_found("tool")),
            }
        }
    };
}

tools! {
    "find_studio" => directory::find,
    "list_all_studios" => directory::all,
    "list_my_orgs" => directory::mine,
    "check_availability" => availability::check,
    "request_booking" with pass => making::request,
    "create_booking" with pass => making::create,
    "send_quote" => changing::quote,
    "approve_booking" => changing::approve,
    "accept_quote" => changing::accept,
    "decline_booking" => changing::decline,
    "cancel_booking" => changing::cancel,
    "reschedule_booking" => changing::reschedule,
    "complete_booking" => changing::complete,
    "list_my_bookings" => lists::my_bookings,
    "list_my_sessions" => lists::my_sessions,
    "list_studio_bookings" => lists::studio_bookings,
    "get_summary_feed" => lists::feed,
    "get_session" => sessions::get,
    "list_participants" => sessions::participants,
    "invite_participant" => sessions::invite,
    "remove_participant" => sessions::remove,
    "list_check_ins" => sessions::at_the_door,
    "check_in" => sessions::check_in,
    "verify_attendance" => sessions::attendance,
    "record_contribution" => credits::record,
    "remove_contribution" => credits::remove,
    "get_contributions" with number => credits::search,
    "get_studio" => running::get,
    "update_studio" => running::update,
    "save_room" => running::save_room,
    "add_closure" => running::add_closure,
    "remove_closure" => running::remove_closure,
    "set_member" => people::set_member,
    "save_artist" => people::save_artist,
    "grant_share" => people::grant_share,
    "revoke_share" => people::revoke_share,
}

impl Desk {
    fn attend<T>(&self, who: &Identity, tool: &str, work: impl FnOnce(&Call) -> Outcome<T>) -> Outcome<T> {
        let effect = desk::effect(tool).ok_or_else(|| not_found("tool"))?;
        self.store.transact(|db| work(&Call { db, who, tool, effect, now: Timestamp::now() }))
    }

    /// What cannot be told now is told by the next sweep.
    pub async fn settle(&self) {
        if self.store.read(|db| db.any("SELECT 1 FROM owed", [])) != Ok(false) {
            let _ = self.tell_auth().await;
            self.mail_owed.notify_one();
        }
    }

    async fn ask_show(&self, caller: Caller, who: &Identity, tool: &str, input: &Fields) -> Outcome<FromShow> {
        Ok(match tool {
            "request_booking" | "create_booking" => {
                FromShow { pass: self.pass_for(caller, read::<Purpose>(input)?).await?, number: None }
            }
            "get_contributions" => {
                FromShow { pass: None, number: self.refresh_credits(caller, who, &read(input)?).await? }
            }
            // Whoever has recorded a take stays on the record.
            "remove_participant" => {
                let session_id = Some(read::<OneParticipant>(input)?.session_id);
                self.refresh_credits(caller, who, &Provenance { session_id, ..Provenance::default() }).await?;
                FromShow::default()
            }
            _ => FromShow::default(),
        })
    }
}

/// A misspelt `start` would otherwise book the wrong time.
fn ensure_known(tool: &str, input: &Fields) -> Outcome<()> {
    let card = desk::card(tool).ok_or_else(|| not_found("tool"))?;
    let known =
        card.input["properties"].as_object().into_iter().flat_map(Fields::keys).map(String::as_str).collect::<Vec<_>>();
    let is_alias = |name: &str| {
        [("bookingId", "sessionId"), ("query", "name")].iter().any(|(alias, of)| *alias == name && known.contains(of))
    };
    match input.keys().find(|name| !known.contains(&name.as_str()) && !is_alias(name)) {
        Some(name) => Err(invalid(format!("{tool} takes no {name:.40}. It takes: {}.", known.join(", ")))),
        None => Ok(()),
    }
}

impl Handle<UseDesk> for Line {
    async fn handle(self: Arc<Self>, UseDesk { caller, tool, input }: UseDesk) -> Outcome<String> {
        let (desk, input) = (&self.desk, serde_json::from_str(&input)?);
        let who = desk.auth.call(Identify(caller.clone())).await?;
        ensure_known(&tool, &input)?;
        let from_show = desk.ask_show(caller, &who, &tool, &input).await?;
        let answer = desk.attend(&who, &tool, |call| dispatch(call, &input, from_show))?;
        desk.settle().await;
        Ok(answer.to_string())
    }
}

impl Handle<OfferTools> for Line {
    async fn handle(self: Arc<Self>, OfferTools(caller): OfferTools) -> Outcome<Vec<String>> {
        let store = &self.desk.store;
        if !store.read(|db| db.any("SELECT 1 FROM studios WHERE NOT closed", []))? {
            return Ok(Vec::new());
        }
        let email = self.desk.auth.call(Identify(caller)).await?.email;
        let sql = "SELECT 1 FROM members WHERE email = ?1 AND level != 'guest'
                   UNION ALL SELECT 1 FROM user_types WHERE email = ?1 AND kind = 'global-admin'";
        let runs_one = store.read(|db| db.any(sql, [email]))?;
        Ok(desk::NAMES
            .iter()
            .filter(|name| runs_one || !desk::is_for_running_a_studio(name))
            .map(ToString::to_string)
            .collect())
    }
}
