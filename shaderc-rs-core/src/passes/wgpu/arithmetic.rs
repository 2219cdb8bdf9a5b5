//! Writes out the operations that naga lacks, misreads or cannot pass on to a browser.
//!
//! Needs: nothing.
//! Leaves: integer operations of mixed types, for `signedness`.

use ::spirv::{GlslStd450Op as Std, GroupOperation, Op as Spv};

use super::constants::hide;
use super::inverse;
use crate::ir::{Function, Inst, Op, Operand, Type, TypeId, Value};
use crate::opcode::Family;
use crate::passes::fold::is_defined_with;
use crate::passes::support::{Context, Rewriter, part_count, pointee, rewrite_each};

const SIGN: u64 = 0x8000_0000;
const EXPONENT: u64 = 0x7f80_0000;
const FRACTION: u64 = 0x007f_ffff;

/// Each comparison that is true for NaN, with the one that is true exactly when it is false.
const UNORDERED: [(Spv, Spv); 5] = [
    (Spv::FUnordNotEqual, Spv::FOrdEqual),
    (Spv::FUnordLessThan, Spv::FOrdGreaterThanEqual),
    (Spv::FUnordLessThanEqual, Spv::FOrdGreaterThan),
    (Spv::FUnordGreaterThan, Spv::FOrdLessThanEqual),
    (Spv::FUnordGreaterThanEqual, Spv::FOrdLessThan),
];

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    rewrite_each(context.module, function, &mut |out, inst| {
        let operands = &out.old.function.operands[inst.operands];
        if !operands
            .iter()
            .all(|operand| matches!(operand, Operand::Value(_)))
        {
            return None;
        }
        let values = out.arguments(inst);
        match inst.op {
            Op::Core(op) => core(out, op, inst, &values),
            Op::Glsl(op) => extended(out, op, inst.ty, &values),
            _ => None,
        }
    })
}

fn core(out: &mut Rewriter, op: Spv, Inst { ty, .. }: Inst, values: &[Value]) -> Option<Value> {
    Some(match (op, values) {
        // naga refuses a constant for which the result is undefined, even where it never runs.
        (_, &[left, right]) if !is_defined_with(out.module, op, ty, right) => {
            let right = hide(out, right);
            if op == Spv::SMod {
                modulo(out, ty, left, right)
            } else {
                out.core(op, ty, &[left, right])
            }
        }
        (_, &[halves]) if Op::Core(op).row().family == Family::Derivative && is_half(out, ty) => {
            let floats = out.shaped_like(ty, TypeId::FLOAT);
            let wide = out.core(Spv::FConvert, floats, &[halves]);
            let derivative = out.core(op, floats, &[wide]);
            out.core(Spv::FConvert, ty, &[derivative])
        }
        (Spv::SMod, &[left, right]) => modulo(out, ty, left, right),
        (Spv::IsNan, &[number]) => compare_magnitude(out, Spv::UGreaterThan, ty, number)?,
        (Spv::IsInf, &[number]) => compare_magnitude(out, Spv::IEqual, ty, number)?,
        (Spv::LogicalAnd, &[left, right]) if ty != TypeId::BOOL => {
            out.core(Spv::Select, ty, &[left, right, left])
        }
        (Spv::LogicalOr, &[left, right]) if ty != TypeId::BOOL => {
            out.core(Spv::Select, ty, &[left, left, right])
        }
        (Spv::FOrdNotEqual, _) => less_or_greater(out, ty, values),
        (Spv::FUnordEqual, _) => {
            let differ = less_or_greater(out, ty, values);
            out.core(Spv::LogicalNot, ty, &[differ])
        }
        _ if let Some(&(_, opposite)) = UNORDERED.iter().find(|row| row.0 == op) => {
            let fails = out.core(opposite, ty, values);
            out.core(Spv::LogicalNot, ty, &[fails])
        }
        (Spv::IAddCarry, &[left, right]) => {
            let sum = out.binary(Spv::IAdd, left, right);
            with_carry(out, ty, sum, [sum, left])
        }
        (Spv::ISubBorrow, &[left, right]) => {
            let difference = out.binary(Spv::ISub, left, right);
            with_carry(out, ty, difference, [left, right])
        }
        (Spv::UMulExtended | Spv::SMulExtended, &[left, right]) => {
            wide_product(out, op, ty, left, right)?
        }
        (Spv::OuterProduct, &[column, row]) => {
            let count = part_count(out.module, ty)?;
            let scale = |index| {
                let factor = out.extract(row, index);
                out.binary(Spv::VectorTimesScalar, column, factor)
            };
            let columns: Vec<_> = (0..count).map(scale).collect();
            out.core(Spv::CompositeConstruct, ty, &columns)
        }
        (Spv::GroupNonUniformElect, &[scope]) => {
            let scan = Operand::Literal(GroupOperation::ExclusiveScan as u32);
            let operands = [Operand::Value(scope), scan, Operand::Value(out.uint(1))];
            let earlier =
                out.emit_with(Op::Core(Spv::GroupNonUniformIAdd), TypeId::UINT, &operands);
            let zero = out.uint(0);
            out.compare(Spv::IEqual, earlier, zero)
        }
        (Spv::GroupNonUniformQuadSwap, &[scope, value, direction]) => {
            let mask = out.binary_with(Spv::IAdd, direction, 1);
            out.core(Spv::GroupNonUniformShuffleXor, ty, &[scope, value, mask])
        }
        _ => return None,
    })
}

fn extended(out: &mut Rewriter, op: Std, ty: TypeId, values: &[Value]) -> Option<Value> {
    Some(match (op, values) {
        (
            Std::Modf | Std::ModfStruct | Std::Frexp | Std::FrexpStruct,
            &[number, ref pointer @ ..],
        ) => {
            let second = match pointer {
                [pointer] => pointee(out.module, out.type_of(*pointer)),
                _ => out.module.types.part(ty, 1)?,
            };
            let parts = match op {
                Std::Modf | Std::ModfStruct => {
                    let whole = out.glsl(Std::Trunc, second, &[number]);
                    [out.binary(Spv::FSub, number, whole), whole]
                }
                _ => significand_and_exponent(out, number, second)?,
            };
            let &[pointer] = pointer else {
                return Some(out.core(Spv::CompositeConstruct, ty, &parts));
            };
            out.store(pointer, parts[1]);
            parts[0]
        }
        (Std::MatrixInverse, &[matrix]) => inverse::emit(out, ty, matrix)?,
        (Std::PackDouble2x32 | Std::UnpackDouble2x32, _) => out.core(Spv::Bitcast, ty, values),
        // WGSL has these only for vectors.
        (Std::Normalize | Std::FaceForward | Std::Reflect | Std::Refract, _)
            if out.module.types.components(ty) == 1 =>
        {
            let (pair, zero) = (out.module.types.vector(ty, 2), out.splat(ty, 0));
            let mut values = values.to_vec();
            for value in values
                .iter_mut()
                .take(if op == Std::Refract { 2 } else { 3 })
            {
                *value = out.core(Spv::CompositeConstruct, pair, &[*value, zero]);
            }
            let result = out.glsl(op, pair, &values);
            out.extract(result, 0)
        }
        _ => return None,
    })
}

fn is_half(out: &Rewriter, ty: TypeId) -> bool {
    matches!(
        out.module.types[out.module.types.scalar(ty)],
        Type::Float { bits: 16, .. }
    )
}

/// The remainder, moved to the divisor's side of zero.
fn modulo(out: &mut Rewriter, ty: TypeId, left: Value, right: Value) -> Value {
    let (remainder, zero) = (out.core(Spv::SRem, ty, &[left, right]), out.splat(ty, 0));
    let signs = out.binary(Spv::BitwiseXor, remainder, right);
    let tests = [
        out.compare(Spv::SLessThan, signs, zero),
        out.compare(Spv::INotEqual, remainder, zero),
    ];
    let moved = out.binary(Spv::IAdd, remainder, right);
    let if_inexact = out.core(Spv::Select, ty, &[tests[0], moved, remainder]);
    out.core(Spv::Select, ty, &[tests[1], if_inexact, zero])
}

fn less_or_greater(out: &mut Rewriter, ty: TypeId, values: &[Value]) -> Value {
    let tests = [Spv::FOrdLessThan, Spv::FOrdGreaterThan].map(|op| out.core(op, ty, values));
    out.core(Spv::LogicalNotEqual, ty, &tests)
}

/// The bits of a float of at most 32, widened to that many.
fn float_bits(out: &mut Rewriter, mut number: Value) -> Option<Value> {
    let ty = out.type_of(number);
    let [floats, words] = [TypeId::FLOAT, TypeId::UINT].map(|scalar| out.shaped_like(ty, scalar));
    match out.module.types[out.module.types.scalar(ty)] {
        Type::Float { bits: 16, .. } => number = out.core(Spv::FConvert, floats, &[number]),
        Type::Float { bits: 32, .. } => {}
        _ => return None,
    }
    Some(out.cast(number, words))
}

/// Compares the bits of a number's magnitude with those of infinity.
fn compare_magnitude(out: &mut Rewriter, op: Spv, ty: TypeId, number: Value) -> Option<Value> {
    let bits = float_bits(out, number)?;
    let (magnitude, infinity) = (
        out.binary_with(Spv::BitwiseAnd, bits, EXPONENT | FRACTION),
        out.splat(out.type_of(bits), EXPONENT),
    );
    Some(out.core(op, ty, &[magnitude, infinity]))
}

/// A subnormal number counts as zero, as Vulkan allows.
fn significand_and_exponent(
    out: &mut Rewriter,
    number: Value,
    integers: TypeId,
) -> Option<[Value; 2]> {
    let floats =
        Some(out.type_of(number)).filter(|&ty| out.module.types.scalar(ty) == TypeId::FLOAT)?;
    let bits = float_bits(out, number)?;
    let words = out.type_of(bits);
    let (field, zero) = (
        out.binary_with(Spv::BitwiseAnd, bits, EXPONENT),
        out.splat(words, 0),
    );
    let is_zero = out.compare(Spv::IEqual, field, zero);
    let rest = out.binary_with(Spv::BitwiseAnd, bits, SIGN | FRACTION);
    let significand = out.binary_with(Spv::BitwiseOr, rest, 0.5f32.to_bits().into());
    let biased = out.binary_with(Spv::ShiftRightLogical, field, 23);
    let exponent = out.binary_with(Spv::ISub, biased, 126);
    Some(
        [(significand, floats), (exponent, integers)].map(|(part, ty)| {
            let part = out.core(Spv::Select, words, &[is_zero, zero, part]);
            out.cast(part, ty)
        }),
    )
}

/// A struct of `result`, and 1 where the first of `wrapped` is below the second.
fn with_carry(out: &mut Rewriter, ty: TypeId, result: Value, wrapped: [Value; 2]) -> Value {
    let (numbers, carries) = (
        out.type_of(result),
        out.compare(Spv::ULessThan, wrapped[0], wrapped[1]),
    );
    let [one, zero] = [1, 0].map(|bits| out.splat(numbers, bits));
    let carry = out.core(Spv::Select, numbers, &[carries, one, zero]);
    out.core(Spv::CompositeConstruct, ty, &[result, carry])
}

/// By halves, as in Warren, "Hacker's Delight", section 8-2.
fn wide_product(
    out: &mut Rewriter,
    op: Spv,
    ty: TypeId,
    left: Value,
    right: Value,
) -> Option<Value> {
    let Type::Int { bits, .. } = out.module.types[out.module.types.scalar(out.type_of(left))]
    else {
        return None;
    };
    let half = u64::from(bits / 2);
    let upper_shift = if op == Spv::SMulExtended {
        Spv::ShiftRightArithmetic
    } else {
        Spv::ShiftRightLogical
    };
    let halves = |out: &mut Rewriter, value| {
        [
            out.binary_with(Spv::BitwiseAnd, value, (1 << half) - 1),
            out.binary_with(upper_shift, value, half),
        ]
    };
    let multiply_add = |out: &mut Rewriter, left, right, addend| {
        let product = out.binary(Spv::IMul, left, right);
        out.binary(Spv::IAdd, product, addend)
    };
    let ([left_low, left_high], [right_low, right_high]) = (halves(out, left), halves(out, right));
    let lowest = out.binary(Spv::IMul, left_low, right_low);
    let carry = out.binary_with(Spv::ShiftRightLogical, lowest, half);
    let middle = multiply_add(out, left_high, right_low, carry);
    let [middle_low, middle_high] = halves(out, middle);
    let other_middle = multiply_add(out, left_low, right_high, middle_low);
    let carry = out.binary_with(upper_shift, other_middle, half);
    let highest = multiply_add(out, left_high, right_high, middle_high);
    let parts = [
        out.binary(Spv::IMul, left, right),
        out.binary(Spv::IAdd, highest, carry),
    ];
    Some(out.core(Spv::CompositeConstruct, ty, &parts))
}
