//! What variables, decorations, built-ins and execution modes need.

use ::spirv::{BuiltIn, Capability as C, Decoration as Kind, ExecutionMode, StorageClass};

use super::{Needs, contains};
use crate::ir::{Global, Operand, StructKind, Type};
use crate::options::{SpirvVersion, Stage};

impl Needs<'_> {
    pub(in crate::spirv) fn global(&mut self, global: &Global) {
        let types = &self.module.types;
        match types[types.pointee(global.ty).unwrap_or(global.ty)] {
            Type::Array { length: None, .. } => self.add(C::RuntimeDescriptorArray),
            Type::Struct(id)
                if matches!(global.class, StorageClass::Workgroup)
                    && types[id].kind != StructKind::Plain =>
            {
                self.add(C::WorkgroupMemoryExplicitLayoutKHR);
            }
            _ => {}
        }
    }

    pub(in crate::spirv) fn decoration(&mut self, kind: u32, operands: &[Operand]) {
        let Some(kind) = Kind::from_u32(kind) else {
            return;
        };
        let capability = match (kind, operands) {
            (Kind::BuiltIn, &[Operand::Literal(built_in)]) => return self.built_in(built_in),
            (Kind::Sample, _) => C::SampleRateShading,
            (Kind::Stream, _) => C::GeometryStreams,
            (Kind::XfbBuffer | Kind::XfbStride, _) => C::TransformFeedback,
            (Kind::InputAttachmentIndex, _) => C::InputAttachment,
            (Kind::NonUniform, _) => C::ShaderNonUniform,
            (Kind::PerVertexKHR, _) => C::FragmentBarycentricKHR,
            (Kind::PerPrimitiveEXT, _) => self.either(C::MeshShadingEXT, C::MeshShadingNV),
            (Kind::PerViewNV | Kind::PerTaskNV, _) => C::MeshShadingNV,
            (Kind::PassthroughNV, _) => C::GeometryShaderPassthroughNV,
            (Kind::OverrideCoverageNV, _) => C::SampleMaskOverrideCoverageNV,
            (Kind::ViewportRelativeNV, _) => C::ShaderViewportMaskNV,
            (Kind::SecondaryViewportRelativeNV, _) => C::ShaderStereoViewNV,
            (Kind::HitObjectShaderRecordBufferNV, _) => C::ShaderInvocationReorderNV,
            (Kind::HitObjectShaderRecordBufferEXT, _) => C::ShaderInvocationReorderEXT,
            (Kind::BankNV | Kind::MemberOffsetNV, _) => C::PushConstantBanksNV,
            (Kind::ExplicitInterpAMD, _) => return self.extension(EXPLICIT_VERTEX),
            (Kind::CounterBuffer | Kind::UserSemantic, _) => {
                return self.extension("SPV_GOOGLE_hlsl_functionality1");
            }
            (Kind::UserTypeGOOGLE, _) => return self.extension("SPV_GOOGLE_user_type"),
            (Kind::NoSignedWrap | Kind::NoUnsignedWrap, _) => {
                return self.extension("SPV_KHR_no_integer_wrap_decoration");
            }
            _ => return,
        };
        self.add(capability);
    }

    pub(super) fn built_in(&mut self, built_in: u32) {
        use BuiltIn::*;
        let Some(built_in) = BuiltIn::from_u32(built_in) else {
            return;
        };
        let stage = self.module.entry.stage;
        let is_mesh = matches!(stage, Stage::Task | Stage::Mesh);
        let tessellates = matches!(stage, Stage::TessControl | Stage::TessEvaluation);
        // The ballot extension has these built-ins too, and came before subgroups.
        let ballot = || {
            self.version < SpirvVersion::V1_3
                || contains(&self.module.capabilities, C::SubgroupBallotKHR)
        };
        let capability = match built_in {
            PointSize if stage == Stage::Geometry => C::GeometryPointSize,
            PointSize if tessellates => C::TessellationPointSize,
            ClipDistance => C::ClipDistance,
            CullDistance => C::CullDistance,
            SampleId | SamplePosition => C::SampleRateShading,
            PrimitiveId | Layer if stage == Stage::Fragment => C::Geometry,
            ViewportIndex if matches!(stage, Stage::Geometry | Stage::Fragment) => C::MultiViewport,
            Layer | ViewportIndex if stage == Stage::Vertex || tessellates => match built_in {
                _ if self.version < SpirvVersion::V1_5 => C::ShaderViewportIndexLayerEXT,
                Layer => C::ShaderLayer,
                _ => C::ShaderViewportIndex,
            },
            BaseVertex | BaseInstance | DrawIndex if !is_mesh => C::DrawParameters,
            DrawIndex => return self.extension("SPV_KHR_shader_draw_parameters"),
            DeviceIndex => C::DeviceGroup,
            ViewIndex => C::MultiView,
            SubgroupSize
            | SubgroupLocalInvocationId
            | SubgroupEqMask
            | SubgroupGeMask
            | SubgroupGtMask
            | SubgroupLeMask
            | SubgroupLtMask
                if ballot() =>
            {
                C::SubgroupBallotKHR
            }
            SubgroupSize | SubgroupLocalInvocationId | NumSubgroups | SubgroupId => {
                C::GroupNonUniform
            }
            SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => {
                C::GroupNonUniformBallot
            }
            BaryCoordKHR | BaryCoordNoPerspKHR => C::FragmentBarycentricKHR,
            FragSizeEXT | FragInvocationCountEXT => C::FragmentDensityEXT,
            FullyCoveredEXT => C::FragmentFullyCoveredEXT,
            FragStencilRefEXT => C::StencilExportEXT,
            PrimitiveShadingRateKHR | ShadingRateKHR => C::FragmentShadingRateKHR,
            CullMaskKHR => C::RayCullMaskKHR,
            HitTriangleVertexPositionsKHR => C::RayTracingPositionFetchKHR,
            CurrentRayTimeNV => C::RayTracingMotionBlurNV,
            ClusterIDNV => C::RayTracingClusterAccelerationStructureNV,
            HitIsSphereNV | HitSpherePositionNV | HitSphereRadiusNV => {
                C::RayTracingSpheresGeometryNV
            }
            HitIsLSSNV | HitLSSPositionsNV | HitLSSRadiiNV => {
                C::RayTracingLinearSweptSpheresGeometryNV
            }
            HitMicroTriangleVertexPositionsNV
            | HitMicroTriangleVertexBarycentricsNV
            | HitKindFrontFacingMicroTriangleNV
            | HitKindBackFacingMicroTriangleNV => C::RayTracingDisplacementMicromapNV,
            ViewportMaskNV => C::ShaderViewportMaskNV,
            SecondaryPositionNV | SecondaryViewportMaskNV => C::ShaderStereoViewNV,
            PositionPerViewNV | ViewportMaskPerViewNV => C::PerViewAttributesNV,
            WarpsPerSMNV | SMCountNV | WarpIDNV | SMIDNV => C::ShaderSMBuiltinsNV,
            CoreIDARM | CoreCountARM | CoreMaxIDARM | WarpIDARM | WarpMaxIDARM => {
                C::CoreBuiltinsARM
            }
            TileOffsetQCOM | TileDimensionQCOM | TileApronSizeQCOM => C::TileShadingQCOM,
            BaryCoordNoPerspAMD
            | BaryCoordNoPerspCentroidAMD
            | BaryCoordNoPerspSampleAMD
            | BaryCoordSmoothAMD
            | BaryCoordSmoothCentroidAMD
            | BaryCoordSmoothSampleAMD
            | BaryCoordPullModelAMD => return self.extension(EXPLICIT_VERTEX),
            _ => return,
        };
        self.add(capability);
    }

    pub(in crate::spirv) fn mode(&mut self, mode: u32) {
        use ExecutionMode::*;
        let Some(mode) = ExecutionMode::from_u32(mode) else {
            return;
        };
        let capability = match mode {
            Xfb => C::TransformFeedback,
            PostDepthCoverage => C::SampleMaskPostDepthCoverage,
            DenormPreserve => C::DenormPreserve,
            DenormFlushToZero => C::DenormFlushToZero,
            SignedZeroInfNanPreserve => C::SignedZeroInfNanPreserve,
            RoundingModeRTE => C::RoundingModeRTE,
            RoundingModeRTZ => C::RoundingModeRTZ,
            FPFastMathDefault => C::FloatControls2,
            DerivativeGroupQuadsKHR => C::ComputeDerivativeGroupQuadsKHR,
            DerivativeGroupLinearKHR => C::ComputeDerivativeGroupLinearKHR,
            PixelInterlockOrderedEXT | PixelInterlockUnorderedEXT => {
                C::FragmentShaderPixelInterlockEXT
            }
            SampleInterlockOrderedEXT | SampleInterlockUnorderedEXT => {
                C::FragmentShaderSampleInterlockEXT
            }
            ShadingRateInterlockOrderedEXT | ShadingRateInterlockUnorderedEXT => {
                C::FragmentShaderShadingRateInterlockEXT
            }
            QuadDerivativesKHR | RequireFullQuadsKHR => C::QuadControlKHR,
            Shader64BitIndexingEXT => C::Shader64BitIndexingEXT,
            NonCoherentColorAttachmentReadEXT => C::TileImageColorReadAccessEXT,
            NonCoherentDepthAttachmentReadEXT => C::TileImageDepthReadAccessEXT,
            NonCoherentStencilAttachmentReadEXT => C::TileImageStencilReadAccessEXT,
            NonCoherentTileAttachmentReadQCOM | TileShadingRateQCOM => C::TileShadingQCOM,
            StencilRefReplacingEXT => C::StencilExportEXT,
            StencilRefUnchangedFrontAMD
            | StencilRefGreaterFrontAMD
            | StencilRefLessFrontAMD
            | StencilRefUnchangedBackAMD
            | StencilRefGreaterBackAMD
            | StencilRefLessBackAMD => {
                self.extension(EARLY_AND_LATE);
                C::StencilExportEXT
            }
            EarlyAndLateFragmentTestsAMD => return self.extension(EARLY_AND_LATE),
            MaximallyReconvergesKHR => return self.extension("SPV_KHR_maximal_reconvergence"),
            SubgroupUniformControlFlowKHR => {
                return self.extension("SPV_KHR_subgroup_uniform_control_flow");
            }
            _ => return,
        };
        self.add(capability);
    }
}

const EXPLICIT_VERTEX: &str = "SPV_AMD_shader_explicit_vertex_parameter";
const EARLY_AND_LATE: &str = "SPV_AMD_shader_early_and_late_fragment_tests";
