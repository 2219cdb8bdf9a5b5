//! shaderc's setters, over the compiler's own options.

use std::mem;
use std::rc::Rc;

use super::include::Callback;
use super::{
    EnvVersion, Error, GlslProfile, IncludeCallbackResult, IncludeType, Limit, OptimizationLevel,
    ResourceKind, Result, ShaderKind, SourceLanguage, SpirvVersion, TargetEnv,
};
use crate::options::{BindingBase, RegisterPlace};
use crate::{Language, Optimize, Options, RegisterKind, Stage, Target, Warnings};

/// How to compile. The lifetime is that of what the include callback borrows.
#[derive(Clone)]
pub struct CompileOptions<'a> {
    options: Options,
    callback: Callback<'a>,
    environment: (TargetEnv, u32),
    /// Setters cannot fail, so a bad value waits here for the compilation.
    mistake: Option<String>,
}

impl<'a> CompileOptions<'a> {
    /// GLSL for Vulkan 1.0. Never fails.
    pub fn new() -> Result<Self> {
        Ok(Self {
            options: Options {
                is_stand_in: true,
                // Some users of the crate fail on any warning.
                ..(Options::new().lang(Language::Glsl)).lint("suspicious", Warnings::Allow)
            },
            callback: Callback::default(),
            environment: (TargetEnv::Vulkan, 0),
            mistake: None,
        })
    }

    pub(super) fn settle(&self) -> Result<(Options, Callback<'a>)> {
        let target = match &self.mistake {
            Some(mistake) => Err(mistake.clone()),
            None => target(self.environment),
        };
        let target = target.map_err(|problem| Error::CompilationError(1, problem))?;
        Ok((self.options.clone().target(target), self.callback.clone()))
    }

    /// The target. `version` is an [`EnvVersion`] cast to a number, or 0 for the first. With
    /// OpenGL's compatibility profile, compiling fails.
    pub fn set_target_env(&mut self, env: TargetEnv, version: u32) {
        self.environment = (env, version);
    }

    /// Takes OpenGL's GLSL for Vulkan: loose uniforms and atomic counters move into blocks.
    pub fn set_vulkan_rules_relaxed(&mut self, enable: bool) {
        self.options.relaxed_rules = enable;
    }

    /// The version of SPIR-V. The default is the newest that the target has to accept.
    pub fn set_target_spirv(&mut self, version: SpirvVersion) {
        self.options.spirv = Some(version.native());
    }

    /// The language. The default is GLSL.
    pub fn set_source_language(&mut self, language: SourceLanguage) {
        self.options.lang = Some(match language {
            SourceLanguage::GLSL => Language::Glsl,
            SourceLanguage::HLSL => Language::Hlsl,
        });
    }

    /// Replaces what the source's `#version` line says.
    pub fn set_forced_version_profile(&mut self, version: u32, profile: GlslProfile) {
        self.options.glslc.forced_version = Some((version, profile.word().to_owned()));
    }

    /// Finds the text for `#include` lines, which are otherwise errors.
    ///
    /// The callback gets the name on the line, its form, the name of the including source and the
    /// depth, from 1. If it fails for [`IncludeType::Relative`], it is asked again with
    /// [`IncludeType::Standard`].
    pub fn set_include_callback<F>(&mut self, f: F)
    where
        F: Fn(&str, IncludeType, &str, usize) -> IncludeCallbackResult + 'a,
    {
        self.callback = Callback(Some(Rc::new(f)));
    }

    /// The value of one of GLSL's built-in constants.
    pub fn set_limit(&mut self, limit: Limit, value: i32) {
        self.options.glslc.limits.push((limit.constant(), value));
    }

    /// Numbers the GLSL resources that state no binding. HLSL's always are.
    pub fn set_auto_bind_uniforms(&mut self, auto_bind: bool) {
        self.options.auto_bind = auto_bind;
    }

    /// Not supported: with `true`, compiling fails and says so. HLSL has
    /// `[[vk::combinedImageSampler]]`.
    pub fn set_auto_combined_image_sampler(&mut self, auto_combine: bool) {
        if auto_combine {
            self.mistake = Some("combining samplers is not supported".to_owned());
        }
    }

    /// Takes bindings from HLSL's registers. As in shaderc, that also happens without it.
    pub fn set_hlsl_io_mapping(&mut self, _hlsl_iomap: bool) {}

    /// Packs vectors in GLSL blocks as HLSL does.
    pub fn set_hlsl_offsets(&mut self, hlsl_offsets: bool) {
        self.options.glslc.hlsl_offsets = hlsl_offsets;
    }

    /// Adds `base` to the bindings of one kind of resource.
    pub fn set_binding_base(&mut self, resource_kind: ResourceKind, base: u32) {
        self.add_base(None, resource_kind, base);
    }

    /// As [`Self::set_binding_base`], in one stage.
    pub fn set_binding_base_for_stage(
        &mut self,
        shader_kind: ShaderKind,
        resource_kind: ResourceKind,
        base: u32,
    ) {
        let stage = self.stage_of(shader_kind);
        self.add_base(stage, resource_kind, base);
    }

    /// Gives an HLSL register, such as `t4`, a set and a binding.
    pub fn set_hlsl_register_set_and_binding(&mut self, register: &str, set: &str, binding: &str) {
        self.add_place(None, register, set, binding);
    }

    /// As [`Self::set_hlsl_register_set_and_binding`], in one stage.
    pub fn set_hlsl_register_set_and_binding_for_stage(
        &mut self,
        kind: ShaderKind,
        register: &str,
        set: &str,
        binding: &str,
    ) {
        let stage = self.stage_of(kind);
        self.add_place(stage, register, set, binding);
    }

    /// Numbers the GLSL inputs and outputs that state no location.
    pub fn set_auto_map_locations(&mut self, auto_map: bool) {
        self.options.auto_locations = auto_map;
    }

    /// Records HLSL's semantics and counter buffers, with `SPV_GOOGLE_hlsl_functionality1`.
    pub fn set_hlsl_functionality1(&mut self, enable: bool) {
        self.options.glslc.hlsl_functionality1 = enable;
    }

    /// Negates the Y of the position that the shader writes.
    pub fn set_invert_y(&mut self, enable: bool) {
        self.options.invert_y = enable;
    }

    /// Makes `min`, `max` and `clamp` prefer the operand that is not NaN.
    pub fn set_nan_clamp(&mut self, enable: bool) {
        self.options.glslc.nan_clamp = enable;
    }

    /// Defines a macro, in place of an earlier one of that name. Without a value it is empty.
    pub fn add_macro_definition(&mut self, name: &str, value: Option<&str>) {
        self.options = mem::take(&mut self.options).define(name, value.unwrap_or_default());
    }

    /// What the optimiser aims for. By default it does not run.
    pub fn set_optimization_level(&mut self, level: OptimizationLevel) {
        self.options.optimize = match level {
            OptimizationLevel::Zero => Optimize::None,
            OptimizationLevel::Size => Optimize::Size,
            OptimizationLevel::Performance => Optimize::Performance,
        };
    }

    /// Adds the source text and line numbers to the module.
    pub fn set_generate_debug_info(&mut self) {
        self.options.debug = true.into();
    }

    /// Drops warnings, also after [`Self::set_warnings_as_errors`].
    pub fn set_suppress_warnings(&mut self) {
        self.options.warnings = Warnings::Allow;
    }

    /// Makes warnings errors, unless they are suppressed.
    pub fn set_warnings_as_errors(&mut self) {
        if self.options.warnings != Warnings::Allow {
            self.options.warnings = Warnings::Deny;
        }
    }

    fn stage_of(&mut self, kind: ShaderKind) -> Option<Stage> {
        let (forced, default) = kind.forced_and_default();
        let stage = forced.or(default);
        if stage.is_none() {
            self.mistake = Some(format!("a setting is for `{kind:?}`, which is not a stage"));
        }
        stage
    }

    fn add_base(&mut self, stage: Option<Stage>, kind: ResourceKind, base: u32) {
        let kind = kind.native();
        self.options
            .glslc
            .binding_bases
            .push(BindingBase { kind, stage, base });
    }

    fn add_place(&mut self, stage: Option<Stage>, register: &str, set: &str, binding: &str) {
        match RegisterPlace::parse(stage, [register, set, binding]) {
            Ok(place) => self.options.glslc.register_places.push(place),
            Err(mistake) => self.mistake = Some(mistake),
        }
    }
}

fn target((env, version): (TargetEnv, u32)) -> std::result::Result<Target, String> {
    const VULKAN: [(u32, Target); 6] = [
        (0, Target::Vulkan1_0),
        (EnvVersion::Vulkan1_0 as u32, Target::Vulkan1_0),
        (EnvVersion::Vulkan1_1 as u32, Target::Vulkan1_1),
        (EnvVersion::Vulkan1_2 as u32, Target::Vulkan1_2),
        (EnvVersion::Vulkan1_3 as u32, Target::Vulkan1_3),
        (EnvVersion::Vulkan1_4 as u32, Target::Vulkan1_4),
    ];
    match (env, VULKAN.iter().find(|row| row.0 == version)) {
        (TargetEnv::Vulkan, Some(row)) => Ok(row.1),
        (TargetEnv::Vulkan, None) => Err(format!("{version:#x} is not a version of Vulkan")),
        (TargetEnv::OpenGL, _) => Ok(Target::OpenGl),
        _ => Err("SPIR-V has no compatibility profile".to_owned()),
    }
}

impl RegisterPlace {
    pub(crate) fn parse(
        stage: Option<Stage>,
        [register, set, binding]: [&str; 3],
    ) -> std::result::Result<Self, String> {
        let unknown = || format!("`{register}` is not a register such as `t4`");
        let (kind, index) = Self::register(register).ok_or_else(unknown)?;
        let number = |text: &str| {
            let problem = |_| format!("`{register}` needs a set and a binding, not `{text}`");
            text.parse().map_err(problem)
        };
        Ok(Self {
            stage,
            kind,
            index,
            set: number(set)?,
            binding: number(binding)?,
        })
    }

    pub(crate) fn register(name: &str) -> Option<(RegisterKind, u32)> {
        let (letter, index) = name.split_at_checked(1)?;
        Some((
            letter.to_ascii_lowercase().parse().ok()?,
            index.parse().ok()?,
        ))
    }
}
