//! Studio's files: the ones built into this program, or those in `WEB_STUDIO_DIR`.

use std::borrow::Cow;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use axum::extract::Path;
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse};
use flate2::Compression;
use flate2::bufread::GzEncoder;
use include_dir::{Dir, include_dir};
use rw_wire::auth::WhoAmI;
use rw_wire::{Language, Refusal};

use crate::Web;
use crate::pages::Page;
use crate::reply::Reply;
use crate::visitor::{Visitor, text};

static BUILT_IN: Dir = include_dir!("$OUT_DIR/studio");
const INDEX: &str = "index.html";
const ALREADY_COMPRESSED: [&str; 4] = [".jpg", ".png", ".woff", ".woff2"];

pub struct Studio(Option<PathBuf>);

impl Studio {
    pub fn find(folder: Option<&str>) -> Result<Studio> {
        let folder = folder.map(PathBuf::from);
        ensure!(
            folder.iter().all(|folder| folder.join(INDEX).is_file()),
            "WEB_STUDIO_DIR has no {INDEX} that can be read"
        );
        Ok(Studio(folder))
    }

    async fn read(&self, name: &str) -> Option<Cow<'static, [u8]>> {
        match &self.0 {
            _ if name.split('/').any(|part| part.is_empty() || part.starts_with('.')) => None,
            Some(folder) => tokio::fs::read(folder.join(name)).await.ok().map(Cow::Owned),
            None => BUILT_IN.get_file(name).map(|file| Cow::Borrowed(file.contents())),
        }
    }

    /// With its coding: a twin that the build compressed, or else gzip, made now.
    async fn read_compressed(
        &self,
        name: &str,
        accepts: impl Fn(&str) -> bool,
    ) -> Option<(Option<&'static str>, Cow<'static, [u8]>)> {
        for (coding, suffix) in [("br", "br"), ("gzip", "gz")] {
            if accepts(coding)
                && let Some(twin) = self.read(&format!("{name}.{suffix}")).await
            {
                return Some((Some(coding), twin));
            }
        }
        let bytes = self.read(name).await?;
        if !accepts("gzip") || ALREADY_COMPRESSED.iter().any(|ending| name.ends_with(ending)) {
            return Some((None, bytes));
        }
        let squeeze = move || {
            let mut packed = Vec::new();
            GzEncoder::new(&bytes[..], Compression::fast()).read_to_end(&mut packed).map(|_| packed)
        };
        Some((Some("gzip"), tokio::task::spawn_blocking(squeeze).await.ok()?.ok()?.into()))
    }
}

/// The nonce is for the styles that the script editor adds to the page.
fn headers(web: &Web, nonce: &str) -> [(&'static str, String); 3] {
    let sockets = web.socket_origin.as_ref().map(|origin| format!(" {origin}")).unwrap_or_default();
    let policy = format!(
        "default-src 'self'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; connect-src 'self'{sockets}; worker-src 'self'; \
         img-src 'self' blob:; media-src 'self' blob:; font-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; \
         frame-ancestors 'none'"
    );
    [
        ("content-security-policy", policy),
        ("cross-origin-opener-policy", "same-origin".into()),
        ("cross-origin-embedder-policy", "require-corp".into()),
    ]
}

fn missing() -> Refusal {
    Refusal::not_found("Studio has no such file. Load the page again.")
}

pub async fn index(visitor: Visitor) -> Reply {
    let web = &visitor.web;
    let language = match visitor.ask(WhoAmI).await {
        Ok(me) => me.user.language.map_or("", Language::code),
        Err(refusal) => return Page::for_visitor(&visitor).await.refusal(&refusal),
    };
    let nonce = rw_wire::random_hex::<16>();
    let page = web.studio.read(INDEX).await.ok_or_else(missing)?;
    let page = str::from_utf8(&page)?.replace("__CSP_NONCE__", &nonce).replace("__LANGUAGE__", language);
    Ok((headers(web, &nonce), Html(page)).into_response())
}

pub async fn file(visitor: Visitor, Path(name): Path<String>, asked: HeaderMap) -> Reply {
    if name == INDEX {
        return index(visitor).await;
    }
    let web = &visitor.web;
    if let Err(refusal) = visitor.ask(WhoAmI).await {
        return Page::for_visitor(&visitor).await.refusal(&refusal);
    }
    let accepted = text(&asked, "accept-encoding").unwrap_or_default();
    let accepts = |coding: &str| {
        accepted.split(',').any(|item| item.trim().split(';').next() == Some(coding) && !item.ends_with("q=0"))
    };
    let Some((coding, bytes)) = web.studio.read_compressed(&name, accepts).await else {
        return Page::for_visitor(&visitor).await.refusal(&missing());
    };
    // The build names what is under assets/ by its content.
    let keep = if name.starts_with("assets/") { "private, max-age=31536000, immutable" } else { "no-cache" };
    let kind = mime_guess::from_path(&name).first_or_octet_stream();
    let about =
        [(header::CONTENT_TYPE, kind.as_ref()), (header::CACHE_CONTROL, keep), (header::VARY, "accept-encoding")];
    let coding = coding.map(|coding| [(header::CONTENT_ENCODING, coding)]);
    Ok((headers(web, &rw_wire::random_hex::<16>()), about, coding, bytes).into_response())
}
