//! Makes the instances of templates.

use super::{Instance, Pattern, Template};
use crate::check::hlsl::functions::Definition;
use crate::check::hlsl::names::{Argument, Declared, Meaning, Named, TemplateId};
use crate::check::hlsl::{Checker, messages};
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::DeclarationKind;
use crate::tree::{FunctionId, StructId, Type};

/// An instance's name leaves its arguments out beyond this length, which each level can double.
const LONGEST_ARGUMENTS: usize = 200;

impl Checker<'_> {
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
        let meaning = self.instantiating(span, |this| {
            let instance = this.complete_arguments(&given, span)?;
            match this.templates.instances.get(&instance) {
                Some(&known) => Some(known),
                None => this.instantiate(instance, span),
            }
        })?;
        self.templates.instances.insert(given, meaning);
        Some(meaning)
    }

    pub(super) fn complete_arguments(&mut self, given: &Instance, span: Span) -> Option<Instance> {
        let Template {
            name,
            primary,
            first,
            ..
        } = self.templates.table[given.template];
        let required = |pattern: Pattern| {
            let parameters = self.cx.syntax[pattern.parameters].iter();
            parameters
                .take_while(|parameter| parameter.default.is_none())
                .count()
        };
        let (least, most) = (
            required(first).min(required(primary)),
            primary.parameters.len(),
        );
        // A default means what it did where it is written.
        let (own, other) = match required(first) <= given.arguments.len() {
            true => (first, primary),
            false => (primary, first),
        };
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
        let arguments: Vec<_> = given.arguments.iter().copied().map(Some).collect();
        let (_, arguments) = self.bind(own, other.parameters, &arguments, span)?;
        Some(Instance {
            template: given.template,
            arguments,
        })
    }

    fn instantiate(&mut self, instance: Instance, span: Span) -> Option<Meaning> {
        let Template { name, primary, .. } = self.templates.table[instance.template];
        if let DeclarationKind::Struct(_) = self.cx.syntax.hlsl(primary.declaration).kind {
            let whole = self.instance_name(&instance);
            let id = self.add_instance(whole, primary.view.space, name.span);
            let meaning = Meaning::Type(Declared::of(Type::Struct(id)));
            self.templates.instances.insert(instance.clone(), meaning);
            self.templates.of_struct.insert(id, instance);
            return Some(meaning);
        }
        let (pattern, view) = self.best_pattern(&instance, span)?;
        let outer = self.enter(view);
        self.declaration(pattern.declaration);
        self.leave(outer);
        let meaning = self.lookup.declared_in(view.space, name.symbol)?.meaning;
        let is_broken = match meaning {
            Meaning::Type(declared) => declared.ty.is_error(),
            Meaning::Value(value) => self.cx.ty(value).is_error(),
            _ => false,
        };
        (!is_broken).then(|| *self.templates.instances.entry(instance).or_insert(meaning))
    }

    /// Defines a struct by the specialization that fits it best, unless that is only announced.
    pub(crate) fn define_instance(&mut self, id: StructId, span: Span) {
        let instance = self.templates.of_struct[&id].clone();
        let best = self.deeper(span, |this| this.best_pattern(&instance, span));
        // Matching may have needed the struct, and so have defined it.
        let is_due =
            |&(pattern, _): &(_, _)| !self.is_announcement(pattern) && !self.records.is_defined(id);
        let Some((pattern, view)) = best.filter(is_due) else {
            return;
        };
        self.lookup.set_parent(self.records.space(id), view.space);
        self.define_late(id, pattern.declaration, view, span);
        if !pattern.parameters.is_empty() {
            let template = &mut self.templates.table[instance.template];
            template.structs.push(id);
            for member in template.outside.clone() {
                let name = self.cx.module.types.structs[id].name;
                self.in_instance(name, span, |this| this.declare_outside_member(id, member));
            }
        }
    }

    /// As the user would write it.
    pub(super) fn spell_argument(&self, argument: Argument) -> String {
        match argument {
            Argument::Type(declared) => self.spell(declared.ty),
            Argument::Value(value) => value.to_string(),
            Argument::Template(template) => self
                .cx
                .text(self.templates.table[template].name.symbol)
                .to_owned(),
            Argument::BuiltIn(name) => self.cx.text(name).to_owned(),
        }
    }

    /// Defines an instance, and tells the errors of that `work` which one they are in.
    pub(crate) fn in_instance(
        &mut self,
        name: Symbol,
        span: Span,
        work: impl FnOnce(&mut Self) + Send,
    ) {
        self.loudly(|this| {
            let first = this.cx.diagnostics.count();
            this.deeper(span, |this| {
                work(this);
                Some(())
            });
            if this.cx.diagnostics.count() > first {
                let label = messages::instance_label(this.cx.text(name));
                this.cx.diagnostics.add_context(first, span, &label);
            }
        });
    }

    fn instance_name(&mut self, instance: &Instance) -> Symbol {
        let arguments = instance
            .arguments
            .iter()
            .map(|&argument| self.spell_argument(argument));
        let arguments = arguments.collect::<Vec<_>>().join(", ");
        let shown = if arguments.len() > LONGEST_ARGUMENTS {
            ".."
        } else {
            &arguments
        };
        let Template { name, home, .. } = self.templates.table[instance.template];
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
        } = self.templates.table[instance.template];
        let given: Vec<_> = instance.arguments.iter().copied().map(Some).collect();
        let signature = |this: &mut Self| {
            let (view, _) = this.bind(primary, primary.parameters, &given, span)?;
            let outer = this.enter(view);
            let signature = this.signature(primary.declaration, home, false);
            this.leave(outer);
            Some((signature, view))
        };
        let made = self.quietly(|this| this.instantiating(span, signature));
        let id = made.flatten().map(|(signature, view)| {
            let (declaration, whole) = (primary.declaration, self.instance_name(&instance));
            let id = self.add_function(whole, signature, name.span);
            if self.function_syntax(declaration).body.is_some() {
                self.define_function(id, Definition { declaration, view });
            }
            self.templates.of_function.insert(id, instance.clone());
            id
        });
        self.templates.functions.insert(instance, id);
        id
    }

    /// Whether `later` comes from another declaration of the template that `first` comes from.
    pub(crate) fn are_one_instance(&self, first: FunctionId, later: FunctionId) -> bool {
        let instances = &self.templates.of_function;
        let has_body = |instance: &Instance| {
            self.function_syntax(self.templates.table[instance.template].primary.declaration)
                .body
                .is_some()
        };
        match (instances.get(&first), instances.get(&later)) {
            (Some(one), Some(other)) => {
                one.arguments == other.arguments
                    && self.callable(first).takes_the_same(self.callable(later))
                    && !(has_body(one) && has_body(other))
            }
            _ => false,
        }
    }

    /// Looks for the body of an instance of a prototype, in the template that defines it.
    pub(crate) fn borrow_definition(&mut self, id: FunctionId, span: Span) {
        let Some(mut instance) = self.templates.of_function.get(&id).cloned() else {
            return;
        };
        let Template { name, home, .. } = self.templates.table[instance.template];
        for template in self.templates_named(home, name.symbol) {
            instance.template = template;
            if let Some(twin) = self.function_instance(instance.clone(), span)
                && let Some(definition) = self.callable(twin).definition()
                && self.are_one_instance(id, twin)
            {
                return self.adopt_definition(id, home, definition);
            }
        }
    }
}
