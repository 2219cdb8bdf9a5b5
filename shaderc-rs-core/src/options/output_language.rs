//! The languages that a module can be translated to.

use std::str::FromStr;

use super::OptionError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutputLanguage {
    Wgsl,
    Msl,
    Hlsl,
    GlslEs,
}

/// With the name in options, and that in prose.
const ROWS: [(OutputLanguage, &str, &str); 4] = [
    (OutputLanguage::Wgsl, "wgsl", "WGSL"),
    (OutputLanguage::Msl, "msl", "MSL"),
    (OutputLanguage::Hlsl, "hlsl", "HLSL"),
    (OutputLanguage::GlslEs, "glsl_es", "GLSL ES"),
];

impl OutputLanguage {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(|row| row.0)
    }

    pub(crate) fn name(self) -> &'static str {
        ROWS[self as usize].1
    }

    #[cfg(feature = "translate")]
    pub(crate) fn prose(self) -> &'static str {
        ROWS[self as usize].2
    }
}

impl FromStr for OutputLanguage {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let unknown = || OptionError::unknown("language", text, &ROWS.map(|row| row.1));
        let row = ROWS.iter().find(|row| row.1 == text).ok_or_else(unknown)?;
        Ok(row.0)
    }
}
