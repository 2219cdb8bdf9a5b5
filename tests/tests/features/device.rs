//! Makes a pipeline on lavapipe, under the validation layers, with only what is asked for.
//!
//! All `unsafe` here is calls into Vulkan, on handles that the enclosing call owns.

use std::ffi::{CString, c_void};
use std::sync::{LazyLock, Mutex};
use std::{env, ptr};

use ash::prelude::VkResult;
use ash::{ext, khr, vk};
use shader_tests::tools;
use shaderc_rs_core::{Options, Shader, Stage, compile};

/// A line to a struct of features: its name, its `sType` and its members. Some are newer than `ash`.
const STRUCTS: &str = include_str!("structs.txt");

static VULKAN: LazyLock<&ash::Entry> = LazyLock::new(|| {
    let [_, (name, layers), _] = tools::vulkan_environment();
    // SAFETY: as in `tools::vulkan`, which loads the only other reader of the environment.
    unsafe { env::set_var(name, layers) };
    tools::vulkan()
});

/// A device to ask for.
pub struct Wish {
    pub minor_version: u32,
    /// Its features and extensions.
    pub names: Vec<&'static str>,
}

/// Every struct of features has this form.
#[repr(C)]
struct Features {
    kind: vk::StructureType,
    next: *const c_void,
    members: [vk::Bool32; 64],
}

type Complaints = Mutex<Vec<String>>;

/// Returns true, so that a faulty call does not reach the driver.
unsafe extern "system" fn note(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    complaints: *mut c_void,
) -> vk::Bool32 {
    let (text, complaints) = unsafe {
        (
            (*data).message_as_c_str(),
            &*complaints.cast::<Complaints>(),
        )
    };
    let text = text.unwrap_or_default().to_string_lossy().into_owned();
    complaints.lock().unwrap().push(text);
    vk::TRUE
}

impl Wish {
    /// What the layers say on the way to a pipeline with `shader`.
    pub fn complaints_about(&self, shader: &Shader) -> Vec<String> {
        let complaints = Complaints::default();
        let version = vk::make_api_version(0, 1, self.minor_version, 0);
        let application = vk::ApplicationInfo::default().api_version(version);
        let layers = [c"VK_LAYER_KHRONOS_validation".as_ptr()];
        let extensions = [
            ext::debug_utils::NAME.as_ptr(),
            khr::get_physical_device_properties2::NAME.as_ptr(),
            khr::device_group_creation::NAME.as_ptr(),
        ];
        // The layers' cache would pass a module that another device has passed.
        let uncached = [vk::ValidationFeatureDisableEXT::SHADER_VALIDATION_CACHE];
        let mut uncached =
            vk::ValidationFeaturesEXT::default().disabled_validation_features(&uncached);
        let info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_layer_names(&layers)
            .enabled_extension_names(&extensions)
            .push_next(&mut uncached);
        let listener = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(vk::DebugUtilsMessageSeverityFlagsEXT::ERROR)
            .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
            .pfn_user_callback(Some(note))
            .user_data(ptr::from_ref(&complaints).cast_mut().cast());
        unsafe {
            let instance = VULKAN
                .create_instance(&info, None)
                .expect("the layers load");
            let utils = ext::debug_utils::Instance::new(&VULKAN, &instance);
            let messenger = utils.create_debug_utils_messenger(&listener, None).unwrap();
            let outcome = self.device(&instance).and_then(|device| {
                let outcome = pipeline(&device, shader);
                device.destroy_device(None);
                outcome
            });
            utils.destroy_debug_utils_messenger(messenger, None);
            instance.destroy_instance(None);
            let complaints = complaints.into_inner().unwrap();
            assert!(outcome.is_ok() || !complaints.is_empty(), "{outcome:?}");
            complaints
        }
    }

    fn device(&self, instance: &ash::Instance) -> VkResult<ash::Device> {
        let (extensions, mut wanted): (Vec<&str>, _) =
            self.names.iter().partition(|name| name.starts_with("VK_"));
        let mut structs = Vec::new();
        for line in STRUCTS.lines() {
            let words: Vec<_> = line.split(' ').collect();
            let mut members = [vk::FALSE; _];
            for (member, name) in members.iter_mut().zip(&words[2..]) {
                *member = wanted.contains(name).into();
                wanted.retain(|other| other != name);
            }
            structs.extend(members.contains(&vk::TRUE).then(|| Features {
                kind: vk::StructureType::from_raw(words[1].parse().unwrap()),
                next: ptr::null(),
                members,
            }));
        }
        assert!(wanted.is_empty(), "structs.txt lacks {wanted:?}");
        let extensions: Vec<_> = extensions.iter().flat_map(|&it| CString::new(it)).collect();
        let extensions: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions);
        for features in &mut structs {
            features.next = info.p_next;
            info.p_next = ptr::from_ref(features).cast();
        }
        unsafe { instance.create_device(instance.enumerate_physical_devices()?[0], &info, None) }
    }
}

/// Makes a pipeline and destroys it again. All descriptors are in set 0.
fn pipeline(device: &ash::Device, shader: &Shader) -> VkResult<()> {
    let all = vk::ShaderStageFlags::ALL;
    let descriptors = shader.interface().descriptors.into_iter();
    let bindings = Vec::from_iter(descriptors.map(|descriptor| {
        vk::DescriptorSetLayoutBinding::default()
            .binding(descriptor.binding)
            .descriptor_type(vk::DescriptorType::from_raw(descriptor.kind as i32))
            .descriptor_count(descriptor.count.unwrap_or(2))
            .stage_flags(all)
    }));
    let ranges = [vk::PushConstantRange::default().stage_flags(all).size(128)];
    unsafe {
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let sets = [device.create_descriptor_set_layout(&info, None)?];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&sets)
            .push_constant_ranges(&ranges);
        let layout = device.create_pipeline_layout(&info, None)?;
        let vertices = "#version 450\nvoid main() { gl_Position = vec4(0); }";
        let vertices = compile("a.vert", vertices, &Options::new()).unwrap();
        let shaders = match shader.stage() {
            Stage::Fragment => vec![&vertices, shader],
            _ => vec![shader],
        };
        let stages: VkResult<Vec<_>> = shaders.iter().map(|it| stage(device, it)).collect();
        let outcome = stages.and_then(|stages| {
            let pipeline = match shader.stage() {
                Stage::Compute => compute(device, layout, stages[0]),
                _ => graphics(device, layout, &stages),
            };
            for stage in stages {
                device.destroy_shader_module(stage.module, None);
            }
            pipeline.map(|pipeline| device.destroy_pipeline(pipeline, None))
        });
        device.destroy_pipeline_layout(layout, None);
        device.destroy_descriptor_set_layout(sets[0], None);
        outcome
    }
}

type StageInfo = vk::PipelineShaderStageCreateInfo<'static>;

fn stage(device: &ash::Device, shader: &Shader) -> VkResult<StageInfo> {
    let info = vk::ShaderModuleCreateInfo::default().code(shader.words());
    let module = unsafe { device.create_shader_module(&info, None)? };
    let stage = match shader.stage() {
        Stage::Vertex => vk::ShaderStageFlags::VERTEX,
        Stage::Mesh => vk::ShaderStageFlags::MESH_EXT,
        Stage::Fragment => vk::ShaderStageFlags::FRAGMENT,
        _ => vk::ShaderStageFlags::COMPUTE,
    };
    Ok(StageInfo::default()
        .module(module)
        .stage(stage)
        .name(c"main"))
}

fn compute(
    device: &ash::Device,
    layout: vk::PipelineLayout,
    stage: StageInfo,
) -> VkResult<vk::Pipeline> {
    let info = vk::ComputePipelineCreateInfo::default()
        .stage(stage)
        .layout(layout);
    let made = unsafe { device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
    made.map(|all| all[0]).map_err(|(_, error)| error)
}

/// It draws into a render pass without attachments.
fn graphics(
    device: &ash::Device,
    layout: vk::PipelineLayout,
    stages: &[StageInfo],
) -> VkResult<vk::Pipeline> {
    let subpasses = [vk::SubpassDescription::default()];
    let info = vk::RenderPassCreateInfo::default().subpasses(&subpasses);
    let pass = unsafe { device.create_render_pass(&info, None)? };
    let input = vk::PipelineVertexInputStateCreateInfo::default();
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
        .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
    let viewport = vk::PipelineViewportStateCreateInfo::default()
        .viewport_count(1)
        .scissor_count(1);
    let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default()
        .rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let dynamic = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
    let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&rasterization)
        .multisample_state(&samples)
        .dynamic_state(&dynamic)
        .layout(layout)
        .render_pass(pass);
    unsafe {
        let made = device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None);
        device.destroy_render_pass(pass, None);
        made.map(|all| all[0]).map_err(|(_, error)| error)
    }
}
