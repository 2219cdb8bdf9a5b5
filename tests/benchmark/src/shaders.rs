//! Finds the shaders of a folder, and the options under which both compilers take them.

use std::cell::OnceCell;
use std::fs;
use std::path::{self, Path, PathBuf};

use shaderc_rs_core::{HlslVersion, Language, Optimize, Options, Stage, Target};

use crate::peers::libshaderc;

/// A shader gets the first of these that will do.
pub const TARGETS: [(Target, u32); 3] = [
    (Target::Vulkan1_0, 0),
    (Target::Vulkan1_2, 2),
    (Target::Vulkan1_3, 3),
];
/// A file whose name tells no stage is tried as these.
const LIKELY_STAGES: [Stage; 3] = [Stage::Compute, Stage::Fragment, Stage::Vertex];
const EMPTY: &str = "[numthreads(1, 1, 1)] void main() {}\n";

#[derive(Clone, Default)]
pub struct Flags {
    pub defines: Vec<(String, String)>,
    pub includes: Vec<PathBuf>,
    pub is_202x: bool,
    pub has_16_bits: bool,
}

#[derive(Clone)]
pub struct Shader {
    pub path: String,
    pub text: String,
    pub language: Language,
    pub stage: Stage,
    pub target: Target,
    /// The `x` of Vulkan 1.x.
    pub minor_version: u32,
    pub flags: Flags,
}

#[derive(Default)]
pub struct Suite {
    name: Option<String>,
    folders: Vec<PathBuf>,
    /// Whether its files are HLSL without an entry point.
    is_headers: bool,
    pub commands: Option<PathBuf>,
    flags: Flags,
    shaders: OnceCell<Vec<Shader>>,
}

impl Flags {
    /// Whether `argument` is one of them.
    pub fn take(&mut self, argument: &str) -> bool {
        match argument.split_at_checked(2) {
            Some(("-D", definition)) => {
                let (name, value) = definition.split_once('=').unwrap_or((definition, ""));
                self.defines.push((name.to_owned(), value.to_owned()));
            }
            Some(("-I", folder)) => self.includes.push(folder.into()),
            _ if argument == "-HV202x" => self.is_202x = true,
            _ if argument == "-enable-16bit-types" => self.has_16_bits = true,
            _ => return false,
        }
        true
    }
}

impl Suite {
    /// `None` if an argument is neither a flag nor a folder.
    pub fn new(arguments: &[&str]) -> Option<Self> {
        let (mut suite, mut arguments) = (Self::default(), arguments.iter().copied());
        while let Some(argument) = arguments.next() {
            match argument {
                "--name" => suite.name = Some(arguments.next()?.to_owned()),
                "--headers" => suite.is_headers = true,
                "--commands" => suite.commands = Some(arguments.next()?.into()),
                _ if suite.flags.take(argument) => {}
                _ if Path::new(argument).is_dir() => suite.folders.push(argument.into()),
                _ => return None,
            }
        }
        if suite.folders.is_empty() {
            suite.folders.push(crate::root().join("examples"));
        }
        Some(suite)
    }

    /// What a row is called in this suite.
    pub fn title(&self, what: &str) -> String {
        match &self.name {
            Some(name) => format!("{name}: {what}"),
            None => what.to_owned(),
        }
    }

    /// Those that both we and libshaderc accept.
    pub fn shaders(&self) -> &[Shader] {
        self.shaders.get_or_init(|| {
            let shaders = self.find(|shader| shader.is_accepted(Optimize::None));
            assert!(
                !shaders.is_empty(),
                "both compilers accept no shader in {:?}",
                self.folders
            );
            shaders
        })
    }

    /// Those that `is_taken` at some stage and target.
    pub fn find(&self, is_taken: fn(&Shader) -> bool) -> Vec<Shader> {
        let folders = self.folders.iter();
        let paths = folders.flat_map(|folder| shader_tests::case::find(folder));
        paths
            .filter_map(|path| self.shader(&path, is_taken))
            .collect()
    }

    fn shader(&self, path: &Path, is_taken: fn(&Shader) -> bool) -> Option<Shader> {
        let extensions: Vec<_> = path.file_name()?.to_str()?.split('.').skip(1).collect();
        let named = extensions
            .iter()
            .find_map(|extension| extension.parse().ok());
        let is_source = matches!(*extensions.last()?, "glsl" | "hlsl");
        if !is_source && extensions.last()?.parse::<Stage>().is_err() {
            return None;
        }
        let (path, text) = match self.is_headers {
            true => (
                "empty.hlsl",
                format!("#include {:?}\n{EMPTY}", path::absolute(path).ok()?),
            ),
            false => (path.to_str()?, fs::read_to_string(path).ok()?),
        };
        let mut shader = Shader {
            path: path.to_owned(),
            language: if text.contains("#version") {
                Language::Glsl
            } else {
                Language::Hlsl
            },
            text,
            stage: Stage::Compute,
            target: Target::default(),
            minor_version: 0,
            flags: self.flags.clone(),
        };
        for stage in named.map_or(LIKELY_STAGES.to_vec(), |stage| vec![stage]) {
            for target in TARGETS {
                (shader.stage, (shader.target, shader.minor_version)) = (stage, target);
                if is_taken(&shader) {
                    return Some(shader);
                }
            }
        }
        None
    }
}

impl Shader {
    pub fn options(&self, optimize: Optimize) -> Options {
        let mut options = Options::new()
            .lang(self.language)
            .stage(self.stage)
            .target(self.target);
        for (name, value) in &self.flags.defines {
            options = options.define(name, value);
        }
        options = self.flags.includes.iter().fold(options, Options::include);
        if self.flags.is_202x {
            options = options.hlsl_version(HlslVersion::V202x);
        }
        options
            .hlsl_16bit(self.flags.has_16_bits)
            .auto_bind(true)
            .auto_locations(true)
            .optimize(optimize)
    }

    pub fn compile(&self, options: &Options) -> Option<shaderc_rs_core::Shader> {
        shaderc_rs_core::compile(&self.path, &self.text, options).ok()
    }

    /// Whether we compile it.
    pub fn is_ours(&self) -> bool {
        self.compile(&self.options(Optimize::None)).is_some()
    }

    /// Whether libshaderc does too.
    pub fn is_accepted(&self, optimize: Optimize) -> bool {
        self.compile(&self.options(optimize)).is_some()
            && libshaderc::Job::new(self, optimize).compile().is_some()
    }
}
