//! Tokens back to text, for `-E`. The text compiles as the source does, with the same line numbers.

use std::fmt::Write;

use super::directive::{BEHAVIORS, PROFILES};
use super::{Directive, Kind, Preprocessed, Token, Version};
use crate::source::{Names, Sources, Span, Symbol};

/// A longer gap is bridged by `#line`.
const MOST_BLANK_LINES: u32 = 8;

struct Printer<'a> {
    sources: &'a Sources,
    names: &'a Names,
    version: Option<Version>,
    text: String,
    /// Where a compiler that reads the text would think it is.
    file: String,
    line: u32,
}

pub(crate) fn text(input: &Preprocessed, sources: &Sources, names: &Names) -> String {
    let main = sources.files().next().map(|path| path.to_string_lossy());
    let mut printer = Printer {
        sources,
        names,
        version: input.version,
        text: String::new(),
        file: main.unwrap_or_default().into_owned(),
        line: 1,
    };
    printer.version();
    let mut directives = input.directives.iter().peekable();
    let mut previous = None;
    for (index, token) in input.tokens.iter().enumerate() {
        while let Some((_, directive)) = directives.next_if(|(before, _)| *before == index) {
            printer.directive(directive);
            previous = None;
        }
        match previous.replace(token) {
            _ if token.is_end() => printer.end_line(),
            Some(previous) if !token.starts_line => {
                printer
                    .text
                    .extend(needs_space(previous, token).then_some(' '));
            }
            _ => printer.go_to(token.span, true),
        }
        printer.text.push_str(names.text(token.symbol));
    }
    printer.text
}

/// Whether there was a space, or the two might be read as one token.
fn needs_space(left: &Token, right: &Token) -> bool {
    let is_single = |token: &Token| {
        (Symbol::LEFT_PAREN.index()..=Symbol::RIGHT_BRACE.index()).contains(&token.symbol.index())
            || matches!(token.symbol, Symbol::COMMA | Symbol::SEMICOLON)
    };
    let were_adjacent = left.span.end == right.span.start
        && (left.kind == Kind::Punctuation || right.kind == Kind::Punctuation);
    right.follows_space || !(were_adjacent || is_single(left) || is_single(right))
}

impl Printer<'_> {
    fn version(&mut self) {
        let Some(version) = self.version else { return };
        let _ = write!(self.text, "#version {}", version.number);
        if let Some((name, _)) = PROFILES.iter().find(|row| Some(row.1) == version.profile) {
            let _ = write!(self.text, " {name}");
        }
        self.end_line();
        if self.sources.files().nth(1).is_some() {
            // glslang takes a file's name after `#line` only with this.
            self.text
                .push_str("#extension GL_GOOGLE_include_directive : enable");
            self.end_line();
        }
    }

    fn directive(&mut self, directive: &Directive) {
        match directive {
            Directive::Extension {
                name,
                behavior,
                span,
            } => {
                self.go_to(*span, false);
                let (name, behavior) = (self.names.text(*name), BEHAVIORS[*behavior as usize].0);
                let _ = write!(self.text, "#extension {name} : {behavior}");
            }
            Directive::Pragma { words, span } => {
                self.go_to(*span, false);
                self.text.push_str("#pragma");
                for &word in words {
                    let is_tight = matches!(
                        word,
                        Symbol::LEFT_PAREN | Symbol::RIGHT_PAREN | Symbol::COMMA
                    );
                    self.text
                        .extend((!is_tight && !self.text.ends_with('(')).then_some(' '));
                    self.text.push_str(self.names.text(word));
                }
            }
        }
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
            self.line += 1;
        }
    }

    /// Starts the line that `span` is on.
    fn go_to(&mut self, span: Span, is_indented: bool) {
        self.end_line();
        let Some(place) = self.sources.locate(span) else {
            return;
        };
        let gap = place.line.checked_sub(self.line);
        match gap.filter(|&gap| gap <= MOST_BLANK_LINES && place.name == self.file) {
            Some(gap) => self.text.extend((0..gap).map(|_| '\n')),
            None => {
                let line = place.line.saturating_sub(Version::line_lag(self.version));
                let _ = write!(self.text, "#line {line}");
                if place.name != self.file {
                    self.file = place.name.into_owned();
                    let _ = write!(self.text, " {:?}", self.file);
                }
                self.text.push('\n');
            }
        }
        self.line = place.line;
        if is_indented {
            self.text.extend((1..place.column).map(|_| ' '));
        }
    }
}
