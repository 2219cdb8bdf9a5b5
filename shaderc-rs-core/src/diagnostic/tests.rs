use expect_test::{Expect, expect};

use super::{MOST_OF_A_KIND, Message, Severity};
use crate::options::{Language, Options, Warnings};
use crate::preprocess::testing::Trial;
use crate::source::Span;

fn trial(text: &str, headers: &[(&str, &str)]) -> Trial {
    Trial::with(Language::Hlsl, text, headers, &Options::new())
}

/// The spans of the tokens that are spelt `word`.
fn spans(trial: &Trial, word: &str) -> Vec<Span> {
    let tokens = trial.output.tokens.iter();
    let found = tokens.filter(|token| trial.names.text(token.symbol) == word);
    found.map(|token| token.span).collect()
}

/// An error at the first `here`.
fn message(text: &str, headers: &[(&str, &str)]) -> Message {
    let trial = trial(text, headers);
    let error = super::TOO_MANY_ERRORS
        .says("wrong")
        .label(spans(&trial, "here")[0], "this");
    error.render(&trial.sources)
}

fn check(message: &Message, expected: Expect) {
    expected.assert_eq(&message.to_string());
}

#[test]
fn the_mark_stands_under_its_token_after_tabs_and_wide_characters() {
    let message = message("\n\t/* 光源 é */\there;", &[]);
    assert_eq!(
        (message.file(), message.line(), message.column()),
        (Some("main"), Some(2), Some(13))
    );
    check(
        &message,
        expect![[r#"
        error: wrong
         --> main:2:13
          |
        2 |     /* 光源 é */    here;
          |                     ^^^^ this"#]],
    );
}

#[test]
fn lines_count_as_an_editor_shows_them() {
    let place = |text| {
        let message = message(text, &[]);
        (message.line(), message.column())
    };
    assert_eq!(place("\u{feff}here"), (Some(1), Some(1)));
    assert_eq!(place("a\r\nb\r\n here"), (Some(3), Some(2)));
    assert_eq!(place("a\rhere"), (Some(2), Some(1)));
    assert_eq!(place("a \\\n\\\r\n  he\\\nre"), (Some(3), Some(3)));
}

#[test]
fn line_directives_rename_the_place() {
    check(
        &message("#line 70 \"made.hlsl\"\n\nhere", &[]),
        expect![[r#"
        error: wrong
          --> made.hlsl:71:1
           |
        71 | here
           | ^^^^ this"#]],
    );
}

#[test]
fn the_includes_behind_a_place_are_listed() {
    let headers = [("outer.h", "\n#include \"inner.h\""), ("inner.h", "a here")];
    check(
        &message("#include \"outer.h\"", &headers),
        expect![[r#"
        error: wrong
         --> inner.h:1:3
          |
        1 | a here
          |   ^^^^ this
          |
          = note: included from outer.h:2
                           from main:1"#]],
    );
}

#[test]
fn the_macros_behind_a_place_are_shown() {
    let text = "#define INNER(x) x + here\n#define OUTER INNER(1) * 2\na = OUTER;";
    check(
        &message(text, &[]),
        expect![[r#"
        error: wrong
         --> main:3:5
          |
        3 | a = OUTER;
          |     ^^^^^ this
          |
        note: in this expansion of `INNER`
         --> main:1:22
          |
        1 | #define INNER(x) x + here
          |                      ^^^^
        note: in this expansion of `OUTER`
         --> main:2:15
          |
        2 | #define OUTER INNER(1) * 2
          |               ^^^^^^^^"#]],
    );
}

#[test]
fn an_argument_is_marked_where_it_is_written() {
    check(
        &message("#define TWICE(x) x + x\na = TWICE(b * here);", &[]),
        expect![[r#"
        error: wrong
         --> main:2:15
          |
        2 | a = TWICE(b * here);
          |               ^^^^ this"#]],
    );
}

#[test]
fn a_second_label_may_lie_in_another_file() {
    let trial = trial("#include \"a.h\"\nfloat x;", &[("a.h", "int x;")]);
    let places = spans(&trial, "x");
    let warning = super::TOO_MANY_WARNINGS
        .says("again")
        .severity(Severity::Warning)
        .at(places[1])
        .label(places[0], "first");
    check(
        &warning.note("why").help("how").render(&trial.sources),
        expect![[r#"
        warning: again
         --> main:2:7
          |
        2 | float x;
          |       ^
          |
         ::: a.h:1:5
          |
        1 | int x;
          |     - first
          |
          = note: why
          = help: how"#]],
    );
}

#[test]
fn a_very_long_line_is_not_drawn() {
    check(
        &message(&format!("{}here", "a ".repeat(50_000)), &[]),
        expect![[r#"
        error: wrong
        --> main:1:100001
         = note: this"#]],
    );
}

#[test]
fn messages_come_once_each_in_the_order_of_the_source() {
    let mut trial = trial("x\n#include \"a.h\"\nx", &[("a.h", "\n\n\n\nx")]);
    let places = spans(&trial, "x");
    for index in [2, 0, 1, 0] {
        trial
            .diagnostics
            .report(super::TOO_MANY_ERRORS.says("x").at(places[index]));
    }
    assert_eq!(trial.titles(), ["1: x", "5: x", "3: x"]);
}

#[test]
fn a_flood_is_cut_off() {
    let titles = trial(&"#error\n".repeat(1000), &[]).titles();
    assert_eq!(
        titles[MOST_OF_A_KIND..],
        ["0: too many errors; the rest are not shown"]
    );
}

#[test]
fn warnings_can_be_dropped_or_denied() {
    let severities = |warnings| {
        let mut trial = trial("#warning", &[]);
        trial
            .diagnostics
            .apply(&crate::Options::new().warnings(warnings), &trial.sources);
        let has_errors = trial.diagnostics.has_errors();
        (has_errors, trial.messages().first().map(Message::severity))
    };
    assert_eq!(severities(Warnings::Allow), (false, None));
    assert_eq!(severities(Warnings::Warn), (false, Some(Severity::Warning)));
    assert_eq!(severities(Warnings::Deny), (true, Some(Severity::Error)));
}
