//! A runner's errands, passed through to and from the queue. Nothing here looks inside a parcel or a result.

use std::fs::File;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::request::Parts;
use rw_wire::auth::{Proof, ReachErrands};
use rw_wire::errand::*;
use rw_wire::{Client, ErrandId, Refusal, RefusalKind};
use tokio::io::AsyncWriteExt;

use super::Served;
use super::packs::next_chunk;
use crate::Web;
use crate::reply::{Body, DONE, Done, Path, Refused, Reply};
use crate::visitor::proof;

/// The queue's door for the runner whose token came with the request.
pub struct Runner(Client<RunnerRequest>);

impl FromRequestParts<Arc<Web>> for Runner {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, web: &Arc<Web>) -> Reply<Runner> {
        let Some(Proof::DeviceToken(token)) = proof(&parts.headers) else { return Err(Refusal::signed_out().into()) };
        Ok(Runner(Client::new(web.auth.call(ReachErrands(token)).await?)?))
    }
}

pub async fn take(Runner(queue): Runner, Body(offer): Body<Offer>) -> Reply<axum::Json<Option<Errand>>> {
    Ok(axum::Json(queue.call(offer).await?))
}

pub async fn report(
    Runner(queue): Runner,
    Path(errand): Path<ErrandId>,
    Body(report): Body<Report>,
) -> Reply<axum::Json<Done>> {
    queue.call(TellOfErrand(errand, report)).await?;
    Ok(axum::Json(DONE))
}

pub async fn parcel(Runner(queue): Runner, Path(errand): Path<ErrandId>) -> Reply {
    let file = queue.call(OpenParcel(errand)).await?;
    Served { file, kind: "application/octet-stream", disposition: None, cache: "no-store" }.answer(&HeaderMap::new())
}

pub async fn deliver(
    Runner(queue): Runner,
    Path(errand): Path<ErrandId>,
    body: axum::body::Body,
) -> Reply<axum::Json<Done>> {
    let mut file = tokio::fs::File::from_std(File::from(queue.call(OpenResult(errand.clone())).await?.0));
    let (mut chunks, mut length) = (body.into_data_stream(), 0);
    while let Some(chunk) = next_chunk(&mut chunks).await? {
        length += chunk.len() as u64;
        if length > MAX_BYTES {
            let message = format!("A result is at most {} MB.", MAX_BYTES >> 20);
            return Err(RefusalKind::TooLarge.because("too_large", message).into());
        }
        file.write_all(&chunk).await?;
    }
    file.flush().await?;
    queue.call(TellOfErrand(errand, Report::Done)).await?;
    Ok(axum::Json(DONE))
}
