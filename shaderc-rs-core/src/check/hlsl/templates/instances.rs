//! Makes the instances of templates, within a budget.

use crate::arena::List;
use crate::check::hlsl::functions::Definition;
use crate::check::hlsl::names::Named;
use crate::check::hlsl::names::{Meaning, SpaceId};
use crate::check::hlsl::templates::{Argument, Instance, Template, TemplateId};
use crate::check::hlsl::types::Declared;
use crate::check::hlsl::{Checker, messages};
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::{DeclarationKind, TemplateParameter};
use crate::tree::{FunctionId, StructId, Type};

/// How deep the checker may have recursed where it starts on an instance.
const DEEPEST: u32 = 256;
/// The work budget: how many instances there may be, and expressions when another is begun.
const MOST_INSTANCES: u32 = 100_000;
const MOST_EXPRESSIONS: usize = 1 << 22;
/// An instance's name leaves its arguments out beyond this length, which each level can double.
const LONGEST_ARGUMENTS: usize = 200;

impl Checker<'_> {
    /// Draws on the work budget. If that is spent, an error says so.
    pub(crate) fn may_instantiate(&mut self, span: Span) -> bool {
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
    pub(crate) fn quietly<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> Option<T> {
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
    pub(crate) fn instance(&mut self, template: TemplateId, named: Named) -> Option<Meaning> {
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
    pub(crate) fn define_instance(&mut self, id: StructId, span: Span) {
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
    pub(crate) fn function_instance(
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
    pub(crate) fn are_one_instance(&self, first: FunctionId, later: FunctionId) -> bool {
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
    pub(crate) fn instantiate_body(&mut self, id: FunctionId, span: Span) {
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
    pub(crate) fn instantiate_bodies(&mut self) {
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
