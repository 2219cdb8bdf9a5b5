//! Declarations and definitions of functions (GLSL 4.60, section 6.1).

use crate::arena::{Id, List};
use crate::check::glsl::Extension::ExtSpirvIntrinsics;
use crate::check::glsl::meaning::{Meaning, Overloads};
use crate::check::glsl::qualifiers::Class;
use crate::check::glsl::qualifiers::site::Site;
use crate::check::glsl::{Checker, functions, messages};
use crate::check::{Language, ScopeKind, messages as shared, statement};
use crate::source::{Span, Symbol};
use crate::syntax::{Attribute, Name, StmtId, Word, glsl};
use crate::tree::{Direction, Few, Function, FunctionId, Storage, Type, Variable, VariableId};

impl Checker<'_> {
    pub(crate) fn function(&mut self, written: &glsl::Function, attributes: List<Attribute>) {
        let (syntax, name) = (self.cx.syntax, written.name);
        let mut qualifiers = self.qualifiers(syntax[written.result].qualifiers);
        self.restrict_to(&mut qualifiers, Site::Result);
        let result = self.specifier(written.result);
        let result = self.check_result(result, name.span);
        self.check_memory_qualifiers(&qualifiers, result);
        let mut parameters = Vec::with_capacity(written.parameters.len());
        for parameter in written.parameters {
            parameters.push(self.parameter(&syntax[parameter]));
        }
        let mut function = Function::new(name.symbol, parameters, result, name.span);
        function.result_decorations = self.decorations(&qualifiers, result, name.span);
        if self.is_es() && (!self.scopes.is_outermost() || functions::exists(self, name.symbol)) {
            self.cx
                .report(messages::es_function(self.cx.text(name.symbol), name.span));
        }
        if written.is_variadic && qualifiers.instruction().is_none() {
            self.cx.report(messages::variadic(name.span));
        }
        let id = self.add_overload(function, written.body.is_some());
        self.function_attributes(id, attributes);
        if let Some(instruction) = qualifiers.instruction() {
            return self.define_instruction(id, instruction.clone(), written);
        }
        if let Some(body) = written.body {
            self.note_definition(id, body);
            self.body(id, body);
        }
    }

    pub(crate) fn body(&mut self, id: FunctionId, body: StmtId) {
        let name = self.cx.module.functions[id].span;
        self.cx
            .begin_scope(name.to(self.cx.syntax[body].span), None);
        self.open_scope(ScopeKind::Block);
        let mut position = 0;
        while position < self.cx.module.functions[id].parameters.len() {
            let parameter = self.cx.module.functions[id].parameters.as_slice()[position];
            position += 1;
            let Variable {
                name: symbol, span, ..
            } = self.cx.module.variables[parameter];
            self.declare(Name { symbol, span }, Meaning::Variable(parameter));
        }
        statement::function_body(self, id, body);
        self.close_scope(ScopeKind::Block);
        self.cx.end_scope();
    }

    fn check_result(&mut self, ty: Type, span: Span) -> Type {
        self.require_arithmetic_in(ty, span);
        if matches!(ty, Type::Void | Type::Error)
            || self.is_whole_value(ty)
            || self.has(ExtSpirvIntrinsics)
        {
            return ty;
        }
        self.cx.report(messages::type_at_site(
            &self.type_name(ty),
            Site::Result.prose(),
            span,
        ));
        Type::Error
    }

    fn parameter(&mut self, written: &glsl::Parameter) -> VariableId {
        let Name { symbol, span } = written.declarator.name;
        let mut qualifiers = self.qualifiers(self.cx.syntax[written.ty].qualifiers);
        self.restrict_to(&mut qualifiers, Site::Parameter);
        let base = self.specifier(written.ty);
        let base = self.with_format(base, &qualifiers);
        let ty = self.with_sizes(base, written.declarator.sizes);
        let ty = self.data_type(ty, span);
        if self.is_unsized(ty) && !qualifiers.has(Word::SpirvByReference) {
            self.cx.report(messages::size_needed(span));
        }
        self.require_arithmetic_in(ty, span);
        let is_const = qualifiers.has(Word::Const);
        let direction = match qualifiers.class {
            _ if self.is_pinned(ty) || qualifiers.has(Word::SpirvByReference) => {
                Direction::Reference
            }
            None | Some((Class::In, _)) => Direction::In,
            Some((Class::Out | Class::InOut, at)) if is_const || !self.is_whole_value(ty) => {
                self.cx.report(messages::never_out(at));
                Direction::In
            }
            Some((Class::Out, _)) => Direction::Out,
            Some((Class::InOut, _)) => Direction::InOut,
            Some((_, at)) => {
                self.cx.report(messages::only_global(at));
                Direction::In
            }
        };
        let mut parameter = Variable::new(symbol, ty, Storage::Parameter(direction), span);
        parameter.is_const = is_const
            || matches!(direction, Direction::In)
                && !matches!(ty, Type::Numeric(..))
                && self.cx.module.types.summary(ty).has_opaque;
        parameter.decorations = self.decorations(&qualifiers, ty, span);
        self.cx.module.variables.push(parameter)
    }

    /// Yields the function that an earlier declaration made, if there is one.
    fn add_overload(&mut self, function: Function, has_body: bool) -> FunctionId {
        let name = Name {
            symbol: function.name,
            span: function.span,
        };
        let seen = self.visible_overloads(name.symbol);
        let (position, id) = self.merge_overload(seen.set, function, has_body);
        let meaning = Meaning::Functions(Overloads {
            count: seen.count.max(position + 1),
            ..seen
        });
        match seen.count {
            0 => self.declare(name, meaning),
            _ => self.scopes.declare(name.symbol, meaning),
        }
        self.record_function(name, id);
        id
    }

    fn visible_overloads(&mut self, name: Symbol) -> Overloads {
        if let Some(&Meaning::Functions(seen)) = self.scopes.get(name) {
            return seen;
        }
        let set = match self.local_prototypes.get(&name) {
            Some(&earlier) => earlier,
            None => self.overloads.push(Few::None),
        };
        if !self.scopes.is_outermost() {
            self.local_prototypes.insert(name, set);
        }
        Overloads { set, count: 0 }
    }

    /// Yields its position in the set too.
    fn merge_overload(
        &mut self,
        set: Id<Few<FunctionId>>,
        function: Function,
        has_body: bool,
    ) -> (usize, FunctionId) {
        let module = &self.cx.module;
        let agrees = |old: FunctionId, same: fn(&Variable, &Variable) -> bool| {
            let (old, new) = (&module.functions[old].parameters, &function.parameters);
            old.len() == new.len()
                && old
                    .iter()
                    .zip(new)
                    .all(|(&a, &b)| same(&module.variables[a], &module.variables[b]))
        };
        let known = &mut self.overloads[set];
        let Some(position) = known
            .iter()
            .position(|&old| agrees(old, |a, b| a.ty == b.ty))
        else {
            let id = self.cx.module.functions.push(function);
            known.push(id);
            return (known.len() - 1, id);
        };
        let id = known[position];
        let (name, span) = (self.cx.names.text(function.name), function.span);
        let old = &module.functions[id];
        let is_same = old.result == function.result
            && agrees(id, |a, b| {
                (a.storage, a.is_const) == (b.storage, b.is_const)
            });
        let problem = match has_body && old.body.is_some() {
            true => shared::redefined(name, span, old.span),
            false if !is_same => {
                messages::declarations_differ(name, span).label(old.span, "first declared here")
            }
            false => {
                if let Some(model) = &mut self.cx.model {
                    model.redeclare(span, old.span);
                }
                if has_body {
                    let control = self.cx.module.functions[id].control;
                    self.cx.module.functions[id] = Function {
                        control,
                        ..function
                    };
                }
                return (position, id);
            }
        };
        self.cx.report(problem);
        (position, self.cx.module.functions.push(function))
    }

    /// The function is `main`, if there is one, whatever name the options give the entry point.
    pub(crate) fn find_entry(&mut self) {
        let main = self.cx.names.intern("main");
        let wanted = self.cx.names.intern(self.cx.options.entry_name());
        let ((Some(&Meaning::Functions(set)), _) | (_, Some(&Meaning::Functions(set)))) =
            (self.scopes.get(main), self.scopes.get(wanted))
        else {
            return self.cx.report(messages::no_entry(self.first_span()));
        };
        for &id in &Few::of(self.functions(set)) {
            let function = &mut self.cx.module.functions[id];
            if !function.parameters.is_empty()
                || !matches!(function.result, Type::Void | Type::Error)
            {
                self.cx
                    .diagnostics
                    .report(messages::entry_signature(function.span));
            }
            // glslc and libshaderc take the option for HLSL only.
            if !self.cx.options.is_stand_in {
                function.name = wanted;
            }
            self.cx.module.entry = Some(id);
        }
    }
}
