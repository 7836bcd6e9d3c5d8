//! The things that action lines ask for.

use kurbo::Point;
use serde::{Deserialize, Serialize};

use super::{
    feeling::{sigh, sleeping},
    play,
    signal::{nod, shake_head},
};
use crate::{
    Figure, Pose,
    blend::{Blend, ease, through},
};

/// Points are in the figure's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Point {
        at: Point,
    },
    Wave,
    Nod,
    ShakeHead,
    Shrug,
    Laugh,
    Cry,
    Jump,
    /// Slips, lies there, and gets up in the last second and a half.
    Fall,
    /// To take, give or put down: the grip is at `to` halfway through, if the figure can bend that far.
    Reach {
        to: Point,
    },
    Drink,
    /// `partner` is midway between the other's shoulders.
    Hug {
        partner: Point,
    },
    Dance,
    Sleep,
    Eat,
    /// Of the prop in hand.
    Read,
    Sigh,
    Yawn,
    Clap,
    Cheer,
    Bow,
    Facepalm,
    /// Busy hands: typing, writing, chopping.
    Work,
}

impl Action {
    /// Its natural length. Given longer, it holds or repeats; given less, it hurries.
    pub fn seconds(self) -> f64 {
        match self {
            Self::Nod => 0.9,
            Self::ShakeHead | Self::Jump => 1.1,
            Self::Reach { .. } => 1.3,
            Self::Shrug => 1.4,
            Self::Point { .. } | Self::Wave | Self::Sigh | Self::Cheer | Self::Bow => 1.7,
            Self::Laugh | Self::Yawn | Self::Clap | Self::Facepalm => 2.0,
            Self::Drink => 2.2,
            Self::Hug { .. } | Self::Cry | Self::Eat | Self::Read | Self::Work => 2.6,
            Self::Fall | Self::Dance => 3.2,
            Self::Sleep => 4.0,
        }
    }
}

/// 1 in the middle of a move and 0 at its ends, with `edge` seconds to come and go.
pub(super) fn during(t: f64, seconds: f64, edge: f64) -> f64 {
    ease(0.0, edge.min(seconds / 2.0), t.min(seconds - t))
}

impl Figure {
    /// The pose `t` seconds into an action that lasts `seconds`.
    pub fn act(&self, base: &Pose, action: Action, t: f64, seconds: f64) -> Pose {
        if t <= 0.0 || t >= seconds {
            return *base;
        }
        match action {
            Action::Point { at } => play(base, &self.pointing(base, at), t, seconds),
            Action::Wave => play(base, &self.waving(base, t), t, seconds),
            Action::Shrug => play(base, &self.shrugging(base), t, seconds),
            Action::Laugh => play(base, &self.laughing(base, t), t, seconds),
            Action::Cry => play(base, &self.crying(base, t), t, seconds),
            Action::Clap => play(base, &self.clapping(base, t), t, seconds),
            Action::Cheer => play(base, &self.cheering(base, t), t, seconds),
            Action::Facepalm => play(base, &self.despairing(base, t), t, seconds),
            Action::Yawn => base.blend(&self.yawning(base, t / seconds), during(t, seconds, 0.55)),
            Action::Bow => base.blend(&self.bowing(base), during(t, seconds, 0.6)),
            Action::Read => base.blend(&self.reading(base, t), during(t, seconds, 0.45)),
            Action::Work => base.blend(&self.working(base, t), during(t, seconds, 0.4)),
            Action::Eat => self.eat(base, t, seconds),
            Action::Sigh => sigh(base, t / seconds),
            Action::Nod => nod(base, t, seconds),
            Action::ShakeHead => shake_head(base, t, seconds),
            Action::Reach { to } => {
                let weight = through(&[(0.0, 0.0), (0.44, 1.0), (0.56, 1.0), (1.0, 0.0)], t / seconds);
                base.blend(&self.reaching(base, to, ease(0.36, 0.5, t / seconds)), weight)
            }
            Action::Drink => {
                base.blend(&self.drinking(base, during(t - 0.4, seconds - 0.8, 0.45)), during(t, seconds, 0.55))
            }
            Action::Hug { partner } => base.blend(&self.hugging(base, partner, t), during(t, seconds, 0.55)),
            Action::Sleep => Pose {
                clock: t,
                ..base.blend(&sleeping(base, t), ease(0.0, (seconds / 2.0).min(1.1), t) * ease(0.0, 0.35, seconds - t))
            },
            Action::Jump => self.jump(base, t, seconds),
            Action::Fall => self.fall(base, t, seconds),
            Action::Dance => base.blend(&self.dancing(base, t), during(t, seconds, 0.4)),
        }
    }
}
