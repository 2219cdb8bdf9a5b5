//! Makes the pipeline from what `shader_pipeline!` generated.

use ash::prelude::VkResult;
use ash::{Device, vk};

use crate::planet;

pub const COLOR: vk::Format = vk::Format::R8G8B8A8_SRGB;
pub const DEPTH: vk::Format = vk::Format::D16_UNORM;
pub const SAMPLES: vk::SampleCountFlags = vk::SampleCountFlags::TYPE_4;

pub struct Pipeline {
    pub raw: vk::Pipeline,
    pub layout: vk::PipelineLayout,
    set_layouts: Vec<vk::DescriptorSetLayout>,
}

impl Pipeline {
    pub fn new(device: &Device, extent: vk::Extent2D) -> VkResult<Self> {
        let mut set_layouts = Vec::new();
        for bindings in planet::ash::SET_LAYOUTS {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(bindings);
            set_layouts.push(unsafe { device.create_descriptor_set_layout(&info, None)? });
        }
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&set_layouts)
            .push_constant_ranges(planet::ash::PUSH_CONSTANT_RANGES);
        let layout = unsafe { device.create_pipeline_layout(&info, None)? };

        let mut stages = Vec::new();
        for &(stage, entry, words) in planet::STAGES {
            let info = vk::ShaderModuleCreateInfo::default().code(words);
            let module = unsafe { device.create_shader_module(&info, None)? };
            let stage = vk::ShaderStageFlags::from_raw(stage);
            stages.push(
                vk::PipelineShaderStageCreateInfo::default()
                    .stage(stage)
                    .module(module)
                    .name(entry),
            );
        }
        let vertex_input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(planet::ash::VERTEX_BINDINGS)
            .vertex_attribute_descriptions(planet::ash::VERTEX_ATTRIBUTES);

        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::PATCH_LIST);
        let tessellation =
            vk::PipelineTessellationStateCreateInfo::default().patch_control_points(3);
        let viewports = [vk::Viewport::default()
            .width(extent.width as f32)
            .height(extent.height as f32)
            .max_depth(1.0)];
        let scissors = [extent.into()];
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewports(&viewports)
            .scissors(&scissors);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let multisample =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(SAMPLES);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(vk::CompareOp::LESS);
        let opaque = [vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&opaque);
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&[COLOR])
            .depth_attachment_format(DEPTH);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .layout(layout)
            .vertex_input_state(&vertex_input)
            .input_assembly_state(&assembly)
            .tessellation_state(&tessellation)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .push_next(&mut formats);
        let made =
            unsafe { device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
        let raw = made.map_err(|(_, error)| error)?[0];
        Ok(Self {
            raw,
            layout,
            set_layouts,
        })
    }

    /// A descriptor set in which the shaders' `terrain` is `buffer`.
    pub fn bind_terrain(&self, device: &Device, buffer: vk::Buffer) -> VkResult<vk::DescriptorSet> {
        let kind = vk::DescriptorType::UNIFORM_BUFFER;
        let sizes = [vk::DescriptorPoolSize::default()
            .ty(kind)
            .descriptor_count(1)];
        let info = vk::DescriptorPoolCreateInfo::default()
            .max_sets(1)
            .pool_sizes(&sizes);
        let pool = unsafe { device.create_descriptor_pool(&info, None)? };
        let layouts = [self.set_layouts[planet::TERRAIN_SET as usize]];
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(pool)
            .set_layouts(&layouts);
        let set = unsafe { device.allocate_descriptor_sets(&info)?[0] };
        let buffers = [vk::DescriptorBufferInfo::default()
            .buffer(buffer)
            .range(vk::WHOLE_SIZE)];
        let write = vk::WriteDescriptorSet::default()
            .dst_set(set)
            .dst_binding(planet::TERRAIN_BINDING)
            .descriptor_type(kind)
            .buffer_info(&buffers);
        unsafe { device.update_descriptor_sets(&[write], &[]) };
        Ok(set)
    }
}
