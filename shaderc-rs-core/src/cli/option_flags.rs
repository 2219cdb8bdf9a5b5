//! The flags in the table of options, and the functions that it names.

use std::mem;

use super::arguments::Values;
use crate::options::Debugging;
use crate::options::setting::{ROWS, Row};
use crate::options::{OptionError, Shift};
use crate::{Options, SpirvVersion, Target, Warnings, compiler_options};

/// Whose flags a command takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Glslc,
    Dxc,
}

type Run = fn(&mut Options, &mut Values) -> Result<(), String>;

pub(super) struct OptionFlag {
    pub(super) usage: &'static str,
    /// `None` if both commands take it.
    only: Option<Dialect>,
    /// The last word of the setting.
    pub(super) word: Option<&'static str>,
    run: Option<Run>,
}

const fn both(usage: &'static str) -> OptionFlag {
    OptionFlag {
        usage,
        only: None,
        word: None,
        run: None,
    }
}

const fn glslc(usage: &'static str) -> OptionFlag {
    OptionFlag {
        only: Some(Dialect::Glslc),
        ..both(usage)
    }
}

const fn dxc(usage: &'static str) -> OptionFlag {
    OptionFlag {
        only: Some(Dialect::Dxc),
        ..both(usage)
    }
}

impl OptionFlag {
    const fn is(mut self, word: &'static str) -> Self {
        self.word = Some(word);
        self
    }

    const fn run(mut self, run: Run) -> Self {
        self.run = Some(run);
        self
    }

    pub(super) fn apply(
        &self,
        row: &Row<Options>,
        options: &mut Options,
        values: &mut Values,
    ) -> Result<(), String> {
        if let Some(run) = self.run {
            return run(options, values);
        }
        let words = self.usage.matches('<').map(|_| values.text());
        let mut words = words.collect::<Result<Vec<_>, _>>()?;
        words.extend(self.word.map(str::to_owned));
        row.apply(options, &words).map_err(about(values))
    }
}

macro_rules! flags_of_rows {
    ($($(#[$help:meta])+ $field:ident: $ty:ident $(<$of:tt>)? $(as $name:literal)? = $flags:tt;)+) => {
        [$(&$flags),+]
    };
}

/// For each of [`ROWS`].
static FLAGS: &[&[OptionFlag]] = &compiler_options!(flags_of_rows);

/// The flags of a command, each with the option that it sets.
pub(super) fn all(
    dialect: Dialect,
) -> impl Iterator<Item = (&'static Row<Options>, &'static OptionFlag)> {
    let rows = ROWS.iter().zip(FLAGS);
    let all = rows.flat_map(|(row, flags)| flags.iter().map(move |flag| (row, flag)));
    all.filter(move |(_, flag)| flag.only.is_none_or(|only| only == dialect))
}

fn about(values: &Values) -> impl Fn(OptionError) -> String {
    move |problem| format!("`{}`: {}", values.flag, problem)
}

fn define_as_empty(options: &mut Options, values: &mut Values) -> Result<(), String> {
    values.text().map(|text| define(options, &text, ""))
}

fn define_as_one(options: &mut Options, values: &mut Values) -> Result<(), String> {
    values.text().map(|text| define(options, &text, "1"))
}

fn define(options: &mut Options, definition: &str, default: &str) {
    let (name, value) = definition.split_once('=').unwrap_or((definition, default));
    *options = mem::take(options).define(name, value);
}

/// The folder's name need not be Unicode.
fn include(options: &mut Options, values: &mut Values) -> Result<(), String> {
    options.include_folders.push(values.path()?);
    Ok(())
}

fn glslc_target(options: &mut Options, values: &mut Values) -> Result<(), String> {
    options.target = match values.text()?.as_str() {
        "vulkan" => Target::Vulkan1_0,
        "opengl4.5" => Target::OpenGl,
        name => name.parse().map_err(about(values))?,
    };
    Ok(())
}

fn dxc_target(options: &mut Options, values: &mut Values) -> Result<(), String> {
    (options.target, options.spirv) = match values.text()?.as_str() {
        "vulkan1.1spirv1.4" => (Target::Vulkan1_1, Some(SpirvVersion::V1_4)),
        name => (name.parse().map_err(about(values))?, None),
    };
    Ok(())
}

/// In glslc and in DXC, the flag that drops warnings wins wherever it stands.
fn deny_warnings(options: &mut Options, _: &mut Values) -> Result<(), String> {
    if options.warnings != Warnings::Allow {
        options.warnings = Warnings::Deny;
    }
    Ok(())
}

/// It does not take back a flag that asks for more.
fn debug_lines(options: &mut Options, _: &mut Values) -> Result<(), String> {
    options.debug = options.debug.max(Debugging::Lines);
    Ok(())
}

fn shift(options: &mut Options, values: &mut Values) -> Result<(), String> {
    let letter = values.flag.split('-').nth(2).unwrap_or_default();
    let shift = Shift {
        kind: letter.parse().map_err(about(values))?,
        amount: values.number()?,
        space: match values.optional(|word| (word == "all").then_some(())) {
            Some(()) => None,
            None => Some(values.number()?),
        },
    };
    shift.add_to(&mut options.shifts);
    Ok(())
}
