//! Action that the rules cannot stage, said again in words that they can. The script itself stays as it was written.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rw_reading::Reading;
use rw_screenplay::{Kind, Run, Screenplay, Style, Text};
use serde::{Deserialize, Serialize};

use super::{Script, letters};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionOverride {
    /// A whole paragraph of action. Case and punctuation do not count.
    pub says: String,
    /// What the director reads in its place.
    pub acts: String,
}

/// A paragraph of action that has a problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unstaged {
    pub lines: RangeInclusive<usize>,
    pub says: String,
}

fn words(paragraph: &[Text]) -> String {
    paragraph.iter().map(|line| line.plain().trim().to_owned()).collect::<Vec<_>>().join(" ")
}

fn paragraphs(screenplay: &Screenplay) -> impl Iterator<Item = Unstaged> {
    screenplay.elements.iter().filter_map(|element| {
        let Kind::Action(lines) = &element.kind else { return None };
        Some(Unstaged { lines: lines.first()?.span.line..=lines.last()?.span.line, says: words(lines) })
    })
}

fn has_problem(reading: &Reading, paragraph: &Unstaged) -> bool {
    reading.problems.iter().any(|problem| paragraph.lines.contains(&problem.line))
}

impl Script {
    /// As the director reads it.
    pub(crate) fn screenplay(&self) -> Screenplay {
        let mut screenplay = rw_screenplay::parse(&self.text);
        let restated: BTreeMap<_, _> =
            self.overrides.actions.iter().map(|one| (letters(&one.says), &one.acts)).collect();
        for element in screenplay.elements.iter_mut().filter(|_| !restated.is_empty()) {
            if let Kind::Action(lines) = &mut element.kind
                && let Some(acts) = restated.get(&letters(&words(lines)))
            {
                let runs = vec![Run { text: acts.replace(char::is_control, " "), style: Style::default() }];
                *lines = vec![Text { runs, span: element.span }];
            }
        }
        screenplay
    }

    /// As they are written.
    pub fn unstaged(&self) -> Vec<Unstaged> {
        let reading = rw_reading::read(&self.screenplay());
        paragraphs(&rw_screenplay::parse(&self.text)).filter(|paragraph| has_problem(&reading, paragraph)).collect()
    }

    /// Adds the override if it leaves the paragraph with no problem and the cast as it was, and says whether it did.
    pub fn restate(&mut self, paragraph: &Unstaged, acts: &str) -> bool {
        let cast =
            |reading: Reading| reading.characters.into_iter().map(|who| (who.key, who.description)).collect::<Vec<_>>();
        let mut tried = self.clone();
        let written: Vec<_> = paragraphs(&rw_screenplay::parse(&self.text)).map(|one| letters(&one.says)).collect();
        let is_still_of_use = |says: String| written.contains(&says) && says != letters(&paragraph.says);
        tried.overrides.actions.retain(|old| is_still_of_use(letters(&old.says)));
        tried.overrides.actions.push(ActionOverride { says: paragraph.says.clone(), acts: acts.trim().into() });

        let (before, after) = (rw_reading::read(&self.screenplay()), rw_reading::read(&tried.screenplay()));
        let is_there = written.contains(&letters(&paragraph.says)) && !letters(acts).is_empty();
        let works = is_there && !has_problem(&after, paragraph) && cast(before) == cast(after);
        if works {
            *self = tried;
        }
        works
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Show, check};

    #[test]
    fn a_restatement_is_kept_only_if_it_stages_and_changes_nobody() {
        let mut script =
            Script::new("x", "EXT. PARK - DAY\n\nIVY\nWell.\n\nIvy capitulates\nto gravity.\n\nIvy nods.\n");
        let [paragraph] = &script.unstaged()[..] else { panic!("{:?}", script.unstaged()) };

        let tries =
            ["", "Ivy transcends.", "A WAITER enters.", "Ivy falls."].map(|acts| script.restate(paragraph, acts));

        assert_eq!((tries, script.overrides.actions.len()), ([false, false, false, true], 1));
        script.text.insert_str(0, "Title: Later\n\n");
        let checked = check(&Show::default(), &script);
        let beats: Vec<_> = checked.beats.iter().map(|beat| (beat.line, beat.does.name())).collect();
        assert_eq!((beats, checked.problems), (vec![(8, "fall"), (11, "nod")], vec![]));
    }
}
