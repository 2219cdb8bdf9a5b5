//! Structs and classes: fields, bases and the order in which methods are checked.

mod bit_fields;

use ::spirv::Decoration as Kind;

use crate::arena::List;
use crate::check::hlsl::attributes::Site;
use crate::check::hlsl::names::{Binding, Meaning, SpaceId};
use crate::check::hlsl::templates::Instance;
use crate::check::hlsl::types::Declared;
use crate::check::hlsl::{Checker, messages};
use crate::options::Matrices;
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::{DeclarationKind, Declarator, Struct};
use crate::syntax::{self, Name, Word};
use crate::tree::{Decorations, ExprId, Member, StructId, Type};

/// What HLSL knows of a struct beside its members.
pub(crate) struct Record {
    pub(crate) space: SpaceId,
    /// The base, if there is one, and then the struct's own.
    pub(crate) fields: Vec<Field>,
    /// Held as the first member, as DXC does.
    pub(crate) base: Option<StructId>,
    pub(crate) flat_len: usize,
    pub(crate) is_complete: bool,
    pub(crate) is_interface: bool,
    pub(crate) instance: Option<Instance>,
}

#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub(crate) ty: Type,
    /// Bit-fields share members.
    pub(crate) member: u32,
    /// A bit-field's offset and width.
    pub(crate) bits: Option<(u8, u8)>,
    pub(crate) brand: Option<SpaceId>,
}

/// The members of a struct that is being defined.
#[derive(Default)]
struct Members {
    members: Vec<Member>,
    fields: Vec<Field>,
    /// How many bits of the last member are taken, if it holds bit-fields.
    used_bits: Option<u8>,
}

impl Members {
    fn add(&mut self, mut member: Member, width: Option<u8>) -> Field {
        let ty = member.ty;
        if width.is_some() && ty == Type::BOOL {
            member.ty = Type::UINT;
        }
        let capacity = ty.component().map_or(0, |scalar| scalar.bits() as u8);
        let is_alike = self.members.last().is_some_and(|last| last.ty == member.ty);
        let offset = match (self.used_bits, width) {
            (Some(used), Some(width)) if is_alike && used + width <= capacity => used,
            _ => {
                self.members.push(member);
                0
            }
        };
        self.used_bits = width.map(|width| offset + width);
        Field {
            ty,
            member: self.members.len() as u32 - 1,
            bits: width.map(|width| (offset, width)),
            brand: None,
        }
    }
}

impl Checker<'_> {
    /// Declares a struct, and defines it unless it is only announced.
    pub(crate) fn structure(&mut self, definition: &Struct) -> Declared {
        let name = definition.name;
        let id = match self.declared_here(name.symbol).map(|found| found.meaning) {
            Some(Meaning::Type(Declared {
                ty: Type::Struct(id),
                ..
            })) if !self.records[&id].is_complete || definition.members.is_none() => id,
            _ => {
                let (parent, whole) = (
                    self.enclosing_space(),
                    self.qualified(self.space, name.symbol),
                );
                let id = self.add_record(whole, parent, name.span);
                self.declare(name, Meaning::Type(Declared::of(Type::Struct(id))));
                id
            }
        };
        Declared::of(self.define_record(id, definition))
    }

    pub(crate) fn add_record(&mut self, name: Symbol, parent: SpaceId, span: Span) -> StructId {
        let id = self.cx.module.types.declare_struct(name, false, span);
        let space = self.spaces.add(parent, name);
        self.spaces[space].record = Some(id);
        let record = Record {
            space,
            fields: Vec::new(),
            base: None,
            flat_len: 0,
            is_complete: false,
            is_interface: false,
            instance: None,
        };
        self.records.insert(id, record);
        id
    }

    pub(crate) fn record_mut(&mut self, id: StructId) -> &mut Record {
        self.records
            .get_mut(&id)
            .expect("every struct has a record")
    }

    /// Methods are checked last, since they see all members.
    pub(crate) fn define_record(&mut self, id: StructId, definition: &Struct) -> Type {
        let Some(declarations) = definition.members else {
            return Type::Struct(id);
        };
        let (syntax, space) = (self.cx.syntax, self.records[&id].space);
        self.record_mut(id).is_interface = definition.is_interface;
        let outer = self.enter(space);
        let mut members = Members::default();
        for &base in &syntax[definition.bases] {
            self.inherit(id, base, &mut members);
        }
        if definition.name.symbol != Symbol::EMPTY {
            let mut own_name = Binding::new(
                Meaning::Type(Declared::of(Type::Struct(id))),
                definition.name.span,
            );
            own_name.is_weak = true;
            self.spaces.declare(space, definition.name.symbol, own_name);
        }
        self.functions.open_records += 1;
        for &member in &syntax[declarations] {
            let declaration = syntax.hlsl(member);
            match declaration.kind {
                DeclarationKind::Variables { ty, declarators }
                    if !self.words(syntax[ty].qualifiers).has(Word::Static) =>
                {
                    self.fields(id, declaration.attributes, ty, declarators, &mut members);
                }
                _ => self.declaration(member),
            }
        }
        self.functions.open_records -= 1;
        self.leave(outer);
        let ty = self.complete(id, members);
        self.check_waiting_methods();
        ty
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
        let flat_len = fields.iter().fold(0usize, |sum, field| {
            sum.saturating_add(self.flat_len(field.ty))
        });
        let record = self.record_mut(id);
        (record.fields, record.flat_len) = (fields, flat_len);
        record.is_complete = true;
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
        for &(name, ty) in fields {
            let name = self.cx.names.intern(name);
            let field = members.add(plain_member(name, ty, Span::NONE), None);
            members.fields.push(field);
            let binding = Binding::new(Meaning::Field(id, field), Span::NONE);
            self.spaces.declare(self.records[&id].space, name, binding);
        }
        self.complete(id, members)
    }

    fn inherit(&mut self, id: StructId, written: syntax::TypeId, members: &mut Members) {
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
        if self.records[&base].is_interface {
            return;
        } else if self.record_mut(id).base.replace(base).is_some() {
            self.cx.report(messages::second_base(span));
        }
        self.spaces[self.space]
            .usings
            .push(self.records[&base].space);
        let name = self.cx.module.types.structs[base].name;
        let field = members.add(plain_member(name, ty, span), None);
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
        let base = self.resolve(ty);
        let shared = self.qualified_attributes(attributes, ty, Site::Field);
        self.add_needs(&shared.needs);
        for declarator in &self.cx.syntax[declarators] {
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
                self.cx.report(messages::ignored_initializer(
                    "a field",
                    self.cx.syntax[value].span,
                ));
            }
            let mut own = shared.clone();
            self.annotate(declarator.annotations, Site::Field, &mut own);
            declared.ty = self.with_format(declared.ty, &own, span);
            let width = self.bit_width(declarator, declared.ty);
            if width == Some(0) {
                members.used_bits = None;
                continue;
            }
            let member = self.laid_out_member(declarator.name, declared, own.decorations);
            let field = Field {
                brand: declared.brand,
                ..members.add(member, width)
            };
            if symbol != Symbol::EMPTY {
                members.fields.push(field);
                self.declare(declarator.name, Meaning::Field(id, field));
            }
        }
    }

    /// A member that says how its matrices are stored.
    pub(crate) fn laid_out_member(
        &self,
        name: Name,
        declared: Declared,
        mut decorations: Decorations,
    ) -> Member {
        if self.is_matrices(declared.ty) {
            // HLSL's rows are SPIR-V's columns.
            decorations.set(
                match declared.matrices.unwrap_or(self.cx.options.matrices) {
                    Matrices::ColumnMajor => Kind::RowMajor,
                    Matrices::RowMajor => Kind::ColMajor,
                },
            );
        }
        Member {
            decorations,
            ..plain_member(name.symbol, declared.ty, name.span)
        }
    }

    /// How many steps of inheritance lead from `derived` to `base`.
    pub(crate) fn distance_to_base(&self, mut derived: StructId, base: StructId) -> Option<u32> {
        let mut distance = 0;
        while derived != base {
            derived = self.records[&derived].base?;
            distance += 1;
        }
        Some(distance)
    }

    /// The part of `object` that is a `base`.
    pub(crate) fn upcast(
        &mut self,
        mut object: ExprId,
        base: StructId,
        span: Span,
    ) -> Option<ExprId> {
        let Type::Struct(derived) = self.cx.ty(object) else {
            return None;
        };
        for _ in 0..self.distance_to_base(derived, base)? {
            object = self.part(object, 0, span);
        }
        Some(object)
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
