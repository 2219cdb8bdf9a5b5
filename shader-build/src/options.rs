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
    ($($(#[$doc:meta])+ $name:ident($($parameter:ident: $ty:ty),+) => $option:literal, $value:expr;)+) => {
        impl Options {$(
            $(#[$doc])+
            pub fn $name(mut self, $($parameter: $ty),+) -> Self {
                self.set($option, &$value);
                self
            }
        )+}

        /// The options of all shaders.
        impl Build {$(
            $(#[$doc])+
            pub fn $name(&mut self, $($parameter: $ty),+) -> &mut Self {
                self.options.set($option, &$value);
                self
            }
        )+}
    };
}

setters! {
    /// The stage. By default it comes from the file's name or its text.
    stage(stage: impl AsRef<str>) => "stage", text(stage.as_ref());
    /// The name of the entry point. The default is `main`.
    entry(name: impl AsRef<str>) => "entry", text(name.as_ref());
    /// The language. By default it is HLSL if `hlsl` is a part of the file's name, else GLSL.
    lang(language: impl AsRef<str>) => "lang", text(language.as_ref());
    /// Defines a macro.
    define(name: &str, value: impl ToString) => "define", entry(name, text(value));
    /// Takes back a macro that wider options define.
    undefine(name: &str) => "define", entry(name, Value::Flag(false));
    /// Adds a folder in which `#include` looks.
    include(folder: impl AsRef<Path>) => "include", text(folder.as_ref().display());
    /// What will load the module. The default is Vulkan 1.0.
    target(target: impl AsRef<str>) => "target", text(target.as_ref());
    /// The version of SPIR-V. The default is the newest that the target has to accept.
    spirv(version: impl AsRef<str>) => "spirv", text(version.as_ref());
    /// What the optimiser aims for. By default it does not run.
    optimize(goal: impl AsRef<str>) => "optimize", text(goal.as_ref());
    /// Adds the source text and line numbers to the module, for debuggers.
    debug(on: bool) => "debug", Value::Flag(on);
    /// Leaves names out of the module.
    strip(on: bool) => "strip", Value::Flag(on);
    /// Keeps unused resources in an optimised module.
    keep_bindings(on: bool) => "keep_bindings", Value::Flag(on);
    /// What becomes of warnings. By default Cargo shows them.
    warnings(level: impl AsRef<str>) => "warnings", text(level.as_ref());
    /// Numbers the GLSL resources that state no binding.
    auto_bind(on: bool) => "auto_bind", Value::Flag(on);
    /// Numbers the GLSL inputs and outputs that state no location.
    auto_locations(on: bool) => "auto_locations", Value::Flag(on);
    /// Negates the Y of the position that the shader writes.
    invert_y(on: bool) => "invert_y", Value::Flag(on);
    /// The edition of HLSL. The default is 2021.
    hlsl_version(version: impl AsRef<str>) => "hlsl_version", text(version.as_ref());
    /// Makes HLSL's `half` and minimum-precision types 16 bits wide.
    hlsl_16bit(on: bool) => "hlsl_16bit", Value::Flag(on);
    /// How HLSL buffers are packed. The default is DXC's.
    layout(layout: impl AsRef<str>) => "layout", text(layout.as_ref());
    /// How HLSL matrices are stored where the source does not say. The default is by column.
    matrices(order: impl AsRef<str>) => "matrices", text(order.as_ref());
    /// Adds `amount` to the bindings of HLSL registers: all of a letter, such as `"t"`, or those in
    /// one space, such as `"t_space1"`.
    shift(registers: impl AsRef<str>, amount: u32) => "shift", entry(registers.as_ref(), text(amount));
    /// Generates a struct for each block, and constants for bindings. The structs need `bytemuck`
    /// with its features `derive` and `min_const_generics`.
    types(on: bool) => "types", Value::Flag(on);
    /// Generates types, and layouts as `ash` values.
    ash(on: bool) => "ash", Value::Flag(on);
    /// Generates types, and layouts as `wgpu` values. The default target becomes wgpu.
    wgpu(on: bool) => "wgpu", Value::Flag(on);
    /// Generates types, with `glam`'s vectors and matrices.
    glam(on: bool) => "glam", Value::Flag(on);
    /// Generates the `RECIPE` with which a running program compiles the shader again.
    hot_reload(on: bool) => "hot_reload", Value::Flag(on);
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
