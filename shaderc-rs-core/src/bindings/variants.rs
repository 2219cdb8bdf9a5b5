//! Axes of defines, their combinations, and the Rust key that picks one.

use std::fmt::Write;

use super::text::{Scope, camel_case, markdown, snake_case};
use crate::options::OptionError;

const MOST_COMBINATIONS: usize = 4096;

/// A value of an axis is written as `true`, as `false` for undefined, or as this and then text.
pub(crate) const TEXT_MARK: char = '=';

#[derive(Clone)]
struct Axis {
    name: String,
    values: Vec<String>,
}

impl Axis {
    fn is_switch(&self) -> bool {
        self.values
            .iter()
            .all(|value| !value.starts_with(TEXT_MARK))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Variants {
    axes: Vec<Axis>,
    /// Each has names and values in turn.
    exclusions: Vec<Vec<String>>,
}

/// For each axis, the index of a value.
pub(crate) type Combination = Vec<usize>;

impl Variants {
    /// In place of an earlier axis of that name. Without values, it is off and on.
    pub(crate) fn add_axis(&mut self, name: &str, values: &[String]) -> Result<(), OptionError> {
        let repeated = (1..values.len()).find(|&at| values[..at].contains(&values[at]));
        if let Some(at) = repeated {
            let value = shown(&values[at]);
            return Err(OptionError::new(format!(
                "`{name}` has the value `{value}` twice"
            )));
        }
        self.axes.retain(|earlier| earlier.name != name);
        self.axes.push(Axis {
            name: name.to_owned(),
            values: match values {
                [] => vec![false.to_string(), true.to_string()],
                _ => values.to_vec(),
            },
        });
        Ok(())
    }

    pub(crate) fn exclude(&mut self, pairs: &[String]) {
        self.exclusions.push(pairs.to_vec());
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.axes.is_empty()
    }

    /// The macros that vary.
    pub(crate) fn axes(&self) -> Vec<&str> {
        self.axes.iter().map(|axis| axis.name.as_str()).collect()
    }

    /// Those that are not excluded. The last axis changes fastest.
    pub(crate) fn combinations(&self) -> Result<Vec<Combination>, String> {
        let exclusions = self.exclusions.iter().map(|pairs| self.exclusion(pairs));
        let exclusions = exclusions
            .collect::<Result<Vec<_>, _>>()
            .map_err(|it| it.to_string())?;
        let mut all = vec![Vec::new()];
        for axis in &self.axes {
            let longer = |start: &Combination| {
                let values = 0..axis.values.len();
                values
                    .map(|value| [start, &[value][..]].concat())
                    .collect::<Vec<_>>()
            };
            all = all.iter().flat_map(longer).collect();
            all.retain(|start| {
                let matches = |&(axis, value): &(usize, usize)| start.get(axis) == Some(&value);
                !exclusions.iter().any(|pairs| pairs.iter().all(matches))
            });
            if all.len() > MOST_COMBINATIONS {
                return Err(format!("there are more than {MOST_COMBINATIONS} variants"));
            }
        }
        match all.is_empty() {
            true => Err("every variant is excluded".to_owned()),
            false => Ok(all),
        }
    }

    /// The indices of axes and of their values.
    fn exclusion(&self, pairs: &[String]) -> Result<Vec<(usize, usize)>, OptionError> {
        let find = |what: &str, wanted: &str, choices: Vec<&str>| {
            let found = choices.iter().position(|&choice| choice == wanted);
            found.ok_or_else(|| OptionError::unknown(what, wanted, &choices))
        };
        let pair = |[name, value]: &[String; 2]| {
            let names = self.axes.iter().map(|axis| axis.name.as_str());
            let axis = find("axis of variants", name, names.collect())?;
            let values = self.axes[axis].values.iter().map(|value| shown(value));
            Ok((
                axis,
                find(&format!("`{name}` value"), shown(value), values.collect())?,
            ))
        };
        pairs.as_chunks().0.iter().map(pair).collect()
    }

    fn values<'a>(&'a self, combination: &'a [usize]) -> impl Iterator<Item = (&'a str, &'a str)> {
        let values = self.axes.iter().zip(combination);
        values.map(|(axis, &value)| (axis.name.as_str(), axis.values[value].as_str()))
    }

    /// The name of each macro, and its value unless it is undefined.
    pub(crate) fn defines(&self, combination: &[usize]) -> Vec<Vec<String>> {
        let define = |(name, value): (&str, &str)| match value {
            "false" => vec![name.to_owned()],
            "true" => vec![name.to_owned(), "1".to_owned()],
            text => vec![name.to_owned(), shown(text).to_owned()],
        };
        self.values(combination).map(define).collect()
    }

    /// For messages: `STEPS = 4, FOG = true`.
    pub(crate) fn describe(&self, combination: &[usize]) -> String {
        let values = self.values(combination);
        let values: Vec<_> = values
            .map(|(name, value)| format!("{name} = {}", shown(value)))
            .collect();
        values.join(", ")
    }

    /// Defines `Variant`, and an enum for each axis that is more than a switch.
    pub(super) fn key(&self, combinations: &[Combination], scope: &mut Scope) -> Key {
        scope.claim("Variant");
        let (mut source, mut fields, mut field_names) =
            (String::new(), String::new(), Scope::default());
        let mut spellings: Vec<Vec<String>> = Vec::new();
        for axis in &self.axes {
            let (ty, values) = match axis.is_switch() {
                true => ("bool".to_owned(), axis.values.clone()),
                false => enumeration(axis, scope, &mut source),
            };
            let field = field_names.claim(&snake_case(&axis.name));
            let _ = writeln!(
                fields,
                "/// The macro {}.\npub {field}: {ty},",
                markdown(&axis.name)
            );
            spellings.push(
                values
                    .iter()
                    .map(|value| format!("{field}: {value}"))
                    .collect(),
            );
        }
        let pattern = |combination: &Combination| {
            let fields = spellings.iter().zip(combination);
            let fields: Vec<_> = fields
                .map(|(values, &value)| values[value].as_str())
                .collect();
            format!("Variant {{ {} }}", fields.join(", "))
        };
        let patterns: Vec<_> = combinations.iter().map(pattern).collect();
        let _ = writeln!(
            source,
            "/// Picks a variant.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct Variant {{
                {fields}}}
            impl Variant {{
                /// All that were compiled.
                pub const ALL: &[Self] = &[
                    {},
                ];
            }}",
            patterns.join(",\n")
        );
        let count = |axis: &Axis| {
            if axis.is_switch() {
                2
            } else {
                axis.values.len()
            }
        };
        let possible = self.axes.iter().map(count).fold(1, usize::saturating_mul);
        Key {
            source,
            is_total: patterns.len() == possible,
            patterns,
        }
    }
}

fn shown(value: &str) -> &str {
    value.strip_prefix(TEXT_MARK).unwrap_or(value)
}

/// Adds the definition to `source`. Returns its name, and the paths of its values.
fn enumeration(axis: &Axis, scope: &mut Scope, source: &mut String) -> (String, Vec<String>) {
    let ty = scope.claim(&camel_case(&axis.name));
    let (mut names, mut paths) = (Scope::default(), Vec::new());
    let _ = writeln!(
        source,
        "/// The values of {}.\n#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]\npub enum {ty} {{",
        markdown(&axis.name)
    );
    for value in &axis.values {
        let (name, meaning) = match value.as_str() {
            "false" => ("Undefined".to_owned(), "Not defined".to_owned()),
            "true" => ("Defined".to_owned(), "Defined as 1".to_owned()),
            text => (
                camel_case(&text.replace('-', " minus ")),
                format!("Defined as {}", markdown(shown(text))),
            ),
        };
        let prefix = if name.starts_with(char::is_alphabetic) {
            ""
        } else {
            "V"
        };
        let name = names.claim(&format!("{prefix}{name}"));
        let _ = writeln!(source, "/// {meaning}.\n{name},");
        paths.push(format!("{ty}::{name}"));
    }
    *source += "}\n";
    (ty, paths)
}

/// The type `Variant`.
pub(super) struct Key {
    pub(super) source: String,
    /// One for each combination.
    patterns: Vec<String>,
    /// Whether every value of the type is a combination.
    pub(super) is_total: bool,
}

impl Key {
    /// A function from a variant to one of `values`, which is optional if some are excluded.
    pub(super) fn function(&self, about: &str, name: &str, ty: &str, values: &[String]) -> String {
        let mut arms = String::new();
        for (pattern, value) in self.patterns.iter().zip(values) {
            let _ = match self.is_total {
                true => writeln!(arms, "{pattern} => {value},"),
                false => writeln!(arms, "{pattern} => Some({value}),"),
            };
        }
        let (unless, ty, rest) = match self.is_total {
            true => ("", ty.to_owned(), ""),
            false => (
                ", unless it is excluded",
                format!("Option<{ty}>"),
                "_ => None,\n",
            ),
        };
        format!(
            "/// {about}{unless}.
            pub const fn {name}(variant: Variant) -> {ty} {{
                match variant {{
                    {arms}{rest}}}
            }}\n"
        )
    }
}
