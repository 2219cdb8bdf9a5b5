//! Declares constants, each when it is first used.

use ::spirv::{Decoration as Kind, Op};

use super::{Section, Word, Writer, messages};
use crate::ir::{ConstantId, ConstantKind, Type, TypeId};

impl Writer<'_> {
    #[inline(always)]
    pub(super) fn constant(&mut self, constant: ConstantId) -> Word {
        match self.constant_ids[constant.index()] {
            0 => self.declare_constant(constant),
            id => id,
        }
    }

    fn declare_constant(&mut self, constant: ConstantId) -> Word {
        let constants = &self.module.constants;
        if !constants[constant].specialized {
            return self.declare_one(constant);
        }
        // A chain of operations may be of any length, so operands go first by way of a stack.
        let mut waiting = vec![constant];
        while let Some(&next) = waiting.last() {
            let before = waiting.len();
            let is_new = |part: &ConstantId| self.constant_ids[part.index()] == 0;
            match constants[next].kind {
                ConstantKind::Composite(parts) => {
                    waiting.extend(constants[parts].iter().copied().filter(is_new))
                }
                ConstantKind::Operation(_, operands) => {
                    let parts = constants[operands]
                        .iter()
                        .filter_map(|operand| operand.as_constant());
                    waiting.extend(parts.filter(is_new));
                }
                _ => {}
            }
            if waiting.len() == before {
                waiting.pop();
                if is_new(&next) {
                    self.declare_one(next);
                }
            }
        }
        self.constant_ids[constant.index()]
    }

    fn declare_one(&mut self, constant: ConstantId) -> Word {
        let constants = &self.module.constants;
        let found = &constants[constant];
        let (ty, id) = (self.ty(found.ty), self.fresh_id());
        self.constant_ids[constant.index()] = id;
        self.needs.computes_with(found.ty);
        match found.kind {
            ConstantKind::Scalar(bits) => {
                self.scalar(
                    [Op::ConstantFalse, Op::ConstantTrue, Op::Constant],
                    found.ty,
                    id,
                    bits,
                );
            }
            ConstantKind::Specialization {
                id: number,
                default,
            } => {
                self.scalar(
                    [
                        Op::SpecConstantFalse,
                        Op::SpecConstantTrue,
                        Op::SpecConstant,
                    ],
                    found.ty,
                    id,
                    default,
                );
                self.annotations
                    .emit(Op::Decorate, &[id, Kind::SpecId as u32, number]);
            }
            ConstantKind::Null => self.declarations.emit(Op::ConstantNull, &[ty, id]),
            ConstantKind::Undefined => self.declarations.emit(Op::Undef, &[ty, id]),
            ConstantKind::Composite(parts) => {
                self.check_limit(parts.len(), messages::ELEMENTS, self.needs.span);
                for part in parts {
                    self.constant(constants[part]);
                }
                let start = self.declarations.begin(&[ty, id]);
                for part in parts {
                    self.declarations
                        .push(self.constant_ids[constants[part].index()]);
                }
                let op = if found.specialized {
                    Op::SpecConstantComposite
                } else {
                    Op::ConstantComposite
                };
                self.declarations.end(start, op as u16);
            }
            ConstantKind::Operation(op, operands) => {
                let mut words = Section::default();
                words.push_all(&[ty, id, op as u32]);
                for &operand in &constants[operands] {
                    self.operand(operand, &mut words);
                }
                self.declarations.emit(Op::SpecConstantOp, words.as_slice());
            }
        }
        if found.specialized {
            self.name(&[id], found.name);
        }
        id
    }

    /// `ops` are those for false, for true and for a number.
    fn scalar(&mut self, ops: [Op; 3], ty: TypeId, id: Word, bits: u64) {
        let type_id = self.ty(ty);
        let (op, words): (_, &[u32]) = match self.module.types[ty] {
            Type::Bool => (ops[bits as usize], &[type_id, id]),
            Type::Int { bits: 64, .. } | Type::Float { bits: 64, .. } => {
                (ops[2], &[type_id, id, bits as u32, (bits >> 32) as u32])
            }
            Type::Int {
                bits: width,
                signed: true,
            } => (ops[2], &[type_id, id, sign_extended(bits as u32, width)]),
            _ => (ops[2], &[type_id, id, bits as u32]),
        };
        self.declarations.emit(op, words);
    }
}

/// A narrow signed literal fills its word.
pub(super) fn sign_extended(word: u32, width: u8) -> u32 {
    let spare = 32 - width as u32;
    ((word << spare) as i32 >> spare) as u32
}
