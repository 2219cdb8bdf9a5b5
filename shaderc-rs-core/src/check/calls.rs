//! Calls of the user's functions, and the checks on what the entry point reaches through them.

use super::{Context, Language, messages};
use crate::hash::Set;
use crate::options::Stages;
use crate::source::{Span, Symbol};
use crate::tree::{
    Direction, ExprId, ExprKind, FunctionId, Module, Steps, Storage, Type, VariableId,
};

/// What each function needs of the shader that it ends up in.
#[derive(Default)]
pub(super) struct Uses {
    /// In the order in which they were met.
    all: Vec<(User, Use)>,
    /// Whether any may be an error. A call of what is defined already cannot be.
    are_in_doubt: bool,
}

#[derive(Clone, Copy)]
enum User {
    Function(FunctionId),
    /// The initialiser of a global, which is named if it may be forgotten.
    Initializer(Option<VariableId>),
}

#[derive(Clone, Copy)]
enum Use {
    Call(FunctionId, Span),
    /// Something by this name that only these stages have.
    Stages(Symbol, Stages, Span),
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Running,
    Done,
}

/// Calls the overload that was chosen, with one argument for each parameter. Converts the
/// arguments in, and those of `out` parameters back.
pub(super) fn call(
    language: &mut dyn Language,
    function: FunctionId,
    arguments: &mut [ExprId],
    span: Span,
) -> ExprId {
    let mut needs_copies = false;
    let mut position = 0;
    while position < arguments.len() {
        let argument = &mut arguments[position];
        let (ty, direction) = language.cx().parameter(function, position);
        position += 1;
        if let Direction::In = direction {
            *argument = language.convert(*argument, ty);
        } else if direction != Direction::Reference && !language.cx().require_writable(*argument) {
            *argument = language.cx().module.error(span);
        } else {
            needs_copies |= language.cx().ty(*argument) != ty;
        }
    }
    let cx = language.cx();
    if cx.module.any_error(arguments) {
        return cx.module.error(span);
    }
    match needs_copies {
        true => call_through_copies(language, function, arguments, span),
        false => cx.call(function, arguments, span),
    }
}

/// Passes a temporary for each `out` argument whose type is not its parameter's.
fn call_through_copies(
    language: &mut dyn Language,
    function: FunctionId,
    arguments: &mut [ExprId],
    span: Span,
) -> ExprId {
    let mut steps = Steps::default();
    let mut copies = Vec::new();
    for (position, argument) in arguments.iter_mut().enumerate() {
        let (ty, direction) = language.cx().parameter(function, position);
        let module = &mut language.cx().module;
        if direction == Direction::In && !module.types.summary(ty).has_opaque {
            *argument = steps.bind(module, *argument);
            continue;
        }
        let place = steps.pin(module, *argument);
        *argument = place;
        // What may overlap an earlier copy is copied too, so that all go back in their order.
        let overlaps = |&(earlier, ..): &(ExprId, _, _)| may_overlap(module, earlier, place);
        let is_copied = matches!(direction, Direction::Out | Direction::InOut)
            && module.types.summary(ty).is_plain()
            && copies.iter().any(overlaps);
        if is_copied || module.ty(place) != ty {
            *argument = module.temporary(ty, module.span(place));
            copies.push((place, *argument, direction));
        }
    }
    for &(place, temporary, direction) in &copies {
        let ty = language.cx().ty(temporary);
        if direction != Direction::Out || language.cx().ty(place) == ty {
            let value = language.convert(place, ty);
            steps.push(language.cx().module.assign(temporary, value, span));
        }
    }
    let cx = language.cx();
    let call = cx.call(function, arguments, span);
    let result = steps.evaluate(&mut cx.module, call);
    for (place, temporary, _) in copies {
        let ty = language.cx().ty(place);
        let value = language.convert(temporary, ty);
        steps.push(language.cx().module.assign(place, value, span));
    }
    steps.finish(&mut language.cx().module, result)
}

/// Whether two places lie in one variable.
fn may_overlap(module: &Module, one: ExprId, other: ExprId) -> bool {
    match [one, other].map(|place| module.exprs[module.root(place)].kind) {
        [ExprKind::Variable(one), ExprKind::Variable(other)] => one == other,
        _ => false,
    }
}

impl Context<'_> {
    pub(super) fn parameter(&self, function: FunctionId, position: usize) -> (Type, Direction) {
        let parameter =
            &self.module.variables[self.module.functions[function].parameters.as_slice()[position]];
        match parameter.storage {
            Storage::Parameter(direction) => (parameter.ty, direction),
            _ => (parameter.ty, Direction::In),
        }
    }

    /// A call whose arguments fit as they are.
    pub(super) fn call(
        &mut self,
        function: FunctionId,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        self.note(Use::Call(function, span));
        self.module.call(function, arguments, span)
    }

    /// A function as the operand of an instruction, which will call it.
    pub(super) fn refer_to(&mut self, function: FunctionId, span: Span) -> ExprId {
        self.note(Use::Call(function, span));
        self.module
            .add(ExprKind::Function(function), Type::Function, span)
    }

    /// Makes it an error if the entry point reaches this place, unless it is of one of `stages`.
    pub(super) fn require_stage(&mut self, stages: Stages, what: &str, span: Span) {
        if !stages.contains(self.module.stage) {
            let what = self.names.intern(what);
            self.note(Use::Stages(what, stages, span));
        }
    }

    fn note(&mut self, found: Use) {
        self.uses.are_in_doubt |= match found {
            Use::Call(callee, _) => self.module.functions[callee].body.is_none(),
            Use::Stages(..) => true,
        };
        let user = match self.body.function {
            Some(function) => User::Function(function),
            None => User::Initializer(self.body.initialized),
        };
        self.uses.all.push((user, found));
    }

    /// Takes back what the initialisers of some globals have used, since they will not run.
    pub(super) fn forget_initializers(&mut self, globals: &Set<VariableId>) {
        let is_forgotten =
            |user| matches!(user, User::Initializer(Some(id)) if globals.contains(&id));
        self.uses.all.retain(|&(user, _)| !is_forgotten(user));
    }

    /// Reports recursion, calls of what has no body, and what the stage lacks.
    pub(super) fn check_reachable(&mut self) {
        let (entry, patch) = (self.module.entry, self.module.patch_constants);
        let lacks_body = |root: Option<FunctionId>| matches!(root, Some(root) if self.module.functions[root].body.is_none());
        if !(self.uses.are_in_doubt || lacks_body(entry) || lacks_body(patch)) {
            return;
        }
        for root in entry.into_iter().chain(patch) {
            self.note(Use::Call(root, self.module.functions[root].span));
        }
        let (mut inside, mut outside) = (vec![Vec::new(); self.module.functions.len()], Vec::new());
        for &(user, found) in &self.uses.all {
            match user {
                User::Function(function) => inside[function.index()].push(found),
                User::Initializer(_) => outside.push(found),
            }
        }
        let mut visits = vec![Visit::NotYet; self.module.functions.len()];
        let mut stack = vec![(None::<FunctionId>, outside.iter())];
        while let Some((user, uses)) = stack.last_mut() {
            match uses.next().copied() {
                None => {
                    if let Some(user) = user {
                        visits[user.index()] = Visit::Done;
                    }
                    stack.pop();
                }
                Some(Use::Stages(what, stages, span)) => {
                    let stage = self.module.stage;
                    self.report(messages::wrong_stage(self.text(what), stage, stages, span));
                }
                Some(Use::Call(callee, span)) => {
                    let function = &self.module.functions[callee];
                    let name = self.text(function.name);
                    match visits[callee.index()] {
                        Visit::Done => {}
                        Visit::Running => {
                            self.report(messages::recursion(name, span, function.span))
                        }
                        Visit::NotYet => {
                            if function.body.is_none() {
                                self.report(messages::no_body(name, span, function.span));
                            }
                            visits[callee.index()] = Visit::Running;
                            stack.push((Some(callee), inside[callee.index()].iter()));
                        }
                    }
                }
            }
        }
    }
}
