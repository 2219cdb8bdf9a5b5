//! Templates and their instances.

use std::ops::{Index, RangeInclusive};

use super::functions::{Candidate, Definition};
use super::lookup::{Found, Named};
use super::spaces::{Binding, Meaning, SpaceId};
use super::types::Declared;
use super::{Checker, messages};
use crate::arena::{Arena, Id, List};
use crate::diagnostic::Diagnostics;
use crate::hash::Map;
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::{DeclarationKind, TemplateParameter};
use crate::syntax::{DeclarationId, Name, Segment, TemplateArgument};
use crate::tree::{FunctionId, Number, Scalar, Shape, StructId, Type};

/// How deep the checker may have recursed where it starts on an instance.
const DEEPEST: u32 = 256;
/// The work budget: how many instances there may be, and expressions when another is begun.
const MOST_INSTANCES: u32 = 100_000;
const MOST_EXPRESSIONS: usize = 1 << 22;
/// An instance's name leaves its arguments out beyond this length, which each level can double.
const LONGEST_ARGUMENTS: usize = 200;

pub(super) type TemplateId = Id<Template>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Argument {
    Type(Declared),
    Value(i64),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Instance {
    pub(super) template: TemplateId,
    pub(super) arguments: Vec<Argument>,
}

/// A declaration with the parameters that stand before it.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub(super) parameters: List<TemplateParameter>,
    pub(super) declaration: DeclarationId,
    pub(super) space: SpaceId,
}

pub(super) struct Template {
    pub(super) name: Name,
    /// The space that it is a member of.
    pub(super) home: SpaceId,
    pub(super) primary: Pattern,
    /// Those of its first declaration, which has the defaults.
    pub(super) first_parameters: List<TemplateParameter>,
    pub(super) specializations: Vec<Pattern>,
    /// The members that are defined outside the struct.
    outside: Vec<Pattern>,
    structs: Vec<StructId>,
}

#[derive(Default)]
pub(super) struct Templates {
    templates: Arena<Template>,
    instances: Map<Instance, Meaning>,
    /// `None` where the arguments do not make a signature.
    functions: Map<Instance, Option<FunctionId>>,
    /// How deep the checker has recursed, across all instances in the making.
    pub(super) depth: u32,
    spent: u32,
    is_exhausted: bool,
    /// The real diagnostics, while errors only rule out a candidate.
    shelved: Option<Diagnostics>,
}

impl Index<TemplateId> for Templates {
    type Output = Template;

    fn index(&self, id: TemplateId) -> &Template {
        &self.templates[id]
    }
}

impl Checker<'_> {
    pub(super) fn template(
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
    pub(super) fn template_of(&self, meaning: Meaning) -> Option<TemplateId> {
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
    pub(super) fn specialization_of(&self, pattern: Pattern) -> Option<List<TemplateArgument>> {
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

    pub(super) fn is_announcement(&self, pattern: Pattern) -> bool {
        matches!(self.cx.syntax.hlsl(pattern.declaration).kind, DeclarationKind::Struct(definition) if definition.members.is_none())
    }

    fn outside_member(&mut self, template: TemplateId, member: Pattern) {
        self.templates.templates[template].outside.push(member);
        for id in self.templates[template].structs.clone() {
            self.declare_outside_member(id, member);
        }
    }

    fn declare_outside_member(&mut self, id: StructId, member: Pattern) {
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

    fn templates_named(&self, home: SpaceId, name: Symbol) -> Vec<TemplateId> {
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

    /// `None` after an error.
    pub(super) fn template_arguments(
        &mut self,
        written: Option<List<TemplateArgument>>,
    ) -> Option<Vec<Argument>> {
        let Some(written) = written else {
            return Some(Vec::new());
        };
        let arguments: Vec<_> = self.cx.syntax[written]
            .iter()
            .map(|&argument| self.template_argument(argument))
            .collect();
        arguments.into_iter().collect()
    }

    pub(super) fn template_argument(&mut self, written: TemplateArgument) -> Option<Argument> {
        match written {
            TemplateArgument::Type(ty) => {
                let declared = self.resolve(ty);
                (!declared.ty.is_error()).then_some(Argument::Type(declared))
            }
            TemplateArgument::Value(value) => {
                if let Some(declared) = self.type_named_by(value) {
                    return (!declared.ty.is_error()).then_some(Argument::Type(declared));
                }
                let value = self.integer_constant(value);
                self.known_integer(value, "a template's argument")
                    .map(Argument::Value)
            }
        }
    }

    pub(super) fn type_argument(&mut self, argument: Argument, span: Span) -> Option<Declared> {
        match argument {
            Argument::Type(declared) => return Some(declared),
            Argument::Value(value) => {
                self.cx
                    .report(messages::wrong_argument("a type", &value.to_string(), span))
            }
        }
        None
    }

    pub(super) fn value_argument(&mut self, argument: Argument, span: Span) -> Option<i64> {
        match argument {
            Argument::Value(value) => return Some(value),
            Argument::Type(declared) => self.cx.report(messages::wrong_argument(
                "a number",
                &self.spell(declared.ty),
                span,
            )),
        }
        None
    }

    pub(super) fn count_argument(
        &mut self,
        argument: Argument,
        range: RangeInclusive<u32>,
        span: Span,
    ) -> Option<u32> {
        let value = self.value_argument(argument, span)?;
        let count = u32::try_from(value)
            .ok()
            .filter(|count| range.contains(count));
        if count.is_none() {
            let wanted = format!("a number from {} to {}", range.start(), range.end());
            self.cx
                .report(messages::wrong_argument(&wanted, &value.to_string(), span));
        }
        count
    }

    /// A space in which the pattern's parameters name the arguments. Missing ones get the
    /// `defaults`' own, and numbers are cut to their parameters' types.
    pub(super) fn bind(
        &mut self,
        pattern: Pattern,
        defaults: List<TemplateParameter>,
        given: &[Option<Argument>],
        span: Span,
    ) -> Option<(SpaceId, Vec<Argument>)> {
        let space = self.spaces.add_unnamed(pattern.space);
        self.spaces[space].is_in_template = true;
        let outer = self.enter(space);
        let (syntax, mut arguments) =
            (self.cx.syntax, Vec::with_capacity(pattern.parameters.len()));
        for (position, parameter) in syntax[pattern.parameters].iter().enumerate() {
            let default = syntax[defaults]
                .get(position)
                .and_then(|first| first.default)
                .or(parameter.default);
            let argument = given
                .get(position)
                .copied()
                .flatten()
                .or_else(|| self.template_argument(default?));
            match argument.and_then(|argument| self.bind_parameter(parameter, argument, span)) {
                Some(argument) => arguments.push(argument),
                None => break,
            }
        }
        self.leave(outer);
        (arguments.len() == pattern.parameters.len()).then_some((space, arguments))
    }

    fn bind_parameter(
        &mut self,
        parameter: &TemplateParameter,
        argument: Argument,
        span: Span,
    ) -> Option<Argument> {
        let Some(written) = parameter.ty else {
            let declared = self.type_argument(argument, span)?;
            self.declare(parameter.name, Meaning::Type(declared));
            return Some(argument);
        };
        let (value, ty) = (
            self.value_argument(argument, span)?,
            self.resolve(written).ty,
        );
        let number = match ty {
            Type::Error => return None,
            Type::Numeric(scalar, Shape::Scalar) if !scalar.is_float() => {
                Number::from_int(Scalar::I64, value).convert(Scalar::I64, scalar)
            }
            _ => {
                let span = self.cx.syntax[written].span;
                self.cx.report(messages::wrong_type(
                    "a template's parameter",
                    "an integer",
                    &self.spell(ty),
                    span,
                ));
                return None;
            }
        };
        let value = self.cx.module.filled(number, ty, parameter.name.span);
        self.declare(parameter.name, Meaning::Constant(value, None));
        Some(Argument::Value(number.as_int()))
    }

    /// Draws on the work budget. If that is spent, an error says so.
    pub(super) fn may_instantiate(&mut self, span: Span) -> bool {
        let templates = &mut self.templates;
        templates.spent += 1;
        let problem = match templates.depth > DEEPEST {
            _ if templates.is_exhausted => None,
            true => Some(messages::instances_too_deep(span)),
            false
                if templates.spent > MOST_INSTANCES
                    || self.cx.module.exprs.len()
                        > MOST_EXPRESSIONS + self.cx.syntax.expression_count() * 4 =>
            {
                Some(messages::too_many_instances(span))
            }
            false => return true,
        };
        templates.is_exhausted = true;
        if let Some(problem) = problem {
            self.loudly(|this| this.cx.report(problem));
        }
        false
    }

    /// `None` if `attempt` has errors, which are not shown.
    pub(super) fn quietly<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let mut outer = Some(std::mem::take(self.cx.diagnostics));
        if self.templates.shelved.is_none() {
            self.templates.shelved = outer.take();
        }
        let result = attempt(self);
        let outer = outer
            .or_else(|| self.templates.shelved.take())
            .unwrap_or_default();
        let own = std::mem::replace(self.cx.diagnostics, outer);
        (!own.has_errors() && !self.templates.is_exhausted).then_some(result)
    }

    /// Shows the errors of `work` even in a quiet attempt, since what it makes is kept.
    fn loudly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let quiet = self
            .templates
            .shelved
            .take()
            .map(|real| std::mem::replace(self.cx.diagnostics, real));
        let result = work(self);
        self.templates.shelved = quiet.map(|quiet| std::mem::replace(self.cx.diagnostics, quiet));
        result
    }

    /// What a template of structs, aliases or variables means with the arguments of `named`.
    pub(super) fn instance(&mut self, template: TemplateId, named: Named) -> Option<Meaning> {
        let span = named.name.span;
        let given = Instance {
            template,
            arguments: self.template_arguments(named.arguments)?,
        };
        if let Some(&known) = self.templates.instances.get(&given) {
            return Some(known);
        }
        let (space, instance) = self.complete_arguments(&given, span)?;
        let meaning = match self.templates.instances.get(&instance) {
            Some(&known) => known,
            None => {
                self.templates.depth += 4;
                let meaning = self.instantiate(instance, space, span);
                self.templates.depth -= 4;
                meaning?
            }
        };
        self.templates.instances.insert(given, meaning);
        Some(meaning)
    }

    fn complete_arguments(&mut self, given: &Instance, span: Span) -> Option<(SpaceId, Instance)> {
        let Template {
            name,
            primary,
            first_parameters,
            ..
        } = self.templates[given.template];
        let required = |parameters: List<TemplateParameter>| {
            self.cx.syntax[parameters]
                .iter()
                .take_while(|parameter| parameter.default.is_none())
                .count()
        };
        let (least, most) = (
            required(first_parameters).min(required(primary.parameters)),
            primary.parameters.len(),
        );
        if !(least..=most).contains(&given.arguments.len()) {
            self.cx.report(messages::template_arity(
                self.cx.text(name.symbol),
                least,
                most,
                given.arguments.len(),
                span,
            ));
            return None;
        }
        self.may_instantiate(span).then_some(())?;
        let arguments: Vec<_> = given.arguments.iter().copied().map(Some).collect();
        let (space, arguments) = self.bind(primary, first_parameters, &arguments, span)?;
        Some((
            space,
            Instance {
                template: given.template,
                arguments,
            },
        ))
    }

    fn instantiate(&mut self, instance: Instance, space: SpaceId, span: Span) -> Option<Meaning> {
        let Template { name, primary, .. } = self.templates[instance.template];
        if let DeclarationKind::Struct(_) = self.cx.syntax.hlsl(primary.declaration).kind {
            let whole = self.instance_name(&instance);
            let id = self.add_record(whole, space, name.span);
            let meaning = Meaning::Type(Declared::of(Type::Struct(id)));
            self.templates.instances.insert(instance.clone(), meaning);
            self.record_mut(id).instance = Some(instance.clone());
            self.define_instance(id, span);
            self.templates.templates[instance.template].structs.push(id);
            return Some(meaning);
        }
        let (declaration, space) = self.best_pattern(&instance, span)?;
        let outer = self.enter(space);
        self.declaration(declaration);
        self.leave(outer);
        let meaning = self.spaces.own(space, name.symbol)?.meaning;
        if let Meaning::Type(Declared {
            ty: Type::Error, ..
        }) = meaning
        {
            return None;
        }
        self.templates.instances.insert(instance, meaning);
        Some(meaning)
    }

    /// Defines a struct by the specialization that fits it best.
    fn define_instance(&mut self, id: StructId, span: Span) {
        let (Some(instance), false) = (
            self.records[&id].instance.clone(),
            self.records[&id].is_complete,
        ) else {
            return;
        };
        let Some((declaration, parameters)) = self.best_pattern(&instance, span) else {
            return;
        };
        let DeclarationKind::Struct(ref definition) = self.cx.syntax.hlsl(declaration).kind else {
            return;
        };
        self.spaces[self.records[&id].space].parent = Some(parameters);
        self.in_instance(self.cx.module.types.structs[id].name, span, |this| {
            this.define_record(id, definition);
            if this.records[&id].is_complete {
                for member in this.templates[instance.template].outside.clone() {
                    this.declare_outside_member(id, member);
                }
            }
        });
    }

    /// Tells the errors of `work` which instance they are in.
    fn in_instance(&mut self, name: Symbol, span: Span, work: impl FnOnce(&mut Self)) {
        self.loudly(|this| {
            let first = this.cx.diagnostics.count();
            work(this);
            if this.cx.diagnostics.count() > first {
                let label = messages::instance_label(this.cx.text(name));
                this.cx.diagnostics.add_context(first, span, &label);
            }
        });
    }

    fn instance_name(&mut self, instance: &Instance) -> Symbol {
        let arguments = instance.arguments.iter().map(|argument| match *argument {
            Argument::Type(declared) => self.spell(declared.ty),
            Argument::Value(value) => value.to_string(),
        });
        let arguments = arguments.collect::<Vec<_>>().join(", ");
        let shown = if arguments.len() > LONGEST_ARGUMENTS {
            ".."
        } else {
            &arguments
        };
        let Template { name, home, .. } = self.templates[instance.template];
        let name = self.qualified(home, name.symbol);
        let text = format!("{}<{shown}>", self.cx.text(name));
        self.cx.names.intern(&text)
    }

    /// The function with these arguments, as yet without a body.
    pub(super) fn function_instance(
        &mut self,
        instance: Instance,
        span: Span,
    ) -> Option<FunctionId> {
        if let Some(&known) = self.templates.functions.get(&instance) {
            return known;
        }
        let Template {
            name,
            home,
            primary,
            ..
        } = self.templates[instance.template];
        let given: Vec<_> = instance.arguments.iter().copied().map(Some).collect();
        self.templates.depth += 4;
        let made = self.quietly(|this| {
            this.may_instantiate(span).then_some(())?;
            let (space, _) = this.bind(primary, primary.parameters, &given, span)?;
            let outer = this.enter(space);
            let signature = this.signature(primary.declaration, home, false);
            this.leave(outer);
            Some((signature, space))
        });
        self.templates.depth -= 4;
        let id = made.flatten().map(|(mut signature, space)| {
            let declaration = primary.declaration;
            signature.callable.definition = self
                .function_syntax(declaration)
                .body
                .map(|_| Definition { declaration, space });
            signature.callable.instance = Some(instance.clone());
            let whole = self.instance_name(&instance);
            self.add_function(whole, signature, name.span)
        });
        self.templates.functions.insert(instance, id);
        id
    }

    /// Whether `later` comes from another declaration of the template that `first` comes from.
    pub(super) fn are_one_instance(&self, first: FunctionId, later: FunctionId) -> bool {
        let (first, later) = (&self.callables[&first], &self.callables[&later]);
        let has_body = |instance: &Instance| {
            self.function_syntax(self.templates[instance.template].primary.declaration)
                .body
                .is_some()
        };
        match (&first.instance, &later.instance) {
            (Some(one), Some(other)) => {
                one.arguments == other.arguments
                    && first.takes_the_same(later)
                    && !(has_body(one) && has_body(other))
            }
            _ => false,
        }
    }

    /// Checks the body of a function that is called at `span`.
    pub(super) fn instantiate_body(&mut self, id: FunctionId, span: Span) {
        let Some(Definition { space, .. }) = self.callables[&id].definition else {
            return;
        };
        self.templates.depth += 8;
        if !self.spaces[space].is_in_template {
            self.loudly(|this| this.check_body(id));
        } else if self.may_instantiate(span) {
            self.in_instance(self.cx.module.functions[id].name, span, |this| {
                this.check_body(id)
            });
        }
        self.templates.depth -= 8;
    }

    /// Checks the bodies that had to wait for the end of the file.
    pub(super) fn instantiate_bodies(&mut self) {
        while let Some((id, span)) = self.functions.demanded.pop() {
            if self.callables[&id].definition.is_none() {
                self.borrow_definition(id, span);
            }
            if !self.callables[&id].is_started {
                self.instantiate_body(id, span);
            }
        }
    }

    /// Gives an instance of a prototype the body of the template that defines it.
    fn borrow_definition(&mut self, id: FunctionId, span: Span) {
        let Some(Instance {
            template,
            arguments,
        }) = self.callables[&id].instance.clone()
        else {
            return;
        };
        let Template { name, home, .. } = self.templates[template];
        for template in self.templates_named(home, name.symbol) {
            let arguments = arguments.clone();
            if let Some(twin) = self.function_instance(
                Instance {
                    template,
                    arguments,
                },
                span,
            ) && let Some(definition) = self.callables[&twin].definition
                && self.are_one_instance(id, twin)
            {
                let outer = self.enter(definition.space);
                let signature = self.signature(definition.declaration, home, false);
                self.leave(outer);
                self.adopt_names(id, signature, self.cx.module.functions[twin].span);
                self.callable_mut(id).definition = Some(definition);
                return;
            }
        }
    }
}
