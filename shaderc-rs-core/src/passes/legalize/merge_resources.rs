//! Replaces a choice between resources that all come from one variable with a choice of index.
//!
//! SPIR-V has no phi or select of resources. Where every path brings the same one, or elements of
//! the same array, the resource is fetched again after the choice.
//!
//! Needs: resources are promoted.
//! Leaves: the old choices, for `dead_code`.

use ::spirv::Op as Spv;

use crate::ir::{Flags, Function, GlobalId, InstId, Module, Op, Operand, Type, TypeId, Value};
use crate::passes::support::{Arrivals, Context, Outline, PerInst, Resources, Rewriter};
use crate::passes::support::{
    argument, is_undefined, made_by, params_of, pointee, undefined, value,
};
use crate::source::Symbol;

/// Where a resource comes from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Nowhere,
    Global { id: GlobalId, is_non_uniform: bool },
    Several,
}

impl Origin {
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nowhere, only) | (only, Self::Nowhere) => only,
            (
                Self::Global {
                    id,
                    is_non_uniform: first,
                },
                Self::Global {
                    id: same,
                    is_non_uniform: second,
                },
            ) if id == same => Self::Global {
                id,
                is_non_uniform: first || second,
            },
            _ => Self::Several,
        }
    }
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    if !function
        .body
        .ids()
        .into_iter()
        .any(|id| is_choice(context.module, function, id))
    {
        return false;
    }
    let outline = Outline::new(function);
    let origins = origins(context.module, function, &outline);
    let indices = PerInst::new(function, None);
    let mut merger = Merger {
        out: Rewriter::new(context.module, function),
        origins,
        indices,
    };
    let mut waiting = Vec::new();
    let mut changed = false;
    for id in function.body.ids() {
        let inst = merger.out.visit(id);
        if !matches!(inst.op, Op::Param(_) | Op::Nop) {
            changed |= !waiting.is_empty();
            waiting.drain(..).for_each(|choice| merger.fetch(choice));
        }
        merger.copy(id, &outline);
        if let Origin::Global { .. } = merger.origins[id] {
            waiting.push(id);
        }
    }
    *function = merger.out.new;
    changed
}

fn is_choice(module: &Module, function: &Function, id: InstId) -> bool {
    let inst = function.body[id];
    matches!(inst.op, Op::Param(_) | Op::Core(Spv::Select))
        && Resources::is_resource(module, inst.ty)
}

/// The variable that a resource is fetched from, and the index if that is an array.
fn source(function: &Function, mut resource: Value) -> Option<(GlobalId, Option<Value>)> {
    while let Some(copy) = made_by(function, resource, Spv::CopyObject) {
        resource = argument(function, copy, 0);
    }
    let pointer =
        made_by(function, resource, Spv::Load).map_or(resource, |load| argument(function, load, 0));
    match (pointer, made_by(function, pointer, Spv::AccessChain)) {
        (Value::Global(id), _) => Some((id, None)),
        (_, Some(chain))
            if let [Operand::Value(Value::Global(id)), index] =
                function.operands[chain.operands] =>
        {
            Some((id, Some(value(index))))
        }
        _ => None,
    }
}

fn origin_of(module: &Module, function: &Function, resource: Value) -> Origin {
    let is_flagged = |value| matches!(value, Value::Local(id) if function.body[id].flags.has(Flags::NON_UNIFORM));
    match source(function, resource) {
        _ if is_undefined(module, resource) => Origin::Nowhere,
        Some((id, index))
            if module.globals[id].class != ::spirv::StorageClass::Private
                && index.is_some() == is_array(module, id) =>
        {
            Origin::Global {
                id,
                is_non_uniform: is_flagged(resource) || index.is_some_and(is_flagged),
            }
        }
        _ => Origin::Several,
    }
}

fn is_array(module: &Module, id: GlobalId) -> bool {
    matches!(
        module.types[pointee(module, module.globals[id].ty)],
        Type::Array { .. }
    )
}

/// The origin of each choice. It changes at most three times, and then that of its users may.
fn origins(module: &Module, function: &Function, outline: &Outline) -> PerInst<Origin> {
    let arrivals = Arrivals::all(function, outline);
    let mut users = PerInst::lists(function);
    let mut pending = Vec::new();
    let mut flows = |from: Value, to: InstId| match from {
        _ if !is_choice(module, function, to) => {}
        Value::Local(from) if is_choice(module, function, from) => users[from].push(to),
        _ => pending.push((to, origin_of(module, function, from))),
    };
    for id in function.body.ids() {
        if let (Op::Core(Spv::Select), &[_, yes, no]) =
            (function.body[id].op, function.operands_of(id))
        {
            flows(value(yes), id);
            flows(value(no), id);
        }
        for edge in arrivals.at(id) {
            for (&carried, param) in function.operands[edge.values]
                .iter()
                .zip(params_of(function, id))
            {
                flows(value(carried), param);
            }
        }
    }
    let mut origins = PerInst::new(function, Origin::Nowhere);
    while let Some((choice, arriving)) = pending.pop() {
        let merged = origins[choice].or(arriving);
        if std::mem::replace(&mut origins[choice], merged) != merged {
            pending.extend(users[choice].iter().map(|&user| (user, merged)));
        }
    }
    origins
}

struct Merger<'a, 'm> {
    out: Rewriter<'a, 'm>,
    origins: PerInst<Origin>,
    /// For a choice between elements, and for what may go into one, the new value of its index.
    indices: PerInst<Option<Value>>,
}

impl Merger<'_, '_> {
    fn needs_index(&self, choice: InstId) -> bool {
        matches!(self.origins[choice], Origin::Global { id, .. } if is_array(self.out.module, id))
    }

    fn copy(&mut self, id: InstId, outline: &Outline) {
        let (function, inst) = (self.out.old.function, self.out.visit(id));
        let nothing = undefined(self.out.module, TypeId::UINT);
        let index_of = |indices: &PerInst<Option<Value>>, resource| match value(resource) {
            Value::Local(id) => indices[id].unwrap_or(nothing),
            _ => nothing,
        };
        let mut carried = Vec::new();
        for edge in outline.edges(function, id).into_iter().flatten() {
            let pairs = function.operands[edge.values]
                .iter()
                .zip(params_of(function, edge.to));
            let chosen = pairs.filter(|&(_, param)| self.needs_index(param));
            carried
                .extend(chosen.map(|(&resource, _)| (edge.to, index_of(&self.indices, resource))));
        }
        self.out.copy_carrying(id, outline, &|edge, operands| {
            for &(_, index) in carried.iter().filter(|carried| carried.0 == edge.to) {
                operands.push(Operand::Value(index));
            }
        });
        if inst.op.opens() || inst.op.divides() || inst.op == Op::End {
            for param in params_of(function, id) {
                if self.needs_index(param) {
                    self.indices[param] =
                        Some(self.out.emit(Op::Param(Symbol::EMPTY), TypeId::UINT, &[]));
                }
            }
        } else if let (&[_, yes, no], true) = (function.operands_of(id), self.needs_index(id)) {
            let values = [
                self.out.argument(inst, 0),
                index_of(&self.indices, yes),
                index_of(&self.indices, no),
            ];
            self.indices[id] = Some(self.out.core(Spv::Select, TypeId::UINT, &values));
        } else if Resources::is_resource(self.out.module, inst.ty)
            && let Some((_, Some(index))) = source(function, Value::Local(id))
        {
            self.indices[id] = Some(self.out.convert_to_uint(self.out.value(index)));
        }
    }

    /// Lets a fresh fetch stand for a choice.
    fn fetch(&mut self, choice: InstId) {
        let Origin::Global { id, is_non_uniform } = self.origins[choice] else {
            return;
        };
        // The variable's type may tell an image's format, which that of the choice does not.
        let types = &self.out.module.types;
        let single = types.innermost(pointee(self.out.module, self.out.module.globals[id].ty));
        let is_pointer = types
            .pointee(self.out.old.function.body[choice].ty)
            .is_some();
        let index = self.indices[choice].map(|index| {
            if is_non_uniform {
                self.out.non_uniform(index)
            } else {
                index
            }
        });
        let pointer = self.out.chain(Value::Global(id), index.as_slice(), single);
        let resource = if is_pointer {
            pointer
        } else {
            self.out.load(pointer)
        };
        self.out.bind(choice, resource);
    }
}
