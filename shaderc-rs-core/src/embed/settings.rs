//! Options by name, as a macro call, a builder or a manifest states them.

use std::str::FromStr;

use crate::bindings::{Extras, TEXT_MARK, Variants};
use crate::options::{OptionError, Options, RegisterKind, Target};

/// What follows an option's name.
#[derive(Clone, Debug)]
pub enum Value {
    /// `true`, `false`, or a name on its own.
    Flag(bool),
    /// A string or a number.
    Text(String),
    /// Values without names.
    List(Vec<Value>),
    /// Values with names.
    Table(Vec<(String, Value)>),
}

/// Which values an option takes, with an example for the message.
#[derive(Clone, Copy)]
enum Takes {
    Flag,
    Text,
    /// A setting for each string.
    Texts,
    /// A setting for each name.
    Entries(&'static str),
    /// A setting for each table.
    Tables(&'static str),
}

const OPTIONS: [(&str, Takes); 27] = [
    ("stage", Takes::Text),
    ("entry", Takes::Text),
    ("lang", Takes::Text),
    ("define", Takes::Entries(r#"STEPS = "8""#)),
    ("include", Takes::Texts),
    ("target", Takes::Text),
    ("spirv", Takes::Text),
    ("optimize", Takes::Text),
    ("debug", Takes::Flag),
    ("strip", Takes::Flag),
    ("keep_bindings", Takes::Flag),
    ("warnings", Takes::Text),
    ("auto_bind", Takes::Flag),
    ("auto_locations", Takes::Flag),
    ("invert_y", Takes::Flag),
    ("hlsl_version", Takes::Text),
    ("hlsl_16bit", Takes::Flag),
    ("layout", Takes::Text),
    ("matrices", Takes::Text),
    ("shift", Takes::Entries("t = 100")),
    ("types", Takes::Flag),
    ("ash", Takes::Flag),
    ("wgpu", Takes::Flag),
    ("glam", Takes::Flag),
    ("hot_reload", Takes::Flag),
    ("variants", Takes::Entries(r#"STEPS = ["4", "8"]"#)),
    ("exclude", Takes::Tables(r#"STEPS = "4", FOG = true"#)),
];

/// The options that shape a generated module. The others shape the SPIR-V.
const MODULE_OPTIONS: usize = 7;

/// Options in the order in which they apply. Each is known to be well formed.
#[derive(Clone, Debug, Default, Hash)]
pub struct Settings(pub(crate) Vec<(&'static str, Vec<String>)>);

/// What settings come to.
#[derive(Default)]
pub(crate) struct Resolved {
    pub(crate) options: Options,
    pub(crate) extras: Extras,
    pub(crate) hot_reload: bool,
    pub(crate) variants: Variants,
}

impl Settings {
    /// The option with this name.
    pub fn name(name: &str) -> Result<&'static str, OptionError> {
        Ok(row(name)?.0)
    }

    /// Whether the option has an effect only on a generated module.
    pub fn is_for_modules(name: &str) -> bool {
        let rows = &OPTIONS[OPTIONS.len() - MODULE_OPTIONS..];
        rows.iter().any(|row| row.0 == name)
    }

    /// Whether the option is stated.
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|setting| setting.0 == name)
    }

    /// Adds an option.
    pub fn set(&mut self, name: &str, value: &Value) -> Result<(), OptionError> {
        let (name, takes) = row(name)?;
        let settings = takes.split(name, value);
        let settings = settings.ok_or_else(|| takes.error(name))?;
        settings
            .into_iter()
            .try_for_each(|words| self.push(name, words))
    }

    /// Adds an option unless it is stated.
    pub fn set_default(&mut self, name: &'static str, on: bool) {
        if !self.has(name) {
            self.0.push((name, vec![on.to_string()]));
        }
    }

    /// Those that have an effect only on a generated module.
    #[must_use]
    pub fn for_module(&self) -> Self {
        let settings = self.0.iter().filter(|it| Self::is_for_modules(it.0));
        Self(settings.cloned().collect())
    }

    /// Adds one setting as [`Self::set`] stores it.
    pub(crate) fn push(&mut self, name: &str, words: Vec<String>) -> Result<(), OptionError> {
        let (name, _) = row(name)?;
        Resolved::default().apply(name, &words)?;
        self.0.push((name, words));
        Ok(())
    }

    /// These settings, winning over `outer`. Their include folders are searched first.
    #[must_use]
    pub fn over(&self, outer: &Self) -> Self {
        let own = |is_include| {
            let settings = self.0.iter();
            settings.filter(move |setting| (setting.0 == "include") == is_include)
        };
        let all = own(true).chain(&outer.0).chain(own(false));
        Self(all.cloned().collect())
    }

    pub(crate) fn resolve(&self) -> Resolved {
        let apply =
            |resolved: Resolved, (name, words): &(&str, Vec<String>)| resolved.apply(name, words);
        let resolved = self.0.iter().try_fold(Resolved::default(), apply);
        let mut resolved = resolved.expect("each setting was tried when it was added");
        let Extras {
            ash, wgpu, glam, ..
        } = resolved.extras;
        resolved.extras.types |= (ash || wgpu || glam) && !self.has("types");
        if wgpu && !self.has("target") {
            resolved.options.target = Target::Wgpu;
        }
        resolved
    }
}

fn row(name: &str) -> Result<(&'static str, Takes), OptionError> {
    let found = OPTIONS.iter().find(|row| row.0 == name).copied();
    found.ok_or_else(|| OptionError::unknown("option", name, &OPTIONS.map(|row| row.0)))
}

impl Value {
    /// In a variant, the text `"false"` is not the flag.
    fn word(&self, option: &str) -> Option<String> {
        match self {
            Self::Flag(on) => Some(on.to_string()),
            Self::Text(text) if matches!(option, "variants" | "exclude") => {
                Some(format!("{TEXT_MARK}{text}"))
            }
            Self::Text(text) => Some(text.clone()),
            Self::List(_) | Self::Table(_) => None,
        }
    }

    /// A list's items, or else the value itself.
    pub(super) fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            one => std::slice::from_ref(one),
        }
    }

    /// A table's entries. In a list, a string is a name that is switched on.
    fn entries(&self) -> Option<Vec<(String, Self)>> {
        let switch = |item: &Self| match item {
            Self::Text(name) => Some((name.clone(), Self::Flag(true))),
            _ => None,
        };
        match self {
            Self::Table(entries) => Some(entries.clone()),
            Self::List(names) => names.iter().map(switch).collect(),
            Self::Flag(_) | Self::Text(_) => None,
        }
    }
}

impl Takes {
    /// The words of each setting in `value`, unless it has the wrong form.
    fn split(self, option: &str, value: &Value) -> Option<Vec<Vec<String>>> {
        let text = |item: &Value| match item {
            Value::Text(text) => Some(vec![text.clone()]),
            _ => None,
        };
        let entry = |(name, value): (String, Value)| match value {
            Value::Flag(true) if option == "define" => Some(vec![name, "1".to_owned()]),
            Value::Flag(false) if option == "define" => Some(vec![name]),
            Value::Flag(true) => Some(vec![name]),
            Value::Flag(false) => None,
            Value::List(items) if items.is_empty() => None,
            _ => {
                let words = value.items().iter().map(|item| item.word(option));
                [Some(name)].into_iter().chain(words).collect()
            }
        };
        let table = |table: &Value| {
            let entries = table.entries()?.into_iter();
            let words = entries.flat_map(|(name, value)| [Some(name), value.word(option)]);
            words.collect()
        };
        match (self, value) {
            (Self::Flag, Value::Flag(on)) => Some(vec![vec![on.to_string()]]),
            (Self::Flag, _) => None,
            (Self::Text, _) => Some(vec![text(value)?]),
            (Self::Texts, _) => value.items().iter().map(text).collect(),
            (Self::Entries(_), _) => value.entries()?.into_iter().map(entry).collect(),
            (Self::Tables(_), _) => value.items().iter().map(table).collect(),
        }
    }

    fn error(self, name: &str) -> OptionError {
        OptionError::new(match self {
            Self::Flag => format!("`{name}` takes `true` or `false`"),
            Self::Text => format!("`{name}` takes a string"),
            Self::Texts => format!("`{name}` takes strings"),
            Self::Entries(example) | Self::Tables(example) => {
                format!("`{name}` takes names with values, such as `{example}`")
            }
        })
    }
}

impl Resolved {
    fn apply(mut self, name: &str, words: &[String]) -> Result<Self, OptionError> {
        let on = words == ["true"];
        match (name, words) {
            ("types", _) => self.extras.types = on,
            ("ash", _) => self.extras.ash = on,
            ("wgpu", _) => self.extras.wgpu = on,
            ("glam", _) => self.extras.glam = on,
            ("hot_reload", _) => self.hot_reload = on,
            ("variants", [axis, values @ ..]) => {
                self.variants.add_axis(macro_name(axis)?, values)?;
            }
            ("exclude", [_, ..]) => self.variants.exclude(words),
            _ => self.options = apply(self.options, name, words)?,
        }
        Ok(self)
    }
}

fn apply(mut options: Options, name: &str, words: &[String]) -> Result<Options, OptionError> {
    let on = words == ["true"];
    Ok(match (name, words) {
        ("stage", [word]) => options.stage(word.parse()?),
        ("entry", [word]) => options.entry(word),
        ("lang", [word]) => options.lang(word.parse()?),
        ("define", [name, value]) => options.define(macro_name(name)?, value),
        ("define", [name]) => {
            options.defines.retain(|(earlier, _)| earlier != name);
            options
        }
        ("include", [word]) => options.include(word),
        ("target", [word]) => options.target(word.parse()?),
        ("spirv", [word]) => options.spirv(word.parse()?),
        ("optimize", [word]) => options.optimize(word.parse()?),
        ("debug", _) => options.debug(on),
        ("strip", _) => options.strip(on),
        ("keep_bindings", _) => options.keep_bindings(on),
        ("warnings", [word]) => options.warnings(word.parse()?),
        ("auto_bind", _) => options.auto_bind(on),
        ("auto_locations", _) => options.auto_locations(on),
        ("invert_y", _) => options.invert_y(on),
        ("hlsl_version", [word]) => options.hlsl_version(word.parse()?),
        ("hlsl_16bit", _) => options.hlsl_16bit(on),
        ("layout", [word]) => options.layout(word.parse()?),
        ("matrices", [word]) => options.matrices(word.parse()?),
        ("shift", [registers, amount]) => {
            let (letter, space) = match registers.split_once("_space") {
                Some((letter, space)) => (letter, Some(number(space)?)),
                None => (registers.as_str(), None),
            };
            options.shift(RegisterKind::from_str(letter)?, space, number(amount)?)
        }
        _ => return Err(row(name)?.1.error(name)),
    })
}

fn number(text: &str) -> Result<u32, OptionError> {
    let problem = |_| OptionError::new(format!("`{text}` is not a number from 0 to {}", u32::MAX));
    text.parse().map_err(problem)
}

/// The name may have parameters, as in `SQUARE(x)`.
fn macro_name(name: &str) -> Result<&str, OptionError> {
    let (word, _parameters) = name.split_once('(').unwrap_or((name, ""));
    let is_identifier = word.starts_with(|first: char| !first.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let problem = || OptionError::new(format!("`{name}` is not a name for a macro"));
    is_identifier.then_some(name).ok_or_else(problem)
}
