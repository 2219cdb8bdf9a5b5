//! The types of literals, and of the values that are chosen among literals.
//!
//! Before HLSL 202x a literal without a suffix has no type of its own: it takes the one that is
//! wanted of it.

use crate::check::Context;
use crate::check::hlsl::numeric::common_scalar;
use crate::options::HlslVersion;
use crate::source::{Span, Symbol};
use crate::syntax::{FloatSuffix, IntSuffix};
use crate::tree::{Constness, ExprId, ExprKind, Length, Module, Number, Scalar, Type};

/// Before HLSL 202x, `long` has 32 bits, and is signed only when it is written in decimal.
fn integer_scalar(value: u64, suffix: IntSuffix, is_decimal: bool, is_as_in_c: bool) -> Scalar {
    use IntSuffix::*;
    let (fits_int, fits_uint) = (value <= i32::MAX as u64, value <= u32::MAX as u64);
    match suffix {
        None | Short if is_as_in_c && fits_int => Scalar::I32,
        None | Short if is_as_in_c && fits_uint && !is_decimal => Scalar::U32,
        Long if !is_as_in_c && is_decimal && fits_int => Scalar::I32,
        Long if !is_as_in_c && !is_decimal && fits_uint => Scalar::U32,
        UnsignedLong if !is_as_in_c && fits_uint => Scalar::U32,
        Unsigned | UnsignedShort if fits_uint => Scalar::U32,
        _ if value > i64::MAX as u64 => Scalar::U64,
        None | Short if !is_as_in_c => Scalar::LiteralInt,
        None | Short | Long | LongLong => Scalar::I64,
        _ => Scalar::U64,
    }
}

/// Gives the literals in `c ? 1 : 2` the scalar that is wanted of it, so that no bits are lost.
pub(super) fn settle(module: &mut Module, value: ExprId, scalar: Scalar) -> ExprId {
    let found = module.exprs[value];
    let Type::Numeric(Scalar::LiteralInt | Scalar::LiteralFloat, _) = found.ty else {
        return value;
    };
    let mut kind = found.kind;
    match &mut kind {
        ExprKind::Conditional { accept, reject, .. } | ExprKind::Select { accept, reject, .. } => {
            *accept = settle(module, *accept, scalar);
            *reject = settle(module, *reject, scalar);
            module.add(kind, found.ty.with_component(scalar), found.span)
        }
        _ => module.convert(value, scalar),
    }
}

/// Gives a literal the type that it has when nothing asks for another.
pub(super) fn concrete(module: &mut Module, value: ExprId) -> ExprId {
    match module.ty(value) {
        Type::Numeric(Scalar::LiteralInt | Scalar::LiteralFloat, _) => {
            settle(module, value, concrete_scalar(module, value))
        }
        _ => value,
    }
}

/// The first scalar that holds all the literals which a numeric value may be.
pub(super) fn concrete_scalar(module: &Module, value: ExprId) -> Scalar {
    let found = &module.exprs[value];
    match (found.ty.component().unwrap_or(Scalar::I32), found.kind) {
        (Scalar::LiteralFloat, _) => Scalar::F32,
        (
            Scalar::LiteralInt,
            ExprKind::Conditional { accept, reject, .. } | ExprKind::Select { accept, reject, .. },
        ) => common_scalar(
            concrete_scalar(module, accept),
            concrete_scalar(module, reject),
        ),
        (Scalar::LiteralInt, _) => match module.constant_int(value) {
            Some(0x8000_0000..=0xffff_ffff) => Scalar::U32,
            Some(number) if i32::try_from(number).is_err() => Scalar::I64,
            _ => Scalar::I32,
        },
        (scalar, _) => scalar,
    }
}

/// Whether the value is of a literal's type, but is known only when the shader runs.
pub(super) fn is_unfolded_literal(module: &Module, value: ExprId) -> bool {
    let found = &module.exprs[value];
    matches!(
        found.ty,
        Type::Numeric(Scalar::LiteralInt | Scalar::LiteralFloat, _)
    ) && !matches!(found.constness, Constness::Constant)
}

fn has_literals_of_c(cx: &Context) -> bool {
    matches!(cx.options.hlsl_version, HlslVersion::V202x)
}

pub(super) fn integer(
    cx: &mut Context,
    value: u64,
    suffix: IntSuffix,
    is_decimal: bool,
    span: Span,
) -> ExprId {
    let scalar = integer_scalar(value, suffix, is_decimal, has_literals_of_c(cx));
    let number = Number::from_int(scalar, value as i64);
    cx.module.scalar(number, scalar, span)
}

pub(super) fn float(cx: &mut Context, value: f64, suffix: FloatSuffix, span: Span) -> ExprId {
    let scalar = match suffix {
        FloatSuffix::None if !has_literals_of_c(cx) => Scalar::LiteralFloat,
        FloatSuffix::Half if cx.options.hlsl_16bit => Scalar::F16,
        FloatSuffix::Half if has_literals_of_c(cx) => Scalar::Half,
        FloatSuffix::Double => Scalar::F64,
        _ => Scalar::F32,
    };
    cx.module.literal(value, Type::scalar(scalar), span)
}

/// A string as an array, with its final zero. Vulkan has no `char`, so each byte is a `uint`.
pub(super) fn letters_type(cx: &mut Context, text: Symbol) -> Type {
    let length = Length::Fixed(cx.text(text).len() as u32 + 1);
    cx.module.types.array(Type::UINT, length)
}

pub(super) fn letters(cx: &mut Context, text: Symbol, span: Span) -> ExprId {
    let bytes = cx.text(text).bytes().chain([0]);
    let letters: Vec<_> = bytes
        .map(|byte| Number::from_int(Scalar::U32, byte.into()))
        .collect();
    let (letters, ty) = (cx.module.numbers.push_all(&letters), letters_type(cx, text));
    cx.module.constant(letters, ty, span)
}

/// Between numeric types whose shapes allow it.
pub(super) fn coerce(module: &mut Module, value: ExprId, ty: Type) -> ExprId {
    let value = match ty {
        Type::Numeric(scalar, _) => settle(module, value, scalar),
        _ => value,
    };
    module.coerce(value, ty)
}
