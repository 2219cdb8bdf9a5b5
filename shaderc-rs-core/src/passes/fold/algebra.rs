//! Identities of arithmetic and logic. Those of one operation are in its [row](crate::opcode::Row).

use ::spirv::Op as Spv;

use super::Simpler;
use super::constants::{evaluate, filled, has_float_controls, uniform_number};
use crate::ir::{ConstantKind, Flags, Function, Inst, Module, Op, Operand, Type, TypeId, Value};
use crate::numeric::Number;
use crate::opcode::{Gives, Row};
use crate::passes::support::{argument, is_undefined, made_by};

pub(super) fn simplify(module: &mut Module, function: &Function, inst: Inst) -> Option<Simpler> {
    let Op::Core(op) = inst.op else { return None };
    let mut rules = Rules {
        module,
        function,
        op,
        row: inst.op.row(),
        ty: inst.ty,
        flags: inst.flags,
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
    row: &'static Row,
    ty: TypeId,
    flags: Flags,
}

fn operation(op: Spv, values: &[Value]) -> Option<Simpler> {
    Some(Simpler::Operation(
        op,
        values.iter().copied().map(Operand::Value).collect(),
    ))
}

/// What `parts` are, if they are `count` times the same.
fn repeated<T: Copy + PartialEq>(parts: &[T], count: u32) -> Option<T> {
    (parts.len() == count as usize && parts.iter().all(|&part| part == parts[0])).then(|| parts[0])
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
            Gives::Other => self.same_bits(other),
            Gives::Number(number) => filled(self.module, self.ty, number).map(Simpler::Value),
            Gives::Applied(op) => operation(op, &[other]),
        }
    }

    fn unary(&mut self, operand: Value) -> Option<Simpler> {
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
            (_, Some(inner)) if self.row.undoes_itself => self.same_bits(inner),
            (Spv::Bitcast, Some(inner))
                if is_number(self.ty) && is_number(self.module.type_of(self.function, inner)) =>
            {
                self.same_bits(inner)
            }
            (Spv::LogicalNot, _) => {
                let Value::Local(id) = operand else {
                    return None;
                };
                Some(Simpler::Operation(
                    self.function.body[id].op.row().opposite?,
                    self.function.operands_of(id).to_vec(),
                ))
            }
            _ => None,
        }
    }

    fn binary(&mut self, left: Value, right: Value) -> Option<Simpler> {
        if left == right {
            return self.give(self.row.with_itself?, left);
        }
        let identities = self.row.identities;
        let (other, constant) = match (left, right) {
            (_, Value::Constant(_)) => (left, right),
            (Value::Constant(_), _) if self.row.commutes => (right, left),
            (Value::Constant(_), _) if self.op == Spv::VectorTimesScalar => {
                return self.spread(left, right);
            }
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
            _ if self.row.associates => self.regroup(other, constant),
            Spv::FMul => self.scaling(other, constant),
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
        let Type::Vector { count, .. } = self.module.types[self.ty] else {
            return None;
        };
        let scalar = match splat {
            Value::Constant(id) => match self.module.constants[id].kind {
                ConstantKind::Composite(parts) => {
                    Value::Constant(repeated(&self.module.constants[parts], count)?)
                }
                _ => return None,
            },
            _ => {
                let construct = made_by(self.function, splat, Spv::CompositeConstruct)?;
                repeated(&self.function.operands[construct.operands], count)?.as_value()?
            }
        };
        operation(Spv::VectorTimesScalar, &[vector, scalar])
    }

    /// `vec3(1.0) * s` is `vec3(s)`.
    fn spread(&self, vector: Value, scalar: Value) -> Option<Simpler> {
        let is_plain = self.flags.is_empty() && !has_float_controls(self.module, self.ty);
        (is_plain && self.is(vector, 1)).then(|| {
            let count = self.module.types.components(self.ty) as usize;
            Simpler::Operation(Spv::CompositeConstruct, vec![Operand::Value(scalar); count])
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
