use crate::{LINE, events, in_the_shop, read};
use rw_reading::{Framing, Shot, Transition, What, Who};

#[test]
fn notes_and_lines_direct_the_camera() {
    for (typed, framing, on) in [
        ("[[close on Otto]]", Framing::Close, &[1][..]),
        ("[[Close-up: Ivy]]", Framing::Close, &[0]),
        ("[[camera: wide]]", Framing::Wide, &[]),
        ("[[two shot Ivy and Otto]]", Framing::Two, &[0, 1]),
        ("[[medium on her]]", Framing::Medium, &[0]),
        ("[[primer plano de Ivy]]", Framing::Close, &[0]),
        ("CLOSE ON OTTO", Framing::Close, &[1]),
        ("CLOSE ON: Otto's face. Ivy nods.", Framing::Close, &[1]),
        ("WIDE SHOT", Framing::Wide, &[]),
    ] {
        let reading = in_the_shop(&format!("{typed}\n\nIVY\nWell."));
        let shot = Shot { framing, on: on.iter().copied().map(Who).collect() };
        assert_eq!(events(&reading, LINE)[0], &What::Camera(shot), "{typed}");
        assert_eq!(reading.problems, [], "{typed}");
    }
}

#[test]
fn other_notes_are_the_writers_own() {
    for note in [
        "[[fix this]]",
        "[[back to his desk]]",
        "[[closer to the truth]]",
        "[[cut to the chase]]",
        "[[back to this later]]",
    ] {
        let reading = in_the_shop(note);
        assert!(events(&reading, LINE).is_empty() && reading.problems.is_empty(), "{note}");
    }
}

#[test]
fn a_note_that_frames_nobody_is_a_problem() {
    assert!(in_the_shop("[[close on Oto]]").problems[0].message.contains("“Oto”"));
}

#[test]
fn transitions_and_titles() {
    for (typed, expected) in [
        ("DISSOLVE TO:", What::Transition(Transition::Dissolve)),
        ("FADE OUT.", What::Transition(Transition::FadeOut)),
        ("> Wipe", What::Transition(Transition::Cut)),
        ("FUNDIDO A NEGRO.", What::Transition(Transition::FadeOut)),
        ("SUPER: \"Leith, 1910\"", What::Title("Leith, 1910".into())),
        ("> Meanwhile <", What::Title("Meanwhile".into())),
        ("THE END", What::Title("THE END".into())),
    ] {
        assert_eq!(events(&in_the_shop(typed), LINE), [&expected], "{typed}");
    }
}

#[test]
fn a_fade_in_belongs_to_the_scene_that_it_opens() {
    let scenes = read("FADE IN:\n\nINT. SHOP - DAY\n\nOTTO\nHi.").scenes;
    assert_eq!((scenes.len(), &scenes[0].events[0].what), (1, &What::Transition(Transition::FadeIn)));
}
