//! Words on screen in the course of a scene: the writer's own titles, and action that is told because it cannot be acted.

use super::blocking::Blocking;
use super::framing::View;
use crate::frame::LabelKind;

const WORDS_TO_A_SCREEN: usize = 24;
/// How long a caption has the picture to itself, before the rest of its line is acted under it.
const HEAD_START_SECONDS: f64 = 0.8;

impl Blocking<'_> {
    /// Shows `text` for as long as it takes to read, a screenful at a time.
    pub fn label(&mut self, line: usize, kind: LabelKind, text: &str) {
        let words =
            if kind == LabelKind::Caption { without_introductions(text) } else { text.split_whitespace().collect() };
        let screens = words.len().div_ceil(WORDS_TO_A_SCREEN).max(1);
        for screen in words.chunks(words.len().div_ceil(screens).max(1)).map(|screen| screen.join(" ")) {
            self.finish_caption();
            self.next_step(line);
            let seconds = (1.0 + screen.chars().count() as f64 / 17.0).clamp(1.8, 10.0);
            if kind == LabelKind::Caption {
                (self.step.seconds, self.caption) = (HEAD_START_SECONDS, Some((screen, seconds)));
            } else {
                (self.step.seconds, self.step.label) = (seconds, Some((kind, screen)));
            }
            self.step.view = Some(View::wide());
        }
        self.exchange = 0;
    }

    /// Holds the picture until the caption that is up has been read.
    pub fn finish_caption(&mut self) {
        if let Some((_, unread)) = &self.caption {
            self.step.seconds = self.step.seconds.max(*unread);
            self.end_step();
        }
    }
}

/// The words, less a bracket after a name in capitals: "(20s, nervous)" is for casting, and not for the audience.
fn without_introductions(text: &str) -> Vec<&str> {
    let (mut kept, mut words) = (Vec::<&str>::new(), text.split_whitespace());
    while let Some(word) = words.next() {
        let follows_a_name = kept.last().is_some_and(|last| last.len() > 1 && last.chars().all(char::is_uppercase));
        let closes = |word: &str| word.contains(')');
        if !(word.starts_with('(') && follows_a_name && (closes(word) || words.clone().take(40).any(closes))) {
            kept.push(word);
        } else if !closes(word) {
            words.any(closes);
        }
    }
    kept
}
