//! The values of built-in functions on constants, by the instruction that stands for them.

use ::spirv::{GlslStd450Op as Std, Op};

use super::{Module, Number, Opcode, Operand, Scalar, Shape, Type};
use crate::arena::List;

/// A constant operand.
pub(crate) struct Known<'a> {
    pub(crate) scalar: Scalar,
    pub(crate) shape: Shape,
    pub(crate) numbers: &'a [Number],
}

impl Known<'_> {
    /// A single scalar stands for all components.
    fn at(&self, position: usize) -> Number {
        self.numbers[position % self.numbers.len()]
    }

    fn floats(&self) -> Vec<f64> {
        let as_float = |number: &Number| number.convert(self.scalar, Scalar::F64).as_float();
        self.numbers.iter().map(as_float).collect()
    }
}

impl Module {
    /// `None` for an instruction that is not a function of its operands alone.
    pub(super) fn evaluate_instruction(
        &self,
        opcode: Opcode,
        operands: List<Operand>,
        ty: Type,
    ) -> Option<Vec<Number>> {
        let value = |operand: &Operand| match *operand {
            Operand::Value(expr) => Some(Known {
                scalar: self.ty(expr).component()?,
                shape: self.ty(expr).shape()?,
                numbers: self.constant_value(expr)?,
            }),
            _ => None,
        };
        let Type::Numeric(scalar, shape) = ty else {
            return None;
        };
        let values: Vec<_> = self.operands[operands]
            .iter()
            .map(value)
            .collect::<Option<_>>()?;
        evaluate(opcode, &values, scalar, shape)
    }
}

/// The components of the result, which has this scalar and shape. There is at least one operand.
pub(crate) fn evaluate(
    opcode: Opcode,
    values: &[Known],
    scalar: Scalar,
    shape: Shape,
) -> Option<Vec<Number>> {
    if let Some(numbers) = repack(opcode, &values[0], scalar) {
        return Some(numbers);
    }
    if values[0].scalar.is_float() {
        let floats: Vec<_> = values.iter().map(Known::floats).collect();
        let results = geometric(opcode, &floats, values[0].shape).or_else(|| {
            let component = |position: usize| {
                let operands: Vec<_> = floats.iter().map(|of| of[position % of.len()]).collect();
                float_function(opcode, &operands)
            };
            (0..shape.components()).map(component).collect()
        })?;
        return Some(
            results
                .into_iter()
                .map(|x| Number::from_float(scalar, x))
                .collect(),
        );
    }
    let component = |position| {
        let operands: Vec<_> = values.iter().map(|value| value.at(position)).collect();
        let result = match opcode {
            Opcode::Core(Op::Any) => values[0].numbers.iter().any(|n| n.as_bool()).into(),
            Opcode::Core(Op::All) => values[0].numbers.iter().all(|n| n.as_bool()).into(),
            _ => integer_function(opcode, &operands, values[0].scalar)?,
        };
        Some(Number::from_int(scalar, result))
    };
    (0..shape.components()).map(component).collect()
}

/// Bit casts and packing: the same bits, cut into other pieces.
fn repack(opcode: Opcode, value: &Known, result: Scalar) -> Option<Vec<Number>> {
    use Scalar::{F16, I8, I16, U8, U16};
    let (from, to) = match opcode {
        Opcode::Core(Op::Bitcast) => (value.scalar, result),
        Opcode::Std450(op) => match op {
            Std::PackDouble2x32 | Std::UnpackDouble2x32 => (value.scalar, result),
            Std::PackHalf2x16 => (F16, result),
            Std::PackUnorm2x16 => (U16, result),
            Std::PackSnorm2x16 => (I16, result),
            Std::PackUnorm4x8 => (U8, result),
            Std::PackSnorm4x8 => (I8, result),
            Std::UnpackHalf2x16 => (value.scalar, F16),
            Std::UnpackUnorm2x16 => (value.scalar, U16),
            Std::UnpackSnorm2x16 => (value.scalar, I16),
            Std::UnpackUnorm4x8 => (value.scalar, U8),
            Std::UnpackSnorm4x8 => (value.scalar, I8),
            _ => return None,
        },
        _ => return None,
    };
    // Between a float and an integer piece, the integer's range stands for 0 or -1 to 1.
    let scale =
        |piece: Scalar| f64::from((1_u32 << (piece.bits() - u32::from(piece.is_signed()))) - 1);
    let mut bytes = Vec::new();
    for &number in value.numbers {
        let piece = if value.scalar.is_float() && from.is_integer() {
            let least = if from.is_signed() { -1.0 } else { 0.0 };
            Number::from_float(
                from,
                (number.as_float().clamp(least, 1.0) * scale(from)).round(),
            )
        } else {
            number.convert(value.scalar, from)
        };
        bytes.extend(&piece.to_bits(from).to_le_bytes()[..from.bits() as usize / 8]);
    }
    let unpack = |bytes: &[u8]| {
        let bits = bytes
            .iter()
            .rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        let piece = Number::from_bits(to, bits);
        if result.is_float() && to.is_integer() {
            return Some(Number::from_float(
                result,
                (piece.as_int() as f64 / scale(to)).max(-1.0),
            ));
        }
        // A NaN whose bits a `Number` cannot keep is left to the device.
        (!to.is_float() || piece.to_bits(to) == bits).then(|| piece.convert(to, result))
    };
    bytes.chunks(to.bits() as usize / 8).map(unpack).collect()
}

fn float_function(opcode: Opcode, operands: &[f64]) -> Option<f64> {
    let op = match (opcode, operands) {
        (Opcode::Std450(op), _) => op,
        (Opcode::Core(Op::IsNan), [x]) => return Some(x.is_nan().into()),
        (Opcode::Core(Op::IsInf), [x]) => return Some(x.is_infinite().into()),
        (Opcode::Core(Op::FMod), [x, y]) => return Some(x - y * (x / y).floor()),
        (Opcode::Core(Op::FRem), [x, y]) => return Some(x % y),
        _ => return None,
    };
    Some(match (op, operands) {
        (Std::Round | Std::RoundEven, [x]) => x.round_ties_even(),
        (Std::Trunc, [x]) => x.trunc(),
        (Std::FAbs, [x]) => x.abs(),
        (Std::FSign, [x]) => f64::from(*x > 0.0) - f64::from(*x < 0.0),
        (Std::Floor, [x]) => x.floor(),
        (Std::Ceil, [x]) => x.ceil(),
        (Std::Fract, [x]) => x - x.floor(),
        (Std::Radians, [x]) => x.to_radians(),
        (Std::Degrees, [x]) => x.to_degrees(),
        (Std::Sin, [x]) => x.sin(),
        (Std::Cos, [x]) => x.cos(),
        (Std::Tan, [x]) => x.tan(),
        (Std::Asin, [x]) => x.asin(),
        (Std::Acos, [x]) => x.acos(),
        (Std::Atan, [x]) => x.atan(),
        (Std::Sinh, [x]) => x.sinh(),
        (Std::Cosh, [x]) => x.cosh(),
        (Std::Tanh, [x]) => x.tanh(),
        (Std::Asinh, [x]) => x.asinh(),
        (Std::Acosh, [x]) => x.acosh(),
        (Std::Atanh, [x]) => x.atanh(),
        (Std::Exp, [x]) => x.exp(),
        (Std::Log, [x]) => x.ln(),
        (Std::Exp2, [x]) => x.exp2(),
        (Std::Log2, [x]) => x.log2(),
        (Std::Sqrt, [x]) => x.sqrt(),
        (Std::InverseSqrt, [x]) => x.sqrt().recip(),
        (Std::Atan2, [y, x]) => y.atan2(*x),
        (Std::Pow, [x, y]) => x.powf(*y),
        (Std::Ldexp, [x, exponent]) => x * exponent.exp2(),
        (Std::FMin | Std::NMin, [x, y]) => x.min(*y),
        (Std::FMax | Std::NMax, [x, y]) => x.max(*y),
        (Std::Step, [edge, x]) => f64::from(x >= edge),
        (Std::FClamp | Std::NClamp, [x, low, high]) => x.max(*low).min(*high),
        (Std::FMix, [x, y, a]) => x * (1.0 - a) + y * a,
        (Std::Fma, [a, b, c]) => a.mul_add(*b, *c),
        (Std::SmoothStep, [low, high, x]) => {
            let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        _ => return None,
    })
}

fn integer_function(opcode: Opcode, operands: &[Number], scalar: Scalar) -> Option<i64> {
    let width = scalar.bits();
    // The instruction tells whether there is a sign, and the type does not.
    let bits = |number: &Number| number.as_uint() & u64::MAX >> (64 - width);
    let signed = |number: &Number| number.as_int() << (64 - width) >> (64 - width);
    let highest = |bits: u64| bits.checked_ilog2().map_or(-1, i64::from);
    let field = |offset: &Number, count: &Number| {
        let (offset, count) = (offset.as_uint(), count.as_uint());
        let fits = count > 0 && offset.saturating_add(count) <= width.into();
        fits.then(|| (offset, 64 - count))
    };
    Some(match (opcode, operands) {
        (Opcode::Std450(op), _) => match (op, operands) {
            (Std::SAbs, [x]) => signed(x).wrapping_abs(),
            (Std::SSign, [x]) => signed(x).signum(),
            (Std::SMin, [x, y]) => signed(x).min(signed(y)),
            (Std::UMin, [x, y]) => bits(x).min(bits(y)) as i64,
            (Std::SMax, [x, y]) => signed(x).max(signed(y)),
            (Std::UMax, [x, y]) => bits(x).max(bits(y)) as i64,
            (Std::SClamp, [x, low, high]) => signed(x).max(signed(low)).min(signed(high)),
            (Std::UClamp, [x, low, high]) => bits(x).max(bits(low)).min(bits(high)) as i64,
            (Std::FindILsb, [x]) => highest(bits(x) & bits(x).wrapping_neg()),
            (Std::FindUMsb, [x]) => highest(bits(x)),
            (Std::FindSMsb, [x]) => highest((signed(x) ^ signed(x) >> 63) as u64),
            _ => return None,
        },
        (Opcode::Core(Op::BitCount), [x]) => bits(x).count_ones().into(),
        (Opcode::Core(Op::BitReverse), [x]) => (bits(x).reverse_bits() >> (64 - width)) as i64,
        (Opcode::Core(Op::BitFieldUExtract), [x, offset, count]) => field(offset, count)
            .map_or(0, |(offset, spare)| {
                (bits(x) >> offset << spare >> spare) as i64
            }),
        (Opcode::Core(Op::BitFieldSExtract), [x, offset, count]) => {
            field(offset, count).map_or(0, |(offset, spare)| x.as_int() >> offset << spare >> spare)
        }
        (Opcode::Core(Op::BitFieldInsert), [x, new, offset, count]) => {
            field(offset, count).map_or(x.as_int(), |(offset, spare)| {
                let mask = (u64::MAX >> spare << offset) as i64;
                x.as_int() & !mask | new.as_int() << offset & mask
            })
        }
        _ => return None,
    })
}

/// The functions of whole vectors and matrices. `shape` is the first operand's.
fn geometric(opcode: Opcode, operands: &[Vec<f64>], shape: Shape) -> Option<Vec<f64>> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let scaled = |a: &[f64], factor: f64| a.iter().map(|a| a * factor).collect::<Vec<_>>();
    let minus = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>();
    let length = |a: &[f64]| dot(a, a).sqrt();
    let size = match shape {
        Shape::Matrix(_, size) => usize::from(size),
        _ => shape.components(),
    };
    Some(match (opcode, operands) {
        (Opcode::Core(Op::Dot), [a, b]) => vec![dot(a, b)],
        (Opcode::Core(Op::OuterProduct), [a, b]) => b.iter().flat_map(|&b| scaled(a, b)).collect(),
        (Opcode::Core(Op::Transpose), [m]) => (0..size)
            .flat_map(|row| m[row..].iter().step_by(size).copied())
            .collect(),
        (Opcode::Std450(op), _) => match (op, operands) {
            (Std::Length, [a]) => vec![length(a)],
            (Std::Distance, [a, b]) => vec![length(&minus(a, b))],
            (Std::Normalize, [a]) => scaled(a, length(a).recip()),
            (Std::Cross, [a, b]) if a.len() == 3 && b.len() == 3 => [(1, 2), (2, 0), (0, 1)]
                .map(|(i, j)| a[i] * b[j] - a[j] * b[i])
                .to_vec(),
            (Std::FaceForward, [n, i, reference]) => {
                scaled(n, if dot(reference, i) < 0.0 { 1.0 } else { -1.0 })
            }
            (Std::Reflect, [i, n]) => minus(i, &scaled(n, 2.0 * dot(n, i))),
            (Std::Refract, [i, n, eta]) => {
                let (eta, cosine) = (eta[0], dot(n, i));
                match 1.0 - eta * eta * (1.0 - cosine * cosine) {
                    ..0.0 => vec![0.0; size],
                    k => minus(&scaled(i, eta), &scaled(n, eta * cosine + k.sqrt())),
                }
            }
            (Std::Determinant, [m]) if m.len() == size * size => vec![determinant(m, size)],
            (Std::MatrixInverse, [m]) if m.len() == size * size => {
                let entry = |at| cofactor(m, size, at % size, at / size) / determinant(m, size);
                (0..m.len()).map(entry).collect()
            }
            _ => return None,
        },
        _ => return None,
    })
}

fn determinant(matrix: &[f64], size: usize) -> f64 {
    match size {
        0 => 1.0,
        _ => (0..size)
            .map(|row| matrix[row] * cofactor(matrix, size, 0, row))
            .sum(),
    }
}

fn cofactor(matrix: &[f64], size: usize, column: usize, row: usize) -> f64 {
    let kept = (0..matrix.len()).filter(|at| at / size != column && at % size != row);
    let minor = determinant(&kept.map(|at| matrix[at]).collect::<Vec<_>>(), size - 1);
    if (column + row).is_multiple_of(2) {
        minor
    } else {
        -minor
    }
}
