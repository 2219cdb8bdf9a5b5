//! What HLSL does to a place before it is written, or its members are picked.

use crate::tree::{BufferKind, Direction, ExprId, ExprKind, Module, Storage, Type};

/// What a `ConstantBuffer` holds. Anything else stays as it is.
#[inline(always)]
pub(super) fn opened(module: &mut Module, value: ExprId) -> ExprId {
    match module.ty(value) {
        Type::Buffer(id) if module.types.buffers[id].kind == BufferKind::Block => {
            module.contents(value, module.span(value))
        }
        _ => value,
    }
}

/// A texel is converted from its image's scalar when it is read, but not to be written.
pub(super) fn stored_form(module: &mut Module, place: ExprId) -> ExprId {
    let root = module.root(place);
    let ExprKind::Convert(texel) = module.exprs[root].kind else {
        return place;
    };
    let (ExprKind::Texel { .. }, Type::Numeric(scalar, _)) =
        (module.exprs[texel].kind, module.ty(texel))
    else {
        return place;
    };
    let mut found = module.exprs[place];
    match &mut found.kind {
        ExprKind::Swizzle { base, .. } | ExprKind::Index { base, .. } => {
            *base = stored_form(module, *base)
        }
        _ => return texel,
    }
    module.add(found.kind, found.ty.with_component(scalar), found.span)
}

/// Lets the `inout` parameter that `place` is part of be its argument itself, since an atomic
/// operation on a copy would do nothing.
pub(super) fn share_parameter(module: &mut Module, place: ExprId) {
    if let ExprKind::Variable(id) = module.exprs[module.root(place)].kind
        && module.variables[id].storage == Storage::Parameter(Direction::InOut)
        && module.types.summary(module.variables[id].ty).is_plain()
    {
        module.variables[id].storage = Storage::Parameter(Direction::Reference);
    }
}
