//! Keeping a comment on its line while the script changes.

use std::collections::BTreeSet;

use diffy::{DiffOptions, Line};
use serde::{Deserialize, Serialize};

const MAX_QUOTE_CHARS: usize = 120;
/// The share of their words that two lines need in common to be one line, reworded.
const ALIKE: f64 = 0.5;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    /// From 1.
    pub number: usize,
    pub quote: String,
    /// The line has been deleted, and `number` is about where it was.
    pub lost: bool,
}

fn quote(line: &str) -> String {
    line.trim().chars().take(MAX_QUOTE_CHARS).collect()
}

impl Anchor {
    pub fn at(script: &str, number: usize) -> Option<Anchor> {
        // An editor shows an empty line after the last line break.
        Some(Anchor { number, quote: quote(script.split('\n').nth(number.checked_sub(1)?)?), lost: false })
    }

    /// Finds the line by its words alone, where the script it was last seen in is not to be had.
    pub fn settle(&mut self, script: &str) {
        if self.lost || Anchor::at(script, self.number).as_ref() == Some(self) {
            return;
        }
        let same = script.lines().zip(1..).filter(|(line, _)| quote(line) == self.quote);
        match same.map(|(_, number): (_, usize)| number).min_by_key(|number| number.abs_diff(self.number)) {
            Some(number) => self.number = number,
            None => self.lost = true,
        }
    }
}

/// Where each line of one script went in the next.
pub struct Trail {
    /// By the old line, from 0.
    fates: Vec<Fate>,
    /// The new lines that are not kept ones: their numbers and quotes.
    added: Vec<(usize, String)>,
}

#[derive(Clone, Copy)]
enum Fate {
    Kept(usize),
    /// Another line stands in its very place.
    Replaced(usize),
    /// From just before this one.
    Removed(usize),
}

impl Trail {
    pub fn between(old: &str, new: &str) -> Trail {
        // With a break after every line, adding to the end leaves the last one as it was.
        let (old, new) = (format!("{old}\n"), format!("{new}\n"));
        let patch = DiffOptions::new().set_context_len(old.len() + new.len()).create_patch(&old, &new);
        let lines = patch.hunks().first().map_or(&[][..], |hunk| hunk.lines());
        let is_kept = |line: &Line<str>| matches!(line, Line::Context(_));
        let (mut trail, mut next) = (Trail { fates: Vec::new(), added: Vec::new() }, 1);
        for run in lines.chunk_by(|one, other| !is_kept(one) && !is_kept(other)) {
            let added =
                run.iter().filter_map(|line| if let Line::Insert(text) = line { Some(quote(text)) } else { None });
            let added: Vec<_> = (next..).zip(added).collect();
            if is_kept(&run[0]) {
                trail.fates.push(Fate::Kept(next));
                next += 1;
            } else {
                let removed = run.len() - added.len();
                let fate = |index| {
                    if removed == added.len() { Fate::Replaced(next + index) } else { Fate::Removed(next) }
                };
                trail.fates.extend((0..removed).map(fate));
                next += added.len();
                trail.added.extend(added);
            }
        }
        trail
    }

    pub fn carry(&self, anchor: &mut Anchor) {
        let Some(&fate) = self.fates.get(anchor.number.saturating_sub(1)) else { return };
        let (Fate::Kept(here) | Fate::Replaced(here) | Fate::Removed(here)) = fate;
        let heir = match fate {
            // It may have been cut, and now be pasted.
            _ if anchor.lost => self.most_like(&anchor.quote, here, 1.0),
            Fate::Kept(_) => return anchor.number = here,
            Fate::Removed(_) => self.most_like(&anchor.quote, here, ALIKE),
            Fate::Replaced(_) => self
                .most_like(&anchor.quote, here, ALIKE)
                .or_else(|| self.added.iter().find(|(number, quote)| *number == here && !quote.is_empty())),
        };
        *anchor = match heir {
            Some((number, quote)) => Anchor { number: *number, quote: quote.clone(), lost: false },
            None => Anchor { number: here, quote: anchor.quote.clone(), lost: true },
        };
    }

    /// Of equals, the nearest.
    fn most_like(&self, quote: &str, near: usize, least: f64) -> Option<&(usize, String)> {
        let wanted = words(quote);
        let likeness = |other: &str| {
            let other = words(other);
            2.0 * wanted.intersection(&other).count() as f64 / (wanted.len() + other.len()).max(1) as f64
        };
        let alike = self.added.iter().map(|line| (likeness(&line.1), line)).filter(|(likeness, _)| *likeness >= least);
        let distance = |line: &(usize, String)| line.0.abs_diff(near);
        alike.max_by(|a, b| a.0.total_cmp(&b.0).then(distance(b.1).cmp(&distance(a.1)))).map(|(_, line)| line)
    }
}

fn words(line: &str) -> BTreeSet<String> {
    line.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRIPT: &str = "EXT. PARK - DAY\n\nIVY\nMind the wet bench.\n\nBEN\nToo late.\n";

    /// Where a comment on Ivy's words is after each version in turn.
    fn after(versions: &[&str]) -> (usize, String, bool) {
        let (mut anchor, mut old) = (Anchor::at(SCRIPT, 4).unwrap(), SCRIPT);
        for new in versions {
            Trail::between(old, new).carry(&mut anchor);
            old = new;
        }
        (anchor.number, anchor.quote, anchor.lost)
    }

    #[test]
    fn a_comment_moves_with_its_line() {
        let quote = || "Mind the wet bench.".to_owned();
        assert_eq!(after(&[SCRIPT]), (4, quote(), false));
        assert_eq!(after(&[&format!("Title: Paint\n\n{SCRIPT}")]), (6, quote(), false));
        assert_eq!(after(&["EXT. PARK - DAY\n\nBEN\nToo late.\n\nIVY\nMind the wet bench."]), (7, quote(), false));
    }

    #[test]
    fn a_comment_stays_on_a_line_that_is_reworded() {
        assert_eq!(after(&[&SCRIPT.replace("Mind the wet bench.", "Careful!")]), (4, "Careful!".into(), false));
        let moved_too = SCRIPT.replace("IVY\nMind the wet", "A dog barks.\n\nIVY\n(softly)\nMind that wet");
        assert_eq!(after(&[&moved_too]), (7, "Mind that wet bench.".into(), false));
    }

    #[test]
    fn a_comment_outlives_its_line_and_finds_it_when_it_is_pasted() {
        let cut = "EXT. PARK - DAY\n\nBEN\nToo late.\n";
        assert_eq!(after(&[cut]), (3, "Mind the wet bench.".into(), true));
        assert_eq!(
            after(&[cut, &format!("{cut}\nIVY\nMind the wet bench.\n")]),
            (7, "Mind the wet bench.".into(), false)
        );
    }

    #[test]
    fn a_line_is_found_again_in_a_script_that_was_edited_elsewhere() {
        let mut anchor = Anchor::at(SCRIPT, 4).unwrap();
        anchor.settle(&format!("FADE IN:\n\n{SCRIPT}"));
        assert_eq!((anchor.number, anchor.lost), (6, false));
        anchor.settle("Nothing.");
        assert!(anchor.lost);
    }
}
