//! The named voices, each with a natural and a draft rendition.

use serde::{Deserialize, Serialize};

use crate::Gender::{self, Female, Male};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VoiceName {
    #[default]
    Amber,
    Coral,
    Hazel,
    Iris,
    Jade,
    Olive,
    Pearl,
    Ruby,
    Alder,
    Birch,
    Cedar,
    Flint,
    Oak,
    Reed,
    Rowan,
    Slate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Accent {
    American,
    British,
}

pub(crate) struct Rendition {
    pub gender: Gender,
    /// The median pitch of the natural voice.
    pub hertz: f32,
    /// Kokoro's name for the voice.
    pub natural: &'static str,
    /// An espeak-ng variant, and its pitch from 0 to 99.
    pub draft: (&'static str, u8),
}

impl VoiceName {
    pub const ALL: [Self; 16] = [
        Self::Amber,
        Self::Coral,
        Self::Hazel,
        Self::Iris,
        Self::Jade,
        Self::Olive,
        Self::Pearl,
        Self::Ruby,
        Self::Alder,
        Self::Birch,
        Self::Cedar,
        Self::Flint,
        Self::Oak,
        Self::Reed,
        Self::Rowan,
        Self::Slate,
    ];

    pub fn gender(self) -> Gender {
        self.rendition().gender
    }

    pub(crate) fn accent(self) -> Accent {
        if self.rendition().natural.starts_with('b') { Accent::British } else { Accent::American }
    }

    pub(crate) fn rendition(self) -> Rendition {
        let (gender, hertz, natural, draft) = match self {
            Self::Amber => (Female, 200.0, "af_heart", ("f3", 50)),
            Self::Coral => (Female, 198.0, "af_bella", ("f2", 58)),
            Self::Hazel => (Female, 182.0, "bf_emma", ("f4", 50)),
            Self::Iris => (Female, 180.0, "af_aoede", ("f2", 44)),
            Self::Jade => (Female, 155.0, "af_kore", ("f1", 40)),
            Self::Olive => (Female, 145.0, "af_alloy", ("f4", 32)),
            Self::Pearl => (Female, 205.0, "bf_isabella", ("f5", 55)),
            Self::Ruby => (Female, 195.0, "af_sarah", ("f3", 38)),
            Self::Alder => (Male, 118.0, "am_michael", ("m3", 50)),
            Self::Birch => (Male, 112.0, "am_puck", ("m2", 46)),
            Self::Cedar => (Male, 142.0, "bm_george", ("m1", 66)),
            Self::Flint => (Male, 138.0, "am_fenrir", ("m7", 62)),
            Self::Oak => (Male, 87.0, "am_onyx", ("m3", 25)),
            Self::Reed => (Male, 160.0, "am_eric", ("m2", 72)),
            Self::Rowan => (Male, 120.0, "bm_fable", ("m4", 55)),
            Self::Slate => (Male, 95.0, "bm_lewis", ("m1", 35)),
        };
        Rendition { gender, hertz, natural, draft }
    }
}
