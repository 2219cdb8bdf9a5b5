//! Compiles a call, and turns the outcome into tokens.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use proc_macro::{Delimiter, Group, Literal, Span, TokenStream, TokenTree};
use shaderc_rs_core::embed::{
    ALLOWED, Batch, Finding, Library, Manifest, Product, Project, Source, Style, markdown,
};

use crate::call::{self, Call, Kind};
use crate::tokens::{Cursor, Mistake, at, parse};

/// Stands in for a module that failed, so that its commonest uses raise no more errors.
const PLACEHOLDER: &str = r#"pub const SPIRV: &[u32] = &[]; pub const ENTRY: &str = "";"#;

/// What a call comes to.
#[derive(Default)]
struct Expansion {
    /// Items that report errors and warnings, and tell rustc which files were read.
    reports: TokenStream,
    product: Option<Product>,
    names: Vec<String>,
}

pub(crate) fn expand(kind: Kind, input: TokenStream) -> TokenStream {
    let mut input = Cursor::new(input, Span::call_site());
    let heading = match call::heading(kind, &mut input) {
        Ok(heading) => heading,
        Err(mistake) => return mistake.to_tokens(),
    };
    let expansion = call::call(kind, &mut input).and_then(compile);
    let Expansion {
        mut reports,
        product,
        names,
    } = expansion.unwrap_or_else(|mistake| Expansion {
        reports: mistake.to_tokens(),
        ..Expansion::default()
    });
    let Some(heading) = heading else {
        let words = product
            .as_ref()
            .map_or(&[][..], |product| &product.modules[0]);
        let (length, words) = (words.len(), byte_string(words));
        reports.extend(parse(&format!(
            "static WORDS: [u32; {length}] = {words}; WORDS.as_slice()"
        )));
        return braces(reports).into();
    };
    let about = format!(" Compiled from {}.", markdown(&names.join(", ")));
    let items = product
        .as_ref()
        .map_or(PLACEHOLDER, |product| &product.items);
    let mut body = parse(&format!("#![doc = {about:?}] {items}"));
    body.extend([reports]);
    [parse(ALLOWED), heading, braces(body).into()]
        .into_iter()
        .collect()
}

fn braces(tokens: TokenStream) -> TokenTree {
    Group::new(Delimiter::Brace, tokens).into()
}

fn compile(Call { mut unit, spans }: Call) -> Result<Expansion, Mistake> {
    let mut project = Project::from_environment();
    project.libraries = Library::from_environment(str::is_empty);
    let manifest =
        Manifest::read(&project.root).map_err(|problem| Mistake::new(spans[0], problem))?;
    let is_handed_on = |name: &&String| project.libraries.iter().any(|it| it.name == **name);
    if let Some(name) = manifest.libraries.iter().find(|name| !is_handed_on(name)) {
        let problem = format!(
            "the shader library `{name}` is found by a build script\n\
             add one that runs `shader_build::Build::new().compile()`"
        );
        return Err(Mistake::new(spans[0], problem));
    }
    project.libraries.extend(manifest.export);
    unit.settings = unit.settings.over(&manifest.settings);
    unit.settings.set_default("types", true);

    let style = Style {
        words: byte_string,
        depth: None,
    };
    let outcome = unit.compile(&Batch::new(&project), &style);
    let read = outcome.inputs.into_iter().filter(|input| input.was_found());
    let mut reports = tracking(read.map(|input| input.path).chain(manifest.files));
    for Finding {
        source,
        is_error,
        body,
        ..
    } in outcome.findings
    {
        let index = source.unwrap_or(0);
        reports.extend([match is_error {
            true => {
                let hint = misplaced(&project, &unit.sources[index], spans[index]);
                Mistake::new(spans[index], body + &hint.unwrap_or_default()).to_tokens()
            }
            false => warning(&body, spans[index]),
        }]);
    }
    Ok(Expansion {
        reports,
        product: outcome.product,
        names: unit.sources.into_iter().map(|source| source.name).collect(),
    })
}

/// rustc lists an included file among the crate's sources, and an unused constant leaves no trace.
fn tracking(files: impl Iterator<Item = PathBuf>) -> TokenStream {
    let mut source = String::new();
    for file in files {
        if let Some(path) = std::path::absolute(file)
            .ok()
            .as_deref()
            .and_then(Path::to_str)
        {
            let _ = write!(source, "const _: &[u8] = ::core::include_bytes!({path:?});");
        }
    }
    parse(&source)
}

/// Using something deprecated is the one way in which a macro can warn on stable Rust.
fn warning(text: &str, span: Span) -> TokenStream {
    let mut block = parse(&format!(
        "#[deprecated(note = {text:?})] const SHADER_WARNING: () = ();"
    ));
    block.extend([at(span, parse("SHADER_WARNING"))]);
    [parse("const _: () ="), braces(block).into(), parse(";")]
        .into_iter()
        .collect()
}

/// A hint for a path that starts at the calling file, as that of `include_str!` would.
fn misplaced(project: &Project, source: &Source, span: Span) -> Option<String> {
    let beside = std::path::absolute(span.local_file()?.parent()?.join(&source.name)).ok()?;
    let from_root = beside.strip_prefix(&project.root).ok()?;
    let is_misplaced = beside.is_file() && !project.locate(&source.name).exists();
    is_misplaced
        .then(|| format!("\n  = help: it lies beside this source file; write {from_root:?}"))
}

/// rustc reads one byte string ten times as fast as a literal for each word.
fn byte_string(words: &[u32]) -> String {
    let bytes = Literal::byte_string(bytemuck::cast_slice(words));
    let (length, size) = (words.len(), size_of_val(words));
    let other_order = if cfg!(target_endian = "little") {
        "big"
    } else {
        "little"
    };
    // SAFETY: the sizes are equal, and any four bytes are a `u32`.
    format!(
        "{{
            let mut words = unsafe {{ ::core::mem::transmute::<[u8; {size}], [u32; {length}]>(*{bytes}) }};
            let mut index = 0;
            while ::core::cfg!(target_endian = {other_order:?}) && index < words.len() {{
                words[index] = words[index].swap_bytes();
                index += 1;
            }}
            words
        }}"
    )
}
