//! Tells a debugger which functions and variables of the source the IR stands for.

use ::spirv::StorageClass;

use super::Lowerer;
use super::places::Term;
use super::types::Form;
use crate::ir::{Op, Operand, Signature, SourceVariable, TypeId};
use crate::source::Symbol;
use crate::tree::{self, Type, VariableId};

impl Lowerer<'_> {
    /// For each function of the IR in turn.
    pub(super) fn describe_function(&mut self, function: &tree::Function) {
        let (tree, name) = (self.tree, function.name);
        let parameters = function.parameters.iter();
        let parameters = parameters
            .map(|&id| self.ty(tree.variables[id].ty))
            .collect();
        if let Some(debug) = &mut self.ir.debug {
            debug.functions.push(Signature { name, parameters });
        }
    }

    /// For a local or a parameter that has just got its term.
    pub(super) fn describe(&mut self, id: VariableId) {
        let variable = &self.tree.variables[id];
        let summary = self.tree.types.summary(variable.ty);
        let is_struct = matches!(self.tree.types.innermost(variable.ty), Type::Struct(_));
        // A resource is known by its global. The rest of a struct that holds one gets its own
        // variables when that is split.
        let value = match self.variables[id.index()] {
            _ if variable.name == Symbol::EMPTY || summary.has_ray_query => return,
            Some(Term::Value(value)) if !summary.has_opaque => value,
            Some(Term::Place(place))
                if (is_struct || !summary.has_opaque)
                    && place.form == Form::Plain
                    && place.class != StorageClass::PhysicalStorageBuffer =>
            {
                place.pointer
            }
            _ => return,
        };
        let (function, declared) = self.body.source;
        let mut parameters = self.tree.functions[declared].parameters.iter();
        let described = SourceVariable {
            name: variable.name,
            ty: self.ty(variable.ty),
            function,
            argument: parameters.position(|&it| it == id).map(|at| at as u32 + 1),
            span: variable.span,
        };
        if let Some(debug) = &mut self.ir.debug {
            let op = Op::Describe(debug.add_variable(described));
            let span = std::mem::replace(&mut self.span, variable.span);
            self.emit(op, TypeId::VOID, &[Operand::Value(value)]);
            self.span = span;
        }
    }
}
