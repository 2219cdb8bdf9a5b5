//! Finds the shaders of a folder, and the options under which both compilers take them.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};

use shaderc_rs_core::{Language, Optimize, Options, Stage, Target};

use crate::libshaderc;

/// A shader gets the first of these that will do.
pub const TARGETS: [(Target, u32); 3] = [
    (Target::Vulkan1_0, 0),
    (Target::Vulkan1_2, 2),
    (Target::Vulkan1_3, 3),
];
/// A file whose name tells no stage is tried as these.
const LIKELY_STAGES: [Stage; 3] = [Stage::Compute, Stage::Fragment, Stage::Vertex];

#[derive(Clone, Default)]
pub struct Flags {
    pub defines: Vec<(String, String)>,
    pub includes: Vec<PathBuf>,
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
    folders: Vec<PathBuf>,
    flags: Flags,
    shaders: OnceCell<Vec<Shader>>,
}

impl Suite {
    /// `None` if an argument is neither a flag nor a folder.
    pub fn new(arguments: &[String]) -> Option<Self> {
        let mut suite = Self::default();
        for argument in arguments {
            if let Some(definition) = argument.strip_prefix("-D") {
                let (name, value) = definition.split_once('=').unwrap_or((definition, ""));
                suite
                    .flags
                    .defines
                    .push((name.to_owned(), value.to_owned()));
            } else if let Some(folder) = argument.strip_prefix("-I") {
                suite.flags.includes.push(folder.into());
            } else {
                suite
                    .folders
                    .push(Path::new(argument).is_dir().then(|| argument.into())?);
            }
        }
        if suite.folders.is_empty() {
            suite.folders.push(crate::root().join("examples"));
        }
        Some(suite)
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
        let text = fs::read_to_string(path).ok()?;
        let mut shader = Shader {
            path: path.to_str()?.to_owned(),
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
        options
            .auto_bind(true)
            .auto_locations(true)
            .optimize(optimize)
    }

    pub fn compile(&self, options: &Options) -> Option<shaderc_rs_core::Shader> {
        shaderc_rs_core::compile(&self.path, &self.text, options).ok()
    }

    pub fn is_accepted(&self, optimize: Optimize) -> bool {
        self.compile(&self.options(optimize)).is_some()
            && libshaderc::Job::new(self, optimize).compile().is_some()
    }
}
