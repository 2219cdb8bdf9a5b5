//! Expressions.

use ::spirv::{GlslStd450Op, Op};

use super::{BinaryOp, FunctionId, Number, Type, UnaryOp, VariableId};
use crate::arena::{Id, List};
use crate::opcode;
use crate::source::{Span, Symbol};

pub(crate) type ExprId = Id<Expr>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) ty: Type,
    pub(crate) constness: Constness,
    pub(crate) span: Span,
}

/// When the value is known, from earliest to latest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Constness {
    /// The expression is an [`ExprKind::Constant`].
    Constant,
    /// Made of specialization constants, by operations that SPIR-V allows on them.
    Specialized,
    Runtime,
}

/// The tag is a plain byte, since every walk matches on it.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum ExprKind {
    Error,
    /// All scalars of the value, flat: member by member, element by element, vector by vector.
    Constant(List<Number>),
    String(Symbol),
    /// The operand of an instruction that calls it.
    Function(FunctionId),
    Variable(VariableId),

    Member {
        base: ExprId,
        index: u32,
    },
    /// Of an array, matrix, vector or cooperative matrix, by an integer of any type.
    Index {
        base: ExprId,
        index: ExprId,
    },
    /// Of a scalar, vector or matrix.
    Swizzle {
        base: ExprId,
        swizzle: Swizzle,
    },
    /// Some bits of an integer, extended as the expression's type is signed or not. That type is
    /// as wide as the base's, or is `bool`.
    BitField {
        base: ExprId,
        offset: u8,
        width: u8,
    },
    /// The block that a buffer handle refers to.
    Contents(ExprId),
    /// The `int` counter of a structured buffer.
    Counter(ExprId),
    /// A texel of a storage image, with one to four components of the image's scalar.
    Texel {
        image: ExprId,
        coordinate: ExprId,
        sample: Option<ExprId>,
    },
    /// The length, as a `uint`, of the unsized array that ends a block.
    Length(ExprId),

    /// Each component to another scalar. The shape stays.
    Convert(ExprId),
    /// A struct or array from its members or elements. A numeric value from one scalar, which
    /// fills it; or from numeric values of its own scalar, whose components it takes in order and
    /// without remainder.
    Construct(List<ExprId>),
    Unary {
        op: UnaryOp,
        operand: ExprId,
    },
    Binary {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    },
    /// `?:` on a scalar condition. Only the chosen operand is evaluated.
    Conditional {
        condition: ExprId,
        accept: ExprId,
        reject: ExprId,
    },
    /// Evaluates all three. The condition is a scalar, or has the operands' shape.
    Select {
        condition: ExprId,
        accept: ExprId,
        reject: ExprId,
    },
    /// The operand, which may differ between invocations where it picks a resource.
    NonUniform(ExprId),

    /// Yields the value, which has the target's type.
    Assign {
        target: ExprId,
        value: ExprId,
    },
    /// `target op= value`, yielding the new value. Unless `op` is a shift, the target is converted
    /// to the value's scalar for the operation, and the result back.
    Compound {
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
    },
    /// `++` with [`BinaryOp::Add`], `--` with [`BinaryOp::Subtract`], on a numeric target.
    Step {
        op: BinaryOp,
        fixity: Fixity,
        target: ExprId,
    },
    /// Each argument has its parameter's type, and is a place unless that is `In`.
    Call {
        function: FunctionId,
        arguments: List<ExprId>,
    },
    /// Exactly this SPIR-V instruction, which has a result unless its type is `Void`. It may be
    /// one that ends a block, such as `OpKill`.
    Instruction {
        opcode: Opcode,
        operands: List<Operand>,
    },
    /// HLSL's `Append` with a vertex, `RestartStrip` without. Linking replaces it.
    Emit {
        stream: ExprId,
        vertex: Option<ExprId>,
    },
    /// HLSL's `GetAttributeAtVertex`: a pixel shader's input as one corner of the triangle has it.
    /// Linking replaces it.
    AtVertex {
        attribute: ExprId,
        vertex: ExprId,
    },

    /// Evaluates each, and yields the last unless its own type is `Void`.
    Sequence(List<ExprId>),
    /// Evaluates the operand, for `Bound` to recall later in the same `Sequence`.
    Bind(ExprId),
    /// The value that `Bind` got from this operand.
    Bound(ExprId),
}

/// One to four components, numbered flat as in [`ExprKind::Constant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Swizzle {
    components: [u8; 4],
    len: u8,
}

impl Swizzle {
    pub(crate) fn new(picked: &[u8]) -> Self {
        let (components, len) = match *picked {
            [x] => ([x, 0, 0, 0], 1),
            [x, y] => ([x, y, 0, 0], 2),
            [x, y, z] => ([x, y, z, 0], 3),
            [x, y, z, w] => ([x, y, z, w], 4),
            _ => unreachable!("a swizzle has one to four components"),
        };
        Self { components, len }
    }

    /// The first `len` of `components`, whose others are 0.
    pub(crate) fn first(components: [u8; 4], len: usize) -> Self {
        Self {
            components,
            len: len as u8,
        }
    }

    /// `len` components in a row.
    pub(crate) fn range(first: usize, len: usize) -> Self {
        let first = first as u8;
        Self::new(&[first, first + 1, first + 2, first + 3][..len])
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.len as usize
    }

    pub(crate) fn components(&self) -> &[u8] {
        match (&self.components, self.len) {
            ([picked @ .., _, _, _], 1) => picked,
            ([picked @ .., _, _], 2) => picked,
            ([picked @ .., _], 3) => picked,
            (picked, _) => picked,
        }
    }
}

/// Whether `++` and `--` yield the new value or the old.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fixity {
    Prefix,
    Postfix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Opcode {
    Core(Op),
    /// A conversion to floats of 8 bits that gives the largest number for what is too large.
    Saturating(Op),
    Std450(GlslStd450Op),
    /// Of another extended instruction set. It has a result even if its type is `Void`.
    /// With an empty `set`, it is a core instruction that is newer than this compiler.
    Extended {
        set: Symbol,
        number: u32,
    },
}

impl Opcode {
    pub(crate) fn row(self) -> &'static opcode::Row {
        match self {
            Self::Core(op) | Self::Saturating(op) => opcode::core(op),
            Self::Std450(op) => opcode::std450(op),
            Self::Extended { .. } => &opcode::UNKNOWN,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Value(ExprId),
    /// A pointer to this place, which is neither a bit-field nor a swizzle of several components.
    Place(ExprId),
    Literal(u32),
    Type(Type),
    /// A literal string. One that needs an id is the `Value` of an [`ExprKind::String`].
    Text(Symbol),
    /// A constant `uint`. Which memory model holds is known only once lowering has seen what the
    /// entry point reaches.
    ByModel {
        glsl450: u32,
        vulkan: u32,
    },
}
