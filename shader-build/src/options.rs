//! The options, as setters of a whole build and of a part of one.

use std::path::{Path, PathBuf};

use shaderc_rs_core::embed::{Settings, Value};

use crate::{Build, Error};

/// The options of a folder, a file or a pipeline.
///
/// A choice is given as the enum, such as [`Stage::Vertex`](crate::Stage), or as the macros and the
/// manifest spell it, such as `"vert"`. A wrong one is reported when the build runs.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    settings: Settings,
    mistakes: Vec<String>,
}

impl Options {
    /// None.
    pub fn new() -> Self {
        Self::default()
    }

    fn set(&mut self, name: &str, value: &Value) {
        let result = self.settings.set(name, value);
        self.mistakes
            .extend(result.err().map(|mistake| mistake.to_string()));
    }

    pub(crate) fn settings(&self) -> Result<&Settings, Error> {
        match self.mistakes.first() {
            Some(mistake) => Err(Error::new(format_args!("in the build script: {mistake}"))),
            None => Ok(&self.settings),
        }
    }
}

/// A stage of a pipeline. A path alone converts to one.
#[derive(Clone, Debug)]
pub struct Shader {
    pub(crate) file: PathBuf,
    pub(crate) options: Options,
}

impl Shader {
    /// A file with options of its own, such as its entry point.
    pub fn new(file: impl AsRef<Path>, options: Options) -> Self {
        let file = file.as_ref().into();
        Self { file, options }
    }
}

impl<P: AsRef<Path>> From<P> for Shader {
    fn from(file: P) -> Self {
        Self::new(file, Options::new())
    }
}

fn text(text: impl ToString) -> Value {
    Value::Text(text.to_string())
}

fn entry(name: &str, value: Value) -> Value {
    Value::Table(vec![(name.to_owned(), value)])
}

/// In a variant, `true` and `false` mean defined and undefined.
fn axis_value(value: impl ToString) -> Value {
    let value = value.to_string();
    value.parse().map_or(Value::Text(value), Value::Flag)
}

/// Gives both types each setter.
macro_rules! setters {
    ($($(#[$doc:meta])+ $name:ident($($parameter:ident: $ty:ty),+) => $option:expr, $value:expr;)+) => {
        impl Options {$(
            $(#[$doc])+
            pub fn $name(mut self, $($parameter: $ty),+) -> Self {
                self.set($option, &$value);
                self
            }
        )+}

        impl Build {$(
            $(#[$doc])+
            pub fn $name(&mut self, $($parameter: $ty),+) -> &mut Self {
                self.options.set($option, &$value);
                self
            }
        )+}
    };
}

/// The setter of a row of the compiler's tables, as its type asks.
macro_rules! setter {
    ($(#[$doc:meta])+ $name:ident: $ty:ty as $by_hand:literal) => {};
    ($(#[$doc:meta])+ $name:ident: bool) => {
        setters! { $(#[$doc])+ $name(on: bool) => stringify!($name), Value::Flag(on); }
    };
    ($(#[$doc:meta])+ $name:ident: Option<u32>) => {
        setters! { $(#[$doc])+ $name(number: u32) => stringify!($name), text(number); }
    };
    ($(#[$doc:meta])+ $name:ident: Option<Slot>) => {
        setters! {
            $(#[$doc])+ $name(set: u32, binding: u32) => stringify!($name),
                Value::Table(vec![("set".into(), text(set)), ("binding".into(), text(binding))]);
        }
    };
    ($(#[$doc:meta])+ $name:ident: $ty:ty) => {
        setters! { $(#[$doc])+ $name(value: impl AsRef<str>) => stringify!($name), text(value.as_ref()); }
    };
}

macro_rules! rows {
    ($($(#[$doc:meta])+ $name:ident: $ty:ident $(<$of:tt>)? $(as $by_hand:literal)? = $flags:tt;)+) => {
        $(setter!($(#[$doc])+ $name: $ty $(<$of>)? $(as $by_hand)?);)+
    };
}

shaderc_rs_core::compiler_options!(rows);
shaderc_rs_core::module_options!(rows);

setters! {
    /// Adds debug information: the source and its lines for `true`, and variables too for `"full"`.
    debug(level: impl ToString) => "debug", text(level);
    /// Defines a macro.
    define(name: &str, value: impl ToString) => "define", entry(name, text(value));
    /// Takes back a macro that wider options define.
    undefine(name: &str) => "define", entry(name, Value::Flag(false));
    /// Adds a folder in which `#include` looks.
    include(folder: impl AsRef<Path>) => "include", text(folder.as_ref().display());
    /// Adds `amount` to the bindings of HLSL registers: all of a letter, such as `"t"`, or those in
    /// one space, such as `"t_space1"`.
    shift(registers: impl AsRef<str>, amount: u32) => "shift", entry(registers.as_ref(), text(amount));
    /// Sets the level of a lint, such as `"unused_variable"`, to `"allow"`, `"warn"` or `"deny"`.
    lint(name: &str, level: impl AsRef<str>) => "lints", entry(name, text(level.as_ref()));
    /// Also writes the shaders in other languages: `"wgsl"`, `"msl"`, `"hlsl"` or `"glsl_es"`.
    translate(languages: impl IntoIterator<Item: ToString>)
        => "translate", Value::List(languages.into_iter().map(text).collect());
    /// Compiles a variant for each value of a macro. `false` leaves it undefined, and `true` is 1.
    variant(name: &str, values: impl IntoIterator<Item: ToString>)
        => "variants", entry(name, Value::List(values.into_iter().map(axis_value).collect()));
    /// Compiles a variant without a macro, and one with it.
    switch(name: &str) => "variants", entry(name, Value::Flag(true));
    /// Leaves out the variants that have all these values, such as `[("STEPS", "4"), ("FOG", "true")]`.
    exclude(values: impl IntoIterator<Item = (impl ToString, impl ToString)>)
        => "exclude", combination(values);
}

fn combination(values: impl IntoIterator<Item = (impl ToString, impl ToString)>) -> Value {
    let values = values
        .into_iter()
        .map(|(name, value)| (name.to_string(), axis_value(value)));
    Value::Table(values.collect())
}
