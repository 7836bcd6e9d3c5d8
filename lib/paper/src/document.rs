//! A PDF, written a page at a time.

use std::collections::BTreeSet;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageBuffer, Rgba};
use parley::FontData;
use pdf_writer::{Content, Filter, Finish, Name, Rect, Ref, Str, TextStr};

use crate::fonts::Font;
use crate::typeset::{Cluster, Line};
use crate::{Error, Pdf};

const JPEG_QUALITY: u8 = 78;
const DEFLATE_LEVEL: u8 = 6;
const PAGE_TREE: Ref = Ref::new(1);
const RESOURCES: Ref = Ref::new(2);

pub struct Objects {
    pub pdf: pdf_writer::Pdf,
    next: Ref,
}

impl Objects {
    pub fn next_id(&mut self) -> Ref {
        self.next.bump()
    }

    pub fn stream(&mut self, bytes: &[u8], subtype: Option<&str>) -> Ref {
        let (id, deflated) = (self.next_id(), miniz_oxide::deflate::compress_to_vec_zlib(bytes, DEFLATE_LEVEL));
        let mut stream = self.pdf.stream(id, &deflated);
        stream.filter(Filter::FlateDecode);
        if let Some(subtype) = subtype {
            stream.pair(Name(b"Subtype"), Name(subtype.as_bytes()));
        }
        id
    }
}

pub struct Document {
    width: f32,
    height: f32,
    objects: Objects,
    pages: Vec<Ref>,
    fonts: Vec<Font>,
    pictures: Vec<Ref>,
    unprintable: BTreeSet<char>,
    /// The page being drawn.
    content: Content,
}

/// Glyphs that follow one another at their natural widths, and so are written as one string.
#[derive(Default)]
struct Stretch {
    codes: Vec<u8>,
    end: (f32, f32),
}

impl Document {
    pub fn new(width: f32, height: f32) -> Self {
        let objects = Objects { pdf: pdf_writer::Pdf::new(), next: Ref::new(RESOURCES.get() + 1) };
        let (pages, fonts, pictures, unprintable) = Default::default();
        Self { width, height, objects, pages, fonts, pictures, unprintable, content: Content::new() }
    }

    pub fn text(&mut self, line: &Line, mut x: f32, baseline: f32) {
        let y = self.height - baseline;
        let mut underlines: Vec<(f32, f32)> = Vec::new();
        for span in &line.spans {
            let font = self.font(&span.font);
            self.content.begin_text().set_font(Name(label(self.fonts[font].id).as_bytes()), line.size);
            let mut stretch = Stretch::default();
            for cluster in &span.clusters {
                let start = x;
                x = self.cluster(cluster, font, line.size, (x, y), &mut stretch);
                match underlines.last_mut() {
                    _ if !cluster.is_underlined => {}
                    Some((_, end)) if *end == start => *end = x,
                    _ => underlines.push((start, x)),
                }
            }
            self.flush(&mut stretch);
            self.content.end_text();
        }
        for (start, end) in underlines {
            self.content.rect(start, y - line.size / 6.0, end - start, line.size / 20.0).fill_nonzero();
        }
    }

    /// Gives the x at which the next cluster starts.
    fn cluster(
        &mut self,
        cluster: &Cluster,
        font: usize,
        size: f32,
        (mut x, y): (f32, f32),
        stretch: &mut Stretch,
    ) -> f32 {
        let font = &mut self.fonts[font];
        let codes: Vec<_> = cluster.glyphs.iter().map(|glyph| font.use_glyph(glyph.id)).collect();
        let is_spelt = matches!(codes[..], [(code, _)] if code != 0 && font.spell(code, &cluster.text));
        if codes.iter().any(|&(code, _)| code == 0) {
            self.unprintable.extend(cluster.text.chars());
        }
        if !is_spelt {
            self.flush(stretch);
            let mut marked = self.content.begin_marked_content_with_properties(Name(b"Span"));
            marked.properties().actual_text(TextStr(&cluster.text));
        }
        for (glyph, (code, ems)) in cluster.glyphs.iter().zip(codes) {
            let at = (x + glyph.x, y - glyph.y);
            if stretch.codes.is_empty() || (at.0 - stretch.end.0).abs() > 0.01 || at.1 != stretch.end.1 {
                self.flush(stretch);
                self.content.set_text_matrix([1.0, 0.0, 0.0, 1.0, at.0, at.1]);
            }
            stretch.codes.extend(code.to_be_bytes());
            stretch.end = (at.0 + ems * size, at.1);
            x += glyph.advance;
        }
        if !is_spelt {
            self.flush(stretch);
            self.content.end_marked_content();
        }
        x
    }

    fn flush(&mut self, stretch: &mut Stretch) {
        if !stretch.codes.is_empty() {
            self.content.show(Str(&std::mem::take(&mut stretch.codes)));
        }
    }

    fn font(&mut self, data: &FontData) -> usize {
        self.fonts.iter().position(|font| font.data == *data).unwrap_or_else(|| {
            self.fonts.push(Font::new(data.clone(), self.objects.next_id()));
            self.fonts.len() - 1
        })
    }

    /// An opaque picture in a thin frame.
    pub fn picture(
        &mut self,
        pixels: &ImageBuffer<Rgba<u8>, &[u8]>,
        [x, top, width, height]: [f32; 4],
    ) -> Result<(), Error> {
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY).encode_image(pixels)?;
        let id = self.objects.next_id();
        let mut image = self.objects.pdf.image_xobject(id, &jpeg);
        image.filter(Filter::DctDecode);
        image.width(pixels.width() as i32).height(pixels.height() as i32).bits_per_component(8);
        image.color_space().device_rgb();
        image.finish();
        self.pictures.push(id);

        let y = self.height - top - height;
        self.content.save_state().transform([width, 0.0, 0.0, height, x, y]);
        self.content.x_object(Name(label(id).as_bytes())).restore_state();
        self.content.set_line_width(0.75).rect(x, y, width, height).stroke();
        Ok(())
    }

    pub fn end_page(&mut self) {
        let content = std::mem::replace(&mut self.content, Content::new()).finish();
        let (content, id) = (self.objects.stream(&content, None), self.objects.next_id());
        let mut page = self.objects.pdf.page(id);
        page.parent(PAGE_TREE).media_box(Rect::new(0.0, 0.0, self.width, self.height)).contents(content);
        page.pair(Name(b"Resources"), RESOURCES);
        self.pages.push(id);
    }

    pub fn finish(mut self, title: Option<&str>, author: Option<&str>) -> Result<Pdf, Error> {
        for font in &self.fonts {
            font.embed(&mut self.objects)?;
        }
        let (catalogue, about) = (self.objects.next_id(), self.objects.next_id());
        let mut pdf = self.objects.pdf;
        let mut resources = pdf.indirect(RESOURCES).dict();
        let fonts = self.fonts.iter().map(|font| font.id).collect();
        for (kind, ids) in [(&b"Font"[..], fonts), (b"XObject", self.pictures)] {
            let mut named = resources.insert(Name(kind)).dict();
            for id in ids {
                named.pair(Name(label(id).as_bytes()), id);
            }
        }
        resources.finish();
        pdf.pages(PAGE_TREE).count(self.pages.len() as i32).kids(self.pages);
        pdf.catalog(catalogue).pages(PAGE_TREE);
        let mut about = pdf.document_info(about);
        for (key, value) in [("Title", title), ("Author", author), ("Creator", Some("Reelwright"))] {
            if let Some(value) = value {
                about.pair(Name(key.as_bytes()), TextStr(value));
            }
        }
        about.finish();
        Ok(Pdf { bytes: pdf.finish(), unprintable: self.unprintable.into_iter().collect() })
    }
}

/// What pages call a font or a picture.
fn label(id: Ref) -> String {
    format!("R{}", id.get())
}
