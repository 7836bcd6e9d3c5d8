//! Reads an SVG file into a [`Drawing`]. Nothing outside the given bytes is ever opened.

use std::collections::HashMap;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Cap, Join, Point, Rect, Shape, Size};
use usvg::roxmltree::{self, Node};
use usvg::tiny_skia_path::PathSegment;

use crate::{Colour, Drawing, Gradient, GradientShape, Item, Paint, Path, Stop};

const MAX_BYTES: usize = 2_000_000;
/// Elements, counting each again whenever it is reused.
const MAX_ELEMENTS: usize = 10_000;
/// Lines and curves, counting each dash of a dashed line.
const MAX_SEGMENTS: usize = 200_000;
const MAX_DEPTH: usize = 64;
/// How many times its greatest size a file may grow to, through reuse and entities.
const MAX_GROWTH: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum SvgError {
    #[error("the SVG is {0} bytes, and the limit is {MAX_BYTES}")]
    TooLarge(usize),
    #[error("the SVG is too complex: it has more than {0} {1}")]
    TooComplex(usize, &'static str),
    #[error("the SVG uses {0}, which cannot be drawn; convert that to paths, or export the picture as a PNG")]
    Unsupported(&'static str),
    #[error("the SVG is not in the UTF-8 encoding")]
    Encoding,
    #[error("the SVG cannot be read: {0}")]
    Malformed(String),
}

/// The drawing lies between the origin and `size`.
#[derive(Debug, Clone, PartialEq)]
pub struct Svg {
    pub drawing: Drawing,
    pub size: Size,
}

/// Filters and blend modes are left out, a mask acts as a clip, and a group's opacity is given to each of its shapes.
pub fn load(bytes: &[u8]) -> Result<Svg, SvgError> {
    if bytes.len() > MAX_BYTES {
        return Err(SvgError::TooLarge(bytes.len()));
    }
    let text = str::from_utf8(bytes).map_err(|_| SvgError::Encoding)?;
    if text.contains("<!ENTITY") && text.len() * text.matches('&').count() > MAX_BYTES * MAX_GROWTH {
        return Err(SvgError::TooComplex(MAX_BYTES * MAX_GROWTH / text.len(), "entity references"));
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| SvgError::Malformed(error.to_string()))?;
    let ids = xml.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    Census { ids, elements: 0, bytes: 0 }.count(xml.root_element(), 0)?;

    let image_href =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let tree = usvg::Tree::from_xmltree(&xml, &usvg::Options::default(), &usvg::Resolvers { image_href })
        .map_err(|error| SvgError::Malformed(error.to_string()))?;
    let size = Size::new(tree.size().width().into(), tree.size().height().into());
    let mut converter = Converter { drawing: Drawing::new(), segments: 0 };
    converter.drawing.items.push(Item::PushClip { path: size.to_rect().into(), transform: Affine::IDENTITY });
    converter.group(tree.root(), Affine::IDENTITY, 1.0)?;
    converter.drawing.items.push(Item::PopClip);
    Ok(Svg { drawing: converter.drawing, size })
}

/// Measures what the file would grow to, before usvg spends the memory.
struct Census<'a> {
    ids: HashMap<&'a str, Node<'a, 'a>>,
    elements: usize,
    bytes: usize,
}

impl<'a> Census<'a> {
    fn count(&mut self, element: Node<'a, 'a>, depth: usize) -> Result<(), SvgError> {
        self.elements += 1;
        self.bytes += element.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
        match element.tag_name().name() {
            "text" if element.has_children() => return Err(SvgError::Unsupported("text")),
            "image" => return Err(SvgError::Unsupported("another picture")),
            "marker" => return Err(SvgError::Unsupported("line markers")),
            _ if depth > MAX_DEPTH => {
                return Err(SvgError::TooComplex(MAX_DEPTH, "levels of nesting"));
            }
            _ if self.elements > MAX_ELEMENTS => {
                return Err(SvgError::TooComplex(MAX_ELEMENTS, "elements"));
            }
            _ if self.bytes > MAX_BYTES * MAX_GROWTH => {
                return Err(SvgError::TooComplex(MAX_SEGMENTS, "lines and curves"));
            }
            _ => {}
        }
        let href = element.attributes().filter(|attribute| element.has_tag_name("use") && attribute.name() == "href");
        let reused: Vec<_> =
            href.filter_map(|href| self.ids.get(href.value().trim().strip_prefix('#')?).copied()).collect();
        element.children().filter(Node::is_element).chain(reused).try_for_each(|next| self.count(next, depth + 1))
    }
}

struct Converter {
    drawing: Drawing,
    segments: usize,
}

impl Converter {
    fn group(&mut self, group: &usvg::Group, outer: Affine, opacity: f64) -> Result<(), SvgError> {
        let transform = outer * affine(group.transform());
        let opacity = opacity * f64::from(group.opacity().get());
        let clip = group.clip_path().map(|clip| (clip.root(), affine(clip.transform())));
        let clips: Vec<_> = clip.into_iter().chain(group.mask().map(|mask| (mask.root(), Affine::IDENTITY))).collect();
        for (shapes, placement) in &clips {
            let mut outline = BezPath::new();
            self.silhouette(shapes, *placement, &mut outline)?;
            self.drawing.items.push(Item::PushClip { path: outline.into(), transform });
        }
        for child in group.children() {
            match child {
                usvg::Node::Group(group) => self.group(group, transform, opacity)?,
                usvg::Node::Path(path) if path.is_visible() => self.path(path, transform, opacity)?,
                _ => {}
            }
        }
        self.drawing.items.extend(clips.iter().map(|_| Item::PopClip));
        Ok(())
    }

    fn silhouette(&mut self, group: &usvg::Group, outer: Affine, outline: &mut BezPath) -> Result<(), SvgError> {
        let transform = outer * affine(group.transform());
        for child in group.children() {
            match child {
                usvg::Node::Group(group) => self.silhouette(group, transform, outline)?,
                usvg::Node::Path(path) => outline.extend(transform * self.counted(bez_path(path))?),
                _ => {}
            }
        }
        Ok(())
    }

    fn counted(&mut self, path: BezPath) -> Result<BezPath, SvgError> {
        self.segments += path.elements().len();
        if self.segments > MAX_SEGMENTS {
            Err(SvgError::TooComplex(MAX_SEGMENTS, "lines and curves"))
        } else {
            Ok(path)
        }
    }

    fn path(&mut self, source: &usvg::Path, transform: Affine, opacity: f64) -> Result<(), SvgError> {
        let path = self.counted(bez_path(source))?;
        let mut items = Vec::new();
        if let Some(fill) = source.fill() {
            let even_odd = fill.rule() == usvg::FillRule::EvenOdd;
            items.push(filled(
                path.clone(),
                transform,
                fill.paint(),
                opacity * f64::from(fill.opacity().get()),
                even_odd,
            )?);
        }
        if let Some(stroke) = source.stroke() {
            items.push(filled(
                self.outline(path, stroke)?,
                transform,
                stroke.paint(),
                opacity * f64::from(stroke.opacity().get()),
                false,
            )?);
        }
        if source.paint_order() == usvg::PaintOrder::StrokeAndFill {
            items.reverse();
        }
        self.drawing.items.extend(items);
        Ok(())
    }

    /// The display list's strokes are all round and unbroken, so an SVG's become fills.
    fn outline(&mut self, mut path: BezPath, stroke: &usvg::Stroke) -> Result<BezPath, SvgError> {
        let width = f64::from(stroke.width().get());
        let tolerance = (Rect::size(&path.bounding_box()).max_side() + width) / 5000.0;
        if let Some(dashes) = stroke.dasharray() {
            let dashes: Vec<f64> = dashes.iter().copied().map(f64::from).collect();
            let offset = f64::from(stroke.dashoffset()).rem_euclid(dashes.iter().sum());
            if path.perimeter(tolerance) / dashes.iter().sum::<f64>() * dashes.len() as f64 > MAX_SEGMENTS as f64 {
                return Err(SvgError::TooComplex(MAX_SEGMENTS, "lines and curves"));
            }
            path = self.counted(kurbo::dash(path.into_iter(), offset, &dashes).collect())?;
        }
        let cap = match stroke.linecap() {
            usvg::LineCap::Butt => Cap::Butt,
            usvg::LineCap::Round => Cap::Round,
            usvg::LineCap::Square => Cap::Square,
        };
        let join = match stroke.linejoin() {
            usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => Join::Miter,
            usvg::LineJoin::Round => Join::Round,
            usvg::LineJoin::Bevel => Join::Bevel,
        };
        let style =
            kurbo::Stroke::new(width).with_caps(cap).with_join(join).with_miter_limit(stroke.miterlimit().get().into());
        Ok(kurbo::stroke(path, &style, &kurbo::StrokeOpts::default(), tolerance))
    }
}

/// Our gradients share their path's coordinates, so the path is moved into the gradient's.
fn filled(
    path: BezPath,
    transform: Affine,
    paint: &usvg::Paint,
    opacity: f64,
    even_odd: bool,
) -> Result<Item, SvgError> {
    let colour = |c: usvg::Color, alpha: f32| {
        Colour { r: c.red, g: c.green, b: c.blue, a: 255 }.opacity(opacity * f64::from(alpha))
    };
    let gradient = |shape, base: &usvg::BaseGradient| {
        let stops = base
            .stops()
            .iter()
            .map(|stop| Stop { offset: stop.offset().get(), colour: colour(stop.color(), stop.opacity().get()) });
        (Paint::Gradient(Arc::new(Gradient { shape, stops: stops.collect() })), affine(base.transform()))
    };
    let (paint, space) = match paint {
        usvg::Paint::Color(solid) => (colour(*solid, 1.0).into(), Affine::IDENTITY),
        usvg::Paint::LinearGradient(g) => {
            gradient(GradientShape::Linear { from: point(g.x1(), g.y1()), to: point(g.x2(), g.y2()) }, g)
        }
        usvg::Paint::RadialGradient(g) => {
            gradient(GradientShape::Radial { centre: point(g.cx(), g.cy()), radius: g.r().get().into() }, g)
        }
        usvg::Paint::Pattern(_) => return Err(SvgError::Unsupported("a pattern fill")),
    };
    let space = if space.inverse().is_finite() { space } else { Affine::IDENTITY };
    Ok(Item::Fill { path: Path::from(space.inverse() * path), transform: transform * space, paint, even_odd })
}

fn point(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}

fn affine(t: usvg::Transform) -> Affine {
    Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from))
}

fn bez_path(source: &usvg::Path) -> BezPath {
    let mut path = BezPath::new();
    for segment in source.data().segments() {
        match segment {
            PathSegment::MoveTo(p) => path.move_to(point(p.x, p.y)),
            PathSegment::LineTo(p) => path.line_to(point(p.x, p.y)),
            PathSegment::QuadTo(a, p) => path.quad_to(point(a.x, a.y), point(p.x, p.y)),
            PathSegment::CubicTo(a, b, p) => path.curve_to(point(a.x, a.y), point(b.x, b.y), point(p.x, p.y)),
            PathSegment::Close => path.close_path(),
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(body: &str) -> Result<Svg, SvgError> {
        load(format!("\u{feff}<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20' viewBox='0 0 10 10'>{body}</svg>").as_bytes())
    }

    fn pixel(body: &str, x: usize, y: usize) -> [u8; 4] {
        svg(body).unwrap().drawing.rasterise(20, 20).rgba()[(y * 20 + x) * 4..][..4].try_into().unwrap()
    }

    #[test]
    fn shapes_strokes_clips_and_gradients_land_where_the_file_puts_them() {
        let clipped = "<clipPath id='c'><rect width='5' height='10'/></clipPath><rect width='10' height='10' fill='red' clip-path='url(#c)'/>";
        assert_eq!((pixel(clipped, 9, 5), pixel(clipped, 10, 5)), ([255, 0, 0, 255], [0; 4]));
        let dashed = "<path d='M0 5H10' stroke='blue' stroke-width='2' stroke-dasharray='2'/>";
        assert_eq!((pixel(dashed, 3, 10), pixel(dashed, 4, 10)), ([0, 0, 255, 255], [0; 4]));
        let faded = "<linearGradient id='g'><stop stop-color='red'/><stop offset='1' stop-color='blue'/></linearGradient>\
                     <rect x='5' width='5' height='10' fill='url(#g)'/>";
        assert!(pixel(faded, 10, 5)[0] > 230 && pixel(faded, 19, 5)[2] > 230);
    }

    #[test]
    fn what_cannot_be_drawn_is_named() {
        let refusal = |body: &str| svg(body).unwrap_err().to_string();
        assert!(refusal("<text>Hello</text>").contains("uses text"));
        assert!(refusal("<image href='neighbour.png' width='5' height='5'/>").contains("another picture"));
        assert!(refusal("<g>").contains("cannot be read"));
    }

    #[test]
    fn files_past_a_limit_are_refused() {
        let refusal = |body: &str| svg(body).unwrap_err().to_string();
        let doubling: String =
            (1..25).map(|n| format!("<g id='g{n}'><use href='#g{0}'/><use href='#g{0}'/></g>", n - 1)).collect();
        assert!(refusal(&format!("<rect id='g0' width='1' height='1'/>{doubling}")).contains("10000 elements"));
        assert!(refusal(&("<g>".repeat(70) + &"</g>".repeat(70))).contains("nesting"));
        assert!(svg(&("<g>".repeat(100_000) + &"</g>".repeat(100_000))).is_err());
        assert!(refusal("<path d='M0 0H900' stroke='red' stroke-dasharray='.0001'/>").contains("lines and curves"));
        assert!(refusal(&" ".repeat(MAX_BYTES)).contains("limit is 2000000"));
    }
}
