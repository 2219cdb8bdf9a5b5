//! What the application provides: the types of buffers, uniforms and their blocks, and the heaps.
//!
//! This part sees no names, templates or syntax. It is handed types and yields expressions.

mod buffers;
pub(super) mod formats;
pub(super) mod heaps;
mod offsets;
mod uniforms;

use ::spirv::Decoration as Kind;

use super::names::Declared;
use crate::check::Context;
use crate::hash::Map;
use crate::options::Matrices;
use crate::syntax::Name;
use crate::tree::{Decorations, Member, Shape, Type, VariableId};
use buffers::block_type;
pub(super) use buffers::structured_rule;

#[derive(Default)]
pub(super) struct Resources {
    buffers: buffers::Buffers,
    offsets: offsets::Offsets,
    uniforms: uniforms::Uniforms,
    /// A heap is seen as an array of each type that is taken from it.
    heap_views: Map<Type, VariableId>,
}

/// A member that says how its matrices are stored.
pub(super) fn laid_out_member(
    cx: &Context,
    name: Name,
    declared: Declared,
    mut decorations: Decorations,
) -> Member {
    if let Type::Numeric(_, Shape::Matrix(..)) = cx.module.types.innermost(declared.ty) {
        // HLSL's rows are SPIR-V's columns.
        decorations.set(match declared.matrices.unwrap_or(cx.options.matrices) {
            Matrices::ColumnMajor => Kind::RowMajor,
            Matrices::RowMajor => Kind::ColMajor,
        });
    }
    Member {
        name: name.symbol,
        ty: declared.ty,
        decorations,
        span: name.span,
    }
}
