//! Makes the typed tree from syntax.
//!
//! `glsl` and `hlsl` each own their declarations, conversions and resources. The files beside
//! them hold what both need, and never ask which language they serve: where the two differ, they
//! call on the [`Language`].
//!
//! A mistake is reported once. What is built from it has [`Type::Error`], and raises no more.

pub(crate) mod builtin;
mod calls;
mod context;
mod expression;
pub(crate) mod glsl;
pub(crate) mod hlsl;
pub(crate) mod messages;
mod overload;
mod place;
mod scopes;
mod statement;

use ::spirv::{LoopControl, SelectionControl};

use crate::arena::List;
use crate::source::Span;
use crate::syntax;
use crate::tree::{ExprId, Operand, Type};

use context::Context;

/// Ends the model, if there is one.
fn finish_model(language: &mut dyn Language) {
    if let Some(model) = language.cx().model.take() {
        for ty in model.types(&language.cx().module) {
            model.type_names.insert(ty, language.type_name(ty));
        }
    }
}

/// What the shared walks over statements and expressions leave to a language.
trait Language<'a> {
    fn cx(&mut self) -> &mut Context<'a>;

    /// As the user would write it.
    fn type_name(&self, ty: Type) -> String;

    fn open_scope(&mut self, kind: ScopeKind);

    fn close_scope(&mut self, kind: ScopeKind);

    /// A declaration inside a function. Its initialisers go to [`Context::emit_expr`].
    fn local_declaration(&mut self, declaration: syntax::DeclarationId);

    /// A directive that stands before the next statement. It comes again as an item.
    fn inner_directive(&mut self, _: &crate::preprocess::Directive) {}

    /// Any expression. It hands `Binary` on to [`expression::operator_chain`].
    fn expression(&mut self, expr: syntax::ExprId) -> ExprId;

    fn binary(&mut self, op: Operator, left: ExprId, right: ExprId) -> ExprId;

    /// Converts implicitly, or reports why not.
    fn convert(&mut self, value: ExprId, ty: Type) -> ExprId;

    /// The value of a `return` in a function that yields `ty`.
    fn returned(&mut self, value: syntax::ExprId, ty: Type) -> ExprId {
        let value = self.expression(value);
        self.convert(value, ty)
    }

    /// Makes a scalar `bool` of a statement's condition.
    fn condition(&mut self, value: ExprId) -> ExprId;

    /// Makes a scalar integer of a `switch`'s selector or of one of its labels.
    fn selector(&mut self, value: ExprId) -> ExprId;

    /// What the attributes of `statement` ask for. Not called where there are none.
    fn hints(&mut self, attributes: List<syntax::Attribute>, statement: &syntax::Stmt) -> Hints;

    /// The instruction for `discard`, `demote` and the other statements of one keyword.
    fn keyword_statement(&mut self, statement: &syntax::Stmt) -> ExprId;

    /// Whether a branch that constants rule out is no part of the shader.
    fn drops_dead_branches(&self) -> bool {
        false
    }

    /// `None` if the language allows it without a word.
    fn severity(&self, irregularity: Irregularity) -> Option<crate::diagnostic::Severity>;
}

/// A binary operator where it stands.
#[derive(Clone, Copy)]
struct Operator {
    kind: syntax::BinaryOp,
    span: Span,
    /// Of the operation with both operands.
    whole: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ScopeKind {
    /// Braces, a branch, or a `switch`.
    Block,
    /// What a `for` or `while` declares in its parentheses.
    LoopHeader,
    /// The body that follows a `LoopHeader`.
    LoopBody,
}

#[derive(Clone, Copy)]
struct Hints {
    selection: SelectionControl,
    looping: LoopControl,
    /// The literals that `looping` takes, in the order of its bits.
    parameters: List<Operand>,
}

impl Hints {
    const NONE: Self = Self {
        selection: SelectionControl::NONE,
        looping: LoopControl::NONE,
        parameters: List::EMPTY,
    };
}

/// What has a clear meaning, though not every language or version allows it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Irregularity {
    StatementBeforeFirstLabel,
    LabelInBraces,
    LabelEndsSwitch,
    /// `return f();` where both functions are `void`.
    VoidReturned,
    /// A function with a result has no `return` at all.
    NoReturn,
}
