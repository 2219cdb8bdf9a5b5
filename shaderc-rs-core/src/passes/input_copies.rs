//! Reads the vertices of a patch or primitive from the inputs, and not from a local copy of them.
//!
//! HLSL's entry function takes them as one array of structs. That is put together from an array for
//! each member, and if a variable selects from it, it cannot be split again.
//!
//! Needs: the array is stored whole, as `promote_locals` and `merge_stores` leave it.
//! Leaves: the copy, for `dead_code`.

use ::spirv::{Op as Spv, StorageClass};

use super::support::{Context, Editor, PerInst, Region, agreed, all_uses, argument, has_variables};
use super::support::{is_plain_access, known_bits, made_by, pointee, root, value};
use crate::ir::{Function, Inst, Module, Op, Operand, Type, Value};
use crate::options::Stage;

#[derive(Clone, Copy)]
enum Holds {
    Nothing,
    /// An array that this instruction constructs, whenever it holds anything.
    Array(Inst),
    Other,
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    use Stage::{Geometry, TessControl, TessEvaluation};
    let module = &*context.module;
    if !matches!(module.entry.stage, TessControl | TessEvaluation | Geometry)
        || !has_variables(function)
    {
        return false;
    }
    let holds = survey(module, function);
    let is_only_loaded = all_uses(function, &|user, _| user.op == Op::Core(Spv::Load));
    let mut changes = Vec::new();
    for id in function.body.ids() {
        if let (Op::Core(Spv::AccessChain), &[copy, vertex, ref path @ ..]) =
            (function.body[id].op, function.operands_of(id))
            && let Value::Local(copy) = value(copy)
            && let Holds::Array(array) = holds[copy]
            && is_only_loaded[id]
            && let Some((input, rest)) = original(module, function, array, path)
            && context.regions.of(module, function, input) == Region::Constant
        {
            changes.push((id, [&[Operand::Value(input), vertex], rest].concat()));
        }
    }
    let mut editor = Editor::new(context.module, function);
    for (id, operands) in changes {
        let part = pointee(editor.module, editor.function.body[id].ty);
        editor.function.body[id].ty = editor.module.types.pointer(StorageClass::Input, part);
        editor.alter(id, Op::Core(Spv::AccessChain), &operands);
    }
    editor.changed
}

fn survey(module: &Module, function: &Function) -> PerInst<Holds> {
    let mut holds = PerInst::new(function, Holds::Nothing);
    for &inst in function.body.as_slice() {
        for (position, operand) in function.operands[inst.operands].iter().enumerate() {
            let Some(pointer) = operand.as_value() else {
                continue;
            };
            let Value::Local(variable) = root(function, pointer) else {
                continue;
            };
            holds[variable] = match (inst.op, position, holds[variable]) {
                _ if !matches!(function.body[variable].op, Op::Variable(_)) => continue,
                (Op::Core(Spv::AccessChain), 0, _) => continue,
                (Op::Core(Spv::Load), ..) if is_plain_access(function, inst) => continue,
                (Op::Core(Spv::Store), 0, Holds::Nothing)
                    if pointer == Value::Local(variable)
                        && let stored = argument(function, inst, 1)
                        && let Some(array) = made_by(function, stored, Spv::CompositeConstruct)
                        && let Type::Array { .. } = module.types[array.ty] =>
                {
                    Holds::Array(array)
                }
                _ => Holds::Other,
            };
        }
    }
    holds
}

/// The input whose elements are those that `path` leads into, in each element of `array`; and what
/// is left of the path there.
fn original<'a>(
    module: &Module,
    function: &Function,
    array: Inst,
    path: &'a [Operand],
) -> Option<(Value, &'a [Operand])> {
    let source = |(&element, vertex): (&Operand, u64)| {
        let (mut part, mut rest) = (value(element), path);
        while let Some(whole) = made_by(function, part, Spv::CompositeConstruct) {
            let index = known_bits(module, value(*rest.split_off_first()?))?;
            let Type::Struct(_) = module.types[whole.ty] else {
                return None;
            };
            part = argument(function, whole, index as usize);
        }
        let load = made_by(function, part, Spv::Load)?;
        let chain = made_by(function, argument(function, load, 0), Spv::AccessChain)?;
        let &[Operand::Value(input @ Value::Global(id)), index] =
            &function.operands[chain.operands]
        else {
            return None;
        };
        let is_own = known_bits(module, value(index)) == Some(vertex);
        (is_own && module.globals[id].class == StorageClass::Input).then_some((input, rest))
    };
    let elements = function.operands[array.operands].iter();
    agreed(elements.zip(0..).map(source))
}
