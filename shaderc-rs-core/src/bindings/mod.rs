//! Rust source from compiled shaders, for the macros, the helper and the command alike.

mod ash;
mod bit_fields;
mod constants;
mod definitions;
mod layouts;
mod members;
pub(crate) mod messages;
mod stage_types;
mod structs;
mod text;
#[cfg(feature = "translate")]
mod translations;
mod types;
mod values;
mod variants;
mod vertex;
mod wgpu;
mod words;

use std::fmt::Write;

pub use definitions::{SharedType, shared_module};
pub use text::{indent, markdown, module_name};
pub(crate) use variants::{Combination, TEXT_MARK, Variants};
pub use words::{WordWriter, word_literals};

use crate::diagnostic::Message;
use crate::options::Stage;
use crate::pipeline::{Demands, PipelineLayout, Reflected};
use crate::shader::Shader;
use constants::Source;
use definitions::Settled;
use stage_types::StageTypes;
use structs::Surroundings;
use text::Scope;
use types::Types;
use variants::Key;
use vertex::Vertex;

/// Stands before a generated module. Names are the shader's, and few programs use every item.
pub const ALLOWED: &str = "#[allow(dead_code, unused_imports, unused_variables, unused_qualifications, \
    unreachable_pub, nonstandard_style, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]";

/// What a module has beside its words.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras {
    pub(crate) types: bool,
    pub(crate) ash: bool,
    pub(crate) wgpu: bool,
    pub(crate) glam: bool,
}

/// How the place that takes the source wants it.
#[derive(Clone, Debug)]
pub struct Style {
    /// Writes the words.
    pub words: WordWriter,
    /// If types from headers are shared: how many modules lead from [`shared_module`]'s to this.
    pub depth: Option<usize>,
}

/// One source, compiled in every variant.
pub(crate) struct Compiled<'a> {
    pub(crate) name: &'a str,
    pub(crate) shaders: Vec<&'a Shader>,
    /// Empty if the module needs no interface.
    pub(crate) reflected: Vec<&'a Reflected>,
    /// For hot reload, an expression of type `&[&str]` for each variant.
    pub(crate) recipes: Vec<String>,
}

/// A module to write.
pub(crate) struct Module<'a> {
    /// In the order in which they run.
    pub(crate) stages: Vec<Compiled<'a>>,
    /// Whether each stage gets a module of its own.
    pub(crate) is_pipeline: bool,
    pub(crate) layout: Option<PipelineLayout<'a>>,
    pub(crate) variants: &'a Variants,
    pub(crate) combinations: &'a [Combination],
    pub(crate) extras: Extras,
    #[cfg(feature = "translate")]
    pub(crate) languages: &'a [crate::options::OutputLanguage],
    pub(crate) style: &'a Style,
}

impl Module<'_> {
    /// The items of the module, and the types that it expects to find shared.
    pub(crate) fn write(&self) -> Result<(String, Vec<SharedType>), Message> {
        let mut scope = Scope::of_types();
        let stage_names = self.stage_names(&mut scope);
        let key =
            (!self.variants.is_empty()).then(|| self.variants.key(self.combinations, &mut scope));
        let first = &self.stages[0];
        let vertex = match first.shaders[0].stage() {
            Stage::Vertex => Vertex::of(&first.reflected)?,
            _ => None,
        };
        let (settled, types) = self.types(vertex.as_ref(), &mut scope)?;
        let sources = self.stages.iter().zip(&types);
        let sources: Vec<_> = sources
            .map(|(stage, types)| types.sources(&stage.reflected, &settled))
            .collect();

        let code = self
            .stages
            .iter()
            .map(|stage| self.stage(stage, key.as_ref()));
        let code: Vec<_> = code.collect();
        #[cfg(not(feature = "translate"))]
        let mut source = String::new();
        #[cfg(feature = "translate")]
        let (code, mut source) = translations::add(self, code, key.as_ref())?;
        if self.is_pipeline {
            for (at, (stage, name)) in self.stages.iter().zip(&stage_names).enumerate() {
                let _ = write!(
                    source,
                    "/// Compiled from {}.\npub mod {name} {{\nuse super::*;\n{}{}{}}}\n",
                    markdown(stage.name),
                    code[at],
                    self.constants(&sources[at], true)?,
                    types[at].reexports(&settled)
                );
            }
            source += &list_of_stages(&stage_names);
        } else {
            source += &code[0];
        }
        source += &self.constants(&sources.concat(), !self.is_pipeline)?;
        source += key.as_ref().map_or("", |key| &key.source);
        source += &settled.source;
        if let Some(layout) = &self.layout {
            let stages: Vec<_> = self
                .stages
                .iter()
                .flat_map(|it| it.reflected.clone())
                .collect();
            if self.is_pipeline {
                source += &layouts::plain(layout);
            }
            if self.extras.ash {
                source +=
                    &ash::module(layout, &Demands::of(&stages, Some(layout)), vertex.as_ref())?;
            }
            if self.extras.wgpu {
                source += &wgpu::module(layout, &stages, vertex.as_ref())?;
            }
        }
        Ok((source, settled.shared))
    }

    /// `vert` and `frag`, or the files' names where a stage occurs twice.
    fn stage_names(&self, scope: &mut Scope) -> Vec<String> {
        let kind = |stage: &Compiled| stage.shaders[0].stage();
        let name = |stage: &Compiled| {
            let alike = self
                .stages
                .iter()
                .filter(|other| kind(other) == kind(stage));
            let file_name = stage.name.rsplit(['/', '\\']).next().unwrap_or_default();
            scope.claim(&match (alike.count(), stage.shaders[0].entry()) {
                (1, _) => kind(stage).short_name().to_owned(),
                (_, "main") => module_name(file_name).replace("r#", ""),
                (_, entry) => text::snake_case(entry),
            })
        };
        self.stages
            .iter()
            .filter(|_| self.is_pipeline)
            .map(name)
            .collect()
    }

    fn types(
        &self,
        vertex: Option<&Vertex>,
        scope: &mut Scope,
    ) -> Result<(Settled, Vec<StageTypes>), Message> {
        let mut types = Types {
            glam: self.extras.glam,
            ..Types::default()
        };
        if let Some(vertex) = vertex.filter(|_| self.extras.types) {
            let defined = structs::define(
                &mut types,
                std::slice::from_ref(&vertex.layout),
                &Surroundings::default(),
            );
            defined.map_err(|problem| self.stages[0].reflected[0].render(&problem))?;
        }
        let stages = self.stages.iter().map(|stage| match self.extras.types {
            true => StageTypes::define(&mut types, &stage.reflected),
            false => Ok(StageTypes::default()),
        });
        let stages = stages.collect::<Result<_, _>>()?;
        let to_root = self.style.depth.map(|depth| "super::".repeat(depth));
        Ok((types.definitions.settle(scope, to_root.as_deref()), stages))
    }

    /// The constants of `sources`, and what they need of a device.
    fn constants(&self, sources: &[Source], are_variants: bool) -> Result<String, Message> {
        if !self.extras.types {
            return Ok(String::new());
        }
        let stages: Vec<_> = sources.iter().map(|it| it.reflected).collect();
        let is_whole = !(are_variants && self.is_pipeline);
        let Demands {
            features,
            extensions,
            ..
        } = Demands::of(&stages, self.layout.as_ref().filter(|_| is_whole));
        Ok(format!(
            "{}/// The device features to enable, as Vulkan names them.
            pub const FEATURES: &[&str] = &{features:?};
            /// The device extensions to enable.
            pub const EXTENSIONS: &[&str] = &{extensions:?};\n",
            constants::write(sources, &self.variants.axes(), are_variants)?
        ))
    }

    fn stage(&self, stage: &Compiled, key: Option<&Key>) -> String {
        let mut source = words::write(&stage.shaders, key, self.style.words);
        if let Some(first) = stage.recipes.first() {
            let (about, ty) = (
                "What `shaderc_rs_core::reload::Watcher` needs",
                "&'static [&'static str]",
            );
            let _ = writeln!(source, "/// {about}.\npub const RECIPE: &[&str] = {first};");
            source.extend(key.map(|key| key.function(about, "recipe", ty, &stage.recipes)));
        }
        if !self.extras.types {
            return source;
        }
        let sizes = stage
            .reflected
            .iter()
            .map(|it| Some(format!("{:?}", it.interface.workgroup_size?)));
        if let Some(sizes) = sizes.collect::<Option<Vec<_>>>() {
            let about = "The size of a workgroup when nothing is specialized";
            if sizes.iter().all(|size| *size == sizes[0]) {
                let _ = writeln!(
                    source,
                    "/// {about}.\npub const WORKGROUP_SIZE: [u32; 3] = {};",
                    sizes[0]
                );
            }
            source.extend(key.map(|key| key.function(about, "workgroup_size", "[u32; 3]", &sizes)));
        }
        source
    }
}

fn list_of_stages(names: &[String]) -> String {
    let rows = names
        .iter()
        .map(|it| format!("({it}::STAGE, {it}::ENTRY_C, {it}::SPIRV),\n"));
    format!(
        "/// The stage, the entry point and the words of each shader, in the order in which they run.
        pub const STAGES: &[(u32, &::core::ffi::CStr, &[u32])] = &[
            {}];\n",
        rows.collect::<String>()
    )
}

/// The module that `--emit=rust` prints.
#[cfg(feature = "commands")]
pub(crate) fn standalone(shader: &Shader, file_name: &str) -> Result<String, Message> {
    let reflected = Reflected::new(shader.clone());
    let module = Module {
        stages: vec![Compiled {
            name: file_name,
            shaders: vec![shader],
            reflected: vec![&reflected],
            recipes: Vec::new(),
        }],
        is_pipeline: false,
        layout: None,
        variants: &Variants::default(),
        combinations: &[],
        extras: Extras {
            types: true,
            ..Extras::default()
        },
        #[cfg(feature = "translate")]
        languages: &[],
        style: &Style {
            words: word_literals,
            depth: None,
        },
    };
    let (about, name, (items, _)) = (markdown(file_name), module_name(file_name), module.write()?);
    Ok(indent(&format!(
        "/// Compiled from {about}.\n{ALLOWED}\npub mod {name} {{\n{items}}}"
    )))
}
