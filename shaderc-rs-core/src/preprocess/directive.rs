//! Tells directives apart, and reads those that mean something to later stages.

use super::{Kind, Preprocessor, Token, literal, messages};
use crate::options::Stage;
use crate::source::{LineMark, Span, Symbol};

/// `#version 310 es`, or what the options force in its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Version {
    pub(crate) number: u32,
    pub(crate) profile: Option<Profile>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Profile {
    Core,
    Compatibility,
    Es,
}

#[derive(Clone, Debug)]
pub(crate) enum Directive {
    /// `#extension name : behavior`. The name may be `all`; the span is the name's.
    Extension {
        name: Symbol,
        behavior: Behavior,
        span: Span,
    },
    /// A `#pragma`, token by token:
    /// `["STDGL", "invariant", "(", "all", ")"]`.
    Pragma {
        words: Vec<Symbol>,
        #[cfg_attr(
            not(feature = "shaderc"),
            allow(dead_code, reason = "only `-E` shows it")
        )]
        span: Span,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Behavior {
    Require,
    Enable,
    Warn,
    Disable,
}

impl Version {
    pub(crate) fn is_es(self) -> bool {
        matches!(self.profile, Some(Profile::Es)) || self.number == 100
    }

    /// Before version 330, `#line` gave the number of its own line, not of the next.
    pub(super) fn line_lag(version: Option<Self>) -> u32 {
        u32::from(version.is_some_and(|version| version.number < 330 && !version.is_es()))
    }
}

pub(super) const PROFILES: [(&str, Profile); 3] = [
    ("core", Profile::Core),
    ("compatibility", Profile::Compatibility),
    ("es", Profile::Es),
];

pub(super) const BEHAVIORS: [(&str, Behavior); 4] = [
    ("require", Behavior::Require),
    ("enable", Behavior::Enable),
    ("warn", Behavior::Warn),
    ("disable", Behavior::Disable),
];

pub(super) fn named<T: Copy>(choices: &[(&str, T)], name: &str) -> Option<T> {
    choices
        .iter()
        .find(|choice| choice.0 == name)
        .map(|choice| choice.1)
}

impl Preprocessor<'_> {
    /// Obeys the line that starts with `hash`.
    pub(super) fn directive(&mut self, hash: Token) {
        let name = self.next_in_line();
        let span = hash.span.to(name.span);
        match name.symbol {
            Symbol::EMPTY => {}
            Symbol::DEFINE => self.define(),
            Symbol::UNDEF => self.undefine(),
            Symbol::IF | Symbol::IFDEF | Symbol::IFNDEF => self.open_conditional(name.symbol, span),
            Symbol::ELIF | Symbol::ELSE | Symbol::ENDIF => self.end_taken_branch(name.symbol, span),
            Symbol::INCLUDE => return self.include(span),
            Symbol::LINE => self.line(span),
            Symbol::PRAGMA => {
                let tokens = self.rest_of_line();
                self.pragma(&tokens, span);
            }
            Symbol::VERSION if self.is_glsl() => self.version(span),
            Symbol::EXTENSION => self.extension(),
            Symbol::ERROR | Symbol::WARNING => {
                let text = self.reading.lexer.rest_of_line();
                let message = messages::from_user(name.is(Symbol::ERROR), text, span);
                self.report(message);
            }
            _ => self.report(messages::unknown_directive(
                self.names.text(name.symbol),
                span,
            )),
        }
        self.reading.lexer.skip_line();
    }

    pub(super) fn rest_of_line(&mut self) -> Vec<Token> {
        let tokens = std::iter::repeat_with(|| self.next_in_line());
        tokens.take_while(|token| !token.is_end()).collect()
    }

    pub(super) fn expect_end_of_line(&mut self) {
        let token = self.next_in_line();
        self.expect_end(token);
    }

    pub(super) fn expect_end(&mut self, token: Token) {
        if !token.is_end() {
            self.report(messages::extra_tokens(self.input.language, token.span));
        }
    }

    pub(super) fn expected(&mut self, what: &str, found: Token) {
        self.report(messages::expected(
            what,
            self.names.text(found.symbol),
            found.span,
        ));
    }

    fn version(&mut self, start: Span) {
        if !self.files.is_in_main_file() || start.start != self.reading.first_token {
            return self.report(messages::late_version(start));
        }
        let digits = self.next_in_line();
        let Ok(number) = self.names.text(digits.symbol).parse() else {
            return self.expected("a version such as `450`", digits);
        };
        let word = self.next_in_line();
        let profile = named(&PROFILES, self.names.text(word.symbol));
        match profile {
            None if !word.is_end() => self.expected("`core`, `compatibility` or `es`", word),
            _ => self.expect_end_of_line(),
        }
        let span = start.to(profile.map_or(digits.span, |_| word.span));
        let version = self.output.version.get_or_insert(Version {
            number,
            profile,
            span,
        });
        version.span = span;
    }

    fn extension(&mut self) {
        let (name, colon, word) = (
            self.next_in_line(),
            self.next_in_line(),
            self.next_in_line(),
        );
        if !name.is_word() {
            return self.expected("the name of an extension", name);
        }
        if !colon.is(Symbol::COLON) {
            return self.expected("`: enable` or `: require`", colon);
        }
        let Some(behavior) = named(&BEHAVIORS, self.names.text(word.symbol)) else {
            return self.expected("`require`, `enable`, `warn` or `disable`", word);
        };
        self.expect_end_of_line();
        let (name, span) = (name.symbol, name.span);
        self.pass_on(Directive::Extension {
            name,
            behavior,
            span,
        });
    }

    fn pass_on(&mut self, directive: Directive) {
        self.output
            .directives
            .push((self.output.tokens.len(), directive));
    }

    pub(super) fn pragma(&mut self, tokens: &[Token], start: Span) {
        let span = tokens.last().map_or(start, |last| start.to(last.span));
        let words: Vec<_> = tokens.iter().map(|token| token.symbol).collect();
        match words[..] {
            [Symbol::ONCE] => self.files.mark_once(self.reading.file),
            [
                Symbol::SHADER_STAGE,
                Symbol::LEFT_PAREN,
                name,
                Symbol::RIGHT_PAREN,
            ] => match (Stage::from_name(self.names.text(name)), self.output.stage) {
                (None, _) => self.expected("a stage such as `vertex`", tokens[2]),
                (Some(stage), Some(earlier)) if stage != earlier => {
                    self.report(messages::second_stage(earlier, span));
                }
                (stage, _) => self.output.stage = stage,
            },
            [Symbol::SHADER_STAGE, ..] => self.report(messages::bad_stage_pragma(span)),
            _ => {}
        }
        if self.spend(words.len(), span) {
            self.pass_on(Directive::Pragma { words, span });
        }
    }

    /// `#line number`, then a file's name or GLSL's number of a source string.
    fn line(&mut self, span: Span) {
        let tokens = self.expand_condition();
        let mut rest = &tokens[..];
        let Some(line) = self.evaluate(&mut rest) else {
            return;
        };
        let Ok(line @ 0..) = i32::try_from(line) else {
            return self.report(messages::bad_line_number(span));
        };
        let mut name = None;
        if rest[0].kind == Kind::String {
            name = literal::unquote(self.names.text(rest[0].symbol), span).ok();
            rest = &rest[1..];
        } else if !rest[0].is_end() {
            self.reading.source_string = self.evaluate(&mut rest).unwrap_or(0);
        }
        self.expect_end(rest[0]);
        let line = line as u32 + Version::line_lag(self.output.version);
        let offset = self.reading.lexer.offset();
        self.sources
            .mark_line(self.reading.inclusion, LineMark { offset, line, name });
    }
}
