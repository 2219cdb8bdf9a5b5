//! Makes the instances of templates.

use super::arguments::stated;
use super::keys::KeyId;
use super::{Instance, Pattern, Template};
use crate::check::hlsl::functions::Definition;
use crate::check::hlsl::names::{Argument, Declared, Meaning, Named, TemplateId};
use crate::check::hlsl::{Checker, messages};
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::DeclarationKind;
use crate::tree::{Few, FunctionId, StructId, Type};

/// An instance's name leaves its arguments out beyond this length, which each level can double.
const LONGEST_ARGUMENTS: usize = 200;

impl Checker<'_> {
    /// What a template of structs, aliases or variables means with the arguments of `named`.
    pub(crate) fn instance(&mut self, template: TemplateId, named: Named) -> Option<Meaning> {
        let (span, given) = (named.name.span, self.template_arguments(named.arguments)?);
        let key = self.templates.keys.intern(template, &given);
        if let Some(known) = self.templates.instances.get(key) {
            return Some(known);
        }
        let meaning = self.instantiating(span, |this| {
            let arguments = this.complete_arguments(template, &given, span)?;
            let key = if arguments == given {
                key
            } else {
                this.templates.keys.intern(template, &arguments)
            };
            this.templates
                .instances
                .get(key)
                .or_else(|| this.instantiate(key, span))
        })?;
        self.templates.instances.set(key, meaning);
        Some(meaning)
    }

    /// With the defaults, and with numbers cut to their parameters' types.
    pub(super) fn complete_arguments(
        &mut self,
        template: TemplateId,
        given: &[Argument],
        span: Span,
    ) -> Option<Few<Argument>> {
        let Template {
            name,
            primary,
            first,
            ..
        } = self.templates.table[template];
        if self.fit_as_they_are(primary, given) {
            return Some(Few::of(given));
        }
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
        let (own, other) = match required(first) <= given.len() {
            true => (first, primary),
            false => (primary, first),
        };
        if !(least..=most).contains(&given.len()) {
            self.cx.report(messages::template_arity(
                self.cx.text(name.symbol),
                least,
                most,
                given.len(),
                span,
            ));
            return None;
        }
        Some(self.bind(own, other.parameters, &stated(given), span)?.1)
    }

    fn instantiate(&mut self, key: KeyId, span: Span) -> Option<Meaning> {
        let instance = self.templates.keys.instance(key);
        let Template { name, primary, .. } = self.templates.table[instance.template];
        if let DeclarationKind::Struct(_) = self.cx.syntax.hlsl(primary.declaration).kind {
            let whole = self.instance_name(&instance);
            let id = self.add_instance(whole, primary.view.space, name.span);
            let meaning = Meaning::Type(Declared::of(Type::Struct(id)));
            self.templates.instances.set(key, meaning);
            self.templates.of_struct.set(id, key);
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
        if !is_broken && self.templates.instances.get(key).is_none() {
            self.templates.instances.set(key, meaning);
        }
        self.templates.instances.get(key).filter(|_| !is_broken)
    }

    /// Defines a struct by the specialization that fits it best, unless that is only announced.
    pub(crate) fn define_instance(&mut self, id: StructId, span: Span) {
        let instance = self
            .templates
            .struct_instance(id)
            .expect("a template has made it");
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
        let Template { name, home, .. } = self.templates.table[instance.template];
        let name = self.lookup.qualified(&mut self.cx, home, name.symbol);
        let mut text = String::with_capacity(64) + self.cx.text(name) + "<";
        let start = text.len();
        for (position, &argument) in instance.arguments.iter().enumerate() {
            text += if position > 0 { ", " } else { "" };
            text += &self.spell_argument(argument);
        }
        if text.len() - start > LONGEST_ARGUMENTS {
            text.replace_range(start.., "..");
        }
        self.cx.names.intern(&(text + ">"))
    }

    /// The function with these arguments, as yet without a body.
    pub(super) fn function_instance(
        &mut self,
        instance: Instance,
        span: Span,
    ) -> Option<FunctionId> {
        let key = self
            .templates
            .keys
            .intern(instance.template, &instance.arguments);
        if let Some(known) = self.templates.functions.get(key) {
            return known;
        }
        let Template {
            name,
            home,
            primary,
            ..
        } = self.templates.table[instance.template];
        let given = stated(&instance.arguments);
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
            self.templates.of_function.set(id, key);
            id
        });
        self.templates.functions.set(key, id);
        id
    }

    /// Whether `later` comes from another declaration of the template that `first` comes from.
    pub(crate) fn are_one_instance(&self, first: FunctionId, later: FunctionId) -> bool {
        let has_body = |instance: &Instance| {
            self.function_syntax(self.templates.table[instance.template].primary.declaration)
                .body
                .is_some()
        };
        match (
            &self.templates.function_instance(first),
            &self.templates.function_instance(later),
        ) {
            (Some(one), Some(other)) => {
                one.arguments == other.arguments
                    && self.functions[first].takes_the_same(&self.functions[later])
                    && !(has_body(one) && has_body(other))
            }
            _ => false,
        }
    }

    /// Looks for the body of an instance of a prototype, in the template that defines it.
    pub(crate) fn borrow_definition(&mut self, id: FunctionId, span: Span) {
        let Some(mut instance) = self.templates.function_instance(id) else {
            return;
        };
        let Template { name, home, .. } = self.templates.table[instance.template];
        for template in self.templates_named(home, name.symbol) {
            instance.template = template;
            if let Some(twin) = self.function_instance(instance.clone(), span)
                && let Some(definition) = self.functions[twin].definition()
                && self.are_one_instance(id, twin)
            {
                return self.adopt_definition(id, home, definition);
            }
        }
    }
}
