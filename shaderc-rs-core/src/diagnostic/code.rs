//! The kinds of message. Each stage lists its own with [`codes!`], above their wording.

use super::{Diagnostic, Severity};

/// A kind of message. Tools and settings rely on its name, so that never changes.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Code {
    /// In capitals, as the constant is called.
    pub(crate) constant: &'static str,
    pub(crate) level: Level,
}

/// What a kind of message does to a compilation. All but `Error` let the later stages run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    /// There is no module to make.
    Error,
    /// The module would give wrong results: an error, but only a warning where we stand in for
    /// a compiler that takes the shader.
    Deny,
    Warn,
}

impl Code {
    /// As users write it, such as `unknown_member`.
    pub(crate) fn name(&self) -> String {
        self.constant.to_ascii_lowercase()
    }

    /// A finding of this kind. The title says what is wrong, in one line.
    pub(crate) fn says(&'static self, title: impl Into<String>) -> Diagnostic {
        Diagnostic {
            code: self,
            severity: match self.level {
                Level::Error => Severity::Error,
                Level::Deny | Level::Warn => Severity::Warning,
            },
            title: title.into(),
            labels: Vec::new(),
            notes: Vec::new(),
            helps: Vec::new(),
        }
    }
}

/// Makes a constant of each row, and `CODES` of them all, for the list in `compile/codes.rs`.
macro_rules! codes {
    ($($constant:ident: $level:ident,)*) => {
        $(pub(crate) const $constant: &$crate::diagnostic::Code = &$crate::diagnostic::Code {
            constant: stringify!($constant),
            level: $crate::diagnostic::Level::$level,
        };)*
        pub(crate) const CODES: &[&$crate::diagnostic::Code] = &[$($constant),*];
    };
}
pub(crate) use codes;
