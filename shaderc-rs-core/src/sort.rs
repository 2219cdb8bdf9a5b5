//! Stable sorting, built once.
//!
//! rustc builds the standard library's sort anew for each closure that it is given. Some thirty
//! copies would be a twelfth of this crate's machine code, in every user's first build.

use std::cmp::Ordering;

pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, &|one, other| key(one).cmp(&key(other)));
}

pub(crate) fn by<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|one, other| {
        compare(&items[one], &items[other])
    });
    for (at, other) in swaps.into_iter().enumerate() {
        items.swap(at, other);
    }
}

/// In order, and each once.
pub(crate) fn distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    by(&mut items, &T::cmp);
    items.dedup();
    items
}

/// For each position in turn, the one to swap it with. None are needed if all is in order.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..len).all(|at| compare(at - 1, at).is_le()) {
        return Vec::new();
    }
    let mut sources: Vec<_> = (0..len).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    for at in 0..len {
        // An item that stood before this position has been swapped away since.
        while sources[at] < at {
            sources[at] = sources[sources[at]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_sort() {
        for len in 0..70 {
            let mut ours: Vec<_> = (0..len)
                .map(|at| (at * at * 31 + len) % 53)
                .zip(0..)
                .collect();
            let mut standard: Vec<(u32, u32)> = ours.clone();
            super::by_key(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
