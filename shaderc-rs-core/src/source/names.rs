//! Interned names.

use std::collections::HashMap;

/// A name or string, interned: equal texts have equal symbols. Symbols are dense, so a vector
/// can serve as a map from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(u32);

impl Symbol {
    /// The empty text, which is the name of what has none.
    pub(crate) const EMPTY: Self = Self(0);

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

pub(crate) struct Names {
    texts: Vec<String>,
    symbols: HashMap<String, Symbol>,
}

impl Names {
    pub(crate) fn new() -> Self {
        let mut names = Self {
            texts: Vec::new(),
            symbols: HashMap::new(),
        };
        names.intern("");
        names
    }

    pub(crate) fn intern(&mut self, text: &str) -> Symbol {
        *self.symbols.entry(text.to_owned()).or_insert_with(|| {
            self.texts.push(text.to_owned());
            Symbol(self.texts.len() as u32 - 1)
        })
    }

    pub(crate) fn text(&self, symbol: Symbol) -> &str {
        &self.texts[symbol.index()]
    }

    /// One more than the highest [`Symbol::index`].
    pub(crate) fn len(&self) -> usize {
        self.texts.len()
    }
}
