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
    /// A warning of something that the compiler ignores, changes or only tolerates.
    Warn,
    /// A warning that takes an analysis of its own. These are the group `suspicious`.
    Suspect,
    /// A warning for wgpu, and otherwise as `Allow`.
    Web,
    /// Says nothing unless asked to. These are the group `pedantic`.
    Allow,
}

impl Level {
    /// The names that stand for several lints, each with their levels.
    pub(crate) const GROUPS: [(&str, &[Self]); 3] = [
        ("all", &[Self::Warn, Self::Suspect, Self::Web, Self::Allow]),
        ("suspicious", &[Self::Suspect, Self::Web]),
        ("pedantic", &[Self::Allow]),
    ];
}

impl Code {
    /// As users write it, such as `unknown_member`.
    pub(crate) fn name(&self) -> String {
        self.constant.to_ascii_lowercase()
    }

    /// Whether users can set its level.
    pub(crate) fn is_lint(&self) -> bool {
        self.level != Level::Error
    }

    /// Whether `name` is its own, perhaps with `-` for `_`, or that of a group with it.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        match Level::GROUPS.iter().find(|group| group.0 == name) {
            Some((_, levels)) => levels.contains(&self.level),
            None => name.len() == self.constant.len() && name.replace('-', "_") == self.name(),
        }
    }

    /// A finding of this kind. The title says what is wrong, in one line.
    pub(crate) fn says(&'static self, title: impl Into<String>) -> Diagnostic {
        Diagnostic {
            code: self,
            severity: match self.level {
                Level::Error => Severity::Error,
                _ => Severity::Warning,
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
        #[allow(dead_code, reason = "some tables are listed only by the commands")]
        pub(crate) const CODES: &[&$crate::diagnostic::Code] = &[$($constant),*];
    };
}
pub(crate) use codes;
