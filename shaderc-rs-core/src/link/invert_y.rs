//! Negates the Y of the position that a stage hands on.

use ::spirv::{BuiltIn, Op, StorageClass};

use super::{Linker, messages};
use crate::options::Stage;
use crate::source::Span;
use crate::tree::{
    BinaryOp, Direction, ExprId, ExprKind, FunctionId, Module, Opcode, Scalar, Steps, Storage,
    Type, UnaryOp,
};

/// Yields the entry function, which may be a new one.
pub(super) fn apply(linker: &mut Linker, entry: FunctionId) -> FunctionId {
    let span = linker.module.functions[entry].span;
    let stage = linker.module.stage;
    if stage == Stage::Mesh {
        invert_writes(linker);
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

/// A mesh shader's outputs cannot be read back, so each value is flipped as it is written.
fn invert_writes(linker: &mut Linker) {
    for expr in linker.module.exprs.ids() {
        let module = &mut *linker.module;
        let span = module.span(expr);
        let is_understood = match module.exprs[expr].kind {
            ExprKind::Assign { target, value } if is_in_position(module, target) => {
                let mut steps = Steps::default();
                let (target, value) = (steps.pin(module, target), steps.bind(module, value));
                let signs = signs(module, target);
                let flipped = module.binary(BinaryOp::Multiply, value, signs, span);
                steps.push(module.assign(target, flipped, span));
                let whole = steps.finish(module, value);
                linker.replace(expr, whole);
                true
            }
            ExprKind::Compound { target, .. } | ExprKind::Step { target, .. } => {
                !is_in_position(module, target)
            }
            ExprKind::Call {
                function,
                arguments,
            } => {
                let mut pairs = module.functions[function]
                    .parameters
                    .iter()
                    .zip(&module.expr_lists[arguments]);
                pairs.all(|(&id, &argument)| {
                    module.variables[id].storage == Storage::Parameter(Direction::In)
                        || !is_in_position(module, argument)
                })
            }
            _ => true,
        };
        if !is_understood {
            linker.diagnostics.report(messages::inverted_mesh(span));
        }
    }
}

/// Whether `place` is a vertex's position, or some of its components.
fn is_in_position(module: &Module, mut place: ExprId) -> bool {
    loop {
        let kind = module.exprs[place].kind;
        let decorations = match kind {
            ExprKind::Variable(id) => &module.variables[id].decorations,
            ExprKind::Member { base, index } if let Type::Struct(id) = module.ty(base) => {
                &module.types.structs[id].members[index as usize].decorations
            }
            ExprKind::Index { base, .. } | ExprKind::Swizzle { base, .. } => {
                place = base;
                continue;
            }
            _ => return false,
        };
        return decorations.built_in() == Some(BuiltIn::Position);
    }
}

/// The components of `(1, -1, 1, 1)` that `place` picks of a position.
fn signs(module: &mut Module, place: ExprId) -> ExprId {
    let mut found = module.exprs[place];
    if let ExprKind::Index { base, .. } | ExprKind::Swizzle { base, .. } = &mut found.kind
        && module.ty(*base).shape().is_some()
    {
        *base = signs(module, *base);
        return module.add(found.kind, found.ty, found.span);
    }
    let signs = [1.0, -1.0, 1.0, 1.0].map(|sign| module.literal(sign, Type::FLOAT, found.span));
    module.construct(Type::vector(Scalar::F32, 4), &signs, found.span)
}
