//! Implicit conversions, casts, and what each costs an overload.

use ::spirv::Op;

use crate::check::hlsl::erasure;
use crate::check::hlsl::literals;
use crate::check::hlsl::numeric::{Step, scalar_cost, shape_cost};
use crate::check::hlsl::places;
use crate::check::hlsl::resources::heaps;
use crate::check::hlsl::{Checker, messages};
use crate::check::overload::Cost;
use crate::check::{Language, messages as shared};
use crate::source::Span;
use crate::tree::{
    BufferKind, ExprId, ExprKind, Image, Length, Opcode, Operand, Scalar, Shape, Type,
};

/// Larger types are not compared scalar by scalar.
const MOST_CONSTANT_BUFFER_WORDS: u32 = 1 << 14;

impl Checker<'_> {
    /// `None` if there is no implicit conversion.
    pub(crate) fn conversion_cost(&self, from: Type, to: Type) -> Option<Cost> {
        let types = &self.cx.module.types;
        let step = match (from, to) {
            (Type::Numeric(from, from_shape), Type::Numeric(to, shape)) => {
                return Some(Cost(shape_cost(from_shape, shape)? + scalar_cost(from, to)));
            }
            _ if from == to || to.is_error() || self.is_same_resource(from, to) => {
                return Some(Cost::EXACT);
            }
            (Type::Enum(..), Type::Numeric(..)) => {
                let integer = Some(self.enums.decayed_type(from)).filter(|&ty| ty != from)?;
                return Some(Cost(
                    self.conversion_cost(integer, to)?.0 + 4 * Step::Nudge.cost(),
                ));
            }
            (Type::String, Type::Array(id)) if types.arrays[id].element == Type::UINT => {
                Step::Nudge
            }
            (Type::Struct(derived), Type::Struct(base)) => match self
                .records
                .distance_to_base(derived, base)
            {
                Some(distance) => return Some(Cost(distance * Step::Nudge.cost())),
                None => (self.is_2018() && self.are_alike(from, to)).then_some(Step::ToInteger)?,
            },
            (Type::Array(from_id), Type::Array(to_id)) => {
                let (from, to) = (types.arrays[from_id], types.arrays[to_id]);
                let is_same_size = self.records.flat_len(&self.cx.module, from.element)
                    == self.records.flat_len(&self.cx.module, to.element);
                let is_fixed = matches!(from.length, Length::Fixed(_));
                if from.length == to.length
                    && is_fixed
                    && is_same_size
                    && let Some(cost) = self.conversion_cost(from.element, to.element)
                {
                    return Some(cost);
                }
                let is_enums = matches!(types.innermost(to.element), Type::Enum(..));
                (!is_enums && self.are_alike(Type::Array(from_id), Type::Array(to_id)))
                    .then_some(Step::ToInteger)?
            }
            (Type::Buffer(id), Type::Struct(_)) if types.buffers[id].kind == BufferKind::Block => {
                let cost = self.conversion_cost(Type::Struct(types.buffers[id].block), to)?;
                return Some(Cost(cost.0 + Step::Nudge.cost()));
            }
            (Type::Opaque(_), _) if heaps::converts(&self.cx, from, to) => Step::Widen,
            _ => return None,
        };
        Some(Cost(step.cost()))
    }

    /// `vk::image_format` is part of a resource's type in SPIR-V, but not in HLSL. A parameter
    /// without a size takes any array of resources.
    fn is_same_resource(&self, from: Type, to: Type) -> bool {
        let types = &self.cx.module.types;
        match (from, to) {
            (Type::Image(from), Type::Image(to)) => {
                let format = types.images[to].format;
                types.images[to]
                    == Image {
                        format,
                        ..types.images[from]
                    }
            }
            (Type::Array(from), Type::Array(to)) => {
                let (from, to) = (types.arrays[from], types.arrays[to]);
                let is_resource = types.summary(to.element).has_opaque;
                (from.length == to.length || to.length == Length::Unsized)
                    && (is_resource && from.element == to.element
                        || self.is_same_resource(from.element, to.element))
            }
            _ => false,
        }
    }

    /// Whether two types flatten to the same scalars. That is enough for arrays, and was for
    /// structs before HLSL 2021.
    fn are_alike(&self, from: Type, to: Type) -> bool {
        let scalars = |ty| {
            let summary = self.cx.module.types.summary(ty);
            (summary.is_plain() && summary.components <= MOST_CONSTANT_BUFFER_WORDS).then(|| {
                let mut scalars = Vec::new();
                self.cx.module.list_scalars(ty, &mut scalars);
                scalars
            })
        };
        scalars(from).is_some_and(|from| Some(from) == scalars(to))
    }

    pub(crate) fn convert_implicitly(&mut self, value: ExprId, ty: Type) -> ExprId {
        let (from, span) = (self.cx.ty(value), self.cx.module.span(value));
        if let (Type::Numeric(_, from_shape), Type::Numeric(_, shape)) = (from, ty)
            && shape_cost(from_shape, shape).is_some()
        {
            self.warn_of_truncation(value, shape);
            return literals::coerce(&mut self.cx.module, value, ty);
        }
        if from.is_error() || ty.is_error() {
            return self.cx.module.error(span);
        }
        // glslang fills a struct from one number without a cast.
        let is_filled = matches!(
            (from, ty),
            (Type::Numeric(_, Shape::Scalar), Type::Struct(_))
        );
        if is_filled {
            self.cx.report(messages::glslang_only(
                "a number as a struct",
                "write a cast",
                span,
            ));
        }
        if is_filled || self.conversion_cost(from, ty).is_some() {
            return self.cast(value, ty, span);
        }
        if let Some(converted) = self.user_conversion(value, ty, span) {
            return converted;
        }
        let problem = shared::mismatch(&self.type_name(ty), &self.type_name(from), span);
        self.cx.fail(match (from, ty) {
            (Type::Numeric(_, Shape::Scalar) | Type::Enum(..), Type::Enum(..))
            | (Type::Enum(..), Type::Numeric(..)) => {
                messages::with_enum_cast(problem, &self.type_name(ty))
            }
            _ => problem,
        })
    }

    pub(super) fn warn_of_truncation(&mut self, value: ExprId, to: Shape) {
        if let Type::Numeric(scalar, from) = self.cx.ty(value)
            && from.components() > to.components()
        {
            let [from, to] = [from, to].map(|shape| self.type_name(Type::Numeric(scalar, shape)));
            self.cx
                .report(messages::truncation(&from, &to, self.cx.module.span(value)));
        }
    }

    /// `(ty)value`.
    pub(super) fn cast(&mut self, value: ExprId, ty: Type, span: Span) -> ExprId {
        let from = self.cx.ty(value);
        if let (Type::Enum(..) | Type::Array(_), _) | (_, Type::Enum(..) | Type::Array(_)) =
            (from, ty)
            && let stored = erasure::erased_type(&mut self.cx.module.types, ty)
            && from != ty
            && (
                erasure::erased_type(&mut self.cx.module.types, from),
                stored,
            ) != (from, ty)
        {
            let value = erasure::erased(&mut self.cx.module, value);
            let value = self.cast(value, stored, span);
            return erasure::retyped(&mut self.cx.module, value, ty);
        }
        let types = &self.cx.module.types;
        match (from, ty) {
            (Type::Error, _) | (_, Type::Error) => return self.cx.module.error(span),
            _ if from == ty || self.is_same_resource(from, ty) => return value,
            (_, Type::Void) => {
                let effect = self.cx.module.expr_lists.push_all(&[value]);
                return self.cx.module.add(ExprKind::Sequence(effect), ty, span);
            }
            (Type::Numeric(_, from), Type::Numeric(_, to)) if shape_cost(from, to).is_some() => {
                return literals::coerce(&mut self.cx.module, value, ty);
            }
            (Type::Numeric(..), Type::Numeric(..)) => return self.refuse_cast(from, ty, span),
            (Type::String, Type::Array(_))
                if let ExprKind::String(text) = self.cx.module.exprs[value].kind =>
            {
                let letters = literals::letters(&mut self.cx, text, span);
                return match self.cx.ty(letters) == ty {
                    true => letters,
                    false => self.refuse_cast(self.cx.ty(letters), ty, span),
                };
            }
            (Type::Opaque(_), _) if heaps::converts(&self.cx, from, ty) => {
                return self.resources.heap_entry(&mut self.cx, value, ty, span);
            }
            (Type::Numeric(_, Shape::Scalar), _) if types.is_reference(ty) => {
                let address =
                    literals::coerce(&mut self.cx.module, value, Type::scalar(Scalar::U64));
                return self.reinterpret(Op::ConvertUToPtr, address, ty, span);
            }
            (_, Type::Numeric(_, Shape::Scalar)) if types.is_reference(from) => {
                let address =
                    self.reinterpret(Op::ConvertPtrToU, value, Type::scalar(Scalar::U64), span);
                return literals::coerce(&mut self.cx.module, address, ty);
            }
            _ => {}
        }
        let value = places::opened(&mut self.cx.module, value);
        if let Type::Struct(base) = ty
            && let Some(part) = self.upcast(value, base, span)
        {
            return part;
        }
        self.user_conversion(value, ty, span)
            .or_else(|| self.flat_cast(value, ty, span))
            .unwrap_or_else(|| self.refuse_cast(from, ty, span))
    }

    pub(super) fn reinterpret(&mut self, op: Op, value: ExprId, ty: Type, span: Span) -> ExprId {
        let operands = [Operand::Value(value)];
        self.cx
            .module
            .instruction(Opcode::Core(op), &operands, ty, span)
    }

    pub(super) fn refuse_cast(&mut self, from: Type, to: Type, span: Span) -> ExprId {
        self.cx.fail(messages::bad_cast(
            &self.type_name(from),
            &self.type_name(to),
            span,
        ))
    }
}
