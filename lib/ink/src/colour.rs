//! Colours, and the house rules for shading and outlining them.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An sRGB colour with straight alpha. In text it is `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Colour {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour; write one like \"#e8604c\"")]
pub struct ColourError(String);

impl Colour {
    /// Our black.
    pub const PLUM: Self = Self::hex(0x2b1730);
    /// Our white.
    pub const CREAM: Self = Self::hex(0xfff6e6);
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour from `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: 255 }
    }

    /// This colour with its alpha multiplied by `opacity`.
    pub fn opacity(self, opacity: f64) -> Self {
        Self { a: byte(f64::from(self.a) * opacity), ..self }
    }

    /// Moves `amount` of the way to `other`. Like every mixing rule here, it keeps this colour's alpha.
    pub fn mix(self, other: Self, amount: f64) -> Self {
        self.combine(other, |from, to| from + (to - from) * amount)
    }

    pub fn multiply(self, other: Self) -> Self {
        self.combine(other, |a, b| a * b / 255.0)
    }

    /// Scales every channel, which lightens a dark colour without greying it.
    pub fn brighten(self, factor: f64) -> Self {
        self.combine(self, |channel, _| channel * factor)
    }

    /// The colour in shadow; 1 is the usual depth.
    pub fn shade(self, amount: f64) -> Self {
        let [r, g, b] = [self.r, self.g, self.b].map(i32::from);
        // Plum over green turns grey, so greens are shaded teal.
        let cast = if g > r + 10 && g > b - 10 { 0xb4cfd4 } else { 0xd9bfcf };
        self.mix(self.multiply(Self::hex(cast)), amount)
    }

    pub fn skin_shade(self) -> Self {
        self.multiply(Self::hex(0xe8c2bd))
    }

    /// The colour in warm light.
    pub fn light(self, amount: f64) -> Self {
        self.mix(Self::hex(0xfff0d4), amount)
    }

    /// The colour of the line around a shape of this colour.
    pub fn outline(self) -> Self {
        self.multiply(Self::hex(0xb8828c)).mix(Self::PLUM, 0.52)
    }

    /// Perceived lightness, from 0 to 1.
    pub fn luma(self) -> f64 {
        (0.299 * f64::from(self.r) + 0.587 * f64::from(self.g) + 0.114 * f64::from(self.b)) / 255.0
    }

    fn combine(self, other: Self, rule: impl Fn(f64, f64) -> f64) -> Self {
        let channel = |a: u8, b: u8| byte(rule(a.into(), b.into()));
        Self { r: channel(self.r, other.r), g: channel(self.g, other.g), b: channel(self.b, other.b), a: self.a }
    }
}

/// The cast saturates at both ends.
fn byte(value: f64) -> u8 {
    (value + 0.5) as u8
}

impl FromStr for Colour {
    type Err = ColourError;

    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`.
    fn from_str(text: &str) -> Result<Self, ColourError> {
        let digits: Option<Vec<u8>> = text
            .trim()
            .strip_prefix('#')
            .and_then(|hex| hex.chars().take(9).map(|c| c.to_digit(16).map(|d| d as u8)).collect());
        let [r, g, b, a] = match digits.as_deref() {
            Some(&[r, g, b]) => [r * 17, g * 17, b * 17, 255],
            Some(digits) if matches!(digits.len(), 6 | 8) => {
                [0, 2, 4, 6].map(|i| digits.get(i..i + 2).map_or(255, |d| d[0] * 16 + d[1]))
            }
            _ => return Err(ColourError(text.chars().take(40).collect())),
        };
        Ok(Self { r, g, b, a })
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a < 255 { write!(f, "{:02x}", self.a) } else { Ok(()) }
    }
}

impl fmt::Debug for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            [self.r, self.g, self.b, self.a].serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
        } else {
            <[u8; 4]>::deserialize(deserializer).map(|[r, g, b, a]| Self { r, g, b, a })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_read_as_people_write_them() {
        assert_eq!(" #E8604C".parse(), Ok(Colour::hex(0xe8604c)));
        assert_eq!("#f80".parse(), Ok(Colour::hex(0xff8800)));
        assert_eq!("#ff880080".parse::<Colour>().unwrap().to_string(), "#ff880080");
        for bad in ["", "red", "#12345", "#ééé", "#+12345", "#1234567890"] {
            assert!(bad.parse::<Colour>().unwrap_err().to_string().contains("not a colour"), "{bad}");
        }
    }

    #[test]
    fn green_stays_green_in_shadow() {
        let shaded = Colour::hex(0x4c8a5a).shade(1.0);
        assert!(shaded.g > shaded.r + 50, "{shaded}");
    }
}
