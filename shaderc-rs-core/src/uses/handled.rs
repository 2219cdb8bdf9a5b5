//! The order in which DXC comes upon buffers, which is that of their counters' bindings.

use ::spirv::{Op as Spv, StorageClass};

use crate::ir::{GlobalId, Module, Op, Operand, Value};

/// The storage buffers that are counted on, or are used other than to get at their contents. The
/// entry function comes first, and then each function in the order of its first call.
///
/// `module` is as it was lowered. The list is empty if it has no counter.
pub(crate) fn handled_buffers(module: &Module) -> Vec<GlobalId> {
    let mut owners = Vec::new();
    for id in module.globals.ids() {
        if let Some(counter) = module.globals[id].counter {
            owners.resize(module.globals.len(), None);
            owners[counter.index()] = Some(id);
        }
    }
    let mut handled = Vec::new();
    if owners.is_empty() {
        return handled;
    }
    let mut is_handled = vec![false; module.globals.len()];
    let mut is_called = vec![false; module.functions.len()];
    let (mut queue, mut next) = (vec![module.entry.function], 0);
    while let Some(&id) = queue.get(next) {
        next += 1;
        let function = &module.functions[id];
        for inst in function.body.as_slice() {
            if let Op::Call(callee) = inst.op
                && !std::mem::replace(&mut is_called[callee.index()], true)
            {
                queue.push(callee);
            }
            for operand in &function.operands[inst.operands] {
                let Operand::Value(Value::Global(global)) = *operand else {
                    continue;
                };
                let buffer = match (owners[global.index()], inst.op) {
                    (Some(owner), _) => owner,
                    (None, Op::Core(Spv::AccessChain | Spv::ArrayLength)) => continue,
                    (None, _) => global,
                };
                if module.globals[buffer].class == StorageClass::StorageBuffer
                    && !std::mem::replace(&mut is_handled[buffer.index()], true)
                {
                    handled.push(buffer);
                }
            }
        }
    }
    handled
}
