//! Numbers operations, so that equal ones get equal numbers.

use crate::arena::List;
use crate::hash::{GOLDEN_RATIO, KeyHash, Table};
use crate::ir::{Flags, Function, Inst, Op, Operand, TypeId, Value};

/// Numbers count from 0, as the operations come. Their operands must not change afterwards.
pub(in crate::passes) struct Numbering {
    table: Table,
    keys: Vec<Key>,
}

struct Key {
    hash: u32,
    op: Op,
    ty: TypeId,
    flags: Flags,
    operands: List<Operand>,
}

impl Numbering {
    pub(in crate::passes) fn with_capacity(operations: usize) -> Self {
        Self {
            table: Table::with_capacity(operations.max(16)),
            keys: Vec::with_capacity(operations),
        }
    }

    /// The number of what an instruction computes.
    pub(in crate::passes) fn number(&mut self, function: &Function, inst: Inst) -> usize {
        let (operands, commutes) = (&function.operands[inst.operands], inst.op.row().commutes);
        let code = match inst.op {
            Op::Core(op) => op as usize,
            Op::Glsl(op) => op as usize,
            Op::Call(callee) => callee.index(),
            _ => 0,
        };
        // With a factor of 1, the order of the operands does not matter.
        let factor = if commutes { 1 } else { GOLDEN_RATIO };
        let (mut sum, mut latest) = (((inst.ty.index() as u64) << 16 ^ code as u64) << 32, 0);
        for &operand in operands {
            let [kind, number] = operand.key();
            let word = u64::from(number) << 3 | u64::from(kind);
            sum = sum
                .wrapping_mul(factor)
                .wrapping_add(word.wrapping_mul(word + 1));
            if let Operand::Value(Value::Local(_)) = operand {
                latest = latest.max(number + 1);
            }
        }
        let hash = ((sum ^ sum >> 32).wrapping_mul(GOLDEN_RATIO) >> 32) as u32;
        let search = match latest {
            0 => KeyHash::new(hash),
            place => KeyHash::near(place * 2, hash),
        };
        let is_equal = |number: usize| {
            let key = &self.keys[number];
            key.hash == hash
                && (key.op, key.ty, key.flags) == (inst.op, inst.ty, inst.flags)
                && match &function.operands[key.operands] {
                    &[left, right] if commutes && operands == [right, left] => true,
                    known => known == operands,
                }
        };
        if let Some(number) = self.table.find(search, is_equal) {
            return number;
        }
        self.keys.push(Key {
            hash,
            op: inst.op,
            ty: inst.ty,
            flags: inst.flags,
            operands: inst.operands,
        });
        self.table.push(search)
    }
}
