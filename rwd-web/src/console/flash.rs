//! What became of a form, carried to the next page in a cookie.

use axum::Extension;
use axum::http::{HeaderMap, HeaderName, header};
use axum::response::{IntoResponse, Redirect, Response};
use serde::Serialize;

use super::{Console, HOME, is_inside};
use crate::Web;
use crate::pages::login::stays_here;
use crate::reply::Form;

const COOKIE: &str = "rw_flash";
/// Escaped, the longest characters must still fit a cookie's 4 kB.
const MAX_CHARS: usize = 320;

#[derive(Clone, Serialize)]
pub struct Flash {
    text: String,
    problem: bool,
    /// Where to go, if not back.
    #[serde(skip)]
    to: Option<&'static str>,
}

impl Flash {
    pub fn done(text: impl Into<String>) -> Flash {
        Flash { text: text.into(), problem: false, to: None }
    }

    pub fn problem(text: String) -> Flash {
        Flash { text, problem: true, to: None }
    }

    pub fn at(self, path: &'static str) -> Flash {
        Flash { to: Some(path), ..self }
    }

    pub fn of(headers: &HeaderMap) -> Option<Flash> {
        let (kind, text) = Form::of(crate::visitor::cookie(headers, COOKIE)?.as_bytes()).0.pop()?;
        Some(Flash { text, problem: kind == "problem", to: None })
    }

    /// To the form's `?back=`, or else to the page above its address.
    pub fn lead_back(self, Console { web, path, query, .. }: &Console) -> Response {
        let above = path.rsplit_once('/').map_or(HOME, |(above, _)| above);
        let mut places = self.to.into_iter().chain([query.get("back"), above]);
        let to = places.find(|place| is_inside(place) && stays_here(place)).unwrap_or(HOME);
        let text: String = self.text.chars().take(MAX_CHARS).collect();
        let mut value = form_urlencoded::Serializer::new(String::new());
        value.append_pair(if self.problem { "problem" } else { "done" }, &text);
        (cookie(web, &value.finish()), Redirect::to(&web.at(to))).into_response()
    }
}

/// The gate turns it into a redirect.
impl IntoResponse for Flash {
    fn into_response(self) -> Response {
        Extension(self).into_response()
    }
}

/// With no value, it is taken away.
pub fn cookie(web: &Web, value: &str) -> [(HeaderName, String); 1] {
    [(header::SET_COOKIE, web.cookie(COOKIE, value, &web.at(HOME), if value.is_empty() { 0 } else { 60 }))]
}
