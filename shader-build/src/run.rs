//! One build, from the plan to the files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, slice};

use shaderc_rs_core::embed::{
    Batch, Built, Finding, Manifest, Project, Reader, Style, fingerprint, indent, module_name,
    word_literals,
};

use crate::cache::{self, Cache, Entry};
use crate::directives::Directives;
use crate::ledger::{self, Ledger};
use crate::plan::{self, Job};
use crate::{Build, Error, index, libraries, output};

/// What a build did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The paths of the shaders, and the names of the pipelines, that had to be compiled.
    pub compiled: Vec<String>,
    /// The warnings of all shaders, compiled now or earlier. Cargo is told of them too.
    pub warnings: Vec<String>,
}

struct Run<'a> {
    batch: Batch<'a>,
    cache_file: PathBuf,
    /// Of the files and the folder in `OUT_DIR`.
    name: &'a str,
    directives: Directives<'a>,
    ledger: Ledger,
}

/// What is to be made, and what the last build made of it.
struct Work<'a> {
    jobs: Vec<Job>,
    /// For each job, if its inputs are what they were.
    entries: Vec<Option<Entry<'a>>>,
    /// See [`Cache::index`].
    known_index: u64,
}

/// Why a job made nothing.
enum Failure {
    Shader(Vec<Finding>),
    Output(Error),
}

pub(crate) fn run(build: &Build) -> Result<Report, Error> {
    let mut project = Project::from_environment();
    project.root = build.root.clone().unwrap_or(project.root);
    project.out_dir = build.out_dir.clone().or(project.out_dir);
    let out_dir = project.out_dir.clone();
    let out_dir = out_dir.ok_or_else(|| {
        Error::new("`OUT_DIR` is not set; outside a build script, use `standalone`")
    })?;
    let name = build.name.as_deref().unwrap_or("shaders");
    if module_name(name) != name {
        return Err(Error::new(format_args!(
            "`{name}` is not a lower-case name for a build"
        )));
    }
    let mut manifest = Manifest::read(&project.root).map_err(Error::new)?;
    project.libraries = libraries::find(&project.root, &mut manifest)?;

    // Cargo does not empty its `OUT_DIR` when the script changes.
    let leftovers_before = build.out_dir.is_none().then(script_time).flatten();
    let cache_file = out_dir.join(format!("{name}.cache"));
    let cached = ledger::read_record(&cache_file, leftovers_before)?;
    let batch = Batch::new(&project);
    let (ledger, work) =
        batch
            .threads
            .join(&|| Ledger::open(&out_dir, name, leftovers_before), &|| {
                let jobs = plan::jobs(build, &project, &manifest.settings)?;
                let mut cache = Cache::read(&cached, cache::epoch(&project)).unwrap_or_default();
                Ok(Work {
                    entries: jobs.iter().map(|job| cache.take_fresh(job.key)).collect(),
                    jobs,
                    known_index: cache.index,
                })
            });

    let mut run = Run {
        batch,
        cache_file,
        name,
        directives: Directives::new(&project, &out_dir),
        ledger: ledger?,
    };
    let folders = build.folders.iter().map(|folder| project.locate(&folder.0));
    for path in folders.chain(manifest.files) {
        run.directives.watch(&path);
    }
    let result = work.and_then(|work| {
        if build.out_dir.is_none() {
            let record = out_dir.join(name).with_extension(Built::EXTENSION);
            tell_editors(&record, &project, &work.jobs, leftovers_before)?;
        }
        run.build(work)
    });
    if result.is_err() {
        // A script that carries on must not find the modules of an earlier build.
        let _ = run.ledger.remove(&run.index_name());
    }
    if build.out_dir.is_none() {
        run.directives.print();
    }
    result
}

/// Leaves the settings of each shader where the language server finds them.
fn tell_editors(
    path: &Path,
    project: &Project,
    jobs: &[Job],
    leftovers_before: Option<SystemTime>,
) -> Result<(), Error> {
    let keys: Vec<_> = jobs.iter().map(|job| job.key).collect();
    let key = fingerprint(&(project, keys));
    if Reader(&ledger::read_record(path, leftovers_before)?).number() == Some(key) {
        return Ok(());
    }
    ledger::write_record(
        path,
        &Built::write(key, project, jobs.iter().map(Job::unit)),
    )
}

fn script_time() -> Option<SystemTime> {
    let script = env::current_exe().and_then(fs::metadata);
    script.and_then(|script| script.modified()).ok()
}

impl Run<'_> {
    fn index_name(&self) -> String {
        format!("{}.rs", self.name)
    }

    fn build(&mut self, work: Work) -> Result<Report, Error> {
        let (jobs, mut entries, mut stale) = (&work.jobs, work.entries, Vec::new());
        for (index, entry) in entries.iter_mut().enumerate() {
            entry.take_if(|entry| !self.ledger.keep(&entry.outputs));
            stale.extend(entry.is_none().then_some(index));
        }
        // If we are killed from here on, nothing vouches for the files that we touch.
        if self.cache_file.exists() {
            fs::remove_file(&self.cache_file).map_err(Error::cannot("remove", &self.cache_file))?;
        }

        let results = self
            .batch
            .threads
            .map(&stale, &|&index| self.compile(&jobs[index]));
        let (mut report, mut findings, mut errors) = (Report::default(), Vec::new(), Vec::new());
        for (index, (entry, failure)) in stale.into_iter().zip(results) {
            let Some(failure) = failure else {
                let path = entry.outputs.first().map(|_| jobs[index].path.clone());
                report.compiled.extend(path);
                entries[index] = Some(entry);
                continue;
            };
            self.directives.watch_inputs(&entry.inputs);
            match failure {
                Failure::Shader(more) => findings.extend(more),
                Failure::Output(error) => errors.extend(error.messages),
            }
        }
        errors.extend(distinct(&findings).map(Finding::to_string));
        let index = self.index(jobs, &entries, work.known_index, errors.is_empty());
        let index = index.map_err(|problem| errors.extend(problem.messages));
        self.ledger.sweep()?;
        let epoch = cache::epoch(self.batch.project);
        cache::save(&self.cache_file, epoch, index.unwrap_or(0), &entries)?;

        for entry in entries.iter().flatten() {
            self.directives.watch_inputs(&entry.inputs);
        }
        if !errors.is_empty() {
            return Err(Error { messages: errors });
        }
        report.compiled.sort();
        for warning in distinct(entries.iter().flatten().flat_map(|entry| &entry.warnings)) {
            self.directives.warn(warning);
            report.warnings.push(warning.to_string());
        }
        Ok(report)
    }

    fn compile(&self, job: &Job) -> (Entry<'static>, Option<Failure>) {
        let style = Style {
            words: word_literals,
            depth: Some(job.folders().count() + 1),
        };
        let outcome = job.unit().compile(&self.batch, &style);
        let mut entry = Entry {
            key: job.key,
            inputs: outcome.inputs,
            ..Entry::default()
        };
        if outcome.findings.iter().any(|finding| finding.is_error) {
            return (entry, Some(Failure::Shader(outcome.findings)));
        }
        entry.warnings = outcome.findings;
        if let Some(mut product) = outcome.product {
            product.items = indent(&product.items);
            match output::write(&self.ledger, self.name, job, &product) {
                Ok(names) => (entry.outputs, entry.shared) = (names, product.shared),
                Err(error) => return (entry, Some(Failure::Output(error))),
            }
        }
        (entry, None)
    }

    /// Writes the index, unless it was made from what has the fingerprint `known`, and returns that
    /// of what it is made from now. Most edits leave it as it is. Unless `is_wanted`, it only
    /// looks for names that clash.
    fn index(
        &mut self,
        jobs: &[Job],
        entries: &[Option<Entry>],
        known: u64,
        is_wanted: bool,
    ) -> Result<u64, Error> {
        let (mut shaders, mut keys, mut shared) = (Vec::new(), Vec::new(), Vec::new());
        for (job, entry) in jobs.iter().zip(entries) {
            match entry {
                Some(header) if header.outputs.is_empty() => continue,
                Some(entry) => shared.extend(&entry.shared),
                None => {}
            }
            shaders.push(job);
            keys.push(job.key);
        }
        shared.sort_by_key(|ty| &ty.key);
        shared.dedup_by_key(|ty| &ty.key);
        let (key, name) = (fingerprint(&(keys, &shared)), self.index_name());
        if key != known || !self.ledger.keep(slice::from_ref(&name)) {
            let source = index::source(&shaders, &shared, self.name)?;
            if is_wanted {
                self.ledger.write(&name, source.as_bytes())?;
            }
        }
        Ok(key)
    }
}

/// A fault in a header is told once, however many shaders include it.
fn distinct<'a>(
    findings: impl IntoIterator<Item = &'a Finding>,
) -> impl Iterator<Item = &'a Finding> {
    let mut seen = HashSet::new();
    (findings.into_iter()).filter(move |finding| seen.insert(finding.identity))
}
