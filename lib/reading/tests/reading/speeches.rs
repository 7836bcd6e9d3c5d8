use crate::{LINE, in_the_shop};
use rw_reading::{Loudness, Mood, Pace, Pause, Presence, Speech, Verb, What, Who};

const IVY: Who = Who(0);
const OTTO: Who = Who(1);

fn speech(typed: &str) -> Speech {
    let mut events = in_the_shop(typed).scenes.swap_remove(0).events;
    match events.pop() {
        Some(rw_reading::Event { line: LINE.., what: What::Speech(speech) }) => speech,
        other => panic!("{typed} gave {other:?}"),
    }
}

#[test]
fn parentheticals_and_punctuation_set_the_manner() {
    use {Loudness::*, Mood::*, Pace::*};
    let (steady, level) = (Pace::Normal, Loudness::Normal);
    for (words, expected) in [
        ("Fine.", (Neutral, steady, level)),
        ("(through tears)\nFine.", (Sad, steady, level)),
        ("(furious)\nFine.", (Angry, steady, Loud)),
        ("(not angry)\nFine.", (Neutral, steady, level)),
        ("(panicking, under his breath)\nFine.", (Worried, Fast, Whisper)),
        ("(yawns)\nFine.", (Tired, Slow, level)),
        ("(smugly) Fine.", (Smug, steady, level)),
        ("(deadpan)\nHooray.", (Neutral, steady, level)),
        ("(nerviosa, en voz baja)\nBien.", (Worried, steady, Soft)),
        ("Fine!", (Neutral, steady, Loud)),
        ("GET DOWN!", (Angry, steady, Shout)),
        ("You did what?!", (Surprised, steady, Loud)),
        ("I suppose...", (Neutral, Slow, level)),
        ("But I only--", (Neutral, Fast, level)),
        ("Oh no.", (Worried, steady, level)),
    ] {
        let phrase = speech(&format!("OTTO\n{words}")).phrases.remove(0);
        assert_eq!((phrase.mood, phrase.pace, phrase.loudness), expected, "{words}");
    }
}

#[test]
fn a_parenthetical_starts_a_new_phrase() {
    let phrases = speech("OTTO\n(sad)\nGone.\n(beat)\n*All* gone.\n(sits, brightly; to Ivy)\nTea?").phrases;
    let moods: Vec<_> = phrases.iter().map(|phrase| phrase.mood).collect();
    assert_eq!(moods, [Mood::Sad, Mood::Sad, Mood::Happy]);
    assert_eq!((phrases[1].pause, &phrases[1].stressed[..]), (Some(Pause::Short), &[0][..]));
    assert_eq!((phrases[2].to, phrases[2].beats[0].does), (Some(IVY), Verb::Sit));
}

#[test]
fn the_action_before_a_line_colours_it() {
    assert_eq!(speech("Otto scowls.\n\nOTTO\nFine.").phrases[0].mood, Mood::Angry);
    assert_eq!(speech("Ivy scowls.\n\nOTTO\nFine.").phrases[0].mood, Mood::Neutral);
}

#[test]
fn a_cue_says_where_the_voice_is() {
    for (cue, presence) in [
        ("OTTO (CONT'D)", Presence::OnScreen),
        ("OTTO (V.O.)", Presence::VoiceOver),
        ("OTTO (O.S.)", Presence::OffScreen),
        ("OTTO (on the radio)", Presence::OffScreen),
        ("OTTO'S VOICE", Presence::OffScreen),
        ("OTTO (EN OFF)", Presence::VoiceOver),
        ("NARRATOR", Presence::VoiceOver),
    ] {
        assert_eq!(speech(&format!("{cue}\nFine.")).presence, presence, "{cue}");
    }
}

#[test]
fn several_may_share_a_cue() {
    for cue in ["IVY AND OTTO", "IVY/OTTO", "BOTH", "ALL"] {
        let speech = speech(&format!("{cue}\nNo."));
        assert_eq!((speech.who, speech.chorus), (IVY, vec![OTTO]), "{cue}");
    }
}

#[test]
fn speaking_into_a_phone_puts_one_in_the_hand() {
    let reading = crate::read("INT. OFFICE - DAY\n\nIVY\n(into phone)\nHello?\n");
    let rw_reading::What::Speech(speech) = &reading.scenes[0].events[0].what else { panic!("{reading:?}") };
    let held: Vec<_> = speech.phrases[0].beats.iter().map(|beat| (beat.does.name(), beat.prop.as_deref())).collect();
    assert_eq!(held, [("hold", Some("phone"))]);
}
