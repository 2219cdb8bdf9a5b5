//! The extensions that are supported.

/// The profiles in which an extension's name is a macro.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Profiles {
    Desktop,
    Es,
    Both,
}

macro_rules! extensions {
    ($($variant:ident = $name:literal, $profiles:ident $(=> $($implied:ident)+)?;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Extension {
            $($variant),+
        }

        static ROWS: [Row; Extension::COUNT] = [$(Row {
            extension: Extension::$variant,
            name: $name,
            profiles: Profiles::$profiles,
            implied: &[$($(Extension::$implied),+)?],
        }),+];

        impl Extension {
            pub(crate) const COUNT: usize = [$($name),+].len();
        }
    };
}

struct Row {
    extension: Extension,
    name: &'static str,
    profiles: Profiles,
    implied: &'static [Extension],
}

impl Extension {
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let position = ROWS.binary_search_by(|row| row.name.cmp(name)).ok()?;
        Some(ROWS[position].extension)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(|row| row.extension)
    }

    pub(crate) fn name(self) -> &'static str {
        ROWS[self as usize].name
    }

    /// Those that its `#extension` line switches too.
    pub(crate) fn implied(self) -> &'static [Self] {
        ROWS[self as usize].implied
    }

    pub(crate) fn is_for(self, is_es: bool) -> bool {
        ROWS[self as usize].profiles
            != if is_es {
                Profiles::Desktop
            } else {
                Profiles::Es
            }
    }
}

// Sorted by name, for binary search. What follows `=>` is implied.
extensions! {
    LabsArrayObjects = "GL_3DL_array_objects", Desktop;
    AmdGcnShader = "GL_AMD_gcn_shader", Desktop;
    AmdGpuShaderHalfFloat = "GL_AMD_gpu_shader_half_float", Desktop;
    AmdGpuShaderInt16 = "GL_AMD_gpu_shader_int16", Desktop;
    AmdShaderBallot = "GL_AMD_shader_ballot", Desktop;
    AmdShaderEarlyAndLateFragmentTests = "GL_AMD_shader_early_and_late_fragment_tests", Both;
    AmdShaderExplicitVertexParameter = "GL_AMD_shader_explicit_vertex_parameter", Desktop;
    AmdShaderFragmentMask = "GL_AMD_shader_fragment_mask", Desktop;
    AmdShaderImageLoadStoreLod = "GL_AMD_shader_image_load_store_lod", Desktop;
    AmdShaderTrinaryMinmax = "GL_AMD_shader_trinary_minmax", Desktop;
    AmdTextureGatherBiasLod = "GL_AMD_texture_gather_bias_lod", Desktop;
    AndroidExtensionPackEs31a = "GL_ANDROID_extension_pack_es31a", Es
        => OesSampleVariables OesShaderImageAtomic OesShaderMultisampleInterpolation
           OesTextureStorageMultisample2dArray ExtGeometryShader ExtGpuShader5
           ExtPrimitiveBoundingBox ExtShaderIoBlocks ExtTessellationShader ExtTextureBuffer
           ExtTextureCubeMapArray;
    ArbArraysOfArrays = "GL_ARB_arrays_of_arrays", Desktop;
    ArbComputeShader = "GL_ARB_compute_shader", Desktop;
    ArbConservativeDepth = "GL_ARB_conservative_depth", Desktop;
    ArbCullDistance = "GL_ARB_cull_distance", Desktop;
    ArbDerivativeControl = "GL_ARB_derivative_control", Desktop;
    ArbDrawInstanced = "GL_ARB_draw_instanced", Desktop;
    ArbEnhancedLayouts = "GL_ARB_enhanced_layouts", Desktop;
    ArbExplicitAttribLocation = "GL_ARB_explicit_attrib_location", Desktop;
    ArbExplicitUniformLocation = "GL_ARB_explicit_uniform_location", Desktop;
    ArbFragmentCoordConventions = "GL_ARB_fragment_coord_conventions", Desktop;
    ArbFragmentShaderInterlock = "GL_ARB_fragment_shader_interlock", Desktop;
    ArbGpuShader5 = "GL_ARB_gpu_shader5", Desktop;
    ArbGpuShaderFp64 = "GL_ARB_gpu_shader_fp64", Desktop;
    ArbGpuShaderInt64 = "GL_ARB_gpu_shader_int64", Desktop;
    ArbPostDepthCoverage = "GL_ARB_post_depth_coverage", Desktop;
    ArbSampleShading = "GL_ARB_sample_shading", Desktop;
    ArbSeparateShaderObjects = "GL_ARB_separate_shader_objects", Desktop;
    ArbShaderAtomicCounterOps = "GL_ARB_shader_atomic_counter_ops", Desktop;
    ArbShaderAtomicCounters = "GL_ARB_shader_atomic_counters", Desktop;
    ArbShaderBallot = "GL_ARB_shader_ballot", Desktop;
    ArbShaderBitEncoding = "GL_ARB_shader_bit_encoding", Desktop;
    ArbShaderClock = "GL_ARB_shader_clock", Desktop;
    ArbShaderDrawParameters = "GL_ARB_shader_draw_parameters", Desktop;
    ArbShaderGroupVote = "GL_ARB_shader_group_vote", Desktop;
    ArbShaderImageLoadStore = "GL_ARB_shader_image_load_store", Desktop;
    ArbShaderImageSize = "GL_ARB_shader_image_size", Desktop;
    ArbShaderStencilExport = "GL_ARB_shader_stencil_export", Desktop;
    ArbShaderStorageBufferObject = "GL_ARB_shader_storage_buffer_object", Desktop;
    ArbShaderTextureImageSamples = "GL_ARB_shader_texture_image_samples", Desktop;
    ArbShaderTextureLod = "GL_ARB_shader_texture_lod", Desktop;
    ArbShaderViewportLayerArray = "GL_ARB_shader_viewport_layer_array", Desktop;
    ArbShadingLanguage420pack = "GL_ARB_shading_language_420pack", Desktop;
    ArbShadingLanguageInclude = "GL_ARB_shading_language_include", Desktop;
    ArbShadingLanguagePacking = "GL_ARB_shading_language_packing", Desktop;
    ArbSparseTexture2 = "GL_ARB_sparse_texture2", Desktop;
    ArbSparseTextureClamp = "GL_ARB_sparse_texture_clamp", Desktop;
    ArbTessellationShader = "GL_ARB_tessellation_shader", Desktop;
    ArbTextureCubeMapArray = "GL_ARB_texture_cube_map_array", Desktop;
    ArbTextureGather = "GL_ARB_texture_gather", Desktop;
    ArbTextureMultisample = "GL_ARB_texture_multisample", Desktop;
    ArbTextureQueryLevels = "GL_ARB_texture_query_levels", Desktop;
    ArbTextureQueryLod = "GL_ARB_texture_query_lod", Desktop;
    ArbTextureRectangle = "GL_ARB_texture_rectangle", Desktop;
    ArbUniformBufferObject = "GL_ARB_uniform_buffer_object", Desktop;
    ArbVertexAttrib64bit = "GL_ARB_vertex_attrib_64bit", Desktop;
    ArbViewportArray = "GL_ARB_viewport_array", Desktop;
    ArmCooperativeMatrixLayouts = "GL_ARM_cooperative_matrix_layouts", Both;
    ArmShaderCoreBuiltins = "GL_ARM_shader_core_builtins", Both;
    ArmTensors = "GL_ARM_tensors", Both;
    ArmTensorsBfloat16 = "GL_ARM_tensors_bfloat16", Both;
    ArmTensorsFloatE4m3 = "GL_ARM_tensors_float_e4m3", Both;
    ArmTensorsFloatE5m2 = "GL_ARM_tensors_float_e5m2", Both;
    ExtBfloat16 = "GL_EXT_bfloat16", Both;
    ExtBlendFuncExtended = "GL_EXT_blend_func_extended", Es;
    ExtBufferReference = "GL_EXT_buffer_reference", Both;
    ExtBufferReference2 = "GL_EXT_buffer_reference2", Both => ExtBufferReference;
    ExtBufferReferenceUvec2 = "GL_EXT_buffer_reference_uvec2", Both => ExtBufferReference;
    ExtClipCullDistance = "GL_EXT_clip_cull_distance", Es;
    ExtConservativeDepth = "GL_EXT_conservative_depth", Es;
    ExtControlFlowAttributes = "GL_EXT_control_flow_attributes", Both;
    ExtControlFlowAttributes2 = "GL_EXT_control_flow_attributes2", Both
        => ExtControlFlowAttributes;
    ExtDebugPrintf = "GL_EXT_debug_printf", Both;
    ExtDemoteToHelperInvocation = "GL_EXT_demote_to_helper_invocation", Both;
    ExtDescriptorHeap = "GL_EXT_descriptor_heap", Both;
    ExtDeviceGroup = "GL_EXT_device_group", Both;
    ExtExpectAssume = "GL_EXT_expect_assume", Both;
    ExtFloatE2m1 = "GL_EXT_float_e2m1", Both;
    ExtFloatE2m3 = "GL_EXT_float_e2m3", Both;
    ExtFloatE3m2 = "GL_EXT_float_e3m2", Both;
    ExtFloatE4m3 = "GL_EXT_float_e4m3", Both;
    ExtFloatE5m2 = "GL_EXT_float_e5m2", Both;
    ExtFloatMxint8 = "GL_EXT_float_mxint8", Both;
    ExtFloatUe8m0 = "GL_EXT_float_ue8m0", Both;
    ExtFragmentInvocationDensity = "GL_EXT_fragment_invocation_density", Both;
    ExtFragmentShaderBarycentric = "GL_EXT_fragment_shader_barycentric", Both;
    ExtFragmentShadingRate = "GL_EXT_fragment_shading_rate", Both;
    ExtFunctionControlAttributes = "GL_EXT_function_control_attributes", Both;
    ExtGeometryPointSize = "GL_EXT_geometry_point_size", Es;
    ExtGeometryShader = "GL_EXT_geometry_shader", Es => ExtShaderIoBlocks;
    ExtGpuShader5 = "GL_EXT_gpu_shader5", Es;
    ExtIntegerDotProduct = "GL_EXT_integer_dot_product", Both;
    ExtLongVector = "GL_EXT_long_vector", Both;
    ExtMaximalReconvergence = "GL_EXT_maximal_reconvergence", Both;
    ExtMeshShader = "GL_EXT_mesh_shader", Both;
    ExtMultiview = "GL_EXT_multiview", Both;
    ExtNontemporalKeyword = "GL_EXT_nontemporal_keyword", Both;
    ExtNonuniformQualifier = "GL_EXT_nonuniform_qualifier", Both;
    ExtNullInitializer = "GL_EXT_null_initializer", Both;
    ExtOpacityMicromap = "GL_EXT_opacity_micromap", Desktop;
    ExtOpacityMicromapRayQueryMode = "GL_EXT_opacity_micromap_ray_query_mode", Desktop;
    ExtOptionalInputAttachmentIndex = "GL_EXT_optional_input_attachment_index", Both;
    ExtPostDepthCoverage = "GL_EXT_post_depth_coverage", Both;
    ExtPrimitiveBoundingBox = "GL_EXT_primitive_bounding_box", Es;
    ExtRayCullMask = "GL_EXT_ray_cull_mask", Desktop;
    ExtRayFlagsPrimitiveCulling = "GL_EXT_ray_flags_primitive_culling", Desktop;
    ExtRayQuery = "GL_EXT_ray_query", Desktop;
    ExtRayTracing = "GL_EXT_ray_tracing", Desktop;
    ExtRayTracingPositionFetch = "GL_EXT_ray_tracing_position_fetch", Desktop;
    ExtSamplerlessTextureFunctions = "GL_EXT_samplerless_texture_functions", Both;
    ExtScalarBlockLayout = "GL_EXT_scalar_block_layout", Both;
    ExtShader16bitStorage = "GL_EXT_shader_16bit_storage", Both;
    ExtShader64bitIndexing = "GL_EXT_shader_64bit_indexing", Both;
    ExtShader8bitStorage = "GL_EXT_shader_8bit_storage", Both;
    ExtShaderAtomicFloat = "GL_EXT_shader_atomic_float", Both;
    ExtShaderAtomicFloat2 = "GL_EXT_shader_atomic_float2", Both;
    ExtShaderAtomicInt64 = "GL_EXT_shader_atomic_int64", Both;
    ExtArithmeticTypes = "GL_EXT_shader_explicit_arithmetic_types", Both
        => ExtArithmeticTypesFloat16 ExtArithmeticTypesFloat32 ExtArithmeticTypesFloat64
           ExtArithmeticTypesInt16 ExtArithmeticTypesInt32 ExtArithmeticTypesInt64
           ExtArithmeticTypesInt8;
    ExtArithmeticTypesFloat16 = "GL_EXT_shader_explicit_arithmetic_types_float16", Both;
    ExtArithmeticTypesFloat32 = "GL_EXT_shader_explicit_arithmetic_types_float32", Both;
    ExtArithmeticTypesFloat64 = "GL_EXT_shader_explicit_arithmetic_types_float64", Both;
    ExtArithmeticTypesInt16 = "GL_EXT_shader_explicit_arithmetic_types_int16", Both;
    ExtArithmeticTypesInt32 = "GL_EXT_shader_explicit_arithmetic_types_int32", Both;
    ExtArithmeticTypesInt64 = "GL_EXT_shader_explicit_arithmetic_types_int64", Both;
    ExtArithmeticTypesInt8 = "GL_EXT_shader_explicit_arithmetic_types_int8", Both;
    ExtShaderImageInt64 = "GL_EXT_shader_image_int64", Both;
    ExtShaderImageLoadFormatted = "GL_EXT_shader_image_load_formatted", Both;
    ExtShaderImplicitConversions = "GL_EXT_shader_implicit_conversions", Es;
    ExtShaderIntegerMix = "GL_EXT_shader_integer_mix", Both;
    ExtShaderInvocationReorder = "GL_EXT_shader_invocation_reorder", Desktop;
    ExtShaderIoBlocks = "GL_EXT_shader_io_blocks", Es;
    ExtShaderNonConstantGlobalInitializers = "GL_EXT_shader_non_constant_global_initializers", Both;
    ExtShaderQuadControl = "GL_EXT_shader_quad_control", Both;
    ExtShaderRealtimeClock = "GL_EXT_shader_realtime_clock", Both;
    ExtShaderSubgroupExtendedTypesFloat16 = "GL_EXT_shader_subgroup_extended_types_float16", Both => ExtArithmeticTypesFloat16;
    ExtShaderSubgroupExtendedTypesInt16 = "GL_EXT_shader_subgroup_extended_types_int16", Both => ExtArithmeticTypesInt16;
    ExtShaderSubgroupExtendedTypesInt64 = "GL_EXT_shader_subgroup_extended_types_int64", Both => ExtArithmeticTypesInt64;
    ExtShaderSubgroupExtendedTypesInt8 = "GL_EXT_shader_subgroup_extended_types_int8", Both => ExtArithmeticTypesInt8;
    ExtShaderTileImage = "GL_EXT_shader_tile_image", Both;
    ExtSharedMemoryBlock = "GL_EXT_shared_memory_block", Both;
    ExtSpecConstantComposites = "GL_EXT_spec_constant_composites", Both;
    ExtSpirvIntrinsics = "GL_EXT_spirv_intrinsics", Both;
    ExtSplitBarrier = "GL_EXT_split_barrier", Both;
    ExtStructuredDescriptorHeap = "GL_EXT_structured_descriptor_heap", Both;
    ExtSubgroupUniformControlFlow = "GL_EXT_subgroup_uniform_control_flow", Both;
    ExtTerminateInvocation = "GL_EXT_terminate_invocation", Both;
    ExtTessellationPointSize = "GL_EXT_tessellation_point_size", Es;
    ExtTessellationShader = "GL_EXT_tessellation_shader", Es => ExtShaderIoBlocks;
    ExtTextureBuffer = "GL_EXT_texture_buffer", Es;
    ExtTextureCubeMapArray = "GL_EXT_texture_cube_map_array", Es;
    ExtTextureOffsetNonConst = "GL_EXT_texture_offset_non_const", Both;
    ExtTextureQueryLod = "GL_EXT_texture_query_lod", Es;
    ExtTextureShadowLod = "GL_EXT_texture_shadow_lod", Both;
    ExtUniformBufferUnsizedArray = "GL_EXT_uniform_buffer_unsized_array", Both;
    GoogleCppStyleLineDirective = "GL_GOOGLE_cpp_style_line_directive", Both;
    GoogleIncludeDirective = "GL_GOOGLE_include_directive", Both;
    KhrBlendEquationAdvanced = "GL_KHR_blend_equation_advanced", Both;
    KhrComputeShaderDerivatives = "GL_KHR_compute_shader_derivatives", Both;
    KhrCooperativeMatrix = "GL_KHR_cooperative_matrix", Both;
    KhrMemoryScopeSemantics = "GL_KHR_memory_scope_semantics", Both;
    KhrShaderSubgroupArithmetic = "GL_KHR_shader_subgroup_arithmetic", Both
        => KhrShaderSubgroupBasic;
    KhrShaderSubgroupBallot = "GL_KHR_shader_subgroup_ballot", Both => KhrShaderSubgroupBasic;
    KhrShaderSubgroupBasic = "GL_KHR_shader_subgroup_basic", Both;
    KhrShaderSubgroupClustered = "GL_KHR_shader_subgroup_clustered", Both
        => KhrShaderSubgroupBasic;
    KhrShaderSubgroupQuad = "GL_KHR_shader_subgroup_quad", Both => KhrShaderSubgroupBasic;
    KhrShaderSubgroupRotate = "GL_KHR_shader_subgroup_rotate", Both => KhrShaderSubgroupBasic;
    KhrShaderSubgroupShuffle = "GL_KHR_shader_subgroup_shuffle", Both => KhrShaderSubgroupBasic;
    KhrShaderSubgroupShuffleRelative = "GL_KHR_shader_subgroup_shuffle_relative", Both
        => KhrShaderSubgroupBasic;
    KhrShaderSubgroupVote = "GL_KHR_shader_subgroup_vote", Both => KhrShaderSubgroupBasic;
    KhrVulkanGlsl = "GL_KHR_vulkan_glsl", Both;
    NvxMultiviewPerViewAttributes = "GL_NVX_multiview_per_view_attributes", Desktop;
    NvClusterAccelerationStructure = "GL_NV_cluster_acceleration_structure", Desktop;
    NvComputeShaderDerivatives = "GL_NV_compute_shader_derivatives", Both;
    NvConservativeRasterUnderestimation = "GL_NV_conservative_raster_underestimation", Desktop;
    NvCooperativeMatrix = "GL_NV_cooperative_matrix", Desktop;
    NvCooperativeMatrix2 = "GL_NV_cooperative_matrix2", Desktop => KhrCooperativeMatrix;
    NvCooperativeMatrixDecodeVector = "GL_NV_cooperative_matrix_decode_vector", Desktop;
    NvCooperativeVector = "GL_NV_cooperative_vector", Desktop;
    NvDisplacementMicromap = "GL_NV_displacement_micromap", Desktop;
    NvExplicitTypecast = "GL_NV_explicit_typecast", Both;
    NvFragmentShaderBarycentric = "GL_NV_fragment_shader_barycentric", Both;
    NvGpuShader5 = "GL_NV_gpu_shader5", Desktop
        => ArbGpuShader5 ArbGpuShaderFp64 ArbVertexAttrib64bit ExtArithmeticTypes;
    NvIntegerCooperativeMatrix = "GL_NV_integer_cooperative_matrix", Desktop => NvCooperativeMatrix;
    NvLinearSweptSpheres = "GL_NV_linear_swept_spheres", Desktop;
    NvMeshShader = "GL_NV_mesh_shader", Both;
    NvRayTracing = "GL_NV_ray_tracing", Desktop;
    NvRayTracingMotionBlur = "GL_NV_ray_tracing_motion_blur", Desktop;
    NvSampleMaskOverrideCoverage = "GL_NV_sample_mask_override_coverage", Desktop;
    NvShaderAtomicFp16Vector = "GL_NV_shader_atomic_fp16_vector", Desktop;
    NvShaderAtomicInt64 = "GL_NV_shader_atomic_int64", Desktop;
    NvShaderInvocationReorder = "GL_NV_shader_invocation_reorder", Desktop;
    NvShaderNoperspectiveInterpolation = "GL_NV_shader_noperspective_interpolation", Es;
    NvShaderSmBuiltins = "GL_NV_shader_sm_builtins", Both;
    NvShaderSubgroupPartitioned = "GL_NV_shader_subgroup_partitioned", Both
        => KhrShaderSubgroupBasic;
    NvShadingRateImage = "GL_NV_shading_rate_image", Both;
    NvStereoViewRendering = "GL_NV_stereo_view_rendering", Desktop;
    NvViewportArray2 = "GL_NV_viewport_array2", Desktop;
    OesGeometryPointSize = "GL_OES_geometry_point_size", Es;
    OesGeometryShader = "GL_OES_geometry_shader", Es => OesShaderIoBlocks;
    OesGpuShader5 = "GL_OES_gpu_shader5", Es;
    OesPrimitiveBoundingBox = "GL_OES_primitive_bounding_box", Es;
    OesSampleVariables = "GL_OES_sample_variables", Es;
    OesShaderImageAtomic = "GL_OES_shader_image_atomic", Es;
    OesShaderIoBlocks = "GL_OES_shader_io_blocks", Es;
    OesShaderMultisampleInterpolation = "GL_OES_shader_multisample_interpolation", Es;
    OesStandardDerivatives = "GL_OES_standard_derivatives", Es;
    OesTessellationPointSize = "GL_OES_tessellation_point_size", Es;
    OesTessellationShader = "GL_OES_tessellation_shader", Es => OesShaderIoBlocks;
    OesTexture3d = "GL_OES_texture_3D", Es;
    OesTextureBuffer = "GL_OES_texture_buffer", Es;
    OesTextureCubeMapArray = "GL_OES_texture_cube_map_array", Es;
    OesTextureStorageMultisample2dArray = "GL_OES_texture_storage_multisample_2d_array", Es;
    OvrMultiview = "GL_OVR_multiview", Both;
    OvrMultiview2 = "GL_OVR_multiview2", Both => OvrMultiview;
    QcomImageProcessing = "GL_QCOM_image_processing", Both;
    QcomImageProcessing2 = "GL_QCOM_image_processing2", Both;
    QcomImageProcessing3 = "GL_QCOM_image_processing3", Both;
    QcomMultipleWaitQueues = "GL_QCOM_multiple_wait_queues", Both;
    QcomTileShading = "GL_QCOM_tile_shading", Both;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_extension_and_no_other() {
        let manual = include_str!("../../../../../docs/glsl.md");
        let section = manual
            .split("\n## ")
            .find(|section| section.starts_with("Extensions"))
            .unwrap();
        let mut listed = Vec::new();
        for row in section.lines().filter(|line| line.contains("_` | `")) {
            let mut words = row.split('`').skip(1).step_by(2);
            let prefix = words.next().unwrap();
            listed.extend(words.map(|rest| format!("{prefix}{rest}")));
        }
        assert_eq!(
            listed,
            Extension::all().map(Extension::name).collect::<Vec<_>>()
        );
    }

    #[test]
    fn rows_are_sorted_by_name() {
        assert!(ROWS.is_sorted_by(|a, b| a.name < b.name));
    }
}
