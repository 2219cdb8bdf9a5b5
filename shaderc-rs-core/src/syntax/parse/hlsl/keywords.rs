//! HLSL's keywords, but for the names of types.

use Keyword::{Contextual, Effect, Grammar, Qualifier};

use crate::preprocess::{Kind, Token};
use crate::source::{Names, Symbol, WordTable};
use crate::syntax::Word;
use crate::syntax::parse::Parser;

#[derive(Clone, Copy)]
pub(super) enum Keyword {
    /// One that the rules ask for by its symbol.
    Grammar,
    Qualifier(Word),
    /// A qualifier before a type, and otherwise a name.
    Contextual(Word),
    /// It starts a block of the effect framework, and is otherwise a name.
    Effect,
}

static KEYWORDS: WordTable<Keyword> = WordTable::new(&[
    ("if", Grammar),
    ("else", Grammar),
    ("switch", Grammar),
    ("case", Grammar),
    ("default", Grammar),
    ("while", Grammar),
    ("do", Grammar),
    ("for", Grammar),
    ("break", Grammar),
    ("continue", Grammar),
    ("return", Grammar),
    ("discard", Grammar),
    ("true", Grammar),
    ("false", Grammar),
    ("struct", Grammar),
    ("class", Grammar),
    ("enum", Grammar),
    ("namespace", Grammar),
    ("typedef", Grammar),
    ("using", Grammar),
    ("template", Grammar),
    ("typename", Grammar),
    ("this", Grammar),
    ("sizeof", Grammar),
    ("cbuffer", Grammar),
    ("tbuffer", Grammar),
    ("const", Qualifier(Word::Const)),
    ("in", Qualifier(Word::In)),
    ("out", Qualifier(Word::Out)),
    ("inout", Qualifier(Word::InOut)),
    ("uniform", Qualifier(Word::Uniform)),
    ("static", Qualifier(Word::Static)),
    ("extern", Qualifier(Word::Extern)),
    ("inline", Qualifier(Word::Inline)),
    ("volatile", Qualifier(Word::Volatile)),
    ("groupshared", Qualifier(Word::GroupShared)),
    ("row_major", Qualifier(Word::RowMajor)),
    ("column_major", Qualifier(Word::ColumnMajor)),
    ("nointerpolation", Qualifier(Word::NoInterpolation)),
    ("noperspective", Qualifier(Word::NoPerspective)),
    ("unsigned", Qualifier(Word::Unsigned)),
    ("signed", Contextual(Word::Signed)),
    ("snorm", Contextual(Word::Snorm)),
    ("unorm", Contextual(Word::Unorm)),
    ("export", Contextual(Word::Export)),
    ("shared", Contextual(Word::Shared)),
    ("precise", Contextual(Word::Precise)),
    ("globallycoherent", Contextual(Word::GloballyCoherent)),
    ("reordercoherent", Contextual(Word::ReorderCoherent)),
    ("linear", Contextual(Word::Linear)),
    ("center", Contextual(Word::Center)),
    ("centroid", Contextual(Word::Centroid)),
    ("sample", Contextual(Word::Sample)),
    ("point", Contextual(Word::Point)),
    ("line", Contextual(Word::Line)),
    ("triangle", Contextual(Word::Triangle)),
    ("lineadj", Contextual(Word::LineAdjacency)),
    ("triangleadj", Contextual(Word::TriangleAdjacency)),
    ("vertices", Contextual(Word::Vertices)),
    ("indices", Contextual(Word::Indices)),
    ("primitives", Contextual(Word::Primitives)),
    ("payload", Contextual(Word::Payload)),
    ("technique", Effect),
    ("Technique", Effect),
    ("technique10", Effect),
    ("technique11", Effect),
    ("sampler_state", Effect),
]);

impl Keyword {
    pub(super) fn named(name: Symbol, names: &Names) -> Option<Self> {
        KEYWORDS.find(name, names).copied()
    }
}

/// What the token `index` is.
#[inline]
pub(super) fn find(p: &mut Parser<'_>, index: usize) -> Option<Keyword> {
    match *p.token_at(index) {
        Token {
            kind: Kind::Word,
            symbol,
            ..
        } => p.hlsl.scopes.keyword(symbol, p.names),
        _ => None,
    }
}
