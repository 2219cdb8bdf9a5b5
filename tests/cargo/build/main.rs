//! Compiles the shaders of the tests, some of which it makes up.

mod guides;
mod random_blocks;
mod wgpu_pipelines;

use shader_build::{Build, Options, Shader, Stage};

fn main() {
    let ui =
        |entry, stage| Shader::new("shaders/ui.hlsl", Options::new().entry(entry).stage(stage));
    Build::new()
        .types(true)
        .include("shaders/common")
        .dir("shaders")
        .dir_with("shaders/post", Options::new().define("RADIUS", 4))
        .file_with("shaders/awkward.comp", Options::new().target("vulkan1.2"))
        .file_with(
            "shaders/sky.frag",
            Options::new().variant("STEPS", [4, 8]).switch("FOG"),
        )
        .entry_point("shaders/ui.hlsl", "vs", Stage::Vertex)
        .entry_point("shaders/ui.hlsl", "ps", Stage::Fragment)
        .pipeline("ui", [ui("vs", Stage::Vertex), ui("ps", Stage::Fragment)])
        .compile();
    guides::extract();
    random_blocks::generate();
    wgpu_pipelines::generate();
}
