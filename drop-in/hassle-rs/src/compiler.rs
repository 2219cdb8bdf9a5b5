//! Compiling and preprocessing.

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;

use shaderc_rs_core::cli::{Compiled, compile_like_dxc};
use shaderc_rs_core::text;

use crate::blob::{DxcBlob, DxcBlobEncoding, DxcLibrary};
use crate::error::{HRESULT, HassleError, Result};

/// A macro. Without a value it is 1.
type Define<'a> = (&'a str, Option<&'a str>);

/// As with DXC, the call itself succeeds, and the status of a failure is in the result.
type Operation<T> = Result<T, (DxcOperationResult, HRESULT)>;

/// Compiles a source, whose includes are files.
pub fn compile_hlsl(
    source_name: &str,
    shader_text: &str,
    entry_point: &str,
    target_profile: &str,
    args: &[&str],
    defines: &[Define],
) -> Result<Vec<u8>> {
    let flags = [&entry_flags(entry_point, target_profile), args].concat();
    let source = shader_text.as_bytes();
    let Compiled { bytes, messages } = run(source, source_name, &flags, Some(&mut Files), defines);
    bytes.ok_or(HassleError::CompileError(messages))
}

/// Gives the text for `#include` lines.
pub trait DxcIncludeHandler {
    /// It is asked for each path that the line may stand for, until it has one. A relative path
    /// starts with a dot.
    fn load_source(&mut self, filename: String) -> Option<String>;
}

struct Files;

impl DxcIncludeHandler for Files {
    fn load_source(&mut self, filename: String) -> Option<String> {
        let bytes = fs::read(filename).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// Makes the other objects.
#[derive(Debug)]
pub struct Dxc(());

impl Dxc {
    /// Never fails: no library is loaded from the path.
    pub fn new(_lib_path: Option<PathBuf>) -> Result<Self> {
        Ok(Self(()))
    }

    /// Never fails.
    pub fn create_compiler(&self) -> Result<DxcCompiler> {
        Ok(DxcCompiler(()))
    }

    /// Never fails.
    pub fn create_library(&self) -> Result<DxcLibrary> {
        Ok(DxcLibrary(()))
    }
}

/// The compiler.
pub struct DxcCompiler(());

#[expect(clippy::too_many_arguments, reason = "they are those of hassle-rs")]
impl DxcCompiler {
    /// Compiles a source. Without a handler, an `#include` finds nothing.
    pub fn compile(
        &self,
        blob: &DxcBlobEncoding,
        source_name: &str,
        entry_point: &str,
        target_profile: &str,
        args: &[&str],
        include_handler: Option<&mut dyn DxcIncludeHandler>,
        defines: &[Define],
    ) -> Operation<DxcOperationResult> {
        let flags = [&entry_flags(entry_point, target_profile), args].concat();
        conclude(run(
            blob.0.as_ref(),
            source_name,
            &flags,
            include_handler,
            defines,
        ))
    }

    /// The same, with the name and the contents of a file of debug information. Both are empty, as
    /// SPIR-V holds its own.
    pub fn compile_with_debug(
        &self,
        blob: &DxcBlobEncoding,
        source_name: &str,
        entry_point: &str,
        target_profile: &str,
        args: &[&str],
        include_handler: Option<&mut dyn DxcIncludeHandler>,
        defines: &[Define],
    ) -> Operation<(DxcOperationResult, String, DxcBlob)> {
        let result = self.compile(
            blob,
            source_name,
            entry_point,
            target_profile,
            args,
            include_handler,
            defines,
        )?;
        Ok((result, String::new(), DxcBlob::new(&[])))
    }

    /// Preprocesses a source.
    pub fn preprocess(
        &self,
        blob: &DxcBlobEncoding,
        source_name: &str,
        args: &[&str],
        include_handler: Option<&mut dyn DxcIncludeHandler>,
        defines: &[Define],
    ) -> Operation<DxcOperationResult> {
        let flags = [&["-P"], args].concat();
        conclude(run(
            blob.0.as_ref(),
            source_name,
            &flags,
            include_handler,
            defines,
        ))
    }

    /// The assembly of a SPIR-V module.
    pub fn disassemble(&self, blob: &DxcBlob) -> Result<DxcBlobEncoding> {
        let assembly = text::words(blob.as_ref()).and_then(|words| text::disassemble(&words));
        let assembly = assembly.map_err(|error| HassleError::CompileError(error.to_string()));
        assembly.map(DxcBlobEncoding::new)
    }
}

/// What a compilation comes to.
pub struct DxcOperationResult(Compiled);

impl DxcOperationResult {
    /// 0 after a success.
    pub fn get_status(&self) -> Result<u32> {
        let status = self.0.bytes.as_ref().map_or(HRESULT::FAIL, |_| HRESULT::OK);
        Ok(status.0.cast_unsigned())
    }

    /// The module or the preprocessed source. It is empty after a failure.
    pub fn get_result(&self) -> Result<DxcBlob> {
        Ok(DxcBlob::new(self.0.bytes.as_deref().unwrap_or_default()))
    }

    /// The errors and the warnings.
    pub fn get_error_buffer(&self) -> Result<DxcBlobEncoding> {
        Ok(DxcBlobEncoding::new(&self.0.messages))
    }
}

/// What is left empty is for the other flags to tell, and a library has no entry point.
fn entry_flags<'a>(entry_point: &'a str, profile: &'a str) -> Vec<&'a str> {
    let flags = [["-E", entry_point], ["-T", profile]].into_iter();
    flags
        .filter(|[_, value]| !value.is_empty())
        .flatten()
        .collect()
}

fn run(
    source: &[u8],
    name: &str,
    flags: &[&str],
    handler: Option<&mut dyn DxcIncludeHandler>,
    defines: &[Define],
) -> Compiled {
    let define = |(name, value): &Define| format!("-D{name}={}", value.unwrap_or("1"));
    let defines = Vec::from_iter(defines.iter().map(define));
    let flags = flags
        .iter()
        .copied()
        .chain(defines.iter().map(String::as_str));
    let handler = handler.map(RefCell::new);
    let load = |path| handler.as_ref()?.borrow_mut().load_source(path);
    compile_like_dxc(name, source, &Vec::from_iter(flags), &load)
}

fn conclude(compiled: Compiled) -> Operation<DxcOperationResult> {
    match compiled.bytes {
        Some(_) => Ok(DxcOperationResult(compiled)),
        None => Err((DxcOperationResult(compiled), HRESULT::OK)),
    }
}
