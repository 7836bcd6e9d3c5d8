//! One's own account.

use axum::Extension;
use axum::http::header;
use axum::response::IntoResponse;
use rw_wire::auth::*;
use rw_wire::quota::Usage;
use rw_wire::{Email, Language, RefusalKind, UserId};
use serde::{Deserialize, Serialize};

use super::{Answer, is_false};
use crate::cookies::SessionEnds;
use crate::reply::{Body, DONE, Done, Json, Path, Reply, lenient};
use crate::visitor::Visitor;

#[derive(Serialize)]
pub struct UserJson {
    id: UserId,
    email: Email,
    name: String,
    role: AccountRole,
    #[serde(skip_serializing_if = "is_false")]
    owner: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    language: Option<Language>,
}

impl From<User> for UserJson {
    fn from(User { id, email, name, role, owner, language }: User) -> UserJson {
        UserJson { id, email, name, role, owner, language }
    }
}

#[derive(Serialize)]
pub struct MeJson {
    user: UserJson,
    announcement: Option<Banner>,
}

impl MeJson {
    pub fn of(Me { user, session_ends, announcement }: Me) -> (Extension<SessionEnds>, MeJson) {
        (Extension(SessionEnds(Some(session_ends))), MeJson { user: user.into(), announcement })
    }
}

pub async fn me(visitor: Visitor) -> Reply<(Extension<SessionEnds>, axum::Json<MeJson>)> {
    let (ends, me) = MeJson::of(visitor.ask(WhoAmI).await?);
    Ok((ends, axum::Json(me)))
}

pub async fn signed_in(visitor: Visitor) -> Reply<impl IntoResponse> {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Standing {
        signed_in: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
    }
    let (ends, name) = match visitor.ask(WhoAmI).await {
        Ok(me) => (Some(me.session_ends), Some(me.user.name)),
        Err(refusal) if refusal.kind == RefusalKind::SignedOut => (None, None),
        Err(refusal) => return Err(refusal.into()),
    };
    Ok((Extension(SessionEnds(ends)), [(header::VARY, "Cookie")], Json(Standing { signed_in: name.is_some(), name })))
}

pub async fn rename(
    visitor: Visitor,
    Body(rename): Body<Rename>,
) -> Reply<(Extension<SessionEnds>, axum::Json<MeJson>)> {
    visitor.ask(rename).await?;
    me(visitor).await
}

#[derive(Deserialize)]
pub struct Chosen {
    #[serde(default, deserialize_with = "lenient")]
    language: Option<String>,
}

pub async fn choose_language(visitor: Visitor, Body(Chosen { language }): Body<Chosen>) -> Answer<Done> {
    let unspoken = || {
        RefusalKind::Invalid.because("bad_language", "The language must be en or es, or empty to follow the browser.")
    };
    let language = match language.ok_or_else(unspoken)?.as_str() {
        "" => None,
        tag => Some(Language::of_tag(tag).ok_or_else(unspoken)?),
    };
    visitor.ask(ChooseLanguage(language)).await?;
    Ok(Json(DONE))
}

pub async fn sessions(visitor: Visitor) -> Answer<Sessions> {
    Ok(Json(visitor.ask(ListSessions).await?))
}

pub async fn end_session(visitor: Visitor, Path(id): Path<String>) -> Answer<Done> {
    visitor.ask(EndSession(id)).await?;
    Ok(Json(DONE))
}

#[derive(Serialize)]
pub struct UsageJson {
    usage: Usage,
}

pub async fn usage(visitor: Visitor) -> Answer<UsageJson> {
    Ok(Json(UsageJson { usage: visitor.ask(ReadUsage).await? }))
}
