//! Turns the linked tree into IR.
//!
//! Only what the entry function reaches is lowered. An expression becomes a [`Term`]: a value, or a
//! place that is loaded once its parent turns out to want the value. Values always have the plain
//! type; memory may hold a twin of it (see [`types`]), and [`access`] copies between the two.

mod access;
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
pub(crate) mod messages;
mod operators;
mod places;
mod queries;
mod statements;
mod types;

use std::cell::OnceCell;

use ::spirv::{MemoryModel, SourceLanguage};

use crate::arena::{Arena, List};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::hash::Map;
use crate::ir::{self, ConstantId, GlobalId, Op, TypeId, Value};
use crate::options::{Debugging, Language, Options, Target};
use crate::source::{Names, Span, Symbol};
use crate::tree::{self, ExprId, Number, Type, VariableId};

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
    let entry = module.entry.expect("a linked module has an entry function");
    let mut lowerer = Lowerer::new(module, entry, options, names, diagnostics);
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
    Lowered {
        ir: lowerer.ir,
        globals: lowerer.globals,
    }
}

struct Lowerer<'a> {
    tree: &'a tree::Module,
    options: &'a Options,
    names: &'a mut Names,
    diagnostics: &'a mut Diagnostics,
    ir: ir::Module,
    globals: Vec<(VariableId, GlobalId)>,

    types: types::Twins,
    instances: functions::Instances,
    /// What each variable stands for. A local has an entry once it is mentioned.
    variables: Vec<Option<Term>>,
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

    body: Body,
    /// Of what is being lowered.
    span: Span,
    /// The expressions that wait for their first operand.
    waiting: Vec<ExprId>,
}

/// The function being lowered.
struct Body {
    function: ir::Function,
    /// Its id, and what it is made from.
    source: (ir::FunctionId, tree::FunctionId),
    /// Whether the current block still lacks its terminator.
    is_open: bool,
    /// What `break` is here.
    break_op: Op,
    in_continuing: bool,
    /// The instructions that belong at the top of the function, in order: its variables, and what
    /// gives them their ray queries.
    prologue: Vec<ir::InstId>,
    /// The variables to forget afterwards.
    locals: Vec<VariableId>,
    links: Arena<places::Link>,
    parts: Arena<places::Part>,
    texels: Arena<places::Texel>,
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
        ir.vulkan_memory_model = tree.memory_model == MemoryModel::Vulkan;
        ir.capabilities = tree.capabilities.iter().map(|&it| it as u32).collect();
        ir.capabilities.extend(&tree.unknown_capabilities);
        ir.extensions = tree.extensions.clone();
        // naga reads lines, and no more.
        if options.debug == Debugging::Full && options.target != Target::Wgpu {
            ir.debug = Some(ir::DebugInfo::new(tree.scopes.clone()));
        }
        Self {
            tree,
            options,
            names,
            diagnostics,
            ir,
            globals: Vec::new(),
            types: types::Twins::new(tree),
            instances: functions::Instances::new(tree),
            variables: vec![None; tree.variables.len()],
            bound: Vec::new(),
            aggregates: Map::default(),
            tables: Map::default(),
            is_specializing: false,
            spreads_precision: false,
            first_derivative: None,
            member_numbers: [None; 16],
            has_query_handles: OnceCell::new(),
            body: Body {
                function: ir::Function::new(Symbol::EMPTY, TypeId::VOID, span),
                source: (ir::FunctionId::new(0), entry),
                is_open: true,
                break_op: Op::ExitLoop,
                in_continuing: false,
                prologue: Vec::new(),
                locals: Vec::new(),
                links: Arena::with_capacity(64),
                parts: Arena::default(),
                texels: Arena::default(),
            },
            span,
            waiting: Vec::with_capacity(32),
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
