//! Describing a tool's input in JSON Schema.

use serde_json::json;

use crate::Fields;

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

pub fn object(inputs: &[Input]) -> Fields {
    let fields = [("type", json!("object")), ("properties", json!({})), ("required", json!([]))];
    let empty = fields.into_iter().chain([("additionalProperties", false.into())]);
    inputs.iter().fold(empty.map(|(name, value)| (name.into(), value)).collect(), with)
}

/// The schema of an object, with one more input.
pub fn with(mut object: Fields, input: &Input) -> Fields {
    let mut schema = match &input.shape {
        Shape::Text => json!({ "type": "string" }),
        Shape::Texts => json!({ "type": "array", "items": { "type": "string" } }),
        Shape::Whole => json!({ "type": "integer" }),
        Shape::Number => json!({ "type": "number" }),
        Shape::Object => json!({ "type": "object" }),
        Shape::OneOf(names) => json!({ "type": "string", "enum": names }),
    };
    schema["description"] = input.description.into();
    object["properties"][input.name] = schema;
    if let Some(required) = object["required"].as_array_mut().filter(|_| input.is_needed) {
        required.push(input.name.into());
    }
    object
}
