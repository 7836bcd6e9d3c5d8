//! The show's people, and which of them are here.

use rw_wire::UserId;
use rw_wire::auth::{ListMembers, Member};
use rw_wire::show::Role;
use serde::Serialize;

use super::Context;
use crate::failure::{Answer, Failure};
use crate::house::{Place, Present};
use crate::jsonrpc::Nothing;

const MAX_PLACE_BYTES: usize = 200;

#[derive(Serialize)]
pub struct People<P> {
    pub people: Vec<P>,
}

#[derive(Serialize)]
pub struct Listed {
    id: UserId,
    name: String,
    role: Role,
}

pub async fn members(Context { daemon, .. }: &Context, _: Nothing) -> Answer<People<Listed>> {
    let members = daemon.auth.call(ListMembers).await?.into_iter();
    Ok(People { people: members.map(|Member { id, name, role, .. }| Listed { id, name, role }).collect() })
}

pub async fn present(Context { daemon, .. }: &Context, _: Nothing) -> Answer<People<Present>> {
    Ok(People { people: daemon.house.people.borrow().clone() })
}

pub async fn move_to(Context { daemon, seat, .. }: &Context, place: Place) -> Answer<Nothing> {
    let fields = [("section", Some(&place.section)), ("target", place.target.as_ref())];
    if let Some((field, _)) = fields.iter().find(|(_, text)| text.is_some_and(|text| text.len() > MAX_PLACE_BYTES)) {
        return Err(Failure::in_field(
            "bad_params",
            field,
            format!("The {field} is over the limit of {MAX_PLACE_BYTES} bytes."),
        ));
    }
    daemon.house.move_to(*seat, place);
    Ok(Nothing {})
}
