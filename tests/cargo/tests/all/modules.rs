//! What the macros and the helper generate for one shader.

use bytemuck::{bytes_of, cast_slice};
use shader_macro::{include_shader, inline_shader, shader_module};
use shader_tests::device::{Device, Dispatch, Resource, Slot};
use shader_tests_cargo::shaders::post::blur_comp as blur;
use shader_tests_cargo::shaders::sky_frag as sky;
use shader_tests_cargo::{awkward, shaders};
use shaderc_rs_core::{Optimize, Options, compile_file};

#[test]
fn the_macro_the_helper_and_the_library_give_the_same_words() {
    static BLUR: &[u32] = include_shader!("shaders/post/blur.comp", define(RADIUS = 4));
    const SMALL: &[u32] = include_shader!(
        "shaders/post/blur.comp",
        define(RADIUS = "4"),
        optimize = "size",
        strip,
    );
    let options = Options::new().define("RADIUS", "4");
    let words = |options| {
        compile_file("shaders/post/blur.comp", options)
            .unwrap()
            .words()
            .to_vec()
    };
    assert_eq!(BLUR, words(&options));
    assert_eq!(BLUR, blur::SPIRV);
    assert_eq!(
        SMALL,
        words(&options.clone().optimize(Optimize::Size).strip(true))
    );
}

#[test]
fn a_compiled_file_is_embedded_as_it_is() {
    assert_eq!(
        include_shader!("$OUT_DIR/shaders/post/blur.comp.spv"),
        blur::SPIRV
    );
}

#[test]
fn an_inline_shader_runs_also_from_another_macro() {
    macro_rules! storing {
        ($value:expr) => {
            inline_shader!(
                r#"#include "shaders/common/light.glsl"
                RWStructuredBuffer<int> n; [numthreads(1, 1, 1)] void main() { n[0] = TWICE(N); }"#,
                stage = "comp",
                lang = "hlsl",
                define(N = $value, "TWICE(x)" = "2 * (x)", vec3 = "float3")
            )
        };
    }
    let mut buffer = [0];
    Device::shared()
        .dispatch(storing!(-21), &mut buffer)
        .unwrap();
    assert_eq!(buffer[0] as i32, -42);
}

#[test]
fn a_folder_is_listed_by_path() {
    let paths: Vec<_> = shaders::ALL.iter().map(|shader| shader.0).collect();
    let expected = "awkward.comp inputs.vert mesh.frag.hlsl mesh.vert post/blur.comp scale.comp sky.frag \
        textured.frag type/2d.glsl ui.hlsl.ps ui.hlsl.vs";
    assert_eq!(paths.join(" "), expected);
    assert_eq!(shaders::post::ALL, [("post/blur.comp", blur::SPIRV)]);
    assert_eq!(
        shaders::r#type::_2d::STAGE,
        ash::vk::ShaderStageFlags::COMPUTE.as_raw()
    );
    assert_eq!(
        (shaders::ui_vs::ENTRY, shaders::ui_ps::ENTRY_C),
        ("vs", c"ps")
    );
    assert_eq!(shaders::ui::frag::SPIRV, shaders::ui_ps::SPIRV);
}

#[test]
fn push_constants_and_arrays_without_a_length_reach_the_shader() {
    assert_eq!((blur::WORKGROUP_SIZE, blur::PASS_COUNT_ID), ([4, 2, 1], 7));
    let tint = [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]];
    let params = blur::Params::new([0.0, 10.0], tint);
    // A struct from a header is one type.
    let light: blur::Light = sky::Light::new([1.0, 2.0, 3.0], 0.0, true);
    let lights = [
        bytes_of(&blur::Lights::new(1)),
        cast_slice(&[Default::default(), light]),
    ]
    .concat();
    assert_eq!(lights.len(), blur::Lights::size_with(2));
    let mut dispatch = Dispatch {
        resources: vec![
            Resource::storage(blur::LIGHTS_BINDING, &lights),
            Resource::storage(blur::POINTS_BINDING, &[0; blur::Points::size_with(2)]),
        ],
        push_constants: bytes_of(&params).to_vec(),
        ..Dispatch::default()
    };
    Device::shared().run(blur::SPIRV, &mut dispatch).unwrap();
    let point: blur::F32x3Stride16 =
        bytemuck::pod_read_unaligned(&dispatch.resources[1].bytes[16..]);
    assert_eq!(point.value, [33.0, 13.0, 23.0]);
}

#[test]
fn a_padded_matrix_is_indexed_and_converted() {
    let mut params = blur::Params {
        tint: [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]].into(),
        ..Default::default()
    };
    params.tint[2][0] = params.tint[0][1];
    assert_eq!(<[[f32; 3]; 3]>::from(params.tint)[2], [2.0, 8.0, 9.0]);
    assert_eq!(
        format!("{:?}", params.tint),
        "[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [2.0, 8.0, 9.0]]"
    );
}

#[test]
fn any_name_works_and_references_are_followed() {
    let option = awkward::Option_2 {
        self_: 1.0,
        Self_: 2.0,
        self__2: 3.0,
    };
    let block = awkward::Default_2 {
        r#match: option,
        ..Default::default()
    };
    assert_eq!(block.crate_.SPIRV + block.crate_.r#type, 0);
    assert!(awkward::FEATURES.contains(&"bufferDeviceAddress"));

    let mut resources = vec![
        Resource::storage(0, bytes_of(&block)),
        Resource::storage(1, bytes_of(&awkward::Node::new(0, 0.0))),
        Resource::storage(2, bytes_of(&awkward::Node::new(0, 1.5))),
    ];
    let slot = |binding| Slot { set: 0, binding };
    resources[0]
        .addresses
        .push((std::mem::offset_of!(awkward::Default_2, first), slot(1)));
    resources[1]
        .addresses
        .push((std::mem::offset_of!(awkward::Node, next), slot(2)));
    let mut dispatch = Dispatch {
        resources,
        ..Dispatch::default()
    };
    Device::shared().run(awkward::SPIRV, &mut dispatch).unwrap();
    let block: awkward::Default_2 = bytemuck::pod_read_unaligned(&dispatch.resources[0].bytes);
    assert_eq!(block.viewProj, 1.5);
}

#[test]
fn halves_convert_exactly_and_round_to_even() {
    use awkward::F16;
    let value = |bits| f32::from(F16 { bits });
    assert_eq!(
        [value(1), value(0x3c00), value(0xfbff)],
        [2_f32.powi(-24), 1.0, -65504.0]
    );
    for bits in 0..0x7bff {
        assert_eq!(F16::from(-value(bits)).bits, bits | 0x8000);
        let middle = value(bits).midpoint(value(bits + 1));
        let rounded = [middle.next_down(), middle, middle.next_up()].map(|it| F16::from(it).bits);
        assert_eq!(rounded, [bits, bits + bits % 2, bits + 1]);
    }
    assert_eq!(f32::from(F16::from(65520.0)), f32::INFINITY);
    assert!(f32::from(F16::from(f32::NAN)).is_nan());
}

#[test]
fn equal_variants_are_stored_once() {
    use sky::{Steps, Variant, spirv};
    let [few, many] =
        [Steps::V4, Steps::V8].map(|steps| [false, true].map(|fog| spirv(Variant { steps, fog })));
    assert!(std::ptr::eq(few[0], many[0]));
    assert_ne!(few[1], many[1]);
    assert_eq!(
        many[1],
        include_shader!(
            "shaders/sky.frag",
            include("shaders/common"),
            define(STEPS = "8", FOG)
        )
    );
    assert_eq!(
        (Variant::ALL.len(), sky::FOG_BINDING, size_of::<sky::Fog>()),
        (4, 3, 16)
    );
}

#[test]
fn an_excluded_variant_has_no_words() {
    shader_module!(
        mod wide = "shaders/post/blur.comp",
        variants(RADIUS = [1, 2], MODE = [false, "fast", "-0.5"]), lints(unmentioned_variant = "allow"),
        exclude(RADIUS = 2, MODE = "fast"),
    );
    use wide::{Mode, Radius, Variant};
    assert_eq!(Variant::ALL.len(), 5);
    assert_eq!(
        wide::spirv(Variant {
            radius: Radius::V2,
            mode: Mode::Fast
        }),
        None
    );
    assert_eq!(
        wide::spirv(Variant {
            radius: Radius::V1,
            mode: Mode::Undefined
        }),
        Some(wide::SPIRV)
    );
    assert_eq!(
        wide::workgroup_size(Variant {
            radius: Radius::V2,
            mode: Mode::Minus0_5
        }),
        Some([2, 2, 1])
    );
}
