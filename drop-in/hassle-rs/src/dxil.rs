//! The validator of DXIL, which cannot be had. Programs that also build for Direct3D name it.

use std::convert::Infallible;
use std::path::PathBuf;

use crate::blob::DxcBlob;
use crate::compiler::DxcOperationResult;
use crate::error::{HassleError, Result};

fn no_dxil() -> HassleError {
    HassleError::ValidationError("this compiler neither writes nor validates DXIL".to_owned())
}

/// Always fails.
pub fn validate_dxil(_data: &[u8]) -> Result<Vec<u8>> {
    Err(no_dxil())
}

/// There is no value of this type.
#[derive(Debug)]
pub struct Dxil(Infallible);

impl Dxil {
    /// Always fails, as it does where DXC's `dxil` library is missing.
    pub fn new(_lib_path: Option<PathBuf>) -> Result<Self> {
        Err(no_dxil())
    }

    /// Cannot be called.
    pub fn create_validator(&self) -> Result<DxcValidator> {
        match self.0 {}
    }
}

/// There is no value of this type.
pub struct DxcValidator(Infallible);

/// Major and minor.
pub type DxcValidatorVersion = (u32, u32);

impl DxcValidator {
    /// Cannot be called.
    pub fn version(&self) -> Result<DxcValidatorVersion> {
        match self.0 {}
    }

    /// Cannot be called.
    pub fn validate(&self, _blob: DxcBlob) -> Result<DxcBlob, (DxcOperationResult, HassleError)> {
        match self.0 {}
    }
}
