//! Notes for a debugger which call each copied instruction comes from.

use crate::arena::List;
use crate::hash::Map;
use crate::ir::{DebugInfo, Function, FunctionId, Inlined, InlinedCall, Inst, Op};
use crate::source::Span;

/// The call that is being copied, as far as it can be named.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Call(Inlined),
    /// There are too many calls. A debugger steps over this one, which is made there.
    Hidden(Inlined, Span),
}

/// What a call that was inlined into a callee earlier becomes in one copy of that callee.
#[derive(Default)]
pub(super) struct Origins(Map<(Inlined, Inlined), Origin>);

impl Origins {
    /// The origin of a callee's body, whose `call` is copied from `outer`.
    pub(super) fn enter(
        &mut self,
        debug: &mut DebugInfo,
        outer: Origin,
        call: Inst,
        callee: FunctionId,
    ) -> Origin {
        let caller = self.of(debug, outer, call.inlined);
        called(debug, caller, callee, call.span)
    }

    /// Gives its origin to what was written from position `start` on, for an instruction of `outer`.
    pub(super) fn mark(
        &mut self,
        debug: &mut DebugInfo,
        outer: Origin,
        function: &mut Function,
        start: usize,
    ) {
        for id in function.body.since(start) {
            let inst = &mut function.body[id];
            match self.of(debug, outer, inst.inlined) {
                Origin::Call(inlined) => inst.inlined = inlined,
                Origin::Hidden(..) if matches!(inst.op, Op::Describe(_)) => {
                    (inst.op, inst.operands) = (Op::Nop, List::EMPTY)
                }
                Origin::Hidden(inlined, span) => (inst.inlined, inst.span) = (inlined, span),
            }
        }
    }

    fn of(&mut self, debug: &mut DebugInfo, outer: Origin, mut old: Inlined) -> Origin {
        let base = match outer {
            Origin::Call(Inlined::NOT) => return Origin::Call(old),
            Origin::Call(base) => base,
            Origin::Hidden(..) => return outer,
        };
        let mut due = Vec::new();
        while !self.0.contains_key(&(base, old))
            && let Some(call) = debug.call(old)
        {
            due.push((old, call));
            old = call.within;
        }
        let mut origin = self.0.get(&(base, old)).copied().unwrap_or(outer);
        for (old, call) in due.into_iter().rev() {
            origin = called(debug, origin, call.callee, call.span);
            self.0.insert((base, old), origin);
        }
        origin
    }
}

fn called(debug: &mut DebugInfo, caller: Origin, callee: FunctionId, span: Span) -> Origin {
    let Origin::Call(within) = caller else {
        return caller;
    };
    let call = debug.add_call(InlinedCall {
        callee,
        span,
        within,
    });
    call.map_or(Origin::Hidden(within, span), Origin::Call)
}
