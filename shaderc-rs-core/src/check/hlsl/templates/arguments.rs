//! Checks a template's arguments, and gives them to its parameters.

use std::ops::RangeInclusive;

use super::Pattern;
use crate::arena::List;
use crate::check::hlsl::erasure;
use crate::check::hlsl::names::{
    Argument, Declared, Dependence, Found, Meaning, Named, SpaceKind, View,
};
use crate::check::hlsl::{Checker, messages, name_kind};
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::{NameKind, TemplateParameter, TemplateParameterKind};
use crate::syntax::{self, ExprKind, Name, TemplateArgument, TypeKind};
use crate::tree::{ExprId, Few, Number, Scalar, Shape, Type};

impl Checker<'_> {
    /// `None` after an error.
    #[inline(always)]
    pub(crate) fn template_arguments(
        &mut self,
        written: Option<List<TemplateArgument>>,
    ) -> Option<Few<Argument>> {
        match written {
            Some(written) => self.written_arguments(written),
            None => Some(Few::None),
        }
    }

    fn written_arguments(&mut self, written: List<TemplateArgument>) -> Option<Few<Argument>> {
        let mut arguments = Few::None;
        for argument in written {
            if let Some(argument) = self.template_argument(self.cx.syntax[argument]) {
                arguments.push(argument);
            }
        }
        (arguments.len() == written.len()).then_some(arguments)
    }

    /// Whether it is plain that each parameter has an argument, and that binding would change none.
    pub(super) fn fit_as_they_are(&self, pattern: Pattern, arguments: &[Argument]) -> bool {
        let syntax = self.cx.syntax;
        let fits =
            |(parameter, &argument): (&TemplateParameter, _)| match (parameter.kind, argument) {
                (TemplateParameterKind::Type, Argument::Type(_)) => true,
                (TemplateParameterKind::Value(ty), Argument::Value(value))
                    if let syntax::Type {
                        kind: TypeKind::Name(name),
                        qualifiers,
                        sizes,
                        ..
                    } = syntax[ty]
                        && qualifiers.is_empty()
                        && sizes.is_empty()
                        && let Some(Type::Numeric(scalar, Shape::Scalar)) =
                            self.recent_type(name) =>
                {
                    !scalar.is_float() && cut(value, scalar).as_int() == value
                }
                _ => false,
            };
        pattern.parameters.len() == arguments.len()
            && syntax[pattern.parameters].iter().zip(arguments).all(fits)
    }

    pub(super) fn template_argument(&mut self, written: TemplateArgument) -> Option<Argument> {
        let syntax = self.cx.syntax;
        match written {
            TemplateArgument::Type(ty) => {
                if let Some(template) = self.bare_template(&syntax[ty]) {
                    return Some(template);
                }
                let declared = self.resolve(ty);
                (!declared.ty.is_error()).then_some(Argument::Type(declared))
            }
            TemplateArgument::Value(value) if let ExprKind::Path(path) = syntax[value].kind => {
                let named = self.find_path(path);
                self.named_argument(named, syntax[value].span)
            }
            TemplateArgument::Value(value) => {
                let value = self.constant(value);
                self.number_argument(value)
            }
        }
    }

    /// The parser takes `T::Inner` for a value, since it cannot know better.
    fn named_argument(&mut self, mut named: Named, span: Span) -> Option<Argument> {
        if let Found::Declared(Meaning::Template(template)) = named.found {
            if named.arguments.is_none() {
                return Some(Argument::Template(template));
            }
            named.found = Found::Declared(self.instance(template, named)?);
            named.arguments = None;
        }
        if let Found::Declared(Meaning::Type(_)) = named.found {
            let declared = self.named_type(named);
            return (!declared.ty.is_error()).then_some(Argument::Type(declared));
        }
        let outer = std::mem::replace(&mut self.frame.wants_constant, true);
        let value = self.named_value(named, span);
        self.frame.wants_constant = outer;
        self.number_argument(value)
    }

    fn number_argument(&mut self, value: ExprId) -> Option<Argument> {
        let value = erasure::as_integer(&mut self.cx.module, value);
        let number = self.known_integer(value, "a template's argument");
        number.map(Argument::Value)
    }

    /// A template that is named without arguments.
    fn bare_template(&mut self, written: &syntax::Type) -> Option<Argument> {
        let named = match written.kind {
            _ if !(written.qualifiers.is_empty() && written.sizes.is_empty()) => return None,
            TypeKind::Name(name) if self.recent_type(name).is_some() => return None,
            TypeKind::Name(name) => self.find_name(name, written.span),
            // The members of instances are not looked up twice, since each level would double that.
            TypeKind::Path(path)
                if self.cx.syntax[path.segments]
                    .iter()
                    .all(|part| part.arguments.is_none()) =>
            {
                self.find_path(path)
            }
            _ => return None,
        };
        match named.found {
            Found::Declared(Meaning::Template(template)) => Some(Argument::Template(template)),
            Found::Undeclared(name) => self
                .is_built_in_template(name)
                .then_some(Argument::BuiltIn(name)),
            _ => None,
        }
    }

    pub(crate) fn is_built_in_template(&self, name: Symbol) -> bool {
        name_kind(self.cx.text(name)) == NameKind::TypeTemplate
    }

    /// For a built-in type or function, which knows neither enums nor structs that are yet to be
    /// defined.
    pub(crate) fn type_argument(&mut self, argument: Argument, span: Span) -> Option<Declared> {
        let mut declared = self.element_argument(argument, span)?;
        declared.ty = erasure::erased_type(&mut self.cx.module.types, declared.ty);
        Some(declared)
    }

    /// For a buffer, whose elements may be enums.
    pub(crate) fn element_argument(&mut self, argument: Argument, span: Span) -> Option<Declared> {
        let declared = self.as_type(argument, span)?;
        self.complete_type(declared.ty, span);
        Some(declared)
    }

    fn as_type(&mut self, argument: Argument, span: Span) -> Option<Declared> {
        match argument {
            Argument::Type(declared) => Some(declared),
            // `vector` alone is `float4`.
            Argument::BuiltIn(symbol) => {
                let declared = self.named_type(Named {
                    found: Found::Undeclared(symbol),
                    name: Name { symbol, span },
                    arguments: None,
                    qualifier: None,
                });
                (!declared.ty.is_error()).then_some(declared)
            }
            _ => self.refuse_argument("a type", argument, span),
        }
    }

    fn refuse_argument<T>(&mut self, wanted: &str, found: Argument, span: Span) -> Option<T> {
        let found = self.spell_argument(found);
        self.cx
            .report(messages::wrong_argument(wanted, &found, span));
        None
    }

    pub(crate) fn value_argument(&mut self, argument: Argument, span: Span) -> Option<i64> {
        match argument {
            Argument::Value(value) => Some(value),
            _ => self.refuse_argument("a number", argument, span),
        }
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

    /// A point of view from which the pattern's parameters name the arguments. Missing ones get the
    /// `defaults`' own, and numbers are cut to their parameters' types.
    pub(super) fn bind(
        &mut self,
        pattern: Pattern,
        defaults: List<TemplateParameter>,
        given: &[Option<Argument>],
        span: Span,
    ) -> Option<(View, Few<Argument>)> {
        let space = self
            .lookup
            .add_unnamed(SpaceKind::Parameters, pattern.view.space);
        let view = pattern.view.within(space);
        let outer = self.enter(view);
        let (syntax, mut arguments) = (self.cx.syntax, Few::None);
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
        (arguments.len() == pattern.parameters.len()).then_some((view, arguments))
    }

    fn bind_parameter(
        &mut self,
        parameter: &TemplateParameter,
        argument: Argument,
        span: Span,
    ) -> Option<Argument> {
        self.lookup.add_dependence(Dependence::Type);
        let (meaning, argument) = match (parameter.kind, argument) {
            (TemplateParameterKind::Value(ty), _) => {
                self.bind_value(parameter.name, ty, argument, span)?
            }
            (TemplateParameterKind::Type, _) => {
                let declared = self.as_type(argument, span)?;
                (Meaning::Type(declared), Argument::Type(declared))
            }
            (_, Argument::Template(template)) => (Meaning::Template(template), argument),
            (_, Argument::BuiltIn(name)) => (Meaning::BuiltIn(name), argument),
            _ => return self.refuse_argument("a template", argument, span),
        };
        self.declare(parameter.name, meaning);
        Some(argument)
    }

    fn bind_value(
        &mut self,
        name: Name,
        written: syntax::TypeId,
        argument: Argument,
        span: Span,
    ) -> Option<(Meaning, Argument)> {
        let (value, ty) = (
            self.value_argument(argument, span)?,
            self.resolve(written).ty,
        );
        let number = match ty {
            Type::Error => return None,
            Type::Numeric(scalar, Shape::Scalar) | Type::Enum(scalar, _) if !scalar.is_float() => {
                cut(value, scalar)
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
        let value = self.cx.module.filled(number, ty, name.span);
        Some((Meaning::Value(value), Argument::Value(number.as_int())))
    }
}

fn cut(value: i64, scalar: Scalar) -> Number {
    Number::from_int(Scalar::I64, value).convert(Scalar::I64, scalar)
}

/// As [`Checker::bind`] takes them.
pub(super) fn stated(arguments: &[Argument]) -> Few<Option<Argument>> {
    let mut all = Few::None;
    all.extend(arguments.iter().copied().map(Some));
    all
}
