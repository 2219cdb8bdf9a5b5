//! Holds the compiler to one case.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::messages::{self, Printed};
use super::parse::Case;
use crate::tools;

/// The levels at which every case is compiled, validated and run.
const LEVELS: [&str; 2] = ["-O0", "-O"];

struct Check<'a> {
    compiler: &'a Path,
    path: &'a Path,
    source: &'a str,
    case: &'a Case,
    flags: Vec<&'a str>,
    codes: &'a mut BTreeSet<String>,
}

/// Yields the codes of the messages that the case rightly expects.
pub(super) fn check(compiler: &Path, path: &Path) -> Result<BTreeSet<String>, String> {
    let bytes = fs::read(path).map_err(|error| error.to_string())?;
    let source = &String::from_utf8_lossy(&bytes);
    let case = &Case::parse(source)?;
    let mut views: Vec<_> = case.lines.iter().map(|lines| lines.view.as_str()).collect();
    views.retain(|view| !LEVELS.contains(view));
    views.sort_unstable();
    views.dedup();
    let mut codes = BTreeSet::new();
    for variant in &case.variants {
        let flags = case.flags.iter().chain(variant).map(String::as_str);
        let mut check = Check {
            compiler,
            path,
            source,
            case,
            flags: flags.collect(),
            codes: &mut codes,
        };
        for view in LEVELS.iter().chain(&views) {
            let flags = check.flags.join(" ");
            check
                .view(view)
                .map_err(|problem| format!("with {view} {flags}\n{problem}"))?;
        }
    }
    Ok(codes)
}

impl Check<'_> {
    fn view(&mut self, view: &str) -> Result<(), String> {
        let is_module = !view.starts_with("--emit") && view != "-E";
        let Some(output) = self.compile(view, is_module)? else {
            return Ok(());
        };
        if !is_module {
            return self.count_lines(view, &String::from_utf8_lossy(&output));
        }
        let words = tools::words(&output);
        tools::validate(&words, &self.validator_flags())?;
        if self.case.lines.iter().any(|lines| lines.view == view) {
            self.count_lines(view, &tools::disassemble(&words)?)?;
        }
        self.case.run.check(&words)
    }

    /// The output, unless the shader is rightly refused.
    fn compile(&mut self, view: &str, is_module: bool) -> Result<Option<Vec<u8>>, String> {
        let mut command = Command::new(self.compiler);
        // Most cases are fragments, which leave values unwritten on purpose.
        if !self.path.parent().is_some_and(|it| it.ends_with("lints")) {
            command.arg("-Wno-suspicious");
        }
        command
            .args(["--verify", "--message-format=json", view, "-o", "-"])
            .args(&self.flags);
        command.current_dir(self.path.parent().unwrap_or(self.path));
        let output = command
            .arg(self.path.file_name().unwrap_or_default())
            .output();
        let output = output.map_err(|error| format!("cannot run the compiler: {error}"))?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        let ended = || format!("the compiler ended with {}\n{stderr}", output.status);
        let printed = Printed::read_all(&stderr)
            .filter(|_| matches!(output.status.code(), Some(0 | 1)))
            .ok_or_else(ended)?;
        // The other views stop before some messages arise.
        if is_module {
            messages::compare(&self.case.messages, &printed)?;
            self.codes
                .extend(printed.into_iter().map(|message| message.code));
        }
        let has_errors = self
            .case
            .messages
            .iter()
            .any(|message| message.severity == "error");
        match (output.status.success(), is_module && has_errors) {
            (true, false) => Ok(Some(output.stdout)),
            (false, true) => Ok(None),
            _ => Err(ended()),
        }
    }

    /// The strictest block layout that the case's own choices allow.
    fn validator_flags(&self) -> Vec<&str> {
        let has = |flag| self.flags.contains(&flag);
        let mut targets = self
            .flags
            .iter()
            .filter_map(|flag| flag.strip_prefix("--target-env="));
        let target = match targets.next_back() {
            None | Some("vulkan1.1") if has("--target-spv=spv1.4") => "vulkan1.1spv1.4",
            Some("wgpu") => "vulkan1.1",
            Some("opengl") => "opengl4.5",
            target => target.unwrap_or("vulkan1.0"),
        };
        let mut flags = vec!["--target-env", target];
        let is_hlsl = has("hlsl") || self.path.extension().is_some_and(|end| end == "hlsl");
        if has("-fvk-use-dx-layout")
            || has("-fvk-use-scalar-layout")
            || self.source.contains("GL_EXT_scalar_block_layout")
        {
            flags.push("--scalar-block-layout");
        } else if has("-fhlsl-offsets") || is_hlsl && !has("-fvk-use-gl-layout") {
            flags.push("--relax-block-layout");
        }
        flags.extend(self.case.validator_flags.iter().map(String::as_str));
        flags
    }

    fn count_lines(&self, view: &str, text: &str) -> Result<(), String> {
        // Debug information quotes the case's own patterns.
        let own_lines = || text.lines().filter(|line| !line.contains("//@"));
        let mut problems = String::new();
        for lines in self.case.lines.iter().filter(|lines| lines.view == view) {
            let found = own_lines()
                .filter(|line| super::matches(line, &lines.pattern))
                .count();
            if lines.count.map_or(found == 0, |count| count != found) {
                problems += &format!("{found} lines match `{}`\n", lines.pattern);
            }
        }
        if problems.is_empty() {
            Ok(())
        } else {
            Err(problems)
        }
    }
}
