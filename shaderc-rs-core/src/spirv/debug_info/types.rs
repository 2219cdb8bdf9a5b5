//! Describes the IR's types, and so what memory really holds: a `bool` in a buffer is a `uint`.

use super::{Debug, PUBLIC};
use crate::ir::{ConstantId, ConstantKind, FloatFormat, StructId, Type, TypeId};
use crate::source::Span;
use crate::spirv::{Word, Writer};

#[derive(Clone, Copy)]
pub(super) struct Described {
    pub(super) id: Word,
    bits: u32,
}

#[derive(Clone, Copy)]
enum Encoding {
    Boolean = 2,
    Float = 3,
    Signed = 4,
    Unsigned = 6,
}

const STRUCTURE: u32 = 1;

impl Writer<'_> {
    pub(super) fn debug_type(&mut self, ty: TypeId) -> Described {
        if let Some(&known) = self.described.types.get(&ty) {
            return known;
        }
        let described = match self.module.types[ty] {
            Type::Bool => self.basic("bool", 32, Encoding::Boolean),
            Type::Int { bits, signed } => {
                let (name, encoding) = match signed {
                    true => ("int", Encoding::Signed),
                    false => ("uint", Encoding::Unsigned),
                };
                self.basic(&sized(name, bits), bits, encoding)
            }
            Type::Float { bits: 64, .. } => self.basic("double", 64, Encoding::Float),
            Type::Float {
                bits,
                format: FloatFormat::Ieee,
            } => self.basic(&sized("float", bits), bits, Encoding::Float),
            // The set has no encoding for these, and RenderDoc none for addresses.
            Type::Float { bits, format } => {
                self.basic(&format!("{format:?}"), bits, Encoding::Unsigned)
            }
            Type::Pointer { .. } => self.basic("address", 64, Encoding::Unsigned),
            Type::Vector { component, count } => {
                let op = if count <= 4 {
                    Debug::TypeVector
                } else {
                    Debug::TypeArray
                };
                self.repeated(op, component, count, &[])
            }
            Type::Matrix { column, count } => {
                let is_column_major = self.constant(ConstantId::TRUE);
                self.repeated(Debug::TypeMatrix, column, count, &[is_column_major])
            }
            Type::Array {
                element,
                length,
                stride,
            } => self.array(element, length, stride),
            Type::Struct(id) => self.structure(id),
            Type::Image(_) => self.opaque("image"),
            Type::Sampler => self.opaque("sampler"),
            Type::SampledImage(_) => self.opaque("sampled_image"),
            Type::Void | Type::Opaque { .. } => self.opaque("opaque"),
        };
        self.described.types.insert(ty, described);
        described
    }

    fn basic(&mut self, name: &str, bits: u8, encoding: Encoding) -> Described {
        let (name, bits) = (self.text(name), bits.into());
        let [size, encoding, flags] = [bits, encoding as u32, 0].map(|it| self.number(it));
        let id = self.declare_debug(Debug::TypeBasic, &[name, size, encoding, flags]);
        Described { id, bits }
    }

    fn repeated(&mut self, op: Debug, part: TypeId, count: u32, more: &[Word]) -> Described {
        let part = self.debug_type(part);
        let operands = [&[part.id, self.number(count)], more].concat();
        Described {
            id: self.declare_debug(op, &operands),
            bits: part.bits.saturating_mul(count),
        }
    }

    /// A length that is not known is 0.
    fn array(&mut self, element: TypeId, length: Option<ConstantId>, stride: u32) -> Described {
        let count = match length.map(|length| self.module.constants[length].kind) {
            Some(
                ConstantKind::Scalar(count) | ConstantKind::Specialization { default: count, .. },
            ) => count as u32,
            _ => 0,
        };
        let packed = self.repeated(Debug::TypeArray, element, count, &[]);
        let bits = packed
            .bits
            .max(stride.saturating_mul(8).saturating_mul(count));
        Described { bits, ..packed }
    }

    /// Where memory is not laid out, each member follows the last.
    fn structure(&mut self, id: StructId) -> Described {
        let found = &self.module.types[id];
        let (mut members, mut bits) = (Vec::new(), 0_u32);
        for member in &found.members {
            let (name, ty) = (self.source_name(member.name), self.debug_type(member.ty));
            let offset = member.offset.map_or(bits, |bytes| bytes.saturating_mul(8));
            let mut operands = vec![name, ty.id];
            operands.extend(self.declared_at(Span::NONE));
            operands.extend([offset, ty.bits, PUBLIC].map(|it| self.number(it)));
            members.push(self.declare_debug(Debug::TypeMember, &operands));
            bits = bits.max(offset.saturating_add(ty.bits));
        }
        let (name, size) = (self.source_name(found.name), self.number(bits));
        let id = self.composite([name, name], size, &members);
        Described { id, bits }
    }

    /// The set marks such a type by the `@` of its linkage name.
    fn opaque(&mut self, name: &str) -> Described {
        let names = [self.text(name), self.text(&format!("@{name}"))];
        let id = self.composite(names, self.described.none, &[]);
        Described { id, bits: 0 }
    }

    fn composite(&mut self, [name, linkage]: [Word; 2], size: Word, members: &[Word]) -> Word {
        let mut operands = vec![name, self.number(STRUCTURE)];
        operands.extend(self.declared_at(Span::NONE));
        operands.extend([self.described.unit, linkage, size, self.number(PUBLIC)]);
        operands.extend(members);
        self.declare_debug(Debug::TypeComposite, &operands)
    }
}

/// Such as `int` and `int16_t`, which both languages have.
fn sized(name: &str, bits: u8) -> String {
    match bits {
        32 => name.to_owned(),
        _ => format!("{name}{bits}_t"),
    }
}
