//! One possible look for a role: what its brief says, and chance for the rest.

use std::{collections::BTreeMap, sync::LazyLock};

use rw_ink::Colour;
use serde::Deserialize;

use super::{Age, Casting, Gender, brief::Brief};
use crate::{Choices, Look, chance::Chance};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Stock {
    skins: Vec<Colour>,
    dark_hair: Vec<Colour>,
    light_hair: Vec<Colour>,
    grey_hair: Vec<Colour>,
    tops: Vec<Colour>,
    bottoms: Vec<Colour>,
    accents: Vec<Colour>,
    shoes: Vec<Colour>,
    wardrobes: BTreeMap<String, Wardrobe>,
    /// What women, men and others wear in a kind of set where everyday clothes would look wrong.
    settings: BTreeMap<String, [Vec<String>; 3]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wardrobe {
    builds: Vec<String>,
    hair: Vec<String>,
    outfits: Vec<String>,
}

static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../art/casting.json")).expect("the built-in casting stock is valid")
});

/// How unlike two colours are, from 0 to 1.
pub(super) fn contrast(a: Colour, b: Colour) -> f64 {
    let gap = |a: u8, b: u8| (f64::from(a.abs_diff(b)) / 255.0).powi(2);
    (0.3 * gap(a.r, b.r) + 0.45 * gap(a.g, b.g) + 0.25 * gap(a.b, b.b)).sqrt()
}

/// Of the skins that the role's hair shows against, one that fewest castmates have.
pub(super) fn skin(brief: &Brief, chance: Chance, castmates: &[Casting]) -> Colour {
    let shows = |skin: &Colour| brief.colour("hairColour").is_none_or(|hair| contrast(hair, *skin) > 0.13);
    let rank = |skin: &Colour| (!shows(skin), castmates.iter().filter(|mate| mate.look.skin == *skin).count());
    let best = STOCK.skins.iter().map(rank).min();
    **chance.pick(&STOCK.skins.iter().filter(|skin| Some(rank(skin)) == best).collect::<Vec<_>>())
}

/// One of `colours` that shows against `neighbour`.
fn against(chance: Chance, colours: &[Colour], neighbour: Colour, least: f64) -> Colour {
    let clear: Vec<Colour> = colours.iter().copied().filter(|&colour| contrast(colour, neighbour) >= least).collect();
    *chance.pick(if clear.is_empty() { colours } else { &clear })
}

pub(super) fn look(brief: &Brief, age: Age, skin: Colour, setting: &str, chance: Chance) -> Look {
    let skin = brief.colour("skin").unwrap_or(skin);
    let top = brief.colour("top").unwrap_or_else(|| against(chance.of("top"), &STOCK.tops, skin, 0.14));
    let mut look = Look {
        top,
        bottom: against(chance.of("bottom"), &STOCK.bottoms, top, 0.16),
        accent: against(chance.of("accent"), &STOCK.accents, top, 0.26),
        shoes: *chance.of("shoes").pick(if matches!(age, Age::Child | Age::Teen) { &STOCK.tops } else { &STOCK.shoes }),
        hat_colour: against(chance.of("hat"), &STOCK.tops, skin, 0.2),
        ..person(brief, age, skin, chance)
    };
    if let Some(outfits) = STOCK.settings.get(setting) {
        look.outfit.clone_from(chance.of("outfit").pick(&outfits[brief.gender.unwrap_or_default() as usize]));
    }
    let is_small = brief.fields.get("height").and_then(serde_json::Value::as_f64).is_some_and(|height| height < 0.9);
    if brief.machine || brief.animal {
        let (hair, facial_hair, lipstick, earrings, glasses) = ("none".into(), None, None, None, None);
        look = Look {
            hair,
            facial_hair,
            lipstick,
            earrings,
            glasses,
            freckles: false,
            wrinkles: false,
            eyes: "round".into(),
            build: if is_small { "child".into() } else { look.build.clone() },
            ..look
        };
    }
    look.with(&Choices(brief.fields.clone()))
}

fn person(brief: &Brief, age: Age, skin: Colour, chance: Chance) -> Look {
    let gender = brief.gender.unwrap_or_default();
    let by_gender = |options: [&'static str; 3]| options[gender as usize];
    let wardrobe = &STOCK.wardrobes[by_gender(match age {
        Age::Child => ["girl", "boy", "child"],
        Age::Teen | Age::Adult => ["woman", "man", "adult"],
        Age::Elderly => ["old woman", "old man", "elder"],
    })];
    let (woman, man, grown) =
        (gender == Gender::Female, gender == Gender::Male, matches!(age, Age::Adult | Age::Elderly));
    let one_of = |question: &str, names: &[&str]| (*chance.of(question).pick(names)).to_owned();
    let number = |question: &str, low: f64, high: f64| (chance.of(question).between(low, high) * 100.0).round() / 100.0;
    // A writer who describes someone has named the glasses or beard that matter.
    let extra = |question: &str, likelihood: f64| {
        brief.fields.len() < 2 && chance.of(question).of("at all").happens(likelihood)
    };
    let fair = skin.luma() > 0.68;
    let greying =
        age == Age::Elderly || (brief.years.is_some_and(|years| years >= 52) && chance.of("greying").happens(0.6));
    let hair_colours = match greying {
        true => &STOCK.grey_hair,
        false if fair && chance.of("light hair").happens(0.55) => &STOCK.light_hair,
        false => &STOCK.dark_hair,
    };
    let eye_colours: &[u32] =
        if fair { &[0x7a4526, 0x3d7f8f, 0x4a7fb0, 0x4f8050] } else { &[0x7a4526, 0x5e3630, 0x8a5a26] };
    Look {
        build: if age == Age::Teen { "teen".into() } else { chance.of("build").pick(&wardrobe.builds).clone() },
        height: match brief.years {
            Some(years) if age == Age::Child => f64::from(78 + 3 * years.max(1)) / 100.0,
            _ => number("height", 0.95, 1.03),
        },
        head: one_of(
            "head",
            if man && grown { &["oval", "square", "long", "pear", "round"] } else { &["oval", "round", "heart"] },
        ),
        skin,
        freckles: fair && age != Age::Elderly && chance.of("freckles").happens(0.2),
        wrinkles: age == Age::Elderly,
        eyes: one_of(
            "eyes",
            if grown && !woman {
                &["round", "small", "hooded", "almond", "small"]
            } else {
                &["round", "almond", "round", "wide"]
            },
        ),
        eye_colour: Colour::hex(*chance.of("eye colour").pick(eye_colours)),
        eye_size: if grown { number("eye size", 0.9, 1.02) } else { number("eye size", 1.0, 1.1) },
        eye_spacing: number("eye spacing", 0.92, 1.1),
        lashes: woman,
        brow_weight: if man && grown { number("brows", 1.15, 1.65) } else { number("brows", 0.75, 1.05) },
        nose: one_of(
            "nose",
            if grown && !woman {
                &["wide", "point", "long", "bulb", "button"]
            } else {
                &["button", "snub", "button", "wide"]
            },
        ),
        mouth_width: number("mouth", 0.88, 1.12),
        lipstick: (woman && grown && chance.of("lipstick").happens(0.7))
            .then(|| skin.multiply(Colour::hex(0xe06080)).mix(Colour::hex(0xc2384a), 0.4)),
        hair: chance.of("hair").pick(&wardrobe.hair).clone(),
        hair_colour: against(chance.of("hair colour"), hair_colours, skin, 0.13),
        facial_hair: (man && grown && extra("beard", 0.4))
            .then(|| one_of("beard", &["stubble", "moustache", "beard", "goatee"])),
        glasses: extra("glasses", if age == Age::Elderly { 0.55 } else { 0.16 })
            .then(|| one_of("glasses", &["round", "square"])),
        earrings: (woman && grown && chance.of("earrings").happens(0.5)).then_some(Colour::hex(0xf6c14e)),
        outfit: chance.of("outfit").pick(&wardrobe.outfits).clone(),
        ..Look::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::catalogue;

    #[test]
    fn wardrobes_name_only_parts_that_exist() {
        STOCK.settings.values().flatten().flatten().for_each(|name| assert!(catalogue().outfits.get(name).is_ok()));
        for wardrobe in STOCK.wardrobes.values() {
            wardrobe.builds.iter().for_each(|name| assert!(catalogue().builds.get(name).is_ok(), "{name}"));
            wardrobe.hair.iter().for_each(|name| assert!(catalogue().hair.get(name).is_ok(), "{name}"));
            wardrobe.outfits.iter().for_each(|name| assert!(catalogue().outfits.get(name).is_ok(), "{name}"));
        }
    }
}
