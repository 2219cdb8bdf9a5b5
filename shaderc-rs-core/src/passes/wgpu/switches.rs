//! Makes every case of a switch stand alone, and leave through the switch's end.
//!
//! naga takes a `break` of a loop from inside a switch to be the switch's, and loses the labels of
//! a default case. WGSL has no fall-through.
//!
//! Needs: no exit carries values.
//! Leaves: variables that `promote_locals` must not see.

use ::spirv::{Op as Spv, SelectionControl};

use crate::arena::List;
use crate::ir::{Function, Inst, InstId, Op, TypeId, Value};
use crate::passes::support::{Context, FALSE, Outline, Rewriter, TRUE, before};
use crate::source::Symbol;

/// The exits that a switch passes on to its loop.
const LOOP_EXITS: [Op; 2] = [Op::ExitLoop, Op::Continue];

/// A loop or switch that is open.
enum Open {
    Loop,
    Switch {
        /// If some case falls through: the number of the selected block, and of the current one.
        ladder: Option<(Value, u32)>,
        /// For each of `LOOP_EXITS`, whether it is taken in the switch.
        takes: [bool; 2],
    },
}

struct Separator<'a, 'm> {
    out: Rewriter<'a, 'm>,
    outline: Outline,
    open: Vec<Open>,
    /// For each of `LOOP_EXITS`, the variable that says that it is under way.
    flags: [Value; 2],
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    if !function
        .body
        .as_slice()
        .iter()
        .any(|inst| matches!(inst.op, Op::Switch(_)))
    {
        return false;
    }
    let mut out = Rewriter::new(context.module, function);
    let start = out.copy_params();
    let flags = LOOP_EXITS.map(|_| out.variable(Symbol::EMPTY, TypeId::BOOL));
    flags.iter().for_each(|&flag| out.store(flag, FALSE));
    let mut separator = Separator {
        out,
        outline: Outline::new(function),
        open: Vec::new(),
        flags,
    };
    function
        .body
        .since(start)
        .into_iter()
        .for_each(|id| separator.visit(id));
    *function = separator.out.new;
    true
}

impl Separator<'_, '_> {
    fn visit(&mut self, id: InstId) {
        let (function, inst) = (self.out.old.function, self.out.visit(id));
        match (inst.op, self.open.last_mut()) {
            (Op::Loop(_), _) => {
                self.open.push(Open::Loop);
                self.out.copy(id);
            }
            (Op::Switch(_), _) => self.open_switch(id),
            (
                Op::Case | Op::Default,
                Some(Open::Switch {
                    ladder: Some((selected, current)),
                    ..
                }),
            ) => {
                if *current > 0 {
                    close_rung(&mut self.out);
                }
                let number = self.out.uint(*current);
                let is_reached = self.out.compare(Spv::ULessThanEqual, *selected, number);
                self.out
                    .statement(Op::If(SelectionControl::NONE), &[is_reached]);
                *current += 1;
            }
            (Op::Case | Op::Default, _) => copy_case(&mut self.out, id),
            (Op::FallThrough, _) => self.out.statement(Op::ExitIf, &[]),
            (op, Some(Open::Switch { takes, .. }))
                if let Some(kind) = LOOP_EXITS.iter().position(|&exit| exit == op) =>
            {
                takes[kind] = true;
                self.out.store(self.flags[kind], TRUE);
                self.out.statement(Op::ExitSwitch, &[]);
            }
            (Op::End, _) if !matches!(function.body[self.outline.opener(id)].op, Op::If(_)) => {
                self.close(id)
            }
            _ => self.out.copy(id),
        }
    }

    /// Where cases fall through, the switch only numbers the selected block. Each block then runs
    /// if that number is not above its own.
    fn open_switch(&mut self, id: InstId) {
        let (function, out) = (self.out.old.function, &mut self.out);
        let falls_into = |marker| function.body[before(function, marker)].op == Op::FallThrough;
        if !self.outline.dividers(id).any(falls_into) {
            self.open.push(Open::Switch {
                ladder: None,
                takes: [false; 2],
            });
            return out.copy(id);
        }
        let variable = out.variable(Symbol::EMPTY, TypeId::UINT);
        out.copy(id);
        for (marker, number) in self.outline.dividers(id).zip(0..) {
            copy_case(out, marker);
            let number = out.uint(number);
            out.store(variable, number);
            out.statement(Op::ExitSwitch, &[]);
        }
        out.statement(Op::End, &[]);
        let ladder = Some((out.load(variable), 0));
        out.open_breakable_block();
        self.open.push(Open::Switch {
            ladder,
            takes: [false; 2],
        });
    }

    fn close(&mut self, end: InstId) {
        let Some(Open::Switch { ladder, takes }) = self.open.pop() else {
            return self.out.copy(end);
        };
        if ladder.is_some() {
            close_rung(&mut self.out);
            self.out.statement(Op::ExitSwitch, &[]);
        }
        self.out.copy(end);
        for kind in (0..LOOP_EXITS.len()).filter(|&kind| takes[kind]) {
            let is_under_way = self.out.load(self.flags[kind]);
            if let Some(Open::Switch { takes, .. }) = self.open.last_mut() {
                takes[kind] = true;
                self.out.exit_if(is_under_way, Op::ExitSwitch, &[]);
            } else {
                self.out.store(self.flags[kind], FALSE);
                self.out.exit_if(is_under_way, LOOP_EXITS[kind], &[]);
            }
        }
    }
}

fn copy_case(out: &mut Rewriter, marker: InstId) {
    let inst = out.visit(marker);
    let operands = if inst.op == Op::Default {
        List::EMPTY
    } else {
        inst.operands
    };
    out.copy_as(marker, Inst { operands, ..inst });
}

fn close_rung(out: &mut Rewriter) {
    for op in [Op::Else, Op::ExitIf, Op::End] {
        out.statement(op, &[]);
    }
}
