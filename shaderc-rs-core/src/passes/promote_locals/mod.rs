//! Replaces local variables with the values that they hold.
//!
//! Structure makes this one walk (Brandis and Mössenböck, "Single-pass generation of static
//! single-assignment form for structured languages", 1994): a variable that a construct stores to
//! gets a parameter at each of its markers where control meets, and each exit carries its value.
//!
//! Needs: nothing, but takes only variables that are just loaded and stored, whole or by parts.
//! Leaves: parameters that have one value or no use, for `fold` and `dead_code`.

mod descriptions;
mod plan;

use ::spirv::Op as Spv;

use super::support::{
    Context, Outline, Resources, Rewriter, argument, has_variables, indices_to, is_undefined,
    known_bits, undefined,
};
use crate::arena::{Arena, Id};
use crate::ir::{Flags, Function, Inst, InstId, Op, Operand, PartId, TypeId, Value};
use descriptions::Descriptions;
use plan::{Local, Plan};

struct Promoter<'a, 'm> {
    out: Rewriter<'a, 'm>,
    plan: &'a Plan,
    /// What each local holds.
    current: Vec<Value>,
    /// For each open construct, what the locals that it stores to held before it.
    saved: Vec<Vec<Value>>,
    resources: &'m mut Resources,
    descriptions: Descriptions,
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let Context {
        module, resources, ..
    } = context;
    if !has_variables(function) {
        return false;
    }
    let outline = Outline::new(function);
    let Some(plan) = Plan::new(module, function, &outline, resources) else {
        return false;
    };
    let current = plan
        .locals
        .as_slice()
        .iter()
        .map(|local| undefined(module, local.ty))
        .collect();
    let out = Rewriter::new(module, function);
    let mut promoter = Promoter {
        out,
        plan: &plan,
        current,
        saved: Vec::new(),
        resources,
        descriptions: Descriptions::default(),
    };
    for id in function.body.ids() {
        promoter.visit(id, &outline);
    }
    *function = promoter.out.new;
    true
}

impl Promoter<'_, '_> {
    fn visit(&mut self, id: InstId, outline: &Outline) {
        let (function, inst) = (self.out.old.function, self.out.visit(id));
        if !self.descriptions.is_empty() {
            self.descriptions.restate(&mut self.out, inst);
        }
        match inst.op {
            Op::Variable(_) | Op::Core(Spv::AccessChain)
                if self.plan.promoted(Value::Local(id)).is_some() => {}
            Op::Core(op @ (Spv::Load | Spv::Store))
                if let pointer = argument(function, inst, 0)
                    && let Some(local) = self.plan.promoted(pointer) =>
            {
                match op {
                    Spv::Load => self.load(id, local, pointer),
                    _ => self.store(local, pointer, inst),
                }
            }
            Op::Describe(part)
                if let pointer = argument(function, inst, 0)
                    && let Some(local) = self.plan.promoted(pointer) =>
            {
                self.describe(local, pointer, part, inst)
            }
            op if op.opens() || op.divides() || op == Op::End => self.marker(id, op, outline),
            op if op.is_terminator() => self.copy_carrying(id, outline),
            _ => self.out.copy(id),
        }
    }

    fn copy_carrying(&mut self, id: InstId, outline: &Outline) {
        self.out
            .copy_carrying(id, outline, &|edge, operands: &mut Arena<Operand>| {
                for local in self.plan.carried_to(edge.to) {
                    operands.push(Operand::Value(self.current[local.index()]));
                }
            });
    }

    fn marker(&mut self, id: InstId, op: Op, outline: &Outline) {
        let stored = self.plan.stored_in(id);
        if op.opens() {
            self.saved.push(
                stored
                    .iter()
                    .map(|local| self.current[local.index()])
                    .collect(),
            );
        } else if let Some(saved) = self.saved.last() {
            for (local, &before) in stored.iter().zip(saved) {
                self.current[local.index()] = before;
            }
        }
        if op == Op::End {
            self.saved.pop();
        }
        self.copy_carrying(id, outline);
        for &local in self.plan.carried_to(id) {
            let Local {
                name, ty, flags, ..
            } = self.plan.locals[local];
            let param = self.out.emit(Op::Param(name), ty, &[]);
            self.current[local.index()] = self.out.flag(param, flags.without(Flags::NON_UNIFORM));
        }
        if !self.descriptions.is_empty() && !matches!(op, Op::If(_) | Op::Switch(_)) {
            for (place, &local) in stored.iter().enumerate() {
                let value = match op == Op::End && place >= self.plan.carried_to(id).len() {
                    true => undefined(self.out.module, self.plan.locals[local].ty),
                    false => self.current[local.index()],
                };
                self.descriptions.restate_later(local, value);
            }
        }
    }

    /// From here on a debugger knows `local` as `part`, if the whole of it is meant.
    fn describe(&mut self, local: Id<Local>, pointer: Value, part: PartId, inst: Inst) {
        let is_whole = indices_to(self.out.old.function, pointer).is_empty();
        if is_whole
            && !self
                .resources
                .are_in(self.out.module, self.plan.locals[local].ty)
        {
            self.descriptions.name(local, part, inst.inlined);
            let value = self.current[local.index()];
            if !is_undefined(self.out.module, value) {
                self.out.statement(inst.op, &[value]);
            }
        }
    }

    /// Emits `by_literals` if the whole path is known, and else `by_value`.
    fn access(
        &mut self,
        [by_literals, by_value]: [Spv; 2],
        ty: TypeId,
        values: &[Value],
        path: &[Value],
    ) -> Value {
        if let [index] = *path
            && known_bits(self.out.module, index).is_none()
        {
            let operands: Vec<_> = values
                .iter()
                .rev()
                .copied()
                .chain([self.out.value(index)])
                .collect();
            return self.out.core(by_value, ty, &operands);
        }
        let indices = path
            .iter()
            .filter_map(|&index| known_bits(self.out.module, index));
        let literals = indices.map(|index| Operand::Literal(index as u32));
        let operands: Vec<_> = values
            .iter()
            .copied()
            .map(Operand::Value)
            .chain(literals)
            .collect();
        self.out.emit_with(Op::Core(by_literals), ty, &operands)
    }

    fn load(&mut self, id: InstId, local: Id<Local>, pointer: Value) {
        let (mut loaded, path) = (
            self.current[local.index()],
            indices_to(self.out.old.function, pointer),
        );
        if !path.is_empty() {
            let ty = self.out.old.function.body[id].ty;
            loaded = self.access(
                [Spv::CompositeExtract, Spv::VectorExtractDynamic],
                ty,
                &[loaded],
                &path,
            );
        }
        if self.plan.locals[local].flags.has(Flags::NON_UNIFORM) {
            loaded = self.out.non_uniform(loaded);
        }
        self.out.bind(id, loaded);
    }

    fn store(&mut self, local: Id<Local>, pointer: Value, store: Inst) {
        let mut stored = self.out.argument(store, 1);
        let path = indices_to(self.out.old.function, pointer);
        if !path.is_empty() {
            let (ty, whole) = (self.plan.locals[local].ty, self.current[local.index()]);
            stored = self.access(
                [Spv::CompositeInsert, Spv::VectorInsertDynamic],
                ty,
                &[stored, whole],
                &path,
            );
        }
        self.current[local.index()] = stored;
        if !self.descriptions.is_empty() {
            self.descriptions.state(&mut self.out, local, stored, store);
        }
    }
}
