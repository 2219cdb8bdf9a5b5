//! What types need.
//!
//! An 8- or 16-bit type that is only loaded, stored and widened needs just the capability of its
//! storage class, which many more devices have than have its arithmetic.

use ::spirv::{Capability as C, Dim, ImageFormat, Op as Spv, StorageClass};

use super::Needs;
use crate::ir::{FloatFormat, Function, Image, Inst, Op, Operand, StructKind, Type, TypeId};
use crate::opcode::microscaling;

/// Sets of narrow scalars, as bits.
const INT8: u8 = 1;
const INT16: u8 = 2;
const FLOAT16: u8 = 4;

#[derive(Default)]
pub(super) struct Narrow {
    /// Those that each declared type holds, other than behind a pointer. Empty while none does.
    held: Box<[u8]>,
    declared: u8,
    stored: u8,
    computed: u8,
}

impl Narrow {
    #[inline(always)]
    pub(super) fn is_declared(&self) -> bool {
        self.declared != 0
    }

    fn held_by(&self, ty: TypeId) -> u8 {
        if self.is_declared() {
            self.held[ty.index()]
        } else {
            0
        }
    }
}

impl Needs<'_> {
    /// A type is declared, after its parts.
    pub(in crate::spirv) fn ty(&mut self, ty: TypeId) {
        let types = &self.module.types;
        let mut held = 0;
        match types[ty] {
            Type::Int { bits: 8, .. } => held = INT8,
            Type::Int { bits: 16, .. } => held = INT16,
            Type::Int { bits: 64, .. } => self.add(C::Int64),
            Type::Float { bits: 64, .. } => self.add(C::Float64),
            Type::Float {
                format: FloatFormat::BFloat16,
                ..
            } => self.add(C::BFloat16TypeKHR),
            Type::Float { bits: 16, .. } => held = FLOAT16,
            Type::Float { bits: ..=8, format } => self.small_float(format),
            Type::Vector {
                component: part, ..
            }
            | Type::Matrix { column: part, .. }
            | Type::Array { element: part, .. } => {
                held = self.narrow.held_by(part);
            }
            Type::Struct(id) if self.narrow.is_declared() => {
                held = types[id]
                    .members
                    .iter()
                    .fold(0, |all, member| all | self.narrow.held_by(member.ty));
            }
            Type::Pointer { class, pointee } => self.pointer(class, pointee),
            Type::Image(image) => self.image(image),
            Type::Opaque { opcode, operands } => {
                self.has_scene |= opcode == Spv::TypeAccelerationStructureKHR as u16;
                if let Some(op) = Spv::from_u32(opcode as u32) {
                    self.opcode(op);
                }
                if opcode == Spv::TypeVector as u16
                    && matches!(types[operands], [_, Operand::Literal(5..)])
                {
                    self.add(C::LongVectorEXT);
                }
                if let [Operand::Type(component), ..] = types[operands] {
                    held = self.narrow.held_by(component);
                    self.computes_with(component);
                }
            }
            _ => {}
        }
        if held != 0 {
            if !self.narrow.is_declared() {
                self.narrow.held = vec![0; types.len()].into();
            }
            self.narrow.held[ty.index()] = held;
            self.narrow.declared |= held;
        }
    }

    fn small_float(&mut self, format: FloatFormat) {
        let capability = match format {
            FloatFormat::E2M1 => microscaling::FLOAT4_CAPABILITY,
            FloatFormat::E2M3 | FloatFormat::E3M2 => microscaling::FLOAT6_CAPABILITY,
            FloatFormat::UE8M0 => microscaling::UE8M0_CAPABILITY,
            FloatFormat::MxInt8 => microscaling::MX_INT8_CAPABILITY,
            _ => return self.add(C::Float8EXT),
        };
        if !self.capabilities.contains(&capability) {
            self.capabilities.push(capability);
        }
        self.extension(microscaling::EXTENSION);
    }

    fn pointer(&mut self, class: StorageClass, pointee: TypeId) {
        use StorageClass::*;
        match class {
            PhysicalStorageBuffer => self.add(C::PhysicalStorageBufferAddresses),
            TileImageEXT => self.add(C::TileImageColorReadAccessEXT),
            TileAttachmentQCOM => self.add(C::TileShadingQCOM),
            HitObjectAttributeNV => self.add(C::ShaderInvocationReorderNV),
            HitObjectAttributeEXT => self.add(C::ShaderInvocationReorderEXT),
            _ => {}
        }
        let held = self.narrow.held_by(pointee);
        if held == 0 {
            return;
        }
        let is_block = match self.module.types[pointee] {
            Type::Struct(id) => self.module.types[id].kind != StructKind::Plain,
            _ => false,
        };
        let [bytes, halves] = match class {
            StorageBuffer | PhysicalStorageBuffer => {
                [C::StorageBuffer8BitAccess, C::StorageBuffer16BitAccess]
            }
            Uniform => [
                C::UniformAndStorageBuffer8BitAccess,
                C::UniformAndStorageBuffer16BitAccess,
            ],
            PushConstant => [C::StoragePushConstant8, C::StoragePushConstant16],
            Input | Output => [C::Int8, C::StorageInputOutput16],
            Workgroup if is_block => {
                self.computes_with(pointee);
                [
                    C::WorkgroupMemoryExplicitLayout8BitAccessKHR,
                    C::WorkgroupMemoryExplicitLayout16BitAccessKHR,
                ]
            }
            _ => return self.computes_with(pointee),
        };
        self.narrow.stored |= held;
        if held & INT8 != 0 {
            self.add(bytes);
        }
        if held & (INT16 | FLOAT16) != 0 {
            self.add(halves);
        }
    }

    fn image(&mut self, image: Image) {
        use ImageFormat::*;
        let pick = |storage, sampled| if image.storage { storage } else { sampled };
        match image.dim {
            Dim::Dim1D => self.add(pick(C::Image1D, C::Sampled1D)),
            Dim::DimRect => self.add(pick(C::ImageRect, C::SampledRect)),
            Dim::DimBuffer => self.add(pick(C::ImageBuffer, C::SampledBuffer)),
            Dim::DimCube if image.arrayed => self.add(pick(C::ImageCubeArray, C::SampledCubeArray)),
            Dim::DimSubpassData => return self.add(C::InputAttachment),
            _ => {}
        }
        if image.multisampled && image.storage {
            self.add(C::StorageImageMultisample);
            if image.arrayed {
                self.add(C::ImageMSArray);
            }
        }
        match self.module.types[image.texel] {
            Type::Int { bits: 64, .. } => self.add(C::Int64ImageEXT),
            Type::Float { bits: 16, .. } => self.add_all(&[C::Float16, C::Float16ImageAMD]),
            _ => {}
        }
        match image.format {
            Unknown | Rgba32f | Rgba16f | R32f | Rgba8 | Rgba8Snorm | Rgba32i | Rgba16i
            | Rgba8i | R32i | Rgba32ui | Rgba16ui | Rgba8ui | R32ui => {}
            R64i | R64ui => self.add(C::Int64ImageEXT),
            _ => self.add(C::StorageImageExtendedFormats),
        }
    }

    /// Values of this type are used for more than storage.
    #[inline(always)]
    pub(in crate::spirv) fn computes_with(&mut self, ty: TypeId) {
        if self.narrow.is_declared() {
            self.arithmetic(self.narrow.held_by(ty));
        }
    }

    fn arithmetic(&mut self, scalars: u8) {
        if scalars & !self.narrow.computed == 0 {
            return;
        }
        self.narrow.computed |= scalars;
        for (scalar, capability) in [(INT8, C::Int8), (INT16, C::Int16), (FLOAT16, C::Float16)] {
            if scalars & scalar != 0 {
                self.add(capability);
            }
        }
    }

    pub(super) fn narrow_arithmetic(
        &mut self,
        function: &Function,
        inst: &Inst,
        mut operands: &[Operand],
    ) {
        let only_moves = matches!(
            inst.op,
            Op::Core(
                Spv::Load
                    | Spv::Store
                    | Spv::CopyObject
                    | Spv::FConvert
                    | Spv::SConvert
                    | Spv::UConvert
            )
        );
        while let [operand, rest @ ..] = operands {
            if let Operand::Value(value) = *operand {
                self.handles(self.module.type_of(function, value), only_moves);
            }
            operands = rest;
        }
        self.handles(inst.ty, only_moves);
    }

    /// The capabilities of storage let no aggregate be moved.
    #[inline(always)]
    fn handles(&mut self, ty: TypeId, only_moves: bool) {
        let held = self.narrow.held[ty.index()];
        if held & !self.narrow.computed != 0
            && (!only_moves
                || matches!(self.module.types[ty], Type::Struct(_) | Type::Array { .. }))
        {
            self.arithmetic(held);
        }
    }

    pub(super) fn finish_types(&mut self) {
        let halves = if self.narrow.stored & (INT16 | FLOAT16) != 0 {
            INT16 | FLOAT16
        } else {
            0
        };
        self.arithmetic(self.narrow.declared & !(self.narrow.stored | halves));
        let allowing = [C::RayTracingKHR, C::RayTracingNV, C::DisplacementMicromapNV];
        if self.has_scene && !allowing.into_iter().any(|capability| self.has(capability)) {
            self.add(C::RayQueryKHR);
        }
    }
}
