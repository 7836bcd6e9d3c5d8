//! Signing in and out, and the waitlist. The sign-in page shows these answers' words, so they are in the visitor's language.

use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use rw_language::say;
use rw_wire::auth::*;
use rw_wire::{Language, Outcome, RefusalKind, Secret, ShowName};
use serde::{Deserialize, Serialize};

use super::account::UserJson;
use super::is_false;
use crate::pages::translated;
use crate::reply::{Body, DONE, Json, Reply};
use crate::visitor::{Visitor, text};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Form {
    email: String,
    code: String,
    invitation: Option<Secret>,
    client: Option<String>,
    device: Option<String>,
    language: Option<String>,
}

impl Form {
    fn language(&self, visitor: &Visitor) -> Option<Language> {
        self.language.as_deref().and_then(Language::of_tag).or(visitor.language)
    }

    /// Sends `rwd-auth` the request that `make` makes of this form.
    async fn send<C: rw_wire::Call<Protocol = AuthRequest>>(
        &self,
        visitor: &Visitor,
        make: impl FnOnce(Applicant) -> C,
    ) -> Outcome<C::Reply> {
        let language = self.language(visitor);
        let send = async {
            let email = rw_wire::Email::typed(&self.email)?;
            visitor
                .web
                .auth
                .call(make(Applicant { email, ip: visitor.ip, language, invitation: self.invitation.clone() }))
                .await
        };
        send.await.map_err(|refusal| translated(refusal, language.unwrap_or_default()))
    }
}

#[derive(Serialize)]
struct StandingJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'static str>,
    state: &'static str,
    #[serde(flatten)]
    place: Option<Place>,
    message: String,
}

impl StandingJson {
    fn of(standing: Standing, language: Option<Language>) -> StandingJson {
        let (state, place) = match standing {
            Standing::Waiting(place) => ("waiting", Some(place)),
            Standing::Invited => ("invited", None),
            Standing::Account => ("account", None),
        };
        let (position, waiting) =
            place.map(|place| (place.position.to_string(), place.waiting.to_string())).unwrap_or_default();
        let message = say(
            language.unwrap_or_default(),
            &format!("waitlist.{state}"),
            &[("position", &position), ("waiting", &waiting)],
        );
        StandingJson { error: None, state, place, message }
    }
}

pub async fn request(visitor: Visitor, Body(form): Body<Form>) -> Reply {
    #[derive(Serialize)]
    struct Mailed {
        ok: bool,
        #[serde(skip_serializing_if = "is_false")]
        delayed: bool,
    }
    Ok(match form.send(&visitor, RequestCode).await? {
        CodeMail::Held(place) => {
            let standing = StandingJson::of(Standing::Waiting(place), form.language(&visitor));
            (StatusCode::FORBIDDEN, Json(StandingJson { error: Some("signups_held"), ..standing })).into_response()
        }
        mail => Json(Mailed { ok: true, delayed: mail == CodeMail::Delayed }).into_response(),
    })
}

pub async fn waitlist(visitor: Visitor, Body(form): Body<Form>) -> Reply<impl IntoResponse> {
    let standing =
        form.send(&visitor, |Applicant { email, ip, language, .. }| JoinWaitlist { email, ip, language }).await?;
    Ok(Json(StandingJson::of(standing, form.language(&visitor))))
}

pub async fn verify(visitor: Visitor, headers: HeaderMap, Body(form): Body<Form>) -> Reply<impl IntoResponse> {
    #[derive(Serialize)]
    struct Welcome {
        ok: bool,
        user: UserJson,
        #[serde(flatten)]
        device: Option<Device>,
        #[serde(skip_serializing_if = "Option::is_none")]
        joined: Option<ShowName>,
    }
    #[derive(Serialize)]
    struct Device {
        token: Secret,
        device: NamedSession,
    }
    let (kind, name) = match form.client.as_deref() {
        Some("studio") => (SessionKind::Studio, form.device.as_deref()),
        Some("mcp") => (SessionKind::Token, form.device.as_deref()),
        _ => (SessionKind::Browser, text(&headers, "user-agent")),
    };
    let call = |applicant| VerifyCode {
        applicant,
        code: Secret::new(&form.code),
        kind,
        name: name.unwrap_or_default().into(),
    };
    let SignedIn { user, secret, session, joined } = form.send(&visitor, call).await?;
    let cookies = (kind == SessionKind::Browser).then(|| visitor.web.session_cookies(secret.expose(), SESSION_SECONDS));
    let device = (kind != SessionKind::Browser).then_some(Device { token: secret, device: session });
    Ok((cookies, Json(Welcome { ok: true, user: user.into(), device, joined })))
}

pub async fn logout(visitor: Visitor) -> Reply<impl IntoResponse> {
    Ok((visitor.sign_out().await?, Json(DONE)))
}

impl Visitor {
    /// Returns what takes the cookies away. Signing out twice is no error.
    pub async fn sign_out(&self) -> Outcome<impl axum::response::IntoResponseParts + use<>> {
        match async { self.web.auth.call(SignOut(self.credential()?)).await }.await {
            Err(refusal) if refusal.kind != RefusalKind::SignedOut => Err(refusal),
            _ => Ok((!matches!(self.proof, Some(Proof::DeviceToken(_)))).then(|| self.web.session_cookies("", 0))),
        }
    }
}
