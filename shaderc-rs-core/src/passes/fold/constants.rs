//! The values of operations on constants. The arithmetic is the front end's.

use ::spirv::Op as Spv;

use crate::ir::{ConstantId, ConstantKind, FloatFormat, Module, Op, Operand, Type, TypeId, Value};
use crate::passes::support::part_count;
use crate::tree::{self, BinaryOp, Known, Number, Opcode, Scalar, ScalarClass, Shape, UnaryOp};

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
    let constants: Vec<_> = operands
        .iter()
        .filter_map(|operand| operand.as_constant())
        .collect();
    let opcode = match op {
        Op::Core(op) => Opcode::Core(op),
        Op::Glsl(op) => Opcode::Std450(op),
        _ => return None,
    };
    let (scalar, shape) = numeric(module, ty)?;
    let numbers: Vec<_> = constants
        .iter()
        .map(|&id| numbers(module, id))
        .collect::<Option<_>>()?;
    let mut known = Vec::new();
    for (&id, numbers) in constants.iter().zip(&numbers) {
        let (scalar, shape) = numeric(module, module.constants[id].ty)?;
        known.push(Known {
            scalar,
            shape,
            numbers,
        });
    }
    // A narrow type may be there only to be stored; its constants would need a device feature.
    if scalar.bits() < 32 && known.first()?.scalar.bits() > scalar.bits() {
        return None;
    }
    let results = match opcode {
        Opcode::Core(op) if let Some(rule) = rule(op) => (0..shape.components())
            .map(|at| apply(rule, &known, at, scalar))
            .collect(),
        _ if known.is_empty() => None,
        _ => tree::evaluate(opcode, &known, scalar, shape),
    }?;
    let is_ordinary = |number: &Number| !scalar.is_float() || number.as_float().is_finite();
    results
        .iter()
        .all(is_ordinary)
        .then(|| constant(module, ty, scalar, &results))
}

#[derive(Clone, Copy)]
enum Rule {
    Unary(UnaryOp),
    /// With the class that the operands are read as.
    Binary(BinaryOp, ScalarClass),
    Convert(ScalarClass, ScalarClass),
}

fn rule(op: Spv) -> Option<Rule> {
    use BinaryOp::*;
    use Rule::{Binary, Convert, Unary};
    use ScalarClass::{Bool, Float, Signed, Unsigned};
    Some(match op {
        Spv::SNegate | Spv::FNegate => Unary(UnaryOp::Negate),
        Spv::Not => Unary(UnaryOp::Complement),
        Spv::LogicalNot => Unary(UnaryOp::Not),
        Spv::IAdd => Binary(Add, Unsigned),
        Spv::ISub => Binary(Subtract, Unsigned),
        Spv::IMul => Binary(Multiply, Unsigned),
        Spv::UDiv => Binary(Divide, Unsigned),
        Spv::SDiv => Binary(Divide, Signed),
        Spv::UMod => Binary(Remainder, Unsigned),
        Spv::SRem => Binary(Remainder, Signed),
        Spv::SMod => Binary(Modulo, Signed),
        Spv::ShiftLeftLogical => Binary(ShiftLeft, Unsigned),
        Spv::ShiftRightLogical => Binary(ShiftRight, Unsigned),
        Spv::ShiftRightArithmetic => Binary(ShiftRight, Signed),
        Spv::BitwiseAnd => Binary(And, Unsigned),
        Spv::BitwiseOr => Binary(Or, Unsigned),
        Spv::BitwiseXor => Binary(Xor, Unsigned),
        Spv::IEqual => Binary(Equal, Unsigned),
        Spv::INotEqual => Binary(NotEqual, Unsigned),
        Spv::ULessThan => Binary(Less, Unsigned),
        Spv::ULessThanEqual => Binary(LessEqual, Unsigned),
        Spv::UGreaterThan => Binary(Greater, Unsigned),
        Spv::UGreaterThanEqual => Binary(GreaterEqual, Unsigned),
        Spv::SLessThan => Binary(Less, Signed),
        Spv::SLessThanEqual => Binary(LessEqual, Signed),
        Spv::SGreaterThan => Binary(Greater, Signed),
        Spv::SGreaterThanEqual => Binary(GreaterEqual, Signed),
        Spv::FAdd => Binary(Add, Float),
        Spv::FSub => Binary(Subtract, Float),
        Spv::FMul | Spv::VectorTimesScalar | Spv::MatrixTimesScalar => Binary(Multiply, Float),
        Spv::FDiv => Binary(Divide, Float),
        Spv::FOrdEqual => Binary(Equal, Float),
        Spv::FUnordNotEqual => Binary(NotEqual, Float),
        Spv::FOrdLessThan => Binary(Less, Float),
        Spv::FOrdLessThanEqual => Binary(LessEqual, Float),
        Spv::FOrdGreaterThan => Binary(Greater, Float),
        Spv::FOrdGreaterThanEqual => Binary(GreaterEqual, Float),
        Spv::LogicalAnd => Binary(And, Bool),
        Spv::LogicalOr => Binary(Or, Bool),
        Spv::LogicalEqual => Binary(Equal, Bool),
        Spv::LogicalNotEqual => Binary(NotEqual, Bool),
        Spv::ConvertFToU => Convert(Float, Unsigned),
        Spv::ConvertFToS => Convert(Float, Signed),
        Spv::ConvertSToF => Convert(Signed, Float),
        Spv::ConvertUToF => Convert(Unsigned, Float),
        Spv::UConvert => Convert(Unsigned, Unsigned),
        Spv::SConvert => Convert(Signed, Signed),
        Spv::FConvert => Convert(Float, Float),
        _ => return None,
    })
}

/// One component of the result.
fn apply(rule: Rule, operands: &[Known], at: usize, result: Scalar) -> Option<Number> {
    let read = |position: usize, class| {
        let Known {
            scalar, numbers, ..
        } = *operands.get(position)?;
        let read_as = Scalar::of(class, scalar.bits())?;
        Some((
            numbers[at % numbers.len()].convert(scalar, read_as),
            read_as,
        ))
    };
    match rule {
        Rule::Unary(op) => Some(read(0, result.class())?.0.unary(op, result)),
        Rule::Convert(from, to) => {
            let (number, from) = read(0, from)?;
            let to = Scalar::of(to, result.bits())?;
            Some(number.convert(from, to).convert(to, result))
        }
        Rule::Binary(op, class) => {
            let ((left, scalar), (right, _)) = (read(0, class)?, read(1, class)?);
            let number = left.binary(op, right, scalar);
            is_defined(op, scalar, right).then(|| {
                if result == Scalar::Bool {
                    number
                } else {
                    number.convert(scalar, result)
                }
            })
        }
    }
}

/// Whether an integer operation is defined with `right` as its second operand, as far as is known.
pub(in crate::passes) fn is_defined_with(
    module: &Module,
    op: Spv,
    ty: TypeId,
    right: Value,
) -> bool {
    match (rule(op), numeric(module, ty), right) {
        (Some(Rule::Binary(op, _)), Some((scalar, _)), Value::Constant(id))
            if !scalar.is_float() =>
        {
            numbers(module, id)
                .is_some_and(|numbers| numbers.iter().all(|&right| is_defined(op, scalar, right)))
                || module.constants[id].specialized
        }
        _ => true,
    }
}

fn is_defined(op: BinaryOp, scalar: Scalar, right: Number) -> bool {
    match op {
        BinaryOp::Divide | BinaryOp::Remainder | BinaryOp::Modulo => right != Number::ZERO,
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight => right.as_uint() < scalar.bits().into(),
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

/// The components of a scalar, vector or matrix.
fn numbers(module: &Module, id: ConstantId) -> Option<Vec<Number>> {
    let (scalar, shape) = numeric(module, module.constants[id].ty)?;
    match module.constants[id].kind {
        ConstantKind::Scalar(bits) => Some(vec![Number::from_bits(scalar, bits)]),
        ConstantKind::Null => Some(vec![Number::ZERO; shape.components()]),
        ConstantKind::Composite(parts) => {
            let parts = module.constants[parts]
                .iter()
                .map(|&part| numbers(module, part));
            Some(parts.collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

/// The number that all components of a value are, if they are known.
pub(super) fn uniform_number(module: &Module, value: Value) -> Option<(Number, Scalar)> {
    let Value::Constant(id) = value else {
        return None;
    };
    let (numbers, (scalar, _)) = (
        numbers(module, id)?,
        numeric(module, module.constants[id].ty)?,
    );
    numbers
        .iter()
        .all(|&number| number == numbers[0])
        .then(|| (numbers[0], scalar))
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
