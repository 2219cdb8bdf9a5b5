//! Statements.

use super::Parser;
use super::expression::{enclosed, expression};
use super::parts::attributes;
use super::recovery::Failed;
use crate::arena::List;
use crate::preprocess::Directive;
use crate::source::{Span, Symbol};
use crate::syntax::{Arm, Attribute, Condition, ExprKind, Stmt, StmtId, StmtKind};

impl<'a> Parser<'a> {
    /// Takes the directives in this body that stand before the token `end`.
    fn take_directives(&mut self, end: usize) -> &'a [(usize, Directive)] {
        let count = self
            .inner_directives
            .partition_point(|&(before, _)| before <= end);
        let taken;
        (taken, self.inner_directives) = self.inner_directives.split_at(count);
        taken
    }

    /// Lets the `#extension`s that lead a statement act from it on, and those in its midst too
    /// unless it holds other statements.
    fn place_directives(&mut self, statement: StmtId, leading: &[(usize, Directive)]) {
        let within = match self.syntax[statement].kind {
            StmtKind::Expr(_) | StmtKind::Declaration(_) | StmtKind::Return(_) => {
                self.take_directives(self.at - 1)
            }
            _ => &[],
        };
        for (_, directive) in leading.iter().chain(within) {
            if let Directive::Extension { .. } = directive {
                self.syntax
                    .inner_directives
                    .push((statement, directive.clone()));
            }
        }
    }

    #[inline(always)]
    fn finish_stmt(&mut self, start: Span, attributes: List<Attribute>, kind: StmtKind) -> StmtId {
        let span = self.since(start);
        self.syntax.stmts.push(Stmt {
            kind,
            attributes,
            span,
        })
    }
}

/// attributes? (compound | simple). Recovers from its own mistakes.
#[inline(always)]
fn statement(p: &mut Parser<'_>) -> StmtId {
    match p.inner_directives {
        [] => plain_statement(p),
        _ => statement_among_directives(p),
    }
}

fn statement_among_directives(p: &mut Parser<'_>) -> StmtId {
    let leading = p.take_directives(p.at);
    let statement = plain_statement(p);
    p.place_directives(statement, leading);
    statement
}

fn plain_statement(p: &mut Parser<'_>) -> StmtId {
    let (had_failed, before_attributes) = (p.has_failed, p.at);
    p.enter();
    let mut attributes = attributes(p);
    let (first, start) = (p.at, p.token.span);
    let mut kind = match p.token.symbol {
        Symbol::LEFT_BRACE => StmtKind::Block(braced(p)),
        Symbol::IF => if_ladder(p),
        Symbol::SWITCH => scoped(p, switch),
        Symbol::WHILE => scoped(p, while_loop),
        Symbol::FOR => scoped(p, for_loop),
        Symbol::DO => do_while(p),
        Symbol::CASE | Symbol::DEFAULT => label(p),
        Symbol::RETURN => return_statement(p),
        Symbol::BREAK => keyword(p, StmtKind::Break),
        Symbol::CONTINUE => keyword(p, StmtKind::Continue),
        Symbol::DISCARD => keyword(p, StmtKind::Discard),
        _ => match (p.grammar.keyword_statement)(p) {
            Some(kind) => keyword(p, kind),
            None => simple(p, attributes),
        },
    };
    p.leave();
    let is_declaration = matches!(kind, StmtKind::Declaration(_));
    if is_declaration {
        attributes = List::EMPTY;
    }
    if !had_failed && p.has_failed {
        if is_declaration {
            kind = if_usable(p, first, kind);
            p.look_for_function(before_attributes);
        }
        p.recover(first, Failed::Statement);
        let mut lost = p.tokens[first + 1..p.at.max(first + 1)].iter();
        if !is_declaration && lost.any(|token| token.is(Symbol::RETURN)) {
            let parts = [kind, StmtKind::Error].map(|it| p.finish_stmt(start, List::EMPTY, it));
            kind = StmtKind::Block(p.syntax.stmt_lists.push_all(&parts));
        }
    }
    p.finish_stmt(start, attributes, kind)
}

/// A statement that starts with the token `first`, unless it is a declaration that has failed
/// before its value.
fn if_usable(p: &Parser<'_>, first: usize, kind: StmtKind) -> StmtKind {
    match kind {
        StmtKind::Declaration(_) if p.has_failed && !p.is_usable(first) => StmtKind::Error,
        _ => kind,
    }
}

/// A function's body.
pub(super) fn body(p: &mut Parser<'_>) -> StmtId {
    let start = p.token.span;
    if p.is_glsl() && matches!(p.directives, [.., (last, _)] if *last > p.at) {
        (p.body_start, p.inner_directives) = (p.at, p.directives);
        p.take_directives(p.at);
    }
    let kind = StmtKind::Block(braced(p));
    p.inner_directives = &[];
    p.finish_stmt(start, List::EMPTY, kind)
}

/// `{` statement* `}`
fn braced(p: &mut Parser<'_>) -> List<StmtId> {
    let (opener, base) = (p.token.span, p.open.stmts.len());
    p.expect(Symbol::LEFT_BRACE);
    let outer = p.hlsl.scopes.enter_block();
    while !p.closes(Symbol::RIGHT_BRACE, opener) {
        let next = statement(p);
        p.open.stmts.push(next);
    }
    p.hlsl.scopes.return_to(outer);
    p.syntax.stmt_lists.take_from(&mut p.open.stmts, base)
}

fn scoped(p: &mut Parser<'_>, rule: fn(&mut Parser<'_>) -> StmtKind) -> StmtKind {
    let outer = p.hlsl.scopes.enter_block();
    let kind = rule(p);
    p.hlsl.scopes.return_to(outer);
    kind
}

/// declaration | expression? `;`
fn simple(p: &mut Parser<'_>, attributes: List<Attribute>) -> StmtKind {
    if p.eat(Symbol::SEMICOLON) {
        return StmtKind::Empty;
    }
    if (p.grammar.starts_declaration)(p) {
        return StmtKind::Declaration((p.grammar.local_declaration)(p, attributes));
    }
    let value = expression(p);
    p.expect_semicolon();
    StmtKind::Expr(value)
}

fn keyword(p: &mut Parser<'_>, kind: StmtKind) -> StmtKind {
    p.bump();
    p.expect_semicolon();
    kind
}

/// `return` expression? `;`
fn return_statement(p: &mut Parser<'_>) -> StmtKind {
    p.bump();
    let value = if p.at(Symbol::SEMICOLON) {
        None
    } else {
        Some(expression(p))
    };
    p.expect_semicolon();
    StmtKind::Return(value)
}

/// `case` expression `:` | `default` `:`
fn label(p: &mut Parser<'_>) -> StmtKind {
    let has_value = p.at(Symbol::CASE);
    p.bump();
    let value = has_value.then(|| expression(p));
    p.expect(Symbol::COLON);
    StmtKind::Case(value)
}

/// expression | type name `=` initializer
fn condition(p: &mut Parser<'_>, may_declare: bool) -> Condition {
    if !may_declare || !(p.grammar.starts_declaration)(p) {
        let value = expression(p);
        return Condition {
            declaration: None,
            value,
        };
    }
    let first = p.at;
    let (declaration, name) = (p.grammar.condition_declaration)(p);
    Condition {
        declaration: (!p.has_failed || p.is_usable(first)).then_some(declaration),
        value: p.finish_expr(name.span, ExprKind::Name(name.symbol)),
    }
}

/// A keyword, then `(` condition `)`
fn head(p: &mut Parser<'_>) -> Condition {
    let may_declare = !p.is_glsl() || p.at(Symbol::WHILE);
    p.bump();
    p.expect(Symbol::LEFT_PAREN);
    let condition = condition(p, may_declare);
    p.expect(Symbol::RIGHT_PAREN);
    condition
}

/// `if` head statement (`else` attributes? `if` head statement)* (`else` statement)?
fn if_ladder(p: &mut Parser<'_>) -> StmtKind {
    let (first, mut arm_attributes) = (p.open.arms.len(), List::EMPTY);
    let otherwise = loop {
        let arm = Arm {
            attributes: arm_attributes,
            condition: head(p),
            body: statement(p),
        };
        p.open.arms.push(arm);
        if !p.eat(Symbol::ELSE) {
            break None;
        }
        if !p.token_at(p.after_sizes(p.at)).is(Symbol::IF) {
            break Some(statement(p));
        }
        arm_attributes = attributes(p);
        if !p.at(Symbol::IF) {
            p.expected_symbol(Symbol::IF);
        }
    };
    let arms = p.syntax.arms.take_from(&mut p.open.arms, first);
    StmtKind::If { arms, otherwise }
}

/// `switch` head `{` statement* `}`
fn switch(p: &mut Parser<'_>) -> StmtKind {
    StmtKind::Switch {
        selector: head(p),
        body: braced(p),
    }
}

/// `while` head statement
fn while_loop(p: &mut Parser<'_>) -> StmtKind {
    StmtKind::While {
        condition: head(p),
        body: statement(p),
    }
}

/// `do` statement `while` `(` expression `)` `;`
fn do_while(p: &mut Parser<'_>) -> StmtKind {
    p.bump();
    let body = statement(p);
    p.expect(Symbol::WHILE);
    p.expect(Symbol::LEFT_PAREN);
    let condition = enclosed(p, Symbol::RIGHT_PAREN);
    p.expect_semicolon();
    StmtKind::DoWhile { body, condition }
}

/// `for` `(` simple condition? `;` expression? `)` statement
fn for_loop(p: &mut Parser<'_>) -> StmtKind {
    p.bump();
    p.expect(Symbol::LEFT_PAREN);
    let (first, span) = (p.at, p.token.span);
    let start = simple(p, List::EMPTY);
    let start = p.finish_stmt(span, List::EMPTY, if_usable(p, first, start));
    let condition = (!p.at(Symbol::SEMICOLON)).then(|| condition(p, true));
    p.expect(Symbol::SEMICOLON);
    let step = (!p.at(Symbol::RIGHT_PAREN)).then(|| expression(p));
    p.expect(Symbol::RIGHT_PAREN);
    let body = statement(p);
    StmtKind::For {
        start,
        condition,
        step,
        body,
    }
}
