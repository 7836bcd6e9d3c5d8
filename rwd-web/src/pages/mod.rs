//! The pages that the service draws itself, in the person's language or else the browser's.

pub mod invitation;
pub mod login;
pub mod unsubscribe;

mod figures;

use std::sync::Arc;

use anyhow::Result;
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use handlebars::{
    Context, Handlebars, Helper, HelperDef, JsonRender, RenderContext, RenderError, RenderErrorReason, ScopedJson,
};
use include_dir::{Dir, include_dir};
use rw_language::say;
use rw_wire::auth::{User, WhoAmI};
use rw_wire::{Language, Outcome, Refusal, RefusalKind};
use serde::Serialize;

use crate::Web;
use crate::reply::{Reply, nothing_here, status_of};
use crate::visitor::Visitor;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/pages");

pub struct Pages(Handlebars<'static>);

impl Pages {
    /// `name.hbs` becomes the template `name`; any other file is a partial under its whole name.
    pub fn new() -> Result<Pages> {
        let mut templates = Handlebars::new();
        templates.set_strict_mode(true);
        templates.register_helper("say", Box::new(Say));
        figures::register(&mut templates);
        for file in TEMPLATES.files().chain(TEMPLATES.dirs().flat_map(Dir::files)) {
            let name = file.path().to_string_lossy();
            templates.register_template_string(name.trim_end_matches(".hbs"), str::from_utf8(file.contents())?)?;
        }
        Ok(Pages(templates))
    }
}

/// `{{say "message" fact=value}}`. It gives a value, which is then escaped as any other is.
struct Say;

impl HelperDef for Say {
    fn call_inner<'reg: 'rc, 'rc>(
        &self,
        call: &Helper<'rc>,
        _: &'reg Handlebars<'reg>,
        page: &'rc Context,
        _: &mut RenderContext<'reg, 'rc>,
    ) -> Result<ScopedJson<'rc>, RenderError> {
        let language = page.data()["language"].as_str().and_then(Language::of_tag).unwrap_or_default();
        let name = call.params().iter().map(|part| part.value().render()).collect::<Vec<_>>().join(".");
        let facts: Vec<_> = call.hash().iter().map(|(fact, value)| (*fact, value.value().render())).collect();
        let words = rw_language::find(
            language,
            &name,
            &facts.iter().map(|(fact, value)| (*fact, value.as_str())).collect::<Vec<_>>(),
        );
        Ok(ScopedJson::Derived(
            words.ok_or_else(|| RenderErrorReason::Other(format!("there is no message {name}")))?.into(),
        ))
    }
}

/// The refusal in this language, if it is one that a page may show.
pub fn translated(refusal: Refusal, language: Language) -> Refusal {
    let minutes =
        if let RefusalKind::TooMany { retry_in_seconds } = refusal.kind { retry_in_seconds.div_ceil(60) } else { 0 };
    let words = rw_language::find(language, &format!("refused-{}", refusal.code), &[("count", &minutes.to_string())]);
    Refusal { message: words.unwrap_or(refusal.message), ..refusal }
}

/// A page about to be drawn for one visitor.
pub struct Page {
    pub web: Arc<Web>,
    pub user: Outcome<User>,
    pub language: Language,
}

impl Page {
    pub async fn for_visitor(visitor: &Visitor) -> Page {
        let user = visitor.ask(WhoAmI).await.map(|me| me.user);
        let chosen = user.as_ref().ok().and_then(|user| user.language);
        Page { web: visitor.web.clone(), user, language: chosen.or(visitor.language).unwrap_or_default() }
    }

    pub fn say(&self, name: &str, facts: &[(&str, &str)]) -> String {
        say(self.language, name, facts)
    }

    pub fn draw(&self, status: StatusCode, template: &str, title: &str, facts: impl Serialize) -> Reply {
        self.draw_under("form-action 'self'; ", status, template, title, facts)
    }

    /// For a form that ends on another site. Browsers hold every redirect after it to `form-action`.
    pub fn draw_leading_away(&self, template: &str, title: &str, facts: impl Serialize) -> Reply {
        self.draw_under("", StatusCode::OK, template, title, facts)
    }

    fn draw_under(&self, forms: &str, status: StatusCode, template: &str, title: &str, facts: impl Serialize) -> Reply {
        #[derive(Serialize)]
        struct Whole<'a, Facts> {
            base: &'a str,
            nonce: &'a str,
            language: Language,
            title: &'a str,
            #[serde(flatten)]
            facts: Facts,
        }
        let nonce = &rw_wire::random_hex::<16>();
        let html = self
            .web
            .pages
            .0
            .render(template, &Whole { base: &self.web.address.base, nonce, language: self.language, title, facts })?;
        let policy = format!(
            "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; connect-src 'self'; \
             img-src 'self' data:; {forms}base-uri 'none'; frame-ancestors 'none'"
        );
        Ok((status, [(header::CONTENT_SECURITY_POLICY, policy)], Html(html)).into_response())
    }

    pub fn message(&self, status: StatusCode, title: &str, text: &str) -> Reply {
        self.draw(status, "message", title, Text { text })
    }

    /// A refusal, for someone who asked for a page.
    pub fn refusal(&self, refusal: &Refusal) -> Reply {
        let (template, title) = match refusal.kind {
            RefusalKind::SignedOut => return Ok(self.redirect("/login")),
            RefusalKind::Missing => ("message", "title-missing"),
            RefusalKind::Gone => ("message", "title-gone"),
            RefusalKind::Forbidden => ("message", "title-forbidden"),
            _ if refusal.code == "maintenance" => ("maintenance", "title-maintenance"),
            _ => ("message", "title-trouble"),
        };
        self.draw(
            status_of(refusal.kind),
            template,
            &self.say(title, &[]),
            Text { text: &translated(refusal.clone(), self.language).message },
        )
    }

    pub fn redirect(&self, path: &str) -> Response {
        (StatusCode::FOUND, Redirect::to(&self.web.at(path))).into_response()
    }

    /// Where a form leads once it has been acted on.
    pub fn see_other(&self, path: &str) -> Response {
        Redirect::to(&self.web.at(path)).into_response()
    }
}

#[derive(Serialize)]
struct Text<'a> {
    text: &'a str,
}

pub async fn front_door(visitor: Visitor) -> Reply {
    let page = Page::for_visitor(&visitor).await;
    page.user.as_ref().map_or_else(|refusal| page.refusal(refusal), |_| Ok(page.redirect("/studio/")))
}

pub async fn not_found(visitor: Visitor, uri: Uri) -> Reply {
    if uri.path().starts_with(&visitor.web.at("/api/")) {
        Err(nothing_here().into())
    } else {
        Page::for_visitor(&visitor).await.refusal(&nothing_here())
    }
}
