//! Why a shader that compiles has no form in another language.

use std::error::Error;

use crate::diagnostic::{Message, codes};
use crate::options::{OutputLanguage, Slot};
use crate::pipeline::Reflected;
use crate::source::Sources;

codes! {
    TRANSLATION_TARGET: Error,
    UNTRANSLATABLE: Error,
    UNTRANSLATABLE_ARRAY: Error,
    TOO_MANY_TO_TRANSLATE: Error,
    NOT_IN_BROWSERS: Error,
}

pub(super) fn wrong_target(language: OutputLanguage) -> Message {
    let title = format!("{} is written only for the target `wgpu`", language.prose());
    let problem = TRANSLATION_TARGET
        .says(title)
        .help("state that target, or none");
    problem.render(&Sources::new())
}

pub(super) fn untranslatable(
    stage: &Reflected,
    language: OutputLanguage,
    error: &dyn Error,
) -> Message {
    let title = format!("this shader cannot be written in {}", language.prose());
    let causes = std::iter::successors(Some(error), |&error| error.source());
    let causes = Vec::from_iter(causes.map(ToString::to_string)).join(": ");
    let problem = UNTRANSLATABLE.says(title).at(stage.entry_span());
    stage.render(&problem.note(format!("naga says: {causes}")))
}

pub(super) fn array(stage: &Reflected, language: OutputLanguage, slot: Slot) -> Message {
    let mut descriptors = stage.interface.descriptors.iter();
    let array = descriptors.find(|it| (it.set, it.binding) == (slot.set, slot.binding));
    let title = format!(
        "an array of resources cannot be written in {}",
        language.prose()
    );
    let problem = UNTRANSLATABLE_ARRAY.says(title);
    let problem = problem.at(array.map_or(stage.entry_span(), |array| array.span));
    stage.render(&problem.help("use one texture with layers, or a binding for each"))
}

pub(super) fn too_many(
    stage: &Reflected,
    language: OutputLanguage,
    what: &str,
    most: u32,
) -> Message {
    let title = format!(
        "{} has room for {most} {what}s, and this needs more",
        language.prose()
    );
    stage.render(&TOO_MANY_TO_TRANSLATE.says(title).at(stage.entry_span()))
}

pub(super) fn native_only(stage: &Reflected, language: OutputLanguage, feature: &str) -> Message {
    let problem = NOT_IN_BROWSERS.says(format!(
        "this shader uses {feature}, which {} lacks",
        language.prose()
    ));
    let problem = problem.at(stage.entry_span());
    stage.render(&problem.note("native wgpu takes it, as SPIR-V"))
}
