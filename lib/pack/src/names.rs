//! Which names a show's files may have.

use unicode_normalization::UnicodeNormalization;

const MAX_DEPTH: usize = 12;
const MAX_NAME_BYTES: usize = 255;
const MAX_PATH_BYTES: usize = 1024;

/// What file managers leave behind, besides hidden files.
const LITTER: [&str; 5] = ["__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r"];
/// `git~1` is the short name that Windows gives `.git`.
const GIT_CONTROLS: [&str; 5] = [".git", "git~1", ".gitattributes", ".gitmodules", ".gitconfig"];

#[derive(Debug, PartialEq)]
pub enum Verdict {
    /// With `/` between its parts, and each accent joined to its letter.
    Keep(String),
    /// No part of a show, and harmless.
    PassOver,
    /// It would tell git what to do.
    Git,
    /// Ends the sentence "It …".
    Refuse(&'static str),
}

pub fn judge(path: &str) -> Verdict {
    let path: String = path.nfc().collect();
    let parts: Vec<_> = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let any_of = |names: &[&str]| {
        let is_one = |part: &str| names.contains(&&*part.trim_end_matches(['.', ' ']).to_lowercase());
        parts.iter().flat_map(|part| part.split(':').next()).any(is_one)
    };
    let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    if path.starts_with(['/', '\\']) || has_drive || parts.contains(&"..") {
        Verdict::Refuse("points outside the show")
    } else if any_of(&GIT_CONTROLS) {
        Verdict::Git
    } else if parts.is_empty() || any_of(&LITTER) || parts.iter().any(|part| part.starts_with('.')) {
        Verdict::PassOver
    } else if path.contains(char::is_control) {
        Verdict::Refuse("has a control character in its name")
    } else if parts.len() > MAX_DEPTH {
        Verdict::Refuse("lies too many folders deep")
    } else if path.len() > MAX_PATH_BYTES || parts.iter().any(|part| part.len() > MAX_NAME_BYTES) {
        Verdict::Refuse("has too long a name")
    } else {
        Verdict::Keep(parts.join("/"))
    }
}

/// Whether a show may hold a file at exactly this path.
pub fn is_show_file(path: &str) -> bool {
    matches!(judge(path), Verdict::Keep(kept) if kept == path)
}

/// Fit to show to a person, whatever it holds.
pub fn quoted(path: &str) -> String {
    format!("“{:.200}”", path.replace(char::is_control, "?"))
}
