//! Numbers runs of words, so that equal runs get equal numbers.

use crate::arena::append;
use crate::hash::{GOLDEN_RATIO, KeyHash, Table};

#[derive(Clone)]
pub(crate) struct Interner {
    table: Table,
    entries: Vec<Entry>,
    words: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    start: u32,
    end: u32,
    number: u32,
}

impl Interner {
    pub(crate) fn new() -> Self {
        Self {
            table: Table::with_capacity(16),
            entries: Vec::with_capacity(16),
            words: Vec::with_capacity(64),
        }
    }

    /// The number that `key` already has, or else `fresh`, which it has from now on.
    pub(crate) fn intern(&mut self, key: &[u32], fresh: u32) -> u32 {
        let hash = hash(key);
        let search = KeyHash::new(hash);
        let (entries, words) = (self.entries.as_slice(), self.words.as_slice());
        let found = self.table.find(search, |index| {
            let entry = &entries[index];
            entry.hash == hash && words[entry.start as usize..entry.end as usize] == *key
        });
        if let Some(index) = found {
            return entries[index].number;
        }
        let start = words.len() as u32;
        append(&mut self.words, key);
        self.table.push(search);
        self.entries.push(Entry {
            hash,
            start,
            end: start + key.len() as u32,
            number: fresh,
        });
        fresh
    }
}

/// The hash of what had the hash `before`, and then `word`.
#[inline(always)]
pub(super) fn mix(before: u64, word: u64) -> u64 {
    let product = (before ^ word).wrapping_mul(GOLDEN_RATIO);
    product ^ product >> 32
}

#[inline(always)]
fn hash(mut key: &[u32]) -> u32 {
    let mut hash = 1u64;
    while let [word, rest @ ..] = key {
        hash = mix(hash, *word as u64);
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
