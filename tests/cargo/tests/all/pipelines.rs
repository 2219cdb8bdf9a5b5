//! The layouts of pipelines that fit. Those that do not are in `shader-macro/tests/errors`.

use std::mem::offset_of;

use ash::vk;
use shader_macro::{shader_module, shader_pipeline};

shader_pipeline!(mod mesh = ["shaders/mesh.frag.hlsl", "shaders/mesh.vert"], ash, glam);

#[test]
fn stages_in_two_languages_get_one_layout() {
    let (vertex, fragment) = (mesh::vert::STAGE, mesh::frag::STAGE);
    let bindings = mesh::layout::BINDINGS.iter();
    let bindings: Vec<_> = bindings
        .map(|it| (it.name, it.set, it.binding, it.stages))
        .collect();
    let expected = [
        ("scene", 0, 0, vertex | fragment),
        ("albedo", 2, 0, fragment),
        ("smooth", 2, 1, fragment),
    ];
    assert_eq!(bindings, expected);
    let range = mesh::layout::PUSH_CONSTANTS.unwrap();
    assert_eq!(
        (range.stages, range.offset, range.size),
        (vertex | fragment, 0, 80)
    );
    assert_eq!(mesh::STAGES[0], (vertex, c"main", mesh::vert::SPIRV));
}

#[test]
fn a_block_that_stages_declare_alike_is_one_type() {
    let scene: mesh::frag::Scene = mesh::vert::Scene::new(glam::Mat4::IDENTITY, glam::Vec4::ONE);
    assert_eq!(scene.viewProj, glam::Mat4::IDENTITY);
    assert_eq!(
        (
            offset_of!(mesh::vert::Push, model),
            offset_of!(mesh::frag::Push, tint)
        ),
        (0, 64)
    );
}

#[test]
fn ash_gets_every_set_up_to_the_last() {
    let kinds =
        |set: &&[vk::DescriptorSetLayoutBinding]| set.iter().map(|it| it.descriptor_type).collect();
    let sets: Vec<Vec<_>> = mesh::ash::SET_LAYOUTS.iter().map(kinds).collect();
    use vk::DescriptorType as Kind;
    assert_eq!(
        sets,
        [
            &[Kind::UNIFORM_BUFFER][..],
            &[],
            &[Kind::SAMPLED_IMAGE, Kind::SAMPLER]
        ]
    );
    assert_eq!(mesh::ash::PUSH_CONSTANT_RANGES[0].size, 80);
}

#[test]
fn vertex_attributes_match_the_struct() {
    shader_module!(mod inputs = "shaders/inputs.vert", ash);
    use inputs::VertexInput;
    let attributes = inputs::ash::VERTEX_ATTRIBUTES.iter();
    let attributes: Vec<_> = attributes
        .map(|it| (it.location, it.format, it.offset as usize))
        .collect();
    let expected = [
        (0, vk::Format::R32G32B32_SFLOAT, offset_of!(VertexInput, uv)),
        (
            1,
            vk::Format::R32G32B32_SFLOAT,
            offset_of!(VertexInput, frame),
        ),
        (
            2,
            vk::Format::R32G32B32_SFLOAT,
            offset_of!(VertexInput, frame) + 12,
        ),
        (
            4,
            vk::Format::R32G32B32A32_UINT,
            offset_of!(VertexInput, joints),
        ),
    ];
    assert_eq!(attributes, expected);
    assert_eq!(offset_of!(VertexInput, depth), 8);
    assert_eq!(
        inputs::ash::VERTEX_BINDINGS[0].stride as usize,
        size_of::<VertexInput>()
    );
}

#[test]
fn images_and_a_sampler_at_one_binding_are_combined() {
    shader_module!(mod combined = "kinds/combined.frag.hlsl", ash);
    let [binding] = combined::ash::SET_LAYOUTS[0] else {
        panic!("one binding")
    };
    assert_eq!(
        (binding.descriptor_type, binding.descriptor_count),
        (vk::DescriptorType::COMBINED_IMAGE_SAMPLER, 4)
    );
}
