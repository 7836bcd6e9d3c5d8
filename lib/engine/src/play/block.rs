//! The bytes of a block: numbers of varying length, in sections that are compressed apart.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Bytes(pub Vec<u8>);

impl Bytes {
    /// Seven bits to a byte, lowest first.
    pub fn count(&mut self, mut count: usize) {
        while count >= 0x80 {
            self.0.push(count as u8 | 0x80);
            count >>= 7;
        }
        self.0.push(count as u8);
    }

    /// 0, -1, 1, -2 and so on, as counts.
    pub fn signed(&mut self, value: i32) {
        self.count(((value << 1) ^ (value >> 31)) as u32 as usize);
    }

    pub fn float(&mut self, value: f64) {
        self.0.extend((value as f32).to_le_bytes());
    }
}

/// Like numbers are kept together, because each kind has its own odds.
#[derive(Default)]
pub(super) struct Block {
    pub orders: Bytes,
    pub numbers: Bytes,
    pub bends: Bytes,
}

impl Block {
    pub fn packed(self) -> Vec<u8> {
        deflated(&[self.orders, self.numbers, self.bends])
    }
}

/// Each section after its length.
pub(super) fn deflated(sections: &[Bytes]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(4));
    let write = |section: &Bytes| {
        let mut length = Bytes::default();
        length.count(section.0.len());
        // A flush ends a deflate block, and the next gets a code of its own.
        encoder.write_all(&length.0).and_then(|()| encoder.write_all(&section.0)).and_then(|()| encoder.flush())
    };
    sections.iter().try_for_each(write).and_then(|()| encoder.finish()).expect("a Vec takes whatever is written")
}
