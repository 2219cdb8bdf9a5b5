//! A folder of files that a test writes.

use std::path::PathBuf;
use std::{env, fs};

/// A compute shader that stores `value`, after `start`.
pub fn compute(start: &str, value: &str) -> String {
    format!(
        "#version 450\n{start}\nlayout(binding = 0) buffer Out {{ uint n; }};\nvoid main() {{ n = {value}; }}\n"
    )
}

pub struct Folder(pub PathBuf);

impl Folder {
    /// An empty one, beside the running program.
    pub fn new(name: &str) -> Self {
        let path = env::current_exe()
            .unwrap()
            .with_file_name("folders")
            .join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.0.join(name)).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::rename(self.0.join(from), self.0.join(to)).unwrap();
    }

    /// The paths of the files in one of its folders, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.0.join(folder)).unwrap().flatten() {
            let name = format!("{folder}/{}", entry.file_name().display());
            match entry.path().is_dir() {
                true => names.extend(self.list(&name)),
                false => names.push(name),
            }
        }
        names.sort();
        names
    }
}

#[track_caller]
pub fn assert_has(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
