//! Loads an input vector whole, where the source reads single components of it.
//!
//! That needs no pointer type and no index constant, and all components share one load.
//!
//! Needs: nothing.
//! Leaves: equal loads, and extracts, for `fold`.

use ::spirv::{Op as Spv, StorageClass};

use super::support::{Context, Editor, Region, all_uses, argument, has_any, is_ordinary_vector};
use super::support::{is_plain_access, known_part, pointee};
use crate::ir::{Function, Inst, Op, Operand, TypeId, Value};

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let is_wanted = |&inst: &Inst| {
        matches!(inst.op, Op::Core(Spv::AccessChain))
            && component(context, function, inst).is_some()
    };
    if !has_any(function, is_wanted) {
        return false;
    }
    // The functions that interpolate take the pointer itself.
    let is_only_loaded = all_uses(function, &|user, _| {
        user.op == Op::Core(Spv::Load) && is_plain_access(function, user)
    });
    let mut changes = Vec::new();
    for id in function.body.ids() {
        let inst = function.body[id];
        if inst.op == Op::Core(Spv::Load)
            && let Value::Local(chain) = argument(function, inst, 0)
            && is_only_loaded[chain]
            && let Some(found) = component(context, function, function.body[chain])
        {
            changes.push((id, chain, found));
        }
    }
    let mut editor = Editor::new(context.module, function);
    for (load, chain, (input, ty, index)) in changes {
        editor.alter(chain, Op::Core(Spv::Load), &[input]);
        editor.function.body[chain].ty = ty;
        let operands = [Operand::Value(Value::Local(chain)), Operand::Literal(index)];
        editor.alter(load, Op::Core(Spv::CompositeExtract), &operands);
    }
    editor.changed
}

/// For a pointer to a known component of an input: that input, its type and the component.
fn component(
    context: &Context,
    function: &Function,
    chain: Inst,
) -> Option<(Operand, TypeId, u32)> {
    let module = &*context.module;
    let (Op::Core(Spv::AccessChain), &[input @ Operand::Value(Value::Global(id)), index]) =
        (chain.op, &function.operands[chain.operands])
    else {
        return None;
    };
    let ty = pointee(module, module.globals[id].ty);
    let is_fit = module.globals[id].class == StorageClass::Input
        && is_ordinary_vector(module, ty)
        && context.regions.of(module, function, Value::Global(id)) == Region::Constant;
    let (index, _) = known_part(module, ty, index.as_value().filter(|_| is_fit)?)?;
    Some((input, ty, index))
}
