//! Describing a tool's input in JSON Schema.

use rw_wire::model::Tool;
use serde_json::{Map, json};

pub enum Shape {
    Text,
    Texts,
    Whole,
    Number,
    Object,
    OneOf(Vec<&'static str>),
}

pub struct Input {
    name: &'static str,
    shape: Shape,
    description: &'static str,
    is_needed: bool,
}

pub const fn needs(name: &'static str, shape: Shape, description: &'static str) -> Input {
    Input { name, shape, description, is_needed: true }
}

pub const fn takes(name: &'static str, shape: Shape, description: &'static str) -> Input {
    Input { name, shape, description, is_needed: false }
}

pub fn tool(name: &str, description: &str, inputs: &[Input]) -> Tool {
    let property = |input: &Input| {
        let mut schema = match &input.shape {
            Shape::Text => json!({ "type": "string" }),
            Shape::Texts => json!({ "type": "array", "items": { "type": "string" } }),
            Shape::Whole => json!({ "type": "integer" }),
            Shape::Number => json!({ "type": "number" }),
            Shape::Object => json!({ "type": "object" }),
            Shape::OneOf(names) => json!({ "type": "string", "enum": names }),
        };
        schema["description"] = input.description.into();
        (input.name.to_owned(), schema)
    };
    let properties: Map<_, _> = inputs.iter().map(property).collect();
    let required: Vec<_> = inputs.iter().filter(|input| input.is_needed).map(|input| input.name).collect();
    let schema =
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false });
    Tool { name: name.into(), description: description.into(), input: schema.to_string() }
}
