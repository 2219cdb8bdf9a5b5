//! `shaderc-rs-dxc`: its defaults, outputs and refusals.

use shader_tests::tools;

use crate::folder::{COMPILER, Folder, assert_has};

const PIXEL: &str = "float twice(float x) { return 2 * x; }
    float4 draw(float x : X) : SV_Target { clip(x); return twice(x) + VALUE; }";
const START: &str = "dxc -spirv -T ps_6_0 -E draw -D VALUE a.hlsl";

fn project() -> Folder {
    Folder::new(&[("a.hlsl", PIXEL)])
}

#[test]
fn it_optimises_and_prints_assembly_by_default() {
    let folder = project();
    let assembly = folder.prints(START);
    assert_has(&assembly, "OpEntryPoint Fragment");
    assert_has(&assembly, "OpConstant %float 1\n");
    assert!(!assembly.contains("OpFunctionCall"));
    assert_has(&folder.prints(&format!("{START} -Od")), "OpFunctionCall");
    assert_eq!(folder.names(), ["a.hlsl"]);
}

#[test]
fn flags_may_start_with_a_slash_and_hold_their_values() {
    let folder = project();
    let input = folder
        .0
        .join("a.hlsl")
        .display()
        .to_string()
        .replace(' ', "~");
    let line = format!("dxc /spirv /Tps_6_0 /Edraw /DVALUE=1 /nologo -HV~2021 {input}");
    assert_eq!(folder.prints(&line), folder.prints(START));
}

#[test]
#[cfg_attr(windows, ignore = "runs a program for Linux")]
fn one_call_writes_the_module_in_every_form() {
    let folder = project();
    folder.succeeds(&format!("{START} -Fo a.spv -Fc a.txt -Fh a.h -MD"));
    let module = folder.bytes("a.spv");
    tools::validate(&tools::words(&module), &[]).unwrap();
    assert_eq!(folder.text("a.txt"), folder.prints(START));
    assert_eq!(folder.text("a.d"), "a.spv: a.hlsl\n");
    let header = folder.text("a.h");
    let (_, array) = header
        .split_once("const unsigned char g_draw[] = {")
        .unwrap();
    let byte = |text: &str| u8::from_str_radix(&text[..2], 16).unwrap();
    assert_eq!(Vec::from_iter(array.split("0x").skip(1).map(byte)), module);
    folder.succeeds(&format!("{START} -Fh a.h -Vn words"));
    assert_has(&folder.text("a.h"), "char words[]");
}

#[test]
fn preprocessing_knows_the_profile_and_needs_no_spirv() {
    let folder = Folder::new(&[("a.hlsl", "__spirv__ __SHADER_TARGET_MINOR")]);
    for (line, file, expected) in [
        ("-P a.hlsl", "a.i", "__spirv__ 0"),
        ("-spirv -T cs_6_4 -P -Fi b.txt a.hlsl", "b.txt", "1 4"),
        ("-T lib_6_3 -P c.txt a.hlsl", "c.txt", "__spirv__ 3"),
    ] {
        folder.succeeds(&format!("dxc {line}"));
        assert_has(&folder.text(file), expected);
    }
}

#[test]
fn an_include_is_also_looked_for_beside_the_files_that_led_to_it() {
    let folder = Folder::new(&[
        ("in/a.hlsl", "#include \"deep/b.h\""),
        ("in/deep/b.h", "#include \"c.h\"\n#include <c.h>"),
        ("in/c.h", ""),
        ("lib/c.h", ""),
    ]);
    let rule = folder.prints("dxc -M -I lib in/a.hlsl");
    assert_eq!(rule, "in/a.hlsl: in/a.hlsl in/deep/b.h in/c.h lib/c.h\n");
}

#[test]
fn messages_may_go_to_a_file_that_is_no_input() {
    let source = "#include \"b.h\"\nfloat2 main(float4 v : V) : SV_Target { return v; }";
    let folder = Folder::new(&[("a.hlsl", source), ("b.h", "")]);
    let start = "dxc -spirv -T ps_6_0 a.hlsl -Fo a.spv";
    folder.succeeds(&format!("{start} -Fe said"));
    assert_has(&folder.text("said"), "a.hlsl:2:");
    assert_has(
        &folder.fails(&format!("{start} -WX -Fe b.h")),
        "is an input",
    );
    assert_eq!(folder.text("b.h"), "");
    folder.succeeds(&format!("{start} -no-warnings"));
    folder.succeeds(&format!("{start} -WX -Wno-conversion -Wno-unused-value"));
    assert_has(
        &folder.fails(&format!("{start} -Werror=conversion")),
        "a.hlsl:2:",
    );
}

#[test]
#[cfg_attr(windows, ignore = "runs a program for Linux")]
fn named_extensions_are_the_only_ones_used() {
    let source = "float4 main(uint view : SV_ViewID) : SV_Target { clip(view); return 0; }";
    let folder = Folder::new(&[("a.hlsl", source)]);
    let line = "dxc -spirv -T ps_6_1 a.hlsl -fspv-extension=SPV_EXT_demote_to_helper_invocation";
    assert_has(
        &folder.fails(line),
        "`SPV_KHR_multiview`, which is not permitted",
    );
    folder.succeeds(&format!("{line} -fspv-extension=KHR -Fo a.spv -Fc a.txt"));
    assert_has(&folder.text("a.txt"), "OpDemoteToHelperInvocation");
    tools::validate(&tools::words(&folder.bytes("a.spv")), &[]).unwrap();
}

#[test]
fn what_is_not_done_is_refused_by_name() {
    let folder = project();
    for (line, problem) in [
        ("-T ps_6_0 a.hlsl -Fo a.spv", "writes no DXIL"),
        ("-spirv a.hlsl", "`-T` must name a profile"),
        ("-spirv -T ps_7_0 a.hlsl", "not `ps_7_0`"),
        ("-spirv -T ps_6_0", "no input file"),
        ("-spirv -T ps_6_0 a.hlsl b.hlsl", "two inputs"),
        ("-P a.hlsl b.hlsl", "two inputs"),
        ("-spirv -T ps_6_0 a.hlsl -Fo x -Fc x", "two outputs"),
    ] {
        assert_has(&folder.fails(&format!("dxc {line}")), problem);
    }
    for flag in [
        "-Fd",
        "-Wunused-value",
        "-Oconfig=-O",
        "-fspv-debug=file",
        "-fspv-extension=SPV_NV_ray_tracing",
        "-fspv-print-all",
    ] {
        let said = folder.fails(&format!("{START} {flag}"));
        assert_has(&said, &format!("`{flag}` is not supported"));
    }
    assert_has(
        &folder.fails(&format!("{START} /Gec")),
        "Gec` is not supported",
    );
    assert_eq!(folder.names(), ["a.hlsl"]);
    assert!(folder.run(COMPILER, "dxc /?", "").status.success());
}

#[test]
fn only_the_warnings_that_dxc_has_fail_a_build() {
    let source =
        "float4 main(float4 p : SV_Position, uint n : N) : SV_Target { float x; return x; }";
    let folder = Folder::new(&[("a.hlsl", source)]);
    let line = "dxc -spirv -T ps_6_0 a.hlsl -WX -fspv-preserve-interface";
    let assembly = folder.prints(line);
    assert_has(&assembly, "BuiltIn FragCoord");
    assert_has(&assembly, " Flat");
    assert_has(
        &folder.fails(&format!("{line} -Wuninitialized")),
        "a.hlsl:1:",
    );
}

#[test]
fn registers_are_placed_one_by_one_or_not_at_all() {
    let source = "Texture2D a : register(t1); Texture2D b : register(t1, space2);
        float4 main() : SV_Target { return a[uint2(0, 0)] + b[uint2(0, 0)]; }";
    let folder = Folder::new(&[("a.hlsl", source)]);
    let line = "dxc -spirv -T ps_6_0 a.hlsl -fvk-bind-register t1 2 7 3";
    assert_has(&folder.fails(line), "places `a`");
    let assembly = folder.prints(&format!("{line} -vkbr t1 0 5 4"));
    for place in [
        "%a Binding 5",
        "%a DescriptorSet 4",
        "%b Binding 7",
        "%b DescriptorSet 3",
    ] {
        assert_has(&assembly, place);
    }
}

#[test]
fn a_vendors_form_of_an_extension_is_used_if_only_that_is_named() {
    let source = "RWBuffer<float> b; [numthreads(2, 2, 1)] void main() { b[0] = ddx(b[1]); }";
    let line = "dxc -spirv -T cs_6_6 a.hlsl -fspv-extension=SPV_NV_compute_shader_derivatives";
    let assembly = Folder::new(&[("a.hlsl", source)]).prints(line);
    assert_has(
        &assembly,
        "OpExtension \"SPV_NV_compute_shader_derivatives\"",
    );
    assert!(!assembly.contains("SPV_KHR_compute_shader_derivatives"));
}

#[test]
fn a_struct_in_a_byte_buffer_is_where_dxc_reads_it() {
    let source = "struct Light { uint kind; uint3 at; };\n\
                  ByteAddressBuffer bytes;\n\
                  uint main() : SV_Target { return bytes.Load<Light>(400).at.z; }";
    let folder = Folder::new(&[("a.hlsl", source)]);
    for (flag, word) in [
        ("-Zpc", "%uint_106\n"),
        ("-fvk-use-dx-layout", "%uint_103\n"),
    ] {
        let line = format!("dxc -spirv -T ps_6_0 -no-warnings {flag} a.hlsl");
        assert_has(&folder.prints(&line), word);
    }
}
