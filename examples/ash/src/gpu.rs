//! The plain Vulkan that any program needs: a device, memory, and one command buffer.
//!
//! The program draws once and ends, so nothing is destroyed.

use std::error::Error;

use ash::vk;
use bytemuck::Pod;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Gpu {
    pub device: ash::Device,
    family: u32,
    memory: vk::PhysicalDeviceMemoryProperties,
    /// Keeps the Vulkan library loaded.
    _entry: ash::Entry,
}

pub struct Buffer {
    pub raw: vk::Buffer,
    mapped: *mut u8,
    size: usize,
}

pub struct Image {
    pub raw: vk::Image,
    pub view: vk::ImageView,
    range: vk::ImageSubresourceRange,
}

impl Gpu {
    /// The first device that has Vulkan 1.3, tessellation and geometry shaders.
    pub fn open() -> Result<Self> {
        let entry = unsafe { ash::Entry::load()? };
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        let instance = unsafe { entry.create_instance(&info, None)? };
        let graphics_family = |physical| unsafe {
            let features = instance.get_physical_device_features(physical);
            let version = instance
                .get_physical_device_properties(physical)
                .api_version;
            let fits = version >= vk::API_VERSION_1_3
                && features.tessellation_shader & features.geometry_shader == vk::TRUE;
            let families = instance.get_physical_device_queue_family_properties(physical);
            let draws = |family: &vk::QueueFamilyProperties| {
                family.queue_flags.contains(vk::QueueFlags::GRAPHICS)
            };
            let family = families.iter().position(draws)?;
            fits.then_some((physical, family as u32))
        };
        let physicals = unsafe { instance.enumerate_physical_devices()? };
        let found = physicals.into_iter().find_map(graphics_family);
        let (physical, family) =
            found.ok_or("no device has Vulkan 1.3 with tessellation and geometry shaders")?;

        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(family)
            .queue_priorities(&[1.0])];
        let mut features = crate::planet::ash::Features::default();
        let mut vulkan13 = vk::PhysicalDeviceVulkan13Features::default()
            .dynamic_rendering(true)
            .synchronization2(true);
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .push_next(&mut vulkan13);
        let info = features.enable(info);
        Ok(Self {
            device: unsafe { instance.create_device(physical, &info, None)? },
            family,
            memory: unsafe { instance.get_physical_device_memory_properties(physical) },
            _entry: entry,
        })
    }

    fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
    ) -> Result<vk::DeviceMemory> {
        let fits = |&index: &u32| {
            needs.memory_type_bits >> index & 1 == 1
                && self.memory.memory_types[index as usize]
                    .property_flags
                    .contains(flags)
        };
        let index = (0..self.memory.memory_type_count)
            .find(fits)
            .ok_or("no kind of memory fits")?;
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(needs.size)
            .memory_type_index(index);
        Ok(unsafe { self.device.allocate_memory(&info, None)? })
    }

    /// A buffer that the host can see, filled with `values`.
    pub fn buffer<T: Pod>(&self, usage: vk::BufferUsageFlags, values: &[T]) -> Result<Buffer> {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        let size = bytes.len();
        let info = vk::BufferCreateInfo::default()
            .size(size as u64)
            .usage(usage);
        let visible =
            vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        unsafe {
            let raw = self.device.create_buffer(&info, None)?;
            let memory = self.allocate(self.device.get_buffer_memory_requirements(raw), visible)?;
            self.device.bind_buffer_memory(raw, memory, 0)?;
            let mapped = self
                .device
                .map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?
                .cast::<u8>();
            mapped.copy_from_nonoverlapping(bytes.as_ptr(), size);
            Ok(Buffer { raw, mapped, size })
        }
    }

    /// A square image to draw into.
    pub fn attachment(
        &self,
        side: u32,
        format: vk::Format,
        samples: vk::SampleCountFlags,
    ) -> Result<Image> {
        let (usage, aspect) = match format {
            vk::Format::D16_UNORM => (
                vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT,
                vk::ImageAspectFlags::DEPTH,
            ),
            _ => (
                vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC,
                vk::ImageAspectFlags::COLOR,
            ),
        };
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(square(side).into())
            .mip_levels(1)
            .array_layers(1)
            .samples(samples)
            .usage(usage);
        let range = vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(1)
            .layer_count(1);
        unsafe {
            let raw = self.device.create_image(&info, None)?;
            let needs = self.device.get_image_memory_requirements(raw);
            let memory = self.allocate(needs, vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
            self.device.bind_image_memory(raw, memory, 0)?;
            let info = vk::ImageViewCreateInfo::default()
                .image(raw)
                .view_type(vk::ImageViewType::TYPE_2D)
                .format(format)
                .subresource_range(range);
            let view = self.device.create_image_view(&info, None)?;
            Ok(Image { raw, view, range })
        }
    }

    /// Records a change of layout that waits for all earlier work.
    pub fn transition(
        &self,
        commands: vk::CommandBuffer,
        image: &Image,
        from: vk::ImageLayout,
        to: vk::ImageLayout,
    ) {
        let barriers = [vk::ImageMemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .src_access_mask(vk::AccessFlags2::MEMORY_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .dst_access_mask(vk::AccessFlags2::MEMORY_READ | vk::AccessFlags2::MEMORY_WRITE)
            .old_layout(from)
            .new_layout(to)
            .image(image.raw)
            .subresource_range(image.range)];
        let info = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        unsafe { self.device.cmd_pipeline_barrier2(commands, &info) };
    }

    /// Runs what `record` records, and then returns what `output` holds.
    pub fn run(&self, output: &Buffer, record: impl FnOnce(vk::CommandBuffer)) -> Result<Vec<u8>> {
        let device = &self.device;
        let to_host = [vk::MemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .src_access_mask(vk::AccessFlags2::MEMORY_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags2::HOST)
            .dst_access_mask(vk::AccessFlags2::HOST_READ)];
        unsafe {
            let info = vk::CommandPoolCreateInfo::default().queue_family_index(self.family);
            let pool = device.create_command_pool(&info, None)?;
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(pool)
                .command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info)?;
            device.begin_command_buffer(commands[0], &vk::CommandBufferBeginInfo::default())?;
            record(commands[0]);
            device.cmd_pipeline_barrier2(
                commands[0],
                &vk::DependencyInfo::default().memory_barriers(&to_host),
            );
            device.end_command_buffer(commands[0])?;
            let queue = device.get_device_queue(self.family, 0);
            device.queue_submit(
                queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                vk::Fence::null(),
            )?;
            device.queue_wait_idle(queue)?;
            Ok(std::slice::from_raw_parts(output.mapped, output.size).to_vec())
        }
    }
}

pub fn square(side: u32) -> vk::Extent2D {
    vk::Extent2D::default().width(side).height(side)
}
