//! What names mean, and the point of view from which they are looked up.

mod declare;
mod meaning;
mod paths;
mod spaces;

pub(super) use meaning::{
    Argument, Binding, Candidate, Declared, Field, Meaning, SpaceId, TemplateId,
};
pub(super) use paths::{Found, Named};
pub(super) use spaces::{SpaceKind, View};

use super::{Checker, Frame};
use crate::check::scopes::{Detour, Position, Scopes};
use crate::check::statement::Body;
use crate::source::Symbol;
use crate::syntax::hlsl::Access;
use crate::tree::StructId;
use spaces::{Base, Spaces};

pub(super) struct Lookup {
    /// What the function that is being checked declares.
    locals: Scopes<Binding>,
    /// All other names.
    spaces: Spaces,
    here: Here,
    /// Where qualified names are put together.
    spelling: String,
}

/// The point that is being checked.
struct Here {
    /// Where lookup goes on after the locals.
    view: View,
    /// Of the names that have been used since the last [`Lookup::take_dependence`].
    dependence: Dependence,
    /// That of the members which are being declared.
    access: Access,
    /// How many blocks of the function are open.
    depth: u32,
    /// For each `using` in those blocks: its depth, and the space to go back to.
    usings: Vec<(u32, SpaceId)>,
}

impl Here {
    fn new(view: View) -> Self {
        Self {
            view,
            dependence: Dependence::None,
            access: Access::Public,
            depth: 0,
            usings: Vec::new(),
        }
    }
}

/// How much of a piece of source follows from the arguments of the template around it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dependence {
    None,
    Value,
    Type,
}

/// What [`Checker::leave`] goes back to.
#[must_use]
pub(super) struct Surroundings {
    here: Here,
    frame: Frame,
    body: Body,
    detour: Detour,
}

impl Lookup {
    pub(super) fn new(symbols: usize, globals: usize) -> Self {
        Self {
            locals: Scopes::new(symbols),
            spaces: Spaces::new(symbols, globals),
            spelling: String::new(),

            here: Here::new(View {
                space: SpaceId::GLOBAL,
                position: Position::END,
            }),
        }
    }

    #[inline(always)]
    pub(super) fn space(&self) -> SpaceId {
        self.here.view.space
    }

    /// This point, as it will look when more has been declared.
    pub(super) fn view(&self) -> View {
        let (view, end) = (self.here.view, self.spaces.end());
        match view.position.0 < end.0 {
            true => view,
            false => View {
                position: end,
                ..view
            },
        }
    }

    /// Another space, seen from this point as it moves on.
    pub(super) fn inside(&self, space: SpaceId) -> View {
        self.here.view.within(space)
    }

    #[inline(always)]
    pub(super) fn is_in_template(&self) -> bool {
        self.is_instance(self.space())
    }

    /// Whether the space is, or lies in, an instance of a template.
    #[inline(always)]
    pub(super) fn is_instance(&self, space: SpaceId) -> bool {
        self.spaces[space].is_in_template
    }

    /// What stands before `::` in the full names of its members.
    #[inline(always)]
    pub(super) fn name_of(&self, space: SpaceId) -> Symbol {
        self.spaces[space].name
    }

    /// The struct whose members these are.
    #[inline(always)]
    pub(super) fn record(&self, space: SpaceId) -> Option<StructId> {
        match self.spaces[space].kind {
            SpaceKind::Record(id) => Some(id),
            _ => None,
        }
    }

    pub(super) fn is_member(&self, binding: &Binding) -> bool {
        self.record(binding.home).is_some()
    }

    /// The nearest namespace, from this space outwards.
    pub(super) fn namespace_around(&self, space: SpaceId) -> SpaceId {
        let mut outwards = self.spaces.outwards(space);
        let found = outwards.find(|&space| matches!(self.spaces[space].kind, SpaceKind::Namespace));
        found.unwrap_or(SpaceId::GLOBAL)
    }

    pub(super) fn add_space(&mut self, kind: SpaceKind, parent: SpaceId, name: Symbol) -> SpaceId {
        self.spaces.add(kind, parent, name)
    }

    /// A space that adds nothing to the names of what it holds.
    pub(super) fn add_unnamed(&mut self, kind: SpaceKind, parent: SpaceId) -> SpaceId {
        self.spaces.add(kind, parent, self.spaces[parent].name)
    }

    /// Puts a struct where it is defined, if that is not where it was declared.
    pub(super) fn set_parent(&mut self, space: SpaceId, parent: SpaceId) {
        let is_in_template = self.is_instance(parent);
        let space = self.spaces.get_mut(space);
        (space.parent, space.is_in_template) = (Some(parent), is_in_template);
    }

    /// Gives the struct that is being defined its base, which has just been looked up.
    pub(super) fn inherit(&mut self, space: SpaceId) {
        let is_dependent = self.take_dependence() != Dependence::None;
        self.spaces.get_mut(self.space()).base = Some(Base {
            space,
            is_dependent,
        });
    }

    pub(super) fn set_access(&mut self, access: Access) {
        self.here.access = access;
    }

    /// The space for a member of `home` that is defined here, outside it. It sees the structs
    /// around the member, then the template parameters that stand here, then the namespaces.
    pub(super) fn space_outside(&mut self, home: SpaceId) -> SpaceId {
        let spaces = &self.spaces;
        let is_record = |&space: &SpaceId| self.record(space).is_some();
        let is_parameters = |&space: &SpaceId| spaces[space].kind == SpaceKind::Parameters;
        let records = spaces.outwards(home).filter(is_record);
        let parameters = spaces.outwards(self.space()).filter(is_parameters);
        let shown: Vec<_> = records.chain(parameters).collect();
        let mut space = self.namespace_around(home);
        for &shown in shown.iter().rev() {
            space = self.add_space(SpaceKind::Window(shown), space, self.name_of(home));
            self.spaces.get_mut(space).is_in_template = self.is_in_template();
        }
        space
    }

    /// What a `using` declares in a function lies in a space that ends with its block.
    fn add_block_space(&mut self) -> SpaceId {
        self.here.usings.push((self.here.depth, self.space()));
        self.here.view.space = self.add_unnamed(SpaceKind::Other, self.space());
        self.space()
    }

    #[inline(always)]
    pub(super) fn open_block(&mut self) {
        self.here.depth += 1;
        self.locals.open();
    }

    #[inline(always)]
    pub(super) fn close_block(&mut self) {
        while let [.., (depth, space)] = *self.here.usings.as_slice()
            && depth == self.here.depth
        {
            self.here.view.space = space;
            self.here.usings.pop();
        }
        self.here.depth -= 1;
        self.locals.close();
    }

    /// Starts afresh, as at the start of a declaration or of a call's arguments.
    #[inline(always)]
    pub(super) fn take_dependence(&mut self) -> Dependence {
        std::mem::replace(&mut self.here.dependence, Dependence::None)
    }

    #[inline(always)]
    pub(super) fn dependence(&self) -> Dependence {
        self.here.dependence
    }

    #[inline(always)]
    pub(super) fn add_dependence(&mut self, dependence: Dependence) {
        if dependence as u8 > self.here.dependence as u8 {
            self.here.dependence = dependence;
        }
    }

    /// All that a plain name could be here, for suggesting a near miss.
    pub(super) fn visible_names(&self) -> Vec<Symbol> {
        let mut names: Vec<_> = self.locals.visible().map(|(name, _)| name).collect();
        names.extend(self.spaces.names_in(self.spaces.outwards(self.space())));
        names
    }
}

impl Checker<'_> {
    /// Goes to another point of view, out of sight of the function that is being checked.
    pub(super) fn enter(&mut self, view: View) -> Surroundings {
        Surroundings {
            here: std::mem::replace(&mut self.lookup.here, Here::new(view)),
            frame: std::mem::take(&mut self.frame),
            body: std::mem::take(&mut self.cx.body),
            detour: self.lookup.locals.go_to(Position::START),
        }
    }

    pub(super) fn leave(&mut self, outer: Surroundings) {
        self.lookup.here = outer.here;
        self.frame = outer.frame;
        self.cx.body = outer.body;
        self.lookup.locals.go_back(outer.detour);
    }

    /// For what is checked after the last declaration.
    pub(super) fn look_from(&mut self, view: View) {
        self.lookup.here.view = view;
    }

    #[inline(always)]
    pub(super) fn is_in_function(&self) -> bool {
        self.cx.body.function.is_some()
    }
}
