//! What only `shaderc-rs-dxc` makes: libraries, and DXC's debug names.

use shader_tests::tools;

use crate::folder::{Folder, assert_has};

const LIBRARY: &str = r#"
    struct Payload { float3 color; };
    RaytracingAccelerationStructure scene;
    RWStructuredBuffer<uint> rays, misses;
    [[vk::constant_id(3)]] const float SKY = 1;
    float3 look(Texture2D map) { SamplerState filter = SamplerDescriptorHeap[0]; return map.Sample(filter, 0).rgb; }

    [shader("raygeneration")] void start() {
        RayDesc ray = { 0, 0, 0, 0, 0, 0, 1, SKY };
        Payload payload = (Payload)0;
        TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 0, 0, ray, payload);
        rays[rays.IncrementCounter()] = payload.color.r + DispatchRaysIndex().x;
    }
    [shader("miss")] void miss(inout Payload payload) {
        misses[misses.IncrementCounter()] = DispatchRaysIndex().x;
        payload.color = SKY * look(ResourceDescriptorHeap[1]) + rays[0];
    }
    namespace debug {
        [shader("pixel")] float4 show() : SV_Target { return look(ResourceDescriptorHeap[2]).rgbb; }
    }"#;
const START: &str = "dxc -spirv -T lib_6_6 -fspv-target-env=vulkan1.2 a.hlsl";

#[test]
#[cfg_attr(windows, ignore = "runs a program for Linux")]
fn a_library_has_all_its_entry_points_and_each_resource_once() {
    let folder = Folder::new(&[("a.hlsl", LIBRARY)]);
    for flags in [
        "-O3",
        "-Od -Zi",
        "-fspv-reflect",
        "-fspv-debug=vulkan-with-source",
    ] {
        folder.succeeds(&format!("{START} {flags} -Fo a.spv -Fc a.txt"));
        let words = tools::words(&folder.bytes("a.spv"));
        tools::validate(&words, &["--target-env", "vulkan1.2"]).unwrap();
        let assembly = folder.text("a.txt");
        for (text, count) in [
            ("OpEntryPoint RayGenerationKHR %start \"start\"", 1),
            ("OpEntryPoint MissKHR %miss \"miss\"", 1),
            (" \"show\" ", 1),
            ("OpDecorate %rays Binding 1", 1),
            ("OpDecorate %counter_var_rays Binding 3", 1),
            ("OpDecorate %counter_var_misses Binding 4", 1),
            (" Binding 1\n", 1),
            (" Binding 5\n", 1),
            (" Binding 6\n", 1),
            ("SpecId 3", 1),
        ] {
            assert_eq!(assembly.matches(text).count(), count, "{text}\n{assembly}");
        }
    }
}

#[test]
fn what_makes_no_library_is_refused() {
    let folder = Folder::new(&[("a.hlsl", LIBRARY), ("b.hlsl", "export void f() {}")]);
    let line = format!("{START} -fspv-entrypoint-name=main");
    assert_has(&folder.fails(&line), "cannot share a module");
    assert_has(
        &folder.fails(&START.replace("a.hlsl", "b.hlsl")),
        "has no entry point",
    );
}

#[test]
fn the_interface_has_dxcs_names() {
    let source = "struct Light { float4 color; };
        float gain;
        namespace scene { cbuffer Camera { float4 eye; } }
        ConstantBuffer<Light> sun;
        AppendStructuredBuffer<float3> hits;
        float4 main(float3 normal : NORMAL) : SV_Target { hits.Append(normal); return gain * scene::eye * sun.color; }";
    let assembly = Folder::new(&[("a.hlsl", source)]).prints("dxc -spirv -T ps_6_0 a.hlsl");
    for name in [
        "in.var.NORMAL",
        "out.var.SV_Target",
        "$Globals",
        "type.$Globals",
        "Camera",
        "type.Camera",
        "eye",
        "type.ConstantBuffer.Light",
        "type.AppendStructuredBuffer.v3float",
        "counter.var.hits",
        "type.ACSBuffer.counter",
    ] {
        assert_has(&assembly, &format!(" \"{name}\"\n"));
    }
}
