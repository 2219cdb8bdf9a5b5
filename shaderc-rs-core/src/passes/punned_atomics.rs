//! Lets an atomic operation act on memory of another type, as HLSL's do on 64 bits of a
//! byte-address buffer and on the bits of a float.
//!
//! SPIR-V cannot cast a pointer into a buffer. So the buffer gets a second variable at its binding,
//! which is an array of the operation's type, and the pointer becomes an index into that.
//!
//! Needs: a legal module with its bindings.

use ::spirv::{Decoration as Kind, Op as Spv, StorageClass};

use super::legalize::messages;
use super::marks;
use super::support::{Rewriter, callees_first, indices_to, pointee, rewrite_each, root};
use crate::arena::List;
use crate::diagnostic::Diagnostics;
use crate::hash::Map;
use crate::ir::{
    Function, Global, GlobalId, Inst, Member, Module, Operand, Struct, StructKind, Type, TypeId,
    Value,
};
use crate::opcode::Family;
use crate::source::Symbol;

/// The second variable for a buffer and a type.
type Views = Map<(GlobalId, TypeId), GlobalId>;

pub(crate) fn run(module: &mut Module, diagnostics: &mut Diagnostics) {
    let mut views = Views::default();
    for id in callees_first(module) {
        let stand_in = Function::new(Symbol::EMPTY, TypeId::VOID, module.entry.span);
        let mut function = std::mem::replace(&mut module.functions[id], stand_in);
        rewrite_each(module, &mut function, &mut |out, inst| {
            let mut arguments = is_punned(out, inst).then(|| out.arguments(inst))?;
            match cast(out, &mut views, arguments[0], inst.ty) {
                Some(pointer) => arguments[0] = pointer,
                None => diagnostics.report(messages::punned_outside_buffer(inst.span)),
            }
            Some(out.emit(inst.op, inst.ty, &arguments))
        });
        module.functions[id] = function;
    }
    marks::non_uniform::run(module);
}

fn is_punned(out: &Rewriter, inst: Inst) -> bool {
    inst.op.row().family == Family::Atomic
        && inst.ty != TypeId::VOID
        && pointee(out.module, out.type_of(out.argument(inst, 0))) != inst.ty
}

/// A pointer to a `ty` at the same place, unless that is in no buffer.
fn cast(out: &mut Rewriter, views: &mut Views, pointer: Value, ty: TypeId) -> Option<Value> {
    let class = out.module.types.class(out.type_of(pointer))?;
    let buffer = match (class, root(&out.new, pointer)) {
        (StorageClass::PhysicalStorageBuffer, _) => {
            let ty = out.module.types.pointer(class, ty);
            return Some(out.cast(pointer, ty));
        }
        (StorageClass::StorageBuffer, Value::Global(buffer)) => buffer,
        _ => return None,
    };
    let indices = indices_to(&out.new, pointer);
    let whole = pointee(out.module, out.module.globals[buffer].ty);
    let block = out.module.types.innermost(whole);
    let (element, within) = indices.split_at(usize::from(block != whole));
    let offset = byte_offset(out, block, within)?;
    let index = out.binary_with(Spv::UDiv, offset, size(out.module, ty).into());
    let view = *views
        .entry((buffer, ty))
        .or_insert_with(|| add_view(out.module, buffer, ty));
    let path = [element, &[out.uint(0), index]].concat();
    Some(out.chain(Value::Global(view), &path, ty))
}

fn byte_offset(out: &mut Rewriter, mut ty: TypeId, indices: &[Value]) -> Option<Value> {
    let (mut offset, mut matrix) = (out.uint(0), None);
    for &index in indices {
        let scalar_size = size(out.module, out.module.types.scalar(ty));
        let (part, count, stride) = match out.module.types[ty] {
            Type::Struct(id) => {
                let position = out
                    .module
                    .constants
                    .bits(Operand::Value(index).as_constant()?)?;
                let member = out.module.types[id].members[position as usize];
                matrix = member.matrix;
                (member.ty, out.uint(1), member.offset?)
            }
            Type::Array {
                element, stride, ..
            } => (element, index, stride),
            Type::Matrix { column, .. } => {
                let by_columns = matrix.filter(|layout| !layout.row_major);
                (
                    column,
                    index,
                    by_columns.map_or(scalar_size, |layout| layout.stride),
                )
            }
            Type::Vector { component, .. } => {
                let by_rows = matrix.filter(|layout| layout.row_major);
                (
                    component,
                    index,
                    by_rows.map_or(scalar_size, |layout| layout.stride),
                )
            }
            _ => return None,
        };
        let count = out.convert_to_uint(count);
        let step = out.binary_with(Spv::IMul, count, stride.into());
        (ty, offset) = (part, out.binary(Spv::IAdd, offset, step));
    }
    Some(offset)
}

/// Of a scalar, in bytes.
fn size(module: &Module, ty: TypeId) -> u32 {
    match module.types[ty] {
        Type::Int { bits, .. } | Type::Float { bits, .. } => u32::from(bits) / 8,
        _ => 0,
    }
}

fn add_view(module: &mut Module, buffer: GlobalId, element: TypeId) -> GlobalId {
    let stride = size(module, element);
    let types = &mut module.types;
    let member = Member {
        name: Symbol::EMPTY,
        ty: types.intern(Type::Array {
            element,
            length: None,
            stride,
        }),
        offset: Some(0),
        matrix: None,
        decorations: List::EMPTY,
    };
    let mut ty = types.add_struct(Struct {
        name: Symbol::EMPTY,
        kind: StructKind::StorageBlock,
        members: vec![member],
        decorations: List::EMPTY,
    });
    let own = &mut module.globals[buffer];
    if let Some(Type::Array { length, .. }) = types.pointee(own.ty).map(|whole| types[whole]) {
        ty = types.intern(Type::Array {
            element: ty,
            length,
            stride: 0,
        });
    }
    own.decorations = module
        .decorations
        .with(own.decorations, Kind::Aliased as u32, &[]);
    let view = Global {
        ty: types.pointer(own.class, ty),
        counter: None,
        keep: false,
        ..*own
    };
    module.globals.push(view)
}
