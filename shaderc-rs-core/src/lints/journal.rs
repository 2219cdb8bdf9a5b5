//! A fact about each variable, which a walk can take back to where a branch began. A branch then
//! costs what it changes, and not a copy of everything.

use crate::tree::VariableId;

pub(super) struct Journal<T> {
    facts: Vec<T>,
    /// What each change replaced.
    log: Vec<(VariableId, T)>,
    /// For each variable, the number of the last undoing that met it.
    met: Vec<u32>,
    undoings: u32,
}

/// A point that the journal can go back to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mark(usize);

impl<T: Copy> Journal<T> {
    pub(super) fn new(fact: T, variables: usize) -> Self {
        Self {
            facts: vec![fact; variables],
            log: Vec::with_capacity(32),
            met: vec![0; variables],
            undoings: 0,
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, variable: VariableId) -> T {
        self.facts.as_slice()[variable.index()]
    }

    pub(super) fn set(&mut self, variable: VariableId, fact: T) {
        self.log.push((variable, self.get(variable)));
        self.set_for_good(variable, fact);
    }

    /// A change that no branch has made, and that none takes back.
    #[inline(always)]
    pub(super) fn set_for_good(&mut self, variable: VariableId, fact: T) {
        self.facts.as_mut_slice()[variable.index()] = fact;
    }

    #[inline(always)]
    pub(super) fn mark(&self) -> Mark {
        Mark(self.log.len())
    }

    /// Goes back to `mark`. Adds each variable that had changed to `undone`, with its last fact.
    pub(super) fn undo(&mut self, mark: Mark, undone: &mut Vec<(VariableId, T)>) {
        self.undoings += 1;
        while self.log.len() > mark.0
            && let Some((variable, earlier)) = self.log.pop()
        {
            let met = &mut self.met.as_mut_slice()[variable.index()];
            if *met != self.undoings {
                *met = self.undoings;
                undone.push((variable, self.get(variable)));
            }
            self.set_for_good(variable, earlier);
        }
    }
}
