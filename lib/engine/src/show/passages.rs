//! Naming a place in a script by its words and its neighbours, so that the name outlives edits elsewhere.

use rw_reading::{Reading, What, identity};
use serde::{Deserialize, Serialize};

use super::letters;

/// How much of a passage, and of each neighbour, an anchor quotes.
const OWN_WORDS: usize = 8;
const NEIGHBOUR_WORDS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Anchor {
    /// Who speaks. Empty for a heading or a line of action.
    pub character: String,
    /// Its first words. Case and punctuation do not count.
    pub says: String,
    /// How many earlier matches to pass over.
    pub skip: usize,
    /// The first words of the passage that it comes after, and of the one that it comes before.
    pub after: Option<String>,
    pub before: Option<String>,
}

/// A script's headings, speeches and lines of action, in order.
pub(crate) struct Passages(Vec<Passage>);

struct Passage {
    line: usize,
    /// The speaker's name, and that after [`identity`].
    speaker: (String, String),
    text: String,
    letters: String,
}

impl Passages {
    pub fn of(text: &str, reading: &Reading) -> Self {
        let rows: Vec<String> = rw_screenplay::typed_lines(text).collect();
        let row = |line: usize| rows.get(line.wrapping_sub(1)).map_or("", |row| row.trim()).to_owned();
        let passage = |line, speaker, text: String| Passage { line, speaker, letters: letters(&text), text };
        let mut passages = Vec::new();
        for scene in &reading.scenes {
            passages.extend(scene.heading.clone().map(|heading| passage(scene.line, Default::default(), heading)));
            for event in &scene.events {
                if let What::Speech(speech) = &event.what {
                    // An entrance that only the cue implies stands on the cue's line.
                    passages.pop_if(|last| last.line == event.line);
                    let who = reading.character(speech.who);
                    let words: Vec<&str> = speech.phrases.iter().map(|phrase| &*phrase.text).collect();
                    let words = words.join(" ").trim().to_owned();
                    passages.push(passage(event.line, (who.name.clone(), who.key.clone()), words));
                } else if passages.last().is_none_or(|last| last.line < event.line) {
                    passages.push(passage(event.line, Default::default(), row(event.line)));
                }
            }
        }
        Self(passages)
    }

    fn index(&self, line: usize) -> Option<usize> {
        self.0.binary_search_by_key(&line, |passage| passage.line).ok()
    }

    /// What is written on `line`, if that is a heading or action.
    pub fn action(&self, line: usize) -> Option<&str> {
        let passage = &self.0[self.index(line)?];
        passage.speaker.1.is_empty().then_some(&passage.text)
    }

    pub fn has(&self, line: usize) -> bool {
        self.index(line).is_some()
    }

    pub fn anchor(&self, line: usize) -> Option<Anchor> {
        let index = self.index(line)?;
        let neighbour = |index: usize| Some(opening(&self.0.get(index)?.text, NEIGHBOUR_WORDS));
        let mut anchor = Anchor {
            character: self.0[index].speaker.0.clone(),
            says: opening(&self.0[index].text, OWN_WORDS),
            skip: 0,
            after: index.checked_sub(1).and_then(neighbour),
            before: neighbour(index + 1),
        };
        anchor.skip = self.matches(&anchor).take_while(|other| *other < index).count();
        Some(anchor)
    }

    /// The line on which the anchor's passage now stands. Neighbours tell like passages apart, and find a reworded one.
    pub fn find(&self, anchor: &Anchor) -> Option<usize> {
        let matches: Vec<usize> = self.matches(anchor).collect();
        let [after, before] = [&anchor.after, &anchor.before].map(|words| words.as_deref().map(letters));
        let neighbours = |index: usize| {
            let fits = |at: usize, words: &Option<String>| {
                self.0.get(at).zip(words.as_ref()).is_some_and(|(passage, words)| passage.letters.starts_with(words))
            };
            usize::from(fits(index.wrapping_sub(1), &after)) + usize::from(fits(index + 1, &before))
        };
        let (key, says) = (identity(&anchor.character), letters(&anchor.says));
        let rank = |&(order, &index): &(usize, &usize)| {
            let is_word_for_word = letters(&opening(&self.0[index].text, OWN_WORDS)) == says;
            (neighbours(index), is_word_for_word, std::cmp::Reverse(order.abs_diff(anchor.skip)))
        };
        let best = matches.iter().enumerate().max_by_key(rank).map(|(_, index)| *index);
        let reworded = || (0..self.0.len()).find(|index| self.0[*index].speaker.1 == key && neighbours(*index) == 2);
        let found = best.filter(|index| neighbours(*index) > 0).or_else(reworded);
        Some(self.0[found.or(matches.get(anchor.skip).copied())?].line)
    }

    fn matches(&self, anchor: &Anchor) -> impl Iterator<Item = usize> + use<'_> {
        let (key, says) = (identity(&anchor.character), letters(&anchor.says));
        (0..self.0.len()).filter(move |at| self.0[*at].speaker.1 == key && self.0[*at].letters.starts_with(&says))
    }
}

fn opening(text: &str, words: usize) -> String {
    // Some scripts are written without spaces.
    text.split_whitespace().take(words).collect::<Vec<_>>().join(" ").chars().take(words * 12).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRIPT: &str = "EXT. PARK - DAY\n\nROY\nTea?\n\nIVY\nNo.\n\nROY\nCake?\n\nIVY\nNo.\n\nRoy sits.\n";

    fn passages(text: &str) -> Passages {
        Passages::of(text, &rw_reading::read(&rw_screenplay::parse(text)))
    }

    #[test]
    fn an_anchor_keeps_its_line_among_twins_and_through_rewording() {
        let anchor = passages(SCRIPT).anchor(12).unwrap();
        let line_after = |old, new| passages(&SCRIPT.replacen(old, new, 1)).find(&anchor);

        assert_eq!((anchor.says.as_str(), anchor.skip), ("No.", 1));
        assert_eq!(line_after("ROY\nTea?", "IVY\nNo.\n\nIVY\nNothing.\n\nROY\nTea?"), Some(18));
        assert_eq!(line_after("IVY\nNo.\n\n", ""), Some(9));
        assert_eq!(line_after("Cake?", "Biscuit?"), Some(12));
        assert_eq!(line_after("No.\n\nRoy", "Certainly not.\n\nRoy"), Some(12));
        assert_eq!(line_after("IVY\nNo.\n\nRoy", "Roy"), None);
    }

    #[test]
    fn headings_and_action_have_anchors_too() {
        let [heading, action] = [1, 15].map(|line| passages(SCRIPT).anchor(line).unwrap());
        let longer = passages(&format!("EXT. PARK - DAY\n\nROY\nHello?\n\n{SCRIPT}"));

        assert_eq!([longer.find(&heading), longer.find(&action)], [Some(6), Some(20)]);
        assert_eq!(longer.anchor(2), None);
    }
}
