//! The interface as JSON.

use std::fmt::{Display, Write};

use super::{
    BitField, Constant, DataType, Descriptor, Enum, Field, Image, Interface, Port, Scalar,
    SpecializationConstant, Struct,
};

/// The parts of an object, from `"key": value` pairs.
macro_rules! pairs {
    ($($key:literal: $value:expr),+ $(,)?) => {
        vec![$(format!("\"{}\": {}", $key, $value)),+]
    };
}

macro_rules! object {
    ($($pairs:tt)+) => {
        nest('{', pairs!($($pairs)+), '}')
    };
}

impl Interface {
    /// The interface as JSON, with the names of its fields as keys. A struct's field has `enumeration`
    /// and `bit_fields` only if they tell something.
    pub fn to_json(&self) -> String {
        let workgroup_size = self.workgroup_size.map(|size| list(&size, u32::to_string));
        let json = object! {
            "stage": string(self.stage.as_ref()),
            "entry": string(&self.entry),
            "descriptors": list(&self.descriptors, descriptor),
            "push_constants": or_null(self.push_constants),
            "shader_record": or_null(self.shader_record),
            "specialization_constants": list(&self.specialization_constants, specialization),
            "inputs": list(&self.inputs, |it| port(it, &self.structs)),
            "outputs": list(&self.outputs, |it| port(it, &self.structs)),
            "workgroup_size": or_null(workgroup_size),
            "structs": list(&self.structs, |it| structure(it, &self.structs)),
            "constants": list(&self.constants, constant),
            "enums": list(&self.enums, enumeration),
            "features": list(&self.features, |name| string(name)),
            "device_extensions": list(&self.device_extensions, |name| string(name)),
            "capabilities": list(&self.capabilities, |name| string(name)),
            "extensions": list(&self.extensions, |name| string(name)),
        };
        json + "\n"
    }
}

fn descriptor(descriptor: &Descriptor) -> String {
    object! {
        "name": string(&descriptor.name),
        "set": descriptor.set,
        "binding": descriptor.binding,
        "kind": string(&descriptor.kind.prose().replace(' ', "_")),
        "count": or_null(descriptor.count),
        "heap": or_null(descriptor.heap.map(|heap| string(&format!("{heap:?}").to_lowercase()))),
        "block": or_null(descriptor.block),
        "image": or_null(descriptor.image.as_ref().map(image)),
        "is_readable": descriptor.is_readable,
        "is_writable": descriptor.is_writable,
        "is_comparison": descriptor.is_comparison,
        "is_filtered": descriptor.is_filtered,
        "is_used": descriptor.is_used,
        "comment": string(&descriptor.comment),
    }
}

fn image(image: &Image) -> String {
    object! {
        "dimension": string(&format!("{:?}", image.dimension)),
        "is_arrayed": image.is_arrayed,
        "is_multisampled": image.is_multisampled,
        "scalar": scalar(image.scalar),
        "format": or_null(image.format.as_deref().map(string)),
    }
}

fn specialization(constant: &SpecializationConstant) -> String {
    object! {
        "name": string(&constant.name),
        "id": constant.id,
        "scalar": scalar(constant.scalar),
        "default_bits": constant.default_bits,
        "comment": string(&constant.comment),
    }
}

fn port(port: &Port, structs: &[Struct]) -> String {
    object! {
        "name": string(&port.name),
        "location": port.location,
        "component": port.component,
        "index": port.index,
        "type": data_type(&port.ty, structs),
        "is_patch": port.is_patch,
        "interpolation": list(&port.interpolation, |word| string(word.name())),
        "semantic": or_null(port.semantic.as_deref().map(string)),
        "comment": string(&port.comment),
    }
}

fn structure(found: &Struct, structs: &[Struct]) -> String {
    let field = |field: &Field| {
        let mut pairs = pairs! {
            "name": string(&field.name),
            "offset": field.offset,
            "size": field.size,
            "type": data_type(&field.ty, structs),
            "comment": string(&field.comment),
        };
        if let Some(index) = field.enumeration {
            pairs.extend(pairs! { "enumeration": index });
        }
        if !field.bit_fields.is_empty() {
            pairs.extend(pairs! { "bit_fields": list(&field.bit_fields, bit_field) });
        }
        nest('{', pairs, '}')
    };
    object! {
        "name": string(&found.name),
        "size": found.size,
        "align": found.align,
        "fields": list(&found.fields, field),
        "comment": string(&found.comment),
    }
}

fn bit_field(field: &BitField) -> String {
    object! {
        "name": string(&field.name),
        "first": field.first,
        "width": field.width,
        "scalar": scalar(field.scalar),
        "enumeration": or_null(field.enumeration),
        "comment": string(&field.comment),
    }
}

fn constant(constant: &Constant) -> String {
    object! {
        "name": string(&constant.name),
        "type": data_type(&constant.ty, &[]),
        "enumeration": or_null(constant.enumeration),
        "bits": list(&constant.bits, u64::to_string),
        "comment": string(&constant.comment),
    }
}

fn enumeration(found: &Enum) -> String {
    object! {
        "name": string(&found.name),
        "scalar": scalar(found.scalar),
        "enumerators": list(&found.enumerators, constant),
        "comment": string(&found.comment),
    }
}

fn data_type(ty: &DataType, structs: &[Struct]) -> String {
    match ty {
        DataType::Scalar(_) | DataType::Vector(..) => string(&ty.describe(structs)),
        DataType::Matrix(matrix) => object! {
            "matrix": scalar(matrix.scalar),
            "columns": matrix.columns,
            "rows": matrix.rows,
            "is_row_major": matrix.is_row_major,
            "stride": matrix.stride,
        },
        DataType::Array {
            element,
            length,
            stride,
        } => object! {
            "array": data_type(element, structs),
            "length": or_null(*length),
            "stride": stride,
        },
        DataType::Struct(index) => object! { "struct": index },
        DataType::Reference(index) => object! { "reference": index },
    }
}

fn scalar(scalar: Scalar) -> String {
    string(&scalar.to_string())
}

fn or_null(value: Option<impl Display>) -> String {
    value.map_or_else(|| "null".to_owned(), |value| value.to_string())
}

fn list<T>(items: &[T], item: impl Fn(&T) -> String) -> String {
    nest('[', items.iter().map(item).collect(), ']')
}

/// On one line if that is short, else with a line for each part.
fn nest(open: char, parts: Vec<String>, close: char) -> String {
    const LONGEST_LINE: usize = 100;
    let line = parts.join(", ");
    if line.len() <= LONGEST_LINE && !line.contains('\n') {
        return format!("{open}{line}{close}");
    }
    let lines = parts.join(",\n").replace('\n', "\n  ");
    format!("{open}\n  {lines}\n{close}")
}

fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            ..' ' => _ = write!(quoted, "\\u{:04x}", c as u32),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}
