//! The one log: every unit's output, tagged, with anything shaped like a key taken out.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::Mutex;
use std::time::Duration;

use regex_lite::Regex;
use rw_wire::Secret;
use rw_wire::supervisor::{LogLine, ReadLog};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};

const KEPT_LINES: usize = 5000;
const MAX_LINE_BYTES: u64 = 4096;
const KEY_SHAPES: &str = concat!(
    r"sk-ant-[\w-]+|\b(?:sk|re|rw[acdpr])_[\w-]{12,}|\bFlyV1 \S+",
    r"|(rw_session=|\b[Bb]earer )[\w.~+/=-]{16,}|(://[^\s/:@]*:)[^\s/]+(@)",
);

/// What our libraries have to say goes in as our own lines.
impl Write for &Log {
    fn write(&mut self, line: &[u8]) -> std::io::Result<usize> {
        self.say(String::from_utf8_lossy(line).trim_end());
        Ok(line.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub struct Log {
    secrets: Vec<Secret>,
    key_shapes: Regex,
    recent: Mutex<VecDeque<LogLine>>,
}

impl Log {
    pub fn new(mut secrets: Vec<Secret>) -> Log {
        // Anything shorter would match ordinary words.
        secrets.retain(|secret| secret.expose().len() >= 8);
        Log { secrets, key_shapes: Regex::new(KEY_SHAPES).expect("the pattern is valid"), recent: Mutex::default() }
    }

    pub fn say(&self, text: &str) {
        self.add("supervisor", text);
    }

    /// Returns the text as it was logged.
    fn add(&self, unit: &str, text: &str) -> String {
        let mut recent = self.recent.lock().expect("no panic holds this lock");
        let number = recent.back().map_or(1, |line| line.number + 1);
        let line = LogLine { number, time: jiff::Timestamp::now(), unit: unit.into(), text: self.clean(text) };
        // A closed terminal must not take the appliance down.
        let _ = writeln!(std::io::stdout(), "{line}");
        if recent.len() == KEPT_LINES {
            recent.pop_front();
        }
        recent.push_back(line.clone());
        line.text
    }

    fn clean(&self, text: &str) -> String {
        let text =
            self.secrets.iter().fold(text.to_owned(), |text, secret| text.replace(secret.expose(), "[redacted]"));
        // Control characters could forge another unit's line, or drive the operator's terminal.
        self.key_shapes.replace_all(&text, "${1}${2}[redacted]${3}").replace(char::is_control, " ")
    }

    /// Logs a process's output until it ends, pausing after each line, and returns the last line.
    pub async fn follow(&self, unit: &str, output: impl AsyncRead + Unpin, pause: Duration) -> Option<String> {
        let (mut output, mut last, mut overlong) = (BufReader::new(output), None, false);
        let mut bytes = Vec::new();
        while (&mut output).take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).await.is_ok_and(|count| count > 0) {
            let text = String::from_utf8_lossy(&bytes);
            // The rest of an overlong line is dropped: it could begin with half a key.
            if !overlong && !text.trim().is_empty() {
                last = Some(self.add(unit, text.trim_end()));
            }
            overlong = !bytes.ends_with(b"\n");
            bytes.clear();
            if !pause.is_zero() {
                tokio::time::sleep(pause).await;
            }
        }
        last
    }

    pub fn read(&self, wanted: &ReadLog) -> Vec<LogLine> {
        let of_unit = |line: &LogLine, unit: &String| line.unit == *unit || line.unit.split('@').next() == Some(unit);
        let recent = self.recent.lock().expect("no panic holds this lock");
        let newest = recent.iter().rev().take_while(|line| line.number > wanted.after);
        let matching = newest.filter(|line| wanted.unit.iter().all(|unit| of_unit(line, unit)));
        let mut lines: Vec<_> = matching.take(wanted.count).cloned().collect();
        lines.reverse();
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_control_characters_do_not_reach_the_log() {
        let log = Log::new(vec![Secret::new("correct horse")]);
        for (written, logged) in [
            ("key=sk-ant-api03-Ab_c-9, refused", "key=[redacted], refused"),
            ("re_AbCdEfGh_123456789 and sk_0123456789abcdef", "[redacted] and [redacted]"),
            ("Cookie: rw_session=0123456789abcdef0123; a=b", "Cookie: rw_session=[redacted]; a=b"),
            ("Authorization: Bearer abcdefgh.ijklmnop", "Authorization: Bearer [redacted]"),
            ("at smtp://olive:hunter2@mail.test:587", "at smtp://olive:[redacted]@mail.test:587"),
            ("said correct horse twice", "said [redacted] twice"),
            ("a\r[auth] b\x1b[2J", "a [auth] b [2J"),
            (
                "http://127.0.0.1:8080/a/very/long/path/indeed?to=a@b.test",
                "http://127.0.0.1:8080/a/very/long/path/indeed?to=a@b.test",
            ),
            ("store_something_long, code 123456", "store_something_long, code 123456"),
        ] {
            assert_eq!(log.clean(written), logged);
        }
    }
}
