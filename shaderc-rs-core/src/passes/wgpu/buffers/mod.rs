//! Declares each buffer whose layout naga cannot express as plain words, and computes addresses.
//!
//! That one step covers row-major matrices, strides with padding, vectors that are not aligned,
//! arrays in push constants, and atomics on a vector's component. The bytes stay where they were.
//!
//! Needs: functions that take buffers are inlined.
//! Leaves: arithmetic on constants and equal loads, for `fold`.

mod natural;
mod words;

use ::spirv::{Decoration as Kind, Op as Spv, StorageClass};

use super::declarations::{add_global, first_uses, has_member, redecorate};
use super::messages;
use crate::arena::List;
use crate::diagnostic::Diagnostics;
use crate::ir::{Function, GlobalId, Member, Module, Op, Struct, StructKind, Type, TypeId, Value};
use crate::opcode::Family;
use crate::passes::support::{
    Context, Rewriter, argument, callees_first, indices_to, known_bits, pointee, root,
};
use crate::source::{Names, Symbol};
use natural::Layouts;

/// More than any device has.
const MAX_PUSH_CONSTANT_WORDS: u32 = 1024;
const ACCESS_KINDS: [Kind; 4] = [
    Kind::NonWritable,
    Kind::NonReadable,
    Kind::Coherent,
    Kind::Volatile,
];

/// How a global is accessed. naga makes atomic types of the scalars that atomics touch, and those
/// can be neither in a vector nor in something that is copied whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Accesses {
    atomic: Option<crate::source::Span>,
    atomic_in_vector: bool,
    whole: bool,
}

pub(super) fn is_atomic(op: Op) -> bool {
    op.row().family == Family::Atomic
}

pub(super) fn run(context: &mut Context, names: &mut Names, diagnostics: &mut Diagnostics) {
    let module = &mut *context.module;
    let (functions, mentions) = (callees_first(module), first_uses(module));
    let mut accesses = vec![Accesses::default(); module.globals.len()];
    for &id in &functions {
        find_accesses(module, &module.functions[id], &mut accesses);
    }
    let mut layouts = Layouts::default();
    let mut replacements = vec![None; module.globals.len()];
    let mut push_constants = None;
    for id in module
        .globals
        .ids()
        .into_iter()
        .filter(|id| mentions[id.index()].is_some())
    {
        state_access(module, id);
        let (global, accesses) = (module.globals[id], accesses[id.index()]);
        let block = pointee(module, global.ty);
        let awkward_atomic = accesses
            .atomic
            .filter(|_| accesses.atomic_in_vector || accesses.whole);
        let is_fit = match global.class {
            StorageClass::Uniform | StorageClass::StorageBuffer
                if let Type::Array { .. } = module.types[block] =>
            {
                diagnostics.report(messages::unsupported("arrays of buffers", global.span));
                continue;
            }
            StorageClass::Uniform => layouts.suits_uniforms(module, block),
            StorageClass::StorageBuffer => {
                layouts.is_natural(module, block) && awkward_atomic.is_none()
            }
            StorageClass::PushConstant => {
                layouts.is_natural(module, block)
                    && !has_member(module, block, |ty| matches!(ty, Type::Array { .. }))
            }
            _ => {
                let what = "atomics in shared memory on a vector's component, or on a part of \
                            something that is also copied whole";
                if let Some(span) = awkward_atomic {
                    diagnostics.report(messages::unsupported(what, span));
                }
                continue;
            }
        };
        if !is_fit {
            let words = declare_words(module, id, names);
            replacements[id.index()] = words;
            if words.is_none() {
                diagnostics.report(messages::unsupported(
                    "push constants of this size",
                    global.span,
                ));
            } else if global.class == StorageClass::PushConstant {
                push_constants = words.map(|copy| (id, copy));
            }
        }
    }
    for id in functions {
        context.with_function(id, |context, function| {
            words::rewrite(context, function, &replacements, diagnostics)
        });
    }
    if let Some((block, copy)) = push_constants {
        context.with_function(context.module.entry.function, |context, entry| {
            copy_push_constants(context.module, entry, block, copy)
        });
    }
    // What is left of these types is values, and naga checks their layouts too.
    for id in layouts.unnatural_structs() {
        context.module.types[id].kind = StructKind::Plain;
        for member in &mut context.module.types[id].members {
            (member.offset, member.matrix) = (None, None);
        }
    }
}

fn find_accesses(module: &Module, function: &Function, accesses: &mut [Accesses]) {
    for &inst in function.body.as_slice() {
        if !is_atomic(inst.op) && !matches!(inst.op, Op::Core(Spv::Load | Spv::Store)) {
            continue;
        }
        let pointer = argument(function, inst, 0);
        let Value::Global(id) = root(function, pointer) else {
            continue;
        };
        let accesses = &mut accesses[id.index()];
        let mut ty = pointee(module, module.globals[id].ty);
        for index in indices_to(function, pointer) {
            accesses.atomic_in_vector |=
                is_atomic(inst.op) && matches!(module.types[ty], Type::Vector { .. });
            ty = module
                .types
                .part(ty, known_bits(module, index).unwrap_or(0) as u32)
                .unwrap_or(ty);
        }
        accesses.whole |= matches!(module.types[ty], Type::Struct(_) | Type::Array { .. });
        accesses.atomic = accesses.atomic.or(is_atomic(inst.op).then_some(inst.span));
    }
}

/// naga looks for a buffer's access on its variable alone, and has no write-only buffers.
/// Nothing else is coherent to it.
fn state_access(module: &mut Module, id: GlobalId) {
    let global = module.globals[id];
    let has = |module: &Module, list, kind| module.decorations.find(list, kind).is_some();
    let (StorageClass::StorageBuffer, Type::Struct(block)) =
        (global.class, module.types[pointee(module, global.ty)])
    else {
        let ordering = [Kind::Coherent, Kind::Volatile];
        module.globals[id].decorations = redecorate(module, global.decorations, &ordering, &[]);
        return;
    };
    let members = &module.types[block].members;
    let holds = |kind: &Kind| {
        let mut found = members
            .iter()
            .map(|member| has(module, member.decorations, *kind));
        has(module, global.decorations, *kind)
            || if *kind == Kind::NonWritable {
                found.all(|has| has)
            } else {
                found.any(|has| has)
            }
    };
    let added: Vec<_> = [Kind::NonWritable, Kind::Coherent, Kind::Volatile]
        .into_iter()
        .filter(holds)
        .map(|kind| (kind, None))
        .collect();
    module.globals[id].decorations = redecorate(module, global.decorations, &ACCESS_KINDS, &added);
    for place in 0..module.types[block].members.len() {
        module.types[block].members[place].decorations = redecorate(
            module,
            module.types[block].members[place].decorations,
            &[Kind::NonReadable],
            &[],
        );
    }
}

fn member(name: Symbol, ty: TypeId, offset: u32) -> Member {
    Member {
        name,
        ty,
        offset: Some(offset),
        matrix: None,
        decorations: List::EMPTY,
    }
}

/// The array that stands for a buffer: of words, or for a uniform buffer of rows of four.
fn declare_words(module: &mut Module, id: GlobalId, names: &mut Names) -> Option<GlobalId> {
    let global = module.globals[id];
    let block = pointee(module, global.ty);
    let Type::Struct(old) = module.types[block] else {
        return None;
    };
    let per_element = if global.class == StorageClass::Uniform {
        4
    } else {
        1
    };
    let count = words::extent(module, block, None).map(|bytes| bytes.div_ceil(4 * per_element));
    let (element, length) = (
        module.types.vector(TypeId::UINT, per_element),
        count.map(|count| module.constants.uint(count)),
    );
    if global.class == StorageClass::PushConstant {
        count.filter(|&count| count <= MAX_PUSH_CONSTANT_WORDS)?;
        let array = module.types.intern(Type::Array {
            element,
            length,
            stride: 0,
        });
        return Some(add_global(
            module,
            global.span,
            global.name,
            StorageClass::Private,
            array,
            List::EMPTY,
        ));
    }
    let array = module.types.intern(Type::Array {
        element,
        length,
        stride: 4 * per_element,
    });
    let members = vec![member(names.intern("words"), array, 0)];
    let block = module.types.add_struct(Struct {
        members,
        ..module.types[old]
    });
    Some(add_global(
        module,
        global.span,
        global.name,
        global.class,
        block,
        global.decorations,
    ))
}

/// Push constants can hold no array, so their words are members, copied to one at the start.
fn copy_push_constants(module: &mut Module, entry: &mut Function, id: GlobalId, copy: GlobalId) {
    let (global, array) = (module.globals[id], pointee(module, module.globals[copy].ty));
    let count = crate::passes::support::part_count(module, array).unwrap_or(0);
    let members = (0..count)
        .map(|index| member(Symbol::EMPTY, TypeId::UINT, 4 * index))
        .collect();
    let block = module.types.add_struct(Struct {
        name: global.name,
        kind: StructKind::Block,
        members,
        decorations: List::EMPTY,
    });
    let words = Value::Global(add_global(
        module,
        global.span,
        global.name,
        global.class,
        block,
        List::EMPTY,
    ));
    let mut out = Rewriter::new(module, entry);
    for index in 0..count {
        let index = out.uint(index);
        let [from, to] =
            [words, Value::Global(copy)].map(|whole| out.chain(whole, &[index], TypeId::UINT));
        let word = out.load(from);
        out.store(to, word);
    }
    entry.body.ids().into_iter().for_each(|id| out.copy(id));
    *entry = out.new;
}
