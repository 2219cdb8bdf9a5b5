//! The command beside glslc, a process for each file.

use std::path::Path;
use std::process::Command;

use shader_tests::tools;
use shaderc_rs_core::Stage;

use crate::measure::{sample, side_by_side, wall};
use crate::shaders::{Shader, Suite};
use crate::table;

const ROUNDS: usize = 5;
/// glslc's time is mostly its start, so a sample tells as much as all.
const MOST_SHADERS: usize = 40;

pub fn measure(suite: &Suite) {
    let ours = crate::cargo::build_command();
    let theirs = tools::program("glslc");
    let output = crate::cargo::scratch("command").join("a.spv");
    let shaders = sample(suite.shaders(), MOST_SHADERS);
    let shaders: Vec<_> = shaders.filter(|it| it.stage <= Stage::Compute).collect();
    let time =
        |program: &Path, shader: &Shader| wall(command(program, shader).arg("-o").arg(&output));
    let times = side_by_side(
        ROUNDS,
        &shaders,
        [&|shader| time(&ours, shader), &|shader| {
            time(&theirs, shader)
        }],
    );
    table::race("The command on one file", "glslc", shaders.len(), times);
}

fn command(program: &Path, shader: &Shader) -> Command {
    let mut command = Command::new(program);
    // Cargo's folders there would slow the start of both.
    command.env_remove("LD_LIBRARY_PATH");
    command.args([
        "-w",
        "-fauto-bind-uniforms",
        "-fauto-map-locations",
        "-x",
        shader.language.as_ref(),
    ]);
    command.arg(format!("-fshader-stage={}", shader.stage.as_ref()));
    command.arg(format!("--target-env=vulkan1.{}", shader.minor_version));
    command.args(
        shader
            .flags
            .defines
            .iter()
            .map(|(name, value)| format!("-D{name}={value}")),
    );
    for folder in &shader.flags.includes {
        command.arg("-I").arg(folder);
    }
    command.arg(&shader.path);
    command
}
