//! What the server does with messages that are bad, late or many.

use lsp_server::ErrorCode;
use serde_json::json;

use super::*;

#[test]
fn a_bad_message_ends_only_itself() {
    let mut client = client(&[FRAGMENT]);
    client.write(b"Content-Length: 5\r\n\r\n{nope");
    client.notify("textDocument/didChange", json!({ "textDocument": 7 }));
    let code =
        |client: &mut Client, method, params| client.try_ask(method, params).unwrap_err().code;
    assert_eq!(
        code(&mut client, "textDocument/hover", json!([])),
        ErrorCode::InvalidParams as i32
    );
    assert_eq!(
        code(&mut client, "shader/dance", json!({})),
        ErrorCode::MethodNotFound as i32
    );

    let mut params = client.document(FRAGMENT);
    params["position"] = json!({ "line": 9999, "character": 9999 });
    assert_eq!(
        client.ask("textDocument/hover", params.clone()),
        Value::Null
    );
    params["textDocument"]["uri"] = json!(client.uri("closed.frag"));
    assert_eq!(client.ask("textDocument/hover", params), Value::Null);
    assert!(
        client
            .ask("textDocument/hover", client.at(FRAGMENT, "|sum"))
            .is_object()
    );

    client.ask("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn a_newer_edit_or_a_cancellation_drops_older_work() {
    // These wait in line while the server reads the workspace for the first request.
    let mut client = client(&[FRAGMENT]);
    let hover = client.at(FRAGMENT, "|sum");
    let ids: Vec<_> = (0..200)
        .map(|_| client.post("textDocument/completion", hover.clone()))
        .collect();
    for _ in 0..50 {
        client.replace(FRAGMENT, "void", " void");
    }
    let cancelled = client.post("textDocument/hover", hover);
    client.notify("$/cancelRequest", json!({ "id": cancelled }));
    assert_eq!(
        client.response(ids[199]).unwrap_err().code,
        ErrorCode::ContentModified as i32
    );
    assert_eq!(
        client.response(cancelled).unwrap_err().code,
        ErrorCode::RequestCanceled as i32
    );
    client.diagnostics(FRAGMENT);
    assert!(client.publications < 25, "{}", client.publications);
}

#[test]
fn memory_stays_flat_over_ten_thousand_edits() {
    let folder = Folder::with(
        "memory",
        &[("a.frag", "#version 330\nfloat n0;\nvoid main() {}")],
    );
    let mut client = folder.client();
    client.open("a.frag");
    let mut resident_after = |edits: std::ops::Range<u32>| {
        for edit in edits {
            client.replace("a.frag", &format!("n{edit};"), &format!("n{};", edit + 1));
            client.diagnostics("a.frag");
        }
        let status = fs::read_to_string(format!("/proc/{}/status", client.server.id())).unwrap();
        let line = status
            .lines()
            .find(|line| line.starts_with("VmRSS:"))
            .unwrap();
        line.split_whitespace()
            .nth(1)
            .unwrap()
            .parse::<u32>()
            .unwrap()
    };
    let (early, late) = (resident_after(0..500), resident_after(500..10_000));
    assert!(late <= early + 512, "{early} kB, then {late} kB");
}
