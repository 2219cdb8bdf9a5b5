//! The numbers of SPV_EXT_ocp_microscaling_types, which is newer than the `spirv` crate.

pub(crate) const EXTENSION: &str = "SPV_EXT_ocp_microscaling_types";
pub(crate) const OP_BITCAST_EXTRACT: u32 = 4195;

pub(crate) const E2M3_ENCODING: u32 = 4223;
pub(crate) const E3M2_ENCODING: u32 = 4224;
pub(crate) const E2M1_ENCODING: u32 = 4225;
pub(crate) const UE8M0_ENCODING: u32 = 4226;
pub(crate) const MX_INT8_ENCODING: u32 = 4227;

pub(crate) const FLOAT6_CAPABILITY: u32 = 4228;
pub(crate) const FLOAT4_CAPABILITY: u32 = 4229;
pub(crate) const UE8M0_CAPABILITY: u32 = 4230;
pub(crate) const MX_INT8_CAPABILITY: u32 = 4231;
pub(crate) const BITCAST_EXTRACT_CAPABILITY: u32 = 4232;
