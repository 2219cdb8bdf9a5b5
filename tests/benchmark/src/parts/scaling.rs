//! What ten times the input costs.

use std::fs;
use std::process::Command;

use shaderc_rs_core::{Optimize, Options, compile};

use crate::cargo::{build_command, scratch};
use crate::measure::{cpu_of, peak_memory};
use crate::table;

const LINES: [usize; 3] = [1_000, 10_000, 100_000];
const SPECIALIZATIONS: [usize; 3] = [500, 5_000, 50_000];
const LINES_IN_A_FUNCTION: usize = 25;
const ROUNDS: usize = 7;
const HEAD: &str = "#version 450\nlayout(binding = 0) buffer Data { vec4 data[]; };\n";

pub fn measure() {
    let shapes = [
        (
            "lines, many functions",
            "long.comp",
            LINES.map(many_functions),
        ),
        ("lines, one function", "long.comp", LINES.map(one_function)),
        (
            "template specializations",
            "long.comp.hlsl",
            SPECIALIZATIONS.map(templates),
        ),
    ];
    let (program, folder) = (build_command(), scratch("scaling"));
    for (shape, file, sources) in shapes {
        for (flag, optimize) in [("-O0", Optimize::None), ("-O", Optimize::Performance)] {
            // A process for each run: in one, only the largest source would pay for fresh memory.
            let time = |source| {
                fs::write(folder.join(file), source).expect("it is written");
                let mut command = Command::new(&program);
                command.args([flag, file]).current_dir(&folder);
                let times = (0..ROUNDS).map(|_| cpu_of(&mut command));
                times.min().unwrap_or_default()
            };
            let options = Options::new().optimize(optimize);
            let run = |source| compile(file, source, &options).expect("it compiles");
            let sources = sources.each_ref().map(String::as_str);
            let milliseconds = sources.map(|source| time(source).as_secs_f64() * 1e3);
            let megabytes = sources.map(|source| peak_memory(|| run(source)) as f64 / 1e6);
            for (cost, unit, [a, b, c]) in
                [("time", "ms", milliseconds), ("memory", "MB", megabytes)]
            {
                let what = format!("Ten times the {shape}, `{flag}`: {cost}");
                let figures = format!("{a:.2}, {b:.1}, {c:.0} {unit}");
                table::row(&what, &figures, (b / a).max(c / b));
            }
        }
    }
}

/// Half are stated in full, and half are instances of a template that uses those.
fn templates(specializations: usize) -> String {
    let each = |line: fn(usize) -> String| (0..specializations / 2).map(line).collect::<String>();
    let stated =
        each(|n| format!("template<> struct Seed<{n}> {{ static const uint value = {n}; }};\n"));
    let calls = each(|n| format!("x = Step<{n}>::apply(x);\n"));
    format!(
        "RWStructuredBuffer<uint> data;
        template<int N> struct Seed;
        {stated}
        template<int N> struct Step {{
            static uint apply(uint x) {{ return x * 3 ^ Seed<N>::value; }}
        }};
        [numthreads(1, 1, 1)] void main() {{ uint x = data[0];\n{calls} data[0] = x; }}\n"
    )
}

/// Statements on `a` and `b` that no optimiser can drop.
fn statements(lines: std::ops::Range<usize>) -> String {
    let statement = |line: usize| match line % 5 {
        0 => format!("a = a * data[{}] + b;\n", line % 64),
        1 => format!("if (a.x > {}.5) b += a.yzwx; else b *= 0.5;\n", line % 1000),
        2 => format!("vec4 t{line} = mix(a, b, data[1].w); a.xy = t{line}.zw;\n"),
        3 => "for (int i = 0; i < int(b.w); i++) a += data[i];\n".to_owned(),
        _ => format!("data[{}] = normalize(a) * dot(a, b);\n", line % 64),
    };
    lines.map(statement).collect()
}

fn one_function(lines: usize) -> String {
    format!(
        "{HEAD}void main() {{\nvec4 a = data[0], b = data[1];\n{}}}\n",
        statements(0..lines)
    )
}

fn many_functions(lines: usize) -> String {
    let (mut functions, mut calls) = (String::new(), String::new());
    for start in (0..lines).step_by(LINES_IN_A_FUNCTION) {
        // The head, the end and the call take a line each.
        let body = statements(start..start + LINES_IN_A_FUNCTION - 3);
        functions += &format!("vec4 f{start}(vec4 a, vec4 b) {{\n{body}return a + b; }}\n");
        calls += &format!("data[0] = f{start}(data[0], data[1]);\n");
    }
    format!("{HEAD}{functions}void main() {{\n{calls}}}\n")
}
