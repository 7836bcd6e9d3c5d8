//! Gives a take its clock: once its lines have lengths, lays out its steps and adds the acting that hangs on the words.

use std::ops::Range;

use rw_cast::{Action, Expression, Gesture};
use rw_reading::{Presence, Who};
use rw_voice::{Effect, Timing};

use crate::direct::speech::Utterance;
use crate::direct::{Staging, Take, seed_of};
use crate::frame::acting::STRESS_LEAD;
use crate::frame::{Act, Chunk, Cue, FADE_SECONDS, Label, OpenDoor, Resting, Shot};
use crate::{FPS, Script, Show};

const MAX_SHOTS_TO_A_CHUNK: usize = 3;
const MIN_SHOT_SECONDS: f64 = 1.5;
const MIN_ESTABLISHING_SECONDS: f64 = 2.2;
/// Before a line, for the eye to find the speaker, and after it.
const LEAD: f64 = 0.17;
const TAIL: f64 = 0.22;
const GESTURE_SECONDS: Range<f64> = 1.0..1.7;
const STRESS_SECONDS: f64 = 0.6;
/// All that there is room for in a crowd.
const CLOSE_TO_THE_BODY: [Gesture; 3] = [Gesture::Heart, Gesture::Plead, Gesture::Fret];

/// A take with its times, which count from its first frame.
pub(crate) struct Timed<'a> {
    pub shot: Shot,
    /// In the order in which they were asked for.
    pub spoken: Vec<(f64, &'a Utterance)>,
    pub sounds: Vec<(f64, Effect)>,
    /// When each step begins.
    pub starts: Vec<f64>,
}

/// `timings` has an entry for each of the take's utterances, in order.
pub(crate) fn time<'a>(take: &'a Take, timings: &[Timing]) -> Timed<'a> {
    let mut shot = take.shot.clone();
    let (mut spoken, mut sounds, mut starts) = (Vec::new(), Vec::new(), Vec::new());
    let mut timings = timings.iter();
    let mut now = 0.0;
    for step in &take.steps {
        let mut cues = step.cues.clone();
        let lines: Vec<(&Utterance, &Timing)> = step.utterances.iter().zip(timings.by_ref()).collect();
        let ends = lines
            .iter()
            .map(|(utterance, timing)| LEAD + utterance.lead + f64::from(timing.seconds) + afterthought(utterance));
        let seconds = ends.fold(step.seconds, f64::max);
        if !lines.is_empty() {
            let_it_sink_in(&mut cues, &step.utterances, seconds);
        }
        for (utterance, timing) in lines {
            spoken.push((now + LEAD + utterance.lead, utterance));
            cues.extend(delivery(utterance, timing, LEAD + utterance.lead, seconds));
        }
        for (who, cue) in cues {
            if let Some(index) = take.shown.iter().position(|shown| *shown == who) {
                shot.actors[index].cues.push(Cue { at: now + cue.at, ..cue });
            }
        }
        sounds.extend(step.sounds.iter().map(|(at, effect)| (now + at, *effect)));
        shot.doors.extend(
            step.door
                .iter()
                .map(|door| OpenDoor { during: now + door.during.start..now + door.during.end, ..door.clone() }),
        );
        if let Some((kind, text)) = &step.label {
            // A caption stays up through the steps that act it out.
            let stays =
                |last: &mut Label| last.text == *text && last.during.as_ref().is_some_and(|span| span.end == now);
            let since = shot.labels.pop_if(stays).and_then(|last| last.during).map_or(now, |span| span.start);
            shot.labels.push(Label { kind: *kind, text: text.clone(), during: Some(since..now + seconds) });
        }
        starts.push(now);
        now += seconds + step.tail;
    }
    shot.actors.iter_mut().for_each(|actor| actor.cues.sort_by(|a, b| a.at.total_cmp(&b.at)));
    let moment = |step: Option<usize>, second: Option<f64>| Some(starts[step?] + second?);
    shot.props.extend(take.props.iter().map(|placed| Resting {
        from: moment(placed.from_step, placed.resting.from),
        until: moment(placed.until_step, placed.resting.until),
        ..placed.resting.clone()
    }));

    let at_least = if shot.push == 1.0 { MIN_SHOT_SECONDS } else { MIN_ESTABLISHING_SECONDS };
    let seconds = now.max(at_least) + if shot.fades_out { FADE_SECONDS } else { 0.0 };
    shot.frames = (seconds * f64::from(FPS)).ceil() as u32;
    Timed { shot, spoken, sounds, starts }
}

/// Listeners who have nothing else to do change their faces only once they have heard most of the line.
fn let_it_sink_in(cues: &mut [(Who, Cue)], utterances: &[Utterance], seconds: f64) {
    if cues.iter().all(|(_, cue)| matches!(cue.act, Act::Feel(..) | Act::Look(_) | Act::Turn | Act::Phone(_))) {
        for (who, cue) in cues.iter_mut().filter(|(_, cue)| matches!(cue.act, Act::Feel(..))) {
            if utterances.iter().all(|utterance| utterance.who != *who) {
                let staggered = seconds * (0.4 + 0.06 * (who.0 % 4) as f64);
                cue.at = cue.at.max(staggered.min(seconds - cue.seconds));
            }
        }
    }
}

/// A question invites its answer at once; a sad line hangs in the air.
fn afterthought(utterance: &Utterance) -> f64 {
    match utterance.line.text.trim_end().chars().last() {
        Some('-' | '—') => 0.02,
        _ if utterance.mood == Expression::Sad => TAIL + 0.4,
        Some('…') => TAIL + 0.3,
        Some('?' | '!') => TAIL,
        _ => TAIL + 0.1,
    }
}

/// The mouth, the gestures and the nods that go with a line which starts at `start`. All of them are over by `end`.
fn delivery(utterance: &Utterance, timing: &Timing, start: f64, end: f64) -> Vec<(Who, Cue)> {
    if utterance.presence == Presence::VoiceOver {
        return Vec::new();
    }
    let (who, seed, length) = (utterance.who, seed_of(&utterance.line.text), f64::from(timing.seconds));
    let shapes = timing.mouths.iter().map(|cue| (cue.at, cue.mouth)).collect();
    let mut cues = vec![(who, Cue { at: start, seconds: length, act: Act::Say(shapes) })];

    let weighed = timing.words.iter().enumerate().map(|(index, word)| {
        (start + f64::from(word.accent), f64::from(word.stress) + f64::from(utterance.stressed.contains(&index)))
    });
    let mut accents: Vec<(f64, f64)> = weighed.filter(|(_, weight)| *weight >= 0.35).collect();
    accents.sort_by(|a, b| b.1.total_cmp(&a.1));
    let strongest = |apart: f64, fits: &dyn Fn(f64) -> bool| {
        let mut chosen: Vec<f64> = Vec::new();
        for &(at, _) in accents.iter().filter(|(at, _)| fits(*at)) {
            if chosen.iter().all(|other| (other - at).abs() >= apart) {
                chosen.push(at);
            }
        }
        chosen
    };

    for at in strongest(0.7, &|at| at >= STRESS_LEAD && at - STRESS_LEAD + STRESS_SECONDS <= end) {
        cues.push((who, Cue { at: at - STRESS_LEAD, seconds: STRESS_SECONDS, act: Act::Stress }));
    }
    // A word or two is funnier with the hands still.
    let gestures = utterance.hands_free && timing.words.len() > 2;
    let has_time = |at: f64| gestures && at >= Gesture::STROKE && at - Gesture::STROKE + GESTURE_SECONDS.start <= end;
    for (number, stroke) in strongest(GESTURE_SECONDS.end + 0.3, &has_time).into_iter().enumerate() {
        let at = stroke - Gesture::STROKE;
        let mut choices = (0..8).map(|other| Gesture::for_mood(utterance.mood, seed + number as u64 + other));
        let Some(gesture) = choices.find(|gesture| !utterance.cramped || CLOSE_TO_THE_BODY.contains(gesture)) else {
            continue;
        };
        cues.push((who, Cue { at, seconds: (end - at).min(GESTURE_SECONDS.end), act: Act::Gesture(gesture) }));
    }
    // People look away to find their words, and back to land them.
    let downcast = matches!(utterance.mood, Expression::Sad | Expression::Worried | Expression::Tired);
    if length > 2.2 && utterance.mood != Expression::Angry && (downcast || seed % 3 == 0) {
        let act = Act::Glance(if downcast { 24.0 } else { -20.0 });
        cues.push((who, Cue { at: start + length * 0.25, seconds: (length * 0.35).min(1.3), act }));
    }
    let agreeable =
        matches!(utterance.mood, Expression::Neutral | Expression::Happy) && !utterance.line.text.contains('?');
    if let Some(listener) = utterance.listener.filter(|_| agreeable && length > 2.5 && seed % 2 == 0) {
        cues.push((
            listener,
            Cue { at: start + length * 0.55, seconds: Action::Nod.seconds(), act: Act::Do(Action::Nod) },
        ));
    }
    cues
}

impl Take {
    pub fn utterances(&self) -> impl Iterator<Item = &Utterance> {
        self.steps.iter().flat_map(|step| &step.utterances)
    }

    /// Timed by the look of its lines, with nothing voiced.
    pub fn estimated(&self) -> Timed<'_> {
        time(self, &self.utterances().map(|utterance| rw_voice::estimate(&utterance.line)).collect::<Vec<_>>())
    }
}

impl Staging {
    /// The takes, in the runs that are encoded together. Starting an encoder costs as much as several frames, so a line shares a
    /// chunk with its answer or with the action that leads up to it. How long anything lasts never decides this.
    pub fn chunks(&self) -> Vec<&[Take]> {
        // A camera move is dear to draw again for the sake of a line beside it.
        let goes_with = |a: &Take, b: &Take| b.steps[0].shares_chunk && a.shot.push == 1.0 && b.shot.push == 1.0;
        self.takes.chunk_by(goes_with).flat_map(|run| run.chunks(MAX_SHOTS_TO_A_CHUNK)).collect()
    }
}

/// An episode's chunks with the lengths of its lines estimated from their text, so that nothing is voiced.
pub fn plan(show: &Show, script: &Script) -> Vec<Chunk> {
    let chunk = |takes: &[Take]| Chunk { shots: takes.iter().map(|take| take.estimated().shot).collect() };
    crate::direct::direct(show, script).chunks().into_iter().map(chunk).collect()
}
