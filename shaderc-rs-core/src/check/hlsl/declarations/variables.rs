//! Variables that the shader owns: locals, statics, `groupshared` and specialization constants.

use ::spirv::{Decoration as Kind, StorageClass};

use crate::arena::List;
use crate::check::hlsl::attributes::{Attributes, Site};
use crate::check::hlsl::families::Family;
use crate::check::hlsl::names::{Declared, Meaning};
use crate::check::hlsl::needs::add_needs;
use crate::check::hlsl::words::Words;
use crate::check::hlsl::{Checker, messages};
use crate::source::Span;
use crate::syntax::hlsl::Declarator;
use crate::syntax::{self, Name, TypeKind, Word};
use crate::tree::{Constness, ExprId, ExprKind, Shape, Storage, Type, Variable, VariableId};

/// One declarator with all that its declaration says of it.
pub(crate) struct Declaring {
    pub(crate) name: Name,
    pub(crate) declared: Declared,
    words: Words,
    written: syntax::TypeId,
    attributes: Attributes,
    pub(crate) initializer: Option<syntax::ExprId>,
}

impl Checker<'_> {
    pub(super) fn variables(
        &mut self,
        attributes: List<syntax::Attribute>,
        ty: syntax::TypeId,
        declarators: List<Declarator>,
    ) {
        let syntax = self.cx.syntax;
        let built_in = match syntax[ty].kind {
            TypeKind::Name(name)
                if self.recent_type(name).is_none() && !self.lookup.is_declared(name) =>
            {
                self.cx.text(name)
            }
            _ => "",
        };
        if let Some(Family::State) = Family::named(built_in) {
            return;
        }
        let is_deduced = matches!(built_in.as_bytes(), b"auto");
        let base = if is_deduced {
            Declared::ERROR
        } else {
            self.resolve(ty)
        };
        let words = Words::written(self.cx.syntax, syntax[ty].qualifiers);
        let site = match self.is_in_function() {
            true => Site::Local,
            false if self.resources.is_in_buffer() => Site::BufferMember,
            false => Site::Global,
        };
        let mut shared = self.qualified_attributes(attributes, ty, site);
        add_needs(&mut self.cx.module, None, &shared.needs);
        let dependence = self.lookup.dependence();
        let mut rest = &syntax[declarators];
        while let [declarator, later @ ..] = rest {
            rest = later;
            self.lookup.take_dependence();
            self.lookup.add_dependence(dependence);
            if !declarator.owner.is_empty() && declarator.specialization.is_none() {
                self.define_static_member(declarator, base);
                continue;
            }
            self.refuse_width(declarator);
            let base = match is_deduced {
                true => Declared {
                    is_const: words.has(Word::Const),
                    ..self.deduced_type(declarator)
                },
                false => base,
            };
            let mut variable = Declaring {
                name: declarator.name,
                declared: self.with_sizes(base, declarator.sizes),
                words,
                written: ty,
                attributes: shared.hand_out(later.is_empty()),
                initializer: declarator.initializer,
            };
            self.annotate(declarator.annotations, site, &mut variable.attributes);
            variable.attributes.add_those_of(&base);
            let span = declarator.name.span;
            variable.declared.ty = match self.require_complete(variable.declared.ty, span) {
                true => self.with_format(variable.declared.ty, &variable.attributes, span),
                false => Type::Error,
            };
            match site {
                Site::Local => self.local(&variable),
                _ => self.global(variable),
            }
        }
    }

    /// The type that `auto` stands for.
    fn deduced_type(&mut self, declarator: &Declarator) -> Declared {
        let Some(written) = declarator.initializer else {
            self.cx
                .report(messages::nothing_to_deduce(declarator.name.span));
            return Declared::ERROR;
        };
        let value = self.unevaluated(written);
        self.deduced(value)
    }

    fn local(&mut self, variable: &Declaring) {
        if variable.words.has(Word::Static) {
            return self.static_variable(variable);
        }
        if let Some((id, Some(value))) = self.owned(variable, Storage::Local) {
            let assignment = self.initialization(id, value, variable.name.span);
            self.cx.emit_expr(assignment);
        }
    }

    pub(super) fn initialization(
        &mut self,
        variable: VariableId,
        value: ExprId,
        span: Span,
    ) -> ExprId {
        let place = self.cx.module.variable(variable, span);
        self.cx.module.assign(place, value, span)
    }

    fn global(&mut self, mut variable: Declaring) {
        let (declared, words) = (variable.declared, variable.words);
        let is_own = words.has(Word::Static) || words.has(Word::GroupShared);
        if is_own {
            self.refuse_on_static(&variable);
        }
        if variable.attributes.decorations.has(Kind::SpecId) {
            return self.specialization_constant(variable);
        }
        let class = match variable.attributes.class {
            Some(StorageClass::PushConstant | StorageClass::ShaderRecordBufferKHR) => None,
            None if words.has(Word::GroupShared) => Some(StorageClass::Workgroup),
            class => class,
        };
        if let Some(class) = class {
            if let Some(value) = variable.initializer.take() {
                self.cx.report(messages::lost_initializer(
                    "a shared variable",
                    self.cx.syntax[value].span,
                ));
            }
            self.owned(&variable, Storage::Global(class));
        } else if is_own || declared.ty == Type::String || self.lookup.is_in_template() {
            self.static_variable(&variable);
        } else {
            self.initialized_uniform(variable);
        }
    }

    fn refuse_on_static(&mut self, variable: &Declaring) {
        let decorations = &variable.attributes.decorations;
        let what = match self.cx.module.types.innermost(variable.declared.ty) {
            _ if decorations.has(Kind::SpecId) => "a specialization constant",
            _ if variable.attributes.class == Some(StorageClass::PushConstant) => "a push constant",
            Type::Image(id)
                if self.cx.module.types.images[id].dim == ::spirv::Dim::DimSubpassData =>
            {
                "a subpass input"
            }
            _ => return,
        };
        self.cx
            .report(messages::static_external(what, variable.name.span));
    }

    fn initialized_uniform(&mut self, variable: Declaring) {
        let Declaring {
            name,
            mut declared,
            attributes,
            initializer,
            written: ty,
            ..
        } = variable;
        let mut default = None;
        if let Some(written) = initializer
            && !self.cx.module.types.summary(declared.ty).has_opaque
        {
            let outer = std::mem::replace(&mut self.frame.wants_constant, true);
            let value = self.initializer(written, declared.ty);
            self.frame.wants_constant = outer;
            let (text, span) = (self.cx.text(name.symbol), self.cx.syntax[written].span);
            let ty = &self.cx.syntax[ty];
            let start = self.cx.syntax[ty.qualifiers]
                .first()
                .map_or(ty.span, |first| first.span);
            self.cx.report(match declared.is_const {
                true => messages::const_without_static(text, span, start),
                false => messages::uniform_initializer(text, span),
            });
            declared.ty = self.cx.ty(value);
            default = (declared.is_const
                && self.cx.module.exprs[value].constness == Constness::Constant)
                .then_some(value);
        }
        let meaning = match (self.uniform(name, declared, attributes), default) {
            (Meaning::Value(place), Some(default)) => {
                Meaning::UniformWithDefault { place, default }
            }
            (meaning, _) => meaning,
        };
        self.declare(name, meaning);
    }

    /// Declares a variable, or just a name for a constant. Yields the variable, and the first
    /// value that is yet to be stored in it.
    pub(super) fn owned(
        &mut self,
        variable: &Declaring,
        storage: Storage,
    ) -> Option<(VariableId, Option<ExprId>)> {
        let Declaring {
            name,
            declared,
            initializer,
            ..
        } = *variable;
        let is_unsized = self.is_unsized(declared.ty);
        // The initialiser sees the variable, unless it is needed to tell what that is.
        let is_known = !(declared.is_const || is_unsized || matches!(declared.ty, Type::String));
        if is_known {
            let id = self.add_variable(variable, declared.ty, storage);
            let Some(written) = initializer else {
                return Some((id, None));
            };
            return Some((id, Some(self.initializer(written, declared.ty))));
        }
        let value = initializer.map(|value| self.initializer(value, declared.ty));
        let ty = match value {
            Some(value) if is_unsized => self.cx.ty(value),
            None if is_unsized && !self.cx.module.types.summary(declared.ty).has_opaque => {
                self.cx
                    .report(messages::size_missing(self.cx.text(name.symbol), name.span));
                Type::Error
            }
            _ => declared.ty,
        };
        if let Some(value) = value
            && let Some(meaning) = self.constant_meaning(variable, value)
        {
            self.declare(name, meaning);
            return None;
        }
        Some((self.add_variable(variable, ty, storage), value))
    }

    fn constant_meaning(&mut self, variable: &Declaring, value: ExprId) -> Option<Meaning> {
        let found = self.cx.module.exprs[value];
        let Name { symbol, span } = variable.name;
        match (found.constness, found.kind) {
            (_, ExprKind::String(_) | ExprKind::Error) => Some(Meaning::Value(value)),
            _ if !variable.declared.is_const => None,
            (Constness::Constant, _) => {
                self.export_constant(variable.name, value);
                Some(Meaning::Constant(self.aliases.cast(
                    &mut self.cx.module,
                    value,
                    variable.declared.alias,
                )))
            }
            (Constness::Specialized, _) => {
                Some(Meaning::Variable(self.cx.module.variables.push(Variable {
                    initializer: Some(value),
                    is_const: true,
                    ..Variable::new(symbol, found.ty, Storage::Specialization, span)
                })))
            }
            (Constness::Runtime, _) => None,
        }
    }

    fn add_variable(&mut self, variable: &Declaring, ty: Type, storage: Storage) -> VariableId {
        let Name { mut symbol, span } = variable.name;
        if !matches!(storage, Storage::Local) {
            symbol = self.lookup.qualified_here(&mut self.cx, symbol);
        }
        let mut added = Variable::new(symbol, ty, storage, span);
        (added.decorations, added.is_const) = (
            variable.attributes.of_variable(),
            variable.declared.is_const,
        );
        let id = self.cx.module.variables.push(added);
        self.aliases.mark_variable(id, variable.declared.alias);
        self.declare(variable.name, Meaning::Variable(id));
        id
    }

    fn specialization_constant(&mut self, variable: Declaring) {
        let (mut ty, span) = (variable.declared.ty, variable.name.span);
        if !matches!(
            ty,
            Type::Numeric(_, Shape::Scalar) | Type::Enum(..) | Type::Error
        ) {
            self.cx.report(messages::wrong_type(
                "a specialization constant",
                "a scalar",
                &self.spell(ty),
                span,
            ));
            ty = Type::Error;
        }
        let value = self.specialization_default(variable.initializer, ty, span);
        let id = self.add_variable(&variable, self.cx.ty(value), Storage::Specialization);
        self.cx.module.variables[id].initializer = Some(value);
    }

    fn specialization_default(
        &mut self,
        written: Option<syntax::ExprId>,
        ty: Type,
        span: Span,
    ) -> ExprId {
        let Some(written) = written else {
            return self.cx.fail(messages::no_default(span));
        };
        let value = self.initializer(written, ty);
        match self.cx.module.exprs[value].constness == Constness::Constant
            || self.cx.ty(value).is_error()
        {
            true => value,
            false => self.cx.fail(messages::not_constant(
                "a specialization constant's default",
                self.cx.syntax[written].span,
            )),
        }
    }
}
