//! Where each qualifier may stand, and which exclude each other.
//!
//! DXC refuses all that is reported here. What glslang accepts is only a warning.

use super::Site;
use crate::arena::List;
use crate::check::Context;
use crate::check::hlsl::messages;
use crate::check::hlsl::words::Words;
use crate::diagnostic::Severity::{self, Error, Warning};
use crate::syntax::{Qualifier, QualifierKind, Word};

/// Some qualifiers, the sites at which they mean something, and those in words.
struct Rule(Words, &'static [Site], &'static str, Severity);

#[rustfmt::skip]
static RULES: &[Rule] = {
    use Site::*;
    use Word::*;
    const INTERPOLATIONS: Words = Words::of(&[Linear, Center, Centroid, Sample, NoPerspective, NoInterpolation]);
    &[
        Rule(Words::of(&[In, Out, InOut]), &[Parameter], "parameters", Error),
        Rule(Words::ROLES, &[Parameter], "parameters", Error),
        Rule(INTERPOLATIONS, &[Parameter, Field, Function], "parameters, results and fields", Warning),
        Rule(Words::of(&[GroupShared]), &[Global, BufferMember, Parameter, Field, Function, Type], "globals", Error),
        Rule(Words::of(&[GroupShared]), &[Global, BufferMember, Parameter, Local], "globals", Warning),
        Rule(Words::of(&[Uniform]), &[Global, Site::Buffer, BufferMember, Parameter], "globals and parameters", Warning),
        Rule(Words::of(&[Inline]), &[Function], "functions", Warning),
        Rule(Words::of(&[Extern]), &[Global, BufferMember, Function], "globals and functions", Warning),
        Rule(Words::of(&[Static]), &[Global, BufferMember, Field, Function, Local], "variables and functions", Warning),
    ]
};

#[rustfmt::skip]
static CONFLICTS: &[(Word, Words, Severity)] = {
    use Word::*;
    &[
        (Snorm, Words::of(&[Unorm]), Error),
        (RowMajor, Words::of(&[ColumnMajor]), Warning),
        (Static, Words::of(&[Extern, Uniform]), Warning),
        (GroupShared, Words::of(&[Extern, Uniform, In, Out, InOut]), Warning),
        (NoInterpolation, Words::of(&[Linear, NoPerspective, Centroid, Sample]), Warning),
        (Const, Words::of(&[Out, InOut]), Warning),
        (Uniform, Words::of(&[Out, InOut]), Warning),
    ]
};

/// Reports those that are misplaced, and those that exclude each other.
pub(in crate::check::hlsl) fn check(cx: &mut Context, qualifiers: List<Qualifier>, site: Site) {
    let mut rest = &cx.syntax[qualifiers];
    while let [qualifier, later @ ..] = rest {
        rest = later;
        let QualifierKind::Word(word, spelling) = qualifier.kind else {
            continue;
        };
        if let Some(&Rule(_, _, places, severity)) = broken_rule(word, site) {
            cx.report(messages::misplaced_qualifier(
                cx.text(spelling),
                places,
                severity,
                qualifier.span,
            ));
        }
        for next in later {
            if let QualifierKind::Word(other, other_spelling) = next.kind
                && let Some(severity) = conflict(word, other)
            {
                let names = [spelling, other_spelling].map(|name| cx.text(name));
                cx.report(messages::conflict(
                    names,
                    severity,
                    [qualifier.span, next.span],
                ));
            }
        }
    }
}

fn broken_rule(word: Word, site: Site) -> Option<&'static Rule> {
    let mut rest = RULES;
    while let [rule, others @ ..] = rest {
        if rule.0.has(word) && !rule.1.contains(&site) {
            return Some(rule);
        }
        rest = others;
    }
    None
}

fn conflict(one: Word, other: Word) -> Option<Severity> {
    let mut rest = CONFLICTS;
    while let [(word, excluded, severity), ref others @ ..] = *rest {
        let word = word as u8;
        if word == one as u8 && excluded.has(other) || word == other as u8 && excluded.has(one) {
            return Some(severity);
        }
        rest = others;
    }
    None
}
