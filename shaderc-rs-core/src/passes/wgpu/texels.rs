//! Puts the coordinates and results of image instructions in the forms that naga reads rightly.
//!
//! It drops the offset of a fetch, truncates a layer that should be rounded, takes every texel to
//! have four components, puts a depth in all four, and has no gather with four offsets.
//!
//! Needs: nothing.
//! Leaves: nothing to fold.

use ::spirv::{Dim, GlslStd450Op as Std, ImageOperands, Op as Spv};

use crate::ir::{ConstantKind, Function, Image, Inst, Module, Op, Operand, Type, TypeId, Value};
use crate::opcode::{Family, TexelAccess};
use crate::passes::support::{
    Context, Rewriter, accesses_image, image_operand, literal, rewrite_each, value,
};

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    rewrite_each(context.module, function, &mut |out, inst| match inst.op {
        Op::Core(op) if accesses_image(op) => {
            gather_each(out, op, inst).or_else(|| access(out, op, inst, out.operands(inst)))
        }
        _ => None,
    })
}

/// The image that a value of this type is or holds.
pub(super) fn image_in(module: &Module, ty: TypeId) -> Option<Image> {
    match module.types[ty] {
        Type::SampledImage(image) => image_in(module, image),
        Type::Image(image) => Some(image),
        _ => None,
    }
}

/// How many components of a coordinate come before the layer.
pub(super) fn axes(image: Image) -> u32 {
    match image.dim {
        Dim::Dim1D | Dim::DimBuffer => 1,
        Dim::Dim3D | Dim::DimCube => 3,
        _ => 2,
    }
}

/// Each offset gives the lower left texel of a gather of its own, which is the last component.
fn gather_each(out: &mut Rewriter, op: Spv, inst: Inst) -> Option<Value> {
    if !matches!(op, Spv::ImageGather | Spv::ImageDrefGather) {
        return None;
    }
    let mut operands = out.operands(inst);
    let position = image_operand(op, &operands, ImageOperands::CONST_OFFSETS)?;
    let constants = &out.module.constants;
    let ConstantKind::Composite(offsets) = constants[operands[position].as_constant()?].kind else {
        return None;
    };
    let both = ImageOperands::CONST_OFFSETS | ImageOperands::CONST_OFFSET;
    operands[3] = Operand::Literal(literal(operands[3]) ^ both.bits());
    let (offsets, mut texels) = (constants[offsets].to_vec(), Vec::new());
    for offset in offsets {
        operands[position] = Operand::constant(offset);
        let four = access(out, op, inst, operands.clone())?;
        texels.push(out.extract(four, 3));
    }
    Some(out.core(Spv::CompositeConstruct, inst.ty, &texels))
}

fn access(out: &mut Rewriter, op: Spv, inst: Inst, mut operands: Vec<Operand>) -> Option<Value> {
    let image = image_in(out.module, out.type_of(value(operands[0])))?;
    let mut offset = None;
    if op == Spv::ImageFetch {
        offset = take(&mut operands, ImageOperands::CONST_OFFSET)
            .or_else(|| take(&mut operands, ImageOperands::OFFSET));
        if operands.len() <= 3 {
            operands.truncate(2);
            operands.extend([
                Operand::Literal(ImageOperands::LOD.bits()),
                Operand::Value(out.uint(0)),
            ]);
        }
    } else if let Some(position) = image_operand(op, &operands, ImageOperands::CONST_OFFSET) {
        let offset = value(operands[position]);
        let signed = out.with_signedness(out.type_of(offset), true);
        let cast = crate::passes::fold::evaluate(
            out.module,
            Op::Core(Spv::Bitcast),
            signed,
            &operands[position..=position],
        );
        operands[position] = cast.map_or(operands[position], Operand::constant);
    }
    operands[1] = Operand::Value(coordinate(out, image, value(operands[1]), offset));
    let row = inst.op.row();
    let is_texel = matches!(
        row.family,
        Family::Texel(TexelAccess::Sample | TexelAccess::Fetch | TexelAccess::Read)
    );
    // A sparse access has a struct as its result, and is refused.
    if !is_texel || row.compares_depth || !row.is_in_wgpu {
        return Some(out.emit_with(inst.op, inst.ty, &operands));
    }
    let scalar = out.module.types.scalar(inst.ty);
    let four = out.module.types.vector(scalar, 4);
    let mut texel = out.emit_with(inst.op, four, &operands);
    out.flag(texel, inst.flags);
    if image.depth == 1 {
        let [zero, one] = [0f32, 1.0].map(|number| out.splat(scalar, number.to_bits().into()));
        let depth = out.extract(texel, 0);
        texel = out.core(Spv::CompositeConstruct, four, &[depth, zero, zero, one]);
    }
    Some(out.components(texel, 0, out.module.types.components(inst.ty)))
}

/// Removes an optional operand from those of a fetch.
fn take(operands: &mut Vec<Operand>, kind: ImageOperands) -> Option<Value> {
    let position = image_operand(Spv::ImageFetch, operands, kind)?;
    operands[2] = Operand::Literal(literal(operands[2]) & !kind.bits());
    Some(value(operands.remove(position)))
}

fn coordinate(out: &mut Rewriter, image: Image, given: Value, offset: Option<Value>) -> Value {
    if offset.is_none() && !image.arrayed {
        return given;
    }
    // naga also panics unless the type of this part appears in the module.
    let mut position = out.components(given, 0, axes(image));
    if let Some(offset) = offset {
        position = out.core(Spv::IAdd, out.type_of(position), &[position, offset]);
    }
    if !image.arrayed {
        return position;
    }
    let mut layer = out.extract(given, axes(image));
    let scalar = out.type_of(layer);
    if let Type::Float { .. } = out.module.types[scalar] {
        layer = out.glsl(Std::RoundEven, scalar, &[layer]);
    }
    let ty = out.module.types.vector(scalar, axes(image) + 1);
    out.core(Spv::CompositeConstruct, ty, &[position, layer])
}
