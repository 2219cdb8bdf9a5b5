//! Enums. Each is a type of its own while the shader is checked, and its integer afterwards.

use crate::check::hlsl::erasure;
use crate::check::hlsl::names::{Declared, Field, Meaning, SpaceId, SpaceKind};
use crate::check::hlsl::{Checker, messages};
use crate::check::messages as shared;
use crate::model::{Item, Kind};
use crate::source::{Span, Symbol};
use crate::syntax::Name;
use crate::syntax::hlsl::{self, Enumerator};
use crate::tree::exports::{self, EnumId};
use crate::tree::{ExprId, Member, Module, Number, Operand, Scalar, Shape, Type};

#[derive(Default)]
pub(crate) struct Enums {
    /// In step with those that the module exports.
    enums: Vec<Enum>,
}

struct Enum {
    /// Of its enumerators.
    space: SpaceId,
    /// Whether it needs a cast to be a number: an `enum class`, outside its own braces.
    is_strict: bool,
}

impl Enums {
    fn get(&self, id: EnumId) -> &Enum {
        &self.enums[id.index()]
    }

    pub(crate) fn space(&self, id: EnumId) -> SpaceId {
        self.get(id).space
    }

    /// The integer that `ty` converts to by itself, if it is such an enum; or else `ty`.
    pub(crate) fn decayed_type(&self, ty: Type) -> Type {
        match ty {
            Type::Enum(scalar, id) if !self.get(id).is_strict => Type::scalar(scalar),
            _ => ty,
        }
    }

    /// An enum as its integer, unless that takes a cast.
    #[inline]
    pub(crate) fn decayed(&self, module: &mut Module, value: ExprId) -> ExprId {
        match module.ty(value) {
            ty @ Type::Enum(..) => erasure::retyped(module, value, self.decayed_type(ty)),
            _ => value,
        }
    }

    #[inline(always)]
    pub(crate) fn decay_all(&self, module: &mut Module, values: &mut [ExprId]) {
        if !self.enums.is_empty() {
            values
                .iter_mut()
                .for_each(|value| *value = self.decayed(module, *value));
        }
    }
}

impl Checker<'_> {
    pub(crate) fn enumeration(&mut self, definition: &hlsl::Enum, span: Span) -> Declared {
        let name = definition.name;
        let (scalar, id) = match self
            .lookup
            .declared_here(&self.cx, name.symbol)
            .map(|found| found.meaning)
        {
            // After `enum class E;`.
            Some(Meaning::Type(Declared {
                ty: Type::Enum(scalar, id),
                ..
            })) if self.cx.module.exports.enums[id].enumerators.is_empty() => (scalar, id),
            _ => self.add_enum(definition),
        };
        let space = self.enums.space(id);
        self.cx.begin_scope(span, Some(name.span));
        self.enums.enums[id.index()].is_strict = false;
        let mut next = 0;
        for enumerator in &self.cx.syntax[definition.enumerators] {
            let outer = self.enter(self.lookup.inside(space));
            let meaning = self.enumerator(enumerator, scalar, id, &mut next);
            let dependence = self.lookup.dependence();
            self.leave(outer);
            self.lookup.add_dependence(dependence);
            if !definition.is_scoped {
                self.declare(enumerator.name, meaning);
            }
        }
        self.enums.enums[id.index()].is_strict = definition.is_scoped;
        self.cx.end_scope();
        Declared::of(Type::Enum(scalar, id))
    }

    fn add_enum(&mut self, definition: &hlsl::Enum) -> (Scalar, EnumId) {
        let (name, scalar) = (definition.name, self.underlying_scalar(definition));
        let (parent, whole) = (
            self.lookup.enclosing_space(&self.cx),
            self.lookup.qualified_here(&mut self.cx, name.symbol),
        );
        let id = self.cx.module.exports.enums.push(exports::Enum {
            name: if name.symbol == Symbol::EMPTY {
                name.symbol
            } else {
                whole
            },
            scalar,
            enumerators: Vec::new(),
            span: name.span,
        });
        self.enums.enums.push(Enum {
            space: self.lookup.add_space(SpaceKind::Other, parent, whole),
            is_strict: false,
        });
        let ty = Type::Enum(scalar, id);
        self.cx.declare(name, Kind::Enum, Some(ty), Item::None);
        self.declare(name, Meaning::Type(Declared::of(ty)));
        (scalar, id)
    }

    fn underlying_scalar(&mut self, definition: &hlsl::Enum) -> Scalar {
        let Some(written) = definition.underlying else {
            return Scalar::I32;
        };
        match self.resolve(written).ty {
            Type::Numeric(scalar, Shape::Scalar) if !scalar.is_float() => return scalar,
            Type::Error => {}
            other => {
                let span = self.cx.syntax[written].span;
                let problem =
                    messages::wrong_type("an enum", "an integer", &self.spell(other), span);
                self.cx.report(problem);
            }
        }
        Scalar::I32
    }

    fn enumerator(
        &mut self,
        Enumerator { name, value }: &Enumerator,
        scalar: Scalar,
        id: EnumId,
        next: &mut i64,
    ) -> Meaning {
        if let Some(value) = *value {
            let value = self.integer_constant(value);
            *next = self.known_integer(value, "an enumerator").unwrap_or(*next);
        }
        let spare = 64
            - if scalar == Scalar::Bool {
                1
            } else {
                scalar.bits()
            };
        // Either reading of the top bit will do.
        if *next << spare >> spare != *next && (*next as u64) << spare >> spare != *next as u64 {
            self.cx
                .report(shared::out_of_range("an enumerator", *next, name.span));
        }
        let (number, ty) = (Number::from_int(scalar, *next), Type::Enum(scalar, id));
        *next = next.wrapping_add(1);
        let enumerators = &mut self.cx.module.exports.enums[id].enumerators;
        enumerators.push((name.symbol, number, name.span));
        let value = self.cx.module.filled(number, ty, name.span);
        self.cx
            .declare(*name, Kind::Enumerator, Some(ty), Item::Value(value));
        self.declare(*name, Meaning::Value(value));
        Meaning::Value(value)
    }

    /// Leaves no enum in the tree.
    pub(crate) fn erase_enums(&mut self) {
        if self.enums.enums.is_empty() {
            return;
        }
        let Module { exprs, types, .. } = &mut self.cx.module;
        let all = exprs.ids();
        let mut rest = &mut exprs[all];
        while let [expr, others @ ..] = rest {
            expr.ty = erasure::erased_type(types, expr.ty);
            rest = others;
        }
        for id in self.cx.module.variables.ids() {
            self.cx.module.variables[id].ty =
                erasure::erased_type(&mut self.cx.module.types, self.cx.module.variables[id].ty);
        }
        for id in self.cx.module.functions.ids() {
            let result = erasure::erased_type(
                &mut self.cx.module.types,
                self.cx.module.functions[id].result,
            );
            self.cx.module.functions[id].result = result;
        }
        for id in self.cx.module.operands.ids() {
            if let Operand::Type(ty) = self.cx.module.operands[id] {
                self.cx.module.operands[id] =
                    Operand::Type(erasure::erased_type(&mut self.cx.module.types, ty));
            }
        }
        for id in self.cx.module.types.structs.ids() {
            for position in 0..self.cx.module.types.structs[id].members.len() {
                // A struct's own members are erased from the start, but not those of a buffer.
                let Member {
                    name: symbol,
                    ty,
                    span,
                    ..
                } = self.cx.module.types.structs[id].members[position];
                if !matches!(ty, Type::Enum(..) | Type::Array(_)) {
                    continue;
                }
                self.export_field(
                    id,
                    Name { symbol, span },
                    Field {
                        ty,
                        member: position as u32,
                        bits: None,
                        alias: None,
                    },
                );
                self.cx.module.types.structs[id].members[position].ty =
                    erasure::erased_type(&mut self.cx.module.types, ty);
            }
        }
    }
}
