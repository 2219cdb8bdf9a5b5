//! The names of scalar, vector and matrix types.

use crate::tree::{Scalar, Shape};

/// A scalar's name says different things as 16-bit types are off or on.
#[derive(Clone, Copy)]
pub(crate) struct NumericName {
    /// `None` if the type exists only with 16-bit types.
    pub(crate) ordinary: Option<Scalar>,
    pub(crate) with_16_bits: Scalar,
    pub(crate) shape: Shape,
    alias: Option<Alias>,
}

/// What tells a scalar from the one that it is stored as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Alias {
    /// `min16float` and its kin, where there are 16-bit types.
    Minimum,
    /// `min10float` and `min12int`.
    BelowMinimum,
    /// `int8_t4_packed`.
    SignedBytes,
    UnsignedBytes,
}

impl NumericName {
    pub(crate) fn alias(self, has_16_bits: bool) -> Option<Alias> {
        match self.alias {
            Some(Alias::Minimum) if !has_16_bits => None,
            alias => alias,
        }
    }
}

pub(crate) fn parse(name: &str) -> Option<NumericName> {
    use Scalar::*;
    let (scalar, shape) = match *name.as_bytes() {
        [
            ref scalar @ ..,
            rows @ b'1'..=b'4',
            b'x',
            columns @ b'1'..=b'4',
        ] => (scalar, Shape::Matrix(rows - b'0', columns - b'0')),
        [ref scalar @ .., size @ b'1'..=b'4'] => (scalar, Shape::Vector(size - b'0')),
        ref scalar => (scalar, Shape::Scalar),
    };
    let (ordinary, with_16_bits) = match scalar {
        b"float" | b"float32_t" => (Some(F32), F32),
        b"int" | b"int32_t" => (Some(I32), I32),
        b"uint" | b"uint32_t" | b"dword" => (Some(U32), U32),
        b"uint8_t4_packed" | b"int8_t4_packed" => (Some(U32), U32),
        b"bool" => (Some(Bool), Bool),
        b"double" | b"float64_t" => (Some(F64), F64),
        b"int64_t" => (Some(I64), I64),
        b"uint64_t" => (Some(U64), U64),
        b"half" => (Some(Half), F16),
        b"min16float" | b"min10float" => (Some(MinFloat), F16),
        b"min16int" | b"min12int" => (Some(MinInt), I16),
        b"min16uint" => (Some(MinUint), U16),
        b"float16_t" => (None, F16),
        b"int16_t" => (None, I16),
        b"uint16_t" => (None, U16),
        _ => return None,
    };
    let alias = match scalar {
        b"min10float" | b"min12int" => Some(Alias::BelowMinimum),
        [b'm', ..] => Some(Alias::Minimum),
        b"int8_t4_packed" => Some(Alias::SignedBytes),
        b"uint8_t4_packed" => Some(Alias::UnsignedBytes),
        _ => None,
    };
    Some(NumericName {
        alias,
        ordinary,
        with_16_bits,
        shape,
    })
}

pub(crate) fn spell(scalar: Scalar, shape: Shape) -> String {
    let scalar = match scalar {
        Scalar::Bool => "bool",
        Scalar::I8 => "int8_t",
        Scalar::U8 => "uint8_t",
        Scalar::I16 => "int16_t",
        Scalar::U16 => "uint16_t",
        Scalar::I32 | Scalar::LiteralInt => "int",
        Scalar::U32 => "uint",
        Scalar::I64 => "int64_t",
        Scalar::U64 => "uint64_t",
        Scalar::F16 | Scalar::Half => "half",
        Scalar::F32 | Scalar::LiteralFloat => "float",
        Scalar::F64 => "double",
        Scalar::MinFloat => "min16float",
        Scalar::MinInt => "min16int",
        Scalar::MinUint => "min16uint",
        _ => "?",
    };
    let digit = |size: u8| char::from(b'0' + size);
    let mut name = String::with_capacity(16) + scalar;
    match shape {
        Shape::Scalar => {}
        Shape::Vector(size) => name.push(digit(size)),
        Shape::Matrix(rows, columns) => name.extend([digit(rows), 'x', digit(columns)]),
        Shape::Long { count, .. } => name = format!("vector<{scalar}, {count}>"),
    }
    name
}

/// The everyday ones, for suggesting a near miss.
pub(crate) fn common() -> Vec<String> {
    let mut names = Vec::new();
    for scalar in [
        Scalar::F32,
        Scalar::I32,
        Scalar::U32,
        Scalar::Bool,
        Scalar::Half,
    ] {
        names.push(spell(scalar, Shape::Scalar));
        for size in 2..=4 {
            names.push(spell(scalar, Shape::Vector(size)));
            names.extend((2..=4).map(|columns| spell(scalar, Shape::Matrix(size, columns))));
        }
    }
    names
}
