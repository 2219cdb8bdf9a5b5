//! Types as written. Built-in types such as `vec3` and `void` are ordinary names.

use super::{DeclarationId, ExprId, Name, Qualifier, Setting};
use crate::arena::{Id, List};
use crate::options::Matrices;
use crate::source::{Span, Symbol};

pub(crate) type TypeId = Id<Type>;

/// A type with the qualifiers around it: `layout(location = 0) out vec4[2]`, `static const T`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Type {
    pub(crate) kind: TypeKind,
    /// In source order.
    pub(crate) qualifiers: List<Qualifier>,
    /// Outermost first. Those after a declared name are further out still.
    pub(crate) sizes: List<ArraySize>,
    /// HLSL: the `#pragma pack_matrix` in force here.
    pub(crate) pack_matrix: Option<Matrices>,
    /// Without the qualifiers.
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TypeKind {
    /// A mistake that has been reported.
    Error,
    /// HLSL's bare `unsigned` is the name `int` with that qualifier.
    Name(Symbol),
    /// A name with `::` or template arguments: `coopmat<..>`, `Texture2D<float>`, `T::Inner`.
    Path(Path),
    /// A struct or enum that is defined here. The definition is reached only this way.
    Definition(DeclarationId),
    /// HLSL: `decltype(value)`.
    Of(ExprId),
    /// GLSL: `spirv_type(extensions = ["..."], id = 21, 32, 1)`.
    Spirv {
        settings: List<Setting>,
        operands: List<SpirvOperand>,
    },
}

/// `[4]`, or `[]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArraySize {
    pub(crate) length: Option<ExprId>,
    pub(crate) span: Span,
}

/// `a::b<T>::c`, of at least one segment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    /// Whether it starts with `::`.
    pub(crate) is_global: bool,
    pub(crate) segments: List<Segment>,
}

/// One name of a path. An operator's name is one symbol without spaces, such as `operator+`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub(crate) name: Name,
    /// `Some` of an empty list for `<>`.
    pub(crate) arguments: Option<List<TemplateArgument>>,
}

/// The GLSL parser knows no types, so there a lone name is always a `Value`, even `float16_t`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TemplateArgument {
    Type(TypeId),
    Value(ExprId),
}

/// An operand of `spirv_type`. As in a template argument, a lone name is a `Value`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpirvOperand {
    pub(crate) argument: TemplateArgument,
    /// Whether `spirv_id` stands before it.
    pub(crate) is_id: bool,
}
