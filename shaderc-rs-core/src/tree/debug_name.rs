//! The debug names of functions, with their parameter types spelt as glslang does.

use ::spirv::Dim;

use super::{FunctionId, Image, Module, Scalar, Shape, Type};
use crate::source::{Names, Symbol};

/// Parameter types are left out beyond this length, since nested structs can double it each level.
const LONGEST_NAME: usize = 512;

impl Module {
    /// Such as `shade(vf3;f1;`.
    pub(crate) fn debug_name(&self, function: FunctionId, names: &Names) -> String {
        let function = &self.functions[function];
        let mut name = String::with_capacity(64);
        name.push_str(names.text(function.name));
        name.push('(');
        for &parameter in &function.parameters {
            let parameter = &self.variables[parameter];
            if parameter.name != Symbol::OBJECT {
                self.mangle(parameter.ty, names, &mut name);
                name.push(';');
            }
        }
        name
    }

    fn mangle(&self, ty: Type, names: &Names, name: &mut String) {
        let digit = |size: u8| char::from(b'0' + size);
        let mut element = self.types.innermost(ty);
        if let Type::Stream(id) = element {
            element = self.types.streams[id].vertex;
        }
        match element {
            _ if name.len() > LONGEST_NAME => return,
            Type::Numeric(scalar, shape) => {
                let size = match shape {
                    Shape::Scalar => 1,
                    Shape::Vector(size) => {
                        name.push('v');
                        size
                    }
                    Shape::Long { .. } => {
                        name.push('l');
                        0
                    }
                    Shape::Matrix(count, _) => {
                        name.push('m');
                        count
                    }
                };
                name.push_str(scalar_code(scalar));
                name.push(digit(size));
                if let Shape::Matrix(_, size) = shape {
                    name.push(digit(size));
                }
            }
            Type::Struct(id) => {
                let found = &self.types.structs[id];
                name.push_str("struct-");
                name.push_str(names.text(found.name));
                for member in &found.members {
                    name.push('-');
                    self.mangle(member.ty, names, name);
                }
                name.push('1');
            }
            Type::Buffer(id) => {
                name.push_str("block-");
                name.push_str(names.text(self.types.structs[self.types.buffers[id].block].name));
            }
            Type::Image(id) if self.types.images[id].is_storage => {
                mangle_image('I', self.types.images[id], name);
            }
            Type::Image(id) => mangle_image('t', self.types.images[id], name),
            Type::SampledImage(id) => mangle_image('s', self.types.images[id], name),
            Type::Sampler(_) => name.push_str("p1"),
            Type::AccelerationStructure => name.push_str("as1"),
            Type::RayQuery(_) => name.push_str("rq1"),
            _ => name.push('1'),
        }
        let mut dimension = ty;
        while let Type::Array(id) = dimension {
            let array = self.types.arrays[id];
            name.push('[');
            name.push_str(&array.length.default().unwrap_or(0).to_string());
            name.push(']');
            dimension = array.element;
        }
    }
}

fn scalar_code(scalar: Scalar) -> &'static str {
    match scalar.stored() {
        Scalar::Bool => "b",
        Scalar::I8 => "i8",
        Scalar::U8 => "u8",
        Scalar::I16 => "i16",
        Scalar::U16 => "u16",
        Scalar::I32 => "i",
        Scalar::U32 => "u",
        Scalar::I64 => "i64",
        Scalar::U64 => "u64",
        Scalar::F16 => "f16",
        Scalar::BF16 => "bf16",
        Scalar::E4M3 => "fe4m3",
        Scalar::E5M2 => "fe5m2",
        Scalar::E2M3 => "fe2m3",
        Scalar::E3M2 => "fe3m2",
        Scalar::UE8M0 => "fue8m0",
        Scalar::MxInt8 => "fmxint8",
        Scalar::E2M1 => "fe2m1",
        Scalar::F64 => "d",
        _ => "f",
    }
}

fn mangle_image(kind: char, image: Image, name: &mut String) {
    if image.scalar.is_integer() {
        name.push_str(scalar_code(image.scalar));
    }
    name.push(kind);
    name.extend(image.is_arrayed.then_some('A'));
    name.extend(image.is_shadow.then_some('S'));
    name.push(match image.dim {
        Dim::Dim1D => '1',
        Dim::Dim3D => '3',
        Dim::DimCube => 'C',
        Dim::DimBuffer => 'B',
        Dim::DimSubpassData => 'P',
        _ => '2',
    });
    name.extend(image.is_multisampled.then_some('M'));
    name.push('1');
}
