//! Turns a run of frames into YUV, drawing and converting only the parts that differ from the frame before.

use std::sync::Arc;

use rw_ink::kurbo::{Affine, Rect};
use rw_ink::{Bitmap, Drawing, Item, Rasteriser};
use rw_sets::STAGE;
use yuv::{BufferStoreMut, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix};

use super::Frame;

/// How many items may come or go in one place, as when a mouth opens, before the rest of a layer counts as changed.
const LOOK_AHEAD: usize = 40;

pub(crate) struct Painter {
    width: u16,
    height: u16,
    rasteriser: Rasteriser,
    backdrop: Still,
    ghost: Still,
    patch: Bitmap,
    last: Option<Frame>,
    /// Y, U and V. Each has a spare row, as the converter passes over a last row that is shorter than the stride.
    planes: [Vec<u8>; 3],
}

/// A drawing that many frames share, and its pixels.
struct Still {
    of: Option<Arc<Drawing>>,
    pixels: Bitmap,
    patch: Bitmap,
}

impl Still {
    fn new() -> Self {
        Self { of: None, pixels: Bitmap::new(1, 1), patch: Bitmap::new(1, 1) }
    }

    /// Brings the pixels up to date, and says where they have changed.
    fn show(&mut self, drawing: &Arc<Drawing>, rasteriser: &mut Rasteriser, width: u16, height: u16) -> Vec<Rect> {
        let (last, scale) = (self.of.replace(drawing.clone()), f64::from(width) / STAGE.width());
        let whole = Rect::new(0.0, 0.0, width.into(), height.into());
        let areas = last.and_then(|last| stirred(&last, drawing)).map(|areas| in_pixels(areas, scale, whole));
        let Some(areas) = areas.filter(|areas| areas.iter().map(Rect::area).sum::<f64>() < whole.area() * 0.7) else {
            self.pixels.resize(width, height);
            self.pixels.rgba_mut().fill(0);
            rasteriser.paint(drawing, Affine::scale(scale), &mut self.pixels);
            return vec![whole];
        };
        for area in &areas {
            self.patch.resize(area.width() as u16, area.height() as u16);
            self.patch.rgba_mut().fill(0);
            rasteriser.paint(drawing, Affine::translate((-area.x0, -area.y0)) * Affine::scale(scale), &mut self.patch);
            let (start, length) = (area.x0 as usize * 4, area.width() as usize * 4);
            let rows = self.pixels.rgba_mut().chunks_exact_mut(usize::from(width) * 4).skip(area.y0 as usize);
            for (row, painted) in rows.zip(self.patch.rgba().chunks_exact(length)) {
                row[start..start + length].copy_from_slice(painted);
            }
        }
        areas
    }
}

impl Painter {
    pub fn new((width, height): (u16, u16)) -> Self {
        let planes = [1, 2, 2].map(|step| vec![0; usize::from(width / step) * usize::from(height / step + 1)]);
        let (backdrop, ghost) = (Still::new(), Still::new());
        Self {
            width,
            height,
            rasteriser: Rasteriser::default(),
            backdrop,
            ghost,
            patch: Bitmap::new(1, 1),
            last: None,
            planes,
        }
    }

    /// The frame as planar YUV 4:2:0, BT.709, limited range.
    pub fn yuv(&mut self, frame: Frame) -> [&[u8]; 3] {
        let scale = f64::from(self.width) / STAGE.width();
        let whole = Rect::new(0.0, 0.0, self.width.into(), self.height.into());
        let changed = self.last.take().and_then(|last| changes(&last, &frame)).unwrap_or_else(|| vec![STAGE]);
        let behind = self.backdrop.show(&frame.backdrop, &mut self.rasteriser, self.width, self.height);
        for area in merged(behind.into_iter().chain(in_pixels(changed, scale, whole))) {
            self.paint(&frame, area);
            self.convert(area);
        }
        self.last = Some(frame);
        let (pixels, [y, u, v]) = (usize::from(self.width) * usize::from(self.height), &self.planes);
        [&y[..pixels], &u[..pixels / 4], &v[..pixels / 4]]
    }

    /// The whole frame as RGBA.
    pub fn bitmap(mut self, frame: &Frame) -> Bitmap {
        self.backdrop.show(&frame.backdrop, &mut self.rasteriser, self.width, self.height);
        self.paint(frame, Rect::new(0.0, 0.0, self.width.into(), self.height.into()));
        self.patch
    }

    /// Leaves `area` of the frame in `self.patch`.
    fn paint(&mut self, frame: &Frame, area: Rect) {
        let Self { width, height, ref mut rasteriser, ref mut patch, .. } = *self;
        let view = Affine::translate((-area.x0, -area.y0)) * Affine::scale(f64::from(width) / STAGE.width());
        patch.resize(area.width() as u16, area.height() as u16);

        rows(patch, &self.backdrop.pixels, area).for_each(|(row, backdrop)| row.copy_from_slice(backdrop));
        rasteriser.paint_all(&frame.action, view, patch);
        if !frame.overlay.is_empty() {
            rasteriser.paint(&frame.overlay, view, patch);
        }
        if let Some((ghost, opacity)) = &frame.ghost {
            self.ghost.show(ghost, rasteriser, width, height);
            patch.lay_over(&self.ghost.pixels, (area.x0 as u16, area.y0 as u16), *opacity);
        }
    }

    fn convert(&mut self, area: Rect) {
        let (x, y, stride) = (area.x0 as usize, area.y0 as usize, usize::from(self.width));
        let [luma, u, v] = &mut self.planes;
        let chroma_start = y / 2 * stride / 2 + x / 2;
        let mut planes = YuvPlanarImageMut {
            y_plane: BufferStoreMut::Borrowed(&mut luma[y * stride + x..]),
            y_stride: stride as u32,
            u_plane: BufferStoreMut::Borrowed(&mut u[chroma_start..]),
            u_stride: stride as u32 / 2,
            v_plane: BufferStoreMut::Borrowed(&mut v[chroma_start..]),
            v_stride: stride as u32 / 2,
            width: self.patch.width().into(),
            height: self.patch.height().into(),
        };
        let (range, matrix) = (YuvRange::Limited, YuvStandardMatrix::Bt709);
        yuv::rgba_to_yuv420(
            &mut planes,
            self.patch.rgba(),
            u32::from(self.patch.width()) * 4,
            range,
            matrix,
            YuvConversionMode::Balanced,
        )
        .expect("the patch lies inside the frame");
    }
}

/// Each row of `patch`, with the stretch of `whole` that it stands for.
fn rows<'a>(patch: &'a mut Bitmap, whole: &'a Bitmap, area: Rect) -> impl Iterator<Item = (&'a mut [u8], &'a [u8])> {
    let (start, length) = (area.x0 as usize * 4, usize::from(patch.width()) * 4);
    let source = whole.rgba().chunks_exact(usize::from(whole.width()) * 4).skip(area.y0 as usize);
    patch.rgba_mut().chunks_exact_mut(length).zip(source.map(move |row| &row[start..start + length]))
}

/// Boxes around the things that have moved in a backdrop, or None if it is another one, or is seen from elsewhere.
fn stirred(old: &Arc<Drawing>, new: &Arc<Drawing>) -> Option<Vec<Rect>> {
    if Arc::ptr_eq(old, new) {
        return Some(Vec::new());
    }
    if old.items.len() != new.items.len() || old.items.first() != new.items.first() {
        return None;
    }
    let moved = old.items.iter().zip(&new.items).filter(|(old, new)| old != new);
    moved.map(|(old, new)| Some(old.bounds()?.union(new.bounds()?))).collect()
}

fn in_pixels(areas: Vec<Rect>, scale: f64, picture: Rect) -> Vec<Rect> {
    merged(areas.into_iter().map(|area| on_the_grid(area.scale_from_origin(scale)).intersect(picture)))
}

/// Boxes around all that differs in front of two frames' backdrops, or None if that may be everything.
fn changes(last: &Frame, next: &Frame) -> Option<Vec<Rect>> {
    if last.ghost.is_some() || next.ghost.is_some() || last.action.len() != next.action.len() {
        return None;
    }
    let layers = last.action.iter().zip(&next.action).chain([(&last.overlay, &next.overlay)]);
    Some(layers.filter(|(old, new)| old != new).filter_map(|(old, new)| difference(&old.items, &new.items)).collect())
}

/// A box around the items that only one of two lists has. What they share is in the same order, so it paints the same elsewhere.
fn difference(old: &[Item], new: &[Item]) -> Option<Rect> {
    let (old, new) = (clipped(old), clipped(new));
    let (mut old, mut new) = (&old[..], &new[..]);
    let mut changed: Option<Rect> = None;
    while !(old.is_empty() && new.is_empty()) {
        let skips = (0..LOOK_AHEAD).flat_map(|both| (0..=both).map(move |from_old| (from_old, both - from_old)));
        let mut skips = skips.filter(|&(i, j)| old.get(i).is_some_and(|item| new.get(j) == Some(item)));
        let (i, j) = skips.next().unwrap_or((old.len().min(LOOK_AHEAD / 2), new.len().min(LOOK_AHEAD / 2)));
        for item in old[..i].iter().chain(&new[..j]) {
            changed = Some(changed.map_or(item.area, |changed| changed.union(item.area)));
        }
        let shared = usize::from(i == 0 && j == 0);
        (old, new) = (&old[i + shared..], &new[j + shared..]);
    }
    changed
}

/// Something painted, and the clips it is painted through.
#[derive(PartialEq)]
struct Clipped<'a> {
    area: Rect,
    item: &'a Item,
    clips: Vec<&'a Item>,
}

fn clipped(items: &[Item]) -> Vec<Clipped<'_>> {
    let (mut painted, mut clips) = (Vec::with_capacity(items.len()), Vec::new());
    for item in items {
        match (item, item.bounds()) {
            (_, None) => drop(clips.pop()),
            (Item::PushClip { .. }, _) => clips.push(item),
            (_, Some(bounds)) => {
                let area =
                    clips.iter().filter_map(|clip| clip.bounds()).fold(bounds, |area, clip| area.intersect(clip));
                painted.push(Clipped { area, item, clips: clips.clone() });
            }
        }
    }
    painted
}

/// Grown to take in soft edges, and then to whole runs of the colour converter, so that a pixel converts alike in any patch.
fn on_the_grid(area: Rect) -> Rect {
    let area = area.inflate(2.0, 2.0);
    let (down, up) = (|v: f64, step: f64| (v / step).floor() * step, |v: f64, step: f64| (v / step).ceil() * step);
    Rect::new(down(area.x0, 32.0), down(area.y0, 4.0), up(area.x1, 32.0), up(area.y1, 4.0))
}

/// Joins boxes wherever one box round both is no more work than the two.
fn merged(areas: impl Iterator<Item = Rect>) -> Vec<Rect> {
    let mut apart: Vec<Rect> = Vec::new();
    for mut area in areas.filter(|area| area.area() > 0.0) {
        while let Some(index) = apart.iter().position(|other| other.union(area).area() <= other.area() + area.area()) {
            area = area.union(apart.swap_remove(index));
        }
        apart.push(area);
    }
    apart
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Player, Script, Show};

    #[test]
    fn redrawing_only_the_changes_gives_the_same_picture_as_redrawing_everything() {
        let text = "INT. BAKERY KITCHEN - NIGHT\n\nRain.\n\nIVY\nWho is there?\n\nROY enters. He gives Ivy a key.\n\nThe kettle disapproves.\n";
        let show = Show::default();
        let mut painter = Painter::new((480, 270));
        for shot in crate::plan(&show, &Script::new("", text)).iter().flat_map(|chunk| &chunk.shots) {
            let player = Player::new(shot, show.uploads()).unwrap();
            for frame in (0..shot.frames).step_by(5) {
                let (patched, mut fresh) = (painter.yuv(player.pose(frame)).concat(), Painter::new((480, 270)));
                let worst =
                    patched.iter().zip(fresh.yuv(player.pose(frame)).concat()).map(|(a, b)| a.abs_diff(b)).max();
                assert!(worst <= Some(3), "frame {frame} is off by {worst:?}");
            }
        }
    }
}
