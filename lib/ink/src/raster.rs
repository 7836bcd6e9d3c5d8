//! Drawings into pixels, on one thread.

use std::sync::Arc;

use kurbo::{Affine, Rect, Stroke};
use vello_cpu::{
    Image, ImageSource, PaintType, RasterizerSettings, RenderContext, RenderSettings, ResetOptions, Resources,
    TargetInit,
    color::{AlphaColor, Srgb},
    peniko::{self, Fill, ImageSampler, InterpolationAlphaSpace},
};

use crate::{Bitmap, Colour, Drawing, GradientShape, Item, Paint};

/// Keeps its working memory from one picture to the next.
pub struct Rasteriser {
    context: RenderContext,
    resources: Resources,
}

impl Default for Rasteriser {
    fn default() -> Self {
        let settings = RenderSettings { num_threads: 0, ..RenderSettings::default() };
        Self { context: RenderContext::new_with(1, 1, settings), resources: Resources::new() }
    }
}

impl Rasteriser {
    /// Paints `drawing` over what `target` holds. `view` maps the drawing's units to pixels.
    pub fn paint(&mut self, drawing: &Drawing, view: Affine, target: &mut Bitmap) {
        self.paint_all(std::slice::from_ref(drawing), view, target);
    }

    /// Paints several drawings, one over another, in a single pass over the pixels.
    pub fn paint_all(&mut self, drawings: &[Drawing], view: Affine, target: &mut Bitmap) {
        self.context.reset_with(ResetOptions { size: Some((target.width(), target.height())), shrink: false });
        let frame = Rect::new(0.0, 0.0, target.width().into(), target.height().into());
        let in_frame =
            |item: &Item| item.bounds().is_none_or(|bounds| view.transform_rect_bbox(bounds).overlaps(frame));
        let (mut open_clips, mut hidden_clips) = (0, 0);
        for item in drawings.iter().flat_map(|drawing| &drawing.items) {
            match item {
                Item::PushClip { .. } if hidden_clips > 0 || !in_frame(item) => hidden_clips += 1,
                Item::PopClip if hidden_clips > 0 => hidden_clips -= 1,
                Item::PopClip if open_clips == 0 => {}
                _ if hidden_clips > 0 || !in_frame(item) => {}
                _ => {
                    open_clips +=
                        i32::from(matches!(item, Item::PushClip { .. })) - i32::from(matches!(item, Item::PopClip));
                    self.record(item, view);
                }
            }
        }
        (0..open_clips).for_each(|_| self.context.pop_clip());
        self.context.flush();
        let settings = RasterizerSettings { target_init: TargetInit::SrcOver, ..RasterizerSettings::default() };
        self.context.render_with(Arc::make_mut(&mut target.0), &mut self.resources, settings);
    }

    fn record(&mut self, item: &Item, view: Affine) {
        let context = &mut self.context;
        match item {
            Item::Fill { path, transform, paint, even_odd } => {
                context.set_transform(view * *transform);
                context.set_paint(brush(paint));
                context.set_fill_rule(if *even_odd { Fill::EvenOdd } else { Fill::NonZero });
                context.fill_path(path);
            }
            Item::Stroke { path, transform, paint, width } => {
                context.set_transform(view * *transform);
                context.set_paint(brush(paint));
                context.set_stroke(Stroke::new(*width));
                context.stroke_path(path);
            }
            Item::PushClip { path, transform } => {
                context.set_transform(view * *transform);
                context.set_fill_rule(Fill::NonZero);
                context.push_clip_path(path);
            }
            Item::PopClip => context.pop_clip(),
            Item::Image { bitmap, transform } => {
                context.set_transform(view * *transform);
                context.set_paint(Image {
                    image: ImageSource::Pixmap(bitmap.0.clone()),
                    sampler: ImageSampler::default(),
                });
                context.fill_rect(&Rect::new(0.0, 0.0, bitmap.width().into(), bitmap.height().into()));
            }
        }
    }
}

impl Drawing {
    /// The drawing on a transparent picture, at one pixel to a unit.
    pub fn rasterise(&self, width: u16, height: u16) -> Bitmap {
        let mut bitmap = Bitmap::new(width, height);
        Rasteriser::default().paint(self, Affine::IDENTITY, &mut bitmap);
        bitmap
    }
}

fn brush(paint: &Paint) -> PaintType {
    match paint {
        Paint::Solid(colour) => srgb(*colour).into(),
        Paint::Gradient(gradient) => {
            let shape = match gradient.shape {
                GradientShape::Linear { from, to } => peniko::Gradient::new_linear(from, to),
                GradientShape::Radial { centre, radius } => peniko::Gradient::new_radial(centre, radius as f32),
            };
            let stops: Vec<_> = gradient.stops.iter().map(|stop| (stop.offset, srgb(stop.colour))).collect();
            // Canvas 2D blends stops without premultiplying them.
            shape.with_stops(&stops[..]).with_interpolation_alpha_space(InterpolationAlphaSpace::Unpremultiplied).into()
        }
    }
}

fn srgb(Colour { r, g, b, a }: Colour) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(r, g, b, a)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Colour = Colour::hex(0xff0000);

    #[test]
    fn clips_and_images_land_on_the_right_pixels() {
        let mut drawing = Drawing::new();
        let everywhere = Rect::new(0.0, 0.0, 3.0, 1.0);
        drawing.clip(Rect::new(0.0, 0.0, 1.0, 1.0), |d| d.fill(everywhere, RED));
        drawing.clip(Rect::new(50.0, 0.0, 60.0, 1.0), |d| d.fill(everywhere, Colour::WHITE));
        drawing.image(Bitmap::from_rgba(1, 1, vec![0, 0, 255, 255]).unwrap(), Affine::translate((2.0, 0.0)));
        assert_eq!(drawing.rasterise(3, 1).rgba(), [255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 255, 255]);
    }

    #[test]
    fn unbalanced_clips_are_tolerated() {
        let square = Rect::new(0.0, 0.0, 1.0, 1.0);
        let mut drawing =
            Drawing { items: vec![Item::PopClip, Item::PushClip { path: square.into(), transform: Affine::IDENTITY }] };
        drawing.fill(square, RED);
        assert_eq!(drawing.rasterise(1, 1).rgba(), [255, 0, 0, 255]);
    }

    #[test]
    fn a_gradient_runs_from_its_first_stop_to_its_last() {
        let mut drawing = Drawing::new();
        drawing.fill(
            Rect::new(0.0, 0.0, 9.0, 1.0),
            Paint::linear((2.0, 0.0), (7.0, 0.0), &[(0.0, RED), (1.0, Colour::WHITE)]),
        );
        let bitmap = drawing.rasterise(9, 1);
        let green = |x: usize| bitmap.rgba()[x * 4 + 1];
        assert!(green(0) == 0 && green(4).abs_diff(128) < 4 && green(8) == 255, "{:?}", bitmap.rgba());
    }
}
