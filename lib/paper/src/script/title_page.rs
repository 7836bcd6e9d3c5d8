//! The title page: title and credits in the middle, the contact at the bottom left, the draft at the bottom right.

use rw_screenplay::{Screenplay, TitleEntry};

use super::flow::{Align, Column};
use super::{LINES_TO_A_PAGE, Row, side_by_side};
use crate::typeset::Typesetter;

const MIDDLE: Column = Column::new(1.25, 60).aligned(Align::Centre);
const LEFT: Column = Column::new(1.5, 34);
const RIGHT: Column = Column::new(5.1, 24).aligned(Align::Right);
/// In order, each with the blank lines above it.
const IN_THE_MIDDLE: [(&str, usize); 5] = [("title", 17), ("episode", 1), ("credit", 3), ("author", 1), ("source", 3)];
const ON_THE_RIGHT: [&str; 2] = ["draft date", "revision"];

/// None without a title page, and more than a page of them if it is overfull.
pub fn rows(screenplay: &Screenplay, typesetter: &mut Typesetter) -> Vec<Row> {
    let entries = &screenplay.title_page;
    if entries.is_empty() {
        return Vec::new();
    }
    let mut append = |rows: &mut Vec<Row>, entry: &TitleEntry, column: Column, gap: usize| {
        rows.resize_with(rows.len() + gap, Row::new);
        rows.extend(entry.lines.iter().flat_map(|line| column.rows(&line.runs, typesetter)));
    };
    let (mut middle, mut left, mut right) = (Vec::new(), Vec::new(), Vec::new());
    for (field, gap) in IN_THE_MIDDLE {
        for entry in entries.iter().filter(|entry| entry.field() == field) {
            append(&mut middle, entry, MIDDLE, gap);
        }
    }
    for entry in entries {
        match entry.field().as_str() {
            field if IN_THE_MIDDLE.iter().any(|(name, _)| *name == field) => {}
            field if ON_THE_RIGHT.contains(&field) => append(&mut right, entry, RIGHT, 1),
            _ => append(&mut left, entry, LEFT, 1),
        }
    }
    let foot = side_by_side([left, right]);
    middle.resize_with(middle.len().max(LINES_TO_A_PAGE.saturating_sub(foot.len())), Row::new);
    middle.extend(foot);
    middle
}
