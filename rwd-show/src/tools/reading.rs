//! The tools that change nothing.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rw_engine::{Picture, Problem, Quality, stock};
use rw_wire::show::Used;
use serde::Deserialize;

use crate::claude::briefing;
use crate::failure::Answer;
use crate::jsonrpc::Nothing;
use crate::methods::episodes::Episode;
use crate::proposals::Draft;
use crate::refusal;

const PAGE_BYTES: usize = 40_000;
const MAX_LISTED: usize = 200;
const MAX_PROBLEMS: usize = 30;

pub fn read_show(draft: &mut Draft, _: Nothing) -> Answer<Used> {
    let show = draft.folder.show()?;
    let mut text = briefing::describe(&draft.folder, &show)? + "Lengths:\n";
    for id in show.episodes().iter().take(MAX_LISTED) {
        match show.script(id).map(|script| rw_engine::status(&show, &script)) {
            Ok(it) => {
                writeln!(text, "- {id}: “{:.120}”, {:.0} s, {} problems", it.title, it.seconds, it.problems.len())?
            }
            Err(why) => writeln!(text, "- {id}: {why}")?,
        }
    }
    Ok(Used::text(if draft.is_proposing { text + &draft.proposals.describe() } else { text }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    episode: String,
    from: Option<usize>,
}

pub fn read_script(draft: &mut Draft, Page { episode, from }: Page) -> Answer<Used> {
    let (script, mut text) = (draft.folder.script(&episode)?, String::new());
    for (number, line) in (1..).zip(script.lines()).skip_while(|(number, _)| Some(*number) < from) {
        if text.len() > PAGE_BYTES {
            return Ok(Used::text(format!("{text}(There is more, from line {number}.)")));
        }
        writeln!(text, "{number}\t{}", &line[..line.floor_char_boundary(PAGE_BYTES)])?;
    }
    Ok(Used::text(text + "(The end.)"))
}

pub fn problems_in_words(problems: &[Problem]) -> String {
    let listed = problems.iter().take(MAX_PROBLEMS).map(|it| format!("- line {}: {:.400}\n", it.line, it.message));
    format!("Problems: {}\n{}", problems.len(), listed.collect::<String>())
}

pub fn check_script(draft: &mut Draft, Episode { episode }: Episode) -> Answer<Used> {
    let show = draft.folder.show()?;
    let check = rw_engine::check(&show, &show.script(&episode).map_err(refusal)?);
    let mut text = format!("{:.0} seconds, {} speeches.\nSets:\n", check.seconds, check.lines.len());
    for (heading, place) in check.scenes.iter().zip(&check.places).take(MAX_LISTED) {
        writeln!(text, "- {heading:.120}: {}", place.set)?;
    }
    text += "Acted:\n";
    for beat in check.beats.iter().take(MAX_LISTED) {
        writeln!(text, "- line {}: {:.80} {}", beat.line, beat.who, beat.does.name())?;
    }
    Ok(Used::text(text + &problems_in_words(&check.problems)))
}

pub fn list_choices(_: &mut Draft, _: Nothing) -> Answer<Used> {
    Ok(Used::text(serde_json::to_string(&stock::catalogue())?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sight {
    episode: Option<String>,
    line: Option<usize>,
    character: Option<String>,
    heading: Option<String>,
}

pub fn look(draft: &mut Draft, sight: Sight) -> Answer<Used> {
    let show = &draft.folder.show()?;
    let (picture, text) = match sight {
        Sight { character: Some(name), .. } => (Picture::sheet(show, &name), "Their model sheet."),
        Sight { heading: Some(heading), .. } => (Picture::set(show, &heading), "The set, empty."),
        Sight { episode: Some(episode), line, .. } => {
            let script = show.script(&episode).map_err(refusal)?;
            match line {
                Some(line) => (Picture::at_line(show, &script, line), "The shot that has that line."),
                None => (Picture::still(show, &script, None), "A typical shot of the episode."),
            }
        }
        Sight { .. } => (Picture::lineup(show), "The cast."),
    };
    let png = picture.and_then(|picture| picture.png_in(Quality::Preview)).map_err(refusal)?;
    Ok(Used { text: text.into(), png: Some(STANDARD.encode(png)) })
}
