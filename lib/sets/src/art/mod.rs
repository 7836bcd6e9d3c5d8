//! The embedded `art/` folder, and the painter that turns its files into drawings. docs/sets.md describes the format.

mod colour;
mod number;
mod painter;
mod painting;
mod scope;
mod shape;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use roxmltree::{Document, Node};
use serde::de::DeserializeOwned;

pub(crate) use colour::resolve as colour;
pub(crate) use painting::{Brief, Layer, Marker, MarkerKind, Painting};
pub(crate) use scope::Dice;

use crate::Error;

static ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/art");

/// What is wrong with one element; the painter adds where it is.
type Fault = String;

/// The names, without their extension, of one folder's files of one type.
pub(crate) fn names_in(folder: &str, extension: &'static str) -> impl Iterator<Item = &'static str> {
    let paths = ART.get_dir(folder).into_iter().flat_map(Dir::files).map(|file| file.path());
    paths
        .filter(move |path| path.extension().is_some_and(|found| found == extension))
        .filter_map(|path| path.file_stem()?.to_str())
}

// The files are part of the program and the tests read every one, so a broken file is a bug and not bad input.
fn text(path: &str) -> &'static str {
    ART.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_else(|| panic!("art/{path} is missing"))
}

pub(crate) fn json<T: DeserializeOwned>(path: &str) -> T {
    serde_json::from_str(text(path)).unwrap_or_else(|error| panic!("art/{path}: {error}"))
}

pub(crate) fn xml(path: &str) -> Document<'static> {
    Document::parse(text(path)).unwrap_or_else(|error| panic!("art/{path}: {error}"))
}

static LIBRARY: LazyLock<Vec<Document<'static>>> =
    LazyLock::new(|| names_in("parts", "xml").map(|name| xml(&format!("parts/{name}.xml"))).collect());

/// Paints the children of `root`, which may use the shared parts and those of its own file.
pub(crate) fn paint(root: Node<'_, 'static>, brief: &Brief) -> Result<Painting, Error> {
    let definitions = LIBRARY.iter().chain([root.document()]).flat_map(|file| file.root_element().children());
    let parts: BTreeMap<_, _> = definitions
        .filter(|node| node.has_tag_name("part"))
        .filter_map(|node| Some((node.attribute("name")?, node)))
        .collect();
    painter::paint(root, &parts, brief)
}
