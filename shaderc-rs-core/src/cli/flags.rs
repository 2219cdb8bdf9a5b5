//! Finds a flag among a command's own and those of the options, and reads it.
//!
//! A flag is known by its usage: `-c`, `-o <file>`, `--emit=<view>`. The value of a short one may
//! also be joined to it, as in `-Ifolder`.

use super::arguments::{Arguments, Values};
use super::option_flags::{self, Dialect, OptionFlag};
use crate::Options;
use crate::closest::closest;
use crate::options::setting::Row;

/// A flag that sets no option of the table, but a part of the command line `T`.
pub(super) struct Flag<T> {
    /// Of each spelling.
    pub(super) usages: &'static [&'static str],
    pub(super) help: &'static str,
    pub(super) run: fn(&mut T, &mut Values) -> Result<(), String>,
}

/// Makes a slice of [`Flag`]s. Each row has usages, a line of help, and what to do with `$line`
/// and the flag's `$values`.
macro_rules! flags {
    (|$line:ident, $values:ident| $($($usage:literal)|+, $help:literal => $action:expr;)+) => {
        &[$($crate::cli::flags::Flag {
            usages: &[$($usage),+],
            help: $help,
            #[allow(unused_variables)]
            run: |$line, $values| {
                $action;
                Ok(())
            },
        }),+]
    };
}
pub(super) use flags;

/// What a command line has said so far.
pub(super) trait Line: Sized + 'static {
    const DIALECT: Dialect;
    const FLAGS: &[Flag<Self>];

    fn options(&mut self) -> &mut Options;

    /// Reads the flag `word`, taking its values from `rest`.
    fn read_flag(&mut self, word: &str, rest: &mut Arguments) -> Result<(), String> {
        let (name, found) = find::<Self>(word).ok_or_else(|| unknown::<Self>(word))?;
        let mut values = rest.values(name, &word[name.len()..]);
        match found {
            Found::Own(flag) => (flag.run)(self, &mut values),
            Found::OfOption(row, flag) => flag.apply(row, self.options(), &mut values),
        }
    }

    fn knows(word: &str) -> bool {
        find::<Self>(word).is_some()
    }
}

enum Found<T: 'static> {
    Own(&'static Flag<T>),
    OfOption(&'static Row<Options>, &'static OptionFlag),
}

/// Of the flags that `word` may be, the one with the longest name.
fn find<T: Line>(word: &str) -> Option<(&'static str, Found<T>)> {
    let mut best: Option<(&str, _)> = None;
    let mut consider = |usage, found| {
        if let Some(name) = name_in(usage, word)
            && best.as_ref().is_none_or(|best| best.0.len() < name.len())
        {
            best = Some((name, found));
        }
    };
    for flag in T::FLAGS {
        for &usage in flag.usages {
            consider(usage, Found::Own(flag));
        }
    }
    for (row, flag) in option_flags::all(T::DIALECT) {
        consider(flag.usage, Found::OfOption(row, flag));
    }
    best
}

fn usages<T: Line>() -> impl Iterator<Item = &'static str> {
    let own = T::FLAGS.iter().flat_map(|flag| flag.usages.iter().copied());
    own.chain(option_flags::all(T::DIALECT).map(|(_, flag)| flag.usage))
}

/// The usage up to its first value, if `word` is that flag.
fn name_in<'u>(usage: &'u str, word: &str) -> Option<&'u str> {
    const LONGEST_SHORT_FLAG: usize = "-MF".len();
    let (known, given, mut end) = (usage.as_bytes(), word.as_bytes(), 0);
    while end < known.len() && !matches!(known[end], b' ' | b'<') {
        if end == given.len() || given[end] != known[end] {
            return None;
        }
        end += 1;
    }
    let (name, values) = usage.split_at(end);
    let may_join =
        values.starts_with('<') || !values.is_empty() && name.len() <= LONGEST_SHORT_FLAG;
    (end == word.len() || may_join).then_some(name)
}

fn unknown<T: Line>(word: &str) -> String {
    fn stem(word: &str) -> &str {
        word.split([' ', '=', '<']).next().unwrap_or(word)
    }
    let forms = Vec::from_iter(usages::<T>().filter(|usage| stem(usage) == stem(word)));
    if !forms.is_empty() {
        return format!("`{word}` is not supported, only `{}`", forms.join("`, `"));
    }
    let problem = match T::DIALECT {
        Dialect::Glslc => format!("unknown flag `{word}`"),
        Dialect::Dxc => format!("the flag `{word}` is not supported"),
    };
    match closest(stem(word), usages::<T>().map(stem)) {
        Some(near) => format!("{problem}; did you mean `{near}`?"),
        None => format!("{problem}; `--help` lists all flags"),
    }
}
