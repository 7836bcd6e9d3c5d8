//! Turns a scene's events into steps: who is where, and what each of them does, one line or one action at a time.

use std::collections::BTreeMap;

use rw_cast::Expression;
use rw_ink::kurbo::{Point, Rect};
use rw_reading::{Beat, Event, Pause, Problem, Scene, Sound, Transition, Verb, What, Who};
use rw_sets::Stage;
use rw_voice::{Effect, Language};

use super::casting::Role;
use super::framing::{Size, View};
use super::speech::Utterance;
use crate::Show;
use crate::frame::{Act, Camera, Cue, LabelKind, OpenDoor, Resting, State};
use crate::show::Directions;

pub(crate) const MAX_ON_STAGE: usize = 8;
/// With this many in the cast, the wide shot pulls back and the floor is wider.
const CROWD: usize = 6;

/// One line or one action. Every movement in it ends within it, so the camera can cut between any two steps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    pub line: usize,
    /// Everyone on stage or about to come on, as the step begins and as it ends.
    pub before: BTreeMap<Who, State>,
    pub after: BTreeMap<Who, State>,
    pub cues: Vec<(Who, Cue)>,
    /// Said together. They can make the step longer than `seconds`.
    pub utterances: Vec<Utterance>,
    pub seconds: f64,
    /// A hold after everything else.
    pub tail: f64,
    pub sounds: Vec<(f64, Effect)>,
    pub door: Option<OpenDoor>,
    pub label: Option<(LabelKind, String)>,
    /// What the camera should show; None is content with the shot it finds.
    pub view: Option<View>,
    pub transition: Option<Transition>,
    pub fades_out: bool,
    /// A shot that begins with this step shares a chunk with the shot before.
    pub shares_chunk: bool,
}

impl Step {
    pub fn comes_or_goes(&self, who: Who) -> bool {
        [&self.before, &self.after].iter().any(|people| people.get(&who).is_some_and(|state| !state.seen))
    }
}

/// A prop that rests somewhere for part of the scene. Its `from` and `until` count from the start of these steps.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub resting: Resting,
    pub from_step: Option<usize>,
    pub until_step: Option<usize>,
}

/// What the director knows that is the same for every scene.
#[derive(Clone, Copy)]
pub(super) struct Production<'a> {
    pub show: &'a Show,
    pub roles: &'a [Role],
    pub directions: &'a Directions,
    pub language: Language,
}

/// What the director needs to know of a set.
pub(super) struct Venue {
    pub kind: String,
    pub outdoors: bool,
    pub stage: Stage,
    /// A box around each piece, whose bottom is the line that it stands on.
    pub furniture: Vec<Rect>,
    pub tone: String,
    /// Whether it is painted beyond the wide shot, which a person's own picture is not.
    pub can_pull_back: bool,
}

pub(super) struct Blocking<'a> {
    pub production: Production<'a>,
    pub scene: &'a Scene,
    pub stage: &'a Stage,
    pub venue: &'a Venue,
    /// Those who are next seen indoors.
    pub bound_indoors: &'a [Who],
    pub wide: Camera,
    /// The leftmost and rightmost x to stand at.
    pub walk: (f64, f64),
    /// The events still to come.
    pub ahead: &'a [Event],
    /// As they will be when the current step is over.
    pub people: BTreeMap<Who, State>,
    pub step: Step,
    /// When each person is next free in the current step.
    clocks: BTreeMap<Who, f64>,
    pub steps: Vec<Step>,
    pub props: Vec<Placed>,
    pub stools: Vec<Point>,
    pub problems: Vec<Problem>,
    /// Speeches since the last action, which sets the rhythm of the cutting.
    pub exchange: usize,
    /// Speeches so far in the scene, and the last that each person's mood will outlast.
    pub speeches: usize,
    pub mood_until: BTreeMap<Who, usize>,
    pub last_speaker: Option<Who>,
    /// A writer's camera note, and the line it applies to once that is known.
    note: Option<(View, Option<usize>)>,
    /// A caption that stays up over the action that follows it, and how many more seconds it takes to read.
    pub caption: Option<(String, f64)>,
}

impl<'a> Blocking<'a> {
    pub fn of(production: Production<'a>, scene: &'a Scene, venue: &'a Venue, bound_indoors: &'a [Who]) -> Self {
        let Venue { stage, can_pull_back, .. } = venue;
        let wide =
            if *can_pull_back && scene.cast.len() >= CROWD && !stage.seated { Camera::CROWD } else { Camera::WIDE };
        let gained = -wide.view().x0;
        let mut blocking = Self {
            production,
            scene,
            stage,
            venue,
            bound_indoors,
            wide,
            walk: (stage.walk.0 - gained, stage.walk.1 + gained),
            speeches: 0,
            mood_until: BTreeMap::new(),
            ahead: &scene.events,
            people: BTreeMap::new(),
            step: Step { line: scene.line, ..Step::default() },
            clocks: BTreeMap::new(),
            steps: Vec::new(),
            props: Vec::new(),
            stools: Vec::new(),
            problems: Vec::new(),
            exchange: 0,
            last_speaker: None,
            note: None,
            caption: None,
        };
        blocking.open();
        while let Some((event, rest)) = blocking.ahead.split_first() {
            blocking.ahead = rest;
            blocking.stage_event(event);
        }
        blocking.finish_caption();
        blocking.end_step();
        blocking
    }

    /// Puts people where they are found, by acting it out and keeping only the result, and holds on that picture.
    fn open(&mut self) {
        let scene = self.scene;
        let found: Vec<&Beat> = scene
            .events
            .iter()
            .filter_map(beat_of)
            .filter(|beat| beat.state && scene.opening.contains(&beat.who))
            .collect();
        for &who in &scene.opening {
            if let Some(x) = self.production.directions.mark(scene.line, who) {
                self.place(who, Some(x));
            }
        }
        for beat in found {
            let marked = self.production.directions.mark(scene.line, beat.who).is_some();
            if self.place(beat.who, None) && !(marked && matches!(beat.does, Verb::Wait | Verb::Stand | Verb::Sit)) {
                self.perform(beat);
            }
        }
        for &who in &scene.opening {
            if self.place(who, None) && self.stage.seated {
                self.sit(who, None);
            }
        }
        for who in self.present() {
            self.face_company(who);
        }
        self.clocks.clear();
        self.people.retain(|_, state| state.seen);
        self.props.retain(|placed| placed.until_step.is_none());
        self.props.iter_mut().for_each(|placed| (placed.from_step, placed.resting.from) = (None, None));
        self.step = Step {
            line: scene.line,
            before: self.people.clone(),
            seconds: 0.8,
            view: Some(View::wide()),
            ..Step::default()
        };
    }

    fn stage_event(&mut self, event: &'a Event) {
        if event.line != self.step.line || !matches!(event.what, What::Beat(_) | What::Sound(_) | What::Pause(_)) {
            self.finish_caption();
        }
        match &event.what {
            What::Speech(speech) => self.speech(event.line, speech),
            What::Beat(beat) if beat.state && self.scene.opening.contains(&beat.who) => {}
            What::Beat(beat) => {
                if !(beat.together || beat.state) || !self.step.utterances.is_empty() || self.steps.is_empty() {
                    self.next_step(event.line);
                }
                self.step.shares_chunk = self.exchange == 0;
                self.exchange = 0;
                self.perform(beat);
            }
            // Whoever comes in opens the door for themselves.
            What::Sound(Sound::Door) if self.comes_in_next(event.line) => {}
            What::Sound(sound) => self.sound(event.line, *sound),
            What::Pause(pause) => {
                self.next_step(event.line);
                self.step.seconds = pause_seconds(*pause);
            }
            What::Camera(shot) => {
                self.end_step();
                self.note = Some((View::noted(shot.framing, shot.on.clone()), None));
            }
            What::Transition(Transition::FadeIn) if self.steps.is_empty() => {
                self.step.transition = Some(Transition::FadeIn)
            }
            What::Transition(transition) => {
                self.end_step();
                let fades = *transition == Transition::FadeOut;
                self.steps.last_mut().into_iter().for_each(|last| last.fades_out |= fades);
                self.step.transition = Some(if fades { Transition::FadeIn } else { *transition });
            }
            What::Title(text) => self.label(event.line, LabelKind::Super, text),
            What::Unstaged(text) => self.label(event.line, LabelKind::Caption, text),
        }
    }

    fn comes_in_next(&self, line: usize) -> bool {
        let next = self.ahead.first().filter(|next| next.line == line).and_then(beat_of);
        next.is_some_and(|beat| beat.does == Verb::Enter && self.door_for(Some(beat), false).is_some())
    }

    fn sound(&mut self, line: usize, sound: Sound) {
        let effect = match sound {
            Sound::Door => Effect::Door,
            Sound::Knock => Effect::Knock,
            Sound::Steps => Effect::Steps,
            Sound::Phone => Effect::Phone,
            Sound::Bell => Effect::Bell,
            Sound::Thud => Effect::Thud,
            Sound::Crash => Effect::Crash,
            Sound::Thunder => Effect::Thunder,
        };
        self.next_step(line);
        self.step.sounds.push((0.15, effect));
        self.step.seconds = (f64::from(effect.seconds()) + 0.3).clamp(1.0, 2.2);
        self.show(Size::Two, &self.present());
        self.exchange = 0;
        let startles = matches!(sound, Sound::Thunder | Sound::Thud | Sound::Crash);
        for (order, who) in self.present().into_iter().enumerate() {
            if self.people[&who].asleep {
                continue;
            }
            let at = 0.4 + 0.07 * order as f64;
            if startles {
                self.feel(who, at, Expression::Surprised);
            } else if sound != Sound::Phone {
                self.look(who, at, Some(self.way_in(who)));
            }
            self.cue_at(who, at, 0.6, Act::Stress);
        }
    }

    pub fn next_step(&mut self, line: usize) {
        self.end_step();
        self.step.line = line;
    }

    /// Files the current step, unless nothing has happened in it.
    pub fn end_step(&mut self) {
        if self.step.seconds == 0.0 && self.step.utterances.is_empty() && self.step.cues.is_empty() {
            self.step.view = None;
            return;
        }
        let mut step = std::mem::take(&mut self.step);
        step.after = self.people.clone();
        if let Some((text, unread)) = self.caption.take() {
            (step.label, step.view) = (Some((LabelKind::Caption, text.clone())), Some(View::wide()));
            self.caption = Some((text, unread - step.seconds)).filter(|(_, unread)| *unread > 0.0);
        }
        if let Some((view, line)) = &mut self.note.as_mut().filter(|(view, _)| {
            !self.steps.is_empty() && !view.about(&step).on.iter().any(|who| step.comes_or_goes(*who))
        }) {
            if *line.get_or_insert(step.line) == step.line {
                step.view = Some(view.about(&step));
            } else {
                self.note = None;
            }
        }
        self.steps.push(step);
        self.people.retain(|_, state| state.seen);
        self.clocks.clear();
        self.step.before = self.people.clone();
    }

    pub fn problem(&mut self, message: String) {
        let problem = Problem { line: self.step.line, message };
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    pub fn role(&self, who: Who) -> &'a Role {
        &self.production.roles[who.0]
    }

    pub fn is_present(&self, who: Who) -> bool {
        self.people.get(&who).is_some_and(|state| state.seen)
    }

    pub fn present(&self) -> Vec<Who> {
        self.people.iter().filter(|(_, state)| state.seen).map(|(who, _)| *who).collect()
    }

    pub fn others(&self, who: Who) -> Vec<Who> {
        self.present().into_iter().filter(|other| *other != who).collect()
    }

    pub fn nearest(&self, who: Who) -> Option<Who> {
        let distance = |other: &Who| (self.people[other].at.x - self.people[&who].at.x).abs();
        self.others(who).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn eyes(&self, who: Who) -> Point {
        self.people[&who].calm().eyes(&self.role(who).figure)
    }

    pub fn clock(&self, who: Who) -> f64 {
        self.clocks.get(&who).copied().unwrap_or(0.0)
    }

    pub fn wait_until(&mut self, who: Who, second: f64) {
        self.clocks.insert(who, second.max(self.clock(who)));
        self.step.seconds = self.step.seconds.max(second);
    }

    /// Has `who` do something as soon as they are free, and says when that is.
    pub fn cue(&mut self, who: Who, seconds: f64, act: Act) -> f64 {
        let at = self.clock(who);
        self.cue_at(who, at, seconds, act);
        self.wait_until(who, at + seconds);
        at
    }

    /// Has `who` do something alongside whatever else they are doing.
    pub fn cue_at(&mut self, who: Who, at: f64, seconds: f64, act: Act) {
        let Some(state) = self.people.get_mut(&who) else { return };
        state.apply(&act);
        // Cues take effect in the order of their times, so one that is given later must not come earlier than one it undoes.
        let same_kind = |cue: &Cue| std::mem::discriminant(&cue.act) == std::mem::discriminant(&act);
        let free = self
            .step
            .cues
            .iter()
            .filter(|(other, cue)| *other == who && same_kind(cue))
            .map(|(_, cue)| cue.at + cue.seconds);
        let at = free.fold(at, f64::max);
        self.step.seconds = self.step.seconds.max(at + seconds);
        self.step.cues.push((who, Cue { at, seconds, act }));
    }

    /// Asks that the shot be at least this loose, and take in these people.
    pub fn show(&mut self, size: Size, people: &[Who]) {
        let wanted = View::new(size, people.to_vec());
        self.step.view = Some(self.step.view.take().map_or(wanted.clone(), |view| view.with(&wanted)));
    }
}

pub(crate) fn beat_of(event: &Event) -> Option<&Beat> {
    match &event.what {
        What::Beat(beat) => Some(beat),
        _ => None,
    }
}

pub(super) fn pause_seconds(pause: Pause) -> f64 {
    if pause == Pause::Long { 1.5 } else { 0.7 }
}
