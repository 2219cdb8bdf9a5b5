//! What names mean outside functions: in namespaces, structs, enums and templates.

use crate::arena::Id;
use crate::check::hlsl::functions::Candidate;
use crate::check::hlsl::records::Field;
use crate::check::hlsl::templates::TemplateId;
use crate::check::hlsl::types::Declared;
use crate::hash::Map;
use crate::source::{Span, Symbol};
use crate::tree::{ExprId, StructId, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SpaceId(u32);

impl SpaceId {
    pub(crate) const GLOBAL: Self = Self(0);
}

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Variable(VariableId),
    /// With its brand.
    Constant(ExprId, Option<SpaceId>),
    /// An expression without effects, such as the place of a uniform.
    Value(ExprId),
    /// A `const` global without `static`. It is a uniform, but its initialiser serves where only a
    /// constant will do.
    UniformWithDefault {
        place: ExprId,
        default: ExprId,
    },
    Field(StructId, Field),
    Functions(Id<Vec<Candidate>>),
    Type(Declared),
    Namespace(SpaceId),
    Template(TemplateId),
}

#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub(crate) meaning: Meaning,
    pub(crate) span: Span,
    /// Whether the name may be declared again in the same scope.
    pub(crate) is_weak: bool,
}

impl Binding {
    pub(crate) fn new(meaning: Meaning, span: Span) -> Self {
        Self {
            meaning,
            span,
            is_weak: false,
        }
    }
}

pub(crate) struct Space {
    pub(crate) parent: Option<SpaceId>,
    /// What stands before `::` in the full names of its members. Empty if nothing does.
    pub(crate) name: Symbol,
    /// Whose names show here too: a base, or the namespaces that are used.
    pub(crate) usings: Vec<SpaceId>,
    /// Whether it is, or lies in, an instance of a template.
    pub(crate) is_in_template: bool,
    /// The struct whose members these are.
    pub(crate) record: Option<StructId>,
    /// In order of declaration.
    pub(crate) names: Vec<Symbol>,
}

pub(crate) struct Spaces {
    spaces: Vec<Space>,
    /// By symbol, since most lookups end here.
    globals: Vec<Option<Binding>>,
    members: Map<(SpaceId, Symbol), Binding>,
}

impl Spaces {
    pub(crate) fn new(symbols: usize) -> Self {
        let global = Space {
            parent: None,
            name: Symbol::EMPTY,
            usings: Vec::new(),
            is_in_template: false,
            record: None,
            names: Vec::new(),
        };
        Self {
            spaces: vec![global],
            globals: vec![None; symbols],
            members: Map::default(),
        }
    }

    pub(crate) fn add(&mut self, parent: SpaceId, name: Symbol) -> SpaceId {
        self.spaces.push(Space {
            parent: Some(parent),
            name,
            usings: Vec::new(),
            is_in_template: self[parent].is_in_template,
            record: None,
            names: Vec::new(),
        });
        SpaceId(self.spaces.len() as u32 - 1)
    }

    /// A space that adds nothing to the names of what it holds.
    pub(crate) fn add_unnamed(&mut self, parent: SpaceId) -> SpaceId {
        self.add(parent, self[parent].name)
    }

    /// The nearest space, from this one outwards, that is no struct's and no template's.
    pub(crate) fn namespace_around(&self, mut space: SpaceId) -> SpaceId {
        while let Some(parent) = self[space].parent
            && (self[space].record.is_some() || self[space].is_in_template)
        {
            space = parent;
        }
        space
    }

    /// Replaces whatever the name meant in that space.
    pub(crate) fn declare(&mut self, space: SpaceId, name: Symbol, binding: Binding) {
        self[space].names.push(name);
        if space != SpaceId::GLOBAL {
            self.members.insert((space, name), binding);
            return;
        }
        if name.index() >= self.globals.len() {
            self.globals.resize(name.index() + 1, None);
        }
        self.globals[name.index()] = Some(binding);
    }

    /// What the space itself declares.
    pub(crate) fn own(&self, space: SpaceId, name: Symbol) -> Option<Binding> {
        match space {
            SpaceId::GLOBAL if name.index() < self.globals.len() => self.globals[name.index()],
            SpaceId::GLOBAL => None,
            _ => self.members.get(&(space, name)).copied(),
        }
    }

    /// What `space::name` means.
    pub(crate) fn member(&self, space: SpaceId, name: Symbol) -> Option<Binding> {
        let own = self.own(space, name);
        if own.is_some() || self[space].usings.is_empty() {
            return own;
        }
        let mut used = self.with_usings(space).into_iter();
        used.find_map(|space| self.own(space, name))
    }

    /// The space and all whose names show in it, nearest first. Namespaces may use each other.
    pub(crate) fn with_usings(&self, space: SpaceId) -> Vec<SpaceId> {
        let mut found = vec![space];
        let mut next = 0;
        while let Some(&space) = found.get(next) {
            for used in &self[space].usings {
                if !found.contains(used) {
                    found.push(*used);
                }
            }
            next += 1;
        }
        found
    }

    /// What a plain name means inside `space`, and the enclosing space in which it showed.
    pub(crate) fn find(&self, mut space: SpaceId, name: Symbol) -> Option<(Binding, SpaceId)> {
        loop {
            if let Some(binding) = self.member(space, name) {
                return Some((binding, space));
            }
            space = self[space].parent?;
        }
    }
}

impl std::ops::Index<SpaceId> for Spaces {
    type Output = Space;

    #[inline(always)]
    fn index(&self, id: SpaceId) -> &Space {
        &self.spaces.as_slice()[id.0 as usize]
    }
}

impl std::ops::IndexMut<SpaceId> for Spaces {
    fn index_mut(&mut self, id: SpaceId) -> &mut Space {
        &mut self.spaces[id.0 as usize]
    }
}
