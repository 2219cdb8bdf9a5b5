//! SPIR-V as text. Any module can be shown, also one that another compiler made.
//!
//! ```
//! use shaderc_rs_core::{Options, compile, text};
//!
//! let options = Options::new();
//! let shader = compile("clear.comp", "#version 450\nvoid main() {}", &options)?;
//! let assembly = text::disassemble(shader.words())?;
//! assert!(assembly.contains("OpEntryPoint GLCompute %main"));
//! let words = text::assemble("clear.spvasm", &assembly, &options)?;
//! assert_eq!(words.len(), shader.words().len());
//! # Ok::<(), shaderc_rs_core::Error>(())
//! ```

mod assemble;
mod disassemble;
mod enumerants;
mod grammar;
mod id_names;
mod listing;
#[cfg(feature = "commands")]
mod merge;
mod number;
mod read;
mod tokens;

use super::messages::{INVALID_ASSEMBLY, INVALID_MODULE};
#[cfg(feature = "commands")]
pub(crate) use merge::merge;

use crate::diagnostic::Diagnostic;
use crate::source::{File, Sources, Span};
use crate::{Error, Options};

/// The module in the notation of `glslang -H`.
pub fn listing(words: &[u32]) -> Result<String, Error> {
    Ok(listing::write(&read::module(words).map_err(malformed)?))
}

/// The module in the assembly language of `spirv-dis` and `spirv-as`.
pub fn disassemble(words: &[u32]) -> Result<String, Error> {
    Ok(disassemble::write(&read::module(words).map_err(malformed)?))
}

/// The module that `assembly` spells, marked with the SPIR-V version of `options`. As with
/// `spirv-as`, it is not validated. `name` is for messages.
pub fn assemble(name: &str, assembly: &str, options: &Options) -> Result<Vec<u32>, Error> {
    assemble::module(assembly, options.spirv_version()).map_err(|mistake| {
        let mut sources = Sources::new();
        let file = sources.add_made_up(File::new(name.into(), assembly.to_owned()));
        let mut diagnostic = INVALID_ASSEMBLY.says(mistake.title);
        if let Some((_, base)) = sources.include(file, Span::NONE) {
            let (start, end) = (mistake.place.start as u32, mistake.place.end as u32);
            diagnostic = diagnostic.at(Span::new(base + start, base + end));
        }
        failure(&diagnostic, &sources)
    })
}

/// The words of a `.spv` file, in either byte order.
pub fn words(bytes: &[u8]) -> Result<Vec<u32>, Error> {
    let (words, []) = bytes.as_chunks() else {
        return Err(malformed("its size is not a multiple of 4".to_owned()));
    };
    let decode = match bytes.starts_with(&::spirv::MAGIC_NUMBER.to_be_bytes()) {
        true => u32::from_be_bytes,
        false => u32::from_le_bytes,
    };
    let words: Vec<_> = words.iter().copied().map(decode).collect();
    read::header(&words).map_err(malformed)?;
    Ok(words)
}

fn malformed(problem: String) -> Error {
    let diagnostic = INVALID_MODULE.says(format!("this is not a SPIR-V module: {problem}"));
    failure(&diagnostic, &Sources::new())
}

fn failure(diagnostic: &Diagnostic, sources: &Sources) -> Error {
    Error {
        messages: vec![diagnostic.render(sources)],
        files: Vec::new(),
    }
}
