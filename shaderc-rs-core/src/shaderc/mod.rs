//! The API of the `shaderc` crate 0.10, so that moving from it is one `use` line.
//!
//! ```
//! use shaderc_rs_core::shaderc;
//!
//! let compiler = shaderc::Compiler::new()?;
//! let mut options = shaderc::CompileOptions::new()?;
//! options.add_macro_definition("ENTRY", Some("main"));
//! let source = "#version 450\nvoid ENTRY() {}";
//! let kind = shaderc::ShaderKind::Compute;
//! let module = compiler.compile_into_spirv(source, kind, "clear.glsl", "main", Some(&options))?;
//! assert_eq!(module.as_binary()[0], 0x0723_0203);
//! # Ok::<(), shaderc::Error>(())
//! ```
//!
//! A setting that cannot be honoured, such as a WebGPU target, fails the compilation with a
//! message that says so. The enumerations are exhaustive, as that crate's are.

mod artifact;
mod choices;
mod compiler;
mod error;
mod include;
mod limit;
mod options;

pub use artifact::CompilationArtifact;
pub use choices::{
    EnvVersion, GlslProfile, OptimizationLevel, ResourceKind, ShaderKind, SourceLanguage,
    SpirvVersion, TargetEnv,
};
pub use compiler::Compiler;
pub use error::{Error, Result};
pub use include::{IncludeCallbackResult, IncludeType, ResolvedInclude};
pub use limit::Limit;
pub use options::CompileOptions;

/// The newest SPIR-V that the compiler writes: its version word, and its revision.
pub fn get_spirv_version() -> (u32, u32) {
    (SpirvVersion::V1_6 as u32, ::spirv::REVISION.into())
}

/// Reads a GLSL version with its profile, such as `450core` or `310es`.
pub fn parse_version_profile(string: &str) -> Result<(u32, GlslProfile)> {
    const VERSIONS: [u32; 17] = [
        100, 110, 120, 130, 140, 150, 300, 310, 320, 330, 400, 410, 420, 430, 440, 450, 460,
    ];
    let parsed = string.split_at_checked(3).and_then(|(digits, word)| {
        let version = digits
            .parse()
            .ok()
            .filter(|version| VERSIONS.contains(version))?;
        let profile = GlslProfile::ALL
            .into_iter()
            .find(|profile| profile.word() == word)?;
        Some((version, profile))
    });
    parsed.ok_or_else(|| Error::ParseError(format!("`{string}` is not a version and a profile")))
}
