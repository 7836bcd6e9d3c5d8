//! Casting: a look and a voice for a new name, true to its introduction and unlike its castmates'.

mod age;
mod audition;
mod brief;

use serde::{Deserialize, Serialize};

use self::brief::Brief;
use crate::{Look, chance::Chance};

const TEENAGE: u32 = 13;
/// How many looks are tried for one that stands apart.
const AUDITIONS: u64 = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gender {
    Female,
    Male,
    #[default]
    Neutral,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Age {
    Child,
    Teen,
    #[default]
    Adult,
    Elderly,
}

/// What a script says of a character.
#[derive(Clone, Copy, Debug, Default)]
pub struct Role<'a> {
    /// As in the cue. It may itself describe them: ROBOT, OLD MAN.
    pub name: &'a str,
    /// Such as "70, round, bald, glasses", or nothing.
    pub introduction: &'a str,
    pub pronouns: Option<Gender>,
    /// The kind of set in which they are first seen. A castle or a spaceship has its own wardrobe.
    pub setting: &'a str,
}

/// The sort of voice that suits a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Voice {
    pub gender: Gender,
    pub age: Age,
    /// From -1, low for that gender and age, to 1.
    pub pitch: f64,
    pub robotic: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Casting {
    pub look: Look,
    pub voice: Voice,
}

/// Casts a role beside those already cast. The same arguments always give the same result.
pub fn cast(role: &Role, castmates: &[Casting]) -> Casting {
    cast_with(role, castmates, 0)
}

/// Another way to cast a role on its own, different for each `seed`.
pub fn recast(role: &Role, seed: u64) -> Casting {
    cast_with(role, &[], seed)
}

fn cast_with(role: &Role, castmates: &[Casting], seed: u64) -> Casting {
    let brief = Brief::of(role);
    let age = match brief.years {
        Some(..TEENAGE) if !brief.animal && !brief.machine => Age::Child,
        Some(TEENAGE..19) => Age::Teen,
        Some(62..) => Age::Elderly,
        _ => Age::Adult,
    };
    let chance = Chance::new(seed).of(&brief::words(role.name).join(" "));
    // Skin comes from the company and from the introduction's uncapitalised words, so that no name can decide it.
    let described = role.introduction.split_whitespace().take(80).filter(|word| !word.chars().any(char::is_uppercase));
    let skin =
        audition::skin(&brief, described.fold(Chance::new(castmates.len() as u64 ^ seed), Chance::of), castmates);
    let apart = |look: &Look| castmates.iter().map(|mate| difference(look, &mate.look)).fold(1.0, f64::min);
    let look =
        first_best((0..AUDITIONS).map(|take| audition::look(&brief, age, skin, role.setting, chance.nth(take))), apart);
    let voice = voice(&brief, age, &look, chance, castmates);
    Casting { look, voice }
}

/// The first candidate to score 1, or else the first with the highest score.
fn first_best<T: Default>(candidates: impl Iterator<Item = T>, score: impl Fn(&T) -> f64) -> T {
    let mut best = (f64::MIN, T::default());
    for candidate in candidates {
        let score = score(&candidate);
        if score > best.0 {
            best = (score, candidate);
        }
        if best.0 >= 1.0 {
            break;
        }
    }
    best.1
}

/// 1 for looks that differ in outline and in colour, and 0 for twins.
fn difference(a: &Look, b: &Look) -> f64 {
    let differs = |yes: bool, weight: f64| if yes { weight } else { 0.0 };
    let head = differs(a.hair != b.hair || a.hat != b.hat || (a.hair == "none" && a.head != b.head), 0.36);
    let body = differs(a.build != b.build, 0.16) + differs(a.outfit != b.outfit, 0.1);
    (head + body + 0.4 * (audition::contrast(a.top, b.top) / 0.3).min(1.0)).min(1.0)
}

fn voice(brief: &Brief, age: Age, look: &Look, chance: Chance, castmates: &[Casting]) -> Voice {
    let voice = Voice { gender: brief.gender.unwrap_or_default(), age, pitch: 0.0, robotic: brief.machine };
    let natural = match look.build.as_str() {
        "broad" => -0.6,
        "child" if age != Age::Child => 0.85,
        "round" | "sturdy" => -0.3,
        _ => chance.of("pitch").between(-0.3, 0.4),
    };
    let rivals =
        castmates.iter().map(|mate| mate.voice).filter(|other| (other.gender, other.age) == (voice.gender, age));
    let apart = |pitch: &f64| rivals.clone().map(|other| (other.pitch - pitch).abs() / 0.45).fold(1.0, f64::min);
    // Outwards from the natural pitch, to the nearest that no like voice has.
    let pitches = (0..40).map(|step| (natural + f64::from((step + 1) / 2 * (1 - step % 2 * 2)) * 0.1).clamp(-1.0, 1.0));
    Voice { pitch: (brief.pitch.unwrap_or_else(|| first_best(pitches, apart)) * 100.0).round() / 100.0, ..voice }
}
