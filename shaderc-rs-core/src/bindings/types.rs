//! Chooses the Rust type for a number, a vector, a matrix or an array.
//!
//! A Rust type ends with its last number, and any padding after that is its container's. Under the
//! scalar and Direct3D rules the next member may lie there.

use super::definitions::{Definitions, Origin, THIS};
use super::text::camel_case;
use crate::reflect::{Matrix, Scalar};

pub(super) const POD: &str = "Clone, Copy, ::bytemuck::Pod, ::bytemuck::Zeroable";

/// glam's `Vec4`, `Mat2` and `Mat4` have this alignment.
pub(super) const SIMD_ALIGN: u32 = 16;

/// Stands for the value in [`RustType::conversion`].
const VALUE: &str = "$";

#[derive(Clone)]
pub(super) struct RustType {
    pub(super) source: String,
    pub(super) size: u32,
    pub(super) align: u32,
    /// The type in which users have such a value.
    pub(super) plain: String,
    /// An expression that makes this type from the plain one.
    conversion: String,
    /// Its part in the names of the types that wrap it.
    label: String,
}

impl RustType {
    pub(super) fn new(source: String, label: &str, size: u32, align: u32) -> Self {
        Self {
            plain: source.clone(),
            source,
            size,
            align,
            conversion: VALUE.to_owned(),
            label: camel_case(label),
        }
    }

    pub(super) fn convert(&self, plain: &str) -> String {
        self.conversion.replace(VALUE, plain)
    }

    /// So many without gaps.
    pub(super) fn times(&self, length: u32) -> Self {
        Self {
            source: format!("[{}; {length}]", self.source),
            size: self.size.saturating_mul(length),
            align: self.align,
            plain: format!("[{}; {length}]", self.plain),
            conversion: match &*self.conversion {
                VALUE => VALUE.to_owned(),
                _ => format!("{VALUE}.map(|item| {})", self.convert("item")),
            },
            label: format!("{}x{length}", self.label),
        }
    }

    /// A type that is made `from` this one.
    fn wrapped(self, source: String, size: u32) -> Self {
        Self {
            conversion: format!("{source}::from({})", self.conversion),
            source,
            size,
            ..self
        }
    }
}

/// Makes types, and defines those that Rust lacks.
#[derive(Default)]
pub(super) struct Types {
    pub(super) definitions: Definitions,
    pub(super) glam: bool,
}

impl Types {
    pub(super) fn scalar(&mut self, scalar: Scalar) -> RustType {
        let (size, own_name) = (scalar.size(), scalar.to_string());
        let (plain, name, source) = match scalar {
            Scalar::Bool => ("bool", "Bool32", include_str!("support/bool32.rs.in")),
            Scalar::Float(16) => ("f32", "F16", include_str!("support/f16.rs.in")),
            _ => return RustType::new(own_name.clone(), &own_name, size, size),
        };
        let mention = self
            .definitions
            .add(name, source.replace(name, THIS), Origin::SUPPORT);
        RustType::new(plain.to_owned(), &own_name, size, size).wrapped(mention, size)
    }

    /// With `is_aligned`, it lies at a multiple of [`SIMD_ALIGN`].
    pub(super) fn vector(&mut self, scalar: Scalar, length: u32, is_aligned: bool) -> RustType {
        let array = self.scalar(scalar).times(length);
        let prefix = match scalar {
            _ if !self.glam || length > 4 => return array,
            Scalar::Float(32) => "",
            Scalar::Float(64) => "D",
            Scalar::Int(32) => "I",
            Scalar::Uint(32) => "U",
            _ => return array,
        };
        let glam = format!("::glam::{prefix}Vec{length}");
        match (prefix, length) {
            ("", 4) if is_aligned => as_glam(array, glam, SIMD_ALIGN),
            ("", 4) => from_glam(array, glam, "to_array()"),
            _ => as_glam(array, glam, scalar.size()),
        }
    }

    /// Its plain form is an array of the stored vectors, or else glam's matrix of the same meaning.
    pub(super) fn matrix(&mut self, matrix: Matrix, is_aligned: bool) -> RustType {
        let (count, length) = matrix.vectors();
        let vector = self.scalar(matrix.scalar).times(length);
        let is_tight = matrix.stride == vector.size;
        let prefix = match matrix.scalar {
            Scalar::Float(32) if self.glam && count == length => "",
            Scalar::Float(64) if self.glam && count == length => "D",
            _ => return self.array(&vector, count, matrix.stride),
        };
        let glam = format!("::glam::{prefix}Mat{count}");
        let is_simd = prefix.is_empty() && count != 3;
        let (order, method) = match matrix.is_row_major {
            true => ("Rows", "transpose().to_cols_array_2d()"),
            false => ("Columns", "to_cols_array_2d()"),
        };
        if is_tight && !matrix.is_row_major && (is_aligned || !is_simd) {
            let align = if is_simd { SIMD_ALIGN } else { vector.align };
            return as_glam(vector.times(count), glam, align);
        }
        let conversion = format!(
            "impl From<{glam}> for {THIS} {{
                fn from(matrix: {glam}) -> Self {{
                    Self::from(matrix.{method})
                }}
            }}\n"
        );
        let label = format!("{}{order}", vector.label);
        let strided = self.strided(&vector, count, matrix.stride, &label, &conversion);
        let size = strided.size;
        as_glam(strided.clone(), glam, vector.align).wrapped(strided.source, size)
    }

    pub(super) fn array(&mut self, element: &RustType, length: u32, stride: u32) -> RustType {
        if stride == element.size || length <= 1 {
            return element.times(length);
        }
        let label = format!("{}Array", element.label);
        self.strided(element, length, stride, &label, "")
    }

    /// An array with gaps between its elements. `more` is added to its definition.
    fn strided(
        &mut self,
        element: &RustType,
        length: u32,
        stride: u32,
        label: &str,
        more: &str,
    ) -> RustType {
        let (item, slot, last) = (
            &element.source,
            self.padded(element, stride).source,
            length - 1,
        );
        let source = format!(
            "/// {length} elements, {stride} bytes apart. It converts from an array and to one.
            #[repr(C)]
            #[derive({POD})]
            pub struct {THIS} {{
                first: [{slot}; {last}],
                last: {item},
            }}
            {}{more}",
            include_str!("support/strided.rs.in")
                .replace("Strided", THIS)
                .replace("Item", item)
                .replace("LENGTH", &length.to_string())
        );
        let name = format!("{label}{length}Stride{stride}");
        let mention = self.definitions.add(&name, source, Origin::SUPPORT);
        let size = stride.saturating_mul(last).saturating_add(element.size);
        RustType {
            label: name,
            ..element.times(length).wrapped(mention, size)
        }
    }

    /// One element of an array, with the gap after it.
    pub(super) fn padded(&mut self, element: &RustType, stride: u32) -> RustType {
        let (item, gap) = (&element.source, stride.saturating_sub(element.size));
        let source = format!(
            "/// An element of an array, padded to {stride} bytes.
            #[repr(C)]
            #[derive(Debug, {POD})]
            pub struct {THIS} {{
                /// The element.
                pub value: {item},
                padding: [u8; {gap}],
            }}
            {}",
            include_str!("support/padded.rs.in")
                .replace("Padded", THIS)
                .replace("Item", item)
        );
        let name = format!("{}Stride{stride}", element.label);
        let mention = self.definitions.add(&name, source, Origin::SUPPORT);
        element.clone().wrapped(mention, stride)
    }
}

fn as_glam(array: RustType, glam: String, align: u32) -> RustType {
    RustType {
        label: array.label,
        ..RustType::new(glam, "", array.size, align)
    }
}

fn from_glam(array: RustType, glam: String, method: &str) -> RustType {
    RustType {
        plain: glam,
        conversion: format!("{VALUE}.{method}"),
        ..array
    }
}
