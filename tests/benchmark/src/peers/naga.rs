//! naga, from GLSL to words.

use ::naga::ShaderStage;
use ::naga::back::spv;
use ::naga::front::glsl;
use ::naga::valid::{Capabilities, ValidationFlags, Validator};
use shaderc_rs_core::Stage;

use crate::shaders::Shader;

pub fn compile(shader: &Shader) -> Option<Vec<u32>> {
    let mut options = glsl::Options::from(match shader.stage {
        Stage::Vertex => ShaderStage::Vertex,
        Stage::Fragment => ShaderStage::Fragment,
        Stage::Compute => ShaderStage::Compute,
        _ => return None,
    });
    options.defines.extend(shader.flags.defines.iter().cloned());
    let module = glsl::Frontend::default()
        .parse(&options, &shader.text)
        .ok()?;
    // The writer needs what the validator finds.
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
    spv::write_vec(&module, &info.ok()?, &spv::Options::default(), None).ok()
}
