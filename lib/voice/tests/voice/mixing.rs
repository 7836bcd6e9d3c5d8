use std::fs;
use std::process::Command;

use rw_voice::{Effect, Error, Line, Loudness, Mix, Presence, Room, SAMPLE_RATE, Voices};

use crate::{decode, level, line, speaker};

fn wav(mix: &Mix) -> Vec<u8> {
    let mut bytes = Vec::new();
    mix.write_wav(&mut bytes).unwrap();
    bytes
}

/// The loudness and true peak that ffmpeg measures once the sound has been through AAC.
fn after_aac(wav: &[u8]) -> (f32, f32) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mix.wav"), wav).unwrap();
    let ffmpeg = |arguments: &str| {
        Command::new("ffmpeg").args(arguments.split(' ')).current_dir(folder.path()).output().unwrap()
    };
    assert!(ffmpeg("-i mix.wav -c:a aac -b:a 96k mix.m4a").status.success());
    let report = String::from_utf8(ffmpeg("-i mix.m4a -af ebur128=peak=true -f null -").stderr).unwrap();
    let figure = |label| report.rsplit(label).next().unwrap().split_whitespace().next().unwrap().parse().unwrap();
    (figure(" I:"), figure("Peak:"))
}

#[test]
fn quiet_and_riotous_scenes_both_come_out_at_the_target_and_never_clip() {
    let (speaker, _cache) = speaker(Voices::Draft);
    for (loudness, voices, effects) in
        [(Loudness::Normal, 1, &[][..]), (Loudness::Whisper, 1, &[]), (Loudness::Shout, 4, &Effect::ALL)]
    {
        let speech =
            speaker.speak(&Line { loudness, ..line("Stop that pastry, it is getting away from us!") }).unwrap();
        let mut mix = Mix::new(7.0);
        mix.room(0.0..7.0, Room::Kitchen);
        (0..voices).for_each(|voice| mix.line(0.5 + 0.9 * f64::from(voice), &speech.clip, Presence::OnScreen));
        effects.iter().for_each(|&effect| mix.effect(1.0, effect));
        let (lufs, peak) = after_aac(&wav(&mix));
        assert!((lufs + 16.0).abs() <= 0.5 && peak < -1.0, "{loudness:?}: {lufs} LUFS, peaking at {peak}");
    }
}

#[test]
fn sounds_fall_where_they_are_placed_in_whatever_order_they_are_added() {
    let (speaker, _cache) = speaker(Voices::Draft);
    let clip = speaker.speak(&line("Come in.")).unwrap().clip;
    let mut mix = Mix::new(6.5);
    mix.effect(6.4, Effect::Phone);
    mix.line(2.9, &clip, Presence::OnScreen);
    mix.effect(0.999, Effect::Knock);
    mix.effect(60.0, Effect::Thud);
    let samples = decode(&wav(&mix));
    assert_eq!(samples.len(), SAMPLE_RATE as usize * 13 / 2);
    for (from, to, heard) in [
        (0.0, 0.99, false),
        (1.0, 1.1, true),
        (2.0, 2.9, false),
        (2.9, 3.3, true),
        (4.5, 6.39, false),
        (6.4, 6.5, true),
    ] {
        assert_eq!(level(&samples, from, to) > -40.0, heard, "from {from} s");
    }
}

#[test]
fn a_voice_off_screen_is_quieter_and_a_voice_over_has_its_own_space() {
    let (speaker, _cache) = speaker(Voices::Draft);
    let speech = speaker.speak(&line("Is anybody there")).unwrap();
    let mut mix = Mix::new(9.0);
    for (start, presence) in [(0.0, Presence::OnScreen), (3.0, Presence::OffScreen), (6.0, Presence::VoiceOver)] {
        mix.line(start, &speech.clip, presence);
    }
    let (samples, seconds) = (decode(&wav(&mix)), speech.timing.seconds);
    let body = |start: f32| level(&samples, start, start + seconds);
    let echo = |start: f32| level(&samples, start + seconds + 0.01, start + seconds + 0.1);
    assert!(
        (2.0..7.0).contains(&(body(0.0) - body(3.0))) && (body(0.0) - body(6.0)).abs() < 2.0,
        "{:?}",
        [0.0, 3.0, 6.0].map(body)
    );
    assert!(echo(0.0) < -100.0 && echo(3.0) > -65.0 && echo(6.0) > -65.0, "{:?}", [0.0, 3.0, 6.0].map(echo));
}

#[test]
fn a_room_tone_loops_for_as_long_as_its_scene_and_is_not_turned_up_to_speech() {
    let mut mix = Mix::new(40.0);
    mix.room(1.0..38.0, Room::from_word("office"));
    let samples = decode(&wav(&mix));
    assert!((2..37).all(|second| (-38.0..-30.0).contains(&level(&samples, second as f32, second as f32 + 1.0))));
    assert!(level(&samples, 0.0, 1.0) < -100.0 && level(&samples, 38.0, 40.0) < -100.0);
}

#[test]
fn every_effect_and_room_has_a_preview_that_is_heard_and_does_not_clip() {
    let effects = Effect::ALL.map(|effect| (format!("{effect:?}"), effect.wav(), effect.seconds()));
    for (name, wav, seconds) in
        effects.into_iter().chain(Room::all().map(|room| (format!("{room:?}"), room.wav(), 16.0)))
    {
        let samples = decode(&wav);
        assert_eq!(samples.len(), (seconds * SAMPLE_RATE as f32).round() as usize, "{name}");
        assert!(level(&samples, 0.0, seconds) > -45.0 && samples.iter().all(|sample| sample.abs() < 0.9), "{name}");
    }
}

#[test]
fn an_empty_mix_is_silent_and_failures_name_their_cause() {
    assert!(decode(&wav(&Mix::new(0.5))).iter().all(|&sample| sample == 0.0));
    assert!(matches!(Mix::new(f64::NAN).write_wav(Vec::new()), Err(Error::MixLength { .. })));

    let (speaker, cache) = speaker(Voices::Draft);
    let mut mix = Mix::new(1.0);
    mix.line(0.0, &speaker.speak(&line("Gone.")).unwrap().clip, Presence::OnScreen);
    drop(cache);
    assert!(mix.write_wav(Vec::new()).unwrap_err().to_string().contains("voice cache"));
}
