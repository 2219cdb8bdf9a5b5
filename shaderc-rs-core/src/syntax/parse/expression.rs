//! Expressions, by precedence climbing.

use super::Parser;
use crate::arena::List;
use crate::diagnostic::Diagnostic;
use crate::preprocess::literal::{self, Number};
use crate::preprocess::{Kind, precedence};
use crate::source::{Span, Symbol};
use crate::syntax::{BinaryOp, Expr, ExprId, ExprKind, IntSuffix, UnaryOp};

impl Parser<'_> {
    /// Adds an expression that ends with the last token taken.
    #[inline(always)]
    pub(super) fn finish_expr(&mut self, start: Span, kind: ExprKind) -> ExprId {
        let span = self.since(start);
        self.syntax.exprs.push(Expr { kind, span })
    }

    fn finish_exprs(&mut self, first: usize) -> List<ExprId> {
        (self.syntax.expr_lists).take_from(&mut self.open.exprs, first)
    }
}

/// assignment (`,` assignment)*
pub(super) fn expression(p: &mut Parser<'_>) -> ExprId {
    let start = p.token.span;
    let first = assignment(p);
    if !p.at(Symbol::COMMA) {
        return first;
    }
    let base = p.open.exprs.len();
    p.open.exprs.push(first);
    while p.eat(Symbol::COMMA) {
        let next = assignment(p);
        p.open.exprs.push(next);
    }
    let kind = ExprKind::Sequence(p.finish_exprs(base));
    p.finish_expr(start, kind)
}

/// An expression and `closer`. Inside brackets, `>` compares again.
pub(super) fn enclosed(p: &mut Parser<'_>, closer: Symbol) -> ExprId {
    let was_in_angles = std::mem::replace(&mut p.is_in_angles, false);
    let value = expression(p);
    p.is_in_angles = was_in_angles;
    p.expect(closer);
    value
}

/// binary (`?` expression `:` assignment | `=` assignment)?
pub(super) fn assignment(p: &mut Parser<'_>) -> ExprId {
    let start = p.token.span;
    p.enter();
    let mut value = binary(p, 0);
    if p.eat(Symbol::QUESTION) {
        let kind = ExprKind::Conditional {
            condition: value,
            then: enclosed(p, Symbol::COLON),
            otherwise: assignment(p),
        };
        value = p.finish_expr(start, kind);
    } else if let Some(op) = assignment_operator(p.token.symbol) {
        p.bump();
        let kind = ExprKind::Assign {
            op,
            target: value,
            value: assignment(p),
        };
        value = p.finish_expr(start, kind);
    }
    p.leave();
    value
}

/// A bit-field's width, which a `=` or `:` may follow.
pub(super) fn width(p: &mut Parser<'_>) -> ExprId {
    binary(p, 0)
}

/// Operands joined by the operators that bind more tightly than `above`.
fn binary(p: &mut Parser<'_>, above: u8) -> ExprId {
    let start = p.token.span;
    let mut left = match p.token.kind {
        Kind::Punctuation => unary(p),
        _ => postfix(p),
    };
    loop {
        let symbol = p.token.symbol;
        let binding = precedence(symbol);
        if binding <= above
            || p.is_in_angles && matches!(symbol, Symbol::GREATER | Symbol::SHIFT_RIGHT)
        {
            return left;
        }
        let operator = p.bump();
        p.enter();
        let right = binary(p, binding);
        p.leave();
        left = p.finish_expr(
            start,
            ExprKind::Binary(binary_operator(symbol), left, right, operator),
        );
    }
}

/// (`-` | `!` | `++` | ..) unary | cast | postfix
pub(super) fn unary(p: &mut Parser<'_>) -> ExprId {
    let start = p.token.span;
    let op = match p.token.symbol {
        Symbol::PLUS => UnaryOp::Plus,
        Symbol::MINUS => UnaryOp::Negate,
        Symbol::BANG => UnaryOp::Not,
        Symbol::TILDE => UnaryOp::Complement,
        Symbol::INCREMENT => UnaryOp::PreIncrement,
        Symbol::DECREMENT => UnaryOp::PreDecrement,
        Symbol::LEFT_PAREN => {
            return match (p.grammar.cast)(p) {
                Some(cast) => p.finish_expr(start, cast),
                None => postfix(p),
            };
        }
        _ => return postfix(p),
    };
    p.bump();
    let kind = ExprKind::Unary(op, nested_unary(p));
    p.finish_expr(start, kind)
}

pub(super) fn nested_unary(p: &mut Parser<'_>) -> ExprId {
    p.enter();
    let operand = unary(p);
    p.leave();
    operand
}

/// primary (`[` expression `]` | arguments | `.` member | `++` | `--`)*
fn postfix(p: &mut Parser<'_>) -> ExprId {
    let start = p.token.span;
    let outer_peak = p.peak;
    p.peak = p.depth;
    let mut value = primary(p);
    loop {
        // The operands of this operator lie beside `value`, not above it.
        let below = p.peak;
        let kind = match p.token.symbol {
            Symbol::LEFT_BRACKET => {
                p.bump();
                let index = enclosed(p, Symbol::RIGHT_BRACKET);
                ExprKind::Index { base: value, index }
            }
            Symbol::LEFT_PAREN
                if !p.is_glsl() || matches!(p.syntax[value].kind, ExprKind::Name(_)) =>
            {
                let arguments = arguments(p);
                ExprKind::Call {
                    callee: value,
                    arguments,
                }
            }
            Symbol::DOT => {
                p.bump();
                (p.grammar.member)(p, value)
            }
            symbol @ (Symbol::INCREMENT | Symbol::DECREMENT) => {
                p.bump();
                match symbol {
                    Symbol::INCREMENT => ExprKind::Unary(UnaryOp::PostIncrement, value),
                    _ => ExprKind::Unary(UnaryOp::PostDecrement, value),
                }
            }
            _ => break,
        };
        if p.peak == below {
            p.raise_peak();
        }
        value = p.finish_expr(start, kind);
    }
    if outer_peak > p.peak {
        p.peak = outer_peak;
    }
    value
}

fn primary(p: &mut Parser<'_>) -> ExprId {
    let start = p.token.span;
    let kind = p.token.kind;
    let kind = match kind {
        Kind::Number | Kind::Character => number(p),
        Kind::String => ExprKind::String(string(p)),
        _ if p.at(Symbol::LEFT_PAREN) => {
            p.bump();
            let value = enclosed(p, Symbol::RIGHT_PAREN);
            p.syntax.exprs[value].span = p.since(start);
            return value;
        }
        _ if p.eat(Symbol::TRUE) => ExprKind::Bool(true),
        _ if p.eat(Symbol::FALSE) => ExprKind::Bool(false),
        _ => (p.grammar.operand)(p),
    };
    p.finish_expr(start, kind)
}

fn number(p: &mut Parser<'_>) -> ExprKind {
    if let Some(value) = literal::plain_integer(p.names.bytes(p.token.symbol)) {
        p.advance();
        return ExprKind::Int {
            value,
            suffix: IntSuffix::None,
            is_decimal: true,
        };
    }
    let (text, span) = (p.names.text(p.token.symbol), p.token.span);
    let number: Result<_, Diagnostic> = match p.token.kind {
        Kind::Number => literal::number(text, span, p.grammar.language),
        _ => literal::character(text, span).map(|value| Number::Int {
            value,
            suffix: IntSuffix::None,
            is_decimal: true,
        }),
    };
    p.bump();
    match number {
        Ok(Number::Int {
            value,
            suffix,
            is_decimal,
        }) => ExprKind::Int {
            value,
            suffix,
            is_decimal,
        },
        Ok(Number::Float { value, suffix }) => ExprKind::Float { value, suffix },
        Err(mistake) => {
            p.report(mistake);
            ExprKind::Error
        }
    }
}

/// One or more string literals, joined.
pub(super) fn string(p: &mut Parser<'_>) -> Symbol {
    if p.token.kind != Kind::String {
        p.expected("a string");
    }
    let mut text = String::new();
    while p.token.kind == Kind::String {
        match literal::unquote(p.names.text(p.token.symbol), p.token.span) {
            Ok(part) => text.push_str(&part),
            Err(mistake) => p.report(mistake),
        }
        p.bump();
    }
    p.names.intern(&text)
}

/// `(` (assignment (`,` assignment)*)? `)`
pub(super) fn arguments(p: &mut Parser<'_>) -> List<ExprId> {
    p.open_parentheses();
    separated(p, Symbol::RIGHT_PAREN, assignment)
}

/// Items with commas between them, and `closer`. Only a `}` may follow a comma.
pub(super) fn separated(
    p: &mut Parser<'_>,
    closer: Symbol,
    item: fn(&mut Parser<'_>) -> ExprId,
) -> List<ExprId> {
    let was_in_angles = std::mem::replace(&mut p.is_in_angles, false);
    let base = p.open.exprs.len();
    let mut has_more = !p.at(closer);
    while has_more {
        let next = item(p);
        p.open.exprs.push(next);
        has_more = p.eat(Symbol::COMMA) && !(p.at(closer) && p.at(Symbol::RIGHT_BRACE));
    }
    p.expect_list_end(closer);
    p.is_in_angles = was_in_angles;
    p.finish_exprs(base)
}

/// `{` (initializer (`,` initializer)* `,`?)? `}`
pub(super) fn list(p: &mut Parser<'_>) -> ExprKind {
    p.bump();
    p.enter();
    let items = separated(p, Symbol::RIGHT_BRACE, initializer);
    p.leave();
    ExprKind::List(items)
}

/// list | assignment
pub(super) fn initializer(p: &mut Parser<'_>) -> ExprId {
    if !p.at(Symbol::LEFT_BRACE) {
        return assignment(p);
    }
    let start = p.token.span;
    let kind = list(p);
    p.finish_expr(start, kind)
}

/// `Some(None)` for `=`.
#[inline]
pub(super) fn assignment_operator(symbol: Symbol) -> Option<Option<BinaryOp>> {
    Some(Some(match symbol {
        Symbol::ASSIGN => return Some(None),
        Symbol::STAR_ASSIGN => BinaryOp::Multiply,
        Symbol::SLASH_ASSIGN => BinaryOp::Divide,
        Symbol::PERCENT_ASSIGN => BinaryOp::Remainder,
        Symbol::PLUS_ASSIGN => BinaryOp::Add,
        Symbol::MINUS_ASSIGN => BinaryOp::Subtract,
        Symbol::SHIFT_LEFT_ASSIGN => BinaryOp::ShiftLeft,
        Symbol::SHIFT_RIGHT_ASSIGN => BinaryOp::ShiftRight,
        Symbol::AMPERSAND_ASSIGN => BinaryOp::BitAnd,
        Symbol::CARET_ASSIGN => BinaryOp::BitXor,
        Symbol::BAR_ASSIGN => BinaryOp::BitOr,
        _ => return None,
    }))
}

/// For a symbol that has a [`precedence`].
fn binary_operator(symbol: Symbol) -> BinaryOp {
    match symbol {
        Symbol::STAR => BinaryOp::Multiply,
        Symbol::SLASH => BinaryOp::Divide,
        Symbol::PERCENT => BinaryOp::Remainder,
        Symbol::PLUS => BinaryOp::Add,
        Symbol::MINUS => BinaryOp::Subtract,
        Symbol::SHIFT_LEFT => BinaryOp::ShiftLeft,
        Symbol::SHIFT_RIGHT => BinaryOp::ShiftRight,
        Symbol::LESS => BinaryOp::Less,
        Symbol::GREATER => BinaryOp::Greater,
        Symbol::LESS_EQUAL => BinaryOp::LessEqual,
        Symbol::GREATER_EQUAL => BinaryOp::GreaterEqual,
        Symbol::EQUAL => BinaryOp::Equal,
        Symbol::NOT_EQUAL => BinaryOp::NotEqual,
        Symbol::AMPERSAND => BinaryOp::BitAnd,
        Symbol::CARET => BinaryOp::BitXor,
        Symbol::BAR => BinaryOp::BitOr,
        Symbol::AND => BinaryOp::And,
        Symbol::XOR => BinaryOp::Xor,
        _ => BinaryOp::Or,
    }
}
