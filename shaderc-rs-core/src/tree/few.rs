//! A vector for what seldom has more than four items, and then needs no allocation.

use std::ops::{Deref, DerefMut};

/// A variant for each length, because unoptimised that gives a slice without any call. The
/// tag is a plain byte, which is quicker to read than one hidden in the vector.
#[derive(Debug, Default)]
#[repr(u8)]
pub(crate) enum Few<T> {
    #[default]
    None,
    One([T; 1]),
    Two([T; 2]),
    Three([T; 3]),
    Four([T; 4]),
    Many(Vec<T>),
}

impl<T: Copy> Few<T> {
    pub(crate) fn of(items: &[T]) -> Self {
        match *items {
            [] => Self::None,
            [a] => Self::One([a]),
            [a, b] => Self::Two([a, b]),
            [a, b, c] => Self::Three([a, b, c]),
            [a, b, c, d] => Self::Four([a, b, c, d]),
            _ => Self::Many(items.to_vec()),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) {
        *self = match *self {
            Self::None => Self::One([item]),
            Self::One([a]) => Self::Two([a, item]),
            Self::Two([a, b]) => Self::Three([a, b, item]),
            Self::Three([a, b, c]) => Self::Four([a, b, c, item]),
            Self::Four(_) | Self::Many(_) => return self.push_to_heap(item),
        }
    }

    #[inline(never)]
    fn push_to_heap(&mut self, item: T) {
        if let Self::Many(all) = self {
            return all.push(item);
        }
        let mut all = Vec::with_capacity(16);
        all.extend_from_slice(self);
        all.push(item);
        *self = Self::Many(all);
    }

    pub(crate) fn retain(&mut self, mut is_kept: impl FnMut(&T) -> bool) {
        let (mut kept, mut rest) = (Self::None, &**self);
        while let [item, others @ ..] = rest {
            if is_kept(item) {
                kept.push(*item);
            }
            rest = others;
        }
        *self = kept;
    }
}

impl<T: Copy> Clone for Few<T> {
    fn clone(&self) -> Self {
        Self::of(self)
    }
}

impl<T: PartialEq> PartialEq for Few<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Copy> Extend<T> for Few<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

impl<T> Deref for Few<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::None => &[],
            Self::One(items) => items,
            Self::Two(items) => items,
            Self::Three(items) => items,
            Self::Four(items) => items,
            Self::Many(items) => items,
        }
    }
}

impl<T> DerefMut for Few<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::None => &mut [],
            Self::One(items) => items,
            Self::Two(items) => items,
            Self::Three(items) => items,
            Self::Four(items) => items,
            Self::Many(items) => items,
        }
    }
}

impl<'a, T> IntoIterator for &'a Few<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_acts_as_a_vector_at_every_length() {
        let (mut few, mut vector) = (Few::None, Vec::new());
        for item in 0..20 {
            assert_eq!(*few, *vector);
            assert_eq!(Few::of(&vector), few);
            let mut odd = few.clone();
            odd.retain(|item| item % 2 == 1);
            assert_eq!(*odd, *Vec::from_iter((1..item).step_by(2)));
            few.push(item);
            vector.push(item);
        }
    }
}
