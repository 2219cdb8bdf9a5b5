//! Works out which expressions are constant, and their values.

use super::{
    BinaryOp, Constness, Expr, ExprId, ExprKind, Module, Number, Operand, Scalar, Shape, Storage,
    Type,
};
use crate::arena::List;

/// Nothing is folded once constants hold this many scalars, since each can double the last.
const MOST_NUMBERS: usize = 1 << 24;

impl Module {
    /// The value of a constant, or of a specialized expression when nothing is specialized.
    pub(crate) fn default_value(&self, expr: ExprId) -> Option<List<Number>> {
        match self.exprs[expr] {
            Expr {
                kind: ExprKind::Constant(numbers),
                ..
            } => Some(numbers),
            Expr {
                constness: Constness::Specialized,
                ..
            } => self.defaults.get(&expr).copied(),
            _ => None,
        }
    }

    pub(crate) fn constant_value(&self, expr: ExprId) -> Option<&[Number]> {
        match self.exprs[expr].kind {
            ExprKind::Constant(numbers) => Some(&self.numbers[numbers]),
            _ => None,
        }
    }

    /// The value of a constant scalar, with its type.
    #[inline]
    pub(crate) fn constant_scalar(&self, expr: ExprId) -> Option<(Number, Scalar)> {
        match self.exprs[expr] {
            Expr {
                kind: ExprKind::Constant(numbers),
                ty: Type::Numeric(scalar, Shape::Scalar),
                ..
            } => Some((self.numbers[numbers.at(0)], scalar)),
            _ => None,
        }
    }

    /// The value of a constant that is one integer. An unsigned one saturates.
    pub(crate) fn constant_int(&self, expr: ExprId) -> Option<i64> {
        let Expr {
            kind: ExprKind::Constant(numbers),
            ty: Type::Numeric(scalar, _),
            ..
        } = self.exprs[expr]
        else {
            return None;
        };
        if numbers.len() != 1 || !scalar.is_integer() {
            return None;
        }
        let value = self.numbers[numbers.at(0)].as_int();
        Some(if value < 0 && !scalar.is_signed() {
            i64::MAX
        } else {
            value
        })
    }

    /// The first expression that is the same constant, or the same specialization constant.
    pub(crate) fn first_of_value(&self, value: ExprId) -> ExprId {
        let is_same = |&other: &ExprId| match (self.exprs[other].kind, self.exprs[value].kind) {
            (ExprKind::Constant(a), ExprKind::Constant(b)) => {
                self.ty(other) == self.ty(value) && self.numbers[a] == self.numbers[b]
            }
            (ExprKind::Variable(a), ExprKind::Variable(b)) => a == b,
            _ => false,
        };
        self.exprs.ids().into_iter().find(is_same).unwrap_or(value)
    }

    /// The constness that `kind` has if it can be evaluated at all.
    pub(super) fn constness(&self, kind: ExprKind, ty: Type) -> Constness {
        let of = |expr: ExprId| self.exprs[expr].constness;
        let latest = |a: Constness, b: Constness| if a as u8 > b as u8 { a } else { b };
        let operands = match kind {
            ExprKind::Constant(_) => return Constness::Constant,
            ExprKind::Variable(id) => match self.variables[id].storage {
                Storage::Specialization => return Constness::Specialized,
                _ => return Constness::Runtime,
            },
            ExprKind::Member { base, .. }
            | ExprKind::Swizzle { base, .. }
            | ExprKind::BitField { base, .. }
            | ExprKind::Convert(base)
            | ExprKind::Unary { operand: base, .. } => of(base),
            ExprKind::Index { base, index } => latest(of(base), of(index)),
            ExprKind::Binary { left, right, .. } => latest(of(left), of(right)),
            ExprKind::Conditional {
                condition,
                accept,
                reject,
            }
            | ExprKind::Select {
                condition,
                accept,
                reject,
            } => latest(of(condition), latest(of(accept), of(reject))),
            ExprKind::Construct(parts) => {
                let (mut all, mut rest) = (Constness::Constant, &self.expr_lists[parts]);
                while let [part, others @ ..] = rest {
                    match self.exprs[*part].constness {
                        Constness::Runtime => return Constness::Runtime,
                        Constness::Specialized => all = Constness::Specialized,
                        Constness::Constant => {}
                    }
                    rest = others;
                }
                all
            }
            ExprKind::Instruction { operands, .. } if !operands.is_empty() => {
                let mut rest = &self.operands[operands];
                while let [Operand::Value(value), others @ ..] = rest
                    && let Constness::Constant = self.exprs[*value].constness
                {
                    rest = others;
                }
                match rest {
                    [] => Constness::Constant,
                    _ => Constness::Runtime,
                }
            }
            _ => return Constness::Runtime,
        };
        match operands {
            Constness::Specialized if !self.can_specialize(kind, ty) => Constness::Runtime,
            constness => constness,
        }
    }

    /// Whether `OpSpecConstantOp` or `OpSpecConstantComposite` can do this in a shader.
    fn can_specialize(&self, kind: ExprKind, ty: Type) -> bool {
        let is_float = |ty: Type| ty.component().is_some_and(Scalar::is_float);
        let is_integral = |ty: Type| match ty {
            Type::Numeric(scalar, Shape::Scalar | Shape::Vector(_)) => !scalar.is_float(),
            _ => false,
        };
        match kind {
            ExprKind::Member { .. } | ExprKind::Swizzle { .. } | ExprKind::Construct(_) => true,
            ExprKind::Index { index, .. } => self.exprs[index].constness == Constness::Constant,
            ExprKind::Convert(value) if is_float(ty) => {
                is_float(self.ty(value)) && !matches!(ty, Type::Numeric(_, Shape::Matrix(..)))
            }
            ExprKind::Convert(operand)
            | ExprKind::Unary { operand, .. }
            | ExprKind::Binary { left: operand, .. } => {
                is_integral(self.ty(operand)) && is_integral(ty)
            }
            ExprKind::Conditional { .. } | ExprKind::Select { .. } => {
                matches!(ty, Type::Numeric(_, Shape::Scalar | Shape::Vector(_)))
            }
            _ => false,
        }
    }

    /// The value of `kind`, whose operands all have a [`Self::default_value`].
    pub(super) fn evaluate(&mut self, kind: ExprKind, ty: Type) -> Option<List<Number>> {
        let summary = self.types.summary(ty);
        let size = summary.components as usize;
        if !summary.is_plain() || self.numbers.len() + size > MOST_NUMBERS {
            return None;
        }
        match kind {
            ExprKind::Constant(numbers) => Some(numbers),
            ExprKind::Variable(id) => self.default_value(self.variables[id].initializer?),
            ExprKind::Member { base, index } => {
                let Type::Struct(id) = self.ty(base) else {
                    return None;
                };
                let before = &self.types.structs[id].members[..index as usize];
                let sizes = before
                    .iter()
                    .map(|member| self.types.summary(member.ty).components);
                Some(
                    self.default_value(base)?
                        .part(sizes.sum::<u32>() as usize, size),
                )
            }
            ExprKind::Index { base, index } => {
                let whole = self.default_value(base)?;
                let position = self.numbers[self.default_value(index)?.at(0)].as_uint();
                let start = usize::try_from(position).ok()?.checked_mul(size)?;
                (start < whole.len()).then(|| whole.part(start, size))
            }
            ExprKind::Conditional {
                condition,
                accept,
                reject,
            } => {
                let holds = self.component(condition, 0)?.as_bool();
                self.default_value(if holds { accept } else { reject })
            }
            ExprKind::Construct(parts) => self.evaluate_construct(parts, size),
            ExprKind::Instruction { opcode, operands } => {
                let numbers = self.evaluate_instruction(opcode, operands, ty)?;
                (numbers.len() == size).then(|| self.numbers.push_all(&numbers))
            }
            _ => {
                let start = self.numbers.len();
                for position in 0..size {
                    let number = self.evaluate_component(kind, ty, position)?;
                    self.numbers.push(number);
                }
                Some(self.numbers.since(start))
            }
        }
    }

    fn evaluate_construct(&mut self, parts: List<ExprId>, size: usize) -> Option<List<Number>> {
        let start = self.numbers.len();
        for part in parts {
            for number in self.default_value(self.expr_lists[part])? {
                self.numbers.push(self.numbers[number]);
            }
        }
        if self.numbers.len() == start + 1 {
            let fill = self.numbers[self.numbers.since(start).at(0)];
            for _ in 1..size {
                self.numbers.push(fill);
            }
        }
        Some(self.numbers.since(start)).filter(|numbers| numbers.len() == size)
    }

    /// One component of an operand. A single scalar stands for all.
    fn component(&self, expr: ExprId, position: usize) -> Option<Number> {
        match &self.numbers[self.default_value(expr)?] {
            [only] => Some(*only),
            numbers => numbers.get(position).copied(),
        }
    }

    fn evaluate_component(&self, kind: ExprKind, ty: Type, position: usize) -> Option<Number> {
        let of = |expr| self.component(expr, position);
        let scalar = |expr| self.ty(expr).component();
        Some(match kind {
            ExprKind::Swizzle { base, swizzle } => {
                self.component(base, swizzle.components()[position].into())?
            }
            ExprKind::BitField {
                base,
                offset,
                width,
            } => {
                let top = of(base)?
                    .as_int()
                    .checked_shl(64 - u32::from(offset + width))?;
                let spare = 64 - u32::from(width);
                let field = match ty.component()?.is_signed() {
                    true => top.checked_shr(spare)?,
                    false => (top as u64).checked_shr(spare)? as i64,
                };
                Number::from_int(ty.component()?, field)
            }
            ExprKind::Convert(value) => of(value)?.convert(scalar(value)?, ty.component()?),
            ExprKind::Unary { op, operand } => of(operand)?.unary(op, scalar(operand)?),
            ExprKind::Binary { op, left, right } => match op {
                BinaryOp::AllEqual => Number::from_bool(self.are_equal(left, right)?),
                BinaryOp::AnyNotEqual => Number::from_bool(!self.are_equal(left, right)?),
                BinaryOp::MatrixProduct => self.product_component(left, right, position)?,
                _ => of(left)?.binary(op, of(right)?, scalar(left)?),
            },
            ExprKind::Select {
                condition,
                accept,
                reject,
            } => of(if of(condition)?.as_bool() {
                accept
            } else {
                reject
            })?,
            _ => return None,
        })
    }

    fn are_equal(&self, left: ExprId, right: ExprId) -> Option<bool> {
        let mut scalars = Vec::new();
        self.list_scalars(self.ty(left), &mut scalars);
        let left = &self.numbers[self.default_value(left)?];
        let right = &self.numbers[self.default_value(right)?];
        let mut pairs = left.iter().zip(right).zip(scalars);
        Some(pairs.all(|((a, b), scalar)| a.binary(BinaryOp::Equal, *b, scalar).as_bool()))
    }

    /// Appends the scalar of each component of a plain type.
    pub(crate) fn list_scalars(&self, ty: Type, scalars: &mut Vec<Scalar>) {
        match ty {
            Type::Numeric(scalar, shape) => {
                scalars.resize(scalars.len() + shape.components(), scalar)
            }
            Type::Enum(scalar, _) => scalars.push(scalar),
            Type::Struct(id) => {
                for member in &self.types.structs[id].members {
                    self.list_scalars(member.ty, scalars);
                }
            }
            Type::Array(id) => {
                let array = self.types.arrays[id];
                for _ in 0..array.length.default().unwrap_or(0) {
                    self.list_scalars(array.element, scalars);
                }
            }
            _ => {}
        }
    }

    fn product_component(&self, left: ExprId, right: ExprId, position: usize) -> Option<Number> {
        let (inner, rows) = match self.ty(left).shape()? {
            Shape::Matrix(columns, rows) => (usize::from(columns), usize::from(rows)),
            row => (row.components(), 1),
        };
        let (column, row) = (position / rows, position % rows);
        let mut sum = 0.0;
        for k in 0..inner {
            let a = self.component(left, k * rows + row)?;
            sum += a.as_float() * self.component(right, column * inner + k)?.as_float();
        }
        Some(Number::from_float(self.ty(left).component()?, sum))
    }
}
