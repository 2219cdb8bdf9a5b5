//! Reads of what no path has written, and outputs that a function leaves unwritten.
//!
//! One walk over each function keeps, for each scalar of each variable, whether *some* path to this
//! point has written it. So `if (near) x = 1; if (near) use(x);` passes, as it must.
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
use crate::source::Span;
use crate::tree::{Direction, FunctionId, Module, Storage, Type, Variable, VariableId};
use parts::{Parts, Place};

struct Walk<'a> {
    module: &'a Module,
    /// What some path to this point has written.
    written: Journal<Parts>,
    /// For each variable, what is written anywhere.
    ever_written: Vec<Parts>,
    /// For each parameter, what every call reads of its argument.
    needed: Vec<Parts>,
    /// The changes of the finished arms of all open branches.
    arms: Vec<(VariableId, Parts)>,
    /// Whether a function nested too deeply to be walked whole.
    has_given_up: bool,
    function: FunctionState,
}

#[derive(Default)]
struct FunctionState {
    is_entry: bool,
    suspects: Vec<Suspect>,
    /// The `out` parameters and fragment outputs, which every path should write.
    outlets: Vec<VariableId>,
    outlets_written: Outlets,
    /// Each way out, with what was written by then.
    exits: Vec<(Span, Outlets)>,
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

pub(super) fn check(linter: &mut Linter<'_>) {
    let lints = [
        READ_BEFORE_WRITTEN,
        UNWRITTEN_OUT_PARAMETER,
        UNWRITTEN_OUTPUT,
    ];
    let module = linter.module;
    if !lints.iter().any(|lint| linter.wants(lint)) {
        return;
    }
    let variables = module.variables.len();
    let mut walk = Walk {
        module,
        written: Journal::new(0, variables),
        ever_written: vec![0; variables],
        needed: vec![0; variables],
        arms: Vec::new(),
        has_given_up: false,
        function: FunctionState::default(),
    };
    for id in module.functions.ids() {
        if module.entry != Some(id) {
            walk.function(id, linter);
        }
    }
    let Some(entry) = module.entry else {
        return;
    };
    walk.function(entry, linter);
    for id in module.variables.ids() {
        if !walk.has_given_up && is_users_output(module, &module.variables[id]) {
            let span = module.variables[id].span;
            report_gaps(
                linter,
                Outlet::StageOutput,
                id,
                walk.ever_written[id.index()],
                span,
            );
        }
    }
}

impl Walk<'_> {
    fn function(&mut self, id: FunctionId, linter: &mut Linter<'_>) {
        let (module, function) = (self.module, &self.module.functions[id]);
        let Some(body) = function.body else {
            return;
        };
        let is_entry = module.entry == Some(id) || module.patch_constants == Some(id);
        self.function = FunctionState {
            is_entry,
            outlets: self.outlets(id),
            ..FunctionState::default()
        };
        if self.block(body).goes_on() {
            self.leave(Span::NONE);
        }
        let state = std::mem::take(&mut self.function);
        if state.depth > DEEPEST {
            self.has_given_up = true;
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
            let (variable, written) = (&module.variables[id], self.ever_written[id.index()]);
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

    fn outlets(&self, function: FunctionId) -> Vec<VariableId> {
        let module = self.module;
        let mut found = Vec::new();
        for &id in &module.functions[function].parameters {
            if let Storage::Parameter(Direction::Out) = module.variables[id].storage {
                found.push(id);
            }
        }
        if module.entry == Some(function) && module.stage == Stage::Fragment {
            // Paths are not followed into the functions that write an output.
            found.extend(module.variables.ids().into_iter().filter(|&id| {
                let variable = &module.variables[id];
                let is_depth = || variable.decorations.built_in() == Some(BuiltIn::FragDepth);
                matches!(variable.storage, Storage::Global(StorageClass::Output))
                    && self.ever_written[id.index()] == 0
                    && (is_users_output(module, variable) || is_depth())
            }));
        }
        found.truncate(u64::BITS as usize);
        found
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
                self.needed[place.variable.index()] |= missing;
            }
            _ => {}
        }
    }

    fn write(&mut self, place: Place) {
        let (variable, parts) = (place.variable, place.parts());
        let earlier = self.written.get(variable);
        if parts & !earlier != 0 {
            self.written.set(variable, earlier | parts);
            self.ever_written[variable.index()] |= parts;
        }
        if !self.function.outlets.is_empty()
            && let Some(bit) = self.function.outlets.iter().position(|&it| it == variable)
        {
            self.function.outlets_written.on_some_path |= 1 << bit;
            self.function.outlets_written.on_every_path |= 1 << bit;
        }
    }
}

/// Whether it is a stage output of GLSL that is neither a built-in nor a block of them.
fn is_users_output(module: &Module, variable: &Variable) -> bool {
    matches!(variable.storage, Storage::Global(StorageClass::Output))
        && variable.initializer.is_none()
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
