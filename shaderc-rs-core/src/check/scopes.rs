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

/// A number for each name, which is 0 until it is set.
pub(super) struct ByName(Box<[u32]>);

impl ByName {
    /// With room for so many symbols.
    pub(super) fn new(symbols: usize) -> Self {
        Self(vec![0; symbols].into())
    }

    #[inline(always)]
    pub(super) fn get(&self, name: Symbol) -> u32 {
        if name.index() < self.0.len() {
            self.0[name.index()]
        } else {
            0
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, name: Symbol, number: u32) {
        if name.index() >= self.0.len() {
            self.grow(name);
        }
        self.0[name.index()] = number;
    }

    fn grow(&mut self, name: Symbol) {
        let mut numbers = std::mem::take(&mut self.0).into_vec();
        numbers.resize(name.index() * 2 + 1, 0);
        self.0 = numbers.into();
    }
}

/// What names mean at this point. `T` is the language's.
pub(super) struct Scopes<T> {
    /// In order of declaration.
    entries: Vec<Entry<T>>,
    /// For each name, its innermost entry, counted from 1.
    innermost: ByName,
    /// The first entry of the innermost scope.
    start: usize,
    /// The same for each scope around it.
    starts: Vec<usize>,
    /// The entries that the point of view does not see.
    hidden: Range<usize>,
}

struct Entry<T> {
    name: Symbol,
    meaning: T,
    /// As in [`Scopes::innermost`].
    shadowed: u32,
}

/// What [`Scopes::go_back`] needs to show the hidden scopes again.
#[must_use]
pub(super) struct Detour(Range<usize>);

impl<T> Scopes<T> {
    /// With the outermost scope open, and room for so many symbols.
    pub(super) fn new(symbols: usize) -> Self {
        Self {
            entries: Vec::with_capacity(64),
            innermost: ByName::new(symbols),
            start: 0,
            starts: Vec::with_capacity(8),
            hidden: 0..0,
        }
    }

    pub(super) fn open(&mut self) {
        self.starts.push(self.start);
        self.start = self.entries.len();
    }

    pub(super) fn close(&mut self) {
        let mut entries = self.entries.as_slice();
        if entries.len() > self.start {
            while entries.len() > self.start
                && let [earlier @ .., last] = entries
            {
                self.innermost.0[last.name.index()] = last.shadowed;
                entries = earlier;
            }
            self.entries.truncate(self.start);
        }
        self.start = self.starts.pop().expect("a scope is open");
    }

    /// For [`Self::go_to`].
    pub(super) fn position(&self) -> Position {
        Position(match self.starts[..] {
            [] => self.entries.len(),
            [_] => self.start,
            [_, start, ..] => start,
        } as u32)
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

    #[inline(always)]
    pub(super) fn is_outermost(&self) -> bool {
        self.starts.is_empty()
    }

    /// Shadows whatever the name meant, even in the same scope.
    pub(super) fn declare(&mut self, name: Symbol, meaning: T) {
        let shadowed = self.innermost.get(name);
        self.entries.push(Entry {
            name,
            meaning,
            shadowed,
        });
        self.innermost.set(name, self.entries.len() as u32);
    }

    /// The entry that the name means, counted from 1.
    #[inline(always)]
    fn find(&self, name: Symbol) -> usize {
        let mut found = self.innermost.get(name) as usize;
        while found <= self.hidden.end && found > self.hidden.start {
            found = self.entries[found - 1].shadowed as usize;
        }
        found
    }

    pub(super) fn get(&self, name: Symbol) -> Option<&T> {
        match self.find(name) {
            0 => None,
            found => Some(&self.entries.as_slice()[found - 1].meaning),
        }
    }

    /// What the name means if the innermost scope declares it.
    pub(super) fn get_here(&mut self, name: Symbol) -> Option<&mut T> {
        match self.find(name) {
            found if found > self.start => {
                Some(&mut self.entries.as_mut_slice()[found - 1].meaning)
            }
            _ => None,
        }
    }

    /// All that can be seen, for suggesting a near miss.
    pub(super) fn visible(&self) -> impl Iterator<Item = (Symbol, &T)> {
        let (before, after) = (..self.hidden.start, self.hidden.end..);
        let entries = self.entries[before].iter().chain(&self.entries[after]);
        entries.map(|entry| (entry.name, &entry.meaning))
    }
}
