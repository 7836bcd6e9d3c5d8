//! Shapes styled text and breaks it into lines.

use std::ops::Range;
use std::sync::Arc;

use parley::fontique::{Blob, Collection, CollectionOptions, SourceCache};
use parley::{
    FontContext, FontData, FontFamily, FontFamilyName, FontFeatures, FontStyle, FontWeight, Glyph, Layout,
    LayoutContext, OverflowWrap, StyleProperty,
};
use rw_screenplay::{Run, Style};

const FAMILY: &str = "Courier Prime";
const FACES: [&[u8]; 4] = [
    include_bytes!("../fonts/CourierPrime-Regular.ttf"),
    include_bytes!("../fonts/CourierPrime-Bold.ttf"),
    include_bytes!("../fonts/CourierPrime-Italic.ttf"),
    include_bytes!("../fonts/CourierPrime-BoldItalic.ttf"),
];
const FONT_FOLDERS: [&str; 4] =
    ["/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"];

#[derive(Clone, Default)]
pub struct Line {
    /// From left to right.
    pub spans: Vec<Span>,
    /// Without spaces at its end.
    pub width: f32,
    pub size: f32,
    /// Its bytes in the text that was set.
    pub range: Range<usize>,
    pub is_right_to_left: bool,
}

#[derive(Clone)]
pub struct Span {
    pub font: FontData,
    pub clusters: Vec<Cluster>,
}

/// Letters and the glyphs that stand for them together.
#[derive(Clone)]
pub struct Cluster {
    pub text: String,
    pub glyphs: Vec<Glyph>,
    pub is_underlined: bool,
}

pub struct Typesetter {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    /// Courier Prime alone, until a letter is met that it lacks: scanning the machine's fonts is slow.
    families: Vec<FontFamilyName<'static>>,
    has_scanned: bool,
}

impl Typesetter {
    pub fn new() -> Self {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        for face in FACES {
            collection.register_fonts(Blob::new(Arc::new(face)), None);
        }
        Self {
            fonts: FontContext { collection, source_cache: SourceCache::default() },
            layouts: LayoutContext::new(),
            families: vec![FontFamilyName::Named(FAMILY.into())],
            has_scanned: false,
        }
    }

    /// At least one line, even of no text.
    pub fn set(&mut self, runs: &[Run], size: f32, width: f32) -> Vec<Line> {
        let text: String = runs.iter().map(|run| run.text.as_str()).collect();
        if text.is_empty() {
            return vec![Line { size, ..Line::default() }];
        }
        let mut layout = self.shape(&text, runs, size);
        layout.break_all_lines(Some(width));
        let line = |line: parley::Line<'_, ()>| {
            let range = line.text_range();
            let end = range.start + text[range.clone()].trim_end().len();
            let spans: Vec<Span> = line.runs().map(|run| span(&run, &text, end)).collect();
            let width = glyphs(&spans).map(|glyph| glyph.advance).sum();
            Line { spans, width, size, range, is_right_to_left: layout.is_rtl() }
        };
        let lines: Vec<Line> = layout.lines().map(line).collect();
        if !self.has_scanned && lines.iter().flat_map(|line| glyphs(&line.spans)).any(|glyph| glyph.id == 0) {
            self.add_installed_fonts();
            return self.set(runs, size, width);
        }
        lines
    }

    fn shape(&mut self, text: &str, runs: &[Run], size: f32) -> Layout<()> {
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::from(&self.families[..])));
        builder.push_default(StyleProperty::FontSize(size));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
        // A typewriter has no "fi".
        builder.push_default(StyleProperty::FontFeatures(FontFeatures::from("\"liga\" 0")));
        let mut start = 0;
        for Run { text, style } in runs {
            let range = start..start + text.len();
            start = range.end;
            let properties = [
                (style.bold, StyleProperty::FontWeight(FontWeight::BOLD)),
                (style.italic, StyleProperty::FontStyle(FontStyle::Italic)),
                (style.underline, StyleProperty::Underline(true)),
            ];
            for (_, property) in properties.into_iter().filter(|(is_set, _)| *is_set) {
                builder.push(property, range.clone());
            }
        }
        builder.build(text)
    }

    fn add_installed_fonts(&mut self) {
        self.has_scanned = true;
        self.fonts.collection.load_fonts_from_paths(FONT_FOLDERS);
        let mut names: Vec<String> = self.fonts.collection.family_names().map(str::to_owned).collect();
        // Colour emoji are pictures, which a PDF font cannot hold.
        names.retain(|name| name != FAMILY && !name.contains("Color"));
        names.sort_by_key(|name| (!name.ends_with("Mono"), !name.contains("Sans"), name.clone()));
        self.families.extend(names.into_iter().map(|name| FontFamilyName::Named(name.into())));
    }
}

fn glyphs(spans: &[Span]) -> impl Iterator<Item = &Glyph> {
    spans.iter().flat_map(|span| &span.clusters).flat_map(|cluster| &cluster.glyphs)
}

/// The part of a run before the byte `end`.
fn span(run: &parley::Run<'_, ()>, text: &str, end: usize) -> Span {
    let mut clusters: Vec<Cluster> = Vec::new();
    for cluster in run.clusters().filter(|cluster| cluster.text_range().start < end) {
        let (letters, glyphs): (_, Vec<_>) = (&text[cluster.text_range()], cluster.glyphs().collect());
        // The letters of a ligature share the glyphs of one of them.
        match clusters.last_mut().filter(|last| glyphs.is_empty() || last.glyphs.is_empty()) {
            Some(last) => {
                last.text += letters;
                last.glyphs.extend(glyphs);
            }
            None => clusters.push(Cluster {
                text: letters.to_owned(),
                glyphs,
                is_underlined: cluster.style().underline.is_some(),
            }),
        }
    }
    if run.is_rtl() {
        clusters.reverse();
    }
    Span { font: run.font().clone(), clusters }
}

pub fn plain(text: impl Into<String>) -> Run {
    Run { text: text.into(), style: Style::default() }
}

pub fn bold(text: impl Into<String>) -> Run {
    Run { text: text.into(), style: Style { bold: true, ..Style::default() } }
}
