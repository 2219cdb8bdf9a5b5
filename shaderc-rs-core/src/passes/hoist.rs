//! Computes once, before a construct, what its blocks or the code after it would each compute.
//!
//! Only what is cheap and safe anywhere is moved: nothing that reads a buffer, a texel or another
//! invocation, and no pointer that may be out of bounds.
//!
//! Needs: equal operations in one scope are shared, as `fold` leaves them.
//! Leaves: emptier branches, for `flatten_branches`.

use ::spirv::{Op as Spv, StorageClass};

use super::support::{Context, Editor, Effect, Numbering, Outline, PerInst, Region, Regions};
use super::support::{Rewriter, argument, effect, is_plain_access, known_part, pointee, value};
use crate::arena::{Arena, Id};
use crate::ir::{Function, Inst, InstId, Op, Operand, Value};

/// How many constructs an operation may leave for the sake of one that equals it.
const MAX_LEVELS: usize = 8;

#[derive(Clone, Copy)]
struct Block {
    opener: InstId,
    end: InstId,
    outer: Id<Block>,
}

/// The first of some equal operations, and the block that it is to be in.
#[derive(Clone, Copy)]
struct First {
    id: InstId,
    block: Id<Block>,
}

struct Hoister<'a> {
    editor: Editor<'a>,
    blocks: Arena<Block>,
    /// For an instruction that moves, the opener that it goes before.
    moves: PerInst<Option<InstId>>,
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let outline = Outline::new(function);
    // A debugger would stop at lines that are not reached.
    if outline.is_flat() || context.module.debug.is_some() {
        return false;
    }
    let ids = function.body.ids();
    let mut hoister = Hoister {
        blocks: Arena::default(),
        moves: PerInst::new(function, None),
        editor: Editor::new(context.module, function),
    };
    let mut here = hoister.blocks.push(Block {
        opener: InstId::new(0),
        end: InstId::new(ids.len()),
        outer: Id::new(0),
    });
    let (mut numbering, mut firsts) = (Numbering::with_capacity(ids.len() / 2), Vec::new());
    for id in ids {
        let inst = hoister.editor.visit(id);
        let Block { opener, outer, .. } = hoister.blocks[here];
        match inst.op {
            Op::End => here = outer,
            op if op.opens() || op.divides() => {
                let (opener, outer) = if op.opens() {
                    (id, here)
                } else {
                    (opener, outer)
                };
                let end = outline.next(id);
                here = hoister.blocks.push(Block { opener, end, outer });
            }
            _ if may_run_anywhere(&hoister.editor, &context.regions, id, inst) => {
                let own = First { id, block: here };
                match firsts.get_mut(numbering.number(hoister.editor.function, inst)) {
                    Some(first) => *first = hoister.share(*first, id).unwrap_or(own),
                    None => firsts.push(own),
                }
            }
            _ => {}
        }
    }
    let Hoister { editor, moves, .. } = hoister;
    let changed = editor.changed;
    if changed {
        reorder(context, function, &moves);
    }
    changed
}

impl Hoister<'_> {
    /// Moves `first` to where it can stand for `later`, and lets it.
    fn share(&mut self, First { id, mut block }: First, later: InstId) -> Option<First> {
        let (mut place, mut levels) = (self.moves[id], 0..MAX_LEVELS);
        while self.blocks[block].end.index() < later.index() {
            levels.next()?;
            (place, block) = (Some(self.blocks[block].opener), self.blocks[block].outer);
        }
        let is_ready = |operand: &Operand| match *operand {
            Operand::Value(Value::Local(made)) => {
                self.moves[made].unwrap_or(made).index() <= place.unwrap_or(id).index()
            }
            _ => true,
        };
        // The parameters of a loop are in scope in both its blocks, but not before it.
        if !self.editor.function.operands_of(id).iter().all(is_ready) {
            return None;
        }
        self.moves[id] = place;
        self.editor.replace(later, Value::Local(id));
        Some(First { id, block })
    }
}

fn may_run_anywhere(editor: &Editor, regions: &Regions, id: InstId, inst: Inst) -> bool {
    let (module, function) = (&*editor.module, &*editor.function);
    match inst.op {
        _ if editor.is_pinned(id) => false,
        Op::Core(Spv::AccessChain) => {
            let whole = pointee(module, editor.type_of(argument(function, inst, 0)));
            let mut indices = function.operands[inst.operands][1..].iter();
            let part = |ty, &index| Some(known_part(module, ty, value(index))?.1);
            indices.try_fold(whole, part).is_some()
        }
        Op::Core(Spv::Load) if is_plain_access(function, inst) => {
            let pointer = argument(function, inst, 0);
            let is_there = match (module.types.class(editor.type_of(pointer)), pointer) {
                (Some(StorageClass::Input | StorageClass::UniformConstant), Value::Global(_)) => {
                    true
                }
                (Some(StorageClass::PushConstant), Value::Local(chain)) => {
                    let inst = function.body[chain];
                    inst.op == Op::Core(Spv::AccessChain)
                        && matches!(argument(function, inst, 0), Value::Global(_))
                        && may_run_anywhere(editor, regions, chain, inst)
                }
                _ => false,
            };
            is_there && regions.of(module, function, pointer) == Region::Constant
        }
        _ => effect(inst) == Effect::Trivial,
    }
}

fn reorder(context: &mut Context, function: &mut Function, moves: &PerInst<Option<InstId>>) {
    let ids = function.body.ids();
    // For an opener, the first that goes before it; for that one, the next.
    let mut due = PerInst::new(function, None);
    for id in (0..ids.len()).rev().map(InstId::new) {
        if let Some(opener) = moves[id] {
            due[id] = due[opener].replace(id);
        }
    }
    let mut out = Rewriter::new(context.module, function);
    for id in ids {
        if moves[id].is_none() {
            for early in std::iter::successors(due[id], |&early| due[early]) {
                out.copy(early);
            }
            out.copy(id);
        }
    }
    *function = out.new;
}
