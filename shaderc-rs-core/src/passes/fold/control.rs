//! Folds control flow: decided branches, code that nothing reaches, constructs that are simply run
//! through, and parameters that have one value.

use ::spirv::Op as Spv;

use crate::ir::{Function, Inst, InstId, Op, Operand, Type, Value};
use crate::passes::support::{Arrivals, Editor, FALSE, Outline, TRUE};
use crate::passes::support::{
    argument, before, following, is_undefined, known_bits, known_bool, literal, params_of,
    undefined, value,
};

pub(super) struct Control<'a> {
    outline: &'a Outline,
    /// The edges that can be taken, of those visited so far.
    arrivals: Arrivals,
    /// The openers of the constructs that are open.
    open: Vec<InstId>,
    /// How many continuing blocks are open. In them, nothing may be `Unreachable`.
    continuing_depth: usize,
    /// Whether something was found too late for the instructions that it concerns.
    pub(super) is_unsettled: bool,
}

fn after(id: InstId) -> InstId {
    InstId::new(id.index() + 1)
}

impl<'a> Control<'a> {
    pub(super) fn new(function: &Function, outline: &'a Outline) -> Self {
        Self {
            outline,
            arrivals: Arrivals::none(function, outline),
            open: Vec::new(),
            continuing_depth: 0,
            is_unsettled: false,
        }
    }

    pub(super) fn visit(&mut self, editor: &mut Editor, id: InstId, inst: Inst) {
        match inst.op {
            Op::If(_) => match known_bool(argument(editor.function, inst, 0)) {
                Some(condition) => self.take_arm(editor, id, condition),
                None => self.open.push(id),
            },
            Op::Switch(_) => {
                self.take_case(editor, id, inst);
                self.open.push(id);
            }
            Op::Loop(_) => {
                for (param, first) in self.invariants(editor, id) {
                    editor.replace(param, first);
                }
                self.open.push(id);
            }
            Op::Case | Op::Default => {
                self.arrivals.add(self.outline.edges(editor.function, id));
                self.merge(editor, id, self.open[self.open.len() - 1]);
            }
            Op::Continuing => self.continuing(editor, id),
            Op::Repeat => self.repeat(editor, id, inst),
            Op::End => self.end(editor, id),
            op if op.is_terminator() => {
                self.arrivals.add(self.outline.edges(editor.function, id));
                delete_rest_of_block(editor, after(id));
            }
            _ => {}
        }
    }

    /// Makes the parameters of `marker` copies of what an instruction's edge to it carries.
    fn pass_values(&self, editor: &mut Editor, from: InstId, marker: InstId) {
        let mut edges = self
            .outline
            .edges(editor.function, from)
            .into_iter()
            .flatten();
        let values = edges.find(|edge| edge.to == marker).map(|edge| edge.values);
        let params: Vec<_> = params_of(editor.function, marker).collect();
        for (param, operand) in params.into_iter().zip(values.into_iter().flatten()) {
            editor.make_copy(param, editor.function.operands[operand]);
        }
    }

    fn take_arm(&self, editor: &mut Editor, opener: InstId, is_first: bool) {
        let (divider, end) = (self.outline.next(opener), self.outline.end(opener));
        let exit = before(editor.function, if is_first { divider } else { end });
        if editor.function.body[exit].op == Op::ExitIf {
            self.pass_values(editor, exit, end);
            editor.delete(exit);
        }
        match is_first {
            true => editor.delete_from(divider, end),
            false => editor.delete_from(opener, after(divider)),
        }
        editor.delete(opener);
        editor.delete(end);
    }

    /// Leaves a switch whose selector is known with one block: that of its case, and those that it
    /// falls into.
    fn take_case(&mut self, editor: &mut Editor, opener: InstId, switch: Inst) {
        let (first, end) = (self.outline.next(opener), self.outline.end(opener));
        let selector = argument(editor.function, switch, 0);
        let Some(bits) = known_bits(editor.module, selector) else {
            if self.outline.next(first) == end {
                let zero = editor.module.constants.uint(0);
                editor.alter(opener, switch.op, &[Operand::constant(zero)]);
                self.is_unsettled = true;
            }
            return;
        };
        let taken = self.case_of(editor, opener, bits);
        editor.delete_from(after(opener), taken);
        if editor.function.body[taken].op == Op::Case
            || !editor.function.body[taken].operands.is_empty()
        {
            self.pass_values(editor, taken, taken);
            editor.alter(taken, Op::Default, &[]);
        }
        let mut next = self.outline.next(taken);
        while let exit = before(editor.function, next)
            && editor.function.body[exit].op == Op::FallThrough
        {
            self.pass_values(editor, exit, next);
            editor.delete_from(exit, after(next));
            next = self.outline.next(next);
        }
        editor.delete_from(next, end);
    }

    fn case_of(&self, editor: &Editor, opener: InstId, selector: u64) -> InstId {
        let function = &*editor.function;
        let ty = editor.type_of(value(function.operands_of(opener)[0]));
        let Type::Int { bits, .. } = editor.module.types[ty] else {
            unreachable!("a selector is an integer")
        };
        let (mut marker, mut default) = (self.outline.next(opener), opener);
        while marker != self.outline.end(opener) {
            let operands = function.operands_of(marker);
            let words = operands.partition_point(|operand| matches!(operand, Operand::Literal(_)));
            let mut labels = operands[..words]
                .chunks(usize::from(bits).div_ceil(32))
                .map(|words| {
                    let label = words
                        .iter()
                        .rfold(0, |high, &word| high << 32 | u64::from(literal(word)));
                    label & u64::MAX >> (64 - bits)
                });
            if labels.any(|label| label == selector) {
                return marker;
            }
            if function.body[marker].op == Op::Default {
                default = marker;
            }
            marker = self.outline.next(marker);
        }
        default
    }

    /// The parameters of a loop that no round changes, and their values.
    fn invariants(&self, editor: &Editor, opener: InstId) -> Vec<(InstId, Value)> {
        let function = &*editor.function;
        let repeat = before(function, self.outline.end(opener));
        let [Some(first), Some(again)] =
            [opener, repeat].map(|from| self.outline.edges(function, from)[0])
        else {
            return Vec::new();
        };
        let invariant = |(place, param): (usize, InstId)| {
            let [first, again] =
                [first, again].map(|edge| value(function.operands[edge.values][place]));
            let stays = again == first || again == Value::Local(param);
            (stays || is_undefined(editor.module, again)).then_some((param, first))
        };
        let params = params_of(function, opener).enumerate();
        params.filter_map(invariant).collect()
    }

    /// Replaces the parameters of `marker` that have one value, if that is made before `limit`.
    fn merge(&self, editor: &mut Editor, marker: InstId, limit: InstId) {
        let params: Vec<_> = params_of(editor.function, marker).collect();
        for (place, param) in params.into_iter().enumerate() {
            let carried = self
                .arrivals
                .at(marker)
                .map(|edge| value(editor.function.operands[edge.values][place]));
            let mut defined = carried.filter(|&value| !is_undefined(editor.module, value));
            let only = match defined.next() {
                Some(Value::Local(id)) if id.index() >= limit.index() => continue,
                Some(first) if defined.all(|other| other == first) => first,
                Some(_) => continue,
                None => {
                    drop(defined);
                    undefined(editor.module, editor.function.body[param].ty)
                }
            };
            editor.replace(param, only);
        }
    }

    fn continuing(&mut self, editor: &mut Editor, id: InstId) {
        self.continuing_depth += 1;
        let opener = self.open[self.open.len() - 1];
        if self.arrivals.at(id).next().is_some() {
            let last_param = params_of(editor.function, opener).last();
            return self.merge(editor, id, after(last_param.unwrap_or(opener)));
        }
        let repeat = before(editor.function, self.outline.end(opener));
        editor.delete_from(after(id), repeat);
        self.never_repeat(editor, repeat, TRUE);
    }

    /// Gives a `Repeat` that never leads to another round this condition, and no values for one.
    fn never_repeat(&self, editor: &mut Editor, repeat: InstId, condition: Value) {
        let [Some(again), ends] = self.outline.edges(editor.function, repeat) else {
            return;
        };
        let mut operands = vec![Operand::Value(condition)];
        for param in params_of(editor.function, again.to) {
            operands.push(Operand::Value(undefined(
                editor.module,
                editor.function.body[param].ty,
            )));
        }
        if let Some(ends) = ends
            && condition == FALSE
        {
            operands.extend(&editor.function.operands[ends.values]);
        }
        if operands != editor.function.operands_of(repeat) {
            editor.alter(repeat, Op::Repeat, &operands);
        }
    }

    fn repeat(&mut self, editor: &mut Editor, id: InstId, inst: Inst) {
        self.continuing_depth -= 1;
        if argument(editor.function, inst, 0) == FALSE {
            self.never_repeat(editor, id, FALSE);
        }
        let invariants = self.invariants(editor, self.outline.opener(id));
        self.is_unsettled |= invariants.iter().any(|it| !editor.is_replaced(it.0));
        self.arrivals
            .add([self.outline.edges(editor.function, id)[1], None]);
    }

    fn end(&mut self, editor: &mut Editor, end: InstId) {
        let opener = self.open.pop().expect("constructs are balanced");
        let mut arrivals = self.arrivals.at(end);
        let first_two = (arrivals.next(), arrivals.next());
        drop(arrivals);
        match first_two {
            (None, _) if self.continuing_depth == 0 && is_plain_block(editor, opener) => {
                delete_rest_of_block(editor, after(end));
                for marker in [opener, following(editor.function, opener), end] {
                    editor.delete(marker);
                }
                self.is_unsettled = true;
            }
            (None, _) if self.continuing_depth == 0 => {
                let next = following(editor.function, end);
                if editor.function.body[next].op != Op::Core(Spv::Unreachable) {
                    delete_rest_of_block(editor, next);
                    editor.alter(next, Op::Core(Spv::Unreachable), &[]);
                }
            }
            (Some(only), None) if self.dissolve(editor, opener, only.from) => {
                self.is_unsettled = true
            }
            _ => self.merge(editor, end, opener),
        }
    }

    /// Removes the markers of a loop or switch that is run through once, and left only by `exit`.
    fn dissolve(&self, editor: &mut Editor, opener: InstId, exit: InstId) -> bool {
        let (function, end) = (&*editor.function, self.outline.end(opener));
        let inst = function.body[opener];
        let continuing = self.outline.next(opener);
        let is_last = |exit, closer| exit == before(function, closer);
        let mut continues = self.arrivals.at(continuing).map(|edge| edge.from);
        match (
            inst.op,
            function.body[exit].op,
            continues.next(),
            continues.next(),
        ) {
            (Op::Switch(_), ..) if is_plain_block(editor, opener) && is_last(exit, end) => {
                self.pass_values(editor, exit, end);
                editor.delete(following(editor.function, opener));
            }
            (Op::Loop(_), Op::ExitLoop, None, _) if is_last(exit, continuing) => {
                self.pass_values(editor, exit, end);
                self.pass_values(editor, opener, opener);
                editor.delete_from(continuing, end);
            }
            (Op::Loop(_), Op::Repeat, Some(only), None)
                if function.operands_of(exit)[0] == Operand::Value(FALSE)
                    && is_last(only, continuing) =>
            {
                self.pass_values(editor, exit, end);
                self.pass_values(editor, only, continuing);
                self.pass_values(editor, opener, opener);
                editor.delete_from(only, after(continuing));
            }
            _ => return false,
        }
        for id in [opener, exit, end] {
            editor.delete(id);
        }
        true
    }
}

/// Deletes from `first` to the marker that closes its block.
fn delete_rest_of_block(editor: &mut Editor, first: InstId) {
    let mut depth = 0;
    for id in editor.function.body.since(first.index()) {
        match editor.function.body[id].op {
            op if depth == 0 && (op.divides() || op == Op::End) => break,
            op if op.opens() => depth += 1,
            Op::End => depth -= 1,
            _ => {}
        }
        editor.delete(id);
    }
}

/// Whether a construct is a switch that `take_case` has left with one block.
fn is_plain_block(editor: &Editor, opener: InstId) -> bool {
    let inst = editor.function.body[opener];
    matches!(inst.op, Op::Switch(_))
        && known_bits(editor.module, argument(editor.function, inst, 0)).is_some()
}
