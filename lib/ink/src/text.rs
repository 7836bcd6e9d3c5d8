//! Words as outlines, so that a display list needs no font. The type is Nunito; letters it lacks come from the machine's own fonts.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use kurbo::{Affine, BezPath, Size};
use parley::fontique::{Blob, Collection, CollectionOptions, SourceCache};
use parley::{
    Alignment, AlignmentOptions, FontContext, FontFamily, FontFamilyName, FontWeight, GlyphRun, Layout, LayoutContext,
};
use parley::{LineHeight, OverflowWrap, PositionedLayoutItem, StyleProperty};
use skrifa::instance::LocationRef;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::Path;

const NUNITO: &[u8] = include_bytes!("../fonts/Nunito-ExtraBold.ttf");
const FONT_FOLDERS: [&str; 4] =
    ["/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"];

static BUILT_IN: LazyLock<Mutex<Typesetter>> = LazyLock::new(|| Mutex::new(Typesetter::new(&[])));
/// Scanning folders is slow, so it waits for the first letter that Nunito lacks.
static INSTALLED: LazyLock<Mutex<Typesetter>> = LazyLock::new(|| Mutex::new(Typesetter::new(&FONT_FOLDERS)));

/// A block of centred lines. The origin is the middle of its top edge.
#[derive(Clone, Debug)]
pub struct Text {
    pub path: Path,
    pub size: Size,
}

impl Text {
    /// Sets `words` at `font_size`, breaking lines so that none is wider than `max_width`.
    pub fn new(words: &str, font_size: f64, max_width: f64) -> Self {
        let words = &words.replace(is_emoji, "");
        let letters = FontRef::new(NUNITO).expect("the built-in font is valid").charmap();
        let covered = words.chars().all(|letter| letter.is_whitespace() || letters.map(letter).is_some());
        let typesetter = if covered { &BUILT_IN } else { &INSTALLED };
        let layout = typesetter.lock().unwrap_or_else(PoisonError::into_inner).lay_out(
            words,
            font_size as f32,
            max_width as f32,
        );

        let mut path = BezPath::new();
        for item in layout.lines().flat_map(|line| line.items()) {
            if let PositionedLayoutItem::GlyphRun(run) = item {
                trace(&run, &mut path);
            }
        }
        path.apply_affine(Affine::translate((-f64::from(layout.layout_max_advance()) / 2.0, 0.0)));
        Self { path: path.into(), size: Size::new(layout.width().into(), layout.height().into()) }
    }

    /// Sets `words` as large as fits in `room`, up to `font_size`.
    pub fn fitted(words: &str, font_size: f64, room: Size) -> Self {
        let mut sizes = (1..24).map(|step| font_size * 0.88_f64.powi(step));
        let mut text = Self::new(words, font_size, room.width);
        while text.size.height > room.height {
            let Some(smaller) = sizes.next() else { break };
            text = Self::new(words, smaller, room.width);
        }
        text
    }
}

/// Emoji come only in colour fonts, so each would be drawn as an empty box.
fn is_emoji(letter: char) -> bool {
    matches!(letter, '\u{1f000}'..='\u{1faff}' | '\u{fe0f}')
}

struct Typesetter {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    families: Vec<FontFamilyName<'static>>,
}

impl Typesetter {
    fn new(folders: &[&str]) -> Self {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        collection.register_fonts(Blob::new(Arc::new(NUNITO)), None);
        let built_in: Vec<String> = collection.family_names().map(str::to_owned).collect();
        collection.load_fonts_from_paths(folders);
        let mut names: Vec<String> = collection.family_names().map(str::to_owned).collect();
        // Colour emoji fonts have no outlines to trace.
        names.retain(|name| !name.contains("Color"));
        names.sort_by_key(|name| (!built_in.contains(name), !name.contains("Sans"), name.clone()));
        let families = names.into_iter().map(|name| FontFamilyName::Named(name.into())).collect();
        Self {
            fonts: FontContext { collection, source_cache: SourceCache::default() },
            layouts: LayoutContext::new(),
            families,
        }
    }

    fn lay_out(&mut self, words: &str, font_size: f32, max_width: f32) -> Layout<()> {
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, words, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::from(&self.families[..])));
        builder.push_default(StyleProperty::FontSize(font_size));
        builder.push_default(StyleProperty::FontWeight(FontWeight::EXTRA_BOLD));
        builder.push_default(StyleProperty::LineHeight(LineHeight::FontSizeRelative(1.22)));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
        let mut layout = builder.build(words);

        // The narrowest measure that needs no more lines leaves no word alone on the last one.
        layout.break_all_lines(Some(max_width));
        let lines = layout.len();
        let mut measure = max_width;
        for narrower in (10..20).rev().map(|twentieths| max_width * twentieths as f32 / 20.0).filter(|_| lines > 1) {
            layout.break_all_lines(Some(narrower));
            if layout.len() > lines {
                break;
            }
            measure = narrower;
        }
        layout.set_alignment(Alignment::Center, AlignmentOptions::default());
        layout.break_all_lines(Some(measure));
        layout
    }
}

fn trace(run: &GlyphRun<'_, ()>, path: &mut BezPath) {
    let font = run.run().font();
    let Ok(face) = FontRef::from_index(font.data.as_ref(), font.index) else { return };
    let outlines = face.outline_glyphs();
    let axes: Vec<_> = run
        .run()
        .normalized_coords()
        .iter()
        .map(|axis| skrifa::instance::NormalizedCoord::from_bits(axis.to_bits()))
        .collect();
    for glyph in run.positioned_glyphs() {
        let settings =
            DrawSettings::unhinted(skrifa::instance::Size::new(run.run().font_size()), LocationRef::new(&axes));
        if let Some(outline) = outlines.get(GlyphId::new(glyph.id)) {
            // A damaged glyph in an installed font is left out.
            let _ = outline.draw(settings, &mut Tracer { path, x: glyph.x, y: glyph.y });
        }
    }
}

/// Copies a glyph's outline, whose y points up, to its place on the line.
struct Tracer<'a> {
    path: &'a mut BezPath,
    x: f32,
    y: f32,
}

impl Tracer<'_> {
    fn at(&self, x: f32, y: f32) -> (f64, f64) {
        ((self.x + x).into(), (self.y - y).into())
    }
}

impl OutlinePen for Tracer<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(cx, cy), self.at(x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.path.curve_to(self.at(cx0, cy0), self.at(cx1, cy1), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_wraps_within_its_width_and_is_centred() {
        let one_line = Text::new("Tea", 40.0, 600.0);
        for words in ["Whoever puts black pepper in a wedding cake should be ashamed.", &"a".repeat(90)] {
            let text = Text::new(words, 40.0, 600.0);
            let ink = text.path.bounds();
            assert!(text.size.height > 1.9 * one_line.size.height && ink.width() <= 600.0, "{ink:?}");
            assert!(ink.center().x.abs() < 4.0, "{ink:?}");
        }
    }

    #[test]
    fn emoji_are_left_out() {
        assert_eq!(Text::new("Tea🫖", 40.0, 600.0).path, Text::new("Tea", 40.0, 600.0).path);
    }

    #[test]
    fn fitted_text_shrinks_into_its_room() {
        let text = Text::fitted(&"marigold ".repeat(40), 120.0, Size::new(800.0, 300.0));
        assert!((150.0..=300.0).contains(&text.size.height), "{:?}", text.size);
    }

    #[test]
    fn letters_that_nunito_lacks_come_from_installed_fonts() {
        if !std::path::Path::new("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf").exists() {
            return eprintln!("skipped: DejaVu Sans is not installed");
        }
        // Missing letters would all be drawn as the same box.
        assert_ne!(Text::new("ש", 40.0, 600.0).path, Text::new("ל", 40.0, 600.0).path);
        assert!(Text::new("שלום", 40.0, 600.0).path.bounds().width() > 40.0);
    }
}
