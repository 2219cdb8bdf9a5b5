//! Finds which resources the entry point mentions, and which images it reads, samples and compares
//! depths with.

use ::spirv::Op;

use super::{Block, ExprId, ExprKind, FunctionId, Module, Opcode, Operand, StmtKind, VariableId};
use crate::hash::{Map, Set};

const COMPARISONS: [Op; 8] = [
    Op::ImageSampleDrefImplicitLod,
    Op::ImageSampleDrefExplicitLod,
    Op::ImageSampleProjDrefImplicitLod,
    Op::ImageSampleProjDrefExplicitLod,
    Op::ImageDrefGather,
    Op::ImageSparseSampleDrefImplicitLod,
    Op::ImageSparseSampleDrefExplicitLod,
    Op::ImageSparseDrefGather,
];

/// The other instructions that use a sampler.
const SAMPLINGS: [Op; 9] = [
    Op::ImageSampleImplicitLod,
    Op::ImageSampleExplicitLod,
    Op::ImageSampleProjImplicitLod,
    Op::ImageSampleProjExplicitLod,
    Op::ImageGather,
    Op::ImageQueryLod,
    Op::ImageSparseSampleImplicitLod,
    Op::ImageSparseSampleExplicitLod,
    Op::ImageSparseGather,
];

/// The instructions that read a storage image.
const READS: [Op; 3] = [Op::ImageRead, Op::ImageSparseRead, Op::ImageTexelPointer];

#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) mentioned: Set<VariableId>,
    /// Of storage images.
    pub(crate) read: Set<VariableId>,
    pub(crate) compared: Set<VariableId>,
    pub(crate) filtered: Set<VariableId>,
}

/// Visits all that the entry point reaches, in no order and without recursion.
struct Walk<'a> {
    module: &'a Module,
    usage: Usage,
    called: Set<FunctionId>,
    blocks: Vec<Block>,
    exprs: Vec<ExprId>,
    /// The images and samplers that each local or parameter is given.
    given: Map<VariableId, Vec<ExprId>>,
    /// The values of all `return` statements.
    returned: Vec<ExprId>,
    read: Vec<ExprId>,
    compared: Vec<ExprId>,
    sampled: Vec<ExprId>,
}

pub(crate) fn find(module: &Module) -> Usage {
    let mut walk = Walk {
        module,
        usage: Usage::default(),
        called: Set::default(),
        blocks: Vec::from_iter(module.entry.and_then(|entry| module.functions[entry].body)),
        exprs: Vec::new(),
        given: Map::default(),
        returned: Vec::new(),
        read: Vec::new(),
        compared: Vec::new(),
        sampled: Vec::new(),
    };
    let mut seen = vec![false; module.exprs.len()];
    while let Some(block) = walk.blocks.pop() {
        walk.block(block);
        while let Some(expr) = walk.exprs.pop() {
            if !std::mem::replace(&mut seen[expr.index()], true) {
                walk.expr(expr);
            }
        }
    }
    Usage {
        read: walk.origins(walk.read.clone()),
        compared: walk.origins(walk.compared.clone()),
        filtered: walk.origins([&walk.compared[..], &walk.sampled].concat()),
        ..walk.usage
    }
}

impl Walk<'_> {
    fn block(&mut self, block: Block) {
        let module = self.module;
        for statement in &module.stmts[block] {
            match statement.kind {
                StmtKind::Expr(expr) => self.exprs.push(expr),
                StmtKind::Return(Some(expr)) => {
                    self.exprs.push(expr);
                    self.returned.push(expr);
                }
                StmtKind::If { arms, otherwise } => {
                    for arm in &module.arms[arms] {
                        self.exprs.push(arm.condition);
                        self.blocks.push(arm.body);
                    }
                    self.blocks.push(otherwise);
                }
                StmtKind::Switch {
                    selector, cases, ..
                } => {
                    self.exprs.push(selector);
                    let cases = module.cases[cases].iter();
                    self.blocks.extend(cases.map(|case| case.body));
                }
                StmtKind::Loop(id) => {
                    let found = &module.loops[id];
                    self.exprs.extend(found.condition.iter().chain(&found.step));
                    self.blocks.push(found.body);
                }
                StmtKind::Break | StmtKind::Continue | StmtKind::Return(None) => {}
            }
        }
    }

    fn expr(&mut self, expr: ExprId) {
        let module = self.module;
        let first_operand = self.exprs.len();
        push_operands(module, expr, &mut self.exprs);
        match module.exprs[expr].kind {
            ExprKind::Variable(id) => _ = self.usage.mentioned.insert(id),
            ExprKind::Texel { image, .. } => self.read.push(image),
            ExprKind::Assign { target, value } => {
                if let ExprKind::Texel { .. } = module.exprs[target].kind {
                    // A texel that is overwritten whole is not read.
                    self.exprs.swap_remove(first_operand);
                    push_operands(module, target, &mut self.exprs);
                } else if let ExprKind::Variable(id) = module.exprs[module.root(target)].kind {
                    self.give(id, value);
                }
            }
            ExprKind::Function(id) if self.called.insert(id) => {
                self.blocks.extend(module.functions[id].body);
            }
            ExprKind::Call {
                function: id,
                arguments,
            } => {
                let function = &module.functions[id];
                if self.called.insert(id) {
                    self.blocks.extend(function.body);
                }
                let arguments = &module.expr_lists[arguments];
                for (&parameter, &argument) in function.parameters.iter().zip(arguments) {
                    self.give(parameter, argument);
                }
            }
            ExprKind::Instruction {
                opcode: Opcode::Core(op),
                ..
            } => match self.exprs.get(first_operand) {
                Some(&image) if COMPARISONS.contains(&op) => self.compared.push(image),
                Some(&image) if READS.contains(&op) => self.read.push(image),
                Some(&image) if SAMPLINGS.contains(&op) => self.sampled.push(image),
                _ => {}
            },
            _ => {}
        }
    }

    fn give(&mut self, variable: VariableId, value: ExprId) {
        if holds_resource(self.module, value) {
            self.given.entry(variable).or_default().push(value);
        }
    }

    /// Follows images back to the variables that they may come from.
    fn origins(&self, mut pending: Vec<ExprId>) -> Set<VariableId> {
        let (mut seen, mut origins) = (Set::default(), Set::default());
        let mut returned = self.returned.clone();
        while let Some(expr) = pending.pop() {
            if !holds_resource(self.module, expr) || !seen.insert(expr) {
                continue;
            }
            push_operands(self.module, expr, &mut pending);
            match self.module.exprs[expr].kind {
                ExprKind::Variable(id) if origins.insert(id) => {
                    pending.extend(self.given.get(&id).into_iter().flatten())
                }
                ExprKind::Call { .. } => pending.append(&mut returned),
                _ => {}
            }
        }
        origins
    }
}

fn holds_resource(module: &Module, expr: ExprId) -> bool {
    module.types.summary(module.ty(expr)).has_opaque
}

fn push_operands(module: &Module, expr: ExprId, found: &mut Vec<ExprId>) {
    use ExprKind::*;
    match module.exprs[expr].kind {
        Error | Constant(_) | String(_) | Function(_) | Variable(_) => {}
        Member { base, .. } | Swizzle { base, .. } | BitField { base, .. } => found.push(base),
        Contents(operand) | Counter(operand) | Length(operand) | Convert(operand)
        | NonUniform(operand) | Bind(operand) | Bound(operand) => found.push(operand),
        Unary { operand, .. } => found.push(operand),
        AtVertex { attribute, vertex } => found.extend([attribute, vertex]),
        Step { target, .. } => found.push(target),
        Index { base, index } => found.extend([base, index]),
        Binary { left, right, .. } => found.extend([left, right]),
        Assign { target, value } | Compound { target, value, .. } => found.extend([target, value]),
        Emit { stream, vertex } => found.extend([stream].into_iter().chain(vertex)),
        Texel {
            image,
            coordinate,
            sample,
        } => found.extend([image, coordinate].into_iter().chain(sample)),
        Conditional {
            condition,
            accept,
            reject,
        }
        | Select {
            condition,
            accept,
            reject,
        } => found.extend([condition, accept, reject]),
        Construct(parts) | Sequence(parts) => found.extend_from_slice(&module.expr_lists[parts]),
        Call { arguments, .. } => found.extend_from_slice(&module.expr_lists[arguments]),
        Instruction { operands, .. } => {
            for operand in &module.operands[operands] {
                if let Operand::Value(expr) | Operand::Place(expr) = *operand {
                    found.push(expr);
                }
            }
        }
    }
}
