//! Where each qualifier may stand, and which exclude each other.
//!
//! DXC refuses all that is reported here. What glslang accepts is only a warning.

use crate::arena::List;
use crate::check::hlsl::attributes::Site;
use crate::check::hlsl::{Checker, messages};
use crate::diagnostic::Severity::{self, Error, Warning};
use crate::syntax::{Qualifier, QualifierKind, Word};

/// Some qualifiers, the sites at which they mean something, and those in words.
struct Rule(&'static [Word], &'static [Site], &'static str, Severity);

#[rustfmt::skip]
static RULES: &[Rule] = {
    use Site::*;
    use Word::*;
    const ROLES: &[Word] = &[Point, Line, Triangle, LineAdjacency, TriangleAdjacency, Vertices, Indices, Primitives, Payload];
    const INTERPOLATIONS: &[Word] = &[Linear, Center, Centroid, Sample, NoPerspective, NoInterpolation];
    &[
        Rule(&[In, Out, InOut], &[Parameter], "parameters", Error),
        Rule(ROLES, &[Parameter], "parameters", Error),
        Rule(INTERPOLATIONS, &[Parameter, Field, Function], "parameters, results and fields", Warning),
        Rule(&[GroupShared], &[Global, BufferMember, Parameter, Field, Function, Type], "globals", Error),
        Rule(&[GroupShared], &[Global, BufferMember, Parameter, Local], "globals", Warning),
        Rule(&[Uniform], &[Global, Site::Buffer, BufferMember, Parameter], "globals and parameters", Warning),
        Rule(&[Extern], &[Global, BufferMember, Function], "globals and functions", Warning),
        Rule(&[Static], &[Global, BufferMember, Field, Function, Local], "variables and functions", Warning),
    ]
};

#[rustfmt::skip]
static CONFLICTS: &[(Word, &[Word], Severity)] = {
    use Word::*;
    &[
        (Snorm, &[Unorm], Error),
        (RowMajor, &[ColumnMajor], Warning),
        (Static, &[Extern, Uniform], Warning),
        (GroupShared, &[Extern, Uniform, In, Out, InOut], Warning),
        (NoInterpolation, &[Linear, NoPerspective], Warning),
        (Const, &[Out, InOut], Warning),
        (Uniform, &[Out, InOut], Warning),
    ]
};

impl Checker<'_> {
    pub(crate) fn check_qualifiers(&mut self, qualifiers: List<Qualifier>, site: Site) {
        let qualifiers = &self.cx.syntax[qualifiers];
        for (position, qualifier) in qualifiers.iter().enumerate() {
            let QualifierKind::Word(word, spelling) = qualifier.kind else {
                continue;
            };
            let is_broken = |rule: &&Rule| rule.0.contains(&word) && !rule.1.contains(&site);
            // `const` is the commonest by far, and may stand anywhere.
            if word != Word::Const
                && let Some(&Rule(_, _, places, severity)) = RULES.iter().find(is_broken)
            {
                self.cx.report(messages::misplaced_qualifier(
                    self.cx.text(spelling),
                    places,
                    severity,
                    qualifier.span,
                ));
            }
            for earlier in &qualifiers[..position] {
                if let QualifierKind::Word(other, other_spelling) = earlier.kind
                    && let Some(severity) = conflict(word, other).or(conflict(other, word))
                {
                    let names = [other_spelling, spelling].map(|name| self.cx.text(name));
                    self.cx.report(messages::conflict(
                        names,
                        severity,
                        [earlier.span, qualifier.span],
                    ));
                }
            }
        }
    }
}

fn conflict(word: Word, other: Word) -> Option<Severity> {
    let found = CONFLICTS
        .iter()
        .find(|row| row.0 == word && row.1.contains(&other));
    found.map(|row| row.2)
}
