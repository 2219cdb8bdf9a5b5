//! Values of enums as the integers that they are stored as, and back.

use crate::tree::{ExprId, Module, Scalar, Type, Types};

/// The type that is stored for `ty`: an enum's integer, or an array of those.
#[inline(always)]
pub(super) fn erased_type(types: &mut Types, ty: Type) -> Type {
    match ty {
        Type::Enum(scalar, _) => Type::scalar(scalar),
        Type::Array(_) if let Type::Enum(scalar, _) = types.innermost(ty) => {
            types.with_innermost(ty, Type::scalar(scalar))
        }
        _ => ty,
    }
}

/// The same value or place under a type that is stored alike.
#[inline]
pub(super) fn retyped(module: &mut Module, value: ExprId, ty: Type) -> ExprId {
    let found = module.exprs[value];
    match (found.ty, ty) {
        (Type::Error, _) => value,
        (Type::Enum(..) | Type::Array(_), _) | (_, Type::Enum(..)) if found.ty != ty => {
            module.add(found.kind, ty, found.span)
        }
        _ => value,
    }
}

/// Any enum as its integer.
pub(super) fn erased(module: &mut Module, value: ExprId) -> ExprId {
    let own = module.ty(value);
    let ty = erased_type(&mut module.types, own);
    retyped(module, value, ty)
}

pub(super) fn enum_selector(module: &mut Module, value: ExprId) -> ExprId {
    let Type::Enum(_, id) = module.ty(value) else {
        return value;
    };
    let value = erased(module, value);
    module.enum_selectors.insert(value, id);
    value
}

pub(super) fn as_integer(module: &mut Module, value: ExprId) -> ExprId {
    match module.ty(value) {
        Type::BOOL => module.convert(value, Scalar::I32),
        _ => erased(module, value),
    }
}
