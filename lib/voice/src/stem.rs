//! One sound of a mix on its own, for a player that mixes as it goes.

use serde::{Deserialize, Serialize};

use crate::level::SPEECH_LUFS;
use crate::mix::{CEILING, TARGET_LUFS};
use crate::{Clip, Effect, Error, Presence, Room, dsp, treatments};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Stem {
    Line(Clip, Presence),
    Effect(Effect),
    /// One turn of its loop.
    Room(Room),
}

impl Stem {
    /// As loud as in an ordinary mix, or as near to that as its peak allows.
    pub fn samples(&self) -> Result<Vec<f32>, Error> {
        let mut samples = match self {
            Self::Line(clip, presence) => {
                let mut samples = clip.samples()?;
                treatments::place(&mut samples, *presence);
                samples
            }
            Self::Effect(effect) => effect.samples(),
            Self::Room(room) => room.samples(),
        };
        let peak = dsp::peak(&samples);
        dsp::amplify(&mut samples, dsp::gain(TARGET_LUFS - SPEECH_LUFS).min(dsp::gain(CEILING) / peak));
        Ok(samples)
    }
}
