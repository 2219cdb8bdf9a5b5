//! Checks a template's arguments, and gives them to its parameters.

use std::ops::RangeInclusive;

use crate::arena::List;
use crate::check::hlsl::names::{Meaning, SpaceId};
use crate::check::hlsl::templates::{Argument, Pattern};
use crate::check::hlsl::types::Declared;
use crate::check::hlsl::{Checker, messages};
use crate::source::Span;
use crate::syntax::TemplateArgument;
use crate::syntax::hlsl::TemplateParameter;
use crate::tree::{Number, Scalar, Shape, Type};

impl Checker<'_> {
    /// `None` after an error.
    pub(crate) fn template_arguments(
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

    pub(crate) fn template_argument(&mut self, written: TemplateArgument) -> Option<Argument> {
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

    pub(crate) fn type_argument(&mut self, argument: Argument, span: Span) -> Option<Declared> {
        match argument {
            Argument::Type(declared) => return Some(declared),
            Argument::Value(value) => {
                self.cx
                    .report(messages::wrong_argument("a type", &value.to_string(), span))
            }
        }
        None
    }

    pub(crate) fn value_argument(&mut self, argument: Argument, span: Span) -> Option<i64> {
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

    pub(crate) fn count_argument(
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
    pub(crate) fn bind(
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
}
