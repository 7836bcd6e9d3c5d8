//! Rules of the craft, held against made-up scripts.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rw_cast::Figure;
use rw_ink::kurbo::{Affine, Rect};
use rw_reading::Presence;

use super::{Staging, direct};
use crate::frame::acting::{perform, scale_at};
use crate::frame::{Act, Posture};
use crate::{Chunk, FPS, Script, Show};

const FLOOR: f64 = 990.0;
const PEOPLE: [(&str, &str); 8] = [
    ("Ada", "30s, tall, afro"),
    ("Bram", "50, broad, beard, top hat"),
    ("Cleo", "7, small"),
    ("Dev", "80, round, bald"),
    ("Enid", "a robot"),
    ("Finn", "20, very tall, thin"),
    ("Gwen", "40, round, long hair"),
    ("Hugo", "a rabbit"),
];

#[rustfmt::skip]
const ACTIONS: [&str; 39] = [
    "A lies down.", "A bows.", "A cheers.", "A yawns.", "A kneels.", "A sits up.", "A helps B up.", "A answers the phone.", "A studies a map.",
    "A enters.", "A runs in from the left.", "A exits.", "A and B leave.", "A walks to B.", "A runs to the window.", "A paces.", "A sits.",
    "A sits at the table.", "A stands up.", "A turns away.", "A looks at B.", "A points at B.", "A waves.", "A nods.", "A shakes his head.",
    "A shrugs.", "A laughs.", "A cries.", "A jumps.", "A falls.", "A picks up a book.", "A gives B a key.", "A puts down the cup.",
    "A drinks.", "A hugs B.", "A dances.", "A falls asleep.", "A knock at the door.", "The moon files a complaint.",
];
const MANNERS: [&str; 8] = ["", "", "", "", "(angry)\n", "(sad)\n", "(whispering)\n", "(shrugging)\n"];
const LINES: [&str; 4] =
    ["No.", "Is that the last of the marmalade?", "I have read the report, and I did not care for it at all.", "Run!"];

fn event(people: usize) -> impl Strategy<Value = String> {
    let name = move || (0..people).prop_map(|index| PEOPLE[index].0);
    let action = (prop::sample::select(&ACTIONS[..]), name(), name()).prop_map(|(action, a, b)| {
        match action.strip_prefix("A ") {
            Some(rest) if !rest.starts_with("knock") => format!("{a} {}", rest.replace('B', b)),
            _ => action.into(),
        }
    });
    let speech = (name(), prop::sample::select(&MANNERS[..]), prop::sample::select(&LINES[..]));
    prop_oneof![action, speech.prop_map(|(name, manner, line)| format!("{}\n{manner}{line}", name.to_uppercase()))]
}

fn script() -> impl Strategy<Value = String> {
    let place = prop::sample::select(rw_sets::kinds().collect::<Vec<_>>());
    (1..=PEOPLE.len(), place).prop_flat_map(|(people, place)| {
        prop::collection::vec(event(people), 4..22).prop_map(move |events| {
            let company: Vec<_> = PEOPLE[..people]
                .iter()
                .map(|(name, about)| format!("{} ({about}) waits.", name.to_uppercase()))
                .collect();
            let side = if rw_sets::Place::of_kind(place, rw_sets::Time::Day).outdoors { "EXT" } else { "INT" };
            format!(
                "{side}. {} - DAY\n\n{}\n\nADA\nWell then.\n\n{}\n",
                place.replace('_', " ").to_uppercase(),
                company.join(" "),
                events.join("\n\n")
            )
        })
    })
}

fn staged(text: &str) -> Staging {
    direct(&Show::default(), &Script::new("test", text))
}

fn chunks(text: &str) -> Vec<Chunk> {
    crate::plan(&Show::default(), &Script::new("test", text))
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 300, ..Config::default() })]

    #[test]
    fn the_speaker_is_seen_no_head_is_cut_and_no_shot_is_short(text in script()) {
        for take in &staged(&text).takes {
            let timed = take.estimated();
            let (shot, picture) = (&timed.shot, timed.shot.camera.view());
            prop_assert!(shot.frames >= FPS * 3 / 2);
            for (_, utterance) in timed.spoken.iter().filter(|(_, utterance)| utterance.presence == Presence::OnScreen) {
                prop_assert!(take.shown.contains(&utterance.who), "line {} is said off screen", utterance.cue_line);
            }
            for actor in &shot.actors {
                let figure = Figure::new(&actor.look).unwrap();
                let comes_or_goes = actor.cues.iter().any(|cue| matches!(cue.act, Act::Appear | Act::Vanish));
                for t in (0..shot.frames).step_by(4).map(|frame| f64::from(frame) / f64::from(FPS)) {
                    let walking = actor.cues.iter().any(|cue| matches!(cue.act, Act::Travel(..)) && (cue.at..=cue.at + cue.seconds).contains(&t));
                    let Some(now) = perform(actor, &figure, t, t, 1.0).filter(|_| !(comes_or_goes && walking)) else { continue };
                    let place = Affine::translate(now.at.to_vec2()) * Affine::scale_non_uniform(now.facing.sign(), 1.0) * Affine::scale(scale_at(now.at));
                    let head = place.transform_rect_bbox(figure.landmarks(&now.pose).head);
                    let in_the_wings = !picture.overlaps(head) && comes_or_goes;
                    prop_assert!(in_the_wings || picture.contains_rect(head), "line {}, {t:.2} s: {head:?} in {picture:?}", take.steps[0].line);
                }
            }
        }
    }

    #[test]
    fn nobody_comes_to_rest_on_anybody(text in script()) {
        let staging = staged(&text);
        let roles = super::casting::roles(&Show::default(), &staging.reading);
        for step in staging.takes.iter().flat_map(|take| &take.steps) {
            let in_sight = step.after.iter().filter(|(_, state)| state.seen && !state.lies_in_front_of(FLOOR));
            let bodies: Vec<(Posture, Rect)> =
                in_sight.map(|(who, state)| (state.posture, state.body(&roles[who.0].figure))).collect();
            for (index, (posture, body)) in bodies.iter().enumerate() {
                for (other_posture, other) in &bodies[..index] {
                    // Those who share a bench may touch.
                    let both_seated = matches!((posture, other_posture), (Posture::Seated(_), Posture::Seated(_)));
                    let allowed = if both_seated { 0.3 * body.width().min(other.width()) } else { 1.0 };
                    prop_assert!(body.intersect(*other).width() <= allowed, "line {}: {body:?} and {other:?}", step.line);
                }
            }
        }
    }

    #[test]
    fn a_longer_early_line_leaves_every_later_chunk_alone(text in script(), more in 1..3_usize) {
        let before = chunks(&text);
        let after = chunks(&text.replacen("Well then.", &format!("Well then.{}", " There is a little more to say.".repeat(more)), 1));
        prop_assert_ne!(&before, &after);
        let changed = before.iter().filter(|chunk| !after.contains(chunk)).count();
        prop_assert_eq!(changed, 1);
    }
}
