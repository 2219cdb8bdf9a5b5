//! The chained setters, one for each option.

use std::path::PathBuf;

use super::{
    HlslVersion, Language, Layout, Matrices, Optimize, Options, RegisterKind, Shift, SpirvVersion,
    Stage, Target, Warnings,
};

impl Options {
    /// The stage. By default it comes from the file name (`a.vert`, `a.vert.hlsl`), from
    /// `#pragma shader_stage` or from HLSL's `[shader("...")]`.
    pub fn stage(mut self, stage: Stage) -> Self {
        self.stage = Some(stage);
        self
    }

    /// The name of the entry point. The default is `main`.
    pub fn entry(mut self, name: impl Into<String>) -> Self {
        self.entry = Some(name.into());
        self
    }

    /// The language. By default it is HLSL if `hlsl` is a part of the file name, else GLSL.
    pub fn lang(mut self, language: Language) -> Self {
        self.lang = Some(language);
        self
    }

    /// Defines a macro, in place of an earlier one of that name.
    pub fn define(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        let name = name.into();
        self.defines.retain(|(earlier, _)| *earlier != name);
        self.defines.push((name, value.into()));
        self
    }

    /// Adds a folder in which `#include` looks, after those added before.
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.include_folders.push(folder.into());
        self
    }

    /// What will load the module. The default is Vulkan 1.0.
    pub fn target(mut self, target: Target) -> Self {
        self.target = target;
        self
    }

    /// The version of SPIR-V. The default is the newest that the target has to accept.
    pub fn spirv(mut self, version: SpirvVersion) -> Self {
        self.spirv = Some(version);
        self
    }

    /// What the optimiser aims for. By default it does not run.
    pub fn optimize(mut self, goal: Optimize) -> Self {
        self.optimize = goal;
        self
    }

    /// Adds the source text and line numbers to the module, for debuggers.
    pub fn debug(mut self, on: bool) -> Self {
        self.debug = on;
        self
    }

    /// Leaves the names of variables, types and functions out of the module.
    pub fn strip(mut self, on: bool) -> Self {
        self.strip = on;
        self
    }

    /// Keeps unused resources in an optimised module.
    pub fn keep_bindings(mut self, on: bool) -> Self {
        self.keep_bindings = on;
        self
    }

    /// What becomes of warnings. By default they are reported.
    pub fn warnings(mut self, warnings: Warnings) -> Self {
        self.warnings = warnings;
        self
    }

    /// Numbers the GLSL resources that state no binding, which are otherwise an error.
    pub fn auto_bind(mut self, on: bool) -> Self {
        self.auto_bind = on;
        self
    }

    /// Numbers the GLSL inputs and outputs that state no location, which are otherwise an error.
    pub fn auto_locations(mut self, on: bool) -> Self {
        self.auto_locations = on;
        self
    }

    /// Negates the Y of the position that the shader writes.
    pub fn invert_y(mut self, on: bool) -> Self {
        self.invert_y = on;
        self
    }

    /// The edition of HLSL. The default is 2021.
    pub fn hlsl_version(mut self, version: HlslVersion) -> Self {
        self.hlsl_version = version;
        self
    }

    /// Makes HLSL's `half` and minimum-precision types 16 bits wide.
    pub fn hlsl_16bit(mut self, on: bool) -> Self {
        self.hlsl_16bit = on;
        self
    }

    /// How HLSL buffers are packed. The default is DXC's.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.layout = layout;
        self
    }

    /// How HLSL matrices are stored where the source does not say. The default is by column.
    pub fn matrices(mut self, matrices: Matrices) -> Self {
        self.matrices = matrices;
        self
    }

    /// Adds `amount` to the bindings of one kind of HLSL register, in one space or, with `None`,
    /// in all. It replaces an earlier shift of the same registers.
    pub fn shift(mut self, kind: RegisterKind, space: Option<u32>, amount: u32) -> Self {
        self.shifts
            .retain(|earlier| (earlier.kind, earlier.space) != (kind, space));
        self.shifts.push(Shift {
            kind,
            space,
            amount,
        });
        self
    }
}
