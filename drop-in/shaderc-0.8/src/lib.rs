//! The `shaderc` crate 0.8, on a compiler in pure Rust. It has `Option` where 0.10 has `Result`.

use std::ops::{Deref, DerefMut};

use shaderc_rs_core::shaderc as newer;
pub use shaderc_rs_core::shaderc::*;

/// The compiler.
#[derive(Debug)]
pub struct Compiler(newer::Compiler);

/// Gives `Compiler` the methods of 0.10, with this crate's options as their last parameter.
macro_rules! forward {
    ($($method:ident($($name:ident: $ty:ty),*);)*) => {$(
        #[doc = concat!("See [`newer::Compiler::", stringify!($method), "`].")]
        pub fn $method(
            &self,
            $($name: $ty,)*
            options: Option<&CompileOptions<'_>>,
        ) -> Result<CompilationArtifact> {
            self.0.$method($($name,)* options.map(Deref::deref))
        }
    )*};
}

impl Compiler {
    /// Never fails.
    pub fn new() -> Option<Self> {
        newer::Compiler::new().ok().map(Self)
    }

    forward! {
        compile_into_spirv(source: &str, kind: ShaderKind, file_name: &str, entry: &str);
        compile_into_spirv_assembly(source: &str, kind: ShaderKind, file_name: &str, entry: &str);
        preprocess(source: &str, file_name: &str, entry: &str);
        assemble(assembly: &str);
    }
}

/// How to compile. The setters are those of [`newer::CompileOptions`].
pub struct CompileOptions<'a>(newer::CompileOptions<'a>);

impl CompileOptions<'_> {
    /// Never fails.
    pub fn new() -> Option<Self> {
        newer::CompileOptions::new().ok().map(Self)
    }

    /// Never fails.
    #[expect(clippy::should_implement_trait, reason = "0.8 has it so")]
    pub fn clone(&self) -> Option<Self> {
        Some(Self(self.0.clone()))
    }
}

impl<'a> Deref for CompileOptions<'a> {
    type Target = newer::CompileOptions<'a>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for CompileOptions<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// Reads a GLSL version with its profile, such as `450core`.
pub fn parse_version_profile(string: &str) -> Option<(u32, GlslProfile)> {
    newer::parse_version_profile(string).ok()
}
