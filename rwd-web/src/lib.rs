//! `rwd-web`: HTTP, the pages, Studio's files, and the pipe from a browser to its show.
//!
//! Runs as its own user, with the HTTP port and no folder. Anyone may call it; it calls only
//! `rwd-auth`, passing on what the visitor presented. Broken into, it can act as the people who use
//! it meanwhile. It reads no database and no show's folder, and decides nothing about who may do what.

mod api;
mod files;
mod guard;
mod pages;
mod reply;
mod server;
mod sign_in;
mod socket;
mod studio;
mod visitor;

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{get, post};
use rw_wire::auth::AuthRequest;
use rw_wire::unit::{Health, Unit};
use rw_wire::{Client, PublicAddress};
use tokio::sync::watch;

use crate::pages::Pages;
use crate::studio::Studio;
use crate::visitor::Proxies;

struct Web {
    auth: Client<AuthRequest>,
    address: PublicAddress,
    proxies: Proxies,
    pages: Pages,
    studio: Studio,
    dev: bool,
    secure_cookies: bool,
    /// Closes when we are told to stop.
    health: watch::Receiver<Health>,
}

type State = axum::extract::State<Arc<Web>>;

pub fn main() -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        let web = Arc::new(Web::new(&mut unit)?);
        let listener = server::listener(unit.socket()?)?;
        tracing::info!("Reelwright is at {}/", web.address.url);
        unit.ready().await?;
        server::serve(listener, routes(web), unit.told_to_stop()).await;
        Ok(())
    })
}

impl Web {
    fn new(unit: &mut Unit) -> Result<Web> {
        let dev = unit.boot.site.dev;
        Ok(Web {
            auth: unit.client()?,
            address: PublicAddress::of(unit)?,
            proxies: Proxies::of(unit)?,
            pages: Pages::new()?,
            studio: Studio::find(unit.setting("WEB_STUDIO_DIR"))?,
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

fn routes(web: Arc<Web>) -> Router {
    let for_studio = Router::new()
        .route(&web.at("/api/me"), get(api::me).patch(api::rename))
        .route(&web.at("/api/session"), get(api::session))
        .route(&web.at("/api/file"), get(files::file))
        .route_layer(from_fn(guard::only_studio_writes));
    let mut routes = Router::new()
        .route(&web.at("/"), get(pages::front_door))
        .route(&web.at("/healthz"), get(api::health))
        .route(&web.at("/login"), get(pages::login))
        .route(&web.at("/api/auth/request"), post(sign_in::request))
        .route(&web.at("/api/auth/verify"), post(sign_in::verify))
        .route(&web.at("/api/logout"), post(sign_in::logout))
        .route(&web.at("/ws"), get(socket::open))
        .route(&web.at("/studio"), get(pages::front_door))
        .route(&web.at("/studio/"), get(studio::index))
        .route(&web.at("/studio/{*file}"), get(studio::file))
        .merge(for_studio);
    if !web.address.base.is_empty() {
        routes =
            routes.route(&web.at(""), get(pages::front_door)).route("/healthz", get(api::health));
    }
    routes
        .fallback(pages::not_found)
        .layer(from_fn_with_state(web.clone(), guard::refuse_other_sites))
        .layer(from_fn(guard::add_safe_headers))
        .with_state(web)
}
