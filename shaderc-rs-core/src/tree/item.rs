//! Variables and functions.

use ::spirv::{FunctionControl, StorageClass};

use super::{Block, Decorations, ExprId, Module, Type};
use crate::arena::{Id, List};
use crate::source::{Span, Symbol};

pub(crate) type VariableId = Id<Variable>;
pub(crate) type FunctionId = Id<Function>;

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    /// Empty for a block without an instance name, and for temporaries.
    pub(crate) name: Symbol,
    pub(crate) ty: Type,
    pub(crate) storage: Storage,
    pub(crate) decorations: Decorations,
    /// A specialization constant's value, or a constant that a global starts with. All other
    /// initialisation is by assignment.
    pub(crate) initializer: Option<ExprId>,
    /// Declared `const`.
    pub(crate) is_const: bool,
    /// Whether any expression built so far may write it, or takes its address.
    pub(crate) is_written: bool,
    pub(crate) first_use: FirstUse,
    /// A structured buffer's counter, added by linking where one may be needed: a resource whose
    /// block holds one `int`.
    pub(crate) counter: Option<VariableId>,
    pub(crate) span: Span,
}

impl Variable {
    /// Whether it is a descriptor heap, seen as an array of one type. It then has no binding.
    pub(crate) fn is_heap(&self) -> bool {
        matches!(self.storage, Storage::Resource) && self.decorations.built_in().is_some()
    }

    pub(crate) fn new(name: Symbol, ty: Type, storage: Storage, span: Span) -> Self {
        Self {
            name,
            ty,
            storage,
            decorations: Decorations::NONE,
            initializer: None,
            is_const: false,
            is_written: false,
            first_use: FirstUse::NotYet,
            counter: None,
            span,
        }
    }
}

/// How the expressions built so far first name a variable.
#[derive(Clone, Copy, Debug)]
pub(crate) enum FirstUse {
    /// At most its declaration has named it.
    NotYet,
    /// Its declaration gives it a value, on every path that leads to another use.
    Initializer,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    Local,
    Parameter(Direction),
    /// `Private`, `Input`, `Output`, `Workgroup`, a payload and so on.
    Global(StorageClass),
    /// An image, sampler, acceleration structure or [`super::Buffer`] that the application
    /// provides, or an array of them. Its type tells its storage class.
    Resource,
    /// With a `SpecId`, a specialization constant; without, an expression of such.
    Specialization,
    /// A resource that was declared in case it is needed, and is not.
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    In,
    Out,
    /// Copied in and, if the parameter [`Variable::is_written`], copied out. HLSL passes a method's
    /// object, and structs and arrays in shared memory, by reference instead.
    InOut,
    /// The argument's own place, for what cannot be copied, such as a ray query.
    Reference,
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// With its namespace or struct, as in `Light::shade`.
    pub(crate) name: Symbol,
    pub(crate) parameters: Vec<VariableId>,
    pub(crate) result: Type,
    pub(crate) result_decorations: Decorations,
    /// May end without returning a value; the result is then undefined.
    pub(crate) body: Option<Block>,
    /// The variables that were added while its body was checked. Its own locals are among them.
    pub(crate) locals: List<Variable>,
    pub(crate) control: FunctionControl,
    /// What its body asks for by name. The module needs it only if the entry point gets here.
    pub(crate) capabilities: Vec<u32>,
    pub(crate) extensions: Vec<Symbol>,
    /// Of the name.
    pub(crate) span: Span,
}

impl Function {
    pub(crate) fn new(name: Symbol, parameters: Vec<VariableId>, result: Type, span: Span) -> Self {
        Self {
            name,
            parameters,
            result,
            result_decorations: Decorations::NONE,
            body: None,
            locals: List::EMPTY,
            control: FunctionControl::NONE,
            capabilities: Vec::new(),
            extensions: Vec::new(),
            span,
        }
    }
}

impl Module {
    /// Asks for a capability on behalf of the code `within` a function, or else of the module.
    pub(crate) fn need_capability(&mut self, within: Option<FunctionId>, number: u32) {
        match within {
            Some(function) => add_new(&mut self.functions[function].capabilities, number),
            None => self.add_numbered_capability(number),
        }
    }

    pub(crate) fn need_extension(&mut self, within: Option<FunctionId>, name: Symbol) {
        match within {
            Some(function) => add_new(&mut self.functions[function].extensions, name),
            None => add_new(&mut self.extensions, name),
        }
    }
}

fn add_new<T: PartialEq>(known: &mut Vec<T>, item: T) {
    if !known.contains(&item) {
        known.push(item);
    }
}
