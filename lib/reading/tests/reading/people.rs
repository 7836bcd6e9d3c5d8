use crate::read;
use rw_reading::Gender::{Female, Male};
use rw_reading::identity;

#[test]
fn an_introduction_gives_looks_age_and_gender() {
    for (line, looks, age, gender) in [
        ("ZED (70, round, bald, glasses) waits.", "70, round, bald, glasses", Some(70), None),
        ("ZED, a tall woman in her late thirties, enters.", "tall woman", Some(38), Some(Female)),
        ("A small boy, ZED, runs in.", "small boy", None, Some(Male)),
        ("Enter ZED, forty-two, a bearded man.", "bearded man", Some(42), Some(Male)),
        ("This is ZED. She is nine years old and wears a hijab.", "hijab", Some(9), Some(Female)),
        ("MRS. ADA ZED (60s) sits.", "60s", Some(65), Some(Female)),
        ("ZED THE FOX jumps.", "fox", None, None),
        ("ZED (three days of stubble) sits.", "stubble", None, None),
        ("Entra ZED, una mujer de setenta y dos años.", "mujer", Some(72), Some(Female)),
    ] {
        let reading = read(&format!("INT. SHOP - DAY\n\n{line}\n\nZED\nHm.\n"));
        let [zed] = &reading.characters[..] else { panic!("{line}: {:?}", reading.characters) };
        assert!(zed.description.contains(looks), "{line}: {zed:?}");
        assert_eq!((zed.age, zed.gender), (age, gender), "{line}");
    }
}

#[test]
fn only_people_join_the_cast() {
    for (line, names) in [
        ("A WAITER enters.", &["WAITER"][..]),
        ("Bernard sits. With him is MR. BLOOM, seventy-two.", &["BERNARD", "MR. BLOOM"]),
        ("CAPTAIN LANG (50) enters. The captain sits.", &["CAPTAIN LANG"]),
        ("The DOOR SLAMS. Smoke drifts in. Passengers hurry past.", &[]),
        ("Suddenly, a CRASH.", &[]),
    ] {
        let reading = read(&format!("INT. SHOP - DAY\n\n{line}\n"));
        let found: Vec<_> = reading.characters.iter().map(|character| &character.name).collect();
        assert_eq!(found, names, "{line}");
    }
}

#[test]
fn a_pronoun_tells_only_of_the_one_it_means() {
    let reading = read("INT. SHOP - DAY\n\nZED\nA.\n\nQUILL\nB.\n\nHe leaves. Zed stares after him.");
    let genders: Vec<_> = reading.characters.iter().map(|character| character.gender).collect();
    assert_eq!(genders, [None, Some(Male)]);
}

#[test]
fn he_and_her_in_one_sentence_are_told_apart_by_who_is_known() {
    let reading = read("INT. SHOP - DAY\n\nZED sits. QUILL, a boy, enters.\n\nZED\nA.\n\nHe hugs her.");
    let genders: Vec<_> = reading.characters.iter().map(|character| character.gender).collect();
    assert_eq!(genders, [Some(Female), Some(Male)]);
}

#[test]
fn a_name_is_the_same_however_it_is_typed() {
    assert_eq!(identity("Mrs. Okafor"), identity("MRS OKAFOR"));
    assert_eq!(identity("INÉS"), identity("Ine\u{301}s"));
    assert_ne!(identity("JUDGE #1"), identity("JUDGE #2"));
}
