//! Functions, their parameters and their locals.
//!
//! A SPIR-V pointer has its storage class in its type, so a function that takes references is
//! lowered once for each kind of thing that they refer to.

use ::spirv::StorageClass;

use super::decorations::Qualifiers;
use super::places::{Place, Term};
use super::types::Form;
use super::{Lowerer, messages};
use crate::arena::Arena;
use crate::hash::Map;
use crate::ir::{self, Flags, InstId, Op, Operand, TypeId, Value};
use crate::source::{Span, Symbol};
use crate::tree::{self, Direction, FunctionId, Storage, Type, Variable, VariableId};

/// How many functions may be lowered more than once, in all. Each call can double the number.
const MOST_VARIANTS: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passing {
    Value,
    /// A pointer to a local of the caller's.
    Copy,
    /// A pointer to the argument, if that is a [`Referent`]. Otherwise a resource is passed by
    /// value, and anything else as a copy.
    Reference,
}

/// What the parameter at `position` refers to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Referent {
    position: usize,
    class: StorageClass,
    ty: Type,
    form: Form,
    stored: TypeId,
    qualifiers: Qualifiers,
    alignment: u32,
}

impl Referent {
    pub(super) fn new(position: usize, place: &Place) -> Self {
        let Place {
            class,
            ty,
            form,
            stored,
            qualifiers,
            alignment,
            ..
        } = *place;
        Self {
            position,
            class,
            ty,
            form,
            stored,
            qualifiers,
            alignment,
        }
    }
}

pub(super) struct Instances {
    /// Of each function without referents.
    plain: Vec<Option<ir::FunctionId>>,
    variants: Map<(FunctionId, Vec<Referent>), ir::FunctionId>,
    /// Those whose bodies are still to be lowered.
    due: Vec<(ir::FunctionId, FunctionId, Vec<Referent>)>,
}

impl Instances {
    pub(super) fn new(tree: &tree::Module) -> Self {
        Self {
            plain: vec![None; tree.functions.len()],
            variants: Map::default(),
            due: Vec::new(),
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn functions(&mut self, entry: FunctionId) {
        self.instance(entry, Vec::new());
        while !self.diagnostics.has_errors()
            && let Some((instance, function, referents)) = self.instances.due.pop()
        {
            std::mem::swap(&mut self.body.function, &mut self.ir.functions[instance]);
            self.body.source = (instance, function);
            self.function(
                &self.tree.functions[function],
                &referents,
                function == entry,
            );
            hoist(&mut self.body.function, &self.body.prologue);
            self.body.prologue.clear();
            std::mem::swap(&mut self.body.function, &mut self.ir.functions[instance]);
        }
        let entry = &mut self.ir.functions[self.ir.entry.function];
        entry.name = self.ir.entry.name;
    }

    pub(super) fn instance(&mut self, id: FunctionId, referents: Vec<Referent>) -> ir::FunctionId {
        let key = (id, referents);
        let known = match key.1.is_empty() {
            true => self.instances.plain[id.index()],
            false => self.instances.variants.get(&key).copied(),
        };
        if let Some(known) = known {
            return known;
        }
        let function = &self.tree.functions[id];
        if self.instances.variants.len() > MOST_VARIANTS {
            self.fail(messages::too_much_code(self.span), TypeId::INT);
        }
        let name = match self.options.strip {
            true => function.name,
            false => self.names.intern(&self.tree.debug_name(id, self.names)),
        };
        self.keep_as_data(function.result);
        let lowered = ir::Function::new(name, self.ty(function.result), function.span);
        let instance = self.ir.functions.push(lowered);
        if self.ir.debug.is_some() {
            self.describe_function(function);
        }
        self.instances.due.push((instance, id, key.1.clone()));
        match key.1.is_empty() {
            true => self.instances.plain[id.index()] = Some(instance),
            false => _ = self.instances.variants.insert(key, instance),
        }
        instance
    }

    pub(super) fn passing(&self, parameter: &Variable) -> Passing {
        let is_handle = || self.is_resource(parameter.ty);
        // Even what is unchanged is copied back, over any write to the argument by its own name.
        let restores = || {
            parameter.name != Symbol::OBJECT && !self.tree.types.summary(parameter.ty).has_opaque
        };
        match parameter.storage {
            Storage::Parameter(Direction::Reference) => Passing::Reference,
            _ if self.is_query_itself(parameter.ty) => Passing::Reference,
            Storage::Parameter(Direction::Out) => Passing::Copy,
            Storage::Parameter(Direction::InOut) if parameter.is_written || restores() => {
                Passing::Copy
            }
            _ if matches!(parameter.ty, Type::Numeric(..)) => Passing::Value,
            // Mesa fails on an empty struct as a value parameter.
            _ if self.tree.types.summary(parameter.ty).components == 0 => Passing::Copy,
            _ if is_handle() && !parameter.is_written => Passing::Reference,
            _ => Passing::Value,
        }
    }

    fn function(&mut self, function: &tree::Function, referents: &[Referent], is_entry: bool) {
        add_all_new(&mut self.ir.capabilities, &function.capabilities);
        add_all_new(&mut self.ir.extensions, &function.extensions);
        let mut result = Qualifiers::NONE;
        self.qualify(&mut result, function.result, &function.result_decorations);
        let lowered = &mut self.body.function;
        lowered.flags = match result.flags.has(Flags::RELAXED) {
            true => Flags::RELAXED,
            false => Flags::NONE,
        };
        lowered.control = function.control;
        (lowered.body, lowered.operands) = (Arena::with_capacity(64), Arena::with_capacity(128));
        self.body.is_open = true;

        for (position, &id) in function.parameters.iter().enumerate() {
            let term = self.parameter(
                id,
                referents
                    .iter()
                    .find(|referent| referent.position == position),
            );
            self.variables[id.index()] = Some(term);
            self.body.locals.push(id);
        }
        for &id in &function.parameters {
            if let Some(Term::Value(value)) = self.variables[id.index()]
                && self.needs_variable(&self.tree.variables[id])
            {
                let place = self.declare(id);
                self.store_place(&place, value);
            } else if self.ir.debug.is_some() {
                self.describe(id);
            }
        }
        if is_entry {
            self.give_queries_to_globals();
        }
        self.block_of(function.body.unwrap_or(tree::Block::EMPTY));
        if self.body.is_open {
            self.span = Span::NONE;
            self.return_with(None);
        }
        if self.options.strict_floats {
            for inst in self.body.function.body.ids() {
                self.mark(inst, Flags::PRECISE);
            }
        }
        while let Some(local) = self.body.locals.pop() {
            self.variables[local.index()] = None;
        }
    }

    fn parameter(&mut self, id: VariableId, referent: Option<&Referent>) -> Term {
        let variable = &self.tree.variables[id];
        self.span = variable.span;
        let mut qualifiers = referent.map_or(Qualifiers::NONE, |referent| referent.qualifiers);
        self.qualify(&mut qualifiers, variable.ty, &variable.decorations);
        let (op, flags) = (Op::Param(variable.name), qualifiers.flags);
        let is_value = match self.passing(variable) {
            _ if referent.is_some() => false,
            Passing::Reference => self.is_resource(variable.ty),
            passing => passing == Passing::Value,
        };
        if referent.is_none() {
            self.keep_as_data(variable.ty);
        }
        let plain = self.ty(variable.ty);
        if is_value {
            return Term::Value(self.end(op, plain, self.begin(), flags));
        }
        let (class, ty, form, stored, alignment) = match referent {
            Some(it) => (it.class, it.ty, it.form, it.stored, it.alignment),
            None => (StorageClass::Function, variable.ty, Form::Plain, plain, 0),
        };
        let pointer_type = self.ir.types.pointer(class, stored);
        let mut place = Place::new(
            self.end(op, pointer_type, self.begin(), flags),
            class,
            ty,
            form,
            stored,
        );
        (place.qualifiers, place.alignment) = (qualifiers, alignment);
        Term::Place(place)
    }

    /// Whether a parameter that comes as a value is written, or may be indexed at run time.
    fn needs_variable(&self, parameter: &Variable) -> bool {
        parameter.is_written
            || match parameter.ty {
                Type::Array(_) => true,
                Type::Struct(_) => self.tree.types.summary(parameter.ty).depth > 1,
                _ => false,
            }
    }

    /// Gives a local or a parameter its variable.
    pub(super) fn declare(&mut self, id: VariableId) -> Place {
        let variable = &self.tree.variables[id];
        let mut place = self.local(variable.name, variable.ty);
        self.qualify(&mut place.qualifiers, variable.ty, &variable.decorations);
        if let (Value::Local(inst), true) =
            (place.pointer, place.qualifiers.flags.has(Flags::RELAXED))
        {
            self.add_flags(inst, Flags::RELAXED);
        }
        if !variable.decorations.as_slice().is_empty() {
            self.decorate_local(place.pointer, &variable.decorations);
        }
        if variable.storage == Storage::Local {
            self.give_queries(&place);
        }
        self.variables[id.index()] = Some(Term::Place(place));
        self.body.locals.push(id);
        if self.ir.debug.is_some() {
            self.describe(id);
        }
        place
    }

    /// Returns `value`, or else an undefined result if the function has one.
    pub(super) fn return_with(&mut self, value: Option<Value>) {
        let ty = self.body.function.result;
        if ty == TypeId::VOID {
            return self.control(Op::Return, &[]);
        }
        let value = value.unwrap_or_else(|| self.undefined(ty));
        self.control(Op::Return, &[Operand::Value(value)]);
    }
}

fn add_all_new<T: Copy + PartialEq>(known: &mut Vec<T>, mut items: &[T]) {
    while let [item, rest @ ..] = items {
        if !known.contains(item) {
            known.push(*item);
        }
        items = rest;
    }
}

/// Moves the `prologue` to the top, after the parameters. A local is made where it is first
/// mentioned, which may be in a block that it outlives.
fn hoist(function: &mut ir::Function, mut prologue: &[InstId]) {
    if prologue.is_empty() {
        return;
    }
    let insts = function.body.as_slice();
    let params = function.params_at(0).count();
    let mut body = function.body.clone();
    let mut moved = vec![0_u32; insts.len()];
    let places = moved.as_mut_slice();
    let (mut next_first, mut next_other) = (0, params + prologue.len());
    let mut at = 0;
    while at < insts.len() {
        let next = match prologue {
            _ if at < params => &mut next_first,
            [first, rest @ ..] if first.index() == at => {
                prologue = rest;
                &mut next_first
            }
            _ => &mut next_other,
        };
        places[at] = *next as u32;
        body[InstId::new(*next)] = insts[at];
        (*next, at) = (*next + 1, at + 1);
    }
    function.body = body;
    let all = function.operands.ids();
    let mut operands = &mut function.operands[all];
    while let [operand, rest @ ..] = operands {
        if let Operand::Value(Value::Local(inst)) = operand {
            *inst = InstId::new(places[inst.index()] as usize);
        }
        operands = rest;
    }
}
