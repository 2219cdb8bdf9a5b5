//! Lets an operation's value stand for every later equal operation in its scope, and a loaded or
//! stored value for later loads from the same place.
//!
//! Memory is divided into regions that do not overlap. A store ends what is known of its region; a
//! call, barrier, atomic or any other unknown effect ends what is known of all that can be written.
//! So does the start of a loop, whose later rounds follow its stores.
//!
//! Needs: nothing.
//! Leaves: no store of a value that the place is known to hold.

use ::spirv::Op as Spv;

use super::support::{
    BUFFERS, Context, Editor, Effect, Outline, Region, Regions, argument, is_plain_access, made_by,
};
use crate::arena::List;
use crate::ir::{Function, Inst, InstId, Interner, Op, Operand, Value, push_words};

/// A value that was computed, loaded or stored.
#[derive(Clone, Copy)]
struct Known {
    value: Value,
    position: InstId,
    /// Where its block ends.
    scope_end: InstId,
}

struct Table<'a> {
    editor: Editor<'a>,
    regions: &'a Regions,
    /// Numbers the computations, and the pointers, for `known`.
    numbers: Interner,
    key: Vec<u32>,
    known: Vec<Option<Known>>,
    block_ends: Vec<InstId>,
    /// For each writable region, the position of the last store to it.
    last_stores: Vec<usize>,
    last_unknown_effect: usize,
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let Context {
        module,
        regions,
        calls,
        ..
    } = context;
    let (outline, ids) = (Outline::new(function), function.body.ids());
    let mut table = Table {
        regions,
        numbers: Interner::with_capacity(ids.len() / 4),
        key: Vec::new(),
        known: Vec::new(),
        block_ends: vec![InstId::new(ids.len())],
        last_stores: vec![0; regions.count(function)],
        last_unknown_effect: 0,
        editor: Editor::new(module, function),
    };
    for id in ids {
        let inst = table.editor.visit(id);
        if inst.op.divides() || matches!(inst.op, Op::End) {
            table.block_ends.pop();
        }
        match inst.op {
            op if op.divides() || op.opens() => {
                table.block_ends.push(outline.next(id));
                if let Op::Loop(_) = op {
                    table.last_unknown_effect = id.index();
                }
            }
            op if op.is_terminator() || matches!(op, Op::End) => {}
            _ if is_plain_access(table.editor.function, inst) => table.access(id, inst),
            _ => match calls.effect(inst) {
                Effect::Trivial | Effect::Pure => table.computation(id, inst),
                Effect::Observes => {}
                Effect::Any => table.last_unknown_effect = id.index(),
            },
        }
    }
    table.editor.changed
}

impl Table<'_> {
    /// The place in `known` for `self.key`, which was made of these operands.
    fn slot(&mut self, operands: List<Operand>) -> usize {
        let mut latest = None;
        for operand in &self.editor.function.operands[operands] {
            if let Operand::Value(Value::Local(id)) = *operand {
                latest = latest.max(Some(id.index() as u32));
            }
        }
        let fresh = self.known.len() as u32;
        let slot = self.numbers.intern_near(&self.key, fresh, latest) as usize;
        if slot == self.known.len() {
            self.known.push(None);
        }
        slot
    }

    /// What a slot holds, if that is in scope at `id` and no older than `since`.
    fn recall(&self, slot: usize, id: InstId, since: usize) -> Option<Value> {
        match self.known[slot] {
            Some(known)
                if id.index() < known.scope_end.index() && known.position.index() >= since =>
            {
                Some(known.value)
            }
            _ => None,
        }
    }

    fn remember(&mut self, slot: usize, id: InstId, value: Value) {
        let scope_end = self.block_ends[self.block_ends.len() - 1];
        self.known[slot] = Some(Known {
            value,
            position: id,
            scope_end,
        });
    }

    fn share(&mut self, slot: usize, id: InstId, since: usize) {
        if !self.editor.is_pinned(id) {
            match self.recall(slot, id, since) {
                Some(earlier) => self.editor.replace(id, earlier),
                None => self.remember(slot, id, Value::Local(id)),
            }
        }
    }

    fn computation(&mut self, id: InstId, inst: Inst) {
        let (set, opcode) = match inst.op {
            Op::Core(op) => (0, op as u32),
            Op::Glsl(op) => (1, op as u32),
            Op::Call(callee) => (2, callee.index() as u32),
            _ => (3, 0),
        };
        let traits = set << 8 | inst.flags.bits() as u32;
        self.key.clear();
        push_words(&mut self.key, &[opcode, traits, inst.ty.index() as u32]);
        match self.editor.function.operands[inst.operands] {
            [left, right] if inst.op.row().commutes && right.key() < left.key() => {
                push_words(&mut self.key, &right.key());
                push_words(&mut self.key, &left.key());
            }
            ref operands => {
                for operand in operands {
                    push_words(&mut self.key, &operand.key());
                }
            }
        }
        let slot = self.slot(inst.operands);
        self.share(slot, id, 0);
    }

    fn access(&mut self, id: InstId, inst: Inst) {
        let function = &*self.editor.function;
        let is_store = matches!(inst.op, Op::Core(Spv::Store));
        let region = self
            .regions
            .of(self.editor.module, function, argument(function, inst, 0));
        let since = match region {
            Region::Constant => 0,
            Region::Writable(region) => self.last_stores[region].max(self.last_unknown_effect),
            Region::Volatile => {
                // It may be a flag that orders other accesses, or a pointer into any buffer.
                self.last_unknown_effect = id.index();
                return;
            }
        };
        let stored = is_store.then(|| argument(function, inst, 1));
        // A write-back may be all the use that a buffer has, which `dead_stores` also keeps.
        let writes_back = region == BUFFERS
            && stored.is_some_and(|stored| made_by(function, stored, Spv::Load).is_some());
        self.key.clear();
        push_words(&mut self.key, &function.operands[inst.operands][0].key());
        let slot = self.slot(inst.operands.part(0, 1));
        match (stored, region) {
            (None, _) => self.share(slot, id, since),
            (Some(_), _) if !writes_back && self.recall(slot, id, since) == stored => {
                self.editor.delete(id)
            }
            (Some(stored), Region::Writable(region)) => {
                self.last_stores[region] = id.index();
                self.remember(slot, id, stored);
            }
            (Some(_), _) => {}
        }
    }
}
