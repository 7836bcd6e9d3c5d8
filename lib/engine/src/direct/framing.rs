//! What a shot should show.

use rw_reading::{Framing, Who};

use super::blocking::Step;

/// From tight to loose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Size {
    Close,
    /// One person from the waist up.
    Medium,
    /// Several from the hips up.
    Two,
    /// Head to foot.
    Full,
    Wide,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub size: Size,
    pub on: Vec<Who>,
    pub pushes_in: bool,
    /// Asked for by a person, and so not to be improved on.
    pub is_fixed: bool,
}

impl View {
    pub fn new(size: Size, mut on: Vec<Who>) -> Self {
        on.sort();
        on.dedup();
        let size = if on.len() > 1 { size.max(Size::Two) } else { size };
        Self { size, on, pushes_in: false, is_fixed: false }
    }

    pub fn wide() -> Self {
        Self::new(Size::Wide, Vec::new())
    }

    pub fn noted(framing: Framing, on: Vec<Who>) -> Self {
        let size = match framing {
            Framing::Close => Size::Close,
            Framing::Medium => Size::Medium,
            Framing::Two => Size::Two,
            Framing::Wide => Size::Wide,
        };
        Self { is_fixed: true, ..Self::new(size, on) }
    }

    /// A note that names nobody is about those whom the step would have shown, with the speaker first.
    pub fn about(&self, step: &Step) -> Self {
        let speakers = step.utterances.iter().flat_map(|utterance| [Some(utterance.who), utterance.listener]).flatten();
        let shown = step.view.iter().flat_map(|view| view.on.iter().copied());
        let mut on = self.on.clone();
        for who in speakers.chain(shown).chain(step.after.keys().copied()).filter(|who| step.after.contains_key(who)) {
            if on.len() < if self.size == Size::Two { 2 } else { 1 } && !on.contains(&who) {
                on.push(who);
            }
        }
        Self { is_fixed: true, ..Self::new(self.size, on) }
    }

    /// A view that serves for both.
    pub fn with(&self, other: &Self) -> Self {
        Self::new(self.size.max(other.size), [&self.on[..], &other.on[..]].concat())
    }
}
