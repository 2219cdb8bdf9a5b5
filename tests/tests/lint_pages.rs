//! Holds the pages of `--explain` to the compiler.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use shaderc_rs_core::embed::{
    Batch, Form, Project, Settings, Source, Style, Unit, Value, word_literals,
};

fn folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lint-pages");
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Whether the command succeeds, and all that it says.
fn run(arguments: &[&str]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_compiler"));
    let output = command
        .args(arguments)
        .current_dir(folder())
        .output()
        .unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat());
    (output.status.success(), said.unwrap())
}

/// `quoted` are a file's name and flags.
fn by_command(lint: &str, quoted: &[&str], text: &str) -> String {
    fs::write(folder().join(quoted[0]), text).unwrap();
    let flags = format!("{} -W{lint} -o a.spv", quoted.join(" "));
    run(&flags.split(' ').collect::<Vec<_>>()).1
}

/// `quoted` are the macro, the files' names, and an option.
fn as_pipeline(quoted: &[&str], texts: &[&str]) -> String {
    let source = |(name, text): (&&str, &&str)| Source {
        text: Some((*text).to_owned()),
        ..Source::file(name)
    };
    let mut settings = Settings::default();
    for option in &quoted[1 + texts.len()..] {
        let mut words = option
            .split([' ', '=', '"', '(', ')'])
            .filter(|word| !word.is_empty());
        let (name, value) = (
            words.next().unwrap(),
            Value::Text(words.next().unwrap().to_owned()),
        );
        let value = if option.contains('(') {
            Value::List(vec![value])
        } else {
            value
        };
        settings.set(name, &value).unwrap();
    }
    let unit = Unit {
        form: Form::Pipeline,
        sources: quoted[1..].iter().zip(texts).map(source).collect(),
        settings,
    };
    let style = Style {
        words: word_literals,
        depth: None,
    };
    let outcome = unit.compile(&Batch::new(&Project::default()), &style);
    outcome.findings.iter().map(ToString::to_string).collect()
}

#[test]
fn each_wrong_example_raises_its_lint_and_no_right_one_raises_anything() {
    let mut faults = Vec::new();
    for lint in &shaderc_rs_core::cli::lints() {
        let (has_page, page) = run(&["--explain", lint]);
        if !has_page {
            faults.push(format!("`{lint}` needs a page in cli/pages"));
            continue;
        }
        let (heading, examples) = page
            .split_once("\nWrong, ")
            .expect(lint)
            .1
            .split_once('\n')
            .unwrap();
        let quoted: Vec<_> = heading.split('`').skip(1).step_by(2).collect();
        let said = |examples: &str| {
            let fenced = examples.split("```").skip(1).step_by(2);
            let texts: Vec<_> = fenced.map(|it| it.split_once('\n').unwrap().1).collect();
            match quoted[0] {
                "shader_pipeline!" => as_pipeline(&quoted, &texts),
                _ => by_command(lint, &quoted, texts[0]),
            }
        };
        let (wrong, right) = examples.split_once("\nRight:").expect(lint);
        let (wrong, right) = (said(wrong), said(right));
        if !wrong.contains(&format!("the lint is `{lint}`")) || !right.is_empty() {
            faults.push(format!("== {lint}, wrong:\n{wrong}\nright:\n{right}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn groups_are_listed_and_a_misspelt_lint_gets_a_suggestion() {
    let (_, list) = run(&["--explain", "pedantic"]);
    assert!(
        list.contains("unused_function") && !list.contains("truncation"),
        "{list}"
    );
    let (is_explained, said) = run(&["--explain", "integer_divison"]);
    assert!(
        !is_explained && said.contains("did you mean `integer_division`?"),
        "{said}"
    );
}
