//! Literal numbers in assembly, whose width and form depend on a type.

use ::spirv::{FPEncoding, Op};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Number {
    Integer { width: u32, is_signed: bool },
    Float(Float),
}

/// A binary floating-point format, by the bits in its two fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Float {
    exponent: u32,
    fraction: u32,
}

const HALF: Float = Float::new(5, 10);
const SINGLE: Float = Float::new(8, 23);
const DOUBLE: Float = Float::new(11, 52);

impl Number {
    pub(super) const WORD: Self = Self::Integer {
        width: 32,
        is_signed: false,
    };
    pub(super) const SINGLE: Self = Self::Float(SINGLE);

    /// The type that `OpTypeInt` or `OpTypeFloat` declares, if it has literals.
    pub(super) fn declared(op: Op, operands: &[u32]) -> Option<Self> {
        Some(Self::Float(match (op, operands) {
            (Op::TypeInt, &[width @ 1..=64, signedness]) => {
                let is_signed = signedness != 0;
                return Some(Self::Integer { width, is_signed });
            }
            (Op::TypeFloat, [16]) => HALF,
            (Op::TypeFloat, [32]) => SINGLE,
            (Op::TypeFloat, [64]) => DOUBLE,
            (Op::TypeFloat, &[_, encoding]) => match FPEncoding::from_u32(encoding)? {
                FPEncoding::BFloat16KHR => Float::new(8, 7),
                FPEncoding::Float8E4M3EXT => Float::new(4, 3),
                FPEncoding::Float8E5M2EXT => Float::new(5, 2),
            },
            _ => return None,
        }))
    }

    pub(super) fn width(self) -> u32 {
        match self {
            Self::Integer { width, .. } => width,
            Self::Float(float) => 1 + float.exponent + float.fraction,
        }
    }

    pub(super) fn word_count(self) -> usize {
        self.width().div_ceil(32) as usize
    }

    pub(super) fn show(self, bits: u64) -> String {
        let (single, double) = (f32::from_bits(bits as u32), f64::from_bits(bits));
        let text = match self {
            Self::Integer { is_signed, .. } if is_signed => self.sign_extended(bits).to_string(),
            Self::Integer { .. } => bits.to_string(),
            Self::Float(SINGLE) if single.is_finite() => format!("{single:?}"),
            Self::Float(DOUBLE) if double.is_finite() => format!("{double:?}"),
            Self::Float(float) => float.hexadecimal(bits),
        };
        text.strip_suffix(".0").unwrap_or(&text).to_owned()
    }

    /// The bits of `text`, if it is a number that fits.
    pub(super) fn parse(self, text: &str) -> Option<u64> {
        let (is_negative, digits) = match text.strip_prefix('-') {
            Some(digits) => (true, digits),
            None => (false, text),
        };
        let hexadecimal = digits.strip_prefix("0x").or(digits.strip_prefix("0X"));
        match self {
            Self::Float(float) => {
                let magnitude = match hexadecimal {
                    Some(digits) => float.parse_hexadecimal(digits)?,
                    None => float.parse_decimal(digits)?,
                };
                Some(u64::from(is_negative) << (self.width() - 1) | magnitude)
            }
            Self::Integer { width, is_signed } => {
                let (digits, radix) = hexadecimal.map_or((digits, 10), |digits| (digits, 16));
                let magnitude = u64::from_str_radix(digits, radix).ok()?;
                let most = match (is_signed, is_negative) {
                    (true, true) => 1 << (width - 1),
                    // Hexadecimal digits may spell the sign bit.
                    (true, false) if radix == 10 => (1 << (width - 1)) - 1,
                    (_, false) => u64::MAX >> (64 - width),
                    (false, true) => 0,
                };
                let bits = if is_negative {
                    magnitude.wrapping_neg()
                } else {
                    magnitude
                };
                let bits = if is_signed {
                    self.sign_extended(bits) as u64
                } else {
                    bits
                };
                (magnitude <= most).then_some(bits)
            }
        }
    }

    fn sign_extended(self, bits: u64) -> i64 {
        let spare = 64 - self.width();
        (bits << spare) as i64 >> spare
    }
}

/// In hexadecimal, infinities and NaNs are spelled as numbers with the highest exponent.
impl Float {
    const fn new(exponent: u32, fraction: u32) -> Self {
        Self { exponent, fraction }
    }

    fn bias(self) -> i32 {
        (1 << (self.exponent - 1)) - 1
    }

    /// The magnitude as an integer and the power of two that scales it.
    fn split(self, bits: u64) -> (u64, i32) {
        let one = 1 << self.fraction;
        let field = (bits >> self.fraction) as i32 & ((1 << self.exponent) - 1);
        let significand = bits & (one - 1) | if field == 0 { 0 } else { one };
        (
            significand,
            field.max(1) - self.bias() - self.fraction as i32,
        )
    }

    /// The reverse of [`Self::split`], rounding to nearest even.
    fn join(self, significand: u64, power: i32) -> Option<u64> {
        let Some(top) = significand.checked_ilog2() else {
            return Some(0);
        };
        let exponent = (power + top as i32).max(1 - self.bias());
        if exponent > self.bias() + 1 {
            return None;
        }
        let wide = u128::from(significand);
        let rounded = match (exponent - self.fraction as i32 - power).min(100) {
            dropped @ 1.. => (wide + (1 << (dropped - 1)) - 1 + (wide >> dropped & 1)) >> dropped,
            added => wide << -added,
        };
        // The leading one carries into the exponent.
        let bits = (((exponent + self.bias() - 1) as u64) << self.fraction) + rounded as u64;
        (bits >> (self.exponent + self.fraction) == 0).then_some(bits)
    }

    fn hexadecimal(self, bits: u64) -> String {
        let is_negative = bits >> (self.exponent + self.fraction) & 1 == 1;
        let sign = if is_negative { "-" } else { "" };
        let (significand, power) = self.split(bits);
        let Some(top) = significand.checked_ilog2() else {
            return format!("{sign}0x0p+0");
        };
        let digits = format!("1.{:016x}", significand << (63 - top) << 1);
        let digits = digits.trim_end_matches('0').trim_end_matches('.');
        format!("{sign}0x{digits}p{:+}", power + top as i32)
    }

    fn parse_hexadecimal(self, text: &str) -> Option<u64> {
        let (digits, power) = text.split_once(['p', 'P'])?;
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let fraction = fraction.trim_end_matches('0');
        let significand = u64::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
        let scale = 4 * i32::from(i16::try_from(fraction.len()).ok()?);
        self.join(significand, i32::from(power.parse::<i16>().ok()?) - scale)
    }

    fn parse_decimal(self, text: &str) -> Option<u64> {
        let is_number = text.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        let bits = match self {
            SINGLE => text.parse::<f32>().ok()?.to_bits().into(),
            _ => {
                let (significand, power) = DOUBLE.split(text.parse::<f64>().ok()?.to_bits());
                self.join(significand, power)?
            }
        };
        let is_finite = bits >> self.fraction != (1 << self.exponent) - 1;
        (is_number && is_finite).then_some(bits)
    }
}

#[cfg(test)]
mod tests {
    use super::{DOUBLE, HALF, Number, SINGLE};

    #[test]
    fn every_half_survives_being_text() {
        let half = Number::Float(HALF);
        for bits in 0..=0xffff {
            assert_eq!(half.parse(&half.show(bits)), Some(bits));
        }
    }

    #[test]
    fn floats_round_to_even_and_refuse_overflow() {
        let [half, single, double] = [HALF, SINGLE, DOUBLE].map(Number::Float);
        assert_eq!(half.parse("2049"), half.parse("2048"));
        assert_eq!(half.parse("2051"), half.parse("2052"));
        assert_eq!(half.parse("1e-30"), Some(0));
        assert_eq!(half.parse("65520"), None);
        assert_eq!(single.parse("1e39"), None);
        assert_eq!(single.show(0xffc0_0000), "-0x1.8p+128");
        assert_eq!(double.parse("5e-324"), Some(1));
    }

    #[test]
    fn integers_keep_to_their_range() {
        let byte = Number::Integer {
            width: 8,
            is_signed: true,
        };
        assert_eq!(byte.parse("-128"), Some(-128_i64 as u64));
        assert_eq!(byte.parse("0xff"), Some(u64::MAX));
        assert_eq!(byte.parse("128"), None);
        assert_eq!(Number::WORD.parse("-1"), None);
    }
}
