//! As little plain Vulkan as will do. The program runs once and ends, so nothing is destroyed.

use std::error::Error;
use std::ffi::CStr;

use ash::vk;
use bytemuck::Pod;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Gpu {
    pub device: ash::Device,
    memory: vk::PhysicalDeviceMemoryProperties,
    /// Keeps the Vulkan library loaded.
    _entry: ash::Entry,
}

pub struct Buffer<T> {
    pub raw: vk::Buffer,
    mapped: *const [T],
}

impl<T: Pod> Buffer<T> {
    pub fn read(&self) -> Vec<T> {
        unsafe { (*self.mapped).to_vec() }
    }
}

impl Gpu {
    /// The first device, with its first queue.
    pub fn open(features: vk::DeviceCreateInfo, extensions: &[&CStr]) -> Result<Self> {
        let entry = unsafe { ash::Entry::load()? };
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_2);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        let instance = unsafe { entry.create_instance(&info, None)? };
        let physicals = unsafe { instance.enumerate_physical_devices()? };
        let physical = *physicals.first().ok_or("there is no Vulkan device")?;

        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        let extensions: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
        let info = features
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions);
        Ok(Self {
            device: unsafe { instance.create_device(physical, &info, None)? },
            memory: unsafe { instance.get_physical_device_memory_properties(physical) },
            _entry: entry,
        })
    }

    /// A uniform or storage buffer that the host can see.
    pub fn buffer<T: Pod>(&self, values: &[T]) -> Result<Buffer<T>> {
        let usage = vk::BufferUsageFlags::UNIFORM_BUFFER | vk::BufferUsageFlags::STORAGE_BUFFER;
        let info = vk::BufferCreateInfo::default()
            .size(size_of_val(values) as u64)
            .usage(usage);
        let raw = unsafe { self.device.create_buffer(&info, None)? };
        let needs = unsafe { self.device.get_buffer_memory_requirements(raw) };
        let visible =
            vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let (index, _) = (0..)
            .zip(self.memory.memory_types_as_slice())
            .find(|(index, it)| {
                needs.memory_type_bits >> index & 1 == 1 && it.property_flags.contains(visible)
            })
            .ok_or("no kind of memory fits")?;
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(needs.size)
            .memory_type_index(index);
        unsafe {
            let memory = self.device.allocate_memory(&info, None)?;
            self.device.bind_buffer_memory(raw, memory, 0)?;
            let start = self
                .device
                .map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?
                .cast::<T>();
            start.copy_from_nonoverlapping(values.as_ptr(), values.len());
            Ok(Buffer {
                raw,
                mapped: std::ptr::slice_from_raw_parts(start, values.len()),
            })
        }
    }

    /// Runs what `record` records, and waits until the host can see its results.
    pub fn run(&self, record: impl FnOnce(&ash::Device, vk::CommandBuffer)) -> Result<()> {
        let device = &self.device;
        let (from, to) = (
            vk::PipelineStageFlags::COMPUTE_SHADER,
            vk::PipelineStageFlags::HOST,
        );
        let to_host = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::SHADER_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ);
        unsafe {
            let pool = device.create_command_pool(&Default::default(), None)?;
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(pool)
                .command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info)?;
            device.begin_command_buffer(commands[0], &Default::default())?;
            record(device, commands[0]);
            device.cmd_pipeline_barrier(
                commands[0],
                from,
                to,
                Default::default(),
                &[to_host],
                &[],
                &[],
            );
            device.end_command_buffer(commands[0])?;
            let (queue, info) = (
                device.get_device_queue(0, 0),
                vk::SubmitInfo::default().command_buffers(&commands),
            );
            device.queue_submit(queue, &[info], vk::Fence::null())?;
            Ok(device.queue_wait_idle(queue)?)
        }
    }
}
