//! The parts of a numeric type: its scalar and its shape.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
    /// HLSL's `half` without 16-bit types: a `float` to all but overload resolution.
    Half,
    /// HLSL's minimum-precision types without 16-bit types: 32 bits wide, of relaxed precision.
    MinFloat,
    MinInt,
    MinUint,
    /// HLSL's literals without a suffix. They fold in 64 bits and are stored in 32.
    LiteralInt,
    LiteralFloat,
    /// Floats that are only stored and converted: bfloat16, and those of 8, 6 and 4 bits.
    BF16,
    E4M3,
    E5M2,
    E2M3,
    E3M2,
    /// A power of two.
    UE8M0,
    /// So many 64ths.
    MxInt8,
    E2M1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScalarClass {
    Bool,
    Signed,
    Unsigned,
    Float,
}

impl Scalar {
    pub(crate) const COUNT: usize = Self::E2M1 as usize + 1;
    pub(super) const ALL: [Self; Self::COUNT] = {
        use Scalar::*;
        [
            Bool,
            I8,
            U8,
            I16,
            U16,
            I32,
            U32,
            I64,
            U64,
            F16,
            F32,
            F64,
            Half,
            MinFloat,
            MinInt,
            MinUint,
            LiteralInt,
            LiteralFloat,
            BF16,
            E4M3,
            E5M2,
            E2M3,
            E3M2,
            UE8M0,
            MxInt8,
            E2M1,
        ]
    };

    pub(crate) const fn class(self) -> ScalarClass {
        use Scalar::*;
        match self {
            Bool => ScalarClass::Bool,
            I8 | I16 | I32 | I64 | MinInt | LiteralInt => ScalarClass::Signed,
            U8 | U16 | U32 | U64 | MinUint => ScalarClass::Unsigned,
            F16 | F32 | F64 | Half | MinFloat | LiteralFloat => ScalarClass::Float,
            BF16 | E4M3 | E5M2 | E2M3 | E3M2 | UE8M0 | MxInt8 | E2M1 => ScalarClass::Float,
        }
    }

    /// The width in the module. A `bool` has that of the `uint` that stands for it in buffers.
    pub(crate) const fn bits(self) -> u32 {
        match self {
            Self::E2M1 => 4,
            Self::E2M3 | Self::E3M2 => 6,
            Self::I8 | Self::U8 | Self::E4M3 | Self::E5M2 | Self::UE8M0 | Self::MxInt8 => 8,
            Self::I16 | Self::U16 | Self::F16 | Self::BF16 => 16,
            Self::I64 | Self::U64 | Self::F64 => 64,
            _ => 32,
        }
    }

    /// The scalar that SPIR-V has for this one.
    pub(crate) const fn stored(self) -> Self {
        match self {
            Self::Half | Self::MinFloat | Self::LiteralFloat => Self::F32,
            Self::MinInt | Self::LiteralInt => Self::I32,
            Self::MinUint => Self::U32,
            other => other,
        }
    }

    /// The stored scalar of this class and width, if there is one.
    pub(crate) const fn of(class: ScalarClass, bits: u32) -> Option<Self> {
        use ScalarClass::*;
        Some(match (class, bits) {
            (Bool, _) => Self::Bool,
            (Signed, 8) => Self::I8,
            (Signed, 16) => Self::I16,
            (Signed, 32) => Self::I32,
            (Signed, 64) => Self::I64,
            (Unsigned, 8) => Self::U8,
            (Unsigned, 16) => Self::U16,
            (Unsigned, 32) => Self::U32,
            (Unsigned, 64) => Self::U64,
            (Float, 16) => Self::F16,
            (Float, 32) => Self::F32,
            (Float, 64) => Self::F64,
            _ => return None,
        })
    }

    pub(crate) const fn is_float(self) -> bool {
        use Scalar::*;
        matches!(self, F16 | F32 | F64 | Half | MinFloat | LiteralFloat) || self.is_storage_only()
    }

    pub(crate) const fn is_integer(self) -> bool {
        use Scalar::*;
        matches!(
            self,
            I8 | U8 | I16 | U16 | I32 | U32 | I64 | U64 | MinInt | MinUint | LiteralInt
        )
    }

    pub(crate) const fn is_signed(self) -> bool {
        use Scalar::*;
        matches!(self, I8 | I16 | I32 | I64 | MinInt | LiteralInt)
    }

    /// Whether it is a float that has no arithmetic.
    #[inline(always)]
    pub(crate) const fn is_storage_only(self) -> bool {
        self as u8 >= Self::BF16 as u8
    }

    #[inline(always)]
    pub(crate) const fn is_literal(self) -> bool {
        matches!(self, Self::LiteralInt | Self::LiteralFloat)
    }

    #[inline(always)]
    pub(crate) const fn is_relaxed(self) -> bool {
        matches!(self, Self::MinFloat | Self::MinInt | Self::MinUint)
    }
}

/// HLSL allows a size of 1 anywhere, and matrices of any scalar. SPIR-V has neither, which is
/// lowering's concern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Scalar,
    Vector(u8),
    /// So many vectors of that size, as indexing yields them: GLSL's columns, HLSL's rows, and in
    /// both cases SPIR-V's columns. `mat3x2` and `float3x2` are both `Matrix(3, 2)`.
    Matrix(u8, u8),
    /// A vector of another size than 2 to 4, of a specialized one, or a cooperative vector. `kind`
    /// tells which, to the tree's `Types`.
    Long {
        count: u16,
        kind: u8,
    },
}

impl Shape {
    /// A scalar for 1, else a vector.
    #[inline(always)]
    pub(crate) const fn of_len(components: usize) -> Self {
        match components {
            1 => Self::Scalar,
            _ => Self::Vector(components as u8),
        }
    }

    pub(crate) const fn components(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Vector(size) => size as usize,
            Self::Long { count, .. } => count as usize,
            Self::Matrix(count, size) => count as usize * size as usize,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_questions_about_a_scalar_agree_with_its_class() {
        for (position, scalar) in Scalar::ALL.into_iter().enumerate() {
            assert_eq!(scalar as usize, position);
            let class = match (scalar.is_float(), scalar.is_integer(), scalar.is_signed()) {
                (true, false, false) => Some(ScalarClass::Float),
                (false, true, true) => Some(ScalarClass::Signed),
                (false, true, false) => Some(ScalarClass::Unsigned),
                (false, false, false) => Some(ScalarClass::Bool),
                _ => None,
            };
            assert_eq!(class, Some(scalar.class()), "{scalar:?}");
        }
    }
}
