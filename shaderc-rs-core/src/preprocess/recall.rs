//! Remembers arguments that took long to expand to one token.
//!
//! Libraries such as Boost.Preprocessor count and compare with macros, and do the same sums
//! thousands of times. An argument is expanded in isolation, so the result depends only on its
//! tokens and on what the words met on the way mean, bans included.

use std::hash::Hasher;

use super::define::Meaning;
use super::{Preprocessor, Token};
use crate::hash::{Map, WordHasher};

/// An expansion that makes fewer tokens is not worth remembering.
const LEAST_WORK: usize = 48;
/// How many results are kept for one argument, each for other meanings.
const MOST_RESULTS: usize = 8;
/// An expansion that meets more words is not worth checking again.
const MOST_WORDS: usize = 512;

#[derive(Default)]
pub(super) struct Memory {
    /// By the hash of the argument.
    results: Map<u64, Vec<Remembered>>,
    /// By symbol. All are false between uses.
    is_listed: Vec<bool>,
}

struct Remembered {
    argument: Vec<Token>,
    /// The words that were met, each once, and what they meant.
    words: Vec<Token>,
    meanings: Vec<Meaning>,
    result: Token,
}

/// Where things stood before an argument was expanded.
pub(super) struct Before {
    pending: usize,
    scratch: usize,
    position: u32,
    findings: usize,
}

/// All of a token that expansion looks at.
#[inline(always)]
fn essence(token: &Token) -> u64 {
    (token.symbol.index() as u64) << 2 | (token.is_painted as u64) << 1 | token.follows_space as u64
}

fn hash(argument: &[Token]) -> u64 {
    let mut hasher = WordHasher::default();
    for token in argument {
        hasher.write_u64(essence(token));
    }
    hasher.finish()
}

impl Remembered {
    fn holds_for(&self, argument: &[Token], meanings: &[Meaning]) -> bool {
        let mut words = self.words.iter().zip(&self.meanings);
        self.argument
            .iter()
            .map(essence)
            .eq(argument.iter().map(essence))
            && words.all(|(word, meaning)| Meaning::of(word.symbol, meanings) == *meaning)
    }
}

impl Memory {
    fn distinct_words(&mut self, parts: [&[Token]; 2], symbols: usize) -> Vec<Token> {
        self.is_listed.resize(symbols, false);
        let (is_listed, mut words) = (
            self.is_listed.as_mut_slice(),
            Vec::with_capacity(LEAST_WORK),
        );
        for mut rest in parts {
            while let [token, others @ ..] = rest {
                if token.is_word() && !is_listed[token.symbol.index()] {
                    is_listed[token.symbol.index()] = true;
                    words.push(*token);
                }
                rest = others;
            }
        }
        for word in &words {
            is_listed[word.symbol.index()] = false;
        }
        words
    }
}

impl Preprocessor<'_> {
    /// Appends to `scratch` what this range of the pending tokens expands to, if that is known.
    /// Of the macros in there, a message about the token shows only the one that spelt it.
    pub(super) fn recall(&mut self, start: usize, end: usize) -> bool {
        if self.memory.results.is_empty() {
            return false;
        }
        let argument = &self.pending.tokens[start..end];
        let holds = |known: &&Remembered| known.holds_for(argument, &self.macros.meanings);
        let all = self.memory.results.get(&hash(argument));
        let Some(known) = all.and_then(|all| all.iter().rfind(holds)) else {
            return false;
        };
        let call = argument[0].span.to(argument[argument.len() - 1].span);
        let Some(span) = self.sources.expand_again(known.result.span, call) else {
            return false;
        };
        self.scratch.push(Token {
            span,
            ..known.result
        });
        // An expansion around this one depends on them too.
        self.pending.tokens.extend_from_slice(&known.words);
        self.spend(known.words.len(), call);
        true
    }

    pub(super) fn before_expansion(&self) -> Before {
        Before {
            pending: self.pending.tokens.len(),
            scratch: self.scratch.len(),
            position: self.sources.last_position(),
            findings: self.diagnostics.count(),
        }
    }

    /// Notes what this range of the pending tokens has just been expanded to, if that pays.
    #[inline]
    pub(super) fn remember(&mut self, start: usize, end: usize, before: &Before) {
        if self.pending.tokens.len() >= before.pending + LEAST_WORK {
            self.remember_long(start, end, before);
        }
    }

    fn remember_long(&mut self, start: usize, end: usize, before: &Before) {
        // A token that was only handed on has a place of its own.
        let [result] = self.scratch[before.scratch..] else {
            return;
        };
        if result.span.start <= before.position || self.diagnostics.count() > before.findings {
            return;
        }
        // Every word that was met is in the argument or in a run made since. Those runs are over,
        // and their words can stand for them.
        let tokens = &mut self.pending.tokens;
        let met = [&tokens[start..end], &tokens[before.pending..]];
        let words = self.memory.distinct_words(met, self.names.len());
        tokens.truncate(before.pending);
        tokens.extend_from_slice(&words);

        let meaning = |word: &Token| Meaning::of(word.symbol, &self.macros.meanings);
        let meanings: Vec<_> = words.iter().map(meaning).collect();
        // A predefined macro may depend on the place, or have an effect.
        if words.len() > MOST_WORDS || meanings.contains(&Meaning::Reserved) {
            return;
        }
        let argument = tokens[start..end].to_vec();
        self.spend(words.len(), result.span);
        let all = self.memory.results.entry(hash(&argument)).or_default();
        if all.len() == MOST_RESULTS {
            all.remove(0);
        }
        all.push(Remembered {
            argument,
            words,
            meanings,
            result,
        });
    }
}
