//! Where the camera is, and what that does to people and to the set behind them.

use rw_ink::kurbo::{Affine, Point, Rect};
use rw_sets::{BLEED, STAGE};
use serde::{Deserialize, Serialize};

/// The height on the stage at which the backdrop and the people line up. It is above the foot of the back wall, so whatever
/// stands on the floor stays on it at any zoom.
const PIVOT_Y: f64 = 700.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    pub centre: Point,
    /// 1 sees the whole stage.
    pub zoom: f64,
}

impl Camera {
    pub const WIDE: Self = Self { centre: Point::new(960.0, 540.0), zoom: 1.0 };

    /// As far back as the sets are painted, less room for a push in.
    pub const CROWD: Self = Self { zoom: 0.88, ..Self::WIDE };

    /// The part of the stage in the picture.
    pub fn view(self) -> Rect {
        Rect::from_center_size(self.centre, STAGE.size() / self.zoom)
    }

    /// From the stage to a 1920×1080 picture.
    pub fn transform(self) -> Affine {
        Affine::translate(STAGE.center().to_vec2())
            * Affine::scale(self.zoom)
            * Affine::translate(-self.centre.to_vec2())
    }

    /// The backdrop is further away, so it is enlarged less: close shots keep a room behind the face instead of bare wall.
    pub(crate) fn for_backdrop(self) -> Self {
        let zoom = self.zoom.powf(0.6).min(self.zoom);
        let centre = Point::new(self.centre.x, PIVOT_Y + (self.centre.y - PIVOT_Y) * self.zoom / zoom);
        Self { centre, zoom }.within(BLEED)
    }

    /// How far the set fades, so that faces stand out from it.
    pub(crate) fn haze(self) -> f64 {
        ((self.zoom - 1.0) * 0.09).clamp(0.0, 0.2)
    }

    /// Slid until it sees nothing outside `bounds`.
    pub(crate) fn within(self, bounds: Rect) -> Self {
        let half = self.view().size() / 2.0;
        let x = self.centre.x.min(bounds.x1 - half.width).max(bounds.x0 + half.width);
        let y = self.centre.y.min(bounds.y1 - half.height).max(bounds.y0 + half.height);
        Self { centre: Point::new(x, y), ..self }
    }
}
