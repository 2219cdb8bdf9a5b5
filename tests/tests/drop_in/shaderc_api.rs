//! Each setter of the `shaderc` module has its effect, or fails the compilation.

use std::cell::RefCell;

use shader_tests::tools;
use shaderc_rs_core::shaderc::ShaderKind::{
    Compute, DefaultVertex, Fragment, InferFromSource, Vertex,
};
use shaderc_rs_core::shaderc::*;

use crate::folder::{EMPTY, assert_has};

const GLSL: &str = "#version 450
    layout(binding = 1) uniform Block { float a; vec3 b; } block;
    void main() { gl_Position = vec4(block.b, min(block.a, gl_MaxDrawBuffers)); }";
const HLSL: &str = "Texture2D image : register(t2); SamplerState state : register(s3);
    float4 main(float2 uv : TEXCOORD) : SV_Target { return image.Sample(state, uv); }";

fn compile<'a>(
    source: &str,
    kind: ShaderKind,
    set: impl FnOnce(&mut CompileOptions<'a>),
) -> Result<CompilationArtifact> {
    let mut options = CompileOptions::new()?;
    if source == HLSL {
        options.set_source_language(SourceLanguage::HLSL);
    }
    set(&mut options);
    let options = options.clone();
    Compiler::new()?.compile_into_spirv(
        source,
        kind,
        "misleading.geom.hlsl",
        "main",
        Some(&options),
    )
}

fn assembly(source: &str, kind: ShaderKind, set: impl FnOnce(&mut CompileOptions)) -> String {
    let artifact = compile(source, kind, set).unwrap();
    tools::validate(artifact.as_binary(), &["--relax-block-layout"]).unwrap();
    tools::disassemble(artifact.as_binary()).unwrap()
}

#[track_caller]
fn adds(source: &str, line: &str, set: impl FnOnce(&mut CompileOptions)) {
    let kind = if source == HLSL { Fragment } else { Vertex };
    assert!(
        !assembly(source, kind, |_| {}).contains(line),
        "`{line}` is always there"
    );
    assert_has(&assembly(source, kind, set), line);
}

#[test]
fn setters_change_the_module() {
    let vulkan = EnvVersion::Vulkan1_2 as u32;
    adds(GLSL, "Version: 1.5", |o| {
        o.set_target_env(TargetEnv::Vulkan, vulkan)
    });
    adds(GLSL, "Version: 1.4", |o| {
        o.set_target_env(TargetEnv::Vulkan, vulkan);
        o.set_target_spirv(SpirvVersion::V1_4);
    });
    adds(GLSL, "GLSL 460", |o| {
        o.set_forced_version_profile(460, GlslProfile::Core)
    });
    adds(GLSL, "%float 77", |o| {
        o.set_limit(Limit::MaxDrawBuffers, 77)
    });
    adds(GLSL, "1 Offset 4", |o| o.set_hlsl_offsets(true));
    adds(GLSL, "OpFNegate", |o| o.set_invert_y(true));
    adds(GLSL, "NMin", |o| o.set_nan_clamp(true));
    adds(GLSL, "OpLine", |o| o.set_generate_debug_info());
    adds(GLSL, "FMax", |o| o.add_macro_definition("min", Some("max")));
    adds(HLSL, "\"TEXCOORD\"", |o| o.set_hlsl_functionality1(true));
}

#[test]
fn setters_place_bindings_and_locations() {
    adds(GLSL, "%block Binding 11", |o| {
        o.set_binding_base(ResourceKind::Buffer, 10)
    });
    adds(HLSL, "%image Binding 22", |o| {
        o.set_hlsl_io_mapping(true);
        o.set_binding_base_for_stage(Fragment, ResourceKind::Texture, 20);
        o.set_binding_base_for_stage(Vertex, ResourceKind::Texture, 30);
    });
    adds(HLSL, "%state DescriptorSet 4", |o| {
        o.set_hlsl_register_set_and_binding("s3", "4", "5")
    });
    adds(HLSL, "%image Binding 7", |o| {
        o.set_hlsl_register_set_and_binding_for_stage(Fragment, "t2", "0", "7");
        o.set_hlsl_register_set_and_binding_for_stage(Vertex, "t2", "0", "8");
    });

    let loose =
        "#version 450\nuniform U { vec4 u; }; in vec4 v; void main() { gl_Position = u + v; }";
    assert!(matches!(
        compile(loose, Vertex, |_| {}),
        Err(Error::CompilationError(2, _))
    ));
    let placed = assembly(loose, Vertex, |options| {
        options.set_auto_bind_uniforms(true);
        options.set_auto_map_locations(true);
    });
    assert_has(&placed, "%v Location 0");
}

#[test]
fn optimising_shrinks_the_module() {
    let size = |level| {
        compile(HLSL, Fragment, |o| o.set_optimization_level(level))
            .unwrap()
            .len()
    };
    assert!(size(OptimizationLevel::Size) < size(OptimizationLevel::Zero));
    assert!(size(OptimizationLevel::Performance) < size(OptimizationLevel::Zero));
}

#[test]
fn what_cannot_be_honoured_fails() {
    let said = |set: fn(&mut CompileOptions)| compile(EMPTY, Compute, set).unwrap_err().to_string();
    assert_has(
        &said(|o| o.set_target_env(TargetEnv::OpenGLCompat, 450)),
        "no compatibility profile",
    );
    assert_has(
        &said(|o| o.set_target_env(TargetEnv::Vulkan, 7)),
        "not a version",
    );
    assert_has(
        &said(|o| o.set_hlsl_register_set_and_binding("q", "0", "0")),
        "not a register",
    );
    assert_has(
        &said(|o| o.set_auto_combined_image_sampler(true)),
        "not supported",
    );
    let no_stage = said(|o| o.set_binding_base_for_stage(InferFromSource, ResourceKind::Image, 1));
    assert_has(&no_stage, "not a stage");
}

#[test]
fn the_stage_comes_from_the_kind_or_the_pragma_and_never_the_name() {
    let tagged = "#version 450\n#pragma shader_stage(fragment)\nvoid main() {}";
    for (source, kind, model) in [
        (tagged, Vertex, "Vertex"),
        (tagged, DefaultVertex, "Fragment"),
        (tagged, InferFromSource, "Fragment"),
        (EMPTY, DefaultVertex, "Vertex"),
    ] {
        assert_has(
            &assembly(source, kind, |_| {}),
            &format!("OpEntryPoint {model}"),
        );
    }
    assert!(matches!(
        compile(EMPTY, InferFromSource, |_| {}),
        Err(Error::InvalidStage(_))
    ));
}

#[test]
fn includes_come_only_from_the_callback() {
    let source = "#version 450\n#include \"a\"\nvoid main() { b(); }";
    assert_has(
        &compile(source, Compute, |_| {}).unwrap_err().to_string(),
        "set_include_callback",
    );

    let calls = RefCell::new(Vec::new());
    let compiled = compile(source, Compute, |options| {
        options.set_include_callback(|name, form, from, depth| {
            calls
                .borrow_mut()
                .push(format!("{name} {form:?} {from} {depth}"));
            let content = match (name, form) {
                (_, IncludeType::Relative) => return Err("not here".to_owned()),
                ("a", _) => "#include <b>",
                _ => "void b() {}",
            };
            Ok(ResolvedInclude {
                resolved_name: format!("lib/{name}"),
                content: content.to_owned(),
            })
        });
    });
    compiled.unwrap();
    let expected = [
        "a Relative misleading.geom.hlsl 1",
        "a Standard misleading.geom.hlsl 1",
        "b Standard lib/a 2",
    ];
    assert_eq!(calls.into_inner(), expected);
}

#[test]
fn suppressing_warnings_overrides_making_them_errors() {
    let source = "#version 450\n#extension GL_NO_such_thing : warn\nvoid main() {}";
    let warned = compile(source, Compute, |_| {}).unwrap();
    assert_eq!(warned.get_num_warnings(), 1);
    assert_has(&warned.get_warning_messages(), "GL_NO_such_thing");
    let denied = compile(source, Compute, |options| options.set_warnings_as_errors());
    assert!(matches!(denied, Err(Error::CompilationError(1, _))));
    let quiet = compile(source, Compute, |options| {
        options.set_suppress_warnings();
        options.set_warnings_as_errors();
    });
    assert_eq!(quiet.unwrap().get_num_warnings(), 0);
}

#[test]
fn text_goes_out_and_comes_in() -> Result<()> {
    let compiler = Compiler::new()?;
    let text = compiler
        .compile_into_spirv_assembly(GLSL, Vertex, "a", "main", None)?
        .as_text();
    let module = compiler.assemble(&text, None)?;
    tools::validate(module.as_binary(), &[]).unwrap();
    assert_eq!(module.as_binary_u8().len(), module.len());
    assert_eq!(
        compile(&text, ShaderKind::SpirvAssembly, |_| {})?.as_binary(),
        module.as_binary()
    );
    assert!(matches!(
        compiler.assemble("OpFoo", None),
        Err(Error::InvalidAssembly(_))
    ));

    let expanded = compiler.preprocess("#define A 42\nint a = A;", "a", "main", None)?;
    assert_has(&expanded.as_text(), "42");
    Ok(())
}

#[test]
fn versions_are_parsed() {
    assert_eq!(parse_version_profile("310es"), Ok((310, GlslProfile::Es)));
    assert_eq!(parse_version_profile("450"), Ok((450, GlslProfile::None)));
    assert!(matches!(
        parse_version_profile("451core"),
        Err(Error::ParseError(_))
    ));
    assert_eq!(get_spirv_version().0, 0x0001_0600);
}
