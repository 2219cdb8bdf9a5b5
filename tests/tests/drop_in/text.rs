//! Listings and assembly, beside glslang and SPIRV-Tools.

use std::process::Command;

use shader_tests::tools;
use shaderc_rs_core::{Options, text};

use crate::folder::{Folder, assert_has};

/// Masks with parameters, wide and narrow literals, strings, extended sets and nested control flow.
const VARIED: &str = r#"#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_debug_printf : require
layout(binding = 0) uniform sampler2DArrayShadow shadow;
layout(binding = 1, rgba8) uniform image2D image;
layout(buffer_reference) buffer Far { float value; };
layout(binding = 2) buffer Data { Far far; int i; double d; float16_t h; int64_t l; };
layout(constant_id = 1) const int ROUNDS = 3;
const ivec2 BOTH = ivec2(ROUNDS, 2).yx * 2;
layout(location = 0) out vec4 color;
void main() {
    color = textureGradOffset(shadow, vec4(1e-40), vec2(1.0 / 0.0), vec2(-0.1), ivec2(-1)) + imageLoad(image, BOTH);
    switch (i) { case -1: d = 2.1lf; break; case 2: h = 0.1hf; default: l = -5l; }
    [[dependency_length(2)]] for (int k = 0; k < ROUNDS; k++) if (k > i) color = sin(color) * far.value;
    debugPrintfEXT("a \"b\" \\ ;");
}
"#;

/// The module that glslang makes of [`VARIED`], and its own listing of it.
fn foreign() -> (Vec<u32>, String) {
    let folder = Folder::new(&[("a.frag", VARIED)]);
    let line = "-H --quiet --target-env vulkan1.1 a.frag -o a.spv";
    let listing = folder.run(tools::program("glslang"), line, "").stdout;
    (
        tools::words(&folder.bytes("a.spv")),
        String::from_utf8(listing).unwrap(),
    )
}

fn spirv_as(assembly: &str) -> Vec<u32> {
    let mut command = Command::new(tools::program("spirv-as"));
    command.args(["--preserve-numeric-ids", "-", "-o", "-"]);
    let output = tools::pipe(&mut command, assembly.as_bytes());
    assert!(output.status.success(), "{output:?}");
    tools::words(&output.stdout)
}

fn assemble(assembly: &str) -> Result<Vec<u32>, String> {
    text::assemble("a.spvasm", assembly, &Options::new()).map_err(|error| error.to_string())
}

#[test]
fn a_listing_reads_as_glslangs() {
    let (words, theirs) = foreign();
    // glslang takes the literals of a specialization constant's shuffle for ids.
    let theirs = theirs.replace("1(GLSL.std.450) 0", "1 0");
    let ours = text::listing(&words).unwrap();
    for (ours, theirs) in ours.lines().zip(theirs.lines()) {
        assert!(
            ours.split_whitespace().eq(theirs.split_whitespace()),
            "{ours}\n{theirs}"
        );
    }
    assert_eq!(ours.lines().count(), theirs.lines().count());
}

#[test]
fn assembly_is_the_language_of_spirv_tools() {
    let (words, _) = foreign();
    let (ours, theirs) = (
        text::disassemble(&words).unwrap(),
        tools::disassemble(&words).unwrap(),
    );
    let expected = spirv_as(&theirs);
    assert_eq!(assemble(&theirs).unwrap()[5..], expected[5..]);
    assert_eq!(spirv_as(&ours)[5..], expected[5..]);
    assert_eq!(assemble(&ours).unwrap()[5..], expected[5..]);
}

#[test]
fn unknown_instructions_survive() {
    let words = assemble("%7 = OpTypeVoid\n!0x0002fff0 !7\nOpCapability !99999\n").unwrap();
    assert_eq!(
        assemble(&text::disassemble(&words).unwrap()).unwrap(),
        words
    );
    assert_has(&text::listing(&words).unwrap(), "Unknown(65520) 7");
}

#[test]
fn either_byte_order_is_read() {
    let words = assemble("OpCapability Shader").unwrap();
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    assert_eq!(text::words(&bytes).unwrap(), words);
    assert_has(
        &text::words(&bytes[1..]).unwrap_err().to_string(),
        "multiple of 4",
    );
    assert_has(
        &text::listing(&words[..6]).unwrap_err().to_string(),
        "ends within",
    );
}

#[test]
fn a_damaged_module_is_shown_or_refused() {
    let (words, _) = foreign();
    let damaged = (0..words.len()).step_by(7).map(|at| {
        let mut words = words.clone();
        words[at] ^= 1 << (at % 32);
        words
    });
    let shown = damaged.filter(|words| text::listing(words).and(text::disassemble(words)).is_ok());
    assert!((1..words.len() / 7).contains(&shown.count()));
}

#[test]
fn mistakes_in_assembly_have_a_place() {
    for (assembly, problem, place) in [
        (
            "OpNop\nOpFoo",
            "expected an instruction, found `OpFoo`",
            "2:1",
        ),
        (
            "OpCapability Shdaer",
            "expected a value of Capability",
            "1:14",
        ),
        ("OpTypeVoid", "needs a result", "1:1"),
        ("%a = OpReturn", "has no result", "1:6"),
        ("%a = OpTypeInt 32", "needs more operands", "1:6"),
        (
            "%a = OpTypeInt 8 0\n%b = OpConstant %a 256",
            "fits 8 bits",
            "2:20",
        ),
        ("OpName %a \"open", "never closed", "1:11"),
    ] {
        let said = assemble(assembly).unwrap_err();
        assert_has(&said, problem);
        assert_has(&said, &format!("a.spvasm:{place}"));
    }
}
