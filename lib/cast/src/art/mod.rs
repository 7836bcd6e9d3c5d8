//! The parts that characters are made of, read from the `art` folder when first needed.

mod mark;
mod shape;
mod tint;

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, de::DeserializeOwned};

pub use self::{
    mark::{Mark, Painter, warp},
    shape::{Locate, Shape, Space},
    tint::Tint,
};
use crate::LookError;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    // Lengths.
    pub leg: f64,
    pub torso: f64,
    pub neck: f64,
    // Half widths.
    pub shoulder: f64,
    pub waist: f64,
    pub hip: f64,
    pub arm: f64,
    pub thigh: f64,
    pub throat: f64,
    // Scales.
    pub head: f64,
    pub hand: f64,
    /// How far the waist sits ahead of the spine.
    pub belly: f64,
    pub stoop: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Person,
    Robot,
    Animal,
}

/// Every head has about the same cranium, so all hair and hats fit it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Head {
    #[serde(default)]
    pub kind: Kind,
    pub outline: Shape,
    #[serde(default)]
    pub behind: Vec<Mark>,
    #[serde(default)]
    pub inside: Vec<Mark>,
    /// Over the eyes and mouth, in place of a person's nose and ear.
    #[serde(default)]
    pub front: Vec<Mark>,
    /// From the base of the spine.
    #[serde(default)]
    pub tail: Vec<Mark>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Eyes {
    pub style: EyeStyle,
    /// Half the width and half the height.
    pub size: (f64, f64),
    /// The iris's radius.
    #[serde(default)]
    pub iris: f64,
    /// How much more of the eye the lids cover at rest.
    #[serde(default)]
    pub lid: f64,
    /// How far the outer corner is raised.
    #[serde(default)]
    pub tilt: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EyeStyle {
    Iris,
    Slit,
    Bead,
    Lamp,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Hair {
    /// Behind the whole body.
    pub back: Vec<Mark>,
    /// In place of `back` under a pulled-on hat, for hair that has to be worn lower.
    pub under_hat: Option<Vec<Mark>>,
    /// The height below which the back hair hangs and swings.
    pub hangs_from: Option<f64>,
    /// The first mark casts a shadow on the forehead.
    pub front: Vec<Mark>,
    pub hides_ears: bool,
    /// How far above the scalp a perched hat sits.
    pub depth: f64,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hat {
    pub fit: Fit,
    pub back: Vec<Mark>,
    pub front: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fit {
    /// Presses the hair to the skull above the brows.
    #[default]
    Pulled,
    /// Sits on top of the hair.
    Perched,
    /// Hides the hair and ears.
    Wrapped,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FacialHair {
    /// Within the face.
    pub shadow: Vec<Mark>,
    /// Under the mouth, moving with the jaw.
    pub beard: Vec<Mark>,
    /// Whether the beard surrounds the mouth, which then needs lips to show.
    pub full: bool,
    pub moustache: Vec<Mark>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outfit {
    /// Where the top ends, in torso heights above the hips.
    pub hem: f64,
    pub sleeves: Tube,
    pub trousers: Option<Tube>,
    pub skirt: Option<Skirt>,
    pub gloves: Option<Tint>,
    pub shoes: String,
    /// On the top, within its outline.
    #[serde(default)]
    pub printed: Vec<Mark>,
    #[serde(default)]
    pub over: Vec<Mark>,
    /// Over the neck.
    #[serde(default)]
    pub collar: Vec<Mark>,
}

/// A sleeve or a trouser leg. Lengths run from 0 at the body to 1 at the wrist or ankle.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tube {
    pub length: f64,
    pub colour: Tint,
    pub cuff: Option<Tint>,
    #[serde(default)]
    pub bands: Vec<(f64, Tint)>,
}

/// Also the tails of a long coat.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skirt {
    pub length: f64,
    pub flare: f64,
    pub colour: Tint,
    pub trim: Option<Tint>,
    #[serde(default)]
    pub pleats: bool,
    /// Whether it opens down the front.
    #[serde(default)]
    pub split: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Neckwear {
    pub back: Vec<Mark>,
    pub front: Vec<Mark>,
}

/// The parts of one sort, by name.
pub struct Shelf<T> {
    field: &'static str,
    parts: BTreeMap<String, T>,
}

impl<T: DeserializeOwned> Shelf<T> {
    fn load(field: &'static str, json: &str) -> Self {
        Self {
            field,
            parts: serde_json::from_str(json)
                .unwrap_or_else(|error| panic!("the built-in art for {field} is broken: {error}")),
        }
    }

    pub fn get(&'static self, name: &str) -> Result<&'static T, LookError> {
        let unknown = || LookError::UnknownPart {
            field: self.field,
            name: name.chars().take(40).collect(),
            choices: self.choices().1,
        };
        self.parts.get(&name.trim().to_lowercase()).ok_or_else(unknown)
    }

    pub fn optional(&'static self, name: &Option<String>) -> Result<Option<&'static T>, LookError> {
        name.as_deref().map(|name| self.get(name)).transpose()
    }

    fn choices(&'static self) -> (&'static str, Vec<&'static str>) {
        (self.field, self.parts.keys().map(String::as_str).collect())
    }
}

pub struct Catalogue {
    pub builds: Shelf<Build>,
    pub heads: Shelf<Head>,
    pub eyes: Shelf<Eyes>,
    pub noses: Shelf<Vec<(f64, f64)>>,
    pub hair: Shelf<Hair>,
    pub facial_hair: Shelf<FacialHair>,
    pub glasses: Shelf<Vec<Mark>>,
    pub hats: Shelf<Hat>,
    pub outfits: Shelf<Outfit>,
    pub neckwear: Shelf<Neckwear>,
    pub shoes: Shelf<Vec<Mark>>,
}

impl Catalogue {
    pub fn choices(&'static self) -> Vec<(&'static str, Vec<&'static str>)> {
        vec![
            self.builds.choices(),
            self.heads.choices(),
            self.eyes.choices(),
            self.noses.choices(),
            self.hair.choices(),
            self.facial_hair.choices(),
            self.glasses.choices(),
            self.hats.choices(),
            self.outfits.choices(),
            self.neckwear.choices(),
        ]
    }
}

pub fn catalogue() -> &'static Catalogue {
    static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue {
        builds: Shelf::load("build", include_str!("../../art/builds.json")),
        heads: Shelf::load("head", include_str!("../../art/heads.json")),
        eyes: Shelf::load("eyes", include_str!("../../art/eyes.json")),
        noses: Shelf::load("nose", include_str!("../../art/noses.json")),
        hair: Shelf::load("hair", include_str!("../../art/hair.json")),
        facial_hair: Shelf::load("facialHair", include_str!("../../art/facial-hair.json")),
        glasses: Shelf::load("glasses", include_str!("../../art/glasses.json")),
        hats: Shelf::load("hat", include_str!("../../art/hats.json")),
        outfits: Shelf::load("outfit", include_str!("../../art/outfits.json")),
        neckwear: Shelf::load("neckwear", include_str!("../../art/neckwear.json")),
        shoes: Shelf::load("shoes", include_str!("../../art/shoes.json")),
    });
    &CATALOGUE
}
