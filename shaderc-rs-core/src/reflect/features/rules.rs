//! The features that follow from how a module uses its capabilities.
//!
//! A number is that of a rule of the specification: 06267 is VUID-RuntimeSpirv-…-06267.

use ::spirv::{BuiltIn, Capability, Decoration, Dim, ExecutionMode, ImageFormat, ImageOperands};
use ::spirv::{Op, Scope, StorageClass as Class};

use super::Demands;
use super::module::{Inst, Module};
use crate::hash::{Map, Set};
use crate::opcode::{self, Family, TexelAccess, microscaling};
use crate::options::{Stage, Target};

struct Rules<'a> {
    module: &'a Module<'a>,
    stage: Stage,
    demands: &'a mut Demands,
    /// For each type that holds scalars of 8 or 16 bits, the sum of those widths.
    narrow: Map<u32, u32>,
    mentioned: Set<u32>,
    /// Whether a mesh shader makes points, and has not been seen to give them a size.
    has_unsized_points: bool,
}

pub(super) fn apply(module: &Module, stage: Stage, demands: &mut Demands) {
    let mut rules = Rules {
        module,
        stage,
        demands,
        narrow: Map::default(),
        mentioned: Set::default(),
        has_unsized_points: false,
    };
    match stage {
        Stage::Task => rules.need("taskShader"),
        Stage::Mesh => rules.need("meshShader"),
        _ => {}
    }
    for &inst in module.instructions.as_slice() {
        rules.instruction(inst);
    }
    // 09218
    if rules.has_unsized_points {
        rules.need("maintenance5");
    }
}

impl Rules<'_> {
    fn need(&mut self, feature: &str) {
        self.demands.feature(feature);
    }

    fn instruction(&mut self, inst: Inst) {
        let module = self.module;
        let is_scope = |id, scope: Scope| module.number(id) == Some(scope as u32);
        let width = |ty| module.scalar(ty).map(|(_, width)| width);
        match (inst.op, inst.operands) {
            (Op::Capability, &[capability]) => self.capability(capability),
            (Op::ExecutionMode | Op::ExecutionModeId, &[_, mode, ..]) => self.mode(mode),
            (Op::Decorate, &[_, kind, first]) | (Op::MemberDecorate, &[_, _, kind, first]) => {
                self.decoration(kind, first)
            }
            (Op::TypeInt | Op::TypeFloat, &[id, width @ (8 | 16), ..]) => {
                self.narrow.insert(id, width);
            }
            (Op::TypeVector | Op::TypeMatrix | Op::TypeArray, &[id, part, _])
            | (Op::TypeRuntimeArray, &[id, part]) => self.aggregate(id, &[part]),
            (Op::TypeStruct, &[id, ref members @ ..]) => self.aggregate(id, members),
            (Op::TypePointer, &[id, ..]) => self.narrow_storage(id),
            // 10164
            (Op::TypeCooperativeMatrixKHR, &[_, _, scope, ..])
                if is_scope(scope, Scope::Workgroup) =>
            {
                self.need("cooperativeMatrixWorkgroupScope")
            }
            // 06372
            (Op::Variable, &[_, _, class, _initializer]) if class == Class::Workgroup as u32 => {
                self.need("shaderZeroInitializeWorkgroupMemory")
            }
            (Op::Load | Op::ArrayLength, &[_, _, pointer, ..]) => self.mention(pointer),
            (Op::FunctionCall, &[_, _, _, ref arguments @ ..]) => {
                arguments.iter().for_each(|&value| self.mention(value))
            }
            (Op::AccessChain | Op::InBoundsAccessChain, &[_, _, base, ref indices @ ..]) => {
                self.mention(base);
                self.access_chain(base, indices)
            }
            (Op::Store, &[pointer, ..]) => self.store(pointer),
            (Op::ImageTexelPointer, &[_, _, image, ..]) => {
                self.mention(image);
                // 10706
                if self.class(image) == Some(Class::TileAttachmentQCOM) {
                    self.need("tileShadingAtomicOps");
                }
            }
            // 06267, 06268
            (Op::ReadClockKHR, &[_, _, scope]) if is_scope(scope, Scope::Device) => {
                self.need("shaderDeviceClock")
            }
            (Op::ReadClockKHR, _) => self.need("shaderSubgroupClock"),
            // 10773
            (Op::ExtInstWithForwardRefsKHR, _) => self.need("shaderRelaxedExtendedInstruction"),
            // 10977 to 10979
            (Op::FmaKHR, &[ty, ..]) if let Some(width @ (16 | 32 | 64)) = width(ty) => {
                self.need(&format!("shaderFmaFloat{width}"))
            }
            // 10824
            (
                Op::BitCount
                | Op::BitReverse
                | Op::BitFieldInsert
                | Op::BitFieldSExtract
                | Op::BitFieldUExtract,
                &[_, _, base, ..],
            ) if width(module.type_of(base)) != Some(32) => self.need("maintenance9"),
            (Op::GroupNonUniformPartitionEXT, &[_, _, value]) => self.shares(value),
            (op, operands) => match opcode::core(op).family {
                Family::Atomic => self.atomic(op, operands),
                Family::Subgroup | Family::SubgroupArithmetic => self.subgroup(op, operands),
                Family::Texel(access) => self.texel(op, access, operands),
                _ => {}
            },
        }
    }

    fn class(&self, pointer: u32) -> Option<Class> {
        Some(self.module.pointer(self.module.type_of(pointer))?.0)
    }

    fn capability(&mut self, number: u32) {
        match Capability::from_u32(number) {
            // Vulkan 1.0's extension has no feature.
            Some(Capability::DrawParameters) if self.demands.version >= Target::Vulkan1_1 => {
                self.need("shaderDrawParameters")
            }
            // A device may not enable the one without the other.
            Some(Capability::VariablePointers) => self.need("variablePointersStorageBuffer"),
            // 10699
            Some(Capability::TileShadingQCOM) if self.stage == Stage::Fragment => {
                self.need("tileShadingFragmentStage")
            }
            Some(Capability::StorageImageReadWithoutFormat) => self.without_format("Read"),
            Some(Capability::StorageImageWriteWithoutFormat) => self.without_format("Write"),
            // These are newer than the `spirv` crate, and so have no place in the registry's rows.
            None => match number {
                microscaling::FLOAT4_CAPABILITY => self.need("shaderFloat4"),
                microscaling::FLOAT6_CAPABILITY => self.need("shaderFloat6"),
                microscaling::UE8M0_CAPABILITY => self.need("shaderFloat8UnsignedE8M0"),
                microscaling::MX_INT8_CAPABILITY => self.need("shaderMXInt8"),
                _ => {}
            },
            _ => {}
        }
    }

    /// 07954, 07955. From Vulkan 1.3 on, each format tells for itself.
    fn without_format(&mut self, access: &str) {
        if self.demands.version < Target::Vulkan1_3 {
            self.need(&format!("shaderStorageImage{access}WithoutFormat"));
        }
    }

    fn mode(&mut self, mode: u32) {
        match ExecutionMode::from_u32(mode) {
            // 06434
            Some(ExecutionMode::LocalSizeId) => self.need("maintenance4"),
            Some(ExecutionMode::OutputPoints) => {
                self.has_unsized_points = self.stage == Stage::Mesh
            }
            _ => {}
        }
    }

    fn decoration(&mut self, kind: u32, operand: u32) {
        if kind == Decoration::Index as u32 && operand > 0 {
            self.need("dualSrcBlend");
        }
        if (kind, operand)
            == (
                Decoration::BuiltIn as u32,
                BuiltIn::PrimitiveShadingRateKHR as u32,
            )
        {
            self.need("primitiveFragmentShadingRate");
            if self.stage == Stage::Mesh {
                self.need("primitiveFragmentShadingRateMeshShader");
            }
        }
    }

    fn aggregate(&mut self, id: u32, parts: &[u32]) {
        if !self.narrow.is_empty() {
            let held = parts.iter().filter_map(|part| self.narrow.get(part));
            self.narrow.insert(id, held.fold(0, |all, one| all | one));
        }
    }

    /// 06328 to 06333, 10756, 10757, 11161, 11162. SPIR-V's capabilities for these leave out shader
    /// records and the floats that are not IEEE's.
    fn narrow_storage(&mut self, pointer: u32) {
        let module = self.module;
        let Some((class, pointee)) = module.pointer(pointer) else {
            return;
        };
        let Some(&widths) = self.narrow.get(&pointee) else {
            return;
        };
        for width in [8, 16].into_iter().filter(|width| widths & width != 0) {
            self.need(&match class {
                // Before SPIR-V 1.3 a storage buffer is in this class too. The rule exempts it, but
                // the validation layers do not.
                Class::Uniform => format!("uniformAndStorageBuffer{width}BitAccess"),
                Class::StorageBuffer
                | Class::PhysicalStorageBuffer
                | Class::ShaderRecordBufferKHR => format!("storageBuffer{width}BitAccess"),
                Class::PushConstant => format!("storagePushConstant{width}"),
                Class::Input | Class::Output if width == 16 => "storageInputOutput16".to_owned(),
                Class::Workgroup if module.is_decorated(pointee, Decoration::Block) => {
                    format!("workgroupMemoryExplicitLayout{width}BitAccess")
                }
                _ => continue,
            });
        }
    }

    /// What Vulkan's features call the descriptors that a variable of this class and type takes.
    fn descriptor(&self, class: Class, ty: u32) -> Option<&'static str> {
        let module = self.module;
        Some(match (module.get(ty).op, module.get(ty).operands) {
            (Op::TypeSampledImage, &[_, image]) => return self.descriptor(class, image),
            (Op::TypeImage, &[_, _, dim, _, _, _, sampled, ..]) => {
                match (Dim::from_u32(dim)?, sampled) {
                    (Dim::DimTileImageDataEXT, _) => return None,
                    (Dim::DimSubpassData, _) => "InputAttachment",
                    (Dim::DimBuffer, 2) => "StorageTexelBuffer",
                    (Dim::DimBuffer, _) => "UniformTexelBuffer",
                    (_, 2) => "StorageImage",
                    _ => "SampledImage",
                }
            }
            (Op::TypeSampler, _) => "SampledImage",
            (Op::TypeTensorARM, _) => "StorageTensor",
            (Op::TypeStruct, _) => match class {
                Class::Uniform if module.is_decorated(ty, Decoration::BufferBlock) => {
                    "StorageBuffer"
                }
                _ if !module.is_decorated(ty, Decoration::Block) => return None,
                Class::Uniform => "UniformBuffer",
                Class::StorageBuffer => "StorageBuffer",
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The rules for a resource hold only if the entry point uses it.
    #[inline]
    fn mention(&mut self, value: u32) {
        if let Inst {
            op: Op::Variable,
            operands: &[ty, id, class, ..],
        } = self.module.get(value)
            && class != Class::Function as u32
            && self.mentioned.insert(id)
        {
            self.variable(id, ty);
        }
    }

    fn variable(&mut self, id: u32, pointer: u32) {
        let module = self.module;
        let Some((class, pointee)) = module.pointer(pointer) else {
            return;
        };
        let ty = module.innermost(pointee);
        let is = |kind| {
            let mut members = module.members(ty).peekable();
            module.is_decorated(id, kind)
                || members.peek().is_some()
                    && members
                        .all(|(member, _)| module.decoration(ty, Some(member), kind).is_some())
        };
        match (class, self.descriptor(class, ty)) {
            // 10711
            (Class::TileAttachmentQCOM, Some("SampledImage")) => {
                self.need("tileShadingSampledAttachments")
            }
            // 09558
            (_, Some("InputAttachment")) if !is(Decoration::InputAttachmentIndex) => {
                self.need("dynamicRenderingLocalRead")
            }
            // 11806
            (_, Some("UniformBuffer"))
                if let Some((_, last)) = module.members(ty).last()
                    && module.get(last).op == Op::TypeRuntimeArray =>
            {
                self.need("shaderUniformBufferUnsizedArray")
            }
            (_, Some("StorageBuffer" | "StorageImage" | "StorageTexelBuffer")) => {
                let image = module.get(ty);
                let lacks_format =
                    image.op == Op::TypeImage && image.operands[7] == ImageFormat::Unknown as u32;
                if !is(Decoration::NonWritable) {
                    self.may_write();
                }
                for (access, kind) in [
                    ("Read", Decoration::NonReadable),
                    ("Write", Decoration::NonWritable),
                ] {
                    if lacks_format && !is(kind) {
                        self.without_format(access);
                    }
                }
            }
            _ => {}
        }
    }

    /// 06340, 06341
    fn may_write(&mut self) {
        match self.stage {
            Stage::Fragment => self.need("fragmentStoresAndAtomics"),
            stage if stage <= Stage::Geometry => self.need("vertexPipelineStoresAndAtomics"),
            _ => {}
        }
    }

    /// Buffers that are reached by address or through a heap have no variable to tell of stores.
    fn store(&mut self, pointer: u32) {
        match self.class(pointer) {
            Some(Class::StorageBuffer | Class::PhysicalStorageBuffer | Class::Image) => {
                self.may_write()
            }
            Some(Class::Output) if self.has_unsized_points && self.is_point_size(pointer) => {
                self.has_unsized_points = false
            }
            _ => {}
        }
    }

    /// Of a mesh shader, whose outputs are arrays, of blocks or not.
    fn is_point_size(&self, pointer: u32) -> bool {
        let module = self.module;
        let Inst {
            op: Op::AccessChain,
            operands: &[_, _, base, .., last],
        } = module.get(pointer)
        else {
            return false;
        };
        let block =
            (module.pointer(module.type_of(base))).map_or(0, |(_, ty)| module.innermost(ty));
        [(base, None), (block, module.number(last))]
            .map(|(id, member)| module.decoration(id, member, Decoration::BuiltIn))
            .contains(&Some(BuiltIn::PointSize as u32))
    }

    /// 10127 to 10133 of the standalone rules. As glslang's and DXC's do, our modules leave out the
    /// four capabilities that Vulkan 1.0 has for this: naga refuses some, and vulkano would refuse
    /// the devices of programs that work with those compilers.
    fn access_chain(&mut self, base: u32, indices: &[u32]) {
        let module = self.module;
        if let [index, ..] = *indices
            && !module.is_constant(index)
            && let Some((class, array)) = module.pointer(module.type_of(base))
            && let Some(kind) = (module.element(array)).and_then(|ty| self.descriptor(class, ty))
        {
            self.need(&format!("shader{kind}ArrayDynamicIndexing"));
        }
    }

    /// 06278, 06279, 06284 to 06288, 06335 to 06339
    fn atomic(&mut self, op: Op, operands: &[u32]) {
        let module = self.module;
        let (ty, pointer) = match (op, operands) {
            (Op::AtomicStore, &[pointer, _, _, value]) => (module.type_of(value), pointer),
            (_, &[ty, _, pointer, ..]) => (ty, pointer),
            _ => return,
        };
        if op != Op::AtomicLoad {
            self.store(pointer);
        }
        let place = match self.class(pointer) {
            Some(Class::Image) => "Image",
            Some(Class::Workgroup | Class::TaskPayloadWorkgroupEXT) => "Shared",
            _ => "Buffer",
        };
        let operation = match op {
            Op::AtomicFAddEXT => "AtomicAdd",
            Op::AtomicFMinEXT | Op::AtomicFMaxEXT => "AtomicMinMax",
            _ => "Atomics",
        };
        match (module.get(ty).op, module.scalar(ty), place) {
            (Op::TypeInt, Some((_, 64)), _) => self.need(&format!("shader{place}Int64Atomics")),
            (Op::TypeFloat, Some((_, width @ 32)), _)
            | (Op::TypeFloat, Some((_, width @ (16 | 64))), "Buffer" | "Shared") => {
                self.need(&format!("shader{place}Float{width}{operation}"))
            }
            _ => {}
        }
    }

    fn subgroup(&mut self, op: Op, operands: &[u32]) {
        match (op, operands) {
            (Op::GroupNonUniformAllEqual, &[_, _, _, value]) | (_, &[_, value, ..]) => {
                self.shares(value)
            }
            _ => {}
        }
        match (op, operands) {
            // 06276, 06277
            (Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast, &[.., lane])
                if !self.module.is_constant(lane) =>
            {
                self.need("subgroupBroadcastDynamicId")
            }
            // 09566
            (Op::GroupNonUniformRotateKHR, [_, _, _, _, _, _cluster_size]) => {
                self.need("shaderSubgroupRotateClustered")
            }
            _ => {}
        }
    }

    /// 06275
    fn shares(&mut self, value: u32) {
        if let Some((Op::TypeInt, 8 | 16 | 64) | (Op::TypeFloat, 16)) =
            self.module.scalar(self.module.type_of(value))
        {
            self.need("shaderSubgroupExtendedTypes");
        }
    }

    /// 10213
    fn texel(&mut self, op: Op, access: TexelAccess, operands: &[u32]) {
        let mask = match access {
            TexelAccess::Gather => return,
            TexelAccess::Write => {
                self.may_write();
                operands.get(3)
            }
            _ => operands.get(4 + usize::from(opcode::core(op).compares_depth)),
        };
        if mask.is_some_and(|mask| mask & ImageOperands::OFFSET.bits() != 0) {
            self.need("maintenance8");
        }
    }
}
