//! Estimates, and the computers that a person has paired.

use axum::http::StatusCode;
use rw_wire::auth::*;
use rw_wire::render::Quality;
use rw_wire::{RunnerId, Secret, ShowName};
use serde::Deserialize;

use super::Answer;
use crate::reply::{Body, DONE, Done, Json, Path, Query, Reply, lenient, nothing_here};
use crate::visitor::Visitor;

#[derive(Deserialize)]
pub struct Proposed {
    show: String,
    episode: String,
    quality: Quality,
    frames: u32,
}

pub async fn estimate(
    visitor: Visitor,
    Query(Proposed { show, episode, quality, frames }): Query<Proposed>,
) -> Answer<OneEstimate> {
    let show = ShowName::try_from(show).map_err(|_| nothing_here())?;
    Ok(Json(visitor.ask(EstimateRender { show, episode, quality, frames }).await?))
}

pub async fn runners(visitor: Visitor) -> Answer<Runners> {
    Ok(Json(visitor.ask(ListRunners).await?))
}

pub async fn begin_pairing(visitor: Visitor) -> Reply<(StatusCode, Json<PairingCode>)> {
    Ok((StatusCode::CREATED, Json(visitor.ask(BeginPairing).await?)))
}

pub async fn unpair(visitor: Visitor, Path(runner): Path<RunnerId>) -> Answer<Done> {
    visitor.ask(UnpairRunner(runner)).await?;
    Ok(Json(DONE))
}

/// A field of the wrong type is read as empty, as the parser's complaint would quote it.
#[derive(Deserialize)]
pub struct Pairing {
    #[serde(default, deserialize_with = "lenient")]
    code: String,
    #[serde(default, deserialize_with = "lenient")]
    name: String,
}

pub async fn pair(visitor: Visitor, Body(Pairing { code, name }): Body<Pairing>) -> Reply<axum::Json<Paired>> {
    Ok(axum::Json(visitor.web.auth.call(PairRunner { code: Secret::new(code.trim()), name }).await?))
}
