//! What Vulkan's registry (`vk.xml`) says of the features and extensions that modules need.

use ::spirv::Capability::{self, *};

use crate::options::Target::{self, *};

/// A device extension, or a version of Vulkan.
pub(super) struct Provider {
    pub(super) extension: Option<&'static str>,
    /// The version from which the extension is not needed.
    pub(super) core_in: Option<Target>,
    /// The extensions of SPIR-V that it allows.
    pub(super) spirv: &'static [&'static str],
    /// The feature that those need as a whole.
    pub(super) behind: Option<&'static str>,
    /// The device extensions that must be enabled with it.
    pub(super) after: &'static [&'static str],
    /// Its features, each with the capabilities that it allows. The others are for `rules`.
    pub(super) features: &'static [(&'static str, &'static [Capability])],
}

const NOTHING: Provider = Provider {
    extension: None,
    core_in: None,
    spirv: &[],
    behind: None,
    after: &[],
    features: &[],
};

const fn core(version: Target) -> Provider {
    NOTHING.core_in(version)
}

const fn extension(name: &'static str) -> Provider {
    Provider {
        extension: Some(name),
        ..NOTHING
    }
}

#[rustfmt::skip]
impl Provider {
    const fn core_in(self, version: Target) -> Self { Self { core_in: Some(version), ..self } }
    const fn spirv(self, spirv: &'static [&'static str]) -> Self { Self { spirv, ..self } }
    const fn behind(self, feature: &'static str) -> Self { Self { behind: Some(feature), ..self } }
    const fn after(self, after: &'static [&'static str]) -> Self { Self { after, ..self } }
    const fn features(self, features: &'static [(&'static str, &'static [Capability])]) -> Self { Self { features, ..self } }
}

/// Where several would do, the one that most devices have comes first.
#[rustfmt::skip]
pub(super) static PROVIDERS: &[Provider] = &[
    core(Vulkan1_0).features(&[
        ("geometryShader", &[Geometry]),
        ("tessellationShader", &[Tessellation]),
        ("shaderFloat64", &[Float64]),
        ("shaderInt64", &[Int64]),
        ("shaderInt16", &[Int16]),
        ("shaderTessellationAndGeometryPointSize", &[TessellationPointSize, GeometryPointSize]),
        ("shaderImageGatherExtended", &[ImageGatherExtended]),
        ("shaderStorageImageMultisample", &[StorageImageMultisample, ImageMSArray]),
        ("shaderUniformBufferArrayDynamicIndexing", &[UniformBufferArrayDynamicIndexing]),
        ("shaderSampledImageArrayDynamicIndexing", &[SampledImageArrayDynamicIndexing]),
        ("shaderStorageBufferArrayDynamicIndexing", &[StorageBufferArrayDynamicIndexing]),
        ("shaderStorageImageArrayDynamicIndexing", &[StorageImageArrayDynamicIndexing]),
        ("shaderClipDistance", &[ClipDistance]),
        ("shaderCullDistance", &[CullDistance]),
        ("imageCubeArray", &[ImageCubeArray, SampledCubeArray]),
        ("sampleRateShading", &[SampleRateShading, InterpolationFunction]),
        ("shaderResourceResidency", &[SparseResidency]),
        ("shaderResourceMinLod", &[MinLod]),
        ("multiViewport", &[MultiViewport]),
        ("dualSrcBlend", &[]),
        ("fragmentStoresAndAtomics", &[]),
        ("vertexPipelineStoresAndAtomics", &[]),
        ("shaderStorageImageReadWithoutFormat", &[]),
        ("shaderStorageImageWriteWithoutFormat", &[]),
    ]),
    core(Vulkan1_2).features(&[
        ("shaderOutputViewportIndex", &[ShaderViewportIndex]),
        ("shaderOutputLayer", &[ShaderLayer]),
        ("subgroupBroadcastDynamicId", &[]),
    ]),
    extension("VK_KHR_16bit_storage").core_in(Vulkan1_1).spirv(&["SPV_KHR_16bit_storage"])
        .after(&["VK_KHR_storage_buffer_storage_class"]).features(&[
        ("storageBuffer16BitAccess", &[StorageBuffer16BitAccess]),
        ("uniformAndStorageBuffer16BitAccess", &[UniformAndStorageBuffer16BitAccess]),
        ("storagePushConstant16", &[StoragePushConstant16]),
        ("storageInputOutput16", &[StorageInputOutput16]),
    ]),
    extension("VK_KHR_8bit_storage").core_in(Vulkan1_2).spirv(&["SPV_KHR_8bit_storage"])
        .after(&["VK_KHR_storage_buffer_storage_class"]).features(&[
        ("storageBuffer8BitAccess", &[StorageBuffer8BitAccess]),
        ("uniformAndStorageBuffer8BitAccess", &[UniformAndStorageBuffer8BitAccess]),
        ("storagePushConstant8", &[StoragePushConstant8]),
    ]),
    extension("VK_KHR_acceleration_structure")
        .after(&["VK_EXT_descriptor_indexing", "VK_KHR_buffer_device_address", "VK_KHR_deferred_host_operations"]),
    extension("VK_KHR_buffer_device_address").core_in(Vulkan1_2).spirv(&["SPV_KHR_physical_storage_buffer"])
        .after(&["VK_KHR_device_group"])
        .features(&[("bufferDeviceAddress", &[PhysicalStorageBufferAddresses])]),
    extension("VK_KHR_compute_shader_derivatives").spirv(&["SPV_KHR_compute_shader_derivatives"]).features(&[
        ("computeDerivativeGroupQuads", &[ComputeDerivativeGroupQuadsKHR]),
        ("computeDerivativeGroupLinear", &[ComputeDerivativeGroupLinearKHR]),
    ]),
    extension("VK_KHR_cooperative_matrix").spirv(&["SPV_KHR_cooperative_matrix"])
        .features(&[("cooperativeMatrix", &[CooperativeMatrixKHR])]),
    extension("VK_KHR_create_renderpass2").core_in(Vulkan1_2)
        .after(&["VK_KHR_multiview", "VK_KHR_maintenance2"]),
    extension("VK_KHR_deferred_host_operations"),
    extension("VK_KHR_depth_stencil_resolve").core_in(Vulkan1_2).after(&["VK_KHR_create_renderpass2"]),
    extension("VK_KHR_device_address_commands")
        .after(&["VK_KHR_buffer_device_address", "VK_KHR_synchronization2", "VK_EXT_extended_dynamic_state"]),
    extension("VK_KHR_device_fault"),
    extension("VK_KHR_device_group").core_in(Vulkan1_1).spirv(&["SPV_KHR_device_group"]),
    extension("VK_KHR_dynamic_rendering").core_in(Vulkan1_3).after(&["VK_KHR_depth_stencil_resolve"]),
    extension("VK_KHR_dynamic_rendering_local_read").core_in(Vulkan1_4).after(&["VK_KHR_dynamic_rendering"])
        .features(&[("dynamicRenderingLocalRead", &[])]),
    extension("VK_KHR_format_feature_flags2").core_in(Vulkan1_3),
    extension("VK_KHR_fragment_shader_barycentric").spirv(&["SPV_KHR_fragment_shader_barycentric"])
        .features(&[("fragmentShaderBarycentric", &[FragmentBarycentricKHR])]),
    extension("VK_KHR_fragment_shading_rate").spirv(&["SPV_KHR_fragment_shading_rate"])
        .after(&["VK_KHR_create_renderpass2"]).features(&[
        ("pipelineFragmentShadingRate", &[FragmentShadingRateKHR]),
        ("primitiveFragmentShadingRate", &[FragmentShadingRateKHR]),
        ("attachmentFragmentShadingRate", &[FragmentShadingRateKHR]),
    ]),
    extension("VK_KHR_get_memory_requirements2").core_in(Vulkan1_1),
    extension("VK_KHR_maintenance2").core_in(Vulkan1_1),
    extension("VK_KHR_maintenance3").core_in(Vulkan1_1),
    extension("VK_KHR_maintenance4").core_in(Vulkan1_3).features(&[("maintenance4", &[])]),
    extension("VK_KHR_maintenance5").core_in(Vulkan1_4).after(&["VK_KHR_dynamic_rendering"])
        .features(&[("maintenance5", &[])]),
    extension("VK_KHR_maintenance8").features(&[("maintenance8", &[])]),
    extension("VK_KHR_maintenance9").features(&[("maintenance9", &[])]),
    extension("VK_KHR_multiview").core_in(Vulkan1_1).spirv(&["SPV_KHR_multiview"]).features(&[("multiview", &[MultiView])]),
    extension("VK_KHR_ray_query").spirv(&["SPV_KHR_ray_query"])
        .after(&["VK_KHR_spirv_1_4", "VK_KHR_acceleration_structure"])
        .features(&[("rayQuery", &[RayQueryKHR, RayTraversalPrimitiveCullingKHR])]),
    extension("VK_KHR_ray_tracing_maintenance1").spirv(&["SPV_KHR_ray_cull_mask"])
        .after(&["VK_KHR_acceleration_structure"])
        .features(&[("rayTracingMaintenance1", &[RayCullMaskKHR])]),
    extension("VK_KHR_ray_tracing_pipeline").spirv(&["SPV_KHR_ray_tracing"])
        .after(&["VK_KHR_spirv_1_4", "VK_KHR_acceleration_structure"]).features(&[
        ("rayTracingPipeline", &[RayTracingKHR]),
        ("rayTraversalPrimitiveCulling", &[RayTraversalPrimitiveCullingKHR]),
    ]),
    extension("VK_KHR_ray_tracing_position_fetch").spirv(&["SPV_KHR_ray_tracing_position_fetch"])
        .after(&["VK_KHR_acceleration_structure"])
        .features(&[("rayTracingPositionFetch", &[RayTracingPositionFetchKHR, RayQueryPositionFetchKHR])]),
    extension("VK_KHR_relaxed_block_layout").core_in(Vulkan1_1),
    extension("VK_KHR_shader_abort").spirv(&["SPV_KHR_abort"])
        .after(&["VK_KHR_device_fault", "VK_KHR_shader_constant_data"]),
    extension("VK_KHR_shader_atomic_int64").core_in(Vulkan1_2).features(&[
        ("shaderBufferInt64Atomics", &[Int64Atomics]),
        ("shaderSharedInt64Atomics", &[Int64Atomics]),
    ]),
    extension("VK_KHR_shader_bfloat16").spirv(&["SPV_KHR_bfloat16"]).features(&[
        ("shaderBFloat16Type", &[BFloat16TypeKHR]),
        ("shaderBFloat16DotProduct", &[BFloat16DotProductKHR]),
        ("shaderBFloat16CooperativeMatrix", &[BFloat16CooperativeMatrixKHR]),
    ]),
    extension("VK_KHR_shader_clock").spirv(&["SPV_KHR_shader_clock"]).features(&[
        ("shaderSubgroupClock", &[]),
        ("shaderDeviceClock", &[]),
    ]),
    extension("VK_KHR_shader_constant_data").spirv(&["SPV_KHR_constant_data"]),
    extension("VK_KHR_shader_draw_parameters").core_in(Vulkan1_1).spirv(&["SPV_KHR_shader_draw_parameters"])
        .features(&[("shaderDrawParameters", &[])]),
    extension("VK_KHR_shader_expect_assume").core_in(Vulkan1_4).spirv(&["SPV_KHR_expect_assume"])
        .features(&[("shaderExpectAssume", &[ExpectAssumeKHR])]),
    extension("VK_KHR_shader_float16_int8").core_in(Vulkan1_2).features(&[
        ("shaderFloat16", &[Float16]),
        ("shaderInt8", &[Int8]),
    ]),
    extension("VK_KHR_shader_float_controls").core_in(Vulkan1_2).spirv(&["SPV_KHR_float_controls"]),
    extension("VK_KHR_shader_float_controls2").core_in(Vulkan1_4).spirv(&["SPV_KHR_float_controls2"])
        .after(&["VK_KHR_shader_float_controls"])
        .features(&[("shaderFloatControls2", &[FloatControls2])]),
    extension("VK_KHR_shader_fma").spirv(&["SPV_KHR_fma"]).features(&[
        ("shaderFmaFloat16", &[FMAKHR]),
        ("shaderFmaFloat32", &[FMAKHR]),
        ("shaderFmaFloat64", &[FMAKHR]),
    ]),
    extension("VK_KHR_shader_integer_dot_product").core_in(Vulkan1_3).spirv(&["SPV_KHR_integer_dot_product"])
        .features(&[("shaderIntegerDotProduct", &[DotProductInputAll, DotProductInput4x8Bit, DotProductInput4x8BitPacked, DotProduct])]),
    extension("VK_KHR_shader_maximal_reconvergence").spirv(&["SPV_KHR_maximal_reconvergence"]).behind("shaderMaximalReconvergence"),
    extension("VK_KHR_shader_non_semantic_info").core_in(Vulkan1_3).spirv(&["SPV_KHR_non_semantic_info"]),
    extension("VK_KHR_shader_quad_control").spirv(&["SPV_KHR_quad_control"])
        .after(&["VK_KHR_vulkan_memory_model", "VK_KHR_shader_maximal_reconvergence"])
        .features(&[("shaderQuadControl", &[QuadControlKHR])]),
    extension("VK_KHR_shader_relaxed_extended_instruction").spirv(&["SPV_KHR_relaxed_extended_instruction"])
        .features(&[("shaderRelaxedExtendedInstruction", &[])]),
    extension("VK_KHR_shader_subgroup_extended_types").core_in(Vulkan1_2).features(&[("shaderSubgroupExtendedTypes", &[])]),
    extension("VK_KHR_shader_subgroup_rotate").core_in(Vulkan1_4).spirv(&["SPV_KHR_subgroup_rotate"]).features(&[
        ("shaderSubgroupRotate", &[GroupNonUniformRotateKHR]),
        ("shaderSubgroupRotateClustered", &[]),
    ]),
    extension("VK_KHR_shader_subgroup_uniform_control_flow").spirv(&["SPV_KHR_subgroup_uniform_control_flow"]).behind("shaderSubgroupUniformControlFlow"),
    extension("VK_KHR_shader_terminate_invocation").core_in(Vulkan1_3).spirv(&["SPV_KHR_terminate_invocation"]).behind("shaderTerminateInvocation"),
    extension("VK_KHR_shader_untyped_pointers").spirv(&["SPV_KHR_untyped_pointers"])
        .features(&[("shaderUntypedPointers", &[UntypedPointersKHR])]),
    extension("VK_KHR_spirv_1_4").core_in(Vulkan1_2).after(&["VK_KHR_shader_float_controls"]),
    extension("VK_KHR_storage_buffer_storage_class").core_in(Vulkan1_1).spirv(&["SPV_KHR_storage_buffer_storage_class"]),
    extension("VK_KHR_synchronization2").core_in(Vulkan1_3),
    extension("VK_KHR_uniform_buffer_standard_layout").core_in(Vulkan1_2).features(&[("uniformBufferStandardLayout", &[])]),
    extension("VK_KHR_variable_pointers").core_in(Vulkan1_1).spirv(&["SPV_KHR_variable_pointers"])
        .after(&["VK_KHR_storage_buffer_storage_class"]).features(&[
        ("variablePointersStorageBuffer", &[VariablePointersStorageBuffer]),
        ("variablePointers", &[VariablePointers]),
    ]),
    extension("VK_KHR_vulkan_memory_model").core_in(Vulkan1_2).spirv(&["SPV_KHR_vulkan_memory_model"]).features(&[
        ("vulkanMemoryModel", &[VulkanMemoryModel]),
        ("vulkanMemoryModelDeviceScope", &[VulkanMemoryModelDeviceScope]),
    ]),
    extension("VK_KHR_workgroup_memory_explicit_layout").spirv(&["SPV_KHR_workgroup_memory_explicit_layout"]).features(&[
        ("workgroupMemoryExplicitLayout", &[WorkgroupMemoryExplicitLayoutKHR]),
        ("workgroupMemoryExplicitLayout8BitAccess", &[WorkgroupMemoryExplicitLayout8BitAccessKHR]),
        ("workgroupMemoryExplicitLayout16BitAccess", &[WorkgroupMemoryExplicitLayout16BitAccessKHR]),
        ("workgroupMemoryExplicitLayoutScalarBlockLayout", &[]),
    ]),
    extension("VK_KHR_zero_initialize_workgroup_memory").core_in(Vulkan1_3)
        .features(&[("shaderZeroInitializeWorkgroupMemory", &[])]),
    extension("VK_EXT_buffer_device_address").spirv(&["SPV_EXT_physical_storage_buffer"])
        .features(&[("bufferDeviceAddress", &[PhysicalStorageBufferAddresses])]),
    extension("VK_EXT_conservative_rasterization").spirv(&["SPV_EXT_fragment_fully_covered"]),
    extension("VK_EXT_cooperative_matrix_maintenance1").spirv(&["SPV_EXT_cooperative_matrix_maintenance1"])
        .after(&["VK_KHR_cooperative_matrix"]),
    extension("VK_EXT_descriptor_heap").spirv(&["SPV_EXT_descriptor_heap"])
        .after(&["VK_KHR_maintenance5", "VK_KHR_buffer_device_address"])
        .features(&[("descriptorHeap", &[DescriptorHeapEXT])]),
    extension("VK_EXT_descriptor_indexing").core_in(Vulkan1_2).spirv(&["SPV_EXT_descriptor_indexing"])
        .after(&["VK_KHR_maintenance3"]).features(&[
        ("runtimeDescriptorArray", &[RuntimeDescriptorArray]),
        ("shaderInputAttachmentArrayDynamicIndexing", &[InputAttachmentArrayDynamicIndexing]),
        ("shaderUniformTexelBufferArrayDynamicIndexing", &[UniformTexelBufferArrayDynamicIndexing]),
        ("shaderStorageTexelBufferArrayDynamicIndexing", &[StorageTexelBufferArrayDynamicIndexing]),
        ("shaderUniformBufferArrayNonUniformIndexing", &[UniformBufferArrayNonUniformIndexing]),
        ("shaderSampledImageArrayNonUniformIndexing", &[SampledImageArrayNonUniformIndexing]),
        ("shaderStorageBufferArrayNonUniformIndexing", &[StorageBufferArrayNonUniformIndexing]),
        ("shaderStorageImageArrayNonUniformIndexing", &[StorageImageArrayNonUniformIndexing]),
        ("shaderInputAttachmentArrayNonUniformIndexing", &[InputAttachmentArrayNonUniformIndexing]),
        ("shaderUniformTexelBufferArrayNonUniformIndexing", &[UniformTexelBufferArrayNonUniformIndexing]),
        ("shaderStorageTexelBufferArrayNonUniformIndexing", &[StorageTexelBufferArrayNonUniformIndexing]),
    ]),
    extension("VK_EXT_extended_dynamic_state").core_in(Vulkan1_3),
    extension("VK_EXT_fragment_density_map").spirv(&["SPV_EXT_fragment_invocation_density"])
        .features(&[("fragmentDensityMap", &[FragmentDensityEXT])]),
    extension("VK_EXT_fragment_shader_interlock").spirv(&["SPV_EXT_fragment_shader_interlock"]).features(&[
        ("fragmentShaderSampleInterlock", &[FragmentShaderSampleInterlockEXT]),
        ("fragmentShaderPixelInterlock", &[FragmentShaderPixelInterlockEXT]),
        ("fragmentShaderShadingRateInterlock", &[FragmentShaderShadingRateInterlockEXT]),
    ]),
    extension("VK_EXT_mesh_shader").spirv(&["SPV_EXT_mesh_shader"])
        .after(&["VK_KHR_spirv_1_4"]).features(&[
        ("meshShader", &[]),
        ("taskShader", &[]),
        ("primitiveFragmentShadingRateMeshShader", &[]),
    ]),
    extension("VK_EXT_mutable_descriptor_type").after(&["VK_KHR_maintenance3"]).features(&[("mutableDescriptorType", &[])]),
    extension("VK_EXT_opacity_micromap").spirv(&["SPV_EXT_opacity_micromap"])
        .after(&["VK_KHR_acceleration_structure", "VK_KHR_synchronization2"]),
    extension("VK_EXT_post_depth_coverage").spirv(&["SPV_KHR_post_depth_coverage"]),
    extension("VK_EXT_ray_tracing_invocation_reorder").spirv(&["SPV_EXT_shader_invocation_reorder"]).behind("rayTracingInvocationReorder")
        .after(&["VK_KHR_ray_tracing_pipeline"]),
    extension("VK_EXT_scalar_block_layout").core_in(Vulkan1_2).features(&[("scalarBlockLayout", &[])]),
    extension("VK_EXT_shader_64bit_indexing").spirv(&["SPV_EXT_shader_64bit_indexing"])
        .features(&[("shader64BitIndexing", &[Shader64BitIndexingEXT])]),
    extension("VK_EXT_shader_atomic_float").spirv(&["SPV_EXT_shader_atomic_float_add"]).features(&[
        ("shaderBufferFloat32AtomicAdd", &[AtomicFloat32AddEXT]),
        ("shaderSharedFloat32AtomicAdd", &[AtomicFloat32AddEXT]),
        ("shaderImageFloat32AtomicAdd", &[AtomicFloat32AddEXT]),
        ("shaderBufferFloat64AtomicAdd", &[AtomicFloat64AddEXT]),
        ("shaderSharedFloat64AtomicAdd", &[AtomicFloat64AddEXT]),
        ("shaderBufferFloat32Atomics", &[]),
        ("shaderBufferFloat64Atomics", &[]),
        ("shaderSharedFloat32Atomics", &[]),
        ("shaderSharedFloat64Atomics", &[]),
        ("shaderImageFloat32Atomics", &[]),
    ]),
    extension("VK_EXT_shader_atomic_float2").spirv(&["SPV_EXT_shader_atomic_float_min_max", "SPV_EXT_shader_atomic_float16_add"])
        .after(&["VK_EXT_shader_atomic_float"]).features(&[
        ("shaderBufferFloat16AtomicAdd", &[AtomicFloat16AddEXT]),
        ("shaderSharedFloat16AtomicAdd", &[AtomicFloat16AddEXT]),
        ("shaderBufferFloat16AtomicMinMax", &[AtomicFloat16MinMaxEXT]),
        ("shaderSharedFloat16AtomicMinMax", &[AtomicFloat16MinMaxEXT]),
        ("shaderBufferFloat32AtomicMinMax", &[AtomicFloat32MinMaxEXT]),
        ("shaderSharedFloat32AtomicMinMax", &[AtomicFloat32MinMaxEXT]),
        ("shaderImageFloat32AtomicMinMax", &[AtomicFloat32MinMaxEXT]),
        ("shaderBufferFloat64AtomicMinMax", &[AtomicFloat64MinMaxEXT]),
        ("shaderSharedFloat64AtomicMinMax", &[AtomicFloat64MinMaxEXT]),
        ("shaderBufferFloat16Atomics", &[]),
        ("shaderSharedFloat16Atomics", &[]),
    ]),
    extension("VK_EXT_shader_demote_to_helper_invocation").core_in(Vulkan1_3).spirv(&["SPV_EXT_demote_to_helper_invocation"])
        .features(&[("shaderDemoteToHelperInvocation", &[DemoteToHelperInvocation])]),
    extension("VK_EXT_shader_float8").spirv(&["SPV_EXT_float8"]).features(&[
        ("shaderFloat8", &[Float8EXT]),
        ("shaderFloat8CooperativeMatrix", &[Float8CooperativeMatrixEXT]),
    ]),
    extension("VK_EXT_shader_image_atomic_int64").spirv(&["SPV_EXT_shader_image_int64"])
        .features(&[("shaderImageInt64Atomics", &[Int64Atomics, Int64ImageEXT])]),
    extension("VK_EXT_shader_long_vector").spirv(&["SPV_EXT_long_vector"])
        .features(&[("longVector", &[LongVectorEXT])]),
    extension("VK_EXT_shader_ocp_microscaling_types").spirv(&["SPV_EXT_ocp_microscaling_types"])
        .features(&[
        ("shaderFloat4", &[]),
        ("shaderFloat6", &[]),
        ("shaderFloat8UnsignedE8M0", &[]),
        ("shaderMXInt8", &[]),
    ]),
    extension("VK_EXT_shader_replicated_composites").spirv(&["SPV_EXT_replicated_composites"])
        .features(&[("shaderReplicatedComposites", &[ReplicatedCompositesEXT])]),
    extension("VK_EXT_shader_split_barrier").spirv(&["SPV_EXT_split_barrier"]),
    extension("VK_EXT_shader_stencil_export").spirv(&["SPV_EXT_shader_stencil_export"]),
    extension("VK_EXT_shader_subgroup_ballot").spirv(&["SPV_KHR_shader_ballot"]),
    extension("VK_EXT_shader_subgroup_vote").spirv(&["SPV_KHR_subgroup_vote"]),
    extension("VK_EXT_shader_tile_image").spirv(&["SPV_EXT_shader_tile_image"]).features(&[
        ("shaderTileImageColorReadAccess", &[TileImageColorReadAccessEXT]),
        ("shaderTileImageDepthReadAccess", &[TileImageDepthReadAccessEXT]),
        ("shaderTileImageStencilReadAccess", &[TileImageStencilReadAccessEXT]),
    ]),
    extension("VK_EXT_shader_uniform_buffer_unsized_array").features(&[("shaderUniformBufferUnsizedArray", &[])]),
    extension("VK_EXT_shader_viewport_index_layer").spirv(&["SPV_EXT_shader_viewport_index_layer"]),
    extension("VK_EXT_transform_feedback").features(&[
        ("transformFeedback", &[TransformFeedback]),
        ("geometryStreams", &[GeometryStreams]),
    ]),
    extension("VK_AMD_gcn_shader").spirv(&["SPV_AMD_gcn_shader"]),
    extension("VK_AMD_gpu_shader_half_float").spirv(&["SPV_AMD_gpu_shader_half_float"]),
    extension("VK_AMD_gpu_shader_int16").spirv(&["SPV_AMD_gpu_shader_int16"]),
    extension("VK_AMD_shader_ballot").spirv(&["SPV_AMD_shader_ballot"]),
    extension("VK_AMD_shader_early_and_late_fragment_tests").spirv(&["SPV_AMD_shader_early_and_late_fragment_tests"]).behind("shaderEarlyAndLateFragmentTests"),
    extension("VK_AMD_shader_explicit_vertex_parameter").spirv(&["SPV_AMD_shader_explicit_vertex_parameter"]),
    extension("VK_AMD_shader_fragment_mask").spirv(&["SPV_AMD_shader_fragment_mask"]),
    extension("VK_AMD_shader_image_load_store_lod").spirv(&["SPV_AMD_shader_image_load_store_lod"]),
    extension("VK_AMD_shader_trinary_minmax").spirv(&["SPV_AMD_shader_trinary_minmax"]),
    extension("VK_AMD_texture_gather_bias_lod").spirv(&["SPV_AMD_texture_gather_bias_lod"]),
    extension("VK_ARM_shader_core_builtins").spirv(&["SPV_ARM_core_builtins"])
        .features(&[("shaderCoreBuiltins", &[CoreBuiltinsARM])]),
    extension("VK_ARM_tensors").spirv(&["SPV_ARM_tensors"]).features(&[
        ("shaderTensorAccess", &[TensorsARM]),
        ("shaderStorageTensorArrayDynamicIndexing", &[StorageTensorArrayDynamicIndexingARM]),
        ("shaderStorageTensorArrayNonUniformIndexing", &[StorageTensorArrayNonUniformIndexingARM]),
    ]),
    extension("VK_GOOGLE_decorate_string").spirv(&["SPV_GOOGLE_decorate_string"]),
    extension("VK_GOOGLE_hlsl_functionality1").spirv(&["SPV_GOOGLE_hlsl_functionality1"]),
    extension("VK_GOOGLE_user_type").spirv(&["SPV_GOOGLE_user_type"]),
    extension("VK_INTEL_shader_integer_functions2").spirv(&["SPV_INTEL_shader_integer_functions2"])
        .features(&[("shaderIntegerFunctions2", &[IntegerFunctions2INTEL])]),
    extension("VK_NVX_multiview_per_view_attributes").spirv(&["SPV_NVX_multiview_per_view_attributes"])
        .after(&["VK_KHR_multiview"]),
    extension("VK_NV_cluster_acceleration_structure").spirv(&["SPV_NV_cluster_acceleration_structure"])
        .after(&["VK_KHR_acceleration_structure"])
        .features(&[("clusterAccelerationStructure", &[RayTracingClusterAccelerationStructureNV])]),
    extension("VK_NV_compute_shader_derivatives").spirv(&["SPV_NV_compute_shader_derivatives"]).features(&[
        ("computeDerivativeGroupQuads", &[ComputeDerivativeGroupQuadsKHR]),
        ("computeDerivativeGroupLinear", &[ComputeDerivativeGroupLinearKHR]),
    ]),
    extension("VK_NV_cooperative_matrix").spirv(&["SPV_NV_cooperative_matrix"])
        .features(&[("cooperativeMatrix", &[CooperativeMatrixNV])]),
    extension("VK_NV_cooperative_matrix2").spirv(&["SPV_NV_cooperative_matrix2", "SPV_NV_tensor_addressing"])
        .after(&["VK_KHR_cooperative_matrix"]).features(&[
        ("cooperativeMatrixTensorAddressing", &[TensorAddressingNV, CooperativeMatrixTensorAddressingNV]),
        ("cooperativeMatrixReductions", &[CooperativeMatrixReductionsNV]),
        ("cooperativeMatrixConversions", &[CooperativeMatrixConversionsNV]),
        ("cooperativeMatrixPerElementOperations", &[CooperativeMatrixPerElementOperationsNV]),
        ("cooperativeMatrixBlockLoads", &[CooperativeMatrixBlockLoadsNV]),
        ("cooperativeMatrixWorkgroupScope", &[]),
    ]),
    extension("VK_NV_cooperative_matrix_decode_vector").spirv(&["SPV_NV_cooperative_matrix_decode_vector"])
        .after(&["VK_NV_cooperative_matrix2"]),
    extension("VK_NV_cooperative_vector").spirv(&["SPV_NV_cooperative_vector"]).features(&[
        ("cooperativeVector", &[CooperativeVectorNV]),
        ("cooperativeVectorTraining", &[CooperativeVectorTrainingNV]),
    ]),
    extension("VK_NV_fragment_shader_barycentric").spirv(&["SPV_NV_fragment_shader_barycentric"])
        .features(&[("fragmentShaderBarycentric", &[FragmentBarycentricKHR])]),
    extension("VK_NV_geometry_shader_passthrough").spirv(&["SPV_NV_geometry_shader_passthrough"]),
    extension("VK_NV_mesh_shader").spirv(&["SPV_NV_mesh_shader"]).features(&[
        ("meshShader", &[]),
        ("taskShader", &[]),
    ]),
    extension("VK_NV_push_constant_bank").spirv(&["SPV_NV_push_constant_bank"])
        .features(&[("pushConstantBank", &[PushConstantBanksNV])]),
    extension("VK_NV_raw_access_chains").spirv(&["SPV_NV_raw_access_chains"])
        .features(&[("shaderRawAccessChains", &[RawAccessChainsNV])]),
    extension("VK_NV_ray_tracing").spirv(&["SPV_NV_ray_tracing"])
        .after(&["VK_KHR_get_memory_requirements2"]),
    extension("VK_NV_ray_tracing_invocation_reorder").spirv(&["SPV_NV_shader_invocation_reorder"]).behind("rayTracingInvocationReorder")
        .after(&["VK_KHR_ray_tracing_pipeline"]),
    extension("VK_NV_ray_tracing_linear_swept_spheres").spirv(&["SPV_NV_linear_swept_spheres"])
        .after(&["VK_KHR_ray_tracing_pipeline"]).features(&[
        ("spheres", &[RayTracingSpheresGeometryNV]),
        ("linearSweptSpheres", &[RayTracingLinearSweptSpheresGeometryNV]),
    ]),
    extension("VK_NV_ray_tracing_motion_blur").spirv(&["SPV_NV_ray_tracing_motion_blur"])
        .after(&["VK_KHR_ray_tracing_pipeline"])
        .features(&[("rayTracingMotionBlur", &[RayTracingMotionBlurNV])]),
    extension("VK_NV_sample_mask_override_coverage").spirv(&["SPV_NV_sample_mask_override_coverage"]),
    extension("VK_NV_shader_atomic_float16_vector").spirv(&["SPV_NV_shader_atomic_fp16_vector"])
        .features(&[("shaderFloat16VectorAtomics", &[AtomicFloat16VectorNV])]),
    extension("VK_NV_shader_image_footprint").spirv(&["SPV_NV_shader_image_footprint"])
        .features(&[("imageFootprint", &[ImageFootprintNV])]),
    extension("VK_NV_shader_sm_builtins").spirv(&["SPV_NV_shader_sm_builtins"])
        .features(&[("shaderSMBuiltins", &[ShaderSMBuiltinsNV])]),
    extension("VK_NV_shader_subgroup_partitioned").spirv(&["SPV_NV_shader_subgroup_partitioned"]),
    extension("VK_NV_shading_rate_image").spirv(&["SPV_NV_shading_rate"])
        .features(&[("shadingRateImage", &[FragmentDensityEXT])]),
    extension("VK_NV_viewport_array2").spirv(&["SPV_NV_viewport_array2"]),
    extension("VK_QCOM_cooperative_matrix_conversion").spirv(&["SPV_QCOM_cooperative_matrix_conversion"])
        .after(&["VK_KHR_cooperative_matrix"])
        .features(&[("cooperativeMatrixConversion", &[CooperativeMatrixConversionQCOM])]),
    extension("VK_QCOM_image_processing").spirv(&["SPV_QCOM_image_processing"])
        .after(&["VK_KHR_format_feature_flags2"]).features(&[
        ("textureSampleWeighted", &[TextureSampleWeightedQCOM]),
        ("textureBoxFilter", &[TextureBoxFilterQCOM]),
        ("textureBlockMatch", &[TextureBlockMatchQCOM]),
    ]),
    extension("VK_QCOM_image_processing2").spirv(&["SPV_QCOM_image_processing2"])
        .after(&["VK_QCOM_image_processing"])
        .features(&[("textureBlockMatch2", &[TextureBlockMatch2QCOM])]),
    extension("VK_QCOM_image_processing3").spirv(&["SPV_QCOM_image_processing3"]),
    extension("VK_QCOM_shader_multiple_wait_queues").spirv(&["SPV_QCOM_multiple_wait_queues"]),
    extension("VK_QCOM_tile_properties"),
    extension("VK_QCOM_tile_shading").spirv(&["SPV_QCOM_tile_shading"])
        .after(&["VK_QCOM_tile_properties"]).features(&[
        ("tileShading", &[TileShadingQCOM]),
        ("tileShadingFragmentStage", &[]),
        ("tileShadingAtomicOps", &[]),
        ("tileShadingSampledAttachments", &[]),
    ]),
    extension("VK_VALVE_shader_mixed_float_dot_product").spirv(&["SPV_VALVE_mixed_float_dot_product"])
        .after(&["VK_KHR_shader_float16_int8"]),
    extension("VK_KHR_opacity_micromap").spirv(&["SPV_EXT_opacity_micromap", "SPV_KHR_opacity_micromap"])
        .after(&["VK_KHR_acceleration_structure", "VK_KHR_device_address_commands"]),
    extension("VK_EXT_shader_subgroup_partitioned").spirv(&["SPV_NV_shader_subgroup_partitioned", "SPV_EXT_shader_subgroup_partitioned"]),
];
