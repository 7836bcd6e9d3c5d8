use rw_ink::Colour;
use rw_sets::{PropDocument, Set, SetDocument, place};

const MARIGOLD: &str =
    r##"{"places": ["The Marigold", "Otto's place"], "kind": "cafe", "colours": {"wall": "#c0d8e8"}}"##;

#[test]
fn a_set_document_chooses_and_recolours_its_places() {
    let document = SetDocument::parse(&format!("\u{feff}{MARIGOLD}\r\n")).unwrap();
    for (heading, answers) in [
        ("INT. MARIGOLD - DAY", true),
        ("INT. OTTO’S PLACE - BY THE WINDOW - DAY", true),
        ("INT. THE MARIGOLD - KITCHEN - DAY", false),
        ("INT. THE DAISY - DAY", false),
    ] {
        assert_eq!(document.answers_to(&place(heading, None)), answers, "{heading}");
    }
    let [mut inside, mut outside] =
        ["INT. THE MARIGOLD - DAY", "EXT. THE MARIGOLD - DAY"].map(|heading| place(heading, None));
    document.apply(&mut inside);
    document.apply(&mut outside);
    assert_eq!((inside.kind.as_str(), outside.kind.as_str()), ("cafe", "street"));
    assert_eq!(Set::build(&inside).unwrap().colours[0], Colour::hex(0xc0d8e8));
    assert_eq!(postcard::from_bytes::<rw_sets::Place>(&postcard::to_stdvec(&inside).unwrap()).unwrap(), inside);
    assert_eq!(SetDocument::parse(&serde_json::to_string(&document).unwrap()), Ok(document));
}

#[test]
fn a_faulty_set_document_names_the_field() {
    for (json, message) in [
        (r#"{"kind": "cafe"}"#, "missing field `places`"),
        (r#"{"places": []}"#, "places: give at least one"),
        (r#"{"places": ["a", "?"]}"#, "places[1]: "),
        (r#"{"places": ["a"], "kind": "moon"}"#, "kind: there is no kind of set called \"moon\""),
        (r#"{"places": ["a"], "knid": "cafe"}"#, "knid: unknown field"),
        (r#"{"places": ["a"], "colors": {"wall": "blu"}}"#, "colors.wall: \"blu\" is not a colour"),
        (
            r##"{"places": ["a"], "kind": "cafe", "colours": {"grass": "#fff"}}"##,
            "colours.grass: the set has no such colour; it has accent",
        ),
        (r#"{"places": ["a"], "backdrop": "../other/x.png"}"#, "backdrop: must be a path inside the show"),
        (r#"{"places": ["a"]} {"#, "trailing characters"),
        (&" ".repeat(64_001), "the file is 64001 bytes"),
    ] {
        let refusal = SetDocument::parse(json).unwrap_err().to_string();
        assert!(refusal.starts_with(message), "{refusal}");
    }
}

#[test]
fn a_prop_document_answers_to_its_words_and_names_its_faults() {
    let with = |more: &str| {
        PropDocument::parse(&format!(r#"{{"words": ["rubber duck", "patito"], "picture": "props/duck.png"{more}}}"#))
    };
    let duck = with("").unwrap();
    assert!(duck.answers_to("two Rubber Ducks") && duck.answers_to("el patito") && !duck.answers_to("a duck"));
    assert_eq!(with(r#", "size": 0"#).unwrap_err().field, "size");
    assert_eq!(with(r#", "grip": [0.5, 40]"#).unwrap_err().field, "grip");
    assert_eq!(with(r#", "grip": [0.5, "top"]"#).unwrap_err().field, "grip[1]");
}

#[test]
fn the_manual_lists_every_set_and_prop() {
    let manual = include_str!("../../../../docs/sets.md");
    for name in rw_sets::kinds().chain(rw_sets::props()) {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}
