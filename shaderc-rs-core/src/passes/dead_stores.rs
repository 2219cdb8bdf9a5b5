//! Removes stores that are overwritten before anything can read them.
//!
//! Needs: equal pointers are one value, as `common_subexpressions` leaves them.
//! Leaves: the values that were stored, for `dead_code`.

use ::spirv::Op as Spv;

use super::support::{Context, Editor, Effect, Region, argument, is_plain_access};
use crate::hash::Map;
use crate::ir::{Function, InstId, Op, Value};

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let Context {
        module,
        regions,
        calls,
        ..
    } = context;
    let mut last_stores: Map<Value, InstId> = Map::default();
    let mut last_loads = vec![0; regions.count(function)];
    // The last instruction that may read any memory, or that control may leave or enter by.
    let mut last_fence = 0;
    let mut editor = Editor::new(module, function);
    for id in editor.function.body.ids() {
        let inst = editor.function.body[id];
        if !is_plain_access(editor.function, inst) {
            let is_harmless = matches!(calls.effect(inst.op), Effect::Trivial | Effect::Pure)
                || matches!(inst.op, Op::Nop | Op::Variable(_));
            if !is_harmless {
                last_fence = id.index();
            }
            continue;
        }
        let pointer = argument(editor.function, inst, 0);
        match regions.of(editor.module, editor.function, pointer) {
            Region::Constant => {}
            Region::Volatile => last_fence = id.index(),
            Region::Writable(region) if inst.op == Op::Core(Spv::Load) => {
                last_loads[region] = id.index()
            }
            Region::Writable(region) => {
                if let Some(earlier) = last_stores.insert(pointer, id)
                    && earlier.index() >= last_fence.max(last_loads[region])
                {
                    editor.delete(earlier);
                }
            }
        }
    }
    editor.changed
}
