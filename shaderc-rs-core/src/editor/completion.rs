//! What may be typed at the cursor.

use std::fs;
use std::path::Path;

use super::macros::Macro;
use super::places::Spot;
use super::scopes::Reach;
use super::words::{self, IncludeLine};
use super::{Analysis, Position, Range, Signature, Sort};
use crate::hash::Set;
use crate::link::hlsl::semantics;
use crate::model::{BuiltIn, Declaration, Kind};
use crate::options::Language;
use crate::tree::{Shape, Type};

const KEYWORDS: &str = "break case const continue default discard do else false for if in inout out \
    precise return struct switch true uniform void while";
const GLSL_KEYWORDS: &str = "buffer centroid coherent flat highp invariant layout lowp mediump \
    noperspective patch precision readonly restrict sample shared smooth volatile writeonly";
const HLSL_KEYWORDS: &str = "cbuffer centroid class column_major enum globallycoherent groupshared \
    inline linear namespace nointerpolation noperspective operator packoffset register row_major \
    sample sizeof static template this typedef typename using";
const DIRECTIVES: &str =
    "define elif else endif error extension if ifdef ifndef include line pragma undef version";
/// Those that are only a custom, beside the system's values.
const SEMANTICS: &str = "POSITION NORMAL TANGENT BINORMAL TEXCOORD COLOR BLENDINDICES BLENDWEIGHT";

/// One choice.
pub struct Completion {
    /// What it inserts.
    pub text: String,
    /// What it is.
    pub sort: Sort,
    /// Its type or signature.
    pub detail: String,
}

impl Completion {
    fn new(text: &str, sort: Sort, detail: &str) -> Self {
        let (text, detail) = (text.to_owned(), detail.to_owned());
        Self { text, sort, detail }
    }
}

fn listed(words: &'static str, sort: Sort) -> impl Iterator<Item = Completion> {
    words
        .split(' ')
        .map(move |word| Completion::new(word, sort, ""))
}

impl Analysis {
    /// The choices, the nearest first, and the text before the cursor that each replaces.
    pub fn completions(&self, path: &Path, position: Position) -> Option<(Range, Vec<Completion>)> {
        let cursor = self.cursor(path, position)?;
        let (text, offset) = (self.sources.text(cursor.file), cursor.start);
        let (start, mut choices) = match IncludeLine::around(text, offset) {
            Some(line) if (line.name.start..=line.name.end).contains(&offset) => {
                let typed = &text[line.name.start..offset];
                let folder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
                (
                    line.name.start + folder.len(),
                    self.entries_of(folder, line.is_angled, path),
                )
            }
            _ => {
                let start = words::name_around(text, offset).start;
                (start, self.names_for(Spot { start, ..cursor })?)
            }
        };
        let mut seen = Set::default();
        choices.retain(|choice| seen.insert(choice.text.clone()));
        Some((self.range(Spot { start, ..cursor })?, choices))
    }

    fn entries_of(&self, folder: &str, is_angled: bool, from: &Path) -> Vec<Completion> {
        let libraries = self
            .setup
            .library_names()
            .filter(|_| is_angled && folder.is_empty());
        let mut found: Vec<_> = libraries
            .map(|name| Completion::new(name, Sort::Folder, "library"))
            .collect();
        for place in self.setup.include_places(folder, is_angled, from) {
            for entry in fs::read_dir(place).into_iter().flatten().flatten() {
                let (name, path) = (entry.file_name(), entry.path());
                let sort = if path.is_dir() {
                    Sort::Folder
                } else {
                    Sort::File
                };
                let name = name
                    .to_str()
                    .filter(|name| !name.starts_with('.') && path != from);
                found.extend(name.map(|name| Completion::new(name, sort, "")));
            }
        }
        found.sort_by(|a, b| a.text.cmp(&b.text));
        found
    }

    /// `None` in a comment, a string or a number.
    fn names_for(&self, typed: Spot) -> Option<Vec<Completion>> {
        let text = &self.sources.text(typed.file)[..typed.end];
        let last = words::with_comments(text, 0).last();
        let is_unfinished = |word: words::Word<'_>| {
            word.end() == typed.end
                && (word.is_comment() && !word.text.ends_with("*/")
                    || word
                        .text
                        .starts_with(|first: char| first == '"' || first.is_ascii_digit()))
        };
        if last.is_some_and(is_unfinished) {
            return None;
        }
        let mut earlier: Vec<_> = words::from(self.before(typed), 0).collect();
        let declared = |all: Vec<&Declaration>| {
            all.into_iter()
                .map(|it| self.choice(it))
                .collect::<Vec<_>>()
        };
        Some(match (self.reach(typed), earlier.pop()) {
            (Reach::Members(_), _)
                if earlier
                    .last()
                    .is_some_and(|it| it.text.starts_with(|c: char| c.is_ascii_digit())) =>
            {
                return None;
            }
            (Reach::Members(ty), _) => {
                let mut found = declared(self.members_of_type(ty?));
                found.extend(self.swizzles(ty?, self.text(typed)));
                let methods = self.model.methods.get(&ty?).into_iter().flatten();
                found.extend(methods.map(|it| built_in(it, &it.name, Sort::Method)));
                found
            }
            (Reach::Within(members), _) => {
                let mut found = declared(members);
                let owner = earlier
                    .iter()
                    .rfind(|it| it.is_name())
                    .map_or("", |it| it.text);
                found.extend(self.built_ins(&format!("{owner}::")));
                found
            }
            (_, Some(hash)) if hash.text == "#" => listed(DIRECTIVES, Sort::Keyword).collect(),
            (_, Some(colon)) if colon.text == ":" && self.takes_semantic(&earlier) => {
                let system = semantics::names().map(|it| Completion::new(&it, Sort::Constant, ""));
                let others = listed(SEMANTICS, Sort::Constant)
                    .chain(listed("register packoffset", Sort::Keyword));
                system.chain(others).collect()
            }
            _ => {
                let mut found = declared(self.visible(typed));
                let defined = |it: &Macro| {
                    Completion::new(self.text(it.name), Sort::Macro, self.text(it.whole))
                };
                found.extend(self.macros().iter().map(defined));
                found.extend(self.built_ins(""));
                found.extend(self.keywords());
                found
            }
        })
    }

    pub(super) fn keywords(&self) -> impl Iterator<Item = Completion> {
        let own = match self.language {
            Language::Glsl => GLSL_KEYWORDS,
            Language::Hlsl => HLSL_KEYWORDS,
        };
        listed(KEYWORDS, Sort::Keyword).chain(listed(own, Sort::Keyword))
    }

    /// Whether a `:` after these words is neither that of a `?`, nor a label's, nor before a base.
    fn takes_semantic(&self, earlier: &[words::Word<'_>]) -> bool {
        let mut statement = earlier
            .iter()
            .rev()
            .take_while(|it| !matches!(it.text, ";" | "{" | "}"));
        let is_base =
            matches!(earlier, [.., first, _] if matches!(first.text, "struct" | "class" | "enum"));
        self.language == Language::Hlsl
            && !is_base
            && !statement.any(|it| matches!(it.text, "?" | "case" | "default"))
    }

    fn choice(&self, declaration: &Declaration) -> Completion {
        let detail = match declaration.kind {
            Kind::Function => self.signature_of(declaration).label(),
            _ => self.type_name(declaration.ty).to_owned(),
        };
        Completion::new(
            self.names.text(declaration.name),
            self.sort_of(declaration),
            &detail,
        )
    }

    /// Those in a namespace, which is spelled with its `::` or empty.
    fn built_ins(&self, namespace: &str) -> Vec<Completion> {
        let choice = |it: &BuiltIn| {
            let name = it.name.strip_prefix(namespace)?;
            Some(built_in(it, name, Sort::of_built_in(it)))
        };
        self.vocabulary().iter().filter_map(choice).collect()
    }

    /// Each component, the first few in order, and what is `typed` with one more.
    fn swizzles(&self, ty: Type, typed: &str) -> Vec<Completion> {
        let size = match ty.shape() {
            Some(Shape::Vector(size)) => size as usize,
            Some(Shape::Scalar) if self.language == Language::Hlsl => 1,
            Some(Shape::Matrix(rows, columns)) if self.language == Language::Hlsl => {
                let row = |row| (0..columns).map(move |column| format!("_m{row}{column}"));
                return (0..rows)
                    .flat_map(row)
                    .map(|it| Completion::new(&it, Sort::Member, ""))
                    .collect();
            }
            _ => return Vec::new(),
        };
        let alphabets = ["xyzw", "rgba", "stpq"];
        let count = if self.language == Language::Glsl {
            3
        } else {
            2
        };
        let mut found = Vec::new();
        for letters in alphabets[..count].iter().map(|letters| &letters[..size]) {
            found.extend(letters.chars().map(String::from));
            found.extend((2..=size).map(|len| letters[..len].to_owned()));
            if typed.len() <= 4 && !typed.is_empty() && typed.chars().all(|it| letters.contains(it))
            {
                found.push(typed.to_owned());
                found.extend(
                    letters
                        .chars()
                        .filter(|_| typed.len() < 4)
                        .map(|next| format!("{typed}{next}")),
                );
            }
        }
        found
            .iter()
            .map(|it| Completion::new(it, Sort::Member, ""))
            .collect()
    }
}

fn built_in(found: &BuiltIn, name: &str, sort: Sort) -> Completion {
    Completion::new(name, sort, &Signature::of_built_in(found).label())
}

impl Sort {
    pub(super) fn of_built_in(found: &BuiltIn) -> Self {
        match found.kind {
            Kind::Function => Self::Function,
            Kind::Variable => Self::Variable,
            _ => Self::Type,
        }
    }
}
