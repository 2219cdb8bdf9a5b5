//! What `shader-lsp` asks about a shader. This is no part of the public interface.
//!
//! An [`Analysis`] is one compilation that keeps its model. Each question is answered from that and
//! from the text, in plain data that knows no protocol.

mod completion;
mod findings;
mod highlights;
mod hover;
mod identities;
mod macros;
mod names;
mod outline;
mod places;
mod scopes;
mod setup;
mod signatures;
mod storage;
mod words;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

pub use completion::Completion;
pub use findings::{Finding, Fix};
pub use highlights::Highlight;
pub use outline::Outline;
pub use places::{Lines, Place, Position, Range, identity};
pub use setup::{Setup, Unsaved};
pub use signatures::{Call, Signature};

use crate::compile::analysis::Analysed;
use crate::hash::Map;
use crate::model::{self, BuiltIn, Declaration, Item, Model};
use crate::options::Language;
use crate::source::{FileId, Names, Sources};
use crate::tree::{Module, Type};
use identities::Identities;

/// A shader as one build sees it.
pub struct Analysis {
    setup: Setup,
    language: Language,
    module: Option<Module>,
    model: Model,
    sources: Sources,
    names: Names,
    files: Vec<File>,
    /// Where the includes that were not found could appear.
    missed: Vec<PathBuf>,
    identities: Identities,
    findings: Vec<Finding>,
    /// The set and binding of each resource by its name, from the last text that compiled.
    slots: Map<String, (u32, u32)>,
    macros: OnceCell<Vec<macros::Macro>>,
    mentions: OnceCell<Vec<names::Mention>>,
}

/// One that the shader reads.
struct File {
    id: FileId,
    /// Its [`identity`].
    path: PathBuf,
    lines: OnceCell<Lines>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Sort {
    Variable,
    Constant,
    Parameter,
    Function,
    Method,
    Type,
    Struct,
    Member,
    Enum,
    Enumerator,
    Namespace,
    TypeParameter,
    Macro,
    Keyword,
    File,
    Folder,
    /// Text that an `#if` leaves out.
    Inactive,
}

impl Analysis {
    /// Compiles the shader. `earlier` is an analysis of the same before an edit.
    pub fn new(setup: &Setup, unsaved: &dyn Unsaved, earlier: Option<&Self>) -> Self {
        let identities = Identities::after(earlier.map(|it| &it.identities));
        let (mut analysed, _) = setup.analyse(unsaved, &identities, false);
        let findings = std::mem::take(&mut analysed.findings);
        let is_cut_short = analysed.module.is_none();
        let mut analysis = Self::of(setup, analysed, &identities, earlier);
        let findings = findings.iter().map(|it| analysis.finding(it)).collect();
        if is_cut_short {
            let (analysed, missed) = setup.analyse(unsaved, &identities, true);
            analysis = Self::of(setup, analysed, &identities, earlier);
            analysis.missed = missed.iter().map(|path| identities.of(path).path).collect();
        }
        (analysis.findings, analysis.identities) = (findings, identities);
        analysis
    }

    fn of(
        setup: &Setup,
        analysed: Analysed,
        identities: &Identities,
        earlier: Option<&Self>,
    ) -> Self {
        let file = |(id, path)| File {
            id,
            path,
            lines: OnceCell::new(),
        };
        let mut analysis = Self {
            setup: setup.clone(),
            language: analysed.language,
            module: analysed.module,
            model: analysed.model,
            files: setup
                .files_of(&analysed.sources, identities)
                .map(file)
                .collect(),
            sources: analysed.sources,
            names: analysed.names,
            missed: Vec::new(),
            identities: Identities::default(),
            findings: Vec::new(),
            slots: Map::default(),
            macros: OnceCell::new(),
            mentions: OnceCell::new(),
        };
        analysis.slots = match earlier {
            Some(earlier) if !analysed.is_compiled => earlier.slots.clone(),
            _ => analysis.find_slots(),
        };
        analysis
    }

    /// What it was made from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The errors and warnings of the build.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The [`identity`] of each file that it reads.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    /// The same, and the places of those that it lacks.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.paths().chain(self.missed.iter().map(PathBuf::as_path))
    }

    /// Whether the shader is this file, or includes it.
    pub fn reads(&self, path: &Path) -> bool {
        self.file_at(path).is_some()
    }

    /// What the language provides. In GLSL, that depends on the shader.
    fn vocabulary(&self) -> &[BuiltIn] {
        match self.language {
            Language::Hlsl => &crate::check::hlsl::BUILT_INS,
            Language::Glsl => &self.model.built_ins,
        }
    }

    fn type_name(&self, ty: Option<Type>) -> &str {
        let name = ty.and_then(|ty| self.model.type_names.get(&ty));
        name.filter(|_| ty != Some(Type::Error))
            .map_or("", String::as_str)
    }

    fn sort_of(&self, declaration: &Declaration) -> Sort {
        use model::Kind::*;
        let is_constant = |module: &Module| match declaration.item {
            Item::Value(value) => module.default_value(value).is_some(),
            Item::Variable(id) => module.variables[id].is_const,
            _ => false,
        };
        match declaration.kind {
            Variable if self.module.as_ref().is_some_and(is_constant) => Sort::Constant,
            Variable => Sort::Variable,
            Parameter => Sort::Parameter,
            Function
                if self
                    .owner_of(declaration)
                    .is_some_and(|it| it.kind == Struct) =>
            {
                Sort::Method
            }
            Function => Sort::Function,
            Struct | Block => Sort::Struct,
            Member => Sort::Member,
            Enum => Sort::Enum,
            Enumerator => Sort::Enumerator,
            Alias => Sort::Type,
            Namespace => Sort::Namespace,
            TemplateParameter => Sort::TypeParameter,
        }
    }
}
