//! Structs, and the members of structs and blocks.

use crate::arena::List;
use crate::check::glsl::meaning::Meaning;
use crate::check::glsl::qualifiers::Qualifiers;
use crate::check::glsl::qualifiers::site::Site;
use crate::check::glsl::types::kinds::is_counter;
use crate::check::glsl::{Checker, messages};
use crate::check::messages as shared;
use crate::check::scopes::ByName;
use crate::source::{Span, Symbol};
use crate::syntax::{Name, TypeKind, glsl};
use crate::tree::{Member, Type};

/// The members of a struct or block, each with its own qualifiers.
pub(crate) struct Members<'a> {
    pub(crate) list: Vec<Member>,
    /// Ends with the last member that has any.
    qualifiers: Vec<Qualifiers<'a>>,
}

impl<'a> Members<'a> {
    pub(crate) fn own(&self, position: usize) -> &Qualifiers<'a> {
        self.qualifiers
            .get(position)
            .unwrap_or(const { &Qualifiers::NONE })
    }

    /// The qualifiers of some members. The others have none.
    pub(crate) fn qualified(&self) -> &[Qualifiers<'a>] {
        &self.qualifiers
    }

    pub(crate) fn each(&mut self) -> Each<'_, 'a> {
        Each(&mut self.list, &self.qualifiers)
    }
}

/// Yields each member with its qualifiers.
pub(crate) struct Each<'m, 'a>(&'m mut [Member], &'m [Qualifiers<'a>]);

impl<'m, 'a> Iterator for Each<'m, 'a> {
    type Item = (&'m mut Member, &'m Qualifiers<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let [member, others @ ..] = std::mem::take(&mut self.0) else {
            return None;
        };
        self.0 = others;
        let [own, others @ ..] = self.1 else {
            return Some((member, const { &Qualifiers::NONE }));
        };
        self.1 = others;
        Some((member, own))
    }
}

/// Tells at once that a member's name is new to its list.
pub(crate) struct Names {
    /// The number of the latest list that has the name.
    latest: ByName,
    lists: u32,
}

impl Names {
    pub(crate) fn new(symbols: usize) -> Self {
        Self {
            latest: ByName::new(symbols),
            lists: 0,
        }
    }
}

impl<'a> Checker<'a> {
    pub(crate) fn structure(&mut self, definition: glsl::Struct, span: Span) -> Type {
        let Name {
            symbol,
            span: name_span,
        } = definition.name;
        let id = self.cx.module.types.declare_struct(
            symbol,
            false,
            if symbol == Symbol::EMPTY {
                span
            } else {
                name_span
            },
        );
        let members = self.members(definition.members, Site::StructMember).list;
        let mut rest = members.as_slice();
        while let [member, others @ ..] = rest {
            // As in glslang, `gl_Position` may name a member of a plain struct.
            if !self.is_reserved(member.name) {
                self.require_unreserved_member(member);
            }
            if self.is_unsized(member.ty) {
                self.cx.report(messages::size_needed(member.span));
            }
            rest = others;
        }
        let ty = self.cx.define_struct(id, members);
        self.declare(definition.name, Meaning::Type(ty, name_span));
        self.record_members(id, span);
        ty
    }

    pub(crate) fn members(&mut self, written: List<glsl::Variables>, site: Site) -> Members<'a> {
        let syntax = self.cx.syntax;
        let mut members = Members {
            list: Vec::with_capacity(written.len()),
            qualifiers: Vec::new(),
        };
        self.member_names.lists += 1;
        let (number, mut rest) = (self.member_names.lists, &syntax[written]);
        while let [line, others @ ..] = rest {
            let list = syntax[line.ty].qualifiers;
            if list.is_empty() {
                self.member_line(
                    line,
                    site,
                    const { &Qualifiers::NONE },
                    number,
                    &mut members.list,
                );
            } else {
                let mut qualifiers = self.qualifiers(list);
                self.restrict_to(&mut qualifiers, site);
                members
                    .qualifiers
                    .resize(members.list.len(), Qualifiers::NONE);
                self.member_line(line, site, &qualifiers, number, &mut members.list);
                members.qualifiers.resize(members.list.len(), qualifiers);
            }
            rest = others;
        }
        members
    }

    /// `number` is that of the list, as in [`Names`].
    fn member_line(
        &mut self,
        line: &glsl::Variables,
        site: Site,
        qualifiers: &Qualifiers,
        number: u32,
        members: &mut Vec<Member>,
    ) {
        let syntax = self.cx.syntax;
        let written = &syntax[line.ty];
        let mut base = match (site, written.kind) {
            (Site::HeapMember, _) => self.heap_member_type(line.ty, qualifiers),
            (_, TypeKind::Definition(_)) => {
                self.cx.report(messages::nested_struct(written.span));
                self.specifier(line.ty)
            }
            _ => self.specifier(line.ty),
        };
        let types = &self.cx.module.types;
        if !matches!(base, Type::Numeric(..)) && is_counter(types, types.innermost(base)) {
            self.cx.report(messages::type_at_site(
                "atomic_uint",
                site.prose(),
                written.span,
            ));
            base = Type::Error;
        }
        if matches!(site, Site::StructMember) && !qualifiers.words.is_empty() {
            self.check_memory_qualifiers(qualifiers, base);
        }
        for declarator in line.declarators {
            let glsl::Declarator {
                name: Name { symbol: name, span },
                sizes,
                ..
            } = syntax[declarator];
            let ty = self.with_sizes(base, sizes);
            let ty = self.data_type(ty, span);
            if self.member_names.latest.get(name) >= number
                && let Some(first) = members.iter().find(|member| member.name == name)
            {
                self.cx
                    .report(shared::redefined(self.cx.text(name), span, first.span));
                continue;
            }
            self.member_names.latest.set(name, self.member_names.lists);
            let decorations = self.decorations(qualifiers, ty, span);
            members.push(Member {
                name,
                ty,
                decorations,
                span,
            });
        }
    }

    #[inline(always)]
    pub(crate) fn require_unreserved_member(&mut self, &Member { name, span, .. }: &Member) {
        self.require_unreserved(Name { symbol: name, span });
    }
}
