//! The forms that outputs take, and writing them whole or not at all.

use std::fmt::Write as _;
use std::io::{self, ErrorKind, Write as _};
use std::path::{Path, PathBuf};
use std::{fs, process};

/// What messages and rules call it.
pub(super) const STANDARD_INPUT: &str = "<stdin>";

pub(super) enum Destination {
    StandardOutput,
    File(PathBuf),
}

impl Destination {
    pub(super) fn named(path: &Path) -> Self {
        Self::named_or_printed(Some(path))
    }

    pub(super) fn named_or_printed(path: Option<&Path>) -> Self {
        match path.filter(|path| *path != Path::new("-")) {
            Some(path) => Self::File(path.to_owned()),
            None => Self::StandardOutput,
        }
    }
}

/// A reader that has left, as `head` does, is no failure.
pub(super) fn print(bytes: &[u8]) -> Result<(), String> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}"))
        }
        _ => Ok(()),
    }
}

pub(super) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    replace(path, bytes).map_err(|error| format!("cannot write `{}`: {error}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = match fs::metadata(path) {
        // A device or a pipe must not be replaced.
        Ok(found) if !found.is_file() => return fs::write(path, bytes),
        Ok(_) => fs::canonicalize(path)?,
        Err(_) => path.to_owned(),
    };
    let draft = path.with_added_extension(format!("{}.tmp", process::id()));
    let result = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, &path));
    if result.is_err() {
        let _ = fs::remove_file(&draft);
    }
    result
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum WordFormat {
    #[default]
    Binary,
    C,
    Numbers,
}

impl WordFormat {
    pub(super) fn bytes(self, words: &[u32]) -> Vec<u8> {
        match self {
            Self::Binary if cfg!(target_endian = "little") => bytemuck::cast_slice(words).to_vec(),
            Self::Binary => words.iter().flat_map(|word| word.to_le_bytes()).collect(),
            Self::C => format!("{{{}}}\n", numbers(words)).into_bytes(),
            Self::Numbers => format!("{}\n", numbers(words)).into_bytes(),
        }
    }
}

/// The module's bytes as DXC's `-Fh` gives them: a C array, after the assembly as a comment.
pub(super) fn header(name: &str, assembly: &str, words: &[u32]) -> String {
    let lines = assembly.split_terminator(['\n', '\r']);
    let lines = lines.map(|line| format!("// {line}\n"));
    let mut text = String::from_iter(lines) + &format!("\nconst unsigned char {name}[] = {{\n");
    for row in WordFormat::Binary.bytes(words).chunks(12) {
        let bytes = row.iter().map(|byte| format!(" {byte:#04x},"));
        let _ = writeln!(text, " {}", String::from_iter(bytes));
    }
    text + "};\n"
}

fn numbers(words: &[u32]) -> String {
    let mut text = String::new();
    for (index, word) in words.iter().enumerate() {
        let separator = match index {
            0 => "",
            _ if index % 4 == 0 => ",\n",
            _ => ",",
        };
        let _ = write!(text, "{separator}{word:#010x}");
    }
    text
}

/// A rule that Make and Ninja both read. `target` stands as it is.
///
/// No build tool makes the target `-`. Programs that read its rule, such as `vulkano-shaders`,
/// expect glslc's, in which nothing is escaped.
pub(super) fn rule(target: &str, files: &[PathBuf]) -> Result<String, String> {
    let mut text = format!("{target}:");
    for file in files {
        text.push(' ');
        match target {
            "-" => text.push_str(one_line(file)?),
            _ if file == Path::new(STANDARD_INPUT) => _ = text.pop(),
            _ => text.push_str(&escape_for_make(file)?),
        }
    }
    Ok(text + "\n")
}

fn one_line(path: &Path) -> Result<&str, String> {
    let name = path.to_str().filter(|name| !name.contains(['\n', '\r']));
    name.ok_or_else(|| format!("a depfile cannot hold the path {path:?}"))
}

pub(super) fn escape_for_make(path: &Path) -> Result<String, String> {
    let mut name = one_line(path)?.to_owned();
    // Make would take a backslash before some names for an escape. A verbatim path needs them.
    if cfg!(windows) && !name.starts_with(r"\\?\") {
        name = name.replace('\\', "/");
    }
    let mut escaped = String::new();
    let mut backslashes = 0;
    for character in name.chars() {
        match character {
            ' ' | '\t' => escaped.push_str(&"\\".repeat(backslashes + 1)),
            '#' => escaped.push('\\'),
            // On Windows a colon follows the drive, where both tools expect it bare.
            ':' if !cfg!(windows) => escaped.push('\\'),
            '$' => escaped.push('$'),
            _ => {}
        }
        backslashes = if character == '\\' {
            backslashes + 1
        } else {
            0
        };
        escaped.push(character);
    }
    Ok(escaped)
}
