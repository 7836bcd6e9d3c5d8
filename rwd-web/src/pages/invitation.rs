//! The page that an invitation's mail leads to.

use axum::http::StatusCode;
use rw_wire::auth::{AcceptInvitation, DeclineByLink, Invitation, InvitationState, ReadInvitationLink};
use rw_wire::{Email, RefusalKind, Secret};
use serde::Serialize;

use super::Page;
use crate::reply::{Form, Path, Refused, Reply};
use crate::visitor::Visitor;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Facts<'a> {
    invitation: &'a Invitation,
    token: &'a Secret,
    is_theirs: bool,
    /// Who is signed in, if anyone is.
    you: Option<&'a Email>,
}

/// Draws why not, unless the invitation is open and `then` succeeds.
async fn with_open_invitation(
    visitor: &Visitor,
    token: &Secret,
    then: impl AsyncFnOnce(&Page, Invitation) -> Reply,
) -> Reply {
    let page = Page::for_visitor(visitor).await;
    let drawn = async {
        let invitation = visitor.web.auth.call(ReadInvitationLink(token.clone())).await?;
        let why = match invitation.state {
            InvitationState::Pending => return then(&page, invitation).await,
            InvitationState::Expired => "gone.expired",
            InvitationState::Declined => "gone.declined",
            InvitationState::Accepted => "gone.accepted",
            InvitationState::Revoked => "gone.revoked",
        };
        page.message(StatusCode::GONE, &page.say("title-gone", &[]), &page.say(why, &[]))
    };
    drawn.await.or_else(|Refused(refusal)| page.refusal(&refusal))
}

fn draw(page: &Page, status: StatusCode, invitation: &Invitation, token: &Secret) -> Reply {
    let you = page.user.as_ref().ok().map(|user| &user.email);
    let title = page.say("invitation.title", &[("show", &invitation.show.title)]);
    page.draw(status, "invitation", &title, Facts { invitation, token, is_theirs: you == Some(&invitation.email), you })
}

pub async fn page(visitor: Visitor, Path(token): Path<Secret>) -> Reply {
    with_open_invitation(&visitor, &token, async |page, invitation| draw(page, StatusCode::OK, &invitation, &token))
        .await
}

pub async fn answer(visitor: Visitor, Path(token): Path<Secret>, form: Form) -> Reply {
    let act = async |page: &Page, invitation: Invitation| match (form.get("answer"), &page.user) {
        ("decline", _) => {
            visitor.web.auth.call(DeclineByLink { token: token.clone(), ip: visitor.ip }).await?;
            let text =
                page.say("invitation.declined", &[("show", &invitation.show.title), ("by", &invitation.by.name)]);
            page.message(StatusCode::OK, &page.say("invitation.declined-title", &[]), &text)
        }
        ("accept", Ok(user)) if user.email == invitation.email => {
            let show = visitor.ask(AcceptInvitation(invitation.id)).await?.show.id;
            Ok(page.see_other(&format!("/studio/#/{}", String::from(show))))
        }
        ("accept", Ok(_)) => draw(page, StatusCode::FORBIDDEN, &invitation, &token),
        // It is one of our tokens, so it is safe in an address.
        ("accept", Err(refusal)) if refusal.kind == RefusalKind::SignedOut => {
            Ok(page.see_other(&format!("/login?invitation={}", token.expose())))
        }
        ("accept", Err(refusal)) => page.refusal(refusal),
        _ => draw(page, StatusCode::BAD_REQUEST, &invitation, &token),
    };
    with_open_invitation(&visitor, &token, act).await
}
