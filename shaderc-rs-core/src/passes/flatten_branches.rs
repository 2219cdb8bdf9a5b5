//! Replaces an `If` that only chooses between cheap values with `Select`s.
//!
//! Needs: locals are promoted.
//! Leaves: selects of constants and of booleans, for `fold`.

use ::spirv::{Op as Spv, SelectionControl};

use super::support::{
    Context, Editor, Effect, Outline, Resources, between, effect, has_any, params_of,
};
use crate::ir::{Function, InstId, Op, Operand, Type, TypeId, Value};

/// The most operations that an arm may have: they will run for all invocations.
const MAX_OPERATIONS: usize = 4;

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    if !has_any(function, |inst| matches!(inst.op, Op::If(_))) {
        return false;
    }
    let outline = Outline::new(function);
    let mut editor = Editor::new(context.module, function);
    for id in editor.function.body.ids() {
        if let Op::End = editor.function.body[id].op {
            flatten(&mut editor, &outline, id);
        }
    }
    editor.changed
}

fn flatten(editor: &mut Editor, outline: &Outline, end: InstId) -> Option<()> {
    let function = &*editor.function;
    let opener = outline.opener(end);
    if !matches!(function.body[opener].op, Op::If(control) if !control.contains(SelectionControl::DONT_FLATTEN))
    {
        return None;
    }
    let divider = outline.next(opener);
    let exits = [
        cheap_arm(editor, opener, divider)?,
        cheap_arm(editor, divider, end)?,
    ];
    let params: Vec<_> = params_of(function, end).collect();
    // Early SPIR-V selects vectors by a vector of conditions, and there is room for one: the `End`.
    let mut size = 1;
    for &param in &params {
        match editor.module.types[function.body[param].ty] {
            Type::Bool | Type::Int { .. } | Type::Float { .. } => {}
            Type::Vector { count, .. } if size == 1 || size == count => size = count,
            _ => return None,
        }
    }

    let condition = function.operands_of(opener)[0];
    let [if_true, if_false] = exits.map(|exit| function.operands_of(exit).to_vec());
    for id in [opener, exits[0], divider, exits[1], end] {
        editor.delete(id);
    }
    // What an arm says of a variable is true only if it is taken.
    for id in between(editor.function, opener, end) {
        if let Op::Describe(_) = editor.function.body[id].op {
            editor.delete(id);
        }
    }
    if size > 1 {
        editor.alter(
            end,
            Op::Core(Spv::CompositeConstruct),
            &vec![condition; size as usize],
        );
        editor.function.body[end].ty = editor.module.types.vector(TypeId::BOOL, size);
    }
    for (place, param) in params.into_iter().enumerate() {
        let is_vector = editor
            .module
            .types
            .components(editor.function.body[param].ty)
            > 1;
        let condition = if is_vector {
            Operand::Value(Value::Local(end))
        } else {
            condition
        };
        editor.alter(
            param,
            Op::Core(Spv::Select),
            &[condition, if_true[place], if_false[place]],
        );
    }
    Some(())
}

/// The `ExitIf` of an arm that may as well always run.
fn cheap_arm(editor: &Editor, marker: InstId, closer: InstId) -> Option<InstId> {
    let mut operations = 0;
    for id in between(editor.function, marker, closer) {
        let inst = editor.function.body[id];
        match inst.op {
            Op::Nop | Op::Describe(_) => {}
            Op::ExitIf => return Some(id),
            _ if operations == MAX_OPERATIONS || Resources::is_resource(editor.module, inst.ty) => {
                break;
            }
            _ if effect(inst) == Effect::Trivial => operations += 1,
            _ => break,
        }
    }
    None
}
