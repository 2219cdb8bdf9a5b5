//! The two passes. Their layouts, bindings and structs all come from the shaders.

use glam::camera::rh::proj;
use glam::{Mat4, Vec3, vec3};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindingResource, BufferUsages, ShaderModule, TextureFormat, TextureUsages};

use crate::Result;
use crate::shaders::{knot, marble_comp as marble};

/// Each variant gets a square.
pub const HEIGHT: u32 = 320;
pub const WIDTH: u32 = HEIGHT * knot::Variant::ALL.len() as u32;
const MARBLE_SIDE: u32 = 256;
const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;
const BACKGROUND: wgpu::Color = wgpu::Color {
    r: 0.004,
    g: 0.005,
    b: 0.012,
    a: 1.0,
};

pub struct Renderer {
    pub device: wgpu::Device,
    queue: wgpu::Queue,
    marble: wgpu::TextureView,
    vertices: wgpu::Buffer,
    /// One for each variant.
    pub pipelines: Vec<wgpu::RenderPipeline>,
}

impl Renderer {
    pub async fn new() -> Result<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = instance.request_adapter(&Default::default()).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
        let mut renderer = Self {
            marble: texture(
                &device,
                [MARBLE_SIDE; 2],
                TextureFormat::Rgba8Unorm,
                1,
                usage,
            ),
            vertices: buffer(&device, BufferUsages::VERTEX, &crate::knot::vertices()),
            pipelines: Vec::new(),
            device,
            queue,
        };
        renderer.paint_marble(&marble::create_module(&renderer.device));
        for &variant in knot::Variant::ALL {
            let vertex = knot::vert::create_module(&renderer.device, variant);
            let fragment = knot::frag::create_module(&renderer.device, variant);
            let pipeline = renderer.pipeline(&vertex, &fragment);
            renderer.pipelines.push(pipeline);
        }
        Ok(renderer)
    }

    /// The compute pass.
    pub fn paint_marble(&self, module: &ShaderModule) {
        let pipeline = self
            .device
            .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&self.layout(marble::wgpu::BIND_GROUP_LAYOUTS)),
                module,
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            });
        let palette = marble::Palette::new(vec3(0.85, 0.88, 0.82), vec3(0.0, 0.12, 0.1));
        let palette = buffer(&self.device, BufferUsages::UNIFORM, &[palette]);
        let resources = [
            (marble::PALETTE_BINDING, palette.as_entire_binding()),
            (
                marble::MARBLE_BINDING,
                BindingResource::TextureView(&self.marble),
            ),
        ];
        let mut commands = self.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(
            0,
            &self.group(&pipeline.get_bind_group_layout(0), resources),
            &[],
        );
        let [x, y, _] = marble::WORKGROUP_SIZE.map(|size| MARBLE_SIDE.div_ceil(size));
        pass.dispatch_workgroups(x, y, 1);
        drop(pass);
        self.queue.submit([commands.finish()]);
    }

    pub fn pipeline(&self, vertex: &ShaderModule, fragment: &ShaderModule) -> wgpu::RenderPipeline {
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(&self.layout(knot::wgpu::BIND_GROUP_LAYOUTS)),
                vertex: wgpu::VertexState {
                    module: vertex,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[Some(knot::wgpu::VERTEX_LAYOUT)],
                },
                fragment: Some(wgpu::FragmentState {
                    module: fragment,
                    entry_point: None,
                    compilation_options: Default::default(),
                    targets: &[Some(COLOR.into())],
                }),
                primitive: Default::default(),
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(wgpu::CompareFunction::Less),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState {
                    count: SAMPLES,
                    ..Default::default()
                },
                multiview_mask: None,
                cache: None,
            })
    }

    /// The render pass, with the knots turned by `angle`. Returns the pixels.
    pub async fn draw(&self, angle: f32) -> Result<Vec<u8>> {
        let camera = knot::Camera::new(
            Mat4::from_translation(Vec3::NEG_Z * 13.0) * Mat4::from_rotation_y(angle + 0.35),
            proj::directx::perspective(0.6, 1.0, 8.0, 18.0),
        );
        let camera = buffer(&self.device, BufferUsages::UNIFORM, &[camera]);
        let sampler = self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let resources = [
            (knot::CAMERA_BINDING, camera.as_entire_binding()),
            (
                knot::MARBLE_BINDING,
                BindingResource::TextureView(&self.marble),
            ),
            (
                knot::MARBLE_SAMPLER_BINDING,
                BindingResource::Sampler(&sampler),
            ),
        ];
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let [color, depth, resolved] =
            [(COLOR, SAMPLES), (DEPTH, SAMPLES), (COLOR, 1)].map(|(format, samples)| {
                texture(&self.device, [WIDTH, HEIGHT], format, samples, usage)
            });

        let mut commands = self.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target: Some(&resolved),
                ops: cleared(BACKGROUND),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(cleared(1.0)),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(
            0,
            &self.group(&self.pipelines[0].get_bind_group_layout(0), resources),
            &[],
        );
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        let (count, side) = (
            self.vertices.size() / knot::wgpu::VERTEX_LAYOUT.array_stride,
            HEIGHT as f32,
        );
        for (index, pipeline) in self.pipelines.iter().enumerate() {
            pass.set_pipeline(pipeline);
            pass.set_viewport(index as f32 * side, 0.0, side, side, 0.0, 1.0);
            pass.draw(0..count as u32, 0..1);
        }
        drop(pass);
        self.read(commands, resolved.texture()).await
    }

    async fn read(
        &self,
        mut commands: wgpu::CommandEncoder,
        texture: &wgpu::Texture,
    ) -> Result<Vec<u8>> {
        let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
        let buffer = &buffer(&self.device, usage, &vec![0_u32; (WIDTH * HEIGHT) as usize]);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * WIDTH),
            ..Default::default()
        };
        commands.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        self.queue.submit([commands.finish()]);
        let (done, mapped) = futures_channel::oneshot::channel();
        buffer.map_async(wgpu::MapMode::Read, .., |result| drop(done.send(result)));
        // A browser polls by itself.
        #[cfg(not(target_family = "wasm"))]
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        mapped.await??;
        Ok(buffer.get_mapped_range(..)?.to_vec())
    }

    fn layout(&self, groups: &[&[wgpu::BindGroupLayoutEntry]]) -> wgpu::PipelineLayout {
        let describe = |&entries| wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries,
        };
        let groups = groups
            .iter()
            .map(describe)
            .map(|group| self.device.create_bind_group_layout(&group));
        let groups: Vec<_> = groups.collect();
        self.device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
                ..Default::default()
            })
    }

    fn group<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [(u32, BindingResource); N],
    ) -> wgpu::BindGroup {
        let entries =
            &resources.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries,
        })
    }
}

fn buffer<T: bytemuck::Pod>(
    device: &wgpu::Device,
    usage: BufferUsages,
    values: &[T],
) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(values);
    device.create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents,
        usage,
    })
}

fn texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: TextureFormat,
    sample_count: u32,
    usage: TextureUsages,
) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}

fn cleared<T>(value: T) -> wgpu::Operations<T> {
    wgpu::Operations {
        load: wgpu::LoadOp::Clear(value),
        store: wgpu::StoreOp::Store,
    }
}
