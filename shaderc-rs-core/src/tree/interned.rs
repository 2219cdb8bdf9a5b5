//! Stores each distinct detail of a type once, so that equal types have equal ids.

use std::ops::Index;

use super::{Array, Buffer, Cooperative, Image, Length, Opaque, Operand, Shape, Stream, Type};
use crate::arena::{Arena, Id};
use crate::hash::{GOLDEN_RATIO, KeyHash, Table};

pub(crate) struct Interned<T> {
    items: Arena<T>,
    /// Made with the first item.
    table: Option<Table>,
}

/// A number that equal values share, and others seldom. A derived `Hash` costs ten times as much.
pub(crate) trait Digest: Eq {
    fn digest(&self) -> u32;
}

impl<T: Digest> Interned<T> {
    pub(crate) fn intern(&mut self, item: T) -> Id<T> {
        let bits = u64::from(item.digest()).wrapping_mul(GOLDEN_RATIO) >> 32;
        let (hash, items) = (KeyHash::new(bits as u32), self.items.as_slice());
        let table = self.table.get_or_insert_with(|| Table::with_capacity(16));
        if let Some(index) = table.find(hash, |index| items[index] == item) {
            return Id::new(index);
        }
        table.push(hash);
        self.items.push(item)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.items.len() == 0
    }

    /// Completes what was declared ahead of its definition, for all who have its id.
    pub(crate) fn redefine(&mut self, id: Id<T>, item: T) {
        assert_eq!(item.digest(), self.items[id].digest());
        self.items[id] = item;
    }
}

impl<T> Default for Interned<T> {
    fn default() -> Self {
        Self {
            items: Arena::default(),
            table: None,
        }
    }
}

impl<T> Index<Id<T>> for Interned<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id<T>) -> &T {
        &self.items[id]
    }
}

#[inline(always)]
fn mix(so_far: u32, next: u32) -> u32 {
    (so_far as u64 * 0x0101_0193 + next as u64) as u32
}

impl Digest for Type {
    fn digest(&self) -> u32 {
        match *self {
            Self::Numeric(scalar, Shape::Scalar) => scalar as u32,
            Self::Numeric(scalar, shape) => mix(shape.components() as u32, scalar as u32),
            Self::Enum(_, id) => id.index() as u32,
            Self::Array(id) => id.index() as u32,
            Self::Struct(id) => id.index() as u32,
            Self::Buffer(id) => id.index() as u32,
            Self::Image(id) | Self::SampledImage(id) => id.index() as u32,
            Self::Cooperative(id) => id.index() as u32,
            Self::Opaque(id) => id.index() as u32,
            _ => 0,
        }
    }
}

impl Digest for Length {
    fn digest(&self) -> u32 {
        match *self {
            Self::Fixed(length) => length,
            Self::Specialized { constant, .. } => constant.index() as u32,
            Self::Unsized => 0,
        }
    }
}

impl Digest for Array {
    fn digest(&self) -> u32 {
        mix(self.element.digest(), self.length.digest())
    }
}

/// Only the block counts, since all else of a buffer reference may be redefined.
impl Digest for Buffer {
    fn digest(&self) -> u32 {
        self.block.index() as u32
    }
}

impl Digest for Image {
    fn digest(&self) -> u32 {
        mix(
            mix(self.texel.digest(), self.dim as u32),
            self.format as u32,
        )
    }
}

impl Digest for Cooperative {
    fn digest(&self) -> u32 {
        mix(self.rows.digest(), self.columns.digest())
    }
}

impl Digest for Stream {
    fn digest(&self) -> u32 {
        self.vertex.digest()
    }
}

impl Digest for Opaque {
    fn digest(&self) -> u32 {
        let mut whole = self.op as u32;
        for operand in &self.operands {
            let part = match *operand {
                Operand::Value(expr) | Operand::Place(expr) => expr.index() as u32,
                Operand::Literal(number) | Operand::ByModel { vulkan: number, .. } => number,
                Operand::Type(ty) => ty.digest(),
                Operand::Text(text) => text.index() as u32,
            };
            whole = mix(whole, part);
        }
        whole
    }
}
