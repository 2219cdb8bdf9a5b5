//! Vectors with typed indices. Every tree and table of the compiler lives in one.
//!
//! The accessors are `inline(always)` because Cargo builds macros unoptimised, where nothing else
//! is inlined.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// The place of one `T` in an [`Arena`].
pub(crate) struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    #[inline(always)]
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A run of consecutive `T`s in an [`Arena`]. Iterating yields their ids and borrows nothing.
pub(crate) struct List<T> {
    start: u32,
    end: u32,
    item: PhantomData<fn() -> T>,
}

impl<T> List<T> {
    pub(crate) const EMPTY: Self = Self::new(0, 0);

    #[inline(always)]
    const fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end as u32,
            item: PhantomData,
        }
    }

    #[inline(always)]
    pub(crate) const fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline(always)]
    pub(crate) fn at(self, position: usize) -> Id<T> {
        assert!(position < self.len());
        Id::new(self.start as usize + position)
    }

    /// The last `len` items.
    #[inline(always)]
    pub(crate) fn last(self, len: usize) -> Self {
        assert!(len <= self.len());
        Self::new(self.end as usize - len, self.end as usize)
    }

    /// The `len` items from `position` on.
    pub(crate) fn part(self, position: usize, len: usize) -> Self {
        assert!(position + len <= self.len());
        let start = self.start as usize + position;
        Self::new(start, start + len)
    }
}

impl<T> IntoIterator for List<T> {
    type Item = Id<T>;
    type IntoIter = Ids<T>;

    #[inline(always)]
    fn into_iter(self) -> Ids<T> {
        Ids(self)
    }
}

/// The ids of a [`List`], in order.
pub(crate) struct Ids<T>(List<T>);

impl<T> Iterator for Ids<T> {
    type Item = Id<T>;

    #[inline(always)]
    fn next(&mut self) -> Option<Id<T>> {
        if self.0.is_empty() {
            return None;
        }
        self.0.start += 1;
        Some(Id(self.0.start - 1, PhantomData))
    }
}

/// As `extend_from_slice`, which costs as much as several pushes.
#[inline]
pub(crate) fn append<T: Clone>(vector: &mut Vec<T>, items: &[T]) {
    match items {
        [] => {}
        [only] => vector.push(only.clone()),
        [first, second] => {
            vector.push(first.clone());
            vector.push(second.clone());
        }
        _ => vector.extend_from_slice(items),
    }
}

/// A vector that only grows, indexed by [`Id`] and [`List`].
#[derive(Clone, Debug)]
pub(crate) struct Arena<T>(Vec<T>);

impl<T> Arena<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) -> Id<T> {
        let id = Id::new(self.0.len());
        self.0.push(item);
        id
    }

    pub(crate) fn push_all(&mut self, items: &[T]) -> List<T>
    where
        T: Clone,
    {
        let start = self.len();
        append(&mut self.0, items);
        self.since(start)
    }

    /// Takes the items of `stack` from the `first` on. Lists that nest are collected on a stack.
    pub(crate) fn take_from(&mut self, stack: &mut Vec<T>, first: usize) -> List<T>
    where
        T: Clone,
    {
        let list = self.push_all(&stack.as_slice()[first..]);
        stack.truncate(first);
        list
    }

    /// What was pushed since the arena had `len` items.
    #[inline(always)]
    pub(crate) fn since(&self, len: usize) -> List<T> {
        List::new(len, self.len())
    }

    /// Makes it as new, but for its capacity. No id of before may be used again.
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// The ids of all items so far.
    pub(crate) fn ids(&self) -> List<T> {
        self.since(0)
    }

    pub(crate) fn as_slice(&self) -> &[T] {
        &self.0
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id<T>) -> &T {
        &self.0.as_slice()[id.0 as usize]
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.0.as_mut_slice()[id.0 as usize]
    }
}

impl<T> Index<List<T>> for Arena<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: List<T>) -> &[T] {
        &self.0.as_slice()[list.start as usize..list.end as usize]
    }
}

impl<T> IndexMut<List<T>> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        &mut self.0.as_mut_slice()[list.start as usize..list.end as usize]
    }
}

/// Written out, because `derive` would ask the same traits of `T`.
macro_rules! plain_value {
    ($name:ident: $($field:tt),+) => {
        impl<T> Copy for $name<T> {}

        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Eq for $name<T> {}

        impl<T> PartialEq for $name<T> {
            #[inline(always)]
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&+
            }
        }

        impl<T> Hash for $name<T> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                $(state.write_u32(self.$field);)+
            }
        }

        impl<T> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name))$(.field(&self.$field))+.finish()
            }
        }
    };
}

plain_value!(Id: 0);
plain_value!(List: start, end);
