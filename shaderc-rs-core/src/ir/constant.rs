//! Constants, interned so that equal ones have equal ids.

use std::ops::Index;

use super::intern::mix;
use super::{Operand, TypeId};
use crate::arena::{Arena, Id, List};
use crate::hash::{KeyHash, Table};
use crate::source::Symbol;

pub(crate) type ConstantId = Id<Constant>;

impl ConstantId {
    pub(crate) const FALSE: Self = Self::new(0);
    pub(crate) const TRUE: Self = Self::new(1);
}

#[derive(Clone, Copy)]
pub(crate) struct Constant {
    pub(crate) ty: TypeId,
    pub(crate) kind: ConstantKind,
    /// Whether any of it is known only when the pipeline is made.
    pub(crate) specialized: bool,
    /// Of a specialization constant.
    pub(crate) name: Symbol,
}

#[derive(Clone, Copy)]
pub(crate) enum ConstantKind {
    /// Its bits, with zeros above its width even if it is negative. A `bool` is 0 or 1.
    Scalar(u64),
    /// All of its parts; for a cooperative matrix, the one that fills it.
    Composite(List<ConstantId>),
    /// All zeros. Never of a scalar type.
    Null,
    Undefined,
    /// A scalar that the application may set by `id`.
    Specialization {
        id: u32,
        default: u64,
    },
    /// `OpSpecConstantOp`.
    Operation(::spirv::Op, List<Operand>),
}

/// Indexed by [`ConstantId`] and by the lists in a [`ConstantKind`].
#[derive(Clone)]
pub(crate) struct Constants {
    constants: Arena<Constant>,
    parts: Arena<ConstantId>,
    operands: Arena<Operand>,
    /// Has an item for each constant.
    table: Table,
}

impl Constants {
    pub(super) fn new() -> Self {
        let mut constants = Self {
            constants: Arena::with_capacity(32),
            parts: Arena::default(),
            operands: Arena::default(),
            table: Table::with_capacity(32),
        };
        constants.add(0, TypeId::BOOL, ConstantKind::Scalar(0), false);
        constants.add(1, TypeId::BOOL, ConstantKind::Scalar(1), false);
        constants
    }

    pub(crate) fn len(&self) -> usize {
        self.constants.len()
    }

    fn add(&mut self, hash: u64, ty: TypeId, kind: ConstantKind, specialized: bool) -> ConstantId {
        self.table.push(KeyHash::new(hash as u32));
        let name = Symbol::EMPTY;
        self.constants.push(Constant {
            ty,
            kind,
            specialized,
            name,
        })
    }

    /// The constant of this type, with this hash, that `is_wanted`.
    fn find(
        &self,
        hash: u64,
        ty: TypeId,
        is_wanted: &dyn Fn(ConstantKind) -> bool,
    ) -> Option<ConstantId> {
        let all = self.constants.as_slice();
        let is_it = |at: usize| all[at].ty == ty && is_wanted(all[at].kind);
        self.table
            .find(KeyHash::new(hash as u32), is_it)
            .map(Id::new)
    }

    pub(crate) fn scalar(&mut self, ty: TypeId, bits: u64) -> ConstantId {
        if ty == TypeId::BOOL {
            return Id::new((bits != 0) as usize);
        }
        let hash = mix(mix(0, bits ^ bits >> 32), ty.index() as u64);
        let all = self.constants.as_slice();
        let is_it = |at: usize| matches!(all[at], Constant { kind: ConstantKind::Scalar(known), ty: of, .. } if known == bits && of == ty);
        match self.table.find(KeyHash::new(hash as u32), is_it) {
            Some(known) => Id::new(known),
            None => self.add(hash, ty, ConstantKind::Scalar(bits), false),
        }
    }

    pub(crate) fn uint(&mut self, value: u32) -> ConstantId {
        self.scalar(TypeId::UINT, value as u64)
    }

    pub(crate) fn null(&mut self, ty: TypeId) -> ConstantId {
        let hash = mix(1, ty.index() as u64);
        self.find(hash, ty, &|kind| matches!(kind, ConstantKind::Null))
            .unwrap_or_else(|| self.add(hash, ty, ConstantKind::Null, false))
    }

    pub(crate) fn undefined(&mut self, ty: TypeId) -> ConstantId {
        let hash = mix(2, ty.index() as u64);
        self.find(hash, ty, &|kind| matches!(kind, ConstantKind::Undefined))
            .unwrap_or_else(|| self.add(hash, ty, ConstantKind::Undefined, false))
    }

    pub(crate) fn composite(&mut self, ty: TypeId, parts: &[ConstantId]) -> ConstantId {
        let (mut hash, mut specialized, mut rest) = (mix(3, ty.index() as u64), false, parts);
        while let [part, more @ ..] = rest {
            hash = mix(hash, part.index() as u64);
            specialized |= self.constants[*part].specialized;
            rest = more;
        }
        let is_it =
            |kind| matches!(kind, ConstantKind::Composite(known) if self.parts[known] == *parts);
        if let Some(known) = self.find(hash, ty, &is_it) {
            return known;
        }
        let parts = self.parts.push_all(parts);
        self.add(hash, ty, ConstantKind::Composite(parts), specialized)
    }

    /// A constant that differs from every other.
    pub(crate) fn specialization(&mut self, ty: TypeId, id: u32, default: u64) -> ConstantId {
        let hash = mix(4, self.len() as u64);
        self.add(hash, ty, ConstantKind::Specialization { id, default }, true)
    }

    pub(crate) fn operation(
        &mut self,
        ty: TypeId,
        op: ::spirv::Op,
        operands: &[Operand],
    ) -> ConstantId {
        let mut hash = mix(ty.index() as u64, op as u64);
        for operand in operands {
            hash = mix(hash, operand.key()[1] as u64);
        }
        let is_it = |kind| matches!(kind, ConstantKind::Operation(known, of) if known == op && self.operands[of] == *operands);
        if let Some(known) = self.find(hash, ty, &is_it) {
            return known;
        }
        let operands = self.operands.push_all(operands);
        self.add(hash, ty, ConstantKind::Operation(op, operands), true)
    }

    pub(crate) fn set_name(&mut self, constant: ConstantId, name: Symbol) {
        self.constants[constant].name = name;
    }

    /// Gives a specialized constant a value for good. Another constant may have the same.
    pub(crate) fn freeze(&mut self, constant: ConstantId, value: ConstantKind) {
        let constant = &mut self.constants[constant];
        (constant.kind, constant.specialized) = (value, false);
    }

    /// The bits of a scalar that is known now.
    #[inline]
    pub(crate) fn bits(&self, constant: ConstantId) -> Option<u64> {
        match self.constants[constant].kind {
            ConstantKind::Scalar(bits) => Some(bits),
            _ => None,
        }
    }
}

impl Index<ConstantId> for Constants {
    type Output = Constant;

    #[inline(always)]
    fn index(&self, id: ConstantId) -> &Constant {
        &self.constants[id]
    }
}

impl Index<Id<ConstantId>> for Constants {
    type Output = ConstantId;

    #[inline(always)]
    fn index(&self, part: Id<ConstantId>) -> &ConstantId {
        &self.parts[part]
    }
}

impl Index<List<ConstantId>> for Constants {
    type Output = [ConstantId];

    #[inline(always)]
    fn index(&self, parts: List<ConstantId>) -> &[ConstantId] {
        &self.parts[parts]
    }
}

impl Index<List<Operand>> for Constants {
    type Output = [Operand];

    fn index(&self, operands: List<Operand>) -> &[Operand] {
        &self.operands[operands]
    }
}
