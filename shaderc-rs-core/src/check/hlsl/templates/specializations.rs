//! Chooses the most special of the patterns that fit an instance or a call.

use super::deduction::Deduction;
use crate::arena::List;
use crate::check::hlsl::names::SpaceId;
use crate::check::hlsl::templates::{Instance, Pattern, TemplateId};
use crate::check::hlsl::{Checker, messages};
use crate::source::Span;
use crate::syntax::hlsl::TemplateParameter;
use crate::syntax::{DeclarationId, ExprKind, TemplateArgument, TypeKind};

impl Checker<'_> {
    /// The space in which `written` comes to the instance's arguments, if there is one.
    pub(crate) fn match_pattern(
        &mut self,
        pattern: Pattern,
        written: List<TemplateArgument>,
        instance: &Instance,
    ) -> Option<SpaceId> {
        let mut deduction = Deduction::new(pattern, &[]);
        for (&written, &actual) in self.cx.syntax[written].iter().zip(&instance.arguments) {
            self.deduce_argument(&mut deduction, written, actual);
        }
        let template = &self.templates[instance.template];
        let (primary, defaults, span) = (
            template.primary,
            template.first_parameters,
            template.name.span,
        );
        self.quietly(|this| {
            (!deduction.has_conflict).then_some(())?;
            let (space, _) = this.bind(pattern, List::EMPTY, &deduction.found, span)?;
            let outer = this.enter(space);
            let given = this.template_arguments(Some(written));
            this.leave(outer);
            let given: Vec<_> = given?.into_iter().map(Some).collect();
            let (_, arguments) = this.bind(primary, defaults, &given, span)?;
            (arguments == instance.arguments).then_some(space)
        })?
    }

    /// The declaration that defines a struct or variable, and the space of its parameters.
    pub(crate) fn best_pattern(
        &mut self,
        instance: &Instance,
        span: Span,
    ) -> Option<(DeclarationId, SpaceId)> {
        let mut fitting = Vec::new();
        for pattern in self.templates[instance.template].specializations.clone() {
            if let Some(written) = self.specialization_of(pattern)
                && let Some(space) = self.match_pattern(pattern, written, instance)
            {
                let specificity = self.specificity(pattern.parameters, &self.cx.syntax[written]);
                let rank = (
                    pattern.parameters.is_empty(),
                    specificity,
                    !self.is_announcement(pattern),
                );
                fitting.push((rank, pattern.declaration, space));
            }
        }
        fitting.sort_by_key(|&(rank, ..)| rank);
        if let [.., (second, other, _), (first, best, _)] = fitting[..]
            && first == second
        {
            let spans = [other, best].map(|declaration| self.cx.syntax.hlsl(declaration).span);
            self.cx
                .report(messages::ambiguous_specializations(span, spans));
        }
        if let Some(&(_, declaration, space)) = fitting.last() {
            return Some((declaration, space));
        }
        let primary = self.templates[instance.template].primary;
        let given: Vec<_> = instance.arguments.iter().copied().map(Some).collect();
        Some((
            primary.declaration,
            self.bind(primary, List::EMPTY, &given, span)?.0,
        ))
    }

    pub(crate) fn specificity_of_function(&self, template: TemplateId) -> usize {
        let pattern = self.templates[template].primary;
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
                    score += syntax[ty].sizes.len();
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
