//! Walks an art file, painting its shapes into layers and noting its markers.

use std::collections::BTreeMap;
use std::rc::Rc;

use roxmltree::Node;
use rw_ink::kurbo::{Affine, Point, Vec2};
use rw_ink::{Colour, Drawing, Item, Paint, Path, curve};

use super::scope::{Call, Scope, Value};
use super::{Brief, Fault, Layer, Marker, MarkerKind, Painting, colour, shape};
use crate::Error;
use crate::flat::{Motion, Stir};
use crate::light::Grade;

/// Attributes that every element understands.
const COMMON: [&str; 7] = ["at", "repeat", "when", "unless", "light", "haze", "moves"];
const PAINTS: [&str; 6] = ["d", "fill", "fade", "stroke", "cel", "shift"];
const USUAL_SHIFT: &str = "-9 -3";

type Element<'a> = Node<'a, 'static>;

/// Shapes outside any layer element go to [`Layer::Back`].
pub(super) fn paint<'a>(
    root: Element<'a>,
    parts: &BTreeMap<&'a str, Element<'a>>,
    brief: &Brief,
) -> Result<Painting, Error> {
    let mut painter = Painter { parts, brief, layer: Layer::Back, painting: Painting::default() };
    let scope = Scope { transform: brief.transform, grade: brief.here, dice: brief.dice, ..Scope::default() };
    painter.children(root, &scope).map_err(Error::Art)?;
    Ok(painter.painting)
}

struct Painter<'a, 'b> {
    parts: &'b BTreeMap<&'a str, Element<'a>>,
    brief: &'b Brief,
    layer: Layer,
    painting: Painting,
}

impl<'a> Painter<'a, '_> {
    fn children(&mut self, parent: Element<'a>, scope: &Scope<'a>) -> Result<(), Fault> {
        parent
            .children()
            .filter(Node::is_element)
            .enumerate()
            .try_for_each(|(index, child)| self.copies(child, index, scope))
    }

    /// Paints an element once for each of its `at` places and each step of its `repeat`.
    fn copies(&mut self, element: Element<'a>, index: usize, scope: &Scope<'a>) -> Result<(), Fault> {
        let holds = |words: &str| {
            words.split_whitespace().any(|word| self.brief.conditions.iter().any(|condition| condition == word))
        };
        if !element.attribute("when").is_none_or(holds)
            || element.attribute("unless").is_some_and(holds)
            || element.has_tag_name("part")
        {
            return Ok(());
        }
        let mut paint_all = || {
            let places: Vec<_> = element.attribute("at").unwrap_or("0 0").split(',').collect();
            let (count, step) =
                match element.attribute("repeat").map(|text| scope.numbers(text)).transpose()?.as_deref() {
                    None => (1, Vec2::ZERO),
                    Some(&[count]) => (count as usize, Vec2::ZERO),
                    Some(&[count, dx, dy]) => (count as usize, Vec2::new(dx, dy)),
                    Some(_) => {
                        return Err("`repeat` takes a count, then perhaps a step in x and y".into());
                    }
                };
            let repeated = places.len() > 1 || element.has_attribute("repeat");
            for copy in 0..count * places.len() {
                let mut inner = scope.clone();
                if repeated || self.parts.contains_key(element.tag_name().name()) || element.has_tag_name("pick") {
                    inner.dice = scope.dice.then(index as u64).then(copy as u64);
                }
                if repeated {
                    inner.copy = [copy, scope.copy[0]];
                }
                inner.transform *=
                    Affine::translate(step * (copy % count) as f64) * placement(&inner.numbers(places[copy / count])?)?;
                inner.grade = self.grade(element, &inner)?;
                let first = self.drawing().items.len();
                self.element(element, &inner)?;
                if let Some(motion) = element.attribute("moves") {
                    self.stir(motion, first, &inner)?;
                }
            }
            Ok(())
        };
        paint_all().map_err(|fault: Fault| {
            let line = element.document().text_pos_at(element.range().start).row;
            format!("<{}> on line {line}: {fault}", element.tag_name().name())
        })
    }

    /// Sets moving what has been painted since the item `first`.
    fn stir(&mut self, motion: &str, first: usize, scope: &Scope) -> Result<(), Fault> {
        let motion = Motion::named(motion).ok_or_else(|| format!("`{motion}` is no way to move"))?;
        let flat = self.painting.layers.entry(self.layer).or_default();
        if flat.items.len() > first {
            let items = first..flat.items.len();
            flat.stirs.push(Stir { items, motion, origin: scope.transform, phase: scope.dice.fraction() });
        }
        Ok(())
    }

    fn grade(&self, element: Element, scope: &Scope) -> Result<Grade, Fault> {
        let grade = match element.attribute("light") {
            None if element.has_tag_name("piece") => self.brief.lamplit,
            None => scope.grade,
            Some("lamp") => self.brief.lamplit,
            Some("own") => Grade::default(),
            Some("outside") => self.brief.outside,
            Some(other) => {
                return Err(format!("`light` is `own`, `lamp` or `outside`, not `{other}`"));
            }
        };
        let Some(haze) = element.attribute("haze") else { return Ok(grade) };
        let (percent, air) = haze.split_once(' ').unwrap_or((haze, "air"));
        Ok(grade.hazed(colour::in_scope(air, &self.brief.palette, scope)?, scope.number(percent)? / 100.0))
    }

    fn element(&mut self, element: Element<'a>, scope: &Scope<'a>) -> Result<(), Fault> {
        let tag = element.tag_name().name();
        if let Some(part) = self.parts.get(tag) {
            return self.part(*part, element, scope);
        }
        if shape::SHAPES.contains(&tag) || tag == "glow" {
            allow_only(element, |name| PAINTS.contains(&name))?;
            return if tag == "glow" { self.glow(element, scope) } else { self.shape(element, scope) };
        }
        allow_only(element, |name| ["name", "size", "fill"].contains(&name))?;
        match tag {
            "g" => self.children(element, scope),
            "pick" | "cycle" => {
                let options: Vec<_> = element.children().filter(Node::is_element).collect();
                let turn =
                    if tag == "pick" { scope.dice.below(options.len()) } else { scope.copy[0] + 2 * scope.copy[1] };
                let index = turn.checked_rem(options.len()).ok_or("there is nothing to choose from")?;
                self.copies(options[index], index, scope)
            }
            "slot" => {
                let call = scope.call.as_ref().ok_or("only a part has a slot")?;
                self.children(call.element, &Scope { call: call.caller.clone(), ..scope.clone() })
            }
            "far" => self.in_layer(Layer::Far, element, scope),
            "back" => self.in_layer(Layer::Back, element, scope),
            "middle" => self.in_layer(Layer::Middle, element, scope),
            "wash" => self.in_layer(Layer::Wash, element, &Scope { grade: Grade::default(), ..scope.clone() }),
            "front" => self.in_layer(Layer::Front, element, scope),
            "piece" => {
                let layer = Layer::Piece(self.painting.markers(MarkerKind::Piece).count());
                self.mark(MarkerKind::Piece, element, scope)?;
                self.in_layer(layer, element, scope)
            }
            "seat" => self.mark(MarkerKind::Seat, element, scope),
            "berth" => {
                let layer = Layer::Cover(self.painting.markers(MarkerKind::Berth).count());
                self.mark(MarkerKind::Berth, element, scope)?;
                self.in_layer(layer, element, scope)
            }
            "surface" => self.mark(MarkerKind::Surface, element, scope),
            "thing" => self.mark(MarkerKind::Thing, element, scope),
            "doorway" => self.mark(MarkerKind::Doorway, element, scope),
            "pane" => self.mark(MarkerKind::Pane, element, scope),
            "rim" => self.mark(MarkerKind::Rim, element, scope),
            "grip" => self.mark(MarkerKind::Grip, element, scope),
            _ => Err("no part has this name".into()),
        }
    }

    /// A part's attributes are its parameters, with their defaults. A default that is a number makes the parameter a number.
    fn part(&mut self, part: Element<'a>, element: Element<'a>, scope: &Scope<'a>) -> Result<(), Fault> {
        allow_only(element, |name| part.has_attribute(name))?;
        let mut arguments = Vec::new();
        for parameter in part.attributes().filter(|attribute| attribute.name() != "name") {
            let text = element.attribute(parameter.name()).unwrap_or(parameter.value());
            let is_number = parameter.value().parse::<f64>().is_ok();
            let value = if is_number {
                Value::Number(scope.number(text)?)
            } else {
                Value::Colour(self.raw_colour(text, scope)?)
            };
            arguments.push((parameter.name(), value));
        }
        let call = Call { arguments, element, caller: scope.call.clone() };
        self.children(part, &Scope { call: Some(Rc::new(call)), ..scope.clone() })
    }

    fn in_layer(&mut self, layer: Layer, element: Element<'a>, scope: &Scope<'a>) -> Result<(), Fault> {
        let outer = std::mem::replace(&mut self.layer, layer);
        self.children(element, scope)?;
        self.layer = outer;
        Ok(())
    }

    fn mark(&mut self, kind: MarkerKind, element: Element, scope: &Scope) -> Result<(), Fault> {
        let size = scope.numbers(element.attribute("size").unwrap_or_default())?;
        let size = Vec2::new(size.first().copied().unwrap_or(0.0), size.get(1).copied().unwrap_or(0.0));
        let name = element.attribute("name").unwrap_or_default().into();
        let fill = element
            .attribute("fill")
            .map(|text| self.raw_colour(text, scope))
            .transpose()?
            .map(|fill| scope.grade.apply(fill));
        self.painting.markers.push(Marker { kind, name, transform: scope.transform, size, fill, layer: self.layer });
        Ok(())
    }

    fn drawing(&mut self) -> &mut Drawing {
        &mut self.painting.layers.entry(self.layer).or_default().drawing
    }

    fn raw_colour(&self, text: &str, scope: &Scope) -> Result<Colour, Fault> {
        colour::in_scope(text, &self.brief.palette, scope)
    }

    /// "wood 12": a colour, and the width that makes it a line.
    fn colour_and_width(&self, text: &str, scope: &Scope) -> Result<(Colour, Option<f64>), Fault> {
        let (colour, width) = text.split_once(' ').map_or((text, None), |(colour, width)| (colour, Some(width)));
        Ok((self.raw_colour(colour, scope)?, width.map(|width| scope.number(width)).transpose()?))
    }

    fn glow(&mut self, element: Element, scope: &Scope) -> Result<(), Fault> {
        let [x, y, rx, ry] = scope.numbers(required(element, "d")?)?[..] else {
            return Err("`d` takes x, y and two radii".into());
        };
        let colour = self.raw_colour(required(element, "fill")?, scope)?;
        let paint =
            Paint::radial(Point::ZERO, 1.0, &[(0.0, colour), (0.45, colour.opacity(0.42)), (1.0, colour.opacity(0.0))]);
        let disc = Affine::scale(0.01) * curve::oval(Point::ZERO, 100.0, 100.0);
        self.drawing()
            .group(scope.transform * Affine::new([rx, 0.0, 0.0, ry, x, y]), |drawing| drawing.fill(disc, paint));
        Ok(())
    }

    /// Paints a shape, then its children within it, then its stroke.
    fn shape(&mut self, element: Element<'a>, scope: &Scope<'a>) -> Result<(), Fault> {
        let path = Path::from(shape::outline(element.tag_name().name(), required(element, "d")?, scope)?);
        let mut body = Drawing::new();
        if let Some(fill) = element.attribute("fill") {
            body.fill(&path, self.fill(fill, element.attribute("fade"), scope)?);
        }
        if let Some(cel) = element.attribute("cel") {
            let shift = scope.numbers(element.attribute("shift").unwrap_or(USUAL_SHIFT))?;
            let [dx, dy] = shift[..] else { return Err("`shift` takes x and y".into()) };
            self.cel(&mut body, &path, self.colour_and_width(cel, scope)?, Vec2::new(dx, dy), scope);
        }
        self.lay(body, scope);
        if element.children().any(|child| child.is_element()) {
            self.drawing().items.push(Item::PushClip { path: path.clone(), transform: scope.transform });
            self.children(element, scope)?;
            self.drawing().items.push(Item::PopClip);
        }
        if let Some(stroke) = element.attribute("stroke") {
            let (colour, width) = self.colour_and_width(stroke, scope)?;
            let mut line = Drawing::new();
            line.stroke(path, colour, width.ok_or("`stroke` takes a colour and a width")?);
            self.lay(line, scope);
        }
        Ok(())
    }

    fn lay(&mut self, drawing: Drawing, scope: &Scope) {
        self.drawing()
            .items
            .extend(drawing.recoloured(|colour| scope.grade.apply(colour)).transformed(scope.transform).items);
    }

    /// One colour, or several spread evenly along `fade`.
    fn fill(&self, colours: &str, fade: Option<&str>, scope: &Scope) -> Result<Paint, Fault> {
        let colours =
            colours.split_whitespace().map(|text| self.raw_colour(text, scope)).collect::<Result<Vec<_>, _>>()?;
        match (&colours[..], &scope.numbers(fade.unwrap_or_default())?[..]) {
            (&[colour], []) => Ok(colour.into()),
            ([_, rest @ ..], &[x0, y0, x1, y1]) if !rest.is_empty() => {
                let stops: Vec<_> =
                    colours.iter().enumerate().map(|(i, colour)| (i as f32 / rest.len() as f32, *colour)).collect();
                Ok(Paint::linear((x0, y0), (x1, y1), &stops))
            }
            _ => Err("`fill` takes one colour, or several with a `fade` of two points".into()),
        }
    }

    /// A solid thing: flat colour with one hard shadow, and an outline if there is a pen.
    fn cel(
        &self,
        drawing: &mut Drawing,
        path: &Path,
        (colour, width): (Colour, Option<f64>),
        shift: Vec2,
        scope: &Scope,
    ) {
        if let Some(pen) = self.brief.pen {
            let edge = 2.0 * pen.width / scope.transform.determinant().abs().sqrt();
            drawing.stroke(path, colour.outline(), width.unwrap_or(0.0) + edge);
        }
        match width {
            Some(width) => drawing.stroke(path, colour, width),
            None => drawing.shaded_fill(
                path,
                colour,
                colour.shade(if self.brief.pen.is_some() { 1.0 } else { 0.7 }),
                shift,
                |_| {},
            ),
        }
    }
}

/// `at="x y scale angle"`. A negative scale mirrors left and right.
fn placement(numbers: &[f64]) -> Result<Affine, Fault> {
    let (x, y, scale, angle) = match *numbers {
        [x, y] => (x, y, 1.0, 0.0),
        [x, y, scale] => (x, y, scale, 0.0),
        [x, y, scale, angle] => (x, y, scale, angle),
        _ => return Err("`at` takes x and y, then perhaps a scale and an angle".into()),
    };
    Ok(Affine::translate((x, y))
        * Affine::rotate(f64::to_radians(angle))
        * Affine::scale_non_uniform(scale, f64::abs(scale)))
}

fn required<'a>(element: Element<'a>, name: &str) -> Result<&'a str, Fault> {
    element.attribute(name).ok_or_else(|| format!("`{name}` is missing"))
}

fn allow_only(element: Element, allowed: impl Fn(&str) -> bool) -> Result<(), Fault> {
    let stray =
        element.attributes().map(|attribute| attribute.name()).find(|name| !COMMON.contains(name) && !allowed(name));
    stray.map_or(Ok(()), |name| Err(format!("it takes no `{name}`")))
}
