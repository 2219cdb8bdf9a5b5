//! A mesh shader must not ask for more vertices or primitives than it declares.

use ::spirv::{ExecutionMode, Op as Spv};

use super::messages;
use crate::diagnostic::Diagnostics;
use crate::ir::{Module, Op, Operand, callees_first};

/// For each operand of `OpSetMeshOutputsEXT`, the mode that bounds it.
const BOUNDS: [(ExecutionMode, &str); 2] = [
    (ExecutionMode::OutputVertices, "vertices"),
    (ExecutionMode::OutputPrimitivesEXT, "primitives"),
];

pub(super) fn check(module: &Module, diagnostics: &mut Diagnostics) {
    for id in callees_first(module) {
        let function = &module.functions[id];
        let insts = function.body.as_slice().iter();
        for inst in insts.filter(|inst| inst.op == Op::Core(Spv::SetMeshOutputsEXT)) {
            for (count, (mode, what)) in function.operands[inst.operands].iter().zip(BOUNDS) {
                if let Some(count) = count.as_constant().and_then(|it| module.constants.bits(it))
                    && let Some(most) = declared(module, mode)
                    && count > most.into()
                {
                    diagnostics.report(messages::mesh_count(count, most, what, inst.span));
                }
            }
        }
    }
}

fn declared(module: &Module, kind: ExecutionMode) -> Option<u32> {
    let mut modes = module.decorations[module.entry.modes].iter();
    let mode = modes.find(|mode| mode.kind == kind as u32)?;
    match module.decorations[mode.operands] {
        [Operand::Literal(most)] => Some(most),
        _ => None,
    }
}
