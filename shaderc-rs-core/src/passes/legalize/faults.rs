//! Finds what is not legal, and explains it in terms of the source.

use ::spirv::{Op as Spv, StorageClass};

use super::{constant_operands, interpolants, messages, queries};
use crate::diagnostic::Diagnostics;
use crate::hash::{Map, Set};
use crate::ir::{Function, FunctionId, Inst, InstId, Module, Op, Operand, Type, TypeId, Value};
use crate::passes::support::{
    Arrivals, Context, Outline, Resources, argument, made_by, params_of, root, value,
};
use crate::sort;
use crate::source::{Names, Symbol};

pub(super) fn has_any(context: &mut Context, id: FunctionId) -> bool {
    let mut checker = Checker::new(context, id);
    let (module, function) = (checker.module, checker.function);
    checker.resources.are_in(module, function.result)
        || function.body.ids().into_iter().any(|id| {
            checker.misplaces_resource(id)
                || checker.passes_part(id)
                || function.body[id].op.is_foreign_to(module.entry.stage)
                || interpolants::lacks_pointer(module, function, function.body[id])
                || constant_operands::computed(module, function, function.body[id]).is_some()
        })
}

pub(super) fn report(
    context: &mut Context,
    id: FunctionId,
    names: &Names,
    diagnostics: &mut Diagnostics,
) {
    let is_out_of_budget = context.growth.0 == 0;
    let mut checker = Checker::new(context, id);
    let (module, function) = (checker.module, checker.function);
    let mut tracer = Tracer::new(module, function);
    let mut report = |problem| {
        diagnostics.report(if is_out_of_budget {
            messages::out_of_budget(problem)
        } else {
            problem
        })
    };
    let mut is_explained = false;
    for id in function.body.ids() {
        let inst = function.body[id];
        if let Some(operand) = constant_operands::computed(module, function, inst) {
            report(messages::not_constant(operand, inst.span));
        }
        if inst.op.is_foreign_to(module.entry.stage) {
            report(match inst.op.row().takes_derivatives {
                true => messages::no_derivatives(module.entry.stage, inst.span),
                false => messages::no_discard(module.entry.stage, inst.span),
            });
        }
        if interpolants::lacks_pointer(module, function, inst) {
            report(messages::no_input(inst.span));
        }
        let undecided = function
            .operands_of(id)
            .iter()
            .filter_map(|operand| operand.as_value());
        for resource in undecided
            .filter(|_| checker.uses_resources(inst))
            .collect::<Vec<_>>()
        {
            if checker.is_undecided(resource)
                && let Some(trace) = tracer.trace(resource)
            {
                report(messages::undecided(module, names, &trace, inst.span));
                is_explained = true;
            }
        }
    }
    if !is_explained
        && let Some(id) = function
            .body
            .ids()
            .into_iter()
            .find(|&id| checker.misplaces_resource(id))
    {
        let inst = function.body[id];
        report(match inst.op {
            Op::CounterOf => messages::no_counter(inst.span),
            Op::Variable(name) | Op::Param(name) => {
                messages::cannot_hold(names.text(name), inst.span)
            }
            _ => messages::cannot_hold("", inst.span),
        });
    }
}

struct Checker<'a> {
    module: &'a Module,
    function: &'a Function,
    resources: &'a mut Resources,
}

impl<'a> Checker<'a> {
    fn new(context: &'a mut Context, id: FunctionId) -> Self {
        Self {
            module: context.module,
            function: &context.module.functions[id],
            resources: &mut context.resources,
        }
    }

    /// Whether it is or holds a resource, or points to a variable that does.
    fn involves_resources(&mut self, ty: TypeId) -> bool {
        match self.module.types[ty] {
            Type::Pointer {
                class: StorageClass::Function | StorageClass::Private,
                pointee,
            } => self.resources.are_in(self.module, pointee),
            _ => self.resources.are_in(self.module, ty),
        }
    }

    #[inline]
    fn misplaces_resource(&mut self, id: InstId) -> bool {
        let inst = self.function.body[id];
        let is_misplaced = match inst.op {
            Op::CounterOf => true,
            Op::Core(Spv::ImageTexelPointer) => {
                let image = argument(self.function, inst, 0);
                self.module
                    .types
                    .class(self.module.type_of(self.function, image))
                    .is_none()
            }
            Op::Param(_) | Op::Core(Spv::Select) if queries::is_handle(self.module, inst.ty) => {
                self.function.params_at(0).all(|param| param != id)
            }
            Op::Variable(_)
            | Op::Param(_)
            | Op::Core(
                Spv::Select
                | Spv::CompositeExtract
                | Spv::CompositeConstruct
                | Spv::CompositeInsert,
            ) => self.involves_resources(inst.ty),
            Op::Core(Spv::Load) => {
                self.involves_resources(inst.ty) && !self.is_decided(Value::Local(id))
            }
            Op::Core(Spv::Store) => self.involves_resources(
                self.module
                    .type_of(self.function, argument(self.function, inst, 1)),
            ),
            _ => false,
        };
        is_misplaced
            || self.function.operands_of(id).iter().any(|operand| {
                operand.as_constant().is_some_and(|constant| {
                    self.involves_resources(self.module.constants[constant].ty)
                })
            })
    }

    /// Whether it calls with a pointer into a variable, which SPIR-V allows only for resources.
    fn passes_part(&self, id: InstId) -> bool {
        use StorageClass::{PhysicalStorageBuffer, UniformConstant};
        let is_part = |&argument: &Operand| {
            made_by(self.function, value(argument), Spv::AccessChain).is_some_and(|chain| {
                let class = self.module.types.class(chain.ty);
                let base = self.function.operands[chain.operands][0];
                let is_heap =
                    matches!(value(base), Value::Global(id) if self.module.heap_of(id).is_some());
                is_heap || !matches!(class, Some(UniformConstant | PhysicalStorageBuffer))
            })
        };
        matches!(self.function.body[id].op, Op::Call(_))
            && self.function.operands_of(id).iter().any(is_part)
    }

    /// Whether it does more with its operands than pass them on.
    fn uses_resources(&mut self, inst: Inst) -> bool {
        match inst.op {
            Op::Core(Spv::Store) => !self.involves_resources(
                self.module
                    .type_of(self.function, argument(self.function, inst, 1)),
            ),
            Op::Core(Spv::SampledImage | Spv::ImageTexelPointer) | Op::CounterOf => true,
            Op::Core(_) | Op::Glsl(_) | Op::Extended(..) => !self.involves_resources(inst.ty),
            _ => false,
        }
    }

    fn is_undecided(&mut self, value: Value) -> bool {
        let ty = self.module.type_of(self.function, value);
        let is_local = matches!(
            self.module.types.class(ty),
            Some(StorageClass::Function | StorageClass::Private)
        );
        !is_local && Resources::is_resource(self.module, ty) && !self.is_decided(value)
    }

    /// Whether it is one resource, fetched straight from its global or made by an operation.
    fn is_decided(&self, mut value: Value) -> bool {
        if !Resources::is_resource(self.module, self.module.type_of(self.function, value)) {
            return false;
        }
        loop {
            let inst = match value {
                Value::Global(id) => return self.module.globals[id].class != StorageClass::Private,
                Value::Constant(_) => return false,
                Value::Local(id) => self.function.body[id],
            };
            match inst.op {
                Op::Core(Spv::Load | Spv::AccessChain | Spv::CopyObject) => {
                    value = argument(self.function, inst, 0)
                }
                Op::Variable(_) | Op::Param(_) | Op::Core(Spv::Select | Spv::CompositeExtract) => {
                    return false;
                }
                _ => return true,
            }
        }
    }
}

/// What an undecided resource is called, and what it may be.
#[derive(Default)]
pub(super) struct Trace {
    pub(super) name: Option<Symbol>,
    pub(super) candidates: Vec<crate::ir::GlobalId>,
}

/// Whether all resources that go into a variable come from one global.
pub(super) fn has_one_source(module: &Module, function: &Function, variable: Value) -> bool {
    Tracer::new(module, function)
        .trace(variable)
        .is_some_and(|trace| trace.candidates.len() == 1)
}

struct Tracer<'a> {
    module: &'a Module,
    function: &'a Function,
    /// For a parameter or variable, the values that go into it.
    inputs: Map<Value, Vec<Value>>,
    /// What an earlier trace has been through, so that each cause is reported once.
    seen: Set<InstId>,
}

impl<'a> Tracer<'a> {
    fn new(module: &'a Module, function: &'a Function) -> Self {
        let arrivals = Arrivals::all(function, &Outline::new(function));
        let mut inputs: Map<Value, Vec<Value>> = Map::default();
        for id in function.body.ids() {
            for edge in arrivals.at(id) {
                for (&carried, param) in function.operands[edge.values]
                    .iter()
                    .zip(params_of(function, id))
                {
                    inputs
                        .entry(Value::Local(param))
                        .or_default()
                        .push(value(carried));
                }
            }
            if let (Op::Core(Spv::Store), &[pointer, stored, ..]) =
                (function.body[id].op, function.operands_of(id))
            {
                inputs
                    .entry(root(function, value(pointer)))
                    .or_default()
                    .push(value(stored));
            }
        }
        Self {
            module,
            function,
            inputs,
            seen: Set::default(),
        }
    }

    /// `None` if its cause has been reported.
    fn trace(&mut self, resource: Value) -> Option<Trace> {
        let mut trace = Trace::default();
        let (mut pending, mut visited) = (vec![resource], Set::default());
        while let Some(next) = pending.pop() {
            if !visited.insert(next) {
                continue;
            }
            let mut name = Symbol::EMPTY;
            match next {
                Value::Global(id) if self.module.globals[id].class == StorageClass::Private => {
                    name = self.module.globals[id].name
                }
                Value::Global(id) => trace.candidates.push(id),
                Value::Constant(_) => {}
                Value::Local(id) => {
                    match (self.function.body[id].op, self.function.operands_of(id)) {
                        (Op::Variable(_) | Op::Param(_) | Op::Core(Spv::Select), _)
                            if !self.seen.insert(id) =>
                        {
                            return None;
                        }
                        (Op::Variable(own) | Op::Param(own), _) => name = own,
                        (Op::Core(Spv::Load | Spv::AccessChain), [whole, ..]) => {
                            pending.push(value(*whole))
                        }
                        (Op::Core(Spv::Select), [_, parts @ ..])
                        | (
                            Op::Core(
                                Spv::CompositeConstruct
                                | Spv::CompositeInsert
                                | Spv::CompositeExtract
                                | Spv::CopyObject,
                            ),
                            parts,
                        ) => {
                            pending.extend(parts.iter().copied().filter_map(Operand::as_value));
                        }
                        _ => {}
                    }
                }
            }
            trace.name = trace
                .name
                .or(Some(name).filter(|&name| name != Symbol::EMPTY));
            pending.extend(self.inputs.get(&next).into_iter().flatten());
        }
        let is_descriptor = |class| {
            matches!(
                class,
                StorageClass::UniformConstant | StorageClass::Uniform | StorageClass::StorageBuffer
            )
        };
        trace
            .candidates
            .retain(|&id| is_descriptor(self.module.globals[id].class));
        sort::by_key(&mut trace.candidates, |id| id.index());
        Some(trace)
    }
}
