//! Removes stores that are overwritten before anything can read them.
//!
//! A store to an output or a buffer stays if it is the last use of its value. Otherwise the shader
//! could stop using resources that it uses when built by glslc or DXC, and a layout that is derived
//! from the module would lack them.
//!
//! Needs: equal pointers are one value, as `fold` leaves them.
//! Leaves: the values that were stored to locals, for `dead_code`.

use ::spirv::{Op as Spv, StorageClass};

use super::support::count_uses;
use super::support::{Context, Editor, Effect, PerInst, Region, argument, is_plain_access};
use crate::ir::{Function, InstId, Op, Value};

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let Context {
        module,
        regions,
        calls,
        ..
    } = context;
    // A debugger would show the value from before a store that is gone.
    if module.debug.is_some() {
        return false;
    }
    // Positions, of which 0 is none: the last store through each pointer, and load from each region.
    let count = regions.count(function);
    let mut positions = vec![0u32; 2 * count];
    let (last_stores, last_loads) = positions.split_at_mut(count);
    // The last instruction that may read any memory, or that control may leave or enter by.
    let mut last_fence = 0;
    let mut uses = None;
    let mut editor = Editor::new(module, function);
    for id in editor.function.body.ids() {
        let (inst, position) = (editor.function.body[id], id.index() as u32 + 1);
        if !is_plain_access(editor.function, inst) {
            let is_harmless = matches!(calls.effect(inst), Effect::Trivial | Effect::Pure)
                || matches!(inst.op, Op::Nop | Op::Variable(_));
            if !is_harmless {
                last_fence = position;
            }
            continue;
        }
        let pointer = argument(editor.function, inst, 0);
        match regions.of(editor.module, editor.function, pointer) {
            Region::Constant => {}
            Region::Volatile => last_fence = position,
            Region::Writable(region) if inst.op == Op::Core(Spv::Load) => {
                last_loads[region] = position
            }
            Region::Writable(region) => {
                let last = std::mem::replace(&mut last_stores[regions.number(pointer)], position);
                if last > last_fence.max(last_loads[region])
                    && let earlier = InstId::new(last as usize - 1)
                    && may_go(&editor, earlier, &mut uses)
                {
                    editor.delete(earlier);
                }
            }
        }
    }
    editor.changed
}

/// `uses` counts those of each value, once that is needed.
fn may_go(editor: &Editor, store: InstId, uses: &mut Option<PerInst<u32>>) -> bool {
    let function = &*editor.function;
    let [pointer, stored] = [0, 1].map(|at| argument(function, function.body[store], at));
    let class = editor.module.types.class(editor.type_of(pointer));
    let Value::Local(stored) = stored else {
        return true;
    };
    let uses = uses.get_or_insert_with(|| count_uses(function));
    let may_go =
        uses[stored] > 1 || matches!(class, Some(StorageClass::Function | StorageClass::Private));
    if may_go {
        uses[stored] -= 1;
    }
    may_go
}
