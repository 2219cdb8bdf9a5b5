//! Reads and writes tokens. The grammar is too small to be worth every user's build of `syn`.

use proc_macro::{Delimiter, Group, Literal, Span, TokenStream, TokenTree};

/// A mistake in a call.
pub(crate) struct Mistake {
    pub(crate) span: Span,
    pub(crate) text: String,
}

impl Mistake {
    pub(crate) fn new(span: Span, text: impl ToString) -> Self {
        let text = text.to_string();
        Self { span, text }
    }

    /// An item that fails the build.
    pub(crate) fn to_tokens(&self) -> TokenStream {
        let text = Literal::string(&self.text);
        at(
            self.span,
            parse(&format!("::core::compile_error! {{ {text} }}")),
        )
    }
}

pub(crate) fn parse(source: &str) -> TokenStream {
    source.parse().expect("generated source is made of tokens")
}

/// The same tokens, all lying at `span`.
pub(crate) fn at(span: Span, tokens: TokenStream) -> TokenStream {
    let moved = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), at(span, group.stream())).into();
        }
        token.set_span(span);
        token
    };
    tokens.into_iter().map(moved).collect()
}

/// The tokens between one pair of brackets.
pub(crate) struct Cursor {
    /// The next is the last.
    rest: Vec<TokenTree>,
    end: Span,
}

impl Cursor {
    pub(crate) fn new(tokens: TokenStream, end: Span) -> Self {
        let mut rest = Vec::new();
        flatten(tokens, &mut rest);
        rest.reverse();
        Self { rest, end }
    }

    pub(crate) fn next(&mut self) -> Option<TokenTree> {
        self.rest.pop()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Of the next token.
    pub(crate) fn span(&self) -> Span {
        self.rest.last().map_or(self.end, TokenTree::span)
    }

    pub(crate) fn expected(&self, what: &str) -> Mistake {
        Mistake::new(self.span(), format!("expected {what}"))
    }

    fn take<T>(&mut self, read: impl Fn(&TokenTree) -> Option<T>) -> Option<T> {
        let found = read(self.rest.last()?)?;
        self.rest.pop();
        Some(found)
    }

    pub(crate) fn eat(&mut self, mark: char) -> bool {
        let is_mark = |token: &TokenTree| matches!(token, TokenTree::Punct(it) if *it == mark);
        self.take(|token| is_mark(token).then_some(())).is_some()
    }

    pub(crate) fn name(&mut self) -> Option<String> {
        self.take(|token| match token {
            TokenTree::Ident(name) => Some(name.to_string().replace("r#", "")),
            _ => None,
        })
    }

    pub(crate) fn string(&mut self) -> Option<String> {
        self.take(|token| Some(litrs::StringLit::try_from(token).ok()?.value().to_owned()))
    }

    /// A number, as it is written.
    pub(crate) fn number(&mut self) -> Option<String> {
        let sign = if self.eat('-') { "-" } else { "" };
        self.take(|token| {
            let text = token.to_string();
            let is_number = text
                .trim_start_matches('-')
                .starts_with(|first: char| first.is_ascii_digit());
            is_number.then(|| format!("{sign}{text}"))
        })
    }

    pub(crate) fn group(&mut self, delimiter: Delimiter) -> Option<Self> {
        self.take(|token| match token {
            TokenTree::Group(group) if group.delimiter() == delimiter => {
                Some(Self::new(group.stream(), group.span_close()))
            }
            _ => None,
        })
    }

    /// Reads all the rest as items with commas between them.
    pub(crate) fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
        let mut items = Vec::new();
        while !self.is_empty() {
            items.push(item(self)?);
            self.separator()?;
        }
        Ok(items)
    }

    pub(crate) fn separator(&mut self) -> Result<(), Mistake> {
        match self.is_empty() || self.eat(',') {
            true => Ok(()),
            false => Err(self.expected("`,`")),
        }
    }
}

/// Removes the invisible brackets that `macro_rules!` puts around its arguments.
fn flatten(tokens: TokenStream, flat: &mut Vec<TokenTree>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                flatten(group.stream(), flat)
            }
            _ => flat.push(token),
        }
    }
}
