//! Where people can stand, sit, come in and put things down.

use rw_ink::Colour;
use rw_ink::kurbo::{Point, Rect};

use crate::art::{Layer, Marker, MarkerKind, Painting};
use crate::catalogue::Kind;
use crate::words::{VOCABULARY, Words};

/// What the wide shot sees.
pub const STAGE: Rect = Rect::new(0.0, 0.0, 1920.0, 1080.0);
/// How far every set is painted.
pub const BLEED: Rect = Rect::new(-200.0, -100.0, 2120.0, 1180.0);
/// Stage pixels to one character unit.
pub const ACTOR_SCALE: f64 = 0.68;

const FLOOR: f64 = 990.0;
const USUAL_WALK: (f64, f64) = (150.0, 1770.0);
const SEAT_HEIGHT: f64 = 176.0 * ACTOR_SCALE;
/// Eight evenly spaced places, from the middle outwards.
const MARK_ORDER: [u8; 8] = [3, 4, 2, 5, 1, 6, 0, 7];
/// Someone who walks to a thing stops this far short, so as not to hide it.
const ARMS_LENGTH: f64 = 170.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Facing {
    Left,
    Right,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Seat {
    pub name: String,
    /// The floor under the sitter's hips.
    pub at: Point,
    pub height: f64,
    pub facing: Facing,
}

/// Somewhere to lie: a bed or a sofa.
#[derive(Debug, Clone, PartialEq)]
pub struct Bed {
    pub name: String,
    /// The floor under the hips.
    pub at: Point,
    pub height: f64,
    /// Where the feet point.
    pub facing: Facing,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Exit {
    pub at: Point,
    /// The wings have none.
    pub doorway: Option<Doorway>,
}

/// A door in the back wall.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Doorway {
    pub opening: Rect,
    pub leaf: Colour,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Surface {
    pub name: String,
    /// The middle of the clear stretch where a prop's base can rest.
    pub at: Point,
    pub width: f64,
    /// That of the piece it belongs to.
    pub floor: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Thing {
    pub name: String,
    /// Where to look.
    pub at: Point,
    /// Where to walk.
    pub stand: Point,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Stage {
    /// The y of standing people's feet.
    pub floor: f64,
    /// The leftmost and rightmost x to stand at.
    pub walk: (f64, f64),
    /// Room for eight, best first.
    pub marks: Vec<Point>,
    /// Best first.
    pub seats: Vec<Seat>,
    pub beds: Vec<Bed>,
    /// Doors, then the left and right wings.
    pub exits: Vec<Exit>,
    pub surfaces: Vec<Surface>,
    pub things: Vec<Thing>,
    /// People start the scene in their seats, as in a car.
    pub seated: bool,
}

impl Stage {
    pub(crate) fn of(painting: &Painting, kind: &Kind) -> Self {
        let walk = kind.walk.unwrap_or(USUAL_WALK);
        let named = [MarkerKind::Thing, MarkerKind::Surface, MarkerKind::Seat]
            .into_iter()
            .flat_map(|kind| painting.markers(kind));
        let doors = painting.markers(MarkerKind::Doorway).map(door);
        let wings = [BLEED.x0, BLEED.x1].map(|x| Exit { at: Point::new(x, FLOOR), doorway: None });
        Self {
            floor: FLOOR,
            walk,
            marks: MARK_ORDER
                .map(|place| Point::new(walk.0 + (walk.1 - walk.0) * f64::from(place) / 7.0, FLOOR))
                .into(),
            seats: painting.markers(MarkerKind::Seat).map(seat).collect(),
            beds: painting.markers(MarkerKind::Berth).map(bed).collect(),
            exits: doors.chain(wings).collect(),
            surfaces: painting.markers(MarkerKind::Surface).map(|marker| surface(marker, painting)).collect(),
            things: named.filter(|marker| STAGE.contains(marker.at())).map(|marker| thing(marker, walk)).collect(),
            seated: kind.seated,
        }
    }

    /// The thing that some English or Spanish words name, if this set has one.
    pub fn thing(&self, words: &str) -> Option<&Thing> {
        let name = thing_name(words)?;
        self.things.iter().find(|thing| thing.name == name)
    }
}

/// The name that sets give to a thing, seat or surface: "the lamp post" and "la farola" are both `lamp`.
pub fn thing_name(words: &str) -> Option<&'static str> {
    Words::of(words).first_of(&VOCABULARY.things).map(String::as_str)
}

fn seat(marker: &Marker) -> Seat {
    let [across, _, _, up, ..] = marker.transform.as_coeffs();
    let facing = if across < 0.0 { Facing::Left } else { Facing::Right };
    Seat { name: marker.name.clone(), at: marker.at(), height: SEAT_HEIGHT * up, facing }
}

fn bed(marker: &Marker) -> Bed {
    let Seat { name, at, height, facing } = seat(marker);
    Bed { name, at, height, facing }
}

fn door(marker: &Marker) -> Exit {
    let opening = marker.area();
    Exit { at: Point::new(opening.center().x, opening.y1), doorway: marker.fill.map(|leaf| Doorway { opening, leaf }) }
}

fn surface(marker: &Marker, painting: &Painting) -> Surface {
    let piece = painting.markers(MarkerKind::Piece).enumerate().find(|(index, _)| marker.layer == Layer::Piece(*index));
    let floor = piece.map_or(0.0, |(_, piece)| piece.at().y);
    Surface {
        name: marker.name.clone(),
        at: marker.at(),
        width: marker.size.x * marker.transform.as_coeffs()[0].abs(),
        floor,
    }
}

fn thing(marker: &Marker, walk: (f64, f64)) -> Thing {
    let at = marker.at();
    let x = at.x + ARMS_LENGTH.copysign(STAGE.center().x - at.x);
    Thing { name: marker.name.clone(), at, stand: Point::new(x.clamp(walk.0, walk.1), FLOOR) }
}
