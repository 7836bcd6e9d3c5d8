//! What a single line looks like. Whether it is one also depends on the lines around it.

use super::emphasis;
use crate::{Heading, Kind, Speech};

/// Longest first, so that `INT` does not hide `INT/EXT`.
const HEADING_OPENINGS: [&str; 10] =
    ["INT./EXT", "EXT./INT", "INT/EXT", "EXT/INT", "I./E", "I/E", "E/I", "INT", "EXT", "EST"];

/// Transitions that Fountain counts as action, but that are never a character's name.
const FADES: [&str; 4] = ["FADE IN", "FADE OUT", "FADE TO BLACK", "CUT TO BLACK"];

pub fn forced_heading(line: &str) -> Option<Heading> {
    line.strip_prefix('.').filter(|rest| rest.starts_with(char::is_alphanumeric)).map(numbered)
}

pub fn heading(line: &str) -> Option<Heading> {
    let line = without_wrapping_emphasis(line);
    let opens = |opening: &&str| {
        line.split_at_checked(opening.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(opening) && rest.starts_with(|c: char| c == '.' || c.is_whitespace())
        })
    };
    HEADING_OPENINGS.iter().any(opens).then(|| numbered(line))
}

fn numbered(line: &str) -> Heading {
    let is_number =
        |number: &str| !number.is_empty() && number.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '.');
    match line.strip_suffix('#').and_then(|rest| rest.rsplit_once('#')) {
        Some((text, number)) if is_number(number) => {
            Heading { text: text.trim_end().to_owned(), number: Some(number.to_owned()) }
        }
        _ => Heading { text: line.to_owned(), number: None },
    }
}

/// Some writers set their headings in bold.
fn without_wrapping_emphasis(line: &str) -> &str {
    let marks = ['*', '_'];
    if line.starts_with(marks) && line.ends_with(marks) { line.trim_matches(marks) } else { line }
}

pub fn is_transition(line: &str) -> bool {
    line.strip_suffix("TO:").is_some_and(|rest| rest.ends_with(char::is_whitespace)) && is_capitals(line)
}

pub fn is_fade(line: &str) -> bool {
    FADES.contains(&line.trim_end_matches([':', '.']))
}

pub fn centered(line: &str) -> Option<&str> {
    line.strip_prefix('>')?.strip_suffix('<').map(str::trim)
}

/// Page breaks, sections and synopses: one line each, whatever surrounds them.
pub fn outline(line: &str) -> Option<Kind> {
    if line.len() >= 3 && line.bytes().all(|byte| byte == b'=') {
        return Some(Kind::PageBreak);
    }
    if let Some(synopsis) = line.strip_prefix('=') {
        return Some(Kind::Synopsis(synopsis.trim().to_owned()));
    }
    let title = line.trim_start_matches('#');
    (title.len() < line.len())
        .then(|| Kind::Section { depth: line.len() - title.len(), title: title.trim().to_owned() })
}

/// A speech with no parts yet, if the line can be a character cue.
pub fn cue(line: &str) -> Option<Speech> {
    let forced = line.starts_with('@');
    if !forced && (line.starts_with(['!', '~', '>', '#', '=']) || is_transition(line) || is_fade(line)) {
        return None;
    }
    let line = emphasis::plain(line.strip_prefix('@').unwrap_or(line));
    let dual = line.ends_with('^');
    let mut name = line.trim_end_matches('^').trim();
    let mut extensions = Vec::new();
    while let Some((before, extension)) = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        extensions.push(extension.trim().to_owned());
        name = before.trim_end();
    }
    extensions.reverse();
    let character = name.trim_end_matches('^').split_whitespace().collect::<Vec<_>>().join(" ");
    let speech = Speech { dual: dual || name.ends_with('^'), character, extensions, parts: Vec::new() };
    (!speech.character.is_empty() && (forced || is_capitals(&speech.character))).then_some(speech)
}

/// What stands between the brackets, if one pair encloses the whole line.
pub fn parenthetical(line: &str) -> Option<&str> {
    let inside = line.strip_prefix(['(', '（'])?.strip_suffix([')', '）'])?;
    let mut depth = 0_usize;
    for c in inside.chars() {
        match c {
            '(' => depth += 1,
            ')' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    Some(inside.trim())
}

/// `ß`, `ª` and `º` have no capital on a keyboard.
fn is_capitals(text: &str) -> bool {
    text.chars().any(char::is_uppercase) && !text.chars().any(|c| c.is_lowercase() && !matches!(c, 'ß' | 'ª' | 'º'))
}
