//! The few things that the director adds to a set: doors standing open, and stools.

use rw_cast::{Bedclothes, Figure};
use rw_ink::kurbo::{Affine, BezPath, ParamCurve, Point, Rect, Shape};
use rw_ink::{Colour, Drawing, Item, Paint, curve};
use rw_sets::{ACTOR_SCALE, Style};

use super::acting::{FULL_SIZE_FROM_Y, ease, scale_at};
use super::plan::OpenDoor;

pub(crate) const DOOR_SWING_SECONDS: f64 = 0.35;
/// In figure units.
pub(crate) const STOOL_HEIGHT: f64 = 176.0;
/// A wall in lamplight, and its floor.
const BEYOND_THE_DOOR: [(f32, u32); 4] = [(0.0, 0x9a7268), (0.86, 0xe0b88c), (0.865, 0xa87a5c), (1.0, 0xc4966c)];

/// Each open door painted over its closed self in `set`: the lit space beyond, and the leaf swung away from us.
pub(super) fn open_doors(doors: &[OpenDoor], set: &Drawing, style: Style, t: f64) -> Drawing {
    let mut drawing = Drawing::new();
    for OpenDoor { opening, during } in doors {
        let open = ease((t - during.start).min(during.end - t) / DOOR_SWING_SECONDS);
        if open == 0.0 {
            continue;
        }
        let beyond = BEYOND_THE_DOOR.map(|(offset, colour)| (offset, style.colour(Colour::hex(colour))));
        drawing.fill(*opening, Paint::linear((0.0, opening.y0), (0.0, opening.y1), &beyond));
        let is_part = |item: &&Item| {
            matches!(item, Item::PushClip { .. }) || item.bounds().is_none_or(|bounds| bounds.overlaps(*opening))
        };
        let hinge = Affine::translate((opening.x0, 0.0));
        drawing.group(hinge * Affine::scale_non_uniform(1.0 - 0.82 * open, 1.0) * hinge.inverse(), |leaf| {
            leaf.clip(*opening, |leaf| leaf.items.extend(set.items.iter().filter(is_part).cloned()));
            leaf.fill(*opening, Colour::PLUM.opacity(0.3 * open));
        });
    }
    drawing
}

/// The scale of someone at `feet`. Those too tall for a door seem further off as they near it, until they fit.
pub(super) fn under_the_lintel(feet: Point, figure: &Figure, doors: &[OpenDoor]) -> f64 {
    let scale = scale_at(feet);
    let Some(OpenDoor { opening, .. }) = doors.first() else { return scale };
    let fits = ((opening.height() - 10.0) / figure.measures().height).min(scale);
    let nearness = ((FULL_SIZE_FROM_Y - feet.y) / (FULL_SIZE_FROM_Y - opening.y1).max(1.0)).clamp(0.0, 1.0);
    scale + (fits - scale) * nearness
}

/// Someone on a threshold is seen only through the doorway.
pub(super) fn behind_the_wall(actor: Drawing, feet: Point, doors: &[OpenDoor]) -> Drawing {
    let Some(door) = doors.iter().find(|door| feet.y <= door.opening.y1 + 0.5) else {
        return actor;
    };
    let mut seen = Drawing::new();
    seen.clip(Rect { y1: door.opening.y1 + 30.0, ..door.opening }, |seen| seen.append(&actor));
    seen
}

/// `cloth`, which is on the stage, cut to the shape of a sleeper whom `place` puts there, with the sheet turned down over it.
pub(super) fn blanket(Bedclothes { shape, hem }: Bedclothes, cloth: &Drawing, sheet: Colour, place: Affine) -> Drawing {
    let mut blanket = Drawing::new();
    let Some(bed) = cloth.bounds() else { return blanket };
    let outline = rw_ink::Path::from(place * &shape);
    blanket.clip(&outline, |blanket| {
        blanket.append(cloth);
        blanket.clip(bed, |blanket| {
            blanket.fill(place * Rect::new(hem - 20.0, -800.0, hem + 56.0, 0.0).to_path(0.1), sheet);
            // A shadow under the ridge rounds it, and tells it from the quilt that lies flat.
            let ridge = shape.segments().take_while(|segment| segment.end().x > segment.start().x);
            blanket.stroke(place * BezPath::from_path_segments(ridge), Colour::PLUM.opacity(0.22), 7.0);
        });
    });
    blanket
}

pub(super) fn stool(at: Point) -> Drawing {
    let wood = Colour::hex(0xa8664a);
    let mut legs = BezPath::new();
    for (from, to) in
        [((-52.0, -160.0), (-74.0, -6.0)), ((52.0, -160.0), (74.0, -6.0)), ((-62.0, -72.0), (62.0, -72.0))]
    {
        legs.move_to(from);
        legs.line_to(to);
    }
    let mut stool = Drawing::new();
    stool.fill(curve::oval((0.0, 0.0), 112.0, 16.0), Colour::hex(0x4a2040).opacity(0.2));
    stool.stroke(legs, wood, 15.0);
    stool.fill(
        Rect::new(-86.0, -STOOL_HEIGHT - 6.0, 86.0, 22.0 - STOOL_HEIGHT).to_rounded_rect(13.0).to_path(0.1),
        wood.light(0.2),
    );
    stool.transformed(Affine::translate(at.to_vec2()) * Affine::scale(ACTOR_SCALE))
}

/// Whether a piece of furniture is a seat for one that stands at `seat`.
pub(super) fn is_chair_at(seat: Point, piece: &Drawing, floor: f64) -> bool {
    let under_it = |bounds: Rect| bounds.width() < 340.0 && (bounds.center().x - seat.x).abs() < 50.0;
    (floor - seat.y).abs() < 12.0 && piece.bounds().is_some_and(under_it)
}
