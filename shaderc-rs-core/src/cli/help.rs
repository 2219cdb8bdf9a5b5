//! `--help`, and the manual's tables of options.

use std::fmt::Write;

use super::flags::Line;
use super::option_flags::{self, Dialect, OptionFlag};
use crate::Options;
use crate::embed::{MODULE_ROWS, ModuleOptions};
use crate::options::setting::{Form, ROWS, Row};

/// Where the help of a flag starts.
const MARGIN: usize = 30;
const WIDTH: usize = 100;

/// `start` has the defaults of the command.
pub(super) fn help<T: Line>(introduction: &str, start: &Options) -> String {
    let mut text = format!("{introduction}\nOptions:\n");
    for row in ROWS {
        let flags = flags_of(row, T::DIALECT);
        let mut help = row.help.trim().to_owned();
        if let Form::Choice(all) = row.form
            && flags.iter().any(|flag| flag.usage.contains('<'))
        {
            let _ = write!(help, " One of: {}.", all().join(" "));
        }
        if let (Form::Choice(_), Some(word)) = (row.form, (row.word)(start)) {
            let _ = write!(help, " The default is {word}.");
        }
        let usage = |flag: &&OptionFlag| match flag.word {
            Some(word) => format!("{} ({word})", flag.usage),
            None => flag.usage.to_owned(),
        };
        if !flags.is_empty() {
            let usages = Vec::from_iter(flags.iter().map(usage));
            paragraph(&mut text, &usages.join(", "), &help);
        }
    }
    text.push_str("\nOutputs and the rest:\n");
    for flag in T::FLAGS {
        paragraph(&mut text, &flag.usages.join(", "), flag.help);
    }
    text
}

fn flags_of(row: &Row<Options>, dialect: Dialect) -> Vec<&'static OptionFlag> {
    let own = option_flags::all(dialect).filter(|(owner, _)| owner.name == row.name);
    own.map(|(_, flag)| flag).collect()
}

fn paragraph(text: &mut String, usage: &str, help: &str) {
    let mut line = " ".to_owned();
    let mut add = |piece: &str, margin: usize, is_first: bool| {
        if line.len() + piece.len() >= WIDTH || is_first && line.len() >= margin - 1 {
            let _ = writeln!(text, "{line}");
            line.clear();
        }
        line = format!("{line:0$} {piece}", margin - 1);
    };
    for spelling in usage.split_inclusive(", ") {
        add(spelling.trim_end(), 2, false);
    }
    for (index, word) in help.split_whitespace().enumerate() {
        add(word, MARGIN, index == 0);
    }
    let _ = writeln!(text, "{line}");
}

/// In Markdown: the options that shape SPIR-V, and those that shape a generated module.
pub fn option_tables() -> [String; 2] {
    let mut compiler =
        "| Option | Meaning | Values | Default | `shaderc-rs` | `shaderc-rs-dxc` |\n|---|---|---|---|---|---|\n"
            .to_owned();
    for row in ROWS {
        let [glslc, dxc] = [Dialect::Glslc, Dialect::Dxc]
            .map(|dialect| in_backticks(flags_of(row, dialect).iter().map(|flag| flag.usage)));
        let dxc = if dxc == glslc && !dxc.is_empty() {
            "The same"
        } else {
            &dxc
        };
        let cells = cells(row, &Options::new());
        let _ = writeln!(compiler, "| {cells} | {glslc} | {dxc} |");
    }
    let mut module = "| Option | Meaning | Values | Default |\n|---|---|---|---|\n".to_owned();
    for row in MODULE_ROWS {
        let _ = writeln!(module, "| {} |", cells(row, &ModuleOptions::default()));
    }
    [compiler, module]
}

fn cells<T>(row: &Row<T>, defaults: &T) -> String {
    let values = match row.form {
        Form::Flag => "A switch".to_owned(),
        Form::Choice(all) => in_backticks(all().into_iter()),
        Form::Text => "A string".to_owned(),
        Form::Number => "A number".to_owned(),
        Form::Texts => "Strings".to_owned(),
        Form::Fields(names) => format!("`{} = N`", names.join(" = N, ")),
        Form::Entries(example) | Form::Tables(example) => format!("As `{example}`"),
    };
    let default = in_backticks((row.word)(defaults).into_iter());
    format!("`{}` |{} | {values} | {default}", row.name, row.help)
}

fn in_backticks<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let words = words.map(|word| format!("`{}`", word.replace('|', "\\|")));
    Vec::from_iter(words).join(", ")
}
