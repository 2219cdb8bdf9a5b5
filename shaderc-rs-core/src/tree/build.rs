//! Makes expressions. The caller has checked the operands; these methods work out the result's
//! type, fold what is constant, and pass an operand's error on.

use ::spirv::Op;

use super::{
    BinaryOp, Constness, Direction, Expr, ExprId, ExprKind, FirstUse, Fixity, FunctionId, Module,
    Number, Opcode, Operand, Scalar, Shape, Storage, Swizzle, Type, UnaryOp, Variable, VariableId,
};
use crate::arena::List;
use crate::source::{Span, Symbol};

impl Module {
    /// Adds any expression, folded if it can be.
    pub(crate) fn add(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        if ty.is_error() {
            return self.error(span);
        }
        let constness = self.constness(kind, ty);
        let value = match constness {
            Constness::Runtime => None,
            _ => self.evaluate(kind, ty),
        };
        match value {
            None => self.push(kind, ty, Constness::Runtime, span),
            Some(numbers) if matches!(constness, Constness::Constant) => {
                self.constant(numbers, ty, span)
            }
            Some(numbers) => {
                let expr = self.push(kind, ty, constness, span);
                self.defaults.insert(expr, numbers);
                expr
            }
        }
    }

    /// [`Self::add`] for what is not constant.
    fn add_runtime(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        match ty {
            Type::Error => self.error(span),
            _ => self.push(kind, ty, Constness::Runtime, span),
        }
    }

    /// [`Self::add`] for what can be constant only if `operand` is.
    #[inline(always)]
    fn add_on(&mut self, operand: ExprId, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        match self.exprs[operand].constness {
            Constness::Runtime => self.add_runtime(kind, ty, span),
            _ => self.add(kind, ty, span),
        }
    }

    #[inline(always)]
    fn push(&mut self, kind: ExprKind, ty: Type, constness: Constness, span: Span) -> ExprId {
        self.exprs.push(Expr {
            kind,
            ty,
            constness,
            span,
        })
    }

    pub(crate) fn error(&mut self, span: Span) -> ExprId {
        self.push(ExprKind::Error, Type::Error, Constness::Runtime, span)
    }

    /// The same expression at another place, as where a constant's name stands for its value.
    pub(crate) fn respan(&mut self, expr: ExprId, span: Span) -> ExprId {
        match self.exprs[expr] {
            Expr {
                kind: ExprKind::Constant(numbers),
                ty: ty @ Type::Numeric(_, Shape::Scalar | Shape::Vector(_)),
                ..
            } => self.constant(numbers, ty, span),
            Expr { kind, ty, .. } => self.add(kind, ty, span),
        }
    }

    pub(crate) fn constant(&mut self, numbers: List<Number>, ty: Type, span: Span) -> ExprId {
        self.push(ExprKind::Constant(numbers), ty, Constness::Constant, span)
    }

    pub(crate) fn scalar(&mut self, number: Number, scalar: Scalar, span: Span) -> ExprId {
        let start = self.numbers.len();
        self.numbers.push(number);
        let kind = ExprKind::Constant(self.numbers.since(start));
        self.push(kind, Type::scalar(scalar), Constness::Constant, span)
    }

    /// A constant of a plain type, with `number` in every component.
    pub(crate) fn filled(&mut self, number: Number, ty: Type, span: Span) -> ExprId {
        if let Type::Numeric(scalar, Shape::Scalar) = ty {
            return self.scalar(number, scalar, span);
        }
        let start = self.numbers.len();
        for _ in 0..self.types.summary(ty).components {
            self.numbers.push(number);
        }
        self.constant(self.numbers.since(start), ty, span)
    }

    /// A constant of a numeric type, with `value` in every component.
    pub(crate) fn literal(&mut self, value: f64, ty: Type, span: Span) -> ExprId {
        match ty {
            // Its size may be specialized.
            Type::Numeric(scalar, Shape::Long { .. }) => {
                let component = self.literal(value, Type::scalar(scalar), span);
                self.construct(ty, &[component], span)
            }
            Type::Numeric(scalar, _) => self.filled(Number::from_float(scalar, value), ty, span),
            _ => self.error(span),
        }
    }

    pub(crate) fn int(&mut self, value: i32, span: Span) -> ExprId {
        self.scalar(
            Number::from_int(Scalar::I32, value as i64),
            Scalar::I32,
            span,
        )
    }

    pub(crate) fn uint(&mut self, value: u32, span: Span) -> ExprId {
        self.scalar(
            Number::from_int(Scalar::U32, value as i64),
            Scalar::U32,
            span,
        )
    }

    pub(crate) fn variable(&mut self, id: VariableId, span: Span) -> ExprId {
        let variable = &mut self.variables[id];
        if matches!(variable.first_use, FirstUse::NotYet) && span.start != variable.span.start {
            variable.first_use = FirstUse::Other;
        }
        match *variable {
            Variable {
                storage: Storage::Specialization,
                ty,
                ..
            } => self.add(ExprKind::Variable(id), ty, span),
            Variable { ty, .. } => self.add_runtime(ExprKind::Variable(id), ty, span),
        }
    }

    /// A new local without a name, as a place.
    pub(crate) fn temporary(&mut self, ty: Type, span: Span) -> ExprId {
        let local = Variable::new(Symbol::EMPTY, ty, Storage::Local, span);
        let variable = self.variables.push(local);
        self.variable(variable, span)
    }

    pub(crate) fn member(&mut self, base: ExprId, index: usize, span: Span) -> ExprId {
        let ty = match self.ty(base) {
            Type::Struct(id) => self.types.structs[id].members.as_slice()[index].ty,
            _ => Type::Error,
        };
        let index = index as u32;
        self.add_on(base, ExprKind::Member { base, index }, ty, span)
    }

    pub(crate) fn index(&mut self, base: ExprId, index: ExprId, span: Span) -> ExprId {
        match self.types.element(self.ty(base)) {
            Some(ty) if !self.ty(index).is_error() => {
                self.add_on(base, ExprKind::Index { base, index }, ty, span)
            }
            _ => self.error(span),
        }
    }

    /// A struct's member or anything else's element, by its position.
    pub(crate) fn part(&mut self, base: ExprId, position: usize, span: Span) -> ExprId {
        if let Type::Struct(_) = self.ty(base) {
            return self.member(base, position, span);
        }
        let index = self.int(position as i32, span);
        self.index(base, index, span)
    }

    /// Yields a scalar for one component, else a vector.
    pub(crate) fn swizzle(&mut self, base: ExprId, swizzle: Swizzle, span: Span) -> ExprId {
        let ty = match self.ty(base) {
            Type::Numeric(scalar, _) => Type::vector(scalar, swizzle.len()),
            _ => Type::Error,
        };
        self.add_on(base, ExprKind::Swizzle { base, swizzle }, ty, span)
    }

    pub(crate) fn contents(&mut self, buffer: ExprId, span: Span) -> ExprId {
        let ty = match self.ty(buffer) {
            Type::Buffer(id) => Type::Struct(self.types.buffers[id].block),
            _ => Type::Error,
        };
        self.add_runtime(ExprKind::Contents(buffer), ty, span)
    }

    /// Converts each component, unless they are `scalar`s already.
    pub(crate) fn convert(&mut self, value: ExprId, scalar: Scalar) -> ExprId {
        let Expr {
            ty,
            constness,
            span,
            ..
        } = self.exprs[value];
        match ty {
            Type::Numeric(from, shape) if from as u8 != scalar as u8 => {
                if let Constness::Constant = constness {
                    self.converted_constants.push((value, scalar));
                    if let Some((number, _)) = self.constant_scalar(value) {
                        return self.scalar(number.convert(from, scalar), scalar, span);
                    }
                }
                self.add_on(
                    value,
                    ExprKind::Convert(value),
                    Type::Numeric(scalar, shape),
                    span,
                )
            }
            _ => value,
        }
    }

    /// Gives a numeric value another shape. One component fills it; a matrix gives a smaller
    /// matrix its upper left corner; otherwise the first components are kept.
    pub(crate) fn reshape(&mut self, value: ExprId, shape: Shape) -> ExprId {
        let (Type::Numeric(scalar, from), span) = (self.ty(value), self.span(value)) else {
            return value;
        };
        let ty = Type::Numeric(scalar, shape);
        match (from, shape) {
            _ if ty.is(self.ty(value)) => value,
            (Shape::Scalar, _) => self.construct(ty, &[value], span),
            (Shape::Long { .. }, _) | (_, Shape::Long { .. }) => {
                let mut steps = super::Steps::default();
                let whole = steps.bind(self, value);
                let kept = (0..from.components().min(shape.components())).map(|at| match from {
                    Shape::Long { .. } => self.part(whole, at, span),
                    _ => self.swizzle(whole, Swizzle::range(at, 1), span),
                });
                let made = match kept.collect::<Vec<_>>()[..] {
                    [only] => self.reshape(only, shape),
                    ref parts => self.construct(ty, parts, span),
                };
                steps.finish(self, made)
            }
            (Shape::Matrix(_, stride), Shape::Matrix(count, size)) if from.components() > 1 => {
                let mut steps = super::Steps::default();
                let matrix = steps.bind(self, value);
                let vector = |at: u8| Swizzle::range((at * stride).into(), size.into());
                let vectors: Vec<_> = (0..count)
                    .map(|at| self.swizzle(matrix, vector(at), span))
                    .collect();
                let corner = self.construct(ty, &vectors, span);
                steps.finish(self, corner)
            }
            _ if from.components() == shape.components() && shape != Shape::Scalar => {
                self.construct(ty, &[value], span)
            }
            _ => {
                let kept = from.components().min(shape.components());
                let first = self.swizzle(value, Swizzle::range(0, kept), span);
                self.reshape(first, shape)
            }
        }
    }

    /// [`Self::reshape`] and [`Self::convert`] at once.
    pub(crate) fn coerce(&mut self, value: ExprId, ty: Type) -> ExprId {
        let (Type::Numeric(scalar, shape), Some(from)) = (ty, self.ty(value).shape()) else {
            return value;
        };
        if from.components() < shape.components() {
            let converted = self.convert(value, scalar);
            return self.reshape(converted, shape);
        }
        let reshaped = self.reshape(value, shape);
        self.convert(reshaped, scalar)
    }

    pub(crate) fn construct(&mut self, ty: Type, parts: &[ExprId], span: Span) -> ExprId {
        if self.any_error(parts) {
            return self.error(span);
        }
        let parts = self.expr_lists.push_all(parts);
        self.add(ExprKind::Construct(parts), ty, span)
    }

    pub(crate) fn unary(&mut self, op: UnaryOp, operand: ExprId, span: Span) -> ExprId {
        match self.constant_scalar(operand) {
            Some((number, scalar)) => self.scalar(number.unary(op, scalar), scalar, span),
            None => self.add_on(
                operand,
                ExprKind::Unary { op, operand },
                self.ty(operand),
                span,
            ),
        }
    }

    pub(crate) fn binary(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        span: Span,
    ) -> ExprId {
        let (a, b) = (&self.exprs[left], &self.exprs[right]);
        let (kind, ty) = (
            ExprKind::Binary { op, left, right },
            binary_type(op, a.ty, b.ty),
        );
        if let (Constness::Runtime, _) | (_, Constness::Runtime) = (a.constness, b.constness) {
            return self.add_runtime(kind, ty, span);
        }
        let (Some((a, scalar)), Some((b, _)), Type::Numeric(result, _)) =
            (self.constant_scalar(left), self.constant_scalar(right), ty)
        else {
            return self.add(kind, ty, span);
        };
        if let BinaryOp::Divide = op
            && scalar.is_integer()
            && b.as_int() != 0
        {
            self.has_rounded_quotient |= a.as_int().wrapping_rem(b.as_int()) != 0;
        }
        self.scalar(a.binary(op, b, scalar), result, span)
    }

    pub(crate) fn conditional(&mut self, operands: [ExprId; 3], span: Span) -> ExprId {
        let [condition, accept, reject] = operands;
        self.choice(
            ExprKind::Conditional {
                condition,
                accept,
                reject,
            },
            operands,
            span,
        )
    }

    pub(crate) fn select(&mut self, operands: [ExprId; 3], span: Span) -> ExprId {
        let [condition, accept, reject] = operands;
        self.choice(
            ExprKind::Select {
                condition,
                accept,
                reject,
            },
            operands,
            span,
        )
    }

    fn choice(&mut self, kind: ExprKind, operands: [ExprId; 3], span: Span) -> ExprId {
        match self.any_error(&operands) {
            true => self.error(span),
            false => self.add(kind, self.ty(operands[1]), span),
        }
    }

    pub(crate) fn assign(&mut self, target: ExprId, value: ExprId, span: Span) -> ExprId {
        if let ExprKind::Variable(id) = self.exprs[target].kind
            && let first @ FirstUse::NotYet = &mut self.variables[id].first_use
        {
            *first = FirstUse::Initializer;
        }
        self.write(ExprKind::Assign { target, value }, target, span)
    }

    pub(crate) fn compound(
        &mut self,
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        span: Span,
    ) -> ExprId {
        self.write(ExprKind::Compound { op, target, value }, target, span)
    }

    pub(crate) fn step(
        &mut self,
        op: BinaryOp,
        fixity: Fixity,
        target: ExprId,
        span: Span,
    ) -> ExprId {
        self.write(ExprKind::Step { op, fixity, target }, target, span)
    }

    fn write(&mut self, kind: ExprKind, target: ExprId, span: Span) -> ExprId {
        self.mark_written(target);
        self.add_runtime(kind, self.ty(target), span)
    }

    pub(crate) fn call(
        &mut self,
        function: FunctionId,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let mut position = 0;
        while position < arguments.len() {
            let callee = &self.functions[function];
            let parameter = &self.variables[callee.parameters.as_slice()[position]];
            let may_write = match parameter.storage {
                Storage::Parameter(Direction::In) => false,
                Storage::Parameter(Direction::InOut) => {
                    parameter.is_written || callee.body.is_none()
                }
                _ => true,
            };
            if may_write {
                self.mark_written(arguments[position]);
            }
            position += 1;
        }
        let kind = ExprKind::Call {
            function,
            arguments: self.expr_lists.push_all(arguments),
        };
        self.add_runtime(kind, self.functions[function].result, span)
    }

    pub(crate) fn instruction(
        &mut self,
        opcode: Opcode,
        operands: &[Operand],
        ty: Type,
        span: Span,
    ) -> ExprId {
        let mut rest = operands;
        while let [operand, others @ ..] = rest {
            rest = others;
            match *operand {
                Operand::Value(expr) | Operand::Place(expr) if self.ty(expr).is_error() => {
                    return self.error(span);
                }
                Operand::Place(place) => self.mark_written(place),
                _ => {}
            }
        }
        let operands = self.operands.push_all(operands);
        self.add(ExprKind::Instruction { opcode, operands }, ty, span)
    }

    /// Waits for the invocations of a patch. Only the Vulkan memory model can name their outputs.
    pub(crate) fn patch_barrier(&mut self, span: Span) -> ExprId {
        use ::spirv::{MemorySemantics, Scope};
        let outputs = MemorySemantics::OUTPUT_MEMORY | MemorySemantics::ACQUIRE_RELEASE;
        let operands = [
            Operand::Value(self.uint(Scope::Workgroup as u32, span)),
            Operand::ByModel {
                glsl450: Scope::Invocation as u32,
                vulkan: Scope::Workgroup as u32,
            },
            Operand::ByModel {
                glsl450: 0,
                vulkan: outputs.bits(),
            },
        ];
        self.instruction(
            Opcode::Core(::spirv::Op::ControlBarrier),
            &operands,
            Type::Void,
            span,
        )
    }

    /// A core instruction without operands or result, such as `OpKill`.
    pub(crate) fn bare_instruction(&mut self, op: Op, span: Span) -> ExprId {
        self.instruction(Opcode::Core(op), &[], Type::Void, span)
    }

    /// Yields the last expression's value, or nothing if there is none.
    pub(crate) fn sequence(&mut self, exprs: &[ExprId], span: Span) -> ExprId {
        let ty = match *exprs {
            [.., last] => self.ty(last),
            [] => Type::Void,
        };
        let exprs = self.expr_lists.push_all(exprs);
        self.add_runtime(ExprKind::Sequence(exprs), ty, span)
    }

    pub(crate) fn any_error(&self, mut exprs: &[ExprId]) -> bool {
        while let [expr, rest @ ..] = exprs {
            if let Type::Error = self.exprs[*expr].ty {
                return true;
            }
            exprs = rest;
        }
        false
    }
}

/// The type of `left op right`.
pub(crate) fn binary_type(op: BinaryOp, left: Type, right: Type) -> Type {
    use Shape::{Matrix, Vector};
    match (left, right) {
        (Type::Error, _) | (_, Type::Error) => Type::Error,
        _ if matches!(op, BinaryOp::AllEqual | BinaryOp::AnyNotEqual) => Type::BOOL,
        (Type::Numeric(scalar, left), Type::Numeric(_, right)) => {
            let shape = match (op, left, right) {
                (BinaryOp::MatrixProduct, Matrix(_, rows), Matrix(columns, _)) => {
                    Matrix(columns, rows)
                }
                (BinaryOp::MatrixProduct, Matrix(_, size), _)
                | (BinaryOp::MatrixProduct, _, Matrix(size, _)) => Vector(size),
                (_, Shape::Scalar, shape) | (_, shape, _) => shape,
            };
            Type::Numeric(
                if op.is_comparison() {
                    Scalar::Bool
                } else {
                    scalar
                },
                shape,
            )
        }
        // A cooperative matrix, with another or with a scalar.
        (Type::Numeric(..), other) | (other, _) => other,
    }
}
