//! The pages that the service draws itself.

use anyhow::Result;
use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect};
use handlebars::Handlebars;
use include_dir::{Dir, include_dir};
use rw_wire::auth::WhoIs;
use rw_wire::unit::Site;
use rw_wire::{Outcome, Refusal, RefusalKind};
use serde::{Deserialize, Serialize};

use crate::Web;
use crate::reply::{Query, Reply, status_of};
use crate::visitor::Visitor;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/pages");

pub struct Pages(Handlebars<'static>);

impl Pages {
    /// `name.hbs` becomes the template `name`; any other file is a partial under its whole name.
    pub fn new() -> Result<Pages> {
        let mut templates = Handlebars::new();
        templates.set_strict_mode(true);
        for file in TEMPLATES.files() {
            let name = file.path().to_string_lossy();
            templates.register_template_string(
                name.trim_end_matches(".hbs"),
                str::from_utf8(file.contents())?,
            )?;
        }
        Ok(Pages(templates))
    }
}

impl Web {
    fn page(
        &self,
        status: StatusCode,
        template: &str,
        title: &str,
        facts: impl Serialize,
    ) -> Reply {
        #[derive(Serialize)]
        struct Page<'a, Facts> {
            base: &'a str,
            nonce: &'a str,
            title: &'a str,
            #[serde(flatten)]
            facts: Facts,
        }
        let nonce = &rw_wire::random_hex::<16>();
        let html = self
            .pages
            .0
            .render(template, &Page { base: &self.address.base, nonce, title, facts })?;
        let policy = format!(
            "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; connect-src 'self'; \
             img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
        );
        Ok((status, [(header::CONTENT_SECURITY_POLICY, policy)], Html(html)).into_response())
    }

    /// A refusal, for someone who asked for a page.
    pub fn refusal_page(&self, refusal: &Refusal) -> Reply {
        #[derive(Serialize)]
        struct Facts<'a> {
            text: &'a str,
        }
        let title = match refusal.kind {
            RefusalKind::SignedOut => return Ok(self.redirect("/login")),
            RefusalKind::Missing => "Page not found",
            _ => "Something went wrong",
        };
        self.page(status_of(refusal.kind), "message", title, Facts { text: &refusal.message })
    }

    fn redirect(&self, path: &str) -> axum::response::Response {
        (StatusCode::FOUND, Redirect::to(&self.at(path))).into_response()
    }

    pub async fn ensure_signed_in(&self, visitor: &Visitor) -> Outcome<()> {
        self.auth.call(WhoIs(visitor.credential()?)).await.map(drop)
    }
}

pub async fn front_door(State(web): crate::State, visitor: Visitor) -> Reply {
    match web.ensure_signed_in(&visitor).await {
        Ok(()) => Ok(web.redirect("/studio/")),
        Err(refusal) => web.refusal_page(&refusal),
    }
}

#[derive(Deserialize)]
pub struct LoginQuery {
    email: Option<String>,
    next: Option<String>,
}

pub async fn login(
    State(web): crate::State,
    visitor: Visitor,
    Query(query): Query<LoginQuery>,
) -> Reply {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Facts<'a> {
        email: &'a str,
        next: String,
        dev_code: Option<&'a str>,
    }
    let next = query.next.as_deref().filter(|next| stays_here(next)).unwrap_or("/studio/");
    if query.email.is_none() && web.ensure_signed_in(&visitor).await.is_ok() {
        return Ok(web.redirect(next));
    }
    let email = query.email.as_deref().or(web.dev.then_some(Site::DEV_OWNER)).unwrap_or_default();
    web.page(
        StatusCode::OK,
        "login",
        "Sign in",
        Facts { email, next: web.at(next), dev_code: web.dev.then_some(Site::DEV_CODE) },
    )
}

/// Browsers drop tabs and newlines from an address and read `\` as `/`, so `//elsewhere` has many spellings.
fn stays_here(path: &str) -> bool {
    let plain = path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    plain && path.starts_with('/') && !path.contains("//") && !path.contains("..")
}

pub async fn not_found(State(web): crate::State, uri: Uri) -> Reply {
    let refusal = Refusal::not_found("There is nothing at this address.");
    if uri.path().starts_with(&web.at("/api/")) {
        Err(refusal.into())
    } else {
        web.refusal_page(&refusal)
    }
}
