//! A show's people, invitations, requests for access, and offers of ownership.

use axum::http::StatusCode;
use rw_wire::auth::*;
use rw_wire::{Refusal, ShowName};
use serde::{Deserialize, Serialize};

use super::Answer;
use crate::reply::{Body, DONE, Done, Json, Path, Reply, lenient, status_of};
use crate::visitor::Visitor;

type OfShow = Path<ShowName>;
type InShow = Path<(ShowName, String)>;

/// What these routes take. What is missing is refused by `rwd-auth`, once it knows who is asking.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Fields {
    #[serde(deserialize_with = "lenient")]
    email: Option<Addresses>,
    #[serde(deserialize_with = "lenient")]
    emails: Option<Addresses>,
    #[serde(deserialize_with = "lenient")]
    role: String,
    note: Option<String>,
    #[serde(deserialize_with = "lenient")]
    editors_can_invite: Option<bool>,
    #[serde(deserialize_with = "lenient")]
    to: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Addresses {
    Typed(String),
    Listed(Vec<String>),
}

impl Addresses {
    fn split(self) -> Vec<String> {
        match self {
            Addresses::Typed(text) => text
                .split(|c: char| c == ',' || c == ';' || c.is_whitespace())
                .filter(|part| !part.is_empty())
                .map(Into::into)
                .collect(),
            Addresses::Listed(list) => list,
        }
    }
}

fn done((): ()) -> Answer<Done> {
    Ok(Json(DONE))
}

pub async fn people(visitor: Visitor, Path(show): OfShow) -> Answer<People> {
    Ok(Json(visitor.ask(ListPeople(show)).await?))
}

pub async fn change_role(
    visitor: Visitor,
    Path((show, person)): InShow,
    Body(Fields { role, .. }): Body<Fields>,
) -> Answer<People> {
    Ok(Json(visitor.ask(ChangeRole { show, person, role }).await?))
}

pub async fn remove(visitor: Visitor, Path((show, person)): InShow) -> Answer<People> {
    Ok(Json(visitor.ask(RemovePerson { show, person }).await?))
}

pub async fn change_sharing(
    visitor: Visitor,
    Path(show): OfShow,
    Body(Fields { editors_can_invite, .. }): Body<Fields>,
) -> Answer<People> {
    Ok(Json(visitor.ask(ChangeSharing { show, editors_can_invite }).await?))
}

pub async fn leave(visitor: Visitor, Path(show): OfShow) -> Answer<Done> {
    done(visitor.ask(LeaveShow(show)).await?)
}

pub async fn invitations(visitor: Visitor, Path(show): OfShow) -> Answer<Invitations> {
    Ok(Json(visitor.ask(ListInvitations(show)).await?))
}

#[derive(Serialize)]
pub struct Sent {
    invitations: Vec<Invitation>,
    refused: Vec<NotSent>,
}

#[derive(Serialize)]
struct NotSent {
    email: String,
    status: u16,
    error: String,
    message: String,
}

pub async fn invite(
    visitor: Visitor,
    Path(show): OfShow,
    Body(Fields { email, emails, role, note, .. }): Body<Fields>,
) -> Reply<(StatusCode, Json<Sent>)> {
    let emails = [emails, email].into_iter().flatten().flat_map(Addresses::split).collect();
    let Invited { invitations, refused } =
        visitor.ask(Invite { show, emails, role, note: note.unwrap_or_default() }).await?;
    let refused = refused.into_iter().map(|(email, Refusal { kind, code, message })| NotSent {
        email,
        status: status_of(kind).as_u16(),
        error: code,
        message,
    });
    Ok((StatusCode::CREATED, Json(Sent { invitations, refused: refused.collect() })))
}

pub async fn resend(visitor: Visitor, Path((show, id)): InShow) -> Answer<OneInvitation> {
    Ok(Json(visitor.ask(ResendInvitation { show, id }).await?))
}

pub async fn revoke(visitor: Visitor, Path((show, id)): InShow) -> Answer<Done> {
    done(visitor.ask(RevokeInvitation { show, id }).await?)
}

pub async fn my_invitations(visitor: Visitor) -> Answer<Invitations> {
    Ok(Json(visitor.ask(ListMyInvitations).await?))
}

pub async fn accept(visitor: Visitor, Path(id): Path<String>) -> Answer<OneShow> {
    Ok(Json(visitor.ask(AcceptInvitation(id)).await?))
}

pub async fn decline(visitor: Visitor, Path(id): Path<String>) -> Answer<Done> {
    done(visitor.ask(DeclineInvitation(id)).await?)
}

pub async fn requests(visitor: Visitor, Path(show): OfShow) -> Answer<AccessRequests> {
    Ok(Json(visitor.ask(ListAccessRequests(show)).await?))
}

#[derive(Serialize)]
pub struct Made {
    request: AccessRequest,
}

pub async fn ask_for_access(
    visitor: Visitor,
    Path(show): OfShow,
    Body(Fields { note, .. }): Body<Fields>,
) -> Reply<(StatusCode, Json<Made>)> {
    let Asked { request, new } = visitor.ask(AskForAccess { show, note: note.unwrap_or_default() }).await?;
    Ok((if new { StatusCode::CREATED } else { StatusCode::OK }, Json(Made { request })))
}

pub async fn approve_request(
    visitor: Visitor,
    Path((show, id)): InShow,
    Body(Fields { role, .. }): Body<Fields>,
) -> Answer<Done> {
    done(visitor.ask(AnswerAccessRequest { show, id, role: Some(role) }).await?)
}

pub async fn decline_request(visitor: Visitor, Path((show, id)): InShow) -> Answer<Done> {
    done(visitor.ask(AnswerAccessRequest { show, id, role: None }).await?)
}

pub async fn offer(visitor: Visitor, Path(show): OfShow) -> Answer<OneOffer> {
    Ok(Json(visitor.ask(ReadOffer(show)).await?))
}

pub async fn make_offer(
    visitor: Visitor,
    Path(show): OfShow,
    Body(Fields { to, .. }): Body<Fields>,
) -> Reply<(StatusCode, Json<OneOffer>)> {
    Ok((StatusCode::CREATED, Json(visitor.ask(OfferShow { show, to }).await?)))
}

pub async fn withdraw_offer(visitor: Visitor, Path(show): OfShow) -> Answer<Done> {
    done(visitor.ask(WithdrawOffer(show)).await?)
}

pub async fn accept_offer(visitor: Visitor, Path(show): OfShow) -> Answer<OneShow> {
    Ok(Json(visitor.ask(AcceptOffer(show)).await?))
}

pub async fn decline_offer(visitor: Visitor, Path(show): OfShow) -> Answer<Done> {
    done(visitor.ask(DeclineOffer(show)).await?)
}
