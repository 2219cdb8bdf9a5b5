//! The intrinsics of the pixel, geometry, amplification and mesh stages, and those that watch a
//! shader run.

use ::spirv::{BuiltIn, GlslStd450Op as Std, Op, Scope, StorageClass};

use super::math::summary;
use super::{Section, anywhere, unsupported, within};
use crate::check::builtin::atomic::{Barrier, SHARED};
use crate::check::builtin::math::*;
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, core, expand, with};
use crate::options::{Options, SpirvVersion, Stage, Stages};
use crate::source::Symbol;
use crate::tree::{BinaryOp, ExprId, ExprKind, Opcode, Operand, Scalar, Storage, Type, Variable};

pub(super) const STRUCT: Pattern = such(&Class {
    name: "struct",
    test: |types, ty| matches!(ty, Type::Struct(_)) && !types.summary(ty).has_opaque,
});

const STREAM: Pattern = such(&Class {
    name: "stream",
    test: |_, ty| matches!(ty, Type::Stream(_)),
})
.place();

const ANYTHING: Pattern = such(&Class {
    name: "value",
    test: |_, ty| !matches!(ty, Type::Void | Type::String),
});

#[rustfmt::skip]
pub(super) const FUNCTIONS: &[Section] = &[
    // Legalising refuses these where the stage lacks them, unless they are never reached.
    anywhere(&[
        expand("clip", NUMBER_1.shaped(Shapes::Any).returns(VOID), clip),
        with("ddx", FLOAT_1, derivative, Op::DPdx),
        with("ddx_coarse", FLOAT_1, derivative, Op::DPdxCoarse),
        with("ddx_fine", FLOAT_1, derivative, Op::DPdxFine),
        with("ddy", FLOAT_1, derivative, Op::DPdy),
        with("ddy_coarse", FLOAT_1, derivative, Op::DPdyCoarse),
        with("ddy_fine", FLOAT_1, derivative, Op::DPdyFine),
        with("fwidth", FLOAT_1, derivative, Op::Fwidth),
    ]),
    within(FRAGMENT, &[
        expand("EvaluateAttributeAtSample", Signature::each(Scalars::NARROW_FLOATS, &[T, UINT]), |call| evaluate(call, Std::InterpolateAtSample)),
        expand("EvaluateAttributeCentroid", Signature::each(Scalars::NARROW_FLOATS, &[T]), |call| evaluate(call, Std::InterpolateAtCentroid)),
        expand("EvaluateAttributeAtCentroid", Signature::each(Scalars::NARROW_FLOATS, &[T]), |call| evaluate(call, Std::InterpolateAtCentroid)),
        expand("EvaluateAttributeSnapped", Signature::each(Scalars::NARROW_FLOATS, &[T, INT2]), evaluate_snapped),
        expand("GetAttributeAtVertex", Signature::of(&[ANYTHING, UINT], DERIVED), at_vertex),
        unsupported("GetRenderTargetSampleCount", &[REST]),
        unsupported("GetRenderTargetSamplePosition", &[REST]),
    ]),
    within(Stages::of(&[Stage::Mesh]), &[
        core("SetMeshOutputCounts", Signature::of(&[UINT, UINT], VOID), Op::SetMeshOutputsEXT),
    ]),
    within(Stages::of(&[Stage::Task]), &[
        expand("DispatchMesh", Signature::of(&[UINT, UINT, UINT, STRUCT.place()], VOID), dispatch_mesh),
    ]),
    anywhere(&[
        unsupported("abort", &[REST]),
        unsupported("tex1D", &[REST]),
        unsupported("tex2D", &[REST]),
        unsupported("tex2Dlod", &[REST]),
        unsupported("tex3D", &[REST]),
        unsupported("texCUBE", &[REST]),
        unsupported("Process2DQuadTessFactorsAvg", &[REST]),
        unsupported("Process2DQuadTessFactorsMax", &[REST]),
        unsupported("Process2DQuadTessFactorsMin", &[REST]),
        unsupported("ProcessQuadTessFactorsAvg", &[REST]),
        unsupported("ProcessQuadTessFactorsMax", &[REST]),
        unsupported("ProcessQuadTessFactorsMin", &[REST]),
        unsupported("ProcessTriTessFactorsAvg", &[REST]),
        unsupported("ProcessTriTessFactorsMax", &[REST]),
        unsupported("ProcessTriTessFactorsMin", &[REST]),
        unsupported("ProcessIsolineTessFactors", &[REST]),
        core("CheckAccessFullyMapped", Signature::of(&[UINT], BOOL), Op::ImageSparseTexelsResident),
        expand("DebugBreak", Signature::of(&[], VOID), debug_break),
        expand("IsHelperLane", Signature::of(&[], BOOL), is_helper),
        expand("NonUniformResourceIndex", NUMBER_1, non_uniform),
        expand("printf", Signature::of(&[STRING, REST], VOID), print),
        expand("vk::ReadClock", Signature::of(&[UINT.constant()], vector(Scalar::U64, 1)), |call| call.forward(Opcode::Core(Op::ReadClockKHR))),
    ]),
];

#[rustfmt::skip]
pub(super) const METHODS: &[Section] = &[within(Stages::of(&[Stage::Geometry]), &[
    expand("Append", Signature::of(&[STREAM, ELEMENT], VOID), emit),
    expand("RestartStrip", Signature::of(&[STREAM], VOID), emit),
])];

/// The built-in input that the function stands for.
pub(super) fn system_value(call: &mut Call, built_in: BuiltIn) -> ExprId {
    let value = built_in_input(call, built_in, call.result);
    let value = call.bind(value);
    call.cx.module.coerce(value, call.result)
}

pub(super) fn built_in_input(call: &mut Call, built_in: BuiltIn, ty: Type) -> ExprId {
    let name = call.cx.names.intern(&format!("@gl_{built_in:?}"));
    let variable = call.cx.module.built_in_input(built_in, name, ty, call.span);
    call.cx.module.variable(variable, call.span)
}

/// The one variable of this class and type through which values pass to another stage.
pub(super) fn channel(call: &mut Call, class: StorageClass, ty: Type) -> ExprId {
    let (module, storage) = (&mut call.cx.module, Storage::Global(class));
    let is_it = |variable: &Variable| variable.storage == storage && variable.ty == ty;
    let known = module
        .variables
        .ids()
        .into_iter()
        .find(|&id| is_it(&module.variables[id]));
    let variable = known.unwrap_or_else(|| {
        module
            .variables
            .push(Variable::new(Symbol::EMPTY, ty, storage, call.span))
    });
    module.variable(variable, call.span)
}

pub(in crate::check::hlsl) fn discard_op(options: &Options) -> Op {
    let mut named = options.dxc.iter().flat_map(|dxc| &dxc.extensions);
    let is_asked_for = named.any(|name| name == "SPV_EXT_demote_to_helper_invocation");
    match is_asked_for || options.spirv_version() >= SpirvVersion::V1_6 {
        true => Op::DemoteToHelperInvocation,
        false => Op::Kill,
    }
}

fn clip(call: &mut Call) -> ExprId {
    let negative = call.by(BinaryOp::Less, call.arguments[0], 0.0);
    let is_clipped = summary(call, Op::Any, negative);
    let op = discard_op(call.cx.options);
    let operands = [is_clipped, call.core(op, &[], Type::Void), call.nothing()];
    call.cx.module.conditional(operands, call.span)
}

/// The argument is a copy of an input, which legalising traces back.
fn evaluate(call: &mut Call, op: Std) -> ExprId {
    call.forward(Opcode::Std450(op))
}

/// The offset's low four bits count sixteenths of a pixel, with a sign.
fn evaluate_snapped(call: &mut Call) -> ExprId {
    let raised = call.by(BinaryOp::ShiftLeft, call.arguments[1], 28.0);
    let steps = call.by(BinaryOp::ShiftRight, raised, 28.0);
    let steps = call.convert(steps, Scalar::F32);
    call.arguments[1] = call.by(BinaryOp::Multiply, steps, 1.0 / 16.0);
    evaluate(call, Std::InterpolateAtOffset)
}

fn at_vertex(call: &mut Call) -> ExprId {
    let (attribute, vertex) = (call.arguments[0], call.arguments[1]);
    call.cx.module.add(
        ExprKind::AtVertex { attribute, vertex },
        call.ty(attribute),
        call.span,
    )
}

/// A `groupshared` payload becomes the task's payload itself. Any other is copied to one.
fn dispatch_mesh(call: &mut Call) -> ExprId {
    const CLASS: StorageClass = StorageClass::TaskPayloadWorkgroupEXT;
    let [x, y, z, given] = call.held();
    let module = &mut call.cx.module;
    if module.stage != Stage::Task {
        return call.nothing();
    }
    if let ExprKind::Variable(id) = module.exprs[given].kind
        && module.variables[id].storage == Storage::Global(StorageClass::Workgroup)
        && module
            .variables
            .ids()
            .into_iter()
            .all(|id| module.variables[id].storage != Storage::Global(CLASS))
    {
        module.variables[id].storage = Storage::Global(CLASS);
    }
    let barrier = Barrier::new(Scope::Workgroup, SHARED)
        .waiting_for(Scope::Workgroup)
        .build(call);
    call.effect(barrier);
    let payload = channel(call, CLASS, call.ty(given));
    if call.storage_class(given) != Some(CLASS) {
        call.write(payload, given);
    }
    let operands = [
        Operand::Value(x),
        Operand::Value(y),
        Operand::Value(z),
        Operand::Place(payload),
    ];
    call.instruction(Opcode::Core(Op::EmitMeshTasksEXT), &operands, Type::Void)
}

fn debug_break(call: &mut Call) -> ExprId {
    let set = call.cx.names.intern("NonSemantic.DebugBreak");
    call.forward(Opcode::Extended { set, number: 1 })
}

fn is_helper(call: &mut Call) -> ExprId {
    match call.cx.module.stage {
        Stage::Fragment => call.forward(Opcode::Core(Op::IsHelperInvocationEXT)),
        _ => call.literal(0.0, Type::BOOL),
    }
}

fn non_uniform(call: &mut Call) -> ExprId {
    call.cx.module.add(
        ExprKind::NonUniform(call.arguments[0]),
        call.result,
        call.span,
    )
}

fn emit(call: &mut Call) -> ExprId {
    let (stream, vertex) = (call.arguments[0], call.arguments.get(1).copied());
    call.cx
        .module
        .add(ExprKind::Emit { stream, vertex }, Type::Void, call.span)
}
