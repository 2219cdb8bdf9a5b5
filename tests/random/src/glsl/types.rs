//! The types that random programs use.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Type {
    Uint,
    Int,
    Bool,
    Pair,
    Quad,
    Words,
    Inner,
    Outer,
}

use Type::*;

/// Scalars are listed more than once, to be picked more often.
pub(super) const ALL: [Type; 12] = [
    Uint, Uint, Uint, Uint, Int, Int, Bool, Pair, Quad, Words, Inner, Outer,
];

pub(super) const DECLARATIONS: &str =
    "struct Inner { int a; uvec2 b; };\nstruct Outer { bool c; Inner d; uint[3] e; };\n";

impl Type {
    pub(super) fn name(self) -> &'static str {
        match self {
            Uint => "uint",
            Int => "int",
            Bool => "bool",
            Pair => "uvec2",
            Quad => "uvec4",
            Words => "uint[3]",
            Inner => "Inner",
            Outer => "Outer",
        }
    }

    /// How each part is selected, and its type.
    pub(super) fn parts(self) -> &'static [(&'static str, Type)] {
        match self {
            Uint | Int | Bool => &[],
            Pair => &[(".x", Uint), (".y", Uint)],
            Quad => &[(".x", Uint), (".y", Uint), (".z", Uint), (".w", Uint)],
            Words => &[("[0]", Uint), ("[1]", Uint), ("[2]", Uint)],
            Inner => &[(".a", Int), (".b", Pair)],
            Outer => &[(".c", Bool), (".d", Inner), (".e", Words)],
        }
    }

    pub(super) fn contains(self, other: Type) -> bool {
        self == other
            || (self, other) == (Quad, Pair)
            || self.parts().iter().any(|part| part.1.contains(other))
    }

    /// A `uint` that depends on all of `value`.
    pub(super) fn digest(self, value: &str) -> String {
        let parts = self
            .parts()
            .iter()
            .map(|(selector, part)| part.digest(&format!("{value}{selector}")));
        parts
            .reduce(|earlier, part| format!("({earlier} * 33u + {part})"))
            .unwrap_or(format!("uint({value})"))
    }
}
