//! One person's proposals on disk, and the show as it would be with them.

use std::collections::BTreeMap;
use std::fs;
use std::io;

use rw_wire::{RefusalKind, UserId};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::failure::Answer;
use crate::folder::{CHATS, Folder};
use crate::parts::{self, Part};

const MAX_PROPOSALS: usize = 50;
/// Old and new texts together. They must all fit in one answer.
const MAX_BYTES: usize = 5 << 20;
const VERDICTS_KEPT: usize = 10;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Proposals {
    /// By the file that each would change.
    pub pending: BTreeMap<String, Proposal>,
    /// The latest, such as "accepted cast/char.otto.json".
    verdicts: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Proposal {
    /// The file as it was when this was first proposed, if there was one.
    pub before: Option<String>,
    pub after: String,
    /// Where in the script the change shows.
    pub line: Option<usize>,
}

fn file(person: &UserId) -> String {
    format!("{CHATS}/{person}.proposals.json")
}

/// As the engine reads it. `None` if there is no such file.
pub fn text_of(folder: &Folder, file: &str) -> Answer<Option<String>> {
    let Some(bytes) = folder.read(file)? else { return Ok(None) };
    match Part::of(file) {
        Some(Part::Script(episode)) => parts::script_text(&episode, &bytes).map(Some),
        _ => parts::text(&bytes).map(Some),
    }
}

impl Proposals {
    pub fn of(folder: &Folder, person: &UserId) -> Answer<Proposals> {
        Ok(folder.read(&file(person))?.map_or(Ok(Proposals::default()), |bytes| serde_json::from_slice(&bytes))?)
    }

    pub fn save(&self, folder: &Folder, person: &UserId) -> Answer<()> {
        Ok(folder.write(file(person), &serde_json::to_vec(self)?)?)
    }

    pub fn settle(&mut self, file: &str, verdict: &str) {
        if self.pending.remove(file).is_some() {
            self.verdicts.push(format!("{verdict} {file}"));
            self.verdicts.drain(..self.verdicts.len().saturating_sub(VERDICTS_KEPT));
        }
    }

    /// For the model.
    pub fn describe(&self) -> String {
        let pending: Vec<_> = self.pending.keys().map(|file| format!("pending {file}")).collect();
        format!("<proposals>{}</proposals>\n", [&self.verdicts[..], &pending].concat().join("; "))
    }
}

/// A folder of links to the show's files, with the proposed ones in their places.
pub struct Draft {
    pub folder: Folder,
    pub proposals: Proposals,
    /// Otherwise what is written is saved at once.
    pub is_proposing: bool,
    /// Each file that has been written since it was opened, with its text.
    pub written: Vec<(String, String)>,
    _kept: TempDir,
}

impl Draft {
    pub fn open(show: &Folder, proposer: Option<&UserId>) -> Answer<Draft> {
        let proposals = proposer.map(|person| Proposals::of(show, person)).transpose()?.unwrap_or_default();
        let kept = TempDir::new()?;
        let folder = Folder(kept.path().into());
        let tops = show.0.read_dir()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        for file in tops.filter(|top| !top.starts_with('.')).flat_map(|top| show.files_in(&top)) {
            let link = folder.0.join(&file);
            fs::create_dir_all(link.parent().unwrap_or(&folder.0))?;
            match fs::hard_link(show.0.join(file), link) {
                // Someone has just deleted it.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                linked => linked?,
            }
        }
        // A write replaces the link, and leaves the show's own file alone.
        proposals.pending.iter().try_for_each(|(file, proposal)| folder.write(file, proposal.after.as_bytes()))?;
        Ok(Draft { folder, proposals, is_proposing: proposer.is_some(), written: Vec::new(), _kept: kept })
    }

    /// What a tool says has become of its change.
    pub fn outcome(&self) -> &'static str {
        if self.is_proposing { "Proposed" } else { "Saved" }
    }

    pub fn propose(&mut self, part: &Part, after: String, line: Option<usize>) -> Answer<()> {
        part.vet(after.as_bytes())?;
        let (file, pending) = (part.file(), &mut self.proposals.pending);
        let before = match pending.remove(&file) {
            Some(earlier) => earlier.before,
            None => text_of(&self.folder, &file)?,
        };
        self.folder.write(&file, after.as_bytes())?;
        self.written.push((file.clone(), after.clone()));
        if self.is_proposing && before.as_ref() != Some(&after) {
            pending.insert(file, Proposal { before, after, line });
        }
        let bytes: usize =
            pending.values().map(|one| one.after.len() + one.before.as_ref().map_or(0, String::len)).sum();
        if pending.len() > MAX_PROPOSALS || bytes > MAX_BYTES {
            let why = "Too much is waiting to be accepted. Accept or reject some of it first.";
            return Err(RefusalKind::Conflict.because("too_many_proposals", why).into());
        }
        Ok(())
    }
}
