//! Answers the editor's questions.

use std::path::PathBuf;

use lsp_server::ErrorCode;
use lsp_types::request::{self as method, Request};
use lsp_types::*;
use serde_json::{Value, json};
use shaderc_rs_core::editor::{self, Analysis, Outline, Sort};

use crate::session::Session;
use crate::{convert, diagnostics};

pub(crate) struct Failure(pub(crate) ErrorCode, pub(crate) String);

/// One request.
pub(crate) struct Asked<'a> {
    pub(crate) session: &'a mut Session,
    /// Why its answer is no longer wanted.
    pub(crate) overtaken: &'a mut dyn FnMut() -> Option<ErrorCode>,
}

pub(crate) fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::INCREMENTAL, "save": true },
        "completionProvider": { "triggerCharacters": [".", ":", "\"", "<", "/"] },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "codeActionProvider": { "codeActionKinds": [CodeActionKind::QUICKFIX] },
        "semanticTokensProvider": {
            "legend": {
                "tokenTypes": convert::TOKENS,
                "tokenModifiers": ["declaration", "readonly", "defaultLibrary"],
            },
            "full": true,
        },
    })
}

impl Asked<'_> {
    pub(crate) fn answer(&mut self, name: &str, params: Value) -> Result<Value, Failure> {
        macro_rules! answers {
            ($($method:ident => $answer:expr,)+) => {
                match name {
                    $(method::$method::METHOD => self.call::<method::$method>(params, $answer),)+
                    _ => Err(Failure(ErrorCode::MethodNotFound, format!("unknown method `{name}`"))),
                }
            };
        }
        answers! {
            Completion => |asked, it| Ok(asked.completion(it)),
            SignatureHelpRequest => |asked, it| Ok(asked.signature_help(&it.text_document_position_params)),
            HoverRequest => |asked, it| Ok(asked.hover(&it.text_document_position_params)),
            GotoDefinition => |asked, it| Ok(asked.definition(&it.text_document_position_params)),
            References => Self::references,
            DocumentHighlightRequest => |asked, it| Ok(asked.highlight(&it.text_document_position_params)),
            PrepareRenameRequest => |asked, it| Ok(asked.prepare_rename(&it)),
            Rename => Self::rename,
            DocumentSymbolRequest => |asked, it| Ok(asked.symbols(&it.text_document.uri)),
            WorkspaceSymbolRequest => Self::workspace_symbols,
            CodeActionRequest => |asked, it| Ok(asked.fixes(&it.text_document.uri, it.range)),
            SemanticTokensFullRequest => |asked, it| Ok(asked.tokens(&it.text_document.uri)),
        }
    }

    fn call<R: Request>(
        &mut self,
        params: Value,
        answer: fn(&mut Self, R::Params) -> Result<R::Result, Failure>,
    ) -> Result<Value, Failure> {
        self.check_wanted()?;
        let params = serde_json::from_value(params);
        let params =
            params.map_err(|error| Failure(ErrorCode::InvalidParams, error.to_string()))?;
        Ok(json!(answer(self, params)?))
    }

    pub(crate) fn check_wanted(&mut self) -> Result<(), Failure> {
        let failure = |code| {
            Failure(
                code,
                "a later message has overtaken this request".to_owned(),
            )
        };
        (self.overtaken)().map_or(Ok(()), |code| Err(failure(code)))
    }

    pub(crate) fn at(
        &mut self,
        at: &TextDocumentPositionParams,
    ) -> Option<(&Analysis, PathBuf, editor::Position)> {
        let path = self.session.documents.path(&at.text_document.uri)?;
        let cursor = convert::cursor(at.position);
        Some((self.session.analysis(&path, Some(cursor))?, path, cursor))
    }

    fn completion(&mut self, params: CompletionParams) -> Option<CompletionResponse> {
        let (analysis, path, cursor) = self.at(&params.text_document_position)?;
        let (range, mut choices) = analysis.completions(&path, cursor)?;
        // `<` and `/` are mostly operators, and `:` mostly part of a `?`.
        let trigger = params.context.and_then(|context| context.trigger_character);
        match trigger.as_deref() {
            Some("<" | "/" | "\"") => {
                choices.retain(|it| matches!(it.sort, Sort::File | Sort::Folder))
            }
            Some(":") if choices.iter().any(|it| it.text == "return") => return None,
            _ => {}
        }
        let item = |(rank, choice): (usize, editor::Completion)| CompletionItem {
            text_edit: matches!(choice.sort, Sort::File | Sort::Folder)
                .then(|| TextEdit::new(convert::range(&range), choice.text.clone()).into()),
            kind: Some(convert::kinds(choice.sort).0),
            detail: Some(choice.detail).filter(|detail| !detail.is_empty()),
            sort_text: Some(format!("{rank:05}")),
            label: choice.text,
            ..CompletionItem::default()
        };
        Some(CompletionResponse::Array(
            choices.into_iter().enumerate().map(item).collect(),
        ))
    }

    fn signature_help(&mut self, at: &TextDocumentPositionParams) -> Option<SignatureHelp> {
        let (analysis, path, cursor) = self.at(at)?;
        let call = analysis.call(&path, cursor)?;
        let information = |signature: editor::Signature| {
            // Parameters may be spelled alike, so only offsets tell them apart.
            let len = |text: &str| text.encode_utf16().count() as u32;
            let mut start = len(&signature.head) + len("(");
            let parameters = signature.parameters.iter().flatten().map(|text| {
                let label = ParameterLabel::LabelOffsets([start, start + len(text)]);
                start += len(text) + len(", ");
                let documentation = None;
                ParameterInformation {
                    label,
                    documentation,
                }
            });
            SignatureInformation {
                label: signature.label(),
                parameters: Some(parameters.collect()),
                documentation: (!signature.comment.is_empty())
                    .then_some(Documentation::String(signature.comment)),
                active_parameter: None,
            }
        };
        Some(SignatureHelp {
            signatures: call.signatures.into_iter().map(information).collect(),
            active_signature: Some(call.chosen as u32),
            active_parameter: Some(call.argument as u32),
        })
    }

    fn hover(&mut self, at: &TextDocumentPositionParams) -> Option<Hover> {
        let (analysis, path, cursor) = self.at(at)?;
        let ((range, value), kind) = (analysis.hover(&path, cursor)?, MarkupKind::Markdown);
        Some(Hover {
            contents: HoverContents::Markup(MarkupContent { kind, value }),
            range: Some(convert::range(&range)),
        })
    }

    fn definition(&mut self, at: &TextDocumentPositionParams) -> Option<GotoDefinitionResponse> {
        let (analysis, path, cursor) = self.at(at)?;
        let places = analysis.definitions(&path, cursor);
        let locations = places
            .iter()
            .filter_map(|it| convert::location(it, &self.session.documents));
        (!places.is_empty()).then(|| GotoDefinitionResponse::Array(locations.collect()))
    }

    fn symbols(&mut self, uri: &Url) -> Option<DocumentSymbolResponse> {
        #[expect(deprecated, reason = "the field has to be given")]
        fn symbol(outline: Outline) -> DocumentSymbol {
            DocumentSymbol {
                name: outline.name,
                detail: Some(outline.detail).filter(|detail| !detail.is_empty()),
                kind: convert::kinds(outline.sort).1,
                tags: None,
                deprecated: None,
                range: convert::range(&outline.whole),
                selection_range: convert::range(&outline.selection),
                children: Some(outline.members.into_iter().map(symbol).collect()),
            }
        }
        let path = self.session.documents.path(uri)?;
        let outlines = self.session.analysis(&path, None)?.outline(&path);
        Some(DocumentSymbolResponse::Nested(
            outlines.into_iter().map(symbol).collect(),
        ))
    }

    fn fixes(&mut self, uri: &Url, asked: Range) -> Option<CodeActionResponse> {
        let path = self.session.documents.path(uri)?;
        let findings = self
            .session
            .analyses(&path)
            .iter()
            .flat_map(Analysis::findings);
        let near = findings.filter(|finding| {
            let range = convert::range(&finding.place.range);
            finding.place.path == path && range.start <= asked.end && asked.start <= range.end
        });
        let (near, mut actions): (Vec<_>, _) = (near.cloned().collect(), Vec::new());
        let documents = &self.session.documents;
        for finding in &near {
            for fix in &finding.fixes {
                let edits = fix.edits.iter().map(|(place, text)| (place, text.as_str()));
                let action = CodeActionOrCommand::CodeAction(CodeAction {
                    title: fix.title.clone(),
                    kind: Some(CodeActionKind::QUICKFIX),
                    diagnostics: Some(vec![diagnostics::diagnostic(
                        finding,
                        &finding.place,
                        documents,
                    )]),
                    edit: Some(convert::edit(edits, documents)),
                    is_preferred: Some(finding.fixes.len() == 1),
                    ..CodeAction::default()
                });
                if !actions.contains(&action) {
                    actions.push(action);
                }
            }
        }
        Some(actions)
    }

    fn tokens(&mut self, uri: &Url) -> Option<SemanticTokensResult> {
        let path = self.session.documents.path(uri)?;
        let mut last = editor::Position::default();
        let token = |highlight: editor::Highlight| {
            let (start, kind) = (highlight.range.start, convert::kinds(highlight.sort).2);
            let last = std::mem::replace(&mut last, start);
            let modifiers = [
                highlight.declares,
                highlight.sort == Sort::Constant,
                highlight.is_built_in,
            ];
            SemanticToken {
                delta_line: start.line - last.line,
                delta_start: start.column
                    - if start.line == last.line {
                        last.column
                    } else {
                        0
                    },
                length: highlight.range.end.column - start.column,
                token_type: convert::TOKENS
                    .iter()
                    .position(|it| *it == kind)
                    .unwrap_or(0) as u32,
                token_modifiers_bitset: modifiers
                    .iter()
                    .rfold(0, |bits, &it| bits << 1 | u32::from(it)),
            }
        };
        let highlights = self.session.analysis(&path, None)?.highlights(&path);
        let data = highlights.into_iter().map(token).collect();
        Some(SemanticTokensResult::Tokens(SemanticTokens {
            result_id: None,
            data,
        }))
    }
}
