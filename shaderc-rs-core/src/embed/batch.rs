//! What the compilations of one build share: headers, threads, and the work of variants that turn
//! out alike.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::project::{catch_bug, failure};
use super::{Input, Project, Threads};
use crate::compile::{Compilation, language_of};
use crate::hash::Map;
use crate::options::Language;
use crate::source::{File, Headers, decode};
use crate::{Error, Include, Options, Shader, sort};

/// What sets a variant apart: macros, each with its value, or with `None` to undefine it.
pub type Defines = Vec<(String, Option<String>)>;

/// A shader or its errors, and the files on which that depends.
pub type Tracked = (Result<Shader, Error>, Vec<Input>);

/// One build. It reads a header once, so it does not see later edits.
pub struct Batch<'a> {
    /// Where the names of files start.
    pub project: &'a Project,
    /// Those that it may use.
    pub threads: Threads,
    headers: Mutex<Map<Lookup, Header>>,
}

/// All that decides what an `#include` line stands for, and how that text is read.
#[derive(PartialEq, Eq, Hash)]
struct Lookup {
    name: String,
    /// The folder of the including file, unless the name is in angle brackets.
    beside: Option<PathBuf>,
    folders: Vec<PathBuf>,
    is_hlsl: bool,
}

struct Header {
    file: Result<Arc<File>, String>,
    /// The file, and the earlier places, in which a new one would win.
    inputs: Vec<Input>,
}

/// The variants of one source.
struct Family<'a> {
    main: Arc<File>,
    options: &'a Options,
    /// The macros that any of them states.
    varying: Vec<&'a str>,
    /// For each list of the definitions that matter, the variant that is compiled for all.
    compiled: Mutex<Map<Vec<(String, String)>, usize>>,
}

#[derive(Clone)]
enum Made {
    Own(Result<Shader, Error>),
    SameAs(usize),
}

impl<'a> Batch<'a> {
    /// On the threads that Cargo grants.
    pub fn new(project: &'a Project) -> Self {
        Self::on(project, Threads::granted())
    }

    /// On these threads.
    pub fn on(project: &'a Project, threads: Threads) -> Self {
        Self {
            project,
            threads,
            headers: Mutex::default(),
        }
    }

    /// Compiles the file with this name, or `text` in its place, once for each of `variants`.
    ///
    /// Those that differ only in macros which the shader never reads are compiled once. Such macros
    /// are not among the constants of any interface.
    pub fn variants(
        &self,
        name: &str,
        text: Option<&str>,
        options: &Options,
        variants: &[Defines],
    ) -> Vec<Tracked> {
        let mut read = Vec::new();
        let text = match text {
            Some(text) => Ok(text.to_owned()),
            None => self.read(name, &mut read),
        };
        let main = match text {
            Ok(text) => File::new(name.into(), text),
            Err(error) => return vec![(Err(error), read); variants.len()],
        };
        let stated = variants.iter().flatten().map(|define| &*define.0);
        let family = Family {
            main,
            options,
            varying: sort::distinct(stated.collect()),
            compiled: Mutex::default(),
        };
        let numbered = Vec::from_iter(variants.iter().enumerate());
        let mut all = self.threads.map(&numbered, &|&(index, defines)| {
            let inputs = RefCell::new(read.clone());
            let made = catch_bug(name, || self.variant(&family, index, defines, &inputs));
            let made = made.unwrap_or_else(|bug| Made::Own(Err(failure(bug))));
            (made, inputs.into_inner())
        });
        for index in 0..all.len() {
            if let Made::SameAs(other) = all[index].0 {
                all[index].0 = all[other].0.clone();
            }
        }
        let tracked = |(made, inputs)| match made {
            Made::Own(result) => (result, inputs),
            Made::SameAs(_) => unreachable!("the variant that others follow is compiled"),
        };
        all.into_iter().map(tracked).collect()
    }

    /// Each variant is preprocessed, and so tracks its own inputs. Two in which the same macros are
    /// read with the same values take the same steps, and yield the same tokens.
    fn variant(
        &self,
        family: &Family,
        index: usize,
        defines: &Defines,
        inputs: &RefCell<Vec<Input>>,
    ) -> Made {
        let mut options = family.options.clone();
        for (name, value) in defines {
            options.defines.retain(|earlier| earlier.0 != *name);
            (options.defines).extend(value.clone().map(|value| (name.clone(), value)));
        }
        let is_hlsl = language_of(family.main.path(), &options) == Language::Hlsl;
        let find = |include: &Include<'_>| self.header(include, is_hlsl, &mut inputs.borrow_mut());
        let main = Arc::clone(&family.main);
        let mut compilation = Compilation::of_shared(main, &options, Headers::Shared(&find));
        let tokens = compilation.preprocess();
        let unread = compilation.forget_unread(&family.varying);
        let mut mattering = options.defines.clone();
        mattering.retain(|define| !unread.contains(&&*define.0));
        let compiled = *lock(&family.compiled).entry(mattering).or_insert(index);
        match compiled == index {
            true => Made::Own(compilation.shader_from(tokens)),
            false => Made::SameAs(compiled),
        }
    }

    fn read(&self, name: &str, inputs: &mut Vec<Input>) -> Result<String, Error> {
        let (path, started) = (self.project.locate(name), SystemTime::now());
        let text = self.project.read(name, &path).map(decode);
        inputs.push(match &text {
            Ok(text) => Input::read(path, text, started),
            Err(_) => Input::absent(path),
        });
        text.map_err(failure)
    }

    fn header(
        &self,
        include: &Include<'_>,
        is_hlsl: bool,
        inputs: &mut Vec<Input>,
    ) -> Result<Arc<File>, String> {
        let beside = include.from.parent().filter(|_| !include.is_angled);
        let lookup = Lookup {
            name: include.name.to_owned(),
            beside: beside.map(Path::to_owned),
            folders: include.folders.to_vec(),
            is_hlsl,
        };
        let mut headers = lock(&self.headers);
        let header = headers.entry(lookup).or_insert_with(|| self.load(include));
        inputs.extend_from_slice(&header.inputs);
        header.file.clone()
    }

    fn load(&self, include: &Include<'_>) -> Header {
        let started = SystemTime::now();
        let found = self.project.include(include);
        let is_earlier = |path: &PathBuf| !found.as_ref().is_ok_and(|found| found.path == *path);
        let places = self.project.places(include).into_iter();
        let mut inputs: Vec<_> = places.take_while(is_earlier).map(Input::absent).collect();
        let file = found.map(|found| {
            let name = self.project.name(&found.path);
            inputs.push(Input::read(found.path, &found.text, started));
            File::new(name, found.text)
        });
        Header { file, inputs }
    }
}

/// A panic is reported for its own shader, and leaves the tables whole.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The variants with `N_0` undefined, 1 and 2, and for each the first that shares its work.
    fn sharing(text: &str) -> Vec<usize> {
        let text = format!("#version 450\n{text}\nvoid main() {{}}");
        let defines = |value: Option<&str>| vec![("N_0".to_owned(), value.map(str::to_owned))];
        let (project, variants) = (
            Project::default(),
            [None, Some("1"), Some("2")].map(defines),
        );
        let batch = Batch::on(&project, Threads::at_most(2));
        let all = batch.variants("a.comp", Some(&text), &Options::new(), &variants);
        let all = Vec::from_iter(all.into_iter().map(|made| made.0.unwrap().linked));
        let first = |linked| all.iter().position(|other| Arc::ptr_eq(linked, other));
        all.iter().filter_map(first).collect()
    }

    #[test]
    fn variants_are_compiled_once_unless_their_macro_is_read() {
        for unread in [
            "",
            "// N_0",
            "#if 0\nint a = N_0;\n#endif",
            "#if 1\n#elif N_0\n#endif",
        ] {
            assert_eq!(sharing(unread), [0, 0, 0], "{unread}");
        }
        for read in [
            "#ifdef N_0\n#endif",
            "#if N_0\n#endif",
            "#undef N_0",
            "#define REFLECTED (N_0 + 1)",
            "#define JOIN(a, b) a##b\n#if JOIN(N, _0)\n#endif",
        ] {
            assert_eq!(sharing(read), [0, 1, 2], "{read}");
        }
    }

    #[test]
    fn a_faulty_value_fails_its_own_variant_even_unread() {
        let defines = |value: &str| vec![("N".to_owned(), Some(value.to_owned()))];
        let (project, text) = (Project::default(), "#version 450\nvoid main() {}");
        let variants = ["1", "1 ##", "2"].map(defines);
        let all = Batch::new(&project).variants("a.comp", Some(text), &Options::new(), &variants);
        let is_fine = Vec::from_iter(all.iter().map(|made| made.0.is_ok()));
        assert_eq!(is_fine, [true, false, true]);
    }
}
