//! Makes one store of a run of stores to the parts of a variable.
//!
//! It takes only memory that no other invocation sees: the components of a vector, such as
//! `color.rgb` of an output, and the elements of a local array if all of them are stored.
//!
//! Needs: nothing.
//! Leaves: constructs and loads, for `fold`; overwritten stores, for `dead_stores`.

use ::spirv::{Op as Spv, StorageClass};

use super::support::{Context, Effect, PerInst, Region, Rewriter, argument, has_any};
use super::support::{is_ordinary_vector, is_plain_access, known_part, made_by, part_count};
use super::support::{pointee, value};
use crate::hash::Map;
use crate::ir::{Function, Inst, InstId, Module, Op, Type, Value};
use crate::options::Stage;

/// Keeps a construct far below the most operands that an instruction can have.
const MAX_ELEMENTS: usize = 4096;

/// Stores to different parts of one variable, with nothing between them that could look at it.
struct Run {
    variable: Value,
    /// By the index of their part.
    stores: Map<u32, InstId>,
    /// Whether it starts with a store of the whole.
    follows_whole: bool,
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let module = &*context.module;
    let is_wanted = |&inst: &Inst| {
        matches!(inst.op, Op::Core(Spv::Store)) && part(module, function, inst).is_some()
    };
    // A debugger would show the old value of a part until the last one is stored.
    if module.debug.is_some() || !has_any(function, is_wanted) {
        return false;
    }
    let mut runs = find_runs(context, function);
    runs.retain(|run| is_worth_merging(context, function, run));
    if runs.is_empty() {
        return false;
    }
    let mut run_of = PerInst::new(function, None);
    for (number, run) in runs.iter().enumerate() {
        for &(_, store) in run.stores.iter() {
            run_of[store] = Some(number);
        }
    }
    let mut left: Vec<_> = runs.iter().map(|run| run.stores.len()).collect();
    let mut out = Rewriter::new(context.module, function);
    for id in function.body.ids() {
        out.visit(id);
        match run_of[id] {
            None => out.copy(id),
            Some(number) if left[number] > 1 => left[number] -= 1,
            Some(number) => store_whole(&mut out, &runs[number]),
        }
    }
    *function = out.new;
    true
}

/// For a store to a known part of a variable that only this invocation sees, both of those.
fn part(module: &Module, function: &Function, store: Inst) -> Option<(Value, u32)> {
    let Op::Core(Spv::Store) = store.op else {
        return None;
    };
    let chain = made_by(function, argument(function, store, 0), Spv::AccessChain)?;
    let &[variable, index] = &function.operands[chain.operands] else {
        return None;
    };
    let variable = value(variable);
    let pointer = module.type_of(function, variable);
    let ty = pointee(module, pointer);
    let is_fit = match module.types.class(pointer)? {
        _ if made_by(function, variable, Spv::AccessChain).is_some() => false,
        StorageClass::Function | StorageClass::Private => {
            matches!(module.types[ty], Type::Array { .. }) || is_ordinary_vector(module, ty)
        }
        StorageClass::Output => {
            use Stage::{Fragment, Geometry, TessEvaluation, Vertex};
            matches!(
                module.entry.stage,
                Vertex | TessEvaluation | Geometry | Fragment
            ) && is_ordinary_vector(module, ty)
        }
        _ => false,
    };
    let (index, _) = known_part(module, ty, value(index)).filter(|_| is_fit)?;
    Some((variable, index))
}

fn find_runs(context: &Context, function: &Function) -> Vec<Run> {
    let region = |pointer| context.regions.of(context.module, function, pointer);
    let (mut runs, mut open) = (Vec::new(), None::<Run>);
    // The variable that the last access stored whole.
    let mut last_whole = None;
    for id in function.body.ids() {
        let inst = function.body[id];
        let accessed = match inst.op {
            Op::Nop | Op::Variable(_) => continue,
            _ if is_plain_access(function, inst) => region(argument(function, inst, 0)),
            _ if context.calls.effect(inst) <= Effect::Pure => continue,
            _ => Region::Volatile,
        };
        match (accessed, part(context.module, function, inst)) {
            (Region::Constant, _) => continue,
            (Region::Writable(_), Some((variable, index))) => {
                let ends =
                    |run: &mut Run| run.variable != variable || run.stores.contains_key(&index);
                runs.extend(open.take_if(ends));
                let run = open.get_or_insert_with(|| Run {
                    variable,
                    stores: Map::default(),
                    follows_whole: last_whole == Some(variable),
                });
                run.stores.insert(index, id);
            }
            (Region::Writable(_), None) => {
                runs.extend(open.take_if(|run| region(run.variable) == accessed))
            }
            (Region::Volatile, _) => runs.extend(open.take()),
        }
        last_whole = (inst.op == Op::Core(Spv::Store)).then(|| argument(function, inst, 0));
    }
    runs
}

fn is_worth_merging(context: &Context, function: &Function, run: &Run) -> bool {
    let module = &*context.module;
    let ty = pointee(module, module.type_of(function, run.variable));
    match module.types[ty] {
        Type::Vector { .. } => run.follows_whole || run.stores.len() > 1,
        _ => part_count(module, ty) == Some(run.stores.len().min(MAX_ELEMENTS) as u32),
    }
}

fn store_whole(out: &mut Rewriter, run: &Run) {
    let variable = out.value(run.variable);
    let ty = pointee(out.module, out.type_of(variable));
    let (mut parts, mut old) = (Vec::new(), None);
    for index in 0..part_count(out.module, ty).expect("its parts are known") {
        parts.push(match run.stores.get(&index) {
            Some(&store) => out.argument(out.old.function.body[store], 1),
            None => {
                let whole = *old.get_or_insert_with(|| out.load(variable));
                out.extract(whole, index)
            }
        });
    }
    let whole = out.core(Spv::CompositeConstruct, ty, &parts);
    out.store(variable, whole);
}
