//! What names mean outside functions: in namespaces, structs, enums and templates.
//!
//! All declarations stand in one order, and none is ever removed. A [`View`] sees of each namespace
//! only what precedes its position. Other spaces show all that they have.

use std::ops::Index;

use super::meaning::{Binding, Meaning, SpaceId};
use crate::check::scopes::Position;
use crate::hash::Map;
use crate::source::Symbol;
use crate::tree::StructId;

/// A point of view. Whatever is checked later than it is written keeps one.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(crate) space: SpaceId,
    pub(super) position: Position,
}

impl View {
    /// From another space, at the same point of the source.
    pub(crate) fn within(self, space: SpaceId) -> Self {
        Self { space, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SpaceKind {
    Namespace,
    Record(StructId),
    /// The parameters of a template, bound to one set of arguments.
    Parameters,
    /// An enum, or a part of a function.
    Other,
    /// Shows the names of that space, around a member that is defined outside its struct.
    Window(SpaceId),
}

pub(super) struct Space {
    pub(super) kind: SpaceKind,
    pub(super) parent: Option<SpaceId>,
    /// What stands before `::` in the full names of its members. Empty if nothing does.
    pub(super) name: Symbol,
    /// Whether it is, or lies in, an instance of a template.
    pub(super) is_in_template: bool,
    pub(super) base: Option<Base>,
    /// Each `using namespace`, with its place in the order.
    directives: Vec<(SpaceId, Position)>,
}

#[derive(Clone, Copy)]
pub(super) struct Base {
    pub(super) space: SpaceId,
    /// Plain names are bound before a template has its arguments, and so never in such a base.
    pub(super) is_dependent: bool,
}

struct Entry {
    name: Symbol,
    binding: Binding,
    /// The one before it with the same name and space.
    previous: Option<Position>,
}

/// What is looked for.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub(super) name: Symbol,
    pub(super) position: Position,
    /// Before `::`, values and functions hide nothing.
    pub(super) wants_members: bool,
}

pub(super) struct Spaces {
    spaces: Vec<Space>,
    /// A `using namespace` has none, and neither has the first place, which stands for nothing.
    entries: Vec<Option<Entry>>,
    /// By symbol, the place of its latest declaration in the global space and of that in any other.
    /// Most lookups end here, without hashing.
    latest: Vec<[u32; 2]>,
    /// The latest in each space but the global one, once another space has taken over the name.
    displaced: Map<(SpaceId, Symbol), Position>,
}

impl Spaces {
    pub(super) fn new(symbols: usize) -> Self {
        let global = Space {
            kind: SpaceKind::Namespace,
            parent: None,
            name: Symbol::EMPTY,
            is_in_template: false,
            base: None,
            directives: Vec::new(),
        };
        let (mut spaces, mut entries) = (Vec::with_capacity(8), Vec::with_capacity(64));
        spaces.push(global);
        entries.push(None);
        Self {
            spaces,
            entries,
            latest: vec![[0; 2]; symbols],
            displaced: Map::default(),
        }
    }

    /// That of the next declaration.
    pub(super) fn end(&self) -> Position {
        Position(self.entries.len() as u32)
    }

    pub(super) fn add(&mut self, kind: SpaceKind, parent: SpaceId, name: Symbol) -> SpaceId {
        self.spaces.push(Space {
            kind,
            parent: Some(parent),
            name,
            is_in_template: kind == SpaceKind::Parameters || self[parent].is_in_template,
            base: None,
            directives: Vec::new(),
        });
        SpaceId(self.spaces.len() as u32 - 1)
    }

    pub(super) fn get_mut(&mut self, id: SpaceId) -> &mut Space {
        &mut self.spaces[id.0 as usize]
    }

    /// The space and all that enclose it.
    pub(super) fn outwards(&self, space: SpaceId) -> impl Iterator<Item = SpaceId> {
        std::iter::successors(Some(space), |&space| self[space].parent)
    }

    /// The space whose names show in this one.
    pub(super) fn shown(&self, space: SpaceId) -> SpaceId {
        match self[space].kind {
            SpaceKind::Window(shown) => shown,
            _ => space,
        }
    }

    pub(super) fn declare(&mut self, name: Symbol, binding: Binding) {
        if name.index() >= self.latest.len() {
            self.latest.resize(name.index() + 1, [0; 2]);
        }
        let (previous, position) = (self.latest_in(binding.home, name), self.end());
        let latest = &mut self.latest[name.index()][usize::from(binding.home != SpaceId::GLOBAL)];
        let before = std::mem::replace(latest, position.0);
        if let Some(entry) = &self.entries[before as usize]
            && entry.binding.home != binding.home
        {
            self.displaced
                .insert((entry.binding.home, name), Position(before));
        }
        self.entries.push(Some(Entry {
            name,
            binding,
            previous,
        }));
    }

    /// `using namespace used;`, which takes a place in the order.
    pub(super) fn add_directive(&mut self, space: SpaceId, used: SpaceId) {
        let position = self.end();
        if !self[space].directives.iter().any(|known| known.0 == used) {
            self.get_mut(space).directives.push((used, position));
            self.entries.push(None);
        }
    }

    /// Adds what the space itself declares: one thing, or the overloads in their order.
    pub(super) fn own(&self, space: SpaceId, search: Search, found: &mut Vec<Binding>) {
        let mut next = self.latest_in(space, search.name);
        let (first, is_ordered) = (
            found.len(),
            matches!(self[space].kind, SpaceKind::Namespace),
        );
        while let Some(position) = next
            && let Some(entry) = &self.entries[position.0 as usize]
        {
            next = entry.previous;
            let meaning = entry.binding.meaning;
            if is_ordered && position.0 >= search.position.0
                || search.wants_members && !meaning.has_members()
            {
                continue;
            }
            let is_function = matches!(meaning, Meaning::Function(_));
            if is_function || found.len() == first {
                found.push(entry.binding);
            }
            if !is_function {
                break;
            }
        }
        if found.len() > first + 1 {
            found[first..].reverse();
        }
    }

    #[inline(always)]
    fn latest_of(&self, name: Symbol) -> [u32; 2] {
        let latest = self.latest.as_slice();
        if name.index() < latest.len() {
            latest[name.index()]
        } else {
            [0; 2]
        }
    }

    fn latest_in(&self, space: SpaceId, name: Symbol) -> Option<Position> {
        let place = self.latest_of(name)[(space.0 != SpaceId::GLOBAL.0) as usize];
        match &self.entries.as_slice()[place as usize] {
            None => None,
            Some(entry) if entry.binding.home == space => Some(Position(place)),
            Some(_) => self.displaced.get(&(space, name)).copied(),
        }
    }

    #[inline(always)]
    pub(super) fn is_ever_declared(&self, name: Symbol) -> bool {
        !matches!(self.latest_of(name), [0, 0])
    }

    /// The last thing that the space declares under this name, wherever it stands.
    pub(super) fn latest(&self, space: SpaceId, name: Symbol) -> Option<Binding> {
        let position = self.latest_in(space, name)?;
        Some(self.entries[position.0 as usize].as_ref()?.binding)
    }

    /// Adds what `space::name` means.
    pub(super) fn member(&self, mut space: SpaceId, search: Search, found: &mut Vec<Binding>) {
        self.own(space, search, found);
        while found.is_empty()
            && let Some(base) = self[space].base
        {
            space = base.space;
            self.own(space, search, found);
        }
        if found.is_empty() && !self[space].directives.is_empty() {
            let mut used = Vec::new();
            self.add_used(space, search.position, &mut used);
            for space in used {
                self.own(space, search, found);
            }
        }
    }

    /// Adds the namespaces that `space` uses, and those that they use.
    fn add_used(&self, mut space: SpaceId, position: Position, used: &mut Vec<SpaceId>) {
        let mut next = used.len();
        loop {
            let is_ordered = self[space].kind == SpaceKind::Namespace;
            for &(other, since) in &self[space].directives {
                if (since < position || !is_ordered) && !used.contains(&other) {
                    used.push(other);
                }
            }
            let Some(&other) = used.get(next) else {
                return;
            };
            (space, next) = (other, next + 1);
        }
    }

    /// Adds what a plain name means inside `space`.
    ///
    /// As in C++, the names of a used namespace show in the nearest one that encloses both it and
    /// the `using`.
    pub(super) fn find(&self, space: SpaceId, search: Search, found: &mut Vec<Binding>) {
        if let [_, 0] = self.latest_of(search.name) {
            return self.own(SpaceId::GLOBAL, search, found);
        }
        let (mut next, mut used) = (Some(space), Vec::new());
        let sees_all_bases = !self[space].is_in_template;
        while let (Some(space), true) = (next, found.is_empty()) {
            let mut shown = self.shown(space);
            self.own(shown, search, found);
            while found.is_empty()
                && let Some(base) = self[shown].base
                && (sees_all_bases || !base.is_dependent)
            {
                shown = base.space;
                self.member(shown, search, found);
            }
            if !self[space].directives.is_empty() {
                self.add_used(space, search.position, &mut used);
            }
            for &other in &used {
                if self.outwards(other).any(|outer| outer == space) {
                    self.own(other, search, found);
                }
            }
            next = self[space].parent;
        }
    }

    /// The names in these spaces and in their bases and used namespaces, for suggesting a near miss.
    pub(super) fn names_in(&self, spaces: impl Iterator<Item = SpaceId>) -> Vec<Symbol> {
        let mut all = Vec::new();
        for space in spaces {
            let bases = |&space: &SpaceId| Some(self[space].base?.space);
            all.extend(std::iter::successors(Some(self.shown(space)), bases));
            self.add_used(space, self.end(), &mut all);
        }
        let entries = self.entries.iter().flatten();
        let inside = entries.filter(|entry| all.contains(&entry.binding.home));
        inside.map(|entry| entry.name).collect()
    }
}

impl Index<SpaceId> for Spaces {
    type Output = Space;

    #[inline(always)]
    fn index(&self, id: SpaceId) -> &Space {
        &self.spaces.as_slice()[id.0 as usize]
    }
}
