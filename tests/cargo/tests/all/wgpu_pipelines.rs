//! wgpu makes a pipeline of what we generate, on a device with just the features that we name. See
//! `build/wgpu_pipelines.rs`.

use std::collections::HashMap;
use std::ffi::CStr;

use wgpu::{Device, Features, Limits, TextureFormat};

struct Case {
    name: &'static str,
    stages: &'static [(u32, &'static CStr, &'static [u32])],
    groups: &'static [&'static [wgpu::BindGroupLayoutEntry]],
    immediate_size: u32,
    features: Features,
    limits: fn(Limits) -> Limits,
    vertices: Option<wgpu::VertexBufferLayout<'static>>,
    targets: &'static [Option<TextureFormat>],
}

macro_rules! case {
    ($name:literal, $module:ident, $vertices:expr, $targets:expr) => {
        Case {
            name: $name,
            stages: $module::STAGES,
            groups: $module::wgpu::BIND_GROUP_LAYOUTS,
            immediate_size: $module::wgpu::IMMEDIATE_SIZE,
            features: $module::wgpu::FEATURES,
            limits: $module::wgpu::limits,
            vertices: $vertices,
            targets: &$targets,
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/wgpu_pipelines.rs"));

fn create(device: &Device, case: &Case) {
    let group = |&entries| {
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries,
        })
    };
    let groups: Vec<_> = case.groups.iter().map(group).collect();
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
        immediate_size: case.immediate_size,
    });
    let module = |&(_, _, words): &(u32, &CStr, &'static [u32])| {
        let source = wgpu::ShaderSource::SpirV(words.into());
        device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source,
        })
    };
    let modules: Vec<_> = case.stages.iter().map(module).collect();
    if case.stages[0].0 == ash::vk::ShaderStageFlags::COMPUTE.as_raw() {
        let _ = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&layout),
            module: &modules[0],
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        return;
    }
    let targets: Vec<_> = case.targets.iter().map(|it| it.map(Into::into)).collect();
    let _ = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module: &modules[0],
            entry_point: None,
            compilation_options: Default::default(),
            buffers: std::slice::from_ref(&case.vertices),
        },
        fragment: modules.get(1).map(|module| wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &targets,
        }),
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: TextureFormat::Depth32Float,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
}

#[test]
fn wgpu_takes_every_generated_layout() {
    shader_tests::tools::vulkan();
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
    let (mut devices, mut failures) = (HashMap::new(), Vec::new());
    for case in CASES {
        let descriptor = wgpu::DeviceDescriptor {
            required_features: case.features,
            required_limits: (case.limits)(Limits::default()),
            ..Default::default()
        };
        let device = devices.entry(format!("{descriptor:?}"));
        let (device, _) = device.or_insert_with(|| {
            pollster::block_on(adapter.request_device(&descriptor)).expect(case.name)
        });
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        create(device, case);
        failures
            .extend(pollster::block_on(scope.pop()).map(|error| format!("{}: {error}", case.name)));
    }
    assert!(
        failures.is_empty(),
        "{} of {}:\n{}",
        failures.len(),
        CASES.len(),
        failures.join("\n")
    );
    println!("{} pipelines on {} devices", CASES.len(), devices.len());
}
