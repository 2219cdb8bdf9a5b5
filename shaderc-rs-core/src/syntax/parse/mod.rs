//! Recursive descent. Expressions and statements are shared, and ask a [`Grammar`] for the rest.

mod expression;
mod glsl;
mod hlsl;
pub(crate) mod messages;
mod parts;
mod recovery;
mod statement;
#[cfg(test)]
mod tests;

pub(crate) use glsl::parse_glsl;
pub(crate) use hlsl::parse_hlsl;

use super::glsl::Variables;
use super::{
    Arm, ArraySize, Attribute, DeclarationId, ExprId, ExprKind, Item, Name, Segment, Setting,
    StmtId, StmtKind, Syntax, TemplateArgument,
};
use crate::arena::{Arena, List};
use crate::diagnostic::Diagnostics;
use crate::options::Language;
use crate::preprocess::{Directive, Kind, Preprocessed, Token};
use crate::source::{Names, Span, Symbol};

/// How deeply expressions, statements and declarations may nest, all together. Later stages
/// recurse over the tree, unoptimised, on whatever stack rustc gives them.
const MOST_DEPTH: u32 = 256;

/// The rules in which the languages differ.
struct Grammar {
    language: Language,
    /// `None` for what leaves no node.
    item: fn(&mut Parser<'_>) -> Option<DeclarationId>,
    starts_declaration: fn(&mut Parser<'_>) -> bool,
    local_declaration: fn(&mut Parser<'_>, List<Attribute>) -> DeclarationId,
    /// `type name = value`, without a `;`.
    condition_declaration: fn(&mut Parser<'_>) -> (DeclarationId, Name),
    /// The statement that the next word is by itself, such as `demote`.
    keyword_statement: fn(&Parser<'_>) -> Option<StmtKind>,
    /// An operand that starts with neither a literal nor `(`.
    operand: fn(&mut Parser<'_>) -> ExprKind,
    /// A cast, if one starts at this `(`.
    cast: fn(&mut Parser<'_>) -> Option<ExprKind>,
    /// What follows `object.`.
    member: fn(&mut Parser<'_>, ExprId) -> ExprKind,
}

/// Stacks for the items of unfinished lists, which may nest.
#[derive(Default)]
struct OpenLists {
    exprs: Vec<ExprId>,
    stmts: Vec<StmtId>,
    arms: Vec<Arm>,
    attributes: Vec<Attribute>,
    sizes: Vec<ArraySize>,
    settings: Vec<Setting>,
    segments: Vec<Segment>,
    template_arguments: Vec<TemplateArgument>,
    glsl_members: Vec<Variables>,
    hlsl_members: Vec<DeclarationId>,
}

struct Parser<'a> {
    grammar: &'static Grammar,
    tokens: &'a [Token],
    /// Each with the index of the token after it.
    directives: &'a [(usize, Directive)],
    /// The first token of the latest GLSL function's body.
    body_start: usize,
    /// The directives after it that no statement has taken yet.
    inner_directives: &'a [(usize, Directive)],
    names: &'a mut Names,
    diagnostics: &'a mut Diagnostics,
    syntax: Syntax,
    /// The index of `token`.
    at: usize,
    token: Token,
    /// The span of the token before.
    previous: Span,
    has_failed: bool,
    recovery: recovery::Recovery,
    depth: u32,
    /// The greatest depth in the operand being read. Postfix operators add to it afterwards.
    peak: u32,
    /// Whether `>` closes a list of template arguments here, instead of comparing.
    is_in_angles: bool,
    open: OpenLists,
    hlsl: hlsl::Context,
}

fn parse(
    input: Preprocessed,
    grammar: &'static Grammar,
    hlsl: hlsl::Context,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
) -> Syntax {
    let count = input.tokens.len();
    let mut p = Parser {
        grammar,
        tokens: &input.tokens,
        directives: &input.directives,
        body_start: 0,
        inner_directives: &[],
        names,
        diagnostics,
        syntax: Syntax {
            version: input.version,
            is_incomplete: input.is_cut_short,
            items: Vec::with_capacity(32 + count / 32),
            exprs: Arena::with_capacity(count / 2),
            expr_lists: Arena::with_capacity(count / 8),
            stmts: Arena::with_capacity(count / 8),
            stmt_lists: Arena::with_capacity(count / 8),
            types: Arena::with_capacity(count / 6),
            qualifiers: Arena::with_capacity(32 + count / 32),
            settings: Arena::with_capacity(32),
            ..Syntax::default()
        },
        at: 0,
        token: input.tokens[0],
        previous: Span::NONE,
        has_failed: false,
        recovery: recovery::Recovery::default(),
        depth: 0,
        peak: 0,
        is_in_angles: false,
        open: OpenLists {
            exprs: Vec::with_capacity(16),
            stmts: Vec::with_capacity(32),
            ..OpenLists::default()
        },
        hlsl,
    };
    if p.is_glsl() {
        p.syntax.glsl_declarations = Arena::with_capacity(count / 12);
        p.syntax.glsl_declarators = Arena::with_capacity(count / 8);
    } else {
        p.syntax.hlsl_declarations = Arena::with_capacity(count / 8);
        p.syntax.hlsl_declarators = Arena::with_capacity(count / 8);
        p.syntax.hlsl_annotations = Arena::with_capacity(16);
    }
    let mut directives = input.directives.as_slice();
    loop {
        let (start, is_last) = (p.at, p.token.is_end());
        p.recovery.item = start;
        let declaration = if is_last {
            None
        } else {
            (grammar.item)(&mut p)
        };
        let is_dropped = !is_last && p.recover_declaration(start);
        let mut following = p.syntax.items.len();
        while let [(before, directive), rest @ ..] = directives
            && (*before < p.at || is_last)
        {
            let is_in_body = p.body_start > start && *before > p.body_start;
            match directive {
                Directive::Extension { .. } if is_in_body => {
                    p.syntax.items.push(Item::Directive(directive.clone()))
                }
                _ => {
                    p.syntax
                        .items
                        .insert(following, Item::Directive(directive.clone()));
                    following += 1;
                }
            }
            directives = rest;
        }
        if is_last {
            p.mute_consequences();
            return p.syntax;
        }
        if !is_dropped && let Some(declaration) = declaration {
            let item = Item::Declaration(declaration);
            match following == p.syntax.items.len() {
                true => p.syntax.items.push(item),
                false => p.syntax.items.insert(following, item),
            }
        }
    }
}

impl Parser<'_> {
    #[inline(always)]
    fn is_glsl(&self) -> bool {
        matches!(self.grammar.language, Language::Glsl)
    }

    #[inline(always)]
    fn at(&self, symbol: Symbol) -> bool {
        self.token.is(symbol)
    }

    /// The token with this index, or the end.
    #[inline(always)]
    fn token_at(&self, index: usize) -> &Token {
        if index < self.tokens.len() && !self.has_failed {
            return &self.tokens[index];
        }
        &self.tokens[self.tokens.len() - 1]
    }

    /// The token `distance` after the next.
    #[inline(always)]
    fn ahead(&self, distance: usize) -> &Token {
        self.token_at(self.at + distance)
    }

    /// Moves past the next token and returns its span.
    #[inline]
    fn bump(&mut self) -> Span {
        if let Kind::End = self.token.kind {
            return self.previous;
        }
        self.advance();
        self.previous
    }

    /// Moves past the next token, which is not the end.
    #[inline]
    fn advance(&mut self) {
        self.previous = self.token.span;
        self.at = self.at.wrapping_add(1);
        self.token = self.tokens[self.at];
    }

    #[inline(always)]
    fn eat(&mut self, symbol: Symbol) -> bool {
        let is_next = self.at(symbol);
        if is_next {
            self.advance();
        }
        is_next
    }

    #[inline]
    fn expect(&mut self, symbol: Symbol) {
        if !self.eat(symbol) {
            self.expected_symbol(symbol);
        }
    }

    #[inline]
    fn expect_semicolon(&mut self) {
        if !self.eat(Symbol::SEMICOLON) {
            self.miss_semicolon();
        }
    }

    /// Takes `closer` and returns true if it is next. Also true at the end, which is reported
    /// against `opener`.
    #[inline]
    fn closes(&mut self, closer: Symbol, opener: Span) -> bool {
        if self.token.is_end() {
            if !self.has_failed {
                let closer = self.names.text(closer);
                self.stumble(messages::unclosed(closer, self.token.span, opener));
            }
            return true;
        }
        self.eat(closer)
    }

    /// From `start` to the last token taken.
    #[inline(always)]
    fn since(&self, start: Span) -> Span {
        start.to(self.previous)
    }

    /// Any word, keywords too.
    fn word(&mut self) -> Name {
        if !self.token.is_word() {
            self.expected("a name");
        }
        Name {
            symbol: self.token.symbol,
            span: self.bump(),
        }
    }

    /// The name that `rule` reads, if a word comes next.
    fn optional_name(&mut self, rule: fn(&mut Parser<'_>) -> Name) -> Name {
        match self.token.is_word() {
            true => rule(self),
            false => self.no_name(),
        }
    }

    /// Stands for a name that is left out.
    fn no_name(&self) -> Name {
        Name {
            symbol: Symbol::EMPTY,
            span: self.previous,
        }
    }

    /// The index after the bracket that closes the one at `index`. That of the end if none does, or
    /// if they nest too deeply.
    fn after_brackets(&self, mut index: usize) -> usize {
        let mut depth = 0;
        loop {
            match self.token_at(index).symbol {
                _ if depth > MOST_DEPTH => return self.tokens.len() - 1,
                Symbol::LEFT_PAREN | Symbol::LEFT_BRACKET | Symbol::LEFT_BRACE => depth += 1,
                Symbol::RIGHT_PAREN | Symbol::RIGHT_BRACKET | Symbol::RIGHT_BRACE if depth <= 1 => {
                    return index + 1;
                }
                Symbol::RIGHT_PAREN | Symbol::RIGHT_BRACKET | Symbol::RIGHT_BRACE => depth -= 1,
                Symbol::EMPTY => return index,
                _ => {}
            }
            index += 1;
        }
    }

    /// The index after the `[..]`s that start at `index`.
    fn after_sizes(&self, mut index: usize) -> usize {
        while self.token_at(index).is(Symbol::LEFT_BRACKET) {
            index = self.after_brackets(index);
        }
        index
    }

    /// Goes a level deeper, until [`Self::leave`].
    #[inline(always)]
    fn enter(&mut self) {
        self.depth += 1;
        if self.depth > self.peak {
            self.raise_peak();
        }
    }

    #[inline(always)]
    fn leave(&mut self) {
        self.depth -= 1;
    }

    fn raise_peak(&mut self) {
        self.peak += 1;
        if self.peak > MOST_DEPTH {
            self.fail(|p| messages::too_deep(p.token.span));
            self.recovery.has_given_up = true;
        }
    }
}
