//! The untyped tree. Expressions, statements and types are shared; declarations are per language.
//!
//! Every node lives in an arena of [`Syntax`], which any id or list indexes: `syntax[id]`,
//! `&syntax[list]`.
//!
//! Nesting is limited by the parser, with one exception: a chain of binary operators such as
//! `a + b + c` is left-deep and of any length, so it must be walked with a loop.

mod expression;
pub(crate) mod glsl;
pub(crate) mod hlsl;
mod qualifier;
mod statement;
mod types;

use std::ops::Index;

pub(crate) use expression::*;
pub(crate) use qualifier::*;
pub(crate) use statement::*;
pub(crate) use types::*;

use crate::arena::{Arena, Id, List};
use crate::preprocess::{Directive, Version};
use crate::source::{Span, Symbol};

/// A name as written. One that was left out is [`Symbol::EMPTY`], with the span of its neighbour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name {
    pub(crate) symbol: Symbol,
    pub(crate) span: Span,
}

/// A declaration of either language, opened by [`Syntax::glsl`] or [`Syntax::hlsl`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DeclarationId(pub(super) u32);

/// What stands at the top of a file. A directive inside a declaration comes just before it, but an
/// `#extension` inside a function's body just after it.
#[derive(Debug)]
pub(crate) enum Item {
    Declaration(DeclarationId),
    Directive(Directive),
}

macro_rules! syntax {
    ($($arena:ident: $node:ty,)+) => {
        /// A parsed file with all that it includes.
        #[derive(Debug, Default)]
        pub(crate) struct Syntax {
            pub(crate) version: Option<Version>,
            pub(crate) items: Vec<Item>,
            /// Each `#extension` inside a function's body, with the statement from which on it acts.
            /// In the order of those ids.
            pub(crate) inner_directives: Vec<(StmtId, Directive)>,
            /// Whether a mistake may have cost a global declaration. What the items lack, such as
            /// an entry point, is then no further mistake.
            pub(crate) is_incomplete: bool,
            $(pub(super) $arena: Arena<$node>,)+
        }

        $(
            impl Index<Id<$node>> for Syntax {
                type Output = $node;

                #[inline(always)]
                fn index(&self, id: Id<$node>) -> &$node {
                    &self.$arena[id]
                }
            }

            impl Index<List<$node>> for Syntax {
                type Output = [$node];

                #[inline(always)]
                fn index(&self, list: List<$node>) -> &[$node] {
                    &self.$arena[list]
                }
            }
        )+
    };
}

syntax! {
    exprs: Expr,
    expr_lists: ExprId,
    stmts: Stmt,
    stmt_lists: StmtId,
    arms: Arm,
    attributes: Attribute,
    types: Type,
    sizes: ArraySize,
    segments: Segment,
    template_arguments: TemplateArgument,
    qualifiers: Qualifier,
    settings: Setting,
    spirv_operands: SpirvOperand,
    names: Name,
    declaration_lists: DeclarationId,
    glsl_declarations: glsl::Declaration,
    glsl_declarators: glsl::Declarator,
    glsl_members: glsl::Variables,
    glsl_parameters: glsl::Parameter,
    hlsl_declarations: hlsl::Declaration,
    hlsl_declarators: hlsl::Declarator,
    hlsl_parameters: hlsl::Parameter,
    hlsl_annotations: hlsl::Annotation,
    hlsl_enumerators: hlsl::Enumerator,
    hlsl_template_parameters: hlsl::TemplateParameter,
    type_lists: TypeId,
}

impl Syntax {
    #[inline(always)]
    pub(crate) fn glsl(&self, id: DeclarationId) -> &glsl::Declaration {
        &self.glsl_declarations[Id::new(id.0 as usize)]
    }

    #[inline(always)]
    pub(crate) fn hlsl(&self, id: DeclarationId) -> &hlsl::Declaration {
        &self.hlsl_declarations[Id::new(id.0 as usize)]
    }

    /// All of them. Each comes after its operands.
    pub(crate) fn expressions(&self) -> &[Expr] {
        self.exprs.as_slice()
    }

    pub(crate) fn statements(&self) -> &[Stmt] {
        self.stmts.as_slice()
    }

    /// How many expressions there are, for sizing what is made from them.
    pub(crate) fn expression_count(&self) -> usize {
        self.exprs.len()
    }
}
