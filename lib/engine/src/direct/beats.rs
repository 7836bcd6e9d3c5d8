//! What each verb of an action line comes to on stage.

use rw_cast::{Action, Expression, Gait, Gesture, Stance};
use rw_ink::kurbo::{Point, Vec2};
use rw_reading::{Beat, Mood, Pace, Side, Target, Verb, Who};

use super::blocking::Blocking;
use super::framing::Size;
use super::manner::expression;
use super::moves::slowness;
use crate::frame::{Act, Posture};

impl Blocking<'_> {
    pub fn perform(&mut self, beat: &Beat) {
        let Beat { who, does, pace, .. } = *beat;
        let gait = if does == Verb::Run || (pace == Pace::Fast && matches!(does, Verb::Enter | Verb::Exit)) {
            Gait::Run
        } else {
            Gait::Walk
        };
        let unhurried = Beat { pace: if gait == Gait::Run { Pace::Normal } else { pace }, ..beat.clone() };
        if !self.is_present(who) {
            let arrives = matches!(does, Verb::Enter | Verb::Walk | Verb::Run);
            if does == Verb::Exit || !self.enter(who, Some(&unhurried), gait) || arrives {
                return;
            }
        }
        if !matches!(does, Verb::Sleep | Verb::Lie | Verb::Wait | Verb::Hold | Verb::React) {
            self.wake(who);
        }
        let needs_hands = matches!(
            does,
            Verb::Take | Verb::Give | Verb::PutDown | Verb::Drink | Verb::Eat | Verb::Point | Verb::Reach | Verb::Work
        );
        if needs_hands {
            self.sit_up(who, pace);
        }
        if needs_hands || matches!(does, Verb::Read | Verb::Hug | Verb::Dance | Verb::Sleep) {
            self.hang_up(who);
        }
        if let Some(mood) = beat.mood {
            self.feel(who, self.clock(who) + 0.1, expression(mood));
        }
        let mood = self.people[&who].mood;
        let other = match beat.target {
            Some(Target::Person(other)) if other != who && self.is_present(other) => Some(other),
            _ => None,
        };
        if other.is_some() {
            // Whoever speaks next is likely to be answering this.
            self.last_speaker = Some(who);
        }
        match does {
            Verb::Enter | Verb::Walk | Verb::Run => self.cross(&unhurried, gait),
            Verb::Exit => self.exit(who, &unhurried, gait),
            Verb::Sit => self.sit(who, Some(beat)),
            Verb::Stand | Verb::Wait => {
                if does == Verb::Stand {
                    self.stand_up(who, pace);
                }
                if self.is_standing(who) && beat.target.is_some() {
                    self.go_to(beat, Gait::Walk);
                }
                self.linger(who, 0.3, Size::Medium);
            }
            Verb::Crouch => {
                self.go_to(beat, Gait::Walk);
                self.crouch(who, pace);
            }
            Verb::Work => self.work(beat),
            Verb::Gesture => self.gesture(beat, other),
            Verb::HelpUp => self.help_up(beat, other),
            Verb::Look if self.reading_matter(beat).is_some() => {
                self.read(&Beat { prop: self.reading_matter(beat), ..beat.clone() })
            }
            Verb::Turn | Verb::Look => self.regard(beat),
            Verb::Fall => self.fall(who, pace),
            Verb::Lie => self.lie_down(who, beat),
            Verb::Sleep => self.sleep(beat),
            Verb::Wake => self.react(who, beat.mood.map_or(Expression::Surprised, expression)),
            Verb::React => self.react(who, mood),
            Verb::Take => self.take(beat, other),
            Verb::Give => self.give(who, other.or_else(|| self.nearest(who)), beat.prop.as_deref()),
            Verb::PutDown => self.put_down(beat),
            Verb::Hold => self.hold(who, beat.prop.as_deref()),
            Verb::Drink | Verb::Eat => self.consume(beat),
            Verb::Read => self.read(beat),
            Verb::Hug => self.hug(who, other.or_else(|| self.nearest(who))),
            Verb::Point | Verb::Reach => self.indicate(beat, other),
            Verb::Wave => {
                if let Some(target) = self.target_point(beat) {
                    self.attend(who, target);
                }
                self.act(who, Action::Wave, pace, Size::Medium);
            }
            Verb::Nod => self.act(who, Action::Nod, pace, Size::Medium),
            Verb::Bow => {
                self.stand_up(who, pace);
                self.act(who, Action::Bow, pace, Size::Full);
            }
            Verb::ShakeHead => self.act(who, Action::ShakeHead, pace, Size::Medium),
            Verb::Shrug => self.act(who, Action::Shrug, pace, Size::Medium),
            Verb::Laugh => self.emote(who, Expression::Happy, Action::Laugh),
            Verb::Cry => self.emote(who, Expression::Sad, Action::Cry),
            Verb::Jump => {
                self.stand_up(who, Pace::Fast);
                self.act(who, Action::Jump, Pace::Normal, Size::Full);
            }
            Verb::Dance => {
                self.stand_up(who, Pace::Fast);
                self.stand_like(who, self.clock(who), Expression::Happy, Stance::Relaxed);
                self.act(who, Action::Dance, Pace::Normal, Size::Full);
            }
            Verb::Cheer => self.emote(who, Expression::Happy, Action::Cheer),
            Verb::Clap => self.emote(who, Expression::Happy, Action::Clap),
            Verb::Sigh => self.emote(who, beat.mood.map_or(Expression::Tired, expression), Action::Sigh),
            Verb::Yawn => self.emote(who, Expression::Tired, Action::Yawn),
            Verb::Think => self.pose(who, mood, Stance::Thinking),
            Verb::FoldArms => self.pose(who, mood, Stance::Crossed),
            Verb::HandsOnHips => self.pose(who, mood, Stance::Hips),
            Verb::Facepalm => self.emote(who, Expression::Tired, Action::Facepalm),
        }
        self.present().into_iter().for_each(|who| self.step_clear(who));
    }

    pub fn act(&mut self, who: Who, action: Action, pace: Pace, size: Size) {
        self.wait_until(who, 0.2);
        self.cue(who, action.seconds() * slowness(pace).max(1.0), Act::Do(action));
        self.linger(who, 0.1, size);
    }

    pub fn linger(&mut self, who: Who, seconds: f64, size: Size) {
        self.wait_until(who, self.clock(who) + seconds);
        self.show(size, &[who]);
    }

    /// People sleep in a bed if there is one, in a chair if one is named, and otherwise as they are.
    fn sleep(&mut self, beat: &Beat) {
        let who = beat.who;
        if self.people[&who].posture.bed().is_some() || self.is_standing(who) && self.free_bed(who, beat).is_some() {
            self.lie_down(who, beat);
        } else if self.is_standing(who) && (beat.state || beat.target.is_some()) {
            self.sit(who, Some(beat));
        }
        self.look(who, self.clock(who), None);
        self.cue(who, 0.9, Act::Sleep(true));
        self.linger(who, 1.2, Size::Medium);
    }

    fn emote(&mut self, who: Who, mood: Expression, action: Action) {
        self.stand_like(who, self.clock(who), mood, Stance::Relaxed);
        self.act(who, action, Pace::Normal, Size::Medium);
    }

    fn react(&mut self, who: Who, mood: Expression) {
        let at = self.clock(who) + 0.1;
        if self.people[&who].mood != mood {
            self.feel(who, at, mood);
        }
        self.cue_at(who, at, 0.6, Act::Stress);
        self.linger(who, 1.2, Size::Close);
    }

    fn pose(&mut self, who: Who, mood: Expression, stance: Stance) {
        self.stand_like(who, self.clock(who) + 0.2, mood, stance);

        self.linger(who, 1.4, Size::Medium);
    }

    /// Walks to the beat's target and turns to it. False if it names no place.
    fn go_to(&mut self, beat: &Beat, gait: Gait) -> bool {
        let Some(spot) = self.destination(beat.who, beat.target.as_ref(), self.people[&beat.who].at.x) else {
            return false;
        };
        self.walk(beat.who, spot, gait, beat.pace);
        if let Some(target) = self.target_point(beat) {
            self.attend(beat.who, target);
        }
        true
    }

    fn cross(&mut self, beat: &Beat, gait: Gait) {
        let who = beat.who;
        if self.go_to(beat, gait) {
            return self.linger(who, 0.2, Size::Full);
        }
        let from = self.people[&who].at;
        let company = self.nearest(who).map_or(from.x - (960.0 - from.x), |other| self.people[&other].at.x);
        let wanted = match beat.side {
            Some(Side::Left) => 300.0,
            Some(Side::Right) => 1620.0,
            None => {
                let away = from.x + if gait == Gait::Run { 520.0_f64 } else { 320.0 }.copysign(from.x - company);
                if (self.walk.0 - 150.0..self.walk.1 + 150.0).contains(&away) { away } else { 2.0 * from.x - away }
            }
        };
        let spot = self.free_spot(who, wanted, self.elbow_room() * 0.5);
        self.walk(who, spot, gait, beat.pace);
        if beat.target == Some(Target::Around) {
            let back = self.free_spot(who, from.x, 0.0);
            self.walk(who, back, gait, beat.pace);
        }
        self.face_company(who);
        self.linger(who, 0.2, Size::Full);
    }

    /// The place on the stage that a beat is aimed at.
    pub fn target_point(&self, beat: &Beat) -> Option<Point> {
        let (eyes, ahead) = (self.eyes(beat.who), self.people[&beat.who].ahead());
        let own = |x: f64, y: f64| eyes + Vec2::new(x * ahead, y);
        let Some(target) = &beat.target else {
            return beat.side.map(|side| Point::new(if side == Side::Left { -200.0 } else { 2120.0 }, eyes.y));
        };
        Some(match target {
            Target::Person(other) if *other != beat.who && self.is_present(*other) => self.eyes(*other),
            Target::Person(_) => self.way_in(beat.who),
            Target::Thing(words) => match (self.stage.thing(words), self.resting_prop(words)) {
                (_, Some(index)) => self.props[index].resting.at,
                (Some(thing), _) if thing.at.y > eyes.y + 150.0 => thing.at,
                (Some(thing), _) => self.far_off(beat.who, thing.at),
                _ if rw_sets::thing_name(words) == Some("door") => self.way_in(beat.who),
                // Something small and to hand, such as a watch, or the floor.
                _ => own(170.0, 260.0),
            },
            Target::Up => own(160.0, -380.0),
            Target::Down => own(110.0, 400.0),
            Target::Away | Target::Around => own(-500.0, 40.0),
        })
    }

    fn regard(&mut self, beat: &Beat) {
        let who = beat.who;
        let behind = self.eyes(who) - Vec2::new(500.0 * self.people[&who].ahead(), 0.0);
        let unnamed =
            if beat.does == Verb::Turn { behind } else { self.nearest(who).map_or(behind, |other| self.eyes(other)) };
        let target = self.target_point(beat).unwrap_or(unnamed);
        self.wait_until(
            who,
            self.clock(who) + 0.3 + 0.18 * self.step.view.as_ref().map_or(0, |view| view.on.len()) as f64,
        );
        match (beat.does, &beat.target) {
            (Verb::Look, Some(Target::Around)) => {
                let before = self.people[&who].gaze;
                self.look(who, self.clock(who), Some(target));
                self.wait_until(who, self.clock(who) + 0.8);
                self.look(who, self.clock(who), before);
            }
            (Verb::Look, Some(Target::Away)) => self.look(who, self.clock(who), Some(target)),
            _ => self.attend(who, target),
        }
        self.linger(who, 0.9, Size::Medium);
    }

    fn indicate(&mut self, beat: &Beat, other: Option<Who>) {
        let who = beat.who;
        if beat.does == Verb::Reach {
            match other {
                Some(other) => self.approach(who, other, 40.0),
                None => drop(self.go_to(beat, Gait::Walk)),
            }
        }
        let Some(target) = self.target_point(beat).or_else(|| self.nearest(who).map(|other| self.eyes(other))) else {
            self.cue(who, 1.3, Act::Gesture(Gesture::for_mood(self.people[&who].mood, self.role(who).seed)));
            return self.linger(who, 0.1, Size::Medium);
        };
        self.attend(who, target);
        let aim = self.to_figure(who, if other.is_some() { target + Vec2::new(0.0, 110.0) } else { target });
        let action = if beat.does == Verb::Reach { Action::Reach { to: aim } } else { Action::Point { at: aim } };
        self.act(who, action, beat.pace, Size::Medium);
        // A slap or a shove.
        if let Some(other) = other.filter(|_| beat.does == Verb::Reach && beat.mood == Some(Mood::Angry)) {
            let lands = self.clock(who) - action.seconds() * 0.65;
            self.feel(other, lands, Expression::Surprised);
            self.cue_at(other, lands, 1.0, Act::Gesture(Gesture::Fret));
        }
        if let Some(other) = other.filter(|other| self.people[other].at.distance(self.people[&who].at) < 560.0) {
            self.show(Size::Two, &[other]);
        }
    }

    /// At the part of the set that is named, or with the prop that is.
    fn work(&mut self, beat: &Beat) {
        let who = beat.who;
        match &beat.target {
            Some(Target::Thing(words)) if self.production.show.prop(words).is_some() => self.hold(who, Some(words)),
            Some(Target::Thing(_)) if self.is_standing(who) => drop(self.go_to(beat, Gait::Walk)),
            _ => {}
        }
        self.unfold(who);
        self.act(who, Action::Work, beat.pace, Size::Medium);
    }

    fn gesture(&mut self, beat: &Beat, towards: Option<Who>) {
        let gesture = match beat.mood {
            Some(Mood::Angry) => Gesture::Fist,
            Some(Mood::Worried) => Gesture::Whoa,
            Some(Mood::Surprised) => Gesture::Fret,
            Some(Mood::Happy) => Gesture::ThumbsUp,
            _ => Gesture::Idea,
        };
        if let Some(other) = towards {
            self.attend(beat.who, self.eyes(other));
        }
        self.wait_until(beat.who, 0.2);
        self.cue(beat.who, 1.5, Act::Gesture(gesture));
        self.linger(beat.who, 0.1, Size::Medium);
    }

    fn help_up(&mut self, beat: &Beat, other: Option<Who>) {
        let was_crouching = self.people[&beat.who].posture == Posture::Crouched;
        self.indicate(&Beat { does: Verb::Reach, ..beat.clone() }, other);
        if let Some(other) = other {
            self.wait_until(other, self.clock(beat.who) - 0.9);
            self.stand_up(other, beat.pace);
            if was_crouching {
                self.stand_up(beat.who, beat.pace);
            }
            self.face_company(other);
            self.attend(beat.who, self.eyes(other));
        }
    }

    /// A point on the stage, as the figure sees it.
    pub fn to_figure(&self, who: Who, point: Point) -> Point {
        self.people[&who].placement().inverse() * point
    }

    /// Brings two people to within `gap` of each other, face to face and ready at the same moment. One who is standing does the walking.
    pub fn approach(&mut self, who: Who, other: Who, gap: f64) {
        let (mover, fixed) =
            if self.is_standing(other) && !self.is_standing(who) { (other, who) } else { (who, other) };
        let (a, b) = (self.body(mover), self.body(fixed));
        if (a.x0 - b.x1).max(b.x0 - a.x1) > gap + 40.0 {
            self.stand_up(mover, Pace::Normal);
            let spot = self.next_to(mover, fixed, gap);
            self.walk(mover, spot, Gait::Walk, Pace::Normal);
        }
        self.wake(other);
        self.wait_until(fixed, self.clock(mover) - 0.4);
        self.attend(who, self.eyes(other));
        self.attend(other, self.eyes(who));
        let ready = self.clock(who).max(self.clock(other)).max(0.15);
        self.wait_until(who, ready);
        self.wait_until(other, ready);
        self.show(Size::Two, &[who, other]);
    }

    fn hug(&mut self, who: Who, other: Option<Who>) {
        let Some(other) = other else { return self.pose(who, Expression::Happy, Stance::Crossed) };
        // "They hug" is a beat for each of them.
        if self.step.cues.iter().any(|(hugger, cue)| *hugger == who && matches!(cue.act, Act::Do(Action::Hug { .. }))) {
            return;
        }
        self.stand_up(who, Pace::Normal);
        self.stand_up(other, Pace::Normal);
        self.approach(who, other, 0.0);
        for (one, partner) in [(who, other), (other, who)] {
            let mood = if self.people[&one].mood == Expression::Sad { Expression::Sad } else { Expression::Happy };
            self.stand_like(one, self.clock(one), mood, Stance::Relaxed);
            let shoulders = Point::new(0.0, -self.role(partner).figure.measures().shoulder_height);
            let partner = self.to_figure(one, self.people[&partner].placement() * shoulders);
            self.act(one, Action::Hug { partner }, Pace::Normal, Size::Two);
        }
        let apart = self.free_spot(who, self.people[&who].at.x - 90.0 * self.people[&who].ahead(), 0.0);
        if apart.distance(self.people[&who].at) < 105.0 {
            self.walk(who, apart, Gait::Walk, Pace::Normal);
        }
    }

    /// Whether someone who is down should get up before speaking.
    pub fn has_fallen(&self, who: Who) -> bool {
        self.people[&who].posture == Posture::Down
    }
}
