//! What the `hassle-rs` crate offers for compiling HLSL to SPIR-V, on a compiler in pure Rust.
//!
//! It takes the flags of `shaderc-rs-dxc`, and loads no library. There is no DXIL: compiling
//! without `-spirv` and validating are errors that say so.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod blob;
mod compiler;
mod dxil;
mod error;

pub use utils::*;
pub use wrapper::*;

/// The types of Windows.
pub mod os {
    pub use crate::error::HRESULT;
}

/// The functions that do all in one call, and the error.
pub mod utils {
    pub use crate::compiler::compile_hlsl;
    pub use crate::dxil::validate_dxil;
    pub use crate::error::{HassleError, Result};
}

/// The objects of DXC's library.
pub mod wrapper {
    pub use crate::blob::{DxcBlob, DxcBlobEncoding, DxcLibrary};
    pub use crate::compiler::{Dxc, DxcCompiler, DxcIncludeHandler, DxcOperationResult};
    pub use crate::dxil::{DxcValidator, DxcValidatorVersion, Dxil};
}
