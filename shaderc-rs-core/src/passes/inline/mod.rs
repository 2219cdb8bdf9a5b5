//! Replaces calls with the bodies of their functions.
//!
//! Only then can other passes see which resource, or which constant, a parameter stands for. The
//! bodies are copied from the top down, so each instruction of the result is written once.
//!
//! Needs: nothing.
//! Leaves: the functions that are no longer called, deleted.

mod origins;

use ::spirv::FunctionControl;

use super::merge_returns;
use super::support::{Context, Rewriter, Source, callees_first, reference_counts};
use crate::arena::{Arena, Ids};
use crate::ir::{Function, FunctionId, Inlined, Inst, InstId, Module, Op};
use crate::source::Span;
use origins::{Origin, Origins};

/// A function whose constructs nest deeper stays one if it may, since SPIR-V limits nesting.
const MAX_NESTING: usize = 256;

#[derive(Clone, Copy)]
pub(super) enum Policy<'a> {
    All,
    /// The functions whose flag is set.
    Only(&'a [bool]),
    /// Functions that are called once and, budget allowing, those of at most this many
    /// instructions.
    UpTo(usize),
}

/// What is known of a function once its own calls are inlined.
#[derive(Clone, Copy, Default)]
struct Plan {
    is_inlined: bool,
    size: usize,
    nesting: usize,
    /// Whether it may end the invocation, which no continuing block may do.
    terminates: bool,
}

/// If inlining that is not optional would exceed the budget, returns the place of the largest call.
pub(super) fn run(context: &mut Context, policy: Policy) -> Option<Span> {
    let module = &*context.module;
    let order = callees_first(module);
    if order.len() == 1 {
        return None;
    }
    let mut plans = plan(module, &order, policy);
    let entry = module.entry.function;
    if !context.growth.spend(growth(module, &order, &plans)) {
        if let Policy::UpTo(_) = policy {
            plans = plan(module, &order, Policy::UpTo(0));
        } else {
            return Some(largest_call(module, &plans));
        }
    }
    if !plans.iter().any(|plan| plan.is_inlined) {
        return None;
    }
    for &id in order.iter().filter(|id| plans[id.index()].is_inlined) {
        context.with_function(id, merge_returns::run);
    }
    let module = &mut *context.module;
    let old = std::mem::take(&mut module.functions);
    for function in old.as_slice() {
        module
            .functions
            .push(Function::new(function.name, function.result, function.span));
    }
    let mut pending = vec![entry];
    while let Some(id) = pending.pop() {
        if module.functions[id].body.len() == 0 {
            module.functions[id] = expand(module, &old, id, &plans, &mut pending);
        }
    }
    None
}

fn plan(module: &Module, order: &[FunctionId], policy: Policy) -> Vec<Plan> {
    let references = reference_counts(module, order);
    let mut plans = vec![Plan::default(); module.functions.len()];
    for &id in order {
        let function = &module.functions[id];
        let mut plan = Plan::default();
        // Merging its returns may put the body into a construct.
        let mut nesting = 1;
        for inst in function.body.as_slice() {
            match inst.op {
                Op::Nop | Op::Describe(_) => {}
                Op::Call(callee) if plans[callee.index()].is_inlined => {
                    plan.size = plan.size.saturating_add(plans[callee.index()].size);
                    plan.nesting = plan.nesting.max(nesting + plans[callee.index()].nesting);
                    plan.terminates |= plans[callee.index()].terminates;
                }
                op => {
                    plan.size = plan.size.saturating_add(1);
                    if op.opens() {
                        nesting += 1;
                        plan.nesting = plan.nesting.max(nesting);
                    } else if op == Op::End {
                        nesting -= 1;
                    }
                    plan.terminates |= op.is_terminator()
                        && matches!(op, Op::Core(op) if op != ::spirv::Op::Unreachable);
                }
            }
        }
        plan.is_inlined = match policy {
            _ if id == module.entry.function => false,
            Policy::All => true,
            Policy::Only(flags) => flags[id.index()],
            Policy::UpTo(_) if function.control.contains(FunctionControl::DONT_INLINE) => false,
            Policy::UpTo(_) if plan.nesting > MAX_NESTING => false,
            Policy::UpTo(limit) => references[id.index()] == 1 || plan.size <= limit,
        };
        plans[id.index()] = plan;
    }
    plans
}

/// How many instructions the plans add to the module.
fn growth(module: &Module, order: &[FunctionId], plans: &[Plan]) -> usize {
    let before: usize = order
        .iter()
        .map(|&id| module.functions[id].body.len())
        .sum();
    let kept = order
        .iter()
        .map(|id| plans[id.index()])
        .filter(|plan| !plan.is_inlined);
    kept.fold(0, |sum: usize, plan| sum.saturating_add(plan.size))
        .saturating_sub(before)
}

fn largest_call(module: &Module, plans: &[Plan]) -> Span {
    let size = |inst: &&Inst| match inst.op {
        Op::Call(callee) => plans[callee.index()].size,
        _ => 0,
    };
    let entry = &module.functions[module.entry.function];
    entry
        .body
        .as_slice()
        .iter()
        .max_by_key(size)
        .map_or(module.entry.span, |call| call.span)
}

/// A function whose copying waits for that of a callee.
struct Caller<'a> {
    source: Source<'a>,
    call: InstId,
    rest: Ids<Inst>,
    origin: Origin,
}

/// A function with its calls inlined. Those that it still refers to are added to `pending`.
fn expand(
    module: &mut Module,
    functions: &Arena<Function>,
    id: FunctionId,
    plans: &[Plan],
    pending: &mut Vec<FunctionId>,
) -> Function {
    let mut out = Rewriter::new(module, &functions[id]);
    out.new.body = Arena::with_capacity(plans[id.index()].size);
    out.new.operands = Arena::with_capacity(plans[id.index()].size * 2);
    let mut rest = functions[id].body.ids().into_iter();
    let mut callers: Vec<Caller> = Vec::new();
    let mut continuing_depth = 0;
    let (mut origins, mut origin) = (Origins::default(), Origin::Call(Inlined::NOT));
    while let Some(id) = rest.next() {
        let (inst, start, outer) = (out.visit(id), out.new.body.len(), origin);
        match inst.op {
            Op::Call(callee)
                if plans[callee.index()].is_inlined
                    && !(plans[callee.index()].terminates && continuing_depth > 0) =>
            {
                if let Some(debug) = &mut out.module.debug {
                    origin = origins.enter(debug, outer, inst, callee);
                }
                let arguments = out.values(out.old.function.operands_of(id));
                let callee = &functions[callee];
                let source = std::mem::replace(&mut out.old, Source::new(callee));
                let mut start = 0;
                for (param, argument) in callee.params_at(0).zip(arguments) {
                    out.bind(param, argument);
                    start = param.index() + 1;
                }
                let rest = std::mem::replace(&mut rest, callee.body.since(start).into_iter());
                callers.push(Caller {
                    source,
                    call: id,
                    rest,
                    origin: outer,
                });
            }
            Op::Return if let Some(caller) = callers.pop() => {
                let result = (!inst.operands.is_empty()).then(|| out.argument(inst, 0));
                (out.old, rest, origin) = (caller.source, caller.rest, caller.origin);
                if let Some(result) = result {
                    out.bind(caller.call, result);
                }
            }
            op => {
                match op {
                    Op::Call(callee) | Op::Function(callee) => pending.push(callee),
                    Op::Continuing => continuing_depth += 1,
                    Op::Repeat => continuing_depth -= 1,
                    _ => {}
                }
                out.copy(id);
            }
        }
        if let Some(debug) = &mut out.module.debug {
            origins.mark(debug, outer, &mut out.new, start);
        }
    }
    out.new
}
