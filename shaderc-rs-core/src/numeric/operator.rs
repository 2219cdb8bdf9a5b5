//! The operators that both languages share.

/// Each acts on every component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    Negate,
    /// Of `bool`s.
    Not,
    /// Of integers.
    Complement,
}

/// Unless said otherwise, the operands have one scalar, they have one shape or either is a single
/// scalar, and the operation acts on every component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// With the sign of the dividend: HLSL's `%`.
    Remainder,
    /// With the sign of the divisor: GLSL's `%` and `mod`.
    Modulo,
    /// The right operand may have any integer scalar.
    ShiftLeft,
    ShiftRight,
    /// Of integers, or of `bool`s with both operands evaluated.
    And,
    Or,
    Xor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    /// Compares whole values of any one type, to one `bool`.
    AllEqual,
    AnyNotEqual,
    /// Of scalar `bool`s. The right operand is evaluated only if it decides.
    AndThen,
    OrElse,
    /// SPIR-V's product of two float matrices, or of one and a vector. All sizes are 2 or more.
    MatrixProduct,
}

impl BinaryOp {
    #[inline(always)]
    pub(crate) fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    /// Whether it compares each component.
    pub(crate) fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(
            self,
            Less | LessEqual | Greater | GreaterEqual | Equal | NotEqual
        )
    }
}
