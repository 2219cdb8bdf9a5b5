//! What glslc counts as used when it assigns bindings. Unlike Vulkan, it leaves out the branches
//! that a constant condition rules out.

use crate::hash::Set;
use crate::ir::{ConstantId, GlobalId, Module, Op, Operand, Value};

pub(crate) fn live_globals(module: &Module) -> Set<GlobalId> {
    let (mut live, mut called) = (Set::default(), Set::default());
    let mut pending = vec![module.entry.function];
    while let Some(id) = pending.pop() {
        let function = &module.functions[id];
        // For each open construct, whether what surrounds it runs, and whether its `Else` does.
        let (mut runs, mut open) = (true, Vec::new());
        for inst in function.body.as_slice() {
            let operands = &function.operands[inst.operands];
            match inst.op {
                Op::If(_) => {
                    let condition = operands[0].as_constant();
                    open.push((runs, runs && condition != Some(ConstantId::TRUE)));
                    runs &= condition != Some(ConstantId::FALSE);
                }
                op if op.opens() => open.push((runs, runs)),
                Op::Else => runs = open.last().is_some_and(|it| it.1),
                Op::End => runs = open.pop().is_some_and(|it| it.0),
                _ if !runs => continue,
                Op::Call(callee) | Op::Function(callee) if called.insert(callee) => {
                    pending.push(callee);
                }
                _ => {}
            }
            live.extend(operands.iter().filter_map(|operand| match *operand {
                Operand::Value(Value::Global(global)) => Some(global),
                _ => None,
            }));
        }
    }
    live
}
