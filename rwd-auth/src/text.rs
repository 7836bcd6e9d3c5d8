//! What people type, made fit to keep.

use rw_wire::show::{MAX_TITLE_CHARS, Role};
use rw_wire::{Outcome, RefusalKind, Secret};
use sha2::{Digest, Sha256};

const MAX_NAME_CHARS: usize = 80;
const MAX_NOTE_CHARS: usize = 500;

/// With single spaces and no control characters, so that it cannot break out of a header or a log line.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// For text that there is nobody to give back to.
pub fn clipped(text: &str, chars: usize) -> String {
    one_line(text).chars().take(chars).collect()
}

fn line_of_at_most(text: &str, chars: usize, code: &str, what: &str) -> Outcome<String> {
    let line = one_line(text);
    match line.chars().count() {
        0 => Err(RefusalKind::Invalid.because(code, format!("A {what} is needed."))),
        length if length > chars => {
            Err(RefusalKind::Invalid
                .because(code, format!("That {what} is too long: the limit is {chars} characters.")))
        }
        _ => Ok(line),
    }
}

pub fn name(text: &str) -> Outcome<String> {
    line_of_at_most(text, MAX_NAME_CHARS, "bad_name", "name")
}

pub fn title(text: &str) -> Outcome<String> {
    line_of_at_most(text, MAX_TITLE_CHARS, "bad_title", "title")
}

pub fn note(text: &str) -> Outcome<String> {
    let note = text.trim().lines().map(one_line).collect::<Vec<_>>().join("\n");
    if note.chars().count() > MAX_NOTE_CHARS {
        return Err(
            RefusalKind::Invalid.because("note_too_long", format!("A note is at most {MAX_NOTE_CHARS} characters."))
        );
    }
    Ok(note)
}

/// A role that can be given.
pub fn role(text: &str) -> Outcome<Role> {
    match text {
        "editor" => Ok(Role::Editor),
        "reviewer" => Ok(Role::Reviewer),
        "viewer" => Ok(Role::Viewer),
        _ => Err(RefusalKind::Invalid.because("invalid_role", "The role must be editor, reviewer or viewer.")),
    }
}

/// How a token is kept: the database alone opens nothing.
pub fn hash(secret: &Secret) -> [u8; 32] {
    Sha256::digest(secret.expose()).into()
}
