//! The functions of the fragment, geometry, task and mesh stages, and those that watch a shader
//! run.

use ::spirv::{ExecutionMode, GlslStd450Op as Std, Op, Scope, StorageClass};

use super::{Checker, Gate, Section, Site, section};
use crate::check::builtin::math::*;
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, core, expand, messages, with};
use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::gate::NEVER;
use crate::check::glsl::types::kinds::is_tile_image;
use crate::options::{Stage, Stages};
use crate::tree::{ExprId, ExprKind, Opcode, Operand, Scalar, Storage, Type};

const ACTION: Signature = Signature::of(&[], VOID);
const INPUT: Pattern = T.place();
const GEOMETRY: Stages = Stages::of(&[Stage::Geometry]);
const MESH: Stages = Stages::of(&[Stage::Mesh]);
const TASK: Stages = Stages::of(&[Stage::Task]);
const UINT64: Pattern = vector(Scalar::U64, 1);
const TILE_IMAGE: Pattern = such(&Class {
    name: "attachmentEXT",
    test: is_tile_image,
});

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    section(Gate::OPEN, &[
        with("dFdx", FLOAT_1, derivative, Op::DPdx),
        with("dFdy", FLOAT_1, derivative, Op::DPdy),
        with("fwidth", FLOAT_1, derivative, Op::Fwidth),
    ]).within(WITH_DERIVATIVES).ruled_by(check_derivative),
    section(Gate::since(450, NEVER).or(&[ArbDerivativeControl, NvComputeShaderDerivatives, KhrComputeShaderDerivatives]), &[
        with("dFdxCoarse", FLOAT_1, derivative, Op::DPdxCoarse),
        with("dFdxFine", FLOAT_1, derivative, Op::DPdxFine),
        with("dFdyCoarse", FLOAT_1, derivative, Op::DPdyCoarse),
        with("dFdyFine", FLOAT_1, derivative, Op::DPdyFine),
        with("fwidthCoarse", FLOAT_1, derivative, Op::FwidthCoarse),
        with("fwidthFine", FLOAT_1, derivative, Op::FwidthFine),
    ]).within(WITH_DERIVATIVES).ruled_by(check_derivative),
    section(Gate::since(400, 320).or(&[ArbGpuShader5, OesShaderMultisampleInterpolation]), &[
        expand("interpolateAtCentroid", Signature::each(Scalars::FLOATS, &[INPUT]), |call| interpolated(call, Std::InterpolateAtCentroid)),
        expand("interpolateAtOffset", Signature::each(Scalars::NARROW_FLOATS, &[INPUT, FLOAT2]), |call| interpolated(call, Std::InterpolateAtOffset)),
        expand("interpolateAtOffset", Signature::each(Scalars::of(&[Scalar::F64]), &[INPUT, vector(Scalar::F64, 2)]), |call| interpolated(call, Std::InterpolateAtOffset)),
        expand("interpolateAtSample", Signature::each(Scalars::FLOATS, &[INPUT, INT]), |call| interpolated(call, Std::InterpolateAtSample)),
    ]).within(FRAGMENT).ruled_by(check_interpolant),
    section(Gate::with(&[AmdShaderExplicitVertexParameter]), &[
        expand("interpolateAtVertexAMD", Signature::each(Scalars::NUMBERS, &[INPUT, UINT.constant()]), at_vertex),
    ]).within(FRAGMENT),
    section(Gate::with(&[ExtDemoteToHelperInvocation]), &[
        core("helperInvocationEXT", Signature::of(&[], BOOL), Op::IsHelperInvocationEXT),
    ]).within(FRAGMENT),
    section(Gate::with(&[ExtShaderTileImage]), &[
        expand("colorAttachmentReadEXT", Signature::of(&[TILE_IMAGE, INT.optional()], DERIVED), read_tile_image),
        core("depthAttachmentReadEXT", Signature::of(&[INT.optional()], FLOAT), Op::DepthAttachmentReadEXT),
        core("stencilAttachmentReadEXT", Signature::of(&[INT.optional()], UINT), Op::StencilAttachmentReadEXT),
    ]).within(FRAGMENT),
    section(Gate::with(&[ArbFragmentShaderInterlock]), &[
        with("beginInvocationInterlockARB", ACTION, interlock, Op::BeginInvocationInterlockEXT),
        with("endInvocationInterlockARB", ACTION, interlock, Op::EndInvocationInterlockEXT),
    ]).within(FRAGMENT).ruled_by(check_unconditional),
    section(Gate::OPEN, &[
        core("EmitVertex", ACTION, Op::EmitVertex),
        core("EndPrimitive", ACTION, Op::EndPrimitive),
    ]).within(GEOMETRY),
    section(Gate::since(400, NEVER).or(&[ArbGpuShader5]), &[
        core("EmitStreamVertex", Signature::of(&[INT.constant()], VOID), Op::EmitStreamVertex),
        core("EndStreamPrimitive", Signature::of(&[INT.constant()], VOID), Op::EndStreamPrimitive),
    ]).within(GEOMETRY),
    section(Gate::with(&[ExtMeshShader]), &[
        core("SetMeshOutputsEXT", Signature::of(&[UINT, UINT], VOID), Op::SetMeshOutputsEXT),
    ]).within(MESH),
    section(Gate::with(&[ExtMeshShader]), &[
        expand("EmitMeshTasksEXT", Signature::of(&[UINT, UINT, UINT], VOID), emit_mesh_tasks),
    ]).within(TASK),
    section(Gate::with(&[NvMeshShader]), &[
        core("writePackedPrimitiveIndices4x8NV", Signature::of(&[UINT, UINT], VOID), Op::WritePackedPrimitiveIndices4x8NV),
    ]).within(MESH),
    section(Gate::with(&[ExtDebugPrintf]), &[
        expand("debugPrintfEXT", Signature::of(&[STRING, REST], VOID), print),
    ]),
    section(Gate::with(&[ArbShaderClock]), &[
        expand("clock2x32ARB", Signature::of(&[], UINT2), |call| clock(call, Scope::Subgroup)),
        expand("clockARB", Signature::of(&[], UINT64), |call| clock(call, Scope::Subgroup)),
    ]),
    section(Gate::with(&[ExtShaderRealtimeClock]), &[
        expand("clockRealtime2x32EXT", Signature::of(&[], UINT2), |call| clock(call, Scope::Device)),
        expand("clockRealtimeEXT", Signature::of(&[], UINT64), |call| clock(call, Scope::Device)),
    ]),
    section(Gate::with(&[AmdGcnShader]), &[
        expand("cubeFaceIndexAMD", Signature::of(&[FLOAT3], FLOAT), |call| call.forward_to(GCN, 1)),
        expand("cubeFaceCoordAMD", Signature::of(&[FLOAT3], FLOAT2), |call| call.forward_to(GCN, 2)),
        expand("timeAMD", Signature::of(&[], UINT64), |call| call.forward_to(GCN, 3)),
    ]),
];

const GCN: &str = "SPV_AMD_gcn_shader";

fn check_derivative(checker: &mut Checker, site: &Site) {
    if checker.cx.module.stage != Stage::Fragment {
        let gate = Gate::with(&[KhrComputeShaderDerivatives, NvComputeShaderDerivatives]);
        let is_open = checker.require(gate, "a derivative outside a fragment shader", site.span);
        if is_open && !checker.has_derivative_groups() && !checker.has(NvComputeShaderDerivatives) {
            let layout = "`layout(derivative_group_quadsKHR) in;` or `derivative_group_linearKHR`";
            checker
                .cx
                .report(messages::needs(site.name(), layout, site.span));
        }
    }
}

/// GLSL ES interpolates whole inputs and their elements only.
fn check_interpolant(checker: &mut Checker, site: &Site) {
    let module = &checker.cx.module;
    let is_part = match module.exprs[site.arguments[0]].kind {
        ExprKind::Member { base, .. } => checker.block_of(module.ty(base)).is_none(),
        kind => matches!(kind, ExprKind::Swizzle { .. }),
    };
    if is_part && checker.is_es() {
        checker
            .cx
            .report(messages::needs(site.name(), "a whole input", site.span));
    }
}

/// For what every invocation has to reach once.
pub(super) fn check_unconditional(checker: &mut Checker, site: &Site) {
    let cx = &mut checker.cx;
    let name = cx
        .body
        .function
        .map(|function| cx.module.functions[function].name);
    let is_in_entry =
        name.is_some_and(|name| ["main", cx.options.entry_name()].contains(&cx.text(name)));
    let place = match () {
        () if !is_in_entry => "in `main` itself",
        () if cx.body.nesting > 0 => "outside of any branch or loop",
        () if cx.body.has_returned => "before any `return`",
        () => return,
    };
    cx.report(messages::misplaced(site.name(), place, site.span));
}

fn interpolated(call: &mut Call, op: Std) -> ExprId {
    // An input of doubles is `flat`, and so the same everywhere.
    if call.binding.scalar == Scalar::F64 && is_input(call, call.arguments[0]) {
        let [input] = call.held();
        return input;
    }
    interpolate_input(call, Opcode::Std450(op))
}

fn at_vertex(call: &mut Call) -> ExprId {
    let opcode = call.extension_opcode("SPV_AMD_shader_explicit_vertex_parameter", 1);
    interpolate_input(call, opcode)
}

fn interpolate_input(call: &mut Call, opcode: Opcode) -> ExprId {
    let input = call.arguments[0];
    match is_input(call, input) {
        true => interpolate(call, opcode),
        false => call.fail(messages::needs(
            call.row.name,
            "an input of the shader",
            call.span_of(input),
        )),
    }
}

fn read_tile_image(call: &mut Call) -> ExprId {
    if let Type::Image(id) = call.ty(call.arguments[0]) {
        call.result = call.cx.module.types.images[id].texel;
    }
    call.forward(Opcode::Core(Op::ColorAttachmentReadEXT))
}

/// Without a layout that names another, the interlock is by pixel and ordered.
fn interlock(call: &mut Call, op: Op) -> ExprId {
    use ExecutionMode::{
        PixelInterlockOrderedEXT as First, ShadingRateInterlockUnorderedEXT as Last,
    };
    let is_made = |op| {
        call.cx.module.exprs.as_slice().iter().any(|expr| matches!(expr.kind, ExprKind::Instruction { opcode, .. } if opcode == Opcode::Core(op)))
    };
    if is_made(op)
        || op == Op::EndInvocationInterlockEXT && !is_made(Op::BeginInvocationInterlockEXT)
    {
        return call.fail(messages::misplaced(
            call.row.name,
            "once, with the beginning before the end",
            call.span,
        ));
    }
    let module = &mut call.cx.module;
    if !module
        .modes
        .iter()
        .any(|mode| (First..=Last).contains(&mode.kind))
    {
        module.add_mode(First, None, call.span);
    }
    call.forward(Opcode::Core(op))
}

fn emit_mesh_tasks(call: &mut Call) -> ExprId {
    let mut operands = call.operands();
    let module = &mut call.cx.module;
    let storage = Storage::Global(StorageClass::TaskPayloadWorkgroupEXT);
    let payload = module
        .variables
        .ids()
        .into_iter()
        .find(|&id| module.variables[id].storage == storage);
    operands.extend(payload.map(|id| Operand::Place(module.variable(id, call.span))));
    call.instruction(Opcode::Core(Op::EmitMeshTasksEXT), &operands, call.result)
}
