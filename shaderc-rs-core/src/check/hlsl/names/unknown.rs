//! Reports a name that is not declared, with what the user probably meant.

use crate::check::hlsl::{Checker, families, intrinsics, messages, predeclared};
use crate::check::messages as shared;
use crate::diagnostic::Diagnostic;
use crate::source::{Span, Symbol};
use crate::syntax::Item;
use crate::syntax::hlsl::DeclarationKind;

/// What GLSL's names are in HLSL, beside its types.
#[rustfmt::skip]
static FROM_GLSL: &[(&str, &str)] = &[
    ("mix", "`lerp`"), ("fract", "`frac`"), ("inversesqrt", "`rsqrt`"),
    ("mod", "`fmod`, whose result has the sign of the dividend"),
    ("dFdx", "`ddx`"), ("dFdy", "`ddy`"),
    ("floatBitsToUint", "`asuint`"), ("floatBitsToInt", "`asint`"),
    ("uintBitsToFloat", "`asfloat`"), ("intBitsToFloat", "`asfloat`"),
    ("bitCount", "`countbits`"), ("findLSB", "`firstbitlow`"), ("findMSB", "`firstbithigh`"),
    ("barrier", "`GroupMemoryBarrierWithGroupSync`"), ("atomicAdd", "`InterlockedAdd`"),
    ("textureLod", "the method `SampleLevel`"), ("texelFetch", "the method `Load`"),
    ("textureSize", "the method `GetDimensions`"),
    ("imageLoad", "`image[position]`"), ("imageStore", "`image[position] = value`"),
    ("gl_Position", "an output with `: SV_Position`"),
    ("gl_FragCoord", "a parameter with `: SV_Position`"),
    ("gl_VertexIndex", "a parameter with `: SV_VertexID`"),
    ("gl_InstanceIndex", "a parameter with `: SV_InstanceID`"),
    ("gl_GlobalInvocationID", "a parameter with `: SV_DispatchThreadID`"),
    ("gl_LocalInvocationID", "a parameter with `: SV_GroupThreadID`"),
    ("gl_WorkGroupID", "a parameter with `: SV_GroupID`"),
];

fn from_glsl(name: &str) -> Option<String> {
    let (stem, size) = name.split_at_checked(name.len().checked_sub(1)?)?;
    let scalar = match (stem, size) {
        ("mat", "2" | "3" | "4") => return Some(format!("`float{size}x{size}`")),
        ("vec", "2" | "3" | "4") => "float",
        ("ivec", "2" | "3" | "4") => "int",
        ("uvec", "2" | "3" | "4") => "uint",
        ("bvec", "2" | "3" | "4") => "bool",
        _ => {
            return FROM_GLSL
                .iter()
                .find(|row| row.0 == name)
                .map(|row| row.1.to_owned());
        }
    };
    Some(format!("`{scalar}{size}`"))
}

impl Checker<'_> {
    /// `kind` is "type", "function" or "variable". Each name is reported once.
    pub(crate) fn report_unknown(&mut self, kind: &str, name: Symbol, span: Span) {
        let is_shown = self.templates.shelved.is_none();
        if self.cx.diagnostics.is_flooded() || is_shown && !self.unknown.insert(name) {
            return;
        }
        let text = self.cx.text(name);
        let plain = || shared::unknown(kind, text, [], span);
        let problem = self
            .declared_otherwise(name, span, plain)
            .or_else(|| Some(messages::with_hlsl_name(plain(), &from_glsl(text)?)))
            .unwrap_or_else(|| self.with_near_miss(kind, text, span));
        self.cx.report(problem);
    }

    /// For the name of a `cbuffer`, or of a function that comes later in the file.
    fn declared_otherwise(
        &self,
        name: Symbol,
        span: Span,
        plain: impl Fn() -> Diagnostic,
    ) -> Option<Diagnostic> {
        self.cx.syntax.items.iter().find_map(|item| {
            let &Item::Declaration(id) = item else {
                return None;
            };
            match self.cx.syntax.hlsl(id).kind {
                DeclarationKind::Function(function)
                    if function.name.symbol == name && function.owner.is_empty() =>
                {
                    Some(messages::with_later_function(plain(), function.name.span))
                }
                DeclarationKind::Buffer(buffer) if buffer.name.symbol == name => {
                    Some(messages::buffer_as_value(self.cx.text(name), span))
                }
                _ => None,
            }
        })
    }

    fn with_near_miss(&self, kind: &str, name: &str, span: Span) -> Diagnostic {
        let mut known: Vec<&str> = Vec::new();
        known.extend(self.locals.visible().map(|(name, _)| self.cx.text(name)));
        for outer in std::iter::successors(Some(self.space), |&space| self.spaces[space].parent) {
            for space in self.spaces.with_usings(outer) {
                let names = self.spaces[space].names.iter();
                known.extend(names.map(|&name| self.cx.text(name)));
            }
        }
        let types = families::names();
        if kind == "variable" {
            known.extend(predeclared::constant_names().map(|name| -> &str { name }));
        } else {
            known.extend(types.iter().map(String::as_str));
        }
        if kind == "function" {
            known.extend(intrinsics::names().map(|name| -> &str { name }));
        }
        shared::unknown(kind, name, known, span)
    }
}
