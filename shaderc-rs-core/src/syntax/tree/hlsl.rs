//! HLSL's declarations. What only the effect framework read (`<..>` annotations, state blocks,
//! techniques) leaves no node.

use super::{
    ArraySize, Attribute, DeclarationId, ExprId, Name, Path, Qualifier, Segment, StmtId,
    TemplateArgument, TypeId,
};
use crate::arena::List;
use crate::source::{Span, Symbol};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Declaration {
    pub(crate) kind: DeclarationKind,
    /// Those before it; for a struct, those after the keyword.
    pub(crate) attributes: List<Attribute>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum DeclarationKind {
    /// Globals, locals and fields. `struct S { .. } s;` has a type that is a
    /// [`Definition`](super::TypeKind::Definition).
    Variables {
        ty: TypeId,
        declarators: List<Declarator>,
    },
    /// `typedef T a, b[2];` and `using a = T;`.
    Typedef {
        ty: TypeId,
        declarators: List<Declarator>,
    },
    Function(Function),
    /// Stands alone for `struct S { .. };`.
    Struct(Struct),
    Enum(Enum),
    Buffer(Buffer),
    /// The name may be empty. `namespace a::b` is two of them.
    Namespace {
        name: Name,
        members: List<DeclarationId>,
    },
    /// `using namespace a::b;`.
    UsingNamespace(Path),
    /// `using a::b;`.
    Using(Path),
    /// `template<..>` and a function, struct, typedef, variable or another template. There are no
    /// parameters in an explicit specialization.
    Template {
        parameters: List<TemplateParameter>,
        declaration: DeclarationId,
    },
    /// `private:`, for the members that follow.
    Access(Access),
    StaticAssert {
        condition: ExprId,
        message: Option<Symbol>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Public,
    Protected,
    Private,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Declarator {
    /// The `S::` of `static const int S::count = 1;`.
    pub(crate) owner: List<Segment>,
    /// May be empty for a parameter or a bit-field.
    pub(crate) name: Name,
    /// The `<T, T>` of a variable template's specialization.
    pub(crate) specialization: Option<List<TemplateArgument>>,
    pub(crate) sizes: List<ArraySize>,
    pub(crate) annotations: List<Annotation>,
    /// Or a parameter's default.
    pub(crate) initializer: Option<ExprId>,
}

/// What follows a `:`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Annotation {
    Semantic(Name),
    /// `register(ps_5_0, t3[1], space2)`. The slot is as written: `t3`.
    Register {
        profile: Option<Name>,
        slot: Option<Name>,
        offset: Option<ExprId>,
        space: Option<Name>,
    },
    /// `packoffset(c1.y)`.
    PackOffset {
        slot: Name,
        component: Option<Name>,
        span: Span,
    },
    /// A bit-field's.
    Width(ExprId),
    /// glslang's `: layout(..)`.
    Layout(Qualifier),
    /// A ray payload's `read(caller, miss)` or `write(..)`, which Vulkan has no use for.
    Access,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Function {
    /// Holds `static`, `inline` and `export` too.
    pub(crate) result: TypeId,
    /// The `S<T>::` of a method that is defined outside its struct.
    pub(crate) owner: List<Segment>,
    /// An operator is named `operator+`, `operator[]` or `operator()`; a conversion is named
    /// `operator`, and its target is the result.
    pub(crate) name: Name,
    /// The `<int>` of an explicit specialization.
    pub(crate) specialization: Option<List<TemplateArgument>>,
    /// Empty for `(void)`.
    pub(crate) parameters: List<Parameter>,
    pub(crate) is_const: bool,
    pub(crate) annotations: List<Annotation>,
    /// A block, or `None` for a prototype.
    pub(crate) body: Option<StmtId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    pub(crate) attributes: List<Attribute>,
    pub(crate) ty: TypeId,
    /// The name may be empty.
    pub(crate) declarator: Declarator,
}

/// A `struct`, `class` or `interface`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Struct {
    pub(crate) is_interface: bool,
    /// The `lib::` of a struct that is defined or specialized outside its namespace or struct.
    /// An empty first name is the global namespace.
    pub(crate) owner: List<Segment>,
    /// May be empty.
    pub(crate) name: Name,
    /// The `<int, N>` of an explicit or partial specialization.
    pub(crate) specialization: Option<List<TemplateArgument>>,
    pub(crate) bases: List<TypeId>,
    /// `None` for `struct S;`.
    pub(crate) members: Option<List<DeclarationId>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Enum {
    /// `enum class`.
    pub(crate) is_scoped: bool,
    /// May be empty.
    pub(crate) name: Name,
    pub(crate) underlying: Option<TypeId>,
    pub(crate) enumerators: List<Enumerator>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Enumerator {
    pub(crate) name: Name,
    pub(crate) value: Option<ExprId>,
}

/// A `cbuffer` or `tbuffer`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Buffer {
    pub(crate) is_texture_buffer: bool,
    pub(crate) qualifiers: List<Qualifier>,
    /// May be empty.
    pub(crate) name: Name,
    pub(crate) annotations: List<Annotation>,
    pub(crate) members: List<DeclarationId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TemplateParameter {
    /// May be empty.
    pub(crate) name: Name,
    pub(crate) kind: TemplateParameterKind,
    pub(crate) default: Option<TemplateArgument>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TemplateParameterKind {
    Type,
    Value(TypeId),
    /// `template<typename> class`. Its own parameters leave no node.
    Template,
}

/// What the parser has to know of a name to tell a declaration from an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameKind {
    /// Or unknown.
    Value,
    Type,
    /// A type that takes arguments, if only optional ones: `vector`, `Texture2D`.
    TypeTemplate,
    /// `vk::RawBufferLoad`.
    FunctionTemplate,
}
