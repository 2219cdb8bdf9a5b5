//! Declares types, each when it is first used.

use ::spirv::{Decoration as Kind, FPEncoding, Op, StorageClass};

use super::{Section, Word, Writer, messages};
use crate::ir::{FloatFormat, Image, Struct, StructId, StructKind, Type, TypeId};
use crate::opcode::microscaling;
use crate::options::SpirvVersion;

impl Writer<'_> {
    #[inline(always)]
    pub(super) fn ty(&mut self, ty: TypeId) -> Word {
        match self.type_ids[ty.index()] {
            0 => self.declare_with_pointees(ty),
            id => id,
        }
    }

    /// The class that stands for `class` in this version of SPIR-V.
    pub(super) fn storage_class(&self, class: StorageClass) -> StorageClass {
        match class {
            StorageClass::StorageBuffer if self.version < SpirvVersion::V1_3 => {
                StorageClass::Uniform
            }
            class => class,
        }
    }

    /// What addresses point to is declared last, so that recursion neither circles nor runs deep.
    fn declare_with_pointees(&mut self, ty: TypeId) -> Word {
        self.type_depth += 1;
        let id = self.declare(ty);
        self.type_ids[ty.index()] = id;
        while self.type_depth == 1
            && let Some(pointer) = self.forward_pointers.pop()
        {
            if let Type::Pointer { class, pointee } = self.module.types[pointer] {
                let words = [
                    self.type_ids[pointer.index()],
                    class as u32,
                    self.ty(pointee),
                ];
                self.declarations.emit(Op::TypePointer, &words);
                self.needs.ty(pointer);
            }
        }
        self.type_depth -= 1;
        id
    }

    fn declare(&mut self, ty: TypeId) -> Word {
        let types = &self.module.types;
        let id = self.fresh_id();
        let (op, words): (_, &[u32]) = match types[ty] {
            Type::Void => (Op::TypeVoid, &[id]),
            Type::Bool => (Op::TypeBool, &[id]),
            Type::Int { bits, signed } => (Op::TypeInt, &[id, bits as u32, signed as u32]),
            Type::Float { bits, format } => match encoding(format) {
                None => (Op::TypeFloat, &[id, bits as u32]),
                Some(encoding) => (Op::TypeFloat, &[id, bits as u32, encoding]),
            },
            Type::Vector { component, count } => (Op::TypeVector, &[id, self.ty(component), count]),
            Type::Matrix { column, count } => (Op::TypeMatrix, &[id, self.ty(column), count]),
            Type::Array {
                element,
                length,
                stride,
            } => {
                if stride != 0 {
                    self.annotations
                        .emit(Op::Decorate, &[id, Kind::ArrayStride as u32, stride]);
                }
                match length {
                    Some(length) => (
                        Op::TypeArray,
                        &[id, self.ty(element), self.constant(length)],
                    ),
                    None => (Op::TypeRuntimeArray, &[id, self.ty(element)]),
                }
            }
            Type::Struct(definition) => {
                self.declare_struct(id, definition);
                self.needs.ty(ty);
                return id;
            }
            Type::Pointer { class, pointee } => {
                if matches!(class, StorageClass::PhysicalStorageBuffer)
                    && matches!(types[pointee], Type::Struct(_))
                    && self.type_ids[pointee.index()] == 0
                {
                    self.forward_pointers.push(ty);
                    self.declarations
                        .emit(Op::TypeForwardPointer, &[id, class as u32]);
                    return id;
                }
                (
                    Op::TypePointer,
                    &[id, self.storage_class(class) as u32, self.ty(pointee)],
                )
            }
            Type::Image(image) => (Op::TypeImage, &self.image_words(id, image)),
            Type::Sampler => (Op::TypeSampler, &[id]),
            Type::SampledImage(image) => (Op::TypeSampledImage, &[id, self.ty(image)]),
            Type::Opaque { opcode, operands } => {
                let mut words = Section::default();
                words.push(id);
                for &operand in &types[operands] {
                    self.operand(operand, &mut words);
                }
                let start = self.declarations.begin(words.as_slice());
                self.declarations.end(start, opcode);
                self.needs.ty(ty);
                return id;
            }
        };
        self.declarations.emit(op, words);
        self.needs.ty(ty);
        id
    }

    fn image_words(&mut self, id: Word, image: Image) -> [u32; 8] {
        let Image {
            texel,
            dim,
            depth,
            arrayed,
            multisampled,
            storage,
            format,
        } = image;
        let sampled = if storage { 2 } else { 1 };
        [
            id,
            self.ty(texel),
            dim as u32,
            depth as u32,
            arrayed as u32,
            multisampled as u32,
            sampled,
            format as u32,
        ]
    }

    fn declare_struct(&mut self, id: Word, definition: StructId) {
        let definition = &self.module.types[definition];
        let members = definition.members.as_slice();
        self.check_limit(members.len(), messages::MEMBERS, self.needs.span);
        let mut rest = members;
        while let [member, more @ ..] = rest {
            self.ty(member.ty);
            rest = more;
        }
        self.annotate_struct(id, definition);
        let start = self.declarations.begin(&[id]);
        rest = members;
        while let [member, more @ ..] = rest {
            self.declarations.push(self.type_ids[member.ty.index()]);
            rest = more;
        }
        self.declarations.end(start, Op::TypeStruct as u16);
    }

    fn annotate_struct(&mut self, id: Word, definition: &Struct) {
        self.name(&[id], definition.name);
        match definition.kind {
            StructKind::Plain => {}
            StructKind::StorageBlock if self.version < SpirvVersion::V1_3 => {
                self.mark(id, Kind::BufferBlock)
            }
            _ => self.mark(id, Kind::Block),
        }
        self.decorate(&[id], definition.decorations);
        let (mut index, mut rest) = (0, definition.members.as_slice());
        while let [member, more @ ..] = rest {
            self.name(&[id, index], member.name);
            let annotations = &mut self.annotations;
            if let Some(offset) = member.offset {
                annotations.emit(
                    Op::MemberDecorate,
                    &[id, index, Kind::Offset as u32, offset],
                );
            }
            if let Some(matrix) = member.matrix {
                let order = if matrix.row_major {
                    Kind::RowMajor
                } else {
                    Kind::ColMajor
                };
                annotations.emit(Op::MemberDecorate, &[id, index, order as u32]);
                annotations.emit(
                    Op::MemberDecorate,
                    &[id, index, Kind::MatrixStride as u32, matrix.stride],
                );
            }
            self.decorate(&[id, index], member.decorations);
            (index, rest) = (index + 1, more);
        }
    }
}

fn encoding(format: FloatFormat) -> Option<u32> {
    match format {
        FloatFormat::Ieee => None,
        FloatFormat::E2M3 => Some(microscaling::E2M3_ENCODING),
        FloatFormat::E3M2 => Some(microscaling::E3M2_ENCODING),
        FloatFormat::UE8M0 => Some(microscaling::UE8M0_ENCODING),
        FloatFormat::MxInt8 => Some(microscaling::MX_INT8_ENCODING),
        FloatFormat::E2M1 => Some(microscaling::E2M1_ENCODING),
        FloatFormat::BFloat16 => Some(FPEncoding::BFloat16KHR as u32),
        FloatFormat::E4M3 => Some(FPEncoding::Float8E4M3EXT as u32),
        FloatFormat::E5M2 => Some(FPEncoding::Float8E5M2EXT as u32),
    }
}
