//! Works out which device features a module needs.
//!
//! The facts are from the Vulkan specification: the table of capabilities in "Vulkan Environment
//! for SPIR-V", and "Offset and Stride Assignment".

use ::spirv::{Capability, Op};

use super::{DataType, DescriptorKind, Field, Interface, Struct};
use crate::options::Stage;

const HEADER_WORDS: usize = 5;

pub(super) fn add(interface: &mut Interface, words: &[u32]) {
    let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
    while let Some(&first) = rest.first()
        && let Some(([_, operands @ ..], after)) = rest.split_at_checked(first as usize >> 16)
    {
        match Op::from_u32(first & 0xffff) {
            Some(Op::Capability) => {
                let capability = Capability::from_u32(operands[0]);
                interface.features.extend(capability.and_then(feature));
                let name = capability.map_or(operands[0].to_string(), |it| format!("{it:?}"));
                interface.capabilities.push(name);
            }
            Some(Op::Extension) => {
                let bytes = operands.iter().flat_map(|word| word.to_le_bytes());
                let name = bytes.take_while(|&byte| byte != 0).map(char::from);
                interface.extensions.push(name.collect());
            }
            _ => break,
        }
        rest = after;
    }
    let others = [of_stage(interface), of_layouts(interface)];
    interface.features.extend(others.concat());
    interface.features.sort_unstable();
    interface.features.dedup();
}

fn of_stage(interface: &Interface) -> Vec<&'static str> {
    let mut descriptors = interface.descriptors.iter();
    let writes = descriptors.any(|descriptor| descriptor.is_used && descriptor.is_writable);
    let stage = interface.stage;
    let needs = [
        (
            writes && stage <= Stage::Geometry,
            "vertexPipelineStoresAndAtomics",
        ),
        (
            writes && stage == Stage::Fragment,
            "fragmentStoresAndAtomics",
        ),
        (
            interface.outputs.iter().any(|port| port.index > 0),
            "dualSrcBlend",
        ),
        (stage == Stage::Task, "taskShader"),
    ];
    (needs.into_iter().filter(|need| need.0).map(|need| need.1)).collect()
}

fn of_layouts(interface: &Interface) -> Vec<&'static str> {
    let structs = &interface.structs;
    let (mut base, mut extended) = (Judge::new(structs, 1), Judge::new(structs, 16));
    let descriptors = interface.descriptors.iter();
    let uniform = descriptors.filter(|found| found.kind == DescriptorKind::UniformBuffer);
    let needs_base = uniform.filter_map(|found| found.block).any(|block| {
        extended.of_struct(block).1 == Rule::Scalar && base.of_struct(block).1 != Rule::Scalar
    });
    let laxest = (0..structs.len())
        .map(|index| base.of_struct(index).1)
        .max();
    let mut features = Vec::from_iter(needs_base.then_some("uniformBufferStandardLayout"));
    features.extend(match laxest {
        Some(Rule::Relaxed) => Some("relaxedBlockLayout"),
        Some(Rule::Scalar) => Some("scalarBlockLayout"),
        Some(Rule::Strict) | None => None,
    });
    features
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rule {
    Strict,
    Relaxed,
    Scalar,
}

/// Finds a type's alignment under Vulkan's strict rule, and the strictest rule that it obeys.
struct Judge<'a> {
    structs: &'a [Struct],
    /// The least alignment of arrays, matrices and structs: 16 in uniform buffers.
    aggregate_align: u32,
    known: Vec<Option<(u32, Rule)>>,
}

impl<'a> Judge<'a> {
    fn new(structs: &'a [Struct], aggregate_align: u32) -> Self {
        Self {
            structs,
            aggregate_align,
            known: vec![None; structs.len()],
        }
    }

    fn of(&mut self, ty: &DataType) -> (u32, Rule) {
        match *ty {
            DataType::Scalar(scalar) => (scalar.size(), Rule::Strict),
            DataType::Vector(scalar, length) => {
                (scalar.size() * length.next_power_of_two(), Rule::Strict)
            }
            DataType::Matrix(matrix) => {
                let vector = DataType::Vector(matrix.scalar, matrix.vectors().1);
                self.of_repeated(&vector, matrix.stride)
            }
            DataType::Array {
                ref element,
                stride,
                ..
            } => self.of_repeated(element, stride),
            DataType::Struct(index) => self.of_struct(index),
            DataType::Reference(_) => (8, Rule::Strict),
        }
    }

    fn of_repeated(&mut self, element: &DataType, stride: u32) -> (u32, Rule) {
        let (align, rule) = self.of(element);
        let align = align.max(self.aggregate_align);
        let is_aligned = stride.is_multiple_of(align);
        (align, if is_aligned { rule } else { Rule::Scalar })
    }

    fn of_struct(&mut self, index: usize) -> (u32, Rule) {
        if let Some(known) = self.known[index] {
            return known;
        }
        let mut fields: Vec<&Field> = self.structs[index].fields.iter().collect();
        fields.sort_by_key(|field| field.offset);
        let (mut most_align, mut laxest, mut free) = (self.aggregate_align, Rule::Strict, 0);
        for field in fields {
            let (align, rule) = self.of(&field.ty);
            let (offset, size) = (u64::from(field.offset), u64::from(field.size));
            let is_vector = matches!(field.ty, DataType::Vector(..));
            let own_rule = match field.offset % align {
                _ if offset < free => Rule::Scalar,
                0 => Rule::Strict,
                _ if is_vector && (offset % 16 == 0 || offset % 16 + size <= 16) => Rule::Relaxed,
                _ => Rule::Scalar,
            };
            // Nothing may lie in the padding that ends an array, a matrix or a struct.
            free = (offset + size).next_multiple_of(if is_vector { 1 } else { align.into() });
            most_align = most_align.max(align);
            laxest = laxest.max(rule).max(own_rule);
        }
        *self.known[index].insert((most_align, laxest))
    }
}

/// Where Vulkan accepts one of several features, this is the usual one.
fn feature(capability: Capability) -> Option<&'static str> {
    use Capability::*;
    Some(match capability {
        Geometry => "geometryShader",
        Tessellation => "tessellationShader",
        Float64 => "shaderFloat64",
        Float16 => "shaderFloat16",
        Int64 => "shaderInt64",
        Int16 => "shaderInt16",
        Int8 => "shaderInt8",
        Int64Atomics => "shaderBufferInt64Atomics",
        Int64ImageEXT => "shaderImageInt64Atomics",
        AtomicFloat16AddEXT => "shaderBufferFloat16AtomicAdd",
        AtomicFloat32AddEXT => "shaderBufferFloat32AtomicAdd",
        AtomicFloat64AddEXT => "shaderBufferFloat64AtomicAdd",
        AtomicFloat16MinMaxEXT => "shaderBufferFloat16AtomicMinMax",
        AtomicFloat32MinMaxEXT => "shaderBufferFloat32AtomicMinMax",
        AtomicFloat64MinMaxEXT => "shaderBufferFloat64AtomicMinMax",
        TessellationPointSize | GeometryPointSize => "shaderTessellationAndGeometryPointSize",
        ImageGatherExtended => "shaderImageGatherExtended",
        StorageImageMultisample | ImageMSArray => "shaderStorageImageMultisample",
        UniformBufferArrayDynamicIndexing => "shaderUniformBufferArrayDynamicIndexing",
        SampledImageArrayDynamicIndexing => "shaderSampledImageArrayDynamicIndexing",
        StorageBufferArrayDynamicIndexing => "shaderStorageBufferArrayDynamicIndexing",
        StorageImageArrayDynamicIndexing => "shaderStorageImageArrayDynamicIndexing",
        InputAttachmentArrayDynamicIndexing => "shaderInputAttachmentArrayDynamicIndexing",
        UniformTexelBufferArrayDynamicIndexing => "shaderUniformTexelBufferArrayDynamicIndexing",
        StorageTexelBufferArrayDynamicIndexing => "shaderStorageTexelBufferArrayDynamicIndexing",
        UniformBufferArrayNonUniformIndexing => "shaderUniformBufferArrayNonUniformIndexing",
        SampledImageArrayNonUniformIndexing => "shaderSampledImageArrayNonUniformIndexing",
        StorageBufferArrayNonUniformIndexing => "shaderStorageBufferArrayNonUniformIndexing",
        StorageImageArrayNonUniformIndexing => "shaderStorageImageArrayNonUniformIndexing",
        InputAttachmentArrayNonUniformIndexing => "shaderInputAttachmentArrayNonUniformIndexing",
        UniformTexelBufferArrayNonUniformIndexing => {
            "shaderUniformTexelBufferArrayNonUniformIndexing"
        }
        StorageTexelBufferArrayNonUniformIndexing => {
            "shaderStorageTexelBufferArrayNonUniformIndexing"
        }
        RuntimeDescriptorArray => "runtimeDescriptorArray",
        ClipDistance => "shaderClipDistance",
        CullDistance => "shaderCullDistance",
        ImageCubeArray | SampledCubeArray => "imageCubeArray",
        SampleRateShading | InterpolationFunction => "sampleRateShading",
        SparseResidency => "shaderResourceResidency",
        MinLod => "shaderResourceMinLod",
        StorageImageReadWithoutFormat => "shaderStorageImageReadWithoutFormat",
        StorageImageWriteWithoutFormat => "shaderStorageImageWriteWithoutFormat",
        MultiViewport => "multiViewport",
        MultiView => "multiview",
        DrawParameters => "shaderDrawParameters",
        ShaderLayer => "shaderOutputLayer",
        ShaderViewportIndex => "shaderOutputViewportIndex",
        VariablePointersStorageBuffer => "variablePointersStorageBuffer",
        VariablePointers => "variablePointers",
        StorageBuffer16BitAccess => "storageBuffer16BitAccess",
        UniformAndStorageBuffer16BitAccess => "uniformAndStorageBuffer16BitAccess",
        StoragePushConstant16 => "storagePushConstant16",
        StorageInputOutput16 => "storageInputOutput16",
        StorageBuffer8BitAccess => "storageBuffer8BitAccess",
        UniformAndStorageBuffer8BitAccess => "uniformAndStorageBuffer8BitAccess",
        StoragePushConstant8 => "storagePushConstant8",
        VulkanMemoryModel => "vulkanMemoryModel",
        VulkanMemoryModelDeviceScope => "vulkanMemoryModelDeviceScope",
        PhysicalStorageBufferAddresses => "bufferDeviceAddress",
        DemoteToHelperInvocation => "shaderDemoteToHelperInvocation",
        DotProduct => "shaderIntegerDotProduct",
        TransformFeedback => "transformFeedback",
        GeometryStreams => "geometryStreams",
        FragmentBarycentricKHR => "fragmentShaderBarycentric",
        FragmentDensityEXT => "fragmentDensityMap",
        FragmentShadingRateKHR => "pipelineFragmentShadingRate",
        FragmentShaderSampleInterlockEXT => "fragmentShaderSampleInterlock",
        FragmentShaderPixelInterlockEXT => "fragmentShaderPixelInterlock",
        ComputeDerivativeGroupQuadsKHR => "computeDerivativeGroupQuads",
        ComputeDerivativeGroupLinearKHR => "computeDerivativeGroupLinear",
        WorkgroupMemoryExplicitLayoutKHR => "workgroupMemoryExplicitLayout",
        GroupNonUniformRotateKHR => "shaderSubgroupRotate",
        QuadControlKHR => "shaderQuadControl",
        ExpectAssumeKHR => "shaderExpectAssume",
        CooperativeMatrixKHR => "cooperativeMatrix",
        CooperativeMatrixReductionsNV => "cooperativeMatrixReductions",
        CooperativeMatrixConversionsNV => "cooperativeMatrixConversions",
        CooperativeMatrixPerElementOperationsNV => "cooperativeMatrixPerElementOperations",
        CooperativeMatrixTensorAddressingNV => "cooperativeMatrixTensorAddressing",
        CooperativeMatrixBlockLoadsNV => "cooperativeMatrixBlockLoads",
        MeshShadingEXT | MeshShadingNV => "meshShader",
        RayTracingKHR => "rayTracingPipeline",
        RayQueryKHR => "rayQuery",
        RayTraversalPrimitiveCullingKHR => "rayTraversalPrimitiveCulling",
        RayTracingPositionFetchKHR | RayQueryPositionFetchKHR => "rayTracingPositionFetch",
        RayCullMaskKHR => "rayTracingMaintenance1",
        _ => return None,
    })
}
