//! What a name can stand for.

use crate::check::hlsl::families::Patch;
use crate::check::hlsl::numeric_names::Alias;
use crate::options::Matrices;
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::Access;
use crate::tree::{ExprId, FunctionId, Member, StructId, Type, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SpaceId(pub(super) u32);

impl SpaceId {
    pub(crate) const GLOBAL: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TemplateId(pub(crate) u32);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    Variable(VariableId),
    /// A `const` variable whose value is known.
    Constant(ExprId),
    /// An expression without effects: an enumerator, a template's number, the place of a uniform.
    Value(ExprId),
    /// A `const` global without `static`. It is a uniform, but its initialiser serves where only a
    /// constant will do.
    UniformWithDefault {
        place: ExprId,
        default: ExprId,
    },
    Field(StructId, Field),
    /// One overload. Each is a declaration of its own.
    Function(Candidate),
    Type(Declared),
    Namespace(SpaceId),
    /// Of structs, aliases or variables.
    Template(TemplateId),
    /// Another name for a built-in template, such as `vector`.
    BuiltIn(Symbol),
}

impl Meaning {
    /// Whether `::` may follow its name.
    pub(super) fn has_members(self) -> bool {
        matches!(self, Self::Type(_) | Self::Namespace(_) | Self::Template(_))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Candidate {
    Function(FunctionId),
    Template(TemplateId),
}

/// One declaration of a name.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub(crate) meaning: Meaning,
    pub(crate) span: Span,
    /// The space that it is declared in or, if it is a local, the one around it.
    pub(super) home: SpaceId,
    pub(super) access: Access,
    /// Whether what it means follows from the arguments of a template.
    pub(super) is_dependent: bool,
    /// Whether the name may be declared again in the same scope.
    pub(super) is_weak: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Field {
    pub(crate) ty: Type,
    /// Bit-fields share members.
    pub(crate) member: u32,
    /// A bit-field's offset and width.
    pub(crate) bits: Option<(u8, u8)>,
    pub(crate) alias: Option<Alias>,
}

/// What a template is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Argument {
    Type(Declared),
    Value(i64),
    Template(TemplateId),
    /// Such as `vector`.
    BuiltIn(Symbol),
}

/// A type with what a `typedef` or a template argument carries beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Declared {
    pub(crate) ty: Type,
    pub(crate) is_const: bool,
    /// Only `decltype` makes one. It matters to templates, and is otherwise a copy.
    pub(crate) is_reference: bool,
    /// Of the matrices in it, where the source says.
    pub(crate) matrices: Option<Matrices>,
    /// Of its scalar.
    pub(crate) alias: Option<Alias>,
    pub(crate) patch: Option<Patch>,
    /// Whether it is a rasteriser-ordered view.
    pub(crate) is_ordered: bool,
    /// Whether it is `globallycoherent`.
    pub(crate) is_coherent: bool,
}

impl Declared {
    pub(crate) const ERROR: Self = Self::of(Type::Error);

    pub(crate) const fn of(ty: Type) -> Self {
        Self {
            ty,
            is_const: false,
            is_reference: false,
            matrices: None,
            alias: None,
            patch: None,
            is_ordered: false,
            is_coherent: false,
        }
    }

    pub(crate) fn of_member(member: &Member) -> Self {
        let is_stored_by_rows = member.decorations.has(::spirv::Decoration::ColMajor);
        Self {
            matrices: Some(if is_stored_by_rows {
                Matrices::RowMajor
            } else {
                Matrices::ColumnMajor
            }),
            ..Self::of(member.ty)
        }
    }
}
