//! The floats of 16 bits and fewer, which stable Rust lacks.

use super::Scalar;

#[derive(Clone, Copy)]
struct Format {
    exponent_bits: i32,
    fraction_bits: i32,
    /// How many of the greatest magnitudes are no finite numbers: a whole exponent for infinity
    /// and the NaNs, one for NaN alone, or none. What is too large becomes the least of them, or
    /// else the greatest number.
    specials: u16,
}

/// The bits of a number. The two formats without the usual fields come first.
pub(super) fn encode(scalar: Scalar, value: f64) -> u16 {
    match scalar {
        Scalar::UE8M0 if value.is_nan() => 0xff,
        Scalar::UE8M0 => {
            ((value.max(0.0).to_bits() >> 52 & 0x7ff) as i32 - 1023 + 127).clamp(0, 0xff) as u16
        }
        Scalar::MxInt8 => {
            ((value * 64.0).round_ties_even().clamp(-127.0, 127.0) as i8 as u8).into()
        }
        _ => Format::of(scalar).encode(value),
    }
}

pub(super) fn decode(scalar: Scalar, bits: u16) -> f64 {
    match scalar {
        Scalar::UE8M0 if bits == 0xff => f64::NAN,
        Scalar::UE8M0 => power_of_two(i32::from(bits) - 127),
        Scalar::MxInt8 => f64::from(bits as i8) / 64.0,
        _ => Format::of(scalar).decode(bits),
    }
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

impl Format {
    fn of(scalar: Scalar) -> Self {
        let (exponent_bits, fraction_bits, specials) = match scalar {
            Scalar::BF16 => (8, 7, 1 << 7),
            Scalar::E4M3 => (4, 3, 1),
            Scalar::E5M2 => (5, 2, 1 << 2),
            Scalar::E2M3 => (2, 3, 0),
            Scalar::E3M2 => (3, 2, 0),
            Scalar::E2M1 => (2, 1, 0),
            _ => (5, 10, 1 << 10),
        };
        Self {
            exponent_bits,
            fraction_bits,
            specials,
        }
    }

    fn sign(self) -> u16 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    fn least_exponent(self) -> i32 {
        2 - (1 << (self.exponent_bits - 1))
    }

    /// The first magnitude that is no finite number.
    fn overflow(self) -> u16 {
        self.sign() - self.specials
    }

    /// Rounds to the nearest, and to even.
    fn encode(self, value: f64) -> u16 {
        let sign = if value.is_sign_negative() {
            self.sign()
        } else {
            0
        };
        let greatest = self.overflow().min(self.sign() - 1);
        if value.is_nan() {
            return sign | greatest | 1 << (self.fraction_bits - 1);
        }
        let least = self.least_exponent();
        let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).clamp(least, 2 - least);
        let steps = (value.abs() * power_of_two(self.fraction_bits - exponent)).round_ties_even();
        // The leading bit of `steps` carries into the exponent field.
        let magnitude = f64::from((exponent - least) << self.fraction_bits) + steps;
        sign | (magnitude as u16).min(greatest)
    }

    fn decode(self, bits: u16) -> f64 {
        let magnitude = bits & (self.sign() - 1);
        let one = 1 << self.fraction_bits;
        let (field, fraction) = (i32::from(magnitude / one), magnitude % one);
        let step = |field| power_of_two(field - 1 + self.least_exponent() - self.fraction_bits);
        let value = match field {
            0 => f64::from(fraction) * step(1),
            _ if magnitude < self.overflow() => f64::from(one + fraction) * step(field),
            _ if fraction == 0 => f64::INFINITY,
            _ => f64::NAN,
        };
        if bits & self.sign() == 0 {
            value
        } else {
            -value
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_survives_a_round_trip() {
        for format in [Scalar::F16, Scalar::BF16, Scalar::E4M3, Scalar::E5M2].map(Format::of) {
            for bits in (0..=format.overflow()).flat_map(|bits| [bits, bits | format.sign()]) {
                assert_eq!(format.encode(format.decode(bits)), bits);
            }
        }
    }

    #[test]
    fn numbers_round_to_even_and_overflow() {
        let round = |scalar, value| decode(scalar, encode(scalar, value));
        assert_eq!(round(Scalar::F16, 2049.0), 2048.0);
        assert_eq!(round(Scalar::F16, 2051.0), 2052.0);
        assert_eq!(round(Scalar::F16, 65519.0), 65504.0);
        assert_eq!(round(Scalar::F16, 65520.0), f64::INFINITY);
        assert_eq!(
            [0.25, 0.3, 2.5, 5.5, 100.0].map(|value| round(Scalar::E2M1, value)),
            [0.0, 0.5, 2.0, 6.0, 6.0]
        );
        assert_eq!(round(Scalar::E2M3, 9.0), 7.5);
        assert_eq!(round(Scalar::E3M2, -0.07), -0.0625);
        assert_eq!(round(Scalar::UE8M0, 15.0), 8.0);
        assert_eq!(round(Scalar::MxInt8, -5.0), -127.0 / 64.0);
        assert_eq!(round(Scalar::BF16, 257.0), 256.0);
        assert_eq!(round(Scalar::E5M2, 57344.0), 57344.0);
        assert_eq!(round(Scalar::E4M3, 464.0), 448.0);
        assert!(round(Scalar::E4M3, 465.0).is_nan());
    }
}
