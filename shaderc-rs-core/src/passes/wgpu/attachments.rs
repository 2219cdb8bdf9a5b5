//! Turns the load of a subpass input into a fetch at the pixel's own position. wgpu has no
//! subpasses, so the input is a texture that an earlier pass has drawn.
//!
//! Needs: inputs are not flattened yet.
//! Leaves: images that are still typed as subpass inputs, for `samplers`.

use ::spirv::{BuiltIn, Dim, Op as Spv, StorageClass};

use super::declarations::{add_built_in, find_built_in};
use super::texels::image_in;
use crate::ir::{Function, Inst, Module, Op, Operand, TypeId, Value};
use crate::passes::support::{Context, Rewriter, argument, rewrite_each};

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let module = &*context.module;
    let mut insts = function.body.as_slice().iter();
    insts.any(|&inst| loads_input(module, function, inst))
        && rewrite_each(context.module, function, &mut |out, inst| {
            loads_input(out.module, out.old.function, inst).then(|| fetch(out, inst))
        })
}

fn loads_input(module: &Module, function: &Function, inst: Inst) -> bool {
    inst.op == Op::Core(Spv::ImageRead)
        && image_in(
            module,
            module.type_of(function, argument(function, inst, 0)),
        )
        .is_some_and(|image| image.dim == Dim::DimSubpassData)
}

fn fetch(out: &mut Rewriter, load: Inst) -> Value {
    let (class, built_in) = (StorageClass::Input, BuiltIn::FragCoord);
    let position = find_built_in(out.module, built_in).unwrap_or_else(|| {
        let ty = out.module.types.vector(TypeId::FLOAT, 4);
        add_built_in(out.module, built_in, class, ty)
    });
    let position = out.load(Value::Global(position));
    let (center, pixel) = (
        out.components(position, 0, 2),
        out.module.types.vector(TypeId::INT, 2),
    );
    let mut operands = out.operands(load);
    operands[1] = Operand::Value(out.core(Spv::ConvertFToS, pixel, &[center]));
    out.emit_with(Op::Core(Spv::ImageFetch), load.ty, &operands)
}
