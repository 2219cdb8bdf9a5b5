//! Cooperative matrices (GL_KHR_cooperative_matrix and GL_NV_cooperative_matrix).

use ::spirv::{CooperativeMatrixOperands as Flags, CooperativeMatrixUse as Use, Op, StorageClass};

use super::{Checker, Gate, Section, Site, section};
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, expand, messages, with};
use crate::check::glsl::Extension::{
    ExtShader64bitIndexing, KhrCooperativeMatrix, NvCooperativeMatrix,
};
use crate::check::glsl::types::cooperative::is_old;
use crate::tree::{Cooperative, ExprId, Length, Opcode, Operand, Scalar, Shape, Type};

pub(super) const MATRIX: Pattern = such(&Class {
    name: "coopmat",
    test: |types, ty| matches!(ty, Type::Cooperative(_)) && !is_old(types, ty),
});

const OLD_MATRIX: Pattern = such(&Class {
    name: "fcoopmatNV",
    test: is_old,
});

pub(super) const MEMORY: Pattern = such(&Class {
    name: "array of numbers or vectors",
    test: |types, ty| {
        matches!(ty, Type::Array(id) if matches!(types.arrays[id].element, Type::Numeric(_, Shape::Scalar | Shape::Vector(_) | Shape::Long { .. })))
    },
})
.place();

/// Where in an array something starts: a `uint`, or with an extension a `uint64_t`.
pub(super) const OFFSET: Pattern = such(&Class {
    name: "uint",
    test: |_, ty| matches!(ty, Type::Numeric(scalar, Shape::Scalar) if scalar.is_integer()),
});

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    section(Gate::with(&[KhrCooperativeMatrix]), &[
        with("coopMatLoad", Signature::of(&[MATRIX.out(), MEMORY, OFFSET, UINT, INT.constant()], VOID), load, Op::CooperativeMatrixLoadKHR),
        expand("coopMatMulAdd", Signature::of(&[MATRIX, MATRIX, MATRIX, INT.constant().optional()], DERIVED), multiply_add),
        with("coopMatStore", Signature::of(&[MATRIX, MEMORY, OFFSET, UINT, INT.constant()], VOID), store, Op::CooperativeMatrixStoreKHR),
    ]).ruled_by(check_offsets),
    section(Gate::with(&[NvCooperativeMatrix]), &[
        with("coopMatLoadNV", Signature::of(&[OLD_MATRIX.out(), MEMORY, UINT, UINT, BOOL.constant()], VOID), load, Op::CooperativeMatrixLoadNV),
        expand("coopMatMulAddNV", Signature::of(&[OLD_MATRIX, OLD_MATRIX, OLD_MATRIX], DERIVED), multiply_add),
        with("coopMatStoreNV", Signature::of(&[OLD_MATRIX, MEMORY, UINT, UINT, BOOL.constant()], VOID), store, Op::CooperativeMatrixStoreNV),
    ]),
];

pub(super) fn check_offsets(checker: &mut Checker, site: &Site) {
    for pair in site.arguments.windows(2) {
        if let [Type::Array(_), Type::Numeric(Scalar::I64 | Scalar::U64, _)] =
            [pair[0], pair[1]].map(|it| checker.cx.ty(it))
        {
            let span = checker.cx.module.span(pair[1]);
            checker.require(
                Gate::with(&[ExtShader64bitIndexing]),
                "an offset of 64 bits",
                span,
            );
        }
    }
}

pub(super) fn offset(call: &mut Call, given: ExprId) -> ExprId {
    match call.ty(given).component() {
        Some(Scalar::I64 | Scalar::U64) => call.convert(given, Scalar::U64),
        _ => call.convert(given, Scalar::U32),
    }
}

/// Writes the instruction's value to the first argument.
pub(super) fn yield_first(call: &mut Call, op: Op, operands: &[Operand]) -> ExprId {
    let result = call.arguments[0];
    let value = call.instruction(Opcode::Core(op), operands, call.ty(result));
    call.write(result, value);
    call.nothing()
}

/// The layout and the stride, which the two extensions take in opposite orders.
fn arrangement(call: &mut Call) -> [Operand; 2] {
    let [matrix, _, _, stride, layout] = call.held();
    match is_old(&call.cx.module.types, call.ty(matrix)) {
        true => [stride, layout].map(Operand::Value),
        false => [layout, stride].map(Operand::Value),
    }
}

fn load(call: &mut Call, op: Op) -> ExprId {
    let [second, third] = arrangement(call);
    let operands = [Operand::Place(first_element(call)), second, third];
    yield_first(call, op, &operands)
}

fn store(call: &mut Call, op: Op) -> ExprId {
    let [third, fourth] = arrangement(call);
    let first = first_element(call);
    call.cx.require_writable(first);
    let operands = [
        Operand::Place(first),
        Operand::Value(call.arguments[0]),
        third,
        fourth,
    ];
    call.instruction(Opcode::Core(op), &operands, Type::Void)
}

pub(super) fn first_element(call: &mut Call) -> ExprId {
    use StorageClass::*;
    let [_, memory, index] = call.held();
    match call.storage_class(memory) {
        Some(StorageBuffer | PhysicalStorageBuffer | Workgroup) => {
            let index = offset(call, index);
            call.cx.module.index(memory, index, call.span)
        }
        _ => call.fail(messages::needs(
            call.row.name,
            "an array in a buffer or in shared memory",
            call.span_of(memory),
        )),
    }
}

fn multiply_add(call: &mut Call) -> ExprId {
    let values = [0, 1, 2].map(|position| call.arguments[position]);
    let [a, b, c] = values.map(|value| matrix(call, value));
    if !can_multiply(&a, &b, &c) {
        let expected = "an M×K matrix A, a K×N matrix B and an M×N accumulator of one scope";
        return call.fail(messages::needs(call.row.name, expected, call.span));
    }
    if c.usage == Length::Unsized {
        return call.core(Op::CooperativeMatrixMulAddNV, &values, call.ty(values[2]));
    }
    let stated = call
        .arguments
        .get(3)
        .and_then(|&flags| call.cx.module.constant_int(flags));
    let mut flags = Flags::from_bits_retain(stated.unwrap_or(0) as u32);
    flags.set(Flags::MATRIX_A_SIGNED_COMPONENTS_KHR, a.scalar.is_signed());
    flags.set(Flags::MATRIX_B_SIGNED_COMPONENTS_KHR, b.scalar.is_signed());
    flags.set(
        Flags::MATRIX_C_SIGNED_COMPONENTS_KHR | Flags::MATRIX_RESULT_SIGNED_COMPONENTS_KHR,
        c.scalar.is_signed(),
    );
    let mut operands = values.map(Operand::Value).to_vec();
    operands.extend((!flags.is_empty()).then_some(Operand::Literal(flags.bits())));
    call.instruction(
        Opcode::Core(Op::CooperativeMatrixMulAddKHR),
        &operands,
        call.ty(values[2]),
    )
}

pub(super) fn matrix(call: &Call, value: ExprId) -> Cooperative {
    match call.ty(value) {
        Type::Cooperative(id) => call.cx.module.types.cooperatives[id],
        _ => unreachable!("the row takes cooperative matrices"),
    }
}

fn can_multiply(a: &Cooperative, b: &Cooperative, c: &Cooperative) -> bool {
    may_agree(&[
        (a.rows, c.rows),
        (a.columns, b.rows),
        (b.columns, c.columns),
        (a.scope, c.scope),
        (b.scope, c.scope),
        (a.usage, Length::Fixed(Use::MatrixAKHR as u32)),
        (b.usage, Length::Fixed(Use::MatrixBKHR as u32)),
        (c.usage, Length::Fixed(Use::MatrixAccumulatorKHR as u32)),
    ])
}

/// What is specialized gets the benefit of the doubt.
pub(super) fn may_agree(pairs: &[(Length, Length)]) -> bool {
    pairs
        .iter()
        .all(|pair| !matches!(pair, (Length::Fixed(one), Length::Fixed(other)) if one != other))
}
