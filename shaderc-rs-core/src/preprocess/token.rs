//! Tokens.

use crate::source::{Span, Symbol};

/// Every token's text is interned, so punctuation and keywords are told apart by their symbols.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) symbol: Symbol,
    pub(crate) span: Span,
    pub(crate) kind: Kind,
    pub(crate) starts_line: bool,
    pub(super) follows_space: bool,
    /// It named a macro inside that macro's own expansion, and so is never expanded.
    pub(super) is_painted: bool,
}

const _: () = assert!(size_of::<Token>() == 16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A name or a keyword.
    Word,
    Number,
    /// With its quotes, and its escapes as written.
    String,
    Character,
    Punctuation,
    /// A character that starts no token. It is a mistake only if it reaches the parser.
    Stray,
    /// Of the input, of a directive's line, or of a macro's argument.
    End,
}

impl Token {
    #[inline(always)]
    pub(crate) fn new(kind: Kind, symbol: Symbol, span: Span) -> Self {
        Self {
            symbol,
            span,
            kind,
            starts_line: false,
            follows_space: false,
            is_painted: false,
        }
    }

    #[inline(always)]
    pub(crate) fn end(span: Span) -> Self {
        Self::new(Kind::End, Symbol::EMPTY, span)
    }

    #[inline(always)]
    pub(crate) fn is(&self, symbol: Symbol) -> bool {
        self.symbol.index() == symbol.index()
    }

    #[inline(always)]
    pub(crate) fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word)
    }

    #[inline(always)]
    pub(crate) fn is_end(&self) -> bool {
        matches!(self.kind, Kind::End)
    }
}
