//! Declares templates and their specializations.

mod arguments;
mod deduction;
mod instances;
mod specializations;

use std::ops::Index;

use crate::arena::{Arena, Id, List};
use crate::check::hlsl::functions::{Candidate, Definition};
use crate::check::hlsl::names::Found;
use crate::check::hlsl::names::{Binding, Meaning, SpaceId};
use crate::check::hlsl::types::Declared;
use crate::check::hlsl::{Checker, messages};
use crate::diagnostic::Diagnostics;
use crate::hash::Map;
use crate::source::Symbol;
use crate::syntax::hlsl::{DeclarationKind, TemplateParameter};
use crate::syntax::{DeclarationId, Name, Segment, TemplateArgument};
use crate::tree::{FunctionId, StructId, Type};

pub(crate) type TemplateId = Id<Template>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Argument {
    Type(Declared),
    Value(i64),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Instance {
    pub(crate) template: TemplateId,
    pub(crate) arguments: Vec<Argument>,
}

/// A declaration with the parameters that stand before it.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    pub(crate) parameters: List<TemplateParameter>,
    pub(crate) declaration: DeclarationId,
    pub(crate) space: SpaceId,
}

pub(crate) struct Template {
    pub(crate) name: Name,
    /// The space that it is a member of.
    pub(crate) home: SpaceId,
    pub(crate) primary: Pattern,
    /// Those of its first declaration, which has the defaults.
    pub(crate) first_parameters: List<TemplateParameter>,
    pub(crate) specializations: Vec<Pattern>,
    /// The members that are defined outside the struct.
    pub(crate) outside: Vec<Pattern>,
    pub(crate) structs: Vec<StructId>,
}

#[derive(Default)]
pub(crate) struct Templates {
    pub(crate) templates: Arena<Template>,
    pub(crate) instances: Map<Instance, Meaning>,
    /// `None` where the arguments do not make a signature.
    pub(crate) functions: Map<Instance, Option<FunctionId>>,
    /// How deep the checker has recursed, across all instances in the making.
    pub(crate) depth: u32,
    pub(crate) spent: u32,
    pub(crate) is_exhausted: bool,
    /// The real diagnostics, while errors only rule out a candidate.
    pub(crate) shelved: Option<Diagnostics>,
}

impl Index<TemplateId> for Templates {
    type Output = Template;

    fn index(&self, id: TemplateId) -> &Template {
        &self.templates[id]
    }
}

impl Checker<'_> {
    pub(crate) fn template(
        &mut self,
        parameters: List<TemplateParameter>,
        declaration: DeclarationId,
    ) {
        let syntax = self.cx.syntax;
        let space = self.enclosing_space();
        let pattern = Pattern {
            parameters,
            declaration,
            space,
        };
        let mut inner = syntax.hlsl(declaration);
        if self.is_2018() {
            self.cx
                .report(messages::needs_2021("templates", inner.span));
        }
        while let DeclarationKind::Template { declaration, .. } = inner.kind {
            inner = syntax.hlsl(declaration);
        }
        let is_nested = matches!(
            syntax.hlsl(declaration).kind,
            DeclarationKind::Template { .. }
        );
        let (owner, name) = match inner.kind {
            DeclarationKind::Function(function) => (function.owner, function.name),
            DeclarationKind::Struct(definition) => (List::EMPTY, definition.name),
            DeclarationKind::Variables { declarators, .. }
            | DeclarationKind::Typedef { declarators, .. }
                if declarators.len() == 1 =>
            {
                (syntax[declarators][0].owner, syntax[declarators][0].name)
            }
            _ => return self.cx.report(messages::bad_template(inner.span)),
        };
        match (self.template_owner(owner), inner.kind) {
            (Some(_), _) if parameters.is_empty() => self.declaration(declaration),
            (Some(template), _) if space == self.spaces.namespace_around(space) => {
                self.outside_member(template, pattern)
            }
            _ if is_nested => self.cx.report(messages::bad_template(inner.span)),
            (_, DeclarationKind::Function(_)) => self.function_template(pattern),
            _ => self.type_or_variable_template(name, pattern),
        }
    }

    fn add_template(&mut self, name: Name, home: SpaceId, primary: Pattern) -> TemplateId {
        self.templates.templates.push(Template {
            name,
            home,
            primary,
            first_parameters: primary.parameters,
            specializations: Vec::new(),
            outside: Vec::new(),
            structs: Vec::new(),
        })
    }

    /// The `S` of `S<T>::member`.
    fn template_owner(&mut self, owner: List<Segment>) -> Option<TemplateId> {
        let position = self.cx.syntax[owner]
            .iter()
            .position(|segment| segment.arguments.is_some())?;
        match self.find_segments(owner.part(0, position + 1)).found {
            Found::Declared(meaning, _) => self.template_of(meaning),
            _ => None,
        }
    }

    /// Inside an instance, the template's name stands for both.
    pub(crate) fn template_of(&self, meaning: Meaning) -> Option<TemplateId> {
        match meaning {
            Meaning::Template(template) => Some(template),
            Meaning::Type(Declared {
                ty: Type::Struct(id),
                ..
            }) => Some(self.records[&id].instance.as_ref()?.template),
            _ => None,
        }
    }

    /// The `<int, N>` of a struct or variable that is a specialization.
    pub(crate) fn specialization_of(&self, pattern: Pattern) -> Option<List<TemplateArgument>> {
        match self.cx.syntax.hlsl(pattern.declaration).kind {
            DeclarationKind::Struct(definition) => definition.specialization,
            DeclarationKind::Variables { declarators, .. } => {
                self.cx.syntax[declarators][0].specialization
            }
            _ => None,
        }
    }

    fn type_or_variable_template(&mut self, name: Name, pattern: Pattern) {
        let is_specialization = self.specialization_of(pattern).is_some();
        let earlier = match self.declared_here(name.symbol).map(|found| found.meaning) {
            Some(Meaning::Template(template)) => Some(template),
            _ => None,
        };
        match earlier {
            Some(template) if is_specialization => self.templates.templates[template]
                .specializations
                .push(pattern),
            None if is_specialization => self.cx.report(messages::wrong_kind(
                self.cx.text(name.symbol),
                "template",
                name.span,
            )),
            Some(_) if self.is_announcement(pattern) => {}
            Some(template) if self.is_announcement(self.templates[template].primary) => {
                self.templates.templates[template].primary = pattern;
                for id in self.templates[template].structs.clone() {
                    self.define_instance(id, name.span);
                }
            }
            _ => {
                let template = self.add_template(name, self.space, pattern);
                self.declare(name, Meaning::Template(template));
            }
        }
    }

    pub(crate) fn is_announcement(&self, pattern: Pattern) -> bool {
        let kind = &self.cx.syntax.hlsl(pattern.declaration).kind;
        matches!(kind, DeclarationKind::Struct(definition) if definition.members.is_none())
    }

    fn outside_member(&mut self, template: TemplateId, member: Pattern) {
        self.templates.templates[template].outside.push(member);
        for id in self.templates[template].structs.clone() {
            self.declare_outside_member(id, member);
        }
    }

    pub(crate) fn declare_outside_member(&mut self, id: StructId, member: Pattern) {
        let Some(instance) = self.records[&id].instance.clone() else {
            return;
        };
        let owner = self.owner_arguments(member.declaration);
        if let Some(space) = self.match_pattern(member, owner, &instance) {
            let outer = self.enter(space);
            // A specialization need not have the member.
            match self.templates[instance.template].specializations.is_empty() {
                true => self.declaration(member.declaration),
                false => drop(self.quietly(|this| this.declaration(member.declaration))),
            }
            self.leave(outer);
        }
    }

    /// The `<T>` of `S<T>::member`.
    fn owner_arguments(&self, member: DeclarationId) -> List<TemplateArgument> {
        let syntax = self.cx.syntax;
        let owner = match syntax.hlsl(member).kind {
            DeclarationKind::Template { declaration, .. } => {
                return self.owner_arguments(declaration);
            }
            DeclarationKind::Function(function) => function.owner,
            DeclarationKind::Variables { declarators, .. } => syntax[declarators][0].owner,
            _ => List::EMPTY,
        };
        syntax[owner]
            .iter()
            .find_map(|segment| segment.arguments)
            .unwrap_or(List::EMPTY)
    }

    /// A prototype and its definition are two templates, whose instances find each other.
    fn function_template(&mut self, mut pattern: Pattern) {
        let written = self.function_syntax(pattern.declaration);
        let mut home = self.space;
        if !written.owner.is_empty() {
            let Some(owner) = self.find_space(written.owner) else {
                return;
            };
            (home, pattern.space) = (owner, self.space_outside(owner));
        }
        if pattern.parameters.is_empty() {
            return self.specialize_function(home, pattern);
        }
        let template = self.add_template(written.name, home, pattern);
        let outer = std::mem::replace(&mut self.space, home);
        self.add_overload(written.name, Candidate::Template(template));
        self.space = outer;
    }

    /// `template<> float twice<float>(float x) { .. }` gives one instance another body.
    fn specialize_function(
        &mut self,
        home: SpaceId,
        Pattern {
            declaration, space, ..
        }: Pattern,
    ) {
        let written = self.function_syntax(declaration);
        let outer = self.enter(space);
        let signature = self.signature(declaration, home, false);
        let explicit = self.template_arguments(written.specialization);
        self.leave(outer);
        let Some(explicit) = explicit else {
            return;
        };
        let types: Vec<_> = signature
            .callable
            .parameters
            .iter()
            .map(|parameter| Declared::of(parameter.ty))
            .collect();
        let mut found = None;
        for template in self.templates_named(home, written.name.symbol) {
            let deduced = self.deduce_function(template, &explicit, &types, Some(signature.result));
            if let Some(id) = deduced.and_then(|arguments| {
                self.function_instance(
                    Instance {
                        template,
                        arguments,
                    },
                    written.name.span,
                )
            }) && self.callables[&id].takes_the_same(&signature.callable)
                && found.is_none_or(|(_, other)| {
                    self.specificity_of_function(template) > self.specificity_of_function(other)
                })
            {
                found = Some((id, template));
            }
        }
        let name = self.cx.text(written.name.symbol);
        match found {
            None => self
                .cx
                .report(messages::nothing_to_specialize(name, written.name.span)),
            Some((id, _)) if self.callables[&id].is_started => self
                .cx
                .report(messages::late_specialization(name, written.name.span)),
            Some((id, _)) => {
                let callable = self.callable_mut(id);
                callable.definition = None;
                callable.instruction = signature.callable.instruction.or(callable.instruction);
                if self.redeclare(id, signature, written) && written.body.is_some() {
                    self.callable_mut(id).definition = Some(Definition { declaration, space });
                    self.demand_body(id, written.name.span);
                }
            }
        }
    }

    pub(crate) fn templates_named(&self, home: SpaceId, name: Symbol) -> Vec<TemplateId> {
        let Some(Binding {
            meaning: Meaning::Functions(set),
            ..
        }) = self.spaces.own(home, name)
        else {
            return Vec::new();
        };
        let templates = self.overloads[set]
            .iter()
            .filter_map(|&candidate| match candidate {
                Candidate::Template(template) => Some(template),
                Candidate::Function(_) => None,
            });
        templates.collect()
    }
}
