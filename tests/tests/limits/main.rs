//! Inputs that are large, deep or endless. Each is compiled in both languages at every
//! optimisation level, by a process of its own with a 2 MiB stack and 2 GiB of memory.

mod bottomless;
mod deep;
mod endless;
mod generated;
mod module;

use std::fmt::Write;
use std::fs;
use std::panic::Location;
use std::path::Path;
use std::process::Command;

use Outcome::{Compiles, Either, Ends, Refused};
use shader_tests::tools;

/// In KiB, KiB and CPU seconds. The last only ends a hang: it is far above what any input takes.
const RESOURCES: &str = "ulimit -s 2048 && ulimit -v 2097152 && ulimit -t 60 && exec \"$@\"";
/// `spirv-val` is cubic in the blocks of a function, so a module with more is not validated.
const MOST_VALIDATED_BLOCKS: usize = 800;
const OP_LABEL: u32 = 2 << 16 | 248;
const LONGEST_REPORT: usize = 40_000;
/// Just inside the parser's limit, and far beyond it.
const DEEP: usize = 245;
const BOTTOMLESS: usize = 200_000;

/// The file's extension, and what lets one text serve both languages.
type Language = (&'static str, &'static str);

const GLSL: Language = (
    "comp",
    "#version 450\n#define MAIN void main()\n#define STATIC\nlayout(binding = 0) buffer Data { uint data[]; };\n",
);
const HLSL: Language = (
    "comp.hlsl",
    "#define MAIN [numthreads(1, 1, 1)] void main()\n#define STATIC static\nRWStructuredBuffer<uint> data;\n",
);
const BOTH: &[Language] = &[GLSL, HLSL];

#[derive(Clone, Copy)]
enum Outcome {
    Compiles,
    /// With an error that has this text.
    Refused(&'static str),
    /// The work may be avoided at one level and be too much at another.
    Either,
    /// Likewise, but a module is not validated: `spirv-val` would take each struct apart.
    Ends,
}

/// The text is saved in a file called `text`.
#[track_caller]
fn check(languages: &[Language], outcome: Outcome, text: &str) {
    let caller = Location::caller();
    let folder =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}-{}", caller.file(), caller.line()));
    fs::create_dir_all(&folder).unwrap();
    let mut failures = String::new();
    for (extension, prelude) in languages {
        let path = folder.join(format!("shader.{extension}"));
        fs::write(&path, format!("{prelude}#include \"text\"\n")).unwrap();
        fs::write(folder.join("text"), text).unwrap();
        let mut validated = Vec::new();
        // What is refused whatever the level is refused before that makes a difference.
        let levels = if let Refused(_) = outcome { 1 } else { 3 };
        for level in &["-O", "-O0", "-Os"][..levels] {
            if let Err(problem) = attempt(&path, level, outcome, &mut validated) {
                let _ = writeln!(failures, "{} {level}: {problem:.600}", path.display());
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

fn attempt(
    path: &Path,
    level: &str,
    outcome: Outcome,
    validated: &mut Vec<u8>,
) -> Result<(), String> {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        RESOURCES,
        "sh",
        env!("CARGO_BIN_EXE_compiler"),
        level,
        "-o",
        "-",
    ]);
    let output = command
        .arg(path)
        .env("RUST_MIN_STACK", "2097152")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    match (output.status.code(), outcome) {
        (Some(0), Compiles | Either) if output.stdout == *validated => Ok(()),
        (Some(0), Compiles | Either) => {
            *validated = output.stdout;
            validate(&tools::words(validated))
        }
        (Some(0), Ends) => Ok(()),
        (Some(1), _) if report.len() > LONGEST_REPORT || report.contains("compiler bug") => {
            Err(report.into())
        }
        (Some(1), Either | Ends) => Ok(()),
        (Some(1), Refused(text)) if report.contains(text) => Ok(()),
        _ => Err(format!("{}: {report}", output.status)),
    }
}

fn validate(words: &[u32]) -> Result<(), String> {
    match words.iter().filter(|&&word| word == OP_LABEL).count() {
        ..MOST_VALIDATED_BLOCKS => tools::validate(words, &["--target-env", "vulkan1.0"]),
        _ => Ok(()),
    }
}

/// `piece(1)` to `piece(count)`.
fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
    (1..=count).map(piece).collect()
}

/// An entry point with `x`, which no optimiser can know or drop.
fn body(statements: &str) -> String {
    format!("MAIN {{\nuint x = data[0];\n{statements}\ndata[1] = x;\n}}\n")
}

fn nest(depth: usize, before: &str, inner: &str, after: &str) -> String {
    before.repeat(depth) + inner + &after.repeat(depth)
}

fn nested_value(depth: usize, before: &str, after: &str) -> String {
    let value = nest(depth, before, "x", after);
    format!(
        "uint f(uint a) {{ return a + 1u; }}\n{}",
        body(&format!("x = {value};"))
    )
}

fn nested_statement(depth: usize, before: &str, after: &str) -> String {
    body(&nest(depth, before, "x += data[2];", after))
}

/// Functions up to `f{depth}`, in whose `result` `F` stands for the one before.
fn calls(depth: usize, result: &str) -> String {
    let function = |n: usize| {
        format!(
            "uint f{n}(uint a) {{ return {}; }}\n",
            result.replace('F', &format!("f{}", n - 1))
        )
    };
    format!(
        "uint f0(uint a) {{ return a * data[2]; }}\n{}{}",
        each(depth, function),
        body(&format!("x = f{depth}(x);"))
    )
}

/// Structs up to `S{depth}`, with these members of the one before.
fn structs(depth: usize, members: &str) -> String {
    let one = |n: usize| format!("struct S{n} {{ S{} {members}; }};\n", n - 1);
    format!("struct S0 {{ uint a; }};\n{}", each(depth, one))
}
