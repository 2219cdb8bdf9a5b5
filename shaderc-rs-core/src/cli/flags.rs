//! Finds a flag among a command's own and those of the options, and reads it.
//!
//! A flag is known by its usage: `-c`, `-o <file>`, `--emit=<view>`. The value of a short one may
//! also be joined to it, as in `-Ifolder`.

use super::arguments::{Arguments, Values};
use super::option_flags::{self, Dialect};
use crate::Options;
use crate::closest::closest;

/// A flag that sets no option of the table, but a part of the command line `T`.
pub(super) struct Flag<T> {
    /// Of each spelling, with `, ` between.
    pub(super) usage: &'static str,
    pub(super) help: &'static str,
    pub(super) run: fn(&mut T, &mut Values) -> Result<(), String>,
}

/// Makes a slice of [`Flag`]s. Each row has a usage, a line of help, and what to do with `$line`
/// and the flag's `$values`.
macro_rules! flags {
    (|$line:ident, $values:ident| $($usage:literal, $help:literal => $action:expr;)+) => {
        &[$($crate::cli::flags::Flag {
            usage: $usage,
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
        let name = Self::flag_name(word).ok_or_else(|| unknown::<Self>(word))?;
        let mut values = rest.values(name, &word[name.len()..]);
        let is_it = |usage: &str| name_in(usage, word) == Some(name);
        if let Some(flag) = Self::FLAGS
            .iter()
            .find(|it| it.usage.split(", ").any(is_it))
        {
            return (flag.run)(self, &mut values);
        }
        let found = option_flags::all(Self::DIALECT).find(|(_, flag)| is_it(flag.usage));
        let (row, flag) = found.expect("it is one or the other");
        flag.apply(row, self.options(), &mut values)
    }

    /// The longest that `word` may be.
    fn flag_name(word: &str) -> Option<&'static str> {
        let names = usages::<Self>().filter_map(|usage| name_in(usage, word));
        names.max_by_key(|name| name.len())
    }
}

fn usages<T: Line>() -> impl Iterator<Item = &'static str> {
    let own = T::FLAGS.iter().flat_map(|flag| flag.usage.split(", "));
    own.chain(option_flags::all(T::DIALECT).map(|(_, flag)| flag.usage))
}

/// The usage up to its first value, if `word` is that flag.
fn name_in<'u>(usage: &'u str, word: &str) -> Option<&'u str> {
    const LONGEST_SHORT_FLAG: usize = "-MF".len();
    let (name, values) = usage.split_at(usage.find([' ', '<']).unwrap_or(usage.len()));
    let may_join =
        values.starts_with('<') || !values.is_empty() && name.len() <= LONGEST_SHORT_FLAG;
    (word.strip_prefix(name)?.is_empty() || may_join).then_some(name)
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
