//! Random programs give the same results however they are compiled.
//!
//! `SEEDS=0..20000 cargo test --test optimiser` runs other programs than the usual ones.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use random_programs::glsl::Batch;
use shader_tests::device::Device;
use shader_tests::tools;

/// glslc is slow to start, so it gets many shaders at once.
const SHADERS_PER_COMMAND: usize = 50;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("random")
}

fn path(batch: &Batch) -> PathBuf {
    folder().join(format!("{}.comp", batch.seeds.start))
}

fn run(batch: &Batch, words: &[u32]) -> Result<Vec<u32>, String> {
    let mut buffer = batch.input();
    Device::shared().dispatch(words, &mut buffer)?;
    Ok(buffer)
}

/// What each batch leaves in its buffer when glslc compiles it.
fn references(batches: &[Batch]) -> Vec<Vec<u32>> {
    fs::create_dir_all(folder()).unwrap();
    let mut glslc = Command::new(tools::program("glslc"));
    glslc.current_dir(folder()).arg("-c");
    for batch in batches {
        fs::write(path(batch), &batch.source).unwrap();
        glslc.arg(path(batch));
    }
    assert!(glslc.status().unwrap().success());
    let results = |batch: &Batch| {
        let module = fs::read(path(batch).with_extension("comp.spv")).unwrap();
        run(batch, &tools::words(&module)).unwrap()
    };
    batches.iter().map(results).collect()
}

fn compare(batch: &Batch, level: &str, expected: &[u32]) -> Result<(), String> {
    let mut compiler = Command::new(env!("CARGO_BIN_EXE_compiler"));
    let output = compiler
        .args([level, "--verify", "-o", "-"])
        .arg(path(batch))
        .output()
        .unwrap();
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr)
            .chars()
            .take(500)
            .collect());
    }
    let words = tools::words(&output.stdout);
    tools::validate(&words, &["--target-env", "vulkan1.0"])?;
    match batch.differences(&run(batch, &words)?, expected) {
        seeds if seeds.is_empty() => Ok(()),
        seeds => Err(format!("the results of {seeds:?} differ from glslc's")),
    }
}

#[test]
fn random_programs_agree_with_glslc() {
    let batches: Vec<_> = Batch::all("0..300").collect();
    let expected = batches.chunks(SHADERS_PER_COMMAND).flat_map(references);
    let mut failures = Vec::new();
    for (number, (batch, expected)) in batches.iter().zip(expected).enumerate() {
        assert_ne!(expected, batch.input(), "the programs do something");
        // The two goals differ only in what is inlined and unrolled.
        let size = (number % 4 == 0).then_some("-Os");
        for level in ["-O0", "-O"].into_iter().chain(size) {
            if let Err(problem) = compare(batch, level, &expected) {
                failures.push(format!("{} at {level}: {problem}", path(batch).display()));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
