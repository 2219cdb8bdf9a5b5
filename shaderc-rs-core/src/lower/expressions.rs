//! Walks expressions.
//!
//! Each expression is finished with the [`Term`] of its first operand in hand. Chains of any length
//! run through first operands, so below a small depth those are followed by a loop.

use ::spirv::{Op as Spv, SelectionControl, StorageClass};

use super::decorations::has_relaxed_scalar;
use super::emit::{FALSE, TRUE};
use super::parts::Selector;
use super::places::Term;
use super::texels::Texel;
use super::{Lowerer, messages};
use crate::ir::{Flags, Op, Operand, TypeId, Value};
use crate::tree::{
    self, BinaryOp, Constness, Expr, ExprId, ExprKind, Fixity, Scalar, Storage, Type, VariableId,
};

/// What an expression of type `Void` comes to, and what stands for a first operand that is missing.
const NOTHING: Term = Term::Value(FALSE);

/// How many first operands may be followed by recursion, which is faster.
const MOST_DEPTH: u32 = 16;

impl Lowerer<'_> {
    pub(super) fn value(&mut self, expr: ExprId) -> Value {
        match self.term(expr) {
            Term::Value(value) => value,
            ref term => self.load(term),
        }
    }

    pub(super) fn term(&mut self, expr: ExprId) -> Term {
        let found = &self.exprs[expr.index()];
        match found.kind {
            ExprKind::Variable(id) => {
                self.span = found.span;
                match self.variables[id.index()] {
                    Some(known) => known,
                    None => self.first_mention(id),
                }
            }
            ExprKind::Constant(numbers) => {
                self.span = found.span;
                Term::Value(Value::Constant(self.constant(numbers, found.ty)))
            }
            _ => match self.first_operand(found) {
                None => self.finish(found, &NOTHING),
                Some(_) if self.depth == MOST_DEPTH => self.chain(expr),
                Some(first) => {
                    self.depth += 1;
                    let first = self.term(first);
                    self.depth -= 1;
                    self.finish(found, &first)
                }
            },
        }
    }

    fn chain(&mut self, mut expr: ExprId) -> Term {
        let (exprs, mut waiting) = (self.exprs, Vec::new());
        while let Some(first) = self.first_operand(&exprs[expr.index()]) {
            waiting.push(&exprs[expr.index()]);
            expr = first;
        }
        let mut term = self.term(expr);
        while let Some(parent) = waiting.pop() {
            term = self.finish(parent, &term);
        }
        term
    }

    fn first_operand(&self, expr: &Expr) -> Option<ExprId> {
        use ExprKind::*;
        let tree = self.tree;
        match expr.kind {
            Error
            | Constant(_)
            | String(_)
            | Function(_)
            | Variable(_)
            | Bound(_)
            | Emit { .. }
            | AtVertex { .. } => None,
            Member { base: first, .. }
            | Index { base: first, .. }
            | Swizzle { base: first, .. }
            | BitField { base: first, .. }
            | Contents(first)
            | Counter(first)
            | Texel { image: first, .. }
            | Convert(first)
            | Unary { operand: first, .. }
            | Binary { left: first, .. }
            | Conditional {
                condition: first, ..
            }
            | Select {
                condition: first, ..
            }
            | NonUniform(first)
            | Assign { target: first, .. }
            | Compound { target: first, .. }
            | Step { target: first, .. }
            | Bind(first) => Some(first),
            Length(array) => tree.exprs[array].kind.base(),
            Construct(list)
            | Sequence(list)
            | Call {
                arguments: list, ..
            } => tree.expr_lists[list].first().copied(),
            Instruction { operands, .. } => self.runtime_first(&tree.operands[operands]),
        }
    }

    /// Only dispatches, so that its frame stays small: it is on the stack once for each level.
    fn finish(&mut self, found: &Expr, first: &Term) -> Term {
        self.span = found.span;
        let before = self.body.next();
        let value = match found.kind {
            ExprKind::Member { index, .. } => return self.member(first, index),
            ExprKind::Swizzle { base, swizzle } => {
                return self.swizzle(first, self.tree.ty(base), swizzle);
            }
            ExprKind::Index { base, index } => return self.index(first, base, index),
            ExprKind::Contents(handle) => {
                return Term::Place(self.contents(first, self.tree.ty(handle)));
            }
            ExprKind::Binary { op, left, right } => self.operator(found, op, first, [left, right]),
            ExprKind::Assign { value, .. } => self.assign(found, first, value),
            ExprKind::Compound { op, value, .. } => self.compound(found, op, first, value),
            ExprKind::Call {
                function,
                arguments,
            } => self.call(function, arguments, first),
            ExprKind::Function(function) => {
                let instance = self.instance(function, Vec::new());
                self.emit(Op::Function(instance), TypeId::VOID, &[])
            }
            ExprKind::Instruction { opcode, operands } => {
                self.instruction(opcode, operands, found.ty, Some(first))
            }
            ExprKind::Construct(parts) => {
                let first = if parts.is_empty() {
                    None
                } else {
                    Some(self.load(first))
                };
                self.construct(found.ty, parts, first)
            }
            ExprKind::Conditional { .. } | ExprKind::Select { .. } => self.choice(found, first),
            ExprKind::Sequence(list) => {
                return self.sequence(&self.tree.expr_lists[list], found.ty, first);
            }
            ExprKind::Texel { .. } => return self.texel(found, first),
            _ => return self.finish_unary(found, first),
        };
        if has_relaxed_scalar(found.ty)
            && let Value::Local(inst) = value
            && inst.index() >= before
        {
            self.add_flags(inst, Flags::RELAXED);
        }
        Term::Value(value)
    }

    /// Those that evaluate no further operand.
    fn finish_unary(&mut self, expr: &Expr, first: &Term) -> Term {
        let tree = self.tree;
        Term::Value(match expr.kind {
            ExprKind::Convert(operand) => {
                let value = self.load(first);
                self.convert(value, tree.ty(operand), expr.ty)
            }
            ExprKind::Unary { op, .. } => {
                let value = self.load(first);
                self.unary(op, value, expr.ty)
            }
            ExprKind::Step { op, fixity, .. } => self.step(op, fixity, first, expr.ty),
            ExprKind::Bind(operand) => {
                if self.bound.is_empty() {
                    self.bound = [FALSE].repeat(self.exprs.len());
                }
                self.bound[operand.index()] = self.load(first);
                return NOTHING;
            }
            ExprKind::Bound(operand) => self.bound[operand.index()],
            ExprKind::BitField {
                base,
                offset,
                width,
            } => {
                let field = self.numbers_in(expr.ty).0;
                return self.part(
                    first,
                    tree.ty(base),
                    Selector::Bits {
                        field,
                        offset: offset.into(),
                        width: width.into(),
                    },
                );
            }
            ExprKind::Counter(_) => return Term::Place(self.counter(first)),
            ExprKind::Length(array) => self.runtime_length(first, array, expr.ty),
            ExprKind::NonUniform(_) => return self.non_uniform(first),
            _ => self.fail(messages::not_a_value(expr.span), TypeId::INT),
        })
    }

    fn first_mention(&mut self, id: VariableId) -> Term {
        let variable = &self.tree.variables[id];
        if matches!(variable.storage, Storage::Specialization) {
            return Term::Value(Value::Constant(self.specialization(id)));
        }
        Term::Place(self.declare(id))
    }

    fn index(&mut self, whole: &Term, base: ExprId, index: ExprId) -> Term {
        let span = self.span;
        let mut value = self.value(index);
        self.span = span;
        // SPIR-V takes every index as signed.
        if let Type::Numeric(narrow @ (Scalar::U8 | Scalar::U16 | Scalar::I8 | Scalar::I16), _) =
            self.tree.ty(index)
        {
            value = match self.known(value) {
                Some(known) => self.uint(known as u32),
                None => self.convert(
                    value,
                    Type::scalar(narrow),
                    if narrow.is_signed() {
                        Type::INT
                    } else {
                        Type::UINT
                    },
                ),
            };
        }
        self.element(whole, self.tree.ty(base), value)
    }

    fn texel(&mut self, expr: &Expr, first: &Term) -> Term {
        let ExprKind::Texel {
            coordinate, sample, ..
        } = expr.kind
        else {
            return NOTHING;
        };
        let coordinate = self.value(coordinate);
        let sample = sample.map(|sample| self.value(sample));
        let texel = Texel {
            image: *first,
            coordinate,
            sample,
            ty: expr.ty,
        };
        Term::Texel(self.body.texels.push(texel))
    }

    fn runtime_length(&mut self, block: &Term, array: ExprId, ty: Type) -> Value {
        let ty = self.ty(ty);
        match (block, self.tree.exprs[array].kind) {
            (Term::Place(block), ExprKind::Member { index, .. })
                if block.class == StorageClass::StorageBuffer =>
            {
                let operands = [
                    Operand::Value(self.pointer_to(block)),
                    Operand::Literal(index),
                ];
                self.emit(Op::Core(Spv::ArrayLength), ty, &operands)
            }
            _ => self.fail(messages::unknown_length(self.span), ty),
        }
    }

    fn non_uniform(&mut self, operand: &Term) -> Term {
        self.ir.marks = self.ir.marks.with(Flags::NON_UNIFORM);
        if let Term::Place(mut place) = *operand {
            place.qualifiers.flags = place.qualifiers.flags.with(Flags::NON_UNIFORM);
            return Term::Place(place);
        }
        let value = self.load(operand);
        let Value::Local(inst) = value else {
            return Term::Value(value);
        };
        if self.body.inst(inst).op == Op::Core(Spv::SampledImage) {
            self.add_flags(inst, Flags::NON_UNIFORM);
            return Term::Value(value);
        }
        let begin = self.begin();
        self.push(Operand::Value(value));
        Term::Value(self.end(
            Op::Core(Spv::CopyObject),
            self.type_of(value),
            begin,
            Flags::NON_UNIFORM,
        ))
    }

    fn sequence(&mut self, exprs: &[ExprId], ty: Type, first: &Term) -> Term {
        let mut last = *first;
        for &expr in exprs.iter().skip(1) {
            last = self.term(expr);
        }
        if matches!(ty, Type::Void) {
            NOTHING
        } else {
            last
        }
    }

    fn operator(
        &mut self,
        expr: &Expr,
        op: BinaryOp,
        first: &Term,
        [left, right]: [ExprId; 2],
    ) -> Value {
        let value = self.load(first);
        if matches!(op, BinaryOp::AndThen | BinaryOp::OrElse) && !self.is_harmless(right, 2) {
            self.open_if(value, SelectionControl::NONE);
            let accept = if op == BinaryOp::AndThen {
                self.value(right)
            } else {
                TRUE
            };
            self.yield_else(accept);
            let reject = if op == BinaryOp::OrElse {
                self.value(right)
            } else {
                FALSE
            };
            return self.yield_end(reject);
        }
        let other = self.value(right);
        self.span = expr.span;
        self.binary(
            op,
            (value, self.tree.ty(left)),
            (other, self.tree.ty(right)),
            expr.ty,
        )
    }

    /// Whether evaluating it needlessly is cheaper than a branch, and cannot be noticed.
    fn is_harmless(&self, expr: ExprId, depth: u32) -> bool {
        let found = &self.tree.exprs[expr];
        match found.kind {
            _ if found.constness != Constness::Runtime => {
                self.is_specializing || !matches!(found.kind, ExprKind::Binary { .. })
            }
            ExprKind::Bound(_) => true,
            ExprKind::Variable(id) => matches!(
                self.tree.variables[id].storage,
                Storage::Local
                    | Storage::Parameter(_)
                    | Storage::Global(StorageClass::Private | StorageClass::Input)
            ),
            _ if depth == 0 => false,
            ExprKind::Member { base: operand, .. }
            | ExprKind::Swizzle { base: operand, .. }
            | ExprKind::Unary { operand, .. } => self.is_harmless(operand, depth - 1),
            ExprKind::Binary { op, left, right } => {
                op.is_comparison()
                    && self.is_harmless(left, depth - 1)
                    && self.is_harmless(right, depth - 1)
            }
            _ => false,
        }
    }

    fn choice(&mut self, expr: &Expr, first: &Term) -> Value {
        let (ExprKind::Conditional {
            condition,
            accept,
            reject,
        }
        | ExprKind::Select {
            condition,
            accept,
            reject,
        }) = expr.kind
        else {
            return FALSE;
        };
        let chooser = self.load(first);
        let evaluates_both = matches!(expr.kind, ExprKind::Select { .. })
            || matches!(expr.ty, Type::Numeric(..))
                && self.is_harmless(accept, 1)
                && self.is_harmless(reject, 1);
        if evaluates_both {
            let choices = [self.value(accept), self.value(reject)];
            self.span = expr.span;
            return self.select((chooser, self.tree.ty(condition)), choices, expr.ty);
        }
        self.open_if(chooser, SelectionControl::NONE);
        if let Type::Void = expr.ty {
            for (arm, marker) in [(accept, Op::Else), (reject, Op::End)] {
                self.effect(arm);
                self.leave(Op::ExitIf);
                self.control(marker, &[]);
            }
            return FALSE;
        }
        self.keep_as_data(expr.ty);
        let accepted = self.value(accept);
        self.yield_else(accepted);
        let rejected = self.value(reject);
        self.yield_end(rejected)
    }

    fn assign(&mut self, expr: &Expr, target: &Term, value: ExprId) -> Value {
        let value = self.value(value);
        self.span = expr.span;
        self.store(target, value);
        self.as_stored(target, value)
    }

    /// What a target holds once `value` is assigned to it: a bit-field keeps only some of it.
    fn as_stored(&mut self, target: &Term, value: Value) -> Value {
        if let Term::Part(part) = *target
            && let Selector::Bits { field, width, .. } = self.body.parts[part].selector
            && field != Scalar::Bool
        {
            return self.read_bits(value, field, 0, width);
        }
        value
    }

    fn compound(&mut self, expr: &Expr, op: BinaryOp, target: &Term, operand: ExprId) -> Value {
        let right = (self.value(operand), self.tree.ty(operand));
        self.span = expr.span;
        let wide = match right.1 {
            Type::Numeric(scalar, _) if !op.is_shift() => expr.ty.with_component(scalar),
            _ => expr.ty,
        };
        let mut target = *target;
        let old = self.load_for_update(&mut target);
        let left = self.convert(old, expr.ty, wide);
        let result = self.binary(op, (left, wide), right, wide);
        let new = self.convert(result, wide, expr.ty);
        self.store(&target, new);
        self.as_stored(&target, new)
    }

    fn step(&mut self, op: BinaryOp, fixity: Fixity, target: &Term, ty: Type) -> Value {
        let mut target = *target;
        let old = self.load_for_update(&mut target);
        // A `bool` counts as an `int`.
        let scalar = match self.numbers_in(ty).0 {
            Scalar::Bool => Scalar::I32,
            scalar => scalar,
        };
        let wide = ty.with_component(scalar);
        let (left, one) = (self.convert(old, ty, wide), self.filled(scalar, 1, 1));
        let result = self.binary(op, (left, wide), (one, Type::scalar(scalar)), wide);
        let new = self.convert(result, wide, ty);
        self.store(&target, new);
        match fixity {
            Fixity::Prefix => self.as_stored(&target, new),
            Fixity::Postfix => old,
        }
    }

    /// Evaluates an expression whose value is not wanted. It may end the block.
    pub(super) fn effect(&mut self, expr: ExprId) {
        let found = &self.tree.exprs[expr];
        match found.kind {
            ExprKind::Sequence(list) if !list.is_empty() && matches!(found.ty, Type::Void) => {
                let exprs = &self.tree.expr_lists[list];
                for &step in &exprs[..exprs.len() - 1] {
                    self.term(step);
                }
                self.effect(exprs[exprs.len() - 1]);
            }
            ExprKind::Instruction {
                opcode: tree::Opcode::Core(op),
                operands,
            } if Op::Core(op).is_terminator() && !self.body.in_continuing => {
                self.span = found.span;
                let operands = self.operands(&self.tree.operands[operands], None);
                self.ir.needs_legalizing |= Op::Core(op).is_foreign_to(self.tree.stage);
                self.control(Op::Core(op), &operands);
            }
            _ => _ = self.term(expr),
        }
    }
}
