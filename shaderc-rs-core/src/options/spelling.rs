//! The one spelling of each value, in the macros, the builder and the manifest.

use std::fmt;
use std::str::FromStr;

use super::*;
use crate::closest::closest;

/// An option or a value that does not exist. It displays with the choices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionError(String);

impl OptionError {
    pub(crate) fn new(text: String) -> Self {
        Self(text)
    }

    /// `what` is a noun, such as `stage`.
    pub(crate) fn unknown(what: &str, found: &str, choices: &[&str]) -> Self {
        /// Beside a guess.
        const MOST_LISTED: usize = 20;
        let guess = match closest(found, choices.iter().copied()) {
            Some(near) => format!("; did you mean `{near}`?"),
            None => String::new(),
        };
        let list = match choices.len() <= MOST_LISTED || guess.is_empty() {
            true => format!("\nthe choices are `{}`", choices.join("`, `")),
            false => String::new(),
        };
        Self::new(format!("unknown {what} `{found}`{guess}{list}"))
    }
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for OptionError {}

/// An enum whose values are stated by name.
#[cfg(feature = "embed")]
pub(crate) trait Choice: FromStr<Err = OptionError> + AsRef<str> {
    fn spellings() -> Vec<&'static str>;
}

/// Gives enums their spellings, for `parse` and `as_ref`.
macro_rules! spellings {
    ($($name:ident, $what:literal: $($variant:ident $text:literal),+;)+) => {$(
        impl FromStr for $name {
            type Err = OptionError;

            fn from_str(text: &str) -> Result<Self, OptionError> {
                match text {
                    $($text => Ok(Self::$variant),)+
                    _ => Err(OptionError::unknown($what, text, &[$($text),+])),
                }
            }
        }

        #[cfg(feature = "embed")]
        impl Choice for $name {
            fn spellings() -> Vec<&'static str> {
                vec![$($text),+]
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }
    )+};
}

spellings! {
    Language, "language": Glsl "glsl", Hlsl "hlsl";
    Target, "target": Vulkan1_0 "vulkan1.0", Vulkan1_1 "vulkan1.1", Vulkan1_2 "vulkan1.2",
        Vulkan1_3 "vulkan1.3", Vulkan1_4 "vulkan1.4", Wgpu "wgpu", OpenGl "opengl";
    SpirvVersion, "version of SPIR-V": V1_0 "1.0", V1_1 "1.1", V1_2 "1.2", V1_3 "1.3",
        V1_4 "1.4", V1_5 "1.5", V1_6 "1.6";
    Optimize, "optimisation": None "none", Performance "performance", Size "size";
    Debugging, "level of debug information": None "false", Lines "true", Full "full";
    Warnings, "level of warnings": Allow "allow", Warn "warn", Deny "deny";
    HlslVersion, "version of HLSL": V2018 "2018", V2021 "2021", V202x "202x";
    Layout, "layout": Relaxed "relaxed", Dx "dx", Gl "gl", Scalar "scalar";
    Matrices, "order of matrices": ColumnMajor "column_major", RowMajor "row_major";
    RegisterKind, "register": B "b", T "t", S "s", U "u";
}

impl FromStr for Stage {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        Self::from_name(text).ok_or_else(|| {
            let choices: Vec<_> = Self::all().map(Self::short_name).collect();
            OptionError::unknown("stage", text, &choices)
        })
    }
}

#[cfg(feature = "embed")]
impl Choice for Stage {
    fn spellings() -> Vec<&'static str> {
        Self::all().map(Self::short_name).collect()
    }
}

impl AsRef<str> for Stage {
    fn as_ref(&self) -> &str {
        self.short_name()
    }
}
