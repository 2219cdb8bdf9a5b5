//! Runs the Rust in the guides, on lavapipe.

#![allow(dead_code, reason = "build scripts are only compiled")]

use shader_tests::device::Device;
use shader_tests::tools::vulkan;

#[test]
fn the_guides_show_the_shaders_that_they_are_tested_with() {
    let shows = |page: &str, shader: &str| assert!(page.contains(shader), "{shader}");
    shows(
        include_str!("../../../../docs/ash.md"),
        include_str!("../../shaders/mesh.vert"),
    );
    shows(
        include_str!("../../../../docs/ash.md"),
        include_str!("../../shaders/mesh.frag.hlsl"),
    );
    shows(
        include_str!("../../../../docs/wgpu.md"),
        include_str!("../../shaders/scale.comp"),
    );
}

mod options {
    include!(concat!(env!("OUT_DIR"), "/options_guide.rs"));

    #[test]
    fn the_shaders_are_embedded() {
        assert_eq!([SKY[0], CLEAR[0]], [0x0723_0203; 2]);
        assert_eq!(blur(), shader_tests_cargo::shaders::post::blur_comp::SPIRV);
    }
}

mod modules {
    include!(concat!(env!("OUT_DIR"), "/modules_guide.rs"));

    #[test]
    fn the_snippets_run() {
        assert_eq!(fill().0.tint[1], [0.0, 1.0, 0.0]);
        assert_eq!(fill().1.len(), blur::Lights::size_with(2));
        assert!(pick(true).is_some());
        assert_eq!(frame(&mut watch().unwrap()), None);
    }
}

mod ash_guide {
    include!(concat!(env!("OUT_DIR"), "/ash_guide.rs"));

    #[test]
    fn the_pipeline_is_created() {
        let device = super::Device::shared().raw();
        let (sets, layout) = create_layout(device).unwrap();
        assert_eq!(sets.len(), 3);
        assert_ne!(
            create_pipeline(device, layout).unwrap(),
            vk::Pipeline::null()
        );
        assert_eq!(scene_bytes(glam::Mat4::IDENTITY).len(), 80);
    }
}

mod wgpu_guide {
    include!(concat!(env!("OUT_DIR"), "/wgpu_guide.rs"));

    shader_macro::shader_pipeline!(mod kinds = ["kinds/all.vert", "kinds/all.frag"], wgpu);

    /// It panics at anything that wgpu does not accept.
    fn device() -> (wgpu::Device, wgpu::Queue) {
        super::vulkan();
        let adapter =
            pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))
                .unwrap();
        pollster::block_on(open(&adapter)).unwrap()
    }

    #[test]
    fn the_compute_pass_runs_and_the_render_pipeline_is_created() {
        let (device, queue) = device();
        let points = scale_points(&device, &queue, &[[1.0, 2.0, 3.0, 1.0]; 70]);
        let download = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: points.size(),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(&points, 0, &download, 0, None);
        queue.submit([encoder.finish()]);
        download.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = download.get_mapped_range(..).unwrap();
        assert_eq!(
            bytemuck::cast_slice::<_, [f32; 4]>(&bytes),
            [[2.0, 5.0, 6.0, 1.0]; 70]
        );
        mesh_pipeline(&device, wgpu::TextureFormat::Rgba8Unorm);
    }

    #[test]
    fn wgpu_finds_every_kind_of_entry_right_for_the_shader() {
        let (device, _queue) = device();
        let stages = [kinds::vert::SPIRV, kinds::frag::SPIRV].map(|words| module(&device, words));
        let _ = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout(
                &device,
                kinds::wgpu::BIND_GROUP_LAYOUTS,
                kinds::wgpu::IMMEDIATE_SIZE,
            )),
            vertex: wgpu::VertexState {
                module: &stages[0],
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(kinds::wgpu::VERTEX_LAYOUT)],
            },
            fragment: Some(wgpu::FragmentState {
                module: &stages[1],
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::TextureFormat::Rgba8Unorm.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
    }
}
