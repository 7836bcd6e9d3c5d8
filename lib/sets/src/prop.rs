//! Things that people hold.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use roxmltree::{Document, Node};
use rw_ink::kurbo::Point;
use rw_ink::{Drawing, Pen};

use crate::art::{self, Brief, Layer, MarkerKind};
use crate::light::COLOURS;
use crate::words::{Phrases, Words};
use crate::{Picture, PropDocument};

/// A hand prop in character units, resting on the origin, as someone facing right holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct Prop {
    pub drawing: Drawing,
    /// The point that goes in the hand.
    pub grip: Point,
}

static FILE: LazyLock<Document<'static>> = LazyLock::new(|| art::xml("props.xml"));

static WORDS: LazyLock<BTreeMap<&'static str, Phrases>> = LazyLock::new(|| {
    let words = |prop: Node<'static, '_>| {
        Phrases::new(["en", "es"].into_iter().filter_map(|key| prop.attribute(key)).flat_map(|list| list.split(',')))
    };
    definitions().map(|(id, prop)| (id, words(prop))).collect()
});

fn definitions() -> impl Iterator<Item = (&'static str, Node<'static, 'static>)> {
    FILE.root_element()
        .children()
        .filter(|node| node.has_tag_name("prop"))
        .filter_map(|node| Some((node.attribute("name")?, node)))
}

/// The id of every built-in prop, in alphabetical order.
pub fn props() -> impl Iterator<Item = &'static str> {
    WORDS.keys().copied()
}

/// The built-in prop that some English or Spanish words name: "a cup of tea" is `cup`, and "la llave" is `key`.
pub fn prop_named(words: &str) -> Option<&'static str> {
    Words::of(words).first_of(&WORDS).copied()
}

impl Prop {
    pub fn from_picture(picture: &Picture, document: &PropDocument) -> Self {
        let (drawing, bounds) = picture.standing(document.size);
        let [across, down] = document.grip;
        Self { drawing, grip: Point::new(bounds.x0 + across * bounds.width(), bounds.y0 + down * bounds.height()) }
    }

    /// `line_width` is that of the people's outlines in the same shot, in character units.
    pub fn built_in(id: &str, line_width: f64) -> Option<Self> {
        let (_, definition) = definitions().find(|(name, _)| *name == id)?;
        let brief =
            Brief { palette: COLOURS.palette.clone(), pen: Some(Pen { width: line_width }), ..Brief::default() };
        let mut painting = art::paint(definition, &brief).unwrap_or_else(|error| panic!("art/props.xml: {error}"));
        let grip = painting.markers(MarkerKind::Grip).next()?.at();
        Some(Self { drawing: painting.take(Layer::Back).drawing, grip })
    }
}
