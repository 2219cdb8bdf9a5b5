//! Compiles a tree of GLSL and HLSL to SPIR-V from a build script.
//!
//! In `main` of `build.rs`:
//!
//! ```no_run
//! shader_build::Build::new().dir("shaders").compile();
//! ```
//!
//! In the crate:
//!
//! ```text
//! mod shaders {
//!     include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
//! }
//!
//! let words: &[u32] = shaders::post::blur_comp::SPIRV; // shaders/post/blur.comp
//! ```
//!
//! Shaders compile on the threads that Cargo grants, and an edit recompiles only those that read
//! the file. Nothing is written outside `OUT_DIR`. The project's `docs/options.md` describes each
//! option and what the generated modules hold.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod cache;
mod directives;
mod error;
mod index;
mod ledger;
mod libraries;
mod options;
mod output;
mod plan;
mod run;
mod walk;

use std::path::{Path, PathBuf};

use shaderc_rs_core::embed::Threads;

pub use error::Error;
pub use options::{Options, Shader};
pub use run::Report;
pub use shaderc_rs_core::embed::choices::*;

/// What to compile, and how.
///
/// Paths start at the folder of the crate's `Cargo.toml`, or with `$OUT_DIR/`. A file's options win
/// over its folders', those over the builder's, and those over `[package.metadata.shaders]`;
/// defines and include folders add up. The order of the calls does not matter.
///
/// ```no_run
/// use shader_build::{Build, Optimize, Options, Stage};
///
/// Build::new()
///     .types(true)
///     .optimize(Optimize::Performance)
///     .dir("shaders")
///     .dir_with("shaders/post", Options::new().define("HDR", "1"))
///     .file_with("shaders/sky.frag", Options::new().variant("STEPS", ["4", "8"]))
///     .entry_point("shaders/ui.hlsl", "vs", Stage::Vertex)
///     .entry_point("shaders/ui.hlsl", "ps", Stage::Fragment)
///     .pipeline("mesh", ["shaders/mesh.vert", "shaders/mesh.frag"])
///     .compile();
/// ```
#[derive(Clone, Debug, Default)]
pub struct Build {
    options: Options,
    name: Option<String>,
    root: Option<PathBuf>,
    out_dir: Option<PathBuf>,
    folders: Vec<(PathBuf, Options)>,
    files: Vec<(PathBuf, Options)>,
    /// With the name of each.
    entry_points: Vec<(String, Shader)>,
    pipelines: Vec<Pipeline>,
    skipped: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
struct Pipeline {
    name: String,
    stages: Vec<Shader>,
    options: Options,
}

impl Build {
    /// A build of nothing. Even that finds the crate's shader libraries for its macros, and offers
    /// the folder that it exports.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds every shader in a folder and below it. `post/blur.comp` becomes `post::blur_comp`.
    ///
    /// A shader is a file whose name ends in a stage, `.glsl` or `.hlsl`, unless nothing tells its
    /// stage: then it is a header.
    pub fn dir(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.dir_with(folder, Options::new())
    }

    /// As [`Self::dir`], with options. If it lies in another added folder, names start from that.
    pub fn dir_with(&mut self, folder: impl AsRef<Path>, options: Options) -> &mut Self {
        self.folders.push((folder.as_ref().into(), options));
        self
    }

    /// Adds one shader, whatever its name.
    pub fn file(&mut self, file: impl AsRef<Path>) -> &mut Self {
        self.file_with(file, Options::new())
    }

    /// As [`Self::file`], with options. If it lies in an added folder, its name starts from that.
    pub fn file_with(&mut self, file: impl AsRef<Path>, options: Options) -> &mut Self {
        self.files.push((file.as_ref().into(), options));
        self
    }

    /// Adds one of a file's entry points, in place of the file. `vs` of `ui.hlsl` becomes `ui_vs`.
    pub fn entry_point(
        &mut self,
        file: impl AsRef<Path>,
        entry: &str,
        stage: impl AsRef<str>,
    ) -> &mut Self {
        let shader = Shader::new(file, Options::new().entry(entry).stage(stage));
        self.entry_points.push((entry.to_owned(), shader));
        self
    }

    /// Adds a module called `name` for stages that are checked against each other. Their files get
    /// no modules of their own, unless [`Self::file`] adds them.
    pub fn pipeline(
        &mut self,
        name: &str,
        stages: impl IntoIterator<Item: Into<Shader>>,
    ) -> &mut Self {
        self.pipeline_with(name, stages, Options::new())
    }

    /// As [`Self::pipeline`], with options for all stages.
    pub fn pipeline_with(
        &mut self,
        name: &str,
        stages: impl IntoIterator<Item: Into<Shader>>,
        options: Options,
    ) -> &mut Self {
        self.pipelines.push(Pipeline {
            name: name.to_owned(),
            stages: stages.into_iter().map(Into::into).collect(),
            options,
        });
        self
    }

    /// Leaves a file or a folder out of the added folders. It can still be included.
    pub fn skip(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.skipped.push(path.as_ref().into());
        self
    }

    /// Writes `NAME.rs` and `NAME/` in place of `shaders.rs` and `shaders/`, so that one script can
    /// have several builds.
    pub fn name(&mut self, name: &str) -> &mut Self {
        self.name = Some(name.to_owned());
        self
    }

    /// Takes these folders for `CARGO_MANIFEST_DIR` and `OUT_DIR`, and prints nothing for Cargo.
    /// This is for use outside a build script. `out_dir` may hold other files: the helper removes
    /// and replaces only what it wrote itself.
    pub fn standalone(&mut self, root: impl AsRef<Path>, out_dir: impl AsRef<Path>) -> &mut Self {
        (self.root, self.out_dir) = (Some(root.as_ref().into()), Some(out_dir.as_ref().into()));
        self
    }

    /// Compiles what has changed. On failure it prints the errors of all shaders and exits.
    pub fn compile(&self) -> Report {
        self.try_compile().unwrap_or_else(|error| {
            eprintln!("{error}");
            std::process::exit(1)
        })
    }

    /// As [`Self::compile`], but returns the errors.
    ///
    /// # Errors
    ///
    /// If an option is wrong, a shader does not compile, two would get one name, or a file cannot
    /// be read or written.
    pub fn try_compile(&self) -> Result<Report, Error> {
        Threads::with_stack(&|| run::run(self))
    }
}
