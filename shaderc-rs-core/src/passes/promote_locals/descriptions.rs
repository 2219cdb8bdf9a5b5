//! Tells a debugger the values of the variables that are promoted.
//!
//! A debugger may follow the code as it runs or as it stands. For both to be right, each block that
//! control can reach from elsewhere restates what its construct changes.

use super::plan::Local;
use crate::arena::Id;
use crate::hash::Map;
use crate::ir::{Inlined, Inst, Op, Operand, PartId, TypeId, Value};
use crate::passes::support::Rewriter;
use crate::source::Span;

#[derive(Default)]
pub(super) struct Descriptions {
    /// What each local is to the source. It is also each parameter that refers to it, for as long
    /// as that call lasts.
    names: Map<Id<Local>, Vec<(PartId, Inlined)>>,
    /// What is to be restated after a marker's parameters.
    due: Vec<(Id<Local>, Value)>,
}

impl Descriptions {
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub(super) fn name(&mut self, local: Id<Local>, part: PartId, inlined: Inlined) {
        let names = self.names.entry(local).or_default();
        if !names.contains(&(part, inlined)) {
            names.push((part, inlined));
        }
    }

    /// Says that `local` holds `value` from the instruction `at` on.
    pub(super) fn state(&mut self, out: &mut Rewriter, local: Id<Local>, value: Value, at: Inst) {
        let (Some(names), Some(debug)) = (self.names.get_mut(&local), &out.module.debug) else {
            return;
        };
        names.retain(|name| debug.is_within(at.inlined, name.1));
        for &(part, inlined) in &*names {
            let span = if inlined == at.inlined {
                at.span
            } else {
                Span::NONE
            };
            let id = out.new.push(
                Op::Describe(part),
                TypeId::VOID,
                &[Operand::Value(value)],
                span,
            );
            out.new.body[id].inlined = inlined;
        }
    }

    pub(super) fn restate_later(&mut self, local: Id<Local>, value: Value) {
        self.due.push((local, value));
    }

    /// Before `next` is copied. A block that only leaves stays one, and where it leads restates.
    pub(super) fn restate(&mut self, out: &mut Rewriter, next: Inst) {
        if matches!(next.op, Op::Param(_) | Op::Nop) {
            return;
        }
        for (local, value) in std::mem::take(&mut self.due) {
            if !next.op.is_terminator() {
                self.state(
                    out,
                    local,
                    value,
                    Inst {
                        span: Span::NONE,
                        ..next
                    },
                );
            }
        }
    }
}
