//! Rows of built-in functions, and an index by name that is made when the compiler is compiled.

use ::spirv::{GlslStd450Op, GroupOperation, Op};

use super::atomic::{Atomic, Barrier};
use super::subgroup::Combiner;
use super::{Call, Signature};
use crate::hash::{KeyHash, StaticTable};
use crate::tree::{BinaryOp, ExprId, Few, Opcode};

/// A family of overloads.
pub(in crate::check) struct Row {
    pub(in crate::check) name: &'static str,
    pub(in crate::check) signature: Signature,
    pub(in crate::check) operation: Operation,
}

/// What a call becomes.
#[derive(Clone, Copy)]
pub(in crate::check) enum Operation {
    /// This instruction, with the arguments as its operands.
    Instruction(Opcode),
    /// Likewise, for a float, a signed and an unsigned generic scalar.
    ByClass([GlslStd450Op; 3]),
    Binary(BinaryOp),
    Atomic(Atomic),
    Barrier(Barrier),
    Group(Combiner, GroupOperation),
    Expand(fn(&mut Call) -> ExprId),
    /// An expansion that serves several instructions.
    With(fn(&mut Call, Op) -> ExprId, Op),
}

pub(in crate::check) const fn row(
    name: &'static str,
    signature: Signature,
    operation: Operation,
) -> Row {
    Row {
        name,
        signature,
        operation,
    }
}

pub(in crate::check) const fn core(name: &'static str, signature: Signature, op: Op) -> Row {
    row(name, signature, Operation::Instruction(Opcode::Core(op)))
}

pub(in crate::check) const fn std450(
    name: &'static str,
    signature: Signature,
    op: GlslStd450Op,
) -> Row {
    row(name, signature, Operation::Instruction(Opcode::Std450(op)))
}

pub(in crate::check) const fn by_class(
    name: &'static str,
    signature: Signature,
    ops: [GlslStd450Op; 3],
) -> Row {
    row(name, signature, Operation::ByClass(ops))
}

pub(in crate::check) const fn binary(
    name: &'static str,
    signature: Signature,
    op: BinaryOp,
) -> Row {
    row(name, signature, Operation::Binary(op))
}

pub(in crate::check) const fn expand(
    name: &'static str,
    signature: Signature,
    expansion: fn(&mut Call) -> ExprId,
) -> Row {
    row(name, signature, Operation::Expand(expansion))
}

pub(in crate::check) const fn with(
    name: &'static str,
    signature: Signature,
    expansion: fn(&mut Call, Op) -> ExprId,
    op: Op,
) -> Row {
    row(name, signature, Operation::With(expansion, op))
}

/// Rows that need the same of a shader, such as a stage or an extension.
pub(in crate::check) struct Section<Needs> {
    pub(in crate::check) needs: Needs,
    pub(in crate::check) rows: &'static [Row],
}

/// A row, with what its section needs.
pub(in crate::check) struct Entry<Needs: 'static> {
    pub(in crate::check) row: &'static Row,
    pub(in crate::check) needs: &'static Needs,
}

impl<Needs> Copy for Entry<Needs> {}

impl<Needs> Clone for Entry<Needs> {
    fn clone(&self) -> Self {
        *self
    }
}

/// Sections by topic. Rows may share a name.
pub(in crate::check) struct Table<Needs: 'static> {
    topics: &'static [&'static [Section<Needs>]],
    /// An item is the place of a row: a byte each for its topic, its section and itself.
    by_name: StaticTable<4096>,
}

impl<Needs> Table<Needs> {
    pub(in crate::check) const fn new(topics: &'static [&'static [Section<Needs>]]) -> Self {
        let mut by_name = StaticTable::EMPTY;
        let (mut topic, mut section, mut row) = (0, 0, 0);
        while topic < topics.len() {
            if section == topics[topic].len() {
                (topic, section) = (topic + 1, 0);
            } else if row == topics[topic][section].rows.len() {
                (section, row) = (section + 1, 0);
            } else {
                assert!(section < 256 && row < 256, "split this list");
                let hash = KeyHash::of_text(topics[topic][section].rows[row].name);
                by_name.insert(hash, topic << 16 | section << 8 | row);
                row += 1;
            }
        }
        Self { topics, by_name }
    }

    pub(in crate::check) fn contains(&self, name: &str) -> bool {
        let is_named = |place: usize| {
            self.topics[place >> 16][place >> 8 & 0xff].rows[place & 0xff].name == name
        };
        self.by_name
            .find(KeyHash::of_text(name), is_named)
            .is_some()
    }

    /// The rows of this name, in the order in which they are listed.
    pub(in crate::check) fn find(&self, name: &str) -> Few<Entry<Needs>> {
        self.find_where(name, |_| true)
    }

    /// Those of them that need only what `is_met`.
    pub(in crate::check) fn find_where(
        &self,
        name: &str,
        is_met: impl Fn(&Needs) -> bool,
    ) -> Few<Entry<Needs>> {
        let mut found = Few::None;
        self.by_name.find(KeyHash::of_text(name), |place| {
            let section = &self.topics[place >> 16][place >> 8 & 0xff];
            let (row, needs) = (&section.rows[place & 0xff], &section.needs);
            if is_met(needs) && *row.name == *name {
                found.push(Entry { row, needs });
            }
            false
        });
        found
    }

    pub(in crate::check) fn rows(&self) -> impl Iterator<Item = &'static Row> + use<Needs> {
        let sections = self.topics.iter().copied().flatten();
        sections.flat_map(|section| section.rows)
    }
}
