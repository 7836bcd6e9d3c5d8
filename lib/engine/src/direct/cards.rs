//! The title card and the end credits.

use std::collections::{BTreeMap, BTreeSet};

use rw_cast::{Action, Expression, Stance};
use rw_ink::kurbo::Point;
use rw_reading::Who;
use rw_sets::{STAGE, Style};
use rw_voice::Effect;

use super::Take;
use super::blocking::Step;
use super::casting::Role;
use super::framing::Size;
use crate::frame::labels::CREDITS_FLOOR;
use crate::frame::{Act, Actor, Cue, Label, LabelKind, Opening, Shot, State, facing_towards};

const TITLE_SECONDS: f64 = 2.8;
const CREDITS_SECONDS: f64 = 3.0;
const NAMES_TO_A_CARD: usize = 8;
/// Those who come after these are not billed.
const MAX_BILLED: usize = 3 * NAMES_TO_A_CARD;

fn label(kind: LabelKind, text: &str) -> Label {
    Label { kind, text: text.chars().take(200).collect(), during: None }
}

fn card(shot: Shot, shown: Vec<Who>, step: Step) -> Take {
    Take { shot, shown, steps: vec![step], props: Vec::new(), tone: None, size: Size::Wide }
}

/// The title over the first scene's empty set, seen as its first shot begins.
pub(super) fn title(first: &Shot, series: Option<&str>, title: &str, byline: Option<&str>) -> Take {
    let lines = [(LabelKind::Title, Some(title)), (LabelKind::Series, series), (LabelKind::Byline, byline)];
    let labels = lines.into_iter().filter_map(|(kind, text)| Some(label(kind, text?))).collect();
    let mut shot = Shot { labels, ..Shot::of(first.scenery.clone(), first.style) };
    shot.camera.zoom = first.camera.zoom * first.push;
    card(
        shot,
        Vec::new(),
        Step { line: 1, seconds: TITLE_SECONDS, sounds: vec![(0.1, Effect::Sting)], ..Step::default() },
    )
}

/// Those who have been `seen` or have `performers`, in a row over their names, waving, or clapping where there is no room to wave.
pub(super) fn credits(
    roles: &[Role],
    seen: &BTreeSet<Who>,
    performers: &BTreeMap<String, BTreeSet<&str>>,
    style: Style,
    heading: &str,
    footer: Option<&str>,
    line: usize,
) -> Vec<Take> {
    let everyone = roles.iter().enumerate().map(|(index, role)| (Who(index), role));
    let voices_of = |role: &Role| performers.get(&rw_reading::identity(&role.name));
    let billed: Vec<_> = everyone
        .filter(|(who, role)| seen.is_empty() || seen.contains(who) || voices_of(role).is_some())
        .take(MAX_BILLED)
        .collect();
    let cards = billed.len().div_ceil(NAMES_TO_A_CARD).max(1);
    let row = |row: &[(Who, &Role)]| {
        let pitch = ((STAGE.width() - 100.0) / row.len() as f64).min(440.0);
        let mut shot = Shot { opening: Opening::FadeIn, fades_out: true, ..Shot::of(None, style) };
        let mut step = Step { line, seconds: CREDITS_SECONDS, ..Step::default() };
        shot.labels.extend(
            [label(LabelKind::Heading, heading)].into_iter().chain(footer.map(|text| label(LabelKind::Footer, text))),
        );
        for (place, (who, role)) in row.iter().enumerate() {
            let x = 960.0 + (place as f64 - (row.len() - 1) as f64 / 2.0) * pitch;
            let facing = facing_towards(961.0 - x);
            let start = State {
                mood: Expression::Happy,
                stance: Stance::Easy,
                ..State::standing(Point::new(x, CREDITS_FLOOR), facing)
            };
            let action = if row.len() <= 5 { Action::Wave } else { Action::Clap };
            step.cues.push((
                *who,
                Cue {
                    at: 0.3 + 0.11 * place as f64,
                    // It goes on until the light has gone.
                    seconds: CREDITS_SECONDS + 1.0,
                    act: Act::Do(action),
                },
            ));
            shot.actors.push(Actor { look: role.look.clone(), seed: role.seed, start, cues: Vec::new() });
            shot.labels.push(label(LabelKind::Name { x, width: pitch - 24.0 }, &role.billing));
            let voices = voices_of(role).map(|names| Vec::from_iter(names.iter().copied()).join(", "));
            shot.labels.extend(voices.map(|names| label(LabelKind::Performer { x, width: pitch - 24.0 }, &names)));
        }
        card(shot, row.iter().map(|(who, _)| *who).collect(), step)
    };
    billed.chunks(billed.len().div_ceil(cards).max(1)).map(row).collect()
}
