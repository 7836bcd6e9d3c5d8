//! Show Packs, from the command line and through the API.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::harness::*;

/// Someone's own computer, with a show in its folder `paint`.
struct Laptop(TempDir);

impl Laptop {
    fn new() -> Laptop {
        let laptop = Laptop(tempdir().unwrap());
        laptop.write("paint/show.json", r#"{"title": "Wet Paint", "mascot": 5}"#);
        laptop.write("paint/episodes/one/one.fountain", SHORT_SCRIPT);
        laptop
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", rw_wire::unit::PATH).env("HOME", self.0.path());
        command
            .current_dir(&self.0)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn git(&self, arguments: &[&str]) -> String {
        let mut git = self.command("git", &["-c", "user.name=Ivy", "-c", "user.email=ivy@example.test"]);
        let output = git.args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The lines of JSON that it prints.
    fn reelwright(&self, arguments: &[&str], input: &str) -> Vec<Value> {
        let mut child = self.command(env!("CARGO_BIN_EXE_reelwright"), arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let lines: Vec<Value> =
            output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
        assert_eq!(output.status.success(), lines.last().is_some_and(|last| last["step"] != "failed"), "{output:?}");
        lines
    }

    fn log_in(&self, appliance: &Appliance, email: &str) {
        let arguments = ["login", "--to", &format!("{}/", appliance.stranger().url), email];
        let mut login = self.command(env!("CARGO_BIN_EXE_reelwright"), &arguments).spawn().unwrap();
        let mut said = BufReader::new(login.stderr.take().unwrap()).lines();
        assert_eq!(said.next().unwrap().unwrap(), format!("A code is on its way to {email}."));
        writeln!(login.stdin.take().unwrap(), " {}\r", appliance.inbox().take_about(email, "code").code()).unwrap();
        assert!(login.wait().unwrap().success());
    }

    /// The last step.
    fn upload(&self, appliance: &Appliance, what: &str, token: &str) -> Value {
        self.reelwright(&["upload", what, "--to", &appliance.stranger().url], token).pop().unwrap()
    }
}

/// Newest first, like `olive: Import tea`.
fn history(socket: &mut Socket) -> Vec<String> {
    let commits = socket.call("history.list", json!({}))["commits"].take();
    commits
        .as_array()
        .unwrap()
        .iter()
        .map(|one| format!("{}: {}", text(&one["author"]), text(&one["message"])))
        .collect()
}

#[test]
fn a_show_goes_from_a_laptop_to_the_service_and_back_with_its_history() {
    at_each_base(|appliance| {
        let laptop = Laptop::new();
        let olive = appliance.sign_in(OWNER);
        laptop.git(&["init", "--initial-branch=master", "paint"]);
        laptop.git(&["-C", "paint", "add", "show.json"]);
        laptop.git(&["-C", "paint", "commit", "--message", "Begin"]);
        assert!(text(&laptop.upload(&appliance, "paint", "")["message"]).contains("reelwright login"));

        laptop.log_in(&appliance, OWNER);
        let steps = laptop.reelwright(&["upload", "paint", "--to", &olive.url], "");

        assert_eq!(steps.iter().map(|step| &step["step"]).collect::<Vec<_>>(), ["packed", "sending", "done"]);
        assert_eq!(steps[2]["show"], json!({ "id": "wet-paint", "title": "Wet Paint" }));
        let tokens = laptop.0.path().join(".config/reelwright/tokens.json");
        assert_eq!(tokens.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        let mut socket = olive.open(&text(&steps[2]["show"]["id"]));
        assert_eq!(socket.export("one", "fountain"), SHORT_SCRIPT.as_bytes());
        socket.call("show.update", json!({ "logline": "A bench." }));
        socket.call("comments.add", json!({ "episode": "one", "line": 6, "text": "Louder?" }));
        let past = ["olive: Edit the show's settings", "olive: Upload Wet Paint", "Ivy: Begin"];
        assert_eq!(history(&mut socket), past);
        assert!(fs::read_to_string(appliance.show_folder(&olive).join("show.json")).unwrap().contains("\"mascot\": 5"));

        laptop.write("download.zip", olive.get("/api/shows/wet-paint/pack").body);
        let again = laptop.upload(&appliance, "download.zip", "")["show"].take();

        assert_eq!(again["id"], "wet-paint-2");
        let mut socket = olive.open(&text(&again["id"]));
        assert_eq!(history(&mut socket), past);
        assert_eq!(socket.call("comments.list", json!({ "episode": "one" }))["threads"][0]["line"]["number"], 6);
    });
}

#[test]
fn only_the_owner_takes_the_history_and_a_duplicate_starts_its_own() {
    let (appliance, laptop) = (Appliance::boot(), Laptop::new());
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
    let show = olive.demo();
    olive.share(&show, &ben, "viewer");
    olive.open_show().import(SHORT_SCRIPT);
    laptop.log_in(&appliance, "ben@example.test");

    laptop.write("download.zip", ben.get(&format!("/api/shows/{show}/pack")).body);
    let uploaded = laptop.upload(&appliance, "download.zip", "")["show"].take();
    let copy = ben.act("POST", &format!("/api/shows/{show}/duplicate"), json!({}))["show"].take();

    assert_eq!(history(&mut ben.open(&text(&uploaded["id"]))), ["ben: Upload The Marigold"]);
    let mut socket = ben.open(&text(&copy["id"]));
    assert_eq!(history(&mut socket), ["ben: Start The Marigold (copy)"]);
    assert_eq!(socket.export("wet-paint", "fountain"), SHORT_SCRIPT.as_bytes());
}

#[test]
fn a_pack_that_cannot_be_used_is_refused_with_the_cause_and_leaves_nothing_behind() {
    let (appliance, laptop) = (Setup::new().variable("MAX_UPLOAD_MB", "1").boot(), Laptop::new());
    let olive = appliance.sign_in(OWNER);
    laptop.log_in(&appliance, OWNER);
    let refused = |what: &str, code: &str, words: &str| {
        let step = laptop.upload(&appliance, what, "");
        assert!(step["error"] == code && text(&step["message"]).contains(words), "{step}");
    };

    assert_eq!(laptop.upload(&appliance, "paint", "rwd_stale\n")["error"], "signed_out");
    refused("paint/show.json", "bad_pack", "not a zip");
    laptop.write("paint.bundle", "no bundle");
    refused("paint", "bad_history", "history.bundle");
    fs::remove_file(laptop.0.path().join("paint.bundle")).unwrap();
    laptop.write("paint/props/kettle.json", r#"{"words": ["kettle"], "picture": "props/kettle.png"}"#);
    refused("paint", "invalid_show", "props/kettle.json: picture: props/kettle.png");
    laptop.write("paint/cast/char.ivy.json", r#"{"aliases": "Ive"}"#);
    refused("paint", "invalid_show", "cast/char.ivy.json: aliases: ");
    laptop.write("paint/episodes/two/two.fountain.txt", SHORT_SCRIPT);
    refused("paint", "invalid_show", "two.fountain.txt: a script must be episodes/<id>/<id>.fountain");
    laptop.write("paint/notes.txt", vec![b' '; 2 << 20]);
    refused("paint", "too_large", "the limit is 1 MB");
    laptop.write("paint/props/kettle.png", vec![0; 8 << 20]);
    refused("paint", "too_large", "1 MB");

    assert_eq!(olive.get("/api/shows").json()["shows"], json!([]));
    let shows = appliance.data().join("users").join(olive.id()).join("shows");
    wait_until("the debris to be cleared", || fs::read_dir(&shows).into_iter().flatten().count() == 0);
}

#[test]
fn a_client_that_sends_everything_before_it_listens_still_hears_why_it_was_refused() {
    let appliance = Setup::new().variable("MAX_UPLOAD_MB", "1").boot();
    let olive = appliance.sign_in(OWNER).with("x-reelwright-studio", "1");
    let zip = olive.with("content-type", "application/zip");
    let refusal = |visitor: &Visitor, path, bytes| visitor.send("POST", path, vec![b' '; bytes]).refusal();

    assert_eq!(refusal(&zip, "/api/uploads", 30 << 20), "413 too_large");
    assert_eq!(refusal(&zip, "/api/uploads", 1 << 20), "400 no_checksum");
    assert_eq!(refusal(&zip.with("x-reelwright-sha256", &"0".repeat(64)), "/api/uploads", 9), "400 checksum_mismatch");
    assert_eq!(refusal(&olive.with("content-type", "text/plain"), "/api/uploads", 30 << 20), "415 not_a_pack");
    assert_eq!(refusal(&appliance.stranger(), "/api/uploads", 30 << 20), "401 signed_out");
    assert_eq!(refusal(&appliance.stranger(), "/api/auth/request", 30 << 20), "413 too_large");
}

#[test]
fn pack_prints_what_it_wrote_and_never_packs_its_own_zip() {
    let laptop = Laptop::new();
    let pack = || laptop.reelwright(&["pack", "paint", "--out", "paint/show.zip"], "").remove(0);

    let packed = pack();

    let file = text(&packed["file"]);
    assert_eq!(packed["bytes"], Path::new(&file).metadata().unwrap().len());
    let sum = laptop.command("sha256sum", &[&file]).output().unwrap().stdout;
    assert_eq!(text(&packed["sha256"]).as_bytes(), &sum[..64]);
    assert_eq!(pack(), packed);
    assert!(text(&laptop.reelwright(&["pack", "paint"], "")[0]["file"]).ends_with("/wet-paint.zip"));
}
