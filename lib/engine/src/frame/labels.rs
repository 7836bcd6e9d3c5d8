//! Words on screen: captions, the title card and the credits.

use rw_ink::kurbo::{Affine, ParamCurve, Point, QuadBez, Rect, Shape, Size, Vec2};
use rw_ink::{Colour, Drawing, Text, curve};
use rw_sets::STAGE;

use super::plan::{Label, LabelKind};

const HONEY: Colour = Colour::hex(0xefc070);
const COCOA: Colour = Colour::hex(0x6b4450);
const CORAL: Colour = Colour::hex(0xd65f4e);
const PLUM_INK: Colour = Colour::hex(0x4a2a45);
const TITLE_PLATE: Rect = Rect::new(300.0, 270.0, 1620.0, 810.0);
/// Where the cast stand for the credits.
pub(crate) const CREDITS_FLOOR: f64 = 930.0;

pub(super) fn draw(label: &Label) -> Drawing {
    let mut drawing = Drawing::new();
    let fitted = |size, width, height| Text::fitted(&label.text, size, Size::new(width, height));
    match label.kind {
        LabelKind::Caption => {
            let text = fitted(46.0, 1480.0, 180.0);
            let centre = Point::new(960.0, 70.0 + text.size.height / 2.0);
            let plate =
                Rect::from_center_size(centre, text.size + Size::new(88.0, 44.0)).to_rounded_rect(26.0).to_path(0.1);
            drawing.stroke(plate.clone(), Colour::PLUM.opacity(0.85), 8.0);
            drawing.fill(plate, Colour::CREAM);
            write(&mut drawing, &text, centre, Colour::PLUM, 0.0);
        }
        LabelKind::Super => {
            let text = fitted(76.0, 1560.0, 300.0);
            write(&mut drawing, &text, Point::new(960.0, 980.0 - text.size.height / 2.0), Colour::CREAM, 16.0);
        }
        LabelKind::Title => {
            drawing.fill(STAGE, Colour::PLUM.opacity(0.16));
            let plate = |inset: f64| TITLE_PLATE.inflate(-inset, -inset).to_rounded_rect(64.0 - inset).to_path(0.1);
            drawing
                .group(Affine::translate((0.0, 16.0)), |drawing| drawing.fill(plate(0.0), Colour::PLUM.opacity(0.3)));
            drawing.fill(plate(0.0), Colour::CREAM);
            drawing.stroke(plate(0.0), COCOA, 8.0);
            drawing.stroke(plate(24.0), HONEY, 7.0);
            write(&mut drawing, &fitted(140.0, 1180.0, 290.0), TITLE_PLATE.center(), PLUM_INK, 0.0);
        }
        LabelKind::Series => {
            write(&mut drawing, &fitted(50.0, 1150.0, 70.0), Point::new(960.0, TITLE_PLATE.y0 + 84.0), CORAL, 0.0)
        }
        LabelKind::Byline => {
            write(&mut drawing, &fitted(42.0, 1150.0, 70.0), Point::new(960.0, TITLE_PLATE.y1 - 82.0), CORAL, 0.0)
        }
        LabelKind::Heading => {
            write(&mut drawing, &fitted(112.0, 900.0, 150.0), Point::new(960.0, 120.0), PLUM_INK, 0.0)
        }
        LabelKind::Footer => {
            write(&mut drawing, &fitted(28.0, 1700.0, 40.0), Point::new(960.0, 1054.0), COCOA.opacity(0.8), 0.0)
        }
        LabelKind::Name { x, width } => {
            write(&mut drawing, &fitted(38.0, width, 66.0), Point::new(x, CREDITS_FLOOR + 46.0), COCOA, 0.0)
        }
        LabelKind::Performer { x, width } => {
            write(&mut drawing, &fitted(28.0, width, 38.0), Point::new(x, CREDITS_FLOOR + 86.0), PLUM_INK, 0.0)
        }
    }
    drawing
}

fn write(drawing: &mut Drawing, text: &Text, centre: Point, colour: Colour, outline: f64) {
    drawing.group(Affine::translate((centre.x, centre.y - text.size.height / 2.0)), |drawing| {
        if outline > 0.0 {
            drawing.stroke(&text.path, Colour::PLUM, outline);
        }
        drawing.fill(&text.path, colour);
    });
}

/// What the cast stand in front of.
pub(super) fn credits_card() -> Drawing {
    let mut card = Drawing::new();
    card.fill(STAGE, Colour::hex(0xfbeedb));
    let sun = Point::new(960.0, 900.0);
    for ray in 0..12 {
        let edge =
            |along: f64| sun + Vec2::from_angle((187.5 + 15.0 * (f64::from(ray) + along) - 4.0).to_radians()) * 1500.0;
        card.fill(curve::polygon(&[sun, edge(0.0), edge(0.5)]), Colour::hex(0xf8e2bf));
    }
    card.fill(Rect::new(0.0, CREDITS_FLOOR - 60.0, 1920.0, 1080.0), Colour::hex(0xefcfa6));
    for (from, to) in
        [(Point::new(-20.0, 190.0), Point::new(520.0, -10.0)), (Point::new(1400.0, -10.0), Point::new(1940.0, 190.0))]
    {
        bunting(&mut card, from, to);
    }
    card
}

fn bunting(card: &mut Drawing, from: Point, to: Point) {
    let string = QuadBez::new(from, from.midpoint(to) + Vec2::new(0.0, 90.0), to);
    let colours = [CORAL, HONEY, Colour::hex(0x6fb0a0), Colour::hex(0xe79a9a)];
    for (flag, colour) in (0..8).zip(colours.into_iter().cycle()) {
        let [left, right] = [0.08, 0.92].map(|along| string.eval((f64::from(flag) + along) / 8.0));
        card.fill(curve::polygon(&[left, right, left.midpoint(right) + (right - left).turn_90() * 1.1]), colour);
    }
    card.stroke(string.to_path(0.1), COCOA, 3.0);
}
