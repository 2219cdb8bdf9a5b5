//! Which of two patterns is the more special: C++'s partial ordering ([temp.func.order]).
//!
//! Only patterns that fit the same arguments are compared. So whatever stands at the same place in
//! both, and mentions no parameter, is known to be equal and need not be looked at.

use super::Pattern;
use super::operands::{add_operands, written_type};
use crate::arena::List;
use crate::check::hlsl::Checker;
use crate::check::hlsl::names::{Found, Meaning, TemplateId, View};
use crate::check::hlsl::words::Words;
use crate::source::Symbol;
use crate::syntax::hlsl::DeclarationKind;
use crate::syntax::{ArraySize, ExprId, ExprKind, Path, TemplateArgument, TypeId, TypeKind, Word};

/// An alias is not looked into beyond this size of its arguments, which each level can double.
const LARGEST_EXPANDED: usize = 256;

/// What a pattern says of a type or a number.
#[derive(Clone, PartialEq)]
enum Term {
    /// The pattern's parameter at this position.
    Parameter(usize),
    /// Anything without parameters.
    Fixed,
    Compound(Form, Vec<Term>),
}

#[derive(Clone, PartialEq)]
enum Form {
    /// A template, then its arguments.
    Instance,
    /// An element and a length.
    Array,
    Const,
    /// What nothing is deduced from, such as `N + 1`, or `S<T>::type` with its names.
    Computed(Vec<Symbol>),
}

/// What the names in a pattern or an alias stand for.
struct Scope {
    parameters: Vec<(Symbol, Term)>,
    view: View,
}

impl Scope {
    fn term(&self, name: Symbol) -> Term {
        let found = self.parameters.iter().find(|parameter| parameter.0 == name);
        found.map_or(Term::Fixed, |parameter| parameter.1.clone())
    }
}

impl Term {
    fn compound(form: Form, parts: Vec<Self>) -> Self {
        match parts.iter().all(|part| *part == Self::Fixed) {
            true => Self::Fixed,
            false => Self::Compound(form, parts),
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Compound(_, parts) => 1 + parts.iter().map(Self::size).sum::<usize>(),
            _ => 1,
        }
    }

    /// `None` if it is not `const`. An array is if its elements are.
    fn without_const(&self) -> Option<Self> {
        match self {
            Self::Compound(Form::Const, parts) => Some(parts[0].clone()),
            Self::Compound(Form::Array, parts) => Some(Self::compound(
                Form::Array,
                vec![parts[0].without_const()?, parts[1].clone()],
            )),
            _ => None,
        }
    }
}

/// The deduction of one pattern's parameters from the terms of another.
struct Matching<'t> {
    found: Vec<Option<Term>>,
    /// Each computed term, and what it must come to once the parameters are known.
    postponed: Vec<(&'t Term, Term)>,
}

impl<'t> Matching<'t> {
    /// What is left out of a list has its default.
    fn all(&mut self, general: &'t [Term], special: &[Term]) -> bool {
        let mut surplus = special.iter().skip(general.len());
        surplus.all(|term| *term == Term::Fixed)
            && general
                .iter()
                .zip(special)
                .all(|(general, special)| self.one(general, special))
    }

    fn one(&mut self, general: &'t Term, special: &Term) -> bool {
        match (general, special) {
            (&Term::Parameter(position), _) => {
                self.found[position].get_or_insert_with(|| special.clone()) == special
            }
            (Term::Fixed, _) => *special == Term::Fixed,
            (Term::Compound(Form::Computed(_), _), _) => {
                self.postponed.push((general, special.clone()));
                true
            }
            (Term::Compound(_, parts), Term::Fixed) => {
                parts.iter().all(|part| self.one(part, special))
            }
            (Term::Compound(Form::Const, parts), _) => special
                .without_const()
                .is_some_and(|plain| self.one(&parts[0], &plain)),
            (Term::Compound(form, parts), Term::Compound(other, others)) => {
                form == other && self.all(parts, others)
            }
            (Term::Compound(..), Term::Parameter(_)) => false,
        }
    }

    fn substitute(&self, term: &Term) -> Option<Term> {
        match term {
            &Term::Parameter(position) => self.found[position].clone(),
            Term::Fixed => Some(Term::Fixed),
            Term::Compound(form, parts) => {
                let parts = parts.iter().map(|part| self.substitute(part));
                Some(Term::compound(form.clone(), parts.collect::<Option<_>>()?))
            }
        }
    }
}

impl Checker<'_> {
    /// Of two function templates that take the same arguments.
    pub(crate) fn is_more_special(&mut self, one: TemplateId, other: TemplateId) -> bool {
        let [one, other] = [one, other].map(|template| self.templates.table[template].primary);
        self.is_special_case(one, other) && !self.is_special_case(other, one)
    }

    /// Whether `general` fits whatever `special` does.
    pub(super) fn is_special_case(&mut self, special: Pattern, general: Pattern) -> bool {
        let found = vec![None; general.parameters.len()];
        let (general, special) = (self.terms(general), self.terms(special));
        let mut matching = Matching {
            found,
            postponed: Vec::new(),
        };
        matching.all(&general, &special)
            && matching
                .postponed
                .iter()
                .all(|(term, wanted)| matching.substitute(term).as_ref() == Some(wanted))
    }

    /// Those of a function's parameters, or of a specialization's arguments.
    fn terms(&mut self, pattern: Pattern) -> Vec<Term> {
        let syntax = self.cx.syntax;
        let names = syntax[pattern.parameters]
            .iter()
            .map(|parameter| parameter.name.symbol);
        let scope = Scope {
            parameters: names.zip((0..).map(Term::Parameter)).collect(),
            view: pattern.view,
        };
        let DeclarationKind::Function(function) = &syntax.hlsl(pattern.declaration).kind else {
            return self.argument_terms(self.specialization_of(pattern), &scope);
        };
        let terms = syntax[function.parameters].iter().map(|parameter| {
            let term = self.type_term(parameter.ty, &scope);
            let term = term.without_const().unwrap_or(term);
            self.array_term(term, parameter.declarator.sizes, &scope)
        });
        terms.collect()
    }

    fn argument_terms(
        &mut self,
        written: Option<List<TemplateArgument>>,
        scope: &Scope,
    ) -> Vec<Term> {
        let terms = self.cx.syntax[written.unwrap_or(List::EMPTY)]
            .iter()
            .map(|&argument| match argument {
                TemplateArgument::Type(ty) => self.type_term(ty, scope),
                TemplateArgument::Value(value) => self.value_term(value, scope),
            });
        terms.collect()
    }

    fn type_term(&mut self, ty: TypeId, scope: &Scope) -> Term {
        let written = &self.cx.syntax[ty];
        let mut term = match written.kind {
            TypeKind::Name(name) => scope.term(name),
            TypeKind::Path(path) => self.path_term(path, scope),
            TypeKind::Of(value) => self.computed_term(value, scope),
            _ => Term::Fixed,
        };
        if Words::written(self.cx.syntax, written.qualifiers).has(Word::Const) {
            term = Term::compound(Form::Const, vec![term]);
        }
        self.array_term(term, written.sizes, scope)
    }

    fn array_term(&mut self, element: Term, sizes: List<ArraySize>, scope: &Scope) -> Term {
        self.cx.syntax[sizes]
            .iter()
            .rfold(element, |element, size| {
                let length = size
                    .length
                    .map_or(Term::Fixed, |length| self.value_term(length, scope));
                Term::compound(Form::Array, vec![element, length])
            })
    }

    fn path_term(&mut self, path: Path, scope: &Scope) -> Term {
        let segments = &self.cx.syntax[path.segments];
        let (head, last) = (scope.term(segments[0].name.symbol), segments.len() - 1);
        let is_member = last > 0
            && (head != Term::Fixed
                || segments[..last]
                    .iter()
                    .any(|outer| outer.arguments.is_some()));
        if is_member {
            return self.computed_path_term(path, scope);
        }
        let mut parts = self.argument_terms(segments[last].arguments, scope);
        if head == Term::Fixed
            && let Some(term) = self.alias_term(path, &parts, scope.view)
        {
            return term;
        }
        parts.insert(0, head);
        Term::compound(Form::Instance, parts)
    }

    /// What `path` stands for with these arguments, if it names an alias template.
    fn alias_term(&mut self, path: Path, arguments: &[Term], view: View) -> Option<Term> {
        let Found::Declared(Meaning::Template(template)) = self.find_quietly(path, view) else {
            return None;
        };
        let (alias, written) = self.alias_definition(template)?;
        if arguments.iter().map(Term::size).sum::<usize>() > LARGEST_EXPANDED {
            return None;
        }
        let names = self.cx.syntax[alias.parameters]
            .iter()
            .map(|parameter| parameter.name.symbol);
        let scope = Scope {
            parameters: names.zip(arguments.iter().cloned()).collect(),
            view: alias.view,
        };
        self.instantiating(self.cx.syntax[written].span, |this| {
            Some(this.type_term(written, &scope))
        })
    }

    fn value_term(&mut self, value: ExprId, scope: &Scope) -> Term {
        match self.cx.syntax[value].kind {
            ExprKind::Name(name) => scope.term(name),
            ExprKind::Path(path) => self.computed_path_term(path, scope),
            _ => self.computed_term(value, scope),
        }
    }

    fn computed_path_term(&mut self, path: Path, scope: &Scope) -> Term {
        let segments = &self.cx.syntax[path.segments];
        let (mut names, mut parts) = (Vec::new(), vec![scope.term(segments[0].name.symbol)]);
        for segment in segments {
            // Namespaces, which may be spelled in several ways, are left out.
            if segment.arguments.is_some() || !names.is_empty() {
                names.push(segment.name.symbol);
            }
            parts.extend(self.argument_terms(segment.arguments, scope));
        }
        Term::compound(Form::Computed(names), parts)
    }

    /// An expression is known by its operands alone.
    fn computed_term(&mut self, value: ExprId, scope: &Scope) -> Term {
        let (syntax, mut rest, mut parts) = (self.cx.syntax, vec![value], Vec::new());
        while let Some(value) = rest.pop() {
            let kind = syntax[value].kind;
            let (ty, before) = (written_type(kind), rest.len());
            add_operands(syntax, kind, &mut rest);
            match kind {
                ExprKind::Name(_) | ExprKind::Path(_) => parts.push(self.value_term(value, scope)),
                _ if let Some(ty) = ty => parts.push(self.type_term(ty, scope)),
                _ if rest.len() == before => parts.push(Term::Fixed),
                _ => {}
            }
        }
        Term::compound(Form::Computed(Vec::new()), parts)
    }
}
