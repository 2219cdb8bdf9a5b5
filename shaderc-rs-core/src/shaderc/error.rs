//! Why a call failed.

use std::fmt;

use crate::Severity;
use crate::compile::messages::lacks_stage;

/// Why a call failed, with the messages.
#[derive(Debug, PartialEq)]
pub enum Error {
    /// The source or the options are at fault. The number counts the errors.
    CompilationError(u32, String),
    /// The compiler is at fault.
    InternalError(String),
    /// Neither the shader kind nor the source tells the stage.
    InvalidStage(String),
    /// The assembly is at fault.
    InvalidAssembly(String),
    /// Never returned.
    NullResultObject(String),
    /// Never returned.
    InitializationError(String),
    /// The text is not a version and a profile.
    ParseError(String),
}

/// The result of a call.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(super) fn of_source(error: crate::Error) -> Self {
        let messages = error.messages().iter();
        let errors: Vec<_> = messages
            .filter(|one| one.severity() == Severity::Error)
            .collect();
        match errors.as_slice() {
            [only] if lacks_stage(only) => Self::InvalidStage(error.to_string()),
            _ => Self::CompilationError(errors.len() as u32, format!("{error}\n")),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, detail) = match self {
            Self::CompilationError(1, detail) => ("compilation error", detail),
            Self::CompilationError(count, detail) => {
                write!(f, "{count} ")?;
                ("compilation errors", detail)
            }
            Self::InternalError(detail) => ("internal error", detail),
            Self::InvalidStage(detail) => ("invalid stage", detail),
            Self::InvalidAssembly(detail) => ("invalid assembly", detail),
            Self::NullResultObject(detail) => ("null result object", detail),
            Self::InitializationError(detail) => ("initialization error", detail),
            Self::ParseError(detail) => ("parse error", detail),
        };
        match detail.as_str() {
            "" => f.write_str(kind),
            _ if detail.contains('\n') => write!(f, "{kind}:\n{detail}"),
            _ => write!(f, "{kind}: {detail}"),
        }
    }
}

impl std::error::Error for Error {}
