//! Removes what cannot affect the shader's results.
//!
//! Everything is presumed dead until something with an effect needs it (Cytron and others, 1991,
//! section 7.1), so parameters that only feed each other go too, and so do whole constructs, and
//! variables that are only stored to.
//!
//! Needs: nothing.
//! Leaves: no unused value, and no construct without an effect or a result.

use std::mem;

use ::spirv::{Decoration, Op as Spv, StorageClass};

use super::support::{
    Arrivals, Calls, Context, Effect, Outline, PerInst, argument, is_plain_access,
};
use super::support::{Region, Regions, Resources, effect, params_of, pointee, root, undefined};
use crate::arena::List;
use crate::ir::{Function, GlobalId, Inst, InstId, Module, Op, Operand, TypeId, Value};

/// What else an instruction needs when it is live, beside its operands.
#[derive(Clone, Copy, Default)]
struct Needs {
    /// For a parameter, its marker. Else the opener of the construct that it is in or is a marker
    /// of.
    construct: Option<InstId>,
    source: Source,
}

/// Where a value comes from, if not from operands.
#[derive(Clone, Copy, Default)]
enum Source {
    #[default]
    None,
    /// For a parameter of a marker, its place among the values that arrive there.
    Arrivals(u32),
    /// For a variable, its last store; for such a store, the one before.
    Store(InstId),
}

struct Marker<'a> {
    function: &'a Function,
    live: PerInst<bool>,
    /// The body is gone through from its end, which suits the processor's caches, and this is how far.
    cursor: usize,
    /// What became live behind the cursor.
    pending: Vec<InstId>,
}

impl Marker<'_> {
    #[inline]
    fn mark(&mut self, id: InstId) {
        if !mem::replace(&mut self.live[id], true) && id.index() >= self.cursor {
            self.pending.push(id);
        }
    }

    /// A live instruction whose needs are not marked yet.
    #[inline]
    fn next(&mut self) -> Option<InstId> {
        if let Some(id) = self.pending.pop() {
            return Some(id);
        }
        while self.cursor > 0 {
            self.cursor -= 1;
            if self.live[InstId::new(self.cursor)] {
                return Some(InstId::new(self.cursor));
            }
        }
        None
    }

    #[inline]
    fn mark_operands(&mut self, list: List<Operand>) {
        let mut operands = &self.function.operands[list];
        while let [operand, rest @ ..] = operands {
            if let Operand::Value(Value::Local(id)) = *operand {
                self.mark(id);
            }
            operands = rest;
        }
    }
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let Context {
        module,
        regions,
        calls,
        resources,
        ..
    } = context;
    let outline = Outline::new(function);
    let arrivals = Arrivals::all(function, &outline);
    let mut marker = Marker {
        function,
        live: PerInst::new(function, false),
        cursor: function.body.len(),
        pending: Vec::new(),
    };
    let needs = survey(module, regions, calls, &mut marker);
    while let Some(id) = marker.next() {
        let (inst, needs) = (function.body[id], needs[id]);
        if let Some(construct) = needs.construct {
            marker.mark(construct);
        }
        match (needs.source, needs.construct) {
            (Source::Store(store), _) => marker.mark(store),
            (Source::Arrivals(place), Some(to)) => arrivals
                .at(to)
                .for_each(|edge| marker.mark_operands(edge.values.part(place as usize, 1))),
            _ => {}
        }
        if let Op::Core(_) | Op::Glsl(_) = inst.op {
            marker.mark_operands(inst.operands);
            continue;
        }
        if inst.op.opens() || inst.op.divides() || matches!(inst.op, Op::End) {
            marker.mark(outline.next(id));
            arrivals.at(id).for_each(|edge| marker.mark(edge.from));
        }
        marker.mark_operands(outline.own_operands(function, id));
    }
    let mut live = marker.live;
    if module.debug.is_some() {
        keep_descriptions(module, resources, function, &needs, &mut live);
    }
    if !outline.is_flat() {
        shorten_edges(function, &outline, &live);
    }
    sweep(function, &needs, &live)
}

/// Keeps what a debugger is told in the constructs that stay. A dead value stays for its sake if it
/// is trivially made from live ones, and is otherwise described as undefined.
fn keep_descriptions(
    module: &mut Module,
    resources: &mut Resources,
    function: &mut Function,
    needs: &PerInst<Needs>,
    live: &mut PerInst<bool>,
) {
    let locals = |function: &Function, id| {
        let operands = function.operands_of(id).iter();
        Vec::from_iter(operands.filter_map(|operand| match *operand {
            Operand::Value(Value::Local(id)) => Some(id),
            _ => None,
        }))
    };
    let mut is_at_hand = PerInst::new(function, false);
    for id in function.body.ids() {
        let inst = function.body[id];
        let has_operands = locals(function, id).into_iter().all(|id| is_at_hand[id]);
        let is_trivial = effect(inst) == Effect::Trivial && !resources.are_in(module, inst.ty);
        is_at_hand[id] = live[id] || is_trivial && has_operands;
        if !matches!(inst.op, Op::Describe(_)) || needs[id].construct.is_some_and(|it| !live[it]) {
            continue;
        }
        if !has_operands {
            let mut ty = module.type_of(function, argument(function, inst, 0));
            if Resources::is_resource(module, ty) {
                ty = pointee(module, ty);
            }
            if resources.are_in(module, ty) {
                continue;
            }
            function.operands[inst.operands][0] = Operand::Value(undefined(module, ty));
        }
        let mut due = vec![id];
        while let Some(id) = due.pop() {
            if !mem::replace(&mut live[id], true) {
                due.extend(locals(function, id));
            }
        }
    }
}

/// Marks what has an effect, and notes what each instruction needs.
fn survey(
    module: &Module,
    regions: &Regions,
    calls: &Calls,
    marker: &mut Marker,
) -> PerInst<Needs> {
    let function = marker.function;
    let mut needs = PerInst::new(function, Needs::default());
    let mut open = Vec::new();
    let mut next_param = None;
    for id in function.body.ids() {
        let inst = function.body[id];
        if let Op::Nop = inst.op {
            continue;
        }
        needs[id].construct = open.last().copied();
        match inst.op {
            Op::Param(_) => match &mut next_param {
                Some((of, place)) => {
                    needs[id].source = Source::Arrivals(*place);
                    needs[id].construct = Some(*of);
                    *place += 1;
                }
                None => marker.mark(id),
            },
            op if op.opens() || op.divides() || matches!(op, Op::End) => {
                if op.opens() {
                    open.push(id);
                } else if let Op::End = op {
                    open.pop();
                }
                next_param = Some((id, 0));
            }
            Op::Return => marker.mark(id),
            Op::Core(Spv::Unreachable) if !open.is_empty() => {}
            Op::Core(Spv::Store) if let Some(variable) = stored_variable(function, inst) => {
                needs[id].source = mem::replace(&mut needs[variable].source, Source::Store(id));
            }
            Op::Core(Spv::Load) if is_plain_access(function, inst) => {
                let pointer = argument(function, inst, 0);
                if let Value::Global(global) = root(function, pointer)
                    && (regions.of(module, function, pointer) == Region::Volatile
                        || is_felt(module, global))
                {
                    marker.mark(id);
                }
            }
            op if calls.effect(inst) == Effect::Any && !is_exit(op) => marker.mark(id),
            _ => {}
        }
    }
    needs
}

/// Whether it is an input whose mere use may change how the shader is run, as `SampleId` does, or
/// whether wgpu takes it. The levels of tessellation, which HLSL always reads, are not.
fn is_felt(module: &Module, id: GlobalId) -> bool {
    let global = &module.globals[id];
    let has = |kind| module.decorations.find(global.decorations, kind).is_some();
    global.class == StorageClass::Input
        && (has(Decoration::BuiltIn) || has(Decoration::Sample))
        && !has(Decoration::Patch)
}

fn is_exit(op: Op) -> bool {
    op.is_terminator() && !matches!(op, Op::Return | Op::Core(_))
}

fn stored_variable(function: &Function, store: Inst) -> Option<InstId> {
    match root(function, argument(function, store, 0)) {
        Value::Local(id) if matches!(function.body[id].op, Op::Variable(_)) => {
            is_plain_access(function, store).then_some(id)
        }
        _ => None,
    }
}

/// Takes from each edge what it carries to dead parameters.
fn shorten_edges(function: &mut Function, outline: &Outline, live: &PerInst<bool>) {
    // Edges are all read before any is changed, since those of a `Repeat` depend on its `Loop`.
    let (mut shortened, mut kept) = (Vec::new(), Vec::new());
    for id in function.body.ids() {
        let edges @ [Some(_), _] = outline.edges(function, id) else {
            continue;
        };
        let (all, start) = (function.body[id].operands, kept.len());
        if !live[id] || all.is_empty() {
            continue;
        }
        kept.extend_from_slice(&function.operands[outline.own_operands(function, id)]);
        for edge in edges.into_iter().flatten() {
            let carried = function.operands[edge.values].iter();
            for (&operand, param) in carried.zip(params_of(function, edge.to)) {
                if live[param] {
                    kept.push(operand);
                }
            }
        }
        match kept.len() - start < all.len() {
            true => shortened.push((id, start..kept.len())),
            false => kept.truncate(start),
        }
    }
    for (id, range) in shortened {
        let list = function.body[id].operands.part(0, range.len());
        function.operands[list].copy_from_slice(&kept[range]);
        function.body[id].operands = list;
    }
}

fn sweep(function: &mut Function, needs: &PerInst<Needs>, live: &PerInst<bool>) -> bool {
    let mut changed = false;
    for id in function.body.ids() {
        let inst = &mut function.body[id];
        if live[id] || matches!(inst.op, Op::Nop) {
            continue;
        }
        let ends_live_block = matches!(inst.op, Op::Core(Spv::Unreachable))
            && needs[id].construct.is_some_and(|construct| live[construct]);
        if !ends_live_block {
            (inst.op, inst.ty, inst.operands) = (Op::Nop, TypeId::VOID, List::EMPTY);
            changed = true;
        }
    }
    changed
}
