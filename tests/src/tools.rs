//! The reference programs and the Vulkan driver, installed on first use.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{LazyLock, OnceLock};
use std::{env, fs, thread};

static PREFIX: LazyLock<PathBuf> = LazyLock::new(|| {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("install-tools");
    let output = Command::new(script).stderr(Stdio::inherit()).output();
    let output = output.expect("install-tools starts");
    assert!(output.status.success(), "install-tools failed");
    String::from_utf8_lossy(&output.stdout).trim().into()
});

/// `spirv-val`, `spirv-dis`, `spirv-as`, `spirv-opt`, `glslc`, `glslang`, `ninja` or `make`.
pub fn program(name: &str) -> PathBuf {
    PREFIX.join("bin").join(name)
}

/// A shared library, such as `libshaderc.so.1`.
pub fn library(name: &str) -> PathBuf {
    PREFIX.join("lib").join(name)
}

/// Runs `command` with `input` on its standard input.
pub fn pipe(command: &mut Command, input: &[u8]) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let child = piped.stderr(Stdio::piped()).spawn();
    let mut child = child.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let mut stdin = child.stdin.take().expect("it is piped");
    thread::scope(|scope| {
        // A program that stops reading says why in its output.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().expect("the program ends")
    })
}

fn on_module(name: &str, flags: &[&str], words: &[u32]) -> Result<String, String> {
    let mut command = Command::new(program(name));
    let output = pipe(command.args(flags).arg("-"), bytemuck::cast_slice(words));
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    } else {
        Err(format!(
            "{name}: {}",
            String::from_utf8_lossy(&output.stderr)
        ))
    }
}

/// Runs `spirv-val` with flags such as `["--target-env", "vulkan1.0"]`.
pub fn validate(words: &[u32], flags: &[&str]) -> Result<(), String> {
    on_module("spirv-val", flags, words).map(drop)
}

/// What `spirv-dis` prints.
pub fn disassemble(words: &[u32]) -> Result<String, String> {
    on_module("spirv-dis", &[], words)
}

/// The words of a little-endian module.
pub fn words(bytes: &[u8]) -> Vec<u32> {
    let (words, _) = bytes.as_chunks();
    words.iter().copied().map(u32::from_le_bytes).collect()
}

/// The variables with which another process finds lavapipe and the validation layers.
pub fn vulkan_environment() -> [(&'static str, OsString); 3] {
    let share = PREFIX.join("share/vulkan");
    let drivers = fs::read_dir(share.join("icd.d")).expect("lavapipe is installed");
    let drivers = drivers.flatten().map(|driver| driver.path());
    [
        (
            "VK_DRIVER_FILES",
            env::join_paths(drivers).expect("plain paths"),
        ),
        ("VK_LAYER_PATH", share.join("explicit_layer.d").into()),
        ("LD_LIBRARY_PATH", PREFIX.join("lib").into()),
    ]
}

/// Loads Vulkan into this process, with lavapipe as its only driver. After this, wgpu finds it too.
pub fn vulkan() -> &'static ash::Entry {
    static ENTRY: OnceLock<ash::Entry> = OnceLock::new();
    ENTRY.get_or_init(|| {
        let [(name, drivers), ..] = vulkan_environment();
        // SAFETY: Rust's own readers of the environment take a lock, and the only others are in
        // the library that is loaded next, which is the Vulkan loader.
        unsafe {
            env::set_var(name, drivers);
            ash::Entry::load_from(library("libvulkan.so.1")).expect("the Vulkan loader loads")
        }
    })
}
