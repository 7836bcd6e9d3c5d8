//! Looks for a whole show. Each is a rule over a drawing, so it restyles people, sets and props alike.

use rw_ink::{Bitmap, Colour, Drawing, Item, Paint};
use serde::{Deserialize, Serialize};

#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Warm colours and coloured lines: everything as it is drawn.
    #[default]
    Storybook,
    /// Loud colours and heavy ink.
    Comic,
    /// Chalky colours and fine, soft lines.
    Pastel,
    /// An old film: brown ink on cream.
    Sepia,
}

const COMIC_INK: Colour = Colour::hex(0x150c22);
const SEPIA_TONES: [Colour; 4] =
    [Colour::hex(0x1c110c), Colour::hex(0x624632), Colour::hex(0xba9a70), Colour::hex(0xfff6de)];

/// People's outlines are the only strokes that are dark, opaque, thin and followed by what they outline; see [`is_outline`].
const MAX_OUTLINE_LUMA: f64 = 0.42;

impl Style {
    pub const ALL: [Self; 4] = [Self::Storybook, Self::Comic, Self::Pastel, Self::Sepia];

    pub fn name(self) -> &'static str {
        match self {
            Self::Storybook => "storybook",
            Self::Comic => "comic",
            Self::Pastel => "pastel",
            Self::Sepia => "sepia",
        }
    }

    pub fn apply(self, drawing: &Drawing) -> Drawing {
        let mut styled = drawing.clone();
        if self == Self::Storybook {
            return styled;
        }
        for item in &mut styled.items {
            if let Item::Stroke { paint: Paint::Solid(colour), width, .. } = item
                && is_outline(*colour, *width)
            {
                (*colour, *width) = self.line(*colour, *width);
            }
        }
        recoloured(styled, |colour| self.colour(colour))
    }

    pub fn colour(self, colour: Colour) -> Colour {
        let luma = colour.luma();
        let grey = Colour::WHITE.brighten(luma);
        match self {
            Self::Storybook => colour,
            Self::Comic => colour.mix(grey, -0.42).mix(Colour::hex(0x909090), -0.1),
            Self::Pastel => colour
                .mix(grey, 0.1)
                .mix(Colour::hex(0xb8a8e0).mix(Colour::hex(0xfffafa), luma), 0.36),
            Self::Sepia => {
                let step = (luma * 3.0).min(2.999);
                colour.mix(
                    SEPIA_TONES[step as usize].mix(SEPIA_TONES[step as usize + 1], step.fract()),
                    0.92,
                )
            }
        }
    }

    fn line(self, colour: Colour, width: f64) -> (Colour, f64) {
        match self {
            Self::Storybook => (colour, width),
            Self::Comic => (colour.mix(COMIC_INK, 0.85), width * 1.6),
            Self::Pastel => (colour.brighten(1.2), width * 0.62),
            Self::Sepia => (colour.brighten(0.6), width * 1.15),
        }
    }
}

fn is_outline(colour: Colour, width: f64) -> bool {
    colour.a == u8::MAX && colour.luma() < MAX_OUTLINE_LUMA && width < 9.0
}

/// Passes every colour through `rule`, those of images too.
pub(crate) fn recoloured(mut drawing: Drawing, rule: impl Fn(Colour) -> Colour) -> Drawing {
    for item in &mut drawing.items {
        if let Item::Image { bitmap, .. } = item {
            recolour_pixels(bitmap, &rule);
        }
    }
    drawing.recoloured(rule)
}

fn recolour_pixels(bitmap: &mut Bitmap, rule: impl Fn(Colour) -> Colour) {
    for pixel in bitmap.rgba_mut().chunks_exact_mut(4).filter(|pixel| pixel[3] > 0) {
        let alpha = f64::from(pixel[3]) / 255.0;
        let straight =
            Colour { r: pixel[0], g: pixel[1], b: pixel[2], a: pixel[3] }.brighten(1.0 / alpha);
        let Colour { r, g, b, a } = rule(straight).brighten(alpha);
        pixel.copy_from_slice(&[r, g, b, a]);
    }
}
