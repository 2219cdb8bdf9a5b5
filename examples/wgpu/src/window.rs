//! Shows the knots turning, and compiles a shader again when it or one of its includes is saved.

use std::time::Instant;

use minifb::{Window, WindowOptions};
use shaderc_rs_core::reload::Watcher;

use crate::Result;
use crate::renderer::{HEIGHT, Renderer, WIDTH};
use crate::shaders::knot::{Variant, frag, vert};
use crate::shaders::marble_comp as marble;

pub fn show(mut renderer: Renderer) -> Result<()> {
    let (width, height) = (WIDTH as usize, HEIGHT as usize);
    let mut window = Window::new(
        "Edit examples/wgpu/shaders",
        width,
        height,
        WindowOptions::default(),
    )?;
    window.set_target_fps(60);
    let mut painter = Watcher::new(marble::SPIRV, marble::RECIPE)?;
    let mut knots = Vec::new();
    for &variant in Variant::ALL {
        knots.push([
            Watcher::new(vert::spirv(variant), vert::recipe(variant))?,
            Watcher::new(frag::spirv(variant), frag::recipe(variant))?,
        ]);
    }
    let start = Instant::now();
    while window.is_open() {
        if has_changed(&mut painter) {
            renderer.paint_marble(&module(&renderer, &painter));
        }
        for (index, [vertex, fragment]) in knots.iter_mut().enumerate() {
            if has_changed(vertex) | has_changed(fragment) {
                let (vertex, fragment) = (module(&renderer, vertex), module(&renderer, fragment));
                renderer.pipelines[index] = renderer.pipeline(&vertex, &fragment);
            }
        }
        let bytes = pollster::block_on(renderer.draw(start.elapsed().as_secs_f32() / 2.0))?;
        let pixels = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&[r, g, b, _]| u32::from_be_bytes([0, r, g, b]));
        window.update_with_buffer(&pixels.collect::<Vec<_>>(), width, height)?;
    }
    Ok(())
}

fn module(renderer: &Renderer, watcher: &Watcher) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::SpirV(watcher.words().into());
    let descriptor = wgpu::ShaderModuleDescriptor {
        label: None,
        source,
    };
    renderer.device.create_shader_module(descriptor)
}

/// After an error the watcher keeps the last good module.
fn has_changed(watcher: &mut Watcher) -> bool {
    watcher
        .poll()
        .inspect_err(|error| eprintln!("{error}"))
        .unwrap_or(false)
}
