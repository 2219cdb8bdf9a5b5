//! Reads, writes and measures tensors (GL_ARM_tensors).

use ::spirv::Op;

use super::{Checker, Gate, Section, Site, image_rules, section};
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, core, messages, with};
use crate::check::glsl::Extension::ArmTensors;
use crate::check::glsl::types::tensor_resources::{is_tensor, parameters};
use crate::tree::{ExprId, Length, Opcode, Operand, Type};

const TENSOR: Pattern = such(&Class {
    name: "tensorARM",
    test: is_tensor,
});

const COORDINATES: Pattern = such(&Class {
    name: "uint[]",
    test: |types, ty| matches!(ty, Type::Array(id) if types.arrays[id].element == Type::UINT),
});

const DATA: Pattern = such(&Class {
    name: "element or array",
    test: |_, ty| matches!(ty, Type::Numeric(..) | Type::Array(_)),
});

const FLAGS: Pattern = UINT.constant().optional();

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[section(Gate::with(&[ArmTensors]), &[
    with("tensorReadARM", Signature::of(&[TENSOR, COORDINATES, DATA.out(), FLAGS, DATA.constant().optional()], VOID), access, Op::TensorReadARM),
    core("tensorSizeARM", Signature::of(&[TENSOR, UINT.constant()], UINT), Op::TensorQuerySizeARM),
    with("tensorWriteARM", Signature::of(&[TENSOR, COORDINATES, DATA, FLAGS], VOID), access, Op::TensorWriteARM),
]).ruled_by(check)];

fn check(checker: &mut Checker, site: &Site) {
    let module = &checker.cx.module;
    let Some((element, rank)) = parameters(module, module.ty(site.arguments[0])) else {
        return;
    };
    let (types, second) = (&module.types, site.arguments[1]);
    let holds_elements = |&data: &ExprId| match module.ty(data) {
        Type::Array(id) => {
            types.arrays[id].element == element && types.arrays[id].length != Length::Unsized
        }
        ty => ty == element,
    };
    let flags = site
        .arguments
        .get(3)
        .map_or(Some(0), |&flags| module.constant_int(flags));
    let expected = match (site.arguments.get(2), flags, site.arguments.get(4)) {
        (None, ..) if module.constant_int(second) < Some(rank.into()) => return,
        (None, ..) => "a dimension below the tensor's rank",
        _ if types.length(module.ty(second)) != Some(Length::Fixed(rank)) => {
            "a coordinate for each dimension"
        }
        (Some(data), ..) if !holds_elements(data) => {
            "one of the tensor's elements, or an array of them"
        }
        (_, Some(2 | 3), Some(&fallback)) if module.ty(fallback) != element => {
            "one of the tensor's elements for what is out of bounds"
        }
        (_, Some(0 | 1), None) | (_, Some(2 | 3), Some(_)) => {
            let reads = site.overload.row.signature.parameters[2].passing == Passing::Out;
            return image_rules::check_access(checker, site, reads, !reads);
        }
        _ => {
            "`gl_TensorOperands` constants, and a value after them if and only if it reads out of bounds"
        }
    };
    checker
        .cx
        .report(messages::needs(site.name(), expected, site.span));
}

fn access(call: &mut Call, op: Op) -> ExprId {
    let [_, _, data] = call.held();
    let mut operands = call.operands();
    if let Some(&flags) = call.arguments.get(3) {
        let bits = call.cx.module.constant_int(flags).unwrap_or(0) as u32;
        operands[3] = Operand::Literal(bits);
    }
    if op == Op::TensorWriteARM {
        return call.instruction(Opcode::Core(op), &operands, Type::Void);
    }
    operands.remove(2);
    let value = call.instruction(Opcode::Core(op), &operands, call.ty(data));
    call.write(data, value);
    call.nothing()
}
