//! Function bodies.
//!
//! A body is one flat vector of instructions, which run in order. Markers bracket its constructs,
//! as in WebAssembly, so that walking it takes a loop and at most a stack of open constructs:
//!
//! ```text
//! body      = Param* block
//! block     = (instruction | construct)* terminator
//! construct = If block Else block End Param*
//!           | Switch ((Case | Default) Param* block)+ End Param*
//!           | Loop Param* block Continuing Param* block End Param*
//! ```
//!
//! # Values and scope
//!
//! An instruction's value is named by its place in the body, and is used only after it. It is in
//! scope for the rest of its block, nested constructs included. The parameters of a `Loop` are in
//! scope in both of its blocks. Any other value leaves its block only as an operand of an exit.
//!
//! # Exits and parameters
//!
//! The `Param`s after a marker take their values, in order, from whichever exit led there. They are
//! SPIR-V's phis; the writer drops those that can only have one value.
//!
//! | Exit | Leads to | Stands |
//! |---|---|---|
//! | `ExitIf` | the `End` of its `If` | directly in a block of that `If` |
//! | `FallThrough` | the next `Case` or `Default` | directly in the block before it |
//! | `ExitSwitch` | the `End` of the innermost `Switch` | in it, with no `Loop` between |
//! | `ExitLoop` | the `End` of the innermost `Loop` | in its first block, even inside a `Switch` |
//! | `Continue` | the `Continuing` of the innermost `Loop` | likewise |
//! | `Repeat` | the `Loop`, or else its `End` | directly in the continuing block, always |
//!
//! The other terminators are `Return` and the SPIR-V operations whose rows say so.
//! None of those may stand anywhere inside a continuing block, not even `Unreachable`.
//!
//! A marker that no exit leads to is still there, and so is a block after it: `Unreachable` will
//! do, and in a continuing block any exit with undefined values. Its parameters are undefined.
//!
//! `while (c) { b }` is `Loop c If ExitIf Else ExitLoop End b Continue Continuing Repeat End`. The
//! writer makes no SPIR-V block for a block that holds nothing but an exit.

use ::spirv::{FunctionControl, GlslStd450Op, LoopControl, SelectionControl};

use super::{ConstantId, GlobalId, Inlined, PartId, TypeId};
use crate::arena::{Arena, Id, List};
use crate::opcode::{self, Row};
use crate::options::Stage;
use crate::source::{Span, Symbol};

pub(crate) type FunctionId = Id<Function>;
pub(crate) type InstId = Id<Inst>;

#[derive(Clone)]
pub(crate) struct Function {
    pub(crate) name: Symbol,
    pub(crate) result: TypeId,
    /// Those of the result.
    pub(crate) flags: Flags,
    pub(crate) control: FunctionControl,
    pub(crate) body: Arena<Inst>,
    /// What the instructions' operand lists refer to.
    pub(crate) operands: Arena<Operand>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy)]
pub(crate) struct Inst {
    pub(crate) op: Op,
    /// [`TypeId::VOID`] if it has no value.
    pub(crate) ty: TypeId,
    pub(crate) operands: List<Operand>,
    pub(crate) flags: Flags,
    pub(crate) inlined: Inlined,
    pub(crate) span: Span,
}

impl Inst {
    /// Whether it is a coherent or volatile access, which no pass may drop, move or repeat.
    #[inline(always)]
    pub(crate) fn is_ordered(&self) -> bool {
        self.flags
            .has(const { Flags::COHERENT.with(Flags::VOLATILE) })
    }
}

const _: () = assert!(size_of::<Inst>() == 32 && size_of::<Operand>() == 8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Local(InstId),
    Constant(ConstantId),
    Global(GlobalId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Value(Value),
    /// One word.
    Literal(u32),
    Type(TypeId),
    /// In an extended instruction the id of an `OpString`, elsewhere a literal string.
    String(Symbol),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    /// A SPIR-V operation, with its operands in SPIR-V's order. `SampledImage` may be used in any
    /// block where it is in scope. `Decorate` and its kin decorate their first operand.
    Core(::spirv::Op),
    /// An instruction of `GLSL.std.450`.
    Glsl(GlslStd450Op),
    /// An instruction of the extended set with this name or, without a name, a core instruction
    /// that is newer than this compiler. It may have any effect.
    Extended(Symbol, u16),
    /// Its operands are the arguments. In a legal module, one that is a logical pointer is a
    /// variable, a parameter or an element of an array of resources.
    Call(FunctionId),
    /// The function itself, as the operand of an instruction that calls it. It has no type.
    Function(FunctionId),
    /// A named pointer in the `Function` class, to memory that is undefined until stored to. It may
    /// stand anywhere in a block.
    Variable(Symbol),
    /// A named parameter of the function, or of the marker before it.
    Param(Symbol),
    /// From a pointer to a buffer, the pointer to its counter's block: the same element of the
    /// [`Global::counter`](super::Global::counter) of the variable that it points into.
    CounterOf,
    /// For a debugger: from here on, this part of a variable of the source has its operand as
    /// value, or lives where that points if it is a logical pointer. It keeps nothing alive.
    Describe(PartId),
    /// Nothing. It may stand anywhere, so that a pass can delete in place.
    Nop,

    /// Its operand is the condition.
    If(SelectionControl),
    Else,
    /// Its operand is the selector. Exactly one of its blocks is a `Default`.
    Switch(SelectionControl),
    /// Its literals are the labels: two words each, low first, for a 64-bit selector. The values
    /// after them, which are in scope at the `Switch`, go to its parameters when it is selected.
    Case,
    /// A `Case` that is also selected when no label matches.
    Default,
    /// Its literals are those that the control takes. The values after them go to its parameters.
    Loop(LoopControl),
    Continuing,
    End,

    ExitIf,
    FallThrough,
    ExitSwitch,
    ExitLoop,
    Continue,
    /// Its operands are a condition; the values for the `Loop`'s parameters, if that is true; and
    /// those for the `End`'s, if not. The last may be left out when the condition is constant true.
    Repeat,
    /// Its operand is the result, unless the function has none.
    Return,
}

impl Op {
    /// What is known of it. Nothing is, of those that are the IR's own.
    #[inline(always)]
    pub(crate) fn row(self) -> &'static Row {
        match self {
            Self::Core(op) => opcode::core(op),
            Self::Glsl(op) => opcode::std450(op),
            _ => &opcode::UNKNOWN,
        }
    }

    /// Whether it ends a block.
    #[inline]
    pub(crate) fn is_terminator(self) -> bool {
        match self {
            Self::Core(op) => opcode::core(op).ends_block,
            Self::ExitIf
            | Self::FallThrough
            | Self::ExitSwitch
            | Self::ExitLoop
            | Self::Continue
            | Self::Repeat
            | Self::Return => true,
            _ => false,
        }
    }

    /// Whether it discards what is no fragment, or takes derivatives where there are no quads.
    pub(crate) fn is_foreign_to(self, stage: Stage) -> bool {
        use ::spirv::Op::{DemoteToHelperInvocation, Kill};
        match (stage, self) {
            (Stage::Fragment, _) => false,
            (_, Self::Core(Kill | DemoteToHelperInvocation)) => true,
            (Stage::Compute | Stage::Task | Stage::Mesh, _) => false,
            _ => self.row().takes_derivatives,
        }
    }

    /// Whether it opens a construct.
    #[inline(always)]
    pub(crate) fn opens(self) -> bool {
        matches!(self, Self::If(_) | Self::Switch(_) | Self::Loop(_))
    }

    /// Whether it starts a further block of the open construct.
    #[inline(always)]
    pub(crate) fn divides(self) -> bool {
        matches!(
            self,
            Self::Else | Self::Case | Self::Default | Self::Continuing
        )
    }
}

/// The decorations that are common on instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Flags(u8);

impl Flags {
    pub(crate) const NONE: Self = Self(0);
    /// `RelaxedPrecision`.
    pub(crate) const RELAXED: Self = Self(1);
    /// `NoContraction`: the operation may not be fused, reordered or simplified.
    pub(crate) const PRECISE: Self = Self(2);
    /// `NonUniform`.
    pub(crate) const NON_UNIFORM: Self = Self(4);
    /// An access to memory that other invocations may change or look at meanwhile. It stays where
    /// it is, as does a volatile one. Neither flag is written.
    pub(crate) const COHERENT: Self = Self(8);
    pub(crate) const VOLATILE: Self = Self(16);
    /// `SaturatedToLargestFloat8NormalConversionEXT`.
    pub(crate) const SATURATED: Self = Self(32);

    /// As the text form spells them.
    #[cfg(any(test, feature = "commands"))]
    pub(super) const NAMED: [(Self, &str); 6] = [
        (Self::RELAXED, "relaxed"),
        (Self::PRECISE, "precise"),
        (Self::NON_UNIFORM, "non_uniform"),
        (Self::COHERENT, "coherent"),
        (Self::VOLATILE, "volatile"),
        (Self::SATURATED, "saturated"),
    ];

    #[inline(always)]
    pub(crate) const fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn with(self, flags: Self) -> Self {
        Self(self.0 | flags.0)
    }

    #[inline(always)]
    pub(crate) const fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Operand {
    #[inline(always)]
    pub(crate) fn as_value(self) -> Option<Value> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn constant(constant: ConstantId) -> Self {
        Self::Value(Value::Constant(constant))
    }

    #[inline(always)]
    pub(crate) fn as_constant(self) -> Option<ConstantId> {
        match self {
            Self::Value(Value::Constant(constant)) => Some(constant),
            _ => None,
        }
    }
}

impl Function {
    pub(crate) fn new(name: Symbol, result: TypeId, span: Span) -> Self {
        Self {
            name,
            result,
            flags: Flags::NONE,
            control: FunctionControl::NONE,
            body: Arena::default(),
            operands: Arena::default(),
            span,
        }
    }

    /// Appends an instruction without flags.
    #[inline]
    pub(crate) fn push(&mut self, op: Op, ty: TypeId, operands: &[Operand], span: Span) -> InstId {
        let operands = self.operands.push_all(operands);
        let flags = Flags::NONE;
        self.body.push(Inst {
            op,
            ty,
            operands,
            flags,
            inlined: Inlined::NOT,
            span,
        })
    }

    #[inline(always)]
    pub(crate) fn operands_of(&self, inst: InstId) -> &[Operand] {
        &self.operands[self.body[inst].operands]
    }

    /// The parameters that start at `position` in the body: 0 for the function's own.
    #[inline(always)]
    pub(crate) fn params_at(&self, position: usize) -> Params<'_> {
        let body = self.body.as_slice();
        Params { body, position }
    }
}

/// See [`Function::params_at`].
#[derive(Clone)]
pub(crate) struct Params<'f> {
    body: &'f [Inst],
    position: usize,
}

impl Iterator for Params<'_> {
    type Item = InstId;

    fn next(&mut self) -> Option<InstId> {
        while self.position < self.body.len() {
            match self.body[self.position].op {
                Op::Param(_) => {
                    self.position += 1;
                    return Some(Id::new(self.position - 1));
                }
                Op::Nop => self.position += 1,
                _ => break,
            }
        }
        None
    }
}
