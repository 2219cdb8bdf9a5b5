//! Where values begin to vary: inputs, memory, and some instructions.

use ::spirv::{BuiltIn, Decoration, GroupOperation, Op, StorageClass};

use super::Walk;
use super::graph::{Cause, Node, NodeId, Parts, UNIFORM, part};
use crate::opcode::{self, Family};
use crate::source::Span;
use crate::tree::{ExprId, ExprKind, Module, Operand, Type, VariableId};

/// The axes along which a workgroup may have more than one invocation. All, without workgroups.
pub(super) fn varying_axes(module: &Module) -> Parts {
    let Some(size) = module.workgroup_size else {
        return Parts::MAX;
    };
    let is_one = |axis: usize| match (module.exprs[size].kind, module.constant_value(size)) {
        (_, Some(sizes)) => sizes[axis].as_uint() == 1,
        (ExprKind::Construct(sizes), _) if sizes.len() == 3 => {
            module.constant_int(module.expr_lists[sizes][axis]) == Some(1)
        }
        _ => false,
    };
    (0..3)
        .filter(|&axis| !is_one(axis))
        .map(|axis| part(axis as u32))
        .sum()
}

/// What an instruction's result has to do with other invocations.
pub(super) enum Yield {
    /// It follows from the operands.
    Computed,
    /// As `Computed`, but not by WGSL's rules.
    Distrusted(&'static str),
    /// The whole subgroup gets one value, whatever the operands.
    Common,
    /// The value of the invocation that the last operand names.
    OfOne,
    Varying(Cause),
}

pub(super) fn yield_of(op: Op, operands: &[Operand]) -> Yield {
    use Op::*;
    let row = opcode::core(op);
    let reduces = || operands.contains(&Operand::Literal(GroupOperation::Reduce as u32));
    match (op, row.family) {
        (AtomicLoad, _) => Yield::Distrusted("what an atomic reads"),
        (_, Family::Atomic) => Yield::Varying(Cause::Atomic),
        (GroupNonUniformElect | GroupNonUniformInverseBallot, _) => Yield::Varying(Cause::Subgroup),
        (GroupNonUniformShuffle, _) => Yield::OfOne,
        (GroupNonUniformAll | GroupNonUniformAny | GroupNonUniformAllEqual, _)
        | (GroupNonUniformBroadcast | GroupNonUniformBroadcastFirst | GroupNonUniformBallot, _)
        | (SubgroupAllKHR | SubgroupAnyKHR | SubgroupAllEqualKHR | SubgroupBallotKHR, _)
        | (SubgroupFirstInvocationKHR | SubgroupReadInvocationKHR, _) => Yield::Common,
        (GroupNonUniformBallotBitCount, _) | (_, Family::SubgroupArithmetic) => match reduces() {
            true => Yield::Common,
            false => Yield::Varying(Cause::Subgroup),
        },
        _ if row.takes_derivatives => Yield::Distrusted("what comes of derivatives"),
        _ => Yield::Computed,
    }
}

impl Walk<'_> {
    pub(super) fn global(&mut self, id: VariableId, class: StorageClass, span: Span) -> NodeId {
        let variable = &self.module.variables[id];
        match class {
            StorageClass::Input => self.input(variable.decorations.built_in(), span),
            StorageClass::Private if variable.is_const && !variable.is_written => UNIFORM,
            StorageClass::Private => {
                let stored = self.graph.nodes.push(Node::Global(id));
                let distrust = self.graph.source(Cause::Wgsl("a global variable"), span);
                self.graph.either(stored, distrust)
            }
            StorageClass::Workgroup => self.graph.source(Cause::Wgsl("shared memory"), span),
            StorageClass::TaskPayloadWorkgroupEXT | StorageClass::UniformConstant => UNIFORM,
            _ => self.graph.source(Cause::Input, span),
        }
    }

    fn input(&mut self, built_in: Option<BuiltIn>, span: Span) -> NodeId {
        use BuiltIn::*;
        let varying = match built_in {
            Some(WorkgroupId | NumWorkgroups | WorkgroupSize | SubgroupSize | NumSubgroups) => {
                return UNIFORM;
            }
            Some(
                DrawIndex | BaseVertex | BaseInstance | ViewIndex | DeviceIndex | LaunchSizeKHR
                | PatchVertices,
            ) => 0,
            Some(LocalInvocationId | GlobalInvocationId) => varying_axes(self.module),
            _ => return self.graph.source(Cause::Input, span),
        };
        let source = self.graph.source(Cause::Input, span);
        let natively = self.graph.nodes.push(Node::Only(source, varying));
        let distrust = self.graph.nodes.push(Node::ForWgsl(source));
        self.graph.either(natively, distrust)
    }

    /// What is read through `handle`, a buffer or a storage image, beyond what its address decides.
    pub(super) fn memory(&mut self, handle: ExprId, span: Span) -> NodeId {
        let module = self.module;
        let is_writable = match module.ty(handle) {
            Type::Buffer(id) => {
                let buffer = module.types.buffers[id];
                let mut members = module.types.structs[buffer.block].members.iter();
                buffer.is_writable && members.any(|it| !it.decorations.has(Decoration::NonWritable))
            }
            Type::Image(id) => module.types.images[id].is_storage,
            _ => false,
        };
        let is_read_only = || {
            matches!(module.exprs[module.root(handle)].kind, ExprKind::Variable(id)
                if module.variables[id].decorations.has(Decoration::NonWritable))
        };
        match self.follows_wgsl && is_writable && !is_read_only() {
            true => self.graph.source(Cause::Wgsl("writable memory"), span),
            false => UNIFORM,
        }
    }
}
