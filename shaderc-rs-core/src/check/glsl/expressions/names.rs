//! What names mean, and which may be declared.

use crate::check::glsl::Extension::ExtSpirvIntrinsics;
use crate::check::glsl::dialect::api::Api;
use crate::check::glsl::dialect::gate::NEVER;
use crate::check::glsl::meaning::{Meaning, Overloads};
use crate::check::glsl::types::kinds::is_only_in_vulkan;
use crate::check::glsl::{Checker, functions, messages};
use crate::check::messages as shared;
use crate::source::{Span, Symbol};
use crate::syntax::Name;
use crate::tree::{ExprId, FunctionId, Type, VariableId};

const LONGEST_ES_NAME: usize = 1024;

impl Checker<'_> {
    pub(crate) fn functions(&self, overloads: Overloads) -> &[FunctionId] {
        let all = &*self.overloads[overloads.set];
        if all.len() == overloads.count {
            all
        } else {
            &all[..overloads.count]
        }
    }

    /// Gives a name its meaning in the innermost scope.
    pub(crate) fn declare(&mut self, name: Name, meaning: Meaning) {
        if let Symbol::EMPTY = name.symbol {
            return;
        }
        if let Some(&mut first) = self.scopes.get_here(name.symbol) {
            let first = self.declared_at(first);
            self.cx.report(shared::redefined(
                self.cx.text(name.symbol),
                name.span,
                first,
            ));
            return;
        }
        self.require_unreserved(name);
        self.scopes.declare(name.symbol, meaning);
        self.record(name, meaning);
    }

    #[inline]
    pub(crate) fn require_unreserved(&mut self, name: Name) {
        if self.find_built_in_type(name.symbol).is_some()
            || self.is_es()
            || self.is_reserved(name.symbol)
        {
            self.report_reserved(name);
        }
    }

    /// Reports the name if it is reserved in this version.
    #[inline(never)]
    fn report_reserved(&mut self, Name { symbol, span }: Name) {
        // GLSL ES keeps the words of desktop GLSL free.
        const DESKTOP_WORDS: [&str; 7] = [
            "atomic_uint",
            "noperspective",
            "patch",
            "precise",
            "resource",
            "sample",
            "subroutine",
        ];
        let gate = match self.find_built_in_type(symbol) {
            // OpenGL's shaders are free to call a variable `sampler`.
            Some((ty, gate))
                if self.api == Api::Vulkan || !is_only_in_vulkan(&self.cx.module.types, ty) =>
            {
                Some(gate)
            }
            _ => None,
        };
        let text = self.cx.text(symbol);
        self.cx.report(match gate {
            Some(gate) if self.is_open(gate) => messages::type_as_name(text, span),
            _ if self.is_reserved(symbol) && !self.has(ExtSpirvIntrinsics) => {
                messages::reserved_prefix(text, span)
            }
            _ if !self.is_es() => return,
            Some(gate) if gate.desktop != NEVER => messages::reserved_in_es(text, span),
            _ if DESKTOP_WORDS.contains(&text) => messages::reserved_in_es(text, span),
            _ if text.len() > LONGEST_ES_NAME => messages::name_too_long(LONGEST_ES_NAME, span),
            _ => return,
        });
    }

    #[inline(always)]
    pub(crate) fn is_reserved(&self, name: Symbol) -> bool {
        self.cx.names.first_byte(name) == b'g'
            && matches!(self.cx.text(name).as_bytes(), [_, b'l', b'_', ..])
    }

    pub(crate) fn declared_at(&self, meaning: Meaning) -> Span {
        let module = &self.cx.module;
        match meaning {
            Meaning::Variable(id) => module.variables[id].span,
            Meaning::Member(id, index) => match self.block_of(module.variables[id].ty) {
                Some(block) => module.types.structs[block].members[index].span,
                None => module.variables[id].span,
            },
            Meaning::Constant(_, span) | Meaning::Type(_, span) | Meaning::Block(span) => span,
            Meaning::Functions(found) => module.functions[self.functions(found)[0]].span,
        }
    }

    /// A name that stands alone in an expression.
    pub(crate) fn name(&mut self, symbol: Symbol, span: Span) -> ExprId {
        self.record_use(Name { symbol, span });
        let what = match self.scopes.get(symbol) {
            Some(&Meaning::Variable(id)) => return self.cx.module.variable(id, span),
            Some(&Meaning::Constant(value, _)) => return self.cx.module.respan(value, span),
            Some(&Meaning::Member(id, index)) => return self.unnamed_member(id, index, span),
            Some(Meaning::Type(..)) => "a type",
            Some(Meaning::Functions(_)) => "a function",
            Some(Meaning::Block(_)) => "the name of a block",
            None => match self.built_in(Name { symbol, span }) {
                Some(value) => return value,
                None if self.find_built_in_type(symbol).is_some() => "a type",
                None => return self.unknown_variable(Name { symbol, span }),
            },
        };
        self.cx.fail(messages::wrong_kind(
            self.cx.text(symbol),
            what,
            "a value",
            span,
        ))
    }

    pub(crate) fn unnamed_member(&mut self, block: VariableId, index: usize, span: Span) -> ExprId {
        let module = &mut self.cx.module;
        let mut whole = module.variable(block, span);
        if let Type::Buffer(_) = module.ty(whole) {
            whole = module.contents(whole, span);
        }
        module.member(whole, index, span)
    }

    /// Reports the name once: from here on it stands for an error.
    fn unknown_variable(&mut self, name: Name) -> ExprId {
        let is_value = |meaning: &Meaning| {
            matches!(
                meaning,
                Meaning::Variable(_) | Meaning::Constant(..) | Meaning::Member(..)
            )
        };
        let text = self.cx.text(name.symbol);
        let problem = match crate::check::glsl::built_ins::replacement(text, self.api) {
            Some(advice) if self.api == Api::OpenGl => {
                messages::not_in_opengl(text, name.span).help(advice)
            }
            Some(advice) => messages::not_in_vulkan(text, name.span).help(advice),
            None => {
                let known = self
                    .visible(is_value)
                    .chain(crate::check::glsl::built_ins::names());
                shared::unknown("variable", text, known, name.span)
            }
        };
        let error = self.cx.fail(problem);
        self.scopes
            .declare(name.symbol, Meaning::Constant(error, name.span));
        error
    }

    pub(crate) fn unknown_function(&mut self, name: Name) -> ExprId {
        let declared =
            self.visible(|meaning| matches!(meaning, Meaning::Functions(_) | Meaning::Type(..)));
        let known = declared.chain(functions::names().map(|name| -> &str { name }));
        self.cx.fail(shared::unknown(
            "function",
            self.cx.text(name.symbol),
            known,
            name.span,
        ))
    }

    pub(crate) fn visible(&self, is_wanted: fn(&Meaning) -> bool) -> impl Iterator<Item = &str> {
        let wanted = self
            .scopes
            .visible()
            .filter(move |(_, meaning)| is_wanted(meaning));
        wanted.map(|(name, _)| self.cx.text(name))
    }
}
