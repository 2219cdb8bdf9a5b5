//! Checks HLSL, as DXC does for SPIR-V. What only glslang accepts is accepted too.
//!
//! Declarations are checked in order, and then the bodies of functions, each from the point of view
//! of its own place. A template is kept as syntax, and checked anew for each set of arguments, in a
//! space where its parameters name them.
//!
//! Each folder owns one part of the state, whose fields no other can reach. The language is
//! recursive, so what may lead to the check of more source goes through the [`Checker`]. All else is
//! a method of one part, or a function on the tree, as in `literals`, `erasure` and `places`.

mod attributes;
mod budget;
mod declarations;
mod entry;
mod erasure;
mod exports;
mod expressions;
mod families;
mod functions;
mod inline_spirv;
mod intrinsics;
mod literals;
pub(crate) mod messages;
mod name_kinds;
mod names;
mod needs;
mod numeric;
mod numeric_names;
mod overloads;
mod places;
mod predeclared;
mod records;
mod resources;
mod templates;
mod types;
mod unknown;
mod words;

use super::{Context, Hints, Irregularity, Language, Operator, ScopeKind};
use crate::arena::List;
use crate::diagnostic::{Diagnostics, Severity};
use crate::model::Model;
use crate::options::{self, HlslVersion, Options, Stage};
use crate::source::Names;
use crate::syntax::{self, Syntax};
use crate::tree::{ExprId, Module, Scalar, Shape, Type, VariableId};

#[cfg(feature = "commands")]
pub(crate) use entry::entry_points;
#[cfg(feature = "editor")]
pub(crate) use intrinsics::vocabulary::BUILT_INS;
pub(crate) use name_kinds::name_kind;

/// With no `stage`, the entry function's `[shader("...")]` tells it.
pub(crate) fn check(
    syntax: &Syntax,
    stage: Option<Stage>,
    options: &Options,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
    model: Option<&mut Model>,
) -> Module {
    let stage = stage.map_or_else(|| entry::stated_stage(syntax, options, names), Ok);
    let mut module = Module::new(
        options::Language::Hlsl,
        *stage.as_ref().unwrap_or(&Stage::Vertex),
        syntax.expression_count(),
    );
    if options.vulkan_memory_model {
        module.add_capability(::spirv::Capability::VulkanMemoryModel);
    }
    if let Err(problem) = stage {
        diagnostics.report(problem);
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
    checker.check_bodies();
    if !syntax.is_incomplete {
        checker.finish_entry();
    }
    checker.check_bodies();
    checker.bind_names_of_templates();
    #[cfg(feature = "editor")]
    intrinsics::vocabulary::record_methods(&mut checker);
    super::finish_model(&mut checker);
    if syntax.is_incomplete || checker.budget.is_exhausted() {
        return checker.cx.module;
    }
    checker.statics.finish(&mut checker.cx);
    checker.resources.finish(&mut checker.cx);
    if options.hlsl_reflection {
        checker.record_resource_types();
    }
    checker.erase_enums();
    checker.cx.finish()
}

struct Checker<'a> {
    cx: Context<'a>,
    frame: Frame,
    budget: budget::Budget,
    lookup: names::Lookup,
    unknown: unknown::Unknown,
    aliases: types::Aliases,
    recent_types: types::RecentTypes,
    enums: types::Enums,
    records: records::Records,
    functions: functions::Functions,
    templates: templates::Templates,
    statics: declarations::Statics,
    resources: resources::Resources,
    inline_types: inline_spirv::InlineTypes,
    predeclared: predeclared::Predeclared,
    entry: entry::Entry,
}

/// How the expression at hand is to be taken. Each point of view starts with a fresh one.
#[derive(Default)]
struct Frame {
    /// The object of the method that is being checked.
    this: Option<VariableId>,
    /// Whether this is the first part of a `for`.
    is_in_loop_header: bool,
    wants_constant: bool,
    /// Whether only its type matters, as in `sizeof`.
    is_unevaluated: bool,
}

impl<'a> Checker<'a> {
    fn new(cx: Context<'a>) -> Self {
        Self {
            frame: Frame::default(),
            budget: budget::Budget::default(),
            lookup: names::Lookup::new(cx.names.len(), cx.syntax.items.len()),
            unknown: unknown::Unknown::default(),
            aliases: types::Aliases::default(),
            recent_types: types::RecentTypes::NONE,
            enums: types::Enums::default(),
            records: records::Records::default(),
            functions: functions::Functions::with_capacity(cx.syntax.items.len() / 2),
            templates: templates::Templates::default(),
            statics: declarations::Statics::default(),
            resources: resources::Resources::default(),
            inline_types: inline_spirv::InlineTypes::default(),
            predeclared: predeclared::Predeclared::default(),
            entry: entry::Entry::new(cx.names.intern(cx.options.entry_name())),
            cx,
        }
    }

    fn is_2018(&self) -> bool {
        matches!(self.cx.options.hlsl_version, HlslVersion::V2018)
    }

    /// A loop's body shares the scope of its header. Before 2021, what the header declares outlives
    /// the loop.
    fn has_scope(&self, kind: ScopeKind) -> bool {
        match kind {
            ScopeKind::Block => true,
            ScopeKind::LoopHeader => !self.is_2018(),
            ScopeKind::LoopBody => self.is_2018(),
        }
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
        self.frame.is_in_loop_header = matches!(kind, ScopeKind::LoopHeader);
        self.budget.descend(1);
        if self.has_scope(kind) {
            self.lookup.open_block();
        }
    }

    fn close_scope(&mut self, kind: ScopeKind) {
        self.frame.is_in_loop_header = false;
        self.budget.ascend(1);
        if self.has_scope(kind) {
            self.lookup.close_block();
        }
    }

    fn local_declaration(&mut self, declaration: syntax::DeclarationId) {
        self.declaration(declaration);
    }

    fn expression(&mut self, expr: syntax::ExprId) -> ExprId {
        self.budget.descend(1);
        let value = self.value(expr);
        self.budget.ascend(1);
        self.cx.checked(expr, value)
    }

    fn binary(&mut self, op: Operator, left: ExprId, right: ExprId) -> ExprId {
        let result = self.binary_operation(op, left, right);
        self.aliases
            .inherit(&self.cx.module, result, &[left, right])
    }

    fn convert(&mut self, value: ExprId, ty: Type) -> ExprId {
        match self.cx.ty(value).is(ty) {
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
        let value = erasure::enum_selector(&mut self.cx.module, value);
        let value = literals::concrete(&mut self.cx.module, value);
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
        self.cx
            .module
            .bare_instruction(intrinsics::discard_op(self.cx.options), statement.span)
    }

    fn drops_dead_branches(&self) -> bool {
        true
    }

    fn severity(&self, irregularity: Irregularity) -> Option<Severity> {
        match irregularity {
            Irregularity::StatementBeforeFirstLabel => Some(Severity::Warning),
            _ => None,
        }
    }
}
