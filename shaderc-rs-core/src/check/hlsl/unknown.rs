//! Reports a name that is not declared, with what the user probably meant.

use super::names::Meaning;
use super::{Checker, families, intrinsics, messages, predeclared};
use crate::check::messages as shared;
use crate::diagnostic::Diagnostic;
use crate::hash::Set;
use crate::source::{Span, Symbol};
use crate::syntax::Item;
use crate::syntax::hlsl::DeclarationKind;

#[derive(Default)]
pub(super) struct Unknown {
    reported: Set<Symbol>,
}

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
    pub(super) fn report_unknown(&mut self, kind: &str, name: Symbol, span: Span) {
        if !self.wants_advice() {
            return self
                .cx
                .report(shared::unknown(kind, self.cx.text(name), [], span));
        } else if !self.unknown.reported.insert(name) {
            return;
        }
        let text = self.cx.text(name);
        if let Some(member) = self.lookup.in_dependent_base(name) {
            let has_object = matches!(member.meaning, Meaning::Field(..) | Meaning::Function(_));
            let has_object = has_object && self.frame.this.is_some();
            let problem = messages::in_dependent_base(text, has_object, span, member.span);
            return self.cx.report(problem);
        }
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
        let visible = self.lookup.visible_names();
        let mut known: Vec<_> = visible.iter().map(|&name| self.cx.text(name)).collect();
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
