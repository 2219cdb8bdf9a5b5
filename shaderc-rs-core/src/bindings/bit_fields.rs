//! Writes the methods that get and set a bit-field.

use std::fmt::Write;

use super::text::{doc, markdown};
use crate::reflect::{BitField, Scalar};

/// A bit-field, and how Rust reaches it.
pub(super) struct Accessor<'a> {
    pub(super) field: &'a BitField,
    /// Its enum, if it has one.
    pub(super) enumeration: Option<String>,
}

impl Accessor<'_> {
    pub(super) fn ty(&self) -> String {
        let number = || self.field.scalar.to_string();
        self.enumeration.clone().unwrap_or_else(number)
    }

    /// `word` is the struct's member that holds it, an unsigned integer of `size` bytes.
    pub(super) fn methods(&self, [getter, setter]: [&str; 2], word: &str, size: u32) -> String {
        let BitField {
            name,
            first,
            width,
            scalar,
            comment,
            ..
        } = self.field;
        let (ty, bits, name) = (self.ty(), size * 8, markdown(name));
        let mask = (u64::MAX >> (64 - width)) << first;
        let mut read = match scalar {
            Scalar::Bool => format!("self.{word} & {mask:#x} != 0"),
            _ => format!(
                "(self.{word} << {}) as {scalar} >> {}",
                bits - first - width,
                bits - width
            ),
        };
        let mut value = "value";
        if self.enumeration.is_some() {
            (read, value) = (format!("{ty} {{ value: {read} }}"), "value.value");
        }
        let mut source = doc(
            comment,
            &format!("The bit-field {name}: {width} bits from bit {first}."),
        );
        let _ = writeln!(
            source,
            "pub const fn {getter}(&self) -> {ty} {{
                {read}
            }}
            /// Sets {name} to the lowest {width} bits of `value`.
            pub const fn {setter}(&mut self, value: {ty}) {{
                self.{word} = self.{word} & !{mask:#x} | ({value} as u{bits}) << {first} & {mask:#x};
            }}"
        );
        source
    }
}
