//! Nested scopes, with lookup in constant time.
//!
//! Declarations stand in one order. What is checked later than it is written keeps its
//! [`Position`] in that order, and then sees only what was declared before it.

use std::ops::Range;

use crate::source::Symbol;

/// How many declarations outside functions come before some point of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position(pub(super) u32);

impl Position {
    pub(super) const START: Self = Self(0);
    /// Sees all that is declared, now or later.
    pub(super) const END: Self = Self(u32::MAX);
}

/// What names mean at this point. `T` is the language's.
pub(super) struct Scopes<T> {
    /// In order of declaration.
    entries: Vec<Entry<T>>,
    /// For each symbol, its innermost entry.
    innermost: Vec<Option<u32>>,
    /// For each open scope but the outermost, its first entry.
    starts: Vec<usize>,
    /// The entries that the point of view does not see.
    hidden: Range<usize>,
}

struct Entry<T> {
    name: Symbol,
    meaning: T,
    shadowed: Option<u32>,
}

/// What [`Scopes::go_back`] needs to show the hidden scopes again.
#[must_use]
pub(super) struct Detour(Range<usize>);

impl<T> Scopes<T> {
    /// With the outermost scope open, and room for so many symbols.
    pub(super) fn new(symbols: usize) -> Self {
        Self {
            entries: Vec::with_capacity(64),
            innermost: vec![None; symbols],
            starts: Vec::with_capacity(8),
            hidden: 0..0,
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

    /// For [`Self::go_to`].
    pub(super) fn position(&self) -> Position {
        Position(
            self.starts
                .first()
                .map_or(self.entries.len(), |&start| start) as u32,
        )
    }

    /// Opens a scope that sees only what the outermost one held at `position`.
    pub(super) fn go_to(&mut self, position: Position) -> Detour {
        self.open();
        let hidden = position.0 as usize..self.entries.len();
        Detour(std::mem::replace(&mut self.hidden, hidden))
    }

    pub(super) fn go_back(&mut self, detour: Detour) {
        self.close();
        self.hidden = detour.0;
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
    fn find(&self, name: Symbol) -> Option<usize> {
        let innermost = self.innermost.as_slice();
        if name.index() >= innermost.len() {
            return None;
        }
        let mut next = innermost[name.index()];
        while let Some(entry) = next {
            let entry = entry as usize;
            if entry >= self.hidden.end || entry < self.hidden.start {
                return Some(entry);
            }
            next = self.entries[entry].shadowed;
        }
        None
    }

    pub(super) fn get(&self, name: Symbol) -> Option<&T> {
        match self.find(name) {
            Some(entry) => Some(&self.entries.as_slice()[entry].meaning),
            None => None,
        }
    }

    /// What the name means if the innermost scope declares it.
    pub(super) fn get_here(&mut self, name: Symbol) -> Option<&mut T> {
        let entry = self.find(name)?;
        match self.starts.last() {
            Some(&start) if entry < start => None,
            _ => Some(&mut self.entries[entry].meaning),
        }
    }

    /// All that can be seen, for suggesting a near miss.
    pub(super) fn visible(&self) -> impl Iterator<Item = (Symbol, &T)> {
        let (before, after) = (..self.hidden.start, self.hidden.end..);
        let entries = self.entries[before].iter().chain(&self.entries[after]);
        entries.map(|entry| (entry.name, &entry.meaning))
    }
}
