//! Constants, interned so that equal ones have equal ids.

use std::ops::Index;

use super::{Interner, Operand, TypeId};
use crate::arena::{Arena, Id, List};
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
    interner: Interner,
    key: Vec<u32>,
}

impl Constants {
    pub(super) fn new() -> Self {
        let mut constants = Self {
            constants: Arena::with_capacity(64),
            parts: Arena::default(),
            operands: Arena::default(),
            interner: Interner::new(),
            key: Vec::new(),
        };
        constants.add(TypeId::BOOL, ConstantKind::Scalar(0), false);
        constants.add(TypeId::BOOL, ConstantKind::Scalar(1), false);
        constants
    }

    pub(crate) fn len(&self) -> usize {
        self.constants.len()
    }

    fn add(&mut self, ty: TypeId, kind: ConstantKind, specialized: bool) -> ConstantId {
        let name = Symbol::EMPTY;
        self.constants.push(Constant {
            ty,
            kind,
            specialized,
            name,
        })
    }

    /// The constant that has this key. If there is none, the caller must add it next.
    #[inline(always)]
    fn find(
        interner: &mut Interner,
        constants: &Arena<Constant>,
        key: &[u32],
    ) -> Option<ConstantId> {
        let fresh = constants.len() as u32;
        let number = interner.intern(key, fresh);
        if number == fresh {
            None
        } else {
            Some(Id::new(number as usize))
        }
    }

    fn leaf(&mut self, key: &[u32], ty: TypeId, kind: ConstantKind) -> ConstantId {
        match Self::find(&mut self.interner, &self.constants, key) {
            Some(known) => known,
            None => self.add(ty, kind, false),
        }
    }

    pub(crate) fn scalar(&mut self, ty: TypeId, bits: u64) -> ConstantId {
        if ty == TypeId::BOOL {
            return Id::new((bits != 0) as usize);
        }
        let key = [0, ty.index() as u32, bits as u32, (bits >> 32) as u32];
        self.leaf(&key, ty, ConstantKind::Scalar(bits))
    }

    pub(crate) fn uint(&mut self, value: u32) -> ConstantId {
        self.scalar(TypeId::UINT, value as u64)
    }

    pub(crate) fn null(&mut self, ty: TypeId) -> ConstantId {
        self.leaf(&[1, ty.index() as u32], ty, ConstantKind::Null)
    }

    pub(crate) fn undefined(&mut self, ty: TypeId) -> ConstantId {
        self.leaf(&[2, ty.index() as u32], ty, ConstantKind::Undefined)
    }

    pub(crate) fn composite(&mut self, ty: TypeId, parts: &[ConstantId]) -> ConstantId {
        self.key.clear();
        self.key.extend_from_slice(&[3, ty.index() as u32]);
        let mut specialized = false;
        for &part in parts {
            self.key.push(part.index() as u32);
            specialized |= self.constants[part].specialized;
        }
        if let Some(known) = Self::find(&mut self.interner, &self.constants, &self.key) {
            return known;
        }
        let parts = self.parts.push_all(parts);
        self.add(ty, ConstantKind::Composite(parts), specialized)
    }

    /// A constant that differs from every other.
    pub(crate) fn specialization(&mut self, ty: TypeId, id: u32, default: u64) -> ConstantId {
        self.add(ty, ConstantKind::Specialization { id, default }, true)
    }

    pub(crate) fn operation(
        &mut self,
        ty: TypeId,
        op: ::spirv::Op,
        operands: &[Operand],
    ) -> ConstantId {
        self.key.clear();
        self.key
            .extend_from_slice(&[4, ty.index() as u32, op as u32]);
        self.key
            .extend(operands.iter().flat_map(|operand| operand.key()));
        if let Some(known) = Self::find(&mut self.interner, &self.constants, &self.key) {
            return known;
        }
        let operands = self.operands.push_all(operands);
        self.add(ty, ConstantKind::Operation(op, operands), true)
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
