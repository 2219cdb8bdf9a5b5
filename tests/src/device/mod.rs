//! Runs compute shaders on lavapipe.
//!
//! All `unsafe` here is calls into Vulkan, on handles that the enclosing run owns.

mod open;
mod resources;
mod run;

use std::ffi::CString;
use std::sync::{LazyLock, Mutex};

use ash::prelude::VkResult;
use ash::vk;

/// The process's one Vulkan device, with all its features on.
pub struct Device {
    raw: ash::Device,
    queue: Mutex<vk::Queue>,
}

/// It is given a function that submits a run's commands and waits for them.
pub type Submitter<'a> = &'a mut dyn FnMut(&dyn Fn() -> VkResult<()>) -> VkResult<()>;

/// Where a resource is bound. Resources with the same slot form an array, in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub set: u32,
    pub binding: u32,
}

/// Something that a shader reads or writes.
#[derive(Clone, Debug)]
pub struct Resource {
    pub slot: Slot,
    pub kind: vk::DescriptorType,
    /// The contents, before the run and after it. An image has them level by level.
    pub bytes: Vec<u8>,
    /// For images and texel buffers.
    pub format: vk::Format,
    pub shape: Shape,
    pub sampling: Sampling,
    /// Offsets in `bytes` that get the device address of another buffer.
    pub addresses: Vec<(usize, Slot)>,
}

/// The form of an image.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub view: vk::ImageViewType,
    pub size: [u32; 3],
    pub layers: u32,
    pub levels: u32,
}

/// How a sampler samples. It always clamps to the edge.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sampling {
    pub is_linear: bool,
    /// Whether it tests that the reference is less than the texel.
    pub compares: bool,
}

/// One run of a compute shader.
#[derive(Clone, Debug)]
pub struct Dispatch {
    pub entry: CString,
    pub groups: [u32; 3],
    pub resources: Vec<Resource>,
    pub push_constants: Vec<u8>,
    /// Specialization constants by id.
    pub constants: Vec<(u32, Vec<u8>)>,
}

impl Default for Dispatch {
    fn default() -> Self {
        Self {
            entry: c"main".into(),
            groups: [1; 3],
            resources: Vec::new(),
            push_constants: Vec::new(),
            constants: Vec::new(),
        }
    }
}

impl Resource {
    /// A resource of any kind; images also need a format and a shape.
    pub fn new(kind: vk::DescriptorType, slot: Slot, bytes: Vec<u8>) -> Self {
        Self {
            slot,
            kind,
            bytes,
            format: vk::Format::UNDEFINED,
            shape: Shape {
                view: vk::ImageViewType::TYPE_2D,
                size: [1; 3],
                layers: 1,
                levels: 1,
            },
            sampling: Sampling::default(),
            addresses: Vec::new(),
        }
    }

    /// A storage buffer in set 0.
    pub fn storage(binding: u32, bytes: &[u8]) -> Self {
        let slot = Slot { set: 0, binding };
        Self::new(vk::DescriptorType::STORAGE_BUFFER, slot, bytes.to_vec())
    }

    /// A uniform buffer in set 0.
    pub fn uniform(binding: u32, bytes: &[u8]) -> Self {
        let slot = Slot { set: 0, binding };
        Self::new(vk::DescriptorType::UNIFORM_BUFFER, slot, bytes.to_vec())
    }
}

impl Shape {
    /// The size of each level.
    pub fn level_sizes(self) -> impl Iterator<Item = [u32; 3]> {
        (0..self.levels).map(move |level| self.size.map(|side| (side >> level).max(1)))
    }

    /// How many texels all levels and layers have.
    pub fn texels(self) -> usize {
        let per_layer: u32 = self.level_sizes().map(|[x, y, z]| x * y * z).sum();
        (per_layer * self.layers) as usize
    }
}

impl Device {
    /// Opens the device on first use.
    pub fn shared() -> &'static Self {
        static DEVICE: LazyLock<Device> = LazyLock::new(|| open::open().expect("lavapipe opens"));
        &DEVICE
    }

    /// For tests that make their own objects.
    pub fn raw(&self) -> &ash::Device {
        &self.raw
    }

    /// Runs `words`, and leaves what it wrote in the resources of `dispatch`.
    pub fn run(&self, words: &[u32], dispatch: &mut Dispatch) -> Result<(), String> {
        self.run_with(words, dispatch, &mut |submit| submit())
    }

    /// As [`Self::run`], but `submitter` says when and how often the work is done, and may time it.
    pub fn run_with(
        &self,
        words: &[u32],
        dispatch: &mut Dispatch,
        submitter: Submitter,
    ) -> Result<(), String> {
        run::run(self, words, dispatch, submitter).map_err(|error| format!("Vulkan: {error}"))
    }

    /// Runs one workgroup of `main` on a storage buffer at set 0, binding 0.
    pub fn dispatch(&self, words: &[u32], buffer: &mut [u32]) -> Result<(), String> {
        let mut dispatch = Dispatch {
            resources: vec![Resource::storage(0, bytemuck::cast_slice(buffer))],
            ..Dispatch::default()
        };
        self.run(words, &mut dispatch)?;
        bytemuck::cast_slice_mut(buffer).copy_from_slice(&dispatch.resources[0].bytes);
        Ok(())
    }
}
