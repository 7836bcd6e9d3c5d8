//! Colours as the art writes them: `wood`, `wood-70` (shaded), `wood+15` (lit), `plum/10` (faint), `coral|honey` (by turns).

use rw_ink::Colour;

use super::Fault;
use super::scope::{Scope, Value};
use crate::catalogue::Palette;

const OPERATORS: [char; 5] = ['-', '+', '*', '/', '~'];
/// Palette entries may name each other, but not in a circle.
const MAX_DEPTH: u32 = 8;

pub(crate) fn resolve(text: &str, palette: &Palette) -> Result<Colour, Fault> {
    in_scope(text, palette, &Scope::default())
}

pub(super) fn in_scope(text: &str, palette: &Palette, scope: &Scope) -> Result<Colour, Fault> {
    read(text, palette, scope, 0).ok_or_else(|| format!("`{text}` is not a colour"))
}

fn read(text: &str, palette: &Palette, scope: &Scope, depth: u32) -> Option<Colour> {
    let choices: Vec<_> = text.split(['|', '?']).collect();
    let choice =
        choices[if text.contains('?') { scope.dice.below(choices.len()) } else { scope.copy[0] % choices.len() }];
    let named = |name: &str| match (scope.argument(name), palette.get(name)) {
        (Some(Value::Colour(colour)), _) if depth == 0 => Some(colour),
        (_, Some(entry)) if depth < MAX_DEPTH => read(entry, palette, scope, depth + 1),
        _ => name.parse().ok(),
    };
    let mut steps = choice.split(OPERATORS);
    let mut colour = named(steps.next()?)?;
    for (operator, step) in choice.matches(OPERATORS).zip(steps) {
        let (percent, other) = step.split_at(step.find(|c: char| !c.is_ascii_digit()).unwrap_or(step.len()));
        let amount = percent.parse::<f64>().ok()? / 100.0;
        colour = match (operator, other) {
            ("-", "") => colour.shade(amount),
            ("+", "") => colour.light(amount),
            ("*", "") => colour.brighten(amount),
            ("/", "") => colour.opacity(amount),
            ("~", other) => colour.mix(named(other)?, amount),
            _ => return None,
        };
    }
    Some(colour)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_lead_to_colours_and_steps_apply_in_order() {
        let palette = Palette::from(
            [("wood", "#804020"), ("door", "wood*50"), ("knot", "knot")].map(|(k, v)| (k.into(), v.into())),
        );
        assert_eq!(resolve("door/50", &palette), Ok(Colour::hex(0x402010).opacity(0.5)));
        assert_eq!(resolve("#000000~50wood|door", &palette), Ok(Colour::hex(0x402010)));
        for bad in ["knot", "oak", "wood-", "wood~50"] {
            assert!(resolve(bad, &palette).is_err(), "{bad}");
        }
    }
}
