//! What names mean outside functions: in namespaces, structs, enums and templates.
//!
//! All declarations stand in one order, and none is ever removed. A [`View`] sees of each namespace
//! only what precedes its position. Other spaces show all that they have.

use std::ops::Index;

use super::meaning::{Binding, Meaning, SpaceId};
use crate::check::scopes::Position;
use crate::hash::Map;
use crate::source::Symbol;
use crate::tree::{Few, StructId};

/// Up to this many declarations, a space is searched from end to end.
const SMALL: u32 = 16;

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
    /// The place of its last declaration, and how many it has. Not kept for the global space.
    last: u32,
    len: u32,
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
    /// The place of the one before it in its space that has the same name.
    previous: u32,
    /// The same, of any name.
    neighbour: u32,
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
    /// The latest in each large space but the global one, once another has taken over the name.
    displaced: Map<(SpaceId, Symbol), u32>,
}

impl Spaces {
    /// `globals` is a guess, to size the entries by.
    pub(super) fn new(symbols: usize, globals: usize) -> Self {
        let global = Space {
            kind: SpaceKind::Namespace,
            parent: None,
            name: Symbol::EMPTY,
            is_in_template: false,
            base: None,
            directives: Vec::new(),
            last: 0,
            len: 0,
        };
        let (mut spaces, mut entries) =
            (Vec::with_capacity(8), Vec::with_capacity(globals * 2 + 32));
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
            last: 0,
            len: 0,
        });
        SpaceId(self.spaces.len() as u32 - 1)
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, id: SpaceId) -> &mut Space {
        &mut self.spaces.as_mut_slice()[id.0 as usize]
    }

    /// The space and all that enclose it.
    pub(super) fn outwards(&self, space: SpaceId) -> impl Iterator<Item = SpaceId> {
        std::iter::successors(Some(space), |&space| self[space].parent)
    }

    /// The space whose names show in this one.
    #[inline(always)]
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
        let (home, place) = (binding.home, self.entries.len() as u32);
        let (previous, neighbour) = (self.latest_in(home, name), self[home].last);
        self.entries.push(Some(Entry {
            name,
            binding,
            previous,
            neighbour,
        }));
        let [global, other] = &mut self.latest.as_mut_slice()[name.index()];
        if let SpaceId::GLOBAL = home {
            *global = place;
            return;
        }
        let before = std::mem::replace(other, place);
        if let Some(entry) = self.entry(before)
            && before != previous
            && self[entry.binding.home].len > SMALL
        {
            self.displaced.insert((entry.binding.home, name), before);
        }
        let space = self.get_mut(home);
        (space.last, space.len) = (place, space.len + 1);
        if space.len == SMALL + 1 {
            self.index_all(home);
        }
    }

    /// For a space that has just become large.
    fn index_all(&mut self, space: SpaceId) {
        let mut place = self[space].last;
        while let Some(entry) = &self.entries[place as usize] {
            self.displaced.entry((space, entry.name)).or_insert(place);
            place = entry.neighbour;
        }
    }

    #[inline(always)]
    fn entry(&self, place: u32) -> &Option<Entry> {
        &self.entries.as_slice()[place as usize]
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
    pub(super) fn own(&self, space: SpaceId, search: Search, found: &mut Few<Binding>) {
        let (mut next, mut count) = (self.latest_in(space, search.name), 0);
        while let Some(entry) = self.entry(next) {
            if self.shows(entry, next, search) {
                let is_function = matches!(entry.binding.meaning, Meaning::Function(_));
                if is_function || count == 0 {
                    found.push(entry.binding);
                    count += 1;
                }
                if !is_function {
                    break;
                }
            }
            next = entry.previous;
        }
        if count > 1 {
            let first = found.len() - count;
            found[first..].reverse();
        }
    }

    #[inline(always)]
    fn shows(&self, entry: &Entry, place: u32, search: Search) -> bool {
        (place < search.position.0
            || !matches!(self[entry.binding.home].kind, SpaceKind::Namespace))
            && (!search.wants_members || entry.binding.meaning.has_members())
    }

    /// What a name means if the first place to look has it, as it mostly does. Of a function, that is
    /// its last overload.
    #[inline(always)]
    pub(super) fn nearest(
        &self,
        space: SpaceId,
        is_qualified: bool,
        search: Search,
    ) -> Option<&Binding> {
        let place = match self.latest_of(search.name) {
            _ if is_qualified => self.latest_in(space, search.name),
            [global, 0] => global,
            _ if self[space].directives.is_empty() => {
                self.latest_in(self.shown(space), search.name)
            }
            _ => return None,
        };
        match self.entry(place) {
            Some(entry) if self.shows(entry, place, search) => Some(&entry.binding),
            _ => None,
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

    /// The place of the last thing that the space declares under this name.
    fn latest_in(&self, space: SpaceId, name: Symbol) -> u32 {
        let [global, other] = self.latest_of(name);
        let mut place = match self.entry(other) {
            _ if matches!(space, SpaceId::GLOBAL) => return global,
            None => return 0,
            Some(entry) if entry.binding.home.0 == space.0 => return other,
            Some(_) if self[space].len > SMALL => {
                return *self.displaced.get(&(space, name)).unwrap_or(&0);
            }
            Some(_) => self[space].last,
        };
        while let Some(entry) = self.entry(place)
            && entry.name.index() != name.index()
        {
            place = entry.neighbour;
        }
        place
    }

    #[inline(always)]
    pub(super) fn is_ever_declared(&self, name: Symbol) -> bool {
        !matches!(self.latest_of(name), [0, 0])
    }

    /// The last thing that the space declares under this name, wherever it stands.
    pub(super) fn latest(&self, space: SpaceId, name: Symbol) -> Option<Binding> {
        Some(self.entry(self.latest_in(space, name)).as_ref()?.binding)
    }

    /// Adds what `space::name` means.
    pub(super) fn member(&self, mut space: SpaceId, search: Search, found: &mut Few<Binding>) {
        self.own(space, search, found);
        while found.is_empty()
            && let Some(base) = self[space].base
        {
            space = base.space;
            self.own(space, search, found);
        }
        if found.is_empty() && !self[space].directives.is_empty() {
            let mut used = Few::None;
            self.add_used(space, search.position, &mut used);
            for &space in &used {
                self.own(space, search, found);
            }
        }
    }

    /// Adds the namespaces that `space` uses, and those that they use.
    fn add_used(&self, mut space: SpaceId, position: Position, used: &mut Few<SpaceId>) {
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
    pub(super) fn find(&self, space: SpaceId, search: Search, found: &mut Few<Binding>) {
        if let [_, 0] = self.latest_of(search.name) {
            return self.own(SpaceId::GLOBAL, search, found);
        }
        let (mut next, mut used) = (Some(space), Few::None);
        let sees_all_bases = !self[space].is_in_template;
        while let (Some(space), true) = (next, matches!(found, Few::None)) {
            let mut shown = self.shown(space);
            self.own(shown, search, found);
            while let Some(base) = self[shown].base
                && found.is_empty()
                && (sees_all_bases || !base.is_dependent)
            {
                shown = base.space;
                self.member(shown, search, found);
            }
            if !self[space].directives.is_empty() {
                self.add_used(space, search.position, &mut used);
            }
            if !matches!(used, Few::None) {
                self.own_of_used(space, &used, search, found);
            }
            next = self[space].parent;
        }
    }

    /// Adds what those of the `used` namespaces declare that lie in `space`.
    fn own_of_used(
        &self,
        space: SpaceId,
        used: &[SpaceId],
        search: Search,
        found: &mut Few<Binding>,
    ) {
        for &other in used {
            if self.outwards(other).any(|outer| outer == space) {
                self.own(other, search, found);
            }
        }
    }

    /// The names in these spaces and in their bases and used namespaces, for suggesting a near miss.
    pub(super) fn names_in(&self, spaces: impl Iterator<Item = SpaceId>) -> Vec<Symbol> {
        let mut all = Few::None;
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
