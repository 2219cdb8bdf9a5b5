//! Tests passes on the [text form](crate::ir::text).
//!
//! `tests/NAME.ir` holds the cases of the pass `NAME`. Each is a line `== what it shows`, a module,
//! a line `-- after` and the module that the pass makes of it; or no more, if that is the same.
//! `UPDATE_EXPECT=1` writes the second parts anew.

use std::path::Path;

use super::pipeline::Pipeline;
use crate::ir::{self, callees_first, text};
use crate::options::Options;
use crate::source::Names;

/// Makes a test of each row: `name: pass` for a [`Pass`](super::pipeline::Pass), which is run on
/// each function, and `name => |pipeline| ..` for one that works on the whole module.
macro_rules! text_tests {
    ($($name:ident $(: $pass:expr)? $(=> $whole:expr)?,)*) => {
        mod text {
            use super::*;
            $(#[test]
            fn $name() {
                use $crate::passes::text_tests as testing;
                testing::check(stringify!($name), $(|it| testing::on_each_function(it, $pass))? $($whole)?);
            })*
        }
    };
}
pub(super) use text_tests;

pub(super) fn on_each_function(pipeline: &mut Pipeline, pass: super::pipeline::Pass) {
    for id in callees_first(pipeline.context.module) {
        pipeline.context.with_function(id, pass);
    }
}

pub(super) fn check(name: &str, run: fn(&mut Pipeline)) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("src/passes/tests/{name}.ir"));
    let file = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let mut cases = Vec::new();
    for case in format!("\n{file}").split("\n== ").skip(1) {
        let (title, rest) = case.split_once('\n').expect("a case has a module");
        let before = rest
            .split("-- after\n")
            .next()
            .unwrap_or_default()
            .trim_end();
        let names = &mut Names::new();
        let parsed = text::parse(before, names);
        let mut module = parsed.unwrap_or_else(|problem| panic!("{title}: {problem}"));
        ir::verify(&module, names, &format!("reading `{title}`"));
        let unchanged = text::print(&module, names);
        run(&mut Pipeline::new(&mut module, &Options::new(), names));
        ir::verify(&module, names, &format!("{name} in `{title}`"));
        cases.push(match text::print(&module, names) {
            after if after == unchanged => format!("== {title}\n{before}\n"),
            after => format!("== {title}\n{before}\n-- after\n{after}"),
        });
    }
    let changes = cases.iter().any(|case| case.contains("-- after\n"));
    assert!(changes, "{name} changes no module of {path:?}");
    expect_test::expect_file![path].assert_eq(&cases.join("\n"));
}
