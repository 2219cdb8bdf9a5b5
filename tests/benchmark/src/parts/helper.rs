//! `shader-build` on a thousand shaders, with this program as the build script.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use shaderc_rs_core::Options;

use crate::cargo::scratch;
use crate::measure::{side_by_side, wall};
use crate::shaders::{Shader, Suite};
use crate::table;

pub const AS_BUILD_SCRIPT: &str = "--as-build-script";
const SHADERS: usize = 1000;
const ROUNDS: usize = 9;

pub fn build_script() -> ExitCode {
    shader_build::Build::new().dir("shaders").compile();
    ExitCode::SUCCESS
}

pub fn measure(suite: &Suite) {
    let package = scratch("package");
    write_package(&package, suite.shaders()).expect("the package is written");
    let full = |threads| run(&package, &scratch("out"), threads);
    let [one, two] = side_by_side(ROUNDS, &[()], [&|()| full(1), &|()| full(2)]);
    let figures = format!("{one:.2?} on one core, {two:.2?} on two");
    table::row("Helper, 1,000 shaders", &figures, one.div_duration_f64(two));

    let out = scratch("out");
    run(&package, &out, 2);
    let edit = |round| {
        let before = modules(&out);
        fs::write(package.join("shaders/edited.comp"), edited(round + 2)).expect("it is written");
        let time = run(&package, &out, 2);
        (
            time,
            modules(&out)
                .iter()
                .filter(|module| !before.contains(module))
                .count(),
        )
    };
    let (time, written) = (0..ROUNDS).map(edit).min().unwrap_or_default();
    let figures = format!("{time:.1?}, {written} module written");
    table::row(
        "Helper, 1,000 shaders, one edited",
        &figures,
        time.div_duration_f64(two),
    );
}

fn edited(size: usize) -> String {
    format!("#version 450\nlayout(local_size_x = {size}) in;\nvoid main() {{}}\n")
}

/// Repeats those shaders that need no options and no other file, each copy a little different.
fn write_package(package: &Path, shaders: &[Shader]) -> std::io::Result<()> {
    let name = |index, shader: &Shader| {
        format!(
            "s{index}.{}.{}",
            shader.stage.as_ref(),
            shader.language.as_ref()
        )
    };
    let stands_alone = |shader: &&Shader| {
        shaderc_rs_core::compile(&name(0, shader), &shader.text, &Options::new()).is_ok()
    };
    let shaders: Vec<_> = shaders.iter().filter(stands_alone).collect();
    assert!(
        !shaders.is_empty(),
        "no shader compiles without options or includes"
    );
    let folder = package.join("shaders");
    fs::create_dir(&folder)?;
    for (index, shader) in (1..SHADERS).zip(shaders.iter().cycle()) {
        fs::write(
            folder.join(name(index, shader)),
            format!("{}\n// {index}\n", shader.text),
        )?;
    }
    fs::write(folder.join("edited.comp"), edited(1))?;
    fs::write(package.join("Cargo.toml"), "[package]\nname = 'many'\n")
}

fn run(package: &Path, out: &Path, threads: usize) -> Duration {
    let mut command = Command::new(env::current_exe().expect("this program has a path"));
    command
        .arg(AS_BUILD_SCRIPT)
        .current_dir(package)
        .stdout(Stdio::null())
        .env_clear();
    command
        .env("CARGO_MANIFEST_DIR", package)
        .env("OUT_DIR", out);
    wall(command.env("NUM_JOBS", threads.to_string()))
}

fn modules(out: &Path) -> Vec<(PathBuf, Option<SystemTime>)> {
    let mut paths = shader_tests::case::find(out);
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "spv"));
    let modified = |path: &Path| fs::metadata(path).and_then(|found| found.modified()).ok();
    paths
        .into_iter()
        .map(|path| (path.clone(), modified(&path)))
        .collect()
}
