//! An episode's comments, as they are kept beside its script.

mod anchor;
mod mentions;

use jiff::Timestamp;
use rw_wire::UserId;
use rw_wire::auth::Named;
use serde::{Deserialize, Serialize};

pub use self::anchor::{Anchor, Trail};
pub use self::mentions::mentioned;
use crate::failure::Answer;
use crate::folder::Folder;
use crate::parts::{Part, parse, pretty};

#[derive(Default, Serialize, Deserialize)]
pub struct Threads {
    pub threads: Vec<Thread>,
}

/// On a line of the script, or on a moment of the cartoon.
#[derive(Clone, Serialize, Deserialize)]
pub struct Thread {
    /// That of the comment that began it.
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Anchor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    pub resolved: Option<Signature>,
    pub comments: Vec<Comment>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Comment {
    pub id: String,
    #[serde(flatten)]
    pub signature: Signature,
    pub text: String,
    pub mentions: Vec<UserId>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Signature {
    pub by: Named,
    pub at: Timestamp,
}

impl Threads {
    /// `script` is the episode's as it stands, which may have been edited on someone's own computer.
    pub fn of(folder: &Folder, episode: &str, script: &str) -> Answer<Threads> {
        let bytes = folder.read(&Part::Comments(episode.into()).file())?;
        let mut threads = bytes.map_or(Ok(Threads::default()), |bytes| parse(&bytes))?;
        threads.anchors().for_each(|anchor| anchor.settle(script));
        Ok(threads)
    }

    pub fn has_lines(&self) -> bool {
        self.threads.iter().any(|thread| thread.line.is_some())
    }

    pub fn follow(&mut self, old: &str, new: &str) {
        let trail = Trail::between(old, new);
        self.anchors().for_each(|anchor| trail.carry(anchor));
    }

    fn anchors(&mut self) -> impl Iterator<Item = &mut Anchor> {
        self.threads.iter_mut().filter_map(|thread| thread.line.as_mut())
    }

    pub fn to_json(&self) -> String {
        pretty(self)
    }
}
