//! What a model is told of the show before it is asked anything.

use std::fmt::Write;

use rw_engine::{Show, stock};
use rw_wire::UserId;
use serde::{Deserialize, Serialize};

use crate::failure::Answer;
use crate::folder::Folder;
use crate::memory::Memory;
use crate::proposals::Proposals;
use crate::workshop::Task;

/// Of each list, so that a large show does not make every call dear.
const MAX_LISTED: usize = 100;
const MAX_MEMORY_BYTES: usize = 40_000;

#[derive(Serialize, Deserialize)]
pub struct Brief {
    pub proposals_of: Option<UserId>,
}

impl Task for Brief {
    type Done = String;

    fn run(self, folder: &Folder) -> Answer<String> {
        let mut text = format!("<show>\n{}</show>\n", describe(folder, &folder.show()?)?);
        if let Some(person) = self.proposals_of {
            text += &Proposals::of(folder, &person)?.describe();
        }
        Ok(text)
    }
}

pub fn describe(folder: &Folder, show: &Show) -> Answer<String> {
    let about = &show.about;
    let mut text = format!("Title: {}\nLogline: {}\nSetting: {}\nCast:\n", about.title, about.logline, about.setting);
    for character in stock::characters(show).iter().take(MAX_LISTED) {
        writeln!(text, "- {:.80}: {:.300}", character.name, character.description)?;
    }
    text += "Places:\n";
    for location in stock::locations(show).iter().take(MAX_LISTED) {
        writeln!(text, "- {:.120}", location.heading)?;
    }
    writeln!(text, "Episodes, by id: {}\nMemory:", show.episodes().join(", "))?;
    // The newest facts are the last, and are the ones kept.
    let facts = Memory::of(folder).unwrap_or_default().facts;
    let facts: String = facts.iter().map(|fact| format!("- {}: {}\n", fact.about, fact.fact)).collect();
    Ok(text + &facts[facts.ceil_char_boundary(facts.len().saturating_sub(MAX_MEMORY_BYTES))..])
}
