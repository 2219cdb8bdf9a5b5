//! Writes out the rounds of loops whose number of rounds is known.
//!
//! That makes constants of their counters, which HLSL relies on to choose resources and texel
//! offsets. The rounds stay inside the loop, which no longer repeats, so that `break` keeps its
//! meaning. Each round's body is a block that `continue` breaks out of.
//!
//! Needs: counters are promoted and folded.
//! Leaves: constants to fold, and loops and blocks that `fold` dissolves. A loop inside an unrolled
//! one waits for the next run, since its bounds may be known only then.

use ::spirv::{LoopControl, Op as Spv};

use super::fold::evaluate;
use super::support::{Budget, Context, Outline, PerInst, Rewriter, TRUE};
use super::support::{argument, between, has_any, known_bool, params_of, undefined, value};
use crate::arena::List;
use crate::ir::{Function, Inst, InstId, Module, Op, Operand, TypeId, Value};

/// How many times the pass is run, and so how deep unrolled loops may nest.
pub(super) const MAX_DEPTH: usize = 8;

/// Unrolls the loops that the user marked.
pub(super) fn marked(context: &mut Context, function: &mut Function) -> bool {
    run(
        context,
        function,
        |op| matches!(op, Op::Loop(control) if control.contains(LoopControl::UNROLL)),
    )
}

/// Unrolls all loops but those that the user marked to stay.
pub(super) fn all(context: &mut Context, function: &mut Function) -> bool {
    run(
        context,
        function,
        |op| matches!(op, Op::Loop(control) if !control.contains(LoopControl::DONT_UNROLL)),
    )
}

fn run(context: &mut Context, function: &mut Function, is_wanted: fn(Op) -> bool) -> bool {
    let Context {
        module,
        growth: budget,
        ..
    } = context;
    if !has_any(function, |inst| is_wanted(inst.op)) {
        return false;
    }
    let outline = Outline::new(function);
    let mut counter = Counter {
        function,
        outline: &outline,
        known: PerInst::new(function, None),
    };
    let mut out = Rewriter::new(module, function);
    let (mut position, mut changed) = (0, false);
    while position < function.body.len() {
        let id = InstId::new(position);
        position += 1;
        if is_wanted(out.visit(id).op)
            && let Some(rounds) = counter.rounds(out.module, id, budget)
        {
            write_rounds(&mut out, &outline, id, rounds);
            (position, changed) = (outline.end(id).index() + 1, true);
        } else {
            out.copy(id);
        }
    }
    *function = out.new;
    changed
}

/// Runs loops on what is constant in them.
struct Counter<'a> {
    function: &'a Function,
    outline: &'a Outline,
    known: PerInst<Option<Value>>,
}

impl Counter<'_> {
    fn known(&self, operand: Operand) -> Option<Value> {
        match value(operand) {
            Value::Local(id) => self.known[id],
            other => Some(other),
        }
    }

    fn carried(&self, from: InstId) -> Vec<Option<Value>> {
        let edge = self.outline.edges(self.function, from)[0];
        let values = edge.map_or(List::EMPTY, |edge| edge.values);
        self.function.operands[values]
            .iter()
            .map(|&operand| self.known(operand))
            .collect()
    }

    fn assign(&mut self, marker: InstId, values: &[Option<Value>]) {
        for (place, param) in params_of(self.function, marker).enumerate() {
            self.known[param] = values.get(place).copied().flatten();
        }
    }

    /// How many rounds begin, at most.
    fn rounds(
        &mut self,
        module: &mut Module,
        opener: InstId,
        budget: &mut Budget,
    ) -> Option<usize> {
        let body = between(self.function, opener, self.outline.end(opener));
        let mut rounds = None;
        let mut values = self.carried(opener);
        for round in 1.. {
            if !budget.spend(body.len()) {
                break;
            }
            self.assign(opener, &values);
            match self.run_round(module, opener, body) {
                Round::Last => rounds = Some(round),
                Round::Repeats(next) if next != values => {
                    values = next;
                    continue;
                }
                Round::Repeats(_) | Round::Unknown => {}
            }
            break;
        }
        body.into_iter().for_each(|id| self.known[id] = None);
        rounds.filter(|_| !self.continues_from_switch(opener, body))
    }

    /// Such a `Continue` cannot become an `ExitSwitch`, which would leave the wrong switch.
    fn continues_from_switch(&self, opener: InstId, body: List<Inst>) -> bool {
        let mut last_end = opener.index();
        body.into_iter().any(|id| {
            let op = self.function.body[id].op;
            if let Op::Switch(_) = op {
                last_end = last_end.max(self.outline.end(id).index());
            }
            op == Op::Continue && self.outline.opener(id) == opener && id.index() < last_end
        })
    }

    fn run_round(&mut self, module: &mut Module, opener: InstId, body: List<Inst>) -> Round {
        let mut continued: Option<Vec<Option<Value>>> = None;
        let (mut depth, mut is_tested) = (0, false);
        for id in body {
            let inst = self.function.body[id];
            match inst.op {
                Op::If(_)
                    if depth == 0
                        && continued.is_none()
                        && let Some(leaves) = self.leaves(id, inst) =>
                {
                    match leaves {
                        true => return Round::Last,
                        false => is_tested = true,
                    }
                }

                Op::Continue if self.outline.opener(id) == opener => {
                    let values = self.carried(id);
                    let agreed = continued.get_or_insert_with(|| values.clone());
                    for (agreed, value) in agreed.iter_mut().zip(values) {
                        *agreed = agreed.filter(|&agreed| Some(agreed) == value);
                    }
                }
                Op::Continuing if depth == 0 => {
                    self.assign(id, continued.as_deref().unwrap_or(&[]))
                }
                Op::Repeat if depth == 0 => {
                    let condition = argument(self.function, inst, 0);
                    return match self.known(Operand::Value(condition)).and_then(known_bool) {
                        Some(false) => Round::Last,
                        Some(true) if condition != TRUE => Round::Repeats(self.carried(id)),
                        _ if is_tested => Round::Repeats(self.carried(id)),
                        _ => Round::Unknown,
                    };
                }
                Op::Core(_) | Op::Glsl(_) if inst.ty != TypeId::VOID => {
                    self.known[id] = self.evaluate(module, inst)
                }
                _ => {}
            }
            depth = depth + usize::from(inst.op.opens()) - usize::from(inst.op == Op::End);
        }
        Round::Unknown
    }

    /// For an `If` with a known condition and an arm that only breaks, whether that arm is taken.
    fn leaves(&self, opener: InstId, inst: Inst) -> Option<bool> {
        let breaks = |marker| {
            let arm = between(self.function, marker, self.outline.next(marker));
            let mut ops = arm.into_iter().map(|id| self.function.body[id].op);
            ops.find(|op| op.is_terminator() || op.opens()) == Some(Op::ExitLoop)
        };
        let arms = [breaks(opener), breaks(self.outline.next(opener))];
        let condition = known_bool(self.known(self.function.operands[inst.operands][0])?)?;
        arms.contains(&true)
            .then_some(arms[usize::from(!condition)])
    }

    fn evaluate(&self, module: &mut Module, inst: Inst) -> Option<Value> {
        let known = |&operand| match operand {
            Operand::Value(_) => self.known(operand).map(Operand::Value),
            other => Some(other),
        };
        let operands: Option<Vec<_>> = self.function.operands[inst.operands]
            .iter()
            .map(known)
            .collect();
        evaluate(module, inst.op, inst.ty, &operands?).map(Value::Constant)
    }
}

enum Round {
    Last,
    /// Its test was known, and these values go to the next round.
    Repeats(Vec<Option<Value>>),
    Unknown,
}

fn write_rounds(out: &mut Rewriter, outline: &Outline, opener: InstId, rounds: usize) {
    let function = out.old.function;
    let (continuing, end) = (outline.next(opener), outline.end(opener));
    let carried = |out: &Rewriter, from, edge: usize| {
        let edge = outline.edges(function, from)[edge];
        edge.map(|edge| out.values(&function.operands[edge.values]))
    };
    let mut values = carried(out, opener, 0).unwrap_or_default();
    out.statement(Op::Loop(LoopControl::NONE), &[]);
    for _ in 0..rounds {
        let mut start = opener;
        for (param, &value) in params_of(function, opener).zip(&values) {
            out.bind(param, value);
            start = param;
        }
        out.open_breakable_block();
        for id in between(function, start, end) {
            let inst = out.visit(id);
            match inst.op {
                Op::Continue if outline.opener(id) == opener => out.copy_as(
                    id,
                    Inst {
                        op: Op::ExitSwitch,
                        ..inst
                    },
                ),
                Op::Continuing if id == continuing => out.statement(Op::End, &[]),
                Op::Repeat if outline.opener(id) == opener => {
                    values = carried(out, id, 0).unwrap_or_default();
                    if let Some(results) = carried(out, id, 1) {
                        let ends =
                            out.core(Spv::LogicalNot, TypeId::BOOL, &[out.argument(inst, 0)]);
                        out.exit_if(ends, Op::ExitLoop, &results);
                    }
                }
                _ => out.copy(id),
            }
        }
    }
    let never: Vec<_> = params_of(function, end)
        .map(|param| undefined(out.module, function.body[param].ty))
        .collect();
    out.statement(Op::ExitLoop, &never);
    out.statement(Op::Continuing, &[]);
    out.statement(Op::Repeat, &[TRUE]);
    out.copy(end);
}
