//! Writes the numbers that an application would otherwise type again.

use std::fmt::Write;

use super::messages;
use super::text::{constant_name, doc, markdown};
use crate::diagnostic::Message;
use crate::hash::Map;
use crate::options::Stage;
use crate::reflect::pipeline::{Demands, Reflected};
use crate::source::Span;

struct Constant<'a> {
    /// In the shader.
    name: &'a str,
    suffix: &'static str,
    value: u32,
    /// What the value is of the named thing.
    meaning: &'static str,
    comment: &'a str,
    span: Span,
}

fn of_stage(stage: &Reflected) -> Vec<Constant<'_>> {
    let interface = &stage.interface;
    let mut constants = Vec::new();
    let mut add = |name, comment, span, (suffix, meaning, value)| {
        constants.push(Constant {
            name,
            suffix,
            value,
            meaning,
            comment,
            span,
        });
    };
    for it in &interface.descriptors {
        add(
            &it.name,
            &it.comment,
            it.span,
            ("SET", "descriptor set", it.set),
        );
        add(
            &it.name,
            &it.comment,
            it.span,
            ("BINDING", "binding", it.binding),
        );
    }
    for it in &interface.specialization_constants {
        add(
            &it.name,
            &it.comment,
            it.span,
            ("ID", "specialization id", it.id),
        );
    }
    let ports = match interface.stage {
        Stage::Vertex => &interface.inputs[..],
        Stage::Fragment => &interface.outputs,
        _ => &[],
    };
    for it in ports {
        let name = it.name.rsplit('.').next().unwrap_or_default();
        add(
            name,
            &it.comment,
            it.span,
            ("LOCATION", "location", it.location),
        );
    }
    constants.retain(|constant| constant.name.contains(char::is_alphanumeric));
    constants
}

/// The constants of `stages`. A name that would have several values is left out, and is an error
/// if they `are_variants` and two of them give it those.
pub(super) fn write(stages: &[&Reflected], are_variants: bool) -> Result<String, Message> {
    let mut known = Map::<String, (&Reflected, Constant, bool)>::default();
    let mut order = Vec::new();
    for &stage in stages {
        for constant in of_stage(stage) {
            let name = constant_name(constant.name, constant.suffix);
            match known.get_mut(&name) {
                Some((_, first, _)) if first.value == constant.value => {}
                Some((owner, _, false)) if are_variants && !std::ptr::eq(*owner, stage) => {
                    return Err(stage.render(&messages::varies(constant.name, constant.span)));
                }
                Some((.., is_ambiguous)) => *is_ambiguous = true,
                None => {
                    order.push(name.clone());
                    known.insert(name, (stage, constant, false));
                }
            }
        }
    }
    let mut source = String::new();
    for name in order {
        if let (_, constant, false) = &known[&name] {
            let about = format!("The {} of {}.", constant.meaning, markdown(constant.name));
            source += &doc(constant.comment, &about);
            let _ = writeln!(source, "pub const {name}: u32 = {};", constant.value);
        }
    }
    let Demands {
        features,
        extensions,
    } = Demands::of(stages);
    Ok(format!(
        "{source}/// The device features to enable, as Vulkan names them.
        pub const FEATURES: &[&str] = &{features:?};
        /// The device extensions to enable.
        pub const EXTENSIONS: &[&str] = &{extensions:?};\n"
    ))
}
