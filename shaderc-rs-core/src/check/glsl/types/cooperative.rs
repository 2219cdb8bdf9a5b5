//! The types of cooperative matrices, and their constructors.

use ::spirv::{Capability, CooperativeMatrixUse as Use, Op};

use crate::check::Context;
use crate::check::glsl::Extension::{
    KhrCooperativeMatrix, NvCooperativeMatrix, NvIntegerCooperativeMatrix,
};
use crate::check::glsl::types::names::MICROSCALING;
use crate::check::glsl::{Checker, Gate, messages};
use crate::source::Span;
use crate::syntax::TemplateArgument;
use crate::tree::{
    Cooperative, ExprId, Length, Opcode, Operand, Scalar, ScalarClass, Shape, Type, Types,
};

impl Checker<'_> {
    /// `coopmat<float16_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA>`
    pub(crate) fn cooperative_type(&mut self, arguments: &[TemplateArgument], span: Span) -> Type {
        self.require(Gate::with(&[KhrCooperativeMatrix]), "coopmat", span);
        let component = arguments
            .first()
            .and_then(|&first| self.type_argument(first));
        let component = component.map(|ty| self.as_scalar(ty));
        let lengths = self.lengths(arguments.get(1..).unwrap_or_default());
        let matrix = match (component, lengths.as_deref()) {
            (_, None) => return Type::Error,
            (Some(Type::Numeric(scalar, Shape::Scalar)), Some(&[scope, rows, columns, usage]))
                if matches!(usage, Length::Fixed(0..3) | Length::Specialized { .. }) =>
            {
                sound(scalar, [scope, rows, columns, usage])
            }
            _ => None,
        };
        let Some(matrix) = matrix else {
            self.cx.report(messages::cooperative_parameters(span));
            return Type::Error;
        };
        match matrix.scalar {
            Scalar::BF16 => self.use_capability(Capability::BFloat16CooperativeMatrixKHR as u32),
            Scalar::E4M3 | Scalar::E5M2 => {
                self.use_capability(Capability::Float8CooperativeMatrixEXT as u32)
            }
            _ => {}
        }
        Type::Cooperative(self.cx.module.types.cooperatives.intern(matrix))
    }

    /// `fcoopmatNV<16, gl_ScopeSubgroup, 16, 8>`
    pub(crate) fn old_cooperative_type(
        &mut self,
        class: ScalarClass,
        arguments: &[TemplateArgument],
        span: Span,
    ) -> Type {
        let gate = Gate::with(match class {
            ScalarClass::Float => &[NvCooperativeMatrix],
            _ => &[NvIntegerCooperativeMatrix],
        });
        self.require(gate, "this type", span);

        let matrix = match self.lengths(arguments).as_deref() {
            None => return Type::Error,
            Some(&[Length::Fixed(bits), scope, rows, columns]) => Scalar::of(class, bits)
                .and_then(|scalar| sound(scalar, [scope, rows, columns, Length::Unsized])),
            _ => None,
        };
        let Some(matrix) = matrix else {
            self.cx.report(messages::old_cooperative_parameters(span));
            return Type::Error;
        };
        Type::Cooperative(self.cx.module.types.cooperatives.intern(matrix))
    }

    /// `Unsized` stands for an argument that is a type. `None` after an error.
    fn lengths(&mut self, arguments: &[TemplateArgument]) -> Option<Vec<Length>> {
        let length = |argument: &TemplateArgument| match *argument {
            TemplateArgument::Value(value) => {
                let value = self.value(value);
                self.cx.length(value, "a parameter of a cooperative matrix")
            }
            TemplateArgument::Type(_) => Some(Length::Unsized),
        };
        arguments.iter().map(length).collect()
    }
}

/// Whether it is a matrix of GL_NV_cooperative_matrix.
pub(crate) fn is_old(types: &Types, ty: Type) -> bool {
    matches!(ty, Type::Cooperative(id) if types.cooperatives[id].usage == Length::Unsized)
}

/// `None` if there is no such matrix.
fn sound(scalar: Scalar, [scope, rows, columns, usage]: [Length; 4]) -> Option<Cooperative> {
    let is_size = |length| !matches!(length, Length::Fixed(0) | Length::Unsized);
    let is_sound = is_size(rows)
        && is_size(columns)
        && scope != Length::Unsized
        && scalar != Scalar::Bool
        && !MICROSCALING.contains(scalar);
    is_sound.then_some(Cooperative {
        scalar,
        scope,
        rows,
        columns,
        usage,
    })
}

/// `None` if `value` cannot make such a matrix. `may_change_use` lets an accumulator become a factor.
pub(crate) fn construct(
    cx: &mut Context,
    matrix: Cooperative,
    value: ExprId,
    may_change_use: bool,
    span: Span,
) -> Option<ExprId> {
    use ScalarClass::*;
    let module = &mut cx.module;
    let from = match module.ty(value) {
        Type::Numeric(_, Shape::Scalar) => {
            let filling = module.convert(value, matrix.scalar);
            let ty = Type::Cooperative(module.types.cooperatives.intern(matrix));
            return Some(module.construct(ty, &[filling], span));
        }
        Type::Cooperative(id) => module.types.cooperatives[id],
        _ => return None,
    };
    let Cooperative { scalar, usage, .. } = matrix;
    let changes_use = from.usage != usage;
    let is_accumulator =
        from.usage.default() == Some(Use::MatrixAccumulatorKHR as u32) && usage != Length::Unsized;
    if matrix
        != (Cooperative {
            scalar,
            usage,
            ..from
        })
        || changes_use && !(may_change_use && is_accumulator)
    {
        return None;
    }
    if changes_use {
        module.need_capability(
            cx.body.function,
            Capability::CooperativeMatrixConversionsNV as u32,
        );
    }
    let mut cast = |op, value, scalar| {
        let id = module
            .types
            .cooperatives
            .intern(Cooperative { scalar, ..matrix });
        module.instruction(
            Opcode::Core(op),
            &[Operand::Value(value)],
            Type::Cooperative(id),
            span,
        )
    };
    let op = match (from.scalar.class(), matrix.scalar.class()) {
        _ if from == matrix => Op::CopyObject,
        _ if from.scalar == scalar => Op::CooperativeMatrixConvertNV,
        (Float, Float) => Op::FConvert,
        (Float, Signed) => Op::ConvertFToS,
        (Float, _) => Op::ConvertFToU,
        (Signed, Float) => Op::ConvertSToF,
        (_, Float) => Op::ConvertUToF,
        _ if from.scalar.bits() == scalar.bits() && changes_use => {
            let changed = cast(Op::CooperativeMatrixConvertNV, value, from.scalar);
            return Some(cast(Op::Bitcast, changed, scalar));
        }
        _ if from.scalar.bits() == scalar.bits() => Op::Bitcast,
        (Signed, _) => Op::SConvert,
        (_, Signed) => {
            let widened = cast(
                Op::UConvert,
                value,
                Scalar::of(Unsigned, matrix.scalar.bits())?,
            );
            return Some(cast(Op::Bitcast, widened, matrix.scalar));
        }
        _ => Op::UConvert,
    };
    Some(cast(op, value, matrix.scalar))
}
