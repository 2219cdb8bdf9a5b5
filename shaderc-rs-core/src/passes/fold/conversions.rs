//! Converts a vector at once, where the source converts its components one by one.

use ::spirv::Op as Spv;

use super::Simpler;
use crate::ir::{Inst, Op, Operand, Value};
use crate::opcode::Fold;
use crate::passes::support::{Editor, argument, is_ordinary_vector, made_by};

/// `vec2(float(v.x), float(v.y))` is `vec2(v)`.
pub(super) fn simplify(editor: &Editor, construct: Inst) -> Option<Simpler> {
    let function = &*editor.function;
    let Op::Core(Spv::CompositeConstruct) = construct.op else {
        return None;
    };
    let parts = &function.operands[construct.operands];
    let source = |index: usize| {
        let Operand::Value(Value::Local(id)) = *parts.get(index)? else {
            return None;
        };
        let conversion = function.body[id];
        let (Op::Core(op), Fold::Convert(..) | Fold::SameBits) =
            (conversion.op, conversion.op.row().fold)
        else {
            return None;
        };
        let component = argument(function, conversion, 0);
        let extract = made_by(function, component, Spv::CompositeExtract)?;
        let is_plain = conversion.flags == construct.flags && !editor.is_pinned(id);
        (is_plain && function.operands[extract.operands][1..] == [Operand::Literal(index as u32)])
            .then(|| (op, argument(function, extract, 0)))
    };
    let (op, vector) = source(0)?;
    let fits = |ty| {
        is_ordinary_vector(editor.module, ty)
            && editor.module.types.components(ty) as usize == parts.len()
    };
    (fits(construct.ty)
        && fits(editor.type_of(vector))
        && (1..parts.len()).all(|index| source(index) == Some((op, vector))))
    .then(|| Simpler::Operation(op, vec![Operand::Value(vector)]))
}
