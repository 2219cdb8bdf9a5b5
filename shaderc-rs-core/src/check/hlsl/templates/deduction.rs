//! Works out a template's arguments from types, by matching them against its syntax.

use super::{Instance, Pattern};
use crate::arena::List;
use crate::check::hlsl::Checker;
use crate::check::hlsl::families;
use crate::check::hlsl::families::Family;
use crate::check::hlsl::functions::Call;
use crate::check::hlsl::literals;
use crate::check::hlsl::messages::Unfit;
use crate::check::hlsl::names::{Argument, Declared, Found, Meaning, TemplateId, View};
use crate::check::hlsl::words::Words;
use crate::source::Symbol;
use crate::syntax::hlsl::{DeclarationKind, TemplateParameter};
use crate::syntax::{self, ArraySize, ExprKind, Path, TemplateArgument, TypeKind, Word};
use crate::tree::{self, Few, FunctionId, Length, Shape, Type};

/// The arguments that are known so far.
pub(super) struct Deduction {
    pattern: Pattern,
    pub(super) found: Few<Option<Argument>>,
    /// How many were stated, and so are not deduced.
    stated: usize,
    pub(super) has_conflict: bool,
    /// The first parameter that would have two types, and those.
    clash: Option<(usize, [Type; 2])>,
}

impl Deduction {
    pub(super) fn new(pattern: Pattern, stated: &[Argument]) -> Self {
        let mut found = Few::None;
        found.extend((0..pattern.parameters.len()).map(|position| stated.get(position).copied()));
        Self {
            pattern,
            found,
            stated: stated.len(),
            has_conflict: stated.len() > pattern.parameters.len(),
            clash: None,
        }
    }

    fn learn(&mut self, position: usize, argument: Argument) {
        if position >= self.stated {
            let known = *self.found[position].get_or_insert(argument);
            self.has_conflict |= match (known, argument) {
                (Argument::Type(known), Argument::Type(other)) if known.ty == other.ty => false,
                (Argument::Type(known), Argument::Type(other)) => {
                    self.clash.get_or_insert((position, [known.ty, other.ty]));
                    true
                }
                _ => known != argument,
            };
        }
    }
}

impl Checker<'_> {
    pub(crate) fn function_instance_for(
        &mut self,
        template: TemplateId,
        call: &Call,
    ) -> Option<FunctionId> {
        let types = self.argument_types(template, call);
        let arguments =
            self.deduce_function(template, call.explicit.unwrap_or(&[]), &types, None)?;
        self.function_instance(
            Instance {
                template,
                arguments,
            },
            call.name.span,
        )
    }

    /// A string is an array of its letters where the parameter is an array.
    fn argument_types(&mut self, template: TemplateId, call: &Call) -> Few<Declared> {
        let written = self.function_syntax(self.templates.table[template].primary.declaration);
        let parameters = self.cx.syntax[written.parameters].iter();
        let types = parameters
            .zip(call.arguments)
            .map(|(parameter, &argument)| {
                let found = self.cx.module.exprs[argument];
                match found.kind {
                    tree::ExprKind::String(text) if !parameter.declarator.sizes.is_empty() => {
                        Declared::of(literals::letters_type(&mut self.cx, text))
                    }
                    _ => Declared {
                        alias: self.aliases.of(&self.cx.module, argument),
                        ..Declared::of(found.ty)
                    },
                }
            });
        let mut all = Few::None;
        all.extend(types);
        all
    }

    /// Why there is no instance of the template for this call.
    pub(crate) fn unfit_template(&mut self, template: TemplateId, call: &Call) -> Unfit {
        let types = self.argument_types(template, call);
        let deduction = self.deduce_parameters(template, call.explicit.unwrap_or(&[]), &types);
        let parameters = &self.cx.syntax[deduction.pattern.parameters];
        let name = |position: usize| self.cx.text(parameters[position].name.symbol).to_owned();
        let is_open = |&position: &usize| {
            deduction.found[position].is_none() && parameters[position].default.is_none()
        };
        match (deduction.clash, (0..parameters.len()).find(is_open)) {
            (Some((position, types)), _) => {
                Unfit::Clash(name(position), types.map(|ty| self.spell(ty)))
            }
            (None, Some(position)) => Unfit::Open(name(position)),
            (None, None) => Unfit::Signature,
        }
    }

    /// The arguments with which a function takes `types`, and maybe yields `result`.
    pub(super) fn deduce_function(
        &mut self,
        template: TemplateId,
        stated: &[Argument],
        types: &[Declared],
        result: Option<Type>,
    ) -> Option<Few<Argument>> {
        let mut deduction = self.deduce_parameters(template, stated, types);
        let (pattern, written) = (
            deduction.pattern,
            self.function_syntax(deduction.pattern.declaration),
        );
        if let Some(result) = result {
            self.deduce_type(&mut deduction, written.result, Declared::of(result));
        }
        (!deduction.has_conflict).then_some(())?;
        let span = written.name.span;
        let mut known = Few::None;
        known.extend(deduction.found.iter().flatten().copied());
        if self.fit_as_they_are(pattern, &known) {
            return Some(known);
        }
        let (_, arguments) =
            self.quietly(|this| this.bind(pattern, pattern.parameters, &deduction.found, span))??;
        Some(arguments)
    }

    fn deduce_parameters(
        &mut self,
        template: TemplateId,
        stated: &[Argument],
        types: &[Declared],
    ) -> Deduction {
        let pattern = self.templates.table[template].primary;
        let written = self.function_syntax(pattern.declaration);
        let mut deduction = Deduction::new(pattern, stated);
        let is_literal = |declared: &Declared| {
            declared
                .ty
                .component()
                .is_some_and(|scalar| scalar.is_literal())
        };
        // A literal takes the type that the other arguments ask for.
        for of_literals in [false, true] {
            let before = (deduction.has_conflict, deduction.clash);
            for (parameter, actual) in self.cx.syntax[written.parameters].iter().zip(types) {
                if is_literal(actual) == of_literals {
                    let mut actual = *actual;
                    if let (true, Some(scalar)) = (of_literals, actual.ty.component()) {
                        actual.ty = actual.ty.with_component(scalar.stored());
                    }
                    if let Some(actual) =
                        self.deduce_sizes(&mut deduction, parameter.declarator.sizes, actual)
                    {
                        self.deduce_type(&mut deduction, parameter.ty, actual);
                    }
                }
            }
            if of_literals {
                (deduction.has_conflict, deduction.clash) = before;
            }
        }
        deduction
    }

    pub(super) fn position_of(
        &self,
        parameters: List<TemplateParameter>,
        name: Symbol,
    ) -> Option<usize> {
        self.cx.syntax[parameters]
            .iter()
            .position(|parameter| parameter.name.symbol == name)
    }

    /// Yields the type under these dimensions.
    fn deduce_sizes(
        &mut self,
        deduction: &mut Deduction,
        sizes: List<ArraySize>,
        mut actual: Declared,
    ) -> Option<Declared> {
        for size in &self.cx.syntax[sizes] {
            let Type::Array(id) = actual.ty else {
                return None;
            };
            let array = self.cx.module.types.arrays[id];
            if let (Some(written), Length::Fixed(length)) = (size.length, array.length) {
                self.deduce_argument(
                    deduction,
                    TemplateArgument::Value(written),
                    Argument::Value(length.into()),
                );
            }
            actual.ty = array.element;
        }
        Some(actual)
    }

    pub(super) fn deduce_argument(
        &mut self,
        deduction: &mut Deduction,
        written: TemplateArgument,
        actual: Argument,
    ) {
        let name = match (written, actual) {
            (TemplateArgument::Type(written), Argument::Type(actual)) => {
                return self.deduce_type(deduction, written, actual);
            }
            (TemplateArgument::Type(written), _)
                if let TypeKind::Name(name) = self.cx.syntax[written].kind =>
            {
                name
            }
            (TemplateArgument::Value(written), _)
                if let ExprKind::Name(name) = self.cx.syntax[written].kind =>
            {
                name
            }
            _ => return,
        };
        if let Some(position) = self.position_of(deduction.pattern.parameters, name) {
            deduction.learn(position, actual);
        }
    }

    /// Learns what it can. Whether the whole type fits shows when the arguments are put in.
    fn deduce_type(
        &mut self,
        deduction: &mut Deduction,
        written: syntax::TypeId,
        actual: Declared,
    ) {
        let written = &self.cx.syntax[written];
        if actual.is_reference && !(written.sizes.is_empty() && written.qualifiers.is_empty()) {
            return;
        }
        let Some(mut actual) = self.deduce_sizes(deduction, written.sizes, actual) else {
            return;
        };
        actual.is_const &= !Words::written(self.cx.syntax, written.qualifiers).has(Word::Const);
        match written.kind {
            TypeKind::Name(name) => {
                if let Some(position) = self.position_of(deduction.pattern.parameters, name) {
                    deduction.learn(position, Argument::Type(actual));
                }
            }
            TypeKind::Path(path) => {
                let segments = &self.cx.syntax[path.segments];
                let Some(patterns) = segments.last().and_then(|last| last.arguments) else {
                    return;
                };
                let head = self.position_of(deduction.pattern.parameters, segments[0].name.symbol);
                let template = match head {
                    None => self.find_quietly(path, deduction.pattern.view),
                    Some(position) if segments.len() == 1 => {
                        self.deduce_template(deduction, position, actual.ty)
                    }
                    Some(_) => return,
                };
                let arguments = self.arguments_of(template, actual);
                for (&written, &actual) in self.cx.syntax[patterns].iter().zip(&arguments) {
                    self.deduce_argument(deduction, written, actual);
                }
            }
            _ => {}
        }
    }

    /// What `path` means from a pattern's point of view.
    pub(super) fn find_quietly(&mut self, path: Path, view: View) -> Found {
        let outer = self.enter(view);
        let named = self.quietly(|this| this.find_path(path));
        self.leave(outer);
        named.map_or(Found::Error, |named| named.found)
    }

    /// The template that the parameter at `position` is, given that it makes `ty`.
    fn deduce_template(&mut self, deduction: &mut Deduction, position: usize, ty: Type) -> Found {
        let own = match ty {
            Type::Struct(id) => self
                .templates
                .of_struct
                .get(id)
                .map(|key| Argument::Template(self.templates.keys.template(key))),
            Type::Numeric(_, Shape::Scalar) => None,
            Type::Numeric(_, Shape::Matrix(..)) => {
                Some(Argument::BuiltIn(self.cx.names.intern("matrix")))
            }
            Type::Numeric(..) => Some(Argument::BuiltIn(self.cx.names.intern("vector"))),
            _ => families::family_of(&self.cx.module, ty)
                .map(|(family, _)| Argument::BuiltIn(self.cx.names.intern(&family.name()))),
        };
        if let Some(own) = own {
            deduction.learn(position, own);
        }
        match deduction.found[position] {
            Some(Argument::Template(template)) => Found::Declared(Meaning::Template(template)),
            Some(Argument::BuiltIn(name)) => Found::Undeclared(name),
            _ => Found::Error,
        }
    }

    /// The pattern and the type of an alias template.
    pub(super) fn alias_definition(
        &self,
        template: TemplateId,
    ) -> Option<(Pattern, syntax::TypeId)> {
        let alias = self.templates.table[template].primary;
        match self.cx.syntax.hlsl(alias.declaration).kind {
            DeclarationKind::Typedef { ty, .. } => Some((alias, ty)),
            _ => None,
        }
    }

    /// The arguments with which `template` makes a type.
    fn arguments_of(
        &mut self,
        template: Found,
        Declared { ty, alias, .. }: Declared,
    ) -> Few<Argument> {
        let of = |ty| {
            Argument::Type(Declared {
                alias,
                ..Declared::of(ty)
            })
        };
        let size = |size: u8| Argument::Value(size.into());
        let family = match template {
            Found::Undeclared(name) => Family::named(self.cx.text(name)),
            Found::Declared(Meaning::Template(template))
                if let Some((pattern, written)) = self.alias_definition(template) =>
            {
                return self.arguments_of_alias(
                    pattern,
                    written,
                    Declared {
                        alias,
                        ..Declared::of(ty)
                    },
                );
            }
            Found::Declared(meaning) => {
                return self.arguments_of_instance(meaning, ty).unwrap_or_default();
            }
            _ => None,
        };
        let types = &self.cx.module.types;
        match (family, ty) {
            (
                Some(Family::Vector),
                Type::Numeric(scalar, shape @ (Shape::Vector(_) | Shape::Long { .. })),
            ) => Few::of(&[
                of(Type::scalar(scalar)),
                Argument::Value(shape.components() as i64),
            ]),
            (Some(Family::Matrix), Type::Numeric(scalar, Shape::Matrix(rows, columns))) => {
                Few::of(&[of(Type::scalar(scalar)), size(rows), size(columns)])
            }
            (Some(Family::Inline(inline)), _) => self.inline_arguments(inline, ty),
            (Some(Family::RayQuery), Type::RayQuery(flags)) => {
                Few::of(&[Argument::Value(flags.into())])
            }
            (Some(Family::Patch(_)), Type::Array(id)) => {
                let array = types.arrays[id];
                Few::of(&[
                    of(array.element),
                    Argument::Value(array.length.default().unwrap_or(0).into()),
                ])
            }
            (Some(_), _) => Few::of(
                families::family_of(&self.cx.module, ty)
                    .and_then(|(_, inner)| inner)
                    .map(of)
                    .as_slice(),
            ),
            (None, _) => Few::None,
        }
    }

    fn arguments_of_alias(
        &mut self,
        alias: Pattern,
        written: syntax::TypeId,
        actual: Declared,
    ) -> Few<Argument> {
        let mut deduction = Deduction::new(alias, &[]);
        self.instantiating(self.cx.syntax[written].span, |this| {
            this.deduce_type(&mut deduction, written, actual);
            Some(())
        });
        let mut known = Few::None;
        known.extend(deduction.found.iter().map_while(|&argument| argument));
        known
    }

    /// A struct's bases count too.
    fn arguments_of_instance(&self, template: Meaning, ty: Type) -> Option<Few<Argument>> {
        let (template, Type::Struct(mut id)) = (self.templates.named_by(template)?, ty) else {
            return None;
        };
        loop {
            match self.templates.struct_instance(id) {
                Some(instance) if instance.template == template => return Some(instance.arguments),
                _ => id = self.records.base(id)?,
            }
        }
    }
}
