//! Decorations and execution modes.

use std::ops::Index;

use super::Operand;
use crate::arena::{Arena, List};

/// A decoration or an execution mode. Its kind is a number, because users may write any.
#[derive(Clone, Copy)]
pub(crate) struct Decoration {
    pub(crate) kind: u32,
    pub(crate) operands: List<Operand>,
}

/// Indexed by lists of decorations and of their operands. A list is what was pushed
/// [`since`](Self::since) the store had some [`len`](Self::len).
#[derive(Clone, Default)]
pub(crate) struct Decorations {
    decorations: Arena<Decoration>,
    operands: Arena<Operand>,
}

impl Decorations {
    pub(crate) fn len(&self) -> usize {
        self.decorations.len()
    }

    pub(crate) fn since(&self, len: usize) -> List<Decoration> {
        self.decorations.since(len)
    }

    pub(crate) fn push(&mut self, kind: u32, operands: &[Operand]) {
        let operands = self.operands.push_all(operands);
        self.decorations.push(Decoration { kind, operands });
    }

    /// `list` with this decoration, in place of any of its kind.
    pub(crate) fn with(
        &mut self,
        list: List<Decoration>,
        kind: u32,
        operands: &[Operand],
    ) -> List<Decoration> {
        let old = &self.decorations[list];
        let position = old.iter().position(|found| found.kind == kind);
        if position.is_some_and(|at| self.operands[old[at].operands] == *operands) {
            return list;
        }
        let mut all = old.to_vec();
        let new = Decoration {
            kind,
            operands: self.operands.push_all(operands),
        };
        match position {
            Some(at) => all[at] = new,
            None => all.push(new),
        }
        self.decorations.push_all(&all)
    }

    pub(crate) fn without(&mut self, list: List<Decoration>, kind: u32) -> List<Decoration> {
        let mut all = self.decorations[list].to_vec();
        all.retain(|found| found.kind != kind);
        self.decorations.push_all(&all)
    }

    /// The operands of the decoration of this kind, if the list has one.
    pub(crate) fn find(
        &self,
        list: List<Decoration>,
        kind: ::spirv::Decoration,
    ) -> Option<&[Operand]> {
        let found = self.decorations[list]
            .iter()
            .find(|found| found.kind == kind as u32)?;
        Some(&self.operands[found.operands])
    }

    /// The number that a decoration such as `Binding` gives.
    pub(crate) fn literal(&self, list: List<Decoration>, kind: ::spirv::Decoration) -> Option<u32> {
        match self.find(list, kind)? {
            [Operand::Literal(number)] => Some(*number),
            _ => None,
        }
    }
}

impl Index<List<Decoration>> for Decorations {
    type Output = [Decoration];

    #[inline(always)]
    fn index(&self, list: List<Decoration>) -> &[Decoration] {
        &self.decorations[list]
    }
}

impl Index<List<Operand>> for Decorations {
    type Output = [Operand];

    #[inline(always)]
    fn index(&self, operands: List<Operand>) -> &[Operand] {
        &self.operands[operands]
    }
}
