//! The command line of `shaderc-rs-dxc`, which is DXC's.

mod library;
mod warnings;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use library::{Compiled, compile_like_dxc};

use super::arguments::{Arguments, Values};
use super::flags::{Flag, Line, flags};
use super::help::help;
use super::option_flags::Dialect;
use super::output::{Destination, WordFormat, escape_for_make};
use super::plan::{Plan, Product, Request, Task};
use crate::options::{BoundRegister, DxcOptions, RegisterPlace, Slot};
use crate::{Language, Optimize, Options, Stage};

const INTRODUCTION: &str = "\
shaderc-rs-dxc compiles HLSL to SPIR-V. It takes DXC's flags, after - or /.

Usage: shaderc-rs-dxc -spirv -T <profile> [options] file

Without -Fo, -Fc or -Fh it prints the assembly. @file reads more arguments from a file.
Any flag of DXC's that is not listed here is an error.
";

const NO_DXIL: &str = "this compiler writes no DXIL; `-spirv` asks for SPIR-V";

const PROFILES: &[(&str, Option<Stage>)] = &[
    ("vs", Some(Stage::Vertex)),
    ("hs", Some(Stage::TessControl)),
    ("ds", Some(Stage::TessEvaluation)),
    ("gs", Some(Stage::Geometry)),
    ("ps", Some(Stage::Fragment)),
    ("cs", Some(Stage::Compute)),
    ("as", Some(Stage::Task)),
    ("ms", Some(Stage::Mesh)),
    ("lib", None),
];

/// The last shader model is 6 and this.
const LAST_MINOR: u32 = 10;

#[derive(Default)]
struct Dxc {
    options: Options,
    dxc: DxcOptions,
    has_profile: bool,
    /// What to print in place of compiling.
    answer: Option<String>,
    inputs: Vec<PathBuf>,
    module_file: Option<PathBuf>,
    assembly_file: Option<PathBuf>,
    header_file: Option<PathBuf>,
    array_name: Option<String>,
    message_file: Option<PathBuf>,
    /// After `-P`, how many inputs came before it.
    preprocesses: Option<usize>,
    preprocessed_file: Option<PathBuf>,
    /// `-M`.
    writes_only_rule: bool,
    /// `-MD`.
    writes_rule: bool,
    rule_file: Option<PathBuf>,
}

impl Line for Dxc {
    const DIALECT: Dialect = Dialect::Dxc;
    const FLAGS: &[Flag<Self>] = flags! { |line, values|
        "-spirv", "Writes SPIR-V, which is all that this compiler writes." => line.dxc.is_for_spirv = true;
        "-T <profile>", "The stage and the shader model, as in ps_6_6. One of: vs hs ds gs ps cs as ms lib."
            => line.profile(&values.text()?)?;
        "-fspv-extension=<name>", "Permits an extension of SPIR-V, or with KHR all of Khronos's. \
            Without this flag all are permitted." => line.extension(values)?;
        "-fvk-bind-register <register> <space> <binding> <set>" | "-vkbr <register> <space> <binding> <set>",
            "Places a register, such as t4. Each resource then needs this." => line.bind_register(values)?;
        "-W<warning>", "Turns a warning on, or after no- off, or after error= into an error."
            => warnings::set(&mut line.options, &values.text()?)?;
        "-Fo <file>", "Writes the module there." => line.module_file = Some(values.path()?);
        "-Fc <file>", "Writes its assembly there." => line.assembly_file = Some(values.path()?);
        "-Fh <file>", "Writes it there as a C array." => line.header_file = Some(values.path()?);
        "-Vn <name>", "Names that array; g_<entry point> by default." => line.array_name = Some(values.text()?);
        "-Fe <file>", "Writes the messages there. Errors are still printed."
            => line.message_file = Some(values.path()?);
        "-P", "Writes only the preprocessed source, to <input>.i." => line.preprocesses = Some(line.inputs.len());
        "-Fi <file>", "Writes that there." => line.preprocessed_file = Some(values.path()?);
        "-M", "Prints only the rule that tells Make or Ninja which files were read."
            => line.writes_only_rule = true;
        "-MD", "Writes that rule to <input>.d." => line.writes_rule = true;
        "-MF <file>", "Writes that rule there." => line.rule_file = Some(values.path()?);
        "-nologo" | "-Vd" | "-Qunused-arguments",
            "No banner, no separate validation, no warning of unused flags: always so." => {};
        "-Ges" | "-enable-payload-qualifiers", "No legacy syntax, and qualifiers on payloads: always so." => {};
        "-Qembed_debug" | "-fspv-preserve-interface",
            "Debug information within the module, unused inputs and outputs kept: always so." => {};
        "-all-resources-bound" | "-all_resources_bound" | "-ffinite-math-only",
            "Promises of which this compiler makes no use." => {};
        "-help" | "--help" | "-?", "Prints this." => line.answer = Some(help::<Self>(INTRODUCTION, &defaults()));
        "--version", "Prints the version."
            => line.answer = Some(format!("shaderc-rs-dxc {}\n", env!("CARGO_PKG_VERSION")));
    };

    fn options(&mut self) -> &mut Options {
        &mut self.options
    }
}

fn defaults() -> Options {
    let mut options = Options::new().lang(Language::Hlsl);
    options.is_stand_in = true;
    options.optimize(Optimize::Performance)
}

pub(super) fn parse(words: impl Iterator<Item = OsString>) -> Result<Request, String> {
    let mut line = Dxc::read(words)?;
    if let Some(answer) = line.answer {
        return Ok(Request::Print(answer));
    }
    line.take_output_after_p();
    let input = match line.inputs.as_slice() {
        [] => return Err("no input file; `-help` tells how to name one".to_owned()),
        [only] => only.clone(),
        [first, second, ..] => {
            let (first, second) = (first.display(), second.display());
            return Err(format!("there are two inputs, `{first}` and `{second}`"));
        }
    };
    let outputs = line.outputs(&input)?;
    let plan = Plan {
        tasks: vec![line.task(input, outputs)?],
        ..Plan::default()
    };
    plan.into_request()
}

impl Dxc {
    fn read(words: impl Iterator<Item = OsString>) -> Result<Self, String> {
        let mut rest = Arguments::new(words)?;
        let mut line = Self {
            options: defaults(),
            ..Self::default()
        };
        while let Some(word) = rest.next() {
            match word.to_str() {
                // Scripts pass these for flags that they leave out.
                Some("") => {}
                Some(flag) if flag.starts_with('-') && flag != "-" => {
                    line.read_flag(flag, &mut rest)?
                }
                Some(flag) if flag.starts_with('/') && is_flag(flag) => {
                    line.read_flag(&flag.replacen('/', "-", 1), &mut rest)?;
                }
                _ => line.inputs.push(word.into()),
            }
        }
        warnings::spare_builds(&mut line.options);
        Ok(line)
    }

    /// Before `-Fi`, the file after `-P` was the output. One that looks like a second source is not.
    fn take_output_after_p(&mut self) {
        if let (Some(after @ 0..2), None) = (self.preprocesses, &self.preprocessed_file)
            && let [first, second] = &self.inputs[..]
            && !(first.extension() == second.extension() && self.inputs[after].exists())
        {
            self.preprocessed_file = Some(self.inputs.remove(after));
        }
    }

    fn profile(&mut self, profile: &str) -> Result<(), String> {
        let (kind, model) = profile.split_once('_').unwrap_or_default();
        let minor = match model {
            // DXC takes the older models for its first.
            "4_0" | "4_1" | "5_0" | "5_1" => Some(0),
            "6_x" if kind == "lib" => Some(LAST_MINOR),
            _ => model
                .strip_prefix("6_")
                .and_then(|minor| minor.parse().ok()),
        };
        let row = PROFILES.iter().find(|row| row.0 == kind);
        let (Some(&(_, stage)), Some(minor @ ..=LAST_MINOR)) = (row, minor) else {
            return Err(format!(
                "`-T` takes a profile such as `ps_6_6`, not `{profile}`"
            ));
        };
        (self.options.stage, self.has_profile) = (stage, true);
        (self.dxc.minor, self.dxc.is_library) = (minor, stage.is_none());
        Ok(())
    }

    fn extension(&mut self, values: &mut Values) -> Result<(), String> {
        let name = values.text()?;
        let problem = match name.as_str() {
            // It does not permit, but replaces the instructions of `SPV_KHR_ray_tracing`.
            "SPV_NV_ray_tracing" => "is not supported",
            _ if name != "KHR" && !name.starts_with("SPV_") => "names no extension of SPIR-V",
            _ => {
                self.dxc.extensions.push(name);
                return Ok(());
            }
        };
        Err(format!("`{}={name}` {problem}", values.flag))
    }

    fn bind_register(&mut self, values: &mut Values) -> Result<(), String> {
        let name = values.text()?;
        let register = RegisterPlace::register(&name);
        let problem = || {
            format!(
                "`{}` takes a register such as `t4`, not `{name}`",
                values.flag
            )
        };
        let register = register.ok_or_else(problem)?;
        let (space, binding, set) = (values.number()?, values.number()?, values.number()?);
        let slot = Slot { set, binding };
        self.dxc.registers.push(BoundRegister {
            register,
            space,
            slot,
        });
        Ok(())
    }

    fn outputs(&self, input: &Path) -> Result<Vec<(Product, Destination)>, String> {
        let (mut rule, mut products) = (None, Vec::new());
        if self.writes_only_rule || self.writes_rule || self.rule_file.is_some() {
            let target = escape_for_make(self.module_file.as_deref().unwrap_or(input))?;
            let beside = self.writes_rule.then(|| input.with_extension("d"));
            let file = self.rule_file.as_deref().or(beside.as_deref());
            rule = Some((Product::Rule(target), Destination::named_or_printed(file)));
        }
        if self.preprocesses.is_some() {
            let file = self.preprocessed_file.clone();
            let file = file.unwrap_or_else(|| input.with_extension("i"));
            products.push((Product::Preprocessed, Destination::named(&file)));
        } else if self.preprocessed_file.is_some() {
            return Err("`-Fi` needs `-P`".to_owned());
        } else if !self.writes_only_rule {
            let default_name = || format!("g_{}", self.options.entry_name());
            let array = Product::Header(self.array_name.clone().unwrap_or_else(default_name));
            for (product, file) in [
                (Product::Module(WordFormat::Binary), &self.module_file),
                (Product::Assembly, &self.assembly_file),
                (array, &self.header_file),
            ] {
                products.extend(
                    file.as_ref()
                        .map(|file| (product, Destination::named(file))),
                );
            }
        }
        if rule.is_none() && products.is_empty() {
            products.push((Product::Assembly, Destination::StandardOutput));
        }
        Ok(rule.into_iter().chain(products).collect())
    }

    fn task(self, input: PathBuf, outputs: Vec<(Product, Destination)>) -> Result<Task, String> {
        let mut task = Task::new(input, self.options, outputs);
        if !task.stops_at_preprocessing() {
            if !self.dxc.is_for_spirv {
                return Err(NO_DXIL.to_owned());
            } else if !self.has_profile {
                return Err("`-T` must name a profile, such as `ps_6_6`".to_owned());
            }
        }
        (task.options.dxc, task.message_file) = (Some(self.dxc), self.message_file);
        Ok(task)
    }
}

/// Whether a word that starts with `/` is a flag, and not a path from the root.
fn is_flag(word: &str) -> bool {
    let is_known = || Dxc::knows(&word.replacen('/', "-", 1));
    !Path::new(word).is_file() && (!word[1..].contains(['/', '.']) || is_known())
}
