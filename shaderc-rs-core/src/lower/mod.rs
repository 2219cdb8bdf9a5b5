//! Turns the linked tree into IR.
//!
//! Only what the entry function reaches is lowered. An expression becomes a [`Term`]: a value, or a
//! place that is loaded once its parent turns out to want the value. Values always have the plain
//! type; memory may hold a twin of it (see [`types`]), and [`access`] copies between the two.

mod access;
mod body;
mod buffers;
mod calls;
mod composites;
mod constants;
mod conversions;
mod debug;
mod decorations;
mod derivatives;
mod dxc_names;
mod emit;
mod expressions;
mod functions;
mod globals;
mod instructions;
mod long_vectors;
mod memory_model;
pub(crate) mod messages;
mod operators;
mod parts;
mod places;
mod queries;
mod statements;
mod structs;
mod texels;
mod types;

use std::cell::OnceCell;

use ::spirv::SourceLanguage;

use crate::arena::List;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::hash::Map;
use crate::ir::{self, ConstantId, GlobalId, TypeId, Value};
use crate::options::{Debugging, Language, Options, Target};
use crate::source::{Names, Span};
use crate::tree::{self, Number, Type, VariableId};

use body::Body;
use functions::add_all_new;
use places::Term;

pub(crate) struct Lowered {
    pub(crate) ir: ir::Module,
    /// The variables that became globals, in order.
    pub(crate) globals: Vec<(VariableId, GlobalId)>,
}

/// `module` has been linked without errors. The result is not to be used if one is reported.
pub(crate) fn lower(
    module: &tree::Module,
    options: &Options,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
) -> Lowered {
    // All that is lowered depends on the model, so a guess that proves wrong means starting anew.
    if memory_model::is_mentioned(module) {
        let lowered = lower_under(true, module, options, names, diagnostics);
        if memory_model::is_needed(&lowered.ir) || diagnostics.has_errors() {
            return lowered;
        }
    }
    lower_under(false, module, options, names, diagnostics)
}

fn lower_under(
    vulkan_memory_model: bool,
    module: &tree::Module,
    options: &Options,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
) -> Lowered {
    let entry = module.entry.expect("a linked module has an entry function");
    let mut lowerer = Lowerer::new(module, entry, options, names, diagnostics);
    lowerer.ir.vulkan_memory_model = vulkan_memory_model;
    lowerer.globals();
    lowerer.functions(entry);
    lowerer.execution_modes();
    lowerer.complete_references();
    if options.dxc.is_some() {
        lowerer.name_as_dxc();
    }
    if options.verify && !lowerer.diagnostics.has_errors() {
        ir::verify(&lowerer.ir, lowerer.names, "lowering");
    }
    lowerer.body.recycle();
    Lowered {
        ir: lowerer.ir,
        globals: lowerer.globals,
    }
}

struct Lowerer<'a> {
    tree: &'a tree::Module,
    /// The tree's, at hand.
    exprs: &'a [tree::Expr],
    options: &'a Options,
    names: &'a mut Names,
    diagnostics: &'a mut Diagnostics,
    ir: ir::Module,
    globals: Vec<(VariableId, GlobalId)>,

    types: types::Twins,
    instances: functions::Instances,
    /// What each variable stands for. A local has an entry once it is mentioned.
    variables: Box<[Option<Term>]>,
    /// What each `Bind` got, by its operand. Empty until there is one.
    bound: Vec<Value>,
    /// Constant structs and arrays, which may be large and used often.
    aggregates: Map<(List<Number>, Type), ConstantId>,
    /// The variables that hold constants which are indexed at run time.
    tables: Map<ConstantId, GlobalId>,
    /// Whether operations make specialization constants instead of instructions.
    is_specializing: bool,
    /// Whether results take their precision from their operands, as in GLSL, and any is relaxed.
    spreads_precision: bool,
    first_derivative: Option<Span>,
    /// The `int`s that number the first members of structs, once they are made.
    member_numbers: [Option<ConstantId>; 16],
    /// See [`queries`]. Found out when the first ray query is met.
    has_query_handles: OnceCell<bool>,
    /// The private globals that hold ray queries.
    private_queries: Vec<places::Place>,

    body: Body,
    /// Of what is being lowered.
    span: Span,
    /// How many expressions wait on the stack for their first operand.
    depth: u32,
}

impl<'a> Lowerer<'a> {
    fn new(
        tree: &'a tree::Module,
        entry: tree::FunctionId,
        options: &'a Options,
        names: &'a mut Names,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let tree::Function { name, span, .. } = tree.functions[entry];
        let mut ir = ir::Module::new(tree.stage, name, span);
        let language = match tree.language {
            Language::Hlsl => SourceLanguage::HLSL,
            Language::Glsl if tree.is_es => SourceLanguage::ESSL,
            Language::Glsl => SourceLanguage::GLSL,
        };
        ir.source = (language, tree.version);
        for &capability in &tree.capabilities {
            ir.capabilities.push(capability as u32);
        }
        add_all_new(&mut ir.capabilities, &tree.unknown_capabilities);
        add_all_new(&mut ir.extensions, &tree.extensions);
        // naga reads lines, and no more.
        if options.debug == Debugging::Full && options.target != Target::Wgpu {
            ir.debug = Some(ir::DebugInfo::new(tree.scopes.clone()));
        }
        Self {
            tree,
            exprs: tree.exprs.as_slice(),
            options,
            names,
            diagnostics,
            ir,
            globals: Vec::with_capacity(16),
            types: types::Twins::new(),
            instances: functions::Instances::default(),
            variables: [None].repeat(tree.variables.len()).into_boxed_slice(),
            bound: Vec::new(),
            aggregates: Map::default(),
            tables: Map::default(),
            is_specializing: false,
            spreads_precision: false,
            first_derivative: None,
            member_numbers: [None; 16],
            has_query_handles: OnceCell::new(),
            private_queries: Vec::new(),
            body: Body::new(),
            span,
            depth: 0,
        }
    }

    /// Reports an error unless there is one already, and gives a stand-in for the value.
    fn fail(&mut self, error: Diagnostic, ty: TypeId) -> Value {
        if !self.diagnostics.has_errors() {
            self.diagnostics.report(error);
        }
        self.undefined(ty)
    }
}
