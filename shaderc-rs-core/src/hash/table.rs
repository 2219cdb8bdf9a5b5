//! The one hand-made hash table, behind names, keywords, built-in functions, types and constants.
//!
//! It holds only the numbers of items, which its user keeps and compares. Unoptimised, a library's
//! table costs several times as much for each search, and rustc could not build one ahead.
//! Collisions go by double hashing (Knuth, TAOCP volume 3, section 6.4, algorithm D).

use super::GOLDEN_RATIO;

/// Where the search for a key starts, and how it goes on.
#[derive(Clone, Copy)]
pub(crate) struct KeyHash {
    home: u32,
    /// Odd, so that it reaches every slot.
    step: u32,
}

impl KeyHash {
    #[inline(always)]
    pub(crate) const fn new(bits: u32) -> Self {
        Self {
            home: bits,
            step: bits >> 8 | 1,
        }
    }

    /// Keys whose `place`s are close lie close, so that even a huge table is read from the cache.
    #[inline(always)]
    pub(crate) const fn near(place: u32, bits: u32) -> Self {
        Self {
            home: place + bits % 16,
            step: bits >> 8 | 1,
        }
    }

    #[inline(always)]
    pub(crate) const fn of_text(text: &str) -> Self {
        TextHash::of(text).key()
    }
}

/// A text read as a number in base 257. The lexer computes it while it looks for a word's end.
#[derive(Clone, Copy)]
pub(crate) struct TextHash(pub(crate) u64);

impl TextHash {
    pub(crate) const EMPTY: Self = Self(1);
    /// Up to this many bytes the number does not wrap, so no two texts share it.
    pub(crate) const EXACT_UP_TO: usize = 7;

    pub(crate) const fn of(text: &str) -> Self {
        let (mut hash, mut rest) = (Self::EMPTY, text.as_bytes());
        while let [byte, others @ ..] = rest {
            (hash, rest) = (hash.add(*byte), others);
        }
        hash
    }

    #[inline(always)]
    pub(crate) const fn add(self, byte: u8) -> Self {
        Self(self.0.wrapping_mul(257).wrapping_add(byte as u64))
    }

    #[inline(always)]
    pub(crate) const fn key(self) -> KeyHash {
        KeyHash::new((self.0.wrapping_mul(GOLDEN_RATIO) >> 32) as u32)
    }
}

/// Any other slot holds an item's number plus one.
const FREE: u32 = 0;

/// A table that rustc fills. `SLOTS` is a power of two.
pub(crate) struct StaticTable<const SLOTS: usize> {
    slots: [u32; SLOTS],
    len: usize,
}

impl<const SLOTS: usize> StaticTable<SLOTS> {
    pub(crate) const EMPTY: Self = Self {
        slots: [FREE; SLOTS],
        len: 0,
    };

    pub(crate) const fn insert(&mut self, hash: KeyHash, item: usize) {
        self.len += 1;
        assert!(self.len * 2 < SLOTS, "double the slots of this table");
        place(&mut self.slots, hash, item);
    }

    /// The first item that `is_wanted`. Those of one key are offered in the order of insertion.
    #[inline(always)]
    pub(crate) fn find(
        &self,
        hash: KeyHash,
        is_wanted: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        search(&self.slots, hash, is_wanted)
    }
}

/// A table that grows. Its items are numbered from 0, as they come.
#[derive(Clone)]
pub(crate) struct Table {
    /// A power of two of them, at most half in use.
    slots: Box<[u32]>,
    hashes: Vec<KeyHash>,
}

impl Table {
    pub(crate) fn with_capacity(items: usize) -> Self {
        let slots = (items * 2).next_power_of_two();
        Self {
            slots: vec![FREE; slots].into(),
            hashes: Vec::with_capacity(slots / 2),
        }
    }

    /// Goes on from `start`, whose items have these `hashes`.
    pub(crate) fn continuing<const SLOTS: usize>(
        start: &StaticTable<SLOTS>,
        hashes: &[KeyHash],
    ) -> Self {
        let mut all = Vec::with_capacity(SLOTS / 2);
        all.extend_from_slice(hashes);
        Self {
            slots: start.slots.as_slice().into(),
            hashes: all,
        }
    }

    #[inline(always)]
    pub(crate) fn find(
        &self,
        hash: KeyHash,
        is_wanted: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        search(&self.slots, hash, is_wanted)
    }

    /// Adds the next item, and tells its number.
    #[inline(always)]
    pub(crate) fn push(&mut self, hash: KeyHash) -> usize {
        let item = self.hashes.len();
        if item * 2 >= self.slots.len() {
            self.grow();
        }
        self.hashes.push(hash);
        place(&mut self.slots, hash, item);
        item
    }

    fn grow(&mut self) {
        self.slots = vec![FREE; self.slots.len() * 4].into();
        let (mut item, mut rest) = (0, self.hashes.as_slice());
        while let [hash, others @ ..] = rest {
            place(&mut self.slots, *hash, item);
            (item, rest) = (item + 1, others);
        }
    }
}

#[inline(always)]
fn search(slots: &[u32], hash: KeyHash, mut is_wanted: impl FnMut(usize) -> bool) -> Option<usize> {
    let mut slot = hash.home;
    loop {
        let entry = slots[slot as usize & slots.len().wrapping_sub(1)];
        if entry == FREE {
            return None;
        }
        let item = entry.wrapping_sub(1) as usize;
        if is_wanted(item) {
            return Some(item);
        }
        slot = slot.wrapping_add(hash.step);
    }
}

#[inline(always)]
const fn place(slots: &mut [u32], hash: KeyHash, item: usize) {
    let mask = slots.len() - 1;
    let mut slot = hash.home as usize & mask;
    while slots[slot] != FREE {
        slot = (slot + hash.step as usize) & mask;
    }
    slots[slot] = item as u32 + 1;
}
