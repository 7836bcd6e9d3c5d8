//! What a face is doing: brows, lids, gaze and mouth.

use kurbo::Vec2;
use serde::{Deserialize, Serialize};

use crate::blend::{Blend, blend_fields};

/// The nine lip-sync shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mouth {
    /// Closed: m, b, p.
    A,
    /// Teeth: ee and most consonants.
    B,
    /// Open: eh, uh.
    C,
    /// Wide: ah.
    D,
    /// Rounded: aw, er.
    E,
    /// Puckered: oo, w.
    F,
    /// Teeth on lip: f, v.
    G,
    /// Tongue up: a long l.
    H,
    /// At rest.
    #[default]
    X,
}

impl Mouth {
    pub const ALL: [Self; 9] = [Self::X, Self::A, Self::B, Self::C, Self::D, Self::E, Self::F, Self::G, Self::H];
}

impl Blend for Mouth {
    fn blend(&self, other: &Self, weight: f64) -> Self {
        if weight < 0.5 { *self } else { *other }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    /// How far the near and the far brow are raised.
    pub brows: [f64; 2],
    /// How far each brow's inner end is raised: worry above 0, anger below.
    pub knit: [f64; 2],
    /// From 0, wide open, to 1, shut.
    pub lid: f64,
    /// How far the lower lids are pushed up.
    pub cheek: f64,
    /// The upper lids' angle: angry above 0, sad below.
    pub slant: f64,
    pub pupil: f64,
    /// From -1, a frown, to 1.
    pub smile: f64,
    /// Drops the far corner of the mouth and lifts the near one.
    pub smirk: f64,
    pub mouth: Mouth,
    /// From -1 to 1 each way: ahead, and down.
    pub gaze: Vec2,
    /// Added to the head's angle; down is above 0.
    pub tilt: f64,
    pub tears: f64,
    /// What the mood does to the back: slumped above 0, drawn up below.
    pub slump: f64,
}

blend_fields!(Face: brows, knit, slant, gaze, tilt, slump; lid, cheek, pupil, smile, smirk, mouth, tears);

impl Default for Face {
    fn default() -> Self {
        Self {
            brows: [0.0; 2],
            knit: [0.0; 2],
            lid: 0.12,
            cheek: 0.04,
            slant: 0.0,
            pupil: 1.0,
            smile: 0.32,
            smirk: 0.0,
            mouth: Mouth::X,
            gaze: Vec2::new(0.35, 0.0),
            tilt: 0.0,
            tears: 0.0,
            slump: 0.0,
        }
    }
}

impl Face {
    /// The same feeling with the lips closed, for holding while someone else speaks.
    #[must_use]
    pub fn resting(self) -> Self {
        Self { mouth: Mouth::X, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expression {
    #[default]
    Neutral,
    Happy,
    Laugh,
    Sad,
    Angry,
    Surprised,
    Worried,
    Sceptical,
    Smug,
    Tired,
}

impl Expression {
    pub const ALL: [Self; 10] = [
        Self::Neutral,
        Self::Happy,
        Self::Laugh,
        Self::Sad,
        Self::Angry,
        Self::Surprised,
        Self::Worried,
        Self::Sceptical,
        Self::Smug,
        Self::Tired,
    ];

    pub fn face(self) -> Face {
        // Brows, knit; lid, cheek, slant, pupil; smile, smirk, mouth; gaze; tilt, slump.
        let (brows, knit, [lid, cheek, slant, pupil], (smile, smirk, mouth), gaze, [tilt, slump]) = match self {
            Self::Neutral => return Face::default(),
            Self::Happy => {
                ([6.0, 8.0], [3.0, 3.0], [0.04, 0.18, 0.0, 1.0], (1.0, 0.0, Mouth::C), (0.35, 0.0), [-3.0, -0.3])
            }
            Self::Laugh => {
                ([11.0, 11.0], [6.0, 6.0], [0.7, 0.3, 0.0, 1.0], (1.0, 0.0, Mouth::D), (0.35, 0.0), [-9.0, -0.6])
            }
            Self::Sad => {
                ([-1.0, -1.0], [16.0, 16.0], [0.3, 0.08, -1.0, 1.1], (-0.85, 0.0, Mouth::X), (0.1, 0.5), [5.0, 0.8])
            }
            Self::Angry => {
                ([-7.0, -7.0], [-16.0, -16.0], [0.27, 0.14, 1.2, 0.85], (-0.9, 0.0, Mouth::B), (0.4, -0.1), [3.0, 0.5])
            }
            Self::Surprised => {
                ([17.0, 17.0], [4.0, 4.0], [0.0, 0.0, 0.0, 0.68], (-0.2, 0.0, Mouth::E), (0.15, 0.0), [-4.0, -0.8])
            }
            Self::Worried => {
                ([7.0, 9.0], [15.0, 15.0], [0.04, 0.14, -0.6, 0.8], (-0.6, 0.4, Mouth::B), (0.35, 0.0), [-2.0, 0.2])
            }
            Self::Sceptical => {
                ([-7.0, 15.0], [-6.0, -2.0], [0.38, 0.1, 0.0, 1.0], (-0.3, 0.9, Mouth::X), (0.7, 0.1), [-4.0, -0.3])
            }
            Self::Smug => {
                ([10.0, 1.0], [-5.0, -6.0], [0.42, 0.14, 0.15, 1.0], (0.8, 1.0, Mouth::X), (0.6, 0.2), [-6.0, -0.7])
            }
            Self::Tired => {
                ([0.0, 2.0], [7.0, 7.0], [0.54, 0.06, -0.45, 1.0], (-0.3, -0.3, Mouth::X), (0.25, 0.35), [4.0, 1.0])
            }
        };
        Face { brows, knit, lid, cheek, slant, pupil, smile, smirk, mouth, gaze: gaze.into(), tilt, tears: 0.0, slump }
    }
}
