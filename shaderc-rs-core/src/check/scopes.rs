//! Nested scopes, with lookup in constant time.

use crate::source::Symbol;

/// What names mean at this point. `T` is the language's.
pub(super) struct Scopes<T> {
    /// In order of declaration.
    entries: Vec<Entry<T>>,
    /// For each symbol, its innermost entry.
    innermost: Vec<Option<u32>>,
    /// For each open scope but the outermost, its first entry.
    starts: Vec<usize>,
    /// The entries before this one are hidden.
    floor: usize,
}

struct Entry<T> {
    name: Symbol,
    meaning: T,
    shadowed: Option<u32>,
}

/// What [`Scopes::close_isolated`] needs to show the hidden scopes again.
#[must_use]
pub(super) struct Isolation(usize);

impl<T> Scopes<T> {
    /// With the outermost scope open, and room for so many symbols.
    pub(super) fn new(symbols: usize) -> Self {
        Self {
            entries: Vec::with_capacity(64),
            innermost: vec![None; symbols],
            starts: Vec::with_capacity(8),
            floor: 0,
        }
    }

    pub(super) fn open(&mut self) {
        self.starts.push(self.entries.len());
    }

    pub(super) fn close(&mut self) {
        let start = self.starts.pop().unwrap_or(0);
        while self.entries.len() > start
            && let Some(entry) = self.entries.pop()
        {
            self.innermost[entry.name.index()] = entry.shadowed;
        }
    }

    /// Opens a scope that sees none of the others, to check a template in the midst of its user.
    pub(super) fn open_isolated(&mut self) -> Isolation {
        self.open();
        Isolation(std::mem::replace(&mut self.floor, self.entries.len()))
    }

    pub(super) fn close_isolated(&mut self, isolation: Isolation) {
        self.close();
        self.floor = isolation.0;
    }

    pub(super) fn is_outermost(&self) -> bool {
        self.starts.is_empty()
    }

    /// Shadows whatever the name meant, even in the same scope.
    pub(super) fn declare(&mut self, name: Symbol, meaning: T) {
        if name.index() >= self.innermost.len() {
            self.innermost.resize(name.index() + 1, None);
        }
        let shadowed = self.innermost[name.index()].replace(self.entries.len() as u32);
        self.entries.push(Entry {
            name,
            meaning,
            shadowed,
        });
    }

    #[inline(always)]
    fn position(&self, name: Symbol, floor: usize) -> Option<usize> {
        let innermost = self.innermost.as_slice();
        if name.index() >= innermost.len() {
            return None;
        }
        match innermost[name.index()] {
            Some(position) if position as usize >= floor => Some(position as usize),
            _ => None,
        }
    }

    pub(super) fn get(&self, name: Symbol) -> Option<&T> {
        Some(&self.entries[self.position(name, self.floor)?].meaning)
    }

    /// What the name means if the innermost scope declares it.
    pub(super) fn get_here(&mut self, name: Symbol) -> Option<&mut T> {
        let position = self.position(name, self.starts.last().copied().unwrap_or(0))?;
        Some(&mut self.entries[position].meaning)
    }

    /// All that can be seen, for suggesting a near miss.
    pub(super) fn visible(&self) -> impl Iterator<Item = (Symbol, &T)> {
        let entries = self.entries[self.floor..].iter();
        entries.map(|entry| (entry.name, &entry.meaning))
    }
}
