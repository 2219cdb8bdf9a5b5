//! Constructors (GLSL 4.60, section 5.4).

use ::spirv::{Dim, Op};

use crate::check::glsl::types::cooperative;
use crate::check::glsl::types::names::MICROSCALING;
use crate::check::glsl::{Checker, Extension, messages};
use crate::source::Span;
use crate::tree::{
    Array, Constness, Expr, ExprId, Few, Image, Length, Opcode, Operand, Scalar, Shape, Steps,
    Swizzle, Type,
};

impl Checker<'_> {
    pub(crate) fn construct(&mut self, ty: Type, arguments: &[ExprId], span: Span) -> ExprId {
        if ty.is_error() || self.cx.module.any_error(arguments) {
            return self.cx.module.error(span);
        }
        if let &[only] = arguments
            && let Some(cast) = self.address_cast(ty, only, span)
        {
            return cast;
        }
        let made = match (ty, arguments) {
            (_, []) => None,
            (Type::Numeric(scalar, shape), _) => {
                self.construct_numeric(scalar, shape, arguments, span)
            }
            (Type::Array(_) | Type::Struct(_), _)
                if !self.cx.module.types.summary(ty).has_opaque =>
            {
                Some(self.construct_aggregate(ty, arguments, span))
            }
            (Type::SampledImage(id), &[texture, sampler]) => self.combine(
                self.cx.module.types.images[id],
                ty,
                [texture, sampler],
                span,
            ),
            (Type::Cooperative(id), &[value]) => {
                let may_change_use = self.has(Extension::NvCooperativeMatrix2);
                let matrix = self.cx.module.types.cooperatives[id];
                cooperative::construct(&mut self.cx, matrix, value, may_change_use, span)
            }
            _ => None,
        };
        made.unwrap_or_else(|| {
            let types: Vec<_> = arguments
                .iter()
                .map(|&argument| self.type_name(self.cx.ty(argument)))
                .collect();
            self.cx.fail(messages::no_constructor(
                &self.type_name(ty),
                &types.join(", "),
                span,
            ))
        })
    }

    /// `None` if an argument is not numeric.
    fn construct_numeric(
        &mut self,
        scalar: Scalar,
        shape: Shape,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<ExprId> {
        let mut rest = arguments;
        while let [argument, others @ ..] = rest {
            if !can_convert(&self.cx.module.exprs[*argument], scalar) {
                return None;
            }
            rest = others;
        }
        let ty = Type::Numeric(scalar, shape);
        if let &[only] = arguments {
            let from = self.cx.ty(only).shape()?;
            let only = if let Shape::Scalar = from {
                self.convert_scalars(only, scalar)
            } else {
                only
            };
            if from != shape {
                self.require_arithmetic(scalar, span);
            }
            if let Some(made) = self.convert_whole(only, scalar, from, shape) {
                let module = &mut self.cx.module;
                return Some(if module.is_place(made) {
                    module.sequence(&[made], span)
                } else {
                    module.respan(made, span)
                });
            }
        }
        self.require_arithmetic(scalar, span);
        if !self.cx.module.types.long_kinds.is_empty() {
            let shapes = arguments.iter().filter_map(|&it| self.cx.ty(it).shape());
            if shapes
                .chain([shape])
                .any(|it| matches!(it, Shape::Long { .. }))
            {
                return self.construct_long(scalar, shape, arguments, span);
            }
        }
        let (mut parts, mut missing, mut rest) = (Few::None, shape.components(), arguments);
        while let [argument, ref others @ ..] = *rest {
            rest = others;
            let Expr {
                ty: Type::Numeric(_, from),
                span: at,
                ..
            } = self.cx.module.exprs[argument]
            else {
                return None;
            };
            if missing == 0 {
                return Some(
                    self.cx
                        .fail(messages::unused_argument(&self.type_name(ty), at)),
                );
            }
            if let (Shape::Matrix(..), Shape::Matrix(..)) = (from, shape) {
                return Some(self.cx.fail(messages::matrix_among_arguments(at)));
            }
            let size = from.components();
            let taken = if size < missing { size } else { missing };
            let module = &mut self.cx.module;
            // SPIR-V has matrices of floats only, so one is taken apart before it is converted.
            let is_whole = taken == size && !matches!(from, Shape::Matrix(..));
            let part = if is_whole {
                argument
            } else {
                module.swizzle(argument, Swizzle::range(0, taken), at)
            };
            parts.push(self.convert_scalars(part, scalar));
            missing -= taken;
        }
        Some(match missing {
            0 => self.cx.module.construct(ty, &parts, span),
            _ => {
                let wanted = shape.components();
                self.cx.fail(messages::too_few_components(
                    &self.type_name(ty),
                    wanted,
                    wanted - missing,
                    span,
                ))
            }
        })
    }

    /// What one argument makes, unless it just gives its components in order.
    fn convert_whole(
        &mut self,
        value: ExprId,
        scalar: Scalar,
        from: Shape,
        shape: Shape,
    ) -> Option<ExprId> {
        let module = &mut self.cx.module;
        let span = module.span(value);
        let (columns, rows) = match (from, shape) {
            _ if from == shape => return Some(module.convert(value, scalar)),
            (Shape::Scalar, Shape::Vector(_) | Shape::Long { .. }) | (_, Shape::Scalar) => {
                return Some(module.coerce(value, Type::Numeric(scalar, shape)));
            }
            (Shape::Scalar | Shape::Matrix(..), Shape::Matrix(columns, rows)) => (columns, rows),
            _ => return None,
        };
        let mut steps = Steps::default();
        let value = module.convert(value, scalar);
        let value = steps.bind(module, value);
        let [zero, one] =
            [0.0, 1.0].map(|number| module.literal(number, Type::scalar(scalar), span));
        let mut made = Few::None;
        for column in 0..columns {
            let (mut parts, mut first_row) = (Few::None, 0);
            if let Shape::Matrix(count, size) = from
                && column < count
            {
                first_row = size.min(rows);
                let whole = module.part(value, column.into(), span);
                parts.push(module.reshape(whole, Shape::Vector(first_row)));
            }
            let diagonal = if from == Shape::Scalar { value } else { one };
            parts.extend((first_row..rows).map(|row| if row == column { diagonal } else { zero }));
            made.push(match parts[..] {
                [whole] => whole,
                _ => module.construct(Type::vector(scalar, rows.into()), &parts, span),
            });
        }
        let matrix = module.construct(Type::Numeric(scalar, shape), &made, span);
        Some(steps.finish(module, matrix))
    }

    /// Anything from one value for each of its members, elements, columns or components.
    pub(crate) fn construct_aggregate(
        &mut self,
        ty: Type,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let ty = match ty {
            Type::Array(id) => {
                let Array { element, length } = self.cx.module.types.arrays[id];
                let element = self.sized_like(element, self.cx.ty(arguments[0]));
                let length = if length == Length::Unsized {
                    Length::Fixed(arguments.len() as u32)
                } else {
                    length
                };
                self.cx.module.types.array(element, length)
            }
            _ => ty,
        };
        let types = &self.cx.module.types;
        let count = match (ty, types.length(ty)) {
            (Type::Struct(id), _) => types.structs[id].members.len(),
            (_, Some(Length::Fixed(length))) => length as usize,
            _ => return self.cx.fail(messages::specialized_size(span)),
        };
        if count != arguments.len() {
            return self.cx.fail(messages::wrong_count(
                &self.type_name(ty),
                count,
                arguments.len(),
                span,
            ));
        }
        self.require_arithmetic_in(ty, span);
        let mut parts = Vec::with_capacity(count);
        for (position, &argument) in arguments.iter().enumerate() {
            let part = self.part_type(ty, position).unwrap_or(Type::Error);
            parts.push(self.convert(argument, part));
        }
        self.cx.module.construct(ty, &parts, span)
    }

    pub(crate) fn part_type(&self, whole: Type, position: usize) -> Option<Type> {
        let types = &self.cx.module.types;
        match whole {
            Type::Struct(id) => types.structs[id]
                .members
                .get(position)
                .map(|member| member.ty),
            _ => types.element(whole),
        }
    }

    /// `sampler2D(texture, sampler)`
    fn combine(
        &mut self,
        image: Image,
        ty: Type,
        parts: [ExprId; 2],
        span: Span,
    ) -> Option<ExprId> {
        let module = &mut self.cx.module;
        let (Type::Image(texture), Type::Sampler(_)) = (module.ty(parts[0]), module.ty(parts[1]))
        else {
            return None;
        };
        let fits = module.types.images[texture]
            == Image {
                is_shadow: false,
                ..image
            }
            && image.dim != Dim::DimSubpassData;
        fits.then(|| {
            module.instruction(
                Opcode::Core(Op::SampledImage),
                &parts.map(Operand::Value),
                ty,
                span,
            )
        })
    }
}

/// The floats without arithmetic do not convert to and from everything.
fn can_convert(value: &Expr, to: Scalar) -> bool {
    let Type::Numeric(from, _) = value.ty else {
        return true;
    };
    match (from, to) {
        (Scalar::Bool, other) | (other, Scalar::Bool) => !other.is_storage_only(),
        _ if from as u8 == to as u8 || !from.is_storage_only() && !to.is_storage_only() => true,
        _ if MICROSCALING.contains(to) => value.constness == Constness::Constant,
        _ => to.is_float() || !MICROSCALING.contains(from),
    }
}
