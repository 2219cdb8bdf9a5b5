//! Splits combined samplers into a texture and a sampler. Declares the textures that are compared
//! with as depth textures, and subpass inputs as plain ones.
//!
//! Needs: functions that take resources are inlined.
//! Leaves: the old loads, for `dead_code`.

use ::spirv::{Decoration as Kind, Dim, Op as Spv, StorageClass};

use super::declarations::{add_global, redecorate};
use super::messages;
use crate::diagnostic::Diagnostics;
use crate::ir::{GlobalId, Image, Inst, Module, Op, Type, TypeId, Value};
use crate::passes::support::{
    Context, Rewriter, argument, callees_first, indices_to, made_by, pointee, rewrite_each, root,
};
use crate::source::Names;
use crate::uses::{How, Use, Uses};

/// The globals that stand for one.
#[derive(Clone, Copy)]
struct Replacement {
    texture: GlobalId,
    sampler: Option<GlobalId>,
}

pub(super) fn split(
    context: &mut Context,
    uses: &Uses,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
) {
    let mut replacements = Vec::new();
    for id in context.module.globals.ids() {
        let is_compared = uses[id].how.has(How::COMPARED);
        if is_compared {
            check_comparison(context.module, id, uses[id], names, diagnostics);
        }
        check_coherence(context.module, id, uses[id], diagnostics);
        replacements.push(replace(context.module, id, is_compared, names));
    }
    for id in callees_first(context.module) {
        context.with_function(id, |context, function| {
            rewrite_each(context.module, function, &mut |out, inst| {
                refetch(out, inst, &replacements)
            })
        });
    }
}

/// Coherence matters only to an image that is both read and written.
fn check_coherence(module: &Module, id: GlobalId, used: Use, diagnostics: &mut Diagnostics) {
    let global = &module.globals[id];
    let has = |kind| module.decorations.find(global.decorations, kind).is_some();
    if global.class == StorageClass::UniformConstant
        && used.how.has(How::READ)
        && used.how.has(How::WRITTEN)
        && (has(Kind::Coherent) || has(Kind::Volatile))
    {
        diagnostics.report(messages::incoherent_image(global.span));
    }
}

fn check_comparison(
    module: &Module,
    id: GlobalId,
    used: Use,
    names: &Names,
    diagnostics: &mut Diagnostics,
) {
    let whole = pointee(module, module.globals[id].ty);
    let single = module.types.innermost(whole);
    diagnostics.report(match module.types[single] {
        Type::Image(_) => return,
        _ if used.how.has(How::SAMPLED) => {
            let name = names.text(module.globals[id].name);
            messages::mixed_sampler(name, used.compared_at, used.sampled_at)
        }
        _ if single != whole => {
            messages::unsupported("arrays of samplers that compare", used.compared_at)
        }
        _ => return,
    });
}

fn replace(
    module: &mut Module,
    id: GlobalId,
    is_compared: bool,
    names: &mut Names,
) -> Option<Replacement> {
    let mut global = module.globals[id];
    let whole = pointee(module, global.ty);
    let (image, is_combined) = match module.types[module.types.innermost(whole)] {
        Type::SampledImage(image) => (module.types[image], true),
        other => (other, false),
    };
    let Type::Image(mut image) = image else {
        return None;
    };
    if image.dim == Dim::DimSubpassData {
        (image.dim, image.storage) = (Dim::Dim2D, false);
        global.decorations = redecorate(
            module,
            global.decorations,
            &[Kind::InputAttachmentIndex],
            &[],
        );
    }
    let depth = if is_compared { 1 } else { image.depth };
    let mut add = |name, single, decorations: &dyn Fn(&mut Module) -> _| {
        let single = module.types.intern(single);
        let (ty, decorations) = (in_arrays_like(module, whole, single), decorations(module));
        add_global(
            module,
            global.span,
            name,
            StorageClass::UniformConstant,
            ty,
            decorations,
        )
    };
    let texture = add(global.name, Type::Image(Image { depth, ..image }), &|_| {
        global.decorations
    });
    let sampler = is_combined.then(|| {
        let name = names.intern(&format!("{}.sampler", names.text(global.name)));
        add(name, Type::Sampler, &|module| {
            redecorate(
                module,
                global.decorations,
                &[Kind::Binding],
                &[(Kind::Binding, global.sampler_binding)],
            )
        })
    });
    Some(Replacement { texture, sampler })
}

fn in_arrays_like(module: &mut Module, model: TypeId, single: TypeId) -> TypeId {
    let Type::Array {
        element,
        length,
        stride,
    } = module.types[model]
    else {
        return single;
    };
    let element = in_arrays_like(module, element, single);
    module.types.intern(Type::Array {
        element,
        length,
        stride,
    })
}

/// An instruction that makes an image, made anew with the new globals and their types.
fn refetch(out: &mut Rewriter, inst: Inst, replacements: &[Option<Replacement>]) -> Option<Value> {
    let combine = |out: &mut Rewriter, texture, sampler| {
        let ty = out
            .module
            .types
            .intern(Type::SampledImage(out.type_of(texture)));
        out.core(Spv::SampledImage, ty, &[texture, sampler])
    };
    match inst.op {
        Op::Core(Spv::Load) => {
            let pointer = out.argument(inst, 0);
            let Value::Global(id) = root(&out.new, pointer) else {
                return None;
            };
            let Replacement { texture, sampler } = replacements[id.index()]?;
            let indices = indices_to(&out.new, pointer);
            let fetch = |out: &mut Rewriter, id: GlobalId| {
                let single = out
                    .module
                    .types
                    .innermost(pointee(out.module, out.module.globals[id].ty));
                let pointer = out.chain(Value::Global(id), &indices, single);
                out.load(pointer)
            };
            let texture = fetch(out, texture);
            Some(
                sampler
                    .map(|sampler| fetch(out, sampler))
                    .map_or(texture, |sampler| combine(out, texture, sampler)),
            )
        }
        Op::Core(Spv::SampledImage) => {
            Some(combine(out, out.argument(inst, 0), out.argument(inst, 1)))
        }
        Op::Core(Spv::Image) => Some(argument(
            &out.new,
            made_by(&out.new, out.argument(inst, 0), Spv::SampledImage)?,
            0,
        )),
        _ => None,
    }
}
