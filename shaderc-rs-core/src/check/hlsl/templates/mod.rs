//! Templates: what each declares, and the instances that have been made of it.

mod arguments;
mod declare;
mod deduction;
mod first_phase;
mod instances;
mod keys;
mod operands;
mod ordering;
mod specializations;

use std::ops::{Index, IndexMut};

use super::names::Argument;
use super::names::{Declared, Meaning, SpaceId, TemplateId, View};
use crate::arena::{Arena, Id, List};
use crate::source::Span;
use crate::syntax::hlsl::{Function, TemplateParameter};
use crate::syntax::{DeclarationId, Name};
use crate::tree::{Few, FunctionId, StructId, Type};
use keys::{KeyId, Keys, Sparse};

#[derive(Default)]
pub(super) struct Templates {
    table: Table,
    /// Those that stand in no other template or function, each with its whole text.
    written: Vec<(Pattern, Span)>,
    /// The bodies that some instance has had checked.
    checked_bodies: Sparse<()>,
    keys: Keys,
    /// Those of structs, aliases and variables, under the arguments as given and as completed.
    instances: Sparse<Meaning>,
    /// `None` where the arguments do not make a signature.
    functions: Sparse<Option<FunctionId>>,
    of_struct: Sparse<KeyId>,
    of_function: Sparse<KeyId>,
    specializations: Arena<Specialization>,
    /// The last of the specializations that fix the same arguments, under those.
    last_specializations: Sparse<Id<Specialization>>,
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
    fixings: Vec<Few<bool>>,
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

struct Specialization {
    pattern: Pattern,
    /// The one before it that fixes the same arguments.
    earlier: Option<Id<Self>>,
}

#[derive(Clone)]
struct Instance {
    template: TemplateId,
    arguments: Few<Argument>,
}

impl Templates {
    pub(super) fn note_checked(&mut self, function: &Function) {
        if let Some(body) = function.body {
            self.checked_bodies.set(body, ());
        }
    }

    /// Inside an instance, the template's name stands for both.
    pub(super) fn named_by(&self, meaning: Meaning) -> Option<TemplateId> {
        match meaning {
            Meaning::Template(template) => Some(template),
            Meaning::Type(Declared {
                ty: Type::Struct(id),
                ..
            }) => Some(self.keys.template(self.of_struct.get(id)?)),
            _ => None,
        }
    }

    /// Empty if the struct is no instance.
    pub(super) fn arguments_of(&self, id: StructId) -> &[Argument] {
        self.of_struct
            .get(id)
            .map_or(&[], |key| self.keys.arguments(key))
    }

    fn struct_instance(&self, id: StructId) -> Option<Instance> {
        Some(self.keys.instance(self.of_struct.get(id)?))
    }

    fn function_instance(&self, id: FunctionId) -> Option<Instance> {
        Some(self.keys.instance(self.of_function.get(id)?))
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
