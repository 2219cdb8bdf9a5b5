//! The flags that set a compilation's options.

use std::mem;
use std::path::Path;

use super::arguments::{Arguments, read_text};
use crate::options::{BindingBase, RegisterPlace, Shift};
use crate::{
    HlslVersion, Layout, Matrices, Optimize, Options, RegisterKind, ResourceKind, SpirvVersion,
    Stage, Target, Warnings, shaderc,
};

const TARGETS: &[(&str, Target)] = &[
    ("vulkan", Target::Vulkan1_0),
    ("vulkan1.0", Target::Vulkan1_0),
    ("vulkan1.1", Target::Vulkan1_1),
    ("vulkan1.2", Target::Vulkan1_2),
    ("vulkan1.3", Target::Vulkan1_3),
    ("vulkan1.4", Target::Vulkan1_4),
    ("wgpu", Target::Wgpu),
];

const SPIRV_VERSIONS: &[(&str, SpirvVersion)] = &[
    ("spv1.0", SpirvVersion::V1_0),
    ("spv1.1", SpirvVersion::V1_1),
    ("spv1.2", SpirvVersion::V1_2),
    ("spv1.3", SpirvVersion::V1_3),
    ("spv1.4", SpirvVersion::V1_4),
    ("spv1.5", SpirvVersion::V1_5),
    ("spv1.6", SpirvVersion::V1_6),
];

const HLSL_VERSIONS: &[(&str, HlslVersion)] = &[
    ("2018", HlslVersion::V2018),
    ("2021", HlslVersion::V2021),
    ("202x", HlslVersion::V202x),
];

const BINDING_BASES: &[(&str, ResourceKind)] = &[
    ("-fimage-binding-base", ResourceKind::Image),
    ("-fsampler-binding-base", ResourceKind::Sampler),
    ("-ftexture-binding-base", ResourceKind::Texture),
    ("-fubo-binding-base", ResourceKind::Buffer),
    ("-fcbuffer-binding-base", ResourceKind::Buffer),
    ("-fssbo-binding-base", ResourceKind::StorageBuffer),
    ("-fuav-binding-base", ResourceKind::UnorderedAccessView),
];

const SHIFTS: &[(&str, RegisterKind)] = &[
    ("-fvk-b-shift", RegisterKind::B),
    ("-fvk-t-shift", RegisterKind::T),
    ("-fvk-s-shift", RegisterKind::S),
    ("-fvk-u-shift", RegisterKind::U),
];

/// Sets what `flag` asks for, taking its values from `rest`. `false` if it is no such flag.
pub(super) fn apply(
    flag: &str,
    rest: &mut Arguments,
    options: &mut Options,
) -> Result<bool, String> {
    if let Some(kind) = find(flag, BINDING_BASES) {
        let stage = rest.next_as(Stage::from_name);
        let base = rest.number(flag, "")?;
        let bases = &mut options.glslc.binding_bases;
        bases.push(BindingBase { kind, stage, base });
    } else if let Some(kind) = find(flag, SHIFTS) {
        options.shifts.push(shift(flag, kind, rest)?);
    } else if let Some(joined) = flag.strip_prefix("-D") {
        let definition = rest.text("-D", joined)?;
        let (name, value) = definition.split_once('=').unwrap_or((&definition, ""));
        *options = mem::take(options).define(name, value);
    } else if let Some(joined) = flag.strip_prefix("-I") {
        let folder = rest.value("-I", joined)?;
        options.include_folders.push(folder.into());
    } else if let Some((name, value)) = flag.split_once('=') {
        return assignment(name, value, options);
    } else {
        match flag {
            "-HV" => options.hlsl_version = choose(flag, &rest.text(flag, "")?, HLSL_VERSIONS)?,
            "-flimit-file" => limits(&read_text(Path::new(&rest.value(flag, "")?))?, options)?,
            "-fresource-set-binding" => register_places(flag, rest, options)?,
            "-fauto-combined-image-sampler" => return Err(format!("`{flag}` is not supported")),
            _ => return Ok(switch(flag, options)),
        }
    }
    Ok(true)
}

fn switch(flag: &str, options: &mut Options) -> bool {
    match flag {
        "-O" => options.optimize = Optimize::Performance,
        "-Os" => options.optimize = Optimize::Size,
        "-O0" => options.optimize = Optimize::None,
        "-g" => options.debug = true,
        "--strip" => options.strip = true,
        "--verify" => options.verify = true,
        "-w" => options.warnings = Warnings::Allow,
        // As in glslc, `-w` wins wherever it stands.
        "-Werror" if options.warnings == Warnings::Allow => {}
        "-Werror" => options.warnings = Warnings::Deny,
        "-fauto-bind-uniforms" => options.auto_bind = true,
        "-fauto-map-locations" => options.auto_locations = true,
        "-fpreserve-bindings" => options.keep_bindings = true,
        "-finvert-y" => options.invert_y = true,
        "-fnan-clamp" => options.glslc.nan_clamp = true,
        "-fhlsl-16bit-types" => options.hlsl_16bit = true,
        "-fhlsl-offsets" => options.glslc.hlsl_offsets = true,
        "-fhlsl-functionality1" | "-fhlsl_functionality1" => {
            options.glslc.hlsl_functionality1 = true;
        }
        // Registers always give the bindings.
        "-fhlsl-iomap" => {}
        "-fvk-use-dx-layout" => options.layout = Layout::Dx,
        "-fvk-use-gl-layout" => options.layout = Layout::Gl,
        "-fvk-use-scalar-layout" => options.layout = Layout::Scalar,
        "-Zpr" => options.matrices = Matrices::RowMajor,
        "-Zpc" => options.matrices = Matrices::ColumnMajor,
        _ => return false,
    }
    true
}

fn assignment(flag: &str, value: &str, options: &mut Options) -> Result<bool, String> {
    match flag {
        "--target-env" if value.starts_with("opengl") => {
            return Err("the OpenGL targets are not supported".to_owned());
        }
        "--target-env" => {
            options.target = choose(flag, value, TARGETS)?;
            options.glslc.is_target_stated = true;
        }
        "--target-spv" => options.spirv = Some(choose(flag, value, SPIRV_VERSIONS)?),
        "-std" => options.glslc.forced_version = Some(version_and_profile(value)?),
        "-flimit" => limits(value, options)?,
        _ => return Ok(false),
    }
    Ok(true)
}

fn find<T: Copy>(name: &str, table: &[(&str, T)]) -> Option<T> {
    table.iter().find(|row| row.0 == name).map(|row| row.1)
}

pub(super) fn choose<T: Copy>(flag: &str, name: &str, table: &[(&str, T)]) -> Result<T, String> {
    find(name, table).ok_or_else(|| {
        let names: Vec<_> = table.iter().map(|row| row.0).collect();
        format!("`{flag}` takes one of {}, not `{name}`", names.join(", "))
    })
}

fn version_and_profile(text: &str) -> Result<(u32, String), String> {
    let (version, profile) = shaderc::parse_version_profile(text).map_err(|_| {
        format!("`-std` takes a version and a profile, such as 450core or 310es, not `{text}`")
    })?;
    Ok((version, profile.word().to_owned()))
}

fn limits(text: &str, options: &mut Options) -> Result<(), String> {
    let mut words = text.split_whitespace();
    while let Some(name) = words.next() {
        let value = words.next().and_then(|value| value.parse().ok());
        let value = value.ok_or_else(|| format!("the limit `{name}` needs a whole number"))?;
        options.glslc.limits.push((format!("gl_{name}"), value));
    }
    Ok(())
}

fn shift(flag: &str, kind: RegisterKind, rest: &mut Arguments) -> Result<Shift, String> {
    let amount = rest.number(flag, "")?;
    let space = match rest.next_as(|word| (word == "all").then_some(())) {
        Some(()) => None,
        None => Some(rest.number(flag, "")?),
    };
    Ok(Shift {
        kind,
        space,
        amount,
    })
}

fn register_places(flag: &str, rest: &mut Arguments, options: &mut Options) -> Result<(), String> {
    let stage = rest.next_as(Stage::from_name);
    let places = &mut options.glslc.register_places;
    let before = places.len();
    let register = |word: &str| RegisterPlace::register(word).map(|_| word.to_owned());
    while let Some(register) = rest.next_as(register) {
        let (set, binding) = (rest.text(flag, "")?, rest.text(flag, "")?);
        places.push(RegisterPlace::parse(stage, [&register, &set, &binding])?);
    }
    if places.len() == before {
        return Err(format!(
            "`{flag}` needs a register, a set and a binding, as in `t4 0 1`"
        ));
    }
    Ok(())
}
