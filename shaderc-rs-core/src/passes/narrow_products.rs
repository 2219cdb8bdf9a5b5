//! Makes `(mat3x4(m) * v).xyz` of `mat3(m) * v`: one shuffle, in place of one for each column.
//!
//! Each component of such a product comes from one row alone, so none changes, and drivers drop the
//! row that is not used.
//!
//! Needs: equal operations are shared, as `fold` leaves them.
//! Leaves: the narrow matrix, for `dead_code`.

use ::spirv::Op as Spv;

use super::support::{Context, PerInst, Rewriter, agreed, all_uses, argument, count_uses, has_any};
use super::support::{is_ordinary_vector, made_by, value};
use crate::ir::{Function, Inst, Module, Op, Operand, Type, Value};

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let module = &*context.module;
    let is_product = |inst: Inst| matches!(inst.op, Op::Core(Spv::MatrixTimesVector));
    let is_of_construct = |&inst: &Inst| {
        is_product(inst)
            && made_by(
                function,
                argument(function, inst, 0),
                Spv::CompositeConstruct,
            )
            .is_some_and(|matrix| rows(module, function, matrix).is_some())
    };
    if !has_any(function, is_of_construct) {
        return false;
    }
    let uses = count_uses(function);
    let is_only_multiplied = all_uses(function, &|user, _| is_product(user));
    // For a narrow matrix, the wide one and the rows that are taken from it.
    let mut widened: PerInst<Option<(Value, &[Operand])>> = PerInst::new(function, None);
    let mut out = Rewriter::new(context.module, function);
    for id in function.body.ids() {
        let inst = out.visit(id);
        let columns = function.operands_of(id);
        let goes = |&column: &Operand| matches!(value(column), Value::Local(id) if uses[id] == 1);
        if inst.op == Op::Core(Spv::CompositeConstruct)
            && is_only_multiplied[id]
            && (uses[id] as usize) < columns.len()
            && columns.iter().all(goes)
            && let Some(rows) = rows(out.module, function, inst)
        {
            widened[id] = Some((widen(&mut out, inst), rows));
        }
        if is_product(inst)
            && let Value::Local(matrix) = argument(function, inst, 0)
            && let Some((matrix, rows)) = widened[matrix]
        {
            let narrow = multiply(&mut out, inst, matrix, rows);
            out.bind(id, narrow);
        } else {
            out.copy(id);
        }
    }
    *function = out.new;
    true
}

/// The components that each column of a matrix takes from a vector, if those are all alike.
fn rows<'a>(module: &Module, function: &'a Function, matrix: Inst) -> Option<&'a [Operand]> {
    let Type::Matrix { .. } = module.types[matrix.ty] else {
        return None;
    };
    let taken = |&column: &Operand| {
        let shuffle = made_by(function, value(column), Spv::VectorShuffle)?;
        let [left, right, ref rows @ ..] = function.operands[shuffle.operands] else {
            return None;
        };
        let ty = module.type_of(function, value(left));
        (left == right && is_ordinary_vector(module, ty)).then_some((ty, rows))
    };
    let (_, rows) = agreed(function.operands[matrix.operands].iter().map(taken))?;
    Some(rows)
}

fn widen(out: &mut Rewriter, matrix: Inst) -> Value {
    let function = out.old.function;
    let source = |&column: &Operand| {
        let shuffle = made_by(function, value(column), Spv::VectorShuffle);
        out.argument(shuffle.expect("`rows` has looked"), 0)
    };
    let columns: Vec<_> = function.operands[matrix.operands]
        .iter()
        .map(source)
        .collect();
    let ty = Type::Matrix {
        column: out.type_of(columns[0]),
        count: columns.len() as u32,
    };
    let ty = out.module.types.intern(ty);
    let wide = out.core(Spv::CompositeConstruct, ty, &columns);
    out.flag(wide, matrix.flags)
}

fn multiply(out: &mut Rewriter, product: Inst, matrix: Value, rows: &[Operand]) -> Value {
    let ty = out.module.types.part(out.type_of(matrix), 0);
    let factors = [matrix, out.argument(product, 1)];
    let wide = out.emit(product.op, ty.expect("it has columns"), &factors);
    let wide = Operand::Value(out.flag(wide, product.flags));
    out.emit_with(
        Op::Core(Spv::VectorShuffle),
        product.ty,
        &[&[wide; 2], rows].concat(),
    )
}
