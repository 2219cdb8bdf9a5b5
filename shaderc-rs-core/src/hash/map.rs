//! Maps and sets over the one [`Table`]. They iterate in the order of insertion.
//!
//! rustc builds the standard library's anew for each pair of types, which made a tenth of this
//! crate's machine code. Of these it builds only a few lines.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Index;

use super::{KeyHash, Table, WordHasher};

/// Most stay empty, and then cost nothing to make, search or drop.
#[derive(Clone)]
pub(crate) struct Map<K, V>(Option<Box<Filled<K, V>>>);

#[derive(Clone)]
struct Filled<K, V> {
    entries: Vec<(K, V)>,
    table: Table,
}

/// The place of a key, which may have no value yet.
pub(crate) struct Entry<'a, K, V> {
    map: &'a mut Filled<K, V>,
    key: K,
}

const FIRST_CAPACITY: usize = 8;

#[inline(always)]
fn hash_of<Q: Hash + ?Sized>(key: &Q) -> KeyHash {
    let mut hasher = WordHasher(0);
    key.hash(&mut hasher);
    KeyHash::new(hasher.finish() as u32)
}

impl<K, V> Filled<K, V> {
    fn position<Q: Eq + ?Sized>(&self, key: &Q, hash: KeyHash) -> Option<usize>
    where
        K: Borrow<Q>,
    {
        let entries = self.entries.as_slice();
        self.table.find(hash, |at| entries[at].0.borrow() == key)
    }

    fn push(&mut self, key: K, hash: KeyHash, value: V) -> usize {
        self.entries.push((key, value));
        self.table.push(hash)
    }
}

impl<K, V> Map<K, V> {
    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |map| map.entries.len())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn clear(&mut self) {
        self.0 = None;
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, (K, V)> {
        self.0.as_ref().map_or(&[][..], |map| &map.entries).iter()
    }

    fn filled(&mut self) -> &mut Filled<K, V> {
        self.0.get_or_insert_with(|| {
            Box::new(Filled {
                entries: Vec::new(),
                table: Table::with_capacity(FIRST_CAPACITY),
            })
        })
    }
}

impl<K: Hash + Eq, V> Map<K, V> {
    pub(crate) fn contains_key<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.get(key).is_some()
    }

    pub(crate) fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let Some(map) = &self.0 else { return None };
        let at = map.position(key, hash_of(key))?;
        Some(&map.entries.as_slice()[at].1)
    }

    pub(crate) fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let Some(map) = &mut self.0 else { return None };
        let at = map.position(key, hash_of(key))?;
        Some(&mut map.entries.as_mut_slice()[at].1)
    }

    /// Returns the value that the key had.
    pub(crate) fn insert(&mut self, key: K, value: V) -> Option<V> {
        let (map, hash) = (self.filled(), hash_of(&key));
        if let Some(at) = map.position(&key, hash) {
            return Some(std::mem::replace(
                &mut map.entries.as_mut_slice()[at].1,
                value,
            ));
        }
        map.push(key, hash, value);
        None
    }

    pub(crate) fn entry(&mut self, key: K) -> Entry<'_, K, V> {
        let map = self.filled();
        Entry { map, key }
    }
}

impl<'a, K: Hash + Eq, V> Entry<'a, K, V> {
    pub(crate) fn or_insert_with_key(self, make: impl FnOnce(&K) -> V) -> &'a mut V {
        let Self { map, key } = self;
        let hash = hash_of(&key);
        let at = match map.position(&key, hash) {
            Some(at) => at,
            None => {
                let value = make(&key);
                map.push(key, hash, value)
            }
        };
        &mut map.entries.as_mut_slice()[at].1
    }

    pub(crate) fn or_insert_with(self, make: impl FnOnce() -> V) -> &'a mut V {
        self.or_insert_with_key(|_| make())
    }

    pub(crate) fn or_insert(self, value: V) -> &'a mut V {
        self.or_insert_with_key(|_| value)
    }

    pub(crate) fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with_key(|_| V::default())
    }
}

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: Hash + Eq + Borrow<Q>, Q: Hash + Eq + ?Sized, V> Index<&Q> for Map<K, V> {
    type Output = V;

    fn index(&self, key: &Q) -> &V {
        self.get(key).expect("the key is in the map")
    }
}

impl<K: Hash + Eq, V> Extend<(K, V)> for Map<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: Hash + Eq, V> FromIterator<(K, V)> for Map<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::default();
        map.extend(entries);
        map
    }
}

impl<K, V> IntoIterator for Map<K, V> {
    type Item = (K, V);
    type IntoIter = std::vec::IntoIter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.map_or(Vec::new(), |map| map.entries).into_iter()
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for Map<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Set<K>(Map<K, ()>);

impl<K: Hash + Eq> Set<K> {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn contains<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.0.contains_key(key)
    }

    /// Whether it is new.
    pub(crate) fn insert(&mut self, key: K) -> bool {
        self.0.insert(key, ()).is_none()
    }
}

impl<K> Default for Set<K> {
    fn default() -> Self {
        Self(Map::default())
    }
}

impl<K: Hash + Eq> Extend<K> for Set<K> {
    fn extend<I: IntoIterator<Item = K>>(&mut self, keys: I) {
        for key in keys {
            self.insert(key);
        }
    }
}

impl<K: Hash + Eq> FromIterator<K> for Set<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut set = Self::default();
        set.extend(keys);
        set
    }
}

impl<K> IntoIterator for Set<K> {
    type Item = K;
    type IntoIter = std::iter::Map<std::vec::IntoIter<(K, ())>, fn((K, ())) -> K>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter().map(|(key, ())| key)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn it_agrees_with_the_standard_map_and_keeps_the_order() {
        let (mut ours, mut standard, mut order) = (Map::default(), BTreeMap::new(), Vec::new());
        for step in 0..20_000_u64 {
            let key = (step * step % 3001) << 32;
            assert_eq!(ours.get(&key), standard.get(&key));
            order.extend((!standard.contains_key(&key)).then_some(key));
            if step % 3 == 0 {
                assert_eq!(ours.insert(key, step), standard.insert(key, step));
            } else {
                *ours.entry(key).or_default() += step;
                *standard.entry(key).or_default() += step;
            }
        }
        assert!(ours.into_iter().map(|(key, _)| key).eq(order));
    }
}
