//! Finds the comment that goes with a declaration.

use crate::source::{Sources, Span};

/// A comment that starts or ends further away, in bytes, is cut off there.
const REACH: usize = 2000;

/// The comment lines directly above `span`, and the comment at the end of its line, as one line.
pub(crate) fn comment(sources: &Sources, span: Span) -> String {
    let Some(excerpt) = sources.excerpt(span) else {
        return String::new();
    };
    comment_at(sources.text(excerpt.location.file), excerpt.range.start)
}

/// The same for an offset in a file's text.
pub(crate) fn comment_at(text: &str, at: usize) -> String {
    let before = &text[text.floor_char_boundary(at.saturating_sub(REACH))..at];
    let after = &text[at..text.floor_char_boundary(at + REACH)];
    around(before, after)
}

fn around(before: &str, after: &str) -> String {
    let (above, line_start) = before.rsplit_once('\n').unwrap_or(("", before));
    // What stands above a line belongs to the first declaration on it.
    let is_first = !line_start.contains([';', '{', '(']) || is_qualifiers(line_start);
    let mut parts = if is_first { leading(above) } else { Vec::new() };
    let line_end = after.split('\n').next().unwrap_or_default();
    parts.extend(trailing(line_end));
    let is_decoration = |c: char| c.is_whitespace() || "/*!=-".contains(c);
    let lines = parts.iter().flat_map(|part| part.lines());
    let words = lines.flat_map(|line| line.trim_matches(is_decoration).split_whitespace());
    words.collect::<Vec<_>>().join(" ")
}

fn is_qualifiers(text: &str) -> bool {
    let text = text.trim_start();
    (text.starts_with('[') || text.starts_with("layout")) && !text.contains([';', '{'])
}

fn leading(mut above: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while !above.is_empty() {
        let (rest, line) = above.rsplit_once('\n').unwrap_or(("", above));
        above = if let Some(comment) = line.trim_start().strip_prefix("//") {
            parts.insert(0, comment);
            rest
        } else if let Some(body) = above.trim_end_matches([' ', '\t']).strip_suffix("*/")
            && let Some((rest, comment)) = body.rsplit_once("/*")
            && let (rest, indent) = rest.rsplit_once('\n').unwrap_or(("", rest))
            && indent.trim().is_empty()
        {
            parts.insert(0, comment);
            rest
        } else if is_qualifiers(line) && parts.is_empty() {
            rest
        } else {
            break;
        };
    }
    parts
}

fn trailing(line_end: &str) -> Option<&str> {
    let start = [line_end.find("//"), line_end.find("/*")];
    let (code, comment) = line_end.split_at(start.into_iter().flatten().min()?);
    let is_last = code.matches(';').count() <= 1 && !(code.contains('{') && code.contains(';'));
    is_last.then(|| comment[2..].split("*/").next())?
}

#[cfg(test)]
mod tests {
    use super::around;

    #[test]
    fn takes_the_comments_that_touch_the_declaration() {
        for (source, expected) in [
            ("// far\n\n// One\n/// two.\nfloat @a;", "One two."),
            ("/**\n * One\n * two.\n */\n  float @a;", "One two."),
            (
                "// One\n[[vk::binding(0)]]\nTexture2D @a; // two",
                "One two",
            ),
            ("// One\nlayout(binding = 0) uniform @A {", "One"),
            ("float b; // not this\nfloat @a; /* this */", "this"),
            ("float b; /* not this */\nfloat @a;", ""),
            ("// the block\nuniform A { float @a; float b; }; // b", ""),
        ] {
            let (before, after) = source.split_once('@').unwrap();
            assert_eq!(around(before, after), expected, "{source}");
        }
    }
}
