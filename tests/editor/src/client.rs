//! Speaks the protocol to a server of its own.

use std::collections::HashMap;
use std::fs;
use std::io::{BufReader, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request, ResponseError};
use lsp_types::Url;
use serde_json::{Value, json};

/// Files are named by their paths from its folder.
pub struct Client {
    pub server: Child,
    output: BufReader<ChildStdout>,
    folder: PathBuf,
    /// The server's.
    pub capabilities: Value,
    requests: i32,
    /// The version and the text of each open file.
    open: HashMap<String, (i32, String)>,
    /// The last diagnostics for each URI, with their version.
    published: HashMap<String, Value>,
    /// How many times diagnostics have come.
    pub publications: usize,
}

/// The protocol's position of an offset.
pub fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap_or_default();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

impl Client {
    pub fn start(program: &Path, folder: &Path) -> Self {
        let mut command = Command::new(program);
        let server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut server = server.expect("the server starts");
        let mut client = Self {
            output: BufReader::new(server.stdout.take().expect("it is piped")),
            server,
            folder: folder.canonicalize().expect("the folder exists"),
            capabilities: Value::Null,
            requests: 0,
            open: HashMap::new(),
            published: HashMap::new(),
            publications: 0,
        };
        let params = json!({ "rootUri": client.uri(""), "capabilities": {} });
        client.capabilities = client.ask("initialize", params)["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, file: &str) -> String {
        let uri = Url::from_directory_path(&self.folder).expect("the path is absolute");
        uri.join(file).expect("the name is plain").into()
    }

    pub fn write(&mut self, bytes: &[u8]) {
        let input = self.server.stdin.as_mut().expect("it is piped");
        input.write_all(bytes).expect("the server listens");
    }

    fn send(&mut self, message: Message) {
        let mut bytes = Vec::new();
        message.write(&mut bytes).expect("a vector takes all");
        self.write(&bytes);
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params).into());
    }

    /// Sends a request, and returns its id.
    pub fn post(&mut self, method: &str, params: Value) -> i32 {
        self.requests += 1;
        self.send(Request::new(self.requests.into(), method.to_owned(), params).into());
        self.requests
    }

    fn receive(&mut self) -> Message {
        let message = Message::read(&mut self.output).expect("the server speaks the protocol");
        let message = message.expect("the server is alive");
        if let Message::Notification(Notification { method, params }) = &message {
            assert_eq!(method, "textDocument/publishDiagnostics", "{params}");
            let uri = params["uri"].as_str().unwrap_or_default();
            self.published.insert(uri.to_owned(), params.clone());
            self.publications += 1;
        }
        message
    }

    pub fn response(&mut self, id: i32) -> Result<Value, ResponseError> {
        loop {
            match self.receive() {
                Message::Response(it) if it.id == id.into() => return it.response_result,
                _ => {}
            }
        }
    }

    pub fn try_ask(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        let id = self.post(method, params);
        self.response(id)
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let answer = self.try_ask(method, params);
        answer.unwrap_or_else(|error| panic!("{method}: {}", error.message))
    }

    /// With the text that is saved.
    pub fn open(&mut self, file: &str) {
        let text = fs::read_to_string(self.folder.join(file)).expect("the file exists");
        self.open_with(file, &text);
    }

    pub fn open_with(&mut self, file: &str, text: &str) {
        self.open.insert(file.to_owned(), (0, text.to_owned()));
        self.published.remove(&self.uri(file));
        let item =
            json!({ "uri": self.uri(file), "languageId": "glsl", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    pub fn close(&mut self, file: &str) {
        self.open.remove(file);
        self.notify("textDocument/didClose", self.document(file));
    }

    pub fn text(&self, file: &str) -> &str {
        &self.open[file].1
    }

    /// Puts `new` in place of a range of bytes.
    pub fn splice(&mut self, file: &str, range: Range<usize>, new: &str) {
        let uri = self.uri(file);
        let (version, text) = self.open.get_mut(file).expect("it is open");
        let (start, end) = (position(text, range.start), position(text, range.end));
        text.replace_range(range, new);
        *version += 1;
        let params = json!({
            "textDocument": { "uri": uri, "version": version },
            "contentChanges": [{ "range": { "start": start, "end": end }, "text": new }],
        });
        self.notify("textDocument/didChange", params);
    }

    /// Puts `new` in place of the first `old`.
    pub fn replace(&mut self, file: &str, old: &str, new: &str) {
        let start = self.offset(file, old);
        self.splice(file, start..start + old.len(), new);
    }

    /// Of the `|` in `marked`, or else of its start, where that text first stands.
    fn offset(&self, file: &str, marked: &str) -> usize {
        let start = self.text(file).find(&marked.replacen('|', "", 1));
        start.unwrap_or_else(|| panic!("{file} lacks `{marked}`")) + marked.find('|').unwrap_or(0)
    }

    pub fn document(&self, file: &str) -> Value {
        json!({ "textDocument": { "uri": self.uri(file) } })
    }

    /// The parameters for a request at the `|` in `marked`.
    pub fn at(&self, file: &str, marked: &str) -> Value {
        let mut params = self.document(file);
        params["position"] = position(self.text(file), self.offset(file, marked));
        params
    }

    /// Waits for those of the file's present version.
    pub fn diagnostics(&mut self, file: &str) -> Vec<Value> {
        let version = self.open[file].0;
        self.diagnostics_when(file, |params| params["version"] == version)
    }

    /// Waits until the last notification for the file passes `test`.
    pub fn diagnostics_when(&mut self, file: &str, test: impl Fn(&Value) -> bool) -> Vec<Value> {
        let uri = self.uri(file);
        while !self.published.get(&uri).is_some_and(&test) {
            self.receive();
        }
        let all = self.published[&uri]["diagnostics"].as_array();
        all.expect("they are a list").clone()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // The end of its input stops it.
        self.server.stdin = None;
        let _ = self.server.wait();
    }
}
