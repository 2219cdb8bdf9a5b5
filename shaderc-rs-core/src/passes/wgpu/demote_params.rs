//! Replaces the parameters of markers with variables, and gives every block a plain end.
//!
//! naga misplaces the stores that it makes for some phis. It also knows only `Kill` among the ways
//! to discard, and takes a block that ends in `Unreachable` to go on.
//!
//! Needs: nothing.
//! Leaves: no exit that carries values.

use ::spirv::Op as Spv;

use crate::ir::{Function, Inst, InstId, Op, TypeId, Value};
use crate::passes::support::{
    Context, Edge, Outline, PerInst, Rewriter, TRUE, params_of, undefined, value,
};

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let outline = Outline::new(function);
    let mut out = Rewriter::new(context.module, function);
    let body = function.body.since(out.copy_params());
    let mut variables = PerInst::new(function, None);
    for id in body {
        if let Op::Param(name) = function.body[id].op {
            variables[id] = Some(out.variable(name, function.body[id].ty));
        }
    }
    let pass_values = |out: &mut Rewriter, edge: Edge| {
        for (&carried, param) in function.operands[edge.values]
            .iter()
            .zip(params_of(function, edge.to))
        {
            out.store(
                variables[param].expect("it is a parameter"),
                out.value(value(carried)),
            );
        }
    };
    let reload = |out: &mut Rewriter, param| {
        let loaded = out.load(variables[param].expect("it is a parameter"));
        out.bind(param, loaded);
    };
    let mut open: Vec<Op> = Vec::new();
    for id in body {
        let inst = out.visit(id);
        match inst.op {
            Op::Param(_) => reload(&mut out, id),
            // What the loop's first block loaded is not in scope here.
            Op::Continuing => {
                out.copy(id);
                let opener = outline.opener(outline.next(id));
                params_of(function, opener).for_each(|param| reload(&mut out, param));
            }
            Op::Core(Spv::Unreachable) => leave(&mut out, open.last().copied()),
            Op::Core(Spv::TerminateInvocation) => out.statement(Op::Core(Spv::Kill), &[]),
            Op::Core(Spv::DemoteToHelperInvocation) if !open.contains(&Op::Continuing) => {
                out.exit_if(TRUE, Op::Core(Spv::Kill), &[])
            }
            _ => {
                for edge in edges_taken_at(function, &outline, id) {
                    pass_values(&mut out, edge);
                }
                out.copy_as(
                    id,
                    Inst {
                        operands: outline.own_operands(function, id),
                        ..inst
                    },
                );
            }
        }
        if inst.op.divides() || inst.op == Op::End {
            open.pop();
        }
        if inst.op.divides() || inst.op.opens() {
            open.push(inst.op);
        }
    }
    *function = out.new;
    true
}

/// Those of a switch's cases are taken at the switch.
fn edges_taken_at(function: &Function, outline: &Outline, id: InstId) -> Vec<Edge> {
    let edges = |id| outline.edges(function, id).into_iter().flatten();
    match function.body[id].op {
        Op::Switch(_) => outline.dividers(id).flat_map(edges).collect(),
        Op::Case | Op::Default => Vec::new(),
        _ => edges(id).collect(),
    }
}

/// Ends the block that `marker` begins, or the function, in the simplest way.
fn leave(out: &mut Rewriter, marker: Option<Op>) {
    let result = out.old.function.result;
    let (exit, value): (_, Option<Value>) = match marker {
        Some(Op::If(_) | Op::Else) => (Op::ExitIf, None),
        Some(Op::Case | Op::Default) => (Op::ExitSwitch, None),
        Some(_) => (Op::ExitLoop, None),
        None => (
            Op::Return,
            (result != TypeId::VOID).then(|| undefined(out.module, result)),
        ),
    };
    out.statement(exit, value.as_slice());
}
