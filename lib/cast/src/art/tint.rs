//! Colours in the art files: one of the wearer's, or a fixed one, then any changes, as in `top light 0.2`.

use rw_ink::Colour;
use serde::Deserialize;

use crate::Look;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Tint {
    source: Source,
    changes: Vec<(Change, f64)>,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Fixed(Colour),
    Worn(fn(&Look) -> Colour),
}

type Change = fn(Colour, f64) -> Colour;

impl Tint {
    pub fn on(&self, look: &Look) -> Colour {
        let base = match self.source {
            Source::Fixed(colour) => colour,
            Source::Worn(field) => field(look),
        };
        self.changes.iter().fold(base, |colour, (change, amount)| change(colour, *amount))
    }
}

impl TryFrom<String> for Tint {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut words = text.split_whitespace().peekable();
        let source = match words.next().unwrap_or_default() {
            "skin" => Source::Worn(|look| look.skin),
            "hair" => Source::Worn(|look| look.hair_colour),
            "eyes" => Source::Worn(|look| look.eye_colour),
            "glasses" => Source::Worn(|look| look.glasses_colour),
            "hat" => Source::Worn(|look| look.hat_colour),
            "top" => Source::Worn(|look| look.top),
            "bottom" => Source::Worn(|look| look.bottom),
            "accent" => Source::Worn(|look| look.accent),
            "shoes" => Source::Worn(|look| look.shoes),
            "cream" => Source::Fixed(Colour::CREAM),
            "plum" => Source::Fixed(Colour::PLUM),
            "gold" => Source::Fixed(Colour::hex(0xf6c14e)),
            hex => Source::Fixed(hex.parse().map_err(|error| format!("{error}"))?),
        };
        let mut changes = Vec::new();
        while let Some(word) = words.next() {
            let change: Change = match word {
                "shade" => Colour::shade,
                "light" => Colour::light,
                "opacity" => Colour::opacity,
                "outline" => |colour, amount| colour.mix(colour.outline(), amount),
                "shine" => |colour, amount| {
                    let pallor = 0.1 + 1.6 * (colour.luma() - 0.5).max(0.0);
                    colour.mix(colour.brighten(1.45).mix(Colour::hex(0xfff0e0), pallor), amount)
                },
                _ => {
                    return Err(format!("{word:?} in {text:?} is not shade, light, opacity, outline or shine"));
                }
            };
            let amount = words.peek().and_then(|word| word.parse().ok());
            words.next_if(|_| amount.is_some());
            changes.push((change, amount.unwrap_or(1.0)));
        }
        Ok(Self { source, changes })
    }
}
