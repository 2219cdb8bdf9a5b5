//! Compares the compiler's messages with those that a case expects.

pub(super) struct Expected {
    /// `error` or `warning`.
    pub(super) severity: String,
    /// `None` stands for anywhere, or nowhere.
    pub(super) line: Option<usize>,
    /// What the message says, in its title, labels or notes.
    pub(super) parts: Vec<String>,
}

/// A message as `--message-format=json` gives it.
pub(super) struct Printed {
    pub(super) code: String,
    severity: String,
    line: Option<usize>,
    rendered: String,
}

impl Printed {
    /// `None` if `stderr` holds anything else, such as a panic.
    pub(super) fn read_all(stderr: &str) -> Option<Vec<Self>> {
        stderr.lines().map(Self::read).collect()
    }

    fn read(line: &str) -> Option<Self> {
        let object: serde_json::Value = line.parse().ok()?;
        let text = |key| object[key].as_str().map(str::to_owned);
        Some(Self {
            code: text("code")?,
            severity: text("severity")?,
            line: object["line"].as_u64().map(|line| line as usize),
            rendered: text("rendered")?,
        })
    }

    fn fits(&self, expected: &Expected) -> bool {
        // A quoted source line holds the expectation itself.
        let own_words = || {
            self.rendered
                .lines()
                .filter_map(|line| line.split("//~").next())
        };
        let says = |part: &String| own_words().any(|line| super::matches(line, part));
        self.severity == expected.severity
            && expected.line.is_none_or(|line| self.line == Some(line))
            && expected.parts.iter().all(says)
    }
}

pub(super) fn compare(expected: &[Expected], printed: &[Printed]) -> Result<(), String> {
    let mut printed = Vec::from_iter(printed);
    let mut problems = String::new();
    for expected in expected {
        match printed.iter().position(|printed| printed.fits(expected)) {
            Some(index) => drop(printed.remove(index)),
            None => {
                let place = expected.line.map(|line| format!(" on line {line}"));
                let (place, parts) = (place.unwrap_or_default(), expected.parts.join(" ... "));
                problems += &format!("missing {}{place}: {parts}\n", expected.severity);
            }
        }
    }
    for unexpected in printed {
        problems += &format!("unexpected {}\n", unexpected.rendered);
    }
    if problems.is_empty() {
        Ok(())
    } else {
        Err(problems)
    }
}
