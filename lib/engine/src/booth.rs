//! The lines that a person may record, and their recordings in place of the synthetic voices.
//!
//! A recorded [`Line`] carries its own sound and timing, so everything after the director treats it like any other.

use std::collections::BTreeMap;
use std::path::Path;

use rw_reading::{Problem, Reading};
use rw_screenplay::{Kind, Part, Screenplay};
use rw_voice::Line;

use crate::direct::speech::Utterance;
use crate::direct::{Take, direct};
use crate::show::{Recordings, letters};
use crate::{Script, Show};

/// About what the director leaves between two parts of one speech.
const BETWEEN_PARTS: f32 = 0.5;

/// One speech, from its cue to its last word.
#[derive(Clone, Debug)]
pub struct Dialogue {
    /// Of the cue, from 1.
    pub line: usize,
    pub character: String,
    pub text: String,
    /// The heading above it, if there is one.
    pub scene: String,
    /// Its parentheticals.
    pub directions: Vec<String>,
    /// As it begins.
    pub mood: rw_cast::Expression,
    /// All of it, as the character would say it.
    pub reading: Line,
}

/// Every speech that has words, in order.
pub fn dialogue(show: &Show, script: &Script) -> Vec<Dialogue> {
    let mut staging = direct(show, script);
    describe(&staging.screenplay, &staging.reading, &speeches(&mut staging.takes))
}

/// Each speech's utterances. In a chorus, everyone has the same ones.
fn speeches(takes: &mut [Take]) -> Vec<Vec<&mut Utterance>> {
    let mut by_cue = BTreeMap::<_, Vec<_>>::new();
    for utterance in takes.iter_mut().flat_map(|take| &mut take.steps).flat_map(|step| &mut step.utterances) {
        by_cue.entry(utterance.cue_line).or_default().push(utterance);
    }
    by_cue.into_values().filter(|speech| speech.iter().any(|part| !letters(&part.line.text).is_empty())).collect()
}

fn parts<'a>(speech: &'a [&mut Utterance]) -> impl Iterator<Item = &'a Utterance> {
    speech.iter().map(|part| &**part).filter(|part| part.who == speech[0].who)
}

fn describe(screenplay: &Screenplay, reading: &Reading, speeches: &[Vec<&mut Utterance>]) -> Vec<Dialogue> {
    let describe_one = |speech: &Vec<&mut Utterance>| {
        let (first, line) = (&speech[0].line, speech[0].cue_line);
        let text = parts(speech).map(|part| part.line.text.trim()).collect::<Vec<_>>().join(" ");
        let is_even = parts(speech).all(|part| part.line.loudness == first.loudness);
        let loudness = if is_even { first.loudness } else { rw_voice::Loudness::Normal };
        let scene = reading.scenes[..reading.scenes.partition_point(|scene| scene.line <= line)].last();
        let element = screenplay.elements.get(screenplay.elements.partition_point(|element| element.span.line < line));
        let (character, directions) = match element.map(|element| &element.kind) {
            Some(Kind::Speech(written)) => (written.character.clone(), parentheticals(written)),
            _ => (reading.character(speech[0].who).name.clone(), Vec::new()),
        };
        Dialogue {
            line,
            character,
            reading: Line { text: text.clone(), loudness, recorded: None, ..first.clone() },
            text,
            scene: scene.and_then(|scene| scene.heading.clone()).unwrap_or_default(),
            directions,
            mood: speech[0].mood,
        }
    };
    speeches.iter().map(describe_one).collect()
}

fn parentheticals(speech: &rw_screenplay::Speech) -> Vec<String> {
    let words = |part: &Part| if let Part::Parenthetical(text) = part { Some(text.plain()) } else { None };
    speech.parts.iter().filter_map(words).collect()
}

/// Gives each line its picked take. One that cannot be used is a problem, and the character's own voice speaks.
pub(crate) fn dub(script: &Script, screenplay: &Screenplay, reading: &Reading, takes: &mut [Take]) -> Vec<Problem> {
    let Some(path) = &script.path else { return Vec::new() };
    let recordings = match Recordings::beside(path) {
        Ok(recordings) if recordings.lines.is_empty() => return Vec::new(),
        Ok(recordings) => recordings,
        Err(why) => {
            return vec![Problem { line: 1, message: format!("{}.takes.json is not used: {why}", script.name) }];
        }
    };
    let mut speeches = speeches(takes);
    let places = recordings.places(&describe(screenplay, reading, &speeches));
    let mut problems = Vec::new();
    for (recorded, place) in recordings.lines.iter().zip(places) {
        let Some(take) = recorded.takes.iter().find(|take| recorded.picked.as_ref() == Some(&take.id)) else {
            continue;
        };
        let line = place.map_or(1, |index| speeches[index][0].cue_line);
        let dubbed = match (place, take.file(path)) {
            (Some(index), Some(file)) => dub_one(&file, &mut speeches[index]).map_err(|cause| cause.to_string()),
            (None, _) => {
                Err("the script has no such line now. Give it to another line in the booth, or delete it".into())
            }
            (_, None) => Err("its id is not one of ours".into()),
        };
        if let Err(why) = dubbed {
            let message = format!(
                "The recording of {:.60}’s line “{:.60}” is not used: {why}.",
                recorded.character, recorded.says
            );
            problems.push(Problem { line, message });
        }
    }
    problems
}

fn dub_one(file: &Path, speech: &mut [&mut Utterance]) -> std::io::Result<()> {
    let cuts: Vec<_> = parts(speech).map(|part| (&part.line, BETWEEN_PARTS + part.lead as f32)).collect();
    let (heard, leader) = (rw_voice::replay(file, &cuts)?, speech[0].who);
    let mut said = BTreeMap::<_, usize>::new();
    for utterance in speech {
        let number = said.entry(utterance.who).or_default();
        // The rest of a chorus only move their lips.
        let own = heard.get(*number).cloned().map(|part| if utterance.who == leader { part } else { part.mimed() });
        utterance.line.recorded = own.map(Box::new);
        *number += 1;
    }
    Ok(())
}
