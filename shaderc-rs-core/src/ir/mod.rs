//! The intermediate representation: structured SSA over SPIR-V's types and operations.
//!
//! A [`Module`] has one entry point. Only what that reaches, and what is marked to be kept, is
//! written out, so nothing ever has to be removed from the module's arenas. [`function`] defines
//! bodies, scopes and control flow.
//!
//! The IR is the same for every version of SPIR-V. Storage buffers are always in the
//! `StorageBuffer` class, and capabilities, extensions and interface lists do not appear at all:
//! the writer derives them.
//!
//! # Legal modules
//!
//! While [`Module::needs_legalizing`] is set, resources (images, samplers, acceleration structures
//! and pointers to buffers) may sit in variables of the `Function` and `Private` classes, in
//! structs and arrays there, in parameters and in results; [`Op::CounterOf`] may appear; and an
//! operand that SPIR-V wants constant may be computed. The writer takes none of that.

mod calls;
mod constant;
mod debug;
mod decoration;
mod function;
mod intern;
#[cfg(any(test, feature = "commands"))]
pub(crate) mod text;
mod types;
mod verify;

use ::spirv::{SourceLanguage, StorageClass};

use crate::arena::{Arena, Id, List};
use crate::options::Stage;
use crate::source::{Span, Symbol};

pub(crate) use calls::{callees_first, reference_counts};
pub(crate) use constant::{ConstantId, ConstantKind, Constants};
pub(crate) use debug::{DebugInfo, Inlined, InlinedCall, PartId, Signature, SourceVariable};
pub(crate) use decoration::{Decoration, Decorations};
pub(crate) use function::{Flags, Function, FunctionId, Inst, InstId, Op, Operand, Value};
pub(crate) use intern::Interner;
pub(crate) use types::{
    FloatFormat, Image, MatrixLayout, Member, Struct, StructId, StructKind, Type, TypeId, Types,
};
pub(crate) use verify::{verify, verify_function};

#[derive(Clone)]
pub(crate) struct Module {
    pub(crate) types: Types,
    pub(crate) constants: Constants,
    pub(crate) decorations: Decorations,
    pub(crate) globals: Arena<Global>,
    /// No function calls itself, however indirectly.
    pub(crate) functions: Arena<Function>,
    pub(crate) entry: EntryPoint,
    /// The language that it was written in, and the version of that.
    pub(crate) source: (SourceLanguage, u32),
    /// Specialization constants that are written even if nothing uses them.
    pub(crate) kept_constants: Vec<ConstantId>,
    /// Capabilities that the source asks for by number, beyond those that the writer derives.
    pub(crate) capabilities: Vec<u32>,
    /// Extensions that the source asks for by name.
    pub(crate) extensions: Vec<Symbol>,
    pub(crate) vulkan_memory_model: bool,
    pub(crate) needs_legalizing: bool,
    /// The flags that the source puts anywhere, so that only those are spread.
    pub(crate) marks: Flags,
    /// Only with full debug information.
    pub(crate) debug: Option<DebugInfo>,
}

#[derive(Clone)]
pub(crate) struct EntryPoint {
    pub(crate) stage: Stage,
    pub(crate) name: Symbol,
    pub(crate) function: FunctionId,
    /// Execution modes, but for the workgroup size.
    pub(crate) modes: List<Decoration>,
    /// A constant of three unsigned integers, any of which may be specialized.
    pub(crate) workgroup_size: Option<ConstantId>,
    pub(crate) span: Span,
}

pub(crate) type GlobalId = Id<Global>;

/// A variable outside functions. As a [`Value`] it is a pointer.
#[derive(Clone, Copy)]
pub(crate) struct Global {
    pub(crate) name: Symbol,
    /// A pointer in `class`.
    pub(crate) ty: TypeId,
    pub(crate) class: StorageClass,
    /// In the `Workgroup` class it is all zeros.
    pub(crate) initializer: Option<ConstantId>,
    pub(crate) decorations: List<Decoration>,
    /// The variable that holds this buffer's counter; see [`Op::CounterOf`].
    pub(crate) counter: Option<GlobalId>,
    /// For wgpu, the binding of a combined image's sampler.
    pub(crate) sampler_binding: Option<u32>,
    /// Whether it is written even if nothing uses it.
    pub(crate) keep: bool,
    pub(crate) span: Span,
}

impl Module {
    /// The descriptor heap that an array of resources is a view of, if it is one.
    pub(crate) fn heap_of(&self, global: GlobalId) -> Option<::spirv::BuiltIn> {
        use ::spirv::BuiltIn::{self, ResourceHeapEXT, SamplerHeapEXT};
        let built_in = self.decorations.literal(
            self.globals[global].decorations,
            ::spirv::Decoration::BuiltIn,
        )?;
        BuiltIn::from_u32(built_in).filter(|heap| matches!(heap, ResourceHeapEXT | SamplerHeapEXT))
    }

    /// A module with nothing in it yet. The first function to be added is the entry point's.
    pub(crate) fn new(stage: Stage, name: Symbol, span: Span) -> Self {
        Self {
            types: Types::new(),
            constants: Constants::new(),
            decorations: Decorations::new(),
            globals: Arena::with_capacity(12),
            functions: Arena::with_capacity(4),
            entry: EntryPoint {
                stage,
                name,
                function: Id::new(0),
                modes: List::EMPTY,
                workgroup_size: None,
                span,
            },
            source: (SourceLanguage::Unknown, 0),
            kept_constants: Vec::new(),
            capabilities: Vec::new(),
            extensions: Vec::new(),
            vulkan_memory_model: false,
            needs_legalizing: false,
            marks: Flags::NONE,
            debug: None,
        }
    }

    /// The type of a value that is in scope in `function`.
    #[inline]
    pub(crate) fn type_of(&self, function: &Function, value: Value) -> TypeId {
        match value {
            Value::Local(inst) => function.body[inst].ty,
            Value::Constant(constant) => self.constants[constant].ty,
            Value::Global(global) => self.globals[global].ty,
        }
    }
}
