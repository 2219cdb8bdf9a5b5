//! The directives that mean something to later stages.

use crate::source::{Span, Symbol};

/// `#version 310 es`, or what the options force in its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Version {
    pub(crate) number: u32,
    pub(crate) profile: Option<Profile>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Profile {
    Core,
    Compatibility,
    Es,
}

#[derive(Clone, Debug)]
pub(crate) enum Directive {
    /// `#extension name : behavior`. The name may be `all`; the span is the name's.
    Extension {
        name: Symbol,
        behavior: Behavior,
        span: Span,
    },
    /// A `#pragma` that the preprocessor doesn't know, token by token:
    /// `["STDGL", "invariant", "(", "all", ")"]`.
    Pragma { words: Vec<Symbol>, span: Span },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Behavior {
    Require,
    Enable,
    Warn,
    Disable,
}
