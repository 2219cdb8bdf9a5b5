//! Gives names their meanings.

use super::meaning::{Binding, Candidate, Meaning, SpaceId};
use super::spaces::SpaceKind;
use super::{Dependence, Lookup};
use crate::check::Context;
use crate::check::hlsl::Checker;
use crate::check::messages as shared;
use crate::model::{Item, Kind};
use crate::source::Symbol;
use crate::syntax::Name;
use crate::tree::{Storage, Type};

impl Lookup {
    /// The last thing that the space declares under this name, wherever it stands.
    pub(crate) fn declared_in(&self, space: SpaceId, name: Symbol) -> Option<Binding> {
        self.spaces.latest(space, name)
    }

    /// Hides whatever the name meant in `home`, from this point on.
    pub(crate) fn insert(&mut self, home: SpaceId, name: Name, meaning: Meaning) {
        let binding = self.binding(name, meaning);
        self.spaces
            .declare(name.symbol, Binding { home, ..binding });
    }

    /// For an expression that is checked outside its function.
    pub(crate) fn insert_local(&mut self, name: Name, meaning: Meaning) {
        self.locals
            .declare(name.symbol, self.binding(name, meaning));
    }

    /// The name by which a struct knows itself, and which a member may take.
    pub(crate) fn insert_own_name(&mut self, name: Name, meaning: Meaning) {
        let binding = Binding {
            is_weak: true,
            is_dependent: self.is_in_template(),
            ..self.binding(name, meaning)
        };
        self.spaces.declare(name.symbol, binding);
    }

    #[inline(always)]
    fn binding(&self, name: Name, meaning: Meaning) -> Binding {
        Binding {
            meaning,
            span: name.span,
            home: self.space(),
            access: self.here.access,
            is_dependent: !matches!(self.here.dependence, Dependence::None),
            is_weak: false,
        }
    }

    /// The space that encloses a type declared here. In a function, that is a copy of the locals
    /// which the type's members may use.
    pub(crate) fn enclosing_space(&mut self, cx: &Context) -> SpaceId {
        if cx.body.function.is_none() {
            return self.space();
        }

        let home = self.add_unnamed(SpaceKind::Other, self.space());
        for (name, &binding) in self.locals.visible() {
            if !matches!(binding.meaning, Meaning::Variable(_)) {
                self.spaces.declare(name, Binding { home, ..binding });
            }
        }
        home
    }

    /// What the innermost scope declares under this name.
    pub(crate) fn declared_here(&mut self, cx: &Context, name: Symbol) -> Option<Binding> {
        match cx.body.function.is_some() {
            true => self.locals.get_here(name).copied(),
            false => self.declared_in(self.space(), name),
        }
    }

    /// `using namespace used;`
    pub(crate) fn use_namespace(&mut self, cx: &Context, used: SpaceId) {
        let space = match cx.body.function.is_some() {
            true => self.add_block_space(),
            false => self.space(),
        };
        self.spaces.add_directive(space, used);
    }

    /// `name` with the namespaces and structs around it.
    pub(crate) fn qualified(&mut self, cx: &mut Context, space: SpaceId, name: Symbol) -> Symbol {
        self.join(cx, self.name_of(space), name)
    }

    pub(crate) fn qualified_here(&mut self, cx: &mut Context, name: Symbol) -> Symbol {
        self.qualified(cx, self.space(), name)
    }

    pub(super) fn join(&mut self, cx: &mut Context, outer: Symbol, inner: Symbol) -> Symbol {
        if let Symbol::EMPTY = outer {
            return inner;
        }
        let text = &mut self.spelling;
        text.clear();
        text.push_str(cx.text(outer));
        text.push_str("::");
        text.push_str(cx.text(inner));
        cx.names.intern(text)
    }
}

impl Checker<'_> {
    /// Declares `name` in the innermost scope. It depends on whatever its declaration has used.
    pub(crate) fn declare(&mut self, name: Name, meaning: Meaning) {
        if let Symbol::EMPTY = name.symbol {
            return;
        }
        let is_weak = self.frame.is_in_loop_header && self.is_2018();
        if let Some(first) = self.lookup.declared_here(&self.cx, name.symbol)
            && !(is_weak || first.is_weak || may_share_name(first.meaning, meaning))
        {
            let text = self.cx.text(name.symbol);
            return self
                .cx
                .report(shared::redefined(text, name.span, first.span));
        }
        if self.cx.model.is_some() {
            self.record_declaration(name, meaning);
        }
        let mut binding = self.lookup.binding(name, meaning);
        binding.is_weak = is_weak;
        match self.is_in_function() {
            true => self.lookup.locals.declare(name.symbol, binding),
            false => self.lookup.spaces.declare(name.symbol, binding),
        }
    }

    /// Lets what is declared elsewhere be named here too, as `using` does.
    pub(crate) fn import(&mut self, name: Symbol, bindings: &[Binding]) {
        let home = match bindings.first().map(|first| first.meaning) {
            // Locals cannot be overloaded.
            Some(Meaning::Function(_)) if self.is_in_function() => self.lookup.add_block_space(),
            Some(Meaning::Function(_)) | None => self.lookup.space(),
            Some(meaning) => {
                let (symbol, span) = (name, bindings[0].span);
                if self
                    .lookup
                    .declared_here(&self.cx, name)
                    .map(|known| known.meaning)
                    != Some(meaning)
                {
                    self.declare(Name { symbol, span }, meaning);
                }
                return;
            }
        };
        for &binding in bindings {
            let binding = Binding {
                home,
                access: self.lookup.here.access,
                ..binding
            };
            self.lookup.spaces.declare(name, binding);
        }
    }

    /// Tells the model what kind of thing a name is, unless its caller has known better.
    fn record_declaration(&mut self, name: Name, meaning: Meaning) {
        let module = &self.cx.module;
        let (kind, ty, item) = match meaning {
            Meaning::Variable(id) => {
                let variable = &module.variables[id];
                let kind = match variable.storage {
                    Storage::Parameter(_) => Kind::Parameter,
                    _ => Kind::Variable,
                };
                (kind, Some(variable.ty), Item::Variable(id))
            }
            Meaning::Constant(value)
            | Meaning::Value(value)
            | Meaning::UniformWithDefault { place: value, .. } => {
                (Kind::Variable, Some(module.ty(value)), Item::Value(value))
            }
            Meaning::Field(id, field) => {
                (Kind::Member, Some(field.ty), Item::Member(id, field.member))
            }
            Meaning::Function(Candidate::Function(id)) => {
                let result = module.functions[id].result;
                (Kind::Function, Some(result), Item::Function(id))
            }
            Meaning::Function(Candidate::Template(_)) => (Kind::Function, None, Item::None),
            Meaning::Type(declared) => (Kind::Alias, Some(declared.ty), Item::None),
            Meaning::Namespace(_) => (Kind::Namespace, None, Item::None),
            Meaning::Template(_) | Meaning::BuiltIn(_) => (Kind::Alias, None, Item::None),
        };
        self.cx.declare(name, kind, ty, item);
    }
}

/// As in C++, functions overload, a variable or function hides a struct or an enum, and a type may
/// be named again as it was.
fn may_share_name(first: Meaning, second: Meaning) -> bool {
    match (first, second) {
        (Meaning::Function(_), Meaning::Function(_)) => true,
        (Meaning::Type(first), Meaning::Type(second)) => first.ty == second.ty,
        (Meaning::Type(first), _) => matches!(first.ty, Type::Struct(_) | Type::Enum(..)),
        _ => false,
    }
}
