//! `reelwright check` and `reelwright render`, as other programs rely on them.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::harness::*;

const SCRIPT: &str = "Title: Wet Paint

.THE PARK - NIGHT #1#

IVY sits.

IVY (CONT'D)
(softly)
Mind the *bench*.
It is wet.

The tax code grows longer.

@McBen ^
Too late.
";

struct Desk(TempDir);

impl Desk {
    fn with(file: &str, bytes: impl AsRef<[u8]>) -> Desk {
        let desk = Desk(tempdir().unwrap());
        fs::write(desk.0.path().join(file), bytes).unwrap();
        desk
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.path().join(file)).unwrap()
    }

    fn try_run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reelwright"));
        command.env_clear().env("PATH", rw_wire::unit::PATH).env("HOME", self.0.path());
        command.current_dir(&self.0).args(arguments.split(' ')).output().unwrap()
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> Vec<u8> {
        let output = self.try_run(arguments);
        assert!(output.status.success(), "{output:?}");
        output.stdout
    }

    #[track_caller]
    fn check(&self, file: &str) -> Value {
        serde_json::from_slice(&self.run(&format!("check {file} --json"))).unwrap()
    }
}

#[test]
fn check_says_what_was_understood_and_what_was_not() {
    let desk = Desk::with("paint.fountain", SCRIPT);

    let check = desk.check("paint.fountain");

    assert_eq!((&check["title"], &check["scenes"]), (&json!("Wet Paint"), &json!(["THE PARK - NIGHT"])));
    let lines = json!([
        { "character": "IVY", "text": "Mind the bench. It is wet." },
        { "character": "McBen", "text": "Too late." },
    ]);
    assert_eq!(check["lines"], lines);
    assert_eq!([each(&check["places"], "set"), each(&check["places"], "time")], [["park"], ["night"]]);
    assert_eq!(check["beats"], json!([{ "line": 5, "who": "IVY", "does": "sit" }]));
    assert_eq!(check["problems"][0]["line"], 12);
    assert_eq!(Desk::with("bare.txt", TINY_SCRIPT).check("bare.txt")["title"], Value::Null);
}

#[test]
fn a_script_reads_the_same_from_notepad_and_from_final_draft() {
    let desk = Desk::with("paint.fountain", SCRIPT);
    let expected = desk.check("paint.fountain");
    let windows = format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n"));
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();

    assert_eq!(Desk::with("PAINT.TXT", windows).check("PAINT.TXT"), expected);
    assert_eq!(Desk::with("paint.txt", wide).check("paint.txt"), expected);
    desk.run("export paint.fountain -o paint.fdx");
    assert_eq!(desk.check("paint.fdx")["lines"], expected["lines"]);
}

#[test]
fn a_file_that_cannot_be_read_fails_with_the_cause() {
    let failure = |desk: Desk, arguments| {
        let output = desk.try_run(arguments);
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]));
        String::from_utf8(output.stderr).unwrap()
    };

    let latin = failure(Desk::with("old.txt", b"IVY\nCaf\xe9?\n"), "check old.txt --json");
    assert!(latin.contains("Line 2") && latin.contains("UTF-8"), "{latin}");
    assert!(failure(Desk::with("long.txt", vec![b'a'; 3 << 20]), "check long.txt --json").contains("2 MB"));
    assert!(failure(Desk::with("here.txt", ""), "render gone.txt -o film.mp4").contains("gone.txt"));
}

#[test]
fn render_writes_the_film_that_its_report_describes_and_draws_nothing_twice() {
    let desk = Desk::with("paint.fountain", TINY_SCRIPT);
    let render = || -> Value {
        desk.run("render paint.fountain -o film.mp4 --voices draft --cache cache --report report.json");
        serde_json::from_slice(&desk.read("report.json")).unwrap()
    };

    let report = render();

    let film = desk.read("film.mp4");
    let streams = streams(&film);
    let picture = ["codec_name", "pix_fmt", "color_space", "r_frame_rate"].map(|field| &streams[0][field]);
    assert_eq!(picture, ["h264", "yuv420p", "bt709", "24/1"]);
    assert_eq!([&streams[0]["width"], &streams[0]["height"]], [1920, 1080]);
    assert_eq!(streams[0]["nb_frames"], report["frames"].to_string());
    assert_eq!(streams[1]["codec_name"], "aac");
    let find = |bytes: &[u8]| film.windows(bytes.len()).position(|here| here == bytes).unwrap();
    assert!(find(b"moov") < find(b"mdat") && find(b"mdat") < find(b"crf=20.0"));

    assert_eq!(each(&report["lines"], "character"), ["IVY"]);
    let [start, end] = ["startSec", "endSec"].map(|field| report["lines"][0][field].as_f64().unwrap());
    assert!(0.0 <= start && start < end && end <= report["frames"].as_f64().unwrap() / 24.0, "{report}");
    assert_eq!(report["chunks"]["reused"], 0);
    assert_eq!(render()["chunks"], json!({ "drawn": 0, "reused": report["chunks"]["drawn"] }));
}
