//! Draws a planet with ash and five HLSL stages, and saves it as a PNG. It needs no window.
//!
//! `planet::View`, `planet::Terrain`, the layouts and the binding number all come from the shaders.

mod gpu;
mod pipeline;
mod scene;

use std::env;
use std::fs::File;

use ash::vk;

use gpu::{Gpu, Result, square};
use pipeline::{COLOR, DEPTH, Pipeline, SAMPLES};

shader_macro::shader_pipeline!(
    mod planet = [
        "shaders/planet.vert.hlsl",
        "shaders/planet.tesc.hlsl",
        "shaders/planet.tese.hlsl",
        "shaders/planet.geom.hlsl",
        "shaders/planet.frag.hlsl",
    ],
    ash,
    glam
);

const SIDE: u32 = 360;
const SPACE: [f32; 4] = [0.004, 0.005, 0.012, 1.0];

fn main() -> Result<()> {
    let path = env::args()
        .nth(1)
        .unwrap_or_else(|| "planet.png".to_owned());
    let pixels = draw(&Gpu::open()?)?;
    let mut png = png::Encoder::new(File::create(&path)?, SIDE, SIDE);
    png.set_color(png::ColorType::Rgba);
    png.write_header()?.write_image_data(&pixels)?;
    println!("wrote {path}");
    Ok(())
}

fn draw(gpu: &Gpu) -> Result<Vec<u8>> {
    use vk::ImageLayout as Layout;

    let (view, corners) = (scene::view(), scene::icosahedron());
    let vertices = gpu.buffer(vk::BufferUsageFlags::VERTEX_BUFFER, &corners)?;
    let terrain = gpu.buffer(vk::BufferUsageFlags::UNIFORM_BUFFER, &[scene::terrain()])?;
    let output = gpu.buffer(
        vk::BufferUsageFlags::TRANSFER_DST,
        &vec![0_u32; (SIDE * SIDE) as usize],
    )?;
    let color = gpu.attachment(SIDE, COLOR, SAMPLES)?;
    let depth = gpu.attachment(SIDE, DEPTH, SAMPLES)?;
    let resolved = gpu.attachment(SIDE, COLOR, vk::SampleCountFlags::TYPE_1)?;
    let device = &gpu.device;
    let pipeline = Pipeline::new(device, square(SIDE))?;
    let set = pipeline.bind_terrain(device, terrain.raw)?;

    let cleared = |image: &gpu::Image, value| {
        vk::RenderingAttachmentInfo::default()
            .image_view(image.view)
            .image_layout(Layout::ATTACHMENT_OPTIMAL)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .clear_value(value)
    };
    let (space, far) = (
        vk::ClearColorValue { float32: SPACE },
        vk::ClearDepthStencilValue::default().depth(1.0),
    );
    let colors = [cleared(&color, vk::ClearValue { color: space })
        .resolve_mode(vk::ResolveModeFlags::AVERAGE)
        .resolve_image_view(resolved.view)
        .resolve_image_layout(Layout::ATTACHMENT_OPTIMAL)];
    let depths = cleared(&depth, vk::ClearValue { depth_stencil: far });
    let rendering = vk::RenderingInfo::default()
        .render_area(square(SIDE).into())
        .layer_count(1)
        .color_attachments(&colors)
        .depth_attachment(&depths);
    let layers = vk::ImageSubresourceLayers::default()
        .aspect_mask(vk::ImageAspectFlags::COLOR)
        .layer_count(1);
    let whole = vk::BufferImageCopy::default()
        .image_subresource(layers)
        .image_extent(square(SIDE).into());

    gpu.run(&output, |commands| unsafe {
        for image in [&color, &depth, &resolved] {
            gpu.transition(
                commands,
                image,
                Layout::UNDEFINED,
                Layout::ATTACHMENT_OPTIMAL,
            );
        }
        let (graphics, layout) = (vk::PipelineBindPoint::GRAPHICS, pipeline.layout);
        let pushed_to = planet::ash::PUSH_CONSTANT_RANGES[0].stage_flags;
        device.cmd_begin_rendering(commands, &rendering);
        device.cmd_bind_pipeline(commands, graphics, pipeline.raw);
        device.cmd_bind_descriptor_sets(
            commands,
            graphics,
            layout,
            planet::TERRAIN_SET,
            &[set],
            &[],
        );
        device.cmd_push_constants(commands, layout, pushed_to, 0, bytemuck::bytes_of(&view));
        device.cmd_bind_vertex_buffers(commands, 0, &[vertices.raw], &[0]);
        device.cmd_draw(commands, corners.len() as u32, 1, 0, 0);
        device.cmd_end_rendering(commands);
        gpu.transition(
            commands,
            &resolved,
            Layout::ATTACHMENT_OPTIMAL,
            Layout::TRANSFER_SRC_OPTIMAL,
        );
        device.cmd_copy_image_to_buffer(
            commands,
            resolved.raw,
            Layout::TRANSFER_SRC_OPTIMAL,
            output.raw,
            &[whole],
        );
    })
}
