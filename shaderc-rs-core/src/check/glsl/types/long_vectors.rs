//! Vectors of any size (GL_EXT_long_vector), and cooperative ones (GL_NV_cooperative_vector).

use ::spirv::{Capability, Op};

use crate::check::glsl::Extension::{ExtLongVector, NvCooperativeVector};
use crate::check::glsl::{Checker, Gate, messages};
use crate::source::Span;
use crate::syntax::TemplateArgument;
use crate::tree::{ExprId, Length, LongKind, Opcode, Operand, Scalar, Shape, Steps, Swizzle, Type};

/// Each component may be an operand, and an instruction has fewer than 65536 words.
const MOST_COMPONENTS: u32 = 1 << 15;

/// The built-in functions that act on each component of a cooperative vector.
const COOPERATIVE_FUNCTIONS: [&str; 9] = [
    "atan", "clamp", "exp", "fma", "log", "max", "min", "step", "tanh",
];

impl Checker<'_> {
    /// `vector<float, 8>` or `coopvecNV<float, 8>`
    pub(crate) fn long_vector_type(
        &mut self,
        is_cooperative: bool,
        arguments: &[TemplateArgument],
        span: Span,
    ) -> Type {
        let (name, gate, capability) = match is_cooperative {
            true => (
                "coopvecNV",
                Gate::with(&[NvCooperativeVector]),
                Capability::CooperativeVectorNV,
            ),
            false => (
                "vector",
                Gate::with(&[ExtLongVector]),
                Capability::LongVectorEXT,
            ),
        };
        self.require(gate, name, span);
        let component = arguments
            .first()
            .and_then(|&first| self.type_argument(first));
        let (Some(Type::Numeric(scalar, Shape::Scalar)), &[_, TemplateArgument::Value(size)]) =
            (component, arguments)
        else {
            self.cx.report(messages::vector_parameters(name, span));
            return Type::Error;
        };
        let size = self.value(size);
        let (count, constant) = match self.cx.length(size, "a vector's size") {
            Some(Length::Fixed(count @ 2..=4)) if !is_cooperative => {
                return Type::vector(scalar, count as usize);
            }
            Some(Length::Fixed(count)) => (count, None),
            Some(Length::Specialized { constant, default }) => (default.max(1), Some(constant)),
            _ => return Type::Error,
        };
        let size_bits = self.cx.ty(size).component().map(Scalar::bits);
        if is_cooperative && scalar == Scalar::Bool || constant.is_some() && size_bits != Some(32) {
            self.cx.report(messages::vector_parameters(name, span));
            return Type::Error;
        }
        let kind = LongKind {
            constant,
            is_cooperative,
        };
        let problem = match self.cx.module.types.long_shape(count as u16, kind) {
            Some(shape) if (1..=MOST_COMPONENTS).contains(&count) => {
                self.use_capability(capability as u32);
                return Type::Numeric(scalar, shape);
            }
            Some(_) => messages::vector_size(MOST_COMPONENTS, span),
            None => messages::too_many_vector_sizes(span),
        };
        self.cx.report(problem);
        Type::Error
    }

    pub(crate) fn long_kind(&self, shape: Shape) -> Option<LongKind> {
        match shape {
            Shape::Long { kind, .. } => Some(self.cx.module.types.long_kinds[usize::from(kind)]),
            _ => None,
        }
    }

    /// These convert only when told to, and have few operators.
    pub(crate) fn is_cooperative_vector(&self, shape: Shape) -> bool {
        self.long_kind(shape)
            .is_some_and(|kind| kind.is_cooperative)
    }

    /// Whether a built-in function that is generic over vectors takes long ones of this shape.
    pub(crate) fn takes_long(&self, function: &str, shape: Shape) -> bool {
        match self.is_cooperative_vector(shape) {
            true => COOPERATIVE_FUNCTIONS.contains(&function),
            false => function != "outerProduct",
        }
    }

    /// Takes components in order, where the result or an argument is a long vector.
    pub(crate) fn construct_long(
        &mut self,
        scalar: Scalar,
        shape: Shape,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<ExprId> {
        let ty = Type::Numeric(scalar, shape);
        let (mut steps, mut parts) = (Steps::default(), Vec::new());
        for &argument in arguments {
            let (from, at) = (self.cx.ty(argument).shape()?, self.cx.module.span(argument));
            if parts.len() == shape.components() {
                return Some(
                    self.cx
                        .fail(messages::unused_argument(&self.type_name(ty), at)),
                );
            }
            if let Some(constant) = self.long_kind(from).and_then(|kind| kind.constant) {
                // Nothing tells where its components end. SPIR-V has one type for both kinds.
                let is_alike =
                    arguments.len() == 1 && self.long_kind(shape)?.constant == Some(constant);
                let value = Operand::Value(self.cx.module.convert(argument, scalar));
                return is_alike.then(|| {
                    self.cx
                        .module
                        .instruction(Opcode::Core(Op::CopyObject), &[value], ty, span)
                });
            }
            let whole = steps.bind(&mut self.cx.module, argument);
            for position in 0..from.components().min(shape.components() - parts.len()) {
                let part = match from {
                    Shape::Scalar => whole,
                    Shape::Long { .. } => self.cx.module.part(whole, position, at),
                    _ => self
                        .cx
                        .module
                        .swizzle(whole, Swizzle::range(position, 1), at),
                };
                parts.push(self.convert_scalars(part, scalar));
            }
        }
        if parts.len() < shape.components() {
            let name = self.type_name(ty);
            return Some(self.cx.fail(messages::too_few_components(
                &name,
                shape.components(),
                parts.len(),
                span,
            )));
        }
        let made = self.cx.module.construct(ty, &parts, span);
        Some(steps.finish(&mut self.cx.module, made))
    }
}
