//! A panel for each shot, with its framing and its words. Nothing is voiced, so times are estimated from the text.

use rw_paper::{Panel, Pdf, Storyboard};
use rw_reading::{Presence, Who};
use rw_screenplay::{Element, Kind, Run, Style};

use crate::direct::framing::Size;
use crate::direct::{Staging, Take, direct};
use crate::picture::draw;
use crate::{Error, FPS, Quality, Script, Show, seconds_of};

/// About twenty minutes of film, and 30 MB of PDF.
const MAX_PANELS: usize = 400;
/// The letters that fit above a panel.
const LONGEST_FRAMING: usize = 25;

pub(crate) fn storyboard(show: &Show, script: &Script) -> Result<Pdf, Error> {
    let staging = direct(show, script);
    match staging.takes.len() {
        0 => return Err(Error::EmptyScript),
        shots if shots > MAX_PANELS => {
            return Err(Error::TooManyPanels { shots, most: MAX_PANELS });
        }
        _ => {}
    }
    let mut board = Storyboard::new(&staging.screenplay.title().unwrap_or_else(|| script.name.clone()));
    let (mut frames, mut told) = (0, 0);
    for (index, take) in staging.takes.iter().enumerate() {
        let shot = take.estimated().shot;
        let picture = draw(show, &shot, None, Quality::Preview)?;
        let (framing, words) = match take.tone {
            Some(_) => (framing(&staging, take), words(&staging, take, &mut told)),
            None => (if index == 0 { "TITLE CARD" } else { "CREDITS" }.to_owned(), Vec::new()),
        };
        let (start, length) = (frames / FPS, seconds_of(shot.frames));
        board.add(&Panel {
            framing: &framing,
            time: &format!("{}:{:02} ({length:.1}s)", start / 60, start % 60),
            pixels: picture.rgba(),
            size: (picture.width(), picture.height()),
            words: &words,
        })?;
        frames += shot.frames;
    }
    Ok(board.finish()?)
}

fn framing(staging: &Staging, take: &Take) -> String {
    let name = |who: &Who| staging.reading.character(*who).name.as_str();
    let size = match (take.size, take.shown.len()) {
        (Size::Wide, _) | (_, 0) => return "WIDE".into(),
        (Size::Full, _) => "FULL SHOT",
        (Size::Close, 1) => "CLOSE-UP",
        (_, 1) => "MEDIUM",
        (_, 2) => "TWO-SHOT",
        _ => return "GROUP SHOT".into(),
    };
    let named = format!("{size}: {}", take.shown.iter().map(name).collect::<Vec<_>>().join(", "));
    if named.chars().count() <= LONGEST_FRAMING { named } else { size.into() }
}

/// The headings, action and dialogue of a shot. `told` counts the screenplay's elements that earlier panels have dealt with.
fn words(staging: &Staging, take: &Take, told: &mut usize) -> Vec<Vec<Run>> {
    let elements = &staging.screenplay.elements;
    let mut words = Vec::new();
    for step in &take.steps {
        let reached = elements.partition_point(|element| element.span.line <= step.line);
        words.extend(elements[reached.min(*told)..reached].iter().filter_map(direction));
        *told = reached.max(*told);
        for utterance in &step.utterances {
            let place = match utterance.presence {
                Presence::OnScreen => "",
                Presence::OffScreen => " (O.S.)",
                Presence::VoiceOver => " (V.O.)",
            };
            let cue = format!("{}{place}: ", staging.reading.character(utterance.who).name);
            words.push(vec![run(cue, BOLD), run(utterance.line.text.clone(), Style::default())]);
        }
    }
    // A paragraph of action can take several shots, and a speech can be followed by a look.
    if words.is_empty() {
        let again = elements[..*told].last().and_then(direction);
        words.push(again.unwrap_or_else(|| vec![run("Reaction.".into(), ITALIC)]));
    }
    words
}

const BOLD: Style = Style { bold: true, italic: false, underline: false };
const ITALIC: Style = Style { bold: false, italic: true, underline: false };

/// Whatever is written other than dialogue.
fn direction(element: &Element) -> Option<Vec<Run>> {
    let (text, style) = match &element.kind {
        Kind::Heading(heading) => (heading.text.to_uppercase(), BOLD),
        Kind::Transition(text) => (text.plain().to_uppercase(), Style::default()),
        Kind::Action(lines) | Kind::Centered(lines) | Kind::Lyrics(lines) => {
            let lines: Vec<String> = lines.iter().map(|line| line.plain().trim().to_owned()).collect();
            (lines.join(" "), ITALIC)
        }
        _ => return None,
    };
    Some(vec![run(text, style)])
}

fn run(text: String, style: Style) -> Run {
    Run { text, style }
}
