//! One dispatch, from the module to the results.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Deref;

use ash::prelude::VkResult;
use ash::vk;

use super::resources::Placed;
use super::{Device, Dispatch, Resource, Slot, Submitter};

const COMPUTE: vk::ShaderStageFlags = vk::ShaderStageFlags::COMPUTE;
const PUSH_CONSTANT_SIZE: u32 = 256;

type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>);

/// The device, for as long as one run lasts. It destroys what the run made.
pub(super) struct Scope<'a> {
    device: &'a ash::Device,
    destructors: RefCell<Vec<Box<dyn FnOnce() + 'a>>>,
}

impl Scope<'_> {
    pub(super) fn own<T: Copy + 'static>(&self, handle: T, destroy: Destroy<T>) -> T {
        let device = self.device;
        let destructor = move || unsafe { destroy(device, handle, None) };
        self.destructors.borrow_mut().push(Box::new(destructor));
        handle
    }
}

impl Deref for Scope<'_> {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        self.device
    }
}

impl Drop for Scope<'_> {
    fn drop(&mut self) {
        for destructor in self.destructors.take().into_iter().rev() {
            destructor();
        }
    }
}

pub(super) fn run(
    device: &Device,
    words: &[u32],
    dispatch: &mut Dispatch,
    submitter: Submitter,
) -> VkResult<()> {
    let scope = &Scope {
        device: &device.raw,
        destructors: RefCell::default(),
    };
    let placed = place(scope, &dispatch.resources)?;
    let layouts = set_layouts(scope, &dispatch.resources)?;
    let sets = descriptor_sets(scope, &layouts, &dispatch.resources, &placed)?;
    let (layout, pipeline) = pipeline(scope, words, &layouts, dispatch)?;

    let commands = begin(scope)?;
    for (placed, resource) in placed.iter().zip(&dispatch.resources) {
        placed.upload(scope, commands, resource);
    }
    let point = vk::PipelineBindPoint::COMPUTE;
    let mut push_constants = dispatch.push_constants.clone();
    push_constants.resize(PUSH_CONSTANT_SIZE as usize, 0);
    let [x, y, z] = dispatch.groups;
    barrier(scope, commands);
    unsafe {
        scope.cmd_bind_pipeline(commands, point, pipeline);
        scope.cmd_bind_descriptor_sets(commands, point, layout, 0, &sets, &[]);
        scope.cmd_push_constants(commands, layout, COMPUTE, 0, &push_constants);
        scope.cmd_dispatch(commands, x, y, z);
    }
    barrier(scope, commands);
    for (placed, resource) in placed.iter().zip(&dispatch.resources) {
        placed.download(scope, commands, resource);
    }
    unsafe { scope.end_command_buffer(commands)? };
    submitter(&|| submit(device, commands))?;

    for (placed, Resource { bytes, .. }) in placed.iter().zip(&mut dispatch.resources) {
        placed.map(scope, bytes.len(), |memory| bytes.copy_from_slice(memory))?;
    }
    Ok(())
}

fn place(scope: &Scope<'_>, resources: &[Resource]) -> VkResult<Vec<Placed>> {
    let all = resources
        .iter()
        .map(|resource| Placed::new(scope, resource));
    let all = all.collect::<VkResult<Vec<_>>>()?;
    for (placed, resource) in all.iter().zip(resources) {
        placed.map(scope, resource.bytes.len(), |memory| {
            memory.copy_from_slice(&resource.bytes);
            for &(offset, slot) in &resource.addresses {
                let index = resources.iter().position(|other| other.slot == slot);
                let address = all[index.expect("an address is of a buffer")].address(scope);
                memory[offset..offset + 8].copy_from_slice(&address.to_le_bytes());
            }
        })?;
    }
    Ok(all)
}

fn set_layouts(
    scope: &Scope<'_>,
    resources: &[Resource],
) -> VkResult<Vec<vk::DescriptorSetLayout>> {
    let last = resources.iter().map(|resource| resource.slot.set).max();
    let mut layouts = Vec::new();
    for set in 0..=last.unwrap_or(0) {
        let mut bindings = BTreeMap::new();
        for resource in resources.iter().filter(|resource| resource.slot.set == set) {
            let first = vk::DescriptorSetLayoutBinding::default()
                .binding(resource.slot.binding)
                .descriptor_type(resource.kind)
                .stage_flags(COMPUTE);
            bindings
                .entry(first.binding)
                .or_insert(first)
                .descriptor_count += 1;
        }
        let bindings: Vec<_> = bindings.into_values().collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let layout = unsafe { scope.create_descriptor_set_layout(&info, None)? };
        layouts.push(scope.own(layout, ash::Device::destroy_descriptor_set_layout));
    }
    Ok(layouts)
}

fn descriptor_sets(
    scope: &Scope<'_>,
    layouts: &[vk::DescriptorSetLayout],
    resources: &[Resource],
    placed: &[Placed],
) -> VkResult<Vec<vk::DescriptorSet>> {
    let one = vk::DescriptorPoolSize::default().descriptor_count(1);
    let sizes: Vec<_> = resources
        .iter()
        .map(|resource| one.ty(resource.kind))
        .collect();
    let info = vk::DescriptorPoolCreateInfo::default()
        .max_sets(layouts.len() as u32)
        .pool_sizes(&sizes);
    let pool = unsafe { scope.create_descriptor_pool(&info, None)? };
    let info = vk::DescriptorSetAllocateInfo::default()
        .descriptor_pool(scope.own(pool, ash::Device::destroy_descriptor_pool))
        .set_layouts(layouts);
    let sets = unsafe { scope.allocate_descriptor_sets(&info)? };

    let mut filled = BTreeMap::<Slot, u32>::new();
    for (placed, resource) in placed.iter().zip(resources) {
        let element = filled.entry(resource.slot).or_default();
        let write = placed
            .descriptor()
            .descriptor_type(resource.kind)
            .dst_set(sets[resource.slot.set as usize])
            .dst_binding(resource.slot.binding)
            .dst_array_element(*element);
        unsafe { scope.update_descriptor_sets(&[write], &[]) };
        *element += 1;
    }
    Ok(sets)
}

fn pipeline(
    scope: &Scope<'_>,
    words: &[u32],
    layouts: &[vk::DescriptorSetLayout],
    dispatch: &Dispatch,
) -> VkResult<(vk::PipelineLayout, vk::Pipeline)> {
    let ranges = [vk::PushConstantRange::default()
        .stage_flags(COMPUTE)
        .size(PUSH_CONSTANT_SIZE)];
    let info = vk::PipelineLayoutCreateInfo::default()
        .set_layouts(layouts)
        .push_constant_ranges(&ranges);
    let layout = unsafe { scope.create_pipeline_layout(&info, None)? };
    scope.own(layout, ash::Device::destroy_pipeline_layout);

    let (mut entries, mut data) = (Vec::new(), Vec::new());
    for (id, bytes) in &dispatch.constants {
        let entry = vk::SpecializationMapEntry::default().constant_id(*id);
        entries.push(entry.offset(data.len() as u32).size(bytes.len()));
        data.extend_from_slice(bytes);
    }
    let constants = vk::SpecializationInfo::default()
        .map_entries(&entries)
        .data(&data);
    let info = vk::ShaderModuleCreateInfo::default().code(words);
    let module = unsafe { scope.create_shader_module(&info, None)? };
    let stage = vk::PipelineShaderStageCreateInfo::default()
        .stage(COMPUTE)
        .module(scope.own(module, ash::Device::destroy_shader_module))
        .name(&dispatch.entry)
        .specialization_info(&constants);
    let info = vk::ComputePipelineCreateInfo::default()
        .stage(stage)
        .layout(layout);
    let made = unsafe { scope.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
    let pipeline = made.map_err(|(_, error)| error)?[0];
    Ok((layout, scope.own(pipeline, ash::Device::destroy_pipeline)))
}

fn begin(scope: &Scope<'_>) -> VkResult<vk::CommandBuffer> {
    let pool = unsafe { scope.create_command_pool(&Default::default(), None)? };
    let info = vk::CommandBufferAllocateInfo::default()
        .command_pool(scope.own(pool, ash::Device::destroy_command_pool))
        .command_buffer_count(1);
    let commands = unsafe { scope.allocate_command_buffers(&info)?[0] };
    unsafe { scope.begin_command_buffer(commands, &Default::default())? };
    Ok(commands)
}

fn barrier(scope: &Scope<'_>, commands: vk::CommandBuffer) {
    let barriers = [vk::MemoryBarrier2::default()
        .src_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
        .src_access_mask(vk::AccessFlags2::MEMORY_WRITE)
        .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
        .dst_access_mask(vk::AccessFlags2::MEMORY_READ | vk::AccessFlags2::MEMORY_WRITE)];
    let info = vk::DependencyInfo::default().memory_barriers(&barriers);
    unsafe { scope.cmd_pipeline_barrier2(commands, &info) };
}

fn submit(device: &Device, commands: vk::CommandBuffer) -> VkResult<()> {
    let queue = device.queue.lock().expect("no run panics while it submits");
    let commands = [commands];
    let info = vk::SubmitInfo::default().command_buffers(&commands);
    unsafe {
        device
            .raw
            .queue_submit(*queue, &[info], vk::Fence::null())?;
        device.raw.queue_wait_idle(*queue)
    }
}
