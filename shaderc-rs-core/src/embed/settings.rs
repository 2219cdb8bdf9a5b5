//! Options by name, as a macro call, a builder or a manifest states them.

use crate::bindings::{Extras, TEXT_MARK, Variants};
use crate::module_options;
use crate::options::setting::{self, Form, Outcome, Row, Setting, check_macro_name, rows};
use crate::options::{OptionError, Options, OutputLanguage, Target};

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

macro_rules! module_struct {
    ($($(#[$help:meta])+ $field:ident: $ty:ident $(<$of:tt>)? $(as $name:literal)? = $flags:tt;)+) => {
        /// The options that shape only a generated module.
        #[derive(Default)]
        pub(crate) struct ModuleOptions {
            $($field: $ty $(<$of>)?,)+
        }
    };
}
module_options!(module_struct);

pub(crate) static MODULE_ROWS: &[Row<ModuleOptions>] = &module_options!(rows);

/// Names and values in turn.
type Exclusion = Vec<String>;

impl Setting for Vec<Exclusion> {
    const FORM: Form = Form::Tables(r#"STEPS = "4", FOG = true"#);

    fn set(&mut self, words: &[String]) -> Outcome {
        self.push(words.to_vec());
        words.first().map(|_| Ok(()))
    }
}

impl Setting for Vec<OutputLanguage> {
    const FORM: Form = Form::Entries("wgsl, msl");

    fn set(&mut self, words: &[String]) -> Outcome {
        let [name] = words else { return None };
        // An editor reads the settings of any build, and translates nothing.
        if cfg!(not(any(feature = "translate", feature = "editor"))) {
            let problem = "`translate` needs the feature of that name: give `shader-macro` or \
                `shader-build` `features = [\"translate\"]` in Cargo.toml";
            return Some(Err(OptionError::new(problem.to_owned())));
        }
        Some(name.parse().map(|language| {
            self.retain(|&earlier| earlier != language);
            self.push(language);
        }))
    }
}

impl Setting for Variants {
    const FORM: Form = Form::Entries(r#"STEPS = ["4", "8"]"#);

    fn set(&mut self, words: &[String]) -> Outcome {
        let (axis, values) = words.split_first()?;
        Some(check_macro_name(axis).and_then(|()| self.add_axis(axis, values)))
    }
}

/// Options in the order in which they apply. Each is known to be well formed.
#[derive(Clone, Debug, Default, Hash)]
pub struct Settings(pub(crate) Vec<(&'static str, Vec<String>)>);

/// What settings come to.
pub(crate) struct Resolved {
    pub(crate) options: Options,
    pub(crate) extras: Extras,
    pub(crate) languages: Vec<OutputLanguage>,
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
        MODULE_ROWS.iter().any(|row| row.name == name)
    }

    /// Whether the option is stated.
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|setting| setting.0 == name)
    }

    /// Adds an option.
    pub fn set(&mut self, name: &str, value: &Value) -> Result<(), OptionError> {
        let (name, form) = row(name)?;
        let settings = value.split(name, form).ok_or_else(|| form.error(name))?;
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
        apply(&mut Default::default(), name, &words)?;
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
        let mut all = Default::default();
        for (name, words) in &self.0 {
            apply(&mut all, name, words).expect("each setting was tried when it was added");
        }
        let (mut options, mut module) = all;
        if (module.wgpu || !module.languages.is_empty()) && !self.has("target") {
            options.target = Target::Wgpu;
        }
        for exclusion in &module.exclusions {
            module.variants.exclude(exclusion);
        }
        let ModuleOptions {
            ash, wgpu, glam, ..
        } = module;
        let types = module.types || (ash || wgpu || glam) && !self.has("types");
        Resolved {
            options,
            extras: Extras {
                types,
                ash,
                wgpu,
                glam,
            },
            languages: module.languages,
            hot_reload: module.hot_reload,
            variants: module.variants,
        }
    }
}

fn row(name: &str) -> Result<(&'static str, Form), OptionError> {
    let all = || {
        let for_modules = MODULE_ROWS.iter().map(|row| (row.name, row.form));
        let others = setting::ROWS.iter().map(|row| (row.name, row.form));
        others.chain(for_modules)
    };
    let unknown = || OptionError::unknown("option", name, &Vec::from_iter(all().map(|row| row.0)));
    all().find(|row| row.0 == name).ok_or_else(unknown)
}

/// `name` is that of a row.
fn apply(
    (options, module): &mut (Options, ModuleOptions),
    name: &str,
    words: &[String],
) -> Result<(), OptionError> {
    if let Some(row) = MODULE_ROWS.iter().find(|row| row.name == name) {
        return row.apply(module, words);
    }
    let row = setting::ROWS.iter().find(|row| row.name == name);
    row.expect("it was looked up").apply(options, words)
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

    /// The words of each setting in it, unless it has another form.
    fn split(&self, option: &str, form: Form) -> Option<Vec<Vec<String>>> {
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
        let fields = |names: &[&str]| {
            let entries = self.entries().filter(|all| all.len() == names.len())?;
            let field = |name: &&str| entries.iter().find(|it| it.0 == *name)?.1.word(option);
            names.iter().map(field).collect::<Option<_>>()
        };
        match (form, self) {
            (Form::Flag | Form::Choice(_), Self::Flag(on)) => Some(vec![vec![on.to_string()]]),
            (Form::Flag, _) => None,
            (Form::Choice(_) | Form::Text | Form::Number, _) => Some(vec![text(self)?]),
            (Form::Texts, _) => self.items().iter().map(text).collect(),
            (Form::Fields(names), _) => Some(vec![fields(names)?]),
            (Form::Entries(_), _) => self.entries()?.into_iter().map(entry).collect(),
            (Form::Tables(_), _) => self.items().iter().map(table).collect(),
        }
    }
}
