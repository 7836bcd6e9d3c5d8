use rw_cast::{Age, Casting, Gender, Role, cast};
use serde_json::{Value, json};

const NAMES: [&str; 16] = [
    "AMARA", "BJÖRN", "CHEN", "DIEGO", "EMILY", "FATIMA", "GIULIA", "HIROSHI", "IVAN", "JAMAL", "KWAME", "LAKSHMI",
    "MOSHE", "NINA", "OLU", "李",
];

fn alone(name: &str, introduction: &str) -> Casting {
    cast(&Role { name, introduction, ..Role::default() }, &[])
}

#[test]
fn a_character_is_true_to_the_introduction() {
    let cases = [
        (
            "BERNARD",
            "70, round, bald, grey moustache, glasses",
            json!({"build": "round", "hair": "bald", "facialHair": "moustache", "glasses": "round", "wrinkles": true}),
        ),
        (
            "NADIA",
            "30s, tall, curly black hair, yellow raincoat",
            json!({"build": "tall", "hairColour": "#33203a", "outfit": "raincoat", "top": "#f6c93e"}),
        ),
        (
            "PIP",
            "9, small, red hair, green hoodie",
            json!({"build": "child", "hairColour": "#c4572e", "outfit": "hoodie", "top": "#4c9a5a"}),
        ),
        (
            "IVY",
            "a tall woman in a red coat",
            json!({"build": "tall", "outfit": "coat", "top": "#d8443c", "lashes": true}),
        ),
        ("SAM", "a nurse", json!({"outfit": "scrubs"})),
        ("SAM", "a nurse in a blue raincoat", json!({"outfit": "raincoat", "top": "#3d73c0"})),
        ("SAM", "a tall 9-year-old", json!({"build": "child", "height": 1.15})),
        ("SAM", "a chef, no hat", json!({"outfit": "chef", "hat": null})),
        ("SAM", "80, no hair, without glasses", json!({"hair": "none", "glasses": null})),
        ("SAM", "a woman with short hair, dressed in pink", json!({"hair": "pixie", "top": "#f291a6"})),
        ("SAM", "long brown hair and a top hat", json!({"hair": "long", "hairColour": "#5e3630", "hat": "top-hat"})),
        (
            "SAM",
            "a Black woman in a green hijab",
            json!({"skin": "#935a3c", "hat": "headscarf", "hatColour": "#4c9a5a"}),
        ),
        (
            "LUZ",
            "una niña con abrigo rojo y pelo negro",
            json!({"build": "child", "outfit": "coat", "top": "#d8443c", "hairColour": "#33203a"}),
        ),
        ("OKAFOR", "a broad woman in a suit", json!({"build": "sturdy", "outfit": "skirt-suit"})),
        ("ZORB", "an alien with blue skin", json!({"head": "alien", "skin": "#3d73c0"})),
        ("ROBOT", "", json!({"head": "robot", "outfit": "chassis", "hair": "none"})),
        ("DR. OKAFOR", "", json!({"outfit": "lab-coat"})),
        ("Old Man", "", json!({"wrinkles": true, "lashes": false})),
        ("CAT", "", json!({"head": "cat", "hair": "none"})),
        ("MIST", "a grey cat with a bow tie", json!({"head": "cat", "skin": "#8f8fa3", "neckwear": "bow-tie"})),
    ];
    for (name, introduction, expected) in cases {
        let look = serde_json::to_value(alone(name, introduction).look).unwrap();
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&look[field], value, "{field} of {name} ({introduction})");
        }
    }
}

#[test]
fn words_about_something_else_are_not_taken_for_the_character() {
    let cases = [
        ("MRS BAKER", "", "outfit", "chef"),
        ("SAM FOX", "", "head", "fox"),
        ("NINA", "", "build", "child"),
        ("SAM", "a woman with a cat", "head", "cat"),
        ("SAM", "a dog walker", "head", "dog"),
        ("SAM", "the doctor's daughter", "outfit", "lab-coat"),
        ("SAM", "mother of a little boy", "build", "child"),
        ("SAM", "6 feet tall", "build", "child"),
    ];
    for (name, introduction, field, wrong) in cases {
        assert_ne!(
            serde_json::to_value(alone(name, introduction).look).unwrap()[field],
            Value::from(wrong),
            "{name} ({introduction})"
        );
    }
}

#[test]
fn the_voice_suits_the_role() {
    let voice = |name, introduction| alone(name, introduction).voice;
    assert_eq!((voice("OLD WOMAN", "").gender, voice("OLD WOMAN", "").age), (Gender::Female, Age::Elderly));
    assert_eq!((voice("TOM", "a boy").gender, voice("TOM", "a boy").age), (Gender::Male, Age::Child));
    assert!(voice("ROBOT", "").robotic && !voice("ROB", "").robotic);
    assert!(voice("HAL", "gruff").pitch < -0.5);
    assert_eq!(
        cast(&Role { name: "KING", introduction: "", pronouns: Some(Gender::Female), setting: "" }, &[]).voice.gender,
        Gender::Female
    );
}

#[test]
fn a_guard_is_dressed_for_the_place_that_he_guards() {
    let outfit = |setting| cast(&Role { name: "GUARD", setting, ..Role::default() }, &[]).look.outfit;
    assert_eq!([outfit("castle"), outfit("office")], ["armour", "uniform"]);
}

#[test]
fn a_name_never_decides_skin() {
    for introduction in ["", "40s, tall", "NAME, a teacher"] {
        let skins = NAMES.map(|name| alone(name, &introduction.replace("NAME", &format!("Dear{name}"))).look.skin);
        assert!(skins.iter().all(|skin| *skin == skins[0]), "{introduction}");
    }
}

#[test]
fn a_company_is_cast_the_same_each_time_and_nobody_is_mistaken_for_another() {
    for (start, pronouns) in (0..8).zip([None, Some(Gender::Female), Some(Gender::Male)].into_iter().cycle()) {
        let mut company: Vec<Casting> = Vec::new();
        for name in &NAMES[start..start + 8] {
            let role = Role { name, pronouns, ..Role::default() };
            let new = cast(&role, &company);
            assert_eq!(new, cast(&Role { name: &format!(" {} ", name.to_lowercase()), ..role }, &company));
            new.look.check().unwrap();
            for Casting { look, voice } in &company {
                assert_ne!((&look.build, &look.hair), (&new.look.build, &new.look.hair), "{name}");
                assert!(look.top != new.look.top && (voice.pitch - new.voice.pitch).abs() > 0.09, "{name}");
            }
            company.push(new);
        }
    }
}

#[test]
fn any_text_gives_a_valid_look() {
    for text in [
        "",
        ",,,",
        "'s",
        "s s s",
        "no",
        "0",
        "99999999999999999999",
        "red",
        "🙂 ñ\u{303}",
        &"tall red hat of ".repeat(100_000),
    ] {
        alone(text, text).look.check().unwrap();
    }
}

#[test]
fn hair_shows_against_the_skin() {
    for (age, hair) in (20..50).zip(["red", "brown", "golden"].into_iter().cycle()) {
        let look = alone("SAM", &format!("{age}, {hair} hair")).look;
        let (hair, skin) = (look.hair_colour, look.skin);
        let gap = [(hair.r, skin.r), (hair.g, skin.g), (hair.b, skin.b)].map(|(a, b)| a.abs_diff(b));
        assert!(gap.iter().any(|gap| *gap > 33), "{hair} on {skin}");
    }
}
