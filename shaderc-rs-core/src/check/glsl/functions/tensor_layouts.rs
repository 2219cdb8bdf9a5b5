//! Cooperative matrices in tensors, and functions applied to their elements
//! (GL_NV_cooperative_matrix2 and GL_NV_cooperative_matrix_decode_vector).

use ::spirv::{
    Capability, CooperativeMatrixReduce as Reduce, CooperativeMatrixUse as Use, Op, StorageClass,
    TensorAddressingOperands as Addressing,
};

use super::cooperative::{
    MATRIX, OFFSET, check_offsets, first_element, matrix, may_agree, yield_first,
};
use super::{Gate, Section, section};
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, expand, messages, with};
use crate::check::glsl::Extension::{NvCooperativeMatrix2, NvCooperativeMatrixDecodeVector};
use crate::check::glsl::types::tensor_layouts::{Tensor, dimensions};
use crate::tree::{
    Direction, ExprId, ExprKind, Length, Opcode, Operand, Scalar, Shape, Type, Types,
};

/// These are newer than the `spirv` crate.
const DECODE_VECTOR_OPERAND: u32 = 4;
const DECODE_VECTOR_CAPABILITY: u32 = 5447;
const DECODE_VECTOR_EXTENSION: &str = "SPV_NV_cooperative_matrix_decode_vector";

const ACCUMULATOR: Length = Length::Fixed(Use::MatrixAccumulatorKHR as u32);

fn is(tensor: Tensor, types: &Types, ty: Type) -> bool {
    matches!(ty, Type::Opaque(id) if types.opaques[id].op == tensor.op())
}

const LAYOUT: Pattern = such(&Class {
    name: Tensor::Layout.name(),
    test: |types, ty| is(Tensor::Layout, types, ty),
});

const VIEW: Pattern = such(&Class {
    name: Tensor::View.name(),
    test: |types, ty| is(Tensor::View, types, ty),
});

const FUNCTION: Pattern = such(&Class {
    name: "function",
    test: |_, ty| ty == Type::Function,
});

const ARRAY: Pattern = such(&Class {
    name: "array",
    test: |_, ty| matches!(ty, Type::Array(_)),
})
.place();

const MORE: Pattern = UINT.optional();

/// Yields the type of its first argument.
const fn setter(parameters: &'static [Pattern]) -> Signature {
    Signature::of(parameters, DERIVED)
}

const OF_LAYOUT: Signature = setter(&[LAYOUT, UINT, MORE, MORE, MORE, MORE]);
const OF_VIEW: Signature = setter(&[VIEW, UINT, MORE, MORE, MORE, MORE]);
const SLICE: Signature = setter(&[
    LAYOUT, UINT, UINT, MORE, MORE, MORE, MORE, MORE, MORE, MORE, MORE,
]);

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    section(Gate::with(&[NvCooperativeMatrix2]), &[
        expand("coopMatLoadTensorNV", Signature::of(&[MATRIX.out(), ARRAY, OFFSET, LAYOUT, FUNCTION.optional()], VOID), load),
        expand("coopMatLoadTensorNV", Signature::of(&[MATRIX.out(), ARRAY, OFFSET, LAYOUT, VIEW, FUNCTION.optional()], VOID), load),
        expand("coopMatPerElementNV", Signature::of(&[MATRIX.out(), MATRIX, FUNCTION, REST], VOID), per_element),
        expand("coopMatReduceNV", Signature::of(&[MATRIX.out(), MATRIX, INT.constant(), FUNCTION], VOID), reduce),
        expand("coopMatStoreTensorNV", Signature::of(&[MATRIX, ARRAY, OFFSET, LAYOUT, VIEW.optional()], VOID), store),
        expand("coopMatTransposeNV", Signature::of(&[MATRIX.out(), MATRIX], VOID), transpose),
        with("createTensorLayoutNV", Signature::of(&[REST], DERIVED), create, Op::CreateTensorLayoutNV),
        with("createTensorViewNV", Signature::of(&[REST], DERIVED), create, Op::CreateTensorViewNV),
        with("setTensorLayoutBlockSizeNV", OF_LAYOUT, set_each, Op::TensorLayoutSetBlockSizeNV),
        with("setTensorLayoutClampValueNV", setter(&[LAYOUT, UINT]), set, Op::TensorLayoutSetClampValueNV),
        with("setTensorLayoutDimensionNV", OF_LAYOUT, set_each, Op::TensorLayoutSetDimensionNV),
        with("setTensorLayoutStrideNV", OF_LAYOUT, set_each, Op::TensorLayoutSetStrideNV),
        with("setTensorViewClipNV", setter(&[VIEW, UINT, UINT, UINT, UINT]), set, Op::TensorViewSetClipNV),
        with("setTensorViewDimensionsNV", OF_VIEW, set_each, Op::TensorViewSetDimensionNV),
        with("setTensorViewStrideNV", OF_VIEW, set_each, Op::TensorViewSetStrideNV),
        with("sliceTensorLayoutNV", SLICE, set_each, Op::TensorLayoutSliceNV),
    ]).ruled_by(check_offsets),
    section(Gate::with(&[NvCooperativeMatrixDecodeVector]), &[
        expand("coopMatLoadTensorNV", Signature::of(&[MATRIX.out(), ARRAY, OFFSET, LAYOUT, FUNCTION, FUNCTION], VOID), load),
        expand("coopMatLoadTensorNV", Signature::of(&[MATRIX.out(), ARRAY, OFFSET, LAYOUT, VIEW, FUNCTION, FUNCTION], VOID), load),
    ]).ruled_by(check_offsets),
];

/// Whether the name of a function may be an argument of the built-in one with this name.
pub(crate) fn takes_function(name: &str) -> bool {
    matches!(
        name,
        "coopMatLoadTensorNV" | "coopMatPerElementNV" | "coopMatReduceNV"
    )
}

fn refuse(call: &mut Call, expected: &str) -> ExprId {
    call.fail(messages::needs(call.row.name, expected, call.span))
}

fn create(call: &mut Call, op: Op) -> ExprId {
    let tensor = match op {
        Op::CreateTensorLayoutNV => Tensor::Layout,
        _ => Tensor::View,
    };
    match tensor.with(call.cx, &call.arguments, call.span) {
        Type::Error => call.cx.module.error(call.span),
        ty => call.core(op, &[], ty),
    }
}

fn set(call: &mut Call, op: Op) -> ExprId {
    call.result = call.ty(call.arguments[0]);
    call.forward(Opcode::Core(op))
}

fn set_each(call: &mut Call, op: Op) -> ExprId {
    let (each, expected) = match op {
        Op::TensorLayoutSliceNV => (2, "an offset and a span for each dimension"),
        _ => (1, "a number for each dimension"),
    };
    match dimensions(&call.cx.module, call.ty(call.arguments[0])) {
        Some(count) if call.arguments.len() != 1 + each * count => refuse(call, expected),
        _ => set(call, op),
    }
}

/// The result and the parameters of the function that an argument names, if it has only `in` ones.
fn signature(call: &Call, argument: ExprId) -> Option<(Type, Vec<Type>)> {
    let ExprKind::Function(id) = call.cx.module.exprs[argument].kind else {
        return None;
    };
    let function = &call.cx.module.functions[id];
    let parameter = |position| match call.cx.parameter(id, position) {
        (ty, Direction::In) => Some(ty),
        _ => None,
    };
    let parameters: Option<_> = (0..function.parameters.len()).map(parameter).collect();
    Some((function.result, parameters?))
}

/// Whether it takes a reference to a block and two sets of coordinates, and returns one of
/// `counts` of `scalar`.
fn decodes(call: &Call, function: ExprId, scalar: Scalar, counts: &[usize]) -> bool {
    let (module, layout) = (&call.cx.module, call.ty(call.arguments[3]));
    let is_coordinates = |&ty: &Type| {
        let length = module.types.length(ty).and_then(Length::default);
        module.types.element(ty) == Some(Type::UINT)
            && dimensions(module, layout).is_none_or(|count| length == Some(count as u32))
    };
    signature(call, function).is_some_and(|(result, parameters)| {
        matches!(result, Type::Numeric(own, shape) if own == scalar && counts.contains(&shape.components()) && !matches!(shape, Shape::Matrix(..)))
            && module.types.summary(result).is_plain()
            && parameters.len() == 3
            && module.types.is_reference(parameters[0])
            && parameters[1..].iter().all(is_coordinates)
    })
}

/// What loading and storing share. `None` after an error.
fn access(call: &mut Call) -> Option<Vec<Operand>> {
    let [value, memory, _, layout] = call.held();
    let scalar = matrix(call, value).scalar;
    let rest = call.arguments[4..].to_vec();
    let (view, functions) =
        rest.split_at(rest.partition_point(|&it| call.ty(it) != Type::Function));
    let expected = match *functions {
        [_, ..] if call.storage_class(memory) == Some(StorageClass::Workgroup) => {
            "an array in a buffer to decode"
        }
        [one, ..] if !decodes(call, one, scalar, &[1]) => {
            "a function from a buffer reference and two arrays of coordinates to an element"
        }
        [_, many] if !decodes(call, many, scalar, &[2, 4, 8]) => {
            "a function from a buffer reference and two arrays of coordinates to 2, 4 or 8 elements"
        }
        _ => {
            let mut flags = Addressing::NONE;
            flags.set(Addressing::TENSOR_VIEW, !view.is_empty());
            flags.set(Addressing::DECODE_FUNC, !functions.is_empty());
            let vectors = if functions.len() == 2 {
                DECODE_VECTOR_OPERAND
            } else {
                0
            };
            let mut operands = vec![
                Operand::Place(first_element(call)),
                Operand::Value(value),
                Operand::Value(layout),
                Operand::Literal(flags.bits() | vectors),
            ];
            operands.extend(rest.iter().copied().map(Operand::Value));
            return Some(operands);
        }
    };
    refuse(call, expected);
    None
}

fn load(call: &mut Call) -> ExprId {
    let Some(operands) = access(call) else {
        return call.cx.module.error(call.span);
    };
    let is_function = |&&argument: &&ExprId| call.ty(argument) == Type::Function;
    let functions = call.arguments.iter().filter(is_function).count();
    if functions > 0 {
        call.use_capability(Capability::CooperativeMatrixBlockLoadsNV as u32);
    }
    if functions > 1 {
        call.use_extension(DECODE_VECTOR_EXTENSION);
        call.use_capability(DECODE_VECTOR_CAPABILITY);
    }
    yield_first(call, Op::CooperativeMatrixLoadTensorNV, &operands)
}

fn store(call: &mut Call) -> ExprId {
    let Some(operands) = access(call) else {
        return call.cx.module.error(call.span);
    };
    call.cx.require_writable(call.arguments[1]);
    call.instruction(
        Opcode::Core(Op::CooperativeMatrixStoreTensorNV),
        &operands,
        Type::Void,
    )
}

fn reduce(call: &mut Call) -> ExprId {
    let [result, source, mask, combine] = call.held();
    let [to, from] = [result, source].map(|value| matrix(call, value));
    let element = Type::scalar(from.scalar);
    if signature(call, combine) != Some((element, vec![element; 2])) {
        return refuse(call, "a function from two elements to one");
    }
    let bits = call.cx.module.constant_int(mask).unwrap_or(0) as u32;
    let half = |length| match length {
        Length::Fixed(length) => Length::Fixed(length / 2),
        specialized => specialized,
    };
    let sizes = match Reduce::from_bits_retain(bits) {
        Reduce::ROW => vec![(to.rows, from.rows)],
        Reduce::COLUMN => vec![(to.columns, from.columns)],
        Reduce::_2X2 => vec![(to.rows, half(from.rows)), (to.columns, half(from.columns))],
        both if both == Reduce::ROW | Reduce::COLUMN => Vec::new(),
        _ => return refuse(call, "one of the constants `gl_CooperativeMatrixReduce…NV`"),
    };
    let kinds = [
        (to.scope, from.scope),
        (to.usage, ACCUMULATOR),
        (from.usage, ACCUMULATOR),
    ];
    if to.scalar != from.scalar || !may_agree(&sizes) || !may_agree(&kinds) {
        return refuse(
            call,
            "two accumulators of one type and scope, in the reduction's sizes",
        );
    }
    let operands = [
        Operand::Value(source),
        Operand::Literal(bits),
        Operand::Value(combine),
    ];
    yield_first(call, Op::CooperativeMatrixReduceNV, &operands)
}

fn per_element(call: &mut Call) -> ExprId {
    let [result, source, function] = call.held();
    let (whole, element) = (call.ty(source), Type::scalar(matrix(call, source).scalar));
    if call.ty(result) != whole {
        return refuse(call, "two matrices of one type");
    }
    // Of a further matrix, the function gets the element in the same place.
    let passed = |&argument| {
        Some(call.ty(argument))
            .filter(|&ty| ty != whole)
            .unwrap_or(element)
    };
    let mut parameters = vec![Type::UINT, Type::UINT, element];
    parameters.extend(call.arguments[3..].iter().map(passed));
    let has_other = parameters
        .iter()
        .any(|ty| matches!(ty, Type::Cooperative(_)));
    if has_other || signature(call, function) != Some((element, parameters)) {
        let expected =
            "a function from a row, a column, an element and the further arguments to an element";
        return refuse(call, expected);
    }
    let operands = call.operands();
    yield_first(call, Op::CooperativeMatrixPerElementOpNV, &operands[1..])
}

fn transpose(call: &mut Call) -> ExprId {
    let [result, source] = call.held();
    let [to, from] = [result, source].map(|value| matrix(call, value));
    let pairs = [
        (to.rows, from.columns),
        (to.columns, from.rows),
        (to.scope, from.scope),
        (to.usage, Length::Fixed(Use::MatrixBKHR as u32)),
        (from.usage, ACCUMULATOR),
    ];
    if to.scalar != from.scalar || !may_agree(&pairs) {
        return refuse(
            call,
            "an N×M matrix B and an M×N accumulator of one type and scope",
        );
    }
    yield_first(
        call,
        Op::CooperativeMatrixTransposeNV,
        &[Operand::Value(source)],
    )
}
