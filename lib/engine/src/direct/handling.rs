//! Props: picked up, handed over, put down and drunk from. Nothing appears from nowhere: a prop that somebody takes has lain
//! there since the scene began, and one that they bring was in their hand or their pocket.

use rw_cast::{Action, Gait};
use rw_ink::Pen;
use rw_ink::kurbo::{Point, Vec2};
use rw_reading::{Beat, Pace, Presence, Speech, Target, Verb, What, Who};
use rw_sets::{ACTOR_SCALE, Surface, thing_name};
use rw_voice::Effect;

use super::blocking::{Blocking, Placed, beat_of};
use super::framing::Size;
use crate::frame::{Act, PropArt, Resting};

const POCKET_SIZED: [&str; 12] =
    ["key", "letter", "paper", "phone", "coin", "money", "ring", "ticket", "pen", "map", "photo", "card"];
/// What is taken from one of these comes from the hip, whatever its size.
const WORN: [&str; 8] = ["pocket", "jacket", "coat", "bag", "purse", "belt", "bolsillo", "bolso"];
/// To look at one of these is to read it.
const READABLE: [&str; 7] = ["map", "letter", "paper", "book", "newspaper", "phone", "photo"];
/// These belong on the floor, unless the writer says where they go.
const KEPT_ON_THE_FLOOR: [&str; 3] = ["ball", "bag", "suitcase"];
/// Nobody goes further than this to a surface that the writer has not named.
const NEARBY: f64 = 620.0;
/// Stands in for a thing that has no picture.
const PARCEL: &str = "box";
const SETTLE_SECONDS: f64 = 0.4;
const TO_THE_EAR_SECONDS: f64 = 0.5;

impl Blocking<'_> {
    fn art(&mut self, words: &str) -> PropArt {
        self.production.show.prop(words).unwrap_or_else(|| {
            self.problem(format!(
                "There is no picture of “{words}”, so a box stands in for it. Add one under props/ to see it."
            ));
            PropArt::BuiltIn(PARCEL.into())
        })
    }

    /// What someone has in hand when first seen: the thing that they go on to use without having picked it up.
    pub fn first_prop(&self, who: Who) -> Option<PropArt> {
        let handles = |beat: &&Beat| {
            let uses = matches!(
                beat.does,
                Verb::Take
                    | Verb::Give
                    | Verb::PutDown
                    | Verb::Drink
                    | Verb::Eat
                    | Verb::Read
                    | Verb::Hold
                    | Verb::Work
                    | Verb::Exit
            );
            (beat.who == who && uses) || (beat.does == Verb::Give && beat.target == Some(Target::Person(who)))
        };
        let first = self.ahead.iter().take(200).filter_map(beat_of).find(handles).filter(|beat| beat.who == who)?;
        let art = self.production.show.prop(self.usual_prop(first).filter(|_| first.does != Verb::Take)?)?;
        let is_drawn = first.does == Verb::Hold && art.is_one_of(&["sword"]);
        (first.state || !(is_drawn || art.is_one_of(&POCKET_SIZED))).then_some(art)
    }

    /// The index of the prop that these words name, if it is lying about now.
    pub fn resting_prop(&self, words: &str) -> Option<usize> {
        let art = self.production.show.prop(words)?;
        self.props.iter().position(|placed| placed.until_step.is_none() && placed.resting.art == art)
    }

    /// Reaches out, and at full stretch is left holding `prop`. Says when that is.
    fn reach(&mut self, who: Who, to: Point, prop: Option<PropArt>) -> f64 {
        let action = Action::Reach { to: self.to_figure(who, to) };
        self.hang_up(who);
        self.unfold(who);
        let contact = self.cue(who, action.seconds(), Act::Do(action)) + action.seconds() / 2.0;
        self.cue_at(who, contact, SETTLE_SECONDS, Act::Hold(prop));
        contact
    }

    /// Sees that the thing named is in someone's hand, by way of their pocket if it is nowhere else.
    pub fn hold(&mut self, who: Who, words: Option<&str>) {
        let held = self.people[&who].held.clone();
        let lying = words.and_then(|words| self.resting_prop(words));
        let art = match words {
            // An unknown word for what is in hand, as "tea" is for a cup.
            Some(words) if held.is_none() || self.production.show.prop(words).is_some() => self.art(words),
            _ => held.clone().unwrap_or_else(|| PropArt::BuiltIn(PARCEL.into())),
        };
        match lying {
            _ if held.as_ref() == Some(&art) => {}
            Some(index) => self.pick_up(who, index),
            None => {
                self.free_hand(who);
                self.reach(who, self.pocket(who), Some(art));
            }
        }
        self.show(Size::Medium, &[who]);
    }

    /// Where someone's hand closes on a prop that rests at `at`.
    fn grip_of(&self, who: Who, art: &PropArt, at: Point) -> Point {
        let prop = self.production.show.uploads().prop(art, Pen::for_scale(ACTOR_SCALE));
        let grip = prop.map_or(Point::ZERO, |prop| art.at_rest(&prop) * prop.grip);
        at + Vec2::new(grip.x * self.people[&who].ahead(), grip.y) * ACTOR_SCALE
    }

    fn pocket(&self, who: Who) -> Point {
        let (state, figure) = (&self.people[&who], &self.role(who).figure);
        state.placement() * (figure.landmarks(&state.rest(figure)).hips + Vec2::new(40.0, 0.0))
    }

    /// Puts down what is in hand if there is somewhere within reach, and otherwise puts it away.
    fn free_hand(&mut self, who: Who) {
        match (&self.people[&who].held, self.surface_in_reach(who)) {
            (None, _) => {}
            (Some(_), Some(place)) => self.set_down(who, place),
            (Some(_), None) => drop(self.reach(who, self.pocket(who), None)),
        }
    }

    pub fn take(&mut self, beat: &Beat, from: Option<Who>) {
        let (who, words) = (beat.who, beat.prop.as_deref());
        let named = words.and_then(|words| self.production.show.prop(words));
        if named.is_some() && self.people[&who].held == named {
            return self.linger(who, 0.2, Size::Medium);
        }
        let holder = self.others(who).into_iter().find(|other| named.is_some() && self.people[other].held == named);
        if let Some(giver) = from.or(holder) {
            self.approach(who, giver, 110.0);
            return self.give(giver, Some(who), words);
        }
        let pocketed = named.as_ref().is_some_and(|art| art.is_one_of(&POCKET_SIZED)) && beat.target.is_none();
        let is_about_them = |words: &String| WORN.iter().any(|worn| words.ends_with(worn));
        let takes_it_out = matches!(&beat.target, Some(Target::Thing(words)) if is_about_them(words));
        let index = match words.and_then(|words| self.resting_prop(words)) {
            Some(index) => index,
            None if takes_it_out || pocketed && self.surface_in_reach(who).is_none() => {
                return self.hold(who, words);
            }
            None => {
                let art = words.map_or(PropArt::BuiltIn(PARCEL.into()), |words| self.art(words));
                let (at, floor) = self.go_to_surface(beat, &art);
                let resting = Resting { art, at, facing: self.people[&who].facing, floor, from: None, until: None };
                self.props.push(Placed { resting, from_step: None, until_step: None });
                self.props.len() - 1
            }
        };
        self.pick_up(who, index);
    }

    fn pick_up(&mut self, who: Who, index: usize) {
        let Resting { art, at, .. } = self.props[index].resting.clone();
        self.free_hand(who);
        self.come_within_reach(who, at.x);
        self.attend(who, at);
        if self.props[index].from_step.is_none() {
            self.props[index].resting.facing = self.people[&who].facing;
        }
        let contact = self.reach(who, self.grip_of(who, &art, at), Some(art));
        (self.props[index].resting.until, self.props[index].until_step) = (Some(contact), Some(self.steps.len()));
        self.face_company(who);
        self.linger(who, 0.2, self.size_to_see(at));
    }

    pub fn put_down(&mut self, beat: &Beat) {
        let who = beat.who;
        self.hold(who, beat.prop.as_deref());
        let Some(art) = self.people[&who].held.clone() else { return };
        let place = self.go_to_surface(beat, &art);
        self.set_down(who, place);
        self.face_company(who);
        self.linger(who, 0.1, self.size_to_see(place.0));
    }

    /// What lies on the floor is out of a shot that ends at the hips.
    fn size_to_see(&self, prop: Point) -> Size {
        if prop.y > self.stage.floor - 150.0 { Size::Full } else { Size::Two }
    }

    fn set_down(&mut self, who: Who, (at, floor): (Point, f64)) {
        let Some(art) = self.people[&who].held.clone() else { return };
        self.attend(who, at);
        let contact = self.reach(who, self.grip_of(who, &art, at), None);
        self.step.sounds.push((contact, Effect::Cup));
        let resting = Resting { art, at, facing: self.people[&who].facing, floor, from: Some(contact), until: None };
        self.props.push(Placed { resting, from_step: Some(self.steps.len()), until_step: None });
    }

    pub fn give(&mut self, who: Who, to: Option<Who>, words: Option<&str>) {
        self.hold(who, words);
        let prop = self.people[&who].held.clone();
        let Some(other) = to else {
            let ahead = self.eyes(who) + Vec2::new(200.0 * self.people[&who].ahead(), 170.0);
            self.reach(who, ahead, prop);
            return;
        };
        self.free_hand(other);
        self.approach(who, other, 110.0);
        let between = self.eyes(who).midpoint(self.eyes(other)) + Vec2::new(0.0, 190.0);
        self.reach(who, between, None);
        self.reach(other, between, prop);
        self.linger(other, 0.2, Size::Two);
    }

    pub fn consume(&mut self, beat: &Beat) {
        let in_hand = beat.prop.is_none() && self.people[&beat.who].held.is_some();
        let known = self.usual_prop(beat).filter(|words| self.production.show.prop(words).is_some());
        self.hold(beat.who, known.or(self.implied_prop(beat.does)).filter(|_| !in_hand));
        let action = if beat.does == Verb::Eat { Action::Eat } else { Action::Drink };
        self.act(beat.who, action, beat.pace, Size::Medium);
    }

    pub fn read(&mut self, beat: &Beat) {
        let who = beat.who;
        self.hold(who, self.usual_prop(beat).filter(|_| beat.prop.is_some() || self.people[&who].held.is_none()));
        self.look(who, self.clock(who), None);
        self.act(who, Action::Read, beat.pace, Size::Medium);
    }

    /// What a look is at, if it is something to read that is neither part of the set nor in other hands.
    pub fn reading_matter(&self, beat: &Beat) -> Option<String> {
        let Some(Target::Thing(words)) = &beat.target else { return None };
        let art = self.production.show.prop(words).filter(|art| art.is_one_of(&READABLE))?;
        let holds = |who: Who| self.people[&who].held.as_ref() == Some(&art);
        let is_elsewhere = self.stage.thing(words).is_some()
            || self.resting_prop(words).is_some()
            || self.others(beat.who).into_iter().any(holds);
        (holds(beat.who) || !is_elsewhere).then(|| words.clone())
    }

    /// A phone in the hand goes to the ear for a talk with someone who is not there, and comes down for one with someone who is.
    pub fn mind_the_phones(&mut self, speech: &Speech) {
        let takes_it_out = |beat: &&Beat| beat.does == Verb::Hold && beat.prop.as_deref() == Some("phone");
        let caller = speech.phrases.iter().take(1).flat_map(|phrase| &phrase.beats).find(takes_it_out);
        let caller = caller.filter(|beat| self.is_present(beat.who));
        if let Some(beat) = caller {
            self.hold(beat.who, beat.prop.as_deref());
        }
        let is_remote = |speech: &Speech| speech.presence != Presence::OnScreen && !self.is_present(speech.who);
        let is_answered =
            self.ahead.first().is_some_and(|next| matches!(&next.what, What::Speech(next) if is_remote(next)));
        let is_call = caller.is_some() || is_remote(speech) || is_answered || self.present().len() == 1;
        for who in self.present() {
            let state = &self.people[&who];
            let has_phone = state.held.as_ref().is_some_and(|art| art.is_one_of(&["phone"]));
            let is_up = !state.asleep && !state.posture.is_flat();
            if is_call && has_phone && is_up && !state.phoning {
                self.cue_at(who, self.clock(who), TO_THE_EAR_SECONDS, Act::Phone(true));
            } else if !is_call && who != speech.who {
                self.hang_up(who);
            }
        }
    }

    pub fn hang_up(&mut self, who: Who) {
        if self.people[&who].phoning {
            self.cue(who, TO_THE_EAR_SECONDS, Act::Phone(false));
        }
    }

    /// The prop that a beat names, or else the one that its verb implies.
    fn usual_prop<'b>(&self, beat: &'b Beat) -> Option<&'b str> {
        match &beat.target {
            Some(Target::Thing(words)) if beat.does == Verb::Work => Some(words),
            _ => beat.prop.as_deref().or(self.implied_prop(beat.does)),
        }
    }

    fn implied_prop(&self, verb: Verb) -> Option<&'static str> {
        match (verb, self.venue.kind.as_str()) {
            (Verb::Drink, "bar") => Some("glass"),
            (Verb::Drink, "restaurant") => Some("wineglass"),
            (Verb::Drink, "office" | "kitchen" | "workshop") => Some("mug"),
            (Verb::Drink, _) => Some("cup"),
            (Verb::Eat, _) => Some("apple"),
            (Verb::Read, _) => Some("book"),
            _ => None,
        }
    }

    fn arms_length(&self, who: Who) -> f64 {
        self.role(who).figure.measures().reach * ACTOR_SCALE
    }

    fn come_within_reach(&mut self, who: Who, x: f64) {
        let (from, length) = (self.people[&who].at.x, self.arms_length(who));
        if (x - from).abs() > length * 1.1 {
            let wanted = x - (length * 0.8).copysign(x - from);
            let spot = self.free_spot(who, wanted, 0.0);
            let spot = if (x - spot.x).abs() > length * 1.1 { self.on_mark(who, wanted) } else { spot };
            self.walk(who, spot, Gait::Walk, Pace::Normal);
        }
    }

    /// A clear place on a surface that someone can reach without moving, and its depth.
    fn surface_in_reach(&self, who: Who) -> Option<(Point, f64)> {
        let (state, length) = (&self.people[&who], self.arms_length(who));
        let places = self.stage.surfaces.iter().flat_map(|surface| {
            let across =
                (-8..=8).map(move |sixteenth| surface.at + Vec2::new(surface.width * f64::from(sixteenth) / 16.0, 0.0));
            across.map(|at| (at, surface.floor + 0.5))
        });
        let is_clear = |at: &Point| {
            self.props.iter().all(|placed| placed.until_step.is_some() || placed.resting.at.distance(*at) > 60.0)
        };
        let easiest = state.at.x + state.ahead() * length * 0.7;
        let turns = self.is_standing(who);
        let in_reach = |at: &Point| {
            (length * 0.3..=length * 1.1).contains(&if turns {
                (at.x - state.at.x).abs()
            } else {
                (at.x - state.at.x) * state.ahead()
            })
        };
        places.filter(|(at, _)| in_reach(at) && is_clear(at)).min_by_key(|(at, _)| (at.x - easiest).abs() as i64)
    }

    /// Goes to the surface that is named or nearest, and gives a place on it; where there is none, a place on the floor.
    fn go_to_surface(&mut self, beat: &Beat, prop: &PropArt) -> (Point, f64) {
        let (who, stage) = (beat.who, self.stage);
        let from = self.people[&who].at.x;
        let name = match &beat.target {
            Some(Target::Thing(words)) => thing_name(words),
            _ => None,
        };
        let chosen = stage
            .surfaces
            .iter()
            .min_by_key(|surface| (name != Some(surface.name.as_str()), (surface.at.x - from).abs() as i64));
        let on_the_floor = beat.target == Some(Target::Down) || name == Some("floor");
        let named = chosen.is_some_and(|surface| name == Some(surface.name.as_str()));
        let suits = |surface: &&Surface| {
            named || !(on_the_floor || prop.is_one_of(&KEPT_ON_THE_FLOOR) || (surface.at.x - from).abs() > NEARBY)
        };
        if let Some(surface) = chosen.filter(suits) {
            if named || (self.is_standing(who) && self.surface_in_reach(who).is_none()) {
                self.come_within_reach(
                    who,
                    from.clamp(surface.at.x - surface.width * 0.4, surface.at.x + surface.width * 0.4),
                );
            }
            if let Some(place) = self.surface_in_reach(who) {
                return place;
            }
        }
        let state = &self.people[&who];
        (state.at + Vec2::new(state.ahead() * self.arms_length(who) * 0.7, 6.0), state.at.y + 6.0)
    }
}
