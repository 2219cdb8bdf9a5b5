//! How one shader was built, in a form that generated code can hold without naming the compiler.

use super::{Project, Settings};
use crate::pipeline::{PipelineLayout, Reflected};
use crate::reflect::{DataType, Descriptor, Enum, Field, Interface, Port, Struct};

/// Starts a recipe, and changes with its form.
const HEADING: &str = concat!("shaderc-rs ", env!("CARGO_PKG_VERSION"));

/// Parts the words of one line of a recipe. No path holds it.
const SEPARATOR: &str = "\0";

#[derive(Debug, Default)]
pub(crate) struct Recipe {
    pub(crate) project: Project,
    pub(crate) name: String,
    pub(crate) settings: Settings,
    /// What the Rust side provides for. A new interface may have no other [`facts`].
    pub(crate) facts: Vec<String>,
}

impl Recipe {
    pub(super) fn new(
        project: &Project,
        name: &str,
        settings: Settings,
        stage: &Reflected,
        layout: Option<&PipelineLayout>,
    ) -> Self {
        let bit = stage.interface.stage.vulkan_bit();
        let is_visible = |descriptor: &Descriptor| {
            let mut bindings = layout.iter().flat_map(|layout| &layout.bindings);
            let place = |it: &Descriptor| (it.set, it.binding);
            !bindings.any(|it| place(it.descriptor()) == place(descriptor) && it.stages & bit == 0)
        };
        Self {
            project: project.clone(),
            name: name.to_owned(),
            settings,
            facts: facts(&stage.interface, &is_visible),
        }
    }

    /// An expression of type `&[&str]`.
    pub(super) fn to_rust(&self) -> String {
        let mut lines = vec![HEADING.to_owned()];
        let mut add = |words: &[&str]| lines.push(words.join(SEPARATOR));
        add(&["source", &self.project.root.to_string_lossy(), &self.name]);
        if let Some(out_dir) = &self.project.out_dir {
            add(&["out_dir", &out_dir.to_string_lossy()]);
        }
        for library in &self.project.libraries {
            add(&["library", &library.name, &library.folder.to_string_lossy()]);
        }
        for (name, words) in &self.settings.0 {
            add(&["option", name, &words.join(SEPARATOR)]);
        }
        for fact in &self.facts {
            add(&["fact", fact]);
        }
        format!("&{lines:?}")
    }

    /// `None` if another compiler wrote it.
    #[cfg(feature = "hot-reload")]
    pub(crate) fn parse(lines: &[&str]) -> Option<Self> {
        let mut recipe = Self::default();
        for line in lines.strip_prefix(&[HEADING])? {
            match *line.split(SEPARATOR).collect::<Vec<_>>() {
                ["source", root, name] => {
                    (recipe.project.root, recipe.name) = (root.into(), name.into())
                }
                ["out_dir", folder] => recipe.project.out_dir = Some(folder.into()),
                ["library", name, folder] => recipe.project.libraries.push(super::Library {
                    name: name.into(),
                    folder: folder.into(),
                }),
                ["option", name, ref words @ ..] => {
                    let words = words.iter().map(|&word| word.to_owned()).collect();
                    recipe.settings.push(name, words).ok()?;
                }
                ["fact", fact] => recipe.facts.push(fact.to_owned()),
                _ => return None,
            }
        }
        Some(recipe)
    }
}

/// All that the interface asks of the application and of the other stages, a phrase for each thing.
pub(crate) fn facts(interface: &Interface, is_used: &dyn Fn(&Descriptor) -> bool) -> Vec<String> {
    let structs = &interface.structs;
    let block = |index: Option<usize>| {
        index.map_or(String::new(), |it| format!(" of `{}`", structs[it].name))
    };
    let port = |port: &Port| {
        let ty = port.ty.describe(structs);
        format!("`{ty}` at location {}.{}", port.location, port.component)
    };
    let outputs: Vec<_> = interface.outputs.iter().map(port).collect();
    let mut facts = vec![
        format!("the stage: {}", interface.stage.prose()),
        format!("the outputs: {}", outputs.join(", ")),
    ];
    facts.extend(
        interface
            .workgroup_size
            .map(|size| format!("the workgroup size: {size:?}")),
    );
    facts.extend(
        interface
            .inputs
            .iter()
            .map(|it| format!("an input: {}", port(it))),
    );
    facts.extend(
        interface
            .features
            .iter()
            .map(|name| format!("a device feature: {name}")),
    );
    let extensions = interface.device_extensions.iter();
    facts.extend(extensions.map(|name| format!("a device extension: {name}")));
    for (what, index) in [
        ("push constants", interface.push_constants),
        ("record", interface.shader_record),
    ] {
        facts.extend(index.map(|_| format!("the {what}: a block{}", block(index))));
    }
    for it in &interface.specialization_constants {
        facts.push(format!(
            "specialization constant {}: `{}: {}`",
            it.id, it.name, it.scalar
        ));
    }
    for it in &interface.descriptors {
        let place = format!("binding {} of set {}", it.binding, it.set);
        let mut traits = vec![it.to_string()];
        traits.extend(it.is_comparison.then(|| "for comparisons".to_owned()));
        facts.push(format!(
            "{place}: `{}`, {}{}",
            it.name,
            traits.join(" "),
            block(it.block)
        ));
        let accesses = [
            (is_used(it), "use"),
            (it.is_writable, "writing"),
            (it.is_readable, "reading"),
        ];
        let accesses = accesses.iter().filter(|access| access.0);
        facts.extend(accesses.map(|access| format!("the {} of {place}", access.1)));
    }
    facts.extend(structs.iter().map(|it| members(it, structs)));
    for found in structs.iter().flat_map(|it| &it.fields).flat_map(enums_in) {
        let Enum {
            name, enumerators, ..
        } = &interface.enums[found];
        facts.extend(
            enumerators
                .iter()
                .map(|it| format!("`{}` of `{name}`: {}", it.name, it.bits[0])),
        );
    }
    facts
}

fn enums_in(field: &Field) -> impl Iterator<Item = usize> {
    let of_bits = field.bit_fields.iter().filter_map(|it| it.enumeration);
    of_bits.chain(field.enumeration)
}

fn members(found: &Struct, structs: &[Struct]) -> String {
    let members = found.fields.iter().map(|field| {
        let stride = match field.ty {
            DataType::Array { stride, .. } => format!(" every {stride}"),
            DataType::Matrix(matrix) => format!(" every {}", matrix.stride),
            _ => String::new(),
        };
        let bits = field.bit_fields.iter();
        let bits: String = bits
            .map(|it| format!(" with `{} : {}` at bit {}", it.name, it.width, it.first))
            .collect();
        format!(
            "`{}: {}` at {}{stride}{bits}",
            field.name,
            field.ty.describe(structs),
            field.offset
        )
    });
    format!(
        "`{}`: {}",
        found.name,
        members.collect::<Vec<_>>().join(", ")
    )
}
