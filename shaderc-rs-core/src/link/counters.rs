//! Declares a counter for each of HLSL's structured buffers that may need one. Those that turn out
//! not to are dropped when bindings are given.

use ::spirv::StorageClass;

use super::{Linker, is_declaration};
use crate::source::Span;
use crate::tree::{
    Buffer, BufferKind, Decorations, ExprKind, LayoutRule, Member, Module, Storage, StructId, Type,
    Variable, VariableId,
};

/// First those of append and consume buffers, then those that are counted on by name, and then
/// those that are passed around. That is the order of their automatic bindings.
pub(super) fn add(linker: &mut Linker) {
    let module = &*linker.module;
    let mut buffers = Vec::new();
    for id in module.variables.ids() {
        if matches!(module.variables[id].storage, Storage::Resource) && can_count(module, id) {
            buffers.push(id);
        }
    }
    if buffers.is_empty() {
        return;
    }
    let mut owners = buffers.clone();
    owners.retain(|&id| module.types.has_own_counter(module.variables[id].ty));
    let (mut may_count_any, mut rest) = (false, module.exprs.as_slice());
    while let [expr, others @ ..] = rest {
        rest = others;
        if let ExprKind::Counter(handle) = expr.kind {
            match module.exprs[module.root(handle)].kind {
                ExprKind::Variable(id) if can_count(module, id) => owners.push(id),
                _ => may_count_any = true,
            }
        }
    }
    if may_count_any {
        owners.extend(passed_around(module));
        owners.extend(buffers);
    }
    let mut block = None;
    for id in owners {
        if linker.module.variables[id].counter.is_none() {
            let block = *block.get_or_insert_with(|| counter_block(linker));
            add_counter(linker, id, block);
        }
    }
}

/// The buffers that are mentioned other than to get at their contents, in order.
fn passed_around(module: &Module) -> Vec<VariableId> {
    let mut is_in_place = vec![false; module.exprs.len()];
    for expr in module.exprs.as_slice() {
        if let ExprKind::Contents(handle) = expr.kind {
            is_in_place[module.root(handle).index()] = true;
        }
    }
    let exprs = module.exprs.as_slice().iter().zip(is_in_place);
    let passed = exprs.filter_map(|(expr, is_in_place)| match expr.kind {
        ExprKind::Variable(id) if !is_in_place && !is_declaration(module, expr) => Some(id),
        _ => None,
    });
    passed.filter(|&id| can_count(module, id)).collect()
}

pub(crate) fn can_count(module: &Module, id: VariableId) -> bool {
    let (variable, types) = (&module.variables[id], &module.types);
    variable.storage == Storage::Resource
        && matches!(types.innermost(variable.ty), Type::Buffer(buffer)
            if types.buffers[buffer].is_writable
                && !matches!(types.buffers[buffer].kind, BufferKind::Block | BufferKind::ByteAddress))
}

/// One type serves all counters, so that a buffer's counter can be reached without knowing which
/// buffer it is.
fn counter_block(linker: &mut Linker) -> StructId {
    let name = linker.names.intern("@count");
    let count = Member {
        name,
        ty: Type::INT,
        decorations: Decorations::default(),
        span: Span::NONE,
    };
    let types = &mut linker.module.types;
    let block = types.declare_struct(name, true, Span::NONE);
    types.define_struct(block, vec![count]);
    block
}

fn add_counter(linker: &mut Linker, owner: VariableId, block: StructId) {
    let Variable { name, ty, span, .. } = linker.module.variables[owner];
    let name = linker.join("", name, "@count");
    let types = &mut linker.module.types;
    let buffer = types.buffers.intern(Buffer {
        block,
        class: StorageClass::StorageBuffer,
        rule: LayoutRule::Std430,
        kind: BufferKind::Block,
        is_writable: true,
    });
    let ty = types.with_innermost(ty, Type::Buffer(buffer));
    let counter = linker
        .module
        .variables
        .push(Variable::new(name, ty, Storage::Resource, span));
    linker.module.variables[owner].counter = Some(counter);
}
