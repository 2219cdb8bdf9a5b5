//! The parts of an expression as it is written, for those who walk it without types.

use crate::syntax::{ExprId, ExprKind, Syntax, TypeId};

/// Adds the operands, of which the callee of a call is one.
pub(super) fn add_operands(syntax: &Syntax, kind: ExprKind, found: &mut Vec<ExprId>) {
    match kind {
        ExprKind::Call {
            callee: first,
            arguments,
        }
        | ExprKind::MethodCall {
            object: first,
            arguments,
            ..
        } => {
            found.extend_from_slice(&syntax[arguments]);
            found.push(first);
        }
        ExprKind::Construct {
            arguments: list, ..
        }
        | ExprKind::Sequence(list)
        | ExprKind::List(list) => {
            found.extend_from_slice(&syntax[list]);
        }
        ExprKind::Unary(_, base)
        | ExprKind::Cast { value: base, .. }
        | ExprKind::SizeOfValue(base)
        | ExprKind::Member { base, .. }
        | ExprKind::QualifiedMember { base, .. } => found.push(base),
        ExprKind::Binary(_, left, right, _)
        | ExprKind::Assign {
            target: left,
            value: right,
            ..
        }
        | ExprKind::Index {
            base: left,
            index: right,
        } => found.extend_from_slice(&[right, left]),
        ExprKind::Conditional {
            condition,
            then,
            otherwise,
        } => found.extend_from_slice(&[otherwise, then, condition]),
        _ => {}
    }
}

/// That of a constructor, a cast or a `sizeof`.
pub(super) fn written_type(kind: ExprKind) -> Option<TypeId> {
    match kind {
        ExprKind::Construct { ty, .. } | ExprKind::Cast { ty, .. } | ExprKind::SizeOfType(ty) => {
            Some(ty)
        }
        _ => None,
    }
}
