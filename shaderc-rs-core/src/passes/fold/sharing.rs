//! Lets an operation's value stand for every later equal operation in its scope, and a loaded or
//! stored value for later loads from the same place. Drops a store of what a place holds already.
//!
//! Memory is divided into regions that do not overlap. A store ends what is known of its region; a
//! call, barrier, atomic or any other unknown effect ends what is known of all that can be written.
//! So does the start of a loop, whose later rounds follow its stores.

use ::spirv::Op as Spv;

use crate::ir::{Flags, Function, Inst, InstId, Op, TypeId, Value};
use crate::passes::support::{
    BUFFERS, Editor, FALSE, Numbering, Outline, Region, Regions, argument, made_by,
};

/// A value that was computed, loaded or stored.
#[derive(Clone, Copy)]
struct Known {
    value: Value,
    position: InstId,
    /// Where its block ends.
    scope_end: InstId,
}

/// Its scope has always ended.
const UNKNOWN: Known = Known {
    value: FALSE,
    position: InstId::new(0),
    scope_end: InstId::new(0),
};

pub(super) struct Sharing<'a> {
    regions: &'a Regions,
    /// Numbers the computations, and the pointers, for `known`.
    numbering: Numbering,
    known: Vec<Known>,
    /// Where the blocks end that are open, or were until lately.
    block_ends: Vec<InstId>,
    /// For each writable region, the position of the last store to it.
    last_stores: Vec<u32>,
    last_unknown_effect: usize,
}

impl<'a> Sharing<'a> {
    pub(super) fn new(regions: &'a Regions, function: &Function) -> Self {
        let size = function.body.len();
        Self {
            regions,
            numbering: Numbering::with_capacity(size * 3 / 4),
            known: Vec::with_capacity(size * 3 / 4),
            block_ends: Vec::new(),
            last_stores: vec![0; regions.count(function)],
            last_unknown_effect: 0,
        }
    }

    /// Starts the block of an opener or a divider.
    pub(super) fn enter(&mut self, function: &Function, outline: &Outline, marker: InstId) {
        self.scope_end(function, marker);
        let mut closer = outline.next(marker);
        // The cases that a known selector falls through have become one block.
        while let Op::Nop = function.body[closer].op {
            closer = outline.next(closer);
        }
        self.block_ends.push(closer);
        if let Op::Loop(_) = function.body[marker].op {
            self.forget_memory(marker);
        }
    }

    pub(super) fn forget_memory(&mut self, at: InstId) {
        self.last_unknown_effect = at.index();
    }

    pub(super) fn computation(&mut self, editor: &mut Editor, id: InstId, inst: Inst) {
        let slot = self.slot(editor.function, inst);
        self.share(editor, slot, id, 0);
    }

    /// Takes a plain load or store.
    pub(super) fn access(&mut self, editor: &mut Editor, id: InstId, inst: Inst) {
        let function = &*editor.function;
        let region = self
            .regions
            .of(editor.module, function, argument(function, inst, 0));
        let since = match region {
            Region::Constant => 0,
            Region::Writable(region) => {
                (self.last_stores[region] as usize).max(self.last_unknown_effect)
            }
            // It may be a flag that orders other accesses, or a pointer into any buffer.
            Region::Volatile => return self.forget_memory(id),
        };
        let place = Inst {
            op: Op::Core(Spv::Load),
            ty: TypeId::VOID,
            flags: Flags::NONE,
            operands: inst.operands.part(0, 1),
            ..inst
        };
        let slot = self.slot(function, place);
        if let Op::Core(Spv::Load) = inst.op {
            return self.share(editor, slot, id, since);
        }
        let stored = argument(function, inst, 1);
        // A write-back may be all the use that a buffer has, which `dead_stores` also keeps.
        let writes_back = region == BUFFERS && made_by(function, stored, Spv::Load).is_some();
        if !writes_back && self.recall(slot, id, since) == Some(stored) {
            editor.delete(id);
        } else if let Region::Writable(region) = region {
            self.last_stores[region] = id.index() as u32;
            self.remember(function, slot, id, stored);
        }
    }

    /// The place in `known` for an operation.
    fn slot(&mut self, function: &Function, inst: Inst) -> usize {
        let slot = self.numbering.number(function, inst);
        if slot == self.known.len() {
            self.known.push(UNKNOWN);
        }
        slot
    }

    /// Where the block ends that `id` is in.
    fn scope_end(&mut self, function: &Function, id: InstId) -> InstId {
        while let Some(&end) = self.block_ends.last() {
            if id.index() < end.index() {
                return end;
            }
            self.block_ends.pop();
        }
        InstId::new(function.body.len())
    }

    /// What a slot holds, if that is in scope at `id` and no older than `since`.
    fn recall(&self, slot: usize, id: InstId, since: usize) -> Option<Value> {
        let known = self.known[slot];
        let holds = id.index() < known.scope_end.index() && known.position.index() >= since;
        holds.then_some(known.value)
    }

    fn remember(&mut self, function: &Function, slot: usize, id: InstId, value: Value) {
        self.known[slot] = Known {
            value,
            position: id,
            scope_end: self.scope_end(function, id),
        };
    }

    fn share(&mut self, editor: &mut Editor, slot: usize, id: InstId, since: usize) {
        if !editor.is_pinned(id) {
            match self.recall(slot, id, since) {
                Some(earlier) => editor.replace(id, earlier),
                None => self.remember(editor.function, slot, id, Value::Local(id)),
            }
        }
    }
}
