//! Spreads `NonUniform` from an index to the resources that it picks. Vulkan wants it on the very
//! pointer or image that an access takes.
//!
//! Needs: a legal module.
//! Leaves: the flag on every step from an array of resources to such an access.

use ::spirv::{Op as Spv, StorageClass};

use super::flow::{Direction, Flow, Rule};
use crate::ir::{Flags, Function, FunctionId, InstId, Module, Op, Operand, Type, Value};
use crate::opcode::{Effect, Family};
use crate::passes::support::{Resources, pointee};

const RULE: Rule = Rule {
    direction: Direction::Forward,
    carries: |_, _| true,
    passes: |_, _, inst| match inst.op {
        Op::Call(_) | Op::Core(Spv::Load) => true,
        // A texel or what a subgroup shares is a new value, which the source may mark anew.
        op => op.row().family == Family::Other && op.row().effect <= Effect::Pure,
    },
    stays_in: |class| matches!(class, StorageClass::Function | StorageClass::Private),
};

pub(in crate::passes) fn run(module: &mut Module) {
    if !module.marks.has(Flags::NON_UNIFORM) {
        return;
    }
    let mut flow = Flow::new(module, &RULE);
    flow.follow_marked(module, Flags::NON_UNIFORM, |_, _, _| true);
    for &owner in &flow.functions {
        for id in module.functions[owner].body.ids() {
            if !flow.has_reached(owner, Value::Local(id)) {
                continue;
            }
            let index = picking_index(module, owner, id, &flow);
            if index.is_some() || passes_resource_on(module, &module.functions[owner], id) {
                let body = &mut module.functions[owner].body;
                for id in index.into_iter().chain([id]) {
                    body[id].flags = body[id].flags.with(Flags::NON_UNIFORM);
                }
            }
        }
    }
}

/// The index by which an instruction picks from an array of resources, if that is not uniform.
fn picking_index(module: &Module, owner: FunctionId, id: InstId, flow: &Flow) -> Option<InstId> {
    let function = &module.functions[owner];
    let (
        Op::Core(Spv::AccessChain),
        &[
            Operand::Value(base),
            Operand::Value(Value::Local(index)),
            ..,
        ],
    ) = (function.body[id].op, function.operands_of(id))
    else {
        return None;
    };
    let ty = module.type_of(function, base);
    let is_whole =
        !matches!(base, Value::Local(id) if !matches!(function.body[id].op, Op::Param(_)));
    (is_whole
        && is_descriptor(module.types.class(ty)?)
        && matches!(module.types[pointee(module, ty)], Type::Array { .. })
        && flow.has_reached(owner, Value::Local(index)))
    .then_some(index)
}

/// Whether an instruction that the mark has reached names a resource, or reads one's memory.
fn passes_resource_on(module: &Module, function: &Function, id: InstId) -> bool {
    let inst = function.body[id];
    let class_of = |value| module.types.class(module.type_of(function, value));
    match (inst.op, function.operands_of(id)) {
        (Op::Core(Spv::AccessChain | Spv::Load), &[Operand::Value(base), ..]) => {
            matches!(base, Value::Local(base) if function.body[base].flags.has(Flags::NON_UNIFORM))
                && class_of(base).is_some_and(is_descriptor)
        }
        _ => match module.types.class(inst.ty) {
            Some(class) => is_descriptor(class),
            None => Resources::is_resource(module, inst.ty),
        },
    }
}

fn is_descriptor(class: StorageClass) -> bool {
    use StorageClass::{Image, StorageBuffer, TileAttachmentQCOM, Uniform, UniformConstant};
    matches!(
        class,
        UniformConstant | Uniform | StorageBuffer | Image | TileAttachmentQCOM
    )
}
