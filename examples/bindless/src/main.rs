//! Lights a floor and prints it. The shader takes all its buffers from `ResourceDescriptorHeap`.
//!
//! Its constants, enum, bit-fields, layout and device features all come from `floor`.

mod gpu;

use ash::vk;

use floor::{FLOOR_SIZE, Light, MAX_LIGHTS, Room, Shape, Slots};
use gpu::{Gpu, Result};

shader_macro::shader_module!(mod floor = "shaders/floor.comp.hlsl", ash, target = "vulkan1.2");

const HEAP_SIZE: u32 = 3;
const SHADES: &[u8] = b" .:-=+*#%@";

fn main() -> Result<()> {
    let mut features = floor::ash::Features::default();
    let info = vk::DeviceCreateInfo::default();
    let gpu = Gpu::open(features.enable(info), floor::ash::EXTENSIONS)?;

    let mut lights = [Light::default(); MAX_LIGHTS as usize];
    lights[0] = Light::new([8.0, 3.0], Shape::Disc, 6, 1);
    lights[1] = Light::new([23.0, 4.0], Shape::Diamond, 1, 1);
    lights[1].set_reach(5);
    let [width, height] = FLOOR_SIZE;
    let room = gpu.buffer(&[Room::new(0.15)])?;
    let lights = gpu.buffer(&lights)?;
    let tiles = gpu.buffer(&vec![0.0_f32; (width * height) as usize])?;

    let (set_layout, heap) = create_heap(&gpu.device)?;
    let slots = Slots::new(0, 1, 2);
    for (slot, kind, buffer) in [
        (slots.room, vk::DescriptorType::UNIFORM_BUFFER, room.raw),
        (slots.lights, vk::DescriptorType::STORAGE_BUFFER, lights.raw),
        (slots.tiles, vk::DescriptorType::STORAGE_BUFFER, tiles.raw),
    ] {
        let whole = vk::DescriptorBufferInfo::default().range(vk::WHOLE_SIZE);
        let buffers = [whole.buffer(buffer)];
        let write = vk::WriteDescriptorSet::default()
            .dst_set(heap)
            .dst_binding(floor::RESOURCE_DESCRIPTOR_HEAP_BINDING)
            .dst_array_element(slot)
            .descriptor_type(kind)
            .buffer_info(&buffers);
        unsafe { gpu.device.update_descriptor_sets(&[write], &[]) };
    }

    let (layout, pipeline) = create_pipeline(&gpu.device, set_layout)?;
    gpu.run(|device, commands| unsafe {
        let (point, stage) = (
            vk::PipelineBindPoint::COMPUTE,
            vk::ShaderStageFlags::COMPUTE,
        );
        device.cmd_bind_pipeline(commands, point, pipeline);
        device.cmd_bind_descriptor_sets(commands, point, layout, 0, &[heap], &[]);
        device.cmd_push_constants(commands, layout, stage, 0, bytemuck::bytes_of(&slots));
        device.cmd_dispatch(commands, 1, height, 1);
    })?;
    let shade = |brightness: &f32| char::from(SHADES[(brightness.min(1.0) * 9.0) as usize]);
    for row in tiles.read().chunks(width as usize) {
        println!("{}", row.iter().map(shade).collect::<String>());
    }
    Ok(())
}

/// The shader cannot know how large the heap is, so that is all there is to add to its layout.
fn create_heap(device: &ash::Device) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
    let bindings = [floor::ash::SET_LAYOUTS[0][0].descriptor_count(HEAP_SIZE)];
    let lists =
        [vk::MutableDescriptorTypeListEXT::default().descriptor_types(floor::ash::MUTABLE_TYPES)];
    let mut types =
        vk::MutableDescriptorTypeCreateInfoEXT::default().mutable_descriptor_type_lists(&lists);
    let info = vk::DescriptorSetLayoutCreateInfo::default()
        .bindings(&bindings)
        .push_next(&mut types);
    let layouts = [unsafe { device.create_descriptor_set_layout(&info, None)? }];

    let sizes = [vk::DescriptorPoolSize {
        ty: bindings[0].descriptor_type,
        descriptor_count: HEAP_SIZE,
    }];
    let info = vk::DescriptorPoolCreateInfo::default()
        .max_sets(1)
        .pool_sizes(&sizes);
    let pool = unsafe { device.create_descriptor_pool(&info, None)? };
    let info = vk::DescriptorSetAllocateInfo::default()
        .descriptor_pool(pool)
        .set_layouts(&layouts);
    Ok((layouts[0], unsafe {
        device.allocate_descriptor_sets(&info)?[0]
    }))
}

fn create_pipeline(
    device: &ash::Device,
    heap: vk::DescriptorSetLayout,
) -> Result<(vk::PipelineLayout, vk::Pipeline)> {
    let sets = [heap];
    let info = vk::PipelineLayoutCreateInfo::default()
        .set_layouts(&sets)
        .push_constant_ranges(floor::ash::PUSH_CONSTANT_RANGES);
    let layout = unsafe { device.create_pipeline_layout(&info, None)? };
    let info = vk::ShaderModuleCreateInfo::default().code(floor::SPIRV);
    let stage = vk::PipelineShaderStageCreateInfo::default()
        .stage(vk::ShaderStageFlags::from_raw(floor::STAGE))
        .module(unsafe { device.create_shader_module(&info, None)? })
        .name(floor::ENTRY_C);
    let info = vk::ComputePipelineCreateInfo::default()
        .stage(stage)
        .layout(layout);
    let created =
        unsafe { device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
    Ok((layout, created.map_err(|(_, error)| error)?[0]))
}
