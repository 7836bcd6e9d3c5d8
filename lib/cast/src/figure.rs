//! A look with its parts found and fitted, ready to be posed, measured and drawn.

use kurbo::{Affine, Point, Rect};
use rw_ink::{Colour, Drawing, Pen, curve};
use serde::{Deserialize, Serialize};

use crate::{
    Gait, Look, LookError, Pose, Stance,
    art::{Build, Eyes, FacialHair, Fit, Hair, Hat, Head, Mark, Neckwear, Outfit, Painter, catalogue},
    draw::{self, Artist},
    pose::Side,
    rig::Rig,
};

#[derive(Clone, Debug)]
pub struct Figure {
    pub(crate) look: Look,
    pub(crate) build: Build,
    pub(crate) head: &'static Head,
    pub(crate) eyes: &'static Eyes,
    pub(crate) nose: &'static [(f64, f64)],
    /// As it lies under the hat.
    pub(crate) hair: Hair,
    pub(crate) facial_hair: Option<&'static FacialHair>,
    pub(crate) glasses: Option<&'static Vec<Mark>>,
    pub(crate) hat: Option<&'static Hat>,
    pub(crate) outfit: &'static Outfit,
    pub(crate) neckwear: Option<&'static Neckwear>,
    pub(crate) shoes: &'static [Mark],
    /// Around the head, hair and hat, down to the chin, in the head's own coordinates.
    head_box: Rect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    Left,
    #[default]
    Right,
}

impl Facing {
    pub fn sign(self) -> f64 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    /// The scale at which the drawing will be shown in a 1080-line frame. It sets only the weight of the line.
    pub scale: f64,
    pub facing: Facing,
    /// A prop for the far hand: upright, with its grip at the origin.
    pub held: Option<&'a Drawing>,
}

impl View<'_> {
    /// Facing right with empty hands.
    pub fn at_scale(scale: f64) -> Self {
        Self { scale, facing: Facing::Right, held: None }
    }
}

/// What staging needs to know of a figure that stands at ease.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    /// To the top of the hair or hat.
    pub height: f64,
    pub half_width: f64,
    pub shoulder_height: f64,
    /// How far ahead of the origin the grip reaches in comfort.
    pub reach: f64,
    /// How far behind the origin the hips come to rest on a seat.
    pub seat_offset: f64,
    /// In units a second.
    pub walk_speed: f64,
    pub run_speed: f64,
}

/// Where things are in one pose, facing right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landmarks {
    pub eyes: Point,
    pub mouth: Point,
    /// Around the head with its hair and hat.
    pub head: Rect,
    /// Where the far hand holds a prop.
    pub grip: Point,
    pub near_hand: Point,
    pub hips: Point,
    /// The heel and toe of the near foot, then of the far one.
    pub soles: [[Point; 2]; 2],
}

impl Figure {
    pub fn new(look: &Look) -> Result<Self, LookError> {
        look.check_numbers()?;
        let art = catalogue();
        let (build, outfit, hat) =
            (art.builds.get(&look.build)?, art.outfits.get(&look.outfit)?, art.hats.optional(&look.hat)?);
        let mut figure = Self {
            look: look.clone(),
            build: Build { leg: build.leg * look.height, torso: build.torso * look.height, ..*build },
            head: art.heads.get(&look.head)?,
            eyes: art.eyes.get(&look.eyes)?,
            nose: art.noses.get(&look.nose)?,
            hair: hair_under(hat, art.hair.get(&look.hair)?),
            facial_hair: art.facial_hair.optional(&look.facial_hair)?,
            glasses: art.glasses.optional(&look.glasses)?,
            hat,
            outfit,
            neckwear: art.neckwear.optional(&look.neckwear)?,
            shoes: art.shoes.get(&outfit.shoes)?,
            head_box: Rect::ZERO,
        };
        figure.head_box = figure.artist(&figure.stance(Stance::Relaxed), 1.0).head_box();
        Ok(figure)
    }

    pub fn measures(&self) -> Measures {
        let pose = self.stance(Stance::Relaxed);
        let (rig, marks) = (self.rig(&pose), self.landmarks(&pose));
        let arms =
            Side::BOTH.map(|side| rig.arm(side)).map(|arm| arm.joint.x.abs().max(arm.end.x.abs()) + self.build.arm);
        Measures {
            height: -marks.head.y0,
            half_width: arms.into_iter().chain([-marks.head.x0, marks.head.x1]).fold(0.0, f64::max),
            shoulder_height: -rig.shoulder(Side::Far).y,
            reach: rig.shoulder(Side::Far).x + self.build.arm_length() * 0.8 + self.build.grip_length(),
            seat_offset: self.seat_offset(),
            walk_speed: self.speed(Gait::Walk),
            run_speed: self.speed(Gait::Run),
        }
    }

    pub fn landmarks(&self, pose: &Pose) -> Landmarks {
        let rig = self.rig(pose);
        let (mirror, head) = (mirror(pose, Facing::Right), mirror(pose, Facing::Right) * rig.head());
        let on_face = |point: Point| head * draw::swivel(point, rig);
        Landmarks {
            eyes: on_face(draw::EYES),
            mouth: on_face(self.mouth_centre()),
            head: head
                .with_translation(Point::ZERO.to_vec2())
                .transform_rect_bbox(self.head_box)
                .scale_from_origin(0.97)
                + head.translation(),
            grip: mirror * rig.grip(Side::Far),
            near_hand: mirror * rig.grip(Side::Near),
            hips: mirror * pose.hips,
            soles: Side::BOTH.map(|side| rig.soles(side).map(|point| mirror * point)),
        }
    }

    /// The figure in figure units, standing on the origin.
    pub fn draw(&self, pose: &Pose, view: &View) -> Drawing {
        let [mut body, near_arm] = self.draw_layers(pose, view);
        body.items.extend(near_arm.items);
        body
    }

    /// The body, then the near arm, so that someone being hugged can be drawn between them.
    pub fn draw_layers(&self, pose: &Pose, view: &View) -> [Drawing; 2] {
        let (artist, mirror) = (self.artist(pose, view.scale), mirror(pose, view.facing));
        [artist.body(view), artist.near_arm()].map(|layer| layer.transformed(mirror))
    }

    /// The patch of shade that grounds the figure.
    pub fn shadow(&self, pose: &Pose, facing: Facing) -> Drawing {
        let (rig, [near, far]) = (self.rig(pose), pose.feet);
        let spots = [
            near.x - 20.0,
            far.x - 20.0,
            near.x + 50.0,
            far.x + 50.0,
            pose.hips.x - self.build.hip * 0.7,
            rig.skull().x,
        ];
        let (left, right) =
            spots.into_iter().fold((f64::MAX, f64::MIN), |(left, right), x| (left.min(x), right.max(x)));
        let size = 1.0 / (1.0 + near.lift.min(far.lift) * (1.0 - pose.seated) / 400.0);
        let patch = curve::oval(((left + right) / 2.0, -3.0), ((right - left) / 2.0 + 42.0) * size, 17.0 * size);
        let mut drawing = Drawing::new();
        drawing.fill(patch, Colour::hex(0x5a2a4a).opacity(0.2));
        drawing.transformed(mirror(pose, facing))
    }

    pub(crate) fn rig<'a>(&'a self, pose: &'a Pose) -> Rig<'a> {
        Rig::new(&self.build, pose)
    }

    fn artist<'a>(&'a self, pose: &'a Pose, scale: f64) -> Artist<'a> {
        Artist { figure: self, rig: self.rig(pose), painter: Painter { look: &self.look, pen: Pen::for_scale(scale) } }
    }

    /// The middle of the upper lip, in the head's own coordinates. A long chin or a moustache lowers it.
    pub(crate) fn mouth_centre(&self) -> Point {
        let moustache = self.facial_hair.is_some_and(|hair| !hair.moustache.is_empty());
        Point::new(
            29.0,
            72.0 + (self.head.outline.plain().bounds().y1 - 114.0) * 0.35 + if moustache { 6.0 } else { 0.0 },
        )
    }
}

fn mirror(pose: &Pose, facing: Facing) -> Affine {
    Affine::scale_non_uniform(facing.sign() * pose.body_turn.signum(), 1.0)
}

/// A pulled-on hat presses whatever is above its brim to the skull, and the rest of the hair spills out below.
fn hair_under(hat: Option<&Hat>, hair: &Hair) -> Hair {
    let pressed = |point: Point| {
        let (reach, allowed) = (
            (point.x / 104.0).hypot(point.y / 112.0),
            curve::ramp(&[(-56.0, 1.0), (-10.0, 1.22), (50.0, 2.6)], point.y),
        );
        if reach > allowed { Point::ZERO.lerp(point, allowed / reach) } else { point }
    };
    let press = |marks: &[Mark]| marks.iter().map(|mark| mark.reshaped(&pressed)).collect();
    match hat.map(|hat| hat.fit) {
        None | Some(Fit::Perched) => hair.clone(),
        Some(Fit::Pulled) => {
            let back = hair.under_hat.clone().unwrap_or_else(|| press(&hair.back));
            Hair { back, under_hat: None, front: press(&hair.front), depth: 0.0, ..*hair }
        }
        Some(Fit::Wrapped) => Hair { hides_ears: true, ..Hair::default() },
    }
}
