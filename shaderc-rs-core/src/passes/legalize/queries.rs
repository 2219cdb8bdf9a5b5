//! Moves the variables of ray queries to the top of the function, so that a handle that comes out
//! of an inlined call names a variable that is still in scope.
//!
//! Needs: calls are inlined.
//! Leaves: choices among equal handles, for `fold`.

use ::spirv::Op as Spv;

use crate::ir::{Function, InstId, Module, Op, Type, TypeId};
use crate::passes::support::{Context, Rewriter};

/// Whether it is a pointer to a query.
pub(super) fn is_handle(module: &Module, ty: TypeId) -> bool {
    matches!(module.types[ty], Type::Pointer { pointee, .. }
        if matches!(module.types[pointee], Type::Opaque { opcode, .. }
            if opcode == Spv::TypeRayQueryKHR as u16))
}

pub(super) fn hoist(context: &mut Context, function: &mut Function) -> bool {
    let is_query = |id: &InstId| {
        let inst = function.body[*id];
        matches!(inst.op, Op::Variable(_)) && is_handle(context.module, inst.ty)
    };
    let queries: Vec<_> = function.body.ids().into_iter().filter(is_query).collect();
    if queries.is_empty() {
        return false;
    }
    let mut out = Rewriter::new(context.module, function);
    let start = out.copy_params();
    queries.iter().for_each(|&id| out.copy(id));
    for id in function.body.since(start) {
        if queries
            .binary_search_by_key(&id.index(), |query| query.index())
            .is_err()
        {
            out.copy(id);
        }
    }
    *function = out.new;
    true
}
