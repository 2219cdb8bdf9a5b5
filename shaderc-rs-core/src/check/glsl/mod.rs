//! Checks GLSL: desktop 140 to 460 and ES 300 to 320, for Vulkan or for OpenGL.
//!
//! GLSL declares before use, so one pass in source order does it all. What only the whole shader
//! tells, such as the size of an array that states none, is settled in [`Checker::finish`].
//!
//! The folders import only those before them: `dialect`, `types`, `qualifiers`, `blocks`,
//! `interface`, `opengl`, `built_ins` (variables), `functions` (built-in ones), `declarations`,
//! `expressions`. The language is recursive, so they call each other through the [`Checker`].

mod blocks;
mod built_ins;
mod declarations;
mod dialect;
mod directives;
mod expressions;
mod functions;
mod interface;
mod meaning;
pub(crate) mod messages;
mod opengl;
mod qualifiers;
mod record;
mod requirements;
mod types;

use ::spirv::{Op, StorageClass};

use super::scopes::Scopes;
use super::{Context, Hints, Irregularity, Language, Operator, ScopeKind};
use crate::arena::{Arena, Id, List};
use crate::diagnostic::{Diagnostics, Severity};
use crate::hash::Map;
use crate::model::Model;
use crate::options::{self, Options, SpirvVersion, Stage, Stages};
use crate::preprocess::{Behavior, Directive, Version};
use crate::source::{Names, Span, Symbol};
use crate::syntax::glsl::DeclarationKind;
use crate::syntax::{self, DeclarationId, Item, StmtKind, Syntax};
use crate::tree::{ExprId, Few, FunctionId, Module, Shape, Type};
use blocks::{buffers, heaps, members};
use declarations::instances;
use dialect::api;
use dialect::extension::Extension;
use dialect::gate::Gate;
use expressions::permissions;
use interface::{feedback, modes, sizes};
use meaning::Meaning;
use qualifiers::precision;

/// Whether `name` is the macro of an extension.
pub(crate) fn is_extension(name: &str, version: Version) -> bool {
    Extension::from_name(name).is_some_and(|extension| extension.is_for(version.is_es()))
}

/// The tree is of use only if no error was reported.
pub(crate) fn check(
    syntax: &Syntax,
    stage: Stage,
    options: &Options,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
    model: Option<&mut Model>,
) -> Module {
    let module = Module::new(options::Language::Glsl, stage, syntax.expression_count());
    let mut checker = Checker {
        api: api::Api::of(options),
        counters: opengl::Counters::default(),
        behaviors: [Behavior::Disable; Extension::COUNT],
        scopes: Scopes::new(names.len()),
        built_in_types: types::names::Known::new(names.len()),
        built_ins: built_ins::BuiltIns::default(),
        overloads: Arena::with_capacity(16),
        instructions: Map::default(),
        precisions: precision::Defaults::default(),
        block_names: Few::None,
        buffers: buffers::Buffers::new(options),
        local_prototypes: Map::default(),
        interface: interface::Interface::default(),
        feedback: feedback::Feedback::default(),
        sizes: sizes::Sizes::default(),
        workgroup: modes::Workgroup::default(),
        permissions: permissions::Permissions::default(),
        literals: Vec::new(),
        promotes_indices: false,
        heaps: Vec::new(),
        member_names: members::Names::new(names.len()),
        instances: instances::Instances::default(),
        cx: Context::new(module, syntax, options, names, diagnostics, model),
    };
    if !checker.version() {
        return checker.cx.module;
    }
    let mut rest = syntax.items.as_slice();
    while let [item, others @ ..] = rest {
        rest = others;
        match item {
            _ if checker.cx.diagnostics.is_flooded() => break,
            Item::Declaration(declaration) => checker.declaration(*declaration),
            Item::Directive(directive) => checker.directive(directive),
        }
    }
    checker.finish()
}

struct Checker<'a> {
    cx: Context<'a>,
    api: api::Api,
    /// `#pragma promote_uint32_indices`
    promotes_indices: bool,
    heaps: Vec<heaps::Block>,
    behaviors: [Behavior; Extension::COUNT],
    scopes: Scopes<Meaning>,
    built_in_types: types::names::Known,
    member_names: members::Names,
    built_ins: built_ins::BuiltIns,
    overloads: Arena<Few<FunctionId>>,
    /// The overloads that were first declared inside a function, and that outlive its scope.
    local_prototypes: Map<Symbol, Id<Few<FunctionId>>>,
    /// The functions that stand for an instruction.
    instructions: Map<FunctionId, qualifiers::Instruction>,
    precisions: precision::Defaults,
    /// Where each block is declared. Each storage class has names of its own.
    block_names: Few<(Symbol, StorageClass, Span)>,
    buffers: buffers::Buffers,
    interface: interface::Interface,
    feedback: feedback::Feedback,
    counters: opengl::Counters,
    sizes: sizes::Sizes,
    workgroup: modes::Workgroup,
    permissions: permissions::Permissions,
    /// The `float` literals that have more digits than they can hold, with all of them, in order.
    literals: Vec<(ExprId, f64)>,
    instances: instances::Instances,
}

impl Checker<'_> {
    fn declaration(&mut self, id: DeclarationId) {
        let declaration = self.cx.syntax.glsl(id);
        match declaration.kind {
            DeclarationKind::Function(function) => {
                return self.function(&function, declaration.attributes);
            }
            DeclarationKind::Variables(variables) => self.variables(variables),
            DeclarationKind::Precision(ty) => self.default_precision(ty),
            DeclarationKind::Struct(definition) => _ = self.structure(definition, declaration.span),
            _ if !self.scopes.is_outermost()
                && !matches!(declaration.kind, DeclarationKind::Requalify { .. }) =>
            {
                self.cx.report(messages::only_global(declaration.span));
            }
            DeclarationKind::Block(block) => self.block(&block, declaration.span),
            DeclarationKind::Defaults(qualifiers) => self.defaults(qualifiers, declaration.span),
            DeclarationKind::Requalify { qualifiers, names } => self.requalify(qualifiers, names),
        }
        if !declaration.attributes.is_empty() {
            self.ignore_attributes(declaration.attributes);
        }
    }

    fn finish(mut self) -> Module {
        #[cfg(feature = "editor")]
        functions::vocabulary::record(&mut self);
        super::finish_model(&mut self);
        if self.cx.syntax.is_incomplete || self.cx.diagnostics.is_flooded() {
            return self.cx.module;
        }
        self.find_entry();
        self.finish_instances();
        self.finish_modes();
        self.finish_sizes();
        self.finish_interface();
        self.finish_feedback();
        self.finish_permissions();
        if self.has(Extension::ExtShaderTileImage) {
            self.finish_tile_images();
        }
        self.finish_heaps();
        self.finish_opengl();

        self.cx.finish()
    }

    #[inline(always)]
    fn stage(&self) -> Stage {
        self.cx.module.stage
    }
}

impl<'a> Language<'a> for Checker<'a> {
    #[inline(always)]
    fn cx(&mut self) -> &mut Context<'a> {
        &mut self.cx
    }

    fn type_name(&self, ty: Type) -> String {
        Checker::type_name(self, ty)
    }

    /// A loop's body shares the scope of its header.
    fn open_scope(&mut self, kind: ScopeKind) {
        if !matches!(kind, ScopeKind::LoopBody) {
            self.scopes.open();
            self.precisions.open();
        }
    }

    fn close_scope(&mut self, kind: ScopeKind) {
        if !matches!(kind, ScopeKind::LoopBody) {
            self.scopes.close();
            self.precisions.close();
        }
    }

    fn local_declaration(&mut self, declaration: DeclarationId) {
        self.declaration(declaration);
    }

    fn inner_directive(&mut self, directive: &Directive) {
        if let Directive::Extension { name, behavior, .. } = *directive {
            self.set_behavior(name, behavior);
        }
    }

    fn expression(&mut self, expr: syntax::ExprId) -> ExprId {
        self.value(expr)
    }

    fn binary(&mut self, op: Operator, left: ExprId, right: ExprId) -> ExprId {
        Checker::binary(self, op, left, right)
    }

    fn convert(&mut self, value: ExprId, ty: Type) -> ExprId {
        Checker::convert(self, value, ty)
    }

    fn condition(&mut self, value: ExprId) -> ExprId {
        Checker::convert(self, value, Type::BOOL)
    }

    fn selector(&mut self, value: ExprId) -> ExprId {
        match self.cx.ty(value) {
            Type::Numeric(scalar, Shape::Scalar) if scalar.is_integer() => value,
            Type::Error => value,
            ty => self.cx.fail(messages::not_an_integer(
                &self.type_name(ty),
                self.cx.module.span(value),
            )),
        }
    }

    fn hints(&mut self, attributes: List<syntax::Attribute>, statement: &syntax::Stmt) -> Hints {
        self.statement_attributes(attributes, statement)
    }

    fn keyword_statement(&mut self, statement: &syntax::Stmt) -> ExprId {
        let has_terminate = self.cx.options.spirv_version() >= SpirvVersion::V1_6;
        let (word, stage, op) = match statement.kind {
            StmtKind::Demote => ("demote", Stage::Fragment, Op::DemoteToHelperInvocation),
            StmtKind::TerminateInvocation => (
                "terminateInvocation",
                Stage::Fragment,
                Op::TerminateInvocation,
            ),
            StmtKind::TerminateRay => ("terminateRayEXT", Stage::AnyHit, Op::TerminateRayKHR),
            StmtKind::IgnoreIntersection => (
                "ignoreIntersectionEXT",
                Stage::AnyHit,
                Op::IgnoreIntersectionKHR,
            ),
            _ if has_terminate => ("discard", Stage::Fragment, Op::TerminateInvocation),
            _ => ("discard", Stage::Fragment, Op::Kill),
        };
        self.require_stage(Stages::of(&[stage]), word, statement.span);
        self.cx.module.bare_instruction(op, statement.span)
    }

    fn severity(&self, irregularity: Irregularity) -> Option<Severity> {
        let version = self.cx.module.version;
        Some(match irregularity {
            // The specifications went back and forth on this.
            Irregularity::LabelEndsSwitch if matches!(version, 310 | 440 | 450) => {
                Severity::Warning
            }
            _ => Severity::Error,
        })
    }
}
