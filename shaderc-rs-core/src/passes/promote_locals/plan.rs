//! Decides which locals are promoted, and which markers carry them.

use ::spirv::Op as Spv;

use crate::arena::{Arena, Id};
use crate::ir::{Flags, Function, Inst, InstId, Module, Op, Operand, Type, TypeId, Value};
use crate::passes::support::{Arrivals, Budget, Outline, PerInst, Resources, argument, before};
use crate::passes::support::{is_plain_access, known_bits, known_part, pointee, value};
use crate::source::Symbol;

/// How many operands the exits may gain for each access that goes. Without a bound, a switch whose
/// many cases each store to another variable would grow with their square.
const OPERANDS_PER_ACCESS: usize = 48;

pub(super) struct Local {
    pub(super) name: Symbol,
    pub(super) ty: TypeId,
    pub(super) flags: Flags,
    is_promoted: bool,
    /// The position before which it holds nothing that is read.
    start: usize,
    /// The position of its first access, and the end of that block, if that access overwrites it.
    first_store: Option<(usize, usize)>,
    last_access: Option<usize>,
    last_store: usize,
    /// The operands that may still be spent on it.
    worth: Budget,
}

#[derive(Default)]
struct Construct {
    /// The locals that exist before it and that it stores to. The first `live` are read after it.
    stored: Vec<Id<Local>>,
    live: usize,
}

/// Which of its construct's locals a marker has parameters for.
#[derive(Clone, Copy)]
enum Carries {
    Nothing,
    Live,
    All,
}

pub(super) struct Plan {
    pub(super) locals: Arena<Local>,
    /// For a pointer, the local that it points into.
    roots: PerInst<Option<Id<Local>>>,
    constructs: Arena<Construct>,
    markers: PerInst<(Id<Construct>, Carries)>,
}

/// A construct whose `End` is still to come.
struct Open {
    construct: Id<Construct>,
    opener: InstId,
    /// How many operands one more local costs.
    edges: usize,
    /// The position of the innermost loop that is or holds it; 0 if there is none.
    innermost_loop: usize,
}

impl Plan {
    /// `None` if there is nothing to promote.
    pub(super) fn new(
        module: &Module,
        function: &Function,
        outline: &Outline,
        resources: &mut Resources,
    ) -> Option<Self> {
        let body = function.body.as_slice().iter();
        let count = body
            .filter(|inst| matches!(inst.op, Op::Variable(_)))
            .count();
        let mut plan = Self {
            locals: Arena::with_capacity(count),
            roots: PerInst::new(function, None),
            constructs: Arena::default(),
            markers: PerInst::UNFILLED,
        };
        plan.find_locals(module, function, outline);
        if !plan.locals.as_slice().iter().any(|local| local.is_promoted) {
            return None;
        }
        if !outline.is_flat() {
            plan.find_stores(module, function, outline, resources);
        }
        Some(plan)
    }

    /// The local that `pointer` points into, if that is promoted.
    #[inline]
    pub(super) fn promoted(&self, pointer: Value) -> Option<Id<Local>> {
        match pointer {
            Value::Local(id)
                if let Some(local) = self.roots[id]
                    && self.locals[local].is_promoted =>
            {
                Some(local)
            }
            _ => None,
        }
    }

    pub(super) fn stored_in(&self, marker: InstId) -> &[Id<Local>] {
        &self.constructs[self.markers[marker].0].stored
    }

    pub(super) fn carried_to(&self, marker: InstId) -> &[Id<Local>] {
        let (construct, carries) = self.markers[marker];
        let Construct { stored, live } = &self.constructs[construct];
        match carries {
            Carries::Nothing => &[],
            Carries::Live => &stored[..*live],
            Carries::All => stored,
        }
    }

    fn find_locals(&mut self, module: &Module, function: &Function, outline: &Outline) {
        let mut block_ends = vec![function.body.len()];
        for id in function.body.ids() {
            let inst = function.body[id];
            if inst.op.divides() || matches!(inst.op, Op::End) {
                block_ends.pop();
            }
            if inst.op.divides() || inst.op.opens() {
                block_ends.push(outline.next(id).index());
            }
            if let Op::Variable(name) = inst.op {
                self.roots[id] = Some(self.locals.push(Local {
                    name,
                    ty: pointee(module, inst.ty),
                    flags: inst.flags,
                    is_promoted: true,
                    start: id.index(),
                    first_store: None,
                    last_access: None,
                    last_store: 0,
                    worth: Budget(0),
                }));
            }
            for (position, operand) in function.operands_of(id).iter().enumerate() {
                if let Operand::Value(Value::Local(pointer)) = *operand
                    && let Some(local) = self.roots[pointer]
                    && !matches!(inst.op, Op::Describe(_))
                {
                    let block_end = block_ends[block_ends.len() - 1];
                    let is_followed =
                        position == 0 && self.follow(module, function, id, local, block_end);
                    self.locals[local].is_promoted &= is_followed;
                }
            }
        }
        for id in self.locals.ids() {
            let local = &mut self.locals[id];
            // A store that comes before all other accesses on every path begins a new life.
            if let Some((store, block_end)) = local.first_store
                && local.last_access < Some(block_end)
            {
                local.start = store;
            }
        }
    }

    /// Notes a use of a pointer into `local`. Returns whether promotion can express it.
    fn follow(
        &mut self,
        module: &Module,
        function: &Function,
        id: InstId,
        local: Id<Local>,
        block_end: usize,
    ) -> bool {
        let inst = function.body[id];
        if inst.op == Op::Core(Spv::AccessChain) {
            self.roots[id] = Some(local);
            return selects_part(module, function, inst, self.locals[local].ty);
        }
        let local = &mut self.locals[local];
        let is_whole = pointee(
            module,
            module.type_of(function, argument(function, inst, 0)),
        ) == local.ty;
        let is_store = inst.op == Op::Core(Spv::Store);
        if local.last_access.is_none() && is_store && is_whole {
            local.first_store = Some((id.index(), block_end));
        }
        local.last_access = Some(id.index());
        local.worth.0 += OPERANDS_PER_ACCESS;
        // An aggregate that was too large to split is too large to copy for each part that changes.
        let is_aggregate = matches!(module.types[local.ty], Type::Array { .. } | Type::Struct(_));
        is_plain_access(function, inst) && !(is_store && is_aggregate && !is_whole)
    }

    fn find_stores(
        &mut self,
        module: &Module,
        function: &Function,
        outline: &Outline,
        resources: &mut Resources,
    ) {
        let arrivals = Arrivals::all(function, outline);
        self.markers = PerInst::new(function, (Id::new(0), Carries::Nothing));
        let mut open: Vec<Open> = Vec::new();
        let mut openers = Vec::new();
        for id in function.body.ids() {
            let inst = function.body[id];
            if inst.op.opens() {
                let outer_loop = open.last().map_or(0, |outer| outer.innermost_loop);
                let innermost_loop = if let Op::Loop(_) = inst.op {
                    id.index()
                } else {
                    outer_loop
                };
                let construct = self.constructs.push(Construct::default());
                let edges = self.describe_markers(function, outline, &arrivals, id, construct);
                open.push(Open {
                    construct,
                    opener: id,
                    edges,
                    innermost_loop,
                });
                openers.push((outline.end(id).index(), outer_loop));
            } else if let Op::End = inst.op {
                open.pop();
            } else if let Op::Core(Spv::Store) = inst.op
                && let Some(stored) = self.promoted(argument(function, inst, 0))
            {
                let local = &mut self.locals[stored];
                // The constructs that were open at its last store have it already.
                let since = local
                    .start
                    .max(std::mem::replace(&mut local.last_store, id.index()));
                for open in open
                    .iter()
                    .rev()
                    .take_while(|open| open.opener.index() > since)
                {
                    if !local.worth.spend(open.edges) && !resources.are_in(module, local.ty) {
                        local.is_promoted = false;
                        break;
                    }
                    self.constructs[open.construct].stored.push(stored);
                }
            }
        }
        for (id, (end, outer_loop)) in self.constructs.ids().into_iter().zip(openers) {
            let is_live = |id: &Id<Local>| {
                let local = &self.locals[*id];
                local.last_access > Some(end) || local.start < outer_loop
            };
            let Construct { stored, live } = &mut self.constructs[id];
            stored.retain(|&local| self.locals[local].is_promoted);
            stored.sort_by_key(|local| !is_live(local));
            *live = stored.partition_point(is_live);
        }
    }

    /// Returns how many markers and edges the construct has.
    fn describe_markers(
        &mut self,
        function: &Function,
        outline: &Outline,
        arrivals: &Arrivals,
        opener: InstId,
        construct: Id<Construct>,
    ) -> usize {
        let (mut marker, mut count) = (opener, 0);
        loop {
            let carries = match function.body[marker].op {
                Op::End => Carries::Live,
                Op::Loop(_) | Op::Continuing => Carries::All,
                Op::Case | Op::Default
                    if function.body[before(function, marker)].op == Op::FallThrough =>
                {
                    Carries::All
                }
                _ => Carries::Nothing,
            };
            self.markers[marker] = (construct, carries);
            count += 1 + arrivals.at(marker).count();
            marker = outline.next(marker);
            if marker == opener {
                return count;
            }
        }
    }
}

/// Whether an access chain into a variable of type `whole` can be a composite instruction.
fn selects_part(module: &Module, function: &Function, chain: Inst, whole: TypeId) -> bool {
    let mut ty = pointee(
        module,
        module.type_of(function, argument(function, chain, 0)),
    );
    for &index in &function.operands[chain.operands][1..] {
        match known_part(module, ty, value(index)) {
            Some((_, part)) => ty = part,
            None => {
                return matches!(module.types[whole], Type::Vector { .. })
                    && known_bits(module, value(index)).is_none();
            }
        }
    }
    true
}
