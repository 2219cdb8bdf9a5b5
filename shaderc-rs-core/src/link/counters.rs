//! Gives a counter to each of HLSL's structured buffers that needs one.

use ::spirv::StorageClass;

use super::Linker;
use crate::hash::Set;
use crate::source::Span;
use crate::tree::{
    Buffer, BufferKind, Decoration, Decorations, ExprKind, LayoutRule, Member, Storage, StructId,
    Type, Variable, VariableId,
};

/// Append and consume buffers always have one, and others if they are counted on. As with DXC,
/// that is also the order of their automatic bindings.
pub(super) fn add(linker: &mut Linker) {
    let module = &*linker.module;
    let buffers = module.variables.ids().into_iter().filter_map(|id| {
        let variable = &module.variables[id];
        match module.types.innermost(variable.ty) {
            Type::Buffer(buffer) if variable.storage == Storage::Resource => {
                Some((id, module.types.buffers[buffer]))
            }
            _ => None,
        }
    });
    let writable: Vec<_> = buffers.filter(|(_, buffer)| buffer.is_writable).collect();
    if writable.is_empty() {
        return;
    }
    let counted = counted_buffers(linker, &writable);
    let always = writable
        .iter()
        .filter(|(_, buffer)| has_own_counter(buffer));
    let mut block = None;
    for id in always.map(|&(id, _)| id).chain(counted) {
        if linker.module.variables[id].counter.is_none() {
            let block = *block.get_or_insert_with(|| counter_block(linker));
            add_counter(linker, id, block);
        }
    }
}

pub(super) fn has_own_counter(buffer: &Buffer) -> bool {
    matches!(buffer.kind, BufferKind::Append | BufferKind::Consume)
}

/// Counting through a local or a parameter may mean any buffer of its type that is passed around.
fn counted_buffers(linker: &Linker, writable: &[(VariableId, Buffer)]) -> Vec<VariableId> {
    let module = &*linker.module;
    let mut counted = Vec::new();
    let mut aliased_types = Set::default();
    let mut used_in_place = Set::default();
    for expr in module.exprs.as_slice() {
        let (ExprKind::Counter(handle) | ExprKind::Contents(handle)) = expr.kind else {
            continue;
        };
        let root = module.root(handle);
        used_in_place.insert(root);
        match (expr.kind, module.exprs[root].kind) {
            (ExprKind::Contents(_), _) => {}
            (_, ExprKind::Variable(id)) if module.variables[id].storage == Storage::Resource => {
                counted.push(id);
            }
            _ => drop(aliased_types.insert(module.ty(handle))),
        }
    }
    if aliased_types.is_empty() {
        return counted;
    }
    // What a declaration made is no use of the buffer, unless it is a piece of a struct.
    let pieces: Set<_> = module.expr_lists.as_slice().iter().collect();
    for expr in module.exprs.ids() {
        if let ExprKind::Variable(id) = module.exprs[expr].kind
            && (!is_declaration(&module.variables[id], module.span(expr)) || pieces.contains(&expr))
            && aliased_types.contains(&module.types.innermost(module.ty(expr)))
            && !used_in_place.contains(&expr)
            && writable.iter().any(|&(buffer, _)| buffer == id)
        {
            counted.push(id);
        }
    }
    counted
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

/// A descriptor heap has no declaration, and goes by the span of its first use.
fn is_declaration(variable: &Variable, span: Span) -> bool {
    variable.span == span && !variable.decorations.as_slice().contains(&Decoration::Heap)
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
