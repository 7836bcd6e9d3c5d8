//! The first pass: splits the text into lines, and lifts out notes and boneyards.

use crate::{Note, Slip, Span, Warning};

/// A line as the later passes see it. A note or boneyard that crosses a line break joins the lines around it.
pub struct Line {
    pub text: String,
    pub span: Span,
    pub gap: Gap,
}

/// What stands between a line and the one before it. The strongest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    /// Lines that hold only notes or boneyards.
    Hidden,
    /// A line of two spaces, which keeps a speech going.
    TwoSpaces,
    Blank,
}

#[derive(Default)]
pub struct Scan {
    pub lines: Vec<Line>,
    pub notes: Vec<Note>,
    pub warnings: Vec<Warning>,
}

pub fn scan(source: &str) -> Scan {
    let mut scanner =
        Scanner { source, at: 0, line: 1, note_end: None, boneyard_end: None, blank_line: None, scan: Scan::default() };
    let mut gap = Gap::Blank;
    while scanner.at < source.len() {
        let (text, span, hidden) = scanner.next_line();
        if text.trim().is_empty() {
            gap = gap.max(hidden.unwrap_or(if text == "  " { Gap::TwoSpaces } else { Gap::Blank }));
        } else {
            scanner.scan.lines.push(Line { text, span, gap });
            gap = Gap::None;
        }
    }
    scanner.scan
}

struct Scanner<'a> {
    source: &'a str,
    at: usize,
    line: usize,
    // Where each was last found ahead. Remembering them keeps a text full of unclosed openings linear.
    note_end: Option<usize>,
    boneyard_end: Option<usize>,
    blank_line: Option<usize>,
    scan: Scan,
}

const NOWHERE: usize = usize::MAX;

impl Scanner<'_> {
    /// The next line's visible text and, if something was lifted out of it, the gap which that leaves.
    fn next_line(&mut self) -> (String, Span, Option<Gap>) {
        let mut span = Span { start: self.at, end: self.at, line: self.line };
        let (mut text, mut hidden, mut visible) = (String::new(), None, false);
        while let Some(c) = self.source[self.at..].chars().next() {
            if c == '\n' || c == '\r' {
                self.at += line_break(&self.source[self.at..]);
                self.line += 1;
                break;
            }
            if let Some(gap) = self.lift() {
                hidden = hidden.max(Some(gap));
            } else if let Some(rest) = after_invisible(&self.source[self.at..]) {
                self.at = self.source.len() - rest.len();
            } else {
                if !visible && !c.is_whitespace() {
                    visible = true;
                    if span.line != self.line {
                        span = Span { start: self.at, end: self.at, line: self.line };
                    }
                }
                text.push(c);
                self.at += c.len_utf8();
            }
            span.end = self.at;
        }
        (text, span, hidden)
    }

    /// Steps over a note or boneyard that starts here.
    fn lift(&mut self) -> Option<Gap> {
        let (source, start) = (self.source, self.at);
        let is_note = source[start..].starts_with("[[");
        if !is_note && !source[start..].starts_with("/*") {
            return None;
        }
        let inside = start + 2;
        let blank_line = ahead(&mut self.blank_line, inside, || find_blank_line(&source[inside..]));
        let close = if is_note {
            ahead(&mut self.note_end, inside, || source[inside..].find("]]"))
        } else {
            ahead(&mut self.boneyard_end, inside, || source[inside..].find("*/"))
        };
        if close == NOWHERE || (is_note && blank_line < close) {
            let warning =
                Warning { line: self.line, slip: if is_note { Slip::UnclosedNote } else { Slip::UnclosedBoneyard } };
            if self.scan.warnings.last().is_none_or(|last| last.line != warning.line) {
                self.scan.warnings.push(warning);
            }
            return None;
        }
        let content = &source[inside..close];
        self.at = close + 2;
        if is_note {
            let text = without_invisible(content).split_whitespace().collect::<Vec<_>>().join(" ");
            self.scan.notes.push(Note { text, span: Span { start, end: self.at, line: self.line } });
        }
        self.line += crate::file::line_at(content, content.len()) - 1;
        Some(if blank_line < close { Gap::Blank } else { Gap::Hidden })
    }
}

/// The next find at or after `from`, searching again only when the remembered one has been passed.
fn ahead(remembered: &mut Option<usize>, from: usize, search: impl FnOnce() -> Option<usize>) -> usize {
    let found = remembered.filter(|&at| at >= from).unwrap_or_else(|| search().map_or(NOWHERE, |offset| from + offset));
    *remembered = Some(found);
    found
}

/// The line break that comes before the first blank line. Two spaces do not count as blank.
fn find_blank_line(text: &str) -> Option<usize> {
    let mut at = text.find(['\n', '\r'])?;
    loop {
        let start = at + line_break(&text[at..]);
        let end = start + text[start..].find(['\n', '\r'])?;
        let line = without_invisible(&text[start..end]);
        if line.trim().is_empty() && line != "  " {
            return Some(at);
        }
        at = end;
    }
}

fn line_break(text: &str) -> usize {
    if text.starts_with("\r\n") { 2 } else { 1 }
}

/// Each line as it is typed, less what cannot be seen. The first is line 1 of a [`Span`], whatever the lines end in.
pub fn typed_lines(source: &str) -> impl Iterator<Item = String> {
    source.lines().flat_map(|line| line.split('\r')).map(without_invisible)
}

fn without_invisible(mut text: &str) -> String {
    let mut seen = String::new();
    while let Some(c) = text.chars().next() {
        text = after_invisible(text).unwrap_or_else(|| {
            seen.push(c);
            &text[c.len_utf8()..]
        });
    }
    seen
}

/// What follows the terminal's colour code (`ESC [ 1;31 m`) or the invisible character that `text` starts with.
fn after_invisible(text: &str) -> Option<&str> {
    let is_parameter = |c: char| c.is_ascii_digit() || c == ';' || c == ':';
    let after_colour =
        text.strip_prefix("\x1b[").and_then(|code| code.trim_start_matches(is_parameter).strip_prefix('m'));
    after_colour.or_else(|| text.strip_prefix(is_invisible))
}

/// Characters that editors leave behind and nobody means: stray byte order marks, soft hyphens, control codes.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{2060}' | '\u{AD}') || (c.is_control() && !c.is_whitespace())
}
