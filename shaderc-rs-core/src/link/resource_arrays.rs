//! Gives every array of resources one dimension, since a Vulkan binding has only one.
//!
//! `maps[2][3]` becomes `maps[6]`, and `maps[i][j]` becomes `maps[i * 3 + j]`.

use super::{Linker, is_declaration, messages};
use crate::hash::{Map, Set};
use crate::source::Span;
use crate::tree::{
    BinaryOp, ExprId, ExprKind, Length, Module, Scalar, Steps, Storage, Type, Types, VariableId,
};

/// The most resources that a row may have when it is used as a whole.
const MOST_COPIED: u32 = 4096;

/// An array, or a row of it.
#[derive(Clone, Copy)]
struct Row {
    array: VariableId,
    /// The flat index of its first resource.
    start: ExprId,
}

pub(super) fn flatten(linker: &mut Linker) {
    let mut flattened = Set::default();
    for id in linker.module.variables.ids() {
        let Module {
            variables, types, ..
        } = &mut *linker.module;
        let variable = &mut variables[id];
        let Type::Array(outer) = variable.ty else {
            continue;
        };
        let outer = types.arrays[outer];
        if variable.storage != Storage::Resource || !matches!(outer.element, Type::Array(_)) {
            continue;
        }
        let length = match (count(types, variable.ty), count(types, outer.element)) {
            (Some(length), _) => Length::Fixed(length),
            (_, Some(_)) if outer.length == Length::Unsized => Length::Unsized,
            _ => {
                let problem = messages::resource_array_lengths(variable.span);
                return linker.diagnostics.report(problem);
            }
        };
        variable.ty = types.array(types.innermost(variable.ty), length);
        flattened.insert(id);
    }
    if !flattened.is_empty() {
        redirect(linker, &flattened);
    }
}

/// How many resources it is, if that is fixed.
fn count(types: &Types, ty: Type) -> Option<u32> {
    let Type::Array(id) = ty else { return Some(1) };
    match types.arrays[id].length {
        Length::Fixed(length) => length.checked_mul(count(types, types.arrays[id].element)?),
        _ => None,
    }
}

/// Operands come before their users, so one pass finds every row before it is indexed.
fn redirect(linker: &mut Linker, flattened: &Set<VariableId>) {
    let mut rows: Map<ExprId, Row> = Map::default();
    let mut indexed = Set::default();
    let exprs = linker.module.exprs.ids();
    for expr in exprs {
        let module = &mut *linker.module;
        let (ty, span) = (module.ty(expr), module.span(expr));
        let row = match module.exprs[expr].kind {
            ExprKind::Variable(array) if flattened.contains(&array) => {
                let start = module.uint(0, span);
                Row { array, start }
            }
            ExprKind::Index { base, index } if rows.contains_key(&base) => {
                indexed.insert(base);
                let stride = count(&module.types, ty).unwrap_or(1);
                advance(module, rows[&base], index, stride)
            }
            _ => continue,
        };
        if let Type::Array(_) = ty {
            rows.insert(expr, row);
        } else {
            let resource = copy(module, row, ty, span);
            linker.replace(expr, resource);
        }
    }
    for expr in exprs.into_iter().filter(|expr| !indexed.contains(expr)) {
        let Some(&row) = rows.get(&expr) else {
            continue;
        };
        let module = &mut *linker.module;
        if is_declaration(module, &module.exprs[expr]) {
            continue;
        }
        let (ty, span) = (module.ty(expr), module.span(expr));
        if count(&module.types, ty).is_none_or(|count| count > MOST_COPIED) {
            let problem = messages::resource_row(MOST_COPIED, span);
            linker.diagnostics.report(problem);
            continue;
        }
        let mut steps = Steps::default();
        let start = steps.bind(module, row.start);
        let whole = copy(module, Row { start, ..row }, ty, span);
        let whole = steps.finish(module, whole);
        linker.replace(expr, whole);
    }
}

fn advance(module: &mut Module, row: Row, index: ExprId, stride: u32) -> Row {
    let span = module.span(index);
    let (index, stride) = (
        module.convert(index, Scalar::U32),
        module.uint(stride, span),
    );
    let distance = module.binary(BinaryOp::Multiply, index, stride, span);
    let start = module.binary(BinaryOp::Add, row.start, distance, span);
    Row { start, ..row }
}

/// The resources from the start of `row` on, as a `ty`.
fn copy(module: &mut Module, row: Row, ty: Type, span: Span) -> ExprId {
    let Type::Array(id) = ty else {
        let array = module.variable(row.array, span);
        return module.index(array, row.start, span);
    };
    let array = module.types.arrays[id];
    let stride = count(&module.types, array.element).unwrap_or(1);
    let mut elements = Vec::new();
    for position in 0..array.length.default().unwrap_or(0) {
        let index = module.uint(position, span);
        let inner = advance(module, row, index, stride);
        elements.push(copy(module, inner, array.element, span));
    }
    module.construct(ty, &elements, span)
}
