//! Negates the Y of the position that a stage hands on.

use ::spirv::{BuiltIn, Op, StorageClass};

use super::{Linker, messages};
use crate::options::Stage;
use crate::source::Span;
use crate::tree::{ExprId, ExprKind, FunctionId, Module, Opcode, Storage, Type, UnaryOp};

/// Yields the entry function, which may be a new one.
pub(super) fn apply(linker: &mut Linker, entry: FunctionId) -> FunctionId {
    let span = linker.module.functions[entry].span;
    let stage = linker.module.stage;
    if stage == Stage::Mesh {
        linker.diagnostics.report(messages::inverted_mesh(span));
    }
    if !matches!(
        stage,
        Stage::Vertex | Stage::TessEvaluation | Stage::Geometry
    ) {
        return entry;
    }
    let Some(position) = position(linker.module, span) else {
        return entry;
    };
    let y = linker.module.part(position, 1, span);
    let negated = linker.module.unary(UnaryOp::Negate, y, span);
    let flip = linker.module.assign(y, negated, span);
    if stage != Stage::Geometry {
        let call = linker.module.call(entry, &[], span);
        return linker.add_wrapper(entry, &[call, flip].map(|expr| linker.statement(expr)));
    }
    for expr in linker.module.exprs.ids() {
        if let ExprKind::Instruction { opcode, .. } = linker.module.exprs[expr].kind
            && let Opcode::Core(Op::EmitVertex | Op::EmitStreamVertex) = opcode
        {
            let emit = linker.detach(expr);
            let both = linker.module.sequence(&[flip, emit], span);
            linker.replace(expr, both);
        }
    }
    entry
}

/// The output, which in GLSL is a member of `gl_PerVertex`.
fn position(module: &mut Module, span: Span) -> Option<ExprId> {
    for id in module.variables.ids() {
        let variable = &module.variables[id];
        if variable.storage != Storage::Global(StorageClass::Output) {
            continue;
        }
        if variable.decorations.built_in() == Some(BuiltIn::Position) {
            return Some(module.variable(id, span));
        }
        if let Type::Struct(block) = variable.ty
            && let mut members = module.types.structs[block].members.iter()
            && let Some(index) =
                members.position(|member| member.decorations.built_in() == Some(BuiltIn::Position))
        {
            let block = module.variable(id, span);
            return Some(module.member(block, index, span));
        }
    }
    None
}
