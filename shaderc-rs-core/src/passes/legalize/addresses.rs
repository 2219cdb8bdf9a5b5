//! Reaches resources by their addresses: an element is loaded from its array instead of extracted
//! from a copy, and a buffer's counter and an image's texel are found from their variables.
//!
//! Needs: resources are promoted.
//! Leaves: the loads of whole arrays, for `dead_code`.

use ::spirv::{Op as Spv, StorageClass};

use crate::ir::{Flags, Function, Inst, Op, Value};
use crate::passes::support::{
    Context, Rewriter, argument, indices_to, literal, made_by, pointee, rewrite_each, root,
};

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    rewrite_each(context.module, function, &mut |out, inst| match inst.op {
        Op::CounterOf => counter(out, inst),
        Op::Core(Spv::ImageTexelPointer) => texel(out, inst),
        Op::Core(Spv::CompositeExtract) => element(out, inst),
        _ => None,
    })
}

fn counter(out: &mut Rewriter, inst: Inst) -> Option<Value> {
    let buffer = out.argument(inst, 0);
    let Value::Global(global) = root(&out.new, buffer) else {
        return None;
    };
    let counter = Value::Global(out.module.globals[global].counter?);
    let pointer = out.chain(
        counter,
        &indices_to(&out.new, buffer),
        pointee(out.module, inst.ty),
    );
    let is_non_uniform =
        matches!(buffer, Value::Local(id) if out.new.body[id].flags.has(Flags::NON_UNIFORM));
    Some(if is_non_uniform {
        out.flag(pointer, Flags::NON_UNIFORM)
    } else {
        pointer
    })
}

fn holds_handles(class: StorageClass) -> bool {
    matches!(
        class,
        StorageClass::UniformConstant | StorageClass::TileAttachmentQCOM
    )
}

fn texel(out: &mut Rewriter, inst: Inst) -> Option<Value> {
    let mut operands = out.arguments(inst);
    let load = made_by(&out.new, operands[0], Spv::Load)?;
    operands[0] = argument(&out.new, load, 0);
    let class = out.module.types.class(out.type_of(operands[0]))?;
    holds_handles(class).then(|| out.core(Spv::ImageTexelPointer, inst.ty, &operands))
}

fn element(out: &mut Rewriter, extract: Inst) -> Option<Value> {
    let load = made_by(&out.new, out.argument(extract, 0), Spv::Load)?;
    let array = argument(&out.new, load, 0);
    if !holds_handles(out.module.types.class(out.type_of(array))?) {
        return None;
    }
    let path = &out.old.function.operands[extract.operands][1..];
    let indices: Vec<_> = path.iter().map(|&index| out.uint(literal(index))).collect();
    let pointer = out.chain(array, &indices, extract.ty);
    Some(out.load(pointer))
}
