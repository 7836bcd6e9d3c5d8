//! `/releases/<version>/<file>`: packages that anyone may download.

use std::fs::File;

use axum::extract::State;
use axum::http::HeaderMap;
use rustix::fs::{Mode, OFlags, ResolveFlags};
use rw_wire::Fd;

use super::{Served, attachment, is_plain_name};
use crate::reply::{Path, Reply, nothing_here};

/// `x.y.z`, or `x.y.z-pre`.
fn is_version(text: &str) -> bool {
    let numbers: Vec<_> = text.split('-').next().unwrap_or_default().split('.').collect();
    is_plain_name(text)
        && !text.ends_with('-')
        && numbers.len() == 3
        && numbers.iter().all(|number| number.parse::<u32>().is_ok())
}

fn kind_of(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("SHA256SUMS") => "text/plain; charset=utf-8",
        Some("AppImage") => "application/vnd.appimage",
        Some("xz") => "application/x-xz",
        Some("gz") => "application/gzip",
        Some("zip") => "application/zip",
        Some("deb") => "application/vnd.debian.binary-package",
        _ => "application/octet-stream",
    }
}

pub async fn download(
    State(web): crate::State,
    Path((version, name)): Path<(String, String)>,
    asked: HeaderMap,
) -> Reply {
    let open = || {
        let folder = File::open(&web.releases).ok().filter(|_| is_version(&version) && is_plain_name(&name))?;
        // Without waiting, in case it is a pipe.
        let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        rustix::fs::openat2(folder, format!("{version}/{name}"), flags, Mode::empty(), ResolveFlags::BENEATH).ok()
    };
    let file = Fd(open().ok_or_else(nothing_here)?);
    Served {
        file,
        kind: kind_of(&name),
        disposition: Some(attachment(&name)),
        cache: "public, max-age=31536000, immutable",
    }
    .answer(&asked)
}
