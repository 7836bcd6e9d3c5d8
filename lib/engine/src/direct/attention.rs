//! Where people look, which way they face, and how they feel.

use rw_cast::{Expression, Stance, TURN_SECONDS};
use rw_ink::kurbo::{Point, Vec2};
use rw_reading::Who;

use super::blocking::Blocking;
use crate::frame::acting::GLANCE_SECONDS;
use crate::frame::{Act, facing_towards};

const FEEL_SECONDS: f64 = 0.55;
/// A mood outlasts this many speeches, whoever makes them.
const MOOD_LASTS: usize = 2;

impl Blocking<'_> {
    pub fn look(&mut self, who: Who, at: f64, target: Option<Point>) {
        if self.people[&who].gaze != target {
            self.cue_at(who, at, GLANCE_SECONDS, Act::Look(target));
        }
    }

    /// Takes on a mood, and one of the ways of standing that go with it.
    pub fn feel(&mut self, who: Who, at: f64, mood: Expression) {
        let variety = self.role(who).seed.wrapping_add(self.exchange as u64 / 2);
        self.stand_like(who, at, mood, Stance::for_mood(mood, variety));
    }

    /// Takes on a mood from somebody else. It passes sooner than one's own, and a smile passes at once.
    pub fn catch(&mut self, who: Who, at: f64, mood: Expression) {
        self.feel(who, at, mood);
        let lasts = usize::from(matches!(mood, Expression::Worried | Expression::Sceptical));
        self.mood_until.insert(who, self.speeches + lasts);
    }

    pub fn stand_like(&mut self, who: Who, at: f64, mood: Expression, stance: Stance) {
        let lasts = if matches!(mood, Expression::Surprised | Expression::Laugh) { 0 } else { MOOD_LASTS };
        self.mood_until.insert(who, self.speeches + lasts);
        self.shift(who, at, mood, stance);
    }

    /// Frees the arms for something to do.
    pub fn unfold(&mut self, who: Who) {
        self.shift(who, self.clock(who), self.people[&who].mood, Stance::Relaxed);
    }

    fn shift(&mut self, who: Who, at: f64, mood: Expression, stance: Stance) {
        let state = &self.people[&who];
        let stance = if state.posture.is_flat() { Stance::Relaxed } else { stance };
        if (state.mood, state.stance) != (mood, stance) {
            self.cue_at(who, at, FEEL_SECONDS, Act::Feel(mood, stance));
        }
    }

    /// The mood that someone is still in, unless it has had time to pass.
    pub fn lingering_mood(&self, who: Who) -> Option<Expression> {
        (self.speeches <= *self.mood_until.get(&who)?).then_some(self.people.get(&who)?.mood)
    }

    /// Turns round if `x` is behind someone who is on their feet.
    pub fn face(&mut self, who: Who, x: f64) {
        let state = &self.people[&who];
        if self.is_standing(who) && (x - state.at.x).abs() > 1.0 && facing_towards(x - state.at.x) != state.facing {
            self.cue(who, TURN_SECONDS, Act::Turn);
        }
    }

    /// Looks at `target`, and turns to it if need be.
    pub fn attend(&mut self, who: Who, target: Point) {
        self.look(who, self.clock(who), Some(target));
        self.face(who, target.x);
    }

    /// Towards the side with more people on it, or else the middle of the stage.
    pub fn face_company(&mut self, who: Who) {
        let x = self.people[&who].at.x;
        let pull: f64 = self.others(who).iter().map(|other| 1.0 / (self.people[other].at.x - x + 0.5)).sum();
        self.face(who, if pull == 0.0 { 961.0 } else { x + pull.signum() * 100.0 });
        let ahead = self.people[&who].ahead();
        let in_front = self.others(who).into_iter().filter(|other| (self.people[other].at.x - x) * ahead > 0.0);
        let nearest = in_front.min_by_key(|other| (self.people[other].at.x - x).abs() as i64);
        self.look(who, self.clock(who), nearest.map(|other| self.eyes(other)));
    }

    /// Where `who` looks to see something on the back wall. It is further off than the picture makes it, so the eyes stay nearly level.
    pub fn far_off(&self, who: Who, thing: Point) -> Point {
        let (eyes, ahead) = (self.eyes(who), self.people[&who].ahead());
        let across = if (thing.x - eyes.x).abs() < 60.0 { ahead } else { thing.x - eyes.x };
        eyes + Vec2::new(across.abs().max(400.0).copysign(across), (thing.y - eyes.y) * 0.4)
    }

    /// Where `who` looks on hearing a knock or a voice outside.
    pub fn way_in(&self, who: Who) -> Point {
        let x = self.stage.exits.first().map_or(0.0, |exit| exit.at.x);
        self.far_off(who, Point::new(x, self.eyes(who).y))
    }
}
