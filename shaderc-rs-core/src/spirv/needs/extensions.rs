//! The extensions and versions that capabilities belong to.

use ::spirv::Capability::{self, *};

use crate::options::SpirvVersion::{self, *};

/// The extension that brings a capability. One that only comes with another needs no row.
pub(super) fn declaring(capability: Capability) -> Option<&'static str> {
    Some(match capability {
        Float16ImageAMD => "SPV_AMD_gpu_shader_half_float_fetch",
        Groups => "SPV_AMD_shader_ballot",
        FragmentMaskAMD => "SPV_AMD_shader_fragment_mask",
        ImageReadWriteLodAMD => "SPV_AMD_shader_image_load_store_lod",
        ImageGatherBiasLodAMD => "SPV_AMD_texture_gather_bias_lod",
        CooperativeMatrixLayoutsARM => "SPV_ARM_cooperative_matrix_layouts",
        CoreBuiltinsARM => "SPV_ARM_core_builtins",
        TensorsARM => "SPV_ARM_tensors",
        DemoteToHelperInvocation => "SPV_EXT_demote_to_helper_invocation",
        ShaderNonUniform
        | RuntimeDescriptorArray
        | InputAttachmentArrayDynamicIndexing
        | UniformTexelBufferArrayDynamicIndexing
        | StorageTexelBufferArrayDynamicIndexing => "SPV_EXT_descriptor_indexing",
        DescriptorHeapEXT => "SPV_EXT_descriptor_heap",
        UntypedPointersKHR => "SPV_KHR_untyped_pointers",
        Float8EXT | Float8CooperativeMatrixEXT => "SPV_EXT_float8",
        FragmentFullyCoveredEXT => "SPV_EXT_fragment_fully_covered",
        FragmentDensityEXT => "SPV_EXT_fragment_invocation_density",
        FragmentShaderSampleInterlockEXT
        | FragmentShaderShadingRateInterlockEXT
        | FragmentShaderPixelInterlockEXT => "SPV_EXT_fragment_shader_interlock",
        LongVectorEXT => "SPV_EXT_long_vector",
        MeshShadingEXT => "SPV_EXT_mesh_shader",
        RayTracingOpacityMicromapEXT => "SPV_EXT_opacity_micromap",
        ReplicatedCompositesEXT => "SPV_EXT_replicated_composites",
        Shader64BitIndexingEXT => "SPV_EXT_shader_64bit_indexing",
        AtomicFloat16AddEXT => "SPV_EXT_shader_atomic_float16_add",
        AtomicFloat32AddEXT | AtomicFloat64AddEXT => "SPV_EXT_shader_atomic_float_add",
        AtomicFloat32MinMaxEXT | AtomicFloat64MinMaxEXT | AtomicFloat16MinMaxEXT => {
            "SPV_EXT_shader_atomic_float_min_max"
        }
        Int64ImageEXT => "SPV_EXT_shader_image_int64",
        ShaderInvocationReorderEXT => "SPV_EXT_shader_invocation_reorder",
        StencilExportEXT => "SPV_EXT_shader_stencil_export",
        TileImageColorReadAccessEXT
        | TileImageDepthReadAccessEXT
        | TileImageStencilReadAccessEXT => "SPV_EXT_shader_tile_image",
        ShaderViewportIndexLayerEXT => "SPV_EXT_shader_viewport_index_layer",
        StorageBuffer16BitAccess
        | UniformAndStorageBuffer16BitAccess
        | StoragePushConstant16
        | StorageInputOutput16 => "SPV_KHR_16bit_storage",
        StorageBuffer8BitAccess | UniformAndStorageBuffer8BitAccess | StoragePushConstant8 => {
            "SPV_KHR_8bit_storage"
        }
        BFloat16TypeKHR | BFloat16DotProductKHR | BFloat16CooperativeMatrixKHR => {
            "SPV_KHR_bfloat16"
        }
        ComputeDerivativeGroupQuadsKHR | ComputeDerivativeGroupLinearKHR => {
            "SPV_KHR_compute_shader_derivatives"
        }
        CooperativeMatrixKHR => "SPV_KHR_cooperative_matrix",
        DeviceGroup => "SPV_KHR_device_group",
        ExpectAssumeKHR => "SPV_KHR_expect_assume",
        DenormPreserve
        | DenormFlushToZero
        | SignedZeroInfNanPreserve
        | RoundingModeRTE
        | RoundingModeRTZ => "SPV_KHR_float_controls",
        FloatControls2 => "SPV_KHR_float_controls2",
        FMAKHR => "SPV_KHR_fma",
        FragmentBarycentricKHR => "SPV_KHR_fragment_shader_barycentric",
        FragmentShadingRateKHR => "SPV_KHR_fragment_shading_rate",
        DotProductInputAll | DotProductInput4x8Bit | DotProductInput4x8BitPacked | DotProduct => {
            "SPV_KHR_integer_dot_product"
        }
        MultiView => "SPV_KHR_multiview",
        PhysicalStorageBufferAddresses => "SPV_KHR_physical_storage_buffer",
        SampleMaskPostDepthCoverage => "SPV_KHR_post_depth_coverage",
        QuadControlKHR => "SPV_KHR_quad_control",
        RayCullMaskKHR => "SPV_KHR_ray_cull_mask",
        RayQueryKHR => "SPV_KHR_ray_query",
        RayTracingKHR => "SPV_KHR_ray_tracing",
        RayTracingPositionFetchKHR | RayQueryPositionFetchKHR => {
            "SPV_KHR_ray_tracing_position_fetch"
        }
        SubgroupBallotKHR => "SPV_KHR_shader_ballot",
        ShaderClockKHR => "SPV_KHR_shader_clock",
        DrawParameters => "SPV_KHR_shader_draw_parameters",
        GroupNonUniformRotateKHR => "SPV_KHR_subgroup_rotate",
        SubgroupVoteKHR => "SPV_KHR_subgroup_vote",
        VariablePointersStorageBuffer | VariablePointers => "SPV_KHR_variable_pointers",
        VulkanMemoryModel | VulkanMemoryModelDeviceScope => "SPV_KHR_vulkan_memory_model",
        WorkgroupMemoryExplicitLayoutKHR => "SPV_KHR_workgroup_memory_explicit_layout",
        PerViewAttributesNV => "SPV_NVX_multiview_per_view_attributes",
        RayTracingClusterAccelerationStructureNV => "SPV_NV_cluster_acceleration_structure",
        CooperativeMatrixNV => "SPV_NV_cooperative_matrix",
        CooperativeMatrixReductionsNV
        | CooperativeMatrixConversionsNV
        | CooperativeMatrixPerElementOperationsNV
        | CooperativeMatrixTensorAddressingNV
        | CooperativeMatrixBlockLoadsNV => "SPV_NV_cooperative_matrix2",
        CooperativeVectorNV | CooperativeVectorTrainingNV => "SPV_NV_cooperative_vector",
        DisplacementMicromapNV | RayTracingDisplacementMicromapNV => "SPV_NV_displacement_micromap",
        GeometryShaderPassthroughNV => "SPV_NV_geometry_shader_passthrough",
        RayTracingSpheresGeometryNV | RayTracingLinearSweptSpheresGeometryNV => {
            "SPV_NV_linear_swept_spheres"
        }
        MeshShadingNV => "SPV_NV_mesh_shader",
        PushConstantBanksNV => "SPV_NV_push_constant_bank",
        RayTracingNV => "SPV_NV_ray_tracing",
        RayTracingMotionBlurNV => "SPV_NV_ray_tracing_motion_blur",
        SampleMaskOverrideCoverageNV => "SPV_NV_sample_mask_override_coverage",
        AtomicFloat16VectorNV => "SPV_NV_shader_atomic_fp16_vector",
        ImageFootprintNV => "SPV_NV_shader_image_footprint",
        ShaderInvocationReorderNV => "SPV_NV_shader_invocation_reorder",
        ShaderSMBuiltinsNV => "SPV_NV_shader_sm_builtins",
        GroupNonUniformPartitionedEXT => "SPV_NV_shader_subgroup_partitioned",
        ShaderStereoViewNV => "SPV_NV_stereo_view_rendering",
        TensorAddressingNV => "SPV_NV_tensor_addressing",
        ShaderViewportMaskNV => "SPV_NV_viewport_array2",
        CooperativeMatrixConversionQCOM => "SPV_QCOM_cooperative_matrix_conversion",
        TextureSampleWeightedQCOM | TextureBoxFilterQCOM | TextureBlockMatchQCOM => {
            "SPV_QCOM_image_processing"
        }
        TextureBlockMatch2QCOM => "SPV_QCOM_image_processing2",
        TileShadingQCOM => "SPV_QCOM_tile_shading",
        _ => return None,
    })
}

/// The version from which an extension is part of SPIR-V itself.
pub(super) fn core_since(extension: &str) -> Option<SpirvVersion> {
    Some(match extension {
        "SPV_KHR_16bit_storage"
        | "SPV_KHR_device_group"
        | "SPV_KHR_multiview"
        | "SPV_KHR_shader_draw_parameters"
        | "SPV_KHR_variable_pointers" => V1_3,
        "SPV_GOOGLE_decorate_string"
        | "SPV_GOOGLE_hlsl_functionality1"
        | "SPV_KHR_float_controls"
        | "SPV_KHR_no_integer_wrap_decoration" => V1_4,
        "SPV_EXT_descriptor_indexing"
        | "SPV_KHR_8bit_storage"
        | "SPV_KHR_physical_storage_buffer"
        | "SPV_KHR_vulkan_memory_model" => V1_5,
        "SPV_EXT_demote_to_helper_invocation"
        | "SPV_KHR_integer_dot_product"
        | "SPV_KHR_non_semantic_info"
        | "SPV_KHR_terminate_invocation" => V1_6,
        _ => return None,
    })
}

/// The earlier extension that brings the same capabilities under the same numbers.
pub(super) fn vendor_form(extension: &str) -> Option<&'static str> {
    Some(match extension {
        "SPV_EXT_fragment_invocation_density" => "SPV_NV_shading_rate",
        "SPV_KHR_compute_shader_derivatives" => "SPV_NV_compute_shader_derivatives",
        "SPV_KHR_fragment_shader_barycentric" => "SPV_NV_fragment_shader_barycentric",
        _ => return None,
    })
}

/// What users call a capability that no extension brings to SPIR-V 1.0, and its first version.
pub(super) fn earliest(capability: Capability) -> Option<(&'static str, SpirvVersion)> {
    Some(match capability {
        GroupNonUniform | GroupNonUniformPartitionedEXT | GroupNonUniformRotateKHR => {
            ("subgroup and wave operations", V1_3)
        }
        VulkanMemoryModel => ("the Vulkan memory model", V1_3),
        DescriptorHeapEXT => ("descriptor heaps", V1_3),
        MeshShadingEXT => ("mesh and task shaders", V1_4),
        RayTracingKHR => ("ray tracing", V1_4),
        ShaderInvocationReorderEXT | ShaderInvocationReorderNV => ("invocation reordering", V1_4),
        WorkgroupMemoryExplicitLayoutKHR => ("blocks of shared memory", V1_4),
        TextureSampleWeightedQCOM
        | TextureBoxFilterQCOM
        | TextureBlockMatchQCOM
        | TextureBlockMatch2QCOM => ("image processing", V1_4),
        _ => return None,
    })
}
