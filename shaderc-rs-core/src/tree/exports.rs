//! What the source declares that leaves no trace in the module, but that an application needs.

use super::{ExprId, LayoutRule, Number, Scalar, StructId};
use crate::arena::{Arena, Id};
use crate::source::{Span, Symbol};

pub(crate) type EnumId = Id<Enum>;

/// Only reflection reads it. Names have their namespace or struct, as in `lights::MOST`.
#[derive(Default)]
pub(crate) struct Exports {
    /// Those outside functions and templates.
    pub(crate) constants: Vec<NamedConstant>,
    pub(crate) enums: Arena<Enum>,
    /// In order of declaration within each struct.
    pub(crate) fields: Vec<SpecialField>,
    /// The structs that byte-address buffers load and store.
    pub(crate) transferred: Vec<Transferred>,
}

pub(crate) struct NamedConstant {
    pub(crate) name: Symbol,
    /// An [`super::ExprKind::Constant`].
    pub(crate) value: ExprId,
    pub(crate) enumeration: Option<EnumId>,
    pub(crate) span: Span,
}

pub(crate) struct Enum {
    /// Empty if it has none.
    pub(crate) name: Symbol,
    pub(crate) scalar: Scalar,
    pub(crate) enumerators: Vec<(Symbol, Number, Span)>,
    pub(crate) span: Span,
}

/// A field that is more than its struct's member tells: a bit-field, or one that holds enums.
pub(crate) struct SpecialField {
    pub(crate) owner: StructId,
    pub(crate) member: u32,
    pub(crate) name: Symbol,
    /// As declared, or an enum's.
    pub(crate) scalar: Scalar,
    /// The first bit and the width.
    pub(crate) bits: Option<(u8, u8)>,
    /// Of the field, or of the elements of its arrays.
    pub(crate) enumeration: Option<EnumId>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Transferred {
    pub(crate) id: StructId,
    pub(crate) rule: LayoutRule,
    pub(crate) row_major: bool,
}
