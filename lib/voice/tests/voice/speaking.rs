use std::fs;

use rw_voice::{
    Age, Error, Fallback, Language, Line, Loudness, Mouth, Speaker, Speech, Voice, VoiceName, Voices, estimate,
};

use crate::{decode, level, line, speaker};

const SPEECH: &str = "Maybe, Bob. My father bought five blue boats... and a map.";

/// The mouth is shut wherever the sound has stopped for a while, and open for most of the loud moments.
fn assert_mouth_follows_sound(speech: &Speech) {
    let (samples, timing) = (decode(&speech.clip.wav().unwrap()), &speech.timing);
    let moments: Vec<f32> = (0..(timing.seconds * 100.0) as u32).map(|tick| tick as f32 / 100.0).collect();
    let shut = |at: f32| matches!(timing.mouth_at(at), Mouth::A | Mouth::X);
    let silent: Vec<f32> = moments.iter().copied().filter(|&at| level(&samples, at - 0.1, at + 0.1) < -65.0).collect();
    assert!(!silent.is_empty() && silent.iter().all(|&at| shut(at)), "{timing:?}");
    let loud: Vec<f32> = moments.iter().copied().filter(|&at| level(&samples, at, at + 0.02) > -18.0).collect();
    assert!(loud.len() > 20 && loud.iter().filter(|&&at| shut(at)).count() * 4 < loud.len(), "{timing:?}");
    assert_eq!(timing.mouth_at(timing.seconds + 0.1), Mouth::X);
}

#[test]
fn a_draft_line_has_sound_a_mouth_that_follows_it_and_timed_words() {
    let (speaker, _cache) = speaker(Voices::Draft);
    let speech = speaker.speak(&line(SPEECH)).unwrap();
    assert_eq!(speech.fallback, None);
    assert_mouth_follows_sound(&speech);
    let words = &speech.timing.words;
    assert_eq!(words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "), SPEECH);
    assert!(
        words.windows(2).all(|pair| pair[0].start <= pair[0].accent
            && pair[0].accent < pair[0].end
            && pair[0].end <= pair[1].start)
    );
    assert!(words[3].stress > 0.5 && words[9].stress < 0.4, "{words:?}");
}

#[test]
fn every_voice_and_variant_sounds_different_and_equally_loud() {
    let (speaker, _cache) = speaker(Voices::Draft);
    let plain = Voice::default();
    let variants =
        [Voice { age: Age::Child, ..plain }, Voice { age: Age::Elderly, ..plain }, Voice { robot: true, ..plain }];
    let mut heard: Vec<Vec<f32>> = Vec::new();
    for voice in VoiceName::ALL.map(|name| Voice { name, ..plain }).into_iter().chain(variants) {
        let samples =
            decode(&speaker.speak(&Line::new("Mind the yellow bench", voice.clone())).unwrap().clip.wav().unwrap());
        assert!((level(&samples, 0.0, 9.0) + 20.5).abs() < 2.0, "{voice:?} is at {}", level(&samples, 0.0, 9.0));
        assert!(!heard.contains(&samples), "{voice:?}");
        heard.push(samples);
    }
}

#[test]
fn pace_and_loudness_are_heard() {
    let (speaker, _cache) = speaker(Voices::Draft);
    let say = |pace, loudness| speaker.speak(&Line { pace, loudness, ..line("Put the kettle on now") }).unwrap();
    let loudness = |loudness| level(&decode(&say(1.0, loudness).clip.wav().unwrap()), 0.0, 9.0);
    assert!(say(0.7, Loudness::Normal).timing.seconds > 1.25 * say(1.0, Loudness::Normal).timing.seconds);
    assert!(
        loudness(Loudness::Whisper) + 5.0 < loudness(Loudness::Normal)
            && loudness(Loudness::Normal) + 1.5 < loudness(Loudness::Shout)
    );
}

#[test]
fn nothing_speakable_is_a_pause() {
    let (speaker, _cache) = speaker(Voices::Draft);
    let speech = speaker.speak(&line("...")).unwrap();
    assert_eq!(speech.timing, estimate(&line("...")));
    assert!(speech.timing.seconds > 0.5 && speech.timing.mouth_at(0.3) == Mouth::X);
    assert!(decode(&speech.clip.wav().unwrap()).iter().all(|&sample| sample == 0.0));
}

#[test]
fn other_languages_and_lines_that_look_like_flags_are_spoken_about_as_long_as_estimated() {
    let (speaker, _cache) = speaker(Voices::Draft);
    for text in [
        SPEECH,
        "--help me to find the kettle, please",
        "¿Dónde está mi paraguas, señora?",
        "Привет, где мой зонтик?",
        "Où est mon parapluie, je vous prie ?",
    ] {
        let line = Line { language: Language::of(text), ..line(text) };
        let (spoken, guessed) = (speaker.speak(&line).unwrap().timing, estimate(&line));
        assert!(
            (0.7..1.4).contains(&(guessed.seconds / spoken.seconds)),
            "{text}: {} for {}",
            guessed.seconds,
            spoken.seconds
        );
        assert!(spoken.mouths.len() > 6 && guessed.mouths.len() > 6, "{text}");
    }
}

#[test]
fn absurd_settings_are_brought_into_range_and_an_endless_speech_is_refused() {
    let (speaker, _cache) = speaker(Voices::Draft);
    for value in [f32::NAN, f32::INFINITY, -1e9, 0.0] {
        let line =
            Line { pace: value, ..Line::new("Hello there.", Voice { pitch: value, pace: value, ..Voice::default() }) };
        assert!((0.2..3.0).contains(&speaker.speak(&line).unwrap().timing.seconds), "{value}");
    }
    assert!(matches!(speaker.speak(&line(&"la ".repeat(4000))), Err(Error::TooLong { characters: 12_000, .. })));
}

#[test]
fn a_line_is_cached_by_its_content_and_a_damaged_entry_is_spoken_again() {
    let (speaker, cache) = speaker(Voices::Draft);
    assert_eq!(speaker.cached(&line("Tea?")), None);
    let speech = speaker.speak(&line("Tea?")).unwrap();
    let sound = speech.clip.wav().unwrap();
    assert_eq!(Speaker::new(cache.path(), Voices::Draft).cached(&line("Tea?")), Some(speech.clone()));
    assert_eq!(speaker.cached(&Line { pace: 1.1, ..line("Tea?") }), None);

    let entry = fs::read_dir(cache.path()).unwrap().next().unwrap().unwrap().path();
    let bytes = fs::read(&entry).unwrap();
    fs::write(&entry, &bytes[..bytes.len() / 2]).unwrap();
    assert_eq!(speaker.cached(&line("Tea?")), None);
    assert_eq!(speaker.speak(&line("Tea?")).unwrap().clip.wav().unwrap(), sound);
}

#[test]
fn the_draft_voice_stands_in_and_says_why() {
    let models = tempfile::tempdir().unwrap();
    let (speaker, _cache) = speaker(Voices::Natural(models.path().to_owned()));
    for _ in ["spoken", "cached"] {
        assert_eq!(speaker.speak(&line("Tea?")).unwrap().fallback, Some(Fallback::ModelMissing));
        assert!(speaker.speak(&line("Привет!")).unwrap().fallback.unwrap().to_string().contains("Russian"));
    }
}

#[test]
fn a_damaged_model_or_a_language_it_lacks_costs_no_line() {
    let models = tempfile::tempdir().unwrap();
    fs::write(models.path().join("model.onnx"), "<html>Not found</html>").unwrap();
    let (speaker, _cache) = speaker(Voices::Natural(models.path().to_owned()));
    for (text, cause) in [("More tea, Otto?", "model.onnx"), ("¿Dónde está el té?", "Spanish")] {
        let speech = speaker.speak(&line(text)).unwrap();
        assert!(speech.fallback.unwrap().to_string().contains(cause), "{text}");
        assert!(level(&decode(&speech.clip.wav().unwrap()), 0.0, 9.0) > -25.0, "{text}");
    }
}
