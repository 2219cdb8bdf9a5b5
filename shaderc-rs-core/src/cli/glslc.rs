//! The command line of `shaderc-rs`, which is glslc's.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::arguments::{Arguments, Values, read_text};
use super::explain::explain;
use super::flags::{Flag, Line, flags};
use super::help::help;
use super::option_flags::Dialect;
use super::output::{Destination, WordFormat, escape_for_make};
use super::plan::{Plan, Product, Request, Task, is_standard_stream};
use super::report::MessageFormat;
use crate::options::{BindingBase, RegisterPlace};
use crate::{Language, Options, ResourceKind, Stage, Warnings, shaderc};

const INTRODUCTION: &str = "\
shaderc-rs compiles GLSL and HLSL to SPIR-V. It takes glslc's flags.

Usage: shaderc-rs [options] file...

A file of - is standard input. @file reads more arguments from a file.
A .spvasm file is assembled, and a .spv file is read as it is.
The stage, the entry point and the language hold for the files that follow them.
";

const VIEWS: &[(&str, &Product)] = &[
    ("tree", &Product::Tree),
    ("ir", &Product::Ir),
    ("listing", &Product::Listing),
    ("reflection", &Product::Reflection),
    ("rust", &Product::Rust),
    #[cfg(feature = "translate")]
    (
        "wgsl",
        &Product::Translation(crate::options::OutputLanguage::Wgsl),
    ),
    #[cfg(feature = "translate")]
    (
        "msl",
        &Product::Translation(crate::options::OutputLanguage::Msl),
    ),
    #[cfg(feature = "translate")]
    (
        "hlsl",
        &Product::Translation(crate::options::OutputLanguage::Hlsl),
    ),
    #[cfg(feature = "translate")]
    (
        "glsl_es",
        &Product::Translation(crate::options::OutputLanguage::GlslEs),
    ),
];

const WORD_FORMATS: &[(&str, WordFormat)] = &[
    ("bin", WordFormat::Binary),
    ("c", WordFormat::C),
    ("num", WordFormat::Numbers),
];

const MESSAGE_FORMATS: &[(&str, MessageFormat)] = &[
    ("human", MessageFormat::Human),
    ("json", MessageFormat::Json),
];

#[derive(Default)]
struct Glslc {
    options: Options,
    plan: Plan,
    /// What to print in place of compiling.
    answer: Option<String>,
    /// `None` for a module.
    product: Option<Product>,
    word_format: WordFormat,
    output: Option<PathBuf>,
    /// `-c`: outputs are named after their inputs.
    names_outputs: bool,
    /// `-M`.
    writes_only_rule: bool,
    /// `-MD`.
    writes_rule: bool,
    rule_file: Option<PathBuf>,
    rule_target: Option<String>,
}

impl Line for Glslc {
    const DIALECT: Dialect = Dialect::Glslc;
    const FLAGS: &[Flag<Self>] = flags! { |line, values|
        "-o <file>", "Writes there; - is standard output." => line.output = Some(values.path()?);
        "-c", "Names each module after its input: a.vert gives a.vert.spv."
            => line.names_outputs = true;
        "-S", "Writes SPIR-V assembly." => line.product.get_or_insert(Product::Assembly);
        "-E", "Writes the preprocessed source." => line.product = Some(Product::Preprocessed);
        "-mfmt=<format>", "Writes words as they are (bin), as a C initialiser (c) or as a list (num)."
            => line.word_format = values.choice(WORD_FORMATS)?;
        "--emit=<view>", "Writes the typed tree (tree), the IR (ir), the module as `glslang -H` would \
            (listing), the interface as JSON (reflection), or Rust bindings (rust)."
            => line.product = Some(values.choice(VIEWS)?.clone());
        "-M" | "-MM", "Writes only the rule that tells Make or Ninja which files were read."
            => line.writes_only_rule = true;
        "-MD", "Writes that rule too, to <output>.d." => line.writes_rule = true;
        "-MF <file>", "The rule's file." => line.rule_file = Some(values.path()?);
        "-MT <target>", "The rule's target." => line.rule_target = Some(values.text()?);

        "-std=<version><profile>", "Replaces GLSL's #version, as in 450core or 310es."
            => line.options.glslc.forced_version = Some(version_and_profile(&values.text()?)?);
        "-flimit=<name value>...", "Sets GLSL's built-in constants, as in \"MaxDrawBuffers 4\"."
            => line.limits(&values.text()?)?;
        "-flimit-file <file>", "The same, from a file." => line.limits(&read_text(&values.path()?)?)?;
        "-fnan-clamp", "min, max and clamp prefer the operand that is not NaN."
            => line.options.glslc.nan_clamp = true;
        "-fhlsl-functionality1" | "-fhlsl_functionality1", "Records HLSL's semantics and counter buffers."
            => line.options.glslc.hlsl_functionality1 = true;
        "-fhlsl-offsets", "Packs vectors in GLSL blocks as HLSL does."
            => line.options.glslc.hlsl_offsets = true;
        "-fhlsl-iomap", "Takes bindings from registers, which is always so." => {};
        "-fimage-binding-base [<stage>] <n>", "Adds n to the bindings of storage images."
            => line.binding_base(ResourceKind::Image, values)?;
        "-fsampler-binding-base [<stage>] <n>", "The same for samplers."
            => line.binding_base(ResourceKind::Sampler, values)?;
        "-ftexture-binding-base [<stage>] <n>", "The same for sampled images."
            => line.binding_base(ResourceKind::Texture, values)?;
        "-fubo-binding-base [<stage>] <n>" | "-fcbuffer-binding-base [<stage>] <n>",
            "The same for uniform buffers." => line.binding_base(ResourceKind::Buffer, values)?;
        "-fssbo-binding-base [<stage>] <n>", "The same for storage buffers."
            => line.binding_base(ResourceKind::StorageBuffer, values)?;
        "-fuav-binding-base [<stage>] <n>", "The same for HLSL's writable resources."
            => line.binding_base(ResourceKind::UnorderedAccessView, values)?;
        "-fresource-set-binding [<stage>] (<register> <set> <binding>)...", "Places HLSL registers."
            => line.register_places(values)?;
        "-fauto-combined-image-sampler", "Not supported."
            => Err(format!("`{}` is not supported", values.flag))?;

        "--message-format=<format>", "human, or json: one object a line on standard error."
            => line.plan.message_format = values.choice(MESSAGE_FORMATS)?;
        "-j <n>", "Compiles on n threads; on all cores by default."
            => line.plan.threads = NonZero::new(values.number()? as usize);
        "--verify", "Checks the compiler's own work after each pass." => line.options.verify = true;
        "--explain <lint>", "Prints a lint's page, with a wrong and a right example; `all` lists the lints."
            => line.answer = Some(explain(&values.text()?)?);
        "-h" | "--help", "Prints this." => line.answer = Some(help::<Self>(INTRODUCTION, &Options::new()));
        "--version", "Prints the version."
            => line.answer = Some(format!("shaderc-rs {}\n", env!("CARGO_PKG_VERSION")));
    };

    fn options(&mut self) -> &mut Options {
        &mut self.options
    }
}

/// The options that hold only for the files after them.
type PerFile = (Option<Stage>, Option<String>, Option<Language>);

pub(super) fn parse(words: impl Iterator<Item = OsString>) -> Result<Request, String> {
    let mut rest = Arguments::new(words)?;
    let (mut line, mut inputs) = (Glslc::default(), Vec::new());
    while let Some(word) = rest.next() {
        match word.to_str() {
            Some(flag) if flag.starts_with('-') && flag != "-" => {
                line.read_flag(flag, &mut rest)?
            }
            _ => inputs.push((PathBuf::from(word), line.per_file())),
        }
        if let Some(answer) = line.answer {
            return Ok(Request::Print(answer));
        }
    }
    match inputs.as_mut_slice() {
        [] => return Err("no input files; `--help` tells how to name them".to_owned()),
        // A lone file also takes the flags after it, which could mean nothing else.
        [(_, per_file)] => *per_file = line.per_file(),
        _ => line.names_outputs = true,
    }
    line.check()?;
    for (input, per_file) in inputs {
        let task = line.task(input, per_file)?;
        line.plan.tasks.push(task);
    }
    line.plan.into_request()
}

impl Glslc {
    fn per_file(&self) -> PerFile {
        let options = &self.options;
        (options.stage, options.entry.clone(), options.lang)
    }

    fn limits(&mut self, text: &str) -> Result<(), String> {
        let mut words = text.split_whitespace();
        while let Some(name) = words.next() {
            let value = words.next().and_then(|value| value.parse().ok());
            let value = value.ok_or_else(|| format!("the limit `{name}` needs a whole number"))?;
            self.options
                .glslc
                .limits
                .push((format!("gl_{name}"), value));
        }
        Ok(())
    }

    fn binding_base(&mut self, kind: ResourceKind, values: &mut Values) -> Result<(), String> {
        let (stage, base) = (values.optional(Stage::from_name), values.number()?);
        let bases = &mut self.options.glslc.binding_bases;
        bases.push(BindingBase { kind, stage, base });
        Ok(())
    }

    fn register_places(&mut self, values: &mut Values) -> Result<(), String> {
        let stage = values.optional(Stage::from_name);
        let places = &mut self.options.glslc.register_places;
        let before = places.len();
        let register = |word: &str| RegisterPlace::register(word).map(|_| word.to_owned());
        while let Some(register) = values.optional(register) {
            let (set, binding) = (values.text()?, values.text()?);
            places.push(RegisterPlace::parse(stage, [&register, &set, &binding])?);
        }
        if places.len() == before {
            return Err(format!(
                "`{}` needs a register, a set and a binding, as in `t4 0 1`",
                values.flag
            ));
        }
        Ok(())
    }

    fn check(&self) -> Result<(), String> {
        let has_rule = self.writes_rule || self.writes_only_rule;
        if !has_rule && (self.rule_file.is_some() || self.rule_target.is_some()) {
            return Err("`-MF` and `-MT` need `-M` or `-MD`".to_owned());
        }
        let is_module = self.product.is_none() && !self.writes_only_rule;
        if !is_module && self.word_format != WordFormat::Binary {
            return Err("`-mfmt` applies only where the output is a module".to_owned());
        }
        Ok(())
    }

    fn task(&self, input: PathBuf, per_file: PerFile) -> Result<Task, String> {
        let mut options = self.options.clone();
        (options.stage, options.entry, options.lang) = per_file;
        options.is_stand_in = true;
        #[cfg(feature = "translate")]
        if matches!(self.product, Some(Product::Translation(_)))
            && options.target == Default::default()
        {
            options.target = crate::Target::Wgpu;
        }
        let target = self.target(&input);
        let rule = || match &self.rule_target {
            Some(stated) => Ok(Product::Rule(stated.clone())),
            None => escape_for_make(&target).map(Product::Rule),
        };
        let mut outputs = Vec::new();
        if self.writes_only_rule {
            options.warnings = Warnings::Allow;
            let file = self.rule_file.as_deref().or(self.output.as_deref());
            outputs.push((rule()?, Destination::named_or_printed(file)));
        } else {
            if self.writes_rule {
                let beside = target.with_added_extension("d");
                let file = self.rule_file.as_ref().unwrap_or(&beside);
                outputs.push((rule()?, Destination::named(file)));
            }
            outputs.push(match self.product.clone() {
                None => (
                    Product::Module(self.word_format),
                    Destination::named(&target),
                ),
                Some(Product::Assembly) => (Product::Assembly, Destination::named(&target)),
                Some(view) => (view, Destination::named_or_printed(self.output.as_deref())),
            });
        }
        Ok(Task::new(input, options, outputs))
    }

    /// The file that compiling `input` makes, named as glslc names it.
    fn target(&self, input: &Path) -> PathBuf {
        if let Some(output) = self.output.as_ref().filter(|_| !self.writes_only_rule) {
            return output.clone();
        }
        let is_linked = self.product.is_none() && !self.writes_only_rule && !self.names_outputs;
        let name = match input.file_name() {
            _ if is_standard_stream(input) || is_linked => Path::new("a"),
            name => Path::new(name.unwrap_or_default()),
        };
        let extension = match self.product {
            Some(Product::Assembly) if !self.writes_only_rule => "spvasm",
            _ => "spv",
        };
        let old = name.extension().and_then(|old| old.to_str());
        match old.and_then(Stage::from_name) {
            Some(_) => name.with_added_extension(extension),
            None => name.with_extension(extension),
        }
    }
}

fn version_and_profile(text: &str) -> Result<(u32, String), String> {
    let (version, profile) = shaderc::parse_version_profile(text).map_err(|_| {
        format!("`-std` takes a version and a profile, such as 450core or 310es, not `{text}`")
    })?;
    Ok((version, profile.word().to_owned()))
}
