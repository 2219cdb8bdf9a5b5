//! The core's values in the protocol's terms.

use std::collections::HashMap;

use lsp_types::{
    CompletionItemKind as Item, Location, Position, Range, SemanticTokenType as Token,
    SymbolKind as Symbol, TextEdit, WorkspaceEdit,
};
use shaderc_rs_core::editor::{self, Place, Sort};

use crate::documents::Documents;

pub(crate) fn cursor(position: Position) -> editor::Position {
    editor::Position {
        line: position.line,
        column: position.character,
    }
}

pub(crate) fn range(range: &editor::Range) -> Range {
    let [start, end] = [range.start, range.end].map(|it| Position::new(it.line, it.column));
    Range { start, end }
}

pub(crate) fn location(place: &Place, documents: &Documents) -> Option<Location> {
    Some(Location::new(
        documents.uri(&place.path)?,
        range(&place.range),
    ))
}

pub(crate) fn edit<'a>(
    edits: impl Iterator<Item = (&'a Place, &'a str)>,
    documents: &Documents,
) -> WorkspaceEdit {
    let mut changes = HashMap::<_, Vec<_>>::new();
    for (place, text) in edits {
        if let Some(Location { uri, range }) = location(place, documents) {
            changes
                .entry(uri)
                .or_default()
                .push(TextEdit::new(range, text.to_owned()));
        }
    }
    WorkspaceEdit::new(changes)
}

/// The legend of semantic tokens.
pub(crate) const TOKENS: [Token; 15] = [
    Token::VARIABLE,
    Token::PARAMETER,
    Token::FUNCTION,
    Token::METHOD,
    Token::TYPE,
    Token::STRUCT,
    Token::PROPERTY,
    Token::ENUM,
    Token::ENUM_MEMBER,
    Token::NAMESPACE,
    Token::TYPE_PARAMETER,
    Token::MACRO,
    Token::KEYWORD,
    Token::STRING,
    Token::COMMENT,
];

pub(crate) fn kinds(sort: Sort) -> (Item, Symbol, Token) {
    match sort {
        Sort::Variable => (Item::VARIABLE, Symbol::VARIABLE, Token::VARIABLE),
        Sort::Constant => (Item::CONSTANT, Symbol::CONSTANT, Token::VARIABLE),
        Sort::Parameter => (Item::VARIABLE, Symbol::VARIABLE, Token::PARAMETER),
        Sort::Function => (Item::FUNCTION, Symbol::FUNCTION, Token::FUNCTION),
        Sort::Method => (Item::METHOD, Symbol::METHOD, Token::METHOD),
        Sort::Type => (Item::CLASS, Symbol::CLASS, Token::TYPE),
        Sort::Struct => (Item::STRUCT, Symbol::STRUCT, Token::STRUCT),
        Sort::Member => (Item::FIELD, Symbol::FIELD, Token::PROPERTY),
        Sort::Enum => (Item::ENUM, Symbol::ENUM, Token::ENUM),
        Sort::Enumerator => (Item::ENUM_MEMBER, Symbol::ENUM_MEMBER, Token::ENUM_MEMBER),
        Sort::Namespace => (Item::MODULE, Symbol::NAMESPACE, Token::NAMESPACE),
        Sort::TypeParameter => (
            Item::TYPE_PARAMETER,
            Symbol::TYPE_PARAMETER,
            Token::TYPE_PARAMETER,
        ),
        Sort::Macro => (Item::CONSTANT, Symbol::CONSTANT, Token::MACRO),
        Sort::Keyword => (Item::KEYWORD, Symbol::KEY, Token::KEYWORD),
        Sort::File => (Item::FILE, Symbol::FILE, Token::STRING),
        Sort::Folder => (Item::FOLDER, Symbol::PACKAGE, Token::STRING),
        // Every theme dims comments.
        Sort::Inactive => (Item::TEXT, Symbol::NULL, Token::COMMENT),
    }
}
