//! Works out what a build has to compile, with which options, and under which names.
//!
//! This runs for every file after any edit, so what only a compilation needs is left for then.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use shaderc_rs_core::embed::{
    Form, Project, Settings, Source, Unit, fingerprint, may_be_shader, module_name,
};

use crate::{Build, Error, Pipeline, Shader, walk};

/// One module.
pub(crate) struct Job {
    /// Its path from the added folder, with `/`: `post/blur.comp`, `ui.hlsl.vs`, a pipeline's
    /// name.
    pub(crate) path: String,
    /// The name of its file, or of its pipeline.
    pub(crate) name: String,
    pub(crate) form: Form,
    entry: Option<String>,
    stages: Vec<Source>,
    settings: Arc<Settings>,
    /// The fingerprint of all the rest.
    pub(crate) key: u64,
}

impl Job {
    pub(crate) fn unit(&self) -> Unit {
        Unit {
            form: self.form,
            sources: match self.form {
                Form::Pipeline => self.stages.clone(),
                _ => vec![Source::file(&self.name)],
            },
            settings: Settings::clone(&self.settings),
        }
    }

    pub(crate) fn module(&self) -> String {
        let module = module_name(if self.form == Form::Pipeline {
            &self.name
        } else {
            file_name(&self.name)
        });
        match &self.entry {
            Some(entry) => module_name(&format!("{}_{entry}", module.replace("r#", ""))),
            None => module,
        }
    }

    /// How the names of its files start. rustc cannot list a file with a line break in its name,
    /// and Windows takes none with the colons of an entry point in a namespace.
    pub(crate) fn stem(&self) -> String {
        let stem = self.path.replace('\n', "_");
        if cfg!(windows) {
            stem.replace(':', "_")
        } else {
            stem
        }
    }

    /// The folders of its path.
    pub(crate) fn folders(&self) -> impl Iterator<Item = &str> {
        let (folders, _) = self.path.rsplit_once('/').unwrap_or_default();
        folders.split_terminator('/')
    }

    /// Gives it other settings, or takes account of other changes.
    fn with(mut self, settings: Settings) -> Self {
        self.key = fingerprint(&(&self.path, &self.name, &self.stages, &settings));
        self.settings = Arc::new(settings);
        self
    }
}

/// An added folder.
struct Folder {
    /// It is empty or ends in `/`.
    name: String,
    /// Its own, over those of the folders that hold it.
    own: Settings,
    /// The same over the builder's, and the fingerprint of that.
    all: (Arc<Settings>, u64),
}

struct Planner<'a> {
    project: &'a Project,
    /// The builder's over the manifest's.
    common: Settings,
    /// Outer ones come first.
    folders: Vec<Folder>,
    files: BTreeMap<String, Settings>,
}

/// In an order that depends only on the script and the names of the files.
pub(crate) fn jobs(
    build: &Build,
    project: &Project,
    defaults: &Settings,
) -> Result<Vec<Job>, Error> {
    let planner = Planner::new(build, project, defaults)?;
    let (mut jobs, mut taken) = (Vec::new(), BTreeSet::new());
    for (entry, shader) in &build.entry_points {
        let job = planner.entry_point(entry, shader)?;
        taken.insert(job.name.clone());
        jobs.push(job);
    }
    let whole = planner
        .files
        .keys()
        .filter(|&name| taken.insert(name.clone()));
    jobs.extend(whole.map(|name| planner.stated(name)));
    for pipeline in &build.pipelines {
        let job = planner.pipeline(pipeline)?;
        taken.extend(job.stages.iter().map(|stage| stage.name.clone()));
        jobs.push(job);
    }
    let skipped: Vec<_> = build
        .skipped
        .iter()
        .map(|path| planner.name(path))
        .collect();
    let is_skipped = |name: &str| skipped.iter().any(|path| Path::new(name).starts_with(path));
    for root in planner.roots() {
        let mut paths = walk::files(&project.locate(root))?;
        paths.sort_unstable();
        for path in paths {
            let name = root.to_owned() + &path;
            if may_be_shader(&path) && !taken.contains(&name) && !is_skipped(&name) {
                jobs.push(planner.found(name, path));
            }
        }
    }
    Ok(jobs)
}

impl<'a> Planner<'a> {
    fn new(build: &Build, project: &'a Project, defaults: &Settings) -> Result<Self, Error> {
        let mut planner = Self {
            project,
            common: build.options.settings()?.over(defaults),
            folders: Vec::new(),
            files: BTreeMap::new(),
        };
        let mut folders = BTreeMap::<_, Settings>::new();
        for (folder, options) in &build.folders {
            let name = planner.name(folder);
            let slash = if name.is_empty() { "" } else { "/" };
            let settings = folders.entry(name + slash).or_default();
            *settings = options.settings()?.over(settings);
        }
        for (name, settings) in folders {
            let own = settings.over(&planner.narrow_settings(&name));
            let all = own.over(&planner.common);
            let key = fingerprint(&all);
            planner.folders.push(Folder {
                name,
                own,
                all: (Arc::new(all), key),
            });
        }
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

    /// The folders that hold what is called `name`, from the outermost on.
    fn holders(&self, name: &str) -> impl DoubleEndedIterator<Item = &Folder> {
        self.folders
            .iter()
            .filter(move |folder| holds(&folder.name, name))
    }

    /// The folders that lie in no other.
    fn roots(&self) -> impl Iterator<Item = &str> {
        let names = self.folders.iter().map(|folder| folder.name.as_str());
        names.filter(|name| self.holders(name).count() == 1)
    }

    /// A file's own settings, over those of the folders that hold it.
    fn narrow_settings(&self, name: &str) -> Settings {
        let folder = self.holders(name).next_back();
        let outer = folder.map(|folder| folder.own.clone()).unwrap_or_default();
        self.files
            .get(name)
            .map_or_else(|| outer.clone(), |own| own.over(&outer))
    }

    /// For a file that only a folder adds.
    fn found(&self, name: String, path: String) -> Job {
        let (settings, key) = self
            .holders(&name)
            .next_back()
            .expect("it lies in one")
            .all
            .clone();
        Job {
            key: fingerprint(&(key, &name, path.len())),
            settings,
            ..plain(name, path, Form::ModuleOrHeader)
        }
    }

    fn stated(&self, name: &str) -> Job {
        let root = self.holders(name).next();
        let path = root.map_or(file_name(name), |root| &name[root.name.len()..]);
        plain(name.to_owned(), path.to_owned(), Form::Module)
            .with(self.narrow_settings(name).over(&self.common))
    }

    fn entry_point(&self, entry: &str, shader: &Shader) -> Result<Job, Error> {
        let mut job = self.stated(&self.name(&shader.file));
        job.path += &format!(".{}", entry.replace(['/', '\\'], "_"));
        job.entry = Some(entry.to_owned());
        let settings = shader.options.settings()?.over(&job.settings);
        Ok(job.with(settings))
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
        let mut job = plain(
            name.clone(),
            module_name(name).replace("r#", ""),
            Form::Pipeline,
        );
        for stage in stages {
            let mut source = Source::file(&self.name(&stage.file));
            let outer = options
                .settings()?
                .over(&self.narrow_settings(&source.name));
            source.settings = stage.options.settings()?.over(&outer);
            job.stages.push(source);
        }
        let Some(first) = job.stages.first() else {
            return Err(Error::new(format_args!(
                "the pipeline `{name}` has no stages"
            )));
        };
        let settings = first.settings.for_module().over(&self.common);
        Ok(job.with(settings))
    }
}

/// A job that still lacks its settings.
fn plain(name: String, path: String, form: Form) -> Job {
    Job {
        path,
        name,
        form,
        entry: None,
        stages: Vec::new(),
        settings: Arc::default(),
        key: 0,
    }
}

fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// Whether the file or folder called `name` lies in `folder`.
fn holds(folder: &str, name: &str) -> bool {
    let Some(rest) = name.strip_prefix(folder) else {
        return false;
    };
    let is_elsewhere =
        || name.starts_with("$OUT_DIR/") || name.starts_with('<') || Path::new(name).is_absolute();
    !(rest.split('/').any(|part| part == "..") || folder.is_empty() && is_elsewhere())
}
