//! The head, in its own coordinates: about 200 by 220 around the origin.

use kurbo::{Affine, BezPath, Point, Rect, Vec2};
use rw_ink::{Colour, Drawing, Item, curve};

use super::{Artist, mouth};
use crate::{
    Facing,
    art::{Kind, Mark, warp},
    blend::{arch, ease},
    rig::Rig,
};

/// Midway between the eyes.
pub(crate) const EYES: Point = Point::new(28.5, 8.0);
/// The chin that beards are drawn for.
const CHIN: f64 = 114.0;
const EAR: [(f64, f64); 6] =
    [(-68.0, 14.0), (-86.0, 2.0), (-104.0, 14.0), (-100.0, 42.0), (-82.0, 56.0), (-68.0, 48.0)];

/// Turns and nods the head as if it were a ball: the middle of the face moves most, and the outline hardly at all.
pub(crate) fn swivel(point: Point, rig: Rig) -> Point {
    let bulge = |along: f64, radius: f64| (1.0 - (along / radius).powi(2)).max(0.0);
    let across = (rig.head_turn().abs() - 1.0) * 30.0 * bulge(point.x, 116.0);
    point + Vec2::new(across, rig.pose.head_pitch * 13.0 * bulge(point.y, 130.0) * bulge(point.x - 15.0, 130.0))
}

/// Moves every point of what `inside` draws.
fn warped(drawing: &mut Drawing, moved: impl Fn(Point) -> Point, inside: impl FnOnce(&mut Drawing)) {
    let start = drawing.items.len();
    inside(drawing);
    for item in &mut drawing.items[start..] {
        if let Item::Fill { path, transform, .. }
        | Item::Stroke { path, transform, .. }
        | Item::PushClip { path, transform } = item
        {
            let undo = transform.inverse();
            *path = warp(path, |point| undo * moved(*transform * point));
        }
    }
}

impl Artist<'_> {
    pub(super) fn behind_head(self, drawing: &mut Drawing) {
        let (rig, artist) = (self.rig, self.for_head());
        drawing.group(rig.head(), |drawing| {
            // Long hair hangs down however the head tilts, and trails when it moves.
            let swing = ((rig.head_angle() - rig.pose.topple) * 0.35 - rig.pose.trail) * rig.head_turn().signum();
            let hang = self.figure.hair.hangs_from.map_or(Affine::IDENTITY, |y| {
                Affine::translate((0.0, y))
                    * Affine::skew(swing.clamp(-20.0, 20.0).to_radians(), 0.0)
                    * Affine::translate((0.0, -y))
            });
            artist.hat(drawing, |hat| &hat.back);
            drawing.group(hang, |drawing| artist.painter.paint(drawing, &self.figure.hair.back));
        });
    }

    pub(super) fn head(self, drawing: &mut Drawing) {
        let (rig, artist) = (self.rig, self.for_head());
        drawing.group(rig.head(), |drawing| {
            artist.far_ear(drawing);
            // A head that is not swivelled keeps the art's own paths, which every frame then shares.
            if rig.head_turn().abs() == 1.0 && rig.pose.head_pitch == 0.0 {
                artist.face(drawing);
            } else {
                warped(drawing, |point| swivel(point, rig), |drawing| artist.face(drawing));
            }
        });
    }

    pub fn head_box(self) -> Rect {
        let mut drawing = Drawing::new();
        self.hat(&mut drawing, |hat| &hat.back);
        self.painter.paint(&mut drawing, &self.figure.hair.back);
        self.face(&mut drawing);
        let skull = self.figure.head.outline.plain().bounds();
        Rect { y1: skull.y1, ..drawing.bounds().unwrap_or(skull) }
    }

    fn for_head(self) -> Self {
        Self { painter: self.painter.at_scale(self.rig.build.head), ..self }
    }

    fn face(self, drawing: &mut Drawing) {
        let (figure, painter) = (self.figure, self.painter);
        painter.paint(drawing, &figure.head.behind);
        self.skin(drawing);
        if let Some(hair) = figure.facial_hair {
            self.on_jaw(drawing, &hair.beard);
        }
        self.eyes(drawing);
        drawing.group(Affine::translate(figure.mouth_centre().to_vec2()), |drawing| self.mouth(drawing));
        if let Some(hair) = figure.facial_hair {
            let lift = figure.mouth_centre().y - 78.0 - mouth::jaw_drop(self.rig.pose.face.mouth) * 0.15;
            drawing.group(Affine::translate((0.0, lift)), |drawing| painter.paint(drawing, &hair.moustache));
        }
        self.tears(drawing);
        if figure.head.kind == Kind::Person {
            self.nose(drawing);
        }
        painter.paint(drawing, &figure.head.front);
        // The arms of glasses go over an ear, and under hair that covers it.
        let glasses = figure.glasses.map_or(&[][..], Vec::as_slice);
        let [under_hair, over_hair] = if figure.hair.hides_ears { [glasses, &[]] } else { [&[], glasses] };
        painter.paint(drawing, under_hair);
        painter.paint(drawing, &figure.hair.front);
        self.ear(drawing);
        self.brows(drawing);
        painter.paint(drawing, over_hair);
        self.hat(drawing, |hat| &hat.front);
    }

    fn hat(self, drawing: &mut Drawing, layer: fn(&crate::art::Hat) -> &[Mark]) {
        if let Some(hat) = self.figure.hat {
            drawing.group(Affine::translate((0.0, -self.figure.hair.depth)), |drawing| {
                self.painter.paint(drawing, layer(hat))
            });
        }
    }

    fn blush(self) -> Colour {
        let skin = self.painter.look.skin;
        // Red multiplied into green or blue is mud.
        if skin.r < skin.g.max(skin.b) {
            Colour::hex(0xff8a94)
        } else {
            skin.multiply(Colour::hex(0xff9c9c)).mix(Colour::hex(0xf0605a), 0.25)
        }
    }

    fn skin(self, drawing: &mut Drawing) {
        let (figure, look) = (self.figure, self.painter.look);
        let (drop, resting) = (mouth::jaw_drop(self.rig.pose.face.mouth), figure.head.outline.plain());
        let rigid = drop == 0.0 || figure.head.kind == Kind::Robot;
        let outline =
            if rigid { resting } else { warp(&resting, |p| p + Vec2::new(0.0, drop * (p.y - 50.0).max(0.0) / 60.0)) };
        let dark = if figure.head.kind == Kind::Person { look.skin.skin_shade() } else { look.skin.shade(1.0) };
        self.painter.pen.under(drawing, &outline, look.skin);
        drawing.shaded_fill(outline, look.skin, dark, Vec2::new(11.0, -7.0), |drawing| {
            self.painter.paint(drawing, &figure.head.inside);
            if let Some(fringe) = figure.hair.front.first() {
                drawing.group(Affine::translate((-2.0, 9.0)), |drawing| drawing.fill(fringe.shape.plain(), dark));
            }
            if figure.head.kind != Kind::Robot {
                drawing.fill(curve::oval((-28.0, 49.0), 21.0, 13.0), self.blush().opacity(0.26));
                drawing.fill(curve::oval((87.0, 47.0), 14.0, 12.0), self.blush().opacity(0.26));
            }
            if figure.head.kind == Kind::Person {
                drawing.group(Affine::translate((-3.0, 4.0)), |drawing| drawing.fill(curve::closed(figure.nose), dark));
            }
            if look.freckles {
                let spots = [(-34.0, 44.0), (-22.0, 50.0), (-14.0, 42.0), (-36.0, 55.0), (76.0, 44.0), (85.0, 50.0)];
                drawing.fill(
                    spots.into_iter().flat_map(|spot| curve::oval(spot, 2.1, 2.1)).collect::<BezPath>(),
                    look.skin.outline().opacity(0.45),
                );
            }
            if look.wrinkles {
                let lines = [
                    [(-26.0, 38.0), (-12.0, 42.0), (2.0, 39.0)],
                    [(8.0, 52.0), (-6.0, 60.0), (-14.0, 76.0)],
                    [(-36.0, 14.0), (-42.0, 16.0), (-48.0, 20.0)],
                    [(62.0, 39.0), (72.0, 40.0), (80.0, 36.0)],
                ];
                drawing.fill(
                    lines.iter().flat_map(|line| curve::brush(line, 2.8)).collect::<BezPath>(),
                    look.skin.outline().opacity(0.4),
                );
            }
            if let Some(hair) = figure.facial_hair {
                self.painter.paint(drawing, &hair.shadow);
            }
        });
    }

    /// Stretches marks to this head's jaw, and drops them as it opens.
    fn on_jaw(self, drawing: &mut Drawing, marks: &[Mark]) {
        let jaw = self.figure.head.outline.plain().bounds();
        let (longer, wider) = (jaw.y1 - CHIN + mouth::jaw_drop(self.rig.pose.face.mouth), jaw.x1 / 100.0 - 1.0);
        let fit = |p: Point| {
            p + Vec2::new(p.x * wider * ease(0.0, 55.0, p.y), longer * ((p.y - 50.0) / (CHIN - 50.0)).clamp(0.0, 1.0))
        };
        warped(drawing, fit, |drawing| self.painter.paint(drawing, marks));
    }

    fn nose(self, drawing: &mut Drawing) {
        let (nose, skin) = (self.figure.nose, self.painter.look.skin);
        drawing.fill(curve::closed(&[nose, &[(26.0, 36.0)]].concat()), skin.mix(self.blush(), 0.2));
        drawing.fill(curve::taper(nose, [1.0, self.painter.pen.width * 1.5, 1.6]), skin.outline());
    }

    fn ear(self, drawing: &mut Drawing) {
        let look = self.painter.look;
        if self.figure.head.kind != Kind::Person || self.figure.hair.hides_ears {
            return;
        }
        self.painter.pen.under(drawing, curve::open(&EAR[..5]), look.skin);
        drawing.fill(curve::closed(&EAR), look.skin);
        drawing.fill(
            curve::brush(&[(-95.0, 20.0), (-85.0, 17.0), (-80.0, 28.0), (-85.0, 39.0)], 4.5),
            look.skin.skin_shade().skin_shade(),
        );
        if let Some(colour) = look.earrings {
            drawing.stroke(curve::oval((-86.0, 66.0), 11.0, 13.0), colour, 5.0);
        }
    }

    /// It comes out from behind the head as the face turns to the camera.
    fn far_ear(self, drawing: &mut Drawing) {
        let turn = self.rig.head_turn().abs();
        if turn < 0.6 {
            drawing.group(Affine::translate((10.0 - turn * 40.0, 0.0)) * Affine::FLIP_X, |drawing| self.ear(drawing));
        }
    }

    /// Letters that drift up from a sleeper, reading the right way round whichever way they face.
    pub(super) fn snores(self, drawing: &mut Drawing, facing: Facing) {
        let pose = self.rig.pose;
        if pose.asleep <= 0.0 {
            return;
        }
        let letter = curve::open(&[(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(curve::corner));
        for index in 0..3 {
            let age = (pose.clock / 2.7 + f64::from(index) / 3.0).rem_euclid(1.0);
            let size = pose.asleep * arch(age).sqrt() * (11.0 + 13.0 * age);
            let centre = self.rig.head() * Point::ZERO + Vec2::new(135.0 + 70.0 * age, -20.0 - 150.0 * age);
            let shape =
                Affine::translate(centre.to_vec2()) * Affine::scale_non_uniform(size * facing.sign(), size) * &letter;
            drawing.stroke(
                shape.clone(),
                Colour::PLUM,
                size * 0.5 + self.painter.pen.width * 2.0 * (size / 8.0).min(1.0),
            );
            drawing.stroke(shape, Colour::CREAM, size * 0.5);
        }
    }
}
