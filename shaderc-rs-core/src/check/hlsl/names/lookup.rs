//! Declares names, and finds what a name or a path stands for.

use crate::arena::List;
use crate::check::hlsl::names::{Binding, Meaning, SpaceId};
use crate::check::hlsl::{Checker, messages};
use crate::check::messages as shared;
use crate::check::scopes::{Detour, Position};
use crate::check::statement::Body;
use crate::source::{Span, Symbol};
use crate::syntax::{Name, Path, Segment, TemplateArgument};
use crate::tree::{Type, VariableId};

/// Where a name leads.
#[derive(Clone, Copy)]
pub(crate) enum Found {
    /// With the space in which it was found, unless it is a local.
    Declared(Meaning, Option<SpaceId>),
    /// The source declares no such thing. The name is whole, as in `vk::RawBufferLoad`.
    Undeclared(Symbol),
    /// A mistake that has been reported.
    Error,
}

/// A name or a path, looked up but for its last template arguments.
#[derive(Clone, Copy)]
pub(crate) struct Named {
    pub(crate) found: Found,
    /// The last segment.
    pub(crate) name: Name,
    pub(crate) arguments: Option<List<TemplateArgument>>,
    pub(crate) is_qualified: bool,
}

/// What [`Checker::leave`] goes back to.
#[must_use]
pub(crate) struct Surroundings {
    space: SpaceId,
    this: Option<VariableId>,
    wants_constant: bool,
    body: Body,
    detour: Detour,
}

impl Checker<'_> {
    /// Goes to `space`, out of sight of the function that is being checked.
    pub(crate) fn enter(&mut self, space: SpaceId) -> Surroundings {
        Surroundings {
            space: std::mem::replace(&mut self.space, space),
            this: self.this.take(),
            wants_constant: std::mem::take(&mut self.wants_constant),
            body: std::mem::take(&mut self.cx.body),
            detour: self.locals.go_to(Position::START),
        }
    }

    pub(crate) fn leave(&mut self, outer: Surroundings) {
        self.space = outer.space;
        self.this = outer.this;
        self.wants_constant = outer.wants_constant;
        self.cx.body = outer.body;
        self.locals.go_back(outer.detour);
    }

    pub(crate) fn is_in_function(&self) -> bool {
        self.cx.body.function.is_some()
    }

    /// The space that encloses a type declared here. In a function, that is a copy of the locals
    /// which the type's members may use.
    pub(crate) fn enclosing_space(&mut self) -> SpaceId {
        if !self.is_in_function() {
            return self.space;
        }
        let space = self.spaces.add_unnamed(self.space);
        for (name, &binding) in self.locals.visible() {
            if !matches!(binding.meaning, Meaning::Variable(_)) {
                self.spaces.declare(space, name, binding);
            }
        }
        space
    }

    /// What the innermost scope declares under this name.
    pub(crate) fn declared_here(&mut self, name: Symbol) -> Option<Binding> {
        match self.is_in_function() {
            true => self.locals.get_here(name).copied(),
            false => self.spaces.own(self.space, name),
        }
    }

    pub(crate) fn declare(&mut self, name: Name, meaning: Meaning) {
        if name.symbol == Symbol::EMPTY {
            return;
        }
        let is_weak = self.is_in_loop_header && self.is_2018();
        if let Some(first) = self.declared_here(name.symbol)
            && !(is_weak || first.is_weak || may_share_name(first.meaning, meaning))
        {
            let text = self.cx.text(name.symbol);
            return self
                .cx
                .report(shared::redefined(text, name.span, first.span));
        }
        let binding = Binding {
            meaning,
            span: name.span,
            is_weak,
        };
        match self.is_in_function() {
            true => self.locals.declare(name.symbol, binding),
            false => self.spaces.declare(self.space, name.symbol, binding),
        }
    }

    /// `name` with the namespaces and structs around it.
    pub(crate) fn qualified(&mut self, space: SpaceId, name: Symbol) -> Symbol {
        self.join(self.spaces[space].name, "::", name)
    }

    pub(crate) fn join(&mut self, outer: Symbol, separator: &str, inner: Symbol) -> Symbol {
        if outer == Symbol::EMPTY {
            return inner;
        }
        let text = [self.cx.text(outer), separator, self.cx.text(inner)].concat();
        self.cx.names.intern(&text)
    }

    pub(crate) fn find(&self, name: Symbol) -> Found {
        if let Some(binding) = self.locals.get(name) {
            return Found::Declared(binding.meaning, None);
        }
        match self.spaces.find(self.space, name) {
            Some((binding, space)) => Found::Declared(binding.meaning, Some(space)),
            None => Found::Undeclared(name),
        }
    }

    pub(crate) fn find_name(&self, symbol: Symbol, span: Span) -> Named {
        Named {
            found: self.find(symbol),
            name: Name { symbol, span },
            arguments: None,
            is_qualified: false,
        }
    }

    pub(crate) fn find_path(&mut self, path: Path) -> Named {
        let segments = &self.cx.syntax[path.segments];
        let mut named = self.find_name(segments[0].name.symbol, segments[0].name.span);
        named.arguments = segments[0].arguments;
        if path.is_global {
            named.found = self.find_in(SpaceId::GLOBAL, named.name);
        }
        for segment in &segments[1..] {
            let found = match named.found {
                Found::Undeclared(outer) if self.cx.text(outer) == "vk" => {
                    Found::Undeclared(self.join(outer, "::", segment.name.symbol))
                }
                _ => match self.space_of(named) {
                    Some(space) => self.find_in(space, segment.name),
                    None => Found::Error,
                },
            };
            named = Named {
                found,
                name: segment.name,
                arguments: segment.arguments,
                is_qualified: true,
            };
        }
        named
    }

    pub(crate) fn find_in(&mut self, space: SpaceId, name: Name) -> Found {
        match self.spaces.member(space, name.symbol) {
            Some(binding) => Found::Declared(binding.meaning, Some(space)),
            None if space == SpaceId::GLOBAL || self.cx.text(self.spaces[space].name) == "vk" => {
                Found::Undeclared(self.qualified(space, name.symbol))
            }
            None => {
                self.report_no_member(space, name);
                Found::Error
            }
        }
    }

    /// The namespace, struct or enum that `segments` name.
    pub(crate) fn find_space(&mut self, segments: List<Segment>) -> Option<SpaceId> {
        let named = self.find_segments(segments);
        self.space_of(named)
    }

    pub(crate) fn find_segments(&mut self, segments: List<Segment>) -> Named {
        self.find_path(Path {
            is_global: false,
            segments,
        })
    }

    /// The space for a member of `home` that is defined here, outside it.
    pub(crate) fn space_outside(&mut self, home: SpaceId) -> SpaceId {
        let space = self.spaces.add(self.space, self.spaces[home].name);
        let around = std::iter::successors(Some(home), |&space| self.spaces[space].parent);
        let usings = around
            .filter(|&outer| outer != SpaceId::GLOBAL)
            .filter(|&outer| {
                self.spaces[outer].record.is_some() || !self.spaces[outer].is_in_template
            });
        self.spaces[space].usings = usings.collect();
        space
    }

    pub(crate) fn space_of(&mut self, named: Named) -> Option<SpaceId> {
        if let Found::Declared(Meaning::Namespace(space), _) = named.found {
            return Some(space);
        }
        let declared = self.named_type(named);
        match declared.ty {
            Type::Error => None,
            Type::Struct(id) => Some(self.records[&id].space),
            _ => declared.brand.or_else(|| {
                let name = self.cx.text(named.name.symbol);
                let problem = messages::wrong_kind(name, "namespace or struct", named.name.span);
                self.cx.report(problem);
                None
            }),
        }
    }

    pub(crate) fn report_no_member(&mut self, space: SpaceId, name: Name) {
        let spaces = self.spaces.with_usings(space);
        let known = spaces.iter().flat_map(|&space| &self.spaces[space].names);
        self.cx.report(shared::no_member(
            self.cx.text(self.spaces[space].name),
            self.cx.text(name.symbol),
            known.map(|&name| self.cx.text(name)),
            name.span,
        ));
    }

    pub(crate) fn qualified_here(&mut self, name: Symbol) -> Symbol {
        self.qualified(self.space, name)
    }

    /// For what is checked after the last declaration.
    pub(crate) fn look_from(&mut self, view: super::View) {
        self.space = view;
    }
}

/// As in C++, a variable or function hides a struct, and a type may be named again as it was.
fn may_share_name(first: Meaning, second: Meaning) -> bool {
    match (first, second) {
        (Meaning::Type(first), Meaning::Type(second)) => first.ty == second.ty,
        (Meaning::Type(first), _) => matches!(first.ty, Type::Struct(_)),
        _ => false,
    }
}
