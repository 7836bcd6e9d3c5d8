//! `/api/file`: a file that a show's daemon has opened for us.
//!
//! The daemon is not believed. What it passes must be a regular file, its type comes from our own
//! short list, and the default policy's `sandbox` keeps it from ever running as a page of ours.

use std::path::{Path, PathBuf};
use std::time::Duration;

use axum::http::HeaderMap;
use axum::response::IntoResponse;
use rw_wire::auth::{FileAt, FindFile, FollowLink};
use rw_wire::show::{ToVisitor, Visit};
use rw_wire::{Fd, Link, Outcome, Refusal, Secret};
use serde::Deserialize;

use super::{Served, attachment};
use crate::reply::{self, Query, Reply};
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
    let (kind, is_shown) = kind_of(&path);
    let served = Served {
        file: open(visitor.ask(FindFile(path)).await?).await?,
        kind,
        disposition: (download.is_some() || !is_shown).then(|| attachment(download.as_deref().unwrap_or_default())),
        cache: "private, no-cache",
    };
    Ok(([("cross-origin-resource-policy", "same-origin")], served.answer(&asked)?).into_response())
}

/// A video, for whoever has the short-lived link that an MCP client was given. The name is only for saving it under.
pub async fn by_link(
    visitor: Visitor,
    asked: HeaderMap,
    reply::Path((token, _)): reply::Path<(Secret, String)>,
) -> Reply {
    let file = open(visitor.web.auth.call(FollowLink(token)).await?).await?;
    Served { file, kind: "video/mp4", disposition: None, cache: "private, no-cache" }.answer(&asked)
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

/// Its type, and whether a browser can show it without running anything. A PDF may hold scripts.
fn kind_of(path: &Path) -> (&'static str, bool) {
    match path.extension().and_then(|extension| extension.to_str()).unwrap_or_default() {
        "png" => ("image/png", true),
        "jpg" | "jpeg" => ("image/jpeg", true),
        "mp4" => ("video/mp4", true),
        "wav" => ("audio/wav", true),
        "vtt" => ("text/vtt; charset=utf-8", true),
        "srt" => ("text/plain; charset=utf-8", true),
        "pdf" => ("application/pdf", false),
        _ => ("application/octet-stream", false),
    }
}
