//! Elements, members, swizzles and `.length()`.

use ::spirv::{Capability, Op, StorageClass};

use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::gate::NEVER;
use crate::check::glsl::types::cooperative::is_old;
use crate::check::glsl::{Checker, Gate, messages};
use crate::check::messages as shared;
use crate::options::Stage;
use crate::source::{Span, Symbol};
use crate::syntax::{self, Name};
use crate::tree::{
    Constness, ExprId, ExprKind, Length, Opcode, Operand, Scalar, Shape, Storage, Type, Variable,
};

const ALPHABETS: [&str; 3] = ["xyzw", "rgba", "stpq"];
const SINCE_420: Gate = Gate::since(420, NEVER).or(&[ArbShadingLanguage420pack]);

impl Checker<'_> {
    pub(crate) fn index(
        &mut self,
        base: syntax::ExprId,
        index: syntax::ExprId,
        span: Span,
    ) -> ExprId {
        let (base, index) = (self.operand(base), self.value(index));
        let mut index = crate::check::Language::selector(self, index);
        if self.cx.ty(base).is_error() || self.cx.ty(index).is_error() {
            return self.cx.module.error(span);
        }
        match self.cx.ty(base) {
            Type::Array(_) => {
                self.note_index(base, index);
                self.check_variable_index(base, index);
                if self.promotes_indices
                    && self.cx.ty(index) == Type::UINT
                    && self.is_runtime_array(base)
                {
                    index = self.cx.module.convert(index, Scalar::U64);
                }
            }
            Type::Numeric(_, Shape::Vector(_) | Shape::Matrix(..) | Shape::Long { .. })
            | Type::Cooperative(_) => {}
            ty => {
                let moved = self.reference_arithmetic(syntax::BinaryOp::Add, base, index, span);
                return moved.unwrap_or_else(|| {
                    self.cx
                        .fail(messages::not_indexable(&self.type_name(ty), span))
                });
            }
        }
        self.cx.index(base, index, span)
    }

    /// Early versions pick resources and fragment outputs by constants only.
    fn check_variable_index(&mut self, array: ExprId, index: ExprId) {
        const DYNAMIC: Gate = Gate::since(400, 320).or(&[
            ArbGpuShader5,
            ExtGpuShader5,
            OesGpuShader5,
            ExtNonuniformQualifier,
        ]);
        let module = &self.cx.module;
        if module.version >= 400 || module.exprs[index].constness != Constness::Runtime {
            return;
        }
        let is_output = self.variable_in(array).is_some_and(|variable| {
            variable.storage == Storage::Global(StorageClass::Output)
                && variable.decorations.built_in().is_none()
        });
        let (gate, what) = match module.types.summary(module.ty(array)).has_opaque {
            true => (DYNAMIC, "a variable index into resources"),
            false if is_output && self.stage() == Stage::Fragment => {
                (Gate::since(0, NEVER), "a variable index into outputs")
            }
            false => return,
        };
        self.require(gate, what, module.span(index));
    }

    pub(crate) fn member(&mut self, base: syntax::ExprId, name: Name, span: Span) -> ExprId {
        let mut base = self.operand(base);
        if let Type::Buffer(_) = self.cx.ty(base) {
            base = self.cx.module.contents(base, span);
        }
        let ty = self.cx.ty(base);
        let members = match ty {
            // The parser has reported a name that is missing.
            _ if ty.is_error() || matches!(name.symbol, Symbol::EMPTY) => {
                return self.cx.module.error(span);
            }
            Type::Numeric(scalar, shape @ (Shape::Scalar | Shape::Vector(_))) => {
                if let Shape::Scalar = shape {
                    self.require(SINCE_420, "a swizzle of a scalar", span);
                }
                let picked = self.cx.swizzle(base, name, &ALPHABETS, span);
                if let Type::Numeric(_, Shape::Vector(_)) = self.cx.ty(picked) {
                    self.require_arithmetic(scalar, span);
                }
                return picked;
            }
            Type::Struct(id) => self.cx.module.types.structs[id].members.as_slice(),
            _ => &[],
        };
        let mut index = 0;
        while index < members.len() {
            let member = &members[index];
            if member.name.index() == name.symbol.index() {
                self.cx.refer(name.span, member.span);
                if self.is_reserved(name.symbol) {
                    self.require_built_in_member(name);
                }
                return self.cx.module.member(base, index, span);
            }
            index += 1;
        }
        let known = members.iter().map(|member| self.cx.text(member.name));
        self.cx.fail(shared::no_member(
            &self.type_name(ty),
            self.cx.text(name.symbol),
            known,
            name.span,
        ))
    }

    /// The only methods are `length` and `length64`.
    pub(crate) fn method(
        &mut self,
        object: syntax::ExprId,
        name: Name,
        arguments: usize,
        span: Span,
    ) -> ExprId {
        let object = self.operand(object);
        let ty = self.cx.ty(object);
        if ty.is_error() {
            return object;
        }
        let is_wide = self.cx.text(name.symbol) == "length64";
        if !is_wide && self.cx.text(name.symbol) != "length"
            || self.cx.module.types.element(ty).is_none()
        {
            return self.cx.fail(messages::no_method(
                &self.type_name(ty),
                self.cx.text(name.symbol),
                name.span,
            ));
        }
        if arguments > 0 {
            return self.cx.fail(messages::length_with_arguments(span));
        }
        if is_wide {
            self.require(Gate::with(&[ExtShader64bitIndexing]), "length64", name.span);
        }
        let is_runtime_array = self.is_runtime_array(object);
        let module = &mut self.cx.module;
        let length = match module.types.length(ty) {
            Some(Length::Fixed(length)) => module.uint(length, span),
            Some(Length::Specialized { constant, .. }) => module.variable(constant, span),
            Some(Length::Unsized) if is_runtime_array && is_wide => {
                module.need_capability(
                    self.cx.body.function,
                    Capability::Shader64BitIndexingEXT as u32,
                );
                module.add(ExprKind::Length(object), Type::scalar(Scalar::U64), span)
            }
            Some(Length::Unsized) if is_runtime_array => {
                module.add(ExprKind::Length(object), Type::UINT, span)
            }
            Some(Length::Unsized) => return self.cx.fail(messages::length_unknown(span)),
            None => {
                let op = match is_old(&module.types, ty) {
                    true => Op::CooperativeMatrixLengthNV,
                    false => Op::CooperativeMatrixLengthKHR,
                };
                module.instruction(Opcode::Core(op), &[Operand::Type(ty)], Type::UINT, span)
            }
        };
        module.convert(length, if is_wide { Scalar::I64 } else { Scalar::I32 })
    }

    /// The variable, if the expression is just its name.
    pub(crate) fn variable_in(&self, expr: ExprId) -> Option<&Variable> {
        match self.cx.module.exprs[expr].kind {
            ExprKind::Variable(id) => Some(&self.cx.module.variables[id]),
            _ => None,
        }
    }
}
