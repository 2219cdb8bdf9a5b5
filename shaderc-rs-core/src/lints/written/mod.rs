//! Reads of what no path has written, and outputs that a function leaves unwritten.
//!
//! One walk over each function keeps, for each scalar of each variable, whether *some* path to this
//! point has written it. So `if (near) x = 1; if (near) use(x);` passes, as it must.
//!
//! A local that its declaration initialises is not followed. The expressions of a function that has
//! no others are walked only once a caller needs to know what it reads of its arguments.
//!
//! A loop is walked once. A read in it stays a suspect until the loop's end, and is cleared if it
//! is conditional and an earlier round may have written the value.

mod expressions;
mod parts;
mod statements;

use ::spirv::{BuiltIn, Decoration, StorageClass};

use super::journal::Journal;
use super::messages::{
    self, Outlet, READ_BEFORE_WRITTEN, UNWRITTEN_OUT_PARAMETER, UNWRITTEN_OUTPUT,
};
use super::{DEEPEST, Linter};
use crate::hash::Set;
use crate::options::Stage;
use crate::source::{Span, Symbol};
use crate::tree::{
    Direction, ExprKind, Few, FirstUse, FunctionId, Module, StmtKind, Storage, Type, Variable,
    VariableId,
};
use parts::{Parts, Place};

struct Walk<'a> {
    module: &'a Module,
    /// What some path to this point has written.
    written: Journal<Parts>,
    /// For each output, what is written anywhere. For each other parameter, what every call reads
    /// of its argument.
    totals: Vec<Parts>,
    /// By function, whether its expressions were passed over and have not been walked since.
    is_skipped: Vec<bool>,
    /// The changes of the finished arms of all open branches.
    arms: Vec<(VariableId, Parts)>,
    /// Whether a function nested too deeply to be walked whole.
    has_given_up: bool,
    function: FunctionState,
}

#[derive(Default)]
struct FunctionState {
    is_entry: bool,
    /// Whether only the targets of assignment statements are looked at.
    is_skimmed: bool,
    suspects: Vec<Suspect>,
    /// The `out` parameters and fragment outputs, which every path should write.
    outlets: Few<VariableId>,
    outlets_written: Outlets,
    /// Each way out, with what was written by then.
    exits: Few<(Span, Outlets)>,
    /// The variables that an entry function returns, each with what some `return` finds written.
    returned: Vec<(VariableId, Parts, Span)>,
    /// How many branches and loops are around this point. A `continue` counts as one.
    conditions: u32,
    has_continued: bool,
    has_returned: bool,
    /// Whether the innermost loop or `switch` has a `break`.
    has_broken: bool,
    /// Whether constants rule out this point.
    is_dead: bool,
    depth: u32,
}

/// A bit for each of [`FunctionState::outlets`], set once any part of it is written.
#[derive(Clone, Copy, Default)]
struct Outlets {
    on_some_path: u64,
    on_every_path: u64,
}

/// A read of parts that nothing has written yet.
struct Suspect {
    variable: VariableId,
    missing: Parts,
    need: Need,
    conditions: u32,
    span: Span,
}

/// How much of a place a read needs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    All,
    /// It copies a whole of which only some parts may matter, or picks one that is not known.
    Any,
}

impl Need {
    #[inline(always)]
    fn missing(self, read: Parts, written: Parts) -> Parts {
        match self {
            Self::Any if read & written != 0 => 0,
            _ => read & !written,
        }
    }
}

/// Whether anything may be learned from what is written to the variable.
#[inline(always)]
fn is_followed(variable: &Variable) -> bool {
    match variable.storage {
        Storage::Local => {
            !matches!(variable.first_use, FirstUse::Initializer)
                && variable.name.index() != Symbol::EMPTY.index()
        }
        storage => matches!(
            storage,
            Storage::Parameter(_) | Storage::Global(StorageClass::Output)
        ),
    }
}

/// Whether a function has a local or a parameter that starts without a value.
fn has_unset_variables(module: &Module, function: FunctionId) -> bool {
    let function = &module.functions[function];
    let (mut locals, mut parameters) = (
        &module.variables[function.locals],
        function.parameters.as_slice(),
    );
    while let [local, rest @ ..] = locals {
        if matches!(local.storage, Storage::Local) && is_followed(local) {
            return true;
        }
        locals = rest;
    }
    while let [parameter, rest @ ..] = parameters {
        if let Storage::Parameter(Direction::Out) = module.variables[*parameter].storage {
            return true;
        }
        parameters = rest;
    }
    false
}

pub(super) fn check(linter: &mut Linter<'_>) {
    if !(linter.wants(READ_BEFORE_WRITTEN)
        || linter.wants(UNWRITTEN_OUT_PARAMETER)
        || linter.wants(UNWRITTEN_OUTPUT))
    {
        return;
    }
    let module = linter.module;
    let (outputs, variables) = (outputs(module), module.variables.len());
    let mut walk = Walk {
        module,
        written: Journal::new(0, variables),
        totals: vec![0; variables],
        is_skipped: vec![false; module.functions.len()],
        arms: Vec::new(),
        has_given_up: false,
        function: FunctionState::default(),
    };
    let may_skim = outputs.is_empty() || are_outputs_written_by_statements(module);
    let mut visit = |id: FunctionId, own_outputs: &[VariableId]| {
        let is_skimmed = may_skim && !has_unset_variables(module, id);
        if !(is_skimmed && outputs.is_empty()) {
            walk.function(id, own_outputs, is_skimmed, linter);
        }
        walk.is_skipped[id.index()] = is_skimmed;
    };
    for id in module.functions.ids() {
        if !matches!(module.entry, Some(entry) if entry == id) {
            visit(id, &[]);
        }
    }
    let Some(entry) = module.entry else {
        return;
    };
    visit(entry, &outputs);
    for &id in &outputs {
        let variable = &module.variables[id];
        if !walk.has_given_up && is_users_output(module, variable) {
            report_gaps(
                linter,
                Outlet::StageOutput,
                id,
                walk.totals[id.index()],
                variable.span,
            );
        }
    }
}

/// Whether no stage output is written in the midst of an expression, or as an argument.
fn are_outputs_written_by_statements(module: &Module) -> bool {
    let (mut count, mut rest) = (0, module.stmts.as_slice());
    while let [statement, others @ ..] = rest {
        if let StmtKind::Expr(expr) = statement.kind
            && let ExprKind::Assign { target, .. } | ExprKind::Compound { target, .. } =
                module.exprs[expr].kind
            && let ExprKind::Variable(id) = module.exprs[module.root(target)].kind
            && let Storage::Global(StorageClass::Output) = module.variables[id].storage
        {
            count += 1;
        }
        rest = others;
    }
    count == module.output_writes
}

/// The stage outputs of GLSL.
fn outputs(module: &Module) -> Few<VariableId> {
    let (mut found, mut index, variables) = (Few::None, 0, module.variables.as_slice());
    while index < variables.len() {
        if let Storage::Global(StorageClass::Output) = variables[index].storage {
            found.push(VariableId::new(index));
        }
        index += 1;
    }
    found
}

impl Walk<'_> {
    /// `outputs` are the stage's, if this is its entry point.
    fn function(
        &mut self,
        id: FunctionId,
        outputs: &[VariableId],
        is_skimmed: bool,
        linter: &mut Linter<'_>,
    ) {
        let (module, function) = (self.module, &self.module.functions[id]);
        let Some(body) = function.body else {
            return;
        };
        let is_entry = module.entry == Some(id) || module.patch_constants == Some(id);
        self.function = FunctionState {
            is_entry,
            is_skimmed,
            outlets: self.outlets(id, outputs),
            ..FunctionState::default()
        };
        if self.block(body).goes_on() {
            self.leave(Span::NONE);
        }
        let state = &self.function;
        if state.depth > DEEPEST {
            self.has_given_up = true;
            return;
        }

        if state.suspects.is_empty() && state.returned.is_empty() && state.exits.is_empty() {
            return;
        }

        let mut reported = Set::default();
        for suspect in &state.suspects {
            if reported.insert(suspect.variable) {
                let variable = &module.variables[suspect.variable];
                let part = parts::name(module, linter.names, variable, suspect.missing);
                linter.report(messages::read_before_written(
                    &part,
                    suspect.span,
                    variable.span,
                ));
            }
        }
        for &(variable, written, span) in &state.returned {
            report_gaps(linter, Outlet::StageOutput, variable, written, span);
        }
        let outlet = if is_entry {
            Outlet::StageOutput
        } else {
            Outlet::Parameter
        };
        for (bit, &id) in state.outlets.iter().enumerate() {
            let (variable, written) = (&module.variables[id], self.totals[id.index()]);
            let is_parameter = matches!(variable.storage, Storage::Parameter(_));
            if reported.contains(&id) || state.exits.is_empty() {
                continue;
            }
            if is_parameter {
                report_gaps(linter, outlet, id, written, variable.span);
            }
            let skips = |(_, outlets): &&(Span, Outlets)| match is_entry {
                true => module.stage == Stage::Fragment && outlets.on_every_path >> bit & 1 == 0,
                // A result or another parameter may tell the caller that this one means nothing.
                false => {
                    function.result == Type::Void
                        && outlets.on_every_path == 0
                        && outlets.on_some_path & !(1 << bit) == 0
                }
            };
            if let Some(exit) = state.exits.iter().find(skips).filter(|_| written != 0) {
                let name = linter.names.text(variable.name);
                linter.report(outlet.skipped(name, variable.span, exit.0));
            }
        }
    }

    fn outlets(&self, function: FunctionId, outputs: &[VariableId]) -> Few<VariableId> {
        let module = self.module;
        let mut found = Few::None;
        for &id in &module.functions[function].parameters {
            if let Storage::Parameter(Direction::Out) = module.variables[id].storage {
                found.push(id);
            }
        }
        if let Stage::Fragment = module.stage {
            for &id in outputs {
                let variable = &module.variables[id];
                // Paths are not followed into the functions that write an output.
                if self.totals[id.index()] == 0
                    && (is_users_output(module, variable)
                        || variable.decorations.built_in() == Some(BuiltIn::FragDepth))
                {
                    found.push(id);
                }
            }
        }
        match found.get(..u64::BITS as usize) {
            Some(first) => Few::of(first),
            None => found,
        }
    }

    /// Finds what a function that was passed over reads of its arguments.
    fn catch_up(&mut self, id: FunctionId) {
        self.is_skipped[id.index()] = false;
        let Some(body) = self.module.functions[id].body else {
            return;
        };
        // The call and the statements around it take stack too.
        let depth = self.function.depth + self.function.conditions + 8;
        if depth < DEEPEST {
            // Skimming may have noted writes to them.
            for &parameter in &self.module.functions[id].parameters {
                self.written.set_for_good(parameter, 0);
            }
            let inner = FunctionState {
                depth,
                ..FunctionState::default()
            };
            let outer = std::mem::replace(&mut self.function, inner);
            self.block(body);
            self.function = outer;
        }
    }

    fn leave(&mut self, span: Span) {
        if !self.function.outlets.is_empty() && !self.function.is_dead {
            let exit = (span, self.function.outlets_written);
            self.function.exits.push(exit);
        }
    }

    fn read(&mut self, place: Place, parts: Parts, need: Need, span: Span) {
        let need = if place.is_exact { need } else { Need::Any };
        let missing = need.missing(parts, self.written.get(place.variable));
        if missing == 0 || self.function.is_dead {
            return;
        }
        let conditions = self.function.conditions + u32::from(self.function.has_continued);
        match self.module.variables[place.variable].storage {
            Storage::Local | Storage::Parameter(Direction::Out) => {
                self.function.suspects.push(Suspect {
                    variable: place.variable,
                    missing,
                    need,
                    conditions,
                    span,
                });
            }
            Storage::Parameter(_)
                if conditions == 0 && need == Need::All && !self.function.has_returned =>
            {
                self.totals[place.variable.index()] |= missing;
            }
            _ => {}
        }
    }

    fn write(&mut self, place: Place) {
        let (variable, parts) = (place.variable, place.parts());
        let earlier = self.written.get(variable);
        if parts & !earlier != 0 {
            self.written.set(variable, earlier | parts);
            if let Storage::Global(_) | Storage::Parameter(Direction::Out) =
                self.module.variables[variable].storage
            {
                self.totals.as_mut_slice()[variable.index()] |= parts;
            }
        }
        let (outlets, mut bit) = (&*self.function.outlets, 0);
        while bit < outlets.len() && outlets[bit].index() != variable.index() {
            bit += 1;
        }
        if bit < outlets.len() {
            self.function.outlets_written.on_some_path |= 1 << bit;
            self.function.outlets_written.on_every_path |= 1 << bit;
        }
    }
}

/// Whether a stage output is neither a built-in nor a block of them.
fn is_users_output(module: &Module, variable: &Variable) -> bool {
    variable.initializer.is_none()
        && !variable.decorations.has(Decoration::BuiltIn)
        && !matches!(module.types.innermost(variable.ty), Type::Struct(id)
            if (module.types.structs[id].members.iter())
                .any(|member| member.decorations.has(Decoration::BuiltIn)))
}

fn report_gaps(linter: &mut Linter<'_>, outlet: Outlet, id: VariableId, written: Parts, at: Span) {
    let (module, variable) = (linter.module, &linter.module.variables[id]);
    let gaps = match Place::whole(module, id) {
        Some(place) if place.is_exact => parts::gaps(module, variable.ty, written),
        Some(place) => place.parts() & !written,
        None => 0,
    };
    if gaps != 0 {
        let part = parts::name(module, linter.names, variable, gaps);
        linter.report(outlet.never_written(&part, at));
    }
}
