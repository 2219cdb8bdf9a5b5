//! A folder of its own for each test, and the command run in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use shader_tests::tools;

pub const COMPILER: &str = env!("CARGO_BIN_EXE_compiler");
pub const EMPTY: &str = "#version 450\nvoid main() {}\n";

pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let test = std::thread::current()
            .name()
            .expect("tests have names")
            .replace("::", "-");
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join(test));
        let _ = fs::remove_dir_all(&folder.0);
        fs::create_dir_all(&folder.0).unwrap();
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.join(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap().flatten();
        let mut names: Vec<_> = entries
            .map(|entry| entry.file_name().display().to_string())
            .collect();
        names.sort();
        names
    }

    /// In `line`, `~` stands for a space within an argument.
    pub fn run(&self, program: impl AsRef<Path>, line: &str, input: &str) -> Output {
        let mut command = Command::new(program.as_ref());
        command.args(line.split_whitespace().map(|word| word.replace('~', " ")));
        tools::pipe(command.current_dir(&self.0), input.as_bytes())
    }

    /// Standard output, of a call that must succeed in silence.
    pub fn succeeds(&self, line: &str) -> Vec<u8> {
        let output = self.run(COMPILER, line, "");
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && said.is_empty(), "{line}: {said}");
        output.stdout
    }

    pub fn prints(&self, line: &str) -> String {
        String::from_utf8(self.succeeds(line)).unwrap()
    }

    /// Standard error, of a call that must fail.
    pub fn fails(&self, line: &str) -> String {
        let output = self.run(COMPILER, line, "");
        assert_eq!(output.status.code(), Some(1), "{line}");
        String::from_utf8(output.stderr).unwrap()
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}
