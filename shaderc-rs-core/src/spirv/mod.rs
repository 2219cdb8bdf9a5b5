//! Writes a legal IR module as SPIR-V words. Makes no decision of either language.
//!
//! Functions are written as calls reach them, and types, constants and variables as they are first
//! used. Whatever is written is shown to [`needs`], which collects its capabilities and extensions.

mod annotations;
mod constants;
mod control;
mod debug;
mod debug_info;
mod functions;
mod globals;
mod header;
mod heaps;
pub(crate) mod messages;
mod needs;
mod section;
#[cfg(feature = "text")]
pub mod text;
mod types;

use crate::diagnostic::Diagnostics;
use crate::ir::{FunctionId, Interner, Module, Operand, TypeId, Value};
use crate::options::{Options, SpirvVersion};
use crate::source::{Names, Sources, Span, Symbol};

use needs::Needs;
use section::Section;

/// A result id. 0 stands for one that is not assigned yet.
type Word = u32;

/// The words of the module. They are not to be used if an error was reported.
pub(crate) fn write(
    module: &Module,
    options: &Options,
    sources: &Sources,
    names: &Names,
    diagnostics: &mut Diagnostics,
) -> Vec<u32> {
    let mut writer = Writer::new(module, options, sources, names, diagnostics);
    let entry = writer.function_id(module.entry.function);
    if module.debug.is_some() {
        writer.describe_unit();
    }
    for global in module.globals.ids() {
        if module.globals[global].keep {
            writer.global(global);
        }
    }
    for &constant in &module.kept_constants {
        writer.constant(constant);
    }
    // These must come before the type of a matrix that a workgroup shares.
    writer.size_ids();
    let mut body = functions::Body::default();
    let mut written = 0;
    while let Some(&function) = writer.reached.get(written) {
        writer.function(function, &mut body);
        written += 1;
    }
    writer.finish(entry)
}

struct Writer<'a> {
    module: &'a Module,
    options: &'a Options,
    version: SpirvVersion,
    sources: &'a Sources,
    names: &'a Names,
    diagnostics: &'a mut Diagnostics,
    needs: Needs<'a>,

    imports: Section,
    strings: Section,
    debug_names: Section,
    annotations: Section,
    declarations: Section,
    functions: Section,

    bound: Word,
    type_ids: Vec<Word>,
    constant_ids: Vec<Word>,
    global_ids: Vec<Word>,
    function_ids: Vec<Word>,
    function_types: Interner,
    /// The extended instruction sets, by name.
    sets: Vec<(&'a str, Word)>,
    string_ids: crate::hash::Map<Symbol, Word>,
    files: debug::Files,
    described: debug_info::Described,
    /// `None` if the module has no view of a descriptor heap.
    heaps: Option<heaps::Heaps>,
    /// Pointer types that so far have only a forward declaration.
    forward_pointers: Vec<TypeId>,
    /// How many type declarations are under way.
    type_depth: u32,
    reached: Vec<FunctionId>,
    interface: Vec<Word>,
    global_count: usize,
}

impl<'a> Writer<'a> {
    fn new(
        module: &'a Module,
        options: &'a Options,
        sources: &'a Sources,
        names: &'a Names,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let version = options.spirv_version();
        Self {
            module,
            options,
            version,
            sources,
            names,
            diagnostics,
            needs: Needs::new(module, version),
            imports: Section::default(),
            strings: Section::default(),
            debug_names: Section::with_capacity(256),
            annotations: Section::with_capacity(256),
            declarations: Section::with_capacity(512),
            functions: Section::with_capacity(1024),
            bound: 1,
            type_ids: vec![0; module.types.len()],
            constant_ids: vec![0; module.constants.len()],
            global_ids: vec![0; module.globals.len()],
            function_ids: vec![0; module.functions.len()],
            function_types: Interner::new(),
            sets: Vec::new(),
            string_ids: Default::default(),
            files: debug::Files::default(),
            described: debug_info::Described::default(),
            heaps: heaps::Heaps::of(module),
            forward_pointers: Vec::new(),
            type_depth: 0,
            reached: Vec::new(),
            interface: Vec::new(),
            global_count: 0,
        }
    }

    #[inline(always)]
    fn fresh_id(&mut self) -> Word {
        self.bound += 1;
        self.bound - 1
    }

    fn function_id(&mut self, function: FunctionId) -> Word {
        if self.function_ids[function.index()] == 0 {
            self.function_ids[function.index()] = self.fresh_id();
            self.reached.push(function);
        }
        self.function_ids[function.index()]
    }

    /// Appends the words of an operand that is not local to a function.
    fn operand(&mut self, operand: Operand, words: &mut Vec<u32>) {
        let word = match operand {
            Operand::Literal(word) => word,
            Operand::Value(Value::Constant(constant)) => self.constant(constant),
            Operand::Value(Value::Global(global)) => self.global(global),
            Operand::Value(Value::Local(_)) => unreachable!("a local value outside its function"),
            Operand::Type(ty) => self.ty(ty),
            Operand::String(text) => return section::push_text(words, self.names.text(text)),
        };
        words.push(word);
    }

    /// Reports that `count` is past one of the specification's "Universal Limits", if it is.
    #[inline]
    fn check_limit(&mut self, count: usize, limit: messages::Limit, span: Span) {
        if count > limit.most && !self.diagnostics.has_errors() {
            self.diagnostics
                .report(messages::past_limit(limit, count, span));
        }
    }
}
