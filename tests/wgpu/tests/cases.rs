//! The cases under `tests/cases/wgpu` mean to wgpu what they mean to Vulkan.

use std::path::{Path, PathBuf};

use random_programs::glsl::Batch;
use shader_tests::case;
use shader_tests::device::{Device, Dispatch, Resource};
use shader_tests_wgpu::{Gpu, read};
use shaderc_rs_core::{Optimize, Options, Target, Warnings, compile, compile_file};

const LEVELS: [Optimize; 2] = [Optimize::None, Optimize::Performance];

/// A case of each thing that wgpu would change, with its lint.
const CHANGES: [(&str, &str); 5] = [
    ("frozen_size.comp", "wgpu_frozen_constant"),
    ("point_size.vert", "wgpu_point_size"),
    ("centroid.frag", "wgpu_center_sampling"),
    ("coherent_images.comp", "wgpu_incoherent_image"),
    ("precise.vert.hlsl", "wgpu_precise"),
];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../cases/wgpu")
}

fn options(level: Optimize) -> Options {
    Options::new().target(Target::Wgpu).optimize(level)
}

fn check(path: &Path, level: Optimize) -> Result<(), String> {
    let source = std::fs::read_to_string(path).map_err(|error| error.to_string())?;
    let mut options = options(level)
        .debug(source.contains("//@ flags: -g"))
        .hlsl_16bit(source.contains("-fhlsl-16bit-types"));
    for (_, lint) in CHANGES {
        options = options.lint(lint, Warnings::Allow);
    }
    let compiled = compile_file(path, &options);
    if source.contains(" error: ") {
        return compiled
            .err()
            .map(drop)
            .ok_or("it is not refused".to_owned());
    }
    let shader = compiled.map_err(|error| error.to_string())?;
    read(shader.words())?.wgsl?;
    case::check_results(&source, &|dispatch| {
        Gpu::with(|gpu| gpu.run(shader.words(), dispatch))
    })
}

#[test]
fn cases_give_their_results_through_wgpu() {
    let mut failures = Vec::new();
    for path in case::find(&folder()) {
        for level in LEVELS {
            if let Err(problem) = check(&path, level) {
                failures.push(format!("{} at {level:?}: {problem}", path.display()));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn what_would_change_is_refused_by_default() {
    for (name, lint) in CHANGES {
        let error = compile_file(folder().join(name), &options(Optimize::None)).unwrap_err();
        let codes: Vec<_> = error.messages().iter().map(|it| it.code()).collect();
        assert_eq!(codes, [lint]);
    }
}

#[test]
fn blocks_and_matrices_pass_between_stages() {
    for level in LEVELS {
        let [vertex, fragment] = ["block.vert", "block.frag"]
            .map(|name| compile_file(folder().join(name), &options(level)).unwrap());
        let attributes = [[1.0, 2.0, 0.0, 0.0], [3.0, 4.0, 0.0, 5.0]];
        let pixel = Gpu::with(|gpu| gpu.draw(vertex.words(), fragment.words(), &attributes));
        assert_eq!(pixel, Ok([1.0, 2.0, 7.0, 5.0]));
    }
}

#[test]
fn random_programs_agree_with_vulkan() {
    for batch in Batch::all("0..40") {
        let mut expected = batch.input();
        let plain = compile("random.comp", &batch.source, &Options::new()).unwrap();
        Device::shared()
            .dispatch(plain.words(), &mut expected)
            .unwrap();
        for level in LEVELS {
            let shader = compile("random.comp", &batch.source, &options(level)).unwrap();
            let resources = vec![Resource::storage(0, bytemuck::cast_slice(&batch.input()))];
            let mut dispatch = Dispatch {
                resources,
                ..Dispatch::default()
            };
            Gpu::with(|gpu| gpu.run(shader.words(), &mut dispatch)).unwrap();
            let found = shader_tests::tools::words(&dispatch.resources[0].bytes);
            assert_eq!(batch.differences(&found, &expected), [0; 0], "at {level:?}");
        }
    }
}
