//! Failures.

use std::fmt;
use std::path::PathBuf;

/// A status of COM.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[must_use]
pub struct HRESULT(pub i32);

impl HRESULT {
    pub(crate) const OK: Self = Self(0);
    pub(crate) const FAIL: Self = Self(0x8000_4005_u32.cast_signed());

    /// Whether it is a failure.
    pub fn is_err(&self) -> bool {
        self.0 < 0
    }

    /// An error if it is a failure.
    pub fn result(self) -> Result<()> {
        self.result_with_success(())
    }

    /// An error if it is a failure, else `value`.
    pub fn result_with_success<T>(self, value: T) -> Result<T> {
        match self.is_err() {
            true => Err(HassleError::Win32Error(self)),
            false => Ok(value),
        }
    }
}

impl From<i32> for HRESULT {
    fn from(status: i32) -> Self {
        Self(status)
    }
}

impl fmt::LowerHex for HRESULT {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::LowerHex::fmt(&self.0, f)
    }
}

impl fmt::Display for HRESULT {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#x}")
    }
}

impl fmt::Debug for HRESULT {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a call failed.
#[derive(Debug)]
pub enum HassleError {
    /// A blob does not hold what the call needs.
    Win32Error(HRESULT),
    /// The compiler's messages.
    CompileError(String),
    /// DXIL was asked for.
    ValidationError(String),
    /// Never raised, as no library is loaded.
    LoadLibraryError {
        /// The library.
        filename: PathBuf,
        /// The cause.
        inner: libloading::Error,
    },
    /// Never raised either.
    LibLoadingError(libloading::Error),
}

/// With [`HassleError`] by default.
pub type Result<T, E = HassleError> = std::result::Result<T, E>;

impl fmt::Display for HassleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win32Error(status) => write!(f, "Win32 error: {status:x}"),
            Self::CompileError(text) | Self::ValidationError(text) => f.write_str(text),
            Self::LoadLibraryError { inner, .. } | Self::LibLoadingError(inner) => inner.fmt(f),
        }
    }
}

impl std::error::Error for HassleError {}
