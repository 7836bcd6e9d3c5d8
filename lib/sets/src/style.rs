//! Looks for a whole show. Each is a rule over a drawing, so it restyles people, sets and props alike.

use rw_ink::{Bitmap, Colour, Drawing, Item, Paint};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Warm colours and coloured lines: everything as it is drawn.
    #[default]
    Storybook,
    /// Loud colours and heavy ink, on the sets too.
    Comic,
    /// Chalky colours and fine, soft lines.
    Pastel,
    /// An old film: brown ink on cream.
    Sepia,
}

const COMIC_INK: Colour = Colour::hex(0x150c22);
const SEPIA_TONES: [Colour; 4] =
    [Colour::hex(0x1a0e0a), Colour::hex(0x6e4428), Colour::hex(0xd4ac78), Colour::hex(0xfffae8)];
const SCENERY_LINE: f64 = 4.6;
const SMALLEST_INKED: f64 = 9.0;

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

    /// Restyles people and props.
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

    /// Restyles a set's layers and pieces. The comic style inks them, and the soft styles pale them so that people stand out.
    pub fn apply_to_scenery(self, drawing: &Drawing) -> Drawing {
        match self {
            Self::Storybook => drawing.clone(),
            Self::Comic => inked(recoloured(drawing.clone(), |colour| self.colour(colour))),
            Self::Pastel => {
                recoloured(drawing.clone(), |colour| self.colour(colour).mix(Colour::WHITE, 0.2 * colour.luma()))
            }
            Self::Sepia => recoloured(drawing.clone(), |colour| self.colour(colour.mix(Colour::CREAM, 0.1))),
        }
    }

    pub fn colour(self, colour: Colour) -> Colour {
        let luma = colour.luma();
        match self {
            Self::Storybook => colour,
            Self::Comic => {
                // Skin turns orange if it is pushed as far as the rest.
                let warm = colour.r > colour.g && colour.g > colour.b;
                relit(colour, luma + 0.12 * (luma - 0.55), if warm { 1.16 } else { 1.55 })
            }
            Self::Pastel => {
                let lifted = relit(colour, 0.02 + 0.98 * luma.powf(0.8), 0.94);
                lifted.mix(lifted.multiply(Colour::hex(0xf0d0ff)).brighten(1.12), 0.75 - 0.6 * luma)
            }
            Self::Sepia => {
                let step = (luma * 3.0).min(2.999);
                colour.mix(SEPIA_TONES[step as usize].mix(SEPIA_TONES[step as usize + 1], step.fract()), 0.86)
            }
        }
    }

    fn line(self, colour: Colour, width: f64) -> (Colour, f64) {
        match self {
            Self::Storybook => (colour, width),
            Self::Comic => (colour.mix(COMIC_INK, 0.85), width * 1.7),
            Self::Pastel => (colour, width * 0.68),
            Self::Sepia => (colour.brighten(0.5), width * 1.25),
        }
    }
}

/// The same hue at another lightness, with its strength multiplied by `richness`.
fn relit(colour: Colour, luma: f64, richness: f64) -> Colour {
    let channel = |value: u8| (255.0 * luma + (f64::from(value) - 255.0 * colour.luma()) * richness).round() as u8;
    Colour { r: channel(colour.r), g: channel(colour.g), b: channel(colour.b), a: colour.a }
}

/// The display list does not say which strokes are outlines, but only they are opaque, dark and thin.
fn is_outline(colour: Colour, width: f64) -> bool {
    colour.a == u8::MAX && colour.luma() < 0.42 && width < 12.0
}

/// Puts a line under every solid shape. It is a shade of the shape, so the hazy distance stays softer than the people.
fn inked(drawing: Drawing) -> Drawing {
    let mut items: Vec<Item> = Vec::with_capacity(drawing.items.len() * 2);
    for item in drawing.items {
        if let Item::Fill { path, transform, paint: Paint::Solid(colour), .. } = &item {
            let is_lit_side = matches!(items.last(), Some(Item::PushClip { path: clip, .. }) if clip == path);
            let scale = transform.determinant().abs().sqrt();
            if colour.a == u8::MAX && !is_lit_side && path.bounds().size().min_side() * scale > SMALLEST_INKED {
                let ink = colour.outline().opacity(1.15 - 0.7 * colour.luma());
                items.push(Item::Stroke {
                    path: path.clone(),
                    transform: *transform,
                    paint: ink.into(),
                    width: SCENERY_LINE / scale,
                });
            }
        }
        items.push(item);
    }
    Drawing { items }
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
        let straight = Colour { r: pixel[0], g: pixel[1], b: pixel[2], a: pixel[3] }.brighten(1.0 / alpha);
        let Colour { r, g, b, a } = rule(straight).brighten(alpha);
        pixel.copy_from_slice(&[r, g, b, a]);
    }
}
