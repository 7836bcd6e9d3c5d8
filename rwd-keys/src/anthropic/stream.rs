//! Putting a reply together from its events.

use rw_wire::Tokens;
use rw_wire::model::{Block, Stop};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Problem;
use crate::vendor::{Fault, Retry};

/// For what had arrived when a stream broke. It errs on the high side.
const BYTES_A_TOKEN: usize = 3;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    MessageStart {
        message: Opening,
    },
    ContentBlockStart {
        content_block: Start,
    },
    ContentBlockDelta {
        delta: Delta,
    },
    ContentBlockStop,
    MessageDelta {
        delta: Closing,
        usage: Usage,
    },
    MessageStop,
    Error {
        error: Problem,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub struct Opening {
    usage: Usage,
}

#[derive(Deserialize)]
pub struct Closing {
    stop_reason: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Start {
    Text {
        text: String,
    },
    Thinking {
        thinking: String,
        signature: Option<String>,
    },
    RedactedThinking {
        data: String,
    },
    ToolUse {
        id: String,
        name: String,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
#[serde(tag = "type")]
pub enum Delta {
    #[serde(rename = "text_delta")]
    Text { text: String },
    #[serde(rename = "input_json_delta")]
    Input { partial_json: String },
    #[serde(rename = "thinking_delta")]
    Thinking { thinking: String },
    #[serde(rename = "signature_delta")]
    Signature { signature: String },
    #[serde(other)]
    Other,
}

/// Cumulative. What is left out or null stands as it was.
#[derive(Deserialize)]
pub struct Usage {
    input_tokens: Option<u32>,
    output_tokens: Option<u32>,
    cache_read_input_tokens: Option<u32>,
    cache_creation_input_tokens: Option<u32>,
    cache_creation: Option<CacheCreation>,
}

#[derive(Deserialize)]
struct CacheCreation {
    ephemeral_5m_input_tokens: Option<u32>,
    ephemeral_1h_input_tokens: Option<u32>,
}

#[derive(Default)]
pub struct Assembly {
    pub finished: Vec<Block>,
    open: Option<Block>,
    reported: Tokens,
    bytes_written: usize,
    /// Known once the output has been counted.
    stop: Option<Stop>,
    has_ended: bool,
}

impl Assembly {
    /// Returns any text that is new.
    pub fn take(&mut self, event: Event) -> Result<Option<String>, Fault> {
        match event {
            Event::MessageStart { message } => self.count(message.usage),
            Event::ContentBlockStart { content_block } => self.open = begin(content_block),
            Event::ContentBlockDelta { delta } => return Ok(self.extend(delta)),
            Event::ContentBlockStop => self.finished.extend(self.open.take().and_then(finish)),
            Event::MessageDelta { delta, usage } => {
                self.count(usage);
                self.stop = delta.stop_reason.as_deref().map(stop).or(self.stop);
            }
            Event::MessageStop => self.has_ended = true,
            Event::Error { error: Problem { r#type: kind, message } } => {
                let is_passing = ["overloaded_error", "api_error"].contains(&kind.as_str()) && self.bytes_written == 0;
                return Err(Fault {
                    status: None,
                    kind,
                    message,
                    retry: if is_passing { Retry::Soon } else { Retry::Never },
                });
            }
            Event::Other => {}
        }
        Ok(None)
    }

    pub fn ending(&self) -> Option<Stop> {
        self.has_ended.then(|| self.stop.unwrap_or(Stop::Done))
    }

    /// Until the output has been counted, it is guessed from what has arrived.
    pub fn tokens(&self) -> Tokens {
        let guessed = if self.stop.is_some() { 0 } else { self.bytes_written.div_ceil(BYTES_A_TOKEN) as u32 };
        Tokens { output: self.reported.output.max(guessed), ..self.reported }
    }

    fn extend(&mut self, delta: Delta) -> Option<String> {
        let is_shown = matches!(delta, Delta::Text { .. });
        let (whole, more) = match (self.open.as_mut()?, delta) {
            (Block::Text(whole), Delta::Text { text: more })
            | (Block::ToolUse { input: whole, .. }, Delta::Input { partial_json: more })
            | (Block::Thinking { thinking: whole, .. }, Delta::Thinking { thinking: more })
            | (Block::Thinking { signature: whole, .. }, Delta::Signature { signature: more }) => (whole, more),
            _ => return None,
        };
        whole.push_str(&more);
        self.bytes_written += more.len();
        is_shown.then_some(more)
    }

    fn count(&mut self, usage: Usage) {
        let tokens = &mut self.reported;
        tokens.input = usage.input_tokens.unwrap_or(tokens.input);
        tokens.output = usage.output_tokens.unwrap_or(tokens.output);
        tokens.cache_read = usage.cache_read_input_tokens.unwrap_or(tokens.cache_read);
        if let Some(CacheCreation { ephemeral_5m_input_tokens: minutes, ephemeral_1h_input_tokens: hour }) =
            usage.cache_creation
        {
            (tokens.cached_for_minutes, tokens.cached_for_an_hour) = (minutes.unwrap_or(0), hour.unwrap_or(0));
        }
        if let Some(both) = usage.cache_creation_input_tokens {
            tokens.cached_for_minutes = both.saturating_sub(tokens.cached_for_an_hour);
        }
    }
}

fn begin(start: Start) -> Option<Block> {
    Some(match start {
        Start::Text { text } => Block::Text(text),
        Start::Thinking { thinking, signature } => {
            Block::Thinking { thinking, signature: signature.unwrap_or_default() }
        }
        Start::RedactedThinking { data } => Block::RedactedThinking(data),
        Start::ToolUse { id, name } => Block::ToolUse { id, name, input: String::new() },
        Start::Other => return None,
    })
}

/// Drops what the vendor would refuse to be given back: empty text, and a tool's input that was cut short.
fn finish(block: Block) -> Option<Block> {
    match block {
        Block::Text(text) if text.trim().is_empty() => None,
        Block::ToolUse { id, name, input } if input.is_empty() => Some(Block::ToolUse { id, name, input: "{}".into() }),
        Block::ToolUse { input, .. } if serde_json::from_str::<IgnoredAny>(&input).is_err() => None,
        block => Some(block),
    }
}

fn stop(reason: &str) -> Stop {
    match reason {
        "pause_turn" => Stop::Paused,
        "max_tokens" | "model_context_window_exceeded" | "schema_enforcement_failed" => Stop::OutOfRoom,
        "refusal" => Stop::Declined,
        _ => Stop::Done,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usage_is_cumulative_and_what_is_unknown_or_unfinished_is_passed_over() {
        let mut assembly = Assembly::default();
        let mut take = |events: &str| {
            events.lines().for_each(|event| drop(assembly.take(serde_json::from_str(event).unwrap()).unwrap()));
            (assembly.tokens(), assembly.ending(), assembly.finished.clone())
        };
        let (so_far, ending, _) = take(
            r#"{"type":"message_start","message":{"usage":{"input_tokens":5,"cache_creation_input_tokens":9,"cache_creation":{"ephemeral_1h_input_tokens":2}}}}
               {"type":"content_block_start","index":0,"content_block":{"type":"song"}}
               {"type":"content_block_stop","index":0}
               {"type":"fanfare","loud":true}
               {"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"t","name":"look","input":{}}}
               {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"{\"episode\":"}}"#,
        );
        let expected = Tokens { input: 5, output: 4, cache_read: 0, cached_for_minutes: 7, cached_for_an_hour: 2 };
        assert_eq!((so_far, ending), (expected, None));

        let whole = take(
            r#"{"type":"content_block_stop","index":1}
               {"type":"message_delta","delta":{"stop_reason":"max_tokens"},"usage":{"output_tokens":3,"input_tokens":null,"cache_creation_input_tokens":9}}
               {"type":"message_stop"}"#,
        );
        assert_eq!(whole, (Tokens { output: 3, ..expected }, Some(Stop::OutOfRoom), vec![]));
    }
}
