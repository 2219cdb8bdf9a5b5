//! Writes the modules of two macros into a folder, and loads that of the third on a device.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use vulkano::VulkanLibrary;
use vulkano::device::{Device, DeviceCreateInfo, QueueCreateInfo};
use vulkano::instance::Instance;

mod scale {
    vulkano_shaders::shader! { ty: "compute", path: "shaders/scale.comp", define: [("EXTRA", "2.0")] }
}

static MODULES: [(&str, &[u32]); 4] = [
    (
        "inline-spirv-glsl",
        inline_spirv::include_spirv!("shaders/scale.comp", comp, D EXTRA = "2.0"),
    ),
    (
        "inline-spirv-hlsl",
        inline_spirv::inline_spirv!(
            "Texture2D image : register(t0); SamplerState state : register(s1);
             float4 shade(float2 uv : TEXCOORD) : SV_Target { return image.Sample(state, uv); }",
            frag,
            hlsl,
            entry = "shade",
            max_perf
        ),
    ),
    (
        "vk-shader-macros-file",
        vk_shader_macros::include_glsl!("shaders/scale.comp", define: EXTRA "2.0"),
    ),
    (
        "vk-shader-macros-inline",
        vk_shader_macros::glsl! {
            version: 450, kind: vert, optimize: size,
            "void main() { gl_Position = vec4(gl_VertexIndex); }"
        },
    ),
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder")?);
    for (name, words) in MODULES {
        let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        fs::write(folder.join(name).with_extension("spv"), bytes)?;
    }

    // vulkano-shaders keeps its words to itself, so the validation layers check them.
    let mut info = vulkano::instance::InstanceCreateInfo::default();
    info.enabled_layers
        .push("VK_LAYER_KHRONOS_validation".to_owned());
    let instance = Instance::new(VulkanLibrary::new()?, info)?;
    let physical = instance
        .enumerate_physical_devices()?
        .next()
        .ok_or("no device")?;
    let info = DeviceCreateInfo {
        queue_create_infos: vec![QueueCreateInfo::default()],
        ..DeviceCreateInfo::default()
    };
    let (device, _) = Device::new(physical, info)?;
    let entry = scale::load(device)?
        .entry_point("main")
        .ok_or("no entry point")?;
    assert!(
        entry
            .info()
            .descriptor_binding_requirements
            .contains_key(&(0, 3))
    );
    assert_eq!(std::mem::offset_of!(scale::Scale, factor), 12);
    Ok(())
}
