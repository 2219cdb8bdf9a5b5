//! Runs vertex and fragment shaders.

use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::Gpu;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;
const ONE_PIXEL: wgpu::Extent3d = wgpu::Extent3d {
    width: 1,
    height: 1,
    depth_or_array_layers: 1,
};

impl Gpu {
    /// Draws a triangle on one pixel of zeros. Each vertex has the `attributes`, from location 0.
    pub fn draw(
        &self,
        vertex: &[u32],
        fragment: &[u32],
        attributes: &[[f32; 4]],
    ) -> Result<[f32; 4], String> {
        let pipeline = self.render_pipeline(vertex, fragment, attributes.len() as u32);
        let contents = bytemuck::cast_slice(attributes);
        let instance = self.device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents,
            usage: wgpu::BufferUsages::VERTEX,
        });
        let target = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: ONE_PIXEL,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = &target.create_view(&Default::default());
        let attachment = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let pixel = self.fetch(size_of::<[f32; 4]>(), |commands, buffer| {
            let mut pass = commands.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(attachment)],
                ..Default::default()
            });
            pass.set_pipeline(&pipeline);
            pass.set_vertex_buffer(0, instance.slice(..));
            pass.draw(0..3, 0..1);
            drop(pass);
            let copy = wgpu::TexelCopyBufferInfo {
                buffer,
                layout: Default::default(),
            };
            commands.copy_texture_to_buffer(target.as_image_copy(), copy, ONE_PIXEL);
        })?;
        Ok(bytemuck::pod_read_unaligned(&pixel))
    }

    fn render_pipeline(
        &self,
        vertex: &[u32],
        fragment: &[u32],
        attributes: u32,
    ) -> wgpu::RenderPipeline {
        let format = wgpu::VertexFormat::Float32x4;
        let attribute = |shader_location| wgpu::VertexAttribute {
            format,
            offset: u64::from(shader_location) * format.size(),
            shader_location,
        };
        let attributes: Vec<_> = (0..attributes).map(attribute).collect();
        let buffer = wgpu::VertexBufferLayout {
            array_stride: 0,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &attributes,
        };
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: None,
                vertex: wgpu::VertexState {
                    module: &self.module(vertex),
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[Some(buffer)],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &self.module(fragment),
                    entry_point: None,
                    compilation_options: Default::default(),
                    targets: &[Some(FORMAT.into())],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
    }
}
