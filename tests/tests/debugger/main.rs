//! Full debug information is valid, and tells the truth to a debugger that reads it as RenderDoc does.

mod reader;

use std::fs;
use std::path::{Path, PathBuf};

use shader_tests::tools::validate;
use shaderc_rs_core::{Debugging, Optimize, Options, Target, compile, compile_file};

const LEVELS: [Optimize; 2] = [Optimize::None, Optimize::Performance];

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("cases")
}

fn options(level: Optimize) -> Options {
    let options = Options::new().target(Target::Vulkan1_3);
    options.optimize(level).debug(Debugging::Full)
}

#[test]
fn a_variable_has_the_value_that_the_shader_stores() {
    for name in ["debug/values.comp", "debug/legalized.comp.hlsl"] {
        let text = fs::read_to_string(cases().join(name)).unwrap();
        let probes = text
            .lines()
            .filter(|line| line.trim_start().starts_with("shown = "));
        for level in LEVELS {
            let shader = compile(name, &text, &options(level)).unwrap();
            let lines = reader::check_probes(shader.words(), &text);
            assert_eq!(
                lines.len(),
                probes.clone().count(),
                "{name} {level:?}: {lines:?}"
            );
        }
    }
}

#[test]
fn so_it_has_in_random_programs() {
    let mut count = 0;
    for seed in 0..40 {
        let text = random_programs::probes::program(seed);
        for level in LEVELS {
            println!("seed {seed} at {level:?}");
            let shader = compile("random.comp", &text, &options(level)).unwrap();
            count += reader::check_probes(shader.words(), &text).len();
        }
    }
    assert!(count > 1000, "only {count} lines were checked");
}

/// A function takes its buffer as a value, so all of its 131,071 calls are inlined.
#[test]
fn there_may_be_more_inlined_calls_than_an_instruction_can_name() {
    let mut text = "#define Sums RWStructuredBuffer<uint>\nSums sums;\n".to_owned();
    text += "void f0(Sums all) { uint one = 1; all[0] = one; }\n";
    for depth in 0..16 {
        text += &format!(
            "void f{}(Sums all) {{ f{depth}(all); f{depth}(all); }}\n",
            depth + 1
        );
    }
    text += "[numthreads(1, 1, 1)] void main() { f16(sums); }\n";
    let shader = compile("many.comp.hlsl", &text, &options(Optimize::None)).unwrap();
    validate(shader.words(), &["--target-env", "vulkan1.3"]).unwrap();
}

/// Those that compile without flags of their own.
#[test]
fn every_case_is_valid_with_it() {
    let flags = [
        "--target-env",
        "vulkan1.3",
        "--scalar-block-layout",
        "--workgroup-scalar-block-layout",
        "--allow-offset-texture-operand",
        "--allow-vulkan-32-bit-bitwise",
    ];
    let (mut paths, mut count) = (vec![cases()], 0);
    while let Some(path) = paths.pop() {
        let inside = fs::read_dir(&path).into_iter().flatten();
        paths.extend(inside.map(|entry| entry.unwrap().path()));
        for level in LEVELS {
            let Ok(plain) = compile_file(&path, &options(level).debug(false)) else {
                continue;
            };
            let shader = compile_file(&path, &options(level)).unwrap();
            if let Err(problem) = validate(shader.words(), &flags) {
                assert!(
                    validate(plain.words(), &flags).is_err(),
                    "{path:?} {level:?}: {problem}"
                );
            }
            assert_eq!(
                shader.interface().descriptors,
                plain.interface().descriptors
            );
            count += 1;
        }
    }
    assert!(count > 200, "only {count} modules were checked");
}

#[test]
fn a_long_source_is_whole() {
    let text = format!(
        "#version 450\n{}void main() {{}}\n",
        "// ünïcödé\n".repeat(20_000)
    );
    let shader = compile("long.comp", &text, &options(Optimize::None)).unwrap();
    validate(shader.words(), &["--target-env", "vulkan1.3"]).unwrap();
    assert_eq!(reader::source(shader.words()), text);
}
