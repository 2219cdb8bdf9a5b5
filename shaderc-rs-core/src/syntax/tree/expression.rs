//! Expressions. Parentheses leave no node.

use super::{Name, Path, Segment, TypeId};
use crate::arena::{Id, List};
pub(crate) use crate::preprocess::{FloatSuffix, IntSuffix};
use crate::source::{Span, Symbol};

pub(crate) type ExprId = Id<Expr>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ExprKind {
    /// A mistake that has been reported.
    Error,
    Bool(bool),
    /// Also HLSL's `'a'`. Whether the value fits its type is left to the checker.
    Int {
        value: u64,
        suffix: IntSuffix,
        is_decimal: bool,
    },
    Float {
        value: f64,
        suffix: FloatSuffix,
    },
    /// With escapes resolved and adjacent literals joined.
    String(Symbol),
    Name(Symbol),
    /// HLSL: a name with `::` or template arguments, such as `vk::QueueFamilyScope` or `twice<T>`.
    Path(Path),
    /// HLSL.
    This,
    Unary(UnaryOp, ExprId),
    /// The span of the operator is the last field.
    Binary(BinaryOp, ExprId, ExprId, Span),
    /// `target = value`, or `target op= value`.
    Assign {
        op: Option<BinaryOp>,
        target: ExprId,
        value: ExprId,
    },
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// `a, b, c`, at least two.
    Sequence(List<ExprId>),
    Index {
        base: ExprId,
        index: ExprId,
    },
    /// A field or a swizzle.
    Member {
        base: ExprId,
        name: Name,
    },
    /// HLSL: `object.Base::field`.
    QualifiedMember {
        base: ExprId,
        path: Path,
    },
    /// In GLSL the callee is always a `Name`, which may be a type's: `vec3(1)`. In HLSL it is a
    /// `Name`, a `Path`, or any value with an `operator()`.
    Call {
        callee: ExprId,
        arguments: List<ExprId>,
    },
    /// `array.length()`, `buffer.Load<T>(0)`; more than one segment in `object.Base::method()`.
    MethodCall {
        object: ExprId,
        method: List<Segment>,
        arguments: List<ExprId>,
    },
    /// A call of what the parser knows to be a type: in GLSL `float[2](a, b)` and
    /// `coopmat<..>(0)`, in HLSL every constructor.
    Construct {
        ty: TypeId,
        arguments: List<ExprId>,
    },
    /// HLSL: `(T)value` and `static_cast<T>(value)`.
    Cast {
        ty: TypeId,
        value: ExprId,
    },
    /// HLSL.
    SizeOfType(TypeId),
    /// HLSL.
    SizeOfValue(ExprId),
    /// `{ a, b }`, as an initialiser or inside another list.
    List(List<ExprId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

impl UnaryOp {
    pub(crate) fn text(self) -> &'static str {
        ["+", "-", "!", "~", "++", "--", "++", "--"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BinaryOp {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    /// GLSL's `^^`.
    Xor,
    Or,
}

impl BinaryOp {
    pub(crate) fn text(self) -> &'static str {
        const TEXTS: [&str; 19] = [
            "*", "/", "%", "+", "-", "<<", ">>", "<", ">", "<=", ">=", "==", "!=", "&", "^", "|",
            "&&", "^^", "||",
        ];
        TEXTS[self as usize]
    }
}
