//! The timed plan: everything that decides a chunk's frames, and nothing else. Times are seconds from the shot's own first frame.

use std::ops::Range;

use rw_cast::{Action, Expression, Facing, Gait, Gesture, Look, Stance};

use rw_ink::kurbo::{Point, Rect};
use rw_sets::{Place, Style, Weather};
use rw_voice::Mouth;
use serde::{Deserialize, Serialize};

use super::{Camera, PropArt, Upload};

/// A shot or a few, drawn and encoded on their own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    pub shots: Vec<Shot>,
}

impl Chunk {
    pub fn frames(&self) -> u32 {
        self.shots.iter().map(|shot| shot.frames).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub frames: u32,
    /// Varies breathing and blinking from one shot to the next.
    pub seed: u64,
    pub style: Style,
    /// None is the plain card behind the credits.
    pub scenery: Option<Scenery>,
    pub camera: Camera,
    /// The camera starts this many times as close as it ends: under 1 is a push in.
    pub push: f64,
    pub actors: Vec<Actor>,
    /// The seats of those who are left out of a tight shot. Their chairs go with them.
    pub struck_seats: Vec<Point>,
    pub props: Vec<Resting>,
    pub doors: Vec<OpenDoor>,
    pub labels: Vec<Label>,
    pub opening: Opening,
    pub fades_out: bool,
}

impl Shot {
    /// The depth of the furthest thing that moves: whatever is behind that is painted once.
    pub(crate) fn furthest_action(&self) -> f64 {
        let at_the_windows = self
            .scenery
            .as_ref()
            .is_some_and(|scenery| !scenery.place.outdoors && scenery.place.weather != Weather::Clear);
        if at_the_windows || !self.doors.is_empty() {
            return f64::NEG_INFINITY;
        }
        let paths = self.actors.iter().flat_map(|actor| &actor.cues).flat_map(|cue| match &cue.act {
            Act::Travel(_, path) => &path[..],
            _ => &[],
        });
        let feet = self.actors.iter().map(|actor| &actor.start.at).chain(paths).map(|at| at.y);
        feet.chain(self.props.iter().map(|resting| resting.floor)).fold(f64::INFINITY, f64::min)
    }

    /// Every prop that is held, taken or lying about, some more than once.
    pub(super) fn prop_art(&self) -> impl Iterator<Item = &PropArt> {
        let taken = self.actors.iter().flat_map(|actor| &actor.cues).filter_map(|cue| match &cue.act {
            Act::Hold(prop) => prop.as_ref(),
            _ => None,
        });
        let held = self.actors.iter().filter_map(|actor| actor.start.held.as_ref());
        held.chain(taken).chain(self.props.iter().map(|resting| &resting.art))
    }

    /// The show's own pictures that it has in it, some more than once.
    pub(crate) fn uploads(&self) -> Vec<&Upload> {
        let props = self.prop_art().filter_map(|art| match art {
            PropArt::Own(upload, _) => Some(upload),
            PropArt::BuiltIn(_) => None,
        });
        let before = match &self.opening {
            Opening::Dissolve(from) => from.uploads(),
            Opening::Cut | Opening::FadeIn => Vec::new(),
        };
        self.scenery.iter().flat_map(|scenery| &scenery.backdrop).chain(props).chain(before).collect()
    }

    /// One frame of an empty set, seen wide.
    pub(crate) fn of(scenery: Option<Scenery>, style: Style) -> Self {
        Self {
            frames: 1,
            seed: 0,
            style,
            scenery,
            camera: Camera::WIDE,
            push: 1.0,
            actors: Vec::new(),
            struck_seats: Vec::new(),
            props: Vec::new(),
            doors: Vec::new(),
            labels: Vec::new(),
            opening: Opening::Cut,
            fades_out: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenery {
    pub place: Place,
    /// A person's own picture, in place of the built-in set.
    pub backdrop: Option<Upload>,
    /// Brought on for people who sit where the set has no seat left.
    pub stools: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opening {
    Cut,
    FadeIn,
    /// From a still of how the shot before ends, which does not depend on how long that shot lasts.
    Dissolve(Box<Shot>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Actor {
    pub look: Look,
    pub seed: u64,
    pub start: State,
    /// In the order in which they begin.
    pub cues: Vec<Cue>,
}

/// How someone is between movements. Every movement ends within its shot, so this is all that one shot hands to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub seen: bool,
    /// The feet, on the stage.
    pub at: Point,
    pub facing: Facing,
    pub posture: Posture,
    pub asleep: bool,
    pub mood: Expression,
    pub stance: Stance,
    /// A point on the stage; None looks ahead.
    pub gaze: Option<Point>,
    pub held: Option<PropArt>,
    /// What is held is at the ear.
    pub phoning: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Posture {
    Standing,
    /// On a seat of this height, in figure units.
    Seated(f64),
    /// On a bed of this height, or on the floor.
    Lying(f64),
    /// Sitting up where they lay, with their legs out.
    SatUp(f64),
    Crouched,
    /// Fallen.
    Down,
}

impl Posture {
    pub(crate) fn is_flat(self) -> bool {
        matches!(self, Self::Lying(_) | Self::Down)
    }

    /// The height of what someone is stretched out on.
    pub(crate) fn bed(self) -> Option<f64> {
        match self {
            Self::Lying(height) | Self::SatUp(height) => Some(height),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    pub at: f64,
    pub seconds: f64,
    pub act: Act,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Act {
    Appear,
    Vanish,
    /// Through each point in turn; backwards, if the last is behind.
    Travel(Gait, Vec<Point>),
    Turn,
    Take(Posture),
    Sleep(bool),
    Feel(Expression, Stance),
    Look(Option<Point>),
    /// The eyes stray by this many degrees below their mark, and come back.
    Glance(f64),
    /// The prop changes hands as the cue begins, and the arm settles over its length.
    Hold(Option<PropArt>),
    Phone(bool),
    Do(Action),
    Gesture(Gesture),
    Stress,
    /// Each mouth shape, from the second at which it is made.
    Say(Vec<(f32, Mouth)>),
}

impl State {
    pub(crate) fn standing(at: Point, facing: Facing) -> Self {
        let (mood, stance) = (Expression::Neutral, Stance::Relaxed);
        let (posture, asleep, phoning) = (Posture::Standing, false, false);
        Self { seen: true, at, facing, posture, asleep, mood, stance, gaze: None, held: None, phoning }
    }

    /// In the same place and posture, with no mood or stance.
    pub(crate) fn calm(&self) -> Self {
        Self { posture: self.posture, ..Self::standing(self.at, self.facing) }
    }

    /// What is left once `act` is over.
    pub fn apply(&mut self, act: &Act) {
        match act {
            Act::Appear => self.seen = true,
            Act::Vanish => self.seen = false,
            Act::Travel(_, path) => self.at = path.last().copied().unwrap_or(self.at),
            Act::Turn => self.facing = facing_towards(-self.ahead()),
            Act::Take(posture) => self.posture = *posture,
            Act::Sleep(asleep) => self.asleep = *asleep,
            Act::Feel(mood, stance) => (self.mood, self.stance) = (*mood, *stance),
            Act::Look(gaze) => self.gaze = *gaze,
            Act::Hold(prop) => self.held.clone_from(prop),
            Act::Phone(phoning) => self.phoning = *phoning,
            Act::Glance(_) | Act::Do(_) | Act::Gesture(_) | Act::Stress | Act::Say(_) => {}
        }
    }

    /// Whether they are down on the floor, further forward than the `floor` on which others stand.
    pub(crate) fn lies_in_front_of(&self, floor: f64) -> bool {
        (self.posture.is_flat() || self.posture.bed().is_some()) && self.at.y > floor
    }

    /// 1 when facing right, -1 when facing left.
    pub(crate) fn ahead(&self) -> f64 {
        self.facing.sign()
    }
}

pub(crate) fn facing_towards(dx: f64) -> Facing {
    if dx < 0.0 { Facing::Left } else { Facing::Right }
}

/// A prop that lies on a surface or the floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resting {
    pub art: PropArt,
    pub at: Point,
    pub facing: Facing,
    /// Sorts it among the people and furniture.
    pub floor: f64,
    pub from: Option<f64>,
    pub until: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenDoor {
    pub opening: Rect,

    pub during: Range<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub kind: LabelKind,
    pub text: String,
    /// None is the whole shot.
    pub during: Option<Range<f64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LabelKind {
    /// Action that is told and not acted.
    Caption,
    /// Words that the writer put on screen.
    Super,
    /// The title card's three lines.
    Series,
    Title,
    Byline,
    /// The credits.
    Heading,
    Footer,
    Name {
        x: f64,
        width: f64,
    },
    /// Under a name, whose voice it was.
    Performer {
        x: f64,
        width: f64,
    },
}
