//! The data folder is a small file system of its own, which only root can make.

use std::fs;
use std::io::{self, Read};
use std::path::PathBuf;

use rustix::mount::{MountFlags, UnmountFlags, mount, unmount};
use rustix::process::Signal;
use serde_json::json;

use super::{assert_nothing_is_damaged, report};
use crate::harness::*;

struct SmallDisk(PathBuf);

impl SmallDisk {
    fn at(folder: PathBuf) -> io::Result<SmallDisk> {
        fs::create_dir(&folder)?;
        mount("tmpfs", &folder, "tmpfs", MountFlags::empty(), c"size=200m,mode=755")?;
        Ok(SmallDisk(folder))
    }

    fn fill(&self) {
        let mut ballast = fs::File::options().create(true).append(true).open(self.0.join("ballast")).unwrap();
        let error = io::copy(&mut io::repeat(1).take(1 << 30), &mut ballast).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        unmount(&self.0, UnmountFlags::DETACH).unwrap();
    }
}

#[test]
fn on_a_full_disk_writes_are_refused_with_the_reason_and_reads_go_on_until_there_is_room() {
    let setup = Setup::new();
    let Ok(disk) = SmallDisk::at(setup.data()) else {
        return report("A full disk was not tried: this user may not mount one.".into());
    };
    let appliance = setup.boot();
    let (ada, ben) = (appliance.admit("ada"), appliance.admit("ben"));
    let (show, asleep) = (ada.make_show("Wet Paint"), ben.make_show("Asleep"));
    let mut socket = ada.open(&show);
    let episode = socket.import(SHORT_SCRIPT);
    let read = |socket: &mut Socket| socket.call("screenplays.read", json!({ "episode": episode }));
    let edit = json!({ "episode": episode, "text": TINY_SCRIPT, "revision": read(&mut socket)["revision"] });
    // A log that has grown has room for a few more rows without asking the disk.
    let first_refusal =
        |write: &dyn Fn(usize) -> Response| (0..5000).map(write).find(|reply| reply.status >= 300).unwrap();

    disk.fill();

    let renaming = |n| ada.write("PATCH", "/api/me", json!({ "name": format!("Ada {n}") }));
    assert_eq!(first_refusal(&renaming).refusal(), "503 disk_full");
    assert_eq!(ada.write("POST", "/api/shows", json!({ "title": "More" })).refusal(), "503 disk_full");
    assert_eq!(socket.refusal("screenplays.save", edit.clone()), "disk_full");
    assert_eq!(socket.refusal("renders.start", json!({ "episode": episode, "quality": "preview" })), "disk_full");
    assert_eq!(read(&mut socket)["text"], SHORT_SCRIPT);
    assert_eq!(each(&ada.read("/api/shows")["shows"], "title"), ["Wet Paint"]);
    // Which show is open cannot be noted, so the socket names it, as Studio's does.
    let address = text(&ben.act("POST", &format!("/api/shows/{asleep}/open"), json!({}))["ws"]);
    let address = format!("{}{address}?show={asleep}", appliance.origin.replacen("http", "ws", 1));
    let mut woken = Socket::open_at(&address, &ben).unwrap();
    woken.call("session.hello", json!({ "token": "service" }));
    assert_eq!(woken.call("show.read", json!({}))["show"]["title"], "Asleep");
    let appliance = appliance.end(Signal::KILL).1.boot();
    let ada = appliance.again(&ada);
    assert_eq!(read(&mut ada.open(&show))["text"], SHORT_SCRIPT);

    fs::remove_file(disk.0.join("ballast")).unwrap();

    let mut socket = ada.open(&show);
    assert_eq!(socket.call("screenplays.save", edit)["text"], TINY_SCRIPT);
    let render = socket.start_render(&episode, "preview");
    socket.event_in(&render, "done");
    ada.make_show("More");
    let _setup = assert_nothing_is_damaged(appliance);
    drop(disk);
}
