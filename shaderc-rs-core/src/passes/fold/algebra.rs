//! Identities of arithmetic and logic.

use ::spirv::Op as Spv;

use super::Simpler;
use super::constants::{evaluate, filled, has_float_controls, uniform_number};
use crate::ir::{Function, Inst, Module, Op, Operand, Type, TypeId, Value};
use crate::numeric::Number;
use crate::passes::support::{argument, is_undefined, made_by};

/// What an operation gives with one particular operand.
#[derive(Clone, Copy)]
enum Gives {
    /// Its other operand.
    Other,
    Number(i64),
    /// This operation on its other operand.
    Unary(Spv),
}

use Gives::{Other, Unary};

/// With these numbers on the right, or on either side if it commutes. For a `bool`, -1 is true.
fn identities(op: Spv) -> &'static [(i64, Gives)] {
    match op {
        Spv::IAdd => &[(0, Other)],
        Spv::IMul => &[(1, Other), (0, Gives::Number(0)), (-1, Unary(Spv::SNegate))],
        Spv::BitwiseAnd | Spv::LogicalAnd => &[(-1, Other), (0, Gives::Number(0))],
        Spv::BitwiseOr | Spv::LogicalOr => &[(0, Other), (-1, Gives::Number(-1))],
        Spv::BitwiseXor => &[(0, Other), (-1, Unary(Spv::Not))],
        Spv::LogicalEqual => &[(-1, Other), (0, Unary(Spv::LogicalNot))],
        Spv::LogicalNotEqual => &[(0, Other), (-1, Unary(Spv::LogicalNot))],
        Spv::FMul => &[(1, Other), (-1, Unary(Spv::FNegate))],
        Spv::VectorTimesScalar => &[(1, Other), (-1, Unary(Spv::FNegate))],
        Spv::UDiv | Spv::SDiv | Spv::FDiv | Spv::MatrixTimesScalar => &[(1, Other)],
        Spv::UMod | Spv::SMod | Spv::SRem => &[(1, Gives::Number(0))],
        Spv::ISub
        | Spv::FSub
        | Spv::ShiftLeftLogical
        | Spv::ShiftRightLogical
        | Spv::ShiftRightArithmetic => &[(0, Other)],
        _ => &[],
    }
}

/// With the same value on both sides.
fn with_itself(op: Spv) -> Option<Gives> {
    use Spv::*;
    Some(match op {
        BitwiseAnd | BitwiseOr | LogicalAnd | LogicalOr => Other,
        ISub | BitwiseXor | INotEqual | LogicalNotEqual => Gives::Number(0),
        ULessThan | SLessThan | UGreaterThan | SGreaterThan => Gives::Number(0),
        IEqual | LogicalEqual => Gives::Number(1),
        ULessThanEqual | SLessThanEqual | UGreaterThanEqual | SGreaterThanEqual => Gives::Number(1),
        _ => return None,
    })
}

/// Comparisons that are true exactly when the other is false.
const OPPOSITES: [[Spv; 2]; 7] = [
    [Spv::IEqual, Spv::INotEqual],
    [Spv::LogicalEqual, Spv::LogicalNotEqual],
    [Spv::FOrdEqual, Spv::FUnordNotEqual],
    [Spv::ULessThan, Spv::UGreaterThanEqual],
    [Spv::SLessThan, Spv::SGreaterThanEqual],
    [Spv::UGreaterThan, Spv::ULessThanEqual],
    [Spv::SGreaterThan, Spv::SLessThanEqual],
];

pub(super) fn simplify(module: &mut Module, function: &Function, inst: Inst) -> Option<Simpler> {
    let Op::Core(op) = inst.op else { return None };
    let mut rules = Rules {
        module,
        function,
        op,
        ty: inst.ty,
    };
    match function.operands[inst.operands] {
        [Operand::Value(operand)] => rules.unary(operand),
        [Operand::Value(left), Operand::Value(right)] => rules.binary(left, right),
        [
            Operand::Value(condition),
            Operand::Value(yes),
            Operand::Value(no),
        ] if op == Spv::Select => rules.select(condition, yes, no),
        _ => None,
    }
}

struct Rules<'a> {
    module: &'a mut Module,
    function: &'a Function,
    op: Spv,
    ty: TypeId,
}

fn operation(op: Spv, values: &[Value]) -> Option<Simpler> {
    Some(Simpler::Operation(
        op,
        values.iter().copied().map(Operand::Value).collect(),
    ))
}

impl Rules<'_> {
    /// Integer operations may take either signedness, so their operands may need a cast.
    fn same_bits(&self, value: Value) -> Option<Simpler> {
        match self.module.type_of(self.function, value) == self.ty {
            true => Some(Simpler::Value(value)),
            false => operation(Spv::Bitcast, &[value]),
        }
    }

    fn is(&self, value: Value, wanted: i64) -> bool {
        uniform_number(self.module, value)
            .is_some_and(|(number, scalar)| number == Number::from_int(scalar, wanted))
    }

    fn give(&mut self, gives: Gives, other: Value) -> Option<Simpler> {
        match gives {
            Other => self.same_bits(other),
            Gives::Number(number) => filled(self.module, self.ty, number).map(Simpler::Value),
            Unary(op) => operation(op, &[other]),
        }
    }

    fn unary(&mut self, operand: Value) -> Option<Simpler> {
        let undoes_itself = matches!(
            self.op,
            Spv::SNegate | Spv::FNegate | Spv::Not | Spv::LogicalNot | Spv::Transpose
        );
        let inner =
            made_by(self.function, operand, self.op).map(|inner| argument(self.function, inner, 0));
        let is_number = |ty| {
            matches!(
                self.module.types[self.module.types.scalar(ty)],
                Type::Int { .. } | Type::Float { .. }
            )
        };
        match (self.op, inner) {
            (Spv::CopyObject | Spv::AccessChain, _) => Some(Simpler::Value(operand)),
            (_, Some(inner)) if undoes_itself => self.same_bits(inner),
            (Spv::Bitcast, Some(inner))
                if is_number(self.ty) && is_number(self.module.type_of(self.function, inner)) =>
            {
                self.same_bits(inner)
            }

            (Spv::LogicalNot, _) => {
                let Value::Local(id) = operand else {
                    return None;
                };
                let Op::Core(compare) = self.function.body[id].op else {
                    return None;
                };
                let pair = OPPOSITES.iter().find(|pair| pair.contains(&compare))?;
                let opposite = pair[usize::from(pair[0] == compare)];
                Some(Simpler::Operation(
                    opposite,
                    self.function.operands_of(id).to_vec(),
                ))
            }
            _ => None,
        }
    }

    fn binary(&mut self, left: Value, right: Value) -> Option<Simpler> {
        if left == right {
            return self.give(with_itself(self.op)?, left);
        }
        let (identities, commutes) = (identities(self.op), Op::Core(self.op).row().commutes);
        let (other, constant) = match (left, right) {
            (_, Value::Constant(_)) => (left, right),
            (Value::Constant(_), _) if commutes => (right, left),
            (_, _) if self.op == Spv::FMul => {
                return self
                    .scaling(left, right)
                    .or_else(|| self.scaling(right, left));
            }
            _ => return None,
        };
        if !identities.is_empty()
            && let Some((number, scalar)) = uniform_number(self.module, constant)
            && let Some(&(_, gives)) = identities
                .iter()
                .find(|row| number == Number::from_int(scalar, row.0))
            && !has_float_controls(self.module, self.ty)
        {
            return self.give(gives, other);
        }
        match self.op {
            Spv::IAdd | Spv::IMul | Spv::BitwiseAnd | Spv::BitwiseOr | Spv::BitwiseXor => {
                self.regroup(other, constant)
            }
            Spv::INotEqual if self.is(constant, 0) => {
                // A `bool` that was stored as a number and read back.
                let select = made_by(self.function, other, Spv::Select)?;
                let [condition, yes, no] = [0, 1, 2].map(|at| argument(self.function, select, at));
                let fits = self.module.type_of(self.function, condition) == self.ty;
                (fits && self.is(yes, 1) && self.is(no, 0)).then_some(Simpler::Value(condition))
            }
            _ => None,
        }
    }

    /// `(x + a) + b` is `x + (a + b)`.
    fn regroup(&mut self, inner: Value, outer_constant: Value) -> Option<Simpler> {
        let inner = made_by(self.function, inner, self.op)?;
        let [left, right] = [0, 1].map(|at| argument(self.function, inner, at));
        let (variable, constant) = if let Value::Constant(_) = left {
            (right, left)
        } else {
            (left, right)
        };
        let both = [constant, outer_constant].map(Operand::Value);
        let merged = evaluate(self.module, Op::Core(self.op), self.ty, &both)?;
        operation(self.op, &[variable, Value::Constant(merged)])
    }

    /// `v * vec3(s)` is `v * s`.
    fn scaling(&self, vector: Value, splat: Value) -> Option<Simpler> {
        let parts = &self.function.operands
            [made_by(self.function, splat, Spv::CompositeConstruct)?.operands];
        let is_splat = parts.len() == self.module.types.components(self.ty) as usize
            && parts.len() > 1
            && parts.iter().all(|&part| part == parts[0]);
        is_splat.then(|| {
            Simpler::Operation(
                Spv::VectorTimesScalar,
                vec![Operand::Value(vector), parts[0]],
            )
        })
    }

    fn select(&mut self, condition: Value, yes: Value, no: Value) -> Option<Simpler> {
        if yes == no || self.is(condition, 1) || is_undefined(self.module, no) {
            return Some(Simpler::Value(yes));
        }
        if self.is(condition, 0) || is_undefined(self.module, yes) {
            return Some(Simpler::Value(no));
        }
        if let Some(not) = made_by(self.function, condition, Spv::LogicalNot) {
            return operation(Spv::Select, &[argument(self.function, not, 0), no, yes]);
        }
        match self.module.type_of(self.function, condition) == self.ty {
            true if self.is(yes, 0) && self.is(no, 1) => operation(Spv::LogicalNot, &[condition]),
            true if self.is(yes, 1) || yes == condition => {
                operation(Spv::LogicalOr, &[condition, no])
            }
            true if self.is(no, 0) || no == condition => {
                operation(Spv::LogicalAnd, &[condition, yes])
            }
            _ => None,
        }
    }
}
