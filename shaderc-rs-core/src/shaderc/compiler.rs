//! The four kinds of compilation.

use std::path::Path;

use super::artifact::Content;
use super::include::Callback;
use super::{CompilationArtifact, CompileOptions, Error, Result, ShaderKind};
use crate::compile::Compilation;
use crate::{Options, text};

/// The compiler. It has no state, so making one costs nothing.
#[derive(Debug)]
pub struct Compiler(());

impl Compiler {
    /// Never fails.
    pub fn new() -> Result<Self> {
        Ok(Self(()))
    }

    /// Compiles a source to a module. `input_file_name` is only for messages and the include
    /// callback: it tells neither the stage nor the language.
    pub fn compile_into_spirv(
        &self,
        source_text: &str,
        shader_kind: ShaderKind,
        input_file_name: &str,
        entry_point_name: &str,
        additional_options: Option<&CompileOptions<'_>>,
    ) -> Result<CompilationArtifact> {
        let (options, callback) = settle(additional_options)?;
        let mut options = options.entry(entry_point_name);
        if shader_kind == ShaderKind::SpirvAssembly {
            return assemble(input_file_name, source_text, &options);
        }
        (options.stage, options.glslc.default_stage) = shader_kind.forced_and_default();
        let compilation = start(input_file_name, source_text, &options, &callback);
        let shader = compilation.shader().map_err(Error::of_source)?;
        Ok(CompilationArtifact {
            content: Content::Binary(shader.words),
            warnings: shader.warnings,
        })
    }

    /// As [`Self::compile_into_spirv`], to the assembly language of SPIRV-Tools.
    pub fn compile_into_spirv_assembly(
        &self,
        source_text: &str,
        shader_kind: ShaderKind,
        input_file_name: &str,
        entry_point_name: &str,
        additional_options: Option<&CompileOptions<'_>>,
    ) -> Result<CompilationArtifact> {
        let mut artifact = self.compile_into_spirv(
            source_text,
            shader_kind,
            input_file_name,
            entry_point_name,
            additional_options,
        )?;
        let assembly = text::disassemble(artifact.as_binary());
        let assembly = assembly.map_err(|error| Error::InternalError(error.to_string()))?;
        artifact.content = Content::Text(assembly);
        Ok(artifact)
    }

    /// As [`Self::compile_into_spirv`], to the preprocessed source.
    pub fn preprocess(
        &self,
        source_text: &str,
        input_file_name: &str,
        entry_point_name: &str,
        additional_options: Option<&CompileOptions<'_>>,
    ) -> Result<CompilationArtifact> {
        let (options, callback) = settle(additional_options)?;
        let options = options.entry(entry_point_name);
        let compilation = start(input_file_name, source_text, &options, &callback);
        let view = compilation.preprocessed().map_err(Error::of_source)?;
        Ok(CompilationArtifact {
            content: Content::Text(view.text),
            warnings: view.warnings,
        })
    }

    /// Assembles a module. Of the options, only the target matters.
    pub fn assemble(
        &self,
        source_assembly: &str,
        additional_options: Option<&CompileOptions<'_>>,
    ) -> Result<CompilationArtifact> {
        assemble("assembly", source_assembly, &settle(additional_options)?.0)
    }
}

fn settle<'a>(given: Option<&CompileOptions<'a>>) -> Result<(Options, Callback<'a>)> {
    match given {
        Some(given) => given.settle(),
        None => CompileOptions::new()?.settle(),
    }
}

fn start<'a>(
    name: &str,
    source: &str,
    options: &'a Options,
    callback: &'a Callback<'_>,
) -> Compilation<'a> {
    Compilation::of_text(Path::new(name), source.to_owned(), options, callback).ignoring_name()
}

fn assemble(name: &str, assembly: &str, options: &Options) -> Result<CompilationArtifact> {
    let words = text::assemble(name, assembly, options);
    let words = words.map_err(|error| Error::InvalidAssembly(error.to_string()))?;
    Ok(CompilationArtifact {
        content: Content::Binary(words),
        warnings: Vec::new(),
    })
}
