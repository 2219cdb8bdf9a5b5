//! The typed tree: what a shader means, in terms that both languages share.
//!
//! # Meaning
//!
//! - Names are resolved and every conversion is explicit, so blocks have no scopes and a local
//!   needs no declaration: it exists in the one function that mentions it.
//! - Operands are evaluated left to right, once each. An assignment evaluates the indices of its
//!   target, then its value; a compound assignment reads the target after both.
//! - A *place* is a `Variable`, `Contents`, `Counter` or `Texel`, or a `Member`, `Index`, `Swizzle`
//!   or `BitField` of a place. Anywhere but as a target, an out argument or an [`Operand::Place`],
//!   a place stands for its value.
//! - An expression without side effects may have several parents, and is evaluated for each.
//!   [`Steps`] evaluates one just once.
//! - A place has the type that follows from its variable. This differs from [`Expr::ty`] in one
//!   case: a GLSL array without a size gets it after the expressions that use it are built.
//! - Operator chains are left-deep and of any length, so whoever walks the tree follows first
//!   operands with a loop. All other nesting is limited by the parser.
//! - What only matters to SPIR-V passes through as data: [`Decoration`]s, [`Mode`]s and
//!   [`ExprKind::Instruction`]s.
//!
//! Expressions are made by the methods in `build`, which fold constants as they go.

mod build;
mod debug_name;
mod decoration;
#[cfg(feature = "commands")]
mod dump;
pub(crate) mod exports;
mod expr;
mod few;
mod fold;
mod fold_instruction;
mod interned;
mod item;
mod paths;
mod places;
mod steps;
mod stmt;
mod types;

use ::spirv::{BuiltIn, Capability, ExecutionMode, StorageClass};

use crate::arena::{Arena, List};
use crate::hash::Map;
use crate::options::{Language, Stage};
use crate::source::{Span, Symbol};

pub(crate) use crate::numeric::{BinaryOp, Number, Scalar, ScalarClass, Scalars, Shape, UnaryOp};
pub(crate) use build::binary_type;
pub(crate) use decoration::{Decoration, Decorations, Register, Role};
#[cfg(feature = "commands")]
pub(crate) use dump::Dump;
pub(crate) use expr::{Constness, Expr, ExprId, ExprKind, Fixity, Opcode, Operand, Swizzle};
pub(crate) use few::Few;
pub(crate) use item::{Direction, FirstUse, Function, FunctionId, Storage, Variable, VariableId};
pub(crate) use steps::Steps;
pub(crate) use stmt::{Arm, Block, Case, Loop, LoopTest, Stmt, StmtKind};
pub(crate) use types::{
    Array, Buffer, BufferKind, Cooperative, Image, LayoutRule, Length, LongKind, Member, Opaque,
    SamplerKind, Stream, Struct, StructId, Summary, Type, Types,
};

/// One shader: an entry point with all that its source declares.
pub(crate) struct Module {
    pub(crate) language: Language,
    /// GLSL's `#version`, or 500 for HLSL.
    pub(crate) version: u32,
    pub(crate) is_es: bool,
    pub(crate) stage: Stage,

    pub(crate) types: Types,
    /// In order of declaration. Built-in variables are added when first used.
    pub(crate) variables: Arena<Variable>,
    pub(crate) functions: Arena<Function>,
    /// The user's entry function; after linking, the one that Vulkan calls. `None` only beside
    /// an error.
    pub(crate) entry: Option<FunctionId>,
    /// A hull shader's patch-constant function. Linking adds the call.
    pub(crate) patch_constants: Option<FunctionId>,
    /// Gives globals their first values. Linking moves it to the start of the entry function.
    pub(crate) initializers: Vec<Stmt>,
    /// Whether a uniform is a struct of resources. DXC then leaves a binding for each element of
    /// every array.
    pub(crate) has_split_uniforms: bool,
    /// Whether an atomic instruction has another type than its place.
    pub(crate) has_punned_atomics: bool,
    pub(crate) modes: Vec<Mode>,
    /// Those that are newer than the `spirv` crate, each with its number.
    pub(crate) unknown_modes: Vec<(u32, List<Operand>)>,
    /// Three unsigned integers, constant or specialized.
    pub(crate) workgroup_size: Option<ExprId>,
    /// What the source asks for by name, the Vulkan memory model among it. The writer works out the
    /// rest.
    pub(crate) capabilities: Vec<Capability>,
    /// Those that inline SPIR-V asks for, and that are newer than this compiler.
    pub(crate) unknown_capabilities: Vec<u32>,
    pub(crate) extensions: Vec<Symbol>,
    /// The statements that are scopes in the source, if a debugger is to be told of them.
    pub(crate) scopes: Vec<Span>,
    pub(crate) exports: exports::Exports,

    pub(crate) exprs: Arena<Expr>,
    pub(crate) expr_lists: Arena<ExprId>,
    pub(crate) operands: Arena<Operand>,
    pub(crate) numbers: Arena<Number>,
    pub(crate) stmts: Arena<Stmt>,
    pub(crate) arms: Arena<Arm>,
    pub(crate) cases: Arena<Case>,
    pub(crate) loops: Arena<Loop>,
    /// The constants that a conversion has folded away, each with the scalar that it became.
    pub(crate) converted_constants: Vec<(ExprId, Scalar)>,
    /// How many of the expressions built so far may write a stage output.
    pub(crate) output_writes: u32,
    /// Whether a division of two integer constants has dropped a remainder.
    pub(crate) has_rounded_quotient: bool,
    /// The selectors of each `switch` that stand for a value of an enum.
    pub(crate) enum_selectors: Map<ExprId, exports::EnumId>,
    /// What specialized expressions come to when nothing is specialized.
    defaults: Map<ExprId, List<Number>>,
}

/// An execution mode. With an [`Operand::Value`] it is one of those that take ids.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mode {
    pub(crate) kind: ExecutionMode,
    pub(crate) operands: List<Operand>,
    pub(crate) span: Span,
}

impl Module {
    /// `expr_count` is a guess, to size the arenas by.
    pub(crate) fn new(language: Language, stage: Stage, expr_count: usize) -> Self {
        Self {
            language,
            version: 500,
            is_es: false,
            stage,
            types: Types::default(),
            variables: Arena::with_capacity(expr_count / 6 + 16),
            functions: Arena::with_capacity(expr_count / 64 + 4),
            entry: None,
            patch_constants: None,
            initializers: Vec::new(),
            has_split_uniforms: false,
            has_punned_atomics: false,
            modes: Vec::new(),
            unknown_modes: Vec::new(),
            workgroup_size: None,
            capabilities: Vec::new(),
            unknown_capabilities: Vec::new(),
            extensions: Vec::new(),
            scopes: Vec::new(),
            exports: exports::Exports::default(),
            exprs: Arena::with_capacity(expr_count * 3 / 2 + 32),
            expr_lists: Arena::with_capacity(expr_count / 2),
            operands: Arena::with_capacity(expr_count / 4),
            numbers: Arena::with_capacity(expr_count),
            stmts: Arena::with_capacity(expr_count / 4),
            arms: Arena::default(),
            cases: Arena::default(),
            loops: Arena::default(),
            converted_constants: Vec::new(),
            output_writes: 0,
            has_rounded_quotient: false,
            enum_selectors: Map::default(),
            defaults: Map::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn ty(&self, expr: ExprId) -> Type {
        self.exprs[expr].ty
    }

    #[inline(always)]
    pub(crate) fn span(&self, expr: ExprId) -> Span {
        self.exprs[expr].span
    }

    pub(crate) fn mode(&self, kind: ExecutionMode) -> Option<&Mode> {
        self.modes.iter().find(|mode| mode.kind == kind)
    }

    /// The first operand of a mode such as `OutputVertices`.
    pub(crate) fn mode_number(&self, kind: ExecutionMode) -> Option<u32> {
        match self.operands[self.mode(kind)?.operands] {
            [Operand::Literal(number), ..] => Some(number),
            _ => None,
        }
    }

    pub(crate) fn add_capability(&mut self, capability: Capability) {
        if !self.capabilities.contains(&capability) {
            self.capabilities.push(capability);
        }
    }

    /// It may be newer than the compiler.
    pub(crate) fn add_numbered_capability(&mut self, number: u32) {
        match Capability::from_u32(number) {
            Some(known) => self.add_capability(known),
            None if self.unknown_capabilities.contains(&number) => {}
            None => self.unknown_capabilities.push(number),
        }
    }

    /// Adds a mode with at most one number, unless it is there already.
    pub(crate) fn add_mode(&mut self, kind: ExecutionMode, number: Option<u32>, span: Span) {
        if self.mode(kind).is_none() {
            let operands = self
                .operands
                .push_all(number.map(Operand::Literal).as_slice());
            self.modes.push(Mode {
                kind,
                operands,
                span,
            });
        }
    }

    /// The variable for a built-in input, added if this is its first use.
    pub(crate) fn built_in_input(
        &mut self,
        built_in: BuiltIn,
        name: Symbol,
        ty: Type,
        span: Span,
    ) -> VariableId {
        self.find_built_in(built_in, StorageClass::Input)
            .unwrap_or_else(|| {
                let mut variable =
                    Variable::new(name, ty, Storage::Global(StorageClass::Input), span);
                variable.decorations.set_built_in(built_in);
                self.variables.push(variable)
            })
    }

    pub(crate) fn find_built_in(
        &self,
        built_in: BuiltIn,
        class: StorageClass,
    ) -> Option<VariableId> {
        let (mut index, mut rest) = (0, self.variables.as_slice());
        while let [variable, others @ ..] = rest {
            if matches!(variable.storage, Storage::Global(own) if own as u32 == class as u32)
                && matches!(variable.decorations.number(::spirv::Decoration::BuiltIn), Some(own) if own == built_in as u32)
            {
                return Some(VariableId::new(index));
            }
            (index, rest) = (index + 1, others);
        }
        None
    }
}
