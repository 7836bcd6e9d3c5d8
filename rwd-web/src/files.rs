//! `/api/file`: a file that a show's daemon has opened for us.
//!
//! The daemon is not believed. What it passes must be a regular file, its type comes from our own
//! short list, and the default policy's `sandbox` keeps it from ever running as a page of ours.

use std::fs::{File, Metadata};
use std::io::{Seek, SeekFrom};
use std::ops::{Bound, Range};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use headers::{
    AcceptRanges, ContentLength, ContentRange, ETag, HeaderMapExt, IfNoneMatch, IfRange,
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rw_wire::auth::{FileAt, FindFile};
use rw_wire::show::{ToVisitor, Visit};
use rw_wire::{Link, Outcome, Refusal, RefusalKind};
use serde::Deserialize;
use tokio::io::AsyncReadExt;
use tokio_util::io::ReaderStream;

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

pub async fn file(
    State(web): crate::State,
    visitor: Visitor,
    asked: HeaderMap,
    wanted: Reply<Query<Wanted>>,
) -> Reply {
    let (credential, Query(Wanted { path, download })) = (visitor.credential()?, wanted?);
    let kind = shown_as(&path);
    let (mut file, facts) = open(web.auth.call(FindFile { credential, path }).await?).await?;

    let tag: ETag = format!(
        "\"{:x}-{:x}-{:x}.{:x}\"",
        facts.ino(),
        facts.len(),
        facts.mtime(),
        facts.mtime_nsec()
    )
    .parse()?;
    let mut headers = HeaderMap::new();
    headers.typed_insert(tag.clone());
    headers.typed_insert(AcceptRanges::bytes());
    headers.insert(header::CACHE_CONTROL, "private, no-cache".parse()?);
    headers.insert("cross-origin-resource-policy", "same-origin".parse()?);
    if asked.typed_get::<IfNoneMatch>().is_some_and(|held| !held.precondition_passes(&tag)) {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }

    let (status, part) = match part_asked_for(&asked, &tag, facts.len()) {
        None => (StatusCode::OK, 0..facts.len()),
        Some(part) if part.is_empty() => {
            headers.typed_insert(ContentRange::unsatisfied_bytes(facts.len()));
            return Ok((StatusCode::RANGE_NOT_SATISFIABLE, headers).into_response());
        }
        Some(part) => {
            headers.typed_insert(ContentRange::bytes(part.clone(), facts.len())?);
            (StatusCode::PARTIAL_CONTENT, part)
        }
    };
    headers.typed_insert(ContentLength(part.end - part.start));
    headers.insert(header::CONTENT_TYPE, kind.unwrap_or("application/octet-stream").parse()?);
    if download.is_some() || kind.is_none() {
        headers.insert(header::CONTENT_DISPOSITION, attachment(download.as_deref()).parse()?);
    }
    file.seek(SeekFrom::Start(part.start))?;
    let bytes = ReaderStream::with_capacity(
        tokio::fs::File::from_std(file).take(part.end - part.start),
        64 * 1024,
    );
    Ok((status, headers, Body::from_stream(bytes)).into_response())
}

async fn open(FileAt { link, within_show }: FileAt) -> Outcome<(File, Metadata)> {
    let mut daemon = Link::<Visit, ToVisitor>::new(link, FRAME_LIMIT)?;
    let ask = async {
        daemon.send(&Visit::Open(within_show)).await?;
        daemon.receive().await
    };
    let Ok(Ok(ToVisitor::Opened(opened))) = tokio::time::timeout(TIME_TO_OPEN, ask).await else {
        return Err(RefusalKind::Unavailable
            .because("unavailable", "The show did not answer. Try again in a moment."));
    };
    let file = File::from(opened?.0);
    let facts = file.metadata()?;
    if facts.is_file() {
        Ok((file, facts))
    } else {
        Err(Refusal::not_found("There is no such file."))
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

fn attachment(name: Option<&str>) -> String {
    let Some(name) = name.filter(|name| !name.is_empty()) else { return "attachment".into() };
    let name: String = name.chars().filter(|c| !c.is_control()).take(200).collect();
    format!("attachment; filename*=UTF-8''{}", utf8_percent_encode(&name, NON_ALPHANUMERIC))
}

/// `None` for the whole file, which also answers several ranges. An empty range cannot be satisfied.
fn part_asked_for(asked: &HeaderMap, tag: &ETag, length: u64) -> Option<Range<u64>> {
    if asked.typed_get::<IfRange>().is_some_and(|held| held.is_modified(Some(tag), None)) {
        return None;
    }
    let ranges: Vec<_> =
        asked.typed_get::<headers::Range>()?.satisfiable_ranges(length).take(2).collect();
    match ranges[..] {
        [(Bound::Included(first), Bound::Included(last))] => {
            Some(first..last.saturating_add(1).min(length))
        }
        [(Bound::Included(first), Bound::Unbounded)] => Some(first..length),
        _ => None,
    }
}
