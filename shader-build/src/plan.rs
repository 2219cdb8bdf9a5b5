//! Works out what a build has to compile, with which options, and under which names.

use std::collections::BTreeMap;
use std::path::Path;

use shaderc_rs_core::embed::{Form, Project, Settings, Source, Unit, may_be_shader, module_name};

use crate::{Build, Error, Pipeline, Shader, walk};

/// One module.
pub(crate) struct Job {
    /// Its path from the added folder, with `/`: `post/blur.comp`, `ui.hlsl.vs`, a pipeline's name.
    pub(crate) path: String,
    /// The name of its module.
    pub(crate) module: String,
    pub(crate) unit: Unit,
}

impl Job {
    /// How the names of its files start. rustc cannot list a file with a line break in its name.
    pub(crate) fn stem(&self) -> String {
        self.path.replace('\n', "_")
    }

    /// The folders of its path.
    pub(crate) fn folders(&self) -> impl Iterator<Item = &str> {
        let (folders, _) = self.path.rsplit_once('/').unwrap_or_default();
        folders.split_terminator('/')
    }
}

struct Planner<'a> {
    project: &'a Project,
    /// The manifest's and the builder's.
    common: Settings,
    /// Each name is empty or ends in `/`. Outer ones come first.
    folders: Vec<(String, &'a Settings)>,
    files: BTreeMap<String, Settings>,
}

/// In order of path.
pub(crate) fn jobs(
    build: &Build,
    project: &Project,
    defaults: &Settings,
) -> Result<Vec<Job>, Error> {
    let planner = Planner::new(build, project, defaults)?;
    let mut jobs = Vec::new();
    for (entry, shader) in &build.entry_points {
        let mut job = planner.job(&planner.name(&shader.file), Form::Module);
        job.module = module_name(&format!("{}_{entry}", job.module.replace("r#", "")));
        job.path += &format!(".{}", entry.replace(['/', '\\'], "_"));
        job.unit.settings = shader.options.settings()?.over(&job.unit.settings);
        jobs.push(job);
    }
    let is_split = |name: &&String| {
        jobs.iter()
            .any(|job: &Job| job.unit.sources[0].name == **name)
    };
    let whole: Vec<_> = planner
        .files
        .keys()
        .filter(|name| !is_split(name))
        .collect();
    jobs.extend(
        whole
            .into_iter()
            .map(|name| planner.job(name, Form::Module)),
    );
    for pipeline in &build.pipelines {
        jobs.push(planner.pipeline(pipeline)?);
    }

    let sources = jobs.iter().flat_map(|job| &job.unit.sources);
    let mut left_out: Vec<_> = sources.map(|source| source.name.clone()).collect();
    left_out.extend(build.skipped.iter().map(|path| planner.name(path)));
    let is_left_out = |name: &str| {
        let mut rests = left_out.iter().filter_map(|start| name.strip_prefix(start));
        rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    for root in planner.roots() {
        for path in walk::files(&project.locate(root))? {
            let name = format!("{root}{path}");
            if may_be_shader(&path) && !is_left_out(&name) {
                jobs.push(planner.job(&name, Form::ModuleOrHeader));
            }
        }
    }
    jobs.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(jobs)
}

impl<'a> Planner<'a> {
    fn new(build: &'a Build, project: &'a Project, defaults: &Settings) -> Result<Self, Error> {
        let mut planner = Self {
            project,
            common: build.options.settings()?.over(defaults),
            folders: Vec::new(),
            files: BTreeMap::new(),
        };
        for (folder, options) in &build.folders {
            let name = planner.name(folder);
            let slash = if name.is_empty() { "" } else { "/" };
            planner.folders.push((name + slash, options.settings()?));
        }
        planner.folders.sort_by(|a, b| a.0.cmp(&b.0));
        for (file, options) in &build.files {
            let settings = planner.files.entry(planner.name(file)).or_default();
            *settings = options.settings()?.over(settings);
        }
        Ok(planner)
    }

    /// The one spelling of a path, however the script wrote it.
    fn name(&self, path: &Path) -> String {
        let name = self.project.name(&self.project.locate(path));
        let name = name.to_string_lossy().replace("/./", "/");
        name.trim_end_matches('/').to_owned()
    }

    /// The folders that lie in no other.
    fn roots(&self) -> Vec<&str> {
        let mut roots: Vec<_> = self
            .folders
            .iter()
            .map(|folder| folder.0.as_str())
            .collect();
        roots.dedup();
        roots.retain(|&root| {
            !self
                .folders
                .iter()
                .any(|outer| outer.0 != root && holds(&outer.0, root))
        });
        roots
    }

    /// The settings of the folders that hold a file, and its own.
    fn narrow_settings(&self, name: &str, mut settings: Settings) -> Settings {
        for (folder, own) in &self.folders {
            if holds(folder, name) {
                settings = own.over(&settings);
            }
        }
        match self.files.get(name) {
            Some(own) => own.over(&settings),
            None => settings,
        }
    }

    fn job(&self, name: &str, form: Form) -> Job {
        let file_name = name.rsplit('/').next().unwrap_or(name);
        let root = self.folders.iter().find(|folder| holds(&folder.0, name));
        Job {
            path: root
                .map_or(file_name, |root| &name[root.0.len()..])
                .to_owned(),
            module: module_name(file_name),
            unit: Unit {
                form,
                sources: vec![Source::file(name)],
                settings: self.narrow_settings(name, self.common.clone()),
            },
        }
    }

    /// Its module is shaped as that of its first stage would be.
    fn pipeline(
        &self,
        Pipeline {
            name,
            stages,
            options,
        }: &Pipeline,
    ) -> Result<Job, Error> {
        let options = options.settings()?;
        let source = |stage: &Shader| {
            let mut source = Source::file(&self.name(&stage.file));
            let outer = self.narrow_settings(&source.name, Settings::default());
            source.settings = stage.options.settings()?.over(&options.over(&outer));
            Ok(source)
        };
        let sources: Vec<_> = stages.iter().map(source).collect::<Result<_, Error>>()?;
        let first = sources.first();
        let first =
            first.ok_or_else(|| Error::new(format_args!("the pipeline `{name}` has no stages")))?;
        let module = module_name(name);
        Ok(Job {
            path: module.replace("r#", ""),
            module,
            unit: Unit {
                form: Form::Pipeline,
                settings: first.settings.for_module().over(&self.common),
                sources,
            },
        })
    }
}

/// Whether the file or folder called `name` lies in `folder`.
fn holds(folder: &str, name: &str) -> bool {
    let Some(rest) = name.strip_prefix(folder) else {
        return false;
    };
    let is_elsewhere = || name.starts_with(['$', '<']) || Path::new(name).is_absolute();
    !(rest.starts_with("../") || folder.is_empty() && is_elsewhere())
}
