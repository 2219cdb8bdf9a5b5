//! Picks the best of a function's overloads. What a conversion costs is the language's to say.

/// What passing one argument takes. Less is better, and an exact match is [`Cost::EXACT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost(pub(super) u32);

impl Cost {
    pub(super) const EXACT: Self = Self(0);
}

/// Candidates are known by the number that they were offered under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    NoneFits,
    Best(usize),
    Ambiguous(usize, usize),
}

/// The candidates that fit one call. It is reused from call to call.
#[derive(Default)]
pub(super) struct Ranking {
    candidates: Vec<usize>,
    /// A row for each candidate, then the row in the making.
    costs: Vec<Cost>,
    arguments: usize,
}

impl Ranking {
    pub(super) fn start(&mut self, arguments: usize) {
        self.candidates.clear();
        self.costs.clear();
        self.arguments = arguments;
    }

    /// Notes the cost of the next argument.
    pub(super) fn push(&mut self, cost: Cost) {
        self.costs.push(cost);
    }

    /// Ends a candidate. It fits if a cost was pushed for every argument.
    pub(super) fn offer(&mut self, candidate: usize) {
        if self.costs.len() == (self.candidates.len() + 1) * self.arguments {
            self.candidates.push(candidate);
        }
        self.costs.truncate(self.candidates.len() * self.arguments);
    }

    fn row(&self, position: usize) -> &[Cost] {
        &self.costs[position * self.arguments..][..self.arguments]
    }

    /// The candidate that beats every other on some argument, and loses on none.
    pub(super) fn best_on_every_argument(&self) -> Choice {
        self.best(|a, b| a != b && a.iter().zip(b).all(|(a, b)| a <= b))
    }

    /// The candidate with the least sum of costs.
    pub(super) fn best_in_total(&self) -> Choice {
        let total = |row: &[Cost]| row.iter().map(|cost| u64::from(cost.0)).sum::<u64>();
        self.best(|a, b| total(a) < total(b))
    }

    fn best(&self, beats: impl Fn(&[Cost], &[Cost]) -> bool) -> Choice {
        match self.candidates[..] {
            [] => return Choice::NoneFits,
            [only] => return Choice::Best(only),
            _ => {}
        }
        let mut best = 0;
        for other in 1..self.candidates.len() {
            if beats(self.row(other), self.row(best)) {
                best = other;
            }
        }
        for other in 0..self.candidates.len() {
            if other != best && !beats(self.row(best), self.row(other)) {
                return Choice::Ambiguous(self.candidates[best], self.candidates[other]);
            }
        }
        Choice::Best(self.candidates[best])
    }
}
