//! Expressions that are one SPIR-V instruction.

use ::spirv::{Dim, ImageOperands, Op as Spv, SelectionControl, StorageClass};

use super::emit::{FALSE, TRUE};
use super::places::Term;
use super::{Lowerer, messages};
use crate::arena::List;
use crate::ir::{Flags, Function, Op, Operand, TypeId, Value};
use crate::opcode::Family;
use crate::options::SpirvVersion;
use crate::source::Symbol;
use crate::tree::{self, Constness, ExprId, ExprKind, Opcode, Type};

impl Lowerer<'_> {
    /// The first operand, unless it is constant or no expression at all.
    pub(super) fn runtime_first(&self, operands: &[tree::Operand]) -> Option<ExprId> {
        match *operands {
            [tree::Operand::Value(expr) | tree::Operand::Place(expr), ..] => {
                let found = &self.tree.exprs[expr];
                (matches!(found.constness, Constness::Runtime) && !matches!(found.ty, Type::String))
                    .then_some(expr)
            }
            _ => None,
        }
    }

    /// `first` is the term of the [`Self::runtime_first`], if that has been evaluated. The result
    /// may be left in `spare_operands`.
    pub(super) fn operands(
        &mut self,
        operands: &[tree::Operand],
        mut first: Option<&Term>,
    ) -> Vec<Operand> {
        let span = self.span;
        if self.runtime_first(operands).is_none() {
            first = None;
        }
        let mut lowered = self.spare_operands();
        while lowered.len() < operands.len() {
            lowered.push(match operands[lowered.len()] {
                tree::Operand::Value(expr) => match (first.take(), &self.tree.exprs[expr]) {
                    (Some(term), _) => Operand::Value(self.load(term)),
                    (
                        _,
                        tree::Expr {
                            kind: ExprKind::String(text),
                            ..
                        },
                    ) => Operand::String(*text),
                    // Some operands must be constants, and it does no harm to the others.
                    (
                        _,
                        tree::Expr {
                            constness: Constness::Specialized,
                            ..
                        },
                    ) => Operand::constant(self.constant_of(expr)),
                    _ => Operand::Value(self.value(expr)),
                },
                tree::Operand::Place(expr) => {
                    let term = first.take().copied().unwrap_or_else(|| self.term(expr));
                    Operand::Value(self.address(&term, self.tree.ty(expr)))
                }
                tree::Operand::Literal(word) => Operand::Literal(word),
                tree::Operand::ByModel { glsl450, vulkan } => self.by_model(glsl450, vulkan),
                tree::Operand::Type(ty) => Operand::Type(self.ty(ty)),
                tree::Operand::Text(text) => Operand::String(text),
            });
        }
        self.span = span;
        lowered
    }

    pub(super) fn instruction(
        &mut self,
        opcode: Opcode,
        operands: List<tree::Operand>,
        ty: Type,
        first: Option<&Term>,
    ) -> Value {
        let written = &self.tree.operands[operands];
        let mut operands = self.operands(written, first);
        if let (Opcode::Core(Spv::Image | Spv::SampledImage), [tree::Operand::Value(given), ..]) =
            (opcode, written)
            && (self.is_bare_texel_buffer(ty) || self.is_bare_texel_buffer(self.tree.ty(*given)))
            && let Operand::Value(image) = operands[0]
        {
            return image;
        }
        if let (
            Opcode::Core(
                op @ (Spv::CooperativeMatrixLoadKHR
                | Spv::CooperativeMatrixLoadNV
                | Spv::CooperativeMatrixStoreKHR
                | Spv::CooperativeMatrixStoreNV
                | Spv::CooperativeVectorLoadNV
                | Spv::CooperativeVectorStoreNV),
            ),
            Some(Term::Place(place)),
        ) = (opcode, first)
            // Inline SPIR-V may state its own.
            && !operands.iter().any(|operand| matches!(operand, Operand::Literal(_)))
        {
            let writes = matches!(
                op,
                Spv::CooperativeMatrixStoreKHR
                    | Spv::CooperativeMatrixStoreNV
                    | Spv::CooperativeVectorStoreNV
            );
            operands.extend(self.memory_access(place, writes));
        }
        if let (
            Opcode::Core(
                op @ (Spv::CooperativeMatrixLoadTensorNV | Spv::CooperativeMatrixStoreTensorNV),
            ),
            Some(Term::Place(place)),
        ) = (opcode, first)
        {
            // Here the memory operand is not the last, so it cannot be left out.
            let mut access = self.memory_access(place, op == Spv::CooperativeMatrixStoreTensorNV);
            access.resize(access.len().max(1), Operand::Literal(0));
            operands.splice(3..3, access);
        }
        if let Opcode::Core(op) = opcode {
            self.ir.needs_legalizing |= Op::Core(op).is_foreign_to(self.tree.stage);
        }
        let op = match opcode {
            Opcode::Core(Spv::ConstantNull) => {
                let ty = self.ty(ty);
                return Value::Constant(self.ir.constants.null(ty));
            }
            Opcode::Core(op) if Op::Core(op).is_terminator() => {
                return self.terminate_within(op, &operands);
            }
            Opcode::Core(op) => {
                self.fit_texel_access(op, &mut operands);
                self.ir.needs_legalizing |= may_lack_constant(op, &operands);
                if let Some(Term::Place(place)) = first
                    && matches!(place.class, StorageClass::Function | StorageClass::Private)
                    && opcode.row().family == Family::Atomic
                {
                    self.fail(messages::private_atomic(self.span), TypeId::INT);
                }
                if opcode.row().takes_derivatives {
                    self.first_derivative.get_or_insert(self.span);
                }
                Op::Core(op)
            }
            Opcode::Saturating(op) => {
                let (ty, begin) = (self.ty(ty), self.begin());
                self.push(operands[0]);
                return self.end(Op::Core(op), ty, begin, Flags::SATURATED);
            }
            Opcode::Std450(op) => Op::Glsl(op),
            Opcode::Extended { set, number } => Op::Extended(set, number as u16),
        };
        self.ir.needs_legalizing |= interpolates_copy(opcode, written);
        let ty = self.ty(ty);
        let value = self.emit(op, ty, &operands);
        self.body.spare_operands.push(operands);
        value
    }

    /// From SPIR-V 1.6 on, a texel buffer cannot come with a sampler.
    pub(super) fn is_bare_texel_buffer(&self, ty: Type) -> bool {
        matches!(ty, Type::SampledImage(id) if self.tree.types.images[id].dim == Dim::DimBuffer)
            && self.options.spirv_version() >= SpirvVersion::V1_6
    }

    /// A terminator in the middle of an expression, whose rest needs a block to stand in.
    fn terminate_within(&mut self, op: Spv, operands: &[Operand]) -> Value {
        if !self.body.in_continuing {
            self.open_if(TRUE, SelectionControl::NONE);
            self.control(Op::Core(op), operands);
            self.end_without_else();
            return FALSE;
        }
        // Nothing may leave a continuing block, but a function that it calls may do anything.
        let mut function = Function::new(Symbol::EMPTY, TypeId::VOID, self.span);
        let (mut arguments, mut inner) = (Vec::new(), operands.to_vec());
        for operand in &mut inner {
            if let Operand::Value(value @ Value::Local(_)) = operand {
                arguments.push(Operand::Value(*value));
                *value = Value::Local(function.push(
                    Op::Param(Symbol::EMPTY),
                    self.type_of(*value),
                    &[],
                    self.span,
                ));
            }
        }
        function.push(Op::Core(op), TypeId::VOID, &inner, self.span);
        let function = self.ir.functions.push(function);
        self.emit(Op::Call(function), TypeId::VOID, &arguments)
    }
}

fn interpolates_copy(opcode: Opcode, operands: &[tree::Operand]) -> bool {
    use ::spirv::GlslStd450Op::{InterpolateAtCentroid, InterpolateAtOffset, InterpolateAtSample};
    matches!(
        (opcode, operands),
        (
            Opcode::Std450(InterpolateAtCentroid | InterpolateAtOffset | InterpolateAtSample),
            [tree::Operand::Value(_), ..]
        )
    )
}

/// Whether an operand may be computed where Vulkan wants a constant.
fn may_lack_constant(op: Spv, operands: &[Operand]) -> bool {
    let within = |first: Spv, last: Spv| first as u32 <= op as u32 && op as u32 <= last as u32;
    let is_computed = |at: usize| matches!(operands.get(at), Some(Operand::Value(Value::Local(_))));
    if within(Spv::GroupNonUniformIAdd, Spv::GroupNonUniformLogicalXor) {
        return is_computed(3);
    }
    if !within(Spv::ImageSampleImplicitLod, Spv::ImageDrefGather)
        && !within(
            Spv::ImageSparseSampleImplicitLod,
            Spv::ImageSparseDrefGather,
        )
    {
        return false;
    }
    if matches!(op, Spv::ImageGather | Spv::ImageSparseGather) && is_computed(2) {
        return true;
    }
    for (at, operand) in operands.iter().enumerate() {
        if let Operand::Literal(mask) = *operand {
            let mask = ImageOperands::from_bits_retain(mask);
            let levels = mask.intersects(ImageOperands::BIAS | ImageOperands::LOD) as usize;
            let gradients = 2 * mask.contains(ImageOperands::GRAD) as usize;
            return mask.intersects(ImageOperands::CONST_OFFSET | ImageOperands::CONST_OFFSETS)
                && is_computed(at + 1 + levels + gradients);
        }
    }
    false
}
