//! A call of a built-in function whose overload is chosen, and the means to expand it.

use ::spirv::{GlslStd450Op as Std, Op, StorageClass};

use super::pattern::{Binding, Form, Kind, Passing, Pattern, REST};
use super::{Operation, Overload, Row, Rules, Shapes, atomic, messages, subgroup};
use crate::check::Context;
use crate::diagnostic::Diagnostic;
use crate::source::{Span, Symbol};
use crate::tree::{
    BinaryOp, Constness, Decorations, ExprId, ExprKind, Few, Member, Module, Opcode, Operand,
    Scalar, ScalarClass, Shape, Steps, Storage, Swizzle, Type,
};

pub(in crate::check) struct Call<'c, 'a> {
    pub(in crate::check) cx: &'c mut Context<'a>,
    pub(in crate::check) row: &'static Row,
    pub(in crate::check) binding: Binding,
    /// Converted to their parameters' types. Until [`Self::hold`], an expansion must use each
    /// just once, and in order.
    pub(in crate::check) arguments: Few<ExprId>,
    /// One for each argument.
    pub(in crate::check) parameters: Few<&'static Pattern>,
    /// The explicit template argument.
    pub(in crate::check) template: Option<Type>,
    pub(in crate::check) result: Type,
    pub(in crate::check) span: Span,
    steps: Steps,
    is_held: bool,
}

impl<'c, 'a> Call<'c, 'a> {
    /// Converts the arguments. `None` if one is of no use, which has been reported.
    pub(in crate::check) fn new(
        rules: &'c mut dyn Rules<'a>,
        Overload { row, binding, .. }: Overload,
        given: &[ExprId],
        span: Span,
    ) -> Option<Self> {
        let signature = &row.signature;
        let (mut arguments, mut parameters) = (Few::None, Few::None);
        let (mut position, mut patterns, mut has_error) = (0, signature.parameters, false);
        while position < given.len() {
            let parameter = match patterns {
                [next, rest @ ..] => {
                    patterns = rest;
                    if !next.is_present(&binding) {
                        continue;
                    }
                    next
                }
                [] => &REST,
            };
            let (cx, mut argument) = (rules.cx(), given[position]);
            let found = cx.ty(argument);
            let ty =
                signature.instantiate(parameter.kind, &binding, found, &mut cx.module.types)?;
            match parameter.passing {
                Passing::Out if !cx.require_writable(argument) => return None,
                Passing::Out | Passing::Place => {}
                Passing::Constant
                    if matches!(cx.module.exprs[argument].constness, Constness::Runtime) =>
                {
                    let span = cx.module.span(argument);
                    cx.report(messages::not_constant(row.name, position, span));
                    return None;
                }
                _ if found.is(ty) => {}
                _ => argument = rules.convert(argument, ty),
            }
            if let Kind::Numeric(_, Form::Spread) = parameter.kind {
                argument = rules.cx().module.reshape(argument, binding.shape);
            }
            has_error |= rules.cx().ty(argument).is_error();
            arguments.push(argument);
            parameters.push(parameter);
            position += 1;
        }
        let cx = rules.cx();
        let types = &mut cx.module.types;
        let result = signature.instantiate(signature.result, &binding, Type::Void, types)?;
        if has_error {
            return None;
        }
        Some(Self {
            cx,
            row,
            binding,
            arguments,
            parameters,
            template: None,
            result,
            span,
            steps: Steps::default(),
            is_held: false,
        })
    }

    pub(in crate::check) fn build(mut self) -> ExprId {
        let shapes = self.row.signature.shapes;
        let value = match self.binding.shape {
            shape @ (Shape::Matrix(..) | Shape::Vector(1)) if shapes == Shapes::Each => {
                self.operate_on_vectors(shape)
            }
            _ => self.operate(),
        };
        // An expansion may end in an argument, which has a span of its own.
        let value = match self.cx.module.span(value) == self.span {
            true => value,
            false if self.cx.module.is_place(value) => self.bind(value),
            false => self.cx.module.respan(value, self.span),
        };
        self.steps.finish(&mut self.cx.module, value)
    }

    fn operate(&mut self) -> ExprId {
        match self.row.operation {
            Operation::Instruction(opcode) => self.forward(opcode),
            Operation::ByClass(ops) => self.forward(Opcode::Std450(self.by_class(ops))),
            Operation::Binary(op) => self.binary(op, self.arguments[0], self.arguments[1]),
            Operation::Atomic(atomic) => atomic::call(self, atomic),
            Operation::Barrier(barrier) => barrier.build(self),
            Operation::Group(combiner, how) => subgroup::combine(self, combiner, how),
            Operation::Expand(expansion) => expansion(self),
            Operation::With(expansion, op) => expansion(self, op),
        }
    }

    /// The instruction for the generic scalar.
    pub(in crate::check) fn by_class(&self, [float, signed, unsigned]: [Std; 3]) -> Std {
        match self.binding.scalar.class() {
            ScalarClass::Float if self.cx.options.glslc.nan_clamp => ignoring_nan(float),
            ScalarClass::Float => float,
            ScalarClass::Signed => signed,
            _ => unsigned,
        }
    }

    /// Applies what acts on each component to a shape that SPIR-V's instructions don't take.
    fn operate_on_vectors(&mut self, whole: Shape) -> ExprId {
        self.hold();
        let (count, size) = match whole {
            Shape::Matrix(count @ 2.., size @ 2..) => (count.into(), size.into()),
            _ => (1, whole.components()),
        };
        let (arguments, result) = (self.arguments.clone(), self.result);
        self.binding.shape = Shape::of_len(size);
        if let Type::Numeric(scalar, _) = result {
            self.result = Type::vector(scalar, size);
        }
        let mut parts = Vec::new();
        for part in 0..count {
            for (position, &argument) in arguments.iter().enumerate() {
                if let Kind::Numeric(_, Form::Generic) = self.parameters[position].kind
                    && self.ty(argument).shape() != Some(Shape::Scalar)
                {
                    self.arguments[position] = self.range(argument, part * size, size);
                }
            }
            let value = self.operate();
            match result {
                Type::Void => self.effect(value),
                _ => parts.push(self.bind(value)),
            }
        }
        match result {
            Type::Void => self.nothing(),
            _ => self.construct(result, &parts),
        }
    }

    /// The instruction with the arguments as its operands.
    pub(in crate::check) fn forward(&mut self, opcode: Opcode) -> ExprId {
        let operands = self.passed();
        self.instruction(opcode, &operands, self.result)
    }

    /// Likewise, for an instruction of the set that an extension of the same name brings.
    pub(in crate::check) fn forward_to(&mut self, extension: &str, number: u32) -> ExprId {
        let opcode = self.extension_opcode(extension, number);
        self.forward(opcode)
    }

    pub(in crate::check) fn extension_opcode(&mut self, extension: &str, number: u32) -> Opcode {
        let set = self.use_extension(extension);
        Opcode::Extended { set, number }
    }

    pub(in crate::check) fn use_extension(&mut self, extension: &str) -> Symbol {
        let name = self.cx.names.intern(extension);
        self.cx.module.need_extension(self.cx.body.function, name);
        name
    }

    pub(in crate::check) fn use_capability(&mut self, number: u32) {
        self.cx
            .module
            .need_capability(self.cx.body.function, number);
    }

    /// The arguments, for an expansion to add to.
    pub(in crate::check) fn operands(&self) -> Vec<Operand> {
        self.passed().to_vec()
    }

    fn passed(&self) -> Few<Operand> {
        let (arguments, parameters) = (&*self.arguments, &*self.parameters);
        let (mut operands, mut position) = (Few::None, 0);
        while position < arguments.len() {
            operands.push(match parameters[position].passing {
                Passing::Place => Operand::Place(arguments[position]),
                _ => Operand::Value(arguments[position]),
            });
            position += 1;
        }
        operands
    }

    /// Evaluates the arguments now, so that they may be used at will.
    pub(in crate::check) fn hold(&mut self) {
        if std::mem::replace(&mut self.is_held, true) {
            return;
        }
        let module = &mut self.cx.module;
        for (argument, parameter) in self.arguments.iter_mut().zip(&self.parameters) {
            let ty = module.ty(*argument);
            *argument = match parameter.passing {
                _ if matches!(ty, Type::String | Type::Function) => continue,
                Passing::Value if !module.types.summary(ty).has_opaque => {
                    self.steps.bind(module, *argument)
                }
                Passing::Constant => continue,
                _ => self.steps.pin(module, *argument),
            };
        }
    }

    /// The first arguments, held.
    pub(in crate::check) fn held<const N: usize>(&mut self) -> [ExprId; N] {
        self.hold();
        *self.arguments.first_chunk().expect("the row has so many")
    }

    /// Evaluates `value` now, so that it may be used at will.
    pub(in crate::check) fn bind(&mut self, value: ExprId) -> ExprId {
        self.steps.bind(&mut self.cx.module, value)
    }

    pub(in crate::check) fn effect(&mut self, effect: ExprId) {
        self.steps.push(effect);
    }

    /// Converts `value` and assigns it now.
    pub(in crate::check) fn write(&mut self, place: ExprId, value: ExprId) {
        let module = &mut self.cx.module;
        let value = module.coerce(value, module.ty(place));
        self.steps.push(module.assign(place, value, self.span));
    }

    /// The result of a function that has none.
    pub(in crate::check) fn nothing(&mut self) -> ExprId {
        self.cx.module.sequence(&[], self.span)
    }

    pub(in crate::check) fn fail(&mut self, error: Diagnostic) -> ExprId {
        self.cx.report(error);
        self.cx.module.error(self.span)
    }

    #[inline(always)]
    pub(in crate::check) fn ty(&self, expr: ExprId) -> Type {
        self.cx.module.ty(expr)
    }

    pub(in crate::check) fn shape(&self, numeric: ExprId) -> Shape {
        self.ty(numeric).shape().unwrap_or(Shape::Scalar)
    }

    pub(in crate::check) fn span_of(&self, expr: ExprId) -> Span {
        self.cx.module.span(expr)
    }

    /// The generic type.
    pub(in crate::check) fn generic(&self) -> Type {
        Type::Numeric(self.binding.scalar, self.binding.shape)
    }

    /// The kind of memory that a place is in. `None` for locals, parameters and values.
    pub(in crate::check) fn storage_class(&self, place: ExprId) -> Option<StorageClass> {
        let module = &self.cx.module;
        match module.exprs[module.root(place)].kind {
            ExprKind::Variable(id) => match module.variables[id].storage {
                Storage::Global(class) => Some(class),
                _ => None,
            },
            ExprKind::Contents(handle) | ExprKind::Counter(handle) => match module.ty(handle) {
                Type::Buffer(id) => Some(module.types.buffers[id].class),
                _ => None,
            },
            ExprKind::Texel { .. } => Some(StorageClass::Image),
            _ => None,
        }
    }
}

/// The qualifiers of the variable that `place` is part of.
pub(in crate::check) fn qualifiers(module: &Module, place: ExprId) -> Option<&Decorations> {
    let mut root = module.root(place);
    loop {
        root = match module.exprs[root].kind {
            ExprKind::Variable(id) => return Some(&module.variables[id].decorations),
            ExprKind::NonUniform(inner) => module.root(inner),
            _ => return None,
        }
    }
}

/// Shorthands for the module's builders, at the call's span.
impl Call<'_, '_> {
    pub(in crate::check) fn instruction(
        &mut self,
        opcode: Opcode,
        operands: &[Operand],
        ty: Type,
    ) -> ExprId {
        self.cx.module.instruction(opcode, operands, ty, self.span)
    }

    fn on_values(&mut self, opcode: Opcode, mut values: &[ExprId], ty: Type) -> ExprId {
        let mut operands = Few::None;
        while let [value, rest @ ..] = values {
            operands.push(Operand::Value(*value));
            values = rest;
        }
        self.instruction(opcode, &operands, ty)
    }

    pub(in crate::check) fn core(&mut self, op: Op, values: &[ExprId], ty: Type) -> ExprId {
        self.on_values(Opcode::Core(op), values, ty)
    }

    pub(in crate::check) fn std450_as(&mut self, op: Std, values: &[ExprId], ty: Type) -> ExprId {
        self.on_values(Opcode::Std450(op), values, ty)
    }

    /// Yields the type of the first operand.
    pub(in crate::check) fn std450(&mut self, op: Std, values: &[ExprId]) -> ExprId {
        self.std450_as(op, values, self.ty(values[0]))
    }

    /// An instruction that yields a struct of two values, and those values.
    pub(in crate::check) fn pair(
        &mut self,
        opcode: Opcode,
        operands: &[Operand],
        parts: [Type; 2],
    ) -> [ExprId; 2] {
        let name = self.cx.names.intern("ResType");
        let types = &mut self.cx.module.types;
        let known = types.structs.ids().into_iter().find(|&id| {
            let found = &types.structs[id];
            found.span == Span::NONE && found.members.iter().map(|it| it.ty).eq(parts)
        });
        let id = known.unwrap_or_else(|| {
            let member = |ty| Member {
                name: Symbol::EMPTY,
                ty,
                decorations: Decorations::default(),
                span: Span::NONE,
            };
            let id = types.declare_struct(name, false, Span::NONE);
            types.define_struct(id, parts.map(member).into());
            id
        });
        let both = self.instruction(opcode, operands, Type::Struct(id));
        let both = self.bind(both);
        [self.part(both, 0), self.part(both, 1)]
    }

    /// The same bits as another type.
    pub(in crate::check) fn bitcast(&mut self, value: ExprId, ty: Type) -> ExprId {
        match (self.ty(value), ty) {
            (Type::Numeric(from, _), Type::Numeric(to, _)) if from.stored() == to.stored() => {
                self.convert(value, to)
            }
            _ => self.core(Op::Bitcast, &[value], ty),
        }
    }

    pub(in crate::check) fn convert(&mut self, value: ExprId, scalar: Scalar) -> ExprId {
        self.cx.module.convert(value, scalar)
    }

    pub(in crate::check) fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        self.cx.module.binary(op, left, right, self.span)
    }

    /// `left op number`, where the number takes the type of `left`.
    pub(in crate::check) fn by(&mut self, op: BinaryOp, left: ExprId, number: f64) -> ExprId {
        let right = self.literal(number, self.ty(left));
        self.binary(op, left, right)
    }

    pub(in crate::check) fn select(&mut self, operands: [ExprId; 3]) -> ExprId {
        self.cx.module.select(operands, self.span)
    }

    pub(in crate::check) fn literal(&mut self, value: f64, ty: Type) -> ExprId {
        self.cx.module.literal(value, ty, self.span)
    }

    pub(in crate::check) fn uint(&mut self, value: u32) -> ExprId {
        self.cx.module.uint(value, self.span)
    }

    pub(in crate::check) fn construct(&mut self, ty: Type, parts: &[ExprId]) -> ExprId {
        match parts {
            &[only] if self.ty(only) == ty => only,
            _ => self.cx.module.construct(ty, parts, self.span),
        }
    }

    pub(in crate::check) fn part(&mut self, whole: ExprId, position: usize) -> ExprId {
        self.cx.module.part(whole, position, self.span)
    }

    pub(in crate::check) fn swizzle(&mut self, value: ExprId, picked: &[u8]) -> ExprId {
        let swizzle = Swizzle::new(picked);
        self.cx.module.swizzle(value, swizzle, self.span)
    }

    /// `len` components in a row, as a scalar or a vector.
    pub(in crate::check) fn range(&mut self, value: ExprId, first: usize, len: usize) -> ExprId {
        if self.ty(value).shape() == Some(Shape::of_len(len)) {
            return value;
        }
        let swizzle = Swizzle::range(first, len);
        self.cx.module.swizzle(value, swizzle, self.span)
    }

    pub(in crate::check) fn component(&mut self, value: ExprId, position: usize) -> ExprId {
        self.range(value, position, 1)
    }
}

fn ignoring_nan(op: Std) -> Std {
    match op {
        Std::FMin => Std::NMin,
        Std::FMax => Std::NMax,
        Std::FClamp => Std::NClamp,
        other => other,
    }
}
