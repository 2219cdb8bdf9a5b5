//! The type of a tensor that a descriptor stands for (GL_ARM_tensors).

use ::spirv::Op;

use crate::check::glsl::Extension::*;
use crate::check::glsl::{Checker, Gate, messages};
use crate::source::Span;
use crate::syntax::TemplateArgument;
use crate::tree::{Module, Opaque, Operand, Scalar, Shape, Type, Types};

pub(crate) fn is_tensor(types: &Types, ty: Type) -> bool {
    matches!(ty, Type::Opaque(id) if types.opaques[id].op == Op::TypeTensorARM)
}

/// The type of a tensor's elements, and its rank.
pub(crate) fn parameters(module: &Module, tensor: Type) -> Option<(Type, u32)> {
    let Type::Opaque(id) = tensor else {
        return None;
    };
    match module.types.opaques[id].operands[..] {
        [Operand::Type(element), Operand::Value(rank)] => {
            Some((element, module.constant_int(rank)? as u32))
        }
        _ => None,
    }
}

impl Checker<'_> {
    /// `tensorARM<float, 4>`
    pub(crate) fn tensor_resource_type(
        &mut self,
        arguments: &[TemplateArgument],
        span: Span,
    ) -> Type {
        self.require(Gate::with(&[ArmTensors]), "tensorARM", span);
        let element = arguments
            .first()
            .and_then(|&first| self.type_argument(first));
        let (
            Some(element @ Type::Numeric(scalar, Shape::Scalar)),
            &[_, TemplateArgument::Value(rank)],
        ) = (element, arguments)
        else {
            self.cx.report(messages::tensor_resource_parameters(span));
            return Type::Error;
        };
        let rank = self.value(rank);
        let extension: &[_] = match scalar {
            Scalar::BF16 => &[ArmTensorsBfloat16],
            Scalar::E4M3 => &[ArmTensorsFloatE4m3],
            Scalar::E5M2 => &[ArmTensorsFloatE5m2],
            _ => &[],
        };
        if !extension.is_empty() {
            self.require(Gate::with(extension), "a tensor of this type", span);
        }
        let Some(rank) = self.cx.unsigned_constant(rank, "a tensor's rank") else {
            return Type::Error;
        };
        if rank == 0 || scalar.is_storage_only() && extension.is_empty() {
            self.cx.report(messages::tensor_resource_parameters(span));
            return Type::Error;
        }
        let name = format!("tensorARM<{}, {rank}>", self.type_name(element));
        let rank = self.cx.module.uint(rank, span);
        let opaque = Opaque {
            name: self.cx.names.intern(&name),
            op: Op::TypeTensorARM,
            operands: vec![
                Operand::Type(element),
                Operand::Value(self.cx.module.first_of_value(rank)),
            ],
        };
        Type::Opaque(self.cx.module.types.opaques.intern(opaque))
    }
}
