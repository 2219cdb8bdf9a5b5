//! Does without the blocks that only serve to be broken out of, which inlining and unrolling leave.
//!
//! Needs: nothing.
//! Leaves: blocks that nothing breaks out of, for `fold`; branches, for `flatten_branches`.

use super::support::{Arrivals, Context, Editor, Outline, before, following, has_any, params_of};
use crate::ir::{Function, InstId, Op};

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    if !has_any(function, |inst| matches!(inst.op, Op::Switch(_))) {
        return false;
    }
    let outline = Outline::new(function);
    let arrivals = Arrivals::all(function, &outline);
    let mut editor = Editor::new(context.module, function);
    // For each open construct, the last `If` directly in it whose first arm leaves a switch.
    let mut guards = vec![None];
    for end in editor.function.body.ids() {
        let op = editor.function.body[end].op;
        if op.opens() {
            guards.push(None);
        }
        if op != Op::End {
            continue;
        }
        let (opener, guard) = (outline.opener(end), guards.pop().flatten());
        let function = &*editor.function;
        match function.body[opener].op {
            Op::If(_) if breaks_or_goes_on(function, &outline, opener) => {
                *guards.last_mut().expect("the body is open") = Some(opener)
            }
            Op::Switch(_) if outline.next(outline.next(opener)) == end => {
                let exits: Vec<_> = arrivals.at(end).map(|edge| edge.from).collect();
                let next = function.body[following(function, end)];
                if next.op == Op::Return && next.operands.is_empty() {
                    exits
                        .into_iter()
                        .for_each(|exit| editor.alter(exit, Op::Return, &[]));
                } else if let (Some(guard), &[last, _]) = (guard, exits.as_slice())
                    && last == before(function, end)
                    && function.body[outline.next(opener)].operands.is_empty()
                {
                    extend_else(&mut editor, &outline, opener, guard);
                }
            }
            _ => {}
        }
    }
    editor.changed
}

fn breaks_or_goes_on(function: &Function, outline: &Outline, opener: InstId) -> bool {
    let exits = [outline.next(opener), outline.end(opener)]
        .map(|marker| function.body[before(function, marker)].op);
    exits == [Op::ExitSwitch, Op::ExitIf]
}

/// Makes `if (c) { a; break; } b; break;` into `if (c) a; else b;`, which ends where the block did.
fn extend_else(editor: &mut Editor, outline: &Outline, block: InstId, guard: InstId) {
    let guard_end = outline.end(guard);
    let goes_on = before(editor.function, guard_end);
    let params: Vec<_> = params_of(editor.function, guard_end).collect();
    for (place, param) in params.into_iter().enumerate() {
        editor.make_copy(param, editor.function.operands_of(goes_on)[place]);
    }
    for marker in [outline.next(guard), outline.end(block)] {
        let exit = before(editor.function, marker);
        editor.function.body[exit].op = Op::ExitIf;
    }
    for id in [block, outline.next(block), goes_on, guard_end] {
        editor.delete(id);
    }
}
