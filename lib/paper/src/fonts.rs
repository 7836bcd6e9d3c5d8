//! The fonts that a document uses, each embedded with only the glyphs that it needs.

use std::collections::BTreeMap;

use parley::FontData;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Rect, Ref, Str};
use skrifa::instance::{LocationRef, Size};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use subsetter::GlyphRemapper;

use crate::Error;
use crate::document::Objects;

const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// PDF measures glyphs in thousandths of the font size.
const EM: f32 = 1000.0;

pub struct Font {
    pub data: FontData,
    pub id: Ref,
    subset: GlyphRemapper,
    /// By code: the letters that a glyph stands for when it is copied, and its width in ems.
    letters: BTreeMap<u16, String>,
    widths: BTreeMap<u16, f32>,
}

impl Font {
    pub fn new(data: FontData, id: Ref) -> Self {
        Self { data, id, subset: GlyphRemapper::new(), letters: BTreeMap::new(), widths: BTreeMap::new() }
    }

    /// A glyph's code in the document, and how many ems it moves the pen.
    pub fn use_glyph(&mut self, glyph: u32) -> (u16, f32) {
        let code = self.subset.remap(glyph as u16);
        let width = self.widths.entry(code).or_insert_with(|| {
            let metrics = face(&self.data).glyph_metrics(Size::new(EM), LocationRef::default());
            metrics.advance_width(GlyphId::new(glyph)).unwrap_or_default() / EM
        });
        (code, *width)
    }

    /// Has a glyph stand for these letters. False if it already stands for others.
    pub fn spell(&mut self, code: u16, letters: &str) -> bool {
        self.letters.entry(code).or_insert_with(|| letters.to_owned()) == letters
    }

    pub fn embed(&self, objects: &mut Objects) -> Result<(), Error> {
        let face = face(&self.data);
        let name = face.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first();
        let name = name.map_or_else(|| "Unnamed".to_owned(), |name| name.to_string());
        let subset = subsetter::subset(self.data.data.as_ref(), self.data.index, &self.subset)
            .map_err(|cause| Error::Font { name: name.clone(), cause: cause.to_string() })?;
        let cff = FontRef::new(&subset).ok().and_then(|subset| subset.table_data(Tag::new(b"CFF ")));
        let program = objects.stream(cff.map_or(&subset, |table| table.as_bytes()), cff.map(|_| "CIDFontType0C"));
        let mut to_unicode = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, letters) in &self.letters {
            to_unicode.pair_with_multiple(code, letters.chars());
        }
        let to_unicode = objects.stream(&to_unicode.finish(), None);

        // Six capitals and a plus mark a font as a subset.
        let name = format!("SUBSET+{name}");
        let name = Name(name.as_bytes());
        let (glyphs_id, descriptor_id) = (objects.next_id(), objects.next_id());
        let mut font = objects.pdf.type0_font(self.id);
        font.base_font(name).encoding_predefined(Name(b"Identity-H"));
        font.descendant_font(glyphs_id).to_unicode(to_unicode);
        font.finish();

        let mut glyphs = objects.pdf.cid_font(glyphs_id);
        glyphs.base_font(name).system_info(IDENTITY).font_descriptor(descriptor_id);
        match cff {
            Some(_) => glyphs.subtype(CidFontType::Type0),
            None => glyphs.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity")),
        };
        let width = |code| self.widths.get(&code).map_or(0.0, |ems| ems * EM);
        glyphs.widths().consecutive(0, (0..self.subset.num_gids()).map(width));
        glyphs.finish();

        let metrics = face.metrics(Size::new(EM), LocationRef::default());
        let bounds = metrics.bounds.unwrap_or_default();
        let mut descriptor = objects.pdf.font_descriptor(descriptor_id);
        descriptor.name(name).flags(FontFlags::SYMBOLIC).italic_angle(metrics.italic_angle);
        descriptor.bbox(Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max));
        descriptor.ascent(metrics.ascent).descent(metrics.descent);
        descriptor.cap_height(metrics.cap_height.unwrap_or(metrics.ascent)).stem_v(80.0);
        match cff {
            Some(_) => descriptor.font_file3(program),
            None => descriptor.font_file2(program),
        };
        Ok(())
    }
}

fn face(data: &FontData) -> FontRef<'_> {
    FontRef::from_index(data.data.as_ref(), data.index).expect("text has been shaped with this font")
}
