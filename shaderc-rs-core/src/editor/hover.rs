//! What there is to tell of the name at the cursor.

use std::path::Path;

use super::names::Meaning;
use super::places::Spot;
use super::{Analysis, Position, Range};
use crate::lints::literals::show;
use crate::model::{Declaration, Item, Kind};
use crate::options::Language;
use crate::reflect::comments::{comment, comment_at};
use crate::tree::{Module, Type};

/// Longer values are cut off.
const MOST_NUMBERS: usize = 16;

impl Analysis {
    /// The name's range, and Markdown.
    pub fn hover(&self, path: &Path, position: Position) -> Option<(Range, String)> {
        let name = self.name_at(path, position)?;
        let (code, notes) = match self.meaning(name) {
            Meaning::Declared(all) => self.about(&self.model.declarations[all[0]]),
            Meaning::Macro(found) => {
                let origin = match self.place(found.name) {
                    Some(_) => comment_at(self.sources.text(found.name.file), found.name.start),
                    None => "Defined by the build.".to_owned(),
                };
                (format!("#define {}", self.text(found.whole)), vec![origin])
            }
            Meaning::Unknown => self.about_unbound(name)?,
        };
        let language = match self.language {
            Language::Glsl => "glsl",
            Language::Hlsl => "hlsl",
        };
        let mut text = format!("```{language}\n{code}\n```");
        for note in notes.iter().filter(|note| !note.is_empty()) {
            text += &format!("\n\n{note}");
        }
        Some((self.range(name)?, text))
    }

    fn about(&self, declaration: &Declaration) -> (String, Vec<String>) {
        let (name, ty) = (
            self.names.text(declaration.name),
            self.type_name(declaration.ty),
        );
        let mut code = match declaration.kind {
            Kind::Struct => format!("struct {name}"),
            Kind::Enum => format!("enum {name}"),
            Kind::Namespace => format!("namespace {name}"),
            Kind::Alias => format!("typedef {ty} {name}"),
            Kind::Block | Kind::TemplateParameter => name.to_owned(),
            _ => self.signature_of(declaration).label(),
        };
        if let Some(value) = self
            .module
            .as_ref()
            .and_then(|it| self.value_of(it, declaration))
        {
            code += &format!(" = {value}");
        }
        let mut notes = self.storage_of(declaration);
        notes.push(comment(&self.sources, declaration.span));
        (code, notes)
    }

    /// A built-in, a swizzle, or a name that the checker has not seen.
    fn about_unbound(&self, name: Spot) -> Option<(String, Vec<String>)> {
        let signatures = self.signatures_for(name);
        if signatures.iter().any(|it| it.parameters.is_some()) {
            let labels: Vec<_> = signatures.iter().map(|it| it.label()).collect();
            return Some((labels.join("\n"), vec![signatures[0].comment.clone()]));
        }
        if let Some(declaration) = self.candidates(name).first() {
            return Some(self.about(declaration));
        }
        let module = self.module.as_ref()?;
        let ends_there = |span| {
            self.standing(span)
                .is_some_and(|it| it.holds(name) && it.end == name.end)
        };
        let (_, value) = self.model.expressions.iter().find(|it| ends_there(it.0))?;
        let ty = Some(self.type_name(Some(module.ty(*value)))).filter(|ty| !ty.is_empty())?;
        Some((format!("{ty} {}", self.text(name)), Vec::new()))
    }

    fn value_of(&self, module: &Module, declaration: &Declaration) -> Option<String> {
        let value = match declaration.item {
            Item::Value(value) => value,
            Item::Variable(id) if !module.variables[id].is_written => {
                module.variables[id].initializer?
            }
            _ => return None,
        };
        let (ty, mut scalars) = (module.ty(value), Vec::new());
        let numbers = &module.numbers[module.default_value(value)?];
        module.list_scalars(ty, &mut scalars);
        let texts = numbers
            .iter()
            .zip(scalars)
            .map(|(number, scalar)| show(*number, scalar));
        let mut text = texts.take(MOST_NUMBERS).collect::<Vec<_>>().join(", ");
        if numbers.len() > MOST_NUMBERS {
            text.push_str(", ...");
        }
        Some(match ty {
            _ if numbers.len() == 1 => text,
            Type::Numeric(..) => format!("{}({text})", self.type_name(Some(ty))),
            _ => format!("{{{text}}}"),
        })
    }
}
