//! Writes a stage's forms in other languages, with where each wants its resources.

use std::fmt::Write;

use super::Module;
use super::variants::Key;
use crate::diagnostic::Message;
use crate::options::{OutputLanguage, Slot};
use crate::translate::{Place, Resource, Translation, translate};

/// Adds to the `code` of each stage its items in all languages, and yields the types that they share.
pub(super) fn add(
    module: &Module,
    mut code: Vec<String>,
    key: Option<&Key>,
) -> Result<(Vec<String>, String), Message> {
    let stages = &module.stages;
    for &language in module.languages {
        let pipeline = |variant| Vec::from_iter(stages.iter().map(|it| it.reflected[variant]));
        let variants = 0..stages[0].reflected.len();
        let variants = variants.map(|variant| translate(&pipeline(variant), language));
        let variants = variants.collect::<Result<Vec<_>, _>>()?;
        for (at, source) in code.iter_mut().enumerate() {
            let own = Vec::from_iter(variants.iter().map(|pipeline| &pipeline[at]));
            *source += &items(language, &own, key);
            if language == OutputLanguage::Wgsl && module.extras.wgpu {
                *source += &wgpu_module(stages[at].name, key);
            }
        }
    }
    let support = module
        .languages
        .first()
        .map(|_| include_str!("support/translated.rs.in"));
    Ok((code, support.unwrap_or_default().to_owned()))
}

fn items(language: OutputLanguage, variants: &[&Translation], key: Option<&Key>) -> String {
    let (name, language) = (language.name(), language.prose());
    let mut source = String::new();
    let mut item = |about: &str, suffix, ty: &str, value: fn(&Translation) -> String| {
        let values = Vec::from_iter(variants.iter().map(|variant| value(variant)));
        let (name, first) = (format!("{name}{suffix}"), &values[0]);
        let constant = name.to_ascii_uppercase();
        let which = key.map_or("", |_| ", in the first variant");
        let _ = writeln!(
            source,
            "/// {about}{which}.\npub const {constant}: &{ty} = {first};"
        );
        source
            .extend(key.map(|key| key.function(about, &name, &format!("&'static {ty}"), &values)));
    };
    item(&format!("The shader in {language}"), "", "str", |it| {
        format!("{:?}", it.source)
    });
    item(
        &format!("Where the {language} wants each resource"),
        "_bindings",
        "[translated::Place]",
        |it| format!("&[\n{}]", String::from_iter(it.places.iter().map(place))),
    );
    let (constant, entry) = (name.to_ascii_uppercase(), &variants[0].entry);
    let _ = writeln!(
        source,
        "/// The name of the entry point in {language}.\npub const {constant}_ENTRY: &str = {entry:?};"
    );
    source
}

fn place(place: &Place) -> String {
    let slot = |slot: &Slot| format!("({}, {})", slot.set, slot.binding);
    let resource = match &place.resource {
        Resource::Descriptor(descriptor) => format!("Descriptor({})", slot(descriptor)),
        Resource::Combined { texture, sampler } => {
            format!(
                "Combined {{ texture: {}, sampler: {} }}",
                slot(texture),
                slot(sampler)
            )
        }
        Resource::PushConstants => "PushConstants".to_owned(),
        Resource::Sizes(buffers) => {
            format!(
                "Sizes(&[{}])",
                Vec::from_iter(buffers.iter().map(slot)).join(", ")
            )
        }
    };
    format!(
        "translated::Place {{ resource: translated::Resource::{resource}, index: {}, name: {:?} }},\n",
        place.index, place.name
    )
}

/// `create_module`, which gives a browser WGSL and every other platform SPIR-V.
fn wgpu_module(label: &str, key: Option<&Key>) -> String {
    let (parameter, wgsl, spirv) = match key {
        None => ("", "WGSL", "SPIRV"),
        Some(key) if key.is_total => (", variant: Variant", "wgsl(variant)", "spirv(variant)"),
        Some(_) => (", variant: Variant", "wgsl(variant)?", "spirv(variant)?"),
    };
    let module = format!(
        "device.create_shader_module(::wgpu::ShaderModuleDescriptor {{ label: Some({label:?}), source }})"
    );
    let (unless, ty, module) = match key.is_none_or(|key| key.is_total) {
        true => ("", "::wgpu::ShaderModule", module),
        false => (
            ", unless it is excluded",
            "Option<::wgpu::ShaderModule>",
            format!("Some({module})"),
        ),
    };
    format!(
        "/// The shader for wgpu{unless}: from WGSL on the web, and from SPIR-V elsewhere.
        pub fn create_module(device: &::wgpu::Device{parameter}) -> {ty} {{
            #[cfg(target_family = \"wasm\")]
            let source = ::wgpu::ShaderSource::Wgsl({wgsl}.into());
            #[cfg(not(target_family = \"wasm\"))]
            let source = ::wgpu::ShaderSource::SpirV({spirv}.into());
            {module}
        }}\n"
    )
}
