//! Compiles the shaders, with the settings in `Cargo.toml`.

use shader_build::{Build, Options};

fn main() {
    Build::new()
        .hot_reload(cfg!(feature = "window"))
        .file("shaders/marble.comp.hlsl")
        .pipeline_with(
            "knot",
            ["shaders/knot.vert", "shaders/knot.frag"],
            Options::new().switch("POLISHED"),
        )
        .compile();
}
