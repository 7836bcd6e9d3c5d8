//! The tools that a model is offered: their names, words and inputs. Whoever runs a tool is elsewhere.

pub mod desk;
pub mod mcp;
pub mod schema;
pub mod service;
pub mod show;

use rw_wire::model::Tool;
use serde_json::{Map, Value};

pub type Fields = Map<String, Value>;

/// What a tool does to the things that it works on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    /// It takes nothing away, and a second call adds a second thing.
    Adds,
    /// It may replace or end something.
    Changes,
}

pub struct Card {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub effect: Effect,
    /// A JSON Schema.
    pub input: Fields,
}

impl From<Card> for Tool {
    fn from(Card { name, description, input, .. }: Card) -> Tool {
        Tool { name: name.into(), description: description.into(), input: Value::from(input).to_string() }
    }
}

/// Declares an enum of tools, each as `Variant "name" "Title" Effect(inputs): "Description";`.
#[macro_export]
macro_rules! tools {
    ($(#[$doc:meta])* $set:ident { $($tool:ident $name:literal $title:literal $effect:ident($($input:expr),* $(,)?): $description:expr;)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub enum $set {
            $($tool,)+
        }

        impl $set {
            pub const ALL: &[$set] = &[$($set::$tool),+];

            pub fn named(name: &str) -> Option<$set> {
                match name {
                    $($name => Some($set::$tool),)+
                    _ => None,
                }
            }

            pub fn card(self) -> $crate::Card {
                match self {
                    $($set::$tool => $crate::Card {
                        name: $name,
                        title: $title,
                        description: $description,
                        effect: $crate::Effect::$effect,
                        input: $crate::schema::object(&[$($input),*]),
                    },)+
                }
            }
        }
    };
}
