//! Rust source from compiled shaders, for the macros, the helper and the command alike.

mod constants;
mod definitions;
mod layouts;
mod members;
mod messages;
mod structs;
mod text;
mod types;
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
use crate::hash::{Map, Set};
use crate::options::Stage;
use crate::reflect::pipeline::{PipelineLayout, Reflected};
use crate::shader::Shader;
use definitions::Settled;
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
    pub(crate) style: &'a Style,
}

/// The shader's name and a mention of each struct of a stage.
type StructNames = Vec<(String, String)>;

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
        let (settled, structs) = self.types(vertex.as_ref(), &mut scope)?;

        let mut source = String::new();
        if self.is_pipeline {
            for ((stage, name), structs) in self.stages.iter().zip(&stage_names).zip(&structs) {
                let _ = write!(
                    source,
                    "/// Compiled from {}.\npub mod {name} {{\nuse super::*;\n{}{}}}\n",
                    markdown(stage.name),
                    self.stage(stage, key.as_ref())?,
                    reexports(structs, &settled)
                );
            }
            source += &self.pipeline(&stage_names)?;
        } else {
            source += &self.stage(first, key.as_ref())?;
        }
        source += key.as_ref().map_or("", |key| &key.source);
        source += &settled.source;
        if let Some(layout) = &self.layout {
            if self.is_pipeline {
                source += &layouts::plain(layout);
            }
            if self.extras.ash {
                source += &layouts::ash(layout, vertex.as_ref())?;
            }
            if self.extras.wgpu {
                source += &wgpu::module(layout, vertex.as_ref())?;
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
    ) -> Result<(Settled, Vec<StructNames>), Message> {
        if !self.extras.types {
            return Ok((Settled::default(), vec![Vec::new(); self.stages.len()]));
        }
        let mut types = Types {
            glam: self.extras.glam,
            ..Types::default()
        };
        if let Some(vertex) = vertex {
            let defined = structs::define(&mut types, std::slice::from_ref(&vertex.layout), None);
            defined.map_err(|problem| self.stages[0].reflected[0].render(&problem))?;
        }
        let stages = self
            .stages
            .iter()
            .map(|stage| define_structs(&mut types, stage));
        let structs = stages.collect::<Result<_, _>>()?;
        let to_root = self.style.depth.map(|depth| "super::".repeat(depth));
        Ok((types.definitions.settle(scope, to_root.as_deref()), structs))
    }

    fn stage(&self, stage: &Compiled, key: Option<&Key>) -> Result<String, Message> {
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
            return Ok(source);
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
        Ok(source + &constants::write(&stage.reflected, true)?)
    }

    fn pipeline(&self, stage_names: &[String]) -> Result<String, Message> {
        let rows = stage_names
            .iter()
            .map(|it| format!("({it}::STAGE, {it}::ENTRY_C, {it}::SPIRV),\n"));
        let mut source = format!(
            "/// The stage, the entry point and the words of each shader, in the order in which they run.
            pub const STAGES: &[(u32, &::core::ffi::CStr, &[u32])] = &[
                {}];\n",
            rows.collect::<String>()
        );
        if self.extras.types {
            let all = self.stages.iter().flat_map(|stage| &stage.reflected);
            source += &constants::write(&all.copied().collect::<Vec<_>>(), false)?;
        }
        Ok(source)
    }
}

/// Variants may add structs, but one name must mean the same in all that have it.
fn define_structs(types: &mut Types, stage: &Compiled) -> Result<StructNames, Message> {
    let mut all = StructNames::new();
    let mut earlier = Map::<String, Set<String>>::default();
    for variant in &stage.reflected {
        let interface = &variant.interface;
        let mentions = structs::define(types, &interface.structs, interface.push_constants);
        let mentions = mentions.map_err(|problem| variant.render(&problem))?;
        let known = all.len();
        for (found, mention) in interface.structs.iter().zip(mentions) {
            let name = structs::name(found);
            match earlier.get(&name) {
                Some(forms) if forms.contains(&mention) => {}
                Some(_) => return Err(variant.render(&messages::varies(&found.name, found.span))),
                None => all.push((name, mention)),
            }
        }
        for (name, mention) in &all[known..] {
            earlier
                .entry(name.clone())
                .or_default()
                .insert(mention.clone());
        }
    }
    Ok(all)
}

/// Gives a stage its structs under its own names, where another stage took a name first.
fn reexports(structs: &StructNames, settled: &Settled) -> String {
    let (mut scope, mut seen, mut source) = (Scope::of_types(), Set::default(), String::new());
    scope.claim("Variant");
    for (name, mention) in structs.iter().filter(|it| seen.insert(&it.1)) {
        let _ = writeln!(
            source,
            "pub use super::{} as {};",
            settled.name(mention),
            scope.claim(name)
        );
    }
    source
}

/// The module that `--emit=rust` prints.
#[cfg(feature = "cli")]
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
