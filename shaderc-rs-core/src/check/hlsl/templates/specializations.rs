//! Chooses the most special of the patterns that fit an instance or a call.

use super::arguments::stated;
use super::deduction::Deduction;
use super::keys::KeyId;
use super::{Instance, Pattern, Specialization, Templates};
use crate::arena::{Id, List};
use crate::check::hlsl::names::{Argument, Meaning, TemplateId, View};
use crate::check::hlsl::{Checker, messages};
use crate::check::messages as shared;
use crate::source::Span;
use crate::syntax::{ExprKind, TemplateArgument, TypeKind};
use crate::tree::{Few, Type};

/// What specializations are filed under: the way in which they fix arguments, and those arguments.
fn filing<'f>(way: usize, fixed: impl Iterator<Item = &'f Argument>) -> Few<Argument> {
    let mut key = Few::One([Argument::Value(way as i64)]);
    key.extend(fixed.copied());
    key
}

impl Templates {
    /// The latest first.
    fn filed_under(&self, key: KeyId) -> impl Iterator<Item = Pattern> {
        let earlier = |&id: &Id<Specialization>| self.specializations[id].earlier;
        std::iter::successors(self.last_specializations.get(key), earlier)
            .map(|id| self.specializations[id].pattern)
    }

    /// The specializations whose fixed arguments are those of the instance.
    fn likely_patterns(&self, instance: &Instance) -> Few<Pattern> {
        let mut found = Few::None;
        for (way, fixing) in self.table[instance.template].fixings.iter().enumerate() {
            let fixed = instance
                .arguments
                .iter()
                .zip(fixing)
                .filter(|pair| *pair.1)
                .map(|pair| pair.0);
            if let Some(key) = self.keys.find(instance.template, &filing(way, fixed)) {
                let first = found.len();
                found.extend(self.filed_under(key));
                found[first..].reverse();
            }
        }
        found
    }
}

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
        let Some(fixed) = fixed else {
            return;
        };
        let own = &mut self.templates.table[template];
        let mut fixing = Few::None;
        fixing.extend(
            (0..own.primary.parameters.len()).map(|at| matches!(fixed.get(at), Some(Some(_)))),
        );
        let arguments = fixed.iter().take(fixing.len()).flatten();
        let way = own
            .fixings
            .iter()
            .position(|known| *known == fixing)
            .unwrap_or_else(|| {
                own.fixings.push(fixing);
                own.fixings.len() - 1
            });
        let key = self
            .templates
            .keys
            .intern(template, &filing(way, arguments));
        let is_definition =
            |other: &Pattern| other.parameters.is_empty() && !self.is_announcement(*other);
        if is_definition(&pattern)
            && let Some(first) = self.templates.filed_under(key).find(is_definition)
        {
            let name = self.cx.text(self.templates.table[template].name.symbol);
            let first = self.cx.syntax.hlsl(first.declaration).span;
            return self.cx.report(shared::redefined(name, span, first));
        }
        let earlier = self.templates.last_specializations.get(key);
        let added = self
            .templates
            .specializations
            .push(Specialization { pattern, earlier });
        self.templates.last_specializations.set(key, added);
    }

    /// All arguments of `template<> struct S<int>`, which must come before the first use.
    fn explicit_arguments(
        &mut self,
        template: TemplateId,
        written: List<TemplateArgument>,
        span: Span,
    ) -> Option<Few<Option<Argument>>> {
        let arguments = self.template_arguments(Some(written))?;
        let arguments = self.complete_arguments(template, &arguments, span)?;
        let key = self.templates.keys.find(template, &arguments);
        let is_used = match key.and_then(|key| self.templates.instances.get(key)) {
            Some(Meaning::Type(declared)) if let Type::Struct(id) = declared.ty => {
                self.records.is_defined(id)
            }
            made => made.is_some(),
        };
        if is_used {
            let name = self.cx.text(self.templates.table[template].name.symbol);
            self.cx.report(messages::late_specialization(name, span));
        }
        Some(stated(&arguments))
    }

    /// Those arguments of a partial specialization that are a literal or the plain name of a type.
    fn plain_arguments(
        &mut self,
        pattern: Pattern,
        written: List<TemplateArgument>,
    ) -> Few<Option<Argument>> {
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
        let mut all = Few::None;
        all.extend(fixed);
        all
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
            let own = this.complete_arguments(template, &given?, span)?;
            (own == instance.arguments).then_some(view)
        })?
    }

    /// What defines a struct or variable, and the point of view inside its parameters.
    pub(super) fn best_pattern(
        &mut self,
        instance: &Instance,
        span: Span,
    ) -> Option<(Pattern, View)> {
        let mut fitting = Few::None;
        for &pattern in &self.templates.likely_patterns(instance) {
            let written = self.specialization_of(pattern)?;
            let view = match pattern.parameters.is_empty() {
                true => Some(self.bind(pattern, List::EMPTY, &[], span)?.0),
                false => self.match_pattern(pattern, written, instance),
            };
            if let Some(view) = view {
                fitting.push((pattern, view));
            }
        }
        if !fitting.is_empty() {
            return Some(self.most_special(&fitting, span));
        }
        let primary = self.templates.table[instance.template].primary;
        let given = stated(&instance.arguments);
        Some((primary, self.bind(primary, List::EMPTY, &given, span)?.0))
    }

    /// The specialization that outranks all others. If none does, an error says so.
    fn most_special(&mut self, fitting: &[(Pattern, View)], span: Span) -> (Pattern, View) {
        let mut best = fitting[0];
        for &other in &fitting[1..] {
            if self.outranks(other.0, best.0) {
                best = other;
            }
        }
        let is_rival = |&&(other, _): &&(Pattern, _)| {
            other.declaration != best.0.declaration && !self.outranks(best.0, other)
        };
        if let Some(&(rival, _)) = fitting.iter().find(is_rival) {
            let spans =
                [best.0, rival].map(|pattern| self.cx.syntax.hlsl(pattern.declaration).span);
            self.cx
                .report(messages::ambiguous_specializations(span, spans));
        }
        best
    }

    /// A specialization also outranks its own announcement.
    fn outranks(&mut self, one: Pattern, other: Pattern) -> bool {
        match (one.parameters.is_empty(), other.parameters.is_empty()) {
            (true, true) => self.is_announcement(other),
            (false, false) => {
                self.is_special_case(one, other)
                    && (self.is_announcement(other) || !self.is_special_case(other, one))
            }
            (is_explicit, _) => is_explicit,
        }
    }
}
