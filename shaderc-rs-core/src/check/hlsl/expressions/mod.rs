//! Expressions: names and casts here, and the way to the others.

mod access;
mod arguments;
mod assignment;
mod calls;
mod constants;
mod conversion;
mod flat;
mod flat_cast;

mod methods;
mod operators;
mod pointers;

use crate::check::Language;
use crate::check::expression::{expressions, operator_chain};
use crate::check::hlsl::literals;
use crate::check::hlsl::names::Declared;
use crate::check::hlsl::names::{Dependence, Meaning};
use crate::check::hlsl::names::{Found, Named};
use crate::check::hlsl::places;
use crate::check::hlsl::{Checker, intrinsics, messages};
use crate::layout::{Layouts, Packing};
use crate::source::{Span, Symbol};
use crate::syntax::{self, ExprKind as Syntax};
use crate::tree::{Decoration, ExprId, ExprKind, LayoutRule, Number, Storage, Type, Variable};

impl Checker<'_> {
    pub(super) fn value(&mut self, expr: syntax::ExprId) -> ExprId {
        let syntax::Expr { ref kind, span } = self.cx.syntax[expr];
        match *kind {
            Syntax::Name(name) => match self.find_name(name, span) {
                Named {
                    found: Found::Declared(Meaning::Variable(id)),
                    ..
                } => self.cx.module.variable(id, span),
                named => self.named_value(named, span),
            },
            Syntax::Binary(..) => operator_chain(self, expr),
            Syntax::Member { base, name } => {
                let base = self.expression(base);
                self.member(base, name, span)
            }
            Syntax::Call { callee, arguments } => self.call(callee, arguments, span),
            Syntax::MethodCall {
                object,
                method,
                arguments,
            } => self.method_call(object, method, arguments, span),
            Syntax::Index { base, index } => self.index(base, index, span),
            Syntax::Unary(op, operand) => {
                let operand = self.expression(operand);
                let result = self.unary(op, operand, span);
                self.aliases.inherit(&self.cx.module, result, &[operand])
            }
            Syntax::Assign { op, target, value } => self.assignment(op, target, value, span),
            Syntax::Conditional {
                condition,
                then,
                otherwise,
            } => self.conditional([condition, then, otherwise], span),
            Syntax::Construct { ty, arguments } => self.of_stated_type(ty, |this, ty| {
                let arguments = expressions(this, arguments);
                this.construct(ty, &arguments, span)
            }),
            Syntax::Cast { ty, value } => {
                self.of_stated_type(ty, |this, ty| this.written_cast(ty, value, span))
            }
            Syntax::Int {
                value,
                suffix,
                is_decimal,
            } => literals::integer(&mut self.cx, value, suffix, is_decimal, span),
            Syntax::Float { value, suffix } => literals::float(&mut self.cx, value, suffix, span),
            _ => self.rare_value(kind, span),
        }
    }

    /// Kept apart so that the frame of the recursive [`Self::value`] stays small.
    fn rare_value(&mut self, kind: &Syntax, span: Span) -> ExprId {
        match *kind {
            Syntax::Bool(value) => {
                self.cx
                    .module
                    .filled(Number::from_bool(value), Type::BOOL, span)
            }
            Syntax::String(text) => self
                .cx
                .module
                .add(ExprKind::String(text), Type::String, span),
            Syntax::Path(path) => {
                let named = self.find_path(path);
                self.named_value(named, span)
            }
            Syntax::This => self
                .this(span)
                .unwrap_or_else(|| self.cx.fail(messages::no_object("this", span))),
            Syntax::QualifiedMember { base, path } => {
                let base = self.expression(base);
                let base = places::opened(&mut self.cx.module, base);
                let named = match self.cx.ty(base) {
                    Type::Struct(id) if !path.is_global => {
                        let space = self.members_of(id, span);
                        self.find_in_object(space, path.segments)
                    }
                    _ => self.find_path(path),
                };
                self.named_member(base, named, span)
            }
            Syntax::Sequence(list) => {
                let values = expressions(self, list);
                let values: Vec<_> = values
                    .iter()
                    .map(|&value| literals::concrete(&mut self.cx.module, value))
                    .collect();
                let result = self.cx.module.sequence(&values, span);
                self.aliases
                    .inherit(&self.cx.module, result, &values[values.len() - 1..])
            }
            Syntax::SizeOfType(ty) => {
                let ty = self.resolve(ty).ty;
                self.size_of(ty, span)
            }
            Syntax::SizeOfValue(value) => {
                let value = self.unevaluated(value);
                self.size_of(self.cx.ty(value), span)
            }
            Syntax::List(_) => self.cx.fail(messages::misplaced_list(span)),
            _ => self.cx.module.error(span),
        }
    }

    /// A cast or a constructor. Its type depends on a template's arguments only if `ty` does.
    #[inline(always)]
    fn of_stated_type(
        &mut self,
        ty: syntax::TypeId,
        make: impl FnOnce(&mut Self, Type) -> ExprId,
    ) -> ExprId {
        let outer = self.lookup.take_dependence();
        let Declared {
            ty,
            alias,
            is_coherent,
            ..
        } = self.resolve(ty);
        let own = self.lookup.dependence();
        let value = make(self, ty);
        if !matches!(self.lookup.take_dependence(), Dependence::None) {
            self.lookup.add_dependence(own.max(Dependence::Value));
        }
        self.lookup.add_dependence(outer);
        match is_coherent {
            true => self.made_coherent(value),
            false => self.aliases.cast(&mut self.cx.module, value, alias),
        }
    }

    /// Hands a resource on through a `globallycoherent` local.
    fn made_coherent(&mut self, value: ExprId) -> ExprId {
        let module = &mut self.cx.module;
        let (ty, span) = (module.ty(value), module.span(value));
        let mut local = Variable::new(Symbol::EMPTY, ty, Storage::Local, span);
        local
            .decorations
            .add(Decoration::Coherent(::spirv::Scope::Device));
        let local = module.variables.push(local);
        let local = module.variable(local, span);
        let assignment = module.assign(local, value, span);
        module.sequence(&[assignment, local], span)
    }

    fn written_cast(&mut self, ty: Type, value: syntax::ExprId, span: Span) -> ExprId {
        if let Syntax::List(_) = self.cx.syntax[value].kind {
            return self.initializer(value, ty);
        }
        let value = self.expression(value);
        self.cast(value, ty, span)
    }

    /// The object of the method that is being checked.
    pub(super) fn this(&mut self, span: Span) -> Option<ExprId> {
        let this = self.frame.this?;
        if self.lookup.is_in_template() {
            self.lookup.add_dependence(Dependence::Type);
        }
        Some(self.cx.module.variable(this, span))
    }

    fn size_of(&mut self, ty: Type, span: Span) -> ExprId {
        if !self.require_complete(ty, span) {
            return self.cx.module.error(span);
        }
        let types = &self.cx.module.types;
        if types.summary(ty).has_opaque || self.is_unsized(ty) {
            return self.cx.fail(messages::no_size(&self.type_name(ty), span));
        }
        let layout = Layouts::default().of(types, ty, Packing::new(LayoutRule::DxStructured));
        self.cx.module.uint(layout.size, span)
    }

    pub(super) fn named_value(&mut self, named: Named, span: Span) -> ExprId {
        match named.found {
            Found::Declared(Meaning::Template(template)) => match self.instance(template, named) {
                Some(meaning) => self.value_of(meaning, named.name, span),
                None => self.cx.module.error(span),
            },
            Found::Declared(meaning) => self.value_of(meaning, named.name, span),
            Found::Functions => self.cx.fail(messages::function_as_value(
                self.cx.text(named.name.symbol),
                span,
            )),
            Found::Undeclared(name) => self.predeclared_constant(name, span).unwrap_or_else(|| {
                let text = self.cx.text(name);
                match intrinsics::is_function(text) {
                    true => self.cx.report(messages::function_as_value(text, span)),
                    false => self.report_unknown("variable", name, span),
                }
                self.cx.module.error(span)
            }),
            Found::Error => self.cx.module.error(span),
        }
    }

    fn value_of(&mut self, meaning: Meaning, name: syntax::Name, span: Span) -> ExprId {
        match meaning {
            Meaning::Variable(variable) => self.cx.module.variable(variable, span),
            Meaning::UniformWithDefault { default, .. } if self.frame.wants_constant => {
                self.cx.module.respan(default, span)
            }
            Meaning::Constant(value)
            | Meaning::Value(value)
            | Meaning::UniformWithDefault { place: value, .. } => {
                let named = self.cx.module.respan(value, span);
                self.aliases.inherit(&self.cx.module, named, &[value])
            }
            Meaning::Field(owner, field) => {
                let this = self.this(span);
                self.inherited_field(this, owner, field, name, span)
            }
            _ => self.cx.fail(messages::wrong_kind(
                self.cx.text(name.symbol),
                "value",
                span,
            )),
        }
    }
}
