//! The types of data in buffers and between stages.

use crate::hash::fingerprint;
use crate::source::Span;
use crate::tree::LayoutRule;

/// The type of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scalar {
    /// A `bool`, stored in 32 bits.
    Bool,
    /// A signed integer of so many bits.
    Int(u32),
    /// An unsigned integer of so many bits.
    Uint(u32),
    /// A floating-point number of so many bits.
    Float(u32),
}

impl Scalar {
    /// Its size in bytes.
    pub const fn size(self) -> u32 {
        match self {
            Self::Bool => 4,
            Self::Int(bits) | Self::Uint(bits) | Self::Float(bits) => bits / 8,
        }
    }
}

/// As Rust spells it: `bool`, `u32`, `f16`.
impl std::fmt::Display for Scalar {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Bool => f.write_str("bool"),
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Uint(bits) => write!(f, "u{bits}"),
            Self::Float(bits) => write!(f, "f{bits}"),
        }
    }
}

/// A type with its layout. Sizes, offsets and strides are in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DataType {
    /// One number.
    Scalar(Scalar),
    /// So many numbers in a row.
    Vector(Scalar, u32),
    /// A matrix.
    Matrix(Matrix),
    /// An array.
    #[non_exhaustive]
    Array {
        /// The type of its elements.
        element: Box<DataType>,
        /// `None` if the buffer's size tells. A specialized length is given by its default.
        length: Option<u32>,
        /// From one element to the next.
        stride: u32,
    },
    /// An index of [`super::Interface::structs`].
    Struct(usize),
    /// The 64-bit address of a block, which is given as for [`Self::Struct`].
    Reference(usize),
}

/// A matrix, in the terms of its own language: GLSL's `mat4x3` and HLSL's `float3x4` both have
/// four columns and three rows, and both are stored by column unless they say `row_major`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matrix {
    /// The type of its numbers.
    pub scalar: Scalar,
    /// How many columns it has.
    pub columns: u32,
    /// How many rows it has.
    pub rows: u32,
    /// Whether it is stored row by row.
    pub is_row_major: bool,
    /// From one stored column or row to the next.
    pub stride: u32,
}

impl Matrix {
    /// How many vectors are stored, and their length.
    pub(crate) fn vectors(self) -> (u32, u32) {
        match self.is_row_major {
            true => (self.rows, self.columns),
            false => (self.columns, self.rows),
        }
    }
}

/// A struct or a block, under one layout.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Struct {
    /// Its name in the source. The block of a structured buffer has the buffer's.
    pub name: String,
    /// In order of declaration.
    pub fields: Vec<Field>,
    /// An array without a length counts as empty.
    pub size: u32,
    /// What its offset must be a multiple of.
    pub align: u32,
    /// The comment at its declaration.
    pub comment: String,
    /// Whether an included file declares it.
    pub(crate) is_from_header: bool,
    pub(crate) rule: LayoutRule,
    /// See [`DataType::shape`].
    pub(crate) shape: u64,
    pub(crate) span: Span,
}

/// A member of a struct or a block.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// Its name in the source.
    pub name: String,
    /// From the start of its struct.
    pub offset: u32,
    /// An array without a length counts as empty.
    pub size: u32,
    /// Its type.
    pub ty: DataType,
    /// If it holds values of an enum, an index of [`super::Interface::enums`].
    pub enumeration: Option<usize>,
    /// If it is a word that bit-fields share, those. It then has the name of the first.
    pub bit_fields: Vec<BitField>,
    /// The comment at its declaration.
    pub comment: String,
    pub(crate) span: Span,
}

/// Some bits of a [`Field`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BitField {
    /// Its name in the source.
    pub name: String,
    /// Its lowest bit.
    pub first: u32,
    /// How many bits it has.
    pub width: u32,
    /// What reading it yields.
    pub scalar: Scalar,
    /// If it holds values of an enum, an index of [`super::Interface::enums`].
    pub enumeration: Option<usize>,
    /// The comment at its declaration.
    pub comment: String,
}

impl DataType {
    /// The same for types that put the same numbers in the same places, whatever their names.
    pub(crate) fn shape(&self, structs: &[Struct]) -> u64 {
        match self {
            Self::Scalar(scalar) => fingerprint(&(scalar, 1_u32)),
            Self::Vector(scalar, length) => fingerprint(&(scalar, length)),
            Self::Matrix(matrix) => fingerprint(&(matrix.scalar, matrix.vectors(), matrix.stride)),
            Self::Array {
                element,
                length,
                stride,
            } => fingerprint(&(element.shape(structs), length, stride)),
            Self::Struct(index) => structs[*index].shape,
            Self::Reference(_) => Self::Scalar(Scalar::Uint(64)).shape(structs),
        }
    }

    /// For messages, such as `[f32x3; 4]`.
    pub(crate) fn describe(&self, structs: &[Struct]) -> String {
        match self {
            Self::Scalar(scalar) => scalar.to_string(),
            Self::Vector(scalar, length) => format!("{scalar}x{length}"),
            Self::Matrix(matrix) => {
                let (count, length) = matrix.vectors();
                let order = if matrix.is_row_major { "row" } else { "column" };
                format!("matrix of {count} {}x{length} {order}s", matrix.scalar)
            }
            Self::Array {
                element, length, ..
            } => match length {
                Some(length) => format!("[{}; {length}]", element.describe(structs)),
                None => format!("[{}]", element.describe(structs)),
            },
            Self::Struct(index) => structs[*index].name.clone(),
            Self::Reference(index) => format!("&{}", structs[*index].name),
        }
    }
}
