//! The admin console. `rwd-auth` says who is an owner; to anyone else these addresses are like any that name nothing.
//!
//! Every form posts back without a script, and ends in a redirect with what happened in a cookie.

pub mod audit;
pub mod operations;
pub mod overview;
pub mod settings;
pub mod shows;
pub mod studios;
pub mod users;

mod flash;
mod listing;

use std::sync::Arc;

use axum::extract::{FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, Uri};
use axum::middleware::Next;
use axum::response::IntoResponse;
use rw_wire::auth::{Alerts, AuthRequest, Authority, Credential, Ordered, ReadAlerts};
use rw_wire::{Call, Language, Outcome, Refusal, RefusalKind};
use serde::Serialize;

use self::flash::Flash;
use crate::Web;
use crate::pages::{self, Page};
use crate::reply::{Form, Refused, Reply, nothing_here, status_of};
use crate::visitor::{Visitor, text};

const HOME: &str = "/admin";

/// An owner's request.
#[derive(Clone)]
pub struct Console {
    web: Arc<Web>,
    credential: Credential,
    alerts: Alerts,
    flash: Option<Flash>,
    /// Without the base path.
    path: String,
    query: Form,
}

impl FromRequestParts<Arc<Web>> for Console {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<Web>) -> Reply<Console> {
        Ok(parts.extensions.remove().ok_or_else(nothing_here)?)
    }
}

/// Stands before the console's router, so that not even a method that a route lacks gives it away.
pub async fn gate(visitor: Visitor, uri: Uri, mut request: Request, next: Next) -> Reply {
    let (web, is_form) = (visitor.web.clone(), !request.method().is_safe());
    let path = uri.path().strip_prefix(&web.address.base).unwrap_or_default();
    if !is_inside(path) {
        return pages::not_found(visitor, uri).await;
    }
    let enter = async {
        let credential = visitor.credential()?;
        let authority = Authority::Console(credential.clone());
        Outcome::Ok((credential, web.auth.call(Ordered { authority, request: ReadAlerts }).await?))
    };
    let (credential, alerts) = match enter.await {
        Ok(entered) => entered,
        Err(refusal) if refusal.kind == RefusalKind::Missing => return pages::not_found(visitor, uri).await,
        Err(refusal) if is_form || refusal.kind == RefusalKind::Forbidden => return Err(refusal.into()),
        Err(refusal) if refusal.kind != RefusalKind::SignedOut => {
            return Page::for_visitor(&visitor).await.refusal(&refusal);
        }
        Err(_) => {
            let wanted = uri.query().map_or(path.into(), |query| format!("{path}?{query}"));
            let next: String = form_urlencoded::byte_serialize(wanted.as_bytes()).collect();
            return Ok(Page::for_visitor(&visitor)
                .await
                .redirect(&format!("/login?next={}", next.replace("%2F", "/"))));
        }
    };
    if is_form && text(request.headers(), "sec-fetch-site").is_some_and(|site| site != "same-origin") {
        let why = "The console takes forms only from its own pages.";
        return Err(RefusalKind::Forbidden.because("cross_site", why).into());
    }
    let (flash, query) = (Flash::of(request.headers()), Form::of(uri.query().unwrap_or_default().as_bytes()));
    let console = Console { web, credential, alerts, flash, path: path.into(), query };
    request.extensions_mut().insert(console.clone());

    let mut response = next.run(request).await;
    match (response.extensions_mut().remove::<Refusal>(), response.extensions_mut().remove::<Flash>()) {
        (Some(refusal), _) if is_form => Ok(Flash::problem(refusal.message).lead_back(&console)),
        (Some(refusal), _) => console.draw_trouble(&refusal),
        (None, Some(flash)) => Ok(flash.lead_back(&console)),
        (None, None) => Ok(response),
    }
}

fn is_inside(path: &str) -> bool {
    path.strip_prefix(HOME).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '?', '#']))
}

impl Console {
    async fn order<R: rw_wire::Request>(&self, request: R) -> Outcome<R::Reply>
    where
        Ordered<R>: Call<Protocol = AuthRequest, Reply = R::Reply>,
    {
        self.web.auth.call(Ordered { authority: Authority::Console(self.credential.clone()), request }).await
    }

    fn draw(&self, template: &str, title: &str, facts: impl Serialize) -> Reply {
        #[derive(Serialize)]
        struct Whole<'a, Facts> {
            section: &'a str,
            here: &'a str,
            alerts: &'a Alerts,
            flash: &'a Option<Flash>,
            #[serde(flatten)]
            facts: Facts,
        }
        let section = self.path.split(['/', '.']).nth(2).unwrap_or_default();
        let whole = Whole { section, here: &self.path, alerts: &self.alerts, flash: &self.flash, facts };
        let page = Page { web: self.web.clone(), user: Err(Refusal::signed_out()), language: Language::English };
        let drawn = page.draw(StatusCode::OK, &format!("console/{template}"), title, whole)?;
        Ok((self.flash.as_ref().map(|_| flash::cookie(&self.web, "")), drawn).into_response())
    }

    fn draw_trouble(&self, refusal: &Refusal) -> Reply {
        let title = if refusal.kind == RefusalKind::Missing { "Not found" } else { "That did not work" };
        Ok((status_of(refusal.kind), self.draw("trouble", title, refusal)?).into_response())
    }
}
