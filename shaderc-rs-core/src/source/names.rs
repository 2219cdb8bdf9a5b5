//! Interned names: one buffer of text and an open-addressed table over it.

use super::known;

/// A name or string, interned: equal texts have equal symbols. Symbols are dense, so a vector
/// can serve as a map from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(pub(super) u32);

impl Symbol {
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// FNV-1a, which the lexer computes while it looks for the end of a word.
#[derive(Clone, Copy)]
pub(crate) struct NameHash(u32);

impl NameHash {
    pub(crate) const START: Self = Self(0x811c_9dc5);

    #[inline(always)]
    pub(crate) const fn add(self, byte: u8) -> Self {
        Self(((self.0 ^ byte as u32) as u64 * 0x0100_0193) as u32)
    }

    pub(crate) const fn of(bytes: &[u8]) -> Self {
        let (mut hash, mut at) = (Self::START, 0);
        while at < bytes.len() {
            hash = hash.add(bytes[at]);
            at += 1;
        }
        hash
    }
}

#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    start: u32,
    end: u32,
}

/// A slot holds a symbol's index plus one.
const FREE: u32 = 0;
const FIRST_SLOTS: usize = 1024;

/// The table with the known words in it, built by rustc.
static KNOWN: ([Entry; known::WORDS.len()], [u32; FIRST_SLOTS]) = {
    let (hash, start, end) = (0, 0, 0);
    let mut entries = [Entry { hash, start, end }; known::WORDS.len()];
    let mut slots = [FREE; FIRST_SLOTS];
    let (mut index, mut start) = (0, 0);
    while index < entries.len() {
        let word = known::WORDS[index].as_bytes();
        let (hash, end) = (NameHash::of(word).0, start + word.len() as u32);
        entries[index] = Entry { hash, start, end };
        place(&mut slots, hash, index);
        start = end;
        index += 1;
    }
    (entries, slots)
};

#[inline(always)]
const fn first_slot(hash: u32) -> usize {
    (hash ^ hash >> 15) as usize
}

const fn place(slots: &mut [u32], hash: u32, index: usize) {
    let mut slot = first_slot(hash) & (slots.len() - 1);
    while slots[slot] != FREE {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slots[slot] = index as u32 + 1;
}

pub(crate) struct Names {
    text: String,
    entries: Vec<Entry>,
    /// A power of two of them, at most half in use.
    slots: Box<[u32]>,
}

impl Names {
    pub(crate) fn new() -> Self {
        let mut text = String::with_capacity(4096);
        text.push_str(known::TEXT);
        let mut entries = Vec::with_capacity(FIRST_SLOTS / 2);
        entries.extend_from_slice(&KNOWN.0);
        Self {
            text,
            entries,
            slots: Box::from(KNOWN.1.as_slice()),
        }
    }

    pub(crate) fn intern(&mut self, text: &str) -> Symbol {
        self.intern_part(text, 0, text.len(), NameHash::of(text.as_bytes()))
    }

    /// Interns `source[start..end]`, without the cost of slicing unless it is new.
    #[inline(always)]
    pub(crate) fn intern_part(
        &mut self,
        source: &str,
        start: usize,
        end: usize,
        NameHash(hash): NameHash,
    ) -> Symbol {
        let (wanted, text) = (source.as_bytes(), self.text.as_bytes());
        let entries = self.entries.as_slice();
        let mask = self.slots.len() - 1;
        let mut slot = first_slot(hash) & mask;
        while self.slots[slot] != FREE {
            let index = self.slots[slot] - 1;
            let entry = &entries[index as usize];
            if entry.hash == hash && (entry.end - entry.start) as usize == end - start {
                let (mut ours, mut theirs) = (entry.start as usize, start);
                while theirs < end && text[ours] == wanted[theirs] {
                    ours += 1;
                    theirs += 1;
                }
                if theirs == end {
                    return Symbol(index);
                }
            }
            slot = (slot + 1) & mask;
        }
        self.add(&source[start..end], hash, slot)
    }

    fn add(&mut self, text: &str, hash: u32, slot: usize) -> Symbol {
        let (index, start) = (self.entries.len(), self.text.len() as u32);
        self.text.push_str(text);
        let end = self.text.len() as u32;
        self.entries.push(Entry { hash, start, end });
        self.slots[slot] = index as u32 + 1;
        if index * 2 >= self.slots.len() {
            self.slots = vec![FREE; self.slots.len() * 4].into();
            for (index, entry) in self.entries.iter().enumerate() {
                place(&mut self.slots, entry.hash, index);
            }
        }
        Symbol(index as u32)
    }

    #[inline]
    pub(crate) fn text(&self, symbol: Symbol) -> &str {
        let entry = &self.entries.as_slice()[symbol.index()];
        &self.text[entry.start as usize..entry.end as usize]
    }

    /// Cheaper than [`Self::text`]. Not for [`Symbol::EMPTY`].
    #[inline(always)]
    pub(crate) fn first_byte(&self, symbol: Symbol) -> u8 {
        self.text.as_bytes()[self.entries.as_slice()[symbol.index()].start as usize]
    }

    /// One more than the highest [`Symbol::index`].
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }
}

/// Rows found by name, through a table that rustc builds. For words that no code matches on.
pub(crate) struct WordTable<T: 'static> {
    rows: &'static [(&'static str, T)],
    slots: [u32; 1024],
}

impl<T> WordTable<T> {
    pub(crate) const fn new(rows: &'static [(&'static str, T)]) -> Self {
        let (mut slots, mut index) = ([FREE; _], 0);
        assert!(rows.len() * 2 < slots.len());
        while index < rows.len() {
            place(&mut slots, NameHash::of(rows[index].0.as_bytes()).0, index);
            index += 1;
        }
        Self { rows, slots }
    }

    /// Most names are in no table, and meet a free slot at once.
    #[inline(always)]
    pub(crate) fn find(&self, symbol: Symbol, names: &Names) -> Option<&'static T> {
        let slot = first_slot(names.entries.as_slice()[symbol.index()].hash) % self.slots.len();
        match self.slots[slot] {
            FREE => None,
            _ => self.search(slot, names.text(symbol)),
        }
    }

    fn search(&self, mut slot: usize, text: &str) -> Option<&'static T> {
        while self.slots[slot] != FREE {
            let (word, row) = &self.rows[self.slots[slot] as usize - 1];
            if *word == text {
                return Some(row);
            }
            slot = (slot + 1) % self.slots.len();
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_words_are_distinct_and_already_there() {
        let mut names = Names::new();
        for (index, word) in known::WORDS.iter().enumerate() {
            assert_eq!(names.intern(word).index(), index, "`{word}`");
        }
        assert_eq!(names.intern(""), Symbol::EMPTY);
        assert_eq!(names.text(Symbol::WHILE), "while");
    }

    #[test]
    fn symbols_survive_growth() {
        let mut names = Names::new();
        let texts: Vec<_> = (0..20_000).map(|n| format!("näme{n}")).collect();
        let symbols: Vec<_> = texts.iter().map(|text| names.intern(text)).collect();
        for (text, symbol) in texts.iter().zip(symbols) {
            assert_eq!(names.text(symbol), text);
            assert_eq!(names.intern(text), symbol);
        }
    }
}
