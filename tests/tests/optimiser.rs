//! Random programs give the same results however they are compiled.
//!
//! `SEEDS=0..20000 cargo test --test optimiser` runs other programs than the usual ones.

use std::process::Command;

use shader_tests::device::Device;
use shader_tests::random::Batch;
use shader_tests::tools;

fn compile(compiler: &mut Command, source: &str) -> Result<Vec<u32>, String> {
    let output = tools::pipe(
        compiler.args(["-fshader-stage=comp", "-", "-o", "-"]),
        source.as_bytes(),
    );
    match output.status.success() {
        true => Ok(tools::words(&output.stdout)),
        false => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
    }
}

fn run(batch: &Batch, words: &[u32]) -> Result<Vec<u32>, String> {
    let mut buffer = batch.input();
    Device::shared().dispatch(words, &mut buffer)?;
    Ok(buffer)
}

fn compare(batch: &Batch, level: &str, expected: &[u32]) -> Result<(), String> {
    let words = compile(
        Command::new(env!("CARGO_BIN_EXE_compiler")).args([level, "--verify"]),
        &batch.source,
    )?;
    tools::validate(&words, &["--target-env", "vulkan1.0"])?;
    match batch.differences(&run(batch, &words)?, expected) {
        seeds if seeds.is_empty() => Ok(()),
        seeds => Err(format!("the results of {seeds:?} differ from glslc's")),
    }
}

#[test]
fn random_programs_agree_with_glslc() {
    let mut failures = Vec::new();
    for (number, batch) in Batch::all("0..300").enumerate() {
        let reference = compile(&mut Command::new(tools::program("glslc")), &batch.source)
            .expect("glslc takes it");
        let expected = run(&batch, &reference).expect("it runs");
        assert_ne!(expected, batch.input(), "the programs do something");
        // The two goals differ only in what is inlined and unrolled.
        let levels: &[_] = if number % 4 == 0 {
            &["-O0", "-O", "-Os"]
        } else {
            &["-O0", "-O"]
        };
        for level in levels {
            if let Err(problem) = compare(&batch, level, &expected) {
                let path = format!(
                    "{}/random{}.comp",
                    env!("CARGO_TARGET_TMPDIR"),
                    batch.seeds.start
                );
                std::fs::write(&path, &batch.source).expect("the folder can be written");
                failures.push(format!("{path} at {level}: {problem}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
