//! `#include` through the user's callback.

use std::rc::Rc;

use crate::{Include, Included, Includer};

/// The form of an `#include` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IncludeType {
    /// `#include "name"`.
    Relative,
    /// `#include <name>`.
    Standard,
}

/// The file that an `#include` line stands for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ResolvedInclude {
    /// A name that no other file has, such as its absolute path. It must not be empty.
    pub resolved_name: String,
    /// Its text.
    pub content: String,
}

/// The file, or why there is none.
pub type IncludeCallbackResult = Result<ResolvedInclude, String>;

type Function<'a> = dyn Fn(&str, IncludeType, &str, usize) -> IncludeCallbackResult + 'a;

#[derive(Clone, Default)]
pub(super) struct Callback<'a>(pub(super) Option<Rc<Function<'a>>>);

impl Includer for Callback<'_> {
    fn include(&self, include: &Include<'_>) -> Result<Included, String> {
        let callback = self
            .0
            .as_ref()
            .ok_or("`set_include_callback` was not called")?;
        let from = include.from.to_string_lossy();
        let ask = |form| callback(include.name, form, &from, include.depth);
        let found = match include.is_angled {
            true => ask(IncludeType::Standard)?,
            false => ask(IncludeType::Relative).or_else(|relative| {
                ask(IncludeType::Standard).map_err(|standard| match standard == relative {
                    true => standard,
                    false => format!("{relative}\n{standard}"),
                })
            })?,
        };
        match found.resolved_name.as_str() {
            "" => Err("the include callback gave an empty `resolved_name`".to_owned()),
            _ => Ok(Included::new(found.resolved_name, found.content)),
        }
    }
}
