//! What an element inherits from those around it.

use std::rc::Rc;

use roxmltree::Node;
use rw_ink::Colour;
use rw_ink::kurbo::Affine;

use super::{Fault, number};
use crate::light::Grade;

/// Repeatable chance. Each element's dice come from its parent's and its own position, so nothing moves when a sibling is hidden.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Dice(u64);

impl Dice {
    pub fn from_words(words: &[String]) -> Self {
        words.iter().flat_map(|word| word.bytes()).fold(Self::default(), |dice, byte| dice.then(byte.into()))
    }

    /// SplitMix64's mixing step.
    pub fn then(self, salt: u64) -> Self {
        let mut bits = self.0.wrapping_add(salt.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// From 0 up to 1.
    pub fn fraction(self) -> f64 {
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn below(self, count: usize) -> usize {
        (self.fraction() * count as f64) as usize
    }
}

#[derive(Clone, Copy)]
pub(super) enum Value {
    Number(f64),
    Colour(Colour),
}

/// One use of a part: its arguments, and the element whose children fill its `<slot/>`.
pub(super) struct Call<'a> {
    pub arguments: Vec<(&'a str, Value)>,
    pub element: Node<'a, 'static>,
    pub caller: Option<Rc<Call<'a>>>,
}

#[derive(Clone, Default)]
pub(super) struct Scope<'a> {
    pub transform: Affine,
    pub grade: Grade,
    pub call: Option<Rc<Call<'a>>>,
    /// Which copy this is of the nearest repeat, and of the one around that.
    pub copy: [usize; 2],
    pub dice: Dice,
}

impl Scope<'_> {
    pub fn argument(&self, name: &str) -> Option<Value> {
        self.call.as_ref()?.arguments.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
    }

    pub fn variable(&self, name: &str) -> Option<f64> {
        match (self.argument(name), name) {
            (Some(Value::Number(number)), _) => Some(number),
            (_, "i") => Some(self.copy[0] as f64),
            (_, "j") => Some(self.copy[1] as f64),
            (_, "r" | "s" | "t") => Some(self.dice.then(name.as_bytes()[0].into()).fraction()),
            _ => None,
        }
    }

    pub fn number(&self, text: &str) -> Result<f64, Fault> {
        number::evaluate(text, &|name| self.variable(name))
    }

    pub fn numbers(&self, text: &str) -> Result<Vec<f64>, Fault> {
        text.split_whitespace().map(|sum| self.number(sum)).collect()
    }
}
