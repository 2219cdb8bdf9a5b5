//! Chooses the most special of the patterns that fit an instance or a call.

use super::deduction::Deduction;
use super::{Instance, Pattern};
use crate::arena::List;
use crate::check::hlsl::names::{Argument, Meaning, TemplateId, View};
use crate::check::hlsl::{Checker, messages};
use crate::check::messages as shared;
use crate::source::Span;
use crate::syntax::hlsl::TemplateParameter;
use crate::syntax::{ExprKind, TemplateArgument, TypeKind};
use crate::tree::Type;

impl Checker<'_> {
    /// Files a specialization under its fixed arguments, so that an instance meets only the few
    /// that may fit it.
    pub(super) fn add_specialization(
        &mut self,
        template: TemplateId,
        pattern: Pattern,
        written: List<TemplateArgument>,
        span: Span,
    ) {
        let outer = self.enter(pattern.view);
        let fixed = match pattern.parameters.is_empty() {
            true => self.explicit_arguments(template, written, span),
            false => Some(self.plain_arguments(pattern, written)),
        };
        self.leave(outer);
        let Some(mut fixed) = fixed else {
            return;
        };
        let own = &mut self.templates.table[template];
        fixed.resize(own.primary.parameters.len(), None);
        let fixing: Vec<_> = fixed.iter().map(Option::is_some).collect();
        if !own.fixings.contains(&fixing) {
            own.fixings.push(fixing);
        }
        let key = (template, fixed);
        let mut known = self
            .templates
            .specializations
            .get(&key)
            .into_iter()
            .flatten();
        let is_definition =
            |other: &&Pattern| other.parameters.is_empty() && !self.is_announcement(**other);
        if is_definition(&&pattern)
            && let Some(first) = known.find(is_definition)
        {
            let name = self.cx.text(self.templates.table[template].name.symbol);
            let first = self.cx.syntax.hlsl(first.declaration).span;
            return self.cx.report(shared::redefined(name, span, first));
        }
        let known = self.templates.specializations.entry(key);
        known.or_insert_with(|| Vec::with_capacity(1)).push(pattern);
    }

    /// All arguments of `template<> struct S<int>`, which must come before the first use.
    fn explicit_arguments(
        &mut self,
        template: TemplateId,
        written: List<TemplateArgument>,
        span: Span,
    ) -> Option<Vec<Option<Argument>>> {
        let arguments = self.template_arguments(Some(written))?;
        let instance = self.complete_arguments(
            &Instance {
                template,
                arguments,
            },
            span,
        )?;
        let is_used = match self.templates.instances.get(&instance) {
            Some(Meaning::Type(declared)) if let Type::Struct(id) = declared.ty => {
                self.records.is_defined(id)
            }
            made => made.is_some(),
        };
        if is_used {
            let name = self.cx.text(self.templates.table[template].name.symbol);
            self.cx.report(messages::late_specialization(name, span));
        }
        Some(instance.arguments.into_iter().map(Some).collect())
    }

    /// Those arguments of a partial specialization that are a literal or the plain name of a type.
    fn plain_arguments(
        &mut self,
        pattern: Pattern,
        written: List<TemplateArgument>,
    ) -> Vec<Option<Argument>> {
        let syntax = self.cx.syntax;
        let fixed = syntax[written].iter().map(|&argument| {
            let is_plain = match argument {
                TemplateArgument::Value(value) => {
                    matches!(syntax[value].kind, ExprKind::Bool(_) | ExprKind::Int { .. })
                }
                TemplateArgument::Type(ty) => {
                    syntax[ty].sizes.is_empty()
                        && matches!(syntax[ty].kind, TypeKind::Name(name)
                            if self.position_of(pattern.parameters, name).is_none())
                }
            };
            let argument = is_plain.then(|| self.template_argument(argument))?;
            argument.filter(|argument| !matches!(argument, Argument::BuiltIn(_)))
        });
        fixed.collect()
    }

    /// The point of view from which `written` comes to the instance's arguments, if there is one.
    pub(super) fn match_pattern(
        &mut self,
        pattern: Pattern,
        written: List<TemplateArgument>,
        instance: &Instance,
    ) -> Option<View> {
        let mut deduction = Deduction::new(pattern, &[]);
        for (&written, &actual) in self.cx.syntax[written].iter().zip(&instance.arguments) {
            self.deduce_argument(&mut deduction, written, actual);
        }
        if deduction.has_conflict || deduction.found.contains(&None) {
            return None;
        }
        let (template, span) = (
            instance.template,
            self.templates.table[instance.template].name.span,
        );
        self.quietly(|this| {
            let (view, _) = this.bind(pattern, List::EMPTY, &deduction.found, span)?;
            let outer = this.enter(view);
            let given = this.template_arguments(Some(written));
            this.leave(outer);
            let own = this.complete_arguments(
                &Instance {
                    template,
                    arguments: given?,
                },
                span,
            )?;
            (own == *instance).then_some(view)
        })?
    }

    /// What defines a struct or variable, and the point of view inside its parameters.
    pub(super) fn best_pattern(
        &mut self,
        instance: &Instance,
        span: Span,
    ) -> Option<(Pattern, View)> {
        let mut fitting = Vec::new();
        for pattern in self.likely_patterns(instance) {
            let written = self.specialization_of(pattern)?;
            let view = match pattern.parameters.is_empty() {
                true => Some(self.bind(pattern, List::EMPTY, &[], span)?.0),
                false => self.match_pattern(pattern, written, instance),
            };
            if let Some(view) = view {
                let specificity = self.specificity(pattern.parameters, &self.cx.syntax[written]);
                let is_explicit = pattern.parameters.is_empty();
                let rank = (is_explicit, specificity, !self.is_announcement(pattern));
                fitting.push((rank, pattern, view));
            }
        }
        fitting.sort_by_key(|&(rank, ..)| rank);
        if let [.., (second, other, _), (first, best, _)] = fitting[..]
            && first == second
        {
            let spans = [other, best].map(|pattern| self.cx.syntax.hlsl(pattern.declaration).span);
            self.cx
                .report(messages::ambiguous_specializations(span, spans));
        }
        if let Some(&(_, pattern, view)) = fitting.last() {
            return Some((pattern, view));
        }
        let primary = self.templates.table[instance.template].primary;
        let given: Vec<_> = instance.arguments.iter().copied().map(Some).collect();
        Some((primary, self.bind(primary, List::EMPTY, &given, span)?.0))
    }

    /// The specializations whose fixed arguments are those of the instance.
    fn likely_patterns(&self, instance: &Instance) -> Vec<Pattern> {
        let mut found = Vec::new();
        for fixing in &self.templates.table[instance.template].fixings {
            let arguments = instance.arguments.iter().zip(fixing);
            let fixed = arguments.map(|(&argument, is_fixed)| is_fixed.then_some(argument));
            let key = (instance.template, fixed.collect());
            found.extend(
                self.templates
                    .specializations
                    .get(&key)
                    .into_iter()
                    .flatten(),
            );
        }
        found
    }

    pub(crate) fn specificity_of_function(&self, template: TemplateId) -> usize {
        let pattern = self.templates.table[template].primary;
        let parameters = &self.cx.syntax[self.function_syntax(pattern.declaration).parameters];
        let types: Vec<_> = parameters
            .iter()
            .map(|parameter| TemplateArgument::Type(parameter.ty))
            .collect();
        let dimensions: usize = parameters
            .iter()
            .map(|parameter| parameter.declarator.sizes.len())
            .sum();
        self.specificity(pattern.parameters, &types) + dimensions
    }

    /// How much the arguments demand: one for each of their parts but a parameter's first mention.
    /// Of two patterns that fit, the one that is a special case of the other scores higher.
    fn specificity(
        &self,
        parameters: List<TemplateParameter>,
        arguments: &[TemplateArgument],
    ) -> usize {
        let syntax = self.cx.syntax;
        let (mut score, mut seen, mut rest) = (0, Vec::new(), arguments.to_vec());
        while let Some(argument) = rest.pop() {
            let mut name = None;
            match argument {
                TemplateArgument::Value(value) => {
                    if let ExprKind::Name(symbol) = syntax[value].kind {
                        name = Some(symbol);
                    }
                }
                TemplateArgument::Type(ty) => {
                    score += syntax[ty].sizes.len() + syntax[ty].qualifiers.len();
                    match syntax[ty].kind {
                        TypeKind::Name(symbol) => name = Some(symbol),
                        TypeKind::Path(path) => {
                            let last = syntax[path.segments].last().and_then(|last| last.arguments);
                            rest.extend_from_slice(&syntax[last.unwrap_or(List::EMPTY)]);
                        }
                        _ => {}
                    }
                }
            }
            match name.map(|name| self.position_of(parameters, name)) {
                Some(Some(position)) if !seen.contains(&position) => seen.push(position),
                // `float4` says as much as `vector<float, 4>`.
                Some(None) => score += 4,
                _ => score += 1,
            }
        }
        score
    }
}
