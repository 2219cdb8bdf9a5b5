//! Serves one client. Messages come first; shaders are compiled, one at a time, while none waits.

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as Method, PublishDiagnostics, ShowMessage,
};
use lsp_types::request::{Initialize, Request as _, Shutdown};
use lsp_types::{MessageType, ShowMessageParams, Url};
use serde_json::{Value, json};
use shaderc_rs_core::editor::Analysis;

use crate::diagnostics::Published;
use crate::inbox::Inbox;
use crate::project::Projects;
use crate::requests::{self, Asked, Failure};
use crate::session::{Compiler, Session};

/// How long the editor is silent before we look for changes on the disk.
const QUIET: Duration = Duration::from_secs(1);

#[derive(PartialEq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Server<'o> {
    phase: Phase,
    inbox: Inbox,
    output: &'o mut dyn Write,
    session: Session,
    published: Published,
}

pub(crate) fn run() -> ExitCode {
    serve(
        Inbox::new(io::stdin()),
        &mut io::stdout().lock(),
        Analysis::new,
    )
}

fn serve(inbox: Inbox, output: &mut dyn Write, compiler: Compiler) -> ExitCode {
    let mut server = Server {
        phase: Phase::Starting,
        inbox,
        output,
        session: Session::new(compiler),
        published: Published::default(),
    };
    loop {
        let is_busy = server.session.is_busy();
        match server
            .inbox
            .next(if is_busy { Duration::ZERO } else { QUIET })
        {
            Ok(Message::Request(request)) => server.respond(request),
            Ok(Message::Notification(it)) if it.method == Exit::METHOD => break,
            Ok(Message::Notification(it)) => _ = caught(|| server.note(it)),
            Ok(Message::Response(_)) => {}
            Err(RecvTimeoutError::Timeout) if is_busy => server.work(),
            Err(RecvTimeoutError::Timeout) => _ = caught(|| server.session.look_at_disk()),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    match server.phase {
        Phase::ShutDown => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

/// The cause of a panic, which is a bug of ours.
fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let cause = payload.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(payload.downcast_ref::<&str>().copied());
        format!(
            "shader-lsp has a bug, please report it: {}",
            cause.unwrap_or("it panicked")
        )
    })
}

impl Server<'_> {
    /// If nobody listens, the input ends too.
    fn send(&mut self, message: impl Into<Message>) {
        let _ = message.into().write(&mut self.output);
    }

    fn notify<N: Method>(&mut self, params: N::Params) {
        self.send(Notification::new(N::METHOD.to_owned(), params));
    }

    fn respond(&mut self, request: Request) {
        let id = request.id.clone();
        let answer = caught(|| self.answer(request));
        self.send(
            match answer.unwrap_or_else(|bug| Err(Failure(ErrorCode::InternalError, bug))) {
                Ok(result) => Response::new_ok(id, result),
                Err(Failure(code, text)) => Response::new_err(id, code as i32, text),
            },
        );
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Result<Value, Failure> {
        let refuse = |code, why: &str| Err(Failure(code, why.to_owned()));
        match (&self.phase, method.as_str()) {
            (Phase::Starting, Initialize::METHOD) => {
                self.phase = Phase::Serving;
                let folders = params["workspaceFolders"].as_array().into_iter().flatten();
                let uris = folders
                    .map(|folder| &folder["uri"])
                    .chain([&params["rootUri"]]);
                let paths =
                    uris.filter_map(|uri| Url::parse(uri.as_str()?).ok()?.to_file_path().ok());
                self.session.projects = Projects::in_folders(paths);
                let about = json!({ "name": "shader-lsp", "version": env!("CARGO_PKG_VERSION") });
                Ok(json!({ "capabilities": requests::capabilities(), "serverInfo": about }))
            }
            (Phase::Starting, _) => {
                refuse(ErrorCode::ServerNotInitialized, "`initialize` comes first")
            }
            (Phase::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server is shut down"),
            (Phase::Serving, Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                self.session.close_all();
                Ok(Value::Null)
            }
            (Phase::Serving, _) => {
                let mut asked = Asked {
                    session: &mut self.session,
                    overtaken: &mut || self.inbox.overtakes(&id),
                };
                asked.answer(&method, params)
            }
        }
    }

    fn note(&mut self, Notification { method, params }: Notification) {
        fn read<N: Method>(params: Value) -> Option<N::Params> {
            let params = serde_json::from_value(params);
            params
                .inspect_err(|error| eprintln!("in `{}`: {error}", N::METHOD))
                .ok()
        }
        let session = &mut self.session;
        match method.as_str() {
            _ if self.phase != Phase::Serving => {}
            DidOpenTextDocument::METHOD => {
                if let Some(params) = read::<DidOpenTextDocument>(params) {
                    session.open(params.text_document);
                }
            }
            DidChangeTextDocument::METHOD => {
                if let Some(params) = read::<DidChangeTextDocument>(params) {
                    session.edit(&params.text_document, params.content_changes);
                }
            }
            DidCloseTextDocument::METHOD => {
                if let Some(params) = read::<DidCloseTextDocument>(params) {
                    session.close(&params.text_document.uri);
                    self.publish(None);
                }
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => session.look_at_disk(),
            _ => {}
        }
    }

    fn work(&mut self) {
        let Some(path) = self.session.next_to_check() else {
            return;
        };
        let mut problems = match caught(|| self.session.advance(&path)) {
            Ok(false) => return,
            Ok(true) => Vec::new(),
            Err(bug) => {
                self.session.give_up(&path);
                vec![bug]
            }
        };
        self.publish(Some(&path));
        problems.append(&mut self.session.projects.problems);
        for message in problems {
            let typ = MessageType::ERROR;
            self.notify::<ShowMessage>(ShowMessageParams { typ, message });
        }
    }

    fn publish(&mut self, checked: Option<&Path>) {
        for params in self.published.update(&self.session, checked) {
            self.notify::<PublishDiagnostics>(params);
        }
    }
}

#[cfg(test)]
mod tests {
    use shaderc_rs_core::editor::{Setup, Unsaved};

    use super::*;

    fn faulty(setup: &Setup, unsaved: &dyn Unsaved, earlier: Option<&Analysis>) -> Analysis {
        assert!(
            !setup.path().ends_with("bad.frag.glsl"),
            "a fault of the compiler"
        );
        Analysis::new(setup, unsaved, earlier)
    }

    #[test]
    fn a_panic_ends_one_request_and_not_the_server() {
        let request = |id: i32, method: &str, params| {
            Request::new(id.into(), method.to_owned(), params).into()
        };
        let note = |method: &str, params| Notification::new(method.to_owned(), params).into();
        let mut messages: Vec<Message> = vec![request(0, "initialize", json!({}))];
        for (id, uri) in [(1, "untitled:bad.frag"), (2, "untitled:good.frag")] {
            let text = "#version 450\nvoid main() {}";
            let item = json!({ "uri": uri, "languageId": "glsl", "version": 0, "text": text });
            messages.push(note(
                "textDocument/didOpen",
                json!({ "textDocument": item }),
            ));
            messages.push(request(
                id,
                "textDocument/documentSymbol",
                json!({ "textDocument": { "uri": uri } }),
            ));
        }
        messages.push(request(3, "shutdown", Value::Null));
        let (mut input, mut output) = (Vec::new(), Vec::new());
        messages
            .into_iter()
            .for_each(|message| message.write(&mut input).unwrap());

        let status = serve(Inbox::new(io::Cursor::new(input)), &mut output, faulty);

        let (mut output, mut answers) = (output.as_slice(), Vec::new());
        while let Some(message) = Message::read(&mut output).unwrap() {
            if let Message::Response(response) = message {
                answers.push(response.response_result);
            }
        }
        let failure = answers[1].as_ref().unwrap_err();
        assert_eq!(failure.code, ErrorCode::InternalError as i32);
        assert!(failure.message.ends_with("a fault of the compiler"));
        assert_eq!(answers[2].as_ref().unwrap()[0]["name"], "main");
        assert_eq!(status, ExitCode::SUCCESS);
    }
}
