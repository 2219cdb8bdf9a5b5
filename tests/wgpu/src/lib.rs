//! Holds modules to naga, and runs them through wgpu's safe path on lavapipe.

mod compute;
mod draw;
mod resources;

use std::error::Error;
use std::sync::{LazyLock, Mutex, PoisonError};

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{back, front};

/// What naga makes of a module, with the options that wgpu gives it.
pub struct Reading {
    pub module: naga::Module,
    /// What a browser gets. It is an error for features that only native wgpu has.
    pub wgsl: Result<String, String>,
}

/// Parses and validates a module.
pub fn read(words: &[u32]) -> Result<Reading, String> {
    let options = front::spv::Options {
        adjust_coordinate_space: false,
        strict_capabilities: true,
        block_ctx_dump_prefix: None,
    };
    let read = || {
        let parser = front::spv::Frontend::new(words.iter().copied(), &options);
        let module = parser.parse().map_err(|error| with_causes(&error))?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
        let info = validator
            .validate(&module)
            .map_err(|error| with_causes(error.as_inner()))?;
        let wgsl = back::wgsl::write_string(&module, &info, back::wgsl::WriterFlags::empty());
        Ok(Reading {
            module,
            wgsl: wgsl.map_err(|error| with_causes(&error)),
        })
    };
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err("naga panicked".to_owned()))
}

fn with_causes(error: &dyn Error) -> String {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    causes
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(": ")
}

/// A wgpu device with all the stable features that lavapipe offers.
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Gpu {
    /// Lends the process's one device to `work`. An error that wgpu reports meanwhile is returned.
    pub fn with<T>(work: impl FnOnce(&Self) -> Result<T, String>) -> Result<T, String> {
        static GPU: LazyLock<Mutex<Gpu>> = LazyLock::new(|| Mutex::new(Gpu::open()));
        let gpu = GPU.lock().unwrap_or_else(PoisonError::into_inner);
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let outcome = work(&gpu);
        pollster::block_on(scope.pop()).map_or(outcome, |error| Err(error.to_string()))
    }

    fn open() -> Self {
        shader_tests::tools::vulkan();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .expect("wgpu finds lavapipe");
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() - wgpu::Features::all_experimental_mask(),
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).expect("lavapipe opens");
        Self { device, queue }
    }

    fn module(&self, words: &[u32]) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::SpirV(words.into());
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source,
            })
    }

    /// Runs the commands with which `copy` fills a buffer of `size` bytes, and reads that.
    fn fetch(
        &self,
        size: usize,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<u8>, String> {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size as u64,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut commands = self.device.create_command_encoder(&Default::default());
        copy(&mut commands, &buffer);
        self.queue.submit([commands.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|error| error.to_string())?;
        let bytes = buffer
            .get_mapped_range(..)
            .map_err(|error| error.to_string())?;
        Ok(bytes.to_vec())
    }
}
