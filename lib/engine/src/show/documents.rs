//! `show.json` and `cast/char.<name>.json`, and how any of a show's files is read.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use rw_cast::Choices;
use rw_reading::identity;
use rw_voice::Voice;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::cloud::CloudVoice;

/// The version of the show folder's layout that this build reads and writes.
pub(super) const FORMAT: u32 = 1;
const MAX_DOCUMENT_BYTES: usize = 1 << 20;

/// `show.json`. Fields that belong to other programs are passed over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub format: u32,
    pub id: String,
    pub title: String,
    pub logline: String,
    /// Where and when it all happens.
    pub setting: String,
    pub style: String,
}

impl Default for About {
    fn default() -> Self {
        Self::new("", "")
    }
}

impl About {
    pub fn new(id: impl Into<String>, title: impl Into<String>) -> Self {
        Self {
            format: FORMAT,
            id: id.into(),
            title: title.into(),
            logline: String::new(),
            setting: String::new(),
            style: rw_sets::Style::default().name().into(),
        }
    }

    /// Whether a later Reelwright wrote the show, so that this one could misread it.
    pub fn is_of_later_format(&self) -> bool {
        self.format > FORMAT
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("it is only text and a number") + "\n"
    }
}

/// `cast/char.<name>.json`. Whatever is left out is cast from the name and the description.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CharacterDocument {
    pub name: String,
    /// Other names that cues call them by.
    pub aliases: Vec<String>,
    /// As a script would introduce them: "70, round, bald, glasses".
    pub description: String,
    pub look: Choices,
    pub voice: Option<Voice>,
    /// Heard in place of `voice`, in the lines that have been fetched.
    #[serde(rename = "cloudVoice", skip_serializing_if = "Option::is_none")]
    pub cloud_voice: Option<CloudVoice>,
}

impl CharacterDocument {
    /// `id` is the document's own, and `key` a name from a script after [`identity`].
    pub(crate) fn answers_to(&self, id: &str, key: &str) -> bool {
        let names = [self.name.as_str(), id.trim_start_matches("char.")]
            .into_iter()
            .chain(self.aliases.iter().map(String::as_str));
        names.into_iter().any(|name| identity(name) == key)
    }
}

pub(crate) fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if fs::metadata(path)?.is_dir() {
        return Err(io::Error::other("this is a folder, not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn read_text(path: &Path) -> Result<String, String> {
    let bytes = read_at_most(path, MAX_DOCUMENT_BYTES + 1).map_err(|cause| cause.to_string())?;
    if bytes.len() > MAX_DOCUMENT_BYTES {
        return Err(format!("the file is over the limit of {MAX_DOCUMENT_BYTES} bytes"));
    }
    rw_screenplay::decode(&bytes).map_err(|cause| cause.to_string())
}

/// The error names the field at fault.
pub(super) fn read_document<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let text = read_text(path)?;
    let mut reader = serde_json::Deserializer::from_str(&text);
    let document = serde_path_to_error::deserialize(&mut reader).map_err(|cause| cause.to_string())?;
    reader.end().map(|()| document).map_err(|cause| cause.to_string())
}
