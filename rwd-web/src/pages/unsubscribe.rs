//! The page behind the link at the foot of a mail. Only a POST stops anything, since mail scanners follow links.

use axum::http::StatusCode;
use rw_wire::Outcome;
use rw_wire::auth::{ReadStopLink, Stop, StopMails};
use serde::{Deserialize, Serialize};

use super::Page;
use crate::reply::{Query, Reply};
use crate::visitor::Visitor;

#[derive(Deserialize)]
pub struct Link {
    #[serde(default)]
    t: String,
}

#[derive(Serialize)]
struct Facts {
    #[serde(flatten)]
    stop: Stop,
    done: bool,
}

async fn draw(visitor: &Visitor, stop: Outcome<Stop>, done: bool) -> Reply {
    let page = Page::for_visitor(visitor).await;
    match stop {
        Ok(stop) => {
            let page = Page { language: stop.language.unwrap_or(page.language), ..page };
            let title = page.say(if done { "stop.done-title" } else { "stop.title" }, &[]);
            page.draw(
                StatusCode::OK,
                "unsubscribe",
                &title,
                Facts { stop: Stop { language: Some(page.language), ..stop }, done },
            )
        }
        Err(refusal) => page.refusal(&refusal),
    }
}

pub async fn page(visitor: Visitor, Query(Link { t }): Query<Link>) -> Reply {
    draw(&visitor, visitor.web.auth.call(ReadStopLink(t)).await, false).await
}

pub async fn stop(visitor: Visitor, Query(Link { t }): Query<Link>) -> Reply {
    draw(&visitor, visitor.web.auth.call(StopMails { token: t, ip: visitor.ip }).await, true).await
}
