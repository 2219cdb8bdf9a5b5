//! Buffers, images and samplers for one run.

use std::slice;

use ash::prelude::VkResult;
use ash::vk::{self, DescriptorType as Kind};

use super::run::Scope;
use super::{Resource, Sampling};

/// A resource on the device. Its bytes lie in `buffer`, and are copied to and from `image`.
#[derive(Default)]
pub(super) struct Placed {
    buffer: vk::Buffer,
    memory: vk::DeviceMemory,
    image: vk::Image,
    buffer_info: vk::DescriptorBufferInfo,
    image_info: vk::DescriptorImageInfo,
    texels: vk::BufferView,
}

impl Placed {
    pub(super) fn new(scope: &Scope<'_>, resource: &Resource) -> VkResult<Self> {
        let mut placed = Self::default();
        if resource.kind != Kind::SAMPLER {
            placed.create_buffer(scope, resource.bytes.len())?;
        }
        match resource.kind {
            Kind::STORAGE_IMAGE | Kind::SAMPLED_IMAGE | Kind::COMBINED_IMAGE_SAMPLER => {
                placed.create_image(scope, resource)?;
            }
            Kind::UNIFORM_TEXEL_BUFFER | Kind::STORAGE_TEXEL_BUFFER => {
                let info = vk::BufferViewCreateInfo::default()
                    .buffer(placed.buffer)
                    .format(resource.format)
                    .range(vk::WHOLE_SIZE);
                let view = unsafe { scope.create_buffer_view(&info, None)? };
                placed.texels = scope.own(view, ash::Device::destroy_buffer_view);
            }
            _ => {}
        }
        if let Kind::SAMPLER | Kind::COMBINED_IMAGE_SAMPLER = resource.kind {
            placed.image_info.sampler = sampler(scope, resource.sampling)?;
        }
        Ok(placed)
    }

    fn create_buffer(&mut self, scope: &Scope<'_>, size: usize) -> VkResult<()> {
        use vk::BufferUsageFlags as Usage;
        let usage = Usage::TRANSFER_SRC
            | Usage::TRANSFER_DST
            | Usage::UNIFORM_BUFFER
            | Usage::STORAGE_BUFFER
            | Usage::UNIFORM_TEXEL_BUFFER
            | Usage::STORAGE_TEXEL_BUFFER
            | Usage::SHADER_DEVICE_ADDRESS;
        let info = vk::BufferCreateInfo::default()
            .size(size as u64)
            .usage(usage);
        let buffer = unsafe { scope.create_buffer(&info, None)? };
        self.buffer = scope.own(buffer, ash::Device::destroy_buffer);
        self.memory = allocate(scope, unsafe {
            scope.get_buffer_memory_requirements(buffer)
        })?;
        self.buffer_info = self.buffer_info.buffer(buffer).range(vk::WHOLE_SIZE);
        unsafe { scope.bind_buffer_memory(buffer, self.memory, 0) }
    }

    fn create_image(&mut self, scope: &Scope<'_>, resource: &Resource) -> VkResult<()> {
        use vk::{ImageUsageFlags as Usage, ImageViewType as View};
        let shape = resource.shape;
        let usage = match resource.kind {
            Kind::STORAGE_IMAGE => Usage::STORAGE,
            _ => Usage::SAMPLED,
        };
        let info = vk::ImageCreateInfo::default()
            .flags(match shape.view {
                View::CUBE | View::CUBE_ARRAY => vk::ImageCreateFlags::CUBE_COMPATIBLE,
                _ => vk::ImageCreateFlags::empty(),
            })
            .image_type(match shape.view {
                View::TYPE_1D | View::TYPE_1D_ARRAY => vk::ImageType::TYPE_1D,
                View::TYPE_3D => vk::ImageType::TYPE_3D,
                _ => vk::ImageType::TYPE_2D,
            })
            .format(resource.format)
            .extent(extent(shape.size))
            .mip_levels(shape.levels)
            .array_layers(shape.layers)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        let image = unsafe { scope.create_image(&info, None)? };
        self.image = scope.own(image, ash::Device::destroy_image);
        let memory = allocate(scope, unsafe { scope.get_image_memory_requirements(image) })?;
        unsafe { scope.bind_image_memory(image, memory, 0)? };

        let info = vk::ImageViewCreateInfo::default()
            .image(image)
            .view_type(shape.view)
            .format(resource.format)
            .subresource_range(whole(resource));
        let view = unsafe { scope.create_image_view(&info, None)? };
        self.image_info.image_view = scope.own(view, ash::Device::destroy_image_view);
        self.image_info.image_layout = vk::ImageLayout::GENERAL;
        Ok(())
    }

    pub(super) fn address(&self, scope: &Scope<'_>) -> u64 {
        let info = vk::BufferDeviceAddressInfo::default().buffer(self.buffer);
        unsafe { scope.get_buffer_device_address(&info) }
    }

    /// Lends the first `size` bytes of the buffer.
    pub(super) fn map(
        &self,
        scope: &Scope<'_>,
        size: usize,
        borrow: impl FnOnce(&mut [u8]),
    ) -> VkResult<()> {
        if size > 0 {
            let flags = vk::MemoryMapFlags::empty();
            let start = unsafe { scope.map_memory(self.memory, 0, size as u64, flags)? };
            borrow(unsafe { slice::from_raw_parts_mut(start.cast(), size) });
            unsafe { scope.unmap_memory(self.memory) };
        }
        Ok(())
    }

    /// Vulkan reads only the field that fits the descriptor's type.
    pub(super) fn descriptor(&self) -> vk::WriteDescriptorSet<'_> {
        vk::WriteDescriptorSet::default()
            .buffer_info(slice::from_ref(&self.buffer_info))
            .image_info(slice::from_ref(&self.image_info))
            .texel_buffer_view(slice::from_ref(&self.texels))
    }

    pub(super) fn upload(&self, scope: &Scope<'_>, commands: vk::CommandBuffer, from: &Resource) {
        if self.image == vk::Image::null() {
            return;
        }
        let layout = vk::ImageLayout::GENERAL;
        let barriers = [vk::ImageMemoryBarrier2::default()
            .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .dst_access_mask(vk::AccessFlags2::MEMORY_WRITE)
            .image(self.image)
            .new_layout(layout)
            .subresource_range(whole(from))];
        let info = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        unsafe {
            scope.cmd_pipeline_barrier2(commands, &info);
            scope.cmd_copy_buffer_to_image(
                commands,
                self.buffer,
                self.image,
                layout,
                &levels(from),
            );
        }
    }

    pub(super) fn download(&self, scope: &Scope<'_>, commands: vk::CommandBuffer, to: &Resource) {
        if to.kind == Kind::STORAGE_IMAGE {
            let (layout, levels) = (vk::ImageLayout::GENERAL, levels(to));
            unsafe {
                scope.cmd_copy_image_to_buffer(commands, self.image, layout, self.buffer, &levels);
            }
        }
    }
}

/// Lavapipe has one type of memory, which the host can see.
fn allocate(scope: &Scope<'_>, needs: vk::MemoryRequirements) -> VkResult<vk::DeviceMemory> {
    let mut flags =
        vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
    let info = vk::MemoryAllocateInfo::default()
        .allocation_size(needs.size)
        .push_next(&mut flags);
    let memory = unsafe { scope.allocate_memory(&info, None)? };
    Ok(scope.own(memory, ash::Device::free_memory))
}

fn sampler(scope: &Scope<'_>, sampling: Sampling) -> VkResult<vk::Sampler> {
    let (filter, between_levels) = if sampling.is_linear {
        (vk::Filter::LINEAR, vk::SamplerMipmapMode::LINEAR)
    } else {
        (vk::Filter::NEAREST, vk::SamplerMipmapMode::NEAREST)
    };
    let info = vk::SamplerCreateInfo::default()
        .mag_filter(filter)
        .min_filter(filter)
        .mipmap_mode(between_levels)
        .address_mode_u(vk::SamplerAddressMode::CLAMP_TO_EDGE)
        .address_mode_v(vk::SamplerAddressMode::CLAMP_TO_EDGE)
        .address_mode_w(vk::SamplerAddressMode::CLAMP_TO_EDGE)
        .compare_enable(sampling.compares)
        .compare_op(vk::CompareOp::LESS)
        .max_lod(vk::LOD_CLAMP_NONE);
    let sampler = unsafe { scope.create_sampler(&info, None)? };
    Ok(scope.own(sampler, ash::Device::destroy_sampler))
}

fn extent([width, height, depth]: [u32; 3]) -> vk::Extent3D {
    vk::Extent3D {
        width,
        height,
        depth,
    }
}

fn whole(image: &Resource) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default()
        .aspect_mask(match image.format {
            vk::Format::D32_SFLOAT => vk::ImageAspectFlags::DEPTH,
            _ => vk::ImageAspectFlags::COLOR,
        })
        .level_count(image.shape.levels)
        .layer_count(image.shape.layers)
}

/// Where each level lies in the image's bytes.
fn levels(image: &Resource) -> Vec<vk::BufferImageCopy> {
    let texel_size = (image.bytes.len() / image.shape.texels()) as u64;
    let mut offset = 0;
    let mut copies = Vec::new();
    for (level, size) in (0..).zip(image.shape.level_sizes()) {
        let layers = vk::ImageSubresourceLayers::default()
            .aspect_mask(whole(image).aspect_mask)
            .mip_level(level)
            .layer_count(image.shape.layers);
        let copy = vk::BufferImageCopy::default().buffer_offset(offset);
        copies.push(copy.image_subresource(layers).image_extent(extent(size)));
        offset += texel_size * u64::from(size.iter().product::<u32>() * image.shape.layers);
    }
    copies
}
