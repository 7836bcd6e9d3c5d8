//! Words on screen: captions, the title card and the credits.

use rw_ink::kurbo::{Affine, Point, Rect, Shape, Size};
use rw_ink::{Colour, Drawing, Paint, Text, curve};
use rw_sets::STAGE;

use super::plan::{Label, LabelKind};

const HONEY: Colour = Colour::hex(0xefc070);
const COCOA: Colour = Colour::hex(0x6b4450);
/// Where the cast stand for the credits.
pub(crate) const CREDITS_FLOOR: f64 = 930.0;

pub(super) fn draw(label: &Label) -> Drawing {
    let mut drawing = Drawing::new();
    let fitted = |size, width, height| Text::fitted(&label.text, size, Size::new(width, height));
    match label.kind {
        LabelKind::Caption => {
            let text = fitted(46.0, 1480.0, 180.0);
            let centre = Point::new(960.0, 70.0 + text.size.height / 2.0);
            let plate = Rect::from_center_size(centre, text.size + Size::new(88.0, 44.0))
                .to_rounded_rect(26.0)
                .to_path(0.1);
            drawing.stroke(plate.clone(), Colour::PLUM.opacity(0.85), 8.0);
            drawing.fill(plate, Colour::CREAM);
            write(&mut drawing, &text, centre, Colour::PLUM, 0.0);
        }
        LabelKind::Super => {
            let text = fitted(76.0, 1560.0, 300.0);
            write(
                &mut drawing,
                &text,
                Point::new(960.0, 980.0 - text.size.height / 2.0),
                Colour::CREAM,
                16.0,
            );
        }
        LabelKind::Title => {
            let stops = [(0.0, Colour::PLUM.opacity(0.66)), (1.0, Colour::PLUM.opacity(0.42))];
            drawing.fill(STAGE, Paint::radial(STAGE.center(), 1100.0, &stops));
            write(
                &mut drawing,
                &fitted(156.0, 1560.0, 400.0),
                Point::new(960.0, 530.0),
                Colour::CREAM,
                22.0,
            );
        }
        LabelKind::Series => {
            write(&mut drawing, &fitted(56.0, 1500.0, 80.0), Point::new(960.0, 270.0), HONEY, 10.0)
        }
        LabelKind::Byline => {
            write(&mut drawing, &fitted(46.0, 1500.0, 130.0), Point::new(960.0, 810.0), HONEY, 10.0)
        }
        LabelKind::Heading => {
            write(&mut drawing, &fitted(96.0, 1600.0, 120.0), Point::new(960.0, 100.0), COCOA, 0.0)
        }
        LabelKind::Footer => write(
            &mut drawing,
            &fitted(28.0, 1700.0, 40.0),
            Point::new(960.0, 1048.0),
            COCOA.opacity(0.8),
            0.0,
        ),
        LabelKind::Name { x, width } => write(
            &mut drawing,
            &fitted(38.0, width, 66.0),
            Point::new(x, CREDITS_FLOOR + 54.0),
            COCOA,
            0.0,
        ),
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
    card.fill(STAGE, Colour::hex(0xf6dfbe));
    card.fill(curve::oval((960.0, 820.0), 1180.0, 900.0), Colour::hex(0xfbeedb));
    card.fill(Rect::new(0.0, CREDITS_FLOOR - 60.0, 1920.0, 1080.0), Colour::hex(0xf2d6b2));
    card
}
