//! An appliance to boot, people to visit it, and stand-ins for the services outside.

mod anthropic;
mod appliance;
mod browser;
mod eleven_labs;
mod fly;
mod mcp;
mod nats;
mod processes;
mod publisher;
mod resend;
mod server;
mod smtp;
mod socket;
mod visitor;

#[path = "../../probe/orders.rs"]
pub mod orders;

use std::process::Command;
use std::time::{Duration, Instant};

pub use anthropic::{Anthropic, CALL_USD, Play, says, uses};
pub use appliance::{Appliance, OWNER, Setup, is_root, levels_here, probe_program};
pub use browser::{run_in_node, tell};
pub use eleven_labs::ElevenLabs;
pub use fly::Fly;
pub use mcp::Mcp;
pub use nats::Nats;
pub use processes::{Process, Program, signal};
pub use publisher::Publisher;
pub use resend::{Inbox, Mail, Resend};
pub use smtp::{Security, Smtp};
pub use socket::Socket;
pub use visitor::{Response, Visitor};

/// Long enough for a busy machine. Only a failing scenario waits this long.
pub const DEADLINE: Duration = Duration::from_secs(120);

#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < DEADLINE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

#[track_caller]
pub fn text(value: &serde_json::Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).into()
}

/// One text field of each item in a list.
#[track_caller]
pub fn each(list: &serde_json::Value, field: &str) -> Vec<String> {
    list.as_array().unwrap_or_else(|| panic!("{list} is not a list")).iter().map(|item| text(&item[field])).collect()
}

/// Tells a story twice: at the root, and under a base path.
pub fn at_each_base(story: impl Fn(Appliance)) {
    story(Appliance::boot());
    story(Setup::new().variable("BASE_PATH", "/app").boot());
}

/// What ffprobe says of a film's streams.
pub fn streams(video: &[u8]) -> serde_json::Value {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, video).unwrap();
    let probe = Command::new("ffprobe").args(["-v", "error", "-show_streams", "-of", "json"]).arg(file.path()).output();
    serde_json::from_slice::<serde_json::Value>(&probe.unwrap().stdout).unwrap()["streams"].take()
}

/// A checksum of each of a film's frames, decoded.
pub fn frames(video: &[u8]) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, video).unwrap();
    let mut ffmpeg = Command::new("ffmpeg");
    let sums = ffmpeg.args(["-v", "error", "-i"]).arg(file.path()).args("-map 0:v -f framecrc -".split(' ')).output();
    String::from_utf8(sums.unwrap().stdout)
        .unwrap()
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(Into::into)
        .collect()
}

/// A script of this many scenes, each with a line and a chunk or two of its own.
pub fn scenes(count: u32, word: &str) -> String {
    (1..=count).map(|scene| format!("INT. ROOM {scene} - DAY\n\nIVY\n{word} {scene}.\n\n")).collect()
}

/// Renders in a moment: with no title page, it has no title card or credits.
pub const TINY_SCRIPT: &str = "INT. ROOM - DAY\n\nIVY\nMind the bench.\n";

pub const SHORT_SCRIPT: &str = "Title: Wet Paint\n\nEXT. PARK - DAY\n\nIVY\nMind the bench.\n\nBEN\nToo late.\n";

/// As YYYY-MM-DD, in UTC.
pub fn in_days(days: i64) -> String {
    (jiff::Timestamp::now() + jiff::SignedDuration::from_hours(days * 24)).strftime("%F").to_string()
}

pub fn text_of_pdf(pdf: &[u8]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pdf).unwrap();
    String::from_utf8(Command::new("pdftotext").arg(file.path()).arg("-").output().unwrap().stdout).unwrap()
}
