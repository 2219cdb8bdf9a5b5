//! Intrinsics, and the methods of resources.

use super::Checker;
use crate::check::messages::unsupported;
use crate::source::{Span, Symbol};
use crate::syntax::Name;
use crate::tree::{ExprId, Type};

pub(super) fn is_function(_: &str) -> bool {
    false
}

pub(super) fn is_template(_: &str) -> bool {
    false
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    std::iter::empty()
}

pub(super) fn call(checker: &mut Checker, _: Name, _: &[Type], _: &[ExprId], span: Span) -> ExprId {
    checker.cx.fail(unsupported("this intrinsic", span))
}

pub(super) fn method(
    checker: &mut Checker,
    _: ExprId,
    _: Name,
    _: &[Type],
    _: &[ExprId],
    span: Span,
) -> ExprId {
    checker.cx.fail(unsupported("this method", span))
}

pub(super) fn index(checker: &mut Checker, _: ExprId, _: ExprId, span: Span) -> ExprId {
    checker.cx.fail(unsupported("indexing a resource", span))
}

pub(super) fn index_twice(
    checker: &mut Checker,
    _: ExprId,
    _: Symbol,
    _: ExprId,
    _: ExprId,
    span: Span,
) -> ExprId {
    checker.cx.fail(unsupported("indexing a resource", span))
}
