//! The `Key: value` lines that may open a screenplay.

use super::lines::{Gap, Line};
use super::styled;
use crate::TitleEntry;

/// One of these tells a title page from an opening such as `SUPER: Paris, 1910`.
const USUAL_FIELDS: [&str; 10] =
    ["title", "credit", "author", "source", "draft date", "contact", "copyright", "notes", "revision", "episode"];
const LONGEST_KEY: usize = 40;

/// The title page's entries, and how many lines they take.
pub fn read(lines: &[Line]) -> (Vec<TitleEntry>, usize) {
    let mut entries: Vec<TitleEntry> = Vec::new();
    let mut taken = 0;
    for line in lines {
        if taken > 0 && line.gap >= Gap::TwoSpaces {
            break;
        }
        let indented = line.text.starts_with('\t') || line.text.chars().take(3).all(char::is_whitespace);
        let continues = |entry: &TitleEntry| {
            indented && !lines[0].text.starts_with(char::is_whitespace) || entry.lines.is_empty() && key(line).is_none()
        };
        match (entries.last_mut(), key(line)) {
            (Some(entry), found) if continues(entry) || (indented && found.is_none()) => {
                entry.lines.push(styled(line.text.trim(), line.span));
                entry.span = entry.span.to(line.span);
            }
            (_, Some((key, value))) => {
                let lines = if value.is_empty() { Vec::new() } else { vec![styled(value, line.span)] };
                entries.push(TitleEntry { key: key.to_owned(), lines, span: line.span });
            }
            _ => break,
        }
        taken += 1;
    }
    if entries.iter().any(|entry| USUAL_FIELDS.contains(&entry.field().as_str())) {
        (entries, taken)
    } else {
        (Vec::new(), 0)
    }
}

fn key(line: &Line) -> Option<(&str, &str)> {
    let (key, value) = line.text.split_once([':', '：'])?;
    let key = key.trim();
    let is_key = key.starts_with(char::is_alphabetic)
        && key.len() <= LONGEST_KEY
        && !key.contains('.')
        && !super::shapes::is_fade(key);
    is_key.then_some((key, value.trim()))
}
