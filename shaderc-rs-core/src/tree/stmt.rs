//! Statements.

use ::spirv::{LoopControl, SelectionControl};

use super::{ExprId, Number, Operand};
use crate::arena::{Id, List};
use crate::source::Span;

/// Statements in order. Some may follow a jump, and so be unreachable.
pub(crate) type Block = List<Stmt>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stmt {
    pub(crate) kind: StmtKind,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum StmtKind {
    /// `discard` and its kin are instructions, and so expressions too.
    Expr(ExprId),
    /// A whole `else if` ladder.
    If {
        arms: List<Arm>,
        otherwise: Block,
    },
    Switch {
        selector: ExprId,
        cases: List<Case>,
        control: SelectionControl,
    },
    Loop(Id<Loop>),
    Break,
    Continue,
    Return(Option<ExprId>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm {
    pub(crate) condition: ExprId,
    pub(crate) body: Block,
    pub(crate) control: SelectionControl,
}

/// One label with the statements up to the next, into which they fall through.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Case {
    /// Of the selector's type. `None` is `default`.
    pub(crate) label: Option<Number>,
    pub(crate) body: Block,
    #[cfg_attr(
        not(feature = "commands"),
        expect(dead_code, reason = "only the dump shows it")
    )]
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Loop {
    pub(crate) condition: Option<ExprId>,
    pub(crate) test: LoopTest,
    /// Runs after the body and after `continue`.
    pub(crate) step: Option<ExprId>,
    pub(crate) body: Block,
    pub(crate) control: LoopControl,
    /// The literals that `control` takes, in the order of its bits.
    pub(crate) parameters: List<Operand>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoopTest {
    BeforeBody,
    AfterBody,
}
