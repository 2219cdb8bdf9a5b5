//! The values of operations on constants.

use ::spirv::{ExecutionMode, Op as Spv};

use crate::ir::{ConstantId, ConstantKind, FloatFormat, Module, Op, Operand, Type, TypeId, Value};
use crate::numeric::{Number, Scalar, ScalarClass, Shape};
use crate::opcode::{self, Fold, Known};
use crate::passes::support::{agreed, part_count};

/// `None` unless all operands are known and the language defines the result.
#[inline]
pub(in crate::passes) fn evaluate(
    module: &mut Module,
    op: Op,
    ty: TypeId,
    operands: &[Operand],
) -> Option<ConstantId> {
    let mut rest = operands;
    while let [operand, others @ ..] = rest {
        match *operand {
            Operand::Value(Value::Constant(id)) if !module.constants[id].specialized => {
                rest = others
            }
            _ => return None,
        }
    }
    evaluate_known(module, op, ty, operands)
}

fn evaluate_known(
    module: &mut Module,
    op: Op,
    ty: TypeId,
    operands: &[Operand],
) -> Option<ConstantId> {
    if matches!(op.row().fold, Fold::Never) || has_float_controls(module, ty) {
        return None;
    }
    let (scalar, shape) = numeric(module, ty)?;
    let mut numbers = Vec::with_capacity(operands.len() * 4);
    for operand in operands {
        push_numbers(module, operand.as_constant()?, &mut numbers)?;
    }
    let (mut known, mut rest) = (Vec::with_capacity(operands.len()), numbers.as_slice());
    for operand in operands {
        let ty = module.constants[operand.as_constant()?].ty;
        let (scalar, shape) = numeric(module, ty).filter(|_| !has_float_controls(module, ty))?;
        known.push(Known {
            scalar,
            shape,
            numbers: rest.split_off(..shape.components())?,
        });
    }
    // A narrow type may be there only to be stored; its constants would need a device feature.
    if scalar.bits() < 32 && known.first()?.scalar.bits() > scalar.bits() {
        return None;
    }
    let results = op.row().fold.evaluate(&known, scalar, shape)?;
    let is_ordinary = |number: &Number| !scalar.is_float() || number.as_float().is_finite();
    results
        .iter()
        .all(is_ordinary)
        .then(|| constant(module, ty, scalar, &results))
}

/// Whether the shader says how floats of this width are rounded or flushed. Then only the device
/// computes with them: even `x * 1.0` may flush.
pub(super) fn has_float_controls(module: &Module, ty: TypeId) -> bool {
    use ExecutionMode::{DenormFlushToZero, RoundingModeRTE, RoundingModeRTZ};
    let Type::Float { bits, .. } = module.types[module.types.scalar(ty)] else {
        return false;
    };
    module.decorations[module.entry.modes].iter().any(|mode| {
        matches!(
            ExecutionMode::from_u32(mode.kind),
            Some(DenormFlushToZero | RoundingModeRTE | RoundingModeRTZ)
        ) && module.decorations[mode.operands] == [Operand::Literal(bits.into())]
    })
}

/// Whether an integer operation is defined with `right` as its second operand, as far as is known.
pub(in crate::passes) fn is_defined_with(
    module: &Module,
    op: Spv,
    ty: TypeId,
    right: Value,
) -> bool {
    match (opcode::core(op).fold, numeric(module, ty), right) {
        (Fold::Binary(op, _), Some((scalar, _)), Value::Constant(id)) if !scalar.is_float() => {
            let mut numbers = Vec::new();
            push_numbers(module, id, &mut numbers).is_some()
                && numbers.iter().all(|right| right.is_fit_for(op, scalar))
                || module.constants[id].specialized
        }
        _ => true,
    }
}

fn numeric(module: &Module, ty: TypeId) -> Option<(Scalar, Shape)> {
    let shape = match module.types[ty] {
        Type::Vector { count, .. } => Shape::Vector(count.try_into().ok()?),
        Type::Matrix { column, count } => {
            Shape::Matrix(count as u8, module.types.components(column) as u8)
        }
        _ => Shape::Scalar,
    };
    let scalar = match module.types[module.types.scalar(ty)] {
        Type::Bool => Scalar::Bool,
        Type::Int { bits, signed: true } => Scalar::of(ScalarClass::Signed, bits.into())?,
        Type::Int {
            bits,
            signed: false,
        } => Scalar::of(ScalarClass::Unsigned, bits.into())?,
        Type::Float {
            bits,
            format: FloatFormat::Ieee,
        } => Scalar::of(ScalarClass::Float, bits.into())?,
        _ => return None,
    };
    Some((scalar, shape))
}

/// Appends the components of a scalar, vector or matrix, if they are known.
fn push_numbers(module: &Module, id: ConstantId, numbers: &mut Vec<Number>) -> Option<()> {
    let (scalar, shape) = numeric(module, module.constants[id].ty)?;
    match module.constants[id].kind {
        ConstantKind::Scalar(bits) => numbers.push(Number::from_bits(scalar, bits)),
        ConstantKind::Null => numbers.resize(numbers.len() + shape.components(), Number::ZERO),
        ConstantKind::Composite(parts) => {
            for &part in &module.constants[parts] {
                push_numbers(module, part, numbers)?;
            }
        }
        _ => return None,
    }
    Some(())
}

/// The number that all components of a value are, if they are known.
pub(super) fn uniform_number(module: &Module, value: Value) -> Option<(Number, Scalar)> {
    let Value::Constant(id) = value else {
        return None;
    };
    let (scalar, _) = numeric(module, module.constants[id].ty)?;
    match module.constants[id].kind {
        ConstantKind::Scalar(bits) => Some((Number::from_bits(scalar, bits), scalar)),
        ConstantKind::Null => Some((Number::ZERO, scalar)),
        ConstantKind::Composite(parts) => {
            let of_part = |&part| uniform_number(module, Value::Constant(part));
            agreed(module.constants[parts].iter().map(of_part))
        }
        _ => None,
    }
}

/// A scalar, vector or matrix whose components are all this integer.
pub(in crate::passes) fn filled(module: &mut Module, ty: TypeId, with: i64) -> Option<Value> {
    let (scalar, shape) = numeric(module, ty)?;
    let numbers = vec![Number::from_int(scalar, with); shape.components()];
    Some(Value::Constant(constant(module, ty, scalar, &numbers)))
}

fn constant(module: &mut Module, ty: TypeId, scalar: Scalar, numbers: &[Number]) -> ConstantId {
    let (Some(count), Some(part)) = (part_count(module, ty), module.types.part(ty, 0)) else {
        let mask = u64::MAX >> (64 - scalar.bits());
        return module
            .constants
            .scalar(ty, numbers[0].to_bits(scalar) & mask);
    };
    let chunks = numbers.chunks(numbers.len() / count as usize);
    let parts: Vec<_> = chunks
        .map(|numbers| constant(module, part, scalar, numbers))
        .collect();
    module.constants.composite(ty, &parts)
}
