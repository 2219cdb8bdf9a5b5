//! Types whole shaders key by key, and asks a question at each step.

use editor_tests::position;
use serde_json::json;

use super::*;

const QUESTIONS: [&str; 7] = [
    "completion",
    "hover",
    "signatureHelp",
    "definition",
    "documentHighlight",
    "documentSymbol",
    "semanticTokens/full",
];

/// Types the file's `text` from `start` to `end`, with the rest in place.
fn type_in(client: &mut Client, file: &str, text: &str, start: usize, end: usize) {
    client.open_with(file, &[&text[..start], &text[end..]].concat());
    for (step, (at, key)) in text[start..end].char_indices().enumerate() {
        let at = start + at;
        client.splice(file, at..at, key.encode_utf8(&mut [0; 4]));
        let mut params = client.document(file);
        params["position"] = position(text, at + key.len_utf8());
        let question = format!("textDocument/{}", QUESTIONS[step % QUESTIONS.len()]);
        let answer = client.try_ask(&question, params);
        assert!(
            answer.is_ok(),
            "{question} after `{}`: {answer:?}",
            &text[..at]
        );
    }
    let errors = client.diagnostics(file);
    assert!(
        errors.iter().all(|it| it["severity"] != json!(1)),
        "{file}: {errors:?}"
    );
    client.close(file);
}

#[test]
fn a_shader_is_typed_from_its_start() {
    let mut client = client(&[]);
    for file in [HEADER, FRAGMENT, MARBLE] {
        let text = fs::read_to_string(Path::new(PACKAGE).join(file)).unwrap();
        type_in(&mut client, file, &text, 0, text.len());
    }
}

#[test]
fn each_line_is_typed_between_the_others() {
    let mut client = client(&[]);
    for file in [FRAGMENT, MARBLE] {
        let text = fs::read_to_string(Path::new(PACKAGE).join(file)).unwrap();
        let mut start = 0;
        for line in text.lines() {
            if !line.is_empty() {
                type_in(&mut client, file, &text, start, start + line.len());
            }
            start += line.len() + 1;
        }
    }
}
