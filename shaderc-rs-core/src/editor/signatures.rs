//! The overloads of the call that the cursor is in.

use std::path::Path;

use super::places::Spot;
use super::scopes::Reach;
use super::{Analysis, Position, words};
use crate::model::{BuiltIn, Declaration, Kind};
use crate::options::Language;
use crate::reflect::comments::comment;

/// How a function, a macro or a constructor is called.
#[derive(PartialEq)]
pub struct Signature {
    /// What stands before the parentheses.
    pub head: String,
    /// `None` for what is not called.
    pub parameters: Option<Vec<String>>,
    /// The comment at its declaration.
    pub comment: String,
}

impl Signature {
    /// In one line.
    pub fn label(&self) -> String {
        match &self.parameters {
            Some(parameters) => format!("{}({})", self.head, parameters.join(", ")),
            None => self.head.clone(),
        }
    }

    pub(super) fn of_built_in(found: &BuiltIn) -> Self {
        Self {
            head: format!("{} {}", found.ty, found.name)
                .trim_start()
                .to_owned(),
            parameters: (found.kind == Kind::Function).then(|| found.parameters.clone()),
            comment: String::new(),
        }
    }
}

/// A call that may be unfinished.
pub struct Call {
    /// At least one.
    pub signatures: Vec<Signature>,
    /// The one that the call means, or else the first that takes so many arguments.
    pub chosen: usize,
    /// The argument that the cursor is in.
    pub argument: usize,
}

impl Analysis {
    /// The innermost call around the cursor whose function is known.
    pub fn call(&self, path: &Path, position: Position) -> Option<Call> {
        let cursor = self.cursor(path, position)?;
        let earlier: Vec<_> = words::from(self.before(cursor), 0).collect();
        let (mut depth, mut argument) = (0, 0);
        for (index, word) in earlier.iter().enumerate().rev() {
            match word.text {
                ";" | "{" | "}" => return None,
                ")" | "]" => depth += 1,
                "(" | "[" if depth > 0 => depth -= 1,
                "," if depth == 0 => argument += 1,
                "(" | "[" => {
                    let name = callee(&earlier[..index]).filter(|_| word.text == "(");
                    let call = name.and_then(|name| {
                        self.call_of(Spot::new(cursor.file, name.range()), argument)
                    });
                    if call.is_some() {
                        return call;
                    }
                    argument = 0;
                }
                _ => {}
            }
        }
        None
    }

    fn call_of(&self, name: Spot, argument: usize) -> Option<Call> {
        let mut signatures = self.signatures_for(name);
        signatures.retain(|it| it.parameters.is_some());
        let takes_enough = |it: &Signature| {
            it.parameters
                .as_ref()
                .is_some_and(|all| all.len() > argument)
        };
        let bound = self.mentions_at(name).next();
        let bound = bound.map(|it| self.signature_of(&self.model.declarations[it.declaration]));
        let chosen = signatures
            .iter()
            .position(|it| Some(it) == bound.as_ref() && takes_enough(it));
        let chosen = chosen.or_else(|| signatures.iter().position(takes_enough));
        (!signatures.is_empty()).then(|| Call {
            signatures,
            chosen: chosen.unwrap_or(0),
            argument,
        })
    }

    /// Of all that the name may stand for.
    pub(super) fn signatures_for(&self, name: Spot) -> Vec<Signature> {
        if let Some(found) = self.macro_named(name).filter(|it| it.parameters.is_some()) {
            return vec![Signature {
                head: self.text(name).to_owned(),
                parameters: found.parameters.clone(),
                comment: String::new(),
            }];
        }
        let mut declared = self.candidates(name);
        declared.sort_by_key(|it| it.span.start);
        let mut found: Vec<_> = declared
            .into_iter()
            .map(|it| self.signature_of(it))
            .collect();
        let (built_ins, namespace) = match self.reach(name) {
            Reach::Members(ty) => (
                ty.and_then(|ty| Some(self.model.methods.get(&ty)?.as_slice())),
                "",
            ),
            Reach::Within(_) => (Some(self.vocabulary()), "vk::"),
            Reach::Visible => (Some(self.vocabulary()), ""),
        };
        for built_in in built_ins.into_iter().flatten() {
            if built_in.name.strip_prefix(namespace) == Some(self.text(name)) {
                let signature = Signature::of_built_in(built_in);
                if !found.contains(&signature) {
                    found.push(signature);
                }
            }
        }
        found
    }

    /// A function's parameters are as it spells them.
    pub(super) fn signature_of(&self, declaration: &Declaration) -> Signature {
        let (name, ty) = (
            self.names.text(declaration.name),
            self.type_name(declaration.ty),
        );
        let field =
            |it: &&Declaration| format!("{} {}", self.type_name(it.ty), self.names.text(it.name));
        let (ty, parameters) = match (declaration.kind, declaration.ty) {
            (Kind::Function, _) => {
                let id = self.model.declared_at(declaration.span);
                let spot = id.and_then(|id| self.definition_of(id));
                let listed = spot.and_then(|it| words::list(self.sources.text(it.file), it.end));
                (ty, Some(listed.unwrap_or_default()))
            }
            (Kind::Struct, Some(ty)) if self.language == Language::Glsl => (
                "",
                Some(self.members_of_type(ty).iter().map(field).collect()),
            ),
            _ => (ty, None),
        };
        Signature {
            head: format!("{ty} {name}").trim_start().to_owned(),
            parameters,
            comment: comment(&self.sources, declaration.span),
        }
    }
}

/// The name that these words end with, or have before a last `<..>`.
fn callee<'a>(words: &[words::Word<'a>]) -> Option<words::Word<'a>> {
    let (mut depth, words) = (0, words.iter().rev());
    for &word in words.take_while(|word| !matches!(word.text, ";" | "(" | ")")) {
        match word.text {
            ">" => depth += 1,
            "<" => depth -= 1,
            _ if depth <= 0 => return Some(word).filter(|word| depth == 0 && word.is_name()),
            _ => {}
        }
    }
    None
}
