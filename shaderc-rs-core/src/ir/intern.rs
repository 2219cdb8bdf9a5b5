//! Numbers runs of words, so that equal runs get equal numbers.

/// A hash table with double hashing. `HashMap` costs several times as much unoptimised, and every
/// type and constant of a shader comes through here.
pub(crate) struct Interner {
    /// One more than an index into `entries`, or 0 where free. Its length is a power of two.
    slots: Vec<u32>,
    entries: Vec<Entry>,
    words: Vec<u32>,
}

struct Entry {
    hash: u32,
    /// The first slot to try.
    home: u32,
    start: u32,
    end: u32,
    number: u32,
}

impl Interner {
    pub(crate) fn new() -> Self {
        Self::with_capacity(32)
    }

    pub(crate) fn with_capacity(keys: usize) -> Self {
        let slots = (keys * 4).next_power_of_two().max(128);
        Self {
            slots: vec![0; slots],
            entries: Vec::with_capacity(slots / 2),
            words: Vec::with_capacity(slots * 2),
        }
    }

    /// The number that `key` already has, or else `fresh`, which it has from now on.
    #[inline(always)]
    pub(crate) fn intern(&mut self, key: &[u32], fresh: u32) -> u32 {
        self.intern_near(key, fresh, None)
    }

    /// Keys whose `place`s are close are kept close, so that even a huge table is read from the
    /// cache. Equal keys must have equal places.
    pub(crate) fn intern_near(&mut self, key: &[u32], fresh: u32, place: Option<u32>) -> u32 {
        let hash = hash(key);
        let home = match place {
            Some(place) => place + hash % 16,
            None => hash,
        };
        let (slots, entries) = (self.slots.as_mut_slice(), self.entries.as_slice());
        let mask = slots.len() - 1;
        let mut slot = home as usize & mask;
        while slots[slot] != 0 {
            let entry = &entries[slots[slot] as usize - 1];
            if entry.hash == hash && self.words[entry.start as usize..entry.end as usize] == *key {
                return entry.number;
            }
            slot = next_slot(slot, hash) & mask;
        }
        slots[slot] = entries.len() as u32 + 1;
        let start = self.words.len() as u32;
        self.words.extend_from_slice(key);
        let end = start + key.len() as u32;
        self.entries.push(Entry {
            hash,
            home,
            start,
            end,
            number: fresh,
        });
        if self.entries.len() * 2 > mask {
            self.grow();
        }
        fresh
    }

    fn grow(&mut self) {
        self.slots = vec![0; self.slots.len() * 4];
        let mask = self.slots.len() - 1;
        for (entry, index) in self.entries.iter().zip(1..) {
            let mut slot = entry.home as usize & mask;
            while self.slots[slot] != 0 {
                slot = next_slot(slot, entry.hash) & mask;
            }
            self.slots[slot] = index;
        }
    }
}

/// An odd step reaches every slot.
#[inline(always)]
fn next_slot(slot: usize, hash: u32) -> usize {
    slot + (hash >> 8 | 1) as usize
}

#[inline(always)]
fn hash(mut key: &[u32]) -> u32 {
    let mut hash = 1u64;
    while let [word, rest @ ..] = key {
        hash = (hash ^ *word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        hash ^= hash >> 32;
        key = rest;
    }
    hash as u32
}

impl super::Operand {
    /// Two words that tell it from every other operand.
    #[inline]
    pub(crate) fn key(self) -> [u32; 2] {
        use super::Value;
        match self {
            Self::Value(Value::Local(inst)) => [0, inst.index() as u32],
            Self::Value(Value::Constant(constant)) => [1, constant.index() as u32],
            Self::Value(Value::Global(global)) => [2, global.index() as u32],
            Self::Literal(word) => [3, word],
            Self::Type(ty) => [4, ty.index() as u32],
            Self::String(text) => [5, text.index() as u32],
        }
    }
}
