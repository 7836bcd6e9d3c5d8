//! Rain and snow: two paths a frame, a far one and a near one.

use rw_ink::kurbo::{BezPath, Point, Rect, Vec2};
use rw_ink::{Colour, Drawing, curve};

use crate::Weather;
use crate::art::Dice;

/// One depth of drops or flakes.
struct Veil {
    /// Stage pixels to each drop.
    room: f64,
    /// Pixels a frame.
    speed: f64,
    /// A streak's width or a flake's radius.
    size: f64,
    colour: Colour,
}

const fn pale(a: u8) -> Colour {
    Colour { a, ..Colour::hex(0xf0f4ff) }
}

const RAIN: [Veil; 2] = [
    Veil { room: 16_000.0, speed: 38.0, size: 1.8, colour: pale(90) },
    Veil { room: 42_000.0, speed: 62.0, size: 2.8, colour: pale(130) },
];
const SNOW: [Veil; 2] = [
    Veil { room: 17_000.0, speed: 2.2, size: 3.2, colour: pale(200) },
    Veil { room: 50_000.0, speed: 4.0, size: 5.6, colour: pale(240) },
];
const RAIN_SLANT: f64 = -0.18;
const SNOW_SWAY: f64 = 14.0;

pub(crate) fn draw(weather: Weather, open_air: &[Rect], frame: u32) -> Drawing {
    let veils: &[Veil] = match weather {
        Weather::Clear => &[],
        Weather::Rain => &RAIN,
        Weather::Snow => &SNOW,
    };
    let mut drawing = Drawing::new();
    for (depth, veil) in veils.iter().enumerate() {
        let mut path = BezPath::new();
        for (index, area) in open_air.iter().enumerate() {
            // A window shows weather from further off, so there is more of it, and slower.
            let distance = if area.width() < crate::STAGE.width() { 2.0 } else { 1.0 };
            for drop in 0..(area.area() * distance * distance / veil.room).ceil() as u64 {
                let dice = Dice::default().then(depth as u64).then(index as u64).then(drop);
                let speed = veil.speed / distance * (0.8 + 0.4 * dice.fraction());
                let at = position(*area, dice, speed * f64::from(frame));
                if weather == Weather::Rain {
                    streak(&mut path, *area, at, speed);
                } else {
                    flake(&mut path, *area, at, dice, veil.size / distance.sqrt());
                }
            }
        }
        match weather {
            _ if path.is_empty() => {}
            Weather::Rain => drawing.stroke(path, veil.colour, veil.size),
            _ => drawing.fill(path, veil.colour),
        }
    }
    drawing
}

/// A drop that leaves at the bottom starts again at the top, somewhere else, so the pattern never repeats.
fn position(area: Rect, dice: Dice, fallen: f64) -> Point {
    let laps = dice.then(0).fraction() + fallen / area.height();
    Point::new(area.x0 + dice.then(1 + laps as u64).fraction() * area.width(), area.y0 + laps.fract() * area.height())
}

fn streak(path: &mut BezPath, area: Rect, at: Point, length: f64) {
    let head = Point::new(area.x0 + (at.x - area.x0 + (at.y - area.y0) * RAIN_SLANT).rem_euclid(area.width()), at.y);
    let tail = head - Vec2::new(RAIN_SLANT, 1.0) * length.min(head.y - area.y0);
    if tail.x <= area.x1 {
        path.move_to(tail);
        path.line_to(head);
    }
}

/// A flake shrinks to nothing at the edge of its area, where it would otherwise pop.
fn flake(path: &mut BezPath, area: Rect, at: Point, dice: Dice, radius: f64) {
    let x = at.x + SNOW_SWAY * (at.y / 70.0 + 40.0 * dice.fraction()).sin();
    let radius = [x - area.x0, area.x1 - x, at.y - area.y0, area.y1 - at.y].into_iter().fold(radius, f64::min);
    if radius > 0.5 {
        path.extend(curve::oval((x, at.y), radius, radius));
    }
}
