//! The cast as the engine uses it.

mod casting;
mod looks;
mod motions;
mod pictures;

use rw_cast::{Figure, Look};
use serde_json::{Value, json};

fn look(document: Value) -> Look {
    Look::from_json(&document.to_string()).unwrap()
}

fn figure(document: Value) -> Figure {
    Figure::new(&look(document)).unwrap()
}

fn choices(field: &str) -> Vec<&'static str> {
    Look::choices().into_iter().find(|(name, _)| *name == field).unwrap().1
}

fn every_build() -> impl Iterator<Item = (&'static str, Figure)> {
    choices("build").into_iter().map(|build| (build, figure(json!({"build": build, "outfit": "dress"}))))
}
