//! The state that the shared checks and both languages work on.

use super::calls::Uses;
use super::messages;
use super::overload::Ranking;
use super::statement::Body;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::{Item, Kind, Model};
use crate::options::Options;
use crate::source::{Names, Span, Symbol};
use crate::syntax::{self, Syntax};
use crate::tree::{
    Constness, ExprId, ExprKind, Length, Member, Module, Stmt, StmtKind, Storage, StructId, Type,
    Variable, VariableId,
};

/// How many scalars a type may hold. Its size in bytes then fits 32 bits under any layout.
const MOST_COMPONENTS: u32 = 1 << 27;
/// How deep structs and arrays may nest. Every stage recurses over types.
const DEEPEST_TYPE: u32 = 64;

pub(super) struct Context<'a> {
    pub(super) syntax: &'a Syntax,
    pub(super) options: &'a Options,
    pub(super) names: &'a mut Names,
    pub(super) diagnostics: &'a mut Diagnostics,
    /// Only if a client asks for one.
    pub(super) model: Option<&'a mut Model>,
    pub(super) module: Module,
    pub(super) ranking: Ranking,
    /// The function that is being checked.
    pub(super) body: Body,
    /// The statements of all unfinished blocks, outermost first. Outside functions, these are
    /// the initialisers of globals.
    pub(super) pending: Vec<Stmt>,
    pub(super) uses: Uses,
}

impl<'a> Context<'a> {
    pub(super) fn new(
        module: Module,
        syntax: &'a Syntax,
        options: &'a Options,
        names: &'a mut Names,
        diagnostics: &'a mut Diagnostics,
        model: Option<&'a mut Model>,
    ) -> Self {
        Self {
            syntax,
            options,
            names,
            diagnostics,
            model,
            module,
            ranking: Ranking::default(),
            body: Body::default(),
            pending: Vec::with_capacity(32),
            uses: Uses::default(),
        }
    }

    /// Checks what the entry point reaches, and hands the tree over.
    pub(super) fn finish(mut self) -> Module {
        self.check_reachable();
        self.module.initializers.append(&mut self.pending);
        self.module
    }

    #[inline(always)]
    pub(super) fn ty(&self, expr: ExprId) -> Type {
        self.module.ty(expr)
    }

    #[inline(always)]
    pub(super) fn text(&self, symbol: Symbol) -> &str {
        self.names.text(symbol)
    }

    /// Tells the model, if there is one, that the name at `span` means the one at `declared`.
    #[inline(always)]
    pub(super) fn refer(&mut self, span: Span, declared: Span) {
        if let Some(model) = &mut self.model {
            model.refer(span, declared);
        }
    }

    /// Tells the model of a declaration. What it hears first of a name holds.
    #[inline(always)]
    pub(super) fn declare(&mut self, name: syntax::Name, kind: Kind, ty: Option<Type>, item: Item) {
        if let Some(model) = &mut self.model {
            model.declare(name, kind, ty, item);
        }
    }

    /// Tells the model that the name at `span` declares again what the one at `earlier` did.
    pub(super) fn redeclare(&mut self, span: Span, earlier: Span) {
        if let Some(model) = &mut self.model {
            model.redeclare(span, earlier);
        }
    }

    /// Tells the model what `written` came to.
    #[inline(always)]
    pub(super) fn checked(&mut self, written: syntax::ExprId, value: ExprId) -> ExprId {
        if let Some(model) = &mut self.model {
            model.expressions.push((self.syntax[written].span, value));
        }
        value
    }

    /// Opens a scope of the model. `owner` is the name of its namespace, struct, enum or block.
    #[inline(always)]
    pub(super) fn begin_scope(&mut self, span: Span, owner: Option<Span>) {
        if let Some(model) = &mut self.model {
            model.open_scope(span, owner);
        }
    }

    #[inline(always)]
    pub(super) fn end_scope(&mut self) {
        if let Some(model) = &mut self.model {
            model.close_scope();
        }
    }

    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.report(diagnostic);
    }

    /// Reports an error, and yields the expression that stands for what is wrong.
    pub(super) fn fail(&mut self, diagnostic: Diagnostic) -> ExprId {
        self.report(diagnostic);
        self.module.error(Span::NONE)
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, kind: StmtKind, span: Span) {
        self.pending.push(Stmt { kind, span });
    }

    /// Evaluates `expr` at this point of the function; outside one, before the entry point runs.
    pub(super) fn emit_expr(&mut self, expr: ExprId) {
        self.emit(StmtKind::Expr(expr), self.module.span(expr));
    }

    /// The value of an integer constant that is `what`, such as "a binding".
    pub(super) fn unsigned_constant(&mut self, value: ExprId, what: &str) -> Option<u32> {
        let span = self.module.span(value);
        let problem = match self.module.constant_int(value) {
            _ if self.ty(value).is_error() => return None,
            Some(number) => match u32::try_from(number) {
                Ok(number) => return Some(number),
                Err(_) => messages::out_of_range(what, number, span),
            },
            None => messages::not_constant_integer(what, span),
        };
        self.report(problem);
        None
    }

    /// An integer that is `what`, and may be a specialization constant.
    pub(super) fn length(&mut self, value: ExprId, what: &str) -> Option<Length> {
        let found = self.module.exprs[value];
        if let Some(number @ 0..=0xffff_ffff) = self.module.constant_int(value) {
            return Some(Length::Fixed(number as u32));
        }
        let is_integer = matches!(found.ty.component(), Some(scalar) if scalar.is_integer());
        let default = self
            .module
            .default_value(value)
            .filter(|numbers| numbers.len() == 1);
        let (Constness::Specialized, true, Some(default)) = (found.constness, is_integer, default)
        else {
            return self.unsigned_constant(value, what).map(Length::Fixed);
        };
        // What is computed from other constants need make sense only once they are specialized.
        let has_id = |id: VariableId| {
            self.module.variables[id]
                .decorations
                .has(::spirv::Decoration::SpecId)
        };
        let least = i64::from(!matches!(found.kind, ExprKind::Variable(id) if has_id(id)));
        let constant = match found.kind {
            ExprKind::Variable(constant) => constant,
            _ => self.module.variables.push(Variable {
                initializer: Some(value),
                ..Variable::new(Symbol::EMPTY, found.ty, Storage::Specialization, found.span)
            }),
        };
        let default = self.module.numbers[default.at(0)].as_int();
        let default = default.clamp(least, u32::MAX.into()) as u32;
        Some(Length::Specialized { constant, default })
    }

    /// An array of `size` elements, or an unsized one.
    pub(super) fn array(&mut self, element: Type, size: Option<ExprId>, span: Span) -> Type {
        let length = match size {
            None => Length::Unsized,
            Some(size) => match self.length(size, "an array's size") {
                Some(length) => length,
                None => return Type::Error,
            },
        };
        if let Some(0) = length.default() {
            self.report(messages::empty_array(span));
            return Type::Error;
        }
        let array = self.module.types.array(element, length);
        self.within_limits(array, span)
    }

    /// Gives a declared struct its members, and yields its type.
    pub(super) fn define_struct(&mut self, id: StructId, members: Vec<Member>) -> Type {
        self.module.types.define_struct(id, members);
        let ty = self.within_limits(Type::Struct(id), self.module.types.structs[id].span);
        if ty.is_error() {
            self.module.types.define_struct(id, Vec::new());
        }
        ty
    }

    fn within_limits(&mut self, ty: Type, span: Span) -> Type {
        let summary = self.module.types.summary(ty);
        if summary.components > MOST_COMPONENTS {
            self.report(messages::type_too_large(MOST_COMPONENTS, span));
        } else if summary.depth > DEEPEST_TYPE {
            self.report(messages::type_too_deep(DEEPEST_TYPE, span));
        } else {
            return ty;
        }
        Type::Error
    }
}
