//! `#define`, `#undef`, and the table of macros.

use super::directive::{Directive, PROFILES, Version, named};
use super::files::Reading;
use super::{Kind, Preprocessor, Token, messages, predefined};
use crate::arena::{Arena, Id, List};
use crate::source::{File, Span, Symbol, find_either};

/// More than any shader needs, and few enough to search one by one.
pub(super) const MOST_PARAMETERS: usize = 1024;

#[derive(Default)]
pub(crate) struct Macros {
    /// By symbol.
    pub(super) meanings: Vec<Meaning>,
    pub(super) definitions: Arena<Macro>,
    pub(super) pieces: Arena<Piece>,
    parameters: Arena<Symbol>,
    /// The next value of `__COUNTER__`.
    pub(super) counter: i64,
}

/// What a word means to the preprocessor.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    NotYetSeen,
    Nothing,
    /// It looks like a predefined macro, whose value may depend on the place.
    Reserved,
    /// A macro from the options that nothing has asked for yet.
    Unread(Id<Macro>),
    Macro(Id<Macro>),
    /// A macro whose expansion is being read.
    Expanding(Id<Macro>),
}

impl Meaning {
    #[inline(always)]
    pub(super) fn of(word: Symbol, meanings: &[Self]) -> Self {
        match word.index() < meanings.len() {
            true => meanings[word.index()],
            false => Self::NotYetSeen,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Macro {
    pub(super) name: Symbol,
    /// `None` without parentheses.
    pub(super) parameters: Option<List<Symbol>>,
    /// Whether the last parameter takes all further arguments.
    pub(super) is_variadic: bool,
    pub(super) body: List<Piece>,
    /// From the name to the end of the body.
    pub(super) span: Span,
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) token: Token,
    pub(super) role: Role,
    /// Whether `##` joins it to the piece before.
    pub(super) is_pasted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Itself,
    /// The argument with this index, with its macros expanded.
    Expanded(u16),
    /// The argument as written, beside a `##`.
    Verbatim(u16),
    /// The argument as a string, after a `#`.
    Quoted(u16),
    /// Nothing. So many pieces after it are left out if the last argument comes to nothing.
    Optional(u32),
}

impl Preprocessor<'_> {
    #[inline(always)]
    pub(super) fn meaning(&mut self, word: Symbol) -> Meaning {
        match Meaning::of(word, self.macros.meanings.as_slice()) {
            Meaning::NotYetSeen => self.first_meaning(word),
            Meaning::Unread(id) => {
                self.set_meaning(word, Meaning::Macro(id));
                Meaning::Macro(id)
            }
            known => known,
        }
    }

    fn first_meaning(&mut self, word: Symbol) -> Meaning {
        let meaning = match predefined::is_reserved(word, self.names) {
            true => Meaning::Reserved,
            false => Meaning::Nothing,
        };
        self.set_meaning(word, meaning);
        meaning
    }

    pub(super) fn set_meaning(&mut self, word: Symbol, meaning: Meaning) {
        let meanings = &mut self.macros.meanings;
        while word.index() >= meanings.len() {
            // Unoptimised, this is much faster than `resize`.
            meanings.extend_from_slice(const { &[Meaning::NotYetSeen; 256] });
        }
        meanings.as_mut_slice()[word.index()] = meaning;
    }

    pub(super) fn is_defined(&mut self, word: Symbol) -> bool {
        match self.meaning(word) {
            Meaning::NotYetSeen | Meaning::Nothing => false,
            Meaning::Reserved => self.predefined(word).is_some(),
            Meaning::Unread(_) | Meaning::Macro(_) | Meaning::Expanding(_) => true,
        }
    }

    /// Takes the forced version and the definitions from the options.
    pub(super) fn obey_options(&mut self) {
        let options = self.input.options;
        if let Some((number, profile)) = &options.glslc.forced_version
            && self.is_glsl()
        {
            let (number, profile, span) = (*number, named(&PROFILES, profile), Span::NONE);
            self.output.version = Some(Version {
                number,
                profile,
                span,
            });
        }
        for (name, value) in &options.defines {
            let mut text = format!("{name} {value} ");
            if find_either(text.as_bytes(), 0, b'\n', b'\r') < text.len() {
                text = text.replace(['\n', '\r'], " ");
            }
            let file = self
                .sources
                .add_made_up(File::new("<options>".into(), text));
            let reading = match Reading::start(
                file,
                Span::NONE,
                self.input.language,
                self.sources,
                self.names,
            ) {
                Ok(reading) => reading,
                Err(problem) => return self.stop(problem),
            };
            let main = std::mem::replace(&mut self.reading, reading);
            if let Some(name) = self.macro_name()
                && let Some(definition) = self.definition(name)
            {
                let id = self.macros.definitions.push(definition);
                self.set_meaning(name.symbol, Meaning::Unread(id));
            }
            self.reading = main;
        }
    }

    pub(super) fn macro_name(&mut self) -> Option<Token> {
        let name = self.next_in_line();
        if !name.is_word() {
            self.expected("a macro's name", name);
            return None;
        }
        Some(name)
    }

    /// The name after `#define` or `#undef`.
    fn changeable_name(&mut self) -> Option<Token> {
        let name = self.macro_name()?;
        let is_fixed = match self.names.bytes(name.symbol) {
            b"defined" => true,
            b"__LINE__" | b"__FILE__" | b"__VERSION__" => self.is_glsl(),
            [b'G', b'L', b'_', ..] => self.is_glsl() && !self.uses_spirv_intrinsics(),
            _ => false,
        };
        if is_fixed {
            self.report(messages::reserved_macro(
                self.names.text(name.symbol),
                name.span,
            ));
            return None;
        }
        Some(name)
    }

    /// That extension lets a header declare further extensions, macro and all.
    fn uses_spirv_intrinsics(&self) -> bool {
        self.output.directives.iter().any(|(_, directive)| {
            matches!(directive, Directive::Extension { name, .. }
                if self.names.text(*name) == "GL_EXT_spirv_intrinsics")
        })
    }

    pub(super) fn undefine(&mut self) {
        if let Some(name) = self.changeable_name() {
            self.set_meaning(name.symbol, Meaning::Nothing);
            self.expect_end_of_line();
        }
    }

    pub(super) fn define(&mut self) {
        let Some(name) = self.changeable_name() else {
            return;
        };
        let Some(definition) = self.definition(name) else {
            return;
        };
        if let Meaning::Macro(earlier) = self.meaning(name.symbol) {
            let earlier = self.macros.definitions[earlier];
            if !self.macros.are_alike(earlier, definition) {
                let (language, text) = (self.input.language, self.names.text(name.symbol));
                self.report(messages::redefined(
                    language,
                    text,
                    definition.span,
                    earlier.span,
                ));
            }
        }
        let id = self.macros.definitions.push(definition);
        self.set_meaning(name.symbol, Meaning::Macro(id));
    }

    fn definition(&mut self, name: Token) -> Option<Macro> {
        let mut definition = Macro {
            name: name.symbol,
            parameters: None,
            is_variadic: false,
            body: List::EMPTY,
            span: name.span,
        };
        if self.reading.lexer.take_adjacent(b'(') {
            let first = self.macros.parameters.len();
            definition.is_variadic = self.parameters(first)?;
            definition.parameters = Some(self.macros.parameters.since(first));
        }
        definition.body = self.body(definition.parameters.unwrap_or(List::EMPTY))?;
        if definition.is_variadic
            && let Err(span) = mark_optional(&mut self.macros.pieces[definition.body])
        {
            self.report(messages::optional_without_parentheses(span));
            return None;
        }
        if let Some(last) = self.macros.pieces[definition.body].last() {
            definition.span = name.span.to(last.token.span);
        }
        Some(definition)
    }

    /// Reads up to the `)`. Returns whether there is a `...`.
    fn parameters(&mut self, first: usize) -> Option<bool> {
        loop {
            let mut token = self.next_in_line();
            let earlier = &self.macros.parameters.as_slice()[first..];
            if earlier.is_empty() && token.is(Symbol::RIGHT_PAREN) {
                return Some(false);
            } else if earlier.len() == MOST_PARAMETERS {
                self.report(messages::too_many_parameters(token.span));
                return None;
            } else if earlier.contains(&token.symbol) {
                self.report(messages::repeated_parameter(
                    self.names.text(token.symbol),
                    token.span,
                ));
                return None;
            } else if token.is(Symbol::ELLIPSIS) {
                self.macros.parameters.push(Symbol::VA_ARGS);
            } else if token.is_word() {
                self.macros.parameters.push(token.symbol);
                token = self.next_in_line();
            } else {
                self.expected("a parameter's name", token);
                return None;
            }
            let is_variadic = token.is(Symbol::ELLIPSIS);
            if is_variadic {
                token = self.next_in_line();
            }
            if token.is(Symbol::RIGHT_PAREN) {
                return Some(is_variadic);
            } else if is_variadic || !token.is(Symbol::COMMA) {
                self.expected(if is_variadic { "`)`" } else { "`,` or `)`" }, token);
                return None;
            }
        }
    }

    fn body(&mut self, parameters: List<Symbol>) -> Option<List<Piece>> {
        let first = self.macros.pieces.len();
        let (mut last, mut paste): (Option<Piece>, Option<Span>) = (None, None);
        loop {
            let token = self.next_in_line();
            let index = match token.kind {
                Kind::Word if !parameters.is_empty() => self.macros.parameters[parameters]
                    .iter()
                    .position(|&name| token.is(name)),
                _ => None,
            };
            match (&mut last, index) {
                (Some(last), _) if token.is(Symbol::PASTE) => {
                    if let Role::Expanded(index) = last.role {
                        last.role = Role::Verbatim(index);
                    }
                    paste = Some(token.span);
                }
                (Some(hash), Some(index)) if hash.token.is(Symbol::HASH) && paste.is_none() => {
                    hash.role = Role::Quoted(index as u16);
                    hash.token.symbol = token.symbol;
                    hash.token.span.end = token.span.end;
                }
                _ if token.is(Symbol::PASTE) || token.is_end() && paste.is_some() => {
                    self.report(messages::paste_at_edge(paste.unwrap_or(token.span)));
                    return None;
                }
                _ => {
                    let is_pasted = paste.take().is_some();
                    let role = match index {
                        None => Role::Itself,
                        Some(index) if is_pasted => Role::Verbatim(index as u16),
                        Some(index) => Role::Expanded(index as u16),
                    };
                    if let Some(done) = last.replace(Piece {
                        token,
                        role,
                        is_pasted,
                    }) {
                        self.macros.pieces.push(done);
                    }
                    if token.is_end() {
                        return Some(self.macros.pieces.since(first));
                    }
                }
            }
        }
    }
}

/// Turns each `__VA_OPT__(..)` into its contents, pasted between pieces that are nothing. A `##`
/// outside then joins what C23 says that it joins.
fn mark_optional(mut pieces: &mut [Piece]) -> Result<(), Span> {
    while let Some(start) = pieces.iter().position(|it| it.token.is(Symbol::VA_OPT)) {
        let (name, rest) = pieces[start..].split_at_mut(1);
        let mut depth = 0;
        let close = rest.iter().position(|piece| {
            depth += i32::from(piece.token.is(Symbol::LEFT_PAREN));
            depth -= i32::from(piece.token.is(Symbol::RIGHT_PAREN));
            depth <= 0
        });
        let Some(close @ 1..) = close else {
            return Err(name[0].token.span);
        };
        name[0].role = Role::Optional(close as u32 + 1);
        rest[1].token.follows_space = name[0].token.follows_space;
        (rest[0].role, rest[close].role) = (Role::Optional(0), Role::Optional(0));
        for index in [0, 1, close] {
            rest[index].is_pasted = true;
        }
        pieces = &mut pieces[start + close + 2..];
    }
    Ok(())
}

impl Macros {
    /// Undefines a macro from the options if it made no difference, and tells whether it did so.
    /// Reflection works out other macros' values, so a mention in one counts.
    #[cfg(feature = "embed")]
    pub(crate) fn forget_if_unread(&mut self, name: Symbol) -> bool {
        let is_unread = matches!(Meaning::of(name, &self.meanings), Meaning::Unread(_))
            && !(self.pieces.as_slice().iter()).any(|piece| piece.token.is(name));
        if is_unread {
            self.meanings[name.index()] = Meaning::Nothing;
        }
        is_unread
    }

    fn are_alike(&self, a: Macro, b: Macro) -> bool {
        let parameters = |of: Macro| of.parameters.map(|list| &self.parameters[list]);
        let shape = |of: Macro| {
            let pieces = self.pieces[of.body].iter();
            pieces.enumerate().map(|(position, piece)| {
                (
                    piece.token.symbol,
                    piece.role,
                    piece.is_pasted,
                    position > 0 && piece.token.follows_space,
                )
            })
        };
        parameters(a) == parameters(b) && shape(a).eq(shape(b))
    }
}
