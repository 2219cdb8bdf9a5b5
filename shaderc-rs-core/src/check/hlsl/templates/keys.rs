//! Ids for templates with their arguments, and tables by id.

use std::hash::{BuildHasher, BuildHasherDefault};

use super::Instance;
use crate::arena::{Arena, Id, List};
use crate::check::hlsl::names::{Argument, TemplateId};
use crate::hash::{KeyHash, Table, WordHasher};
use crate::tree::Few;

pub(super) type KeyId = Id<Key>;

pub(super) struct Key {
    template: TemplateId,
    arguments: List<Argument>,
}

/// Each template with each list of arguments, once.
#[derive(Default)]
pub(super) struct Keys {
    /// Most shaders have no templates, and so no table.
    table: Option<Table>,
    keys: Arena<Key>,
    arguments: Arena<Argument>,
}

impl Keys {
    pub(super) fn find(&self, template: TemplateId, arguments: &[Argument]) -> Option<KeyId> {
        self.find_hashed(hash(template, arguments), template, arguments)
    }

    fn find_hashed(
        &self,
        hash: KeyHash,
        template: TemplateId,
        arguments: &[Argument],
    ) -> Option<KeyId> {
        let is_it =
            |id| self.template(Id::new(id)) == template && self.arguments(Id::new(id)) == arguments;
        self.table.as_ref()?.find(hash, is_it).map(Id::new)
    }

    pub(super) fn intern(&mut self, template: TemplateId, arguments: &[Argument]) -> KeyId {
        let hash = hash(template, arguments);
        self.find_hashed(hash, template, arguments)
            .unwrap_or_else(|| {
                self.table
                    .get_or_insert_with(|| Table::with_capacity(32))
                    .push(hash);
                let arguments = self.arguments.push_all(arguments);
                self.keys.push(Key {
                    template,
                    arguments,
                })
            })
    }

    pub(super) fn template(&self, id: KeyId) -> TemplateId {
        self.keys[id].template
    }

    pub(super) fn arguments(&self, id: KeyId) -> &[Argument] {
        &self.arguments[self.keys[id].arguments]
    }

    pub(super) fn instance(&self, id: KeyId) -> Instance {
        Instance {
            template: self.template(id),
            arguments: Few::of(self.arguments(id)),
        }
    }
}

fn hash(template: TemplateId, arguments: &[Argument]) -> KeyHash {
    let bits = BuildHasherDefault::<WordHasher>::new().hash_one((template, arguments));
    KeyHash::new((bits >> 32) as u32)
}

/// A value for some of the ids of one kind.
pub(super) struct Sparse<T>(Vec<Option<T>>);

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Sparse<T> {
    pub(super) fn get<K>(&self, id: Id<K>) -> Option<T> {
        *self.0.get(id.index())?
    }

    pub(super) fn set<K>(&mut self, id: Id<K>, value: T) {
        if self.0.len() <= id.index() {
            self.0.resize(id.index() + 1, None);
        }
        self.0[id.index()] = Some(value);
    }
}
