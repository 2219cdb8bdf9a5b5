//! The way to each kind of declaration, and those that only give names: aliases, namespaces, enums.

mod qualifiers;
mod statics;
mod variables;

use crate::arena::List;
use crate::check::Language;
use crate::check::hlsl::attributes::Site;
use crate::check::hlsl::names::Found;
use crate::check::hlsl::names::{Binding, Meaning, SpaceId};
use crate::check::hlsl::types::Declared;
use crate::check::hlsl::{Checker, messages};
use crate::source::Symbol;
use crate::syntax::hlsl::{Declaration, DeclarationKind, Declarator, Enum};
use crate::syntax::{self, DeclarationId, Name, Path};
use crate::tree::{Number, Scalar, Shape, Type};

impl Checker<'_> {
    pub(crate) fn declaration(&mut self, id: DeclarationId) {
        let declaration = self.cx.syntax.hlsl(id);
        match declaration.kind {
            DeclarationKind::Variables { ty, declarators } => {
                self.variables(declaration.attributes, ty, declarators);
            }
            DeclarationKind::Function(_) => self.function(id),
            _ => self.rare_declaration(declaration),
        }
    }

    /// Kept apart so that the frame of the recursive [`Self::declaration`] stays small.
    fn rare_declaration(&mut self, declaration: &Declaration) {
        match declaration.kind {
            DeclarationKind::Typedef { ty, declarators } => {
                self.aliases(declaration, ty, declarators)
            }
            DeclarationKind::Struct(ref definition) => {
                self.attributes(declaration.attributes, Site::Type);
                self.structure(definition);
            }
            DeclarationKind::Enum(ref definition) => drop(self.enumeration(definition)),
            DeclarationKind::Buffer(ref buffer) => self.constant_buffer(declaration, buffer),
            DeclarationKind::Namespace { name, members } => self.namespace(name, members),
            DeclarationKind::UsingNamespace(path) => self.use_namespace(path),
            DeclarationKind::Using(path) => self.use_name(path),
            DeclarationKind::Template {
                parameters,
                declaration,
            } => self.template(parameters, declaration),
            DeclarationKind::StaticAssert { condition, message } => {
                self.static_assert(condition, message)
            }
            DeclarationKind::Variables { .. } | DeclarationKind::Function(_) => {}
        }
    }

    fn aliases(
        &mut self,
        declaration: &Declaration,
        ty: syntax::TypeId,
        declarators: List<Declarator>,
    ) {
        let needs = self.attributes(declaration.attributes, Site::Type).needs;
        self.check_qualifiers(self.cx.syntax[ty].qualifiers, Site::Type);
        let base = self.resolve(ty);
        if !needs.is_empty() {
            self.inline_types.needs.insert(base.ty, needs);
        }
        for declarator in &self.cx.syntax[declarators] {
            let declared = self.with_sizes(base, declarator.sizes);
            self.declare(declarator.name, Meaning::Type(declared));
        }
    }

    fn namespace(&mut self, name: Name, members: List<DeclarationId>) {
        let space = match self.declared_here(name.symbol).map(|found| found.meaning) {
            _ if name.symbol == Symbol::EMPTY => self.space,
            Some(Meaning::Namespace(space)) => space,
            _ => {
                let whole = self.qualified(self.space, name.symbol);
                let space = self.spaces.add(self.space, whole);
                self.declare(name, Meaning::Namespace(space));
                space
            }
        };
        let outer = std::mem::replace(&mut self.space, space);
        for &member in &self.cx.syntax[members] {
            self.declaration(member);
        }
        self.space = outer;
    }

    /// In a function, it holds to the function's end.
    fn use_namespace(&mut self, path: Path) {
        let named = self.find_path(path);
        let used = self.space_of(named);
        if self.is_in_function() {
            self.space = self.spaces.add_unnamed(self.space);
        }
        self.spaces[self.space].usings.extend(used);
    }

    fn use_name(&mut self, path: Path) {
        let named = self.find_path(path);
        match named.found {
            Found::Declared(Meaning::Functions(set), _) => {
                for candidate in self.overloads[set].clone() {
                    self.add_overload(named.name, candidate);
                }
            }
            Found::Declared(meaning, _) => self.declare(named.name, meaning),
            Found::Undeclared(_) => {
                let declared = self.named_type(named);
                self.declare(named.name, Meaning::Type(declared));
            }
            Found::Error => {}
        }
    }

    fn static_assert(&mut self, condition: syntax::ExprId, message: Option<Symbol>) {
        let condition = self.constant(condition);
        let condition = self.convert(condition, Type::BOOL);
        let span = self.cx.module.span(condition);
        match self.cx.module.constant_value(condition) {
            Some(&[holds]) if holds.as_bool() => {}
            Some(_) => {
                let message = message.map(|message| self.cx.text(message));
                self.cx.report(messages::assertion_failed(message, span));
            }
            None if self.cx.ty(condition).is_error() => {}
            None => self.cx.report(messages::not_constant("an assertion", span)),
        }
    }

    /// An enum is its underlying integer type, with a space for its enumerators.
    pub(crate) fn enumeration(&mut self, definition: &Enum) -> Declared {
        let scalar = self.underlying_scalar(definition);
        let ty = Type::scalar(scalar);
        let space = self.enumerator_space(definition.name);
        let declared = Declared {
            brand: Some(space),
            ..Declared::of(ty)
        };
        self.declare(definition.name, Meaning::Type(declared));
        let mut next = 0i64;
        for enumerator in &self.cx.syntax[definition.enumerators] {
            let name = enumerator.name;
            if let Some(value) = enumerator.value {
                let outer = self.enter(space);
                let value = self.integer_constant(value);
                self.leave(outer);
                next = self.known_integer(value, "an enumerator").unwrap_or(next);
            }
            let value = self
                .cx
                .module
                .filled(Number::from_int(scalar, next), ty, name.span);
            let meaning = Meaning::Constant(value, Some(space));
            let outer = self.enter(space);
            self.declare(name, meaning);
            self.leave(outer);
            if !definition.is_scoped {
                self.declare(name, meaning);
            }
            next = next.wrapping_add(1);
        }
        declared
    }

    fn underlying_scalar(&mut self, definition: &Enum) -> Scalar {
        let Some(written) = definition.underlying else {
            return Scalar::I32;
        };
        match self.resolve(written).ty {
            Type::Numeric(scalar, Shape::Scalar) if !scalar.is_float() => return scalar,
            Type::Error => {}
            other => {
                let span = self.cx.syntax[written].span;
                let problem =
                    messages::wrong_type("an enum", "an integer", &self.spell(other), span);
                self.cx.report(problem);
            }
        }
        Scalar::I32
    }

    /// That of an earlier `enum class E;`, or a new one.
    fn enumerator_space(&mut self, name: Name) -> SpaceId {
        if let Some(Binding {
            meaning: Meaning::Type(earlier),
            ..
        }) = self.declared_here(name.symbol)
            && let Some(space) = earlier.brand
        {
            return space;
        }
        let (parent, whole) = (
            self.enclosing_space(),
            self.qualified(self.space, name.symbol),
        );
        self.spaces.add(parent, whole)
    }
}
