//! `rwd-web`: HTTP, the pages, Studio's files, MCP, and the pipe from a browser to its show.
//!
//! Runs as its own user, with the HTTP port and no folder. Anyone may call it; it calls
//! `rwd-auth` and `rwd-booking`, passing on what the visitor presented, and `rwd-fetch`. Broken into, it can act as the people who use
//! it meanwhile. It reads no database and no show's folder, and decides nothing about who may do what.

mod api;
mod bridge;
mod console;
mod cookies;
mod files;
mod guard;
mod intake;
mod mcp;
mod metrics;
mod oauth;
mod pages;
mod reply;
mod routes;
mod server;
mod socket;
mod spreadsheet;
mod studio;
mod visitor;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use rw_wire::auth::AuthRequest;
use rw_wire::booking::BookingRequest;
use rw_wire::fetch::FetchRequest;
use rw_wire::unit::{Health, Unit};
use rw_wire::{Client, PublicAddress};
use tokio::sync::watch;

use crate::pages::Pages;
pub use crate::routes::{console_routes, routes};
use crate::studio::Studio;
use crate::visitor::Proxies;

/// What this program was built from, and when.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Build {
    pub version: &'static str,
    /// Empty if the source had no history.
    pub commit: &'static str,
    pub date: &'static str,
}

struct Web {
    build: Build,
    responses: metrics::Responses,
    auth: Client<AuthRequest>,
    booking: Client<BookingRequest>,
    fetch: Client<FetchRequest>,
    address: PublicAddress,
    /// Where Fly reaches us, if we run there.
    fly_host: Option<String>,
    proxies: Proxies,
    pages: Pages,
    studio: Studio,
    /// Where sockets go, if not to the page's own origin.
    socket_origin: Option<String>,
    releases: PathBuf,
    upload_limit: u64,
    dev: bool,
    secure_cookies: bool,
    /// Closes when we are told to stop.
    health: watch::Receiver<Health>,
}

type State = axum::extract::State<Arc<Web>>;

pub fn main(build: Build) -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        let web = Arc::new(Web::new(&mut unit, build)?);
        let listener = server::listener(unit.socket()?)?;
        if let Some(socket) = unit.boot.metrics.take() {
            tokio::spawn(server::serve(
                server::listener(socket)?,
                metrics::router(web.clone()),
                std::future::pending(),
            ));
        }
        tracing::info!("Reelwright is at {}/", web.address.url);
        if web.address.origin.is_none() && !web.dev {
            tracing::warn!("PUBLIC_URL is not set, so links in mails lead to that address");
        }
        unit.ready().await?;
        server::serve(listener, routes::router(web), unit.told_to_stop()).await;
        Ok(())
    })
}

impl Web {
    fn new(unit: &mut Unit, build: Build) -> Result<Web> {
        let dev = unit.boot.site.dev;
        Ok(Web {
            build,
            responses: metrics::Responses::default(),
            auth: unit.client()?,
            booking: unit.client()?,
            fetch: unit.client()?,
            address: PublicAddress::of(unit)?,
            fly_host: unit.setting("FLY_APP_NAME").map(|app| format!("{app}.fly.dev")),
            proxies: Proxies::of(unit)?,
            pages: Pages::new()?,
            studio: Studio::find(unit.setting("WEB_STUDIO_DIR"))?,
            socket_origin: unit.setting("WS_ORIGIN").map(socket::origin).transpose()?,
            releases: unit.boot.site.data.join("releases"),
            upload_limit: unit.upload_limit()?,
            dev,
            secure_cookies: !dev && !unit.switch("HOST_INSECURE_COOKIES")?,
            health: unit.health.clone(),
        })
    }

    /// One of our paths, with the base path.
    fn at(&self, path: &str) -> String {
        format!("{}{path}", self.address.base)
    }
}
