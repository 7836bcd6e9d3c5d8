//! Show Packs, passed through to and from the job that reads or writes them. Nothing here looks inside one.

use std::pin::pin;
use std::time::Duration;

use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use futures_util::StreamExt;
use rw_wire::auth::{DownloadShow, Pack, UploadShow, WhoAmI};
use rw_wire::{Fd, Refusal, RefusalKind, ShowName};
use tokio::io::AsyncWriteExt;
use tokio::net::UnixStream;
use tokio::time::timeout;

use super::{Served, attachment};
use crate::guard::body_kind;
use crate::reply::{Json, Path, Reply, bad_request};
use crate::visitor::{Visitor, text};

const LONGEST_PAUSE: Duration = Duration::from_secs(30);

pub async fn download(visitor: Visitor, Path(show): Path<ShowName>) -> Reply {
    let Pack { show, file } = visitor.ask_patiently(DownloadShow(show)).await?;
    // Each download is packed anew, so a part of one cannot be joined to a part of another.
    Served { file, kind: "application/zip", disposition: Some(attachment(&format!("{show}.zip"))), cache: "no-store" }
        .answer(&HeaderMap::new())
}

pub async fn upload(visitor: Visitor, headers: HeaderMap, body: Body) -> Reply {
    let (ours, theirs) = UnixStream::pair()?;
    let (announced, limit) = (body.size_hint().lower(), visitor.web.upload_limit);
    let mut unpacking = pin!(async {
        visitor.ask(WhoAmI).await?;
        if body_kind(&headers).as_deref() != Some("application/zip") {
            return Err(RefusalKind::WrongKindOfBody.because("not_a_pack", "Send a Show Pack, as application/zip."));
        }
        if announced > limit {
            return Err(too_large(limit));
        }
        let pack = theirs.into_std()?;
        pack.set_nonblocking(false)?;
        visitor
            .ask_patiently(UploadShow {
                pack: Fd(pack.into()),
                sha256: text(&headers, "x-reelwright-sha256").unwrap_or_default().into(),
            })
            .await
    });
    let made = tokio::select! {
        made = &mut unpacking => made?,
        pumped = pump(body, ours, limit) => match (unpacking.await, pumped) {
            // The job saw only a pack that ended early; we know why it did.
            (Err(refusal), Err(why)) if refusal.code == "checksum_mismatch" => return Err(why),
            (made, _) => made?,
        },
    };
    Ok((StatusCode::CREATED, Json(made)).into_response())
}

fn too_large(limit: u64) -> Refusal {
    RefusalKind::TooLarge.because("too_large", format!("A Show Pack is at most {} MB on this service.", limit >> 20))
}

pub async fn next_chunk(chunks: &mut BodyDataStream) -> Reply<Option<Bytes>> {
    let chunk = timeout(LONGEST_PAUSE, chunks.next()).await.map_err(|_| bad_request("The upload stalled."))?;
    chunk.transpose().map_err(|_| bad_request("The upload was cut off."))
}

async fn pump(body: Body, mut job: UnixStream, limit: u64) -> Reply<()> {
    let (mut chunks, mut length) = (body.into_data_stream(), 0);
    while let Some(chunk) = next_chunk(&mut chunks).await? {
        length += chunk.len() as u64;
        if length > limit {
            return Err(too_large(limit).into());
        }
        // If the job has stopped reading, its answer says why.
        let _ = job.write_all(&chunk).await;
    }
    Ok(())
}
