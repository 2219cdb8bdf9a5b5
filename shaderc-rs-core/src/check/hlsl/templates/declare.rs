//! Declares templates and their specializations.

use super::{Instance, Pattern, Template};
use crate::arena::List;
use crate::check::hlsl::functions::Definition;
use crate::check::hlsl::names::{
    Candidate, Declared, Dependence, Found, Meaning, SpaceId, TemplateId,
};
use crate::check::hlsl::{Checker, messages};
use crate::model::{Item, Kind};
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::{DeclarationKind, TemplateParameter};
use crate::syntax::{DeclarationId, Name, Segment, TemplateArgument};
use crate::tree::StructId;

impl Checker<'_> {
    pub(crate) fn template(
        &mut self,
        parameters: List<TemplateParameter>,
        declaration: DeclarationId,
        span: Span,
    ) {
        self.add_pattern(parameters, declaration, span);
        if !self.lookup.is_in_template() && !self.is_in_function() {
            let view = self.lookup.view();
            self.templates.written.push((
                Pattern {
                    parameters,
                    declaration,
                    view,
                },
                span,
            ));
        }
    }

    fn add_pattern(
        &mut self,
        parameters: List<TemplateParameter>,
        declaration: DeclarationId,
        span: Span,
    ) {
        let (syntax, space) = (self.cx.syntax, self.lookup.enclosing_space(&self.cx));
        let mut pattern = Pattern {
            parameters,
            declaration,
            view: self.lookup.view().within(space),
        };
        let mut inner = syntax.hlsl(declaration);
        if self.is_2018() {
            self.cx
                .report(messages::needs_2021("templates", inner.span));
        }
        self.record_parameters(parameters, span);
        let is_nested = matches!(inner.kind, DeclarationKind::Template { .. });
        while let DeclarationKind::Template { declaration, .. } = inner.kind {
            inner = syntax.hlsl(declaration);
        }
        let (owner, name, kind) = match inner.kind {
            DeclarationKind::Function(function) => (function.owner, function.name, Kind::Function),
            DeclarationKind::Struct(definition) => {
                (definition.owner, definition.name, Kind::Struct)
            }
            DeclarationKind::Variables { declarators, .. } if let [one] = &syntax[declarators] => {
                (one.owner, one.name, Kind::Variable)
            }
            DeclarationKind::Typedef { declarators, .. } if let [one] = &syntax[declarators] => {
                (one.owner, one.name, Kind::Alias)
            }
            _ => return self.cx.report(messages::bad_template(inner.span)),
        };
        match self.template_owner(owner) {
            Some(_) if parameters.is_empty() => return self.declaration(declaration),
            Some(template)
                if space == self.lookup.namespace_around(space) && !self.is_specialized(owner) =>
            {
                return self.outside_member(template, pattern);
            }
            _ if is_nested => return self.cx.report(messages::bad_template(inner.span)),
            _ => {}
        }
        let mut home = self.lookup.space();
        if !owner.is_empty() {
            let Some(found) = self.find_space(owner) else {
                return;
            };
            (home, pattern.view.space) = (found, self.lookup.space_outside(found));
        }
        match kind {
            Kind::Function => self.function_template(home, pattern),
            _ => self.named_template(name, kind, (!owner.is_empty()).then_some(home), pattern),
        }
    }

    fn record_parameters(&mut self, parameters: List<TemplateParameter>, span: Span) {
        if self.cx.model.is_none() {
            return;
        }
        self.cx.begin_scope(span, None);
        for parameter in &self.cx.syntax[parameters] {
            self.cx
                .declare(parameter.name, Kind::TemplateParameter, None, Item::None);
        }
        self.cx.end_scope();
    }

    fn add_template(&mut self, name: Name, home: SpaceId, primary: Pattern) -> TemplateId {
        self.templates.table.0.push(Template {
            name,
            home,
            primary,
            first: primary,
            fixings: Vec::new(),
            outside: Vec::new(),
            structs: Vec::new(),
        });
        TemplateId(self.templates.table.0.len() as u32 - 1)
    }

    /// Declares a template, which sees its own name.
    fn declare_template(&mut self, template: TemplateId, meaning: Meaning) {
        let Template {
            name,
            home,
            primary,
            ..
        } = self.templates.table[template];
        match home == self.lookup.space() {
            true => self.declare(name, meaning),
            false => self.lookup.insert(home, name, meaning),
        }
        self.templates.table[template].primary.view = self.lookup.view().within(primary.view.space);
    }

    /// The `S` of `S<T>::member`.
    fn template_owner(&mut self, owner: List<Segment>) -> Option<TemplateId> {
        let position = self.cx.syntax[owner]
            .iter()
            .position(|segment| segment.arguments.is_some())?;
        match self.find_owner(owner.part(0, position + 1)).found {
            Found::Declared(meaning) => self.templates.named_by(meaning),
            _ => None,
        }
    }

    /// Whether `owner` names one struct without the help of any parameter, as `S<int>` does.
    fn is_specialized(&mut self, owner: List<Segment>) -> bool {
        self.quietly(|this| this.find_space(owner)).is_some()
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

    /// A template of structs, aliases or variables. `owner` is where its name says that it belongs.
    fn named_template(&mut self, name: Name, kind: Kind, owner: Option<SpaceId>, pattern: Pattern) {
        let earlier = match owner {
            Some(home) => self.lookup.declared_in(home, name.symbol),
            None => self.lookup.declared_here(&self.cx, name.symbol),
        };
        let earlier = earlier.and_then(|found| match found.meaning {
            Meaning::Template(template) => Some(template),
            _ => None,
        });
        if let Some(template) = earlier {
            self.cx
                .redeclare(name.span, self.templates.table[template].name.span);
        }
        match (earlier, self.specialization_of(pattern)) {
            (Some(template), Some(written)) => {
                self.add_specialization(template, pattern, written, name.span)
            }
            (Some(_), None) if self.is_announcement(pattern) => {}
            (Some(template), None)
                if self.is_announcement(self.templates.table[template].primary) =>
            {
                self.templates.table[template].primary = pattern;
            }
            (None, written) if written.is_some() || owner.is_some() => {
                let text = self.cx.text(name.symbol);
                self.cx
                    .report(messages::wrong_kind(text, "template", name.span));
            }
            _ => {
                let template = self.add_template(name, self.lookup.space(), pattern);
                self.cx.declare(name, kind, None, Item::None);
                self.declare_template(template, Meaning::Template(template));
            }
        }
    }

    pub(super) fn is_announcement(&self, pattern: Pattern) -> bool {
        let kind = &self.cx.syntax.hlsl(pattern.declaration).kind;
        matches!(kind, DeclarationKind::Struct(definition) if definition.members.is_none())
    }

    fn outside_member(&mut self, template: TemplateId, member: Pattern) {
        self.templates.table[template].outside.push(member);
        for id in self.templates.table[template].structs.clone() {
            self.declare_outside_member(id, member);
        }
    }

    pub(super) fn declare_outside_member(&mut self, id: StructId, member: Pattern) {
        let instance = self
            .templates
            .struct_instance(id)
            .expect("a template has made it");
        let owner = self.owner_arguments(member.declaration);
        if let Some(view) = self.match_pattern(member, owner, &instance) {
            let outer = self.enter(view);
            // A specialization need not have the member.
            match self.templates.table[instance.template].fixings.is_empty() {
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
    fn function_template(&mut self, home: SpaceId, pattern: Pattern) {
        let written = self.function_syntax(pattern.declaration);
        if pattern.parameters.is_empty() {
            return self.specialize_function(home, pattern);
        } else if written.specialization.is_some() {
            return self
                .cx
                .report(messages::partial_function(written.name.span));
        }
        let template = self.add_template(written.name, home, pattern);
        if self.lookup.is_in_template() {
            self.lookup.add_dependence(Dependence::Type);
        }
        self.declare_template(template, Meaning::Function(Candidate::Template(template)));
    }

    /// `template<> float twice<float>(float x) { .. }` gives one instance another body.
    fn specialize_function(
        &mut self,
        home: SpaceId,
        Pattern {
            declaration, view, ..
        }: Pattern,
    ) {
        let written = self.function_syntax(declaration);
        let outer = self.enter(view);
        let signature = self.signature(declaration, home, false);
        let explicit = self.template_arguments(written.specialization);
        self.leave(outer);
        let Some(explicit) = explicit else {
            return;
        };
        let parameters = signature.callable.parameters.iter();
        let types: Vec<_> = parameters
            .map(|parameter| Declared {
                alias: parameter.alias,
                ..Declared::of(parameter.ty)
            })
            .collect();
        let mut found = None;
        for template in self.templates_named(home, written.name.symbol) {
            if let Some(arguments) =
                self.deduce_function(template, &explicit, &types, Some(signature.result))
                && let Some(id) = self.function_instance(
                    Instance {
                        template,
                        arguments,
                    },
                    written.name.span,
                )
                && self.functions[id].takes_the_same(&signature.callable)
                && found.is_none_or(|(_, other)| self.is_more_special(template, other))
            {
                found = Some((id, template));
            }
        }
        match found {
            Some((id, _)) => {
                self.templates.note_checked(written);
                self.specialize(id, signature, Definition { declaration, view });
            }
            None => {
                let name = self.cx.text(written.name.symbol);
                self.cx
                    .report(messages::nothing_to_specialize(name, written.name.span));
            }
        }
    }

    pub(super) fn templates_named(&self, home: SpaceId, name: Symbol) -> Vec<TemplateId> {
        let overloads = self.lookup.functions_of(home, name, true);
        let templates = overloads.iter().filter_map(|found| match found.meaning {
            Meaning::Function(Candidate::Template(template)) => Some(template),
            _ => None,
        });
        templates.collect()
    }
}
