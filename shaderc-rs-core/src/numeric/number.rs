//! Scalar constants and their arithmetic, as the device would do it.

use std::cmp::Ordering;

use super::small_float::{decode, encode};
use super::{BinaryOp, Scalar, ScalarClass, UnaryOp};

/// One scalar, whose [`Scalar`] is kept elsewhere. An integer is wrapped to its width and then
/// extended; a float is rounded to its precision and then held as an `f64`; a `bool` is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Number(u64);

impl Number {
    /// Zero of every scalar, and `false`.
    pub(crate) const ZERO: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn from_bool(value: bool) -> Self {
        Self(value as u64)
    }

    /// `value` as a `scalar` of any class.
    pub(crate) fn from_int(scalar: Scalar, value: i64) -> Self {
        match scalar {
            Scalar::I32 => return Self(value as i32 as u64),
            Scalar::U32 => return Self(value as u32 as u64),
            _ => {}
        }
        let spare = 64 - folding_bits(scalar);
        match scalar.class() {
            ScalarClass::Bool => Self::from_bool(value != 0),
            ScalarClass::Signed => Self((value << spare >> spare) as u64),
            ScalarClass::Unsigned => Self((value as u64) << spare >> spare),
            ScalarClass::Float => Self::from_float(scalar, value as f64),
        }
    }

    /// `value` as a `scalar` of any class. Integers truncate and saturate.
    pub(crate) fn from_float(scalar: Scalar, value: f64) -> Self {
        if let Scalar::F32 = scalar {
            return Self(f64::to_bits(value as f32 as f64));
        }
        let bits = folding_bits(scalar);
        match scalar.class() {
            ScalarClass::Bool => Self::from_bool(value != 0.0),
            ScalarClass::Unsigned if value >= 0.0 => {
                Self((value as u64).min(u64::MAX >> (64 - bits)))
            }
            ScalarClass::Unsigned => Self::from_int(scalar, value as i64),
            ScalarClass::Signed => {
                let max = i64::MAX >> (64 - bits);
                Self((value as i64).clamp(-max - 1, max) as u64)
            }
            ScalarClass::Float => Self(f64::to_bits(match bits {
                32 => value as f32 as f64,
                64 => value,
                _ => decode(scalar, encode(scalar, value)),
            })),
        }
    }

    /// From the bits that SPIR-V holds. A signalling NaN may turn quiet.
    pub(crate) fn from_bits(scalar: Scalar, bits: u64) -> Self {
        match scalar.stored() {
            Scalar::F32 => Self(f64::from(f32::from_bits(bits as u32)).to_bits()),
            Scalar::F64 => Self(bits),
            small if small.is_float() => Self(decode(small, bits as u16).to_bits()),
            integer => Self::from_int(integer, bits as i64),
        }
    }

    /// The bits that SPIR-V holds. A signed integer is sign-extended.
    pub(crate) fn to_bits(self, scalar: Scalar) -> u64 {
        match scalar.stored() {
            Scalar::F32 => (self.as_float() as f32).to_bits().into(),
            Scalar::F64 => self.0,
            small if small.is_float() => encode(small, self.as_float()).into(),
            integer => Self::from_int(integer, self.as_int()).0,
        }
    }

    #[inline(always)]
    pub(crate) const fn as_bool(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn as_int(self) -> i64 {
        self.0 as i64
    }

    #[inline(always)]
    pub(crate) const fn as_uint(self) -> u64 {
        self.0
    }

    pub(crate) const fn as_float(self) -> f64 {
        f64::from_bits(self.0)
    }

    pub(crate) fn convert(self, from: Scalar, to: Scalar) -> Self {
        match from.class() {
            ScalarClass::Float => Self::from_float(to, self.as_float()),
            ScalarClass::Unsigned if to.is_float() => Self::from_float(to, self.0 as f64),
            _ => Self::from_int(to, self.as_int()),
        }
    }

    pub(crate) fn unary(self, op: UnaryOp, scalar: Scalar) -> Self {
        match op {
            UnaryOp::Negate if scalar.is_float() => Self::from_float(scalar, -self.as_float()),
            UnaryOp::Negate => Self::from_int(scalar, self.as_int().wrapping_neg()),
            UnaryOp::Not => Self::from_bool(!self.as_bool()),
            UnaryOp::Complement => Self::from_int(scalar, !self.as_int()),
        }
    }

    /// `None` where either is NaN.
    pub(crate) fn compare(self, other: Self, scalar: Scalar) -> Option<Ordering> {
        match scalar.class() {
            ScalarClass::Float => self.as_float().partial_cmp(&other.as_float()),
            ScalarClass::Signed => Some(self.as_int().cmp(&other.as_int())),
            ScalarClass::Unsigned | ScalarClass::Bool => Some(self.0.cmp(&other.0)),
        }
    }

    /// Whether `op` on this `scalar` is defined with `self` as its right operand.
    pub(crate) fn is_fit_for(self, op: BinaryOp, scalar: Scalar) -> bool {
        match op {
            BinaryOp::Divide | BinaryOp::Remainder | BinaryOp::Modulo => self != Self::ZERO,
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => self.0 < scalar.bits().into(),
            _ => true,
        }
    }

    /// `scalar` is that of `self`. Where the result is undefined, it is some number.
    pub(crate) fn binary(self, op: BinaryOp, right: Self, scalar: Scalar) -> Self {
        use Ordering::{Equal, Greater, Less};
        let order = || self.compare(right, scalar);
        Self::from_bool(match op {
            BinaryOp::Less => order() == Some(Less),
            BinaryOp::LessEqual => matches!(order(), Some(Less | Equal)),
            BinaryOp::Greater => order() == Some(Greater),
            BinaryOp::GreaterEqual => matches!(order(), Some(Greater | Equal)),
            BinaryOp::Equal | BinaryOp::AllEqual => order() == Some(Equal),
            BinaryOp::NotEqual | BinaryOp::AnyNotEqual => order() != Some(Equal),
            _ if scalar.is_float() => {
                let result = float_arithmetic(op, self.as_float(), right.as_float());
                return Self::from_float(scalar, result);
            }
            _ => return Self::from_int(scalar, integer_arithmetic(op, self, right, scalar)),
        })
    }
}

fn folding_bits(scalar: Scalar) -> u32 {
    if scalar.is_literal() {
        64
    } else {
        scalar.bits()
    }
}

fn float_arithmetic(op: BinaryOp, left: f64, right: f64) -> f64 {
    match op {
        BinaryOp::Add => left + right,
        BinaryOp::Subtract => left - right,
        BinaryOp::Divide => left / right,
        BinaryOp::Remainder => left % right,
        BinaryOp::Modulo => left - right * (left / right).floor(),
        _ => left * right,
    }
}

fn integer_arithmetic(op: BinaryOp, left: Number, right: Number, scalar: Scalar) -> i64 {
    let (a, b) = (left.as_int(), right.as_int());
    match op {
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Subtract => a.wrapping_sub(b),
        BinaryOp::Divide if b == 0 => {
            (u64::MAX >> (64 - folding_bits(scalar) + u32::from(scalar.is_signed()))) as i64
        }
        BinaryOp::Divide if scalar.is_signed() => a.wrapping_div(b),
        BinaryOp::Divide => (left.0 / right.0) as i64,
        BinaryOp::Remainder | BinaryOp::Modulo if b == 0 => a,
        BinaryOp::Remainder | BinaryOp::Modulo if !scalar.is_signed() => (left.0 % right.0) as i64,
        BinaryOp::Remainder => a.wrapping_rem(b),
        BinaryOp::Modulo => match a.wrapping_rem(b) {
            rest if rest != 0 && (rest < 0) != (b < 0) => rest + b,
            rest => rest,
        },
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
            let shift = right.0 % u64::from(folding_bits(scalar));
            match op {
                BinaryOp::ShiftLeft => a << shift,
                _ if scalar.is_signed() => a >> shift,
                _ => (left.0 >> shift) as i64,
            }
        }
        BinaryOp::And | BinaryOp::AndThen => a & b,
        BinaryOp::Or | BinaryOp::OrElse => a | b,
        BinaryOp::Xor => a ^ b,
        _ => a.wrapping_mul(b),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_wrap_at_their_width() {
        let result = |scalar, left, op, right| {
            let number = |value| Number::from_int(scalar, value);
            number(left).binary(op, number(right), scalar).as_int()
        };
        assert_eq!(result(Scalar::I8, 127, BinaryOp::Add, 1), -128);
        assert_eq!(result(Scalar::U32, 0, BinaryOp::Subtract, 1), 0xffff_ffff);
        assert_eq!(
            result(Scalar::I32, -1 << 31, BinaryOp::Divide, -1),
            -1 << 31
        );
        assert_eq!(result(Scalar::U64, -1, BinaryOp::ShiftRight, 63), 1);
        assert_eq!(result(Scalar::I32, -7, BinaryOp::Remainder, 3), -1);
        assert_eq!(result(Scalar::I32, -7, BinaryOp::Modulo, 3), 2);
        assert_eq!(result(Scalar::I32, 7, BinaryOp::Modulo, -3), -2);
        assert_eq!(result(Scalar::U64, -1, BinaryOp::Divide, 2), i64::MAX);
        assert_eq!(result(Scalar::I64, i64::MIN, BinaryOp::Modulo, -1), 0);
        assert_eq!(result(Scalar::I16, 1, BinaryOp::Divide, 0), 0x7fff);
    }
}
