//! Text to tokens, with directives obeyed and macros expanded. Builds no text, but for `-E`.

mod blanks;
mod condition;
mod conditionals;
mod define;
mod directive;
mod expand;
mod files;
mod headers;
mod lexer;
pub(crate) mod literal;
pub(crate) mod messages;
mod numbers;
mod pending;
mod predefined;
mod recall;
mod spelling;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "shaderc"))]
mod text;
mod token;

pub(crate) use condition::precedence;
pub(crate) use define::Macros;
pub(crate) use directive::{Behavior, Directive, Profile, Version};
pub(crate) use literal::{FloatSuffix, IntSuffix};
pub(crate) use messages::not_text;
#[cfg(any(test, feature = "shaderc"))]
pub(crate) use text::text;
pub(crate) use token::{Kind, Token};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::hash::Map;
use crate::options::{Language, Options, Stage, Target};
use crate::source::{FileId, Headers, Names, Sources, Span, Symbol};
use expand::Argument;
use files::{Files, Reading};
use lexer::{Bypass, Reach};
use pending::{Pending, Sequel};

/// How many tokens includes and macros may make, beyond those of the main file.
const MOST_TOKENS: usize = 5_000_000;
/// How many more they may make that come to nothing, as when a library computes with macros.
const MOST_SPARE_TOKENS: usize = 20_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub(crate) file: FileId,
    pub(crate) language: Language,
    /// If it is known yet.
    pub(crate) stage: Option<Stage>,
    pub(crate) options: &'a Options,
    pub(crate) headers: Headers<'a>,
    /// Whether a name such as `GL_EXT_ray_query` is a macro in this version of GLSL.
    pub(crate) is_extension: fn(&str, Version) -> bool,
}

#[derive(Default)]
pub(crate) struct Preprocessed {
    /// The last is [`Kind::End`]. It is the only one if preprocessing had to stop.
    pub(crate) tokens: Vec<Token>,
    pub(crate) version: Option<Version>,
    /// Each with the index of the token after it.
    pub(crate) directives: Vec<(usize, Directive)>,
    /// From `#pragma shader_stage`.
    pub(crate) stage: Option<Stage>,
    /// As they are at the end.
    pub(crate) macros: Macros,
    /// Whether it had to stop, so that later stages would only report what is missing.
    pub(crate) is_cut_short: bool,
}

struct Preprocessor<'a> {
    input: Input<'a>,
    sources: &'a mut Sources,
    names: &'a mut Names,
    diagnostics: &'a mut Diagnostics,
    output: Preprocessed,
    reading: Reading,
    files: Files,
    macros: Macros,
    pending: Pending,
    /// Stacks of the arguments and of the results of the expansions under way.
    arguments: Vec<Argument>,
    scratch: Vec<Token>,
    /// What `##` has made of two tokens.
    pasted: Map<(Symbol, Symbol), (Kind, Symbol)>,
    memory: recall::Memory,
    /// How deep in macro arguments or `#if` operands the work is.
    depth: u32,
    budget: usize,
    /// What is left of [`MOST_SPARE_TOKENS`].
    spare: usize,
}

pub(crate) fn run(
    input: Input<'_>,
    sources: &mut Sources,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
) -> Preprocessed {
    let mut output = Preprocessed::default();
    let reading = match Reading::start(input.file, Span::NONE, input.language, sources, names) {
        Ok(reading) => reading,
        Err(problem) => {
            diagnostics.report(problem);
            output.is_cut_short = true;
            output.tokens.push(Token::end(Span::NONE));
            return output;
        }
    };
    output.tokens.reserve(sources.text(input.file).len() / 3);
    let preprocessor = Preprocessor {
        input,
        sources,
        names,
        diagnostics,
        output,
        reading,
        files: Files::default(),
        macros: Macros::default(),
        pending: Pending::default(),
        arguments: Vec::new(),
        scratch: Vec::new(),
        pasted: Map::default(),
        memory: recall::Memory::default(),
        depth: 0,
        budget: MOST_TOKENS,
        spare: MOST_SPARE_TOKENS,
    };
    preprocessor.run()
}

impl Preprocessor<'_> {
    fn run(mut self) -> Preprocessed {
        if self.input.language == Language::Hlsl && self.input.options.target == Target::OpenGl {
            self.diagnostics.report(messages::hlsl_for_opengl());
        }
        self.obey_options();
        loop {
            let mut token = self.next_to_consider();
            if token.is_word() && self.replaces(&mut token) {
                continue;
            }
            if token.is_end() {
                if self.output.is_cut_short {
                    self.output.tokens.clear();
                    self.output.directives.clear();
                }
                self.output.tokens.push(token);
                self.output.macros = self.macros;
                return self.output;
            }
            self.output.tokens.push(token);
        }
    }

    /// The next token, unexpanded. Those before it that stand for themselves go straight to the output.
    fn next_to_consider(&mut self) -> Token {
        (self.pending).pass_inert(&self.macros, &mut self.output.tokens);
        if self.pending.top.next == self.pending.top.end {
            self.pending.leave_finished(&mut self.macros);
        }
        if !matches!(self.pending.top.then, Sequel::File) {
            return self.next_unexpanded();
        }
        self.pending.tokens.clear();
        self.refund();
        while !self.output.is_cut_short {
            let bypass = Some(Bypass {
                meanings: self.macros.meanings.as_slice(),
                output: &mut self.output.tokens,
            });
            let token = self.reading.lexer.next(self.names, Reach::File, bypass);
            if !self.obey(token) {
                return token;
            }
        }
        Token::end(Span::NONE)
    }

    /// The next token of the files, after any directives.
    fn next_in_files(&mut self) -> Token {
        while !self.output.is_cut_short {
            let token = self.reading.lexer.next(self.names, Reach::File, None);
            if !self.obey(token) {
                return token;
            }
        }
        Token::end(Span::NONE)
    }

    /// Deals with a token that starts a directive or ends an included file, and says if it did.
    #[inline(always)]
    fn obey(&mut self, token: Token) -> bool {
        if token.starts_line && token.is(Symbol::HASH) {
            self.directive(token);
            return true;
        }
        token.is_end() && self.leave_file()
    }

    #[inline(always)]
    fn next_in_line(&mut self) -> Token {
        self.reading.lexer.next(self.names, Reach::Line, None)
    }

    fn is_glsl(&self) -> bool {
        matches!(self.input.language, Language::Glsl)
    }

    fn is_es(&self) -> bool {
        self.output.version.is_some_and(Version::is_es)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if !self.output.is_cut_short {
            self.diagnostics.report(diagnostic);
            self.output.is_cut_short = self.diagnostics.is_flooded();
        }
    }

    /// Reports an error after which there is no use in going on.
    #[cold]
    fn stop(&mut self, diagnostic: Diagnostic) {
        self.report(diagnostic);
        self.output.is_cut_short = true;
    }

    /// Between calls, gives the budget back what has left nothing in the output.
    #[inline]
    fn refund(&mut self) {
        let taken = self.budget + self.output.tokens.len() + self.output.directives.len();
        if taken < MOST_TOKENS {
            let refund = self.spare.min(MOST_TOKENS - taken);
            self.spare -= refund;
            self.budget += refund;
        }
    }

    /// Draws on the budget. Returns whether work may go on.
    #[inline]
    fn spend(&mut self, tokens: usize, at: Span) -> bool {
        match tokens <= self.budget {
            true => self.budget -= tokens,
            false => self.stop(messages::too_much_text(at)),
        }
        !self.output.is_cut_short
    }
}
