//! The instructions that take derivatives, which only some stages can.

use ::spirv::Op as Spv;

use crate::options::Stage;

pub(crate) fn takes_derivatives(op: Spv) -> bool {
    use Spv::*;
    (DPdx as u32..=FwidthCoarse as u32).contains(&(op as u32))
        || matches!(
            op,
            ImageQueryLod
                | ImageSampleImplicitLod
                | ImageSampleDrefImplicitLod
                | ImageSampleProjImplicitLod
                | ImageSampleProjDrefImplicitLod
                | ImageSparseSampleImplicitLod
                | ImageSparseSampleDrefImplicitLod
        )
}

/// Whether `op` takes derivatives in a stage whose invocations form no quads.
pub(crate) fn lacks_quads(op: Spv, stage: Stage) -> bool {
    !matches!(
        stage,
        Stage::Fragment | Stage::Compute | Stage::Task | Stage::Mesh
    ) && takes_derivatives(op)
}
