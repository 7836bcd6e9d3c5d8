//! The sign-in page.

use axum::http::StatusCode;
use axum::response::IntoResponse;
use rw_wire::Secret;
use rw_wire::auth::{InvitationState, Notices, ReadInvitationLink, ReadNotices};
use rw_wire::settings::Signups;
use rw_wire::unit::Site;
use serde::{Deserialize, Serialize};

use super::Page;
use crate::reply::{Query, Reply};
use crate::visitor::Visitor;

#[derive(Deserialize)]
pub struct Wanted {
    email: Option<String>,
    next: Option<String>,
    invitation: Option<Secret>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Facts<'a> {
    email: &'a str,
    next: String,
    dev_code: Option<&'a str>,
    invitation: Option<Carried<'a>>,
    has_waitlist: bool,
    #[serde(flatten)]
    notices: Notices,
}

#[derive(Serialize)]
struct Carried<'a> {
    token: &'a Secret,
    show: &'a str,
}

pub async fn page(visitor: Visitor, Query(Wanted { email, next, invitation: token }): Query<Wanted>) -> Reply {
    let (page, web) = (Page::for_visitor(&visitor).await, &visitor.web);
    let next = next.as_deref().filter(|next| stays_here(next)).unwrap_or("/studio/");
    if email.is_none() && token.is_none() && page.user.is_ok() {
        return Ok(page.redirect(next));
    }
    let invitation = match &token {
        Some(token) => web
            .auth
            .call(ReadInvitationLink(token.clone()))
            .await
            .ok()
            .filter(|found| found.state == InvitationState::Pending),
        None => None,
    };
    let notices = match web.auth.call(ReadNotices).await {
        Ok(notices) => notices,
        Err(refusal) => return page.refusal(&refusal),
    };
    let invited = invitation.as_ref().map(|invitation| invitation.email.as_str());
    let facts = Facts {
        email: invited.or(email.as_deref()).or(web.dev.then_some(Site::DEV_OWNER)).unwrap_or_default(),
        next: web.at(next),
        dev_code: web.dev.then_some(Site::DEV_CODE),
        invitation: token
            .as_ref()
            .zip(invitation.as_ref())
            .map(|(token, invitation)| Carried { token, show: &invitation.show.title }),
        has_waitlist: notices.held || notices.signups == Signups::Waitlist,
        notices,
    };
    page.draw(StatusCode::OK, "login", &page.say("login.title", &[]), facts)
}

/// Browsers drop tabs and newlines from an address and read `\` as `/`, so `//elsewhere` has many spellings.
pub fn stays_here(path: &str) -> bool {
    let plain = path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    plain && path.starts_with('/') && !path.contains("//") && !path.contains("..")
}

/// For a page's button, which needs no script.
pub async fn sign_out(visitor: Visitor) -> Reply<impl IntoResponse> {
    Ok((visitor.sign_out().await?, Page::for_visitor(&visitor).await.see_other("/login")))
}
