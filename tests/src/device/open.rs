//! Opens lavapipe with every feature that it has.

use std::ffi::CStr;
use std::sync::Mutex;

use ash::prelude::VkResult;
use ash::{ext, khr, vk};

use super::Device;
use crate::tools;

const EXTENSIONS: [&CStr; 5] = [
    ext::shader_atomic_float::NAME,
    ext::shader_atomic_float2::NAME,
    ext::shader_subgroup_ballot::NAME,
    ext::shader_subgroup_vote::NAME,
    khr::workgroup_memory_explicit_layout::NAME,
];

pub(super) fn open() -> VkResult<Device> {
    let application = vk::ApplicationInfo::default().api_version(vk::make_api_version(0, 1, 4, 0));
    let info = vk::InstanceCreateInfo::default().application_info(&application);
    let instance = unsafe { tools::vulkan().create_instance(&info, None)? };
    let physical = unsafe { instance.enumerate_physical_devices()?[0] };

    let mut vulkan11 = vk::PhysicalDeviceVulkan11Features::default();
    let mut vulkan12 = vk::PhysicalDeviceVulkan12Features::default();
    let mut vulkan13 = vk::PhysicalDeviceVulkan13Features::default();
    let mut atomics = vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT::default();
    let mut atomics2 = vk::PhysicalDeviceShaderAtomicFloat2FeaturesEXT::default();
    let mut shared = vk::PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR::default();
    let mut features = vk::PhysicalDeviceFeatures2::default()
        .push_next(&mut vulkan11)
        .push_next(&mut vulkan12)
        .push_next(&mut vulkan13)
        .push_next(&mut atomics)
        .push_next(&mut atomics2)
        .push_next(&mut shared);
    unsafe { instance.get_physical_device_features2(physical, &mut features) };

    let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
    let offered = unsafe { instance.enumerate_device_extension_properties(physical)? };
    let offered = offered
        .iter()
        .flat_map(|extension| extension.extension_name_as_c_str());
    let extensions: Vec<_> = offered
        .filter(|name| EXTENSIONS.contains(name))
        .map(CStr::as_ptr)
        .collect();
    let info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_extension_names(&extensions)
        .push_next(&mut features);
    let raw = unsafe { instance.create_device(physical, &info, None)? };
    let queue = Mutex::new(unsafe { raw.get_device_queue(0, 0) });
    Ok(Device { raw, queue })
}
