//! The page on which a person lets an MCP client in.

use axum::extract::RawQuery;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rw_wire::auth::{Authorize, Authorized, Consent, Petition, Question};
use rw_wire::fetch::FetchClient;
use rw_wire::{Email, RefusalKind};
use serde::Serialize;

use crate::State;
use crate::pages::Page;
use crate::reply::{Form, Query, Refused, Reply, bad_request};
use crate::visitor::Visitor;

#[derive(Serialize)]
struct Facts<'a> {
    #[serde(flatten)]
    question: Question,
    you: &'a Email,
}

/// Escapes dots and slashes too, which the sign-in page would not follow.
fn query_of<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let escape = |text| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string().replace("%5F", "_");
    let fields = fields.into_iter().map(|(name, value)| format!("{}={}", escape(name), escape(value)));
    fields.collect::<Vec<_>>().join("&")
}

/// Claude's apps sometimes come to the origin's root, where the session's cookie may not be sent.
pub async fn guessed_address(web: State, RawQuery(query): RawQuery) -> Response {
    let page = web.at(&format!("/oauth/authorize?{}", query.unwrap_or_default()));
    (StatusCode::FOUND, Redirect::to(&page)).into_response()
}

pub async fn page(visitor: Visitor, headers: HeaderMap, query: RawQuery, petition: Reply<Query<Petition>>) -> Reply {
    proceed(&visitor, &headers, query, petition, None).await
}

pub async fn answer(
    visitor: Visitor,
    headers: HeaderMap,
    query: RawQuery,
    petition: Reply<Query<Petition>>,
    form: Form,
) -> Reply {
    let consent = match (form.get("answer"), form.get("access")) {
        ("allow", "read") => Consent::Read,
        ("allow", _) => Consent::Write,
        ("deny", _) => Consent::Deny,
        _ => return Err(bad_request("The answer is allow or deny.")),
    };
    proceed(&visitor, &headers, query, petition, Some(consent)).await
}

/// Nothing is fetched for someone who is signed out, and they are sent to no client.
async fn proceed(
    visitor: &Visitor,
    headers: &HeaderMap,
    RawQuery(query): RawQuery,
    petition: Reply<Query<Petition>>,
    consent: Option<Consent>,
) -> Reply {
    let (page, query) = (Page::for_visitor(visitor).await, Form::of(query.unwrap_or_default().as_bytes()));
    let user = match &page.user {
        Ok(user) => user,
        Err(refusal) if refusal.kind == RefusalKind::SignedOut => {
            let here =
                format!("/oauth/authorize?{}", query_of(query.0.iter().map(|(name, value)| (&**name, &**value))));
            return Ok(page.redirect(&format!("/login?{}", query_of([("next", &*here)]))));
        }
        Err(refusal) => return page.refusal(refusal),
    };
    let decide = async {
        let Query(petition) = petition?;
        let published = match petition.client_id.contains("://") {
            true => Some(page.web.fetch.call(FetchClient(petition.client_id.clone())).await?),
            false => None,
        };
        Reply::Ok(visitor.ask(Authorize { petition, published, endpoint: page.web.endpoint(headers), consent }).await?)
    };
    match decide.await {
        Err(Refused(refusal)) => page.refusal(&refusal),
        Ok(Authorized::Ask(question)) => {
            let title = page.say("consent.title", &[("client", &question.client)]);
            page.draw_leading_away("consent", &title, Facts { question, you: &user.email })
        }
        Ok(Authorized::Return { to, code }) => {
            let (issuer, state) = (page.web.issuer(headers), query.get("state"));
            let mut fields = match &code {
                Ok(code) => vec![("code", code.expose())],
                Err(refusal) => vec![("error", &*refusal.code), ("error_description", &refusal.message)],
            };
            fields.extend([("state", state), ("iss", &issuer)].into_iter().filter(|(_, value)| !value.is_empty()));
            let joint = if to.contains('?') { '&' } else { '?' };
            Ok(Redirect::to(&format!("{to}{joint}{}", query_of(fields))).into_response())
        }
    }
}
