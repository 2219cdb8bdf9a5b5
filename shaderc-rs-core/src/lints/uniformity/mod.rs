//! Which values, and which branches, may differ between invocations.
//!
//! The method is that of the WGSL specification, section 15.2: one walk over each function makes a
//! graph of dependences, and a barrier, a derivative or the index of a descriptor must reach no
//! source of variation in it. The search follows calls in and out, so a function that is given a
//! varying value in one place is not blamed for it in another.
//!
//! Natively the rules are those of the device. Memory at one address holds one value, and a
//! subgroup's common value counts as uniform. For wgpu they are WGSL's, which trust neither.

mod expressions;
mod graph;
mod search;
mod sources;
mod statements;

use ::spirv::{Op, Scope};

use super::journal::Journal;
use super::messages::{self, NON_UNIFORM_BARRIER, NON_UNIFORM_DERIVATIVE, NON_UNIFORM_INDEX};
use super::{DEEPEST, Linter};
use crate::diagnostic::Diagnostic;
use crate::hash::{Map, Set};
use crate::options::Target;
use crate::source::Span;
use crate::tree::{
    ExprId, ExprKind, FunctionId, Module, Opcode, Operand, Storage, Type, VariableId,
};
use graph::{Cause, Demand, Graph, NodeId, UNIFORM};
use search::{Rules, Search, Trail};
use statements::{Flow, OpenLoop};

/// Makes the graph.
struct Walk<'a> {
    module: &'a Module,
    graph: Graph,
    wanted: Vec<Demand>,
    /// Whether any search will go by WGSL's rules.
    follows_wgsl: bool,
    /// The functions that are called, in the order in which they are met.
    reached: Vec<FunctionId>,
    function: FunctionId,
    flow: Flow,
    loops: Vec<OpenLoop>,
    /// Whether a `break` here would leave a `switch`.
    is_in_switch: bool,
    /// Whether a `NonUniform` is around this point.
    is_marked: bool,
    locals: Journal<Local>,
    /// The changes of the finished arms of all open branches.
    arms: Vec<(VariableId, Local)>,
    bound: Map<ExprId, NodeId>,
    depth: u32,
    /// How many more expressions may be walked. The place of a compound assignment is walked twice.
    budget: usize,
}

/// What a local or a parameter holds.
#[derive(Clone, Copy)]
struct Local {
    value: NodeId,
    /// All that it holds in any round of the innermost loop that has used it.
    carried: NodeId,
    /// How many loops are around that use.
    loops: u32,
}

pub(super) fn check(linter: &mut Linter<'_>) {
    let (module, wanted) = (linter.module, demands_to_check(linter));
    let Some(entry) = module.entry.filter(|_| !wanted.is_empty()) else {
        return;
    };
    let unset = Local {
        value: UNIFORM,
        carried: UNIFORM,
        loops: 0,
    };
    let mut walk = Walk {
        module,
        graph: Graph::new(module.functions.len(), module.variables.len()),
        follows_wgsl: wanted
            .iter()
            .any(|&it| rules_for(linter, it) == Rules::Wgsl),
        wanted,
        reached: vec![entry],
        function: entry,
        flow: Flow::UNIFORM,
        loops: Vec::new(),
        is_in_switch: false,
        is_marked: false,
        locals: Journal::new(unset, module.variables.len()),
        arms: Vec::new(),
        bound: Map::default(),
        depth: 0,
        budget: module.exprs.len() * 8,
    };
    let mut next = 0;
    while let Some(&function) = walk.reached.get(next) {
        walk.function(function);
        next += 1;
    }
    for &demand in &walk.wanted {
        report(linter, &walk.graph, demand);
    }
}

/// Those that the shader makes, and whose lints would be shown.
fn demands_to_check(linter: &Linter<'_>) -> Vec<Demand> {
    let module = linter.module;

    let barriers = module.workgroup_size.is_some() && linter.wants(NON_UNIFORM_BARRIER);
    let derivatives = linter.wants(NON_UNIFORM_DERIVATIVE);
    let indices = linter.wants(NON_UNIFORM_INDEX) && has_arrays_of_resources(module);
    let mut found = Vec::new();
    if !(barriers || derivatives || indices) {
        return found;
    }
    let mut rest = module.exprs.as_slice();
    while let [expr, others @ ..] = rest {
        rest = others;
        let demand = match expr.kind {
            ExprKind::Index { base, index } if indices && picks_descriptor(module, base, index) => {
                Demand::Index
            }
            ExprKind::Conditional { .. }
            | ExprKind::Select { .. }
            | ExprKind::Assign { .. }
            | ExprKind::Call { .. }
                if indices && is_descriptor(module, expr.ty) =>
            {
                Demand::Choice
            }
            ExprKind::Instruction {
                opcode: Opcode::Core(op),
                operands,
            } => match demand_of(module, op, &module.operands[operands]) {
                Some(Demand::Barrier) if barriers => Demand::Barrier,
                Some(Demand::Derivative) if derivatives => Demand::Derivative,
                _ => continue,
            },
            _ => continue,
        };
        if !found.contains(&demand) {
            found.push(demand);
        }
    }
    found
}

fn has_arrays_of_resources(module: &Module) -> bool {
    let mut rest = module.variables.as_slice();
    while let [variable, others @ ..] = rest {
        if let (Storage::Resource, Type::Array(_)) = (variable.storage, variable.ty) {
            return true;
        }
        rest = others;
    }
    false
}

fn demand_of(module: &Module, op: Op, operands: &[Operand]) -> Option<Demand> {
    match (op, operands) {
        (Op::ControlBarrier, &[Operand::Value(scope), ..]) => {
            (module.constant_int(scope) == Some(Scope::Workgroup as i64)).then_some(Demand::Barrier)
        }
        _ if Opcode::Core(op).row().takes_derivatives => Some(Demand::Derivative),
        _ => None,
    }
}

fn is_descriptor(module: &Module, ty: Type) -> bool {
    match ty {
        Type::Buffer(_) => !module.types.is_reference(ty),
        _ => matches!(
            ty,
            Type::Image(_) | Type::SampledImage(_) | Type::Sampler(_) | Type::AccelerationStructure
        ),
    }
}

/// Whether `base[index]` chooses among descriptors as the shader runs.
fn picks_descriptor(module: &Module, base: ExprId, index: ExprId) -> bool {
    matches!(module.ty(base), Type::Array(_))
        && module.constant_value(index).is_none()
        && matches!(module.exprs[module.root(base)].kind, ExprKind::Variable(id)
            if matches!(module.variables[id].storage, Storage::Resource | Storage::Parameter(_)))
        && !matches!(module.types.innermost(module.ty(base)), Type::Struct(_))
        && module.types.summary(module.ty(base)).has_opaque
}

fn rules_for(linter: &Linter<'_>, demand: Demand) -> Rules {
    match demand {
        Demand::Index => Rules::Unmarked,
        Demand::Choice => Rules::Native,
        Demand::Barrier if linter.options.target != Target::Wgpu => Rules::Native,
        Demand::Barrier | Demand::Derivative => Rules::Wgsl,
    }
}

fn report(linter: &mut Linter<'_>, graph: &Graph, demand: Demand) {
    let rules = rules_for(linter, demand);
    if rules != Rules::Wgsl && sources::varying_axes(linter.module) == 0 {
        return;
    }
    let mut search = Search::new(graph, rules);
    let mut blamed = Set::default();
    for &(_, node, span) in graph.demands.iter().filter(|it| it.0 == demand) {
        let Some(trail) = search.from(node) else {
            continue;
        };
        linter.report(match demand {
            // One early `return` puts every barrier after it in the wrong.
            Demand::Barrier | Demand::Choice if !blamed.insert(trail.condition) => continue,
            Demand::Choice => explain(messages::non_uniform_choice(span), &trail),
            Demand::Barrier => explain(messages::non_uniform_barrier(span), &trail),
            Demand::Derivative => explain(messages::non_uniform_derivative(span), &trail),
            Demand::Index => {
                let finding = messages::non_uniform_index(linter.module.language, span);
                explain(finding, &trail)
            }
        });
    }
}

fn explain(mut finding: Diagnostic, trail: &Trail) -> Diagnostic {
    if trail.call != Span::NONE {
        finding = finding.label(trail.call, "in this call");
    }
    if trail.condition != Span::NONE && trail.condition != trail.source {
        finding = finding.label(trail.condition, "invocations may part ways here");
    }
    let text = match trail.cause {
        Cause::Input => "this differs between invocations".to_owned(),
        Cause::Atomic => "each invocation gets its own value here".to_owned(),
        Cause::Subgroup => "this differs within a subgroup".to_owned(),
        Cause::Wgsl(what) => format!("WGSL takes {what} to vary"),
    };
    finding.label(trail.source, text)
}

impl Walk<'_> {
    /// Whether the walk may go a level deeper, until `depth` is lowered again.
    #[inline(always)]
    fn descend(&mut self) -> bool {
        if self.depth == DEEPEST || self.budget == 0 {
            return false;
        }
        self.depth += 1;
        self.budget -= 1;
        true
    }

    fn demand(&mut self, demand: Demand, node: NodeId, span: Span) {
        if node != UNIFORM && self.wanted.contains(&demand) {
            self.graph.demands.push((demand, node, span));
        }
    }
}
