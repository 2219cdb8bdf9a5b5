//! What each expression reads and writes.

use ::spirv::StorageClass::{Private, Workgroup};

use super::parts::Place;
use super::statements::Ending;
use super::{Need, Walk, is_followed};
use crate::arena::List;
use crate::lints::DEEPEST;
use crate::source::Symbol;
use crate::tree::{
    BinaryOp, Direction, ExprId, ExprKind, Few, FunctionId, Operand, Shape, Storage, Type,
};

impl Walk<'_> {
    pub(super) fn value(&mut self, id: ExprId) {
        use ExprKind::*;
        let (module, expr) = (self.module, &self.module.exprs[id]);
        match expr.kind {
            Constant(_) => return,
            _ if self.function.is_skimmed => return,
            Variable(variable) if !is_followed(&module.variables[variable]) => return,
            _ if !self.descend() => return,
            _ => {}
        }
        match expr.kind {
            Variable(_) | Member { .. } | Index { .. } | Swizzle { .. } | BitField { .. } => {
                let need = match expr.ty {
                    Type::Numeric(_, Shape::Scalar | Shape::Vector(_)) => Need::All,
                    _ => Need::Any,
                };
                self.read_place(id, need);
            }
            Binary {
                op: op @ (BinaryOp::AndThen | BinaryOp::OrElse),
                left,
                right,
            } => match op {
                BinaryOp::AndThen => self.choice(left, [Some(right), None]),
                _ => self.choice(left, [None, Some(right)]),
            },
            Binary { left, right, .. } => {
                self.value(left);
                self.value(right);
            }
            // What `Select` does not pick is evaluated, but does no harm.
            Conditional {
                condition,
                accept,
                reject,
            }
            | Select {
                condition,
                accept,
                reject,
            } => self.choice(condition, [Some(accept), Some(reject)]),
            Assign { target, value } => self.assign(target, value),
            // These make nothing defined that was not.
            Compound { target, value, .. } => {
                self.value(value);
                self.value(target);
            }
            Step { target, .. } => self.value(target),
            Convert(operand)
            | Contents(operand)
            | Counter(operand)
            | Length(operand)
            | NonUniform(operand)
            | Unary { operand, .. } => self.value(operand),
            Bind(operand) => self.read_place(operand, Need::Any),
            Construct(parts) | Sequence(parts) => {
                let mut rest = &module.expr_lists[parts];
                while let [part, others @ ..] = rest {
                    self.value(*part);
                    rest = others;
                }
            }
            Call {
                function,
                arguments,
            } => self.call(function, arguments),
            Instruction { operands, .. } => {
                let mut rest = &module.operands[operands];
                while let [operand, others @ ..] = rest {
                    rest = others;
                    match *operand {
                        Operand::Value(value) => self.value(value),
                        Operand::Place(place) => self.write_place(place),
                        _ => {}
                    }
                }
            }
            Texel {
                coordinate: operand,
                ..
            }
            | AtVertex {
                vertex: operand, ..
            }
            | Emit {
                vertex: Some(operand),
                ..
            } => self.value(operand),
            _ => {}
        }
        self.ascend();
    }

    /// Whether the walk may go a level deeper. Once it may not, it never does again.
    #[inline(always)]
    fn descend(&mut self) -> bool {
        self.function.depth += (self.function.depth <= DEEPEST) as u32;
        self.function.depth <= DEEPEST
    }

    #[inline(always)]
    fn ascend(&mut self) {
        self.function.depth -= (self.function.depth <= DEEPEST) as u32;
    }

    /// Evaluates the indices of a place, or all of what is none. `None` unless it is followed.
    fn place(&mut self, id: ExprId) -> Option<Place> {
        let module = self.module;
        let (base, index) = match module.exprs[id].kind {
            ExprKind::Variable(id) if is_followed(&module.variables[id]) => {
                return Place::whole(module, id);
            }
            ExprKind::Variable(_) => return None,
            ExprKind::Index { base, index } => (base, Some(index)),
            ExprKind::Member { base, .. }
            | ExprKind::Swizzle { base, .. }
            | ExprKind::BitField { base, .. } => (base, None),
            _ => {
                self.value(id);
                return None;
            }
        };
        let mut place = if self.descend() {
            self.place(base)
        } else {
            None
        };
        self.ascend();
        if let Some(index) = index {
            self.value(index);
        }
        if let Some(place) = &mut place {
            place.narrow(module, id);
        }
        place
    }

    #[inline(always)]
    fn read_place(&mut self, id: ExprId, need: Need) {
        if let Some(place) = self.place(id) {
            self.read(place, place.parts(), need, self.module.span(id));
        }
    }

    pub(super) fn write_place(&mut self, id: ExprId) {
        if let Some(place) = self.place(id) {
            self.write(place);
        }
    }

    fn assign(&mut self, target: ExprId, value: ExprId) {
        let Some(place) = self.place(target) else {
            return match self.is_passed_on(target) {
                true => _ = self.place(value),
                false => self.value(value),
            };
        };
        let mut next = self.function.suspects.len();
        self.value(value);
        // `most = max(most, x)` makes nothing defined for the next round of a loop.
        while next < self.function.suspects.len() {
            let suspect = &self.function.suspects[next];
            if suspect.variable == place.variable && suspect.conditions == self.function.conditions
            {
                return;
            }
            next += 1;
        }
        self.write(place);
    }

    /// Whether `target` only carries a value to a callee or another stage, which may just write it.
    fn is_passed_on(&self, target: ExprId) -> bool {
        let ExprKind::Variable(id) = self.module.exprs[target].kind else {
            return false;
        };
        let variable = &self.module.variables[id];
        match variable.storage {
            Storage::Global(class) => !matches!(class, Private | Workgroup),
            _ => variable.name.index() == Symbol::EMPTY.index(),
        }
    }

    /// Evaluates the first of `arms` if the condition holds, and else the second.
    fn choice(&mut self, condition: ExprId, arms: [Option<ExprId>; 2]) {
        self.value(condition);
        let (known, was_dead) = (self.module.constant_bool(condition), self.function.is_dead);
        let mut branch = self.open_branch();
        for (position, arm) in arms.iter().enumerate() {
            if let Some(arm) = *arm {
                self.function.is_dead = was_dead || known == Some(position != 0);
                self.value(arm);
            }
            self.end_arm(&mut branch, Ending::Next);
        }
        self.function.is_dead = was_dead;
        self.close_branch(branch);
    }

    fn call(&mut self, function: FunctionId, arguments: List<ExprId>) {
        let module = self.module;
        let mut rest = (
            module.functions[function].parameters.as_slice(),
            &module.expr_lists[arguments],
        );
        let mut written = Few::None;
        while let (&[id, ref parameters @ ..], &[argument, ref arguments @ ..]) = rest {
            rest = (parameters, arguments);
            let Some(place) = self.place(argument) else {
                continue;
            };
            if self.is_skipped[function.index()] {
                self.catch_up(function);
            }
            let (parameter, span) = (&module.variables[id], module.span(argument));
            let is_in = matches!(parameter.storage, Storage::Parameter(Direction::In));
            if is_in && matches!(parameter.ty, Type::Numeric(..)) {
                self.read(place, place.parts(), Need::Any, span);
            }
            if !matches!(parameter.storage, Storage::Parameter(Direction::Out)) {
                self.read(
                    place,
                    place.within(self.totals[id.index()]),
                    Need::All,
                    span,
                );
            }
            let is_kept = matches!(parameter.storage, Storage::Parameter(Direction::InOut))
                && !parameter.is_written;
            if !is_in && !is_kept {
                written.push(place);
            }
        }
        let mut rest = &*written;
        while let [place, others @ ..] = rest {
            self.write(*place);
            rest = others;
        }
    }
}
