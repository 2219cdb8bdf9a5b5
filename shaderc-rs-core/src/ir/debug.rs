//! What a debugger is told of the source, beyond the spans.
//!
//! [`Op::Describe`](super::Op::Describe) ties a variable of the source to a value or a pointer, and
//! each instruction names the call that it was [`Inlined`] from. Its lexical scope follows from its
//! span, so no pass has to keep that.

use super::{FunctionId, TypeId};
use crate::arena::{Arena, Id};
use crate::source::{Span, Symbol};

pub(crate) type PartId = Id<Part>;

#[derive(Clone, Default)]
pub(crate) struct DebugInfo {
    /// By [`FunctionId`].
    pub(crate) functions: Vec<Signature>,
    pub(crate) variables: Arena<SourceVariable>,
    pub(crate) parts: Arena<Part>,
    /// The statements that are scopes.
    pub(crate) scopes: Vec<Span>,
    /// Each comes after the one that it is within.
    calls: Vec<InlinedCall>,
}

/// A function as the source declares it, which outlasts its body.
#[derive(Clone)]
pub(crate) struct Signature {
    pub(crate) name: Symbol,
    pub(crate) parameters: Vec<TypeId>,
}

#[derive(Clone, Copy)]
pub(crate) struct SourceVariable {
    pub(crate) name: Symbol,
    pub(crate) ty: TypeId,
    pub(crate) function: FunctionId,
    /// A parameter's place in the list, from 1.
    pub(crate) argument: Option<u32>,
    pub(crate) span: Span,
}

/// A variable, or what these indices select of it.
#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) variable: Id<SourceVariable>,
    pub(crate) indices: Vec<u32>,
}

/// The call that an instruction was inlined from. It fits in the padding of an instruction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Inlined(u16);

impl Inlined {
    /// The instruction is its function's own.
    pub(crate) const NOT: Self = Self(0);
}

#[derive(Clone, Copy)]
pub(crate) struct InlinedCall {
    pub(crate) callee: FunctionId,
    pub(crate) span: Span,
    /// That of the call itself.
    pub(crate) within: Inlined,
}

impl DebugInfo {
    pub(crate) fn new(scopes: Vec<Span>) -> Self {
        Self {
            scopes,
            ..Self::default()
        }
    }

    pub(crate) fn add_variable(&mut self, variable: SourceVariable) -> PartId {
        let variable = self.variables.push(variable);
        let indices = Vec::new();
        self.parts.push(Part { variable, indices })
    }

    pub(crate) fn add_part(&mut self, whole: PartId, index: u32) -> PartId {
        let mut part = self.parts[whole].clone();
        part.indices.push(index);
        self.parts.push(part)
    }

    /// `None` once there are as many as an instruction can name.
    pub(crate) fn add_call(&mut self, call: InlinedCall) -> Option<Inlined> {
        let inlined = Inlined(u16::try_from(self.calls.len() + 1).ok()?);
        self.calls.push(call);
        Some(inlined)
    }

    pub(crate) fn call(&self, inlined: Inlined) -> Option<InlinedCall> {
        Some(self.calls[usize::from(inlined.0).checked_sub(1)?])
    }

    /// Whether `inner` is `outer`, or a call that is made during it.
    pub(crate) fn is_within(&self, mut inner: Inlined, outer: Inlined) -> bool {
        while let Some(call) = self.call(inner).filter(|_| inner.0 > outer.0) {
            inner = call.within;
        }
        inner == outer
    }
}
