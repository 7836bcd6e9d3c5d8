//! `/api/file`: a file that a show's daemon has opened for us.
//!
//! The daemon is not believed. What it passes must be a regular file, its type comes from our own
//! short list, and the default policy's `sandbox` keeps it from ever running as a page of ours.

use std::path::{Path, PathBuf};
use std::time::Duration;

use axum::http::HeaderMap;
use axum::response::IntoResponse;
use rw_wire::auth::{FileAt, FindFile};
use rw_wire::show::{ToVisitor, Visit};
use rw_wire::{Fd, Link, Outcome, Refusal};
use serde::Deserialize;

use super::{Served, attachment};
use crate::reply::{Query, Reply};
use crate::visitor::Visitor;

const TIME_TO_OPEN: Duration = Duration::from_secs(10);
const FRAME_LIMIT: usize = 128 * 1024;

#[derive(Deserialize)]
pub struct Wanted {
    path: PathBuf,
    /// Save it under this name, instead of showing it.
    download: Option<String>,
}

pub async fn file(visitor: Visitor, asked: HeaderMap, Query(Wanted { path, download }): Query<Wanted>) -> Reply {
    let kind = shown_as(&path);
    let served = Served {
        file: open(visitor.ask(FindFile(path)).await?).await?,
        kind: kind.unwrap_or("application/octet-stream"),
        disposition: (download.is_some() || kind.is_none())
            .then(|| attachment(download.as_deref().unwrap_or_default())),
        cache: "private, no-cache",
    };
    Ok(([("cross-origin-resource-policy", "same-origin")], served.answer(&asked)?).into_response())
}

async fn open(FileAt { link, within_show }: FileAt) -> Outcome<Fd> {
    let mut daemon = Link::<Visit, ToVisitor>::new(link, FRAME_LIMIT)?;
    let ask = async {
        daemon.send(&Visit::Open(within_show)).await?;
        daemon.receive().await
    };
    match tokio::time::timeout(TIME_TO_OPEN, ask).await {
        Ok(Ok(ToVisitor::Opened(opened))) => opened,
        _ => Err(Refusal::unavailable("The show did not answer. Try again in a moment.")),
    }
}

/// The kinds of file that a browser can show without running anything.
fn shown_as(path: &Path) -> Option<&'static str> {
    Some(match path.extension()?.to_str()? {
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "mp4" => "video/mp4",
        "wav" => "audio/wav",
        "vtt" => "text/vtt; charset=utf-8",
        "srt" => "text/plain; charset=utf-8",
        _ => return None,
    })
}
