//! Writes what a pipeline needs of the device as ash's values.

use std::fmt::Write;

use crate::hash::Map;
use crate::options::Target;
use crate::pipeline::Demands;
use crate::reflect::origin_of_feature;
use crate::sort;

/// The structs of features that ash 0.38 has for extensions, less `PhysicalDevice` and `Features`.
/// One that a version of Vulkan has taken over has no suffix.
const STRUCTS: &str = "16BitStorage 8BitStorage BufferDeviceAddress DescriptorIndexing Maintenance4 \
    Multiview ScalarBlockLayout ShaderAtomicInt64 ShaderDemoteToHelperInvocation ShaderDrawParameters \
    ShaderFloat16Int8 ShaderIntegerDotProduct ShaderSubgroupExtendedTypes ShaderTerminateInvocation \
    UniformBufferStandardLayout VariablePointers VulkanMemoryModel ZeroInitializeWorkgroupMemory \
    CooperativeMatrix:KHR DynamicRenderingLocalRead:KHR FragmentShaderBarycentric:KHR \
    FragmentShadingRate:KHR Maintenance5:KHR RayQuery:KHR RayTracingMaintenance1:KHR \
    RayTracingPipeline:KHR RayTracingPositionFetch:KHR ShaderClock:KHR ShaderExpectAssume:KHR \
    ShaderFloatControls2:KHR ShaderMaximalReconvergence:KHR ShaderQuadControl:KHR \
    ShaderSubgroupRotate:KHR ShaderSubgroupUniformControlFlow:KHR WorkgroupMemoryExplicitLayout:KHR \
    BufferDeviceAddress:EXT FragmentDensityMap:EXT FragmentShaderInterlock:EXT MeshShader:EXT \
    MutableDescriptorType:EXT ShaderAtomicFloat:EXT ShaderAtomicFloat2:EXT ShaderImageAtomicInt64:EXT \
    ShaderTileImage:EXT TransformFeedback:EXT ShaderEarlyAndLateFragmentTests:AMD \
    ShaderCoreBuiltins:ARM ShaderIntegerFunctions2:INTEL ComputeShaderDerivatives:NV \
    CooperativeMatrix:NV MeshShader:NV RawAccessChains:NV RayTracingInvocationReorder:NV \
    RayTracingMotionBlur:NV ShaderAtomicFloat16Vector:NV ShaderImageFootprint:NV ShaderSMBuiltins:NV \
    ShadingRateImage:NV ImageProcessing:QCOM ImageProcessing2:QCOM";

/// The versions with a struct for all their features, and its field in the generated `Features`.
const VERSIONS: [(Target, &str, &str); 4] = [
    (Target::Vulkan1_0, "core", "PhysicalDeviceFeatures"),
    (
        Target::Vulkan1_1,
        "vulkan11",
        "PhysicalDeviceVulkan11Features<'_>",
    ),
    (
        Target::Vulkan1_2,
        "vulkan12",
        "PhysicalDeviceVulkan12Features<'_>",
    ),
    (
        Target::Vulkan1_3,
        "vulkan13",
        "PhysicalDeviceVulkan13Features<'_>",
    ),
];

/// One of ash's structs of features.
#[derive(Default)]
struct Group {
    /// Its field in `Features`, unless another struct stands for it there.
    field: Option<String>,
    features: Vec<&'static str>,
}

pub(super) fn demands(demands: &Demands) -> String {
    // Vulkan allows either a version's struct or those of the extensions that it took over.
    let has_version = |version: Target| {
        version == Target::Vulkan1_0 || demands.target >= version.max(Target::Vulkan1_2)
    };
    let mut groups = Map::<String, Group>::default();
    for (version, field, ty) in VERSIONS {
        groups.entry(ty.to_owned()).or_default().field =
            has_version(version).then(|| field.to_owned());
    }
    let mut unknown = Vec::new();
    for &feature in &demands.features {
        let (extension, core_in) = origin_of_feature(feature, &demands.extensions);
        let version = VERSIONS.iter().find(|row| Some(row.0) == core_in);
        let own = extension.and_then(|name| of_extension(name, version.is_some()));
        if let Some(&(_, _, ty)) = version {
            groups
                .entry(ty.to_owned())
                .or_default()
                .features
                .push(feature);
        }
        let is_chained = version.is_some_and(|row| has_version(row.0));
        match own {
            Some((field, ty)) => {
                let group = groups.entry(ty).or_default();
                group.features.push(feature);
                group.field = (!is_chained).then_some(field);
            }
            None if is_chained => {}
            None => unknown.push(feature),
        }
    }
    let mut groups = Vec::from_iter(groups);
    sort::by(&mut groups, &|a, b| a.0.cmp(&b.0));
    extensions(&demands.extensions) + &features(&groups, &unknown)
}

/// The name for a field, and the struct.
fn of_extension(extension: &str, is_promoted: bool) -> Option<(String, String)> {
    let (vendor, words) = extension.strip_prefix("VK_")?.split_once('_')?;
    let suffix = if is_promoted { "" } else { vendor };
    let mut rows = STRUCTS
        .split(' ')
        .map(|row| row.split_once(':').unwrap_or((row, "")));
    let (stem, _) =
        rows.find(|row| row.1 == suffix && row.0.eq_ignore_ascii_case(&words.replace('_', "")))?;
    let field = format!("{}_{words}", vendor.to_lowercase());
    Some((field, format!("PhysicalDevice{stem}Features{suffix}<'_>")))
}

fn extensions(names: &[&str]) -> String {
    let names: String = names
        .iter()
        .map(|name| format!("c_name(b\"{name}\\0\"),\n"))
        .collect();
    format!(
        "/// The device extensions to enable.
        pub const EXTENSIONS: &[&::core::ffi::CStr] = &[
            {names}];
        {}",
        include_str!("../support/ash.rs.in")
    )
}

fn features(groups: &[(String, Group)], unknown: &[&str]) -> String {
    let [mut impls, mut fields, mut requests, mut chain] = [const { String::new() }; 4];
    for (ty, Group { field, features }) in groups {
        let sets: String = features
            .iter()
            .map(|name| format!("self.{} = vk::TRUE;\n", field_of(name)))
            .collect();
        let _ = writeln!(
            impls,
            "impl Fill for vk::{ty} {{\nfn fill(&mut self) {{\n{sets}}}\n}}"
        );
        let Some(field) = field else { continue };
        let _ = writeln!(
            fields,
            "/// More may be set here.\npub {field}: vk::{},",
            ty.replace("'_", "'static")
        );
        let _ = writeln!(requests, "fill(&mut self.{field});");
        chain += &match field.as_str() {
            "core" => ".enabled_features(&self.core)".to_owned(),
            _ => format!(".push_next(&mut self.{field})"),
        };
    }
    format!(
        "{impls}/// The structs that have the features that are needed.
        #[derive(Default)]
        pub struct Features {{
            {fields}}}
        impl Features {{
            /// Turns those features on, and adds the structs to `info`. Call it once.
            pub fn enable<'a>(&'a mut self, info: vk::DeviceCreateInfo<'a>) -> vk::DeviceCreateInfo<'a> {{
                {requests}info{chain}
            }}
        }}
        /// The features that are needed, but that are in none of those structs.
        pub const OTHER_FEATURES: &[&str] = &{unknown:?};\n"
    )
}

/// As ash spells it: `storage_buffer16_bit_access` for `storageBuffer16BitAccess`.
fn field_of(feature: &str) -> String {
    let word = |letter: char| match letter.is_ascii_uppercase() {
        true => format!("_{}", letter.to_ascii_lowercase()),
        false => letter.to_string(),
    };
    feature.replace("SMB", "SmB").chars().map(word).collect()
}
