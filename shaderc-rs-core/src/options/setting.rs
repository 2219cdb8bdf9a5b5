//! Options by name: how a value of each type is read from the words that state it.

use super::spelling::Choice;
use super::*;

/// How the macros and the manifest state an option.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Flag,
    /// One of these. A flag stands for the word `true` or `false`.
    Choice(fn() -> Vec<&'static str>),
    Text,
    Number,
    /// A setting for each string.
    Texts,
    /// One setting, of the values that have these names.
    Fields(&'static [&'static str]),
    /// A setting for each name, such as those of the example.
    Entries(&'static str),
    /// A setting for each table.
    Tables(&'static str),
}

impl Form {
    /// For a value of the option `name` that has another form.
    pub(crate) fn error(self, name: &str) -> OptionError {
        OptionError::new(match self {
            Self::Flag => format!("`{name}` takes `true` or `false`"),
            Self::Choice(all) => format!("`{name}` takes one of `{}`", all().join("`, `")),
            Self::Text => format!("`{name}` takes a string"),
            Self::Number => format!("`{name}` takes a number"),
            Self::Texts => format!("`{name}` takes strings"),
            Self::Fields(names) => format!("`{name}` takes `{}`", names.join("` and `")),
            Self::Entries(example) | Self::Tables(example) => {
                format!("`{name}` takes names with values, such as `{example}`")
            }
        })
    }
}

/// `None` if the words are too few or too many.
pub(crate) type Outcome = Option<Result<(), OptionError>>;

/// The type of an option.
pub(crate) trait Setting {
    const FORM: Form;

    /// Takes one setting.
    fn set(&mut self, words: &[String]) -> Outcome;

    /// How the value is spelled, if it is one word.
    fn word(&self) -> Option<&str> {
        None
    }
}

/// One option of the struct `T`.
#[cfg_attr(not(feature = "commands"), expect(dead_code, reason = "for the help"))]
pub(crate) struct Row<T> {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) form: Form,
    pub(crate) set: fn(&mut T, &[String]) -> Outcome,
    pub(crate) word: fn(&T) -> Option<&str>,
}

impl<T> Row<T> {
    pub(crate) fn apply(&self, options: &mut T, words: &[String]) -> Result<(), OptionError> {
        (self.set)(options, words).unwrap_or_else(|| Err(self.form.error(self.name)))
    }
}

/// Makes an array of [`Row`]s from a table.
macro_rules! rows {
    ($($(#[doc = $help:literal])+ $field:ident: $ty:ident $(<$of:tt>)? $(as $name:literal)? = $flags:tt;)+) => {
        [$(Row {
            name: [$($name,)? stringify!($field)][0],
            help: concat!($($help),+),
            form: <$ty $(<$of>)? as Setting>::FORM,
            set: |options, words| options.$field.set(words),
            word: |options| options.$field.word(),
        }),+]
    };
}
pub(crate) use rows;

pub(crate) static ROWS: &[Row<Options>] = &compiler_options!(rows);

impl Setting for bool {
    const FORM: Form = Form::Flag;

    fn set(&mut self, words: &[String]) -> Outcome {
        *self = words != ["false"];
        Some(Ok(()))
    }

    fn word(&self) -> Option<&str> {
        Some(if *self { "true" } else { "false" })
    }
}

impl<T: Choice> Setting for T {
    const FORM: Form = Form::Choice(T::spellings);

    fn set(&mut self, words: &[String]) -> Outcome {
        let [word] = words else { return None };
        Some(word.parse().map(|value| *self = value))
    }

    fn word(&self) -> Option<&str> {
        Some(self.as_ref())
    }
}

impl<T: Choice> Setting for Option<T> {
    const FORM: Form = T::FORM;

    fn set(&mut self, words: &[String]) -> Outcome {
        let [word] = words else { return None };
        Some(word.parse().map(|value| *self = Some(value)))
    }
}

impl Setting for Option<String> {
    const FORM: Form = Form::Text;

    fn set(&mut self, words: &[String]) -> Outcome {
        let [word] = words else { return None };
        *self = Some(word.clone());
        Some(Ok(()))
    }
}

impl Setting for Option<u32> {
    const FORM: Form = Form::Number;

    fn set(&mut self, words: &[String]) -> Outcome {
        let [word] = words else { return None };
        Some(number(word).map(|value| *self = Some(value)))
    }
}

impl Setting for Option<Slot> {
    // In the order of DXC's flags.
    const FORM: Form = Form::Fields(&["binding", "set"]);

    fn set(&mut self, words: &[String]) -> Outcome {
        let [binding, set] = words else { return None };
        let numbers = number(binding).and_then(|binding| Ok((binding, number(set)?)));
        Some(numbers.map(|(binding, set)| *self = Some(Slot { set, binding })))
    }
}

impl Setting for Vec<PathBuf> {
    const FORM: Form = Form::Texts;

    fn set(&mut self, words: &[String]) -> Outcome {
        self.extend(words.iter().map(PathBuf::from));
        Some(Ok(()))
    }
}

/// A name without a value takes a definition back.
impl Setting for Vec<Define> {
    const FORM: Form = Form::Entries(r#"STEPS = "8""#);

    fn set(&mut self, words: &[String]) -> Outcome {
        let ([name] | [name, _]) = words else {
            return None;
        };
        self.retain(|(earlier, _)| earlier != name);
        self.extend(words.get(1).map(|value| (name.clone(), value.clone())));
        Some(check_macro_name(name))
    }
}

/// Only a compilation knows the names.
impl Setting for Vec<Lint> {
    const FORM: Form = Form::Entries(r#"unused_variable = "warn""#);

    fn set(&mut self, words: &[String]) -> Outcome {
        let [name, level] = words else { return None };
        Some(level.parse().map(|level| self.push((name.clone(), level))))
    }
}

impl Setting for Vec<Shift> {
    const FORM: Form = Form::Entries("t = 100");

    fn set(&mut self, words: &[String]) -> Outcome {
        let [registers, amount] = words else {
            return None;
        };
        let shift = || {
            let (letter, space) = match registers.split_once("_space") {
                Some((letter, space)) => (letter, Some(number(space)?)),
                None => (registers.as_str(), None),
            };
            let (kind, amount) = (letter.parse()?, number(amount)?);
            Ok(Shift {
                kind,
                space,
                amount,
            })
        };
        Some(shift().map(|shift| shift.add_to(self)))
    }
}

fn number(text: &str) -> Result<u32, OptionError> {
    let problem = |_| OptionError::new(format!("`{text}` is not a number from 0 to {}", u32::MAX));
    text.parse().map_err(problem)
}

/// The name may have parameters, as in `SQUARE(x)`.
pub(crate) fn check_macro_name(name: &str) -> Result<(), OptionError> {
    let (word, _parameters) = name.split_once('(').unwrap_or((name, ""));
    let is_identifier = word.starts_with(|first: char| !first.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let problem = || OptionError::new(format!("`{name}` is not a name for a macro"));
    is_identifier.then_some(()).ok_or_else(problem)
}
