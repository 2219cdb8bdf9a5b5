//! The messages that no shader case can expect: of floods, pipelines, variants and command lines.

use std::path::Path;
use std::process::Command;

use shaderc_rs_core::embed::{
    Batch, Form, Project, Settings, Source, Style, Unit, Value, word_literals,
};
use shaderc_rs_core::{Error, Options, text};

/// A code, the options, and the sources: a name and a text, which for GLSL lacks its `#version`.
/// An option is `name`, `name=value` or `name.entry`. A source without text is a file.
type Scene = (
    &'static str,
    &'static str,
    &'static [(&'static str, &'static str)],
);

const EMPTY: &str = "void main() {}";
const FEEDS: &str = "layout(location = 0) out vec3 normal; layout(location = 1) out vec3 color;
    void main() { normal = vec3(1); }";

#[rustfmt::skip]
const UNITS: &[Scene] = &[
    ("too_many_errors", "", &[("a.comp", "#define A 1 + true;\n#define B A A A A A A A A\nvoid main() { B B B B B B B }")]),
    ("too_many_warnings", "", &[("a.frag.hlsl", "#define A f = v;\n#define B A A A A A A A A
        float main(float4 v : V) : SV_Target { float f; B B B B B B B return f; }")]),
    ("missing_file", "", &[("absent.frag", "")]),
    ("compiled_already", "types", &[("a.spv", "")]),
    ("not_a_module", "", &[("../shader-macro/tests/errors/shaders/text.spv", "")]),
    ("bad_variants", "variants.FOG exclude.RAIN", &[("a.comp", EMPTY)]),
    ("unmentioned_variant", "variants.FOG", &[("a.comp", EMPTY)]),
    ("stages_do_not_fit", "", &[("a.vert", EMPTY), ("a.comp", EMPTY)]),
    ("missing_stage", "", &[("a.geom", "layout(points) in; layout(points, max_vertices = 1) out; void main() {}"), ("a.frag", EMPTY)]),
    ("unfed_input", "", &[("a.vert", EMPTY), ("a.frag", "layout(location = 0) in vec3 it; void main() { gl_FragDepth = it.x; }")]),
    ("varying_mismatch", "", &[("a.vert", FEEDS), ("a.frag", "layout(location = 0) flat in int it; void main() { gl_FragDepth = it; }")]),
    ("swapped_varying", "", &[("a.vert", FEEDS), ("a.frag", "layout(location = 0) in vec3 color; void main() { gl_FragDepth = color.x; }")]),
    ("unwritten_varying", "", &[("a.vert", FEEDS), ("a.frag", "layout(location = 1) in vec3 color; void main() { gl_FragDepth = color.x; }")]),
    ("binding_conflict", "", &[
        ("a.vert", "layout(binding = 0) uniform A { vec4 it; }; void main() { gl_Position = it; }"),
        ("a.frag", "layout(binding = 0) buffer A { float it; }; void main() { gl_FragDepth = it; }"),
    ]),
    ("block_mismatch", "", &[
        ("a.vert", "layout(binding = 0) uniform A { vec4 it; }; void main() { gl_Position = it; }"),
        ("a.frag", "layout(binding = 0) uniform A { int it; }; void main() { gl_FragDepth = it; }"),
    ]),
    ("specialization_conflict", "", &[
        ("a.vert", "layout(constant_id = 3) const int steps = 1; void main() {}"),
        ("a.frag", "layout(constant_id = 3) const float haze = 1; void main() {}"),
    ]),
    ("ray_data_mismatch", "target=vulkan1.2", &[
        ("a.rgen.hlsl", "RaytracingAccelerationStructure world; struct Hit { float3 color; };
            void main() { Hit hit = (Hit)0; TraceRay(world, 0, 255, 0, 0, 0, (RayDesc)0, hit); }"),
        ("a.rmiss.hlsl", "struct Hit { uint depth; }; void main(inout Hit hit) { hit.depth++; }"),
    ]),
    ("varies_between_variants", "types variants.FOG", &[("a.comp", "layout(binding = 0) buffer A {\n#ifdef FOG\nint fog;\n#endif\nint it; }; void main() {}")]),
    ("set_too_high", "ash", &[("a.comp", "layout(set = 64, binding = 0) buffer A { int it; }; void main() { it = 1; }")]),
    ("no_wgpu_layout", "wgpu target=vulkan1.1", &[("a.frag", "layout(binding = 0) uniform sampler2D map; void main() { gl_FragDepth = texture(map, vec2(0)).x; }")]),
    ("translation_target", "translate.wgsl target=vulkan1.1", &[("a.comp", EMPTY)]),
    ("untranslatable", "translate.glsl_es", &[("a.comp", "layout(binding = 0) buffer A { double it; }; void main() { it++; }")]),
    ("not_in_browsers", "translate.wgsl", &[("a.comp", "layout(binding = 0) buffer A { double it; }; void main() { it++; }")]),
    ("untranslatable_array", "translate.msl", &[("a.frag", "layout(binding = 0) uniform sampler2D maps[2]; void main() { gl_FragDepth = texture(maps[1], vec2(0)).x; }")]),
    ("too_many_to_translate", "translate.hlsl", &[("a.comp.hlsl", "RWByteAddressBuffer it : register(u0, space300); [numthreads(1, 1, 1)] void main() { it.Store(0, 1); }")]),
];

/// A code, and arguments that raise it in the folder of cases.
#[rustfmt::skip]
const COMMANDS: &[(&str, &str)] = &[
    ("bad_command_line", "--no-such-flag"),
    ("unreadable_source", "absent.frag"),
    ("unwritable_output", "../examples/embed/shaders/sea.comp -o absent/a.spv"),
    ("wrong_kind_of_input", "-S ../shader-macro/tests/errors/shaders/text.spv -o -"),
];

/// Panics unless each scene raises its code.
pub fn raise_all() -> impl Iterator<Item = String> {
    let units = UNITS.iter().map(|scene| (scene.0, compile(scene)));
    let commands = COMMANDS.iter().map(|&(code, line)| (code, run(line)));
    let codes = |error: Error| {
        error
            .messages()
            .iter()
            .map(|it| it.code().to_owned())
            .collect()
    };
    let modules = [
        ("invalid_module", text::words(b"text")),
        (
            "invalid_assembly",
            text::assemble("a.spvasm", "OpFoo", &Options::new()),
        ),
    ];
    let modules = modules.map(|(code, result)| (code, codes(result.unwrap_err())));
    let all = Vec::from_iter(units.chain(commands).chain(modules));
    let missed = Vec::from_iter(
        all.iter()
            .filter(|(code, raised)| !raised.iter().any(|it| it == code)),
    );
    assert!(missed.is_empty(), "these raise other codes: {missed:#?}");
    all.into_iter().map(|(code, _)| code.to_owned())
}

fn compile(&(_, options, sources): &Scene) -> Vec<String> {
    let mut settings = Settings::default();
    for option in options.split_whitespace() {
        let (name, value) = match (option.split_once('='), option.split_once('.')) {
            (Some((name, text)), _) => (name, Value::Text(text.to_owned())),
            (_, Some((name, entry))) => (
                name,
                Value::Table(vec![(entry.to_owned(), Value::Flag(true))]),
            ),
            _ => (option, Value::Flag(true)),
        };
        settings.set(name, &value).unwrap();
    }
    let source = |&(name, text): &(&str, &str)| Source {
        text: match text {
            "" => None,
            _ if name.ends_with(".hlsl") => Some(text.to_owned()),
            _ => Some(format!("#version 460\n{text}")),
        },
        ..Source::file(name)
    };
    let unit = Unit {
        form: match (sources, options) {
            ([_], "") => Form::Words,
            ([_], _) => Form::Module,
            _ => Form::Pipeline,
        },
        sources: sources.iter().map(source).collect(),
        settings,
    };
    let style = Style {
        words: word_literals,
        depth: None,
    };
    let outcome = unit.compile(&Batch::new(&Project::default()), &style);
    outcome.findings.into_iter().map(|it| it.code).collect()
}

fn run(line: &str) -> Vec<String> {
    let mut command = Command::new(Path::new(super::COMPILER));
    command.arg("--message-format=json").args(line.split(' '));
    let output = command.current_dir(super::folder()).output().unwrap();
    let code = |line: &str| {
        let message: serde_json::Value = line.parse().unwrap();
        message["code"].as_str().unwrap().to_owned()
    };
    String::from_utf8(output.stderr)
        .unwrap()
        .lines()
        .map(code)
        .collect()
}
