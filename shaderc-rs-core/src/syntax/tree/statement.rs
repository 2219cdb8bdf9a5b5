//! Statements and attributes.

use super::{DeclarationId, ExprId, Name};
use crate::arena::{Id, List};
use crate::source::{Span, Symbol};

pub(crate) type StmtId = Id<Stmt>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stmt {
    pub(crate) kind: StmtKind,
    /// Empty for a declaration, which holds its own.
    pub(crate) attributes: List<Attribute>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum StmtKind {
    /// `;`.
    Empty,
    /// A mistake that has been reported. It may have been a `return`.
    Error,
    Expr(ExprId),
    Declaration(DeclarationId),
    Block(List<StmtId>),
    /// `if`, then each `else if`, then `else`.
    If {
        arms: List<Arm>,
        otherwise: Option<StmtId>,
    },
    /// The labels stand among the statements of the body.
    Switch {
        selector: Condition,
        body: List<StmtId>,
    },
    /// `case value:`, or `default:`. Misplaced labels are left to the checker.
    Case(Option<ExprId>),
    While {
        condition: Condition,
        body: StmtId,
    },
    DoWhile {
        body: StmtId,
        condition: ExprId,
    },
    For {
        /// A declaration, an expression or empty.
        start: StmtId,
        condition: Option<Condition>,
        step: Option<ExprId>,
        body: StmtId,
    },
    Break,
    Continue,
    Return(Option<ExprId>),
    Discard,
    /// GLSL. As the next three, a keyword only after its `#extension` line.
    Demote,
    TerminateInvocation,
    /// `terminateRayEXT`.
    TerminateRay,
    /// `ignoreIntersectionEXT`.
    IgnoreIntersection,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm {
    /// Those between `else` and `if`. The first arm's are the statement's.
    pub(crate) attributes: List<Attribute>,
    pub(crate) condition: Condition,
    pub(crate) body: StmtId,
}

/// In `while (bool more = next())` the declaration is checked first, and the value is a `Name`
/// expression for what it declares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition {
    pub(crate) declaration: Option<DeclarationId>,
    pub(crate) value: ExprId,
}

/// `[unroll(3)]`, `[[unroll]]`, `[[vk::binding(0, 1)]]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attribute {
    /// `vk`, or [`Symbol::EMPTY`].
    pub(crate) namespace: Symbol,
    pub(crate) name: Name,
    pub(crate) arguments: List<ExprId>,
    pub(crate) span: Span,
}
