//! Templates: what each declares, and the instances that have been made of it.

mod arguments;
mod declare;
mod deduction;
mod first_phase;
mod instances;
mod operands;
mod ordering;
mod specializations;

use std::ops::{Index, IndexMut};

use super::names::Argument;
use super::names::{Declared, Meaning, SpaceId, TemplateId, View};
use crate::arena::List;
use crate::hash::{Map, Set};
use crate::source::Span;
use crate::syntax::hlsl::{Function, TemplateParameter};
use crate::syntax::{DeclarationId, Name, StmtId};
use crate::tree::{FunctionId, StructId, Type};

#[derive(Default)]
pub(super) struct Templates {
    table: Table,
    /// Those that stand in no other template or function, each with its whole text.
    written: Vec<(Pattern, Span)>,
    /// The bodies that some instance has had checked.
    checked_bodies: Set<StmtId>,
    /// Those of structs, aliases and variables, under the arguments as given and as completed.
    instances: Map<Instance, Meaning>,
    /// `None` where the arguments do not make a signature.
    functions: Map<Instance, Option<FunctionId>>,
    of_struct: Map<StructId, Instance>,
    of_function: Map<FunctionId, Instance>,
    /// The specializations, under those of their arguments that are fixed.
    specializations: Map<(TemplateId, Vec<Option<Argument>>), Vec<Pattern>>,
}

#[derive(Default)]
struct Table(Vec<Template>);

struct Template {
    name: Name,
    /// The space that it is a member of.
    home: SpaceId,
    primary: Pattern,
    /// Its first declaration, which may be the one with the defaults.
    first: Pattern,
    /// Each way in which some specialization fixes arguments: for each, whether it does.
    fixings: Vec<Vec<bool>>,
    /// The members that are defined outside the struct.
    outside: Vec<Pattern>,
    /// The instances that the primary or a partial specialization has defined.
    structs: Vec<StructId>,
}

/// A declaration with the parameters that stand before it.
#[derive(Clone, Copy)]
struct Pattern {
    parameters: List<TemplateParameter>,
    declaration: DeclarationId,
    view: View,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Instance {
    template: TemplateId,
    arguments: Vec<Argument>,
}

impl Templates {
    pub(super) fn note_checked(&mut self, function: &Function) {
        self.checked_bodies.extend(function.body);
    }

    /// Inside an instance, the template's name stands for both.
    pub(super) fn named_by(&self, meaning: Meaning) -> Option<TemplateId> {
        match meaning {
            Meaning::Template(template) => Some(template),
            Meaning::Type(Declared {
                ty: Type::Struct(id),
                ..
            }) => Some(self.of_struct.get(&id)?.template),
            _ => None,
        }
    }

    /// Empty if the struct is no instance.
    pub(super) fn arguments_of(&self, id: StructId) -> &[Argument] {
        let instance = self.of_struct.get(&id);
        instance.map_or(&[], |instance| &instance.arguments)
    }
}

impl Index<TemplateId> for Table {
    type Output = Template;

    fn index(&self, id: TemplateId) -> &Template {
        &self.0[id.0 as usize]
    }
}

impl IndexMut<TemplateId> for Table {
    fn index_mut(&mut self, id: TemplateId) -> &mut Template {
        &mut self.0[id.0 as usize]
    }
}
