//! Attributes of statements and functions: `[[unroll]]`, `[[maximally_reconverges]]`.

use ::spirv::{ExecutionMode, FunctionControl, LoopControl as Loop, SelectionControl as Selection};

use crate::arena::List;
use crate::check::Hints;
use crate::check::glsl::Extension::*;
use crate::check::glsl::{Checker, Gate, messages};
use crate::options::SpirvVersion;
use crate::syntax::{self, Attribute, StmtKind};
use crate::tree::{FunctionId, Operand};

const SELECTIONS: [(&str, Selection); 3] = [
    ("flatten", Selection::FLATTEN),
    ("dont_flatten", Selection::DONT_FLATTEN),
    ("branch", Selection::DONT_FLATTEN),
];

const LOOPS: [(&str, Loop); 10] = [
    ("unroll", Loop::UNROLL),
    ("dont_unroll", Loop::DONT_UNROLL),
    ("loop", Loop::DONT_UNROLL),
    ("dependency_infinite", Loop::DEPENDENCY_INFINITE),
    ("dependency_length", Loop::DEPENDENCY_LENGTH),
    ("min_iterations", Loop::MIN_ITERATIONS),
    ("max_iterations", Loop::MAX_ITERATIONS),
    ("iteration_multiple", Loop::ITERATION_MULTIPLE),
    ("peel_count", Loop::PEEL_COUNT),
    ("partial_count", Loop::PARTIAL_COUNT),
];

/// These are newer than the `spirv` crate.
const WAIT_QUEUES: Loop = Loop::from_bits_retain(1 << 28);
const WAIT_QUEUES_CAPABILITY: u32 = 4539;

/// The first version of SPIR-V that has a hint. Earlier ones do without.
fn first_version(control: Loop) -> SpirvVersion {
    match control {
        Loop::UNROLL | Loop::DONT_UNROLL => SpirvVersion::V1_0,
        Loop::DEPENDENCY_INFINITE | Loop::DEPENDENCY_LENGTH => SpirvVersion::V1_1,
        _ => SpirvVersion::V1_4,
    }
}

impl Checker<'_> {
    pub(crate) fn statement_attributes(
        &mut self,
        attributes: List<Attribute>,
        statement: &syntax::Stmt,
    ) -> Hints {
        let is_selection = matches!(
            statement.kind,
            StmtKind::If { .. } | StmtKind::Switch { .. }
        );
        let is_loop = matches!(
            statement.kind,
            StmtKind::While { .. } | StmtKind::DoWhile { .. } | StmtKind::For { .. }
        );
        let mut hints = Hints::NONE;
        // By the bit of the control that takes each.
        let mut numbers = [None; u32::BITS as usize];
        for attribute in &self.cx.syntax[attributes] {
            if is_loop && self.cx.text(attribute.name.symbol) == "multiple_wait_queuesQCOM" {
                if let Some(most) = self.wait_queues(attribute) {
                    hints.looping |= WAIT_QUEUES;
                    numbers[WAIT_QUEUES.bits().ilog2() as usize] = Some(most);
                }
                continue;
            }
            self.require(
                Gate::with(&[ExtControlFlowAttributes]),
                "an attribute of a statement",
                attribute.span,
            );
            let name = self.cx.text(attribute.name.symbol);
            let selection = SELECTIONS.iter().find(|row| is_selection && row.0 == name);
            let looping = LOOPS.iter().find(|row| is_loop && row.0 == name);
            let takes_number =
                looping.is_some_and(|row| row.1.bits() >= Loop::DEPENDENCY_LENGTH.bits());
            match (selection, looping, &self.cx.syntax[attribute.arguments]) {
                (Some(&(_, control)), _, []) => hints.selection = control,
                (_, Some(&(_, control)), _)
                    if first_version(control) > self.cx.options.spirv_version() => {}
                (_, Some(&(_, control)), []) if !takes_number => hints.looping |= control,
                (_, Some(&(_, control)), &[value]) if takes_number => {
                    let value = self.value(value);
                    if let Some(number) =
                        self.cx.unsigned_constant(value, "an attribute's argument")
                    {
                        if number == 0
                            && matches!(control, Loop::DEPENDENCY_LENGTH | Loop::ITERATION_MULTIPLE)
                        {
                            self.cx.report(messages::below_least(
                                self.cx.text(attribute.name.symbol),
                                1,
                                attribute.span,
                            ));
                        }
                        hints.looping |= control;
                        numbers[control.bits().ilog2() as usize] = Some(number);
                    }
                }
                _ => self
                    .cx
                    .report(messages::ignored_attribute(name, attribute.span)),
            }
        }
        if hints.looping.contains(Loop::DONT_UNROLL) {
            hints.looping -= Loop::UNROLL;
        }
        let (operands, mut rest) = (
            &mut self.cx.module.operands,
            &numbers[..(u32::BITS - hints.looping.bits().leading_zeros()) as usize],
        );
        let first = operands.len();
        while let [number, others @ ..] = rest {
            if let Some(number) = *number {
                operands.push(Operand::Literal(number));
            }
            rest = others;
        }
        hints.parameters = operands.since(first);
        hints
    }

    /// The most queues that a loop may use, or 0 for any number. `None` if the hint is dropped.
    fn wait_queues(&mut self, attribute: &Attribute) -> Option<u32> {
        const NAME: &str = "multiple_wait_queuesQCOM";
        self.require(Gate::with(&[QcomMultipleWaitQueues]), NAME, attribute.span);
        let mut most = 0;
        if let [value, ..] = self.cx.syntax[attribute.arguments] {
            let value = self.value(value);
            most = self
                .cx
                .unsigned_constant(value, "an attribute's argument")?;
            if most == 0 {
                self.cx
                    .report(messages::below_least(NAME, 1, attribute.span));
            }
        }
        if first_version(WAIT_QUEUES) > self.cx.options.spirv_version() {
            return None;
        }
        self.use_capability(WAIT_QUEUES_CAPABILITY);
        let extension = self.cx.names.intern("SPV_QCOM_multiple_wait_queues");
        self.cx
            .module
            .need_extension(self.cx.body.function, extension);
        Some(most)
    }

    pub(crate) fn function_attributes(
        &mut self,
        function: FunctionId,
        attributes: List<Attribute>,
    ) {
        for attribute in &self.cx.syntax[attributes] {
            let (mode, gate) = match self.cx.text(attribute.name.symbol) {
                "subgroup_uniform_control_flow" => (
                    ExecutionMode::SubgroupUniformControlFlowKHR,
                    Gate::with(&[ExtSubgroupUniformControlFlow]),
                ),
                "maximally_reconverges" => (
                    ExecutionMode::MaximallyReconvergesKHR,
                    Gate::with(&[ExtMaximalReconvergence]),
                ),
                "inline" | "noinline" => {
                    self.control_inlining(function, attribute);
                    continue;
                }
                name => {
                    self.cx
                        .report(messages::ignored_attribute(name, attribute.span));
                    continue;
                }
            };
            self.require(gate, "this attribute", attribute.span);
            self.cx.module.add_mode(mode, None, attribute.span);
        }
    }

    fn control_inlining(&mut self, function: FunctionId, attribute: &Attribute) {
        self.require(
            Gate::with(&[ExtFunctionControlAttributes]),
            "this attribute",
            attribute.span,
        );
        let control = &mut self.cx.module.functions[function].control;
        *control |= match self.cx.names.text(attribute.name.symbol) {
            "inline" => FunctionControl::INLINE,
            _ => FunctionControl::DONT_INLINE,
        };
        if control.contains(FunctionControl::INLINE | FunctionControl::DONT_INLINE) {
            self.cx.report(messages::conflicting_qualifiers(
                "inline",
                "noinline",
                attribute.span,
            ));
        }
    }

    pub(crate) fn ignore_attributes(&mut self, attributes: List<Attribute>) {
        if attributes.is_empty() {
            return;
        }
        for attribute in &self.cx.syntax[attributes] {
            self.cx.report(messages::ignored_attribute(
                self.cx.text(attribute.name.symbol),
                attribute.span,
            ));
        }
    }
}
