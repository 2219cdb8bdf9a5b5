//! Functions, their parameters and their locals.
//!
//! A SPIR-V pointer has its storage class in its type, so a function that takes references is
//! lowered once for each kind of thing that they refer to.

use ::spirv::StorageClass;

use super::decorations::Qualifiers;
use super::places::{Place, Term};
use super::types::Form;
use super::{Lowerer, messages};
use crate::hash::{FewMap, Map};
use crate::ir::{self, Flags, Op, Operand, TypeId, Value};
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

#[derive(Default)]
pub(super) struct Instances {
    /// Of each function without referents.
    plain: FewMap<ir::FunctionId>,
    variants: Map<(FunctionId, Vec<Referent>), ir::FunctionId>,
    /// Those whose bodies are still to be lowered.
    due: Vec<(ir::FunctionId, FunctionId, Vec<Referent>)>,
}

impl Lowerer<'_> {
    pub(super) fn functions(&mut self, entry: FunctionId) {
        self.instance(entry, Vec::new());
        while !self.diagnostics.has_errors()
            && let Some((instance, function, referents)) = self.instances.due.pop()
        {
            self.body.clear();
            self.body.source = (instance, function);
            self.function(
                &self.tree.functions[function],
                &referents,
                function == entry,
            );
            let lowered = &mut self.ir.functions[instance];
            self.body.finish(lowered);
            if self.options.strict_floats {
                self.ir.marks = self.ir.marks.with(Flags::PRECISE);
                for inst in lowered.body.ids() {
                    let flags = &mut lowered.body[inst].flags;
                    *flags = flags.with(Flags::PRECISE);
                }
            }
        }
        let entry = &mut self.ir.functions[self.ir.entry.function];
        entry.name = self.ir.entry.name;
    }

    pub(super) fn instance(&mut self, id: FunctionId, referents: Vec<Referent>) -> ir::FunctionId {
        let key = (id, referents);
        let known = match key.1.is_empty() {
            true => self.instances.plain.get(id.index() as u64),
            false => self.instances.variants.get(&key).copied(),
        };
        if let Some(known) = known {
            return known;
        }
        let function = &self.tree.functions[id];
        if self.instances.variants.len() > MOST_VARIANTS {
            self.fail(messages::too_much_code(self.span), TypeId::INT);
        }
        // The entry function is the first, and gets the entry point's name.
        let name = match self.options.strip || self.ir.functions.len() == 0 {
            true => function.name,
            false => self.names.intern(&self.tree.debug_name(id, self.names)),
        };
        self.keep_as_data(function.result);
        let lowered = ir::Function::new(name, self.ty(function.result), function.span);
        let instance = self.ir.functions.push(lowered);
        if self.ir.debug.is_some() {
            self.describe_function(function);
        }
        match key.1.is_empty() {
            true => self.instances.plain.insert(id.index() as u64, instance),
            false => _ = self.instances.variants.insert(key.clone(), instance),
        }
        self.instances.due.push((instance, id, key.1));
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
        let lowered = &mut self.ir.functions[self.body.source.0];
        lowered.flags = match result.flags.has(Flags::RELAXED) {
            true => Flags::RELAXED,
            false => Flags::NONE,
        };
        lowered.control = function.control;
        self.body.result = lowered.result;
        self.body.is_open = true;

        if !function.parameters.is_empty() {
            self.parameters(&function.parameters, referents);
        }
        if is_entry {
            self.give_queries_to_globals();
        }
        self.block_of(function.body.unwrap_or(tree::Block::EMPTY));
        if self.body.is_open {
            self.span = Span::NONE;
            self.return_with(None);
        }
        let mut locals = self.body.locals.as_slice();
        while let [local, more @ ..] = locals {
            self.variables[local.index()] = None;
            locals = more;
        }
        self.body.locals.clear();
    }

    fn parameters(&mut self, parameters: &[VariableId], referents: &[Referent]) {
        let mut position = 0;
        while position < parameters.len() {
            let referent = referents
                .iter()
                .find(|referent| referent.position == position);
            let id = parameters[position];
            self.variables[id.index()] = Some(self.parameter(id, referent));
            self.body.locals.push(id);
            position += 1;
        }
        for &id in parameters {
            if let Some(Term::Value(value)) = self.variables[id.index()]
                && self.needs_variable(&self.tree.variables[id])
            {
                let place = self.declare(id);
                self.store_place(&place, value);
            } else if self.ir.debug.is_some() {
                self.describe(id);
            }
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
            return Term::Value(self.at_top(op, plain, flags));
        }
        let (class, ty, form, stored, alignment) = match referent {
            Some(it) => (it.class, it.ty, it.form, it.stored, it.alignment),
            None => (StorageClass::Function, variable.ty, Form::Plain, plain, 0),
        };
        let pointer_type = self.ir.types.pointer(class, stored);
        let mut place = Place::new(
            self.at_top(op, pointer_type, flags),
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
        if let [_, ..] = variable.decorations.as_slice() {
            self.decorate_local(place.pointer, &variable.decorations);
        }
        if matches!(variable.storage, Storage::Local) {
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
        let ty = self.body.result;
        if ty == TypeId::VOID {
            return self.control(Op::Return, &[]);
        }
        let value = value.unwrap_or_else(|| self.undefined(ty));
        self.control(Op::Return, &[Operand::Value(value)]);
    }
}

pub(super) fn add_all_new<T: Copy + PartialEq>(known: &mut Vec<T>, mut items: &[T]) {
    while let [item, rest @ ..] = items {
        if !known.contains(item) {
            known.push(*item);
        }
        items = rest;
    }
}
