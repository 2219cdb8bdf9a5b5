//! Shaders in other languages, and where those want their resources. `tests/web/run` asks Dawn.

use std::process::Command;

use shader_macro::{shader_module, shader_pipeline};
use shader_tests::tools;
use shader_tests_helper::Folder;
use shaderc_rs_core::reflect::DescriptorKind;
use shaderc_rs_core::{Options, compile};

shader_pipeline!(
    mod mesh = ["shaders/mesh.vert", "shaders/textured.frag"],
    translate(wgsl, msl, hlsl, glsl_es)
);
shader_module!(mod scale = "shaders/scale.comp", translate(msl, glsl_es));

use mesh::translated::{Place, Resource};

const SCENE: Resource = Resource::Descriptor((0, 0));
const ALBEDO: Resource = Resource::Descriptor((1, 0));
const SAMPLER: Resource = Resource::Descriptor((1, 200));

/// Each name must also stand in the source.
#[track_caller]
fn assert_places(source: &str, places: &[Place], expected: &[(Resource, &str)]) {
    let found = Vec::from_iter(places.iter().map(|it| (it.resource, it.name)));
    assert!(
        found.len() == expected.len() && expected.iter().all(|it| found.contains(it)),
        "{found:?}"
    );
    assert!(places.iter().all(|it| source.contains(it.name)), "{source}");
}

#[test]
fn wgsl_keeps_the_bindings_and_allows_any_derivative() {
    use mesh::frag::{WGSL, WGSL_BINDINGS, WGSL_ENTRY};
    let expected = [
        (ALBEDO, "@group(1) @binding(0)"),
        (SAMPLER, "@group(1) @binding(200)"),
    ];
    assert_places(WGSL, WGSL_BINDINGS, &expected);
    assert_eq!(WGSL_ENTRY, "main");
    assert!(WGSL.starts_with("diagnostic(off, derivative_uniformity);"));
}

#[test]
fn msl_numbers_each_table_from_zero() {
    use mesh::{frag, vert};
    let expected = [(SCENE, "buffer(0)"), (Resource::PushConstants, "buffer(1)")];
    assert_places(vert::MSL, vert::MSL_BINDINGS, &expected);
    let expected = [(ALBEDO, "texture(0)"), (SAMPLER, "sampler(0)")];
    assert_places(frag::MSL, frag::MSL_BINDINGS, &expected);
    assert_ne!(frag::MSL_ENTRY, "main");
    assert!(frag::MSL.contains(&format!(" {}(", frag::MSL_ENTRY)));

    let sizes = scale::MSL_BINDINGS.last().unwrap();
    assert_eq!(
        sizes.resource,
        scale::translated::Resource::Sizes(&[(0, 1)])
    );
    assert!(scale::MSL.contains(&format!("_buffer_sizes [[{}]]", sizes.name)));
}

#[test]
fn hlsl_compiles_and_has_plain_samplers() {
    use mesh::{frag, vert};
    assert_places(
        vert::HLSL,
        vert::HLSL_BINDINGS,
        &[(SCENE, "b0"), (Resource::PushConstants, "b1")],
    );
    assert_places(
        frag::HLSL,
        frag::HLSL_BINDINGS,
        &[(ALBEDO, "t0"), (SAMPLER, "s200")],
    );
    let shader = compile(
        "a.frag.hlsl",
        frag::HLSL,
        &Options::new().entry(frag::HLSL_ENTRY),
    );
    let descriptors = shader.unwrap().interface().descriptors;
    assert_eq!(
        Vec::from_iter(descriptors.iter().map(|it| (it.set, it.binding, it.kind))),
        [
            (1, 0, DescriptorKind::SampledImage),
            (1, 200, DescriptorKind::Sampler)
        ]
    );
}

#[test]
fn glsl_es_has_the_lowest_version_and_glslang_links_it() {
    use mesh::{frag, vert};
    let (texture, sampler) = ((1, 0), (1, 200));
    let combined = (
        Resource::Combined { texture, sampler },
        "_group_1_binding_0_fs",
    );
    assert_places(frag::GLSL_ES, frag::GLSL_ES_BINDINGS, &[combined]);

    let folder = Folder::new("glsl-es");
    let programs: [(&str, &[_]); 2] = [
        (
            "#version 300 es",
            &[("a.vert", vert::GLSL_ES), ("a.frag", frag::GLSL_ES)],
        ),
        ("#version 310 es", &[("a.comp", scale::GLSL_ES)]),
    ];
    for (version, stages) in programs {
        let mut glslang = Command::new(tools::program("glslangValidator"));
        for (name, source) in stages {
            assert!(source.starts_with(version), "{source}");
            glslang.arg(folder.write(name, source).0.join(name));
        }
        let output = glslang.arg("-l").output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stdout)
        );
    }
}
