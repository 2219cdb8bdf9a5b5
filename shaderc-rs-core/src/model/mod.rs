//! What the source declares, and what each name in it was bound to.
//!
//! The checkers fill a [`Model`] only for a client that asks, and errors do not stop them. It knows
//! no language. Types and ids are those of the tree that was checked beside it.
//!
//! A declaration is known by the span of its name. So a template, which is checked once for each
//! instance, declares its locals once; but a name in it may refer to several declarations.
#![cfg_attr(
    not(feature = "editor"),
    allow(dead_code, reason = "an editor reads it")
)]

mod record;

use crate::arena::{Arena, Id};
use crate::hash::{Map, Set};
use crate::source::{Span, Symbol};
use crate::tree::{ExprId, FunctionId, StructId, Type, VariableId};

pub(crate) type DeclarationId = Id<Declaration>;
pub(crate) type ScopeId = Id<Scope>;

#[derive(Default)]
pub(crate) struct Model {
    /// In the order in which they were checked.
    pub(crate) declarations: Arena<Declaration>,
    /// All but the global one.
    pub(crate) scopes: Arena<Scope>,
    pub(crate) references: Vec<Reference>,
    /// Each expression as it is written, before any conversion. Inner ones come first.
    pub(crate) expressions: Vec<(Span, ExprId)>,
    /// The types of all declarations and expressions, as the user would write them.
    pub(crate) type_names: Map<Type, String>,
    /// What the language provides here. A function has one for each family of overloads.
    pub(crate) built_ins: Vec<BuiltIn>,
    /// Those that the language gives the types of the expressions.
    pub(crate) methods: Map<Type, Vec<BuiltIn>>,
    /// By the span of any name that declares them.
    declared_at: Map<Span, DeclarationId>,
    scope_at: Map<Span, ScopeId>,
    known_references: Set<Reference>,
    open_scopes: Vec<ScopeId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Declaration {
    pub(crate) name: Symbol,
    /// Of the name, where it is first declared.
    pub(crate) span: Span,
    pub(crate) kind: Kind,
    /// Of a value, of a function's result, or what a type's name stands for.
    pub(crate) ty: Option<Type>,
    pub(crate) item: Item,
    /// `None` is the global scope.
    pub(crate) scope: Option<ScopeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Constants and resources too.
    Variable,
    Parameter,
    /// Methods and templates of functions too.
    Function,
    /// Templates of structs too.
    Struct,
    /// Of a struct or a block.
    Member,
    Enum,
    Enumerator,
    Alias,
    Namespace,
    /// The name of an interface block or a `cbuffer`.
    Block,
    TemplateParameter,
}

/// What a declaration became in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    None,
    Variable(VariableId),
    Function(FunctionId),
    Member(StructId, u32),
    /// The name stands for this expression: a constant, or a place such as a uniform's.
    Value(ExprId),
}

/// A stretch of source that sees more names than the text around it: its own and, if it has an
/// owner, those of all scopes with that owner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    pub(crate) span: Span,
    /// The namespace, struct, enum or block whose members these are.
    pub(crate) owner: Option<DeclarationId>,
    /// A struct's base, whose members show too.
    pub(crate) base: Option<DeclarationId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reference {
    /// Of the name alone.
    pub(crate) span: Span,
    pub(crate) declaration: DeclarationId,
    /// Whether it declares the same thing again, as a definition after its prototype.
    pub(crate) is_redeclaration: bool,
}

/// A function, a type or a variable of the language itself.
#[derive(Clone)]
pub(crate) struct BuiltIn {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    /// Of a function's result. Empty where that follows from the arguments.
    pub(crate) ty: String,
    pub(crate) parameters: Vec<String>,
}

impl BuiltIn {
    pub(crate) fn named(name: impl Into<String>, kind: Kind) -> Self {
        Self {
            name: name.into(),
            kind,
            ty: String::new(),
            parameters: Vec::new(),
        }
    }
}

impl Model {
    /// What the name at `span` declares. The tree's variables, functions, structs and members all
    /// have such a span.
    pub(crate) fn declared_at(&self, span: Span) -> Option<DeclarationId> {
        self.declared_at.get(&span).copied()
    }
}
