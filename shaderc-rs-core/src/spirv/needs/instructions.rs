//! What an instruction needs, given its operands.

use ::spirv::{Capability as C, Decoration as Kind, Dim, GroupOperation, ImageFormat};
use ::spirv::{ImageOperands, LoopControl, Op as Spv, Scope, StorageClass};

use super::Needs;
use crate::ir::{Flags, Function, Inst, Op, Operand, StructKind, Type, TypeId, Value};
use crate::opcode::{self, Effect, Family, Row, TexelAccess};
use crate::options::SpirvVersion;

impl Needs<'_> {
    #[inline(always)]
    pub(in crate::spirv) fn instruction(
        &mut self,
        function: &Function,
        inst: &Inst,
        operands: &[Operand],
    ) {
        if self.narrow.is_declared() {
            self.narrow_arithmetic(function, inst, operands);
        }
        match inst.op {
            Op::Core(Spv::Load | Spv::Store) => {
                if let [_, .., Operand::Literal(_), scope] = operands {
                    self.scope(Some(scope));
                }
            }
            Op::Core(Spv::AccessChain) => self.access_chain(function, inst.flags, operands),
            _ => self.by_row(function, inst),
        }
    }

    fn by_row(&mut self, function: &Function, inst: &Inst) {
        let row = inst.op.row();
        if !matches!(
            row,
            Row {
                capabilities: [],
                extension: None,
                ..
            }
        ) {
            self.row(row);
        }
        if let Op::Core(op) = inst.op
            && !matches!(row.effect, Effect::Trivial)
        {
            self.operation(function, inst, op, row.family);
        }
    }

    fn row(&mut self, row: &Row) {
        self.add_all(row.capabilities);
        if let Some(extension) = row.extension {
            self.extension(extension);
        }
    }

    /// An instruction that stands outside functions.
    pub(in crate::spirv) fn opcode(&mut self, op: Spv) {
        self.row(opcode::core(op));
        if let Spv::DecorateId | Spv::ExecutionModeId = op {
            self.at_least(SpirvVersion::V1_2, "a constant as a qualifier's operand");
        }
    }

    pub(in crate::spirv) fn loop_control(&mut self, op: Op) {
        let Op::Loop(control) = op else { return };
        if control.bits() >= LoopControl::MIN_ITERATIONS.bits() {
            self.at_least(SpirvVersion::V1_4, "a hint at a loop's iterations");
        } else if control.bits() >= LoopControl::DEPENDENCY_INFINITE.bits() {
            self.at_least(SpirvVersion::V1_1, "a hint at a loop's dependencies");
        }
    }

    fn operand_type(&self, function: &Function, inst: &Inst, index: usize) -> TypeId {
        match function.operands[inst.operands].get(index) {
            Some(&Operand::Value(value)) => self.module.type_of(function, value),
            _ => TypeId::VOID,
        }
    }

    fn known(&self, operand: Option<&Operand>) -> Option<u64> {
        self.module.constants.bits(operand?.as_constant()?)
    }

    fn operation(&mut self, function: &Function, inst: &Inst, op: Spv, family: Family) {
        let operands = &function.operands[inst.operands];
        match (op, family) {
            (Spv::ControlBarrier, _) => self.scope(operands.get(1)),
            (Spv::MemoryBarrier, _) => self.scope(operands.first()),
            (Spv::DecorateId, _) => self.opcode(op),
            (Spv::Decorate, _) => {
                if let [_, Operand::Literal(kind), rest @ ..] = operands {
                    self.decoration(*kind, rest);
                }
            }
            (Spv::RayQueryInitializeKHR, _) => self.ray_flags(operands.get(2)),
            (Spv::TraceRayKHR, _) => self.ray_flags(operands.get(1)),
            (_, Family::Atomic) => self.atomic(function, inst, op),
            (_, Family::Texel(access)) => self.image_access(function, inst, access),
            (_, Family::SubgroupArithmetic) => {
                let clustered = GroupOperation::ClusteredReduce as u32;
                self.add(match operands.get(1) {
                    Some(&Operand::Literal(kind)) if kind == clustered => {
                        C::GroupNonUniformClustered
                    }
                    Some(&Operand::Literal(kind)) if kind > clustered => {
                        C::GroupNonUniformPartitionedEXT
                    }
                    _ => C::GroupNonUniformArithmetic,
                });
            }
            (_, Family::IntegerDot) => {
                let types = &self.module.types;
                let input = self.operand_type(function, inst, 0);
                self.add(
                    match (types[types.scalar(input)], types.components(input)) {
                        (_, 1) => C::DotProductInput4x8BitPacked,
                        (Type::Int { bits: 8, .. }, 4) => C::DotProductInput4x8Bit,
                        _ => C::DotProductInputAll,
                    },
                );
            }
            _ => {}
        }
    }

    fn scope(&mut self, scope: Option<&Operand>) {
        if self.module.vulkan_memory_model && self.known(scope) == Some(Scope::Device as u64) {
            self.add(C::VulkanMemoryModelDeviceScope);
        }
    }

    fn ray_flags(&mut self, flags: Option<&Operand>) {
        use ::spirv::RayFlags;
        let flags = RayFlags::from_bits_retain(self.known(flags).unwrap_or(0) as u32);
        if flags.intersects(RayFlags::SKIP_TRIANGLES_KHR | RayFlags::SKIP_AAB_BS_KHR) {
            self.add(C::RayTraversalPrimitiveCullingKHR);
        }
        if flags.contains(RayFlags::FORCE_OPACITY_MICROMAP2_STATE_EXT) {
            self.add(C::RayTracingOpacityMicromapEXT);
        }
    }

    fn atomic(&mut self, function: &Function, inst: &Inst, op: Spv) {
        let types = &self.module.types;
        let pointer = self.operand_type(function, inst, 0);
        self.scope(function.operands[inst.operands].get(1));
        let adds = op == Spv::AtomicFAddEXT;
        let compares = matches!(op, Spv::AtomicFMinEXT | Spv::AtomicFMaxEXT);
        let capability = match types[types.pointee(pointer).unwrap_or(pointer)] {
            Type::Int { bits: 64, .. } => C::Int64Atomics,
            Type::Vector { .. } => C::AtomicFloat16VectorNV,
            Type::Float { bits: 16, .. } if adds => C::AtomicFloat16AddEXT,
            Type::Float { bits: 32, .. } if adds => C::AtomicFloat32AddEXT,
            Type::Float { bits: 64, .. } if adds => C::AtomicFloat64AddEXT,
            Type::Float { bits: 16, .. } if compares => C::AtomicFloat16MinMaxEXT,
            Type::Float { bits: 32, .. } if compares => C::AtomicFloat32MinMaxEXT,
            Type::Float { bits: 64, .. } if compares => C::AtomicFloat64MinMaxEXT,
            _ => return,
        };
        self.add(capability);
        if adds && capability == C::AtomicFloat16AddEXT {
            // The instruction itself is this extension's.
            self.extension("SPV_EXT_shader_atomic_float_add");
        }
    }

    fn image_access(&mut self, function: &Function, inst: &Inst, access: TexelAccess) {
        let operands = &function.operands[inst.operands];
        let mask = operands.iter().find_map(|operand| match *operand {
            Operand::Literal(mask) => Some(ImageOperands::from_bits_retain(mask)),
            _ => None,
        });
        let is_storage = matches!(access, TexelAccess::Read | TexelAccess::Write);
        if is_storage
            && let Type::Image(image) = self.module.types[self.operand_type(function, inst, 0)]
            && image.format == ImageFormat::Unknown
            && image.dim != Dim::DimSubpassData
        {
            self.add(if access == TexelAccess::Write {
                C::StorageImageWriteWithoutFormat
            } else {
                C::StorageImageReadWithoutFormat
            });
        }
        let Some(mask) = mask else { return };
        if mask.intersects(
            ImageOperands::OFFSET | ImageOperands::CONST_OFFSETS | ImageOperands::OFFSETS,
        ) {
            self.add(C::ImageGatherExtended);
        }
        if mask.contains(ImageOperands::MIN_LOD) {
            self.add(C::MinLod);
        }
        if mask.intersects(ImageOperands::LOD | ImageOperands::BIAS) {
            match access {
                TexelAccess::Gather => self.add(C::ImageGatherBiasLodAMD),
                _ if is_storage => self.add(C::ImageReadWriteLodAMD),
                _ => {}
            }
        }
        if mask.intersects(ImageOperands::MAKE_TEXEL_AVAILABLE | ImageOperands::MAKE_TEXEL_VISIBLE)
        {
            self.scope(operands.last());
        }
    }

    fn access_chain(&mut self, function: &Function, flags: Flags, operands: &[Operand]) {
        let module = self.module;
        let [Operand::Value(base), indices @ ..] = operands else {
            return;
        };
        let Type::Pointer { class, pointee } = module.types[module.type_of(function, *base)] else {
            return;
        };
        match class {
            StorageClass::Input | StorageClass::Output => self.built_in_member(pointee, indices),
            StorageClass::UniformConstant
            | StorageClass::TileAttachmentQCOM
            | StorageClass::Uniform
            | StorageClass::StorageBuffer => {
                if let (Type::Array { .. }, [Operand::Value(Value::Local(_)), ..]) =
                    (module.types[pointee], indices)
                {
                    self.descriptor_index(
                        module.types.innermost(pointee),
                        flags.has(Flags::NON_UNIFORM),
                    );
                }
            }
            _ => {}
        }
    }

    /// Some members of a block of built-ins need their capability only when they are used.
    fn built_in_member(&mut self, mut ty: TypeId, mut indices: &[Operand]) {
        let module = self.module;
        while let (Type::Array { element, .. }, [_, rest @ ..]) = (module.types[ty], indices) {
            (ty, indices) = (element, rest);
        }
        if let Type::Struct(id) = module.types[ty]
            && let Some(index) = self.known(indices.first())
            && let Some(built_in) = module.decorations.literal(
                module.types[id].members[index as usize].decorations,
                Kind::BuiltIn,
            )
        {
            self.built_in(built_in);
        }
    }

    /// An array of `element`s is indexed by a value that is not constant.
    fn descriptor_index(&mut self, element: TypeId, is_non_uniform: bool) {
        let types = &self.module.types;
        let resource = match types[element] {
            Type::SampledImage(image) => types[image],
            other => other,
        };
        let (dynamic, non_uniform) = match resource {
            Type::Image(image) => match (image.dim, image.storage) {
                (Dim::DimSubpassData, _) => (
                    Some(C::InputAttachmentArrayDynamicIndexing),
                    C::InputAttachmentArrayNonUniformIndexing,
                ),
                (Dim::DimBuffer, false) => (
                    Some(C::UniformTexelBufferArrayDynamicIndexing),
                    C::UniformTexelBufferArrayNonUniformIndexing,
                ),
                (Dim::DimBuffer, true) => (
                    Some(C::StorageTexelBufferArrayDynamicIndexing),
                    C::StorageTexelBufferArrayNonUniformIndexing,
                ),
                (_, false) => (None, C::SampledImageArrayNonUniformIndexing),
                (_, true) => (None, C::StorageImageArrayNonUniformIndexing),
            },
            Type::Opaque { opcode, .. } if opcode == Spv::TypeTensorARM as u16 => (
                Some(C::StorageTensorArrayDynamicIndexingARM),
                C::StorageTensorArrayNonUniformIndexingARM,
            ),
            Type::Sampler => (None, C::SampledImageArrayNonUniformIndexing),
            Type::Struct(id) => match types[id].kind {
                StructKind::Block => (None, C::UniformBufferArrayNonUniformIndexing),
                StructKind::StorageBlock => (None, C::StorageBufferArrayNonUniformIndexing),
                StructKind::Plain => return,
            },
            _ => return,
        };
        if let Some(capability) = if is_non_uniform {
            Some(non_uniform)
        } else {
            dynamic
        } {
            self.add(capability);
        }
    }
}
