//! Hash maps for the compiler's own small keys. SipHash would dominate an unoptimised profile.

mod few;
mod map;
mod table;

pub(crate) use few::FewMap;
pub(crate) use map::{Map, Set};
pub(crate) use table::{KeyHash, StaticTable, Table, TextHash};

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};

/// 2^64 over the golden ratio: a product with it has well-mixed high bits.
pub(crate) const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// A hash that is the same in every run, and good enough to stand for the value.
pub(crate) fn fingerprint(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// Multiplicative hashing (Knuth, TAOCP volume 3, section 6.4), a word at a time.
#[derive(Default)]
pub(crate) struct WordHasher(u64);

impl Hasher for WordHasher {
    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        // Both halves are kept, so that keys which differ only in high bits spread too.
        let product = (self.0 ^ word) as u128 * GOLDEN_RATIO as u128;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline(always)]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word as u64);
    }

    #[inline(always)]
    fn write_u8(&mut self, byte: u8) {
        self.write_u64(byte as u64);
    }

    #[inline(always)]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write(&mut self, mut bytes: &[u8]) {
        while let [a, b, c, d, e, f, g, h, ref rest @ ..] = *bytes {
            self.write_u64(u64::from_le_bytes([a, b, c, d, e, f, g, h]));
            bytes = rest;
        }
        while let [byte, ref rest @ ..] = *bytes {
            self.write_u8(byte);
            bytes = rest;
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}
