//! The values of instructions on constants.

use crate::numeric::{BinaryOp, Number, Scalar, ScalarClass, Shape, UnaryOp};

type Floats<'a> = &'a [f64];

/// How a result follows from constant operands. A digit tells how many there are.
#[derive(Clone, Copy)]
pub(crate) enum Fold {
    Never,
    Unary(UnaryOp),
    /// With the class that the operands are read as.
    Binary(BinaryOp, ScalarClass),
    Convert(ScalarClass, ScalarClass),
    Float1(fn(f64) -> f64),
    Float2(fn(f64, f64) -> f64),
    Float3(fn(f64, f64, f64) -> f64),
    Integer1(fn(Integer) -> i64),
    Integer2(fn(Integer, Integer) -> i64),
    Integer3(fn(Integer, Integer, Integer) -> i64),
    Integer4(fn(Integer, Integer, Integer, Integer) -> i64),
    Vector1(fn(Floats) -> Vec<f64>),
    Vector2(fn(Floats, Floats) -> Vec<f64>),
    Vector3(fn(Floats, Floats, Floats) -> Vec<f64>),
    /// Of a matrix and the size of its columns.
    Columns(fn(Floats, usize) -> Vec<f64>),
    AnyComponent,
    AllComponents,
    /// The same bits, cut into other pieces.
    SameBits,
    /// Floats become pieces of this type, which fill an integer.
    Pack(Scalar),
    Unpack(Scalar),
}

/// A constant operand.
pub(crate) struct Known<'a> {
    pub(crate) scalar: Scalar,
    pub(crate) shape: Shape,
    pub(crate) numbers: &'a [Number],
}

/// An integer read both ways: the instruction tells whether there is a sign, and the type does not.
#[derive(Clone, Copy)]
pub(crate) struct Integer {
    pub(super) signed: i64,
    pub(super) unsigned: u64,
    pub(super) width: u32,
}

impl Known<'_> {
    /// A single scalar stands for all components.
    fn at(&self, position: usize) -> Number {
        self.numbers[position % self.numbers.len()]
    }

    fn read_as(&self, class: ScalarClass, position: usize) -> Option<(Number, Scalar)> {
        let scalar = Scalar::of(class, self.scalar.bits())?;
        Some((self.at(position).convert(self.scalar, scalar), scalar))
    }

    fn float(&self, position: usize) -> f64 {
        let number = self.at(position).convert(self.scalar, Scalar::F64);
        number.as_float()
    }

    fn floats(&self) -> Vec<f64> {
        (0..self.numbers.len()).map(|at| self.float(at)).collect()
    }

    fn integer(&self, position: usize) -> Integer {
        let (number, width) = (self.at(position), self.scalar.bits());
        Integer {
            signed: number.as_int() << (64 - width) >> (64 - width),
            unsigned: number.as_uint() & u64::MAX >> (64 - width),
            width,
        }
    }
}

impl Fold {
    /// Whether the languages write it as an operator or a cast, and not as a function.
    pub(crate) fn is_operator(self) -> bool {
        matches!(self, Self::Unary(_) | Self::Binary(..) | Self::Convert(..))
    }

    /// The components of a result of this scalar and shape, if it is defined.
    pub(crate) fn evaluate(
        self,
        operands: &[Known],
        result: Scalar,
        shape: Shape,
    ) -> Option<Vec<Number>> {
        let floats = match (self, operands) {
            (Self::SameBits, [a]) => return repack(a, a.scalar, result, result),
            (Self::Pack(piece), [a]) => return repack(a, piece, result, result),
            (Self::Unpack(piece), [a]) => return repack(a, a.scalar, piece, result),
            (_, [first, ..]) if !first.scalar.is_float() => None,
            (Self::Vector1(of), [a]) => Some(of(&a.floats())),
            (Self::Vector2(of), [a, b]) => Some(of(&a.floats(), &b.floats())),
            (Self::Vector3(of), [a, b, c]) => Some(of(&a.floats(), &b.floats(), &c.floats())),
            (Self::Columns(of), [a]) if let Shape::Matrix(_, size) = a.shape => {
                Some(of(&a.floats(), size.into()))
            }
            _ => None,
        };
        match floats {
            Some(floats) if floats.len() == shape.components() => {
                let number = |x| Number::from_float(result, x);
                Some(floats.into_iter().map(number).collect())
            }
            _ => (0..shape.components())
                .map(|at| self.component(operands, at, result))
                .collect(),
        }
    }

    fn component(self, operands: &[Known], at: usize, result: Scalar) -> Option<Number> {
        let float = |x| Number::from_float(result, x);
        let integer = |x| Number::from_int(result, x);
        Some(
            match (self, operands, operands.first()?.scalar.is_float()) {
                (Self::Unary(op), [a], _) => a.read_as(result.class(), at)?.0.unary(op, result),
                (Self::Binary(op, class), [a, b], _) => {
                    let ((left, scalar), (right, _)) =
                        (a.read_as(class, at)?, b.read_as(class, at)?);
                    match left.binary(op, right, scalar) {
                        _ if !right.is_fit_for(op, scalar) => return None,
                        truth if result == Scalar::Bool => truth,
                        number => number.convert(scalar, result),
                    }
                }
                (Self::Convert(from, to), [a], _) => {
                    let ((number, from), to) =
                        (a.read_as(from, at)?, Scalar::of(to, result.bits())?);
                    number.convert(from, to).convert(to, result)
                }
                (Self::Float1(of), [a], true) => float(of(a.float(at))),
                (Self::Float2(of), [a, b], true) => float(of(a.float(at), b.float(at))),
                (Self::Float3(of), [a, b, c], true) => {
                    float(of(a.float(at), b.float(at), c.float(at)))
                }
                (Self::Integer1(of), [a], false) => integer(of(a.integer(at))),
                (Self::Integer2(of), [a, b], false) => integer(of(a.integer(at), b.integer(at))),
                (Self::Integer3(of), [a, b, c], false) => {
                    integer(of(a.integer(at), b.integer(at), c.integer(at)))
                }
                (Self::Integer4(of), [a, b, c, d], false) => {
                    let [a, b, c, d] = [a, b, c, d].map(|operand| operand.integer(at));
                    integer(of(a, b, c, d))
                }
                (Self::AnyComponent, [a], false) => {
                    integer(a.numbers.iter().any(|number| number.as_bool()).into())
                }
                (Self::AllComponents, [a], false) => {
                    integer(a.numbers.iter().all(|number| number.as_bool()).into())
                }
                _ => return None,
            },
        )
    }
}

/// Stores `value` as pieces of the type `from`, and reads the bits as pieces of the type `to`.
fn repack(value: &Known, from: Scalar, to: Scalar, result: Scalar) -> Option<Vec<Number>> {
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

pub(super) fn smooth_step(low: f64, high: f64, x: f64) -> f64 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub(super) fn highest_bit(bits: u64) -> i64 {
    bits.checked_ilog2().map_or(-1, i64::from)
}

/// Where a field of `whole` starts, and how many of 64 bits are not its own, if it has any and fits.
fn field(whole: Integer, offset: Integer, count: Integer) -> Option<(u64, u64)> {
    let (offset, count) = (offset.unsigned, count.unsigned);
    let fits = count > 0 && offset.saturating_add(count) <= whole.width.into();
    fits.then(|| (offset, 64 - count))
}

pub(super) fn signed_field(x: Integer, offset: Integer, count: Integer) -> i64 {
    field(x, offset, count).map_or(0, |(offset, spare)| x.signed >> offset << spare >> spare)
}

pub(super) fn unsigned_field(x: Integer, offset: Integer, count: Integer) -> i64 {
    field(x, offset, count).map_or(0, |(offset, spare)| x.unsigned >> offset << spare >> spare)
        as i64
}

pub(super) fn insert_field(x: Integer, new: Integer, offset: Integer, count: Integer) -> i64 {
    field(x, offset, count).map_or(x.signed, |(offset, spare)| {
        let mask = (u64::MAX >> spare << offset) as i64;
        x.signed & !mask | new.signed << offset & mask
    })
}
