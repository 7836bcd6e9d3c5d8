//! A storyboard: six panels to a landscape page, each with its framing above it and its words below.

use image::ImageBuffer;
use image::error::{ImageError, ParameterError, ParameterErrorKind};
use rw_screenplay::Run;

use crate::document::Document;
use crate::typeset::{Line, Typesetter, bold, plain};
use crate::{Error, Pdf};

const PAGE: (f32, f32) = (792.0, 612.0);
const MARGIN: f32 = 36.0;
const GUTTER: f32 = 18.0;
const COLUMNS: usize = 3;
const CELLS: usize = 2 * COLUMNS;
const CELL_WIDTH: f32 = (PAGE.0 - 2.0 * MARGIN - 2.0 * GUTTER) / COLUMNS as f32;
const CELL_HEIGHT: f32 = 258.0;
const FIRST_CELL_TOP: f32 = 64.0;
const PICTURE_HEIGHT: f32 = CELL_WIDTH * 9.0 / 16.0;
const SIZE: f32 = 8.5;
const LINE_HEIGHT: f32 = 10.5;
const PARAGRAPH_GAP: f32 = 3.0;
/// Kept free at the right of a panel's label, for its time.
const TIME_WIDTH: f32 = 66.0;
/// In letters: more than fit across a page.
const LONGEST_TITLE: usize = 200;

pub struct Panel<'a> {
    /// `CLOSE-UP: OTTO`
    pub framing: &'a str,
    /// `0:42 (3.1s)`
    pub time: &'a str,
    /// Opaque RGBA, 16 by 9.
    pub pixels: &'a [u8],
    pub size: (u16, u16),
    /// Paragraphs. What does not fit under the picture runs on into the next cell.
    pub words: &'a [Vec<Run>],
}

pub struct Storyboard {
    title: String,
    document: Document,
    typesetter: Typesetter,
    panels: usize,
    cells: usize,
}

impl Storyboard {
    pub fn new(title: &str) -> Self {
        let (document, typesetter) = (Document::new(PAGE.0, PAGE.1), Typesetter::new());
        Self { title: title.chars().take(LONGEST_TITLE).collect(), document, typesetter, panels: 0, cells: 0 }
    }

    pub fn add(&mut self, panel: &Panel<'_>) -> Result<(), Error> {
        let mismatch = || ImageError::Parameter(ParameterError::from_kind(ParameterErrorKind::DimensionMismatch));
        let pixels =
            ImageBuffer::from_raw(panel.size.0.into(), panel.size.1.into(), panel.pixels).ok_or_else(mismatch)?;
        self.panels += 1;
        let (mut x, mut top) = self.open_cell(panel.framing);
        let time = self.one_line(plain(panel.time), CELL_WIDTH);
        self.document.text(&time, x + CELL_WIDTH - time.width, top);
        self.document.picture(&pixels, [x, top + 5.0, CELL_WIDTH, PICTURE_HEIGHT])?;

        let mut baseline = top + PICTURE_HEIGHT + 8.0;
        for paragraph in panel.words {
            for line in self.typesetter.set(paragraph, SIZE, CELL_WIDTH) {
                if baseline > top + CELL_HEIGHT - 3.0 * LINE_HEIGHT {
                    (x, top) = self.open_cell("continued");
                    baseline = top + PARAGRAPH_GAP;
                }
                baseline += LINE_HEIGHT;
                let indent = if line.is_right_to_left { CELL_WIDTH - line.width } else { 0.0 };
                self.document.text(&line, x + indent, baseline);
            }
            baseline += PARAGRAPH_GAP;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Pdf, Error> {
        self.document.end_page();
        self.document.finish(Some(&format!("{}: storyboard", self.title)), None)
    }

    /// Labels the next cell, and gives the left end of the label's baseline.
    fn open_cell(&mut self, label: &str) -> (f32, f32) {
        let (page, place) = (self.cells / CELLS, self.cells % CELLS);
        self.cells += 1;
        if place == 0 {
            if page > 0 {
                self.document.end_page();
            }
            let title = self.one_line(bold(&self.title), PAGE.0 - 2.0 * MARGIN - 2.0 * TIME_WIDTH);
            self.document.text(&title, MARGIN, MARGIN);
            let number = self.one_line(plain(format!("Storyboard, page {}", page + 1)), CELL_WIDTH);
            self.document.text(&number, PAGE.0 - MARGIN - number.width, MARGIN);
        }
        let x = MARGIN + (place % COLUMNS) as f32 * (CELL_WIDTH + GUTTER);
        let top = FIRST_CELL_TOP + (place / COLUMNS) as f32 * CELL_HEIGHT;
        let label = self.one_line(bold(format!("{}. {label}", self.panels)), CELL_WIDTH - TIME_WIDTH);
        self.document.text(&label, x, top);
        (x, top)
    }

    /// As much as fits, with an ellipsis if that is not all.
    fn one_line(&mut self, run: Run, width: f32) -> Line {
        let mut lines = self.typesetter.set(std::slice::from_ref(&run), SIZE, width - SIZE);
        if lines.len() > 1 {
            let text = format!("{}…", run.text[lines[0].range.clone()].trim_end_matches([' ', ',']));
            lines = self.typesetter.set(&[Run { text, ..run }], SIZE, width);
        }
        lines.swap_remove(0)
    }
}
