use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rw_sets::{Time, Weather, kinds, place};

fn assert_kinds(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = cases
        .iter()
        .map(|(heading, kind)| (heading, kind, place(heading, None).kind))
        .filter(|(_, kind, found)| *kind != found)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_kind_answers_to_its_own_name() {
    for kind in kinds().filter(|kind| *kind != "generic") {
        assert_eq!(place(&kind.replace('_', " "), None).kind, kind);
    }
}

#[test]
fn synonyms_work_in_both_languages_with_or_without_accents() {
    assert_kinds(&[
        ("INT. THE MARIGOLD TEA SHOP - DAY", "cafe"),
        ("int. café - day", "cafe"),
        ("INT. CAFE\u{301} - DAY", "cafe"),
        ("INT. CAFETERIA - DIA", "cafe"),
        ("INT. BAÑO - NOCHE", "bathroom"),
        ("INT. BANO - NOCHE", "bathroom"),
        ("INT. SALA DE ESTAR - TARDE", "living_room"),
        ("INT. SALA DE ESPERA - DÍA", "clinic"),
        ("EXT. JARDÍN. AMANECER.", "garden"),
        ("EXT. THE WOODS - NIGHT", "forest"),
        ("EXT. HIGH STREET - NIGHT", "street"),
        ("INT. PIP’S ROOM - NIGHT", "bedroom"),
        ("INT. NAVE ESPACIAL - NOCHE", "spaceship"),
        ("INT./EXT. TAXI - MOVING - NIGHT", "car"),
        ("I/E CAR - DAY", "car"),
        ("INT. THE ROSE AND CROWN PUB - NIGHT #12A#", "bar"),
        ("INT. BARBARA'S LABYRINTH - DAY", "generic"),
    ]);
}

#[test]
fn the_most_specific_part_wins() {
    assert_kinds(&[
        ("INT. OTTO'S HOUSE - KITCHEN - NIGHT", "kitchen"),
        ("INT. KITCHEN, OTTO'S HOUSE - NIGHT", "kitchen"),
        ("INT. OTTO'S HOUSE - NIGHT", "living_room"),
        ("INT. BAKERY KITCHEN - NIGHT", "kitchen"),
        ("INT. COCINA DEL RESTAURANTE - NOCHE", "kitchen"),
        ("INT. SCHOOL - CORRIDOR - DAY", "corridor"),
        ("INT. HOSPITAL - ROOM 4 - DAY", "clinic"),
        ("INT. DOCTOR'S OFFICE - DAY", "clinic"),
        ("INT. COFFEE SHOP - DAY", "cafe"),
        ("INT. CASTLE - HALL - NIGHT", "castle"),
        ("INT. STARSHIP - BRIDGE", "spaceship"),
        ("INT. LADIES' ROOM - NIGHT", "bathroom"),
        ("INT. MR. PARK'S OFFICE - DAY", "office"),
        ("INT. POLICE STATION - DAY", "office"),
        ("INT. POLICE STATION - CELL - DAY", "cell"),
        ("INT. SPACE STATION - DAY", "spaceship"),
        ("INT. STARSHIP - DECK 4", "spaceship"),
        ("INT. TRAIN STATION - DAY", "station"),
        ("INT. ESTACIÓN ESPACIAL - DÍA", "spaceship"),
        ("EXT. PIRATE SHIP - DAY", "ship"),
        ("EXT. BARN - DAY", "farm"),
        ("INT. BARN - DAY", "workshop"),
        ("EXT. CAR PARK - DAY", "street"),
        ("INT. CAR PARK - DAY", "workshop"),
    ]);
}

#[test]
fn inside_and_outside_are_different_sets() {
    assert_kinds(&[
        ("EXT. CAFE - DAY", "street"),
        ("EXT. OTTO'S HOUSE - DAY", "street"),
        ("EXT. OTTO'S HOUSE - BACK YARD - DAY", "garden"),
        ("EXT. BEACH BAR - DAY", "beach"),
        ("INT. BEACH HOUSE - DAY", "living_room"),
        ("EXT. BRIDGE - DAY", "street"),
        ("EXT. CASTLE - DAY", "castle"),
    ]);
    let outdoors = |heading| place(heading, None).outdoors;
    assert!(outdoors("EXT. NOWHERE") && outdoors("EST. CASTLE") && outdoors("THE PARK"));
    assert!(!outdoors("INT. NOWHERE") && !outdoors("INT./EXT. CAR") && !outdoors("INTERNET CAFE"));
}

#[test]
fn times_are_read_however_they_are_set_off() {
    for (heading, time) in [
        ("EXT. PARK - DAWN", Time::Dawn),
        ("EXT. PARK -- SUNSET", Time::Dusk),
        ("EXT. PARK – EVENING", Time::Dusk),
        ("EXT. PARK NIGHT", Time::Night),
        ("EXT. CALLE-NOCHE", Time::Night),
        ("INT. COCINA. ATARDECER.", Time::Dusk),
        ("EXT. PARK - LATER THAT NIGHT", Time::Night),
        ("EXT. PARK - NIGHT (FLASHBACK)", Time::Night),
        ("EXT. PARK - 3 A.M.", Time::Night),
        ("EXT. PARK - 6:30PM", Time::Dusk),
        ("INT. NIGHT CLUB - DAY", Time::Day),
        ("INT. HOUSE - DAWN'S BEDROOM", Time::Day),
        ("INT. CAFE - DAY - THE NIGHT OWL TEA ROOM", Time::Day),
    ] {
        assert_eq!(place(heading, None).time, time, "{heading}");
    }
}

#[test]
fn a_scene_that_follows_on_keeps_the_time_and_the_weather() {
    let before = place("EXT. STREET - NIGHT - RAIN", None);
    assert_eq!((before.name.as_str(), before.weather), ("STREET", Weather::Rain));
    for heading in [
        "INT. BAR - CONTINUOUS",
        "INT. BAR - MOMENTS LATER",
        "INT. BAR - MÁS TARDE",
        "INT. BAR (SAME TIME)",
        "INT. BAR",
    ] {
        let next = place(heading, Some(&before));
        assert_eq!((next.name.as_str(), next.time, next.weather), ("BAR", Time::Night, Weather::Rain), "{heading}");
    }
    assert_eq!(place("LATER", Some(&before)), before);
    let morning = place("EXT. STREET - NEXT MORNING", Some(&before));
    assert_eq!((morning.time, morning.weather), (Time::Day, Weather::Clear));
}

#[test]
fn a_heading_starts_or_stops_the_weather_only_by_naming_it() {
    let wet = place("EXT. STREET - RAIN", None);
    for (words, weather) in [
        ("EMPIEZA A NEVAR", Weather::Snow),
        ("THE RAIN STOPS", Weather::Clear),
        ("NOT RAINING", Weather::Clear),
        ("SNOW GLOBE", Weather::Rain),
    ] {
        assert_eq!(place(&format!("EXT. STREET - {words}"), Some(&wet)).weather, weather, "{words}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_heading_gets_a_set(heading in "(INT|EXT|I/E|é)?(\\PC{0,4}| - |[.,(#]| PARK| NIGHT| 9 ?PM){0,8}") {
        let found = place(&heading, None);
        prop_assert!(kinds().any(|kind| kind == found.kind));
    }
}
