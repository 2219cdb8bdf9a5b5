//! Cooperative vectors (GL_NV_cooperative_vector).

use ::spirv::{CooperativeMatrixOperands as Flags, Op, StorageClass};

use super::cooperative::{MEMORY, OFFSET, check_offsets, may_agree, offset, yield_first};
use super::{Gate, Section, section};
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, expand, messages, with};
use crate::check::glsl::Extension::NvCooperativeVector;
use crate::tree::{ExprId, Length, Opcode, Operand, Scalar, Shape, Type};

const VECTOR: Pattern = such(&Class {
    name: "coopvecNV",
    test: |types, ty| {
        matches!(ty, Type::Numeric(_, Shape::Long { .. })) && types.summary(ty).has_cooperative
    },
});

/// How numbers are interpreted, or how a matrix is laid out.
const CHOICE: Pattern = INT.constant();
const SIZE: Pattern = UINT.constant();

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[section(Gate::with(&[NvCooperativeVector]), &[
    expand("coopVecLoadNV", Signature::of(&[VECTOR.out(), MEMORY, OFFSET], VOID), load),
    with("coopVecMatMulAddNV", Signature::of(&[VECTOR.out(), VECTOR, CHOICE, MEMORY, OFFSET, CHOICE, MEMORY, OFFSET, CHOICE, SIZE, SIZE, CHOICE, BOOL.constant(), UINT], VOID), multiply, Op::CooperativeVectorMatrixMulAddNV),
    with("coopVecMatMulNV", Signature::of(&[VECTOR.out(), VECTOR, CHOICE, MEMORY, OFFSET, CHOICE, SIZE, SIZE, CHOICE, BOOL.constant(), UINT], VOID), multiply, Op::CooperativeVectorMatrixMulNV),
    expand("coopVecOuterProductAccumulateNV", Signature::of(&[VECTOR, VECTOR, MEMORY, OFFSET, UINT, CHOICE, CHOICE], VOID), outer_product),
    with("coopVecReduceSumAccumulateNV", Signature::of(&[VECTOR, MEMORY, OFFSET], VOID), store, Op::CooperativeVectorReduceSumAccumulateNV),
    with("coopVecStoreNV", Signature::of(&[VECTOR, MEMORY, OFFSET], VOID), store, Op::CooperativeVectorStoreNV),
]).ruled_by(check_offsets)];

/// The arguments as operands. Each array is followed by its offset.
fn operands(call: &mut Call, takes_shared: bool) -> Vec<Operand> {
    use StorageClass::*;
    call.hold();
    for position in 0..call.arguments.len() {
        if call.parameters[position].passing != Passing::Place {
            continue;
        }
        let memory = call.arguments[position];
        call.arguments[position + 1] = offset(call, call.arguments[position + 1]);
        let expected = match call.storage_class(memory) {
            Some(StorageBuffer | PhysicalStorageBuffer) => continue,
            Some(Workgroup) if takes_shared => continue,
            _ if takes_shared => "an array in a buffer or in shared memory",
            _ => "an array in a buffer",
        };
        call.arguments[position] = call.fail(messages::needs(
            call.row.name,
            expected,
            call.span_of(memory),
        ));
    }
    call.operands()
}

fn load(call: &mut Call) -> ExprId {
    let operands = operands(call, true);
    yield_first(call, Op::CooperativeVectorLoadNV, &operands[1..])
}

fn store(call: &mut Call, op: Op) -> ExprId {
    let mut operands = operands(call, op == Op::CooperativeVectorStoreNV);
    call.cx.require_writable(call.arguments[1]);
    operands.rotate_left(1);
    call.instruction(Opcode::Core(op), &operands, Type::Void)
}

fn outer_product(call: &mut Call) -> ExprId {
    let given = operands(call, false);
    call.cx.require_writable(call.arguments[2]);
    if call.ty(call.arguments[0]).component() != call.ty(call.arguments[1]).component() {
        return call.fail(messages::needs(
            call.row.name,
            "two vectors of one component type",
            call.span,
        ));
    }
    let operands = [2, 3, 0, 1, 5, 6, 4].map(|position| given[position]);
    call.instruction(
        Opcode::Core(Op::CooperativeVectorOuterProductAccumulateNV),
        &operands,
        Type::Void,
    )
}

fn multiply(call: &mut Call, op: Op) -> ExprId {
    use Scalar::*;
    let mut operands = operands(call, false);
    let [result, input] = [0, 1].map(|position| call.ty(call.arguments[position]));
    let module = &call.cx.module;
    let rows = module.constant_int(call.arguments[call.arguments.len() - 5]);
    let sizes = module
        .types
        .length(result)
        .zip(rows.map(|rows| Length::Fixed(rows as u32)));
    if !matches!(result.component(), Some(F16 | F32 | I32 | U32)) || !may_agree(sizes.as_slice()) {
        let expected =
            "a result with a component for each row, of `float16_t`, `float`, `int` or `uint`";
        return call.fail(messages::needs(call.row.name, expected, call.span));
    }
    let is_signed = |ty: Type| ty.component().is_some_and(Scalar::is_signed);
    let mut flags = Flags::NONE_KHR;
    flags.set(Flags::MATRIX_B_SIGNED_COMPONENTS_KHR, is_signed(input));
    flags.set(
        Flags::MATRIX_RESULT_SIGNED_COMPONENTS_KHR,
        is_signed(result),
    );
    operands.extend((!flags.is_empty()).then_some(Operand::Literal(flags.bits())));
    yield_first(call, op, &operands[1..])
}
