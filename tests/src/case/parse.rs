//! Reads the expectations in a shader.

use std::ffi::CString;

use super::messages::Expected;
use super::run::Run;

#[derive(Default)]
pub(super) struct Case {
    pub(super) flags: Vec<String>,
    /// The case is checked once with each of these lists of further flags.
    pub(super) variants: Vec<Vec<String>>,
    pub(super) validator_flags: Vec<String>,
    pub(super) messages: Vec<Expected>,
    pub(super) lines: Vec<Lines>,
    pub(super) run: Run,
}

/// How many lines of an output match a pattern.
pub(super) struct Lines {
    /// The flag that gives the output; `-O0` and `-O` give assembly.
    pub(super) view: String,
    pub(super) pattern: String,
    /// `None` stands for one or more.
    pub(super) count: Option<usize>,
}

impl Case {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let mut case = Self::default();
        for (number, line) in (1..).zip(text.lines()) {
            let at_line = |problem| format!("line {number} of the case: {problem}");
            if let Some(directive) = line.trim_start().strip_prefix("//@") {
                case.directive(directive).map_err(at_line)?;
            }
            for marker in line.split("//~").skip(1) {
                case.marker(number, marker).map_err(at_line)?;
            }
        }
        if case.variants.is_empty() {
            case.variants.push(Vec::new());
        }
        Ok(case)
    }

    fn marker(&mut self, line: usize, marker: &str) -> Result<(), String> {
        let rest = marker.trim_start_matches('^');
        let line = line.saturating_sub(marker.len() - rest.len());
        match (split(rest)?, self.messages.last_mut()) {
            ((key @ ("error" | "warning"), text), _) => self.expect(key, Some(line), text),
            (("note" | "help", text), Some(last)) => last.parts.push(text.to_owned()),
            ((key, _), _) => return Err(format!("`{key}` means nothing here")),
        }
        Ok(())
    }

    fn expect(&mut self, severity: &str, line: Option<usize>, text: &str) {
        self.messages.push(Expected {
            severity: severity.to_owned(),
            line,
            parts: vec![text.to_owned()],
        });
    }

    fn directive(&mut self, directive: &str) -> Result<(), String> {
        let (key, text) = split(directive)?;
        let (key, which) = key.split_once(' ').unwrap_or((key, ""));
        let words = text.split_whitespace().map(str::to_owned);
        match key {
            "flags" => self.flags.extend(words),
            "variant" => self.variants.push(words.collect()),
            "validate" => self.validator_flags.extend(words),
            "stage" => self.flags.push(format!("-fshader-stage={text}")),
            "target" => self.flags.push(format!("--target-env={text}")),
            "entry" => {
                self.flags.push(format!("-fentry-point={text}"));
                self.run.dispatch.entry = CString::new(text).map_err(|error| error.to_string())?;
            }
            "error" | "warning" => self.expect(key, None, text),
            "has" => self.count(which, text, None),
            "lacks" => self.count(which, text, Some(0)),
            _ => match key.parse() {
                Ok(count) => self.count(which, text, Some(count)),
                Err(_) => self.run.read(key, which, text)?,
            },
        }
        Ok(())
    }

    fn count(&mut self, view: &str, pattern: &str, count: Option<usize>) {
        self.lines.push(Lines {
            view: if view.is_empty() { "-O0" } else { view }.to_owned(),
            pattern: pattern.to_owned(),
            count,
        });
    }
}

fn split(text: &str) -> Result<(&str, &str), String> {
    let (key, rest) = text.split_once(':').ok_or("a colon is missing")?;
    Ok((key.trim(), rest.trim()))
}
