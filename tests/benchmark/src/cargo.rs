//! What needs Cargo: other builds of the compiler, and the time of a cold one.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use crate::measure::{cpu_of_children, wall};
use crate::table::{self, Goal};
use crate::{Profile, root};

fn cargo(verb: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command
        .args([verb, "--quiet", "--manifest-path"])
        .arg(root().join("Cargo.toml"));
    command
}

fn target_folder() -> PathBuf {
    let program = env::current_exe().expect("this program has a path");
    program
        .ancestors()
        .nth(2)
        .expect("it lies in target/PROFILE")
        .to_owned()
}

/// An empty folder.
pub fn scratch(name: &str) -> PathBuf {
    let folder = target_folder().join("tmp/benchmark").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).expect("the target folder can be written");
    folder
}

/// Runs this program as another profile builds it.
pub fn run_self<'a>(profile: &Profile, arguments: impl Iterator<Item = &'a str>) {
    let flag = match profile {
        Profile::Release => "--profile=release",
        Profile::Dev => "--profile=dev",
    };
    wall(
        cargo("run")
            .args(["-p", "benchmark", flag, "--"])
            .args(arguments),
    );
}

/// The path of `shader-lsp`.
pub fn build_server() -> PathBuf {
    wall(cargo("build").args(["--release", "-p", "shader-lsp"]));
    target_folder().join("release/shader-lsp")
}

/// The path of the `shaderc-rs` command.
pub fn build_command() -> PathBuf {
    // With this package chosen too, the compiler that was built for it serves again.
    wall(cargo("build").args([
        "--release",
        "-p",
        "benchmark",
        "-p",
        "shaderc-rs-core",
        "--bin",
        "shaderc-rs",
    ]));
    target_folder().join("release/shaderc-rs")
}

pub fn cold_build() {
    let ours = cold(&format!(
        "shader-macro = {{ path = {:?} }}",
        root().join("shader-macro")
    ));
    let theirs = cold(r#"naga = { version = "31", features = ["glsl-in", "spv-out"] }"#);
    for (clock, (ours, theirs)) in ["processor", "wall"]
        .into_iter()
        .zip(ours.into_iter().zip(theirs))
    {
        let what = format!("Cold dev build of `shader-macro`, {clock} time");
        let figures = format!("{ours:.1?}, naga {theirs:.1?}");
        table::row(
            &what,
            &figures,
            ours.div_duration_f64(theirs),
            Goal::AtMost(0.9),
        );
    }
}

/// The processor time and the time on the wall to build an empty crate with one dependency.
fn cold(dependency: &str) -> [Duration; 2] {
    let folder = scratch("cold");
    let manifest =
        "[workspace]\n[package]\nname = 'cold'\nedition = '2024'\n[lib]\npath = 'lib.rs'";
    fs::write(
        folder.join("Cargo.toml"),
        format!("{manifest}\n[dependencies]\n{dependency}\n"),
    )
    .and_then(|()| fs::write(folder.join("lib.rs"), ""))
    .and_then(|()| fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock")))
    .expect("the crate is written");
    let cargo = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO"));
        // Cargo builds no dependency from a registry or from git incrementally.
        wall(
            command
                .args(arguments)
                .env("CARGO_INCREMENTAL", "0")
                .current_dir(&folder),
        )
    };
    cargo(&["fetch", "--quiet"]);
    let before = cpu_of_children();
    let on_the_wall = cargo(&["build", "--quiet", "--target-dir", "target"]);
    [cpu_of_children() - before, on_the_wall]
}
