//! Ray tracing before SPIR-V 1.4, where there is only `SPV_NV_ray_tracing`.
//!
//! That is no default: whoever names no target gets an error that asks for a later one.

use ::spirv::{Capability, Decoration as Kind, Op};

use crate::link::{Linker, messages};
use crate::options::{SpirvVersion, Stage, Stages};
use crate::tree::{ExprKind, FunctionId, Opcode, Operand};

const RAY_STAGES: Stages = Stages::of(&[
    Stage::RayGeneration,
    Stage::Intersection,
    Stage::AnyHit,
    Stage::ClosestHit,
    Stage::Miss,
    Stage::Callable,
]);

const INSTRUCTIONS: [(Op, Op); 4] = [
    (Op::TraceRayKHR, Op::TraceNV),
    (Op::ExecuteCallableKHR, Op::ExecuteCallableNV),
    (Op::IgnoreIntersectionKHR, Op::IgnoreIntersectionNV),
    (Op::TerminateRayKHR, Op::TerminateRayNV),
];

pub(super) fn adapt(linker: &mut Linker, entry: FunctionId) {
    let (module, options) = (&mut *linker.module, linker.options);
    if !RAY_STAGES.contains(module.stage)
        || !options.glslc.is_target_stated
        || options.spirv_version() >= SpirvVersion::V1_4
    {
        return;
    }
    linker
        .diagnostics
        .report(messages::early_rays(module.functions[entry].span));
    module.capabilities.push(Capability::RayTracingNV);
    let mut payloads = 0;
    for expr in module.exprs.ids() {
        let ExprKind::Instruction {
            opcode: Opcode::Core(op),
            operands,
        } = &mut module.exprs[expr].kind
        else {
            continue;
        };
        let Some(row) = INSTRUCTIONS.iter().find(|row| row.0 == *op) else {
            continue;
        };
        *op = row.1;
        // These instructions name a payload by its location.
        if let Some(last) = operands.into_iter().last()
            && let Operand::Place(payload) = module.operands[last]
            && let ExprKind::Variable(id) = module.exprs[payload].kind
        {
            let decorations = &mut module.variables[id].decorations;
            let location = decorations.number(Kind::Location).unwrap_or_else(|| {
                payloads += 1;
                payloads - 1
            });
            decorations.set_number(Kind::Location, location);
            module.operands[last] = Operand::Value(module.uint(location, module.span(payload)));
        }
    }
}
