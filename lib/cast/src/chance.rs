//! Choices that look random and come out the same on every run and machine.

#[derive(Clone, Copy)]
pub(crate) struct Chance(u64);

impl Chance {
    /// Scrambles the seed with SplitMix64's finaliser.
    pub fn new(seed: u64) -> Self {
        let mut bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    pub fn nth(self, number: u64) -> Self {
        Self::new(self.0 ^ number)
    }

    /// An independent chance for the named question.
    pub fn of(self, question: &str) -> Self {
        question.bytes().fold(self, |chance, byte| chance.nth(byte.into()))
    }

    pub fn between(self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn happens(self, likelihood: f64) -> bool {
        self.between(0.0, 1.0) < likelihood
    }

    pub fn pick<T>(self, options: &[T]) -> &T {
        &options[(self.0 % options.len() as u64) as usize]
    }
}
