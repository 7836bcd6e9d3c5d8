//! Fills pages with blocks. A page ends neither on a heading, a cue or a parenthetical, nor, where it can be helped, in the
//! middle of a sentence or just before a transition.

use rw_screenplay::{Element, Kind, Screenplay};

use super::blocks::{BODY, Block, Compositor, Strand};
use super::flow::{Align, Break};
use super::{INCH, LINES_TO_A_PAGE, Row, side_by_side};
use crate::document::Document;
use crate::typeset::{Typesetter, plain};

/// The most lines that move to the next page to stay with what follows them.
const MOST_CARRIED: usize = 12;
/// A transition and the blank line above it.
const TRANSITION_LINES: usize = 2;

pub fn print(screenplay: &Screenplay, typesetter: &mut Typesetter, document: &mut Document) {
    let is_printed = |element: &&Element| !matches!(element.kind, Kind::Section { .. } | Kind::Synopsis(_));
    let elements: Vec<&Element> = screenplay.elements.iter().filter(is_printed).collect();
    let is_dual = |element: &Element| matches!(&element.kind, Kind::Speech(speech) if speech.dual);
    let mut groups = elements.chunk_by(|_, next| is_dual(next)).flat_map(|together| together.chunks(2)).peekable();
    let compositor = Compositor { typesetter, last_speaker: None };
    let mut pages = Pages { compositor, document, rows: Vec::new(), leading_on: 0, printed: 0 };
    while let Some(group) = groups.next() {
        let before_transition = groups.peek().is_some_and(|next| matches!(next[0].kind, Kind::Transition(_)));
        match pages.compositor.block(group) {
            Some(block) => pages.place(block, if before_transition { TRANSITION_LINES } else { 0 }),
            None if pages.rows.is_empty() => {}
            None => pages.turn(0),
        }
    }
    // A PDF needs a page, even for an empty script.
    if !pages.rows.is_empty() || pages.printed == 0 && screenplay.title_page.is_empty() {
        pages.turn(0);
    }
}

struct Pages<'a> {
    compositor: Compositor<'a>,
    document: &'a mut Document,
    rows: Vec<Row>,
    /// How many of the last rows are headings, which wait for something to follow them.
    leading_on: usize,
    printed: usize,
}

impl Pages<'_> {
    /// `spare` lines are wanted under the block.
    fn place(&mut self, mut block: Block, spare: usize) {
        loop {
            let gap = if self.rows.is_empty() { 0 } else { block.blank_lines_before };
            let room = LINES_TO_A_PAGE.saturating_sub(self.rows.len() + gap);
            let height = block.strands.iter().map(height).max().unwrap_or_default();
            let is_at_top = self.rows.len() == self.leading_on && self.leading_on <= MOST_CARRIED;
            let fits = height + spare <= room || is_at_top && height <= room;
            let breaks: Option<Vec<Break>> = block
                .strands
                .iter()
                .map(|strand| {
                    let is_whole = fits || self::height(strand) + spare <= room;
                    if is_whole {
                        Some(Break { lines: strand.flow.len(), early: None })
                    } else {
                        break_in(strand, room, is_at_top, height)
                    }
                })
                .collect();
            let Some(breaks) = breaks else {
                self.turn(if self.leading_on <= MOST_CARRIED { self.leading_on } else { 0 });
                continue;
            };
            let strands = block.strands.iter_mut().zip(breaks);
            let rows = side_by_side(strands.map(|(strand, at)| take(strand, at, self.compositor.typesetter)));
            let added = gap + rows.len();
            self.rows.resize_with(self.rows.len() + gap, Row::new);
            self.rows.extend(rows);
            self.leading_on = if block.leads_on { self.leading_on + added } else { 0 };
            if block.strands.iter().all(|strand| strand.flow.len() == 0) {
                return;
            }
            self.turn(0);
        }
    }

    /// Prints the page, but for its last `carried` rows, which start the next.
    fn turn(&mut self, carried: usize) {
        let carried = self.rows.split_off(self.rows.len() - carried);
        self.printed += 1;
        if self.printed > 1 {
            let number = [plain(format!("{}.", self.printed))];
            let rows = BODY.aligned(Align::Right).rows(&number, self.compositor.typesetter);
            super::print(self.document, &rows, INCH / 2.0);
        }
        super::print(self.document, &self.rows, INCH);
        self.document.end_page();
        self.rows = carried.into_iter().skip_while(Row::is_empty).collect();
        self.leading_on = self.rows.len();
    }
}

fn height(strand: &Strand) -> usize {
    strand.cue.len() + strand.flow.len()
}

/// Where to break a strand that does not fit. A block that no page would hold is broken at any line.
fn break_in(strand: &Strand, room: usize, is_at_top: bool, block_height: usize) -> Option<Break> {
    let room = room.saturating_sub(strand.cue.len() + strand.more.len());
    let is_forced = is_at_top || block_height > LINES_TO_A_PAGE && room > MOST_CARRIED;
    let anywhere = Break { lines: room.clamp(1, strand.flow.len().max(1)).min(strand.flow.len()), early: None };
    let good = strand.flow.good_break(room).filter(|good| !is_forced || good.lines + MOST_CARRIED >= room);
    good.or(is_forced.then_some(anywhere))
}

fn take(strand: &mut Strand, at: Break, typesetter: &mut Typesetter) -> Vec<Row> {
    let mut rows = std::mem::take(&mut strand.cue);
    rows.extend(strand.flow.take(at, typesetter));
    if strand.flow.len() > 0 {
        rows.extend_from_slice(&strand.more);
        strand.cue.clone_from(&strand.cue_again);
    }
    rows
}
