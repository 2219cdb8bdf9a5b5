//! Writes a legal IR module as SPIR-V words. Makes no decision of either language.
//!
//! Functions are written as calls reach them, and types, constants and variables as they are first
//! used. Whatever is written is shown to [`needs`], which collects its capabilities and extensions.

mod annotations;
mod blocks;
mod constants;
mod control;
mod debug;
mod debug_info;
mod functions;
mod globals;
mod header;
mod heaps;
mod instructions;
mod mesh_counts;
pub(crate) mod messages;
mod needs;
mod section;
mod switches;
#[cfg(feature = "text")]
pub mod text;
mod types;

use std::cell::Cell;

use crate::diagnostic::Diagnostics;
use crate::ir::{FunctionId, Interner, Module, Operand, TypeId, Value};
use crate::options::{Options, SpirvVersion, Stage};
use crate::source::{Names, Sources, Span, Symbol};

use needs::Needs;
use section::Section;

/// A result id. 0 stands for one that is not assigned yet.
type Word = u32;

/// What a thread keeps from one module to the next, empty, so as not to allocate it anew.
#[derive(Default)]
struct Buffers {
    sections: Sections,
    body: functions::Body,
    header: header::Header,
}

/// Those that are written to at any time.
#[derive(Default)]
struct Sections {
    debug_names: Section,
    annotations: Section,
    declarations: Section,
    interface: Section,
}

thread_local! {
    static SPARE: Cell<Option<Box<Buffers>>> = const { Cell::new(None) };
}

/// The buffers of a module with more words than this are not kept.
const MOST_KEPT: usize = 1 << 16;

/// The words of the module. They are not to be used if an error was reported.
pub(crate) fn write(
    module: &Module,
    options: &Options,
    sources: &Sources,
    names: &Names,
    diagnostics: &mut Diagnostics,
) -> Vec<u32> {
    if module.entry.stage == Stage::Mesh {
        mesh_counts::check(module, diagnostics);
    }
    let declarations = module.types.len() + module.constants.len() + module.globals.len();
    let mut ids = vec![0; declarations + module.functions.len()];
    let mut buffers = SPARE.take().unwrap_or_default();
    let Buffers {
        sections,
        body,
        header,
    } = &mut *buffers;
    body.code.len = 0;
    let mut writer = Writer::new(
        module,
        options,
        sources,
        names,
        diagnostics,
        &mut ids,
        sections,
    );
    let entry = writer.fresh_id();
    writer.function_ids[module.entry.function.index()] = entry;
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
    writer.function(module.entry.function, body);
    let mut written = 0;
    while let Some(&function) = writer.called.get(written) {
        writer.function(function, body);
        written += 1;
    }
    let words = writer.finish(entry, header, &body.code);
    if words.len() <= MOST_KEPT {
        SPARE.set(Some(buffers));
    }
    words
}

struct Writer<'a> {
    module: &'a Module,
    options: &'a Options,
    version: SpirvVersion,
    sources: &'a Sources,
    names: &'a Names,
    diagnostics: &'a mut Diagnostics,
    needs: Needs<'a>,

    strings: Section,
    debug_names: &'a mut Section,
    annotations: &'a mut Section,
    declarations: &'a mut Section,

    bound: Word,
    type_ids: &'a mut [Word],
    constant_ids: &'a mut [Word],
    global_ids: &'a mut [Word],
    function_ids: &'a mut [Word],
    /// The type `void()`, which is all that many modules need, and the other types of functions.
    procedure_type: Word,
    function_types: Option<Interner>,
    /// The extended instruction sets, by name. `GLSL.std.450` has its id in `std450` too.
    sets: Vec<(&'a str, Word)>,
    std450: Word,
    string_ids: crate::hash::Map<Symbol, Word>,
    files: debug::Files,
    described: debug_info::Described,
    /// `None` if the module has no view of a descriptor heap.
    heaps: Option<heaps::Heaps>,
    /// Pointer types that so far have only a forward declaration.
    forward_pointers: Vec<TypeId>,
    /// How many type declarations are under way.
    type_depth: u32,
    /// The functions that calls have reached.
    called: Vec<FunctionId>,
    interface: &'a mut Section,
    /// How many operands `OpEntryPoint` has before the interface.
    entry_words: usize,
    global_count: usize,
}

impl<'a> Writer<'a> {
    fn new(
        module: &'a Module,
        options: &'a Options,
        sources: &'a Sources,
        names: &'a Names,
        diagnostics: &'a mut Diagnostics,
        ids: &'a mut [Word],
        sections: &'a mut Sections,
    ) -> Self {
        let version = options.spirv_version();
        let (type_ids, ids) = ids.split_at_mut(module.types.len());
        let (constant_ids, ids) = ids.split_at_mut(module.constants.len());
        let (global_ids, function_ids) = ids.split_at_mut(module.globals.len());
        let Sections {
            debug_names,
            annotations,
            declarations,
            interface,
        } = sections;
        (
            debug_names.len,
            annotations.len,
            declarations.len,
            interface.len,
        ) = (0, 0, 0, 0);
        Self {
            module,
            options,
            version,
            sources,
            names,
            diagnostics,
            needs: Needs::new(module, version),
            strings: Section::default(),
            debug_names,
            annotations,
            declarations,
            bound: 1,
            type_ids,
            constant_ids,
            global_ids,
            function_ids,
            procedure_type: 0,
            function_types: None,
            sets: Vec::new(),
            std450: 0,
            string_ids: Default::default(),
            files: debug::Files::default(),
            described: debug_info::Described::default(),
            heaps: heaps::Heaps::of(module),
            forward_pointers: Vec::new(),
            type_depth: 0,
            called: Vec::new(),
            interface,
            entry_words: 3 + names.text(module.entry.name).len() / 4,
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
            self.called.push(function);
        }
        self.function_ids[function.index()]
    }

    /// Appends the words of an operand that is not local to a function.
    fn operand(&mut self, operand: Operand, words: &mut Section) {
        let word = match operand {
            Operand::Literal(word) => word,
            Operand::Value(Value::Constant(constant)) => self.constant(constant),
            Operand::Value(Value::Global(global)) => self.global(global),
            Operand::Value(Value::Local(_)) => unreachable!("a local value outside its function"),
            Operand::Type(ty) => self.ty(ty),
            Operand::String(text) => return words.push_text(self.names.text(text)),
        };
        words.push(word);
    }

    /// Reports that `count` is past one of the specification's "Universal Limits", if it is.
    #[inline(always)]
    fn check_limit(&mut self, count: usize, limit: &messages::Limit, span: Span) {
        if count > limit.most {
            self.report_limit(count, limit, span);
        }
    }

    #[cold]
    fn report_limit(&mut self, count: usize, limit: &messages::Limit, span: Span) {
        if !self.diagnostics.has_errors() {
            self.diagnostics
                .report(messages::past_limit(limit, count, span));
        }
    }
}
