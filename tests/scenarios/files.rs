use std::fs;
use std::os::unix::fs::{MetadataExt, lchown, symlink};
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::harness::*;

fn still(visitor: &Visitor) -> PathBuf {
    text(&visitor.open_show().call("previews.get", json!({ "kind": "still", "target": "tea" }))["path"]).into()
}

/// Puts something in a show's folder as if the show had made it.
fn plant(path: PathBuf, make: impl FnOnce(&Path)) -> PathBuf {
    make(&path);
    lchown(&path, Some(path.parent().unwrap().metadata().unwrap().uid()), None).unwrap();
    path
}

#[test]
fn a_file_is_served_with_its_tag_and_in_ranges() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let path = still(&olive);
    let whole = olive.file(&path);
    let (length, tag) = (whole.body.len(), whole.header("etag"));
    assert_eq!((whole.header("content-type"), whole.header("accept-ranges")), ("image/png", "bytes"));
    assert_eq!(whole.body, fs::read(&path).unwrap());

    assert_eq!(olive.with("if-none-match", tag).file(&path).status, 304);
    for (asked, first, end) in
        [("1-3", 1, 4), ("10-", 10, length), ("-5", length - 5, length), ("7-999999999", 7, length)]
    {
        let part = olive.with("range", &format!("bytes={asked}")).with("if-range", tag).file(&path);
        assert_eq!((part.status, part.header("content-range")), (206, &*format!("bytes {first}-{}/{length}", end - 1)));
        assert_eq!(part.body, whole.body[first..end]);
    }
    let beyond = olive.with("range", &format!("bytes={length}-")).file(&path);
    assert_eq!((beyond.status, beyond.header("content-range")), (416, &*format!("bytes */{length}")));
    assert_eq!(olive.with("range", "bytes=1-3").with("if-range", "\"stale\"").file(&path).body, whole.body);

    let saved = olive.get(&format!("/api/file?path={}&download=T%C3%A9a%22%0D%0A.png", path.display()));
    assert_eq!(saved.header("content-disposition"), "attachment; filename*=UTF-8''T%C3%A9a%22%2Epng");
}

#[test]
fn a_stopped_show_is_woken_for_its_files() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let path = still(&olive);

    appliance.crash("auth");

    assert_eq!(olive.file(&path).status, 200);
}

#[test]
fn only_a_shows_own_media_is_handed_out() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
    let (hers, his, show) = (still(&olive), still(&ben), appliance.show_folder(&olive));
    let beside = |name: &str| hers.with_file_name(name);
    let climbing = show.join("../../..").join(his.strip_prefix(appliance.data().join("users")).unwrap());

    assert_eq!(appliance.stranger().file(&hers).status, 401);
    for path in [
        his.clone(),
        his.with_file_name("missing.png"),
        climbing,
        "/etc/passwd".into(),
        "relative.png".into(),
        appliance.data().join("auth/reelwright.db"),
        show.join(".git/config"),
        show.join("show.json"),
        beside("../../.git/config"),
        plant(beside("link.png"), |path| symlink(&his, path).unwrap()),
        plant(beside("history.png"), |path| symlink("../../.git/config", path).unwrap()),
    ] {
        assert_eq!(olive.file(&path).refusal(), "403 forbidden", "{}", path.display());
    }
    let make_pipe = |path: &Path| rustix::fs::mkfifoat(rustix::fs::CWD, path, 0o600.into()).unwrap();
    for path in [
        beside("missing.png"),
        show.with_file_name("no-such-show/missing.png"),
        plant(beside("pipe.png"), make_pipe),
        plant(beside("folder.png"), |path| fs::create_dir(path).unwrap()),
    ] {
        assert_eq!(olive.file(&path).refusal(), "404 not_found", "{}", path.display());
    }
    assert_eq!(olive.get("/api/file").refusal(), "400 bad_request");
}

#[test]
fn nothing_in_a_show_runs_as_a_page_of_ours() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let picture = still(&olive);

    for (name, kind, disposition) in [
        ("page.html", "application/octet-stream", "attachment"),
        ("art.svg", "application/octet-stream", "attachment"),
        ("script.pdf", "application/pdf", "attachment"),
        ("page.png", "image/png", ""),
        ("voice.wav", "audio/wav", ""),
    ] {
        let served = olive
            .file(plant(picture.with_file_name(name), |path| fs::write(path, "<script>alert(1)</script>").unwrap()));

        assert_eq!((served.header("content-type"), served.header("x-content-type-options")), (kind, "nosniff"));
        assert_eq!(served.header("content-disposition"), disposition);
        assert!(served.header("content-security-policy").ends_with("sandbox"));
    }
}
