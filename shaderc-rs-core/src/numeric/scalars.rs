//! Sets of scalars.

use super::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scalars(u32);

impl Scalars {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const BOOL: Self = Self::of(&[Scalar::Bool]);
    pub(crate) const FLOAT: Self = Self::of(&[Scalar::F32]);
    pub(crate) const HALF: Self = Self::of(&[Scalar::F16]);
    /// Most of SPIR-V's transcendental functions take no doubles.
    pub(crate) const NARROW_FLOATS: Self = Self::of(&[Scalar::F16, Scalar::F32]);
    pub(crate) const FLOATS: Self = Self::NARROW_FLOATS.and(Self::of(&[Scalar::F64]));
    pub(crate) const WORDS: Self = Self::of(&[Scalar::I32, Scalar::U32]);
    pub(crate) const SIGNED: Self = Self::of(&[Scalar::I8, Scalar::I16, Scalar::I32, Scalar::I64]);
    pub(crate) const UNSIGNED: Self =
        Self::of(&[Scalar::U8, Scalar::U16, Scalar::U32, Scalar::U64]);
    pub(crate) const INTEGERS: Self = Self::SIGNED.and(Self::UNSIGNED);
    pub(crate) const NUMBERS: Self = Self::INTEGERS.and(Self::FLOATS);
    pub(crate) const ALL: Self = Self::NUMBERS.and(Self::BOOL);

    pub(crate) const fn of(scalars: &[Scalar]) -> Self {
        match scalars {
            [] => Self::NONE,
            [first, rest @ ..] => Self::of(rest).with(*first),
        }
    }

    #[inline(always)]
    pub(crate) const fn with(self, scalar: Scalar) -> Self {
        Self(self.0 | 1 << scalar as u32)
    }

    #[inline(always)]
    pub(crate) const fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    #[inline(always)]
    pub(crate) const fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    #[inline(always)]
    pub(crate) const fn is_any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn contains(self, scalar: Scalar) -> bool {
        self.0 & 1 << scalar as u32 != 0
    }
}

/// Takes the scalars out, integers before floats and narrow ones before wide ones.
impl Iterator for Scalars {
    type Item = Scalar;

    fn next(&mut self) -> Option<Scalar> {
        let first = *Scalar::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}
