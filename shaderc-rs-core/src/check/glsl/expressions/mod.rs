//! Expressions, by their kind (GLSL 4.60, chapter 5).

mod access;
mod calls;
mod constructors;
mod convert;
mod names;
mod operators;
pub(super) mod permissions;

use crate::check::expression::{expressions, operator_chain};
use crate::check::glsl::dialect::gate::{DOUBLES, INT64};
use crate::check::glsl::types::kinds::is_counter;
use crate::check::glsl::types::names::scalar_gate;
use crate::check::glsl::types::tensor_resources::is_tensor;
use crate::check::glsl::{Checker, messages};
use crate::source::Span;
use crate::syntax::{self, ExprKind as Syntax, FloatSuffix, IntSuffix};
use crate::tree::{Constness, ExprId, Number, Scalar, Type};

impl Checker<'_> {
    /// An expression that is read.
    #[inline(always)]
    pub(crate) fn value(&mut self, id: syntax::ExprId) -> ExprId {
        let value = self.operand(id);
        if self.permissions.are_limited {
            self.require_readable(value);
        }
        value
    }

    /// An expression that may be read, written or neither.
    pub(crate) fn operand(&mut self, id: syntax::ExprId) -> ExprId {
        let written = &self.cx.syntax[id];
        let span = written.span;
        let value = match written.kind {
            Syntax::Name(symbol) => self.name(symbol, span),
            Syntax::Int { value, suffix, .. } => self.integer(value, suffix, span),
            Syntax::Binary(..) => operator_chain(self, id),
            _ => self.other_operand(written),
        };
        self.cx.checked(id, value)
    }

    /// Apart, so that the commonest kinds do not pay for its frame.
    #[inline(never)]
    fn other_operand(&mut self, written: &syntax::Expr) -> ExprId {
        let span = written.span;
        match written.kind {
            Syntax::Bool(value) => {
                self.cx
                    .module
                    .scalar(Number::from_bool(value), Scalar::Bool, span)
            }
            Syntax::Float { value, suffix } => self.float(value, suffix, span),
            Syntax::Unary(op, operand) => self.unary(op, operand, span),
            Syntax::Assign { op, target, value } => self.assignment(op, target, value, span),
            Syntax::Conditional {
                condition,
                then,
                otherwise,
            } => self.conditional([condition, then, otherwise], span),
            Syntax::Sequence(list) => {
                let values = expressions(self, list);
                self.cx.module.sequence(&values, span)
            }
            Syntax::Index { base, index } => self.index(base, index, span),
            Syntax::Member { base, name } => self.member(base, name, span),
            Syntax::MethodCall {
                object,
                method,
                arguments,
            } => self.method(
                object,
                self.cx.syntax[method][0].name,
                arguments.len(),
                span,
            ),
            Syntax::Call { callee, arguments } => self.call(callee, arguments, span),
            Syntax::Construct { ty, arguments } => {
                let ty = self.specifier(ty);
                let arguments = expressions(self, arguments);
                self.construct(ty, &arguments, span)
            }
            Syntax::String(_) => self.cx.fail(messages::misplaced_string(span)),
            Syntax::List(_) => self.cx.fail(messages::misplaced_list(span)),
            // The rest are mistakes that have been reported, or HLSL's.
            _ => self.cx.module.error(span),
        }
    }

    /// A literal gives its bits, so `0xffffffff` is the `int` -1.
    fn integer(&mut self, value: u64, suffix: IntSuffix, span: Span) -> ExprId {
        let scalar = match suffix {
            IntSuffix::None => Scalar::I32,
            IntSuffix::Unsigned => Scalar::U32,
            IntSuffix::Short => Scalar::I16,
            IntSuffix::UnsignedShort => Scalar::U16,
            IntSuffix::Long | IntSuffix::LongLong => Scalar::I64,
            IntSuffix::UnsignedLong | IntSuffix::UnsignedLongLong => Scalar::U64,
        };
        self.require_arithmetic(scalar, span);
        match scalar.bits() {
            64 => _ = self.require(INT64, "a 64-bit literal", span),
            bits if value >> bits != 0 => {
                return self.cx.fail(messages::literal_too_large(bits, span));
            }
            _ => {}
        }
        self.cx
            .module
            .scalar(Number::from_int(scalar, value as i64), scalar, span)
    }

    fn float(&mut self, value: f64, suffix: FloatSuffix, span: Span) -> ExprId {
        let scalar = match suffix {
            FloatSuffix::None | FloatSuffix::Float => Scalar::F32,
            FloatSuffix::Half => Scalar::F16,
            FloatSuffix::Small(scalar) => {
                self.require(scalar_gate(scalar), "this literal", span);
                scalar
            }
            FloatSuffix::Double => {
                self.require(DOUBLES, "a `double` literal", span);
                Scalar::F64
            }
        };
        self.require_arithmetic(scalar, span);
        let literal = self
            .cx
            .module
            .scalar(Number::from_float(scalar, value), scalar, span);
        if matches!(suffix, FloatSuffix::None) && value as f32 as f64 != value {
            self.literals.push((literal, value));
        }
        literal
    }

    fn conditional(&mut self, operands: [syntax::ExprId; 3], span: Span) -> ExprId {
        let condition = self.value(operands[0]);
        self.cx.body.nesting += 1;
        let (accept, reject) = (self.value(operands[1]), self.value(operands[2]));
        self.cx.body.nesting -= 1;
        let condition = self.convert(condition, Type::BOOL);
        if self.cx.module.any_error(&[condition, accept, reject]) {
            return self.cx.module.error(span);
        }
        let (accept, reject) = self.balance(accept, reject);
        let ty = self.cx.ty(accept);
        if ty != self.cx.ty(reject) || ty != Type::Void && !self.is_whole_value(ty) {
            return self.bad_operands("?:", span, &[accept, reject]);
        }
        self.require_arithmetic_in(ty, span);
        let module = &mut self.cx.module;
        let is_known = |value: ExprId| module.exprs[value].constness != Constness::Runtime;
        match module.constant_value(condition) {
            Some(&[holds]) if is_known(accept) && is_known(reject) => {
                module.respan(if holds.as_bool() { accept } else { reject }, span)
            }
            _ => module.conditional([condition, accept, reject], span),
        }
    }

    /// Whether values of the type can be copied and compared.
    pub(crate) fn is_whole_value(&self, ty: Type) -> bool {
        match ty {
            Type::Numeric(..) => true,
            Type::Void => false,
            Type::Opaque(_) => !self.is_pinned(ty) && !is_tensor(&self.cx.module.types, ty),
            _ => !self.cx.module.types.summary(ty).has_opaque && !self.is_unsized(ty),
        }
    }

    /// Whether a variable of the type is state that cannot leave it: a ray query, a hit object or
    /// an atomic counter.
    pub(crate) fn is_pinned(&self, ty: Type) -> bool {
        use ::spirv::Op::{TypeHitObjectEXT, TypeHitObjectNV};
        let types = &self.cx.module.types;
        match types.innermost(ty) {
            Type::RayQuery(_) => true,
            element @ Type::Opaque(id) => {
                matches!(types.opaques[id].op, TypeHitObjectEXT | TypeHitObjectNV)
                    || is_counter(types, element)
            }
            _ => false,
        }
    }
}
