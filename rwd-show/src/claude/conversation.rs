//! One person's chat on disk: what they are shown, and what the model is sent.
//!
//! The model's side is only ever added to, since its thinking is signed over all that came before.

use rw_wire::UserId;
use rw_wire::model::{Block, Message, Speaker};
use serde::{Deserialize, Serialize};

use super::chat::Entry;
use crate::failure::Answer;
use crate::folder::{CHATS, Folder};

/// Past either of these, the model's side starts again from a recap.
const MAX_TEXT_BYTES: usize = 300_000;
const MAX_PICTURE_BYTES: usize = 2_000_000;
const RECAP_BYTES: usize = 12_000;
const MAX_SHOWN_BYTES: usize = 1_000_000;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Conversation {
    pub entries: Vec<Entry>,
    pub messages: Vec<Message>,
    /// A hash of the instructions and tools that `messages` began under.
    setup: String,
    /// The last that the model was given.
    briefing: String,
}

fn file(person: &UserId) -> String {
    format!("{CHATS}/{person}.json")
}

/// Where the longest run at the end begins that is within so many bytes.
fn tail(entries: &[Entry], bytes: usize) -> usize {
    let mut total = 0;
    let is_over = |entry: &Entry| {
        total += entry.words().map_or(100, |(_, text)| text.len());
        total > bytes
    };
    entries.iter().rposition(is_over).map_or(0, |index| index + 1)
}

impl Conversation {
    pub fn of(folder: &Folder, person: &UserId) -> Answer<Conversation> {
        Ok(folder.read(&file(person))?.map_or(Ok(Conversation::default()), |bytes| serde_json::from_slice(&bytes))?)
    }

    pub fn save(mut self, folder: &Folder, person: &UserId) -> Answer<()> {
        self.entries.drain(..tail(&self.entries, MAX_SHOWN_BYTES));
        Ok(folder.write(file(person), &serde_json::to_vec(&self)?)?)
    }

    /// Adds the person's message, after whatever the model needs in order to follow it.
    pub fn hear(&mut self, setup: String, briefing: String, words: String) {
        let mut content = Vec::new();
        if self.setup != setup || self.is_long() {
            content.extend(self.recap().map(Block::Text));
            (self.messages, self.setup, self.briefing) = (Vec::new(), setup, String::new());
        }
        if self.briefing != briefing {
            content.push(Block::Text(briefing.clone()));
            self.briefing = briefing;
        }
        content.push(Block::Text(words));
        self.messages.push(Message { role: Speaker::User, content });
    }

    /// All that a model which keeps no history needs for one turn. One that does keep it then starts again.
    pub fn retell(&mut self, briefing: String, words: String) -> String {
        (self.messages, self.setup) = Default::default();
        self.recap().into_iter().chain([briefing, words]).collect::<Vec<_>>().join("\n")
    }

    fn recap(&self) -> Option<String> {
        let said = self.entries[tail(&self.entries, RECAP_BYTES)..].iter().filter_map(Entry::words);
        let recap: String = said.map(|(who, text)| format!("{who}: {text}\n")).collect();
        (!recap.is_empty()).then(|| format!("<earlier>\n{recap}</earlier>"))
    }

    /// Tells the model of tools that it called and that were never run, as it must be told of each.
    pub fn answer_the_rest(&mut self) {
        let [.., Message { role: Speaker::Assistant, content: asked }, results] = &mut self.messages[..] else {
            return;
        };
        let calls =
            asked.iter().filter_map(|block| if let Block::ToolUse { id, .. } = block { Some(id) } else { None });
        let stopped =
            |id: &String| Block::ToolResult { id: id.clone(), text: "Stopped.".into(), png: None, failed: true };
        let rest: Vec<_> = calls.skip(results.content.len()).map(stopped).collect();
        results.content.extend(rest);
    }

    fn is_long(&self) -> bool {
        let sizes = self.messages.iter().flat_map(|message| &message.content).map(|block| match block {
            Block::Text(text) | Block::RedactedThinking(text) | Block::Thinking { thinking: text, .. } => {
                (text.len(), 0)
            }
            Block::ToolUse { input, .. } => (input.len(), 0),
            Block::ToolResult { text, png, .. } => (text.len(), png.as_ref().map_or(0, String::len)),
        });
        let (text, pictures) = sizes.fold((0, 0), |sum, size| (sum.0 + size.0, sum.1 + size.1));
        text > MAX_TEXT_BYTES || pictures > MAX_PICTURE_BYTES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_model_is_briefed_when_things_change_and_starts_again_from_a_recap() {
        let mut chat = Conversation { entries: vec![Entry::You { text: "Tea?".into() }], ..Conversation::default() };
        let mut hear = |setup: &str, briefing: &str, words: &str| {
            chat.hear(setup.into(), briefing.into(), words.into());
            (chat.messages.len(), chat.messages.last().unwrap().content.len())
        };

        assert_eq!([hear("a", "one", "x"), hear("a", "one", "x"), hear("a", "two", "x")], [(1, 3), (2, 1), (3, 2)]);
        assert_eq!([hear("b", "two", &"x".repeat(MAX_TEXT_BYTES)), hear("b", "two", "x")], [(1, 3), (1, 3)]);
        assert_eq!(chat.messages[0].content[0], Block::Text("<earlier>\nPerson: Tea?\n</earlier>".into()));
    }
}
