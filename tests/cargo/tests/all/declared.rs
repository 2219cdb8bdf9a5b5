//! Rust sees what the shader declares: constants, enums, bit-fields and the structs behind addresses.

use shader_macro::shader_module;
use shader_tests::device::{Device, Dispatch, Resource};

shader_module!(mod scene = "declared/scene.comp.hlsl", target = "vulkan1.2");
shader_module!(mod twice = "declared/twice.comp", target = "vulkan1.2", variants(FOG));

#[test]
fn macros_that_are_numbers_are_constants() {
    let integers: (i32, u32, i32, i32) = (
        scene::MAX_LIGHTS,
        scene::SHADOW_BIT,
        scene::CELLS,
        scene::TWICE,
    );
    assert_eq!(integers, (64, 8, 127, 5));
    assert_eq!(scene::GAMMA, -2.2_f32);
    assert_eq!(scene::WORKGROUP_SIZE, [1, 1, 1]);
}

#[test]
fn constants_keep_their_types() {
    assert_eq!(
        (scene::MAX_RANGE, scene::FOG_STEPS, scene::SLOTS),
        (1000.0_f32, -4, 3)
    );
    assert_eq!((scene::TILE, scene::FLAGS), ([8_u32, 4], [true, false]));
    assert_eq!(scene::ROWS, [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    assert_eq!(twice::COLUMNS, scene::ROWS);
    assert_eq!((twice::NEVER, twice::FOG_STEPS), (f32::INFINITY, 2));
}

#[test]
fn an_enum_holds_any_value() {
    use scene::{Shape, Side};
    assert!(matches!(scene::USUAL, Shape::Spot));
    assert_eq!((u32::from(Shape::Area), Side::Back.value), (5, -1));
    let unknown: Shape = bytemuck::cast(9_u32);
    assert_eq!(
        format!("{:?} {unknown:?}", Shape::Point | Shape::Spot),
        "Spot 9"
    );
}

#[test]
fn the_shader_loads_what_rust_sets() {
    use scene::{Light, Shape, Side};
    let mut light = Light::new(
        [0.0; 3],
        Shape::Area,
        7,
        0,
        Shape::Spot,
        15,
        [Side::Front, Side::Back],
    );
    light.set_channel(10);
    light.set_is_lit(1);
    light.set_bias(-3);
    assert_eq!(
        (light.channel(), light.fallback(), light.bias()),
        (2, Shape::Spot, -3)
    );
    assert!(format!("{light:?}").contains("channel: 2, is_lit: 1, fallback: Spot, bias: -3"));

    let resources = vec![
        Resource::storage(0, &[0; 24]),
        Resource::storage(1, bytemuck::bytes_of(&light)),
    ];
    let mut dispatch = Dispatch {
        resources,
        ..Dispatch::default()
    };
    Device::shared().run(scene::SPIRV, &mut dispatch).unwrap();
    let seen: [i32; 6] = bytemuck::pod_read_unaligned(&dispatch.resources[0].bytes);
    assert_eq!(seen, [5, 2, 1, 4, -3, -1]);
}

#[test]
fn what_lies_behind_an_address_has_a_struct() {
    assert_eq!(std::mem::offset_of!(scene::Probe, next), 8);
    assert_eq!(
        (scene::Link::new(1).weight, twice::Far::new(2).value),
        (1, 2)
    );
}

#[test]
fn a_name_with_two_meanings_has_neither() {
    // They would be ambiguous if the module had these names too.
    mod own {
        pub struct Light;
        pub const SAMPLES: () = ();
        pub const FOG: () = ();
    }
    use {own::*, twice::*};
    let _ = (Light, SAMPLES, FOG, size_of::<Light>());
    assert_eq!(
        (size_of::<LightStd140>(), size_of::<LightStd430>()),
        (32, 8)
    );
    assert_eq!(Few::default().one, Many::default().other);
    assert_eq!(size_of::<Plain>(), 16);
}
