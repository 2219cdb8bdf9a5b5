//! The types that address a tensor: layouts and views (GL_NV_cooperative_matrix2).

use ::spirv::Op;

use crate::check::Context;
use crate::check::glsl::messages;
use crate::source::Span;
use crate::tree::{Constness, ExprId, Module, Number, Opaque, Operand, Scalar, Shape, Type};

const MOST_DIMENSIONS: i64 = 5;
const LAST_CLAMP_MODE: i64 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tensor {
    Layout,
    View,
}

impl Tensor {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Layout => "tensorLayoutNV",
            Self::View => "tensorViewNV",
        }
    }

    pub(crate) const fn op(self) -> Op {
        match self {
            Self::Layout => Op::TypeTensorLayoutNV,
            Self::View => Op::TypeTensorViewNV,
        }
    }

    /// The type with these parameters, of which all but the first have defaults.
    pub(crate) fn with(self, cx: &mut Context, given: &[ExprId], span: Span) -> Type {
        if cx.module.any_error(given) {
            return Type::Error;
        }
        let Some(values) = self.parameters(&mut cx.module, given, span) else {
            let expected = match self {
                Self::Layout => "1 to 5 dimensions, and then perhaps a clamp mode",
                Self::View => "1 to 5 dimensions, and then perhaps a `bool` and their order",
            };
            cx.report(messages::tensor_parameters(self.name(), expected, span));
            return Type::Error;
        };
        let module = &cx.module;
        let spell = |&value| match module.constant_value(value) {
            Some([number]) => number.as_uint().to_string(),
            _ => "_".to_owned(),
        };
        let spelt: Vec<String> = values.iter().map(spell).collect();
        let operand = |&value| Operand::Value(module.first_of_value(value));
        let opaque = Opaque {
            name: cx
                .names
                .intern(&format!("{}<{}>", self.name(), spelt.join(", "))),
            op: self.op(),
            operands: values.iter().map(operand).collect(),
        };
        Type::Opaque(cx.module.types.opaques.intern(opaque))
    }

    fn parameters(self, module: &mut Module, given: &[ExprId], span: Span) -> Option<Vec<ExprId>> {
        let default = module.default_value(*given.first()?)?;
        let count = module.numbers[default.at(0)].as_int();
        if !(1..=MOST_DIMENSIONS).contains(&count) {
            return None;
        }
        let mut values = vec![module.uint(count as u32, span)];
        match self {
            Self::Layout => values.push(module.uint(0, span)),
            Self::View => {
                values.push(module.filled(Number::from_bool(false), Type::BOOL, span));
                values.extend((0..count as u32).map(|axis| module.uint(axis, span)));
            }
        }
        for (position, &value) in given.iter().enumerate() {
            let (found, wanted) = (module.exprs[value], module.ty(*values.get(position)?));
            let is_word = matches!(
                found.ty,
                Type::Numeric(Scalar::I32 | Scalar::U32, Shape::Scalar)
            );
            values[position] = match found.constness {
                _ if found.ty != wanted && !(is_word && wanted == Type::UINT) => return None,
                Constness::Constant => module.coerce(value, wanted),
                Constness::Specialized => value,
                Constness::Runtime => return None,
            };
        }
        let known = |values: &[ExprId]| -> Vec<i64> {
            values
                .iter()
                .filter_map(|&value| module.constant_int(value))
                .collect()
        };
        let is_sound = match self {
            Self::Layout => known(&values[1..])
                .iter()
                .all(|&mode| mode <= LAST_CLAMP_MODE),
            Self::View => {
                let order = known(&values[2..]);
                order.iter().all(|&axis| axis < count)
                    && order.len() == crate::sort::distinct(order).len()
            }
        };
        is_sound.then_some(values)
    }
}

/// Of a layout or a view, unless it is specialized.
pub(crate) fn dimensions(module: &Module, ty: Type) -> Option<usize> {
    let Type::Opaque(id) = ty else { return None };
    match module.types.opaques[id].operands.first()? {
        &Operand::Value(count) => module.constant_int(count).map(|count| count as usize),
        _ => None,
    }
}
