//! Checks the definition of a struct.

use super::State;
use crate::arena::List;
use crate::check::hlsl::attributes::Site;
use crate::check::hlsl::erasure;
use crate::check::hlsl::names::{Declared, Dependence, Field, Meaning, SpaceId, View};
use crate::check::hlsl::needs::add_needs;
use crate::check::hlsl::resources::laid_out_member;
use crate::check::hlsl::words::Words;
use crate::check::hlsl::{Checker, messages};
use crate::model::{self, Item};
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::{DeclarationKind, Declarator};
use crate::syntax::{self, DeclarationId, Name, Word};
use crate::tree::{Decorations, Member, StructId, Type};

/// The members of a struct that is being defined.
#[derive(Default)]
struct Members {
    members: Vec<Member>,
    fields: Vec<Field>,
    /// How many bits of the last member are taken, if it holds bit-fields.
    used_bits: Option<u8>,
}

impl Members {
    /// Not before the first field, since many structs of templates have none.
    #[inline(always)]
    fn reserve(&mut self, count: usize) {
        if self.members.capacity() == 0 {
            (self.members, self.fields) = (Vec::with_capacity(count), Vec::with_capacity(count));
        }
    }

    fn add(&mut self, member: Member) -> Field {
        let field = Field {
            ty: member.ty,
            member: self.members.len() as u32,
            bits: None,
            alias: None,
        };
        self.members.push(member);
        self.used_bits = None;
        field
    }

    fn add_bits(&mut self, mut member: Member, width: u8) -> Field {
        let ty = member.ty;
        if ty == Type::BOOL {
            member.ty = Type::UINT;
        }
        let capacity = ty.component().map_or(0, |scalar| scalar.bits() as u8);
        let is_alike = self.members.last().is_some_and(|last| last.ty == member.ty);
        let offset = match self.used_bits {
            Some(used) if is_alike && used + width <= capacity => used,
            _ => {
                self.members.push(member);
                0
            }
        };
        self.used_bits = Some(offset + width);
        Field {
            ty,
            member: self.members.len() as u32 - 1,
            bits: Some((offset, width)),
            alias: None,
        }
    }
}

impl Checker<'_> {
    /// Declares a struct, and defines it unless it is only announced.
    pub(crate) fn structure(&mut self, declaration: DeclarationId) -> Declared {
        let DeclarationKind::Struct(definition) = self.cx.syntax.hlsl(declaration).kind else {
            return Declared::ERROR;
        };
        let name = definition.name;
        if self.lookup.is_in_template() {
            self.lookup.add_dependence(Dependence::Type);
        }
        let home = match definition.owner.is_empty() {
            true => None,
            false => match self.find_space(definition.owner) {
                None => return Declared::ERROR,
                home => home,
            },
        };
        let earlier = match home {
            Some(home) => self.lookup.declared_in(home, name.symbol),
            None => self.lookup.declared_here(&self.cx, name.symbol),
        };
        let id = match (earlier.map(|found| (found.meaning, found.span)), home) {
            (
                Some((
                    Meaning::Type(Declared {
                        ty: Type::Struct(id),
                        ..
                    }),
                    first,
                )),
                _,
            ) if matches!(self.records.get(id).state, State::Announced)
                || home.is_some() && !self.records.is_defined(id)
                || definition.members.is_none() =>
            {
                self.cx.redeclare(name.span, first);
                id
            }
            (_, Some(home)) => {
                self.report_no_member(home, name);
                return Declared::ERROR;
            }
            (_, None) => self.declare_record(name),
        };
        if definition.members.is_none() {
            return Declared::of(Type::Struct(id));
        }
        if let Some(home) = home {
            let outside = self.lookup.space_outside(home);
            self.lookup.set_parent(self.records.space(id), outside);
        }
        if self.lookup.is_in_template() && !self.is_in_function() {
            self.records.get_mut(id).state = State::Waiting(declaration, self.lookup.view());
            return Declared::of(Type::Struct(id));
        }
        let view = self.lookup.inside(self.records.space(id));
        Declared::of(self.define_record(id, declaration, view))
    }

    fn declare_record(&mut self, name: Name) -> StructId {
        let (parent, whole) = (
            self.lookup.enclosing_space(&self.cx),
            self.lookup.qualified_here(&mut self.cx, name.symbol),
        );
        let id = self.add_record(whole, parent, name.span);
        let ty = Type::Struct(id);
        self.cx
            .declare(name, model::Kind::Struct, Some(ty), Item::None);
        self.declare(name, Meaning::Type(Declared::of(ty)));
        id
    }

    /// Defines a struct that a template gives, for the use at `span`.
    pub(crate) fn define_late(
        &mut self,
        id: StructId,
        declaration: DeclarationId,
        view: View,
        span: Span,
    ) {
        let view = view.within(self.records.space(id));
        self.in_instance(self.cx.module.types.structs[id].name, span, |this| {
            this.define_record(id, declaration, view);
        });
    }

    fn define_record(&mut self, id: StructId, declaration: DeclarationId, view: View) -> Type {
        let (syntax, own) = (self.cx.syntax, Type::Struct(id));
        let declaration = syntax.hlsl(declaration);
        let DeclarationKind::Struct(ref definition) = declaration.kind else {
            return own;
        };
        let record = self.records.get_mut(id);
        (record.state, record.is_interface) = (State::Open, definition.is_interface);
        self.records.open += 1;
        let outer = self.enter(view);
        self.cx
            .begin_scope(declaration.span, Some(definition.name.span));
        let written = definition.members.unwrap_or(List::EMPTY);
        let mut members = Members::default();
        for base in definition.bases {
            self.inherit(id, syntax[base], &mut members);
        }
        if definition.name.symbol != Symbol::EMPTY {
            let meaning = Meaning::Type(Declared::of(own));
            self.lookup.insert_own_name(definition.name, meaning);
        }
        for member in written {
            let member = syntax[member];
            let declaration = syntax.hlsl(member);
            match declaration.kind {
                DeclarationKind::Variables { ty, declarators }
                    if !Words::written(self.cx.syntax, syntax[ty].qualifiers).has(Word::Static) =>
                {
                    members.reserve(written.len());
                    self.fields(id, declaration.attributes, ty, declarators, &mut members);
                }
                _ => self.declaration(member),
            }
        }
        self.cx.end_scope();
        self.leave(outer);
        self.records.open -= 1;
        self.complete(id, members)
    }

    fn complete(
        &mut self,
        id: StructId,
        Members {
            members, fields, ..
        }: Members,
    ) -> Type {
        let ty = self.cx.define_struct(id, members);
        let fields = if ty.is_error() { Vec::new() } else { fields };
        let (mut flat_len, mut has_bit_fields) = (0usize, false);
        for field in &fields {
            flat_len = flat_len.saturating_add(self.records.flat_len(&self.cx.module, field.ty));
            has_bit_fields |=
                field.bits.is_some() || self.records.has_bit_fields(&self.cx.module, field.ty);
        }
        let record = self.records.get_mut(id);
        record.has_bit_fields = has_bit_fields;
        (record.fields, record.flat_len) = (fields, flat_len);
        record.state = State::Complete;
        if ty.is_error() {
            record.base = None;
        }
        ty
    }

    /// A struct that every shader has.
    pub(crate) fn built_in_struct(&mut self, name: &str, fields: &[(&str, Type)]) -> Type {
        let name = self.cx.names.intern(name);
        let id = self.add_record(name, SpaceId::GLOBAL, Span::NONE);
        let mut members = Members::default();
        let outer = self.enter(self.lookup.inside(self.records.space(id)));
        for &(name, ty) in fields {
            let (symbol, span) = (self.cx.names.intern(name), Span::NONE);
            let field = members.add(plain_member(symbol, ty, span));
            members.fields.push(field);
            self.declare(Name { symbol, span }, Meaning::Field(id, field));
        }
        self.leave(outer);
        self.complete(id, members)
    }

    fn inherit(&mut self, id: StructId, written: syntax::TypeId, members: &mut Members) {
        self.lookup.take_dependence();
        let (ty, span) = (self.resolve(written).ty, self.cx.syntax[written].span);
        if !self.require_complete(ty, span) {
            return;
        }
        let Type::Struct(base) = ty else {
            return self.cx.report(messages::wrong_type(
                "a base",
                "a struct",
                &self.spell(ty),
                span,
            ));
        };
        if self.records.get(base).is_interface {
            return;
        } else if self.records.get_mut(id).base.replace(base).is_some() {
            self.cx.report(messages::second_base(span));
        }
        self.lookup.inherit(self.records.space(base));
        if let Some(model) = &mut self.cx.model {
            model.inherit(self.cx.module.types.structs[base].span);
        }
        let name = self.cx.module.types.structs[base].name;
        let field = members.add(plain_member(name, ty, span));
        members.fields.push(field);
    }

    fn fields(
        &mut self,
        id: StructId,
        attributes: List<syntax::Attribute>,
        ty: syntax::TypeId,
        declarators: List<Declarator>,
        members: &mut Members,
    ) {
        self.lookup.take_dependence();
        let base = self.resolve(ty);
        let mut shared = self.qualified_attributes(attributes, ty, Site::Field);
        add_needs(&mut self.cx.module, None, &shared.needs);
        let mut rest = &self.cx.syntax[declarators];
        while let [declarator, later @ ..] = rest {
            rest = later;
            let Name { symbol, span } = declarator.name;
            let mut declared = self.with_sizes(base, declarator.sizes);
            if self.is_unsized(declared.ty) {
                self.cx
                    .report(messages::size_missing(self.cx.text(symbol), span));
                declared = Declared::ERROR;
            } else if !self.require_complete(declared.ty, span) {
                declared = Declared::ERROR;
            }
            if let Some(value) = declarator.initializer {
                self.cx.report(messages::lost_initializer(
                    "a field",
                    self.cx.syntax[value].span,
                ));
            }
            let mut own = shared.hand_out(later.is_empty());
            self.annotate(declarator.annotations, Site::Field, &mut own);
            own.add_those_of(&base);
            declared.ty = self.with_format(declared.ty, &own, span);
            let stored = Declared {
                ty: erasure::erased_type(&mut self.cx.module.types, declared.ty),
                ..declared
            };
            let width = self.bit_width(declarator, stored.ty);
            if let Some(0) = width {
                members.used_bits = None;
                continue;
            }
            let member = laid_out_member(&self.cx, declarator.name, stored, own.decorations);
            let field = Field {
                ty: declared.ty,
                alias: declared.alias,
                ..match width {
                    None => members.add(member),
                    Some(width) => members.add_bits(member, width),
                }
            };
            if !matches!(symbol, Symbol::EMPTY) {
                members.fields.push(field);
                self.export_field(id, declarator.name, field);
                self.declare(declarator.name, Meaning::Field(id, field));
            }
        }
    }
}

fn plain_member(name: Symbol, ty: Type, span: Span) -> Member {
    Member {
        name,
        ty,
        decorations: Decorations::default(),
        span,
    }
}
