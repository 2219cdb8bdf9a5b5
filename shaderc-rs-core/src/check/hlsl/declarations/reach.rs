//! Finds the variables that the entry point reaches, and the code that has no effect.

use crate::opcode::Effect;
use crate::source::Span;
use crate::tree::{
    Block, Direction, ExprId, ExprKind, FunctionId, Module, Operand, StmtKind, Storage, VariableId,
};

/// A walk over expressions, and over the bodies of all that they call.
pub(super) struct Reach<'m> {
    module: &'m Module,
    rest: Vec<ExprId>,
    /// By function, whether it has been met.
    functions: Vec<bool>,
    /// By variable, where it was first met.
    mentions: Vec<Option<Span>>,
}

impl<'m> Reach<'m> {
    pub(super) fn new(module: &'m Module) -> Self {
        Self {
            module,
            rest: Vec::new(),
            functions: vec![false; module.functions.len()],
            mentions: vec![None; module.variables.len()],
        }
    }

    pub(super) fn mention(&self, variable: VariableId) -> Option<Span> {
        self.mentions[variable.index()]
    }

    pub(super) fn add(&mut self, expr: ExprId) {
        self.rest.push(expr);
    }

    pub(super) fn add_function(&mut self, function: FunctionId) {
        if !std::mem::replace(&mut self.functions[function.index()], true) {
            self.add_block(self.module.functions[function].body.unwrap_or(Block::EMPTY));
        }
    }

    /// Goes through all that has been added.
    pub(super) fn finish(&mut self) {
        while self.step().is_some() {}
    }

    /// Whether anything that has been added changes more than locals. If not, a later answer need
    /// not look at the same functions again.
    pub(super) fn finds_effect(&mut self) -> bool {
        while let Some(kind) = self.step() {
            if has_effect(self.module, kind) {
                self.rest.clear();
                self.functions.fill(false);
                return true;
            }
        }
        false
    }

    fn add_block(&mut self, block: Block) {
        let module = self.module;
        for statement in &module.stmts[block] {
            match statement.kind {
                StmtKind::Expr(value) | StmtKind::Return(Some(value)) => self.add(value),
                StmtKind::If { arms, otherwise } => {
                    for arm in &module.arms[arms] {
                        self.add(arm.condition);
                        self.add_block(arm.body);
                    }
                    self.add_block(otherwise);
                }
                StmtKind::Switch {
                    selector, cases, ..
                } => {
                    self.add(selector);
                    module.cases[cases]
                        .iter()
                        .for_each(|case| self.add_block(case.body));
                }
                StmtKind::Loop(id) => {
                    let found = &module.loops[id];
                    self.rest
                        .extend(found.condition.into_iter().chain(found.step));
                    self.add_block(found.body);
                }
                StmtKind::Break | StmtKind::Continue | StmtKind::Return(None) => {}
            }
        }
    }

    /// Takes one expression, and adds its operands.
    fn step(&mut self) -> Option<ExprKind> {
        use ExprKind::*;
        let module = self.module;
        let found = &module.exprs[self.rest.pop()?];
        match found.kind {
            Error | Constant(_) | String(_) | Bound(_) => {}
            Variable(id) => _ = self.mentions[id.index()].get_or_insert(found.span),
            Function(function) => self.add_function(function),
            Member { base: one, .. }
            | Swizzle { base: one, .. }
            | BitField { base: one, .. }
            | Unary { operand: one, .. }
            | Step { target: one, .. }
            | Emit {
                stream: one,
                vertex: None,
            }
            | Contents(one)
            | Counter(one)
            | Length(one)
            | Convert(one)
            | NonUniform(one)
            | Bind(one) => self.add(one),
            Index {
                base: one,
                index: other,
            }
            | Binary {
                left: one,
                right: other,
                ..
            }
            | Assign {
                target: one,
                value: other,
            }
            | Compound {
                target: one,
                value: other,
                ..
            }
            | Emit {
                stream: one,
                vertex: Some(other),
            }
            | Texel {
                image: one,
                coordinate: other,
                sample: None,
            }
            | AtVertex {
                attribute: one,
                vertex: other,
            } => self.rest.extend_from_slice(&[one, other]),
            Conditional {
                condition: one,
                accept: other,
                reject: third,
            }
            | Select {
                condition: one,
                accept: other,
                reject: third,
            }
            | Texel {
                image: one,
                coordinate: other,
                sample: Some(third),
            } => self.rest.extend_from_slice(&[one, other, third]),
            Construct(list) | Sequence(list) => {
                self.rest.extend_from_slice(&module.expr_lists[list])
            }
            Call {
                function,
                arguments,
            } => {
                self.rest.extend_from_slice(&module.expr_lists[arguments]);
                self.add_function(function);
            }
            Instruction { operands, .. } => {
                for operand in &module.operands[operands] {
                    if let Operand::Value(value) | Operand::Place(value) = *operand {
                        self.add(value);
                    }
                }
            }
        }
        Some(found.kind)
    }
}

/// Whether the operation itself may change more than a local or a parameter.
fn has_effect(module: &Module, kind: ExprKind) -> bool {
    let is_shared = |place| match module.exprs[module.root(place)].kind {
        ExprKind::Variable(id) => !matches!(
            module.variables[id].storage,
            Storage::Local | Storage::Parameter(_)
        ),
        _ => true,
    };
    match kind {
        ExprKind::Assign { target, .. }
        | ExprKind::Compound { target, .. }
        | ExprKind::Step { target, .. } => is_shared(target),
        ExprKind::Call {
            function,
            arguments,
        } => {
            let callee = &module.functions[function];
            let mut pairs = callee.parameters.iter().zip(&module.expr_lists[arguments]);
            callee.body.is_none()
                || pairs.any(|(&parameter, &argument)| {
                    module.variables[parameter].storage != Storage::Parameter(Direction::In)
                        && is_shared(argument)
                })
        }
        ExprKind::Instruction { opcode, .. } => opcode.row().effect == Effect::Any,
        ExprKind::Emit { .. } | ExprKind::Error => true,
        _ => false,
    }
}
