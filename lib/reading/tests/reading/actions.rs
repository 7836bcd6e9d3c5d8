//! Action lines against model-labelled tables. A row is `LINE => WHO verb, WHO verb`, where `run|exit` allows either and a
//! closing `?` makes a beat optional. Only the verbs that `reelwright check` promises are compared.

use crate::{LINE, beats, events, in_the_shop, read};
use rw_reading::{Mood, Pace, Reading, Side, Sound, Target, Verb, Weather, What};

fn promised() -> &'static [Verb] {
    &Verb::ALL[..=Verb::Sleep as usize]
}

/// What is wrong with the beats of a line, if anything.
fn fault(reading: &Reading, line: usize, row: &str) -> Option<String> {
    let (_, labels) = row.split_once(" =>")?;
    let staged = beats(reading, line).into_iter().filter(|beat| promised().contains(&beat.does));
    let staged: Vec<_> = staged.map(|beat| (reading.character(beat.who).name.as_str(), beat.does.name())).collect();
    let labels: Vec<_> = labels.split(',').filter_map(|label| label.trim().rsplit_once(' ')).collect();
    let fits = |(who, verbs): (&str, &str), (name, does): (&str, &str)| {
        who == name && verbs.trim_end_matches('?').split('|').any(|verb| verb == does)
    };
    let is_false = staged.iter().any(|&beat| !labels.iter().any(|&label| fits(label, beat)));
    let is_missing =
        labels.iter().any(|&label| !label.1.ends_with('?') && !staged.iter().any(|&beat| fits(label, beat)));
    let is_dropped = events(reading, line).is_empty();
    (is_false || is_missing || is_dropped).then(|| format!("{row}\n    gave {staged:?}"))
}

#[track_caller]
fn assert_none(faults: impl Iterator<Item = String>) {
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn table(rows: &str, stage: impl Fn(&str) -> Reading) {
    for verb in promised() {
        assert!(rows.contains(&format!(" {}\n", verb.name())), "no row for {verb:?}");
    }
    assert_none(rows.lines().filter_map(|row| fault(&stage(row.split_once(" =>")?.0), LINE, row)));
}

#[test]
fn english_lines() {
    table(include_str!("lines/en.txt"), in_the_shop);
}

#[test]
fn spanish_lines() {
    table(include_str!("lines/es.txt"), |text| {
        read(&format!(
            "INT. TIENDA - DÍA\n\nLUCÍA\nYa estamos en la tienda.\n\nMATEO\nY con un café.\n\n{text}\n\nINT. SALA - DÍA\n\nNICO\nHola.\n\nDOÑA ROSA\nHola.\n"
        ))
    });
}

#[test]
fn whole_scripts() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reading/scripts");
    for entry in std::fs::read_dir(folder).unwrap() {
        let labelled = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let script: Vec<_> = labelled.lines().filter_map(|row| row.split(" =>").next()).collect();
        let reading = read(&script.join("\n"));
        assert_none(labelled.lines().zip(1..).filter_map(|(row, line)| fault(&reading, line, row)));
    }
}

#[test]
fn a_beat_knows_its_prop_and_its_target() {
    for (line, expected) in [
        ("Otto hands Ivy a cup of tea.", "cup of tea → IVY"),
        ("Otto gives the key to her.", "key → IVY"),
        ("Ivy picks up a long, thin parcel and puts it on the table.", "long, thin parcel → table"),
        ("Otto grabs the keys and tosses them to Ivy.", "keys → IVY"),
        ("Ivy walks over to the lamp post.", " → lamp post"),
        ("Ivy looks up.", " → Up"),
        ("Otto looks behind him.", " → Away"),
        ("They hug.", " → IVY"),
    ] {
        let reading = in_the_shop(line);
        let beat = beats(&reading, LINE).pop().unwrap();
        let target = match beat.target.clone().unwrap() {
            Target::Person(who) => reading.character(who).name.clone(),
            Target::Thing(name) => name,
            way => format!("{way:?}"),
        };
        assert_eq!(format!("{} → {target}", beat.prop.as_deref().unwrap_or("")), expected, "{line}");
    }
}

#[test]
fn a_beat_takes_its_manner_from_the_words_around_it() {
    for (line, expected) in [
        ("Otto storms out.", (Pace::Fast, Some(Mood::Angry), None)),
        ("Pip creeps in from the left.", (Pace::Slow, None, Some(Side::Left))),
        ("Ivy sits down wearily.", (Pace::Slow, Some(Mood::Tired), None)),
        ("Delighted, Otto waves.", (Pace::Normal, Some(Mood::Happy), None)),
        ("Ivy's face falls.", (Pace::Normal, Some(Mood::Sad), None)),
    ] {
        let reading = in_the_shop(line);
        let beat = beats(&reading, LINE)[0];
        assert_eq!((beat.pace, beat.mood, beat.side), expected, "{line}");
    }
}

#[test]
fn beats_come_in_the_order_in_which_they_happen() {
    let reading = in_the_shop("Grabbing her coat, Ivy runs out.");
    let verbs: Vec<_> = beats(&reading, LINE).iter().map(|beat| beat.does).collect();
    assert_eq!(verbs, [Verb::Take, Verb::Exit]);
}

#[test]
fn those_found_in_place_open_the_scene_and_the_rest_enter() {
    let reading = read("INT. SHOP - DAY\n\nOTTO sits at the table. IVY enters and sits.");
    let states: Vec<_> = beats(&reading, 3).iter().map(|beat| beat.state).collect();
    assert_eq!(states, [true, false, false]);
    assert_eq!(reading.scenes[0].opening, reading.scenes[0].cast[..1]);
}

#[test]
fn sounds_and_weather_need_no_person() {
    for (line, sound) in [
        ("A knock at the door.", Sound::Knock),
        ("The phone rings.", Sound::Phone),
        ("Footsteps.", Sound::Steps),
        ("Suena el timbre.", Sound::Bell),
    ] {
        assert_eq!(events(&in_the_shop(line), LINE), [&What::Sound(sound)], "{line}");
    }
    for (line, weather) in [
        ("Rain hammers the roof.", Some(Weather::Rain)),
        ("Empieza a nevar.", Some(Weather::Snow)),
        ("The rain has stopped.", None),
        ("It looks like rain.", None),
        ("It is not snowing.", None),
    ] {
        assert_eq!(in_the_shop(line).scenes[0].weather, weather, "{line}");
    }
}

#[test]
fn what_cannot_be_staged_is_a_caption_and_a_problem_with_advice() {
    for (line, advice) in [
        ("Otto juggles three oranges.", "Characters can do such things as"),
        ("Ivy does not move.", "what does not happen"),
        ("Otto sits and knits a scarf.", "“knits a scarf” cannot be staged"),
        ("The roof falls in.", "No character acts in it"),
        ("Otto: Good morning.", "If it is dialogue"),
        ("KITCHEN - NIGHT", "If it is a scene heading"),
    ] {
        let reading = in_the_shop(line);
        assert!(events(&reading, LINE).contains(&&What::Unstaged(line.into())), "{line}");
        let [problem] = &reading.problems[..] else { panic!("{line}: {:?}", reading.problems) };
        assert!(problem.line == LINE && problem.message.contains(advice), "{problem:?}");
    }
}

#[test]
fn a_sentence_may_be_wrapped_over_lines() {
    let reading = in_the_shop("Otto hands the\nletter to Ivy.\nShe sits.");
    let verb = |line| beats(&reading, line).first().map(|beat| beat.does);
    assert_eq!([LINE, LINE + 1, LINE + 2].map(verb), [Some(Verb::Give), None, Some(Verb::Sit)]);
    assert_eq!(reading.problems, []);
}
