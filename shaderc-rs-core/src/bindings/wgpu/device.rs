//! Writes what a pipeline needs of wgpu's device.

use ::spirv::{Decoration, ExecutionMode, Op, Scope};

use super::entries::Entry;
use crate::pipeline::Reflected;
use crate::reflect::{Descriptor, DescriptorKind, Words};
use crate::sort;

/// A capability of SPIR-V or a feature of Vulkan, and the feature of wgpu that naga asks for instead.
/// naga makes up its own mind on whether an index is uniform, so any that is computed counts.
const EQUIVALENTS: &[(&str, &str)] = &[
    ("Float16", "SHADER_F16"),
    ("StorageBuffer16BitAccess", "SHADER_F16"),
    ("UniformAndStorageBuffer16BitAccess", "SHADER_F16"),
    ("StoragePushConstant16", "SHADER_F16"),
    ("Float64", "SHADER_F64"),
    ("Int64", "SHADER_INT64"),
    ("Int64Atomics", "SHADER_INT64_ATOMIC_ALL_OPS"),
    ("AtomicFloat32AddEXT", "SHADER_FLOAT32_ATOMIC"),
    ("shaderBufferFloat32Atomics", "SHADER_FLOAT32_ATOMIC"),
    ("shaderSharedFloat32Atomics", "SHADER_FLOAT32_ATOMIC"),
    ("FragmentBarycentricKHR", "SHADER_BARYCENTRICS"),
    ("ClipDistance", "CLIP_DISTANCES"),
    ("Geometry", "PRIMITIVE_INDEX"),
    ("MultiView", "MULTIVIEW"),
    ("dualSrcBlend", "DUAL_SOURCE_BLENDING"),
    (
        "shaderSampledImageArrayDynamicIndexing",
        "SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING",
    ),
    (
        "shaderStorageImageArrayDynamicIndexing",
        "STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING",
    ),
];

pub(super) fn demands(stages: &[&Reflected], entries: &[Entry], immediate_size: u32) -> String {
    let mut features: Vec<_> = stages.iter().flat_map(|stage| of_stage(stage)).collect();
    features.extend(entries.iter().flat_map(|entry| &entry.features));
    features.extend((immediate_size > 0).then_some("IMMEDIATES"));
    let features: String = sort::distinct(features)
        .iter()
        .map(|name| format!(".union(::wgpu::Features::{name})"))
        .collect();

    let elements = |counts: fn(&Descriptor) -> bool| {
        let arrays = entries
            .iter()
            .map(|entry| entry.view.1)
            .filter(|it| counts(it));
        arrays
            .filter_map(|it| it.count.filter(|&count| count > 1))
            .fold(0, u32::saturating_add)
    };
    let limits = [
        ("max_immediate_size", immediate_size),
        (
            "max_binding_array_elements_per_shader_stage",
            elements(|_| true),
        ),
        (
            "max_binding_array_sampler_elements_per_shader_stage",
            elements(|it| it.kind == DescriptorKind::Sampler),
        ),
    ];
    let raised = limits.iter().filter(|limit| limit.1 > 0);
    let raised: String = raised
        .map(|(name, least)| format!("{name}: least.{name}.max({least}),\n"))
        .collect();
    format!(
        "/// The features to ask of the device.
        pub const FEATURES: ::wgpu::Features = ::wgpu::Features::empty(){features};
        /// Raises the limits that are 0 by default, if they are needed: for immediates and for arrays of bindings.
        pub fn limits(least: ::wgpu::Limits) -> ::wgpu::Limits {{
            ::wgpu::Limits {{
                {raised}..least
            }}
        }}\n"
    )
}

fn of_stage(stage: &Reflected) -> Vec<&'static str> {
    let (interface, module) = (&stage.interface, Words::read(stage.shader.words()));
    let has = |name: &str| {
        interface.features.contains(&name) || interface.capabilities.iter().any(|it| it == name)
    };
    let mut features: Vec<_> = EQUIVALENTS
        .iter()
        .filter(|row| has(row.0))
        .map(|row| row.1)
        .collect();
    let all = |op| module.instructions.iter().filter(move |inst| inst.op == op);
    let states = |op, second: u32| all(op).any(|inst| inst.operands[1] == second);
    let decorates = |kind: Decoration| states(Op::Decorate, kind as u32);
    let has_subgroup_barrier = (all(Op::ControlBarrier).chain(all(Op::MemoryBarrier)))
        .any(|inst| module.number(inst.operands[0]) == Some(Scope::Subgroup as u32));
    let has_subgroups = has("GroupNonUniform") || has_subgroup_barrier;
    let rows = [
        (decorates(Decoration::PerVertexKHR), "SHADER_PER_VERTEX"),
        (has_subgroups, "SUBGROUP"),
        (has_subgroup_barrier, "SUBGROUP_BARRIER"),
        (
            states(Op::ExecutionMode, ExecutionMode::EarlyFragmentTests as u32),
            "SHADER_EARLY_DEPTH_TEST",
        ),
        (
            decorates(Decoration::Coherent),
            "MEMORY_DECORATION_COHERENT",
        ),
        (
            decorates(Decoration::Volatile),
            "MEMORY_DECORATION_VOLATILE",
        ),
    ];
    features.extend(rows.iter().filter(|row| row.0).map(|row| row.1));
    features
}
