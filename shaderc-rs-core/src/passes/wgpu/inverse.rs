//! The inverse of a matrix as arithmetic, since naga cannot write it for Metal or Direct3D.

use ::spirv::Op as Spv;

use crate::ir::{TypeId, Value};
use crate::passes::support::{Rewriter, part_count};

/// A set of rows or of columns, a bit for each.
type Lines = usize;

const LARGEST: usize = 4;

/// The determinants of a matrix's square parts, each emitted once.
struct Minors {
    /// By column, and then by row.
    entries: Vec<Vec<Value>>,
    known: [[Option<Value>; 1 << LARGEST]; 1 << LARGEST],
}

/// By Cramer's rule.
pub(super) fn emit(out: &mut Rewriter, ty: TypeId, matrix: Value) -> Option<Value> {
    let (size, vector) = (part_count(out.module, ty)?, out.module.types.part(ty, 0)?);
    let column = |index| {
        let column = out.extract(matrix, index);
        (0..size).map(|row| out.extract(column, row)).collect()
    };
    let mut minors = Minors {
        entries: (0..size).map(column).collect(),
        known: [[None; _]; _],
    };
    let all: Lines = (1 << size) - 1;
    let determinant = minors.of(out, all, all);
    let divisor = out.core(
        Spv::CompositeConstruct,
        vector,
        &vec![determinant; size as usize],
    );
    let mut columns = Vec::new();
    for column in 0..size {
        let cofactor = |row: u32| {
            let minor = minors.of(out, all & !(1 << row), all & !(1 << column));
            match (row + column) % 2 {
                0 => minor,
                _ => out.core(Spv::FNegate, out.type_of(minor), &[minor]),
            }
        };
        let cofactors: Vec<_> = (0..size).map(cofactor).collect();
        let cofactors = out.core(Spv::CompositeConstruct, vector, &cofactors);
        columns.push(out.binary(Spv::FDiv, cofactors, divisor));
    }
    Some(out.core(Spv::CompositeConstruct, ty, &columns))
}

impl Minors {
    /// By Laplace's expansion along the first of the columns.
    fn of(&mut self, out: &mut Rewriter, columns: Lines, rows: Lines) -> Value {
        if let Some(known) = self.known[columns][rows] {
            return known;
        }
        let column = columns.trailing_zeros() as usize;
        let others = columns & !(1 << column);
        let mut sum = None;
        for (position, row) in (0..LARGEST).filter(|row| rows & 1 << row != 0).enumerate() {
            let mut term = self.entries[column][row];
            if others != 0 {
                let minor = self.of(out, others, rows & !(1 << row));
                term = out.binary(Spv::FMul, term, minor);
            }
            let op = [Spv::FAdd, Spv::FSub][position % 2];
            sum = Some(sum.map_or(term, |sum| out.binary(op, sum, term)));
        }
        self.known[columns][rows] = sum;
        sum.expect("a minor has a row")
    }
}
