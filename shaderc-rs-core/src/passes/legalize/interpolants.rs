//! Finds the inputs that HLSL's `EvaluateAttribute` functions mean.
//!
//! HLSL gives them a copy of an input, or of some components. SPIR-V wants a pointer to the input.
//! Needs: locals are promoted, so that the copy leads back to the input's load.

use ::spirv::{GlslStd450Op as Std, Op as Spv, StorageClass};

use crate::ir::{Function, Inst, Module, Op, Operand, Type, Value};
use crate::passes::support::{
    Context, Rewriter, argument, literal, made_by, pointee, rewrite_each,
};

/// How many instructions may lie between a load and its use. Folding leaves two or three.
const MAX_DEPTH: u32 = 6;

/// Whether it interpolates a value where it should have a pointer.
pub(super) fn lacks_pointer(module: &Module, function: &Function, inst: Inst) -> bool {
    use Std::{InterpolateAtCentroid, InterpolateAtOffset, InterpolateAtSample};
    matches!(
        inst.op,
        Op::Glsl(InterpolateAtCentroid | InterpolateAtOffset | InterpolateAtSample)
    ) && module.type_of(function, argument(function, inst, 0)) == inst.ty
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    rewrite_each(context.module, function, &mut |out, inst| {
        if !lacks_pointer(out.module, out.old.function, inst) {
            return None;
        }
        let arguments = out.arguments(inst);
        Interpolation {
            out,
            op: inst.op,
            point: &arguments[1..],
        }
        .of_value(arguments[0], MAX_DEPTH)
    })
}

struct Interpolation<'i, 'a, 'm> {
    out: &'i mut Rewriter<'a, 'm>,
    op: Op,
    /// The sample or the offset.
    point: &'i [Value],
}

impl Interpolation<'_, '_, '_> {
    /// Makes `value` again, from interpolated inputs.
    fn of_value(&mut self, value: Value, depth: u32) -> Option<Value> {
        let Value::Local(id) = value else {
            return Some(value);
        };
        let (inst, depth) = (self.out.new.body[id], depth.checked_sub(1)?);
        if let Some(input) = self.address(value) {
            return self.of_input(input);
        }
        let composites = match inst.op {
            Op::Core(Spv::CompositeExtract | Spv::VectorExtractDynamic | Spv::FConvert) => 1,
            Op::Core(Spv::VectorShuffle | Spv::CompositeInsert) => 2,
            Op::Core(Spv::CompositeConstruct) => inst.operands.len(),
            _ => return None,
        };
        let mut operands = self.out.new.operands_of(id).to_vec();
        for operand in &mut operands[..composites] {
            *operand = Operand::Value(self.of_value(operand.as_value()?, depth)?);
        }
        Some(self.out.emit_with(inst.op, inst.ty, &operands))
    }

    /// The input, or the part of one, that `value` is.
    fn address(&mut self, value: Value) -> Option<Value> {
        let out = &mut *self.out;
        let extract = made_by(&out.new, value, Spv::CompositeExtract);
        let whole = extract.map_or(value, |extract| argument(&out.new, extract, 0));
        let pointer = argument(&out.new, made_by(&out.new, whole, Spv::Load)?, 0);
        if out.module.types.class(out.type_of(pointer))? != StorageClass::Input {
            return None;
        }
        let path = extract.map_or(Vec::new(), |it| out.new.operands[it.operands][1..].to_vec());
        let indices: Vec<_> = path.iter().map(|&index| out.uint(literal(index))).collect();
        Some(out.chain(pointer, &indices, out.type_of(value)))
    }

    fn of_input(&mut self, input: Value) -> Option<Value> {
        let ty = pointee(self.out.module, self.out.type_of(input));
        let types = &self.out.module.types;
        if let Type::Matrix { column, count } = types[ty] {
            let mut columns = Vec::new();
            for index in 0..count {
                let index = self.out.uint(index);
                let input = self.out.chain(input, &[index], column);
                columns.push(self.of_input(input)?);
            }
            return Some(self.out.core(Spv::CompositeConstruct, ty, &columns));
        }
        let is_float = matches!(types[types.scalar(ty)], Type::Float { bits: 32, .. });
        is_float.then(|| self.out.emit(self.op, ty, &[&[input], self.point].concat()))
    }
}
