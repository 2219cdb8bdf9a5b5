//! Ray queries, which SPIR-V can neither load nor store.
//!
//! Mostly a query is a variable that is passed by reference. Where a shader keeps one in a struct,
//! assigns one or returns one, each is instead a handle, as in Direct3D: a pointer to a query that
//! its variable is given at the start. Legalising then sees through the copies of the handles.

use ::spirv::{Op as Spv, StorageClass};

use super::Lowerer;
use super::places::Place;
use crate::ir::{Flags, Op, TypeId};
use crate::source::Symbol;
use crate::tree::{self, Constness, Direction, ExprKind, Storage, Type};

impl Lowerer<'_> {
    pub(super) fn has_query_handles(&self) -> bool {
        *self
            .has_query_handles
            .get_or_init(|| needs_handles(self.tree))
    }

    /// Whether it is or holds a query, and not a handle.
    #[inline(always)]
    pub(super) fn is_query_itself(&self, ty: Type) -> bool {
        !matches!(ty, Type::Numeric(..))
            && self.tree.types.summary(ty).has_ray_query
            && !self.has_query_handles()
    }

    pub(super) fn query_type(&mut self) -> TypeId {
        let query = self.ir.types.opaque(Spv::TypeRayQueryKHR as u16, &[]);
        match self.has_query_handles() {
            true => self.ir.types.pointer(StorageClass::Function, query),
            false => query,
        }
    }

    pub(super) fn give_queries_to_globals(&mut self) {
        for place in std::mem::take(&mut self.private_queries) {
            self.give_queries(&place);
        }
    }

    /// Gives each handle in a new variable a query of its own, at the top of the function.
    #[inline(always)]
    pub(super) fn give_queries(&mut self, variable: &Place) {
        if !matches!(variable.ty, Type::Numeric(..))
            && self.tree.types.summary(variable.ty).has_ray_query
            && self.has_query_handles()
        {
            self.body.in_prologue = true;
            self.store_queries(variable);
            self.body.in_prologue = false;
        }
    }

    fn store_queries(&mut self, place: &Place) {
        if let Type::RayQuery(_) = place.ty {
            let op = Op::Variable(Symbol::EMPTY);
            let query = self.at_top(op, place.stored, Flags::NONE);
            return self.store_place(place, query);
        }
        for index in 0..self.unrolled_count(place.ty).unwrap_or(0) {
            let part = self.part_type(place.ty, index);
            if self.tree.types.summary(part).has_ray_query {
                let part = self.part_place(place, index);
                self.store_queries(&part);
            }
        }
    }
}

fn needs_handles(module: &tree::Module) -> bool {
    let types = &module.types;
    let holds_query = |ty| types.summary(ty).has_ray_query;
    let (mut is_copied, mut is_indexed, mut is_in_struct) = (false, false, false);
    for variable in module.variables.as_slice() {
        if matches!(types.innermost(variable.ty), Type::Struct(_)) && holds_query(variable.ty) {
            is_in_struct = true;
            is_copied |= variable.storage == Storage::Parameter(Direction::In);
        }
    }
    for expr in module
        .exprs
        .as_slice()
        .iter()
        .filter(|expr| holds_query(expr.ty))
    {
        match expr.kind {
            ExprKind::Variable(_) | ExprKind::Member { .. } => {}
            ExprKind::Index { index, .. } => {
                is_indexed |= module.exprs[index].constness != Constness::Constant;
            }
            _ => is_copied = true,
        }
    }
    // Drivers take a query on its own best, but no handle can be chosen at run time.
    is_copied || is_in_struct && !is_indexed
}
