//! The booking desk, for Studio's pages: the same tools as MCP has, the public directory, and two downloads.

use axum::http::header;
use axum::response::IntoResponse;
use rw_tools::Fields;
use rw_wire::auth::Caller;
use rw_wire::booking::{ExportCredits, FetchLines, ReadDirectory, UseDesk};
use serde::Deserialize;

use crate::reply::{Body, Path, Query, Reply};
use crate::spreadsheet::to_csv;
use crate::visitor::Visitor;

/// By which a spreadsheet knows that names with accents are UTF-8.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

fn json(text: String) -> Reply {
    Ok(([(header::CONTENT_TYPE, "application/json")], text).into_response())
}

fn download(kind: &str, name: &str, bytes: Vec<u8>) -> Reply {
    let about = [
        (header::CONTENT_TYPE, kind.into()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    Ok((about, bytes).into_response())
}

#[derive(Deserialize)]
pub struct Search {
    #[serde(default)]
    name: String,
    cursor: Option<String>,
    limit: Option<u32>,
}

pub async fn directory(visitor: Visitor, Query(Search { name, cursor, limit }): Query<Search>) -> Reply {
    json(visitor.web.booking.call(ReadDirectory { ip: visitor.ip, name, cursor, limit }).await?)
}

pub async fn tool(visitor: Visitor, Path(tool): Path<String>, Body(input): Body<Fields>) -> Reply {
    let (caller, input) = (Caller::Person(visitor.credential()?), serde_json::to_string(&input)?);
    json(visitor.web.booking.call(UseDesk { caller, tool, input }).await?)
}

pub async fn credits(visitor: Visitor, Path(session): Path<String>) -> Reply {
    let rows =
        visitor.web.booking.call(ExportCredits { caller: Caller::Person(visitor.credential()?), session }).await?;
    download("text/csv; charset=utf-8", "credits.csv", [BYTE_ORDER_MARK, &to_csv(rows)?].concat())
}

pub async fn lines(visitor: Visitor, Path(session): Path<String>) -> Reply {
    let pdf = visitor.web.booking.call(FetchLines { caller: Caller::Person(visitor.credential()?), session }).await?;
    download("application/pdf", "lines.pdf", pdf)
}
