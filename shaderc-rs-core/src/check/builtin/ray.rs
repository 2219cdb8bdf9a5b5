//! What both languages' ray tracing has in common.

use ::spirv::Op;

use super::Call;
use super::pattern::{Class, Pattern, such};
use crate::options::{Stage, Stages};
use crate::tree::{ExprId, Opcode, Operand, Type};

pub(in crate::check) const TRACING: Stages =
    Stages::of(&[Stage::RayGeneration, Stage::ClosestHit, Stage::Miss]);
pub(in crate::check) const CALLING: Stages = TRACING.and(Stages::of(&[Stage::Callable]));
pub(in crate::check) const ANY_HIT: Stages = Stages::of(&[Stage::AnyHit]);
pub(in crate::check) const INTERSECTION: Stages = Stages::of(&[Stage::Intersection]);

pub(in crate::check) const SCENE: Pattern = such(&Class {
    name: "acceleration structure",
    test: |_, ty| ty == Type::AccelerationStructure,
});

pub(in crate::check) const QUERY: Pattern = such(&Class {
    name: "ray query",
    test: |_, ty| matches!(ty, Type::RayQuery(_)),
})
.place();

/// Asks the query that is the first argument about its committed or its candidate intersection.
pub(in crate::check) fn intersection(
    call: &mut Call,
    op: Op,
    is_committed: bool,
    ty: Type,
) -> ExprId {
    let which = call.uint(is_committed.into());
    let operands = [Operand::Place(call.arguments[0]), Operand::Value(which)];
    call.instruction(Opcode::Core(op), &operands, ty)
}
