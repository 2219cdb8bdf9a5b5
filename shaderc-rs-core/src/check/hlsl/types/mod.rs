//! Turns a type as written into a type, and back into words.

mod aliases;
mod built_in;
mod decltype;
mod enums;

use super::names::Declared;
use super::numeric_names;
use super::words::Words;
use crate::arena::List;
use crate::check::Language;
use crate::check::hlsl::families;
use crate::check::hlsl::names::{Dependence, Meaning};
use crate::check::hlsl::names::{Found, Named};
use crate::check::hlsl::needs::add_needs;
use crate::check::hlsl::{Checker, messages};
use crate::diagnostic::Severity;
use crate::options::{Matrices, RegisterKind};
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::DeclarationKind;
use crate::syntax::{self, ArraySize, TypeKind, Word};
use crate::tree::{Length, Scalar, ScalarClass, Type};
pub(super) use aliases::Aliases;
pub(super) use enums::Enums;

/// The numeric types that have been named lately, each at its symbol's place.
pub(super) struct RecentTypes([Option<(Symbol, Type)>; Self::PLACES]);

impl RecentTypes {
    const PLACES: usize = 32;
    pub(super) const NONE: Self = Self([None; Self::PLACES]);
}

impl Checker<'_> {
    /// The numeric type that a plain name stands for, if that is known without looking it up.
    #[inline(always)]
    pub(super) fn recent_type(&self, name: Symbol) -> Option<Type> {
        match self.recent_types.0[name.index() % RecentTypes::PLACES] {
            Some((known, ty))
                if known.index() == name.index() && !self.lookup.may_be_declared(name) =>
            {
                Some(ty)
            }
            _ => None,
        }
    }

    pub(super) fn resolve(&mut self, id: syntax::TypeId) -> Declared {
        let written = &self.cx.syntax[id];
        let mut declared = match written.kind {
            TypeKind::Name(name) if let Some(ty) = self.recent_type(name) => Declared::of(ty),
            _ => self.unqualified(written),
        };
        if !written.qualifiers.is_empty() {
            self.qualify(
                &mut declared,
                Words::written(self.cx.syntax, written.qualifiers),
                written.span,
            );
        }
        if let (None, Some(_)) = (declared.matrices, written.pack_matrix)
            && self.is_matrices(declared.ty)
        {
            declared.matrices = written.pack_matrix;
        }
        self.with_sizes(declared, written.sizes)
    }

    fn unqualified(&mut self, written: &syntax::Type) -> Declared {
        self.budget.descend(1);
        let declared = match written.kind {
            TypeKind::Name(name) => {
                let named = self.find_name(name, written.span);
                self.named_type(named)
            }
            TypeKind::Path(path) => {
                let outer = self.lookup.take_dependence();
                let named = self.find_path(path);
                let declared = self.named_type(named);
                // `S<N>` is another type for each `N`.
                if self.lookup.dependence() == Dependence::Value {
                    self.lookup.add_dependence(Dependence::Type);
                }
                self.lookup.add_dependence(outer);
                declared
            }
            TypeKind::Definition(id) => match self.cx.syntax.hlsl(id).kind {
                DeclarationKind::Struct(_) => self.structure(id),
                DeclarationKind::Enum(definition) => self.enumeration(&definition, written.span),
                _ => Declared::ERROR,
            },
            TypeKind::Of(value) => self.type_of(value),
            TypeKind::Error | TypeKind::Spirv { .. } => Declared::ERROR,
        };
        self.budget.ascend(1);
        declared
    }

    fn qualify(&mut self, declared: &mut Declared, words: Words, span: Span) {
        declared.is_const |= words.has(Word::Const) && !declared.is_reference;
        if words.overlap(Words::OF_TYPES) {
            self.modify(declared, words, span);
        }
    }

    fn modify(&mut self, declared: &mut Declared, words: Words, span: Span) {
        if words.has(Word::Unsigned)
            && !declared.ty.is_error()
            && !declared.ty.component().is_some_and(Scalar::is_integer)
        {
            self.cx
                .report(messages::misplaced("`unsigned`", "integers", span));
        }
        if (words.has(Word::Snorm) || words.has(Word::Unorm))
            && declared
                .ty
                .component()
                .is_some_and(|scalar| !scalar.is_float())
        {
            self.cx
                .report(messages::misplaced("`snorm` or `unorm`", "floats", span));
        }
        if (words.has(Word::RowMajor) || words.has(Word::ColumnMajor))
            && !declared.ty.is_error()
            && !self.is_matrices(declared.ty)
            && !self.lookup.is_in_template()
        {
            self.cx
                .report(messages::ignored_majorness(&self.spell(declared.ty), span));
        }
        if words.has(Word::GloballyCoherent) || words.has(Word::ReorderCoherent) {
            declared.is_coherent = self.may_be_written_elsewhere(declared.ty);
            if !declared.is_coherent && !declared.ty.is_error() && !self.lookup.is_in_template() {
                self.cx.report(messages::misplaced_qualifier(
                    "globallycoherent",
                    "writable resources",
                    Severity::Warning,
                    span,
                ));
            }
        }

        if words.has(Word::RowMajor) {
            declared.matrices = Some(Matrices::RowMajor);
        } else if words.has(Word::ColumnMajor) {
            declared.matrices = Some(Matrices::ColumnMajor);
        }
        if words.has(Word::Unsigned)
            && let Some(signed) = declared.ty.component()
            && signed.is_signed()
        {
            let unsigned = Scalar::of(ScalarClass::Unsigned, signed.bits());
            declared.ty = declared.ty.with_component(unsigned.unwrap_or(signed));
        }
    }

    /// Whether it is, or may hold, a resource that other workgroups can write.
    fn may_be_written_elsewhere(&self, ty: Type) -> bool {
        let types = &self.cx.module.types;
        match types.register_kind(ty) {
            Some(kind) => kind == RegisterKind::U,
            None => {
                matches!(types.innermost(ty), Type::Struct(_) | Type::Opaque(_))
                    && !types.summary(ty).is_plain()
            }
        }
    }

    /// Whether `ty` is a matrix or an array of them.
    fn is_matrices(&self, ty: Type) -> bool {
        let shape = self.cx.module.types.innermost(ty).shape();
        matches!(shape, Some(crate::tree::Shape::Matrix(..)))
    }

    #[inline(always)]
    pub(super) fn with_sizes(&mut self, declared: Declared, sizes: List<ArraySize>) -> Declared {
        match sizes.is_empty() {
            true => declared,
            false => self.array_of(declared, sizes),
        }
    }

    fn array_of(&mut self, mut declared: Declared, sizes: List<ArraySize>) -> Declared {
        for size in self.cx.syntax[sizes].iter().rev() {
            if self.is_unsized(declared.ty) {
                self.cx.report(messages::inner_size_missing(size.span));
                return Declared::ERROR;
            }
            if declared.is_reference {
                let found = self.spell(declared.ty) + "&";
                self.cx.report(messages::wrong_type(
                    "an array's element",
                    "no reference",
                    &found,
                    size.span,
                ));
                return Declared::ERROR;
            }
            if !self.require_complete(declared.ty, size.span) {
                return Declared::ERROR;
            }
            let length = size.length.map(|length| self.integer_constant(length));
            declared.ty = self.cx.array(declared.ty, length, size.span);
        }
        declared
    }

    pub(super) fn named_type(&mut self, named: Named) -> Declared {
        let span = named.name.span;
        match named.found {
            Found::Error => return Declared::ERROR,
            Found::Functions => {}
            Found::Undeclared(name) => {
                return self.built_in_type(name, named).unwrap_or_else(|| {
                    self.report_unknown("type", name, span);
                    Declared::ERROR
                });
            }
            Found::Declared(Meaning::Type(declared)) if named.arguments.is_none() => {
                if let Some(needs) = self.inline_types.take_needs(declared.ty) {
                    add_needs(&mut self.cx.module, None, &needs);
                }
                return declared;
            }
            Found::Declared(meaning) => {
                if let Some(template) = self.templates.named_by(meaning) {
                    match self.instance(template, named) {
                        Some(Meaning::Type(declared)) => return declared,
                        Some(_) => {}
                        None => return Declared::ERROR,
                    }
                }
            }
        }
        let kind = if named.arguments.is_some() {
            "template of types"
        } else {
            "type"
        };
        let name = self.cx.text(named.name.symbol);
        self.cx.report(messages::wrong_kind(name, kind, span));
        Declared::ERROR
    }

    /// `None` if no scalar, vector or matrix has this name.
    fn numeric_type(&mut self, name: Symbol, span: Span) -> Option<Declared> {
        let text = self.cx.text(name);
        let numeric = numeric_names::parse(text)?;
        let scalar = match numeric.ordinary {
            Some(scalar) if !self.cx.options.hlsl_16bit => scalar,
            None if !self.cx.options.hlsl_16bit => {
                self.cx.report(messages::needs_16_bits(text, span));
                return Some(Declared::ERROR);
            }
            _ => numeric.with_16_bits,
        };
        let ty = Type::Numeric(scalar, numeric.shape);
        let alias = numeric.alias(self.cx.options.hlsl_16bit);
        if alias.is_none() {
            self.recent_types.0[name.index() % RecentTypes::PLACES] = Some((name, ty));
        }
        Some(Declared {
            alias,
            ..Declared::of(ty)
        })
    }

    #[inline(always)]
    pub(super) fn is_unsized(&self, ty: Type) -> bool {
        matches!(ty, Type::Array(id) if self.cx.module.types.arrays[id].length == Length::Unsized)
    }

    /// Whether there can be values of the type. If not, an error says why.
    #[inline(always)]
    pub(super) fn require_complete(&mut self, ty: Type, span: Span) -> bool {
        matches!(ty, Type::Numeric(..)) || self.require_defined(ty, span)
    }

    fn require_defined(&mut self, ty: Type, span: Span) -> bool {
        let is_complete = match ty {
            Type::Error => return false,
            Type::Void => false,
            Type::Struct(id) => self.complete_record(id, span),
            _ => true,
        };
        if !is_complete {
            self.cx
                .report(messages::incomplete(&self.type_name(ty), span));
        }
        is_complete
    }

    /// The type as the user would write it.
    pub(super) fn spell(&self, ty: Type) -> String {
        let types = &self.cx.module.types;
        match ty {
            Type::Numeric(scalar, shape) => numeric_names::spell(scalar, shape),
            Type::Struct(id) => match self.cx.text(types.structs[id].name) {
                "" => "struct".to_owned(),
                name => name.to_owned(),
            },
            Type::Enum(_, id) => match self.cx.text(self.lookup.name_of(self.enums.space(id))) {
                "" => "enum".to_owned(),
                name => name.to_owned(),
            },
            Type::Opaque(id) => self.cx.text(types.opaques[id].name).to_owned(),
            Type::Array(_) => {
                let mut name = self.spell(types.innermost(ty));
                let mut dimension = ty;
                while let Type::Array(id) = dimension {
                    let length = types.arrays[id].length.default();
                    name += &length.map_or("[]".to_owned(), |length| format!("[{length}]"));
                    dimension = types.arrays[id].element;
                }
                name
            }
            Type::RayQuery(flags) => format!("RayQuery<{flags}>"),
            _ => match families::family_of(&self.cx.module, ty) {
                Some((family, Some(inner))) => format!("{}<{}>", family.name(), self.spell(inner)),
                Some((family, None)) => family.name(),
                None => "?".to_owned(),
            },
        }
    }
}
