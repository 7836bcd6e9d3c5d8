//! Hand shapes. All have the same joints, so any one melts into any other.

use kurbo::Point;

use crate::blend::blend_fields;

/// Three fingers from the little one, then the thumb; each is a knuckle, a joint and a tip. The wrist is at the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hand {
    pub digits: [[Point; 3]; 4],
    /// 1 when it is out of sight under the other arm.
    pub tucked: f64,
}

blend_fields!(Hand: ; digits, tucked);

const fn hand(digits: [[i8; 6]; 4]) -> Hand {
    const fn digit([a, b, c, d, e, f]: [i8; 6]) -> [Point; 3] {
        [Point::new(a as f64, b as f64), Point::new(c as f64, d as f64), Point::new(e as f64, f as f64)]
    }
    Hand { digits: [digit(digits[0]), digit(digits[1]), digit(digits[2]), digit(digits[3])], tucked: 0.0 }
}

impl Hand {
    pub const RELAXED: Self =
        hand([[29, 11, 43, 12, 52, 8], [31, 2, 48, 2, 59, -3], [31, -8, 47, -8, 57, -14], [13, -6, 24, -17, 36, -21]]);
    pub const OPEN: Self = hand([
        [30, 12, 47, 21, 59, 28],
        [33, 1, 54, 4, 71, 5],
        [31, -10, 51, -15, 67, -19],
        [13, -8, 21, -26, 30, -39],
    ]);
    pub const OFFER: Self =
        hand([[28, 11, 47, 18, 62, 18], [32, 3, 54, 6, 71, 2], [32, -6, 53, -7, 68, -14], [13, -7, 23, -23, 37, -32]]);
    pub const FLAT: Self =
        hand([[29, 11, 46, 12, 58, 12], [32, 1, 52, 1, 68, 0], [31, -9, 50, -10, 64, -11], [12, -8, 24, -20, 38, -24]]);
    pub const POINT: Self =
        hand([[22, 13, 32, 17, 38, 18], [27, 4, 38, 5, 45, 7], [26, -9, 52, -11, 76, -13], [13, -8, 27, -11, 37, -3]]);
    pub const FIST: Self =
        hand([[26, 12, 35, 14, 41, 14], [29, 2, 39, 3, 46, 3], [28, -9, 38, -10, 45, -9], [12, -8, 25, -16, 37, -11]]);
    pub const TUCKED: Self = Self { tucked: 1.0, ..Self::FIST };
    pub const THUMB: Self =
        hand([[26, 12, 35, 14, 41, 14], [29, 2, 39, 3, 46, 3], [28, -9, 38, -9, 45, -8], [16, -7, 21, -26, 19, -42]]);
    pub const GRIP: Self =
        hand([[24, 13, 36, 17, 44, 18], [28, 3, 41, 5, 50, 7], [29, -8, 44, -8, 53, -4], [12, -8, 27, -19, 44, -20]]);
    pub const REST: Self =
        hand([[27, 11, 40, 13, 49, 14], [29, 1, 44, 1, 56, 2], [28, -9, 43, -11, 54, -10], [12, -6, 23, -13, 34, -16]]);
}
