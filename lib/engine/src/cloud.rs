//! Lines in a cloud voice. Someone else fetches them; once here, each is heard as a recorded take is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rw_reading::Reading;
use rw_voice::{BadTake, Language, Line, Voice};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::cache::hex;
use crate::direct::{Take, direct};
use crate::show::letters;
use crate::{Script, Show};

/// Within the show, outside its history. It is apart from the caches, as its files cost money to make again.
pub const FOLDER: &str = ".reelwright/cloud";

/// A voice in someone's ElevenLabs account.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CloudVoice {
    pub id: String,
    #[serde(default)]
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CloudLine {
    pub voice: String,
    pub text: String,
    language: Language,
}

impl CloudLine {
    pub fn new(voice: String, text: String) -> Self {
        Self { voice, language: Language::of(&text), text }
    }

    /// From the show's folder. It depends on the voice and the words alone, and on no version of ours.
    pub fn file(&self) -> PathBuf {
        let hash = Sha256::new().chain_update(&self.voice).chain_update("\n").chain_update(&self.text).finalize();
        format!("{FOLDER}/{}.wav", hex(&hash[..16])).into()
    }

    /// What to keep in its file. `times` are when each character begins and ends.
    pub fn take(&self, pcm: &[u8], times: &[(f32, f32)]) -> Result<Vec<u8>, BadTake> {
        let line = Line { language: self.language, ..Line::new(&self.text, Voice::default()) };
        rw_voice::from_timestamps(pcm, &line, times)
    }
}

/// What a script has in cloud voices, each line once.
#[derive(Default)]
pub struct CloudLines {
    pub fetched: BTreeSet<PathBuf>,
    pub missing: BTreeMap<PathBuf, CloudLine>,
}

pub fn lines(show: &Show, script: &Script) -> CloudLines {
    direct(show, script).cloud
}

/// Gives the fetched sound to each line that has no take.
pub(crate) fn dub(show: &Show, reading: &Reading, takes: &mut [Take]) -> CloudLines {
    let voice_of = |key: &str| show.cast.iter().find(|(id, own)| own.answers_to(id, key))?.1.cloud_voice.as_ref();
    let voices: Vec<_> = reading.characters.iter().map(|character| voice_of(&character.key)).collect();
    let mut all = CloudLines::default();
    for utterance in takes.iter_mut().flat_map(|take| &mut take.steps).flat_map(|step| &mut step.utterances) {
        let line = &mut utterance.line;
        let Some((voice, root)) = voices[utterance.who.0].zip(show.root()) else { continue };
        if line.recorded.is_some() || letters(&line.text).is_empty() {
            continue;
        }
        let wanted = CloudLine { voice: voice.id.clone(), text: line.text.trim().into(), language: line.language };
        let file = wanted.file();
        line.recorded =
            rw_voice::replay(&root.join(&file), &[(line, 0.0)]).ok().and_then(|mut one| one.pop()).map(Box::new);
        if line.recorded.is_some() {
            all.fetched.insert(file);
        } else {
            all.missing.insert(file, wanted);
        }
    }
    all
}

impl CloudLines {
    pub(crate) fn notice(&self) -> Option<String> {
        let notice =
            "Some lines have not been fetched in their cloud voices, so the characters' own voices spoke them.";
        (!self.missing.is_empty()).then(|| notice.into())
    }
}
