//! `memory.json`: what the show's people, and Claude, should keep in mind from one episode to the next.

use serde::{Deserialize, Serialize};

use crate::failure::Answer;
use crate::folder::Folder;
use crate::parts::{invalid, parse};

pub const ID: &str = "memory";
pub const FILE: &str = "memory.json";
pub const MAX_FACTS: usize = 500;
pub const MAX_FACT_CHARS: usize = 500;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Memory {
    pub facts: Vec<Fact>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fact {
    /// A character, a place or an episode. Empty for the show as a whole.
    #[serde(default)]
    pub about: String,
    pub fact: String,
}

impl Fact {
    pub fn is_fit(&self) -> bool {
        !self.fact.trim().is_empty()
            && [&self.about, &self.fact].iter().all(|text| text.chars().count() <= MAX_FACT_CHARS)
    }
}

impl Memory {
    pub fn of(folder: &Folder) -> Answer<Memory> {
        folder.read(FILE)?.map_or(Ok(Memory::default()), |bytes| parse(&bytes))
    }

    pub fn vet(&self) -> Answer<()> {
        if self.facts.len() > MAX_FACTS {
            return Err(invalid("facts", format!("a show remembers at most {MAX_FACTS}")));
        }
        match self.facts.iter().position(|fact| !fact.is_fit()) {
            Some(index) => {
                Err(invalid(&format!("facts[{index}]"), format!("must have 1 to {MAX_FACT_CHARS} characters")))
            }
            None => Ok(()),
        }
    }
}
