//! Compiles all that one Rust item is made of: a shader or a pipeline, in every variant.

use std::time::SystemTime;

use super::findings::{Finding, Findings};
use super::project::{catch_bug, failure};
use super::recipe::Recipe;
use super::settings::Resolved;
use super::{Batch, Defines, Input, Settings, messages};
use crate::bindings::{Combination, Compiled, Module, SharedType, Style};
use crate::compile::{messages::lacks_stage, stage_in_name};
use crate::diagnostic::{Diagnostic, Message, Severity};
use crate::pipeline::{PipelineLayout, Reflected, check_stages, common_heap_bindings, position};
use crate::reflect::Heap;
use crate::shader::Shader;
use crate::sort;
use crate::source::{Span, decode};

/// One shader.
#[derive(Clone, Debug, Hash)]
pub struct Source {
    /// See [`Project`](super::Project).
    pub name: String,
    /// If it is not in a file.
    pub text: Option<String>,
    /// Those that win over the unit's.
    pub settings: Settings,
}

impl Source {
    /// The file with this name.
    pub fn file(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: None,
            settings: Settings::default(),
        }
    }
}

/// What is made of the sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// Only the words of one source.
    Words,
    /// A module for one source.
    Module,
    /// The same, or nothing if the source has no stage.
    ModuleOrHeader,
    /// A module for several, which are checked against each other.
    Pipeline,
}

/// What to compile.
#[derive(Clone, Debug, Hash)]
pub struct Unit {
    /// What to make.
    pub form: Form,
    /// At least one.
    pub sources: Vec<Source>,
    /// Those of all sources.
    pub settings: Settings,
}

/// What a unit compiles to.
#[derive(Debug, Default)]
pub struct Product {
    /// Of each source in turn, each variant.
    pub modules: Vec<Vec<u32>>,
    /// The items of the module.
    pub items: String,
    /// The types that the items take from elsewhere.
    pub shared: Vec<SharedType>,
}

/// All that compiling a unit yields.
#[derive(Debug, Default)]
pub struct Outcome {
    /// `None` after an error, and for a header.
    pub product: Option<Product>,
    /// Each once, however many variants have it.
    pub findings: Vec<Finding>,
    /// What the outcome depends on.
    pub inputs: Vec<Input>,
}

impl Unit {
    /// Compiles it, on several threads if it has several parts.
    pub fn compile(&self, batch: &Batch, style: &Style) -> Outcome {
        let mut run = Run {
            unit: self,
            batch,
            resolved: self.settings.resolve(),
            combinations: vec![Vec::new()],
            heaps: self.stated_heaps(),
            found: Findings::default(),
            inputs: Vec::new(),
        };
        let product = catch_bug(&self.sources[0].name, || run.product(style));
        let product = product.unwrap_or_else(|bug| run.fail(bug));
        run.conclude(product)
    }

    /// Where one stage puts a heap, all have it.
    fn stated_heaps(&self) -> Settings {
        let options = [Heap::Resources, Heap::Samplers, Heap::Counters].map(heap_option);
        let all = self.sources.iter().flat_map(|source| &source.settings.0);
        Settings(all.filter(|it| options.contains(&it.0)).cloned().collect())
    }
}

struct Run<'a> {
    unit: &'a Unit,
    batch: &'a Batch<'a>,
    resolved: Resolved,
    combinations: Vec<Combination>,
    /// Where the descriptor heaps lie in all stages.
    heaps: Settings,
    found: Findings,
    inputs: Vec<Input>,
}

impl Run<'_> {
    fn product(&mut self, style: &Style) -> Option<Product> {
        let Unit { form, sources, .. } = self.unit;
        let is_binary = |source: &&Source| source.name.to_ascii_lowercase().ends_with(".spv");
        match (form, sources.iter().find(is_binary)) {
            (Form::Words, Some(source)) => return self.binary(&source.name),
            (_, Some(source)) => return self.fail(messages::compiled_already(&source.name)),
            (Form::Words, None) => {}
            (Form::ModuleOrHeader, None) if self.is_surely_header() => return None,
            _ => match self.resolved.variants.combinations() {
                Ok(combinations) => self.combinations = combinations,
                Err(problem) => {
                    return self.fail(messages::bad_variants(&sources[0].name, problem));
                }
            },
        }
        let mut shaders = self.shaders()?;
        if self.move_heaps(&shaders) {
            shaders = self.shaders()?;
        }
        self.check_axes(&shaders)?;
        let (items, shared) = match form {
            Form::Words => Default::default(),
            _ => self.module(&shaders, style)?,
        };
        let modules = shaders.into_iter().flatten().map(|shader| shader.words);
        Some(Product {
            modules: modules.collect(),
            items,
            shared,
        })
    }

    fn fail<T>(&mut self, problem: Diagnostic) -> Option<T> {
        self.report(failure(problem).messages)
    }

    fn report<T>(&mut self, messages: Vec<Message>) -> Option<T> {
        self.found.add(messages, None, None);
        None
    }

    /// The bytes of a file that is not compiled.
    fn read(&mut self, name: &str) -> Result<Vec<u8>, Diagnostic> {
        let (path, started) = (self.batch.project.locate(name), SystemTime::now());
        let bytes = self.batch.project.read(name, &path)?;
        let text = decode(bytes.clone());
        self.inputs.push(Input::read(path, &text, started));
        Ok(bytes)
    }

    fn binary(&mut self, name: &str) -> Option<Product> {
        let words = self.read(name);
        let words =
            words.and_then(|bytes| spirv_words(&bytes).ok_or_else(|| messages::not_a_module(name)));
        match words {
            Ok(words) => Some(Product {
                modules: vec![words],
                ..Product::default()
            }),
            Err(problem) => self.fail(problem),
        }
    }

    /// A header need not compile on its own, so only a file that may tell its stage is tried.
    fn is_surely_header(&mut self) -> bool {
        let name = &self.unit.sources[0].name;
        if self
            .resolved
            .options
            .stage
            .or(stage_in_name(name.as_ref()))
            .is_some()
        {
            return false;
        }
        self.read(name).map(decode).is_ok_and(|text| {
            let is_attribute = |rest: &str| {
                let rest = rest.trim_start().strip_prefix('(');
                rest.is_some_and(|rest| rest.trim_start().starts_with('"'))
            };
            !text.contains("shader_stage") && !text.split("shader").skip(1).any(is_attribute)
        })
    }

    /// The settings of one source in all combinations.
    fn common_settings(&self, source: &Source) -> Settings {
        source.settings.over(&self.unit.settings).over(&self.heaps)
    }

    /// The settings of one source in one combination.
    fn settings(&self, source: usize, combination: usize) -> Settings {
        let mut settings = self.common_settings(&self.unit.sources[source]);
        let defines = self
            .resolved
            .variants
            .defines(&self.combinations[combination]);
        (settings.0).extend(defines.into_iter().map(|words| ("define", words)));
        settings
    }

    /// Those of each combination.
    fn defines(&self) -> Vec<Defines> {
        let define = |words: Vec<String>| (words[0].clone(), words.get(1).cloned());
        let defines = |combination: &Combination| {
            let all = self.resolved.variants.defines(combination);
            all.into_iter().map(define).collect()
        };
        self.combinations.iter().map(defines).collect()
    }

    /// For each source, each variant.
    fn shaders(&mut self) -> Option<Vec<Vec<Shader>>> {
        let (sources, variants) = (&self.unit.sources, self.defines());
        let results = self.batch.threads.map(sources, &|source| {
            let options = self.common_settings(source).resolve().options;
            (self.batch).variants(&source.name, source.text.as_deref(), &options, &variants)
        });
        let (mut shaders, count) = (vec![Vec::new(); sources.len()], variants.len());
        for (job, (result, inputs)) in results.into_iter().flatten().enumerate() {
            let (source, combination) = (job / count, job % count);
            self.inputs.extend(inputs);
            let messages = match result {
                Ok(mut shader) => {
                    let warnings = std::mem::take(&mut shader.warnings);
                    shaders[source].push(shader);
                    warnings
                }
                Err(error) => error.messages,
            };
            let has_no_stage = messages.iter().any(lacks_stage);
            if !(has_no_stage && self.unit.form == Form::ModuleOrHeader) {
                self.found.add(messages, Some(source), Some(combination));
            }
        }
        shaders
            .iter()
            .all(|all| all.len() == count)
            .then_some(shaders)
    }

    /// Returns whether they must be compiled again.
    fn move_heaps(&mut self, shaders: &[Vec<Shader>]) -> bool {
        let stated = self.settings(0, 0).0;
        let is_free = |heap| stated.iter().all(|setting| setting.0 != heap_option(heap));
        let moved = common_heap_bindings(&Vec::from_iter(shaders.iter().flatten()), is_free);
        for &(heap, binding) in &moved {
            (self.heaps.0).push((heap_option(heap), vec![binding.to_string(), "0".to_owned()]));
        }
        !moved.is_empty()
    }

    /// A folder's variants need not matter to each of its shaders.
    fn check_axes(&mut self, shaders: &[Vec<Shader>]) -> Option<()> {
        if !matches!(self.unit.form, Form::Module | Form::Pipeline) {
            return Some(());
        }
        let is_mentioned = |axis: &&str| {
            let in_options = |source: usize, combination: usize| {
                let defines = self.settings(source, combination).resolve().options.defines;
                defines.iter().any(|define| has_word(&define.1, axis))
            };
            let in_files =
                |shader: &Shader| shader.linked.sources.texts().any(|it| has_word(it, axis));
            let combinations = || 0..self.combinations.len();
            shaders.iter().flatten().any(in_files)
                || (0..shaders.len()).any(|source| combinations().any(|it| in_options(source, it)))
        };
        let unmentioned = self
            .resolved
            .variants
            .axes()
            .into_iter()
            .filter(|axis| !is_mentioned(axis));
        let sources = &shaders[0][0].linked.sources;
        let problems = unmentioned.filter_map(|axis| {
            let problem = messages::unmentioned_variant(axis, &self.unit.sources[0].name);
            Some(
                problem
                    .judged(Span::NONE, &[], &self.resolved.options, sources)?
                    .render(sources),
            )
        });
        let problems = problems.collect();
        self.admit(problems, None).then_some(())
    }

    /// Reports `problems`, and tells whether none is an error.
    fn admit(&mut self, problems: Vec<Message>, combination: Option<usize>) -> bool {
        let is_fine = problems.iter().all(|it| it.severity() != Severity::Error);
        self.found.add(problems, None, combination);
        is_fine
    }

    fn module(
        &mut self,
        shaders: &[Vec<Shader>],
        style: &Style,
    ) -> Option<(String, Vec<SharedType>)> {
        let Resolved {
            extras, hot_reload, ..
        } = self.resolved;
        let is_pipeline = self.unit.form == Form::Pipeline;
        let needs_layout = is_pipeline || extras.ash || extras.wgpu;
        let mut order: Vec<_> = (0..shaders.len()).collect();
        sort::by_key(&mut order, |&source| position(shaders[source][0].stage()));

        let pipeline = |combination: usize| {
            let stages = order
                .iter()
                .map(|&source| shaders[source][combination].clone());
            stages.map(Reflected::new).collect::<Vec<_>>()
        };
        let is_reflected =
            needs_layout || extras.types || hot_reload || !self.resolved.languages.is_empty();
        let count = if is_reflected {
            self.combinations.len()
        } else {
            0
        };
        let pipelines: Vec<_> = (0..count).map(pipeline).collect();
        let layout = match needs_layout {
            true => Some(self.check(&pipelines)?),
            false => None,
        };

        let compiled = |(place, &source): (usize, &usize)| {
            let name = &self.unit.sources[source].name;
            let reflected: Vec<_> = pipelines.iter().map(|stages| &stages[place]).collect();
            let recipe = |(combination, stage): (usize, &&Reflected)| {
                let settings = self.settings(source, combination);
                Recipe::new(self.batch.project, name, settings, stage, layout.as_ref()).to_rust()
            };
            Compiled {
                name,
                shaders: shaders[source].iter().collect(),
                recipes: reflected
                    .iter()
                    .enumerate()
                    .filter(|_| hot_reload)
                    .map(recipe)
                    .collect(),
                reflected,
            }
        };
        let module = Module {
            stages: order.iter().enumerate().map(compiled).collect(),
            is_pipeline,
            layout,
            variants: &self.resolved.variants,
            combinations: &self.combinations,
            extras,
            #[cfg(feature = "translate")]
            languages: &self.resolved.languages,
            style,
        };
        module
            .write()
            .map_or_else(|problem| self.report(vec![problem]), Some)
    }

    /// Checks the stages of each variant, and merges the layouts of all.
    fn check<'p>(&mut self, pipelines: &'p [Vec<Reflected>]) -> Option<PipelineLayout<'p>> {
        let options = self.settings(0, 0).resolve().options;
        let mut fits = true;
        for (combination, stages) in pipelines.iter().enumerate() {
            let mut problems = match self.unit.form {
                Form::Pipeline => check_stages(stages, &options),
                _ => Vec::new(),
            };
            let merged = PipelineLayout::merge(&stages.iter().collect::<Vec<_>>());
            problems.extend(merged.err().into_iter().flatten());
            fits &= self.admit(problems, Some(combination));
        }
        if !fits {
            return None;
        }
        let merged = PipelineLayout::merge(&pipelines.iter().flatten().collect::<Vec<_>>());
        merged.map_or_else(|problems| self.report(problems), Some)
    }

    fn conclude(mut self, product: Option<Product>) -> Outcome {
        sort::by(&mut self.inputs, &|a, b| {
            a.path.as_os_str().cmp(b.path.as_os_str())
        });
        self.inputs
            .dedup_by(|a, b| a.path.as_os_str() == b.path.as_os_str() && a.found == b.found);
        Outcome {
            product,
            findings: self
                .found
                .conclude(&self.resolved.variants, &self.combinations),
            inputs: self.inputs,
        }
    }
}

fn has_word(text: &str, word: &str) -> bool {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
    })
}

fn heap_option(heap: Heap) -> &'static str {
    match heap {
        Heap::Resources => "resource_heap_binding",
        Heap::Samplers => "sampler_heap_binding",
        Heap::Counters => "counter_heap_binding",
    }
}

/// The words of a module in either byte order.
fn spirv_words(bytes: &[u8]) -> Option<Vec<u32>> {
    const HEADER_WORDS: usize = 5;
    let (words, []) = bytes.as_chunks() else {
        return None;
    };
    let header: &[_; HEADER_WORDS] = words.first_chunk()?;
    let mut orders = [u32::from_le_bytes, u32::from_be_bytes].into_iter();
    let order = orders.find(|order| order(header[0]) == ::spirv::MAGIC_NUMBER)?;
    Some(words.iter().copied().map(order).collect())
}
