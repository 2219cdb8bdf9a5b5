//! Writes the numbers that an application would otherwise type again.

use std::fmt::Write;

use super::messages;
use super::text::{constant_name, doc, markdown, value_name};
use super::values::typed_value;
use crate::diagnostic::Message;
use crate::hash::Map;
use crate::options::{OutputLanguage, Stage};
use crate::pipeline::Reflected;
use crate::source::Span;

/// The constants that a module may have whatever its shader declares.
const RESERVED: &str = "SPIRV ENTRY ENTRY_C STAGE STAGES RECIPE WORKGROUP_SIZE FEATURES EXTENSIONS \
    WGSL WGSL_ENTRY WGSL_BINDINGS MSL MSL_ENTRY MSL_BINDINGS HLSL HLSL_ENTRY HLSL_BINDINGS \
    GLSL_ES GLSL_ES_ENTRY GLSL_ES_BINDINGS";

/// One variant of one stage.
#[derive(Clone)]
pub(super) struct Source<'a> {
    pub(super) reflected: &'a Reflected,
    /// The Rust names of those of its enums that have one.
    pub(super) enums: Vec<Option<&'a str>>,
}

struct Item<'a> {
    name: String,
    ty: String,
    value: String,
    doc: String,
    /// The name and the place of the thing that it is a number of. `None` for the shader's own constant.
    subject: Option<(&'a str, Span)>,
}

/// Sets, bindings, ids and locations.
fn places(stage: &Reflected) -> Vec<Item<'_>> {
    let interface = &stage.interface;
    let mut rows = Vec::new();
    for it in &interface.descriptors {
        let subject = (&*it.name, &it.comment, it.span);
        rows.push((subject, "SET", "descriptor set", it.set));
        rows.push((subject, "BINDING", "binding", it.binding));
    }
    for it in &interface.specialization_constants {
        rows.push((
            (&it.name, &it.comment, it.span),
            "ID",
            "specialization id",
            it.id,
        ));
    }
    let ports = match interface.stage {
        Stage::Vertex => &interface.inputs[..],
        Stage::Fragment => &interface.outputs,
        _ => &[],
    };
    for it in ports {
        let name = it.name.rsplit('.').next().unwrap_or_default();
        rows.push((
            (name, &it.comment, it.span),
            "LOCATION",
            "location",
            it.location,
        ));
    }
    rows.retain(|((name, ..), ..)| name.contains(char::is_alphanumeric));
    let items = rows
        .into_iter()
        .map(|((name, comment, span), suffix, meaning, value)| Item {
            name: constant_name(name, suffix),
            ty: "u32".to_owned(),
            value: value.to_string(),
            doc: doc(comment, &format!("The {meaning} of {}.", markdown(name))),
            subject: Some((name, span)),
        });
    items.collect()
}

/// The shader's own constants, but for the macros that are `axes` of variants.
fn values<'a>(source: &Source<'a>, axes: &[&str]) -> Vec<Item<'a>> {
    let interface = &source.reflected.interface;
    let unnamed = interface.enums.iter().filter(|it| it.name.is_empty());
    let all = interface
        .constants
        .iter()
        .chain(unnamed.flat_map(|it| &it.enumerators));
    let items = all.filter(|it| !axes.contains(&&*it.name)).map(|it| {
        let (ty, value) = typed_value(it, it.enumeration.and_then(|at| source.enums[at]));
        Item {
            name: value_name(&it.name),
            ty,
            value,
            doc: doc(
                &it.comment,
                &format!("The shader's {}.", markdown(&it.name)),
            ),
            subject: None,
        }
    });
    items
        .filter(|it| it.name.contains(char::is_uppercase) && is_free(&it.name))
        .collect()
}

/// Whether `name` is none of the module's own, such as `SPIRV` or `WGSL_ENTRY`.
fn is_free(name: &str) -> bool {
    let stem = name
        .trim_end_matches("_ENTRY")
        .trim_end_matches("_BINDINGS");
    let is_translation = OutputLanguage::all().any(|it| it.name().eq_ignore_ascii_case(stem));
    RESERVED.split(' ').all(|it| it != name) && !name.starts_with("WORDS_") && !is_translation
}

/// The constants of `sources`. A name that would have several values is left out. That is an error
/// if they `are_variants` and two of them put one thing in different places.
pub(super) fn write(
    sources: &[Source],
    axes: &[&str],
    are_variants: bool,
) -> Result<String, Message> {
    let places = sources
        .iter()
        .map(|it| (it.reflected, places(it.reflected)));
    let values = sources.iter().map(|it| (it.reflected, values(it, axes)));
    // Each with where it is first met, and whether it is ambiguous.
    let mut items: Vec<(Item, &Reflected, bool)> = Vec::new();
    let mut by_name = Map::default();
    for (stage, found) in places.chain(values) {
        for item in found {
            let at = *by_name.entry(item.name.clone()).or_insert(items.len());
            let Some((first, owner, is_ambiguous)) = items.get_mut(at) else {
                items.push((item, stage, false));
                continue;
            };
            match item.subject {
                _ if (&first.ty, &first.value) == (&item.ty, &item.value) => {}
                Some((name, span))
                    if are_variants && !*is_ambiguous && !std::ptr::eq(*owner, stage) =>
                {
                    return Err(stage.render(&messages::varies(name, span)));
                }
                None if first.subject.is_some() => {}
                _ => *is_ambiguous = true,
            }
        }
    }
    let mut source = String::new();
    for (
        Item {
            name,
            ty,
            value,
            doc,
            ..
        },
        ..,
    ) in items.iter().filter(|it| !it.2)
    {
        let _ = writeln!(source, "{doc}pub const {name}: {ty} = {value};");
    }
    Ok(source)
}
