//! GLSL's declarations.

use super::{ArraySize, Attribute, ExprId, Name, Qualifier, StmtId, TypeId};
use crate::arena::List;
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Declaration {
    pub(crate) kind: DeclarationKind,
    /// A function's are those before it and those after its parameters.
    pub(crate) attributes: List<Attribute>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum DeclarationKind {
    Variables(Variables),
    Function(Function),
    /// Reached only through [`TypeKind::Definition`](super::TypeKind::Definition).
    Struct(Struct),
    Block(Block),
    /// `precision highp float;`. The precision is the type's one qualifier.
    Precision(TypeId),
    /// Qualifiers alone: `layout(local_size_x = 8) in;`, `spirv_execution_mode(..);`.
    Defaults(List<Qualifier>),
    /// Qualifiers and names, but no type: `invariant a, b;`, `layout(buffer_reference) buffer B;`.
    /// Also `const float;`, since the parser can't tell.
    Requalify {
        qualifiers: List<Qualifier>,
        names: List<Name>,
    },
}

/// `const float a = 1, b[2];`. No declarators in `struct S { .. };`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Variables {
    pub(crate) ty: TypeId,
    pub(crate) declarators: List<Declarator>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Declarator {
    pub(crate) name: Name,
    pub(crate) sizes: List<ArraySize>,
    /// Never for a member or a block's instance.
    pub(crate) initializer: Option<ExprId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Struct {
    /// May be empty.
    pub(crate) name: Name,
    pub(crate) members: List<Variables>,
}

/// `uniform Name { .. } instance[2];`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub(crate) qualifiers: List<Qualifier>,
    pub(crate) name: Name,
    pub(crate) members: List<Variables>,
    pub(crate) instance: Option<Declarator>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Function {
    pub(crate) result: TypeId,
    pub(crate) name: Name,
    /// Empty for `(void)`.
    pub(crate) parameters: List<Parameter>,
    /// Whether the parameters end in `...`.
    pub(crate) is_variadic: bool,
    /// A block, or `None` for a prototype.
    pub(crate) body: Option<StmtId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    pub(crate) ty: TypeId,
    /// The name may be empty.
    pub(crate) declarator: Declarator,
}
