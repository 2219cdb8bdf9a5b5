//! Tells calls apart, and picks among the user's overloads (GLSL 4.60, section 6.1).

use ::spirv::{Decoration as Kind, Op};

use crate::arena::List;
use crate::check::builtin::qualifiers;
use crate::check::expression::expressions;
use crate::check::glsl::functions::takes_function;
use crate::check::glsl::meaning::{Meaning, Overloads};
use crate::check::glsl::{Checker, Extension, Gate, messages};
use crate::check::messages::{self as shared, Misfit, MisfitReason};
use crate::check::overload::{Choice, Cost};
use crate::source::Span;
use crate::syntax::{self, ExprKind as Syntax, Name};
use crate::tree::{
    Decoration, Decorations, Direction, ExprId, ExprKind, Few, FunctionId, Opcode, Type,
};

impl Checker<'_> {
    pub(crate) fn call(
        &mut self,
        callee: syntax::ExprId,
        written: List<syntax::ExprId>,
        span: Span,
    ) -> ExprId {
        let syntax::Expr {
            kind: Syntax::Name(symbol),
            span: name_span,
        } = self.cx.syntax[callee]
        else {
            unreachable!("the parser lets only names be called");
        };
        let name = Name {
            symbol,
            span: name_span,
        };
        let overloads = match self.scopes.get(symbol) {
            Some(&Meaning::Functions(set)) => Some(set),
            None | Some(Meaning::Type(..)) => None,
            Some(_) => {
                return self.cx.fail(messages::wrong_kind(
                    self.cx.text(symbol),
                    "a variable",
                    "a function",
                    name_span,
                ));
            }
        };
        if overloads.is_none()
            && let Some(ty) = self.find_type(name)
        {
            let arguments = expressions(self, written);
            return self.construct(ty, &arguments, span);
        }
        let (mut arguments, mut rest) = (Few::None, &self.cx.syntax[written]);
        while let [argument, ref others @ ..] = *rest {
            rest = others;
            arguments.push(match self.cx.syntax[argument] {
                syntax::Expr {
                    kind: Syntax::String(text),
                    span,
                } => self
                    .cx
                    .module
                    .add(ExprKind::String(text), Type::String, span),
                syntax::Expr {
                    kind: Syntax::Name(named),
                    span,
                } if let Some(&Meaning::Functions(set)) = self.scopes.get(named)
                    && overloads.is_none()
                    && takes_function(self.cx.text(symbol)) =>
                {
                    self.function_argument(set, span)
                }
                _ => self.operand(argument),
            });
        }
        if self.cx.module.any_error(&arguments) {
            return self.cx.module.error(span);
        }
        if let Some(set) = overloads
            && let Some(call) = self.call_overload(set, name, &mut arguments, span)
        {
            return call;
        }
        match (self.built_in_call(name, &arguments, span), &*arguments) {
            (Some(call), _) => call,
            (None, &[value]) if self.cx.text(symbol) == "nonuniformEXT" => {
                self.require(
                    Gate::with(&[Extension::ExtNonuniformQualifier]),
                    "nonuniformEXT",
                    name_span,
                );
                self.cx
                    .module
                    .add(ExprKind::NonUniform(value), self.cx.ty(value), span)
            }
            (None, _) => self.unknown_function(name),
        }
    }

    fn function_argument(&mut self, set: Overloads, span: Span) -> ExprId {
        match self.functions(set)[..] {
            [function] => {
                self.cx.refer(span, self.cx.module.functions[function].span);
                self.cx.refer_to(function, span)
            }
            _ => self.cx.fail(messages::overloaded_argument(span)),
        }
    }

    /// `None` if a built-in function is the better choice.
    fn call_overload(
        &mut self,
        set: Overloads,
        name: Name,
        arguments: &mut [ExprId],
        span: Span,
    ) -> Option<ExprId> {
        let choice = match self.exact_overload(set, arguments) {
            Some(candidate) => Choice::Best(candidate),
            None if self.built_in_fits_exactly(name.symbol, arguments) => return None,
            None => self.rank_overloads(set, arguments),
        };
        let problem = match choice {
            Choice::Best(candidate) => {
                let function = self.functions(set)[candidate];
                self.cx
                    .refer(name.span, self.cx.module.functions[function].span);
                return Some(self.call_function(function, arguments, span));
            }
            Choice::NoneFits if crate::check::glsl::functions::exists(self, name.symbol) => {
                return None;
            }
            Choice::NoneFits => {
                let misfits = self
                    .functions(set)
                    .iter()
                    .map(|&function| self.misfit(function, arguments))
                    .collect();
                let types: Vec<_> = arguments
                    .iter()
                    .map(|&argument| self.type_name(self.cx.ty(argument)))
                    .collect();
                shared::no_overload(self.cx.text(name.symbol), &types, misfits, span)
            }
            Choice::Ambiguous(one, other) => {
                let signatures =
                    [one, other].map(|candidate| self.signature(self.functions(set)[candidate]));
                shared::ambiguous(self.cx.text(name.symbol), signatures, span)
            }
        };
        Some(self.cx.fail(problem))
    }

    /// The first that takes the arguments as they are.
    fn exact_overload(&self, set: Overloads, arguments: &[ExprId]) -> Option<usize> {
        let (functions, mut candidate) = (self.functions(set), 0);
        while candidate < functions.len() {
            let (function, mut position) = (functions[candidate], 0);
            if self.takes(function, arguments.len()) {
                while position < arguments.len()
                    && let Some(Cost::EXACT) =
                        self.argument_cost(function, position, arguments[position])
                {
                    position += 1;
                }
                if position == arguments.len() {
                    return Some(candidate);
                }
            }
            candidate += 1;
        }
        None
    }

    fn rank_overloads(&mut self, set: Overloads, arguments: &[ExprId]) -> Choice {
        let mut ranking = std::mem::take(&mut self.cx.ranking);
        ranking.start(arguments.len());
        for (candidate, &function) in self.functions(set).iter().enumerate() {
            if !self.takes(function, arguments.len()) {
                continue;
            }
            for (position, &argument) in arguments.iter().enumerate() {
                if let Some(cost) = self.argument_cost(function, position, argument) {
                    ranking.push(cost);
                }
            }
            ranking.offer(candidate);
        }
        let choice = ranking.best_on_every_argument();
        self.cx.ranking = ranking;
        choice
    }

    fn takes(&self, function: FunctionId, arguments: usize) -> bool {
        let count = self.cx.module.functions[function].parameters.len();
        count == arguments
            || count < arguments
                && self
                    .instructions
                    .get(&function)
                    .is_some_and(|instruction| instruction.is_variadic)
    }

    fn argument_cost(
        &self,
        function: FunctionId,
        position: usize,
        argument: ExprId,
    ) -> Option<Cost> {
        if position >= self.cx.module.functions[function].parameters.len() {
            return Some(Cost::EXACT);
        }
        let ((ty, direction), found) =
            (self.cx.parameter(function, position), self.cx.ty(argument));
        let types = &self.cx.module.types;
        match direction {
            _ if ty.is(found) || ty.is_error() => Some(Cost::EXACT),
            Direction::In if self.only_lacks_format(ty, found) => Some(Cost(1)),
            Direction::In => self.cost(found, ty),
            Direction::Out => self.cost(ty, found),
            Direction::Reference if self.is_unsized(ty) => {
                (types.element(ty) == types.element(found)).then_some(Cost::EXACT)
            }
            Direction::InOut | Direction::Reference => None,
        }
    }

    fn call_function(
        &mut self,
        function: FunctionId,
        arguments: &mut [ExprId],
        span: Span,
    ) -> ExprId {
        if !self.instructions.is_empty() && self.instructions.contains_key(&function) {
            return self.call_instruction(function, arguments, span);
        }
        let mut position = 0;
        while position < arguments.len() {
            let (argument, (ty, direction)) =
                (arguments[position], self.cx.parameter(function, position));
            if !matches!(direction, Direction::Out) && self.permissions.are_limited {
                self.require_readable(argument);
            }
            if matches!(direction, Direction::Out | Direction::InOut) {
                self.note_write(argument);
            }
            if !matches!(ty, Type::Numeric(..)) {
                self.check_resource_argument(function, position, argument);
            }
            position += 1;
        }
        let function = self.instance_for(function, arguments);
        crate::check::calls::call(self, function, arguments, span)
    }

    fn check_resource_argument(&mut self, function: FunctionId, position: usize, argument: ExprId) {
        let module = &self.cx.module;
        let span = module.span(argument);
        if let ExprKind::Instruction {
            opcode: Opcode::Core(Op::SampledImage),
            ..
        } = module.exprs[argument].kind
        {
            return self.cx.report(messages::combined_argument(span));
        }
        let (Type::Image(_), Some(given)) = (
            module.types.innermost(module.ty(argument)),
            qualifiers(module, argument),
        ) else {
            return;
        };
        let taken = &module.variables[module.functions[function].parameters[position]].decorations;
        let words = [
            (Kind::NonWritable, "readonly"),
            (Kind::NonReadable, "writeonly"),
            (Kind::Volatile, "volatile"),
        ];
        if let Some((_, word)) = words
            .into_iter()
            .find(|&(kind, _)| given.has(kind) && !taken.has(kind))
        {
            self.cx.report(messages::dropped_qualifier(word, span));
        } else if is_coherent(given) && !is_coherent(taken) {
            self.cx
                .report(messages::dropped_qualifier("coherent", span));
        }
    }

    fn signature(&self, function: FunctionId) -> String {
        let found = &self.cx.module.functions[function];
        let parameters = (0..found.parameters.len()).map(|position| {
            match self.cx.parameter(function, position) {
                (ty, Direction::Out) => format!("out {}", self.type_name(ty)),
                (ty, Direction::InOut) => format!("inout {}", self.type_name(ty)),
                (ty, _) => self.type_name(ty),
            }
        });
        format!(
            "{}({})",
            self.cx.text(found.name),
            parameters.collect::<Vec<_>>().join(", ")
        )
    }

    fn misfit(&self, function: FunctionId, arguments: &[ExprId]) -> Misfit {
        let fails = |&position: &usize| {
            self.argument_cost(function, position, arguments[position])
                .is_none()
        };
        let reason = match (0..arguments.len()).find(fails) {
            Some(position) if self.takes(function, arguments.len()) => MisfitReason::Argument(
                position,
                self.type_name(self.cx.parameter(function, position).0),
            ),
            _ => MisfitReason::Count(self.cx.module.functions[function].parameters.len()),
        };
        Misfit {
            signature: self.signature(function),
            reason,
        }
    }
}

fn is_coherent(decorations: &Decorations) -> bool {
    let mut all = decorations.as_slice().iter();
    all.any(|decoration| matches!(decoration, Decoration::Coherent(_)))
}
