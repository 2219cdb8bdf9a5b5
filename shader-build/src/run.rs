//! One build, from the plan to the files.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use shaderc_rs_core::embed::{
    Manifest, Project, Style, Threads, fingerprint, indent, module_name, word_literals,
};

use crate::cache::{self, Cache, Entry};
use crate::directives::Directives;
use crate::output::{self, Output};
use crate::plan::{self, Job};
use crate::{Build, Error, index, libraries};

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
    project: &'a Project,
    out_dir: &'a Path,
    /// Of the files and the folder in `out_dir`.
    name: &'a str,
    directives: Directives<'a>,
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

    let mut run = Run {
        project: &project,
        out_dir: &out_dir,
        name,
        directives: Directives::new(&project, &out_dir),
    };
    let folders = build.folders.iter().map(|folder| project.locate(&folder.0));
    for path in folders.chain(manifest.files) {
        run.directives.watch(&path);
    }
    let result = plan::jobs(build, &project, &manifest.settings).and_then(|jobs| run.build(&jobs));
    if result.is_err() {
        // A script that carries on must not find the modules of an earlier build.
        let _ = fs::remove_file(run.file("rs"));
    }
    if build.out_dir.is_none() {
        run.directives.print();
    }
    result
}

impl Run<'_> {
    fn file(&self, extension: &str) -> PathBuf {
        self.out_dir.join(format!("{}.{extension}", self.name))
    }

    fn build(&mut self, jobs: &[Job]) -> Result<Report, Error> {
        let (cache_file, epoch) = (self.file("cache"), cache::epoch(self.project));
        let bytes = fs::read(&cache_file).unwrap_or_default();
        let (threads, folder) = (Threads::granted(), self.out_dir.join(self.name));
        let (output, (known_index, mut entries)) =
            threads.join(&|| Output::open(folder.clone()), &|| {
                let mut cache = Cache::read(&bytes, epoch).unwrap_or_default();
                let entries: Vec<_> = jobs.iter().map(|job| cache.take_fresh(job.key)).collect();
                (cache.index, entries)
            });
        let (mut output, mut stale) = (output?, Vec::new());
        for (index, entry) in entries.iter_mut().enumerate() {
            if !entry
                .as_ref()
                .is_some_and(|entry| output.keep(&entry.outputs))
            {
                stale.push(index);
                *entry = None;
            }
        }
        // If we are killed from here on, nothing vouches for the files that we touch.
        if !bytes.is_empty() {
            fs::remove_file(&cache_file).map_err(Error::cannot("remove", &cache_file))?;
        }

        let results = threads.map(&stale, &|&index| {
            self.compile(&jobs[index], &threads, &output)
        });
        let (mut report, mut errors) = (Report::default(), Vec::new());
        for (index, (entry, problems)) in stale.into_iter().zip(results) {
            if problems.is_empty() {
                output.keep_new(&entry.outputs);
                report
                    .compiled
                    .extend(entry.outputs.first().map(|_| jobs[index].path.clone()));
                entries[index] = Some(entry);
            } else {
                self.directives.watch_inputs(&entry.inputs);
                errors.extend(problems);
            }
        }
        output.sweep()?;
        let index = self.index(jobs, &entries, known_index);
        let index = index.map_err(|problem| errors.extend(problem.messages));
        cache::save(&cache_file, epoch, index.unwrap_or(0), &entries)?;

        for entry in entries.iter().flatten() {
            self.directives.watch_inputs(&entry.inputs);
            report.warnings.extend_from_slice(&entry.warnings);
        }
        if !errors.is_empty() {
            return Err(Error {
                messages: distinct(errors),
            });
        }
        report.compiled.sort();
        report.warnings = distinct(report.warnings);
        for warning in &report.warnings {
            self.directives.warn(warning);
        }
        Ok(report)
    }

    /// The entry, and the messages if it failed.
    fn compile(
        &self,
        job: &Job,
        threads: &Threads,
        output: &Output,
    ) -> (Entry<'static>, Vec<String>) {
        let style = Style {
            words: word_literals,
            depth: Some(job.folders().count() + 1),
        };
        let outcome = job.unit().compile(self.project, threads, &style);
        let has_failed = outcome.findings.iter().any(|finding| finding.is_error);
        let messages = outcome
            .findings
            .into_iter()
            .map(|finding| finding.text)
            .collect();
        let mut entry = Entry {
            key: job.key,
            inputs: outcome.inputs,
            ..Entry::default()
        };
        if has_failed {
            return (entry, messages);
        }
        entry.warnings = messages;
        if let Some(mut product) = outcome.product {
            product.items = indent(&product.items);
            match output.write(job, &product) {
                Ok(names) => (entry.outputs, entry.shared) = (names, product.shared),
                Err(error) => return (entry, error.messages),
            }
        }
        (entry, Vec::new())
    }

    /// Writes the index, unless it was made from what has the fingerprint `known`, and returns that
    /// of what it is made from now. Most edits leave it as it is.
    fn index(&self, jobs: &[Job], entries: &[Option<Entry>], known: u64) -> Result<u64, Error> {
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
        let (key, file) = (fingerprint(&(keys, &shared)), self.file("rs"));
        if key != known || !file.exists() {
            output::write(
                &file,
                index::source(&shaders, &shared, self.name)?.as_bytes(),
            )?;
        }
        Ok(key)
    }
}

/// A fault in a header is told once, however many shaders include it.
fn distinct(mut messages: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    messages.retain(|message| {
        let (finding, _) = message
            .split_once("= note: included from")
            .unwrap_or((message, ""));
        seen.insert(finding.to_owned())
    });
    messages
}
