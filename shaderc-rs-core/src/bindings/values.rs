//! Writes the shader's own constants and enums.

use std::fmt::Write;

use super::definitions::{Definitions, Origin, THIS};
use super::text::{Scope, doc, markdown, type_name};
use super::types::{POD, RustType};
use crate::numeric;
use crate::reflect::{Constant, DataType, Enum, Scalar};

pub(super) fn origin(found: &Enum, stage: &'static str) -> Origin {
    Origin {
        is_shared: found.is_from_header,
        layout: "",
        stage,
    }
}

/// Defines a type that can hold any value, as the shader's can.
pub(super) fn define_enum(definitions: &mut Definitions, found: &Enum, origin: Origin) -> RustType {
    let (name, scalar) = (type_name(&found.name), found.scalar);
    let (mut scope, mut constants, mut arms) = (Scope::default(), String::new(), String::new());
    for Constant {
        name,
        bits,
        comment,
        ..
    } in &found.enumerators
    {
        let (name, value) = (
            name.rsplit("::").next().unwrap_or_default(),
            number(scalar, bits[0]),
        );
        constants += &doc(comment, &format!("The value {value}."));
        let _ = writeln!(
            constants,
            "pub const {}: Self = Self {{ value: {value} }};",
            scope.claim(name)
        );
        let _ = writeln!(arms, "{value} => f.write_str({name:?}),");
    }
    let about = format!(
        "The shader's enum {}. It can hold other values too.",
        markdown(&found.name)
    );
    let source = format!(
        "{}#[repr(transparent)]
        #[derive(Default, PartialEq, Eq, Hash, {POD})]
        pub struct {THIS} {{
            /// The number that the shader sees.
            pub value: {scalar},
        }}
        impl {THIS} {{
            {constants}}}
        impl ::core::fmt::Debug for {THIS} {{
            #[allow(unreachable_patterns)]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {{
                match self.value {{
                    {arms}other => ::core::fmt::Debug::fmt(&other, f),
                }}
            }}
        }}
        {}",
        doc(&found.comment, &about),
        include_str!("support/enum.rs.in")
            .replace("Enum", THIS)
            .replace("Number", &scalar.to_string())
    );
    let mention = definitions.add(&name, source, origin);
    RustType::new(mention, &name, scalar.size(), scalar.size())
}

/// The Rust type and value of a constant. `enumeration` is the name of its enum, if it has one.
pub(super) fn typed_value(constant: &Constant, enumeration: Option<&str>) -> (String, String) {
    let (mut ty, mut lengths) = (&constant.ty, Vec::new());
    while let DataType::Array {
        element, length, ..
    } = ty
    {
        lengths.extend(*length);
        ty = element;
    }
    let scalar = match *ty {
        DataType::Vector(scalar, length) => {
            lengths.push(length);
            scalar
        }
        DataType::Matrix(matrix) => {
            lengths.extend(<[u32; 2]>::from(matrix.vectors()));
            matrix.scalar
        }
        DataType::Scalar(scalar) => scalar,
        _ => unreachable!("a constant holds numbers"),
    };
    let numbers = constant.bits.iter().map(|&bits| number(scalar, bits));
    let (mut ty, mut values): (_, Vec<_>) = match (enumeration, scalar) {
        (Some(name), _) => (
            name.to_owned(),
            numbers
                .map(|it| format!("{name} {{ value: {it} }}"))
                .collect(),
        ),
        (None, Scalar::Float(16)) => ("f32".to_owned(), numbers.collect()),
        (None, _) => (scalar.to_string(), numbers.collect()),
    };
    for length in lengths.into_iter().rev() {
        ty = format!("[{ty}; {length}]");
        let parts = values.chunks(length.max(1) as usize);
        values = parts.map(|part| format!("[{}]", part.join(", "))).collect();
    }
    (ty, values.pop().unwrap_or("[]".to_owned()))
}

/// A 16-bit float is written as an `f32`.
fn number(scalar: Scalar, bits: u64) -> String {
    let unused = 64 - scalar.size() * 8;
    let float = match scalar {
        Scalar::Bool => return (bits != 0).to_string(),
        Scalar::Int(_) => return ((bits as i64) << unused >> unused).to_string(),
        Scalar::Uint(_) => return (bits << unused >> unused).to_string(),
        Scalar::Float(64) => return named_or_written("f64", format!("{:?}", f64::from_bits(bits))),
        Scalar::Float(16) => {
            numeric::Number::from_bits(numeric::Scalar::F16, bits).as_float() as f32
        }
        Scalar::Float(_) => f32::from_bits(bits as u32),
    };
    named_or_written("f32", format!("{float:?}"))
}

fn named_or_written(ty: &str, printed: String) -> String {
    match printed.as_str() {
        "NaN" => format!("{ty}::NAN"),
        "inf" => format!("{ty}::INFINITY"),
        "-inf" => format!("{ty}::NEG_INFINITY"),
        _ => printed,
    }
}
