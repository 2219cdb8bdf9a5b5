//! Other builds of the compiler, through Cargo.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::measure::wall;
use crate::root;

/// The compiler as a user's release build has it, or as Cargo builds it for macros and build
/// scripts.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Release,
    Dev,
}

impl Profile {
    /// That of this program.
    pub const OWN: Self = if cfg!(debug_assertions) {
        Self::Dev
    } else {
        Self::Release
    };
}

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
pub fn run_self(profile: Profile, arguments: impl Iterator<Item: AsRef<OsStr>>) {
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
