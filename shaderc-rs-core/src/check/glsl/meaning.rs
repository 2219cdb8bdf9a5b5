//! What a name can stand for.

use crate::arena::Id;
use crate::source::Span;
use crate::tree::{ExprId, Few, FunctionId, Type, VariableId};

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Variable(VariableId),
    /// A `const` that is a known value or a specialization constant, and where it is declared.
    Constant(ExprId, Span),
    /// Of a block without an instance name.
    Member(VariableId, usize),
    /// A struct or a buffer reference.
    Type(Type, Span),
    Functions(Overloads),
    /// The name of a block, which is of no use inside the shader.
    Block(Span),
}

/// The functions of one name that are declared before some point.
#[derive(Clone, Copy)]
pub(super) struct Overloads {
    /// All of that name, in the order of their first declarations.
    pub(super) set: Id<Few<FunctionId>>,
    pub(super) count: usize,
}
