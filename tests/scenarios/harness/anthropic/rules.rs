//! What Anthropic's Messages API refuses with a 400.

use std::hash::{DefaultHasher, Hash, Hasher};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

type Verdict = Result<(), String>;

const MODELS: [&str; 4] = ["claude-fable-5-2", "claude-opus-5-6", "claude-sonnet-5-6", "claude-haiku-5-5"];

fn require(holds: bool, complaint: &str) -> Verdict {
    holds.then_some(()).ok_or(complaint.into())
}

fn has_fields(object: &Value, needed: &str, optional: &str) -> Verdict {
    let fields = object.as_object().ok_or(format!("{object} is not an object"))?;
    let is_known = |name: &String| needed.split(' ').chain(optional.split(' ')).any(|known| known == name);
    let fits = needed.split(' ').all(|name| fields.contains_key(name)) && fields.keys().all(is_known);
    require(fits, &format!("expected {needed}, found {:?}", fields.keys().collect::<Vec<_>>()))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Thinking is signed over all that came before it, so history that has been changed is caught.
pub fn signature(request: &Value, messages: usize) -> String {
    let mut hasher = DefaultHasher::new();
    json!([request["system"], request["tools"], list(&request["messages"])[..messages]]).to_string().hash(&mut hasher);
    hasher.finish().to_string()
}

fn vet_block(block: &Value, signature: &str) -> Verdict {
    match block["type"].as_str().unwrap_or_default() {
        "text" => has_fields(block, "type text", "cache_control")
            .and(require(block["text"].as_str().is_some_and(|text| !text.trim().is_empty()), "empty text")),
        "thinking" => has_fields(block, "type thinking signature", "")
            .and(require(block["signature"] == signature, "what came before a thinking block was changed")),
        "tool_use" => has_fields(block, "type id name input", "").and(require(block["input"].is_object(), "bad input")),
        "tool_result" => has_fields(block, "type tool_use_id content", "is_error")
            .and(list(&block["content"]).iter().try_for_each(|inner| vet_block(inner, ""))),
        "image" => {
            let source = &block["source"];
            let bytes = STANDARD.decode(source["data"].as_str().unwrap_or_default()).unwrap_or_default();
            let is_png =
                source["type"] == "base64" && source["media_type"] == "image/png" && bytes.starts_with(b"\x89PNG");
            require(is_png, "not a picture")
        }
        other => Err(format!("unknown block {other}")),
    }
}

pub fn vet(request: &Value) -> Verdict {
    has_fields(request, "model max_tokens messages stream", "system tools cache_control output_config")?;
    require(MODELS.iter().any(|model| request["model"] == *model), "unknown model")?;
    for tool in list(&request["tools"]) {
        has_fields(tool, "name description input_schema", "")?;
        require(tool["input_schema"]["type"] == "object", "a tool's input is an object")?;
    }
    if let Some(config) = request.get("output_config") {
        has_fields(&config["format"], "type schema", "")?;
    }

    let (messages, mut unanswered) = (list(&request["messages"]), Vec::new());
    require(
        [messages.first(), messages.last()].iter().all(|end| end.is_some_and(|end| end["role"] == "user")),
        "roles",
    )?;
    for (number, message) in messages.iter().enumerate() {
        has_fields(message, "role content", "")?;
        let blocks = list(&message["content"]);
        require(!blocks.is_empty(), "an empty message")?;
        let signature = signature(request, number);
        blocks.iter().try_for_each(|block| vet_block(block, &signature))?;
        let ids = |field: &str| blocks.iter().filter_map(|block| block.get(field)).collect::<Vec<_>>();
        require(ids("tool_use_id") == unanswered, "each tool_use needs its tool_result in the next message")?;
        unanswered = ids("id");
    }
    Ok(())
}
