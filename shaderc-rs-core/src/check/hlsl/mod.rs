//! Checks HLSL, as DXC does for SPIR-V. What only glslang accepts is accepted too.
//!
//! Declarations are checked in order. A template is kept as syntax, and checked anew for each set
//! of arguments, in a space where its parameters name them.

mod annotations;
mod attributes;
mod buffers;
mod built_in_types;
mod declarations;
mod entry;
mod expressions;
mod families;
mod formats;
mod functions;
mod hints;
mod inline_spirv;
mod intrinsics;
pub(crate) mod messages;
mod names;
mod offsets;
mod overloads;
mod predeclared;
mod records;
mod templates;
mod types;
mod uniforms;

use super::scopes::Scopes;
use super::{Context, Hints, Irregularity, Language, Operator, ScopeKind};
use crate::arena::{Arena, List};
use crate::diagnostic::{Diagnostics, Severity};
use crate::hash::{Map, Set};
use crate::model::Model;
use crate::options::{self, HlslVersion, Options, Stage, Stages};
use crate::source::{Names, Symbol};
use crate::syntax::{self, Syntax};
use crate::tree::{ExprId, FunctionId, Module, Scalar, Shape, StructId, Type, VariableId};

pub(crate) use families::name_kind;
use names::{Binding, SpaceId, Spaces};

/// With no `stage`, the entry function's `[shader("...")]` tells it.
pub(crate) fn check(
    syntax: &Syntax,
    stage: Option<Stage>,
    options: &Options,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
    model: Option<&mut Model>,
) -> Module {
    let stage = stage.or_else(|| entry::stated_stage(syntax, options, names));
    let module = Module::new(
        options::Language::Hlsl,
        stage.unwrap_or(Stage::Vertex),
        syntax.expression_count(),
    );
    if stage.is_none() {
        diagnostics.report(messages::no_stage(options.entry_name()));
        return module;
    }
    let mut checker = Checker::new(Context::new(
        module,
        syntax,
        options,
        names,
        diagnostics,
        model,
    ));
    for item in &syntax.items {
        if let syntax::Item::Declaration(declaration) = *item {
            checker.declaration(declaration);
        }
    }
    if !syntax.is_incomplete {
        checker.finish_entry();
        checker.instantiate_bodies();
    }
    super::finish_model(&mut checker);
    if syntax.is_incomplete || checker.templates.is_exhausted {
        return checker.cx.module;
    }
    checker.finish_buffers();
    checker.cx.finish()
}

struct Checker<'a> {
    cx: Context<'a>,
    /// What the function that is being checked declares.
    locals: Scopes<Binding>,
    /// All other names.
    spaces: Spaces,
    /// Where lookup goes on after the locals.
    space: SpaceId,
    /// The object of the method that is being checked.
    this: Option<VariableId>,
    /// Whether this is the first part of a `for`.
    is_in_loop_header: bool,
    /// Whether this expression has to be a constant.
    wants_constant: bool,
    records: Map<StructId, records::Record>,
    callables: Map<FunctionId, functions::Callable>,
    overloads: Arena<Vec<functions::Candidate>>,
    functions: functions::Backlog,
    brands: types::Brands,
    /// The names that have been reported as unknown.
    unknown: Set<Symbol>,
    templates: templates::Templates,
    buffers: buffers::Buffers,
    offsets: offsets::Offsets,
    inline_types: inline_spirv::InlineTypes,
    uniforms: uniforms::Uniforms,
    predeclared: predeclared::Predeclared,
    entry: entry::Entry,
}

impl<'a> Checker<'a> {
    fn new(cx: Context<'a>) -> Self {
        Self {
            locals: Scopes::new(cx.names.len()),
            spaces: Spaces::new(cx.names.len()),
            space: SpaceId::GLOBAL,
            this: None,
            is_in_loop_header: false,
            wants_constant: false,
            records: Map::default(),
            callables: Map::default(),
            overloads: Arena::default(),
            functions: functions::Backlog::default(),
            brands: types::Brands::default(),
            unknown: Set::default(),
            templates: templates::Templates::default(),
            buffers: buffers::Buffers::default(),
            offsets: offsets::Offsets::default(),
            inline_types: inline_spirv::InlineTypes::default(),
            uniforms: uniforms::Uniforms::default(),
            predeclared: predeclared::Predeclared::default(),
            entry: entry::Entry::new(cx.names.intern(cx.options.entry_name())),
            cx,
        }
    }

    fn is_2018(&self) -> bool {
        self.cx.options.hlsl_version == HlslVersion::V2018
    }

    /// Before 2021, what a loop's header declares outlives the loop.
    fn has_scope(&self, kind: ScopeKind) -> bool {
        kind != ScopeKind::LoopHeader || !self.is_2018()
    }
}

impl<'a> Language<'a> for Checker<'a> {
    fn cx(&mut self) -> &mut Context<'a> {
        &mut self.cx
    }

    fn type_name(&self, ty: Type) -> String {
        self.spell(ty)
    }

    fn open_scope(&mut self, kind: ScopeKind) {
        self.is_in_loop_header = kind == ScopeKind::LoopHeader;
        self.templates.depth += 1;
        if self.has_scope(kind) {
            self.locals.open();
        }
    }

    fn close_scope(&mut self, kind: ScopeKind) {
        self.is_in_loop_header = false;
        self.templates.depth -= 1;
        if self.has_scope(kind) {
            self.locals.close();
        }
    }

    fn local_declaration(&mut self, declaration: syntax::DeclarationId) {
        self.declaration(declaration);
    }

    fn expression(&mut self, expr: syntax::ExprId) -> ExprId {
        self.templates.depth += 1;
        let value = self.value(expr);
        self.templates.depth -= 1;
        self.cx.checked(expr, value)
    }

    fn binary(&mut self, op: Operator, left: ExprId, right: ExprId) -> ExprId {
        self.binary_operation(op, left, right)
    }

    fn convert(&mut self, value: ExprId, ty: Type) -> ExprId {
        match self.cx.ty(value) == ty {
            true => value,
            false => self.convert_implicitly(value, ty),
        }
    }

    fn returned(&mut self, value: syntax::ExprId, ty: Type) -> ExprId {
        self.initializer(value, ty)
    }

    fn condition(&mut self, value: ExprId) -> ExprId {
        match self.cx.ty(value) {
            Type::Numeric(_, shape) if shape.components() > 1 => {
                let found = self.type_name(self.cx.ty(value));
                let span = self.cx.module.span(value);
                self.cx.fail(messages::condition_not_scalar(&found, span))
            }
            _ => self.convert(value, Type::BOOL),
        }
    }

    fn selector(&mut self, value: ExprId) -> ExprId {
        let value = self.concrete(value);
        let scalar = match self.cx.ty(value).component() {
            Some(scalar) if scalar.is_integer() => scalar,
            _ => Scalar::I32,
        };
        self.convert(value, Type::Numeric(scalar, Shape::Scalar))
    }

    fn hints(&mut self, attributes: List<syntax::Attribute>, statement: &syntax::Stmt) -> Hints {
        self.statement_hints(attributes, statement)
    }

    fn keyword_statement(&mut self, statement: &syntax::Stmt) -> ExprId {
        let fragment = Stages::of(&[Stage::Fragment]);
        self.cx.require_stage(fragment, "discard", statement.span);
        self.cx
            .module
            .bare_instruction(intrinsics::discard_op(self.cx.options), statement.span)
    }

    fn severity(&self, irregularity: Irregularity) -> Option<Severity> {
        match irregularity {
            Irregularity::StatementBeforeFirstLabel | Irregularity::NoReturn => {
                Some(Severity::Warning)
            }
            _ => None,
        }
    }
}
