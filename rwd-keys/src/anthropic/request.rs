//! A prompt as Anthropic's Messages API takes it.

use rw_wire::model::{Block, Prompt, Speaker, Tool};
use serde::Serialize;
use serde_json::value::RawValue;

/// The most that a picture counts as, however large.
const PICTURE_TOKENS: usize = 5000;
/// What the vendor adds to a prompt, such as how to use tools.
const HIDDEN_TOKENS: usize = 2000;

#[derive(Serialize)]
struct Request<'a> {
    model: &'a str,
    max_tokens: u32,
    stream: bool,
    system: &'a str,
    messages: Vec<Message<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tools: Vec<Offered<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cache_control: Option<CacheControl>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_config: Option<OutputConfig<'a>>,
}

#[derive(Serialize)]
struct Message<'a> {
    role: Speaker,
    content: Vec<Content<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Content<'a> {
    Text { text: &'a str },
    Image { source: Source<'a> },
    Thinking { thinking: &'a str, signature: &'a str },
    RedactedThinking { data: &'a str },
    ToolUse { id: &'a str, name: &'a str, input: &'a RawValue },
    ToolResult { tool_use_id: &'a str, content: Vec<Content<'a>>, is_error: bool },
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "base64")]
struct Source<'a> {
    media_type: &'static str,
    data: &'a str,
}

#[derive(Serialize)]
struct Offered<'a> {
    name: &'a str,
    description: &'a str,
    input_schema: &'a RawValue,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "ephemeral")]
struct CacheControl {}

#[derive(Serialize)]
struct OutputConfig<'a> {
    format: Format<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "json_schema")]
struct Format<'a> {
    schema: &'a RawValue,
}

fn content(block: &Block) -> serde_json::Result<Content<'_>> {
    Ok(match block {
        Block::Text(text) => Content::Text { text },
        Block::Thinking { thinking, signature } => Content::Thinking { thinking, signature },
        Block::RedactedThinking(data) => Content::RedactedThinking { data },
        Block::ToolUse { id, name, input } => Content::ToolUse { id, name, input: serde_json::from_str(input)? },
        Block::ToolResult { id, text, png, failed } => {
            let picture = png.iter().map(|data| Content::Image { source: Source { media_type: "image/png", data } });
            let content = [Content::Text { text }].into_iter().chain(picture).collect();
            Content::ToolResult { tool_use_id: id, content, is_error: *failed }
        }
    })
}

fn offered(Tool { name, description, input }: &Tool) -> serde_json::Result<Offered<'_>> {
    Ok(Offered { name, description, input_schema: serde_json::from_str(input)? })
}

pub fn body(prompt: &Prompt, model: &str) -> serde_json::Result<Vec<u8>> {
    let messages = prompt.messages.iter().map(|message| {
        Ok(Message { role: message.role, content: message.content.iter().map(content).collect::<Result<_, _>>()? })
    });
    let schema = prompt.format.as_deref().map(serde_json::from_str).transpose()?;
    serde_json::to_vec(&Request {
        model,
        max_tokens: prompt.max_tokens,
        stream: true,
        system: &prompt.system,
        messages: messages.collect::<serde_json::Result<_>>()?,
        tools: prompt.tools.iter().map(offered).collect::<Result<_, _>>()?,
        cache_control: prompt.goes_on.then_some(CacheControl {}),
        output_config: schema.map(|schema| OutputConfig { format: Format { schema } }),
    })
}

/// No token of text is shorter than a byte.
pub fn most_tokens(prompt: &Prompt, body: &[u8]) -> u32 {
    let blocks = prompt.messages.iter().flat_map(|message| &message.content);
    let pictures =
        blocks.filter_map(|block| if let Block::ToolResult { png, .. } = block { png.as_ref() } else { None });
    (pictures.fold(body.len(), |tokens, png| tokens + PICTURE_TOKENS - png.len()) + HIDDEN_TOKENS) as u32
}
