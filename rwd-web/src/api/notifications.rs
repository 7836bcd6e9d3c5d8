//! One's notifications, and how each kind is mailed.

use std::collections::BTreeMap;

use rw_wire::RefusalKind;
use rw_wire::auth::*;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::Answer;
use crate::reply::{Body, Json, Query, Reply, bad_request};
use crate::visitor::Visitor;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Filter {
    unread: String,
    limit: String,
    before: String,
}

fn number<T: std::str::FromStr>(name: &str, text: &str) -> Reply<Option<T>> {
    (!text.is_empty())
        .then(|| text.parse().map_err(|_| bad_request(format!("{name} must be a whole number."))))
        .transpose()
}

pub async fn list(visitor: Visitor, Query(Filter { unread, limit, before }): Query<Filter>) -> Answer<Notifications> {
    let only_unread = rw_wire::unit::switch(&unread) == Some(true);
    Ok(Json(
        visitor
            .ask(ListNotifications { only_unread, limit: number("limit", &limit)?, before: number("before", &before)? })
            .await?,
    ))
}

#[derive(Deserialize)]
pub struct Seen {
    ids: Option<Vec<i64>>,
    #[serde(default)]
    all: bool,
}

pub async fn mark_read(visitor: Visitor, Body(Seen { ids, all }): Body<Seen>) -> Answer<Unread> {
    if ids.is_none() && !all {
        return Err(bad_request("Send ids, or all: true."));
    }
    Ok(Json(visitor.ask(MarkRead(ids.filter(|_| !all))).await?))
}

pub async fn prefs(visitor: Visitor) -> Answer<Prefs> {
    Ok(Json(visitor.ask(ChangePrefs(BTreeMap::new())).await?))
}

#[derive(Deserialize)]
pub struct Changes {
    prefs: BTreeMap<String, serde_json::Value>,
}

pub async fn change_prefs(visitor: Visitor, Body(Changes { prefs }): Body<Changes>) -> Answer<Prefs> {
    fn word<'a, T: Deserialize<'a>>(text: &'a str, code: &str) -> Reply<T> {
        Ok(T::deserialize(StrDeserializer::<Error>::new(text))
            .map_err(|error| RefusalKind::Invalid.because(code, format!("{error}.")))?)
    }
    let changes = prefs
        .iter()
        .map(|(kind, mode)| Ok((word(kind, "invalid_kind")?, word(mode.as_str().unwrap_or_default(), "invalid_mode")?)))
        .collect::<Reply<_>>()?;
    Ok(Json(visitor.ask(ChangePrefs(changes)).await?))
}
