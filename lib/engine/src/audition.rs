//! Short sounds to choose by: a character's voice, an effect, the tone of a room.

use rw_voice::{Effect, Line, Room, Speaker, Voice};
use serde::de::DeserializeOwned;

use crate::cache::Cache;
use crate::direct::casting::company;
use crate::{Error, Options, Show};

/// A WAV file, and the reason if the draft voice spoke in place of the natural one.
pub struct Audition {
    pub wav: Vec<u8>,
    pub notice: Option<String>,
}

/// `sound` is `sfx.<effect>`, `room.<tone>`, `music.sting`, or a character (`char.otto`), who says a line in the voices and
/// with the cache of `options`.
pub fn audition(show: &Show, sound: &str, options: &Options) -> Result<Audition, Error> {
    let synthesized = match sound.split_once('.') {
        Some(("sfx" | "music", name)) => named(name).map(Effect::wav),
        Some(("room", name)) => named(name).map(Room::wav),
        _ => None,
    };
    if let Some(wav) = synthesized {
        return Ok(Audition { wav, notice: None });
    }
    let role = company(show)
        .find(|role| role.is_called(sound))
        .ok_or_else(|| Error::NoSuch { kind: "sound", name: sound.into() })?;
    try_voice(&format!("Hello, I'm {}. Shall we take it from the top?", role.billing), role.voice, options)
}

/// Any words in any voice.
pub fn try_voice(text: &str, voice: Voice, options: &Options) -> Result<Audition, Error> {
    let refused = || Error::voicing(format!("“{text:.40}”"));
    let speaker = Speaker::new(Cache::open(&options.cache)?.lines(), options.speaker_voices());
    let speech = speaker.speak(&Line::new(text, voice)).map_err(refused())?;
    Ok(Audition { wav: speech.clip.wav().map_err(refused())?, notice: speech.fallback.map(|why| why.to_string()) })
}

fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}
