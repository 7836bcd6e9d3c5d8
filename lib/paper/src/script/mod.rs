//! A screenplay in the trade's format: 12-point Courier at ten letters and six lines to the inch.

mod blocks;
mod flow;
mod pages;
mod title_page;

use rw_screenplay::{Screenplay, Span};

use crate::document::Document;
use crate::typeset::{Line, Typesetter};
use crate::{Error, Pdf};

const INCH: f32 = 72.0;
const SIZE: f32 = 12.0;
const LETTER_WIDTH: f32 = INCH / 10.0;
const LINE_HEIGHT: f32 = INCH / 6.0;
/// From the top of a line to its baseline.
const ASCENT: f32 = 9.5;
/// Between margins of an inch.
const LINES_TO_A_PAGE: usize = 54;
/// In bytes. An element is set whole, and its glyphs take some 300 times the memory of its text.
const LONGEST_ELEMENT: usize = 100 * 1024;

/// What stands on one line of the page, each piece with its x.
type Row = Vec<(f32, Line)>;

pub fn screenplay(screenplay: &Screenplay) -> Result<Pdf, Error> {
    let title_page = screenplay.title_page.iter().map(|entry| entry.span).reduce(Span::to);
    let mut spans = title_page.into_iter().chain(screenplay.elements.iter().map(|element| element.span));
    if let Some(span) = spans.find(|span| span.end - span.start > LONGEST_ELEMENT) {
        return Err(Error::TooLong { line: span.line });
    }
    let mut document = Document::new(8.5 * INCH, 11.0 * INCH);
    let mut typesetter = Typesetter::new();
    for page in title_page::rows(screenplay, &mut typesetter).chunks(LINES_TO_A_PAGE) {
        print(&mut document, page, INCH);
        document.end_page();
    }
    pages::print(screenplay, &mut typesetter, &mut document);
    document.finish(screenplay.title().as_deref(), screenplay.title_field("author").as_deref())
}

fn print(document: &mut Document, rows: &[Row], top: f32) {
    for (number, row) in rows.iter().enumerate() {
        for (x, line) in row {
            document.text(line, *x, top + number as f32 * LINE_HEIGHT + ASCENT);
        }
    }
}

/// Columns of rows as one.
fn side_by_side(columns: impl IntoIterator<Item = Vec<Row>>) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for column in columns {
        rows.resize_with(rows.len().max(column.len()), Row::new);
        rows.iter_mut().zip(column).for_each(|(row, more)| row.extend(more));
    }
    rows
}
