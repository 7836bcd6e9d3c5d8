//! Backups, restores, and data from other versions.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use rustix::process::Signal;
use rw_wire::keep::VERSION;
use serde_json::json;

use crate::harness::*;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn back_up(appliance: &Appliance) -> String {
    let file = appliance.setup.folder.path().join("backup.tar.gz").display().to_string();
    appliance.rwctl(&["backup", &file]).unwrap();
    file
}

/// With other UIDs, as on another machine.
fn restored(file: &str) -> Appliance {
    let setup = Setup::new();
    setup.rwctl(&["restore", file]).unwrap();
    setup.boot()
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

/// Every file and folder, with its owner, mode and bytes.
fn all_in(folder: &Path) -> Vec<(PathBuf, u32, u32, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let describe = |entry: walkdir::DirEntry| {
        let facts = entry.metadata().unwrap();
        (entry.path().into(), facts.uid(), facts.mode(), fs::read(entry.path()).unwrap_or_default())
    };
    entries.map(describe).collect()
}

#[test]
fn a_backup_taken_while_someone_writes_comes_up_elsewhere_with_everyone_signed_in() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.with_claude("ben"));
    let show = olive.demo();
    olive.share(&show, &ben, "editor");
    let mut socket = olive.open(&show);
    let episode = socket.import(TINY_SCRIPT);
    let render = socket.start_render(&episode, "preview");
    let film = olive.file(text(&socket.event_in(&render, "done")["path"])).body;
    appliance.set("quotas.rendersPerDay", "7");
    fs::create_dir(appliance.data().join("releases/1.0.0")).unwrap();
    fs::write(appliance.data().join("releases/1.0.0/SHA256SUMS"), "sums").unwrap();

    let (saved, has_ended) = (AtomicU32::new(0), AtomicBool::new(false));
    let (file, acknowledged) = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !has_ended.load(Ordering::Relaxed) {
                socket.call("show.update", json!({ "logline": (saved.load(Ordering::Relaxed) + 1).to_string() }));
                saved.fetch_add(1, Ordering::Relaxed);
            }
        });
        let acknowledged = wait_for("some saves", || Some(saved.load(Ordering::Relaxed)).filter(|saved| *saved > 2));
        let file = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| back_up(&appliance)));
        has_ended.store(true, Ordering::Relaxed);
        (file.unwrap(), acknowledged)
    });

    assert_eq!(fs::metadata(&file).unwrap().mode() & 0o777, 0o600);
    let contents = output(Command::new("gzip").args(["-dc", &file]));
    assert!(
        [Setup::SECRET, Resend::KEY, &Anthropic::key_of("ben"), ".reelwright/cache/"]
            .iter()
            .all(|it| !contents.contains(it))
    );
    let listed = output(Command::new("tar").args(["-tf", &file]));
    let databases =
        all_in(&appliance.data()).into_iter().map(|it| it.0).filter(|path| path.extension() == Some("db".as_ref()));
    assert!(
        databases
            .into_iter()
            .all(|path| listed.contains(path.strip_prefix(appliance.data()).unwrap().to_str().unwrap()))
    );

    let copy = restored(&file);
    let (olive, ben) = (copy.again(&olive), copy.again(&ben));
    let mut his = ben.open(&show);
    assert!(text(&his.call("show.read", json!({}))["show"]["logline"]).parse::<u32>().unwrap() >= acknowledged);
    assert_eq!(ben.file(text(&his.call("renders.list", json!({}))["renders"][0]["path"])).body, film);
    assert_eq!(ben.read("/api/claude")["claude"]["connected"], true);
    assert_eq!(copy.rwctl(&["settings", "get", "quotas.rendersPerDay"]).unwrap(), "7\n");
    assert_eq!(copy.stranger().get("/releases/1.0.0/SHA256SUMS").text(), "sums");
    his.import(SHORT_SCRIPT);

    let folder = copy.show_folder(&olive);
    output(
        Command::new("git")
            .args(["-c", "safe.directory=*", "--git-dir"])
            .arg(folder.join(".git"))
            .args(["fsck", "--strict"]),
    );
    let uid = copy.unit("show@").unwrap()["uid"].take();
    assert!(all_in(&folder).iter().all(|(_, owner, ..)| uid == *owner));
    assert!(!is_root() || uid != appliance.unit("show@").unwrap()["uid"]);
}

#[test]
fn a_show_that_cannot_be_read_is_named_and_the_rest_are_kept() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.admit("ben"));
    let (locked, _) = (appliance.show_folder(&olive).join("cast"), ben.open_show());
    let file = appliance.setup.folder.path().join("backup.tar.gz").display().to_string();

    fs::set_permissions(&locked, PermissionsExt::from_mode(0o000)).unwrap();
    let complaint = appliance.rwctl(&["backup", &file]).unwrap_err();
    fs::set_permissions(&locked, PermissionsExt::from_mode(0o700)).unwrap();

    assert!(
        complaint.contains(&format!("{}~marigold", olive.id())) && complaint.contains("Permission denied"),
        "{complaint}"
    );
    assert_eq!(
        each(&restored(&file).again(&ben).open_show().call("episodes.status", json!({}))["episodes"], "id"),
        ["tea"]
    );
    // The backup has let go of the folders.
    ben.act("DELETE", "/api/shows/marigold", json!({ "confirm": "The Marigold" }));
}

#[test]
fn a_restore_takes_only_a_whole_backup_and_an_empty_folder() {
    let appliance = Appliance::boot();
    appliance.sign_in(OWNER).open_show();
    let (file, setup) = (back_up(&appliance), Setup::new());
    assert!(appliance.rwctl(&["restore", &file]).unwrap_err().contains("is not empty"));

    let (whole, scratch) = (fs::read(&file).unwrap(), setup.folder.path());
    let tar_of = |version: &str, more: &[&str]| {
        fs::write(scratch.join("VERSION"), version).unwrap();
        Command::new("tar").current_dir(scratch).args(["-cz", "VERSION"]).args(more).output().unwrap().stdout
    };
    let mut flipped = whole.clone();
    flipped[whole.len() - 6] ^= 1;
    for (bytes, why) in [
        (&whole[..whole.len() / 2], "cut short or damaged"),
        (&flipped[..], "cut short or damaged"),
        (TINY_SCRIPT.as_bytes(), "not a backup"),
        (&tar_of("99.0.0", &[]), "Reelwright 99.0.0 made it"),
        (&tar_of(VERSION, &["units"]), "no part of a backup"),
    ] {
        fs::write(scratch.join("bad"), bytes).unwrap();
        let complaint = setup.rwctl(&["restore", scratch.join("bad").to_str().unwrap()]).unwrap_err();
        assert!(complaint.contains(why), "{complaint}");
        assert_eq!(setup.data().read_dir().unwrap().count(), 0);
    }

    fs::create_dir(setup.data().join(".restoring")).unwrap();
    assert!(setup.try_boot().err().unwrap().contains("did not finish"));
}

#[test]
fn what_a_newer_version_wrote_is_refused_untouched() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let folder = appliance.show_folder(&olive);
    let about = fs::read_to_string(folder.join("show.json")).unwrap();
    fs::write(folder.join("show.json"), about.replace("\"format\": 1", "\"format\": 99")).unwrap();
    appliance.rwctl(&["daemons", "stop", &olive.demo()]).unwrap();
    let before = all_in(&folder);

    assert_eq!(olive.write("POST", "/api/shows/marigold/open", json!({})).status, 503);
    appliance.wait_for_log("a newer Reelwright wrote this show, in format 99");
    assert!(all_in(&folder) == before);

    let (_, setup) = appliance.end(Signal::TERM);
    assert_eq!(fs::read_to_string(setup.data().join("supervisor/version")).unwrap().trim(), VERSION);
    fs::write(setup.data().join("supervisor/version"), "99.0.0\n").unwrap();
    let (before, refused) = (all_in(&setup.data()), setup.command().output().unwrap());
    assert!(String::from_utf8_lossy(&refused.stderr).contains("Reelwright 99.0.0 last ran on"));
    assert!(!refused.status.success() && all_in(&setup.data()) == before);
}

#[test]
fn the_data_of_every_release_still_opens() {
    assert!(
        Path::new(FIXTURES).join(format!("{VERSION}.tar.gz")).exists(),
        "this version has no fixture: run `make fixture`"
    );
    for fixture in fs::read_dir(FIXTURES).unwrap() {
        let appliance = restored(fixture.unwrap().path().to_str().unwrap());
        let (olive, ben) = (appliance.sign_in(OWNER), appliance.sign_in("ben@example.test"));
        let mut his = ben.open(&format!("{}~wet-paint", olive.id()));

        assert_eq!(his.export("script", "fountain"), TINY_SCRIPT.as_bytes());
        assert_eq!(ben.read("/api/claude")["claude"]["connected"], true);
        assert_eq!(appliance.rwctl(&["settings", "get", "quotas.rendersPerDay"]).unwrap(), "7\n");
        // Each of the larger pages, as they read the most tables.
        for path in ["", "/operations", &format!("/users/{}", ben.id())] {
            assert_eq!(olive.get(&format!("/admin{path}")).status, 200, "{path}");
        }
        let render = his.start_render("script", "preview");
        his.event_in(&render, "done");
        assert_eq!(each(&his.call("renders.list", json!({}))["renders"], "state"), ["done", "cancelled"]);
    }
}

#[test]
#[ignore = "`make fixture` runs it, at each release"]
fn write_this_versions_fixture() {
    let appliance = Appliance::boot();
    let (olive, ben) = (
        appliance.stranger().with("cookie", appliance.rwctl(&["session", OWNER]).unwrap().trim()),
        appliance.with_claude("ben"),
    );
    let show = olive.make_show("Wet Paint");
    olive.share(&show, &ben, "editor");
    let mut socket = olive.open(&show);
    let episode = socket.import(TINY_SCRIPT);
    // Cancelled, as a film would make the fixture large.
    let render = socket.start_render(&episode, "full");
    socket.call("renders.cancel", json!({ "render": render }));
    appliance.set("quotas.rendersPerDay", "7");

    fs::create_dir_all(FIXTURES).unwrap();
    fs::write(format!("{FIXTURES}/{VERSION}.tar.gz"), fs::read(back_up(&appliance)).unwrap()).unwrap();
}
