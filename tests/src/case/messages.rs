//! Compares the compiler's messages with those that a case expects.

pub(super) struct Expected {
    /// `error` or `warning`.
    pub(super) severity: String,
    /// `None` stands for anywhere, or nowhere.
    pub(super) line: Option<usize>,
    /// What the message says, in its title, labels or notes.
    pub(super) parts: Vec<String>,
}

/// A message as the command prints it.
struct Printed<'a>(Vec<&'a str>);

impl Printed<'_> {
    fn line(&self) -> Option<usize> {
        let (_, place) = self.0.iter().find_map(|line| line.split_once("--> "))?;
        place.rsplit(':').nth(1)?.parse().ok()
    }

    fn fits(&self, expected: &Expected) -> bool {
        // A quoted source line holds the expectation itself.
        let own_words = || self.0.iter().filter_map(|line| line.split("//~").next());
        let says = |part: &String| own_words().any(|line| super::matches(line, part));
        self.0[0].starts_with(&expected.severity)
            && expected.line.is_none_or(|line| self.line() == Some(line))
            && expected.parts.iter().all(says)
    }
}

pub(super) fn compare(expected: &[Expected], stderr: &str) -> Result<(), String> {
    let mut printed: Vec<Printed<'_>> = Vec::new();
    for line in stderr.lines() {
        match printed.last_mut() {
            Some(last) if !line.starts_with("error") && !line.starts_with("warning") => {
                last.0.push(line);
            }
            _ => printed.push(Printed(vec![line])),
        }
    }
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
        problems += &format!("unexpected {}\n", unexpected.0.join("\n"));
    }
    if problems.is_empty() {
        Ok(())
    } else {
        Err(problems)
    }
}
