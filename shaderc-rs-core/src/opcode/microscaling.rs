//! The numbers of SPV_EXT_ocp_microscaling_types, which is newer than the `spirv` crate.

pub(crate) const EXTENSION: &str = "SPV_EXT_ocp_microscaling_types";
pub(crate) const OP_BITCAST_EXTRACT: u32 = 4195;
pub(crate) const BITCAST_EXTRACT_CAPABILITY: u32 = 4232;
pub(crate) const FLOAT4_CAPABILITY: u32 = 4229;
pub(crate) const E2M1_ENCODING: u32 = 4225;
