//! What the user asks of a compilation.

pub(crate) mod choices;
#[cfg(feature = "embed")]
mod output_language;
mod setters;
#[cfg(feature = "embed")]
pub(crate) mod setting;
mod spelling;
mod stage;
mod table;

use std::path::PathBuf;

use crate::compiler_options;

pub use choices::*;
#[cfg(feature = "embed")]
pub(crate) use output_language::OutputLanguage;
pub use spelling::OptionError;
pub use stage::Stage;
pub(crate) use stage::Stages;

macro_rules! options {
    ($($(#[$help:meta])+ $field:ident: $ty:ident $(<$of:tt>)? $(as $name:literal)? = $flags:tt;)+) => {
        /// How to compile a shader.
        ///
        /// ```
        /// use shaderc_rs_core::{Optimize, Options, Stage};
        ///
        /// let options = Options::new()
        ///     .stage(Stage::Geometry)
        ///     .define("COUNT", "4")
        ///     .optimize(Optimize::Performance);
        /// ```
        #[derive(Clone, Debug, Default)]
        #[must_use]
        pub struct Options {
            $(pub(crate) $field: $ty $(<$of>)?,)+
            pub(crate) glslc: GlslcOptions,
            /// `None` unless we stand in for DXC.
            pub(crate) dxc: Option<DxcOptions>,
            /// Whether we stand in for glslc, shaderc or DXC, and so only warn of what they take.
            pub(crate) is_stand_in: bool,
            /// Checks the IR after every pass. For the compiler's own tests.
            pub(crate) verify: bool,
        }
    };
}
compiler_options!(options);

/// The name of a macro, and its value.
pub(crate) type Define = (String, String);

/// The name of a lint or a group, and its level.
pub(crate) type Lint = (String, Warnings);

/// Where a resource is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub(crate) set: u32,
    pub(crate) binding: u32,
}

/// DXC's `-fvk-t-shift` and its kin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    pub(crate) kind: RegisterKind,
    /// `None` stands for all spaces.
    pub(crate) space: Option<u32>,
    pub(crate) amount: u32,
}

impl Shift {
    /// In place of an earlier shift of the same registers.
    pub(crate) fn add_to(self, shifts: &mut Vec<Self>) {
        shifts.retain(|earlier| (earlier.kind, earlier.space) != (self.kind, self.space));
        shifts.push(self);
    }
}

/// What only glslc's flags and shaderc's API can ask for.
#[derive(Clone, Debug, Default)]
pub(crate) struct GlslcOptions {
    /// The stage of a source that names none.
    pub(crate) default_stage: Option<Stage>,
    /// Replaces the words after `#version`, such as `450` and `core`.
    pub(crate) forced_version: Option<(u32, String)>,
    pub(crate) binding_bases: Vec<BindingBase>,
    pub(crate) register_places: Vec<RegisterPlace>,
    /// Values for GLSL's built-in constants, such as `gl_MaxDrawBuffers`.
    pub(crate) limits: Vec<(String, i32)>,
    /// Packs vectors in GLSL blocks as HLSL does.
    pub(crate) hlsl_offsets: bool,
    /// Records HLSL semantics and counter buffers in the module.
    pub(crate) hlsl_functionality1: bool,
    /// `min`, `max` and `clamp` prefer the operand that is not NaN.
    pub(crate) nan_clamp: bool,
}

/// What only DXC's flags can ask for.
#[derive(Clone, Debug, Default)]
pub(crate) struct DxcOptions {
    /// The shader model is 6 and this.
    pub(crate) minor: u32,
    /// Whether the profile is `lib`, which names no stage.
    pub(crate) is_library: bool,
    /// Without `-spirv` a source is only preprocessed, as it would be for DXIL.
    pub(crate) is_for_spirv: bool,
    /// The extensions of SPIR-V that the module may use, unless there are none. `KHR` stands for
    /// all of Khronos's.
    pub(crate) extensions: Vec<String>,
    /// Unless there are none, these place every resource that has a register.
    pub(crate) registers: Vec<BoundRegister>,
}

/// DXC's `-fvk-bind-register`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoundRegister {
    pub(crate) register: (RegisterKind, u32),
    pub(crate) space: u32,
    pub(crate) slot: Slot,
}

impl DxcOptions {
    pub(crate) fn permits(&self, extension: &str) -> bool {
        let covers =
            |it: &String| it == extension || it == "KHR" && extension.starts_with("SPV_KHR_");
        self.extensions.is_empty() || self.extensions.iter().any(covers)
    }
}

/// A number added to the bindings of one kind of resource.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BindingBase {
    pub(crate) kind: ResourceKind,
    pub(crate) stage: Option<Stage>,
    pub(crate) base: u32,
}

/// The set and binding of one HLSL register, such as `t4`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RegisterPlace {
    pub(crate) stage: Option<Stage>,
    pub(crate) kind: RegisterKind,
    pub(crate) index: u32,
    pub(crate) set: u32,
    pub(crate) binding: u32,
}

impl Options {
    /// The defaults: entry point `main`, Vulkan 1.0, no optimisation, names kept.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn entry_name(&self) -> &str {
        self.entry.as_deref().unwrap_or("main")
    }

    /// What is added to the registers of one letter in one space, if that is stated.
    pub(crate) fn register_shift(&self, letter: RegisterKind, space: u32) -> Option<u32> {
        let applies = |it: &&Shift| it.kind == letter && it.space.is_none_or(|only| only == space);
        Some(self.shifts.iter().rfind(applies)?.amount)
    }

    /// Whether the module records HLSL's semantics and counter buffers.
    pub(crate) fn records_semantics(&self) -> bool {
        self.hlsl_reflection || self.glslc.hlsl_functionality1
    }

    pub(crate) fn spirv_version(&self) -> SpirvVersion {
        self.spirv.unwrap_or(self.target.newest_spirv())
    }
}
