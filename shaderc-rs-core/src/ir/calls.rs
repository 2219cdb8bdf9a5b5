//! The call graph.

use super::{Function, FunctionId, Module, Op};

/// Calls `found` with every function that `function` calls.
fn references(function: &Function, found: &mut dyn FnMut(FunctionId)) {
    let mut rest = function.body.as_slice();
    while let [inst, more @ ..] = rest {
        if let Op::Call(callee) | Op::Function(callee) = inst.op {
            found(callee);
        }
        rest = more;
    }
}

/// The functions that the entry point reaches, each after all that it calls.
pub(crate) fn callees_first(module: &Module) -> Vec<FunctionId> {
    enum Step {
        Enter(FunctionId),
        Leave(FunctionId),
    }
    if module.functions.len() == 1 {
        return vec![module.entry.function];
    }
    let mut entered = vec![false; module.functions.len()];
    let mut steps = Vec::with_capacity(16);
    steps.push(Step::Enter(module.entry.function));
    let mut order = Vec::with_capacity(module.functions.len());
    while let Some(step) = steps.pop() {
        match step {
            Step::Leave(id) => order.push(id),
            Step::Enter(id) if !std::mem::replace(&mut entered[id.index()], true) => {
                steps.push(Step::Leave(id));
                references(&module.functions[id], &mut |id| steps.push(Step::Enter(id)));
            }
            Step::Enter(_) => {}
        }
    }
    order
}

/// For each function, how many places in `functions` refer to it.
pub(crate) fn reference_counts(module: &Module, functions: &[FunctionId]) -> Vec<usize> {
    let mut counts = vec![0; module.functions.len()];
    for &caller in functions {
        references(&module.functions[caller], &mut |id| counts[id.index()] += 1);
    }
    counts
}
