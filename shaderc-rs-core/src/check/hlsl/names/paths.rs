//! Finds what a name or a path stands for.

use super::meaning::{Binding, Meaning, SpaceId};
use super::spaces::Search;
use super::{Dependence, Lookup};
use crate::arena::List;
use crate::check::Context;
use crate::check::hlsl::{Checker, messages};
use crate::check::messages as shared;
use crate::check::scopes::Position;
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::Access;
use crate::syntax::{Name, Path, Segment, TemplateArgument};
use crate::tree::{Few, Type};

/// Where a name leads.
#[derive(Clone, Copy)]
pub(crate) enum Found {
    /// Anything but a function.
    Declared(Meaning),
    /// [`Checker::overloads`] lists them.
    Functions,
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
    /// What stands before the last `::`.
    pub(crate) qualifier: Option<SpaceId>,
}

impl Binding {
    #[inline(always)]
    fn found(&self) -> Found {
        match self.meaning {
            Meaning::BuiltIn(name) => Found::Undeclared(name),
            meaning => Found::Declared(meaning),
        }
    }
}

impl Lookup {
    #[inline(always)]
    fn search(&self, name: Symbol, wants_members: bool) -> Search {
        Search {
            name,
            position: self.here.view.position,
            wants_members,
        }
    }

    /// The declarations of `qualifier::name`, or of a plain name that is no local.
    fn bindings(
        &self,
        qualifier: Option<SpaceId>,
        name: Symbol,
        wants_members: bool,
    ) -> Few<Binding> {
        let (search, mut found) = (self.search(name, wants_members), Few::None);
        match qualifier {
            Some(space) => self.spaces.member(space, search, &mut found),
            None => self.spaces.find(self.here.view.space, search, &mut found),
        }
        found
    }

    /// The declarations of `qualifier::name`, or of a plain name that is no local.
    pub(crate) fn overloads(&self, qualifier: Option<SpaceId>, name: Symbol) -> Few<Binding> {
        self.bindings(qualifier, name, false)
    }

    /// The declarations of a plain name, those further down included.
    pub(crate) fn overloads_anywhere(&self, name: Symbol) -> Few<Binding> {
        let search = Search {
            name,
            position: Position::END,
            wants_members: false,
        };
        let mut found = Few::None;
        self.spaces.find(self.space(), search, &mut found);
        found
    }

    /// The overloads that `space` itself declares. With `sees_all`, those further down too.
    pub(crate) fn functions_of(
        &self,
        space: SpaceId,
        name: Symbol,
        sees_all: bool,
    ) -> Few<Binding> {
        let (mut search, mut found) = (self.search(name, false), Few::None);
        if sees_all {
            search.position = Position::END;
        }
        self.spaces.own(space, search, &mut found);
        match *found {
            [
                Binding {
                    meaning: Meaning::Function(_),
                    ..
                },
                ..,
            ] => found,
            _ => Few::None,
        }
    }

    /// Whether any space, in sight or not, declares this name.
    #[inline(always)]
    pub(crate) fn is_ever_declared(&self, name: Symbol) -> bool {
        self.spaces.is_ever_declared(name)
    }

    /// If not, it is sure that the name means nothing here.
    #[inline(always)]
    pub(crate) fn may_be_declared(&self, name: Symbol) -> bool {
        self.is_ever_declared(name) || self.locals.get(name).is_some()
    }

    pub(crate) fn is_declared(&self, name: Symbol) -> bool {
        self.locals.get(name).is_some()
            || self.is_ever_declared(name)
                && (self
                    .spaces
                    .nearest(self.space(), false, self.search(name, false))
                    .is_some()
                    || !self.bindings(None, name, false).is_empty())
    }

    /// A member of this name in a base that plain names pass over.
    pub(crate) fn in_dependent_base(&self, name: Symbol) -> Option<Binding> {
        let spaces = self.spaces.outwards(self.space());
        let mut bases = spaces.filter_map(|space| self.spaces[self.spaces.shown(space)].base);
        bases.find_map(|base| self.overloads(Some(base.space), name).last().copied())
    }

    /// Whether this point lies in the struct that declares a member or, if that is `protected`, in
    /// one that is derived from it.
    fn may_use(&self, member: &Binding) -> bool {
        let base = |&space: &SpaceId| match member.access {
            Access::Private => None,
            _ => Some(self.spaces[space].base?.space),
        };
        self.spaces.outwards(self.space()).any(|space| {
            std::iter::successors(Some(self.spaces.shown(space)), base)
                .any(|space| space == member.home)
        })
    }

    /// Binds `name` to a declaration.
    #[inline(always)]
    pub(crate) fn bind_name(&mut self, cx: &mut Context, name: Name, binding: &Binding) {
        cx.refer(name.span, binding.span);
        if binding.is_dependent || !matches!(binding.access, Access::Public) {
            self.bind_guarded(cx, name, binding);
        }
    }

    /// What is left to do for a declaration that depends on a template's arguments, or is not public.
    fn bind_guarded(&mut self, cx: &mut Context, name: Name, binding: &Binding) {
        if binding.is_dependent {
            self.add_dependence(match binding.meaning {
                Meaning::Constant(_) | Meaning::Value(_) => Dependence::Value,
                _ => Dependence::Type,
            });
        }
        if !matches!(binding.access, Access::Public) && !self.may_use(binding) {
            let owner = cx.text(self.name_of(binding.home));
            let spans = [name.span, binding.span];
            let text = cx.text(name.symbol);
            cx.report(messages::inaccessible(text, owner, binding.access, spans));
        }
    }
}

impl Checker<'_> {
    fn find(&mut self, qualifier: Option<SpaceId>, name: Name, wants_members: bool) -> Found {
        let lookup = &self.lookup;
        let search = lookup.search(name.symbol, wants_members);
        let nearest = match qualifier {
            Some(space) => lookup.spaces.nearest(space, true, search),
            None => match lookup.locals.get(name.symbol) {
                Some(local) if !wants_members || local.meaning.has_members() => Some(local),
                _ if !lookup.is_ever_declared(name.symbol) => {
                    return Found::Undeclared(name.symbol);
                }
                _ => lookup.spaces.nearest(lookup.space(), false, search),
            },
        };
        match nearest {
            Some(Binding {
                meaning: Meaning::Function(_),
                ..
            }) => Found::Functions,
            Some(&binding) => {
                self.lookup.bind_name(&mut self.cx, name, &binding);
                binding.found()
            }
            None => self.pick(
                qualifier,
                name,
                &self.lookup.bindings(qualifier, name.symbol, wants_members),
            ),
        }
    }

    /// What a name with these declarations means.
    fn pick(&mut self, qualifier: Option<SpaceId>, name: Name, bindings: &[Binding]) -> Found {
        let [first, others @ ..] = bindings else {
            return match qualifier {
                Some(space) => self.undeclared_in(space, name),
                None => Found::Undeclared(name.symbol),
            };
        };
        let is_function = |binding: &Binding| matches!(binding.meaning, Meaning::Function(_));
        for other in others {
            if other.meaning != first.meaning && !(is_function(first) && is_function(other)) {
                let (text, declared) = (self.cx.text(name.symbol), [first.span, other.span]);
                self.cx
                    .report(messages::ambiguous_name(text, name.span, declared));
                return Found::Error;
            }
        }
        if is_function(first) {
            return Found::Functions;
        }
        self.lookup.bind_name(&mut self.cx, name, first);
        first.found()
    }

    /// The global namespace and `vk` hold built-in names too.
    fn undeclared_in(&mut self, space: SpaceId, name: Name) -> Found {
        if space == SpaceId::GLOBAL || self.cx.text(self.lookup.name_of(space)) == "vk" {
            return Found::Undeclared(self.lookup.qualified(&mut self.cx, space, name.symbol));
        }
        self.report_no_member(space, name);
        Found::Error
    }

    #[inline(always)]
    pub(crate) fn find_name(&mut self, symbol: Symbol, span: Span) -> Named {
        let name = Name { symbol, span };
        Named {
            found: self.find(None, name, false),
            name,
            arguments: None,
            qualifier: None,
        }
    }

    #[inline(always)]
    pub(crate) fn find_in(&mut self, space: SpaceId, name: Name) -> Named {
        Named {
            found: self.find(Some(space), name, false),
            name,
            arguments: None,
            qualifier: Some(space),
        }
    }

    pub(crate) fn find_path(&mut self, path: Path) -> Named {
        self.follow(
            path.is_global.then_some(SpaceId::GLOBAL),
            path.segments,
            false,
        )
    }

    /// The path after `object.`, whose first name is looked for in the object's struct, then here.
    pub(crate) fn find_in_object(&mut self, space: SpaceId, segments: List<Segment>) -> Named {
        let first = self.cx.syntax[segments.at(0)].name.symbol;
        let is_member =
            segments.len() == 1 || !self.lookup.bindings(Some(space), first, true).is_empty();
        self.follow(is_member.then_some(space), segments, false)
    }

    /// The namespace, struct or enum that `segments` name.
    pub(crate) fn find_space(&mut self, segments: List<Segment>) -> Option<SpaceId> {
        let named = self.find_owner(segments);
        self.space_of(named)
    }

    /// What stands before `::`.
    pub(crate) fn find_owner(&mut self, segments: List<Segment>) -> Named {
        self.follow(None, segments, true)
    }

    fn follow(&mut self, start: Option<SpaceId>, segments: List<Segment>, is_owner: bool) -> Named {
        let segments = &self.cx.syntax[segments];
        let mut named = Named {
            found: match segments[0].name.symbol {
                Symbol::EMPTY if is_owner => Found::Declared(Meaning::Namespace(SpaceId::GLOBAL)),
                _ => self.find(start, segments[0].name, is_owner || segments.len() > 1),
            },
            name: segments[0].name,
            arguments: segments[0].arguments,
            qualifier: start,
        };
        let mut rest = segments;
        while let [_, segment, ..] = rest {
            rest = &rest[1..];
            let wants_members = is_owner || rest.len() > 1;
            let (qualifier, found) = match named.found {
                Found::Undeclared(outer) if self.cx.text(outer) == "vk" => {
                    let whole = self.lookup.join(&mut self.cx, outer, segment.name.symbol);
                    (Some(SpaceId::GLOBAL), Found::Undeclared(whole))
                }
                _ => match self.space_of(named) {
                    Some(space) => (
                        Some(space),
                        self.find(Some(space), segment.name, wants_members),
                    ),
                    None => (None, Found::Error),
                },
            };
            named = Named {
                found,
                name: segment.name,
                arguments: segment.arguments,
                qualifier,
            };
        }
        named
    }

    pub(crate) fn space_of(&mut self, named: Named) -> Option<SpaceId> {
        if let Found::Declared(Meaning::Namespace(space)) = named.found {
            return Some(space);
        }
        match self.named_type(named).ty {
            Type::Error => None,
            Type::Struct(id) => Some(self.members_of(id, named.name.span)),
            Type::Enum(_, id) => Some(self.enums.space(id)),
            _ => {
                let name = self.cx.text(named.name.symbol);
                let problem = messages::wrong_kind(name, "namespace or struct", named.name.span);
                self.cx.report(problem);
                None
            }
        }
    }

    pub(crate) fn report_no_member(&mut self, space: SpaceId, name: Name) {
        let known = match self.wants_advice() {
            true => self.lookup.spaces.names_in([space].into_iter()),
            false => Vec::new(),
        };
        self.cx.report(shared::no_member(
            self.cx.text(self.lookup.name_of(space)),
            self.cx.text(name.symbol),
            known.iter().map(|&name| self.cx.text(name)),
            name.span,
        ));
    }
}
