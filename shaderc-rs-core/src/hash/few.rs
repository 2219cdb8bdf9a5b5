//! A map for what a shader mostly has only a handful of.

use super::Map;

const IN_PLACE: usize = 12;

/// Its first entries are searched in turn, which takes no allocation and no hash.
pub(crate) struct FewMap<V> {
    first: [Option<(u64, V)>; IN_PLACE],
    rest: Map<u64, V>,
}

impl<V: Copy> Default for FewMap<V> {
    fn default() -> Self {
        Self {
            first: const { [None; IN_PLACE] },
            rest: Map::default(),
        }
    }
}

impl<V: Copy> FewMap<V> {
    pub(crate) fn get(&self, key: u64) -> Option<V> {
        let mut at = 0;
        while at < IN_PLACE {
            match self.first[at] {
                None => return None,
                Some((known, value)) if known == key => return Some(value),
                Some(_) => at += 1,
            }
        }
        self.rest.get(&key).copied()
    }

    pub(crate) fn has(&self, key: u64) -> bool {
        self.get(key).is_some()
    }

    pub(crate) fn insert(&mut self, key: u64, value: V) {
        let mut at = 0;
        while at < IN_PLACE {
            match self.first[at] {
                Some((known, _)) if known != key => at += 1,
                _ => {
                    self.first[at] = Some((key, value));
                    return;
                }
            }
        }
        self.rest.insert(key, value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_has_its_last_value_wherever_it_is_kept() {
        let (mut map, count) = (FewMap::default(), 3 * IN_PLACE as u64);
        for offset in [1, 2] {
            (0..count).for_each(|key| map.insert(key, key + offset));
        }
        assert!((0..count).all(|key| map.get(key) == Some(key + 2)));
        assert_eq!(map.get(count), None);
    }
}
