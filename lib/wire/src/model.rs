//! A call to a model, as a show's daemon may describe it. `rwd-keys` writes the vendor's request from this, so nothing else
//! can be asked for on someone's key.

use serde::{Deserialize, Serialize};

use crate::{Outcome, Usd};

/// The longest frame, either way, on a link from [`crate::keys::AskModel`].
pub const PROMPT_LIMIT: usize = 6 * 1024 * 1024;

#[derive(Debug, Serialize, Deserialize)]
pub struct Prompt {
    pub model: Model,
    pub system: String,
    pub tools: Vec<Tool>,
    pub messages: Vec<Message>,
    pub max_tokens: u32,
    /// A JSON Schema that the reply must fit.
    pub format: Option<String>,
    /// Whether the next call is likely to begin as this one does.
    pub goes_on: bool,
    /// The one that the cost is put down to.
    pub episode: Option<String>,
    pub budget: Budget,
}

/// The settings say which model each is.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Model {
    Writer,
    Quick,
}

/// A show's own limits, from its `show.json`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Budget {
    pub max_usd_per_request: Option<Usd>,
    pub max_usd_per_episode: Option<Usd>,
    pub max_usd_per_month: Option<Usd>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    pub input: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Message {
    pub role: Speaker,
    pub content: Vec<Block>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speaker {
    User,
    Assistant,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    Text(String),
    /// Both kinds must be given back untouched.
    Thinking {
        thinking: String,
        signature: String,
    },
    RedactedThinking(String),
    /// `input` is a JSON object.
    ToolUse {
        id: String,
        name: String,
        input: String,
    },
    /// `png` is in base64.
    ToolResult {
        id: String,
        text: String,
        png: Option<String>,
        failed: bool,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ModelNews {
    /// More of what it is writing.
    Text(String),
    Ended(Outcome<Reply>),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Reply {
    /// Those that it finished.
    pub content: Vec<Block>,
    pub stop: Stop,
    pub cost: Usd,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    /// It has finished, or waits for its tools.
    Done,
    /// It asks to be called again.
    Paused,
    OutOfRoom,
    Declined,
}
