//! Sending an open file, whole or in part.

pub mod errands;
pub mod packs;
pub mod releases;
pub mod shows;

use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::ops::{Bound, Range};
use std::os::unix::fs::MetadataExt;

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use headers::{AcceptRanges, ContentLength, ContentRange, ETag, HeaderMapExt, IfNoneMatch, LastModified};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rw_wire::{Fd, Refusal};
use tokio::io::AsyncReadExt;
use tokio_util::io::ReaderStream;

use crate::reply::Reply;

/// Where dates in headers end, in Unix seconds. A show chooses its files' times.
const YEAR_9999: i64 = 253_370_764_800;

struct Served {
    file: Fd,
    kind: &'static str,
    disposition: Option<String>,
    cache: &'static str,
}

impl Served {
    fn answer(self, asked: &HeaderMap) -> Reply {
        let mut file = File::from(self.file.0);
        let facts = file.metadata()?;
        if !facts.is_file() || !(0..YEAR_9999).contains(&facts.mtime()) {
            return Err(Refusal::not_found("There is no such file.").into());
        }
        let tag: ETag =
            format!("\"{:x}-{:x}-{:x}.{:x}\"", facts.ino(), facts.len(), facts.mtime(), facts.mtime_nsec()).parse()?;
        let mut headers = HeaderMap::new();
        headers.typed_insert(tag.clone());
        headers.typed_insert(LastModified::from(facts.modified()?));
        headers.typed_insert(AcceptRanges::bytes());
        headers.insert(header::CACHE_CONTROL, self.cache.parse()?);
        if asked.typed_get::<IfNoneMatch>().is_some_and(|held| !held.precondition_passes(&tag)) {
            return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
        }

        let is_same_file = asked
            .get(header::IF_RANGE)
            .is_none_or(|held| *held == headers[header::ETAG] || *held == headers[header::LAST_MODIFIED]);
        let (status, part) = match part_asked_for(asked, facts.len()).filter(|_| is_same_file) {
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
        headers.insert(header::CONTENT_TYPE, self.kind.parse()?);
        if let Some(disposition) = self.disposition {
            headers.insert(header::CONTENT_DISPOSITION, disposition.parse()?);
        }
        file.seek(SeekFrom::Start(part.start))?;
        let bytes = ReaderStream::with_capacity(tokio::fs::File::from_std(file).take(part.end - part.start), 64 * 1024);
        Ok((status, headers, Body::from_stream(bytes)).into_response())
    }
}

fn is_plain_name(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with('.')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}

fn attachment(name: &str) -> String {
    match name.chars().filter(|c| !c.is_control()).take(200).collect::<String>() {
        name if name.is_empty() => "attachment".into(),
        name if is_plain_name(&name) => format!("attachment; filename=\"{name}\""),
        name => {
            format!("attachment; filename*=UTF-8''{}", utf8_percent_encode(&name, NON_ALPHANUMERIC))
        }
    }
}

/// `None` for the whole file, which also answers several ranges. An empty range cannot be satisfied.
fn part_asked_for(asked: &HeaderMap, length: u64) -> Option<Range<u64>> {
    let ranges: Vec<_> = asked.typed_get::<headers::Range>()?.satisfiable_ranges(length).take(2).collect();
    match ranges[..] {
        [(Bound::Included(first), Bound::Included(last))] => Some(first..last.saturating_add(1).min(length)),
        [(Bound::Included(first), Bound::Unbounded)] => Some(first..length),
        _ => None,
    }
}
