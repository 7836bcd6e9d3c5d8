//! Paragraphs set in a column, and where they may be broken between pages.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use rw_screenplay::Run;

use super::{INCH, LETTER_WIDTH, Row, SIZE};
use crate::typeset::{Line, Typesetter};

/// The fewest lines that a break leaves on either page.
const FEWEST_LINES: usize = 2;
/// The rest of a paragraph is set again after a break inside a line. Past this many bytes that would take too long.
const LONGEST_RESET: usize = 4000;

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    /// Left, or right for a language that is written from the right.
    Start,
    Left,
    Centre,
    Right,
    /// Inside brackets: later lines start one letter in, and a page never ends on it.
    Hanging,
}

#[derive(Clone, Copy)]
pub struct Column {
    /// From the edge of the paper.
    pub inches: f32,
    pub letters: u8,
    pub align: Align,
}

impl Column {
    pub const fn new(inches: f32, letters: u8) -> Self {
        Self { inches, letters, align: Align::Start }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    fn width(self) -> f32 {
        f32::from(self.letters) * LETTER_WIDTH
    }

    fn x(self, line: &Line) -> f32 {
        let spare = self.width() - line.width;
        self.inches * INCH
            + match self.align {
                Align::Left => 0.0,
                Align::Centre => spare / 2.0,
                Align::Right => spare,
                _ if line.is_right_to_left => spare,
                Align::Hanging if line.range.start > 0 => LETTER_WIDTH,
                _ => 0.0,
            }
    }

    pub fn rows(self, runs: &[Run], typesetter: &mut Typesetter) -> Vec<Row> {
        let lines = typesetter.set(runs, SIZE, self.width());
        lines.into_iter().map(|line| vec![(self.x(&line), line)]).collect()
    }
}

struct Paragraph {
    runs: Vec<Run>,
    text: String,
    column: Column,
}

impl Paragraph {
    fn slice(&self, range: Range<usize>) -> Vec<Run> {
        let mut end = 0;
        let slice = |run: &Run| {
            let start = end;
            end += run.text.len();
            let within = |at: usize| at.clamp(start, end) - start;
            Run { text: run.text[within(range.start)..within(range.end)].to_owned(), ..*run }
        };
        self.runs.iter().map(slice).filter(|run| !run.text.is_empty()).collect()
    }

    /// Where the next sentence starts, after the last one that ends within a range.
    fn last_sentence_end(&self, range: Range<usize>) -> Option<usize> {
        let ends = self.text[range.clone()].rmatch_indices(['.', '!', '?', '…', '。']);
        let after = |(at, mark): (usize, &str)| {
            let before = self.text[..range.start + at].rsplit(' ').next().unwrap_or_default();
            let is_title = mark == "." && before.len() <= 3 && before.starts_with(char::is_uppercase);
            let rest = self.text[range.start + at + mark.len()..].trim_start_matches(['"', '”', '’', ')']);
            let is_end = (rest.starts_with(' ') || mark == "。") && !is_title;
            is_end.then(|| self.text.len() - rest.trim_start().len())
        };
        let at_its_end = (range.end == self.text.len()).then_some(range.end);
        at_its_end.or_else(|| { ends }.find_map(after))
    }
}

/// A place to break a flow: after so many lines, the last of which may end early, at a byte of its paragraph.
#[derive(Clone, Copy)]
pub struct Break {
    pub lines: usize,
    pub early: Option<usize>,
}

#[derive(Default)]
pub struct Flow {
    lines: VecDeque<(Rc<Paragraph>, Line)>,
}

impl Flow {
    pub fn push(&mut self, runs: Vec<Run>, column: Column, typesetter: &mut Typesetter) {
        let lines = typesetter.set(&runs, SIZE, column.width());
        let text = runs.iter().map(|run| run.text.as_str()).collect();
        let paragraph = Rc::new(Paragraph { runs, text, column });
        self.lines.extend(lines.into_iter().map(|line| (paragraph.clone(), line)));
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// The last end of a sentence within `room` lines that leaves enough on both pages.
    pub fn good_break(&self, room: usize) -> Option<Break> {
        (FEWEST_LINES..=room.min(self.len().saturating_sub(FEWEST_LINES))).rev().find_map(|lines| {
            let (paragraph, line) = &self.lines[lines - 1];
            let end = paragraph.last_sentence_end(line.range.clone())?;
            let early = Some(end).filter(|&end| end < line.range.end);
            let is_quick = early.is_none() || paragraph.text.len() - end <= LONGEST_RESET;
            (paragraph.column.align != Align::Hanging && is_quick).then_some(Break { lines, early })
        })
    }

    /// Takes out what comes before a break.
    pub fn take(&mut self, at: Break, typesetter: &mut Typesetter) -> Vec<Row> {
        let mut taken: Vec<_> = self.lines.drain(..at.lines).collect();
        let mut shortened = Vec::new();
        if let Some(end) = at.early
            && let Some((paragraph, line)) = taken.pop()
        {
            shortened = paragraph.column.rows(&paragraph.slice(line.range.start..end), typesetter);
            while self.lines.pop_front_if(|(next, _)| Rc::ptr_eq(next, &paragraph)).is_some() {}
            let mut rest = Flow::default();
            rest.push(paragraph.slice(end..paragraph.text.len()), paragraph.column, typesetter);
            rest.lines.into_iter().rev().for_each(|line| self.lines.push_front(line));
        }
        let rows = taken.into_iter().map(|(paragraph, line)| vec![(paragraph.column.x(&line), line)]);
        rows.chain(shortened).collect()
    }
}
