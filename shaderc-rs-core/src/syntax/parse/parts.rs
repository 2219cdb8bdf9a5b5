//! The parts of declarations that the languages share.

use super::Parser;
use super::expression::{arguments, assignment, initializer};
use crate::arena::{List, append};
use crate::preprocess::Token;
use crate::source::{Span, Symbol};
use crate::syntax::{
    ArraySize, Attribute, ExprId, ExprKind, Name, Qualifier, QualifierKind, Segment, Setting,
    TemplateArgument,
};

impl Parser<'_> {
    #[inline]
    pub(super) fn expect_list_end(&mut self, closer: Symbol) {
        if !self.eat(closer) && !self.has_failed {
            self.expected(&format!("`,` or `{}`", self.names.text(closer)));
        }
    }

    /// Takes a `>`, which may be the first half of another token.
    pub(super) fn expect_closing_angle(&mut self) {
        let rest = match self.token.symbol {
            Symbol::SHIFT_RIGHT => Symbol::GREATER,
            Symbol::GREATER_EQUAL => Symbol::ASSIGN,
            Symbol::SHIFT_RIGHT_ASSIGN => Symbol::GREATER_EQUAL,
            _ => return self.expect_list_end(Symbol::GREATER),
        };
        let Span { start, end } = self.token.span;
        self.previous = Span::new(start, start + 1);
        self.token = Token::new(self.token.kind, rest, Span::new(start + 1, end));
    }

    /// Takes the `(` of parameters or arguments, and the `void` of `(void)`.
    pub(super) fn open_parentheses(&mut self) {
        self.expect(Symbol::LEFT_PAREN);
        if self.at(Symbol::VOID) && self.ahead(1).is(Symbol::RIGHT_PAREN) {
            self.bump();
        }
    }

    /// A path of just this name.
    pub(super) fn lone_segment(&mut self, name: Name) -> List<Segment> {
        self.syntax.segments.push_all(&[Segment {
            name,
            arguments: None,
        }])
    }

    #[inline(always)]
    pub(super) fn at_double_bracket(&self) -> bool {
        self.at(Symbol::LEFT_BRACKET) && self.ahead(1).is(Symbol::LEFT_BRACKET)
    }
}

/// (`[[` attribute,* `]]` | `[` attribute,* `]`)*, the second in HLSL only.
#[inline(always)]
pub(super) fn attributes(p: &mut Parser<'_>) -> List<Attribute> {
    if p.at(Symbol::LEFT_BRACKET) {
        more_attributes(p, List::EMPTY)
    } else {
        List::EMPTY
    }
}

/// `earlier` and those that come next.
pub(super) fn more_attributes(p: &mut Parser<'_>, earlier: List<Attribute>) -> List<Attribute> {
    let first = p.open.attributes.len();
    append(&mut p.open.attributes, &p.syntax[earlier]);
    while p.at_double_bracket() || p.at(Symbol::LEFT_BRACKET) && !p.is_glsl() {
        p.bump();
        let is_double = p.eat(Symbol::LEFT_BRACKET);
        while !p.at(Symbol::RIGHT_BRACKET) {
            let next = attribute(p);
            p.open.attributes.push(next);
            if !p.eat(Symbol::COMMA) {
                break;
            }
        }
        p.expect(Symbol::RIGHT_BRACKET);
        if is_double {
            p.expect(Symbol::RIGHT_BRACKET);
        }
    }
    p.syntax.attributes.take_from(&mut p.open.attributes, first)
}

/// (name `::`)? name arguments?
fn attribute(p: &mut Parser<'_>) -> Attribute {
    let (start, mut namespace, mut name) = (p.token.span, Symbol::EMPTY, p.word());
    if p.eat(Symbol::SCOPE) {
        (namespace, name) = (name.symbol, p.word());
    }
    let arguments = if p.at(Symbol::LEFT_PAREN) {
        arguments(p)
    } else {
        List::EMPTY
    };
    let span = p.since(start);
    Attribute {
        namespace,
        name,
        arguments,
        span,
    }
}

/// (`[` assignment? `]`)*
#[inline(always)]
pub(super) fn sizes(p: &mut Parser<'_>) -> List<ArraySize> {
    match p.at(Symbol::LEFT_BRACKET) {
        true => some_sizes(p),
        false => List::EMPTY,
    }
}

fn some_sizes(p: &mut Parser<'_>) -> List<ArraySize> {
    let was_in_angles = std::mem::replace(&mut p.is_in_angles, false);
    let (first, depth) = (p.open.sizes.len(), p.depth);
    while p.at(Symbol::LEFT_BRACKET) && !p.at_double_bracket() {
        let start = p.bump();
        // Each size nests the type more deeply.
        p.enter();
        let length = (!p.at(Symbol::RIGHT_BRACKET)).then(|| assignment(p));
        p.expect(Symbol::RIGHT_BRACKET);
        let span = p.since(start);
        p.open.sizes.push(ArraySize { length, span });
    }
    (p.is_in_angles, p.depth) = (was_in_angles, depth);
    p.syntax.sizes.take_from(&mut p.open.sizes, first)
}

/// `layout` `(` name (`=` assignment)? ,+ `)`
pub(super) fn layout(p: &mut Parser<'_>) -> Qualifier {
    let start = p.bump();
    p.expect(Symbol::LEFT_PAREN);
    let first = p.open.settings.len();
    loop {
        let name = p.word();
        let value = if p.eat(Symbol::ASSIGN) {
            Some(assignment(p))
        } else {
            None
        };
        p.open.settings.push(Setting { name, value });
        if !p.eat(Symbol::COMMA) {
            break;
        }
    }
    p.expect_list_end(Symbol::RIGHT_PAREN);
    Qualifier {
        kind: QualifierKind::Layout(p.syntax.settings.take_from(&mut p.open.settings, first)),
        span: p.since(start),
    }
}

/// `<` argument,* `>`
pub(super) fn template_arguments(
    p: &mut Parser<'_>,
    argument: fn(&mut Parser<'_>) -> TemplateArgument,
) -> List<TemplateArgument> {
    p.expect(Symbol::LESS);
    p.enter();
    let was_in_angles = std::mem::replace(&mut p.is_in_angles, true);
    let first = p.open.template_arguments.len();
    let mut has_more = !matches!(p.token.symbol, Symbol::GREATER | Symbol::SHIFT_RIGHT);
    while has_more {
        let next = argument(p);
        p.open.template_arguments.push(next);
        has_more = p.eat(Symbol::COMMA);
    }
    p.is_in_angles = was_in_angles;
    p.leave();
    p.expect_closing_angle();
    (p.syntax.template_arguments).take_from(&mut p.open.template_arguments, first)
}

/// name arguments?, after `base.`
pub(super) fn member(p: &mut Parser<'_>, base: ExprId) -> ExprKind {
    let name = p.word();
    if !p.at(Symbol::LEFT_PAREN) {
        return ExprKind::Member { base, name };
    }
    ExprKind::MethodCall {
        object: base,
        method: p.lone_segment(name),
        arguments: arguments(p),
    }
}

/// (`=` initializer)?
#[inline]
pub(super) fn initial_value(p: &mut Parser<'_>) -> Option<ExprId> {
    if !p.eat(Symbol::ASSIGN) {
        return None;
    }
    let value = initializer(p);
    p.recovery.value_end = Some(p.at);
    Some(value)
}
