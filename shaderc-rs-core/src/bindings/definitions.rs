//! The Rust types of one module, each defined once however many stages and variants have it.
//!
//! A type's name is settled last, as it depends on where the definition goes. Until then, source
//! text holds a *mention*: the definition's key between two NULs, which no name or comment has.

use std::fmt::Write;

use super::ALLOWED;
use super::text::{Scope, camel_case, indent};
use crate::hash::{Map, fingerprint};

/// How a definition mentions itself.
pub(super) const THIS: &str = "\0\0";

/// The module that holds the types of shared headers, beside those of the shaders.
const SHARED: &str = "__shared";

struct Definition {
    /// Tells definitions apart by all but their comments.
    key: String,
    name: String,
    source: String,
    origin: Origin,
}

/// Where a type comes from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// Whether it and all that it mentions come from headers.
    pub(super) is_shared: bool,
    /// These tell it from other types of its name, as in `LightStd140` and `PushFrag`.
    pub(super) layout: &'static str,
    pub(super) stage: &'static str,
}

impl Origin {
    /// That of the types that stand in for what Rust lacks.
    pub(super) const SUPPORT: Self = Self {
        is_shared: true,
        layout: "",
        stage: "",
    };
}

/// A name for each type. Where several want one, none gets it: code that meant one of them must not
/// compile with another.
pub(super) fn distinct_names(types: &[(&str, Origin)], scope: &mut Scope) -> Vec<String> {
    let mut namesakes = Map::<&str, Vec<Origin>>::default();
    for &(name, origin) in types {
        namesakes.entry(name).or_default().push(origin);
    }
    let claim = |&(name, own): &(&str, Origin)| {
        let (alike, unlike): (Vec<&Origin>, Vec<_>) = namesakes[name]
            .iter()
            .partition(|it| it.layout == own.layout);
        let layout = if unlike.is_empty() { "" } else { own.layout };
        let stage = if alike.iter().all(|it| it.stage == own.stage) {
            ""
        } else {
            own.stage
        };
        scope.claim(&format!("{name}{layout}{}", camel_case(stage)))
    };
    types.iter().map(claim).collect()
}

/// In an order in which each mentions only earlier ones.
#[derive(Default)]
pub(super) struct Definitions {
    list: Vec<Definition>,
    by_key: Map<String, usize>,
}

/// The definition of a type that several shaders may have, in a module of its own.
#[derive(Clone, Debug, Hash)]
pub struct SharedType {
    /// The same for the same type.
    pub key: String,
    /// The contents of its module.
    pub source: String,
}

/// The module that generated modules take their shared types from.
pub fn shared_module(types: &[&SharedType]) -> String {
    let mut module = format!("{ALLOWED}\nmod {SHARED} {{\n");
    for SharedType { key, source } in types {
        let _ = write!(module, "pub mod {key} {{\n{source}}}\n");
    }
    module + "}\n"
}

impl Definitions {
    /// Returns a mention of it.
    pub(super) fn add(&mut self, name: &str, source: String, mut origin: Origin) -> String {
        let code: Vec<_> = (source.lines().map(str::trim_ascii_start))
            .filter(|line| !line.starts_with("///"))
            .collect();
        let key = format!("t{:016x}", fingerprint(&(name, code)));
        let mention = format!("\0{key}\0");
        let mut mentioned = source.split('\0').skip(1).step_by(2);
        origin.is_shared &= mentioned.all(|key| key.is_empty() || self.get(key).origin.is_shared);
        match self.by_key.get(&key) {
            Some(&known) => self.list[known].origin.is_shared |= origin.is_shared,
            None => {
                self.by_key.insert(key.clone(), self.list.len());
                self.list.push(Definition {
                    key,
                    name: name.to_owned(),
                    source,
                    origin,
                });
            }
        }
        mention
    }

    fn get(&self, key: &str) -> &Definition {
        &self.list[self.by_key[key]]
    }

    /// Names the types. With `to_root`, the way to the module that [`shared_module`] is put in,
    /// those of headers are taken from there.
    pub(super) fn settle(&self, scope: &mut Scope, to_root: Option<&str>) -> Settled {
        let mut settled = Settled::default();
        let wanted: Vec<_> = self.list.iter().map(|it| (&*it.name, it.origin)).collect();
        for (definition, local) in self.list.iter().zip(distinct_names(&wanted, scope)) {
            let key = &definition.key;
            settled.names.insert(key.clone(), local.clone());
            match to_root.filter(|_| definition.origin.is_shared) {
                Some(to_root) => {
                    let alone = |key: &str| Scope::of_types().claim(&self.get(key).name);
                    let name = alone(key);
                    let _ = writeln!(
                        settled.source,
                        "pub use {to_root}{SHARED}::{key}::{name} as {local};"
                    );
                    let path = |key: &str| format!("super::{key}::{}", alone(key));
                    settled.shared.push(SharedType {
                        key: key.clone(),
                        source: indent(&fill(&definition.source, &name, &path)),
                    });
                }
                None => {
                    let source = fill(&definition.source, &local, &|key| {
                        settled.names[key].clone()
                    });
                    settled.source += &source;
                }
            }
        }
        settled
    }
}

/// Definitions with their names.
#[derive(Default)]
pub(super) struct Settled {
    pub(super) source: String,
    pub(super) shared: Vec<SharedType>,
    names: Map<String, String>,
}

impl Settled {
    pub(super) fn name(&self, mention: &str) -> &str {
        &self.names[mention.trim_matches('\0')]
    }
}

fn fill(source: &str, this: &str, name: &dyn Fn(&str) -> String) -> String {
    let mut filled = String::new();
    for (index, part) in source.split('\0').enumerate() {
        match part {
            _ if index % 2 == 0 => filled += part,
            "" => filled += this,
            key => filled += &name(key),
        }
    }
    filled
}
