//! Decorations and execution modes.

use std::ops::Index;

use super::Operand;
use crate::arena::{Arena, Id, List};

/// A decoration or an execution mode. Its kind is a number, because users may write any.
#[derive(Clone, Copy)]
pub(crate) struct Decoration {
    pub(crate) kind: u32,
    pub(crate) operands: List<Operand>,
}

/// Indexed by lists of decorations and of their operands. A list is what was pushed
/// [`since`](Self::since) the store had some [`len`](Self::len).
#[derive(Clone)]
pub(crate) struct Decorations {
    decorations: Arena<Decoration>,
    operands: Arena<Operand>,
}

impl Decorations {
    pub(super) fn new() -> Self {
        Self {
            decorations: Arena::with_capacity(32),
            operands: Arena::with_capacity(32),
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.decorations.len()
    }

    #[inline(always)]
    pub(crate) fn since(&self, len: usize) -> List<Decoration> {
        self.decorations.since(len)
    }

    pub(crate) fn push(&mut self, kind: u32, mut operands: &[Operand]) {
        let start = self.operands.len();
        while let [operand, rest @ ..] = operands {
            self.operands.push(*operand);
            operands = rest;
        }
        let operands = self.operands.since(start);
        self.decorations.push(Decoration { kind, operands });
    }

    /// `list` with this decoration, in place of any of its kind.
    pub(crate) fn with(
        &mut self,
        list: List<Decoration>,
        kind: u32,
        operands: &[Operand],
    ) -> List<Decoration> {
        let old = self.of_kind(list, kind);
        if let Some(old) = old
            && self.operands[self.decorations[old].operands] == *operands
        {
            return list;
        }
        let start = self.len();
        for id in list {
            match old {
                Some(old) if old == id => self.push(kind, operands),
                _ => _ = self.decorations.push(self.decorations[id]),
            }
        }
        if old.is_none() {
            self.push(kind, operands);
        }
        self.since(start)
    }

    fn of_kind(&self, list: List<Decoration>, kind: u32) -> Option<Id<Decoration>> {
        let mut ids = list.into_iter();
        loop {
            match ids.next() {
                Some(id) if self.decorations[id].kind != kind => {}
                found => return found,
            }
        }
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
        let found = self.of_kind(list, kind as u32)?;
        Some(&self.operands[self.decorations[found].operands])
    }

    /// The number that a decoration such as `Binding` gives.
    pub(crate) fn literal(&self, list: List<Decoration>, kind: ::spirv::Decoration) -> Option<u32> {
        match self.find(list, kind) {
            Some([Operand::Literal(number)]) => Some(*number),
            _ => None,
        }
    }
}

impl Index<Id<Decoration>> for Decorations {
    type Output = Decoration;

    #[inline(always)]
    fn index(&self, id: Id<Decoration>) -> &Decoration {
        &self.decorations[id]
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
