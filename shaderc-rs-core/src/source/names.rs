//! Interned names: one buffer of text and a hash table over it.

use super::known;
use crate::hash::{KeyHash, StaticTable, Table, TextHash};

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

#[derive(Clone, Copy)]
struct Entry {
    hash: TextHash,
    /// Where the name lies in the buffer.
    start: u32,
    end: u32,
}

const FIRST_SLOTS: usize = 1024;

/// The known words as [`Names`] holds them, built by rustc.
struct Known {
    entries: [Entry; known::WORDS.len()],
    hashes: [KeyHash; known::WORDS.len()],
    table: StaticTable<FIRST_SLOTS>,
}

static KNOWN: Known = {
    let mut all = Known {
        entries: [Entry {
            hash: TextHash::EMPTY,
            start: 0,
            end: 0,
        }; _],
        hashes: [KeyHash::new(0); _],
        table: StaticTable::EMPTY,
    };
    let (mut index, mut start) = (0, 0);
    while index < known::WORDS.len() {
        let word = known::WORDS[index];
        let (hash, end) = (TextHash::of(word), start + word.len() as u32);
        all.entries[index] = Entry { hash, start, end };
        all.hashes[index] = hash.key();
        all.table.insert(all.hashes[index], index);
        (index, start) = (index + 1, end);
    }
    all
};

/// A text whose parts are interned.
pub(crate) struct Passage<'a> {
    pub(crate) text: &'a str,
    /// Where the buffer of the names has a copy of it, if it does.
    pub(crate) home: Option<u32>,
}

/// A text that is being looked up. Unoptimised, a closure that held all this would be copied.
struct Wanted<'a> {
    entries: &'a [Entry],
    buffer: &'a String,
    source: &'a str,
    start: usize,
    end: usize,
    hash: TextHash,
}

impl Wanted<'_> {
    #[inline(always)]
    fn is(&self, index: usize) -> bool {
        let entry = &self.entries[index];
        let len = self.end.wrapping_sub(self.start);
        entry.hash.0 == self.hash.0
            && entry.end.wrapping_sub(entry.start) as usize == len
            && (len <= TextHash::EXACT_UP_TO
                || self.buffer.as_bytes()[entry.start as usize..entry.end as usize]
                    == self.source.as_bytes()[self.start..self.end])
    }
}

pub(crate) struct Names {
    text: String,
    entries: Vec<Entry>,
    table: Table,
}

impl Names {
    pub(crate) fn new() -> Self {
        let mut text = String::with_capacity(8192);
        text.push_str(known::TEXT);
        let mut entries = Vec::with_capacity(FIRST_SLOTS / 2);
        entries.extend_from_slice(&KNOWN.entries);
        Self {
            text,
            entries,
            table: Table::continuing(&KNOWN.table, &KNOWN.hashes),
        }
    }

    pub(crate) fn intern(&mut self, text: &str) -> Symbol {
        self.intern_range(&Passage { text, home: None }, 0, text.len())
    }

    /// Copies a short text whole, which costs less than copying each new name in it. Returns its
    /// [`Passage::home`].
    pub(crate) fn adopt(&mut self, text: &str) -> Option<u32> {
        const LONGEST: usize = 8192;
        (text.len() <= LONGEST).then(|| self.append(text))
    }

    fn append(&mut self, text: &str) -> u32 {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        start
    }

    /// Interns a range of `source`.
    pub(crate) fn intern_range(
        &mut self,
        source: &Passage<'_>,
        start: usize,
        end: usize,
    ) -> Symbol {
        let (bytes, mut hash, mut at) = (source.text.as_bytes(), TextHash::EMPTY, start);
        while at < end {
            hash = hash.add(bytes[at]);
            at = at.wrapping_add(1);
        }
        self.intern_part(source, start, end, hash)
    }

    /// The same, with its hash.
    #[inline(always)]
    pub(crate) fn intern_part(
        &mut self,
        source: &Passage<'_>,
        start: usize,
        end: usize,
        hash: TextHash,
    ) -> Symbol {
        let wanted = &Wanted {
            entries: self.entries.as_slice(),
            buffer: &self.text,
            source: source.text,
            start,
            end,
            hash,
        };
        let found = self.table.find(
            hash.key(),
            #[inline(always)]
            |index| wanted.is(index),
        );
        match found {
            Some(index) => Symbol(index as u32),
            None => self.add(source, start, end, hash),
        }
    }

    /// The symbol of `text`, if it has one.
    #[cfg(feature = "embed")]
    pub(crate) fn find(&self, text: &str) -> Option<Symbol> {
        let is_wanted = |index| self.text(Symbol(index as u32)) == text;
        let found = self.table.find(KeyHash::of_text(text), is_wanted);
        found.map(|index| Symbol(index as u32))
    }

    fn add(&mut self, source: &Passage<'_>, start: usize, end: usize, hash: TextHash) -> Symbol {
        let len = (end - start) as u32;
        let start = match source.home {
            Some(home) => home + start as u32,
            None => self.append(&source.text[start..end]),
        };
        let end = start + len;
        self.entries.push(Entry { hash, start, end });
        Symbol(self.table.push(hash.key()) as u32)
    }

    #[inline]
    pub(crate) fn text(&self, symbol: Symbol) -> &str {
        let entry = &self.entries.as_slice()[symbol.index()];
        &self.text.as_str()[entry.start as usize..entry.end as usize]
    }

    /// Cheaper than [`Self::text`].
    #[inline]
    pub(crate) fn bytes(&self, symbol: Symbol) -> &[u8] {
        let entry = &self.entries.as_slice()[symbol.index()];
        &self.text.as_bytes()[entry.start as usize..entry.end as usize]
    }

    /// Cheaper still. Not for [`Symbol::EMPTY`].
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
    table: StaticTable<2048>,
}

impl<T> WordTable<T> {
    pub(crate) const fn new(rows: &'static [(&'static str, T)]) -> Self {
        let (mut table, mut index) = (StaticTable::EMPTY, 0);
        while index < rows.len() {
            table.insert(KeyHash::of_text(rows[index].0), index);
            index += 1;
        }
        Self { rows, table }
    }

    /// Most names are in no table, and meet a free slot at once.
    #[inline(always)]
    pub(crate) fn find(&self, symbol: Symbol, names: &Names) -> Option<&'static T> {
        let hash = names.entries.as_slice()[symbol.index()].hash.key();
        let is_wanted = move |row: usize| self.rows[row].0.as_bytes() == names.bytes(symbol);
        match self.table.find(hash, is_wanted) {
            Some(row) => Some(&self.rows[row].1),
            None => None,
        }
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
