//! Turns a load from a local array of resources, at a computed index, into a choice among its
//! elements.
//!
//! Needs: loops are unrolled, since that may make the index known.
//! Leaves: an array that can be split, and choices for `merge_resources`.

use ::spirv::Op as Spv;

use super::faults;
use crate::hash::Map;
use crate::ir::{Flags, Function, Inst, Op, Value};
use crate::passes::support::{
    Context, Resources, Rewriter, argument, indices_to, known_part, part_count, pointee,
    rewrite_each, root,
};

/// A longer array would take more code than the user expects of one load.
const MAX_ELEMENTS: u32 = 256;

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let mut is_mergeable = Map::default();
    rewrite_each(context.module, function, &mut |out, inst| {
        if inst.op != Op::Core(Spv::Load) || !Resources::is_resource(out.module, inst.ty) {
            return None;
        }
        let old = out.old.function;
        let variable = match root(old, argument(old, inst, 0)) {
            Value::Local(id) if matches!(old.body[id].op, Op::Variable(_)) => Value::Local(id),
            _ => return None,
        };
        let known = is_mergeable.entry(variable);
        known
            .or_insert_with(|| faults::has_one_source(out.module, old, variable))
            .then(|| choice(out, inst))?
    })
}

fn choice(out: &mut Rewriter, load: Inst) -> Option<Value> {
    let pointer = out.argument(load, 0);
    let (variable, mut indices) = (root(&out.new, pointer), indices_to(&out.new, pointer));
    let (mut array, mut position) = (pointee(out.module, out.type_of(variable)), 0);
    while let Some((_, part)) = known_part(out.module, array, *indices.get(position)?) {
        (array, position) = (part, position + 1);
    }
    let count = part_count(out.module, array).filter(|&count| count <= MAX_ELEMENTS)?;
    let is_non_uniform = matches!(indices[position], Value::Local(id) if out.new.body[id].flags.has(Flags::NON_UNIFORM));
    let wanted = out.convert_to_uint(indices[position]);
    let mut chosen = None;
    for index in 0..count {
        indices[position] = out.uint(index);
        let pointer = out.chain(variable, &indices, load.ty);
        let element = out.load(pointer);
        let is_wanted = out.compare(Spv::IEqual, wanted, indices[position]);
        chosen = Some(chosen.map_or(element, |other| {
            out.core(Spv::Select, load.ty, &[is_wanted, element, other])
        }));
    }
    chosen.map(|chosen| {
        if is_non_uniform {
            out.non_uniform(chosen)
        } else {
            chosen
        }
    })
}
