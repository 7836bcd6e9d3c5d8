//! A character's voice, and how one is cast.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::VoiceName::{self, *};

/// The part of a character's file that says how they sound.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Voice {
    pub name: VoiceName,
    /// Semitones up or down; −6 to 6 is honoured.
    pub pitch: f32,
    /// 1 is ordinary; 0.5 to 2 is honoured.
    pub pace: f32,
    pub age: Age,
    pub robot: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Age {
    Child,
    #[default]
    Adult,
    Elderly,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gender {
    Female,
    Male,
    Neutral,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Human,
    Robot,
}

impl Default for Voice {
    fn default() -> Self {
        Self { name: VoiceName::default(), pitch: 0.0, pace: 1.0, age: Age::Adult, robot: false }
    }
}

/// Voices this far apart (see [`Voice::distance`]) are not mistaken for each other.
const DISTINCT: f32 = 5.0;
/// A register beyond the first calls for the lowest or the highest voices, and beyond the second for shifting them too.
const MARKED: f32 = 0.55;
const EXTREME: f32 = 0.8;

impl Voice {
    /// Casts a voice that suits the character and stands apart from the castmates'. The same arguments give the same voice.
    pub fn pick(character: &str, gender: Gender, age: Age, kind: Kind, castmates: &[Voice]) -> Self {
        Self::pick_in_register(character, gender, age, kind, 0.0, castmates)
    }

    /// As [`Voice::pick`], for someone whose `register` is from -1, low for their gender and age, to 1.
    pub fn pick_in_register(
        character: &str,
        gender: Gender,
        age: Age,
        kind: Kind,
        register: f32,
        castmates: &[Voice],
    ) -> Self {
        let (first_choices, others) = suited_to(gender, age);
        let mut names = first_choices.to_vec();
        names.rotate_left(usize::from(Sha256::digest(character.to_lowercase())[0]) % first_choices.len());
        names.extend(others);
        if register.abs() > MARKED {
            names.sort_by_key(|name| (name.rendition().hertz * -register.signum()) as i32);
        }

        let lift = if register.abs() > EXTREME { 1.5 * register } else { 0.0 };
        let voice = |name, pitch: f32| Self { name, pitch: pitch + lift, pace: 1.0, age, robot: kind == Kind::Robot };
        let clearance = |voice: &Self| castmates.iter().map(|mate| voice.distance(mate)).fold(DISTINCT, f32::min);
        let mut best = voice(names[0], 0.0);
        for pitch in [0.0, 1.5, -1.5] {
            for &name in &names {
                // Shifting costs a little naturalness, so it has to earn its place.
                let merit = |voice: &Self| clearance(voice) - (voice.pitch - lift).abs() * 0.6;
                if merit(&voice(name, pitch)) > merit(&best) {
                    best = voice(name, pitch);
                }
            }
        }
        best
    }

    /// Roughly in semitones: the gap in pitch, plus a fixed amount for each other way in which the two differ.
    fn distance(&self, other: &Self) -> f32 {
        let hertz = |voice: &Self| voice.name.rendition().hertz * voice.shift();
        let gap = 12.0 * (hertz(self) / hertz(other)).log2().abs();
        if self.name == other.name { gap.min(2.5) } else { 3.0 + gap + f32::from(self.robot != other.robot) * 2.0 }
    }

    /// How much faster the recording is played. That moves pitch and resonances together, as a smaller body does.
    pub(crate) fn shift(&self) -> f32 {
        let for_age = match self.age {
            Age::Child => 3.5,
            Age::Adult => 0.0,
            Age::Elderly => -0.5,
        };
        ((within(self.pitch, -6.0..=6.0, 0.0) + for_age) / 12.0).exp2()
    }

    pub(crate) fn speed(&self) -> f32 {
        within(self.pace, 0.5..=2.0, 1.0) * if self.age == Age::Elderly { 0.92 } else { 1.0 }
    }
}

/// The first choices, among which a character's name decides, and the voices to fall back on in a large cast.
fn suited_to(gender: Gender, age: Age) -> (&'static [VoiceName], &'static [VoiceName]) {
    match (gender, age) {
        // Boys' voices have not broken, so they too start from women's.
        (Gender::Female, Age::Child) => (&[Amber, Coral, Ruby], &[Pearl, Iris, Hazel]),
        (_, Age::Child) => (&[Iris, Jade], &[Olive, Ruby, Reed, Amber]),
        (Gender::Female, Age::Adult) => (&[Amber, Coral, Hazel], &[Jade, Iris, Ruby, Pearl, Olive]),
        (Gender::Female, Age::Elderly) => (&[Hazel, Pearl], &[Jade, Olive, Iris, Ruby]),
        (Gender::Male, Age::Adult) => (&[Alder, Birch, Flint], &[Cedar, Rowan, Oak, Slate, Reed]),
        (Gender::Male, Age::Elderly) => (&[Cedar, Rowan], &[Slate, Oak, Alder, Flint]),
        (Gender::Neutral, _) => (&[Jade, Flint, Iris, Birch], &[Olive, Reed, Hazel, Alder, Cedar, Amber, Rowan]),
    }
}

/// Brings a number from a person's file into range.
pub(crate) fn within(value: f32, range: RangeInclusive<f32>, otherwise: f32) -> f32 {
    if value.is_nan() { otherwise } else { value.clamp(*range.start(), *range.end()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cast(size: usize, gender: Gender) -> Vec<Voice> {
        let mut cast = Vec::new();
        for number in 0..size {
            cast.push(Voice::pick(&format!("GUARD {number}"), gender, Age::Adult, Kind::Human, &cast));
        }
        cast
    }

    #[test]
    fn eight_of_one_gender_get_eight_different_voices() {
        for gender in [Gender::Female, Gender::Male] {
            let cast = cast(8, gender);
            for (index, voice) in cast.iter().enumerate() {
                assert_eq!(voice.name.gender(), gender);
                assert!(cast[..index].iter().all(|earlier| earlier.name != voice.name), "{cast:?}");
            }
        }
    }

    #[test]
    fn a_crowd_is_told_apart_by_pitch() {
        let cast = cast(20, Gender::Male);
        assert!(cast.iter().enumerate().all(|(index, voice)| !cast[..index].contains(voice)), "{cast:?}");
    }

    #[test]
    fn the_name_decides_whatever_its_case() {
        let pick = |name| Voice::pick(name, Gender::Male, Age::Adult, Kind::Robot, &[]);
        assert_eq!(pick("OTTO"), pick("Otto"));
        assert!(pick("OTTO").robot);
        assert!(["ADA", "BOLT", "COG", "DIAL"].iter().any(|name| pick(name) != pick("OTTO")));
    }

    #[test]
    fn a_big_man_is_cast_low_and_a_shrill_one_high() {
        let hertz = |register| {
            let voice = Voice::pick_in_register("OTTO", Gender::Male, Age::Adult, Kind::Human, register, &[]);
            voice.name.rendition().hertz * voice.shift()
        };
        assert!([-0.85, -0.6, 0.0, 0.6, 0.85].map(hertz).is_sorted_by(|low, high| low < high));
    }

    #[test]
    fn a_document_needs_only_what_differs_and_an_unknown_name_is_refused() {
        let voice: Voice = serde_json::from_str(r#"{"name": "oak", "age": "elderly"}"#).unwrap();
        assert_eq!(voice, Voice { name: Oak, age: Age::Elderly, ..Voice::default() });
        let refusal = serde_json::from_str::<Voice>(r#"{"name": "elm"}"#).unwrap_err().to_string();
        assert!(refusal.contains("elm") && refusal.contains("amber"), "{refusal}");
    }
}
