//! The enums and structs of one stage, in all its variants.

use std::fmt::Write;

use super::constants::Source;
use super::definitions::{Origin, Settled, distinct_names};
use super::structs::{self, Surroundings};
use super::text::{Scope, type_name};
use super::types::Types;
use super::{messages, values};
use crate::diagnostic::Message;
use crate::hash::{Map, Set};
use crate::pipeline::Reflected;

struct Defined {
    name: String,
    origin: Origin,
    mention: String,
}

#[derive(Default)]
pub(super) struct StageTypes {
    defined: Vec<Defined>,
    /// For each variant, a mention of those of its enums that have a type.
    enums: Vec<Vec<Option<String>>>,
}

impl StageTypes {
    /// Variants may add structs, but under one layout a name must mean the same in all that have it.
    pub(super) fn define(types: &mut Types, variants: &[&Reflected]) -> Result<Self, Message> {
        let mut all = Self::default();
        let mut earlier = Map::<(String, &str), Set<String>>::default();
        for variant in variants {
            let interface = &variant.interface;
            let stage = interface.stage.short_name();
            let mut enums = Vec::new();
            for found in &interface.enums {
                let (name, origin) = (type_name(&found.name), values::origin(found, stage));
                let ty = (!name.is_empty())
                    .then(|| values::define_enum(&mut types.definitions, found, origin));
                all.defined.extend(ty.clone().map(|ty| Defined {
                    name,
                    origin,
                    mention: ty.source,
                }));
                enums.push(ty);
            }
            let surroundings = Surroundings {
                stage,
                pushed: interface.push_constants,
                enums: &enums,
            };
            let mentions = structs::define(types, &interface.structs, &surroundings);
            let mentions = mentions.map_err(|problem| variant.render(&problem))?;
            all.enums
                .push(enums.into_iter().map(|ty| Some(ty?.source)).collect());

            let known = all.defined.len();
            for (found, mention) in interface.structs.iter().zip(mentions) {
                let (name, origin) = (type_name(&found.name), structs::origin(found, stage));
                match earlier.get(&(name.clone(), origin.layout)) {
                    Some(forms) if forms.contains(&mention) => {}
                    Some(_) => {
                        return Err(variant.render(&messages::varies(&found.name, found.span)));
                    }
                    None => all.defined.push(Defined {
                        name,
                        origin,
                        mention,
                    }),
                }
            }
            for Defined {
                name,
                origin,
                mention,
            } in &all.defined[known..]
            {
                earlier
                    .entry((name.clone(), origin.layout))
                    .or_default()
                    .insert(mention.clone());
            }
        }
        Ok(all)
    }

    pub(super) fn sources<'a>(
        &self,
        variants: &[&'a Reflected],
        settled: &'a Settled,
    ) -> Vec<Source<'a>> {
        let source = |(&reflected, enums): (&&'a Reflected, &Vec<Option<String>>)| Source {
            reflected,
            enums: enums
                .iter()
                .map(|it| Some(settled.name(it.as_ref()?)))
                .collect(),
        };
        variants.iter().zip(&self.enums).map(source).collect()
    }

    /// Gives the stage its types under the names that they would have if it were alone.
    pub(super) fn reexports(&self, settled: &Settled) -> String {
        let (mut scope, mut seen, mut source) = (Scope::of_types(), Set::default(), String::new());
        scope.claim("Variant");
        let types: Vec<_> = self
            .defined
            .iter()
            .filter(|it| seen.insert(&it.mention))
            .collect();
        let wanted: Vec<_> = types.iter().map(|it| (&*it.name, it.origin)).collect();
        for (ty, name) in types.iter().zip(distinct_names(&wanted, &mut scope)) {
            let _ = writeln!(
                source,
                "pub use super::{} as {name};",
                settled.name(&ty.mention)
            );
        }
        source
    }
}
